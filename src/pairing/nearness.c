#include "pairing/nearness.h"

#include <math.h>
#include <stdlib.h>

enum {
    GROUP_REACH = 4,  /* how many groups away a parallel archive is looked for */
    SORTED_REACH = 6, /* neighbours in the lists by name and by size */
    PARALLEL_SLACK = 2,
};

static uint32_t distance(uint32_t a, uint32_t b) {
    return a > b ? a - b : b - a;
}

/* Adds those of `list[first]` to `list[end - 1]` that lie within `span`. */
static void add_range(cel_candidates *candidates, const uint32_t *list, cel_span span,
                      int64_t first, int64_t end) {
    first = CEL_MAX(first, span.first);
    end = CEL_MIN(end, (int64_t)span.first + span.count);
    for (; first < end; first++) {
        if (candidates->count == CEL_MOST_CANDIDATES)
            cel_candidates_settle(candidates);
        if (candidates->count < CEL_MOST_CANDIDATES)
            candidates->members[candidates->count++] = list[first];
    }
}

static bool similar_length(cel_span a, cel_span b) {
    return CEL_MIN(a.count, b.count) >= 2 &&
           distance(a.count, b.count) * 6 <= CEL_MAX(a.count, b.count);
}

/* The members at the same point of a list about as long as the anchor's own. */
static void add_parallel(cel_candidates *candidates, const uint32_t *list, uint32_t rank,
                         cel_span own, cel_span other) {
    if (!similar_length(own, other))
        return;
    int64_t from_start = (int64_t)other.first + rank - own.first;
    int64_t from_end = from_start + other.count - own.count;
    add_range(candidates, list, other, from_start - PARALLEL_SLACK,
              from_start + PARALLEL_SLACK + 1);
    add_range(candidates, list, other, from_end, from_end + 1);
}

/* How far along a list a member stands, from 0 to 1. */
static float fraction(uint32_t rank, cel_span span) {
    return ((float)(rank - span.first) + 0.5f) / (float)span.count;
}

/* Whether most of the group's members of `kind` stand together, as in an archive sorted by kind. */
static bool kept_apart(const cel_layout *layout, uint32_t anchor, cel_kind kind) {
    const cel_group *group = layout->places[anchor].group;
    cel_span span = group->kinds[kind];
    if (group->named || span.count < 3)
        return false;
    uint32_t middle = layout->kinds[kind].in_order[span.first + span.count / 2];
    return layout->places[middle].run.count * 2 > span.count;
}

void cel_candidates_add(const cel_layout *layout, uint32_t anchor, cel_kind kind, uint32_t reach,
                        cel_candidates *candidates) {
    const struct cel_kind_list *list = &layout->kinds[kind];
    const cel_standing *place = &layout->places[anchor];
    cel_span all = {0, list->count}, local = place->group->kinds[kind];
    if (place->stem->length) {
        int64_t at = cel_layout_name_rank(layout, kind, anchor);
        add_range(candidates, list->by_name, all, at - SORTED_REACH, at + SORTED_REACH);
    }
    if (layout->profiles[anchor].bytes && kind != CEL_KIND_PALETTE) {
        int64_t at = cel_layout_size_rank(layout, kind, anchor);
        add_range(candidates, list->by_size, all, at - SORTED_REACH, at + SORTED_REACH);
    }
    uint32_t rank = cel_layout_rank(layout, anchor);
    cel_span own = place->group->kinds[cel_layout_kind(layout, anchor)];
    size_t group = (size_t)(place->group - layout->groups);
    for (size_t i = group - CEL_MIN(group, GROUP_REACH);
         i < CEL_MIN(group + GROUP_REACH + 1, layout->group_count); i++)
        add_parallel(candidates, list->in_order, rank, own, layout->groups[i].kinds[kind]);
    int64_t at = place->ranks[kind];
    for (int64_t side = at - 1; side <= at; side++)
        if (side >= local.first && side < local.first + local.count)
            add_parallel(candidates, list->in_order, rank, place->run,
                         layout->places[list->in_order[side]].run);
    if (kept_apart(layout, anchor, kind)) {
        int64_t point = local.first + (int64_t)(fraction(rank, own) * (float)local.count);
        add_range(candidates, list->in_order, local, point - reach / 2, point + reach / 2 + 1);
    }
    /* At the edge of a group, the window slides inward rather than spill into its neighbours. */
    int64_t last_start = (int64_t)local.first + local.count - 2 * (int64_t)reach;
    int64_t start = CEL_MAX(CEL_MIN(at - reach, last_start), local.first);
    add_range(candidates, list->in_order, local, start, start + 2 * (int64_t)reach);
    add_range(candidates, list->in_order, all, at - SORTED_REACH, at + SORTED_REACH);
}

static int compare_members(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return CEL_COMPARE(left, right);
}

void cel_candidates_settle(cel_candidates *candidates) {
    qsort(candidates->members, candidates->count, sizeof *candidates->members, compare_members);
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++)
        if (kept == 0 || candidates->members[i] != candidates->members[kept - 1])
            candidates->members[kept++] = candidates->members[i];
    candidates->count = kept;
}

