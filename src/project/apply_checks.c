/* Whether edited texts still suit the other files of their sets. What was odd before may stay so.
 */
#include "edit/piece.h"
#include "pairing/load.h"
#include "project/apply_state.h"

/* How many cells, sequences or multi-cells the file in `user` needs, and how many it finds. */
static void count_needs(const cel_graphics *files, cel_role user, size_t *needed, size_t *present) {
    if (user == CEL_ROLE_ANIMATION) {
        *needed = cel_nanr_needs(files->animation);
        *present = files->cells->cell_count;
    } else if (user == CEL_ROLE_MULTICELLS) {
        *needed = cel_nmcr_needs(files->multicells);
        *present = files->animation->sequence_count;
    } else {
        *needed = cel_nanr_needs(files->multicell_animation);
        *present = files->multicells->cell_count;
    }
}

typedef struct reference_rule {
    cel_role user, used;
    const char *noun;
} reference_rule;

static cel_status check_references(const cel_apply_state *state, const cel_set *set,
                                   const reference_rule *rule) {
    const cel_source *source = state->job->source;
    const cel_choice *user = &set->roles[rule->user], *used = &set->roles[rule->used];
    if (!user->present || !used->present)
        return CEL_OK;
    const char *user_path = state->changes[user->member].text_path;
    const char *used_path = state->changes[used->member].text_path;
    cel_graphics old = {}, now = {};
    if ((!user_path && !used_path) ||
        cel_graphics_load(source, rule->user, user->member, state->arena, &old, NULL) ||
        cel_graphics_load(source, rule->used, used->member, state->arena, &old, NULL))
        return CEL_OK;
    CEL_TRY(cel_apply_load(state, rule->user, user->member, state->arena, &now, state->error));
    CEL_TRY(cel_apply_load(state, rule->used, used->member, state->arena, &now, state->error));
    size_t needed, present;
    count_needs(&old, rule->user, &needed, &present);
    if (needed > present)
        return CEL_OK;
    count_needs(&now, rule->user, &needed, &present);
    if (needed <= present)
        return CEL_OK;
    return cel_error_in(
        state->error, user_path ? user_path : used_path,
        CEL_FAIL(state->error, CEL_ERROR_REFUSED,
                 "%s uses %s %zu, but %s has only %zu, counted from 0; change one of the two",
                 user_path ? user_path : source->members[user->member].reference, rule->noun,
                 needed - 1, used_path ? used_path : source->members[used->member].reference,
                 present));
}

cel_status cel_apply_check_references(const cel_apply_state *state) {
    static const reference_rule rules[] = {
        {CEL_ROLE_ANIMATION, CEL_ROLE_CELLS, "cell"},
        {CEL_ROLE_MULTICELLS, CEL_ROLE_ANIMATION, "sequence"},
        {CEL_ROLE_MULTICELL_ANIMATION, CEL_ROLE_MULTICELLS, "multi-cell"},
    };
    for (size_t set = 0; set < state->job->set_count; set++)
        for (size_t i = 0; i < CEL_COUNT_OF(rules); i++) {
            cel_arena_mark mark = cel_arena_save(state->arena);
            CEL_TRY(check_references(state, &state->job->sets[set], &rules[i]));
            cel_arena_rewind(state->arena, mark);
        }
    return CEL_OK;
}

typedef struct obj_place {
    size_t cell, obj;
} obj_place;

/* Whether the set's file of this role, its tiles or palette, lacks what the OBJ takes from it. */
static bool is_astray(const cel_graphics *files, cel_role role, const cel_piece *piece) {
    if (role == CEL_ROLE_PALETTE)
        return piece->depth == 4 &&
               cel_nclr_stored_index(files->palette,
                                     (size_t)(piece->row + files->palette_row) % 16 * 16) < 0;
    cel_footprint footprint = cel_piece_footprint(piece, files->tiles);
    return cel_footprint_end(&footprint) > files->tiles->data.size / 4;
}

static bool find_astray(const cel_graphics *files, cel_role role, obj_place *place) {
    for (place->cell = 0; place->cell < files->cells->cell_count; place->cell++) {
        const cel_ncer_cell *cell = &files->cells->cells[place->cell];
        for (place->obj = 0; place->obj < cell->obj_count; place->obj++) {
            cel_piece piece = cel_piece_of_obj(cell->objs[place->obj], files->cells, cell);
            if (piece.shows && is_astray(files, role, &piece))
                return true;
        }
    }
    return false;
}

static cel_status check_objs(const cel_apply_state *state, size_t index, cel_role role,
                             bool *warned) {
    const cel_source *source = state->job->source;
    const cel_set *set = &state->job->sets[index];
    uint32_t cells = set->roles[CEL_ROLE_CELLS].member, partner = set->roles[role].member;
    cel_graphics old = {.palette_row = set->palette_row}, now = old;
    obj_place place;
    if (!set->roles[role].present ||
        cel_graphics_load(source, CEL_ROLE_CELLS, cells, state->arena, &old, NULL) ||
        cel_graphics_load(source, role, partner, state->arena, &old, NULL) ||
        find_astray(&old, role, &place))
        return CEL_OK;
    CEL_TRY(cel_apply_load(state, CEL_ROLE_CELLS, cells, state->arena, &now, state->error));
    CEL_TRY(cel_apply_load(state, role, partner, state->arena, &now, state->error));
    if (!find_astray(&now, role, &place))
        return CEL_OK;
    *warned = true;
    cel_report(state->job->options.reporter, CEL_LEVEL_WARNING,
               "%s: cells[%zu].objs[%zu] uses %s that %s lacks, so the game will show whatever "
               "else is in its memory",
               state->changes[cells].text_path, place.cell, place.obj,
               role == CEL_ROLE_TILES ? "tiles" : "a palette row",
               source->members[partner].reference);
    return CEL_OK;
}

cel_status cel_apply_check_objs(const cel_apply_state *state) {
    bool *warned; /* by member, since a bank may serve hundreds of sets */
    CEL_NEW(state->arena, warned, state->job->source->member_count, state->error);
    for (size_t set = 0; set < state->job->set_count; set++) {
        if (!cel_apply_text_path(state, set, CEL_ROLE_CELLS))
            continue;
        bool *of_bank = &warned[state->job->sets[set].roles[CEL_ROLE_CELLS].member];
        for (cel_role role = CEL_ROLE_TILES; !*of_bank && role <= CEL_ROLE_PALETTE; role++) {
            cel_arena_mark mark = cel_arena_save(state->arena);
            CEL_TRY(check_objs(state, set, role, of_bank));
            cel_arena_rewind(state->arena, mark);
        }
    }
    return CEL_OK;
}
