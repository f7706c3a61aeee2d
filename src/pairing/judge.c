#include "pairing/judge.h"

#include "pairing/color_fit.h"
#include "pairing/nearness.h"
#include "pairing/tile_fit.h"

#include <math.h>

enum {
    LINKS_IN_A_JOB = 32, /* neighbours try the same tile files, which a job then loads once */
    CACHE_SLOTS = 128,
    CACHE_BYTES = 16 << 20,
};

/* Candidates this far behind the best cannot catch up through their colours. */
constexpr float hopeless_palette = 11;

typedef struct rule {
    cel_kind kind;
    uint32_t reach; /* candidates on each side */
    float rivalry;  /* see cel_nearness */
    float sharing;  /* see cel_chain_decide */
    float none;     /* the evidence that a partner has to beat */
} rule;

static const rule rules[] = {
    [CEL_TILES_OF_CELLS] = {CEL_KIND_TILES, 24, 0.8f, -2.0f, -5.5f},
    [CEL_TILES_OF_SCREEN] = {CEL_KIND_TILES, 32, 0.3f, 0.7f, -6.0f},
    [CEL_CELLS_OF_SPARE_TILES] = {CEL_KIND_CELLS, 12, 0, 1.0f, 1.0f},
    [CEL_SCREEN_OF_SPARE_TILES] = {CEL_KIND_SCREEN, 12, 0, 1.0f, 3.0f},
    [CEL_ANIMATION_OF_CELLS] = {CEL_KIND_ANIMATION, 12, 0.8f, -2.0f, -2.0f},
    [CEL_ANIMATION_OF_MULTICELLS] = {CEL_KIND_MULTICELL_ANIMATION, 6, 0.8f, -2.0f, -3.0f},
    [CEL_ANIMATION_UNDER_MULTICELLS] = {CEL_KIND_ANIMATION, 6, 0.8f, -2.0f, -3.0f},
    [CEL_PALETTE_OF_SET] = {CEL_KIND_PALETTE, 48, 0.25f, 0.5f, -18.0f},
};

typedef struct trial {
    const cel_layout *layout;
    cel_question question;
    cel_link *links;
    size_t count;
} trial;

typedef struct tile_cache {
    const cel_source *source;
    cel_arena *arena;
    struct {
        uint32_t key; /* the member plus 1 */
        cel_ncgr tiles;
    } slots[CACHE_SLOTS];
} tile_cache;

/* The result is valid until the next call. */
static cel_status load_tiles(tile_cache *cache, uint32_t member, const cel_ncgr **tiles,
                             cel_error *error) {
    size_t slot = member % CACHE_SLOTS;
    *tiles = &cache->slots[slot].tiles;
    if (cache->slots[slot].key == member + 1)
        return CEL_OK;
    if (cache->arena->held > CACHE_BYTES) {
        cel_arena_free(cache->arena);
        memset(cache->slots, 0, sizeof cache->slots);
    }
    cel_bytes file;
    CEL_TRY(cel_source_load(cache->source, member, cache->arena, &file, error));
    cache->slots[slot].key = member + 1;
    return cel_ncgr_read(file, cache->arena, &cache->slots[slot].tiles, error);
}

/* `user` names things that `used` holds, by number. */
static float numbers_fit(const cel_profile *user, const cel_profile *used) {
    if (user->needs > used->count)
        return -5;
    return user->needs == used->count ? 1.5f : 0;
}

static float header_fit(cel_question question, const cel_profile *owner, const cel_profile *other) {
    switch (question) {
    case CEL_TILES_OF_CELLS:
        return cel_tiles_fit_cells(owner, other);
    case CEL_TILES_OF_SCREEN:
        return cel_tiles_fit_screen(owner, other);
    case CEL_CELLS_OF_SPARE_TILES:
        return cel_tiles_fit_cells(other, owner);
    case CEL_SCREEN_OF_SPARE_TILES:
        return cel_tiles_fit_screen(other, owner);
    case CEL_ANIMATION_OF_CELLS:
        if (owner->labels && other->labels)
            return numbers_fit(other, owner) + (owner->labels == other->labels ? 2.0f : -4.0f);
        return numbers_fit(other, owner) - 1;
    case CEL_ANIMATION_OF_MULTICELLS:
        return numbers_fit(other, owner);
    case CEL_ANIMATION_UNDER_MULTICELLS:
        return numbers_fit(owner, other);
    default:
        return cel_palette_fit_header(owner, other);
    }
}

