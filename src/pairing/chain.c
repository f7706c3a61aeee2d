#include "pairing/chain.h"

#include <math.h>

typedef struct odds {
    float of[CEL_MOST_OPTIONS];
} odds;

typedef struct chain {
    const cel_layout *layout;
    const cel_link *links;
    size_t count;
    float sharing;
} chain;

void cel_link_offer(cel_link *link, uint32_t member, float evidence) {
    size_t at = link->option_count;
    if (at < CEL_MOST_OPTIONS)
        link->option_count++;
    else if (evidence <= link->options[--at].evidence)
        return;
    for (; at > 0 && link->options[at - 1].evidence < evidence; at--)
        link->options[at] = link->options[at - 1];
    link->options[at] = (cel_option){member, evidence};
}

static const cel_standing *place_of(const chain *chain, size_t link) {
    return &chain->layout->places[chain->links[link].anchor];
}

/* Whether link `index` and the one before it are in the same group. */
static bool follows(const chain *chain, size_t index) {
    return index > 0 && index < chain->count &&
           place_of(chain, index)->group == place_of(chain, index - 1)->group;
}

/* Odds on how a link's partner relates to that of the link before it. */
typedef struct habit {
    float same, next, same_offset, backward;
} habit;

static habit habit_at(const chain *chain, size_t index) {
    const cel_layout *layout = chain->layout;
    const cel_link *before = &chain->links[index - 1], *link = &chain->links[index];
    float same = chain->sharing, order = 1;
    if (place_of(chain, index)->group->named) {
        cel_stem_matcher name;
        cel_stem_matcher_init(&name, place_of(chain, index)->stem);
        order = 0.2f;
        same *= 8 * cel_stem_likeness(&name, place_of(chain, index - 1)->stem);
        same = CEL_CLAMP(same, -1, 2.5f);
    } else if (before->owner == link->owner &&
               place_of(chain, index)->ranks[CEL_KIND_PALETTE] ==
                   place_of(chain, index - 1)->ranks[CEL_KIND_PALETTE]) {
        /* Sets of one owner with no palette between them mostly share one. */
        same += 2.5f;
    }
    /* Sprites and screens have separate palette memory. */
    if (cel_layout_kind(layout, before->owner) != cel_layout_kind(layout, link->owner))
        same = CEL_MIN(same, -1.5f * order);
    if (before->anchor == link->anchor)
        return (habit){expf(2), 1, 1, 1};
    return (habit){expf(same), expf(0.9f * order), expf(0.9f * order), expf(-order)};
}

static float step_odds(const chain *chain, size_t index, habit habit, uint32_t from, uint32_t to) {
    if (from == CEL_NO_MEMBER || to == CEL_NO_MEMBER)
        return from == to ? CEL_MAX(habit.same, habit.next) : 1;
    if (from == to)
        return habit.same;
    const cel_standing *old = &chain->layout->places[from], *new = &chain->layout->places[to];
    if (old->group != new->group)
        return habit.backward;
    uint32_t old_rank = cel_layout_rank(chain->layout, from);
    uint32_t new_rank = cel_layout_rank(chain->layout, to);
    float result = new_rank == old_rank + 1 ? habit.next : new_rank < old_rank ? habit.backward : 1;
    uint32_t moved = place_of(chain, index)->position - place_of(chain, index - 1)->position;
    return new->position - old->position == moved ? result * habit.same_offset : result;
}

/* A group's first link favours its first candidate, and likewise the last: none goes spare. */
static odds own_odds(const chain *chain, size_t index) {
    const cel_link *link = &chain->links[index];
    const cel_group *group = place_of(chain, index)->group;
    odds result = {{}};
    for (size_t i = 0; i < link->option_count; i++) {
        uint32_t member = link->options[i].member;
        float evidence = link->options[i].evidence - link->options[0].evidence;
        if (member != CEL_NO_MEMBER && !group->named) {
            cel_span span = group->kinds[cel_layout_kind(chain->layout, member)];
            uint32_t rank = cel_layout_rank(chain->layout, member);
            evidence += span.count && !follows(chain, index) && rank == span.first ? 0.7f : 0;
            evidence +=
                span.count && !follows(chain, index + 1) && rank + 1 == span.first + span.count
                    ? 0.7f
                    : 0;
        }
        result.of[i] = expf(CEL_MAX(evidence, -30));
    }
    return result;
}

static odds normalized_product(odds a, odds b) {
    float total = 0;
    for (size_t i = 0; i < CEL_MOST_OPTIONS; i++)
        total += a.of[i] *= b.of[i];
    for (size_t i = 0; i < CEL_MOST_OPTIONS; i++)
        a.of[i] /= total;
    return a;
}

/* What one side of the step from link `index - 1` to link `index` says about the other side. */
static odds pass_on(const chain *chain, size_t index, odds known, bool forward) {
    odds result;
    bool linked = follows(chain, index);
    for (size_t i = 0; i < CEL_MOST_OPTIONS; i++)
        result.of[i] = linked ? 0 : 1;
    if (!linked)
        return result;
    habit habit = habit_at(chain, index);
    const cel_link *before = &chain->links[index - 1], *link = &chain->links[index];
    for (size_t from = 0; from < before->option_count; from++) {
        for (size_t to = 0; to < link->option_count; to++) {
            float weight = known.of[forward ? from : to];
            if (weight > 1e-5f)
                result.of[forward ? to : from] +=
                    weight * step_odds(chain, index, habit, before->options[from].member,
                                       link->options[to].member);
        }
    }
    return result;
}

static cel_choice choose(const cel_link *link, odds chances) {
    cel_link ranked = {};
    for (size_t i = 0; i < link->option_count; i++)
        cel_link_offer(&ranked, link->options[i].member, chances.of[i]);
    cel_option best = ranked.options[0];
    /* The evidence is not as independent as the model takes it to be, so it is never certain. */
    cel_choice choice = {.present = best.member != CEL_NO_MEMBER,
                         .member = best.member,
                         .confidence = (uint8_t)(best.evidence * 99 + 0.5f)};
    for (size_t i = 1; i < ranked.option_count; i++)
        if (ranked.options[i].member != CEL_NO_MEMBER && ranked.options[i].evidence > 1e-3f &&
            choice.runner_up_count < CEL_MOST_RUNNERS_UP)
            choice.runners_up[choice.runner_up_count++] = ranked.options[i].member;
    return choice;
}

/* The forward-backward algorithm. */
cel_status cel_chain_decide(const cel_layout *layout, const cel_link *links, size_t count,
                            float sharing, cel_arena *arena, cel_choice *choices,
                            cel_error *error) {
    chain chain = {layout, links, count, sharing};
    odds *so_far, carried = {{}};
    CEL_NEW_RAW(arena, so_far, count, error);
    for (size_t i = 0; i < count; i++) {
        carried = normalized_product(own_odds(&chain, i), pass_on(&chain, i, carried, true));
        so_far[i] = carried;
    }
    for (size_t i = count; i-- > 0;) {
        odds ahead = pass_on(&chain, i + 1, carried, false);
        choices[i] = choose(&links[i], normalized_product(so_far[i], ahead));
        carried = normalized_product(own_odds(&chain, i), ahead);
    }
    return CEL_OK;
}
