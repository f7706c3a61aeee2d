/* Asks the questions of pairing in turn, and puts the answers together as sets. */
#include "pairing/judge.h"
#include "pairing/rows.h"

#include <stdlib.h>

typedef struct work {
    const cel_source *source;
    cel_parallel how; /* its arena is for what only pairing needs */
    cel_profile *profiles;
    cel_layout layout;
    bool *claimed; /* by member: tiles that some set shows */
    cel_set_list sets;
} work;

static cel_choice certain(uint32_t member) {
    return (cel_choice){.present = true, .confidence = 100, .member = member};
}

static cel_status profile_one(void *context, size_t index, cel_worker *worker, cel_error *error) {
    work *work = context;
    return cel_profile_member(work->source, (uint32_t)index, &worker->scratch, &worker->kept,
                              &work->profiles[index], error);
}

/* Asks about each unclaimed member of `kind`. The answers are by rank, and absent for the rest. */
static cel_status ask(work *work, cel_kind kind, cel_question question, cel_choice **answers,
                      cel_error *error) {
    const struct cel_kind_list *list = &work->layout.kinds[kind];
    cel_arena *arena = work->how.arena;
    cel_link *links;
    size_t count = 0;
    CEL_NEW(arena, links, list->count, error);
    for (size_t i = 0; i < list->count; i++)
        if (!work->claimed[list->in_order[i]])
            links[count++] = (cel_link){.anchor = list->in_order[i], .owner = list->in_order[i]};
    cel_choice *choices;
    CEL_TRY(cel_judge(&work->layout, question, links, count, &work->how, &choices, error));
    CEL_NEW(arena, *answers, list->count, error);
    for (size_t i = 0; i < count; i++)
        (*answers)[cel_layout_rank(&work->layout, links[i].anchor)] = choices[i];
    return CEL_OK;
}

static cel_status add_set(work *work, cel_role role, cel_choice owner, cel_choice tiles,
                          cel_error *error) {
    cel_set set = {};
    set.roles[role] = owner;
    set.roles[CEL_ROLE_TILES] = tiles;
    if (tiles.present)
        work->claimed[tiles.member] = true;
    CEL_PUSH(work->how.arena, work->sets, set, error);
    return CEL_OK;
}

static cel_status find_tiles(work *work, cel_kind kind, cel_role role, cel_question question,
                             cel_error *error) {
    const struct cel_kind_list *owners = &work->layout.kinds[kind];
    cel_choice *answers;
    CEL_TRY(ask(work, kind, question, &answers, error));
    for (size_t i = 0; i < owners->count; i++)
        CEL_TRY(add_set(work, role, certain(owners->in_order[i]), answers[i], error));
    return CEL_OK;
}

/* One cell bank often serves many tile files, such as a game's icons. */
static cel_status place_spare_tiles(work *work, cel_role role, cel_question question,
                                    cel_error *error) {
    const struct cel_kind_list *tiles = &work->layout.kinds[CEL_KIND_TILES];
    cel_choice *answers;
    CEL_TRY(ask(work, CEL_KIND_TILES, question, &answers, error));
    for (size_t i = 0; i < tiles->count; i++) {
        cel_choice choice = certain(tiles->in_order[i]);
        choice.confidence = answers[i].confidence;
        if (answers[i].present)
            CEL_TRY(add_set(work, role, certain(answers[i].member), choice, error));
    }
    return CEL_OK;
}

/* An owner that took spare tiles has no need of its set without any. */
static cel_status finish_sets(work *work, cel_error *error) {
    const struct cel_kind_list *tiles = &work->layout.kinds[CEL_KIND_TILES];
    for (size_t i = 0; i < tiles->count; i++)
        if (!work->claimed[tiles->in_order[i]])
            CEL_TRY(
                add_set(work, CEL_ROLE_CELLS, (cel_choice){}, certain(tiles->in_order[i]), error));
    cel_sets_sort(&work->sets);
    cel_set *sets = work->sets.items;
    size_t kept = 0;
    for (size_t i = 0; i < work->sets.count; i++)
        if (kept == 0 || sets[i].roles[CEL_ROLE_TILES].present ||
            cel_set_owner(&sets[kept - 1]) != cel_set_owner(&sets[i]))
            sets[kept++] = sets[i];
    work->sets.count = kept;
    return CEL_OK;
}