static float hint_fit(const cel_layout *layout, uint32_t a, uint32_t b) {
    for (int turn = 0; turn < 2; turn++) {
        cel_kind kind = cel_layout_kind(layout, turn ? b : a);
        cel_layer_hint hint = layout->places[turn ? a : b].stem->hint;
        if (hint && (kind == CEL_KIND_CELLS || kind == CEL_KIND_SCREEN))
            return (hint == CEL_HINT_SPRITE) == (kind == CEL_KIND_CELLS) ? 0.5f : -3.0f;
    }
    return 0;
}

/* Finds the candidates, and the evidence for each that costs no look at pixels. */
static void weigh_cheaply(const trial *trial, const cel_link *link, cel_candidates *candidates,
                          float *evidence) {
    const cel_layout *layout = trial->layout;
    const rule *rule = &rules[trial->question];
    const uint32_t anchors[2] = {link->anchor, link->owner};
    size_t anchor_count = link->owner == link->anchor ? 1 : 2;
    bool apart = layout->places[link->anchor].group != layout->places[link->owner].group;
    cel_stem_matcher names[2];
    candidates->count = 0;
    for (size_t i = 0; i < anchor_count; i++) {
        cel_stem_matcher_init(&names[i], layout->places[anchors[i]].stem);
        cel_candidates_add(layout, anchors[i], rule->kind, i == 0 || apart ? rule->reach : 4,
                           candidates);
    }
    cel_candidates_settle(candidates);
    for (size_t i = 0; i < candidates->count; i++) {
        uint32_t member = candidates->members[i];
        float nearness = cel_nearness(layout, link->anchor, &names[0], member, rule->rivalry);
        if (anchor_count == 2) {
            /* Tiles that are kept apart, as for each language, leave the palette with the owner. */
            float by_owner = cel_nearness(layout, link->owner, &names[1], member, rule->rivalry);
            nearness = apart ? CEL_MAX(nearness, by_owner) : 0.9f * nearness + 0.1f * by_owner;
        }
        evidence[i] =
            nearness + hint_fit(layout, link->owner, member) +
            header_fit(trial->question, &layout->profiles[link->owner], &layout->profiles[member]);
    }
}

static cel_status weigh_seams(const trial *trial, tile_cache *cache, cel_link *link,
                              cel_error *error) {
    cel_link shortlist = *link;
    link->option_count = 0;
    bool spare = rules[trial->question].kind != CEL_KIND_TILES;
    for (size_t i = 0; i < shortlist.option_count; i++) {
        cel_option option = shortlist.options[i];
        float to_beat = i ? link->options[0].evidence : -INFINITY;
        to_beat = CEL_MAX(to_beat, rules[trial->question].none);
        if (option.evidence + CEL_MOST_SEAM_EVIDENCE < to_beat - 3)
            break;
        const cel_ncgr *tiles;
        CEL_TRY(load_tiles(cache, spare ? link->anchor : option.member, &tiles, error));
        const cel_profile *owner = &trial->layout->profiles[spare ? option.member : link->anchor];
        cel_link_offer(link, option.member,
                       option.evidence + cel_tiles_fit_seams(&owner->sample, tiles));
    }
    return CEL_OK;
}

static cel_status weigh_colors(const trial *trial, tile_cache *cache, const cel_link *link,
                               const cel_candidates *candidates, float *evidence,
                               cel_error *error) {
    const cel_profile *profiles = trial->layout->profiles, *owner = &profiles[link->owner];
    const cel_ncgr *tiles;
    CEL_TRY(load_tiles(cache, link->anchor, &tiles, error));
    cel_color_use use;
    cel_color_use_measure(owner, tiles, &use);
    float best = -INFINITY;
    for (size_t i = 0; i < candidates->count; i++)
        best = CEL_MAX(best, evidence[i]);
    for (size_t i = 0; i < candidates->count; i++)
        evidence[i] =
            evidence[i] < best - hopeless_palette
                ? -INFINITY
                : evidence[i] + cel_palette_fit_colors(&use, &profiles[candidates->members[i]]);
    return CEL_OK;
}