/* Evidence that two lists run side by side and these are at the same point, or else `otherwise`. */
static float parallel(uint32_t rank, cel_span own, uint32_t other_rank, cel_span other,
                      float otherwise) {
    if (!similar_length(own, other))
        return otherwise;
    uint32_t step = rank - own.first, other_step = other_rank - other.first;
    uint32_t surplus = distance(own.count, other.count);
    float evidence = otherwise;
    if (step == other_step || own.count - step == other.count - other_step)
        evidence = surplus ? -1.0f : CEL_MIN(0.4f * logf((float)own.count) - 0.6f, 0.8f);
    else if (distance(step, other_step) <= surplus)
        evidence = -2.0f;
    return CEL_MAX(evidence, otherwise);
}

/* Lists of unlike length that are kept apart still tend to run in the same order. */
static float in_proportion(uint32_t rank, cel_span own, uint32_t other_rank, cel_span other) {
    float off = fabsf(fraction(rank, own) - fraction(other_rank, other));
    return -0.3f - 0.8f * logf((float)other.count) - logf(1 + 8 * off);
}

static float by_position(const cel_layout *layout, uint32_t anchor, uint32_t candidate,
                         float rivalry) {
    const cel_standing *from = &layout->places[anchor], *to = &layout->places[candidate];
    cel_kind from_kind = cel_layout_kind(layout, anchor), kind = cel_layout_kind(layout, candidate);
    const cel_group *group = from->group;
    bool later = to->position > from->position;
    uint32_t passed = distance(from->ranks[kind], to->ranks[kind]) - !later;
    uint32_t rivals = distance(from->ranks[from_kind], to->ranks[from_kind]) - later;
    /* A palette serves sets far from it more often than the other kinds do. */
    float evidence = -(kind == CEL_KIND_PALETTE ? 0.5f : 1.3f) * logf(1.0f + (float)passed) -
                     rivalry * logf(1.0f + (float)rivals) -
                     0.3f * logf((float)distance(from->position, to->position));
    /* The near end of a long run says little, unless the anchor alone stands next to it. */
    if (to->run.count > 2 && (from->run.count > 2 || rivals > 0))
        evidence = CEL_MIN(evidence, -logf((float)to->run.count));
    if (to->run.count > 2 && kept_apart(layout, anchor, kind))
        evidence = fmaxf(evidence, in_proportion(from->ranks[from_kind], group->kinds[from_kind],
                                                 to->ranks[kind], group->kinds[kind]));
    evidence = parallel(from->ranks[from_kind], from->run, to->ranks[kind], to->run, evidence);
    evidence = parallel(from->ranks[from_kind], group->kinds[from_kind], to->ranks[kind],
                        group->kinds[kind], evidence + 0.5f) -
               0.5f;
    if (group->period)
        evidence += from->position / group->period == to->position / group->period ? 2.0f : -3.0f;
    /* Where each block is one figure, its further palettes are recolours of the first. */
    bool figures = group->period && group->kinds[CEL_KIND_SCREEN].count == 0 &&
                   group->kinds[CEL_KIND_TILES].count != group->kinds[kind].count;
    if (figures && kind == CEL_KIND_PALETTE && to->ranks[kind] > to->run.first)
        evidence -= 5.0f;
    else if (to->recolor && group->kinds[CEL_KIND_TILES].count != group->kinds[kind].count)
        evidence -= 1.5f;
    return group->named ? 0.3f * evidence : evidence;
}

static float across_groups(const cel_layout *layout, uint32_t anchor, uint32_t candidate) {
    const cel_standing *from = &layout->places[anchor], *to = &layout->places[candidate];
    cel_kind from_kind = cel_layout_kind(layout, anchor), kind = cel_layout_kind(layout, candidate);
    cel_span own = from->group->kinds[from_kind], other = to->group->kinds[kind];
    float evidence = -logf((float)other.count);
    /* A group with no members of the anchor's kind has these for someone else. */
    if (to->group->kinds[from_kind].count == 0)
        evidence = 1.5f + parallel(from->ranks[from_kind], own, to->ranks[kind], other, evidence);
    if (from->group->named && to->group->named)
        evidence = 1.5f + 0.3f * evidence;
    float apart = (float)llabs(to->group - from->group);
    return evidence - 5.0f - CEL_MIN(logf(apart), from->group->named ? 1.5f : 5.0f);
}

float cel_nearness(const cel_layout *layout, uint32_t anchor, const cel_stem_matcher *anchor_name,
                   uint32_t candidate, float rivalry) {
    const cel_standing *to = &layout->places[candidate];
    float likeness = cel_stem_likeness(anchor_name, to->stem);
    float evidence = 5.0f * likeness + 6.0f * likeness * likeness;
    if (likeness > 0.5f && cel_stems_share_numbers(anchor_name->stem, to->stem))
        evidence += 2.0f;
    if (layout->places[anchor].group == to->group)
        return evidence + by_position(layout, anchor, candidate, rivalry);
    return evidence + across_groups(layout, anchor, candidate);
}