static cel_status find_animations(work *work, cel_error *error) {
    const cel_layout *layout = &work->layout;
    cel_choice *animations, *underlying, *figure_animations, *figures;
    CEL_TRY(ask(work, CEL_KIND_CELLS, CEL_ANIMATION_OF_CELLS, &animations, error));
    CEL_TRY(ask(work, CEL_KIND_MULTICELLS, CEL_ANIMATION_UNDER_MULTICELLS, &underlying, error));
    CEL_TRY(ask(work, CEL_KIND_MULTICELLS, CEL_ANIMATION_OF_MULTICELLS, &figure_animations, error));
    CEL_NEW(work->how.arena, figures, layout->kinds[CEL_KIND_ANIMATION].count, error);
    for (size_t i = 0; i < layout->kinds[CEL_KIND_MULTICELLS].count; i++) {
        if (!underlying[i].present)
            continue;
        cel_choice *figure = &figures[cel_layout_rank(layout, underlying[i].member)];
        if (underlying[i].confidence > figure->confidence) {
            *figure = certain(layout->kinds[CEL_KIND_MULTICELLS].in_order[i]);
            figure->confidence = underlying[i].confidence;
        }
    }
    for (size_t i = 0; i < work->sets.count; i++) {
        cel_choice *roles = work->sets.items[i].roles;
        if (roles[CEL_ROLE_CELLS].present)
            roles[CEL_ROLE_ANIMATION] =
                animations[cel_layout_rank(layout, roles[CEL_ROLE_CELLS].member)];
        if (roles[CEL_ROLE_ANIMATION].present)
            roles[CEL_ROLE_MULTICELLS] =
                figures[cel_layout_rank(layout, roles[CEL_ROLE_ANIMATION].member)];
        if (roles[CEL_ROLE_MULTICELLS].present)
            roles[CEL_ROLE_MULTICELL_ANIMATION] =
                figure_animations[cel_layout_rank(layout, roles[CEL_ROLE_MULTICELLS].member)];
    }
    return CEL_OK;
}

typedef struct turn {
    uint64_t order;
    size_t set;
} turn;

static int compare_turns(const void *a, const void *b) {
    const turn *left = a, *right = b;
    if (left->order != right->order)
        return CEL_COMPARE(left->order, right->order);
    return CEL_COMPARE(left->set, right->set);
}

static uint32_t palette_anchor(const cel_set *set) {
    return set->roles[CEL_ROLE_TILES].present ? set->roles[CEL_ROLE_TILES].member
                                              : cel_set_owner(set);
}

static cel_status find_palettes(work *work, cel_error *error) {
    cel_set *sets = work->sets.items;
    size_t count = work->sets.count;
    turn *turns;
    cel_link *links;
    CEL_NEW(work->how.arena, turns, count, error);
    CEL_NEW(work->how.arena, links, count, error);
    for (size_t i = 0; i < count; i++) {
        const cel_standing *place = &work->layout.places[palette_anchor(&sets[i])];
        turns[i] =
            (turn){(uint64_t)(place->group - work->layout.groups) << 32 | place->position, i};
    }
    qsort(turns, count, sizeof *turns, compare_turns);
    for (size_t i = 0; i < count; i++) {
        const cel_set *set = &sets[turns[i].set];
        links[i] = (cel_link){.anchor = palette_anchor(set), .owner = cel_set_owner(set)};
    }
    cel_choice *choices;
    CEL_TRY(
        cel_judge(&work->layout, CEL_PALETTE_OF_SET, links, count, &work->how, &choices, error));
    for (size_t i = 0; i < count; i++)
        sets[turns[i].set].roles[CEL_ROLE_PALETTE] = choices[i];
    return CEL_OK;
}

static cel_status guess(work *work, cel_error *error) {
    size_t member_count = work->source->member_count;
    CEL_NEW(work->how.arena, work->profiles, member_count, error);
    CEL_NEW(work->how.arena, work->claimed, member_count, error);
    work->how.stage = "Reading";
    CEL_TRY(cel_parallel_run(&work->how, member_count, profile_one, work, error));
    CEL_TRY(cel_layout_build(work->source, work->profiles, work->how.arena, &work->layout, error));
    work->how.stage = "Pairing";
    CEL_TRY(find_tiles(work, CEL_KIND_CELLS, CEL_ROLE_CELLS, CEL_TILES_OF_CELLS, error));
    CEL_TRY(find_tiles(work, CEL_KIND_SCREEN, CEL_ROLE_SCREEN, CEL_TILES_OF_SCREEN, error));
    CEL_TRY(place_spare_tiles(work, CEL_ROLE_CELLS, CEL_CELLS_OF_SPARE_TILES, error));
    CEL_TRY(place_spare_tiles(work, CEL_ROLE_SCREEN, CEL_SCREEN_OF_SPARE_TILES, error));
    CEL_TRY(finish_sets(work, error));
    CEL_TRY(find_animations(work, error));
    CEL_TRY(find_palettes(work, error));
    return cel_find_palette_rows(&work->layout, &work->sets, &work->how, error);
}

static cel_status pair(work *work, const cel_pairing_options *options, cel_arena *arena,
                       cel_pairing *pairing, cel_error *error) {
    CEL_TRY(guess(work, error));
    CEL_TRY(cel_sets_pin(&work->sets, options, work->source->member_count, work->how.arena, error));
    pairing->set_count = work->sets.count;
    pairing->sets = cel_duplicate(arena, work->sets.items, work->sets.count * sizeof(cel_set));
    CEL_NEED(pairing->sets, error);
    return CEL_OK;
}

cel_status cel_pair(const cel_source *source, const cel_pairing_options *options, cel_arena *arena,
                    cel_pairing *pairing, cel_error *error) {
    static const cel_pairing_options defaults;
    options = options ? options : &defaults;
    cel_arena scratch = {.limit = arena->limit};
    work work = {
        .source = source,
        .how = {.threads = options->threads, .arena = &scratch, .reporter = options->reporter}};
    cel_status status = pair(&work, options, arena, pairing, error);
    cel_arena_free(&scratch);
    return status;
}