static cel_status weigh(const trial *trial, tile_cache *cache, cel_link *link, cel_error *error) {
    const rule *rule = &rules[trial->question];
    bool from_tiles = cel_layout_kind(trial->layout, link->anchor) == CEL_KIND_TILES;
    bool finds_owner = from_tiles && rule->kind != CEL_KIND_PALETTE;
    cel_candidates candidates;
    float evidence[CEL_MOST_CANDIDATES];
    weigh_cheaply(trial, link, &candidates, evidence);
    if (rule->kind == CEL_KIND_PALETTE && from_tiles && candidates.count)
        CEL_TRY(weigh_colors(trial, cache, link, &candidates, evidence, error));
    link->option_count = 0;
    for (size_t i = 0; i < candidates.count; i++)
        if (evidence[i] > -INFINITY)
            cel_link_offer(link, candidates.members[i], evidence[i]);
    if (rule->kind == CEL_KIND_TILES || finds_owner)
        CEL_TRY(weigh_seams(trial, cache, link, error));
    /* Where names are kept, tiles that share an owner also share a part of its name. */
    bool choosy = finds_owner && trial->layout->places[link->anchor].group->named;
    cel_link_offer(link, CEL_NO_MEMBER, rule->none + (choosy ? 6.0f : 0));
    return CEL_OK;
}

/* Sprites use one side, and screens the other. */
static float *claim_of(const cel_layout *layout, float (*claims)[2], const cel_link *link,
                       uint32_t member) {
    return &claims[cel_layout_rank(layout, member)]
                  [cel_layout_kind(layout, link->owner) == CEL_KIND_SCREEN];
}

/*
 * Adds what the other choices say. A game uses all of its files, so one that nothing else claims is
 * likelier. Among named files, so is a palette that many share, but not across sprites and screens.
 */
static cel_status weigh_claims(const trial *trial, const cel_choice *choices, cel_arena *arena,
                               cel_error *error) {
    const cel_layout *layout = trial->layout;
    cel_kind kind = rules[trial->question].kind;
    float (*claims)[2];
    CEL_NEW(arena, claims, layout->kinds[kind].count, error);
    for (size_t i = 0; i < trial->count; i++)
        if (choices[i].present)
            *claim_of(layout, claims, &trial->links[i], choices[i].member) +=
                (float)choices[i].confidence / 100;
    for (size_t i = 0; i < trial->count; i++) {
        cel_link old = trial->links[i], *link = &trial->links[i];
        link->option_count = 0;
        for (size_t j = 0; j < old.option_count; j++) {
            cel_option option = old.options[j];
            if (option.member != CEL_NO_MEMBER) {
                const float *both = claims[cel_layout_rank(layout, option.member)];
                float alike = *claim_of(layout, claims, link, option.member);
                float unlike = both[0] + both[1] - alike;
                if (option.member == choices[i].member)
                    alike -= (float)choices[i].confidence / 100;
                if (kind == CEL_KIND_PALETTE && layout->places[option.member].group->named)
                    option.evidence += 0.8f * logf(1 + alike) - 1.5f * CEL_MIN(unlike, 1);
                else
                    option.evidence += 0.8f * (1 - CEL_MIN(alike + unlike, 1));
            }
            cel_link_offer(link, option.member, option.evidence);
        }
    }
    return CEL_OK;
}

static cel_status weigh_some(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const trial *trial = context;
    tile_cache cache = {.source = trial->layout->source, .arena = &worker->scratch};
    size_t first = index * LINKS_IN_A_JOB;
    for (size_t i = first; i < CEL_MIN(first + LINKS_IN_A_JOB, trial->count); i++)
        CEL_TRY(weigh(trial, &cache, &trial->links[i], error));
    return CEL_OK;
}

cel_status cel_judge(const cel_layout *layout, cel_question question, cel_link *links, size_t count,
                     const cel_parallel *how, cel_choice **choices, cel_error *error) {
    trial trial = {layout, question, links, count};
    size_t jobs = (count + LINKS_IN_A_JOB - 1) / LINKS_IN_A_JOB;
    CEL_TRY(cel_parallel_run(how, jobs, weigh_some, &trial, error));
    CEL_NEW(how->arena, *choices, count, error);
    float sharing = rules[question].sharing;
    CEL_TRY(cel_chain_decide(layout, links, count, sharing, how->arena, *choices, error));
    if (rules[question].kind != CEL_KIND_TILES && rules[question].kind != CEL_KIND_PALETTE)
        return CEL_OK;
    CEL_TRY(weigh_claims(&trial, *choices, how->arena, error));
    return cel_chain_decide(layout, links, count, sharing, how->arena, *choices, error);
}
