/* Gives planned OBJs their tiles, and brings the cell bank up to date. */
#include "edit/cell_plan.h"

enum {
    /* Attempts from one starting tactic: those that stop at the first cell without room, and all.
     */
    CAREFUL_ATTEMPTS = 32,
    MOST_ATTEMPTS = 40,
};

typedef struct bank_edit {
    cel_tile_store store;
    cel_ncer bank; /* a working copy */
    cel_cell_plan *plans;
    size_t count;
    bool goes_on;        /* past a cell that finds no room */
    cel_target *current; /* the one that a failure is about */
    bool stuck;          /* one ran out of room that has no tactic left */
} bank_edit;

static bool holds_tiles(const cel_planned_obj *obj) {
    return !obj->waiting && !obj->dropped;
}

static cel_status place_in_own_tiles(cel_tile_store *store, cel_cell_plan *plan, bool *all_placed) {
    *all_placed = true;
    for (size_t i = 0; i < plan->objs.count; i++) {
        cel_planned_obj *obj = &plan->objs.items[i];
        bool placed = !obj->waiting;
        if (obj->waiting && !obj->is_new)
            CEL_TRY(cel_place_here(store, &obj->piece, obj->content, &placed));
        obj->waiting = !placed;
        *all_placed &= placed;
    }
    return CEL_OK;
}

static bool uses_transfers(const cel_ncer *bank) {
    return bank->has_transfers && bank->mapping != CEL_MAPPING_2D;
}

/* Widens the cell's transfer to all that its OBJs read. */
static void cover_reach(const cel_ncer *bank, cel_ncer_cell *cell, const cel_ncgr *tiles) {
    uint64_t reach = cel_cell_reach(bank, cell, tiles);
    if (reach > (uint64_t)cell->transfer_offset + cell->transfer_size)
        cell->transfer_size = (uint32_t)cel_round_up((size_t)(reach - cell->transfer_offset), 32);
}

/* A cell's transfer can grow freely only at the end of the file, with no other cell in it. */
static cel_status isolate_transfer(cel_tile_store *store, cel_cell_plan *plan) {
    cel_ncer_cell *cell = plan->cell;
    CEL_TRY(cel_tile_store_open_others(store));
    cel_layer *own = &store->layers[0];
    cover_reach(plan->bank, cell, own->set->tiles);
    for (size_t i = 0; i < plan->objs.count; i++)
        if (holds_tiles(&plan->objs.items[i]))
            cel_layer_release(own, &plan->objs.items[i].piece);

    size_t from = cell->transfer_offset / 4, end = 0;
    for (size_t i = 0; i < store->layer_count; i++)
        end = CEL_MAX(end, store->layers[i].size);
    size_t words = CEL_MIN(cell->transfer_size / 4, end - CEL_MIN(from, end));
    bool moves = !store->alone || from + words != end;
    for (size_t i = 0; !moves && i < words; i++)
        moves = own->words[from + i].users != 0;
    size_t to = moves ? cel_round_up(end, 16) : from;
    cell->transfer_offset = (uint32_t)to * 4;
    cell->transfer_size = (uint32_t)words * 4;

    for (cel_layer *layer = own; layer < own + store->layer_count; layer++) {
        if (moves && words)
            CEL_TRY(cel_layer_extend(store, layer, to + words));
        for (size_t i = 0; moves && i < words; i++) {
            cel_word word = cel_layer_word(layer, from + i);
            layer->words[to + i].value = word.value;
            layer->words[to + i].released = word.released;
        }
        for (size_t i = 0; i < cell->obj_count; i++)
            if (layer != own || holds_tiles(&plan->objs.items[i]))
                CEL_TRY(cel_layer_claim(store, layer, &plan->objs.items[i].piece));
    }
    return CEL_OK;
}

static cel_status place_the_rest(cel_tile_store *store, cel_cell_plan *plan) {
    bool all_placed;
    CEL_TRY(place_in_own_tiles(store, plan, &all_placed));
    if (!all_placed && uses_transfers(plan->bank)) {
        CEL_TRY(isolate_transfer(store, plan));
        CEL_TRY(place_in_own_tiles(store, plan, &all_placed));
    }
    /* Large OBJs first, since small ones fill the gaps. */
    for (size_t area = 64 * 64; area >= 64; area /= 2)
        for (size_t i = 0; i < plan->objs.count; i++) {
            cel_planned_obj *obj = &plan->objs.items[i];
            if (obj->waiting && cel_rect_area(obj->piece.rect) == area)
                CEL_TRY(cel_place_anywhere(store, &obj->piece, obj->content, obj->is_new,
                                           CEL_TILE_NUMBERS));
        }
    return CEL_OK;
}

void cel_cell_remeasure(cel_ncer_cell *cell, const cel_ncer_cell *old, bool has_boxes) {
    cel_ncer_cell was = *old;
    cel_ncer_measure_cell(&was, has_boxes);
    cel_ncer_measure_cell(cell, has_boxes);
    if (!old->obj_count) {
        cell->attributes |= old->attributes & (uint16_t)~CEL_CELL_RADIUS;
        return;
    }
    /* A side that moves keeps the game's margin, if that is outward. Others stay as they are. */
    cel_ncer_box box = cell->box, from = was.box, stored = old->box;
    cell->box = stored;
    if (box.min_x != from.min_x)
        cell->box.min_x = (int16_t)(box.min_x + CEL_MIN(stored.min_x - from.min_x, 0));
    if (box.min_y != from.min_y)
        cell->box.min_y = (int16_t)(box.min_y + CEL_MIN(stored.min_y - from.min_y, 0));
    if (box.max_x != from.max_x)
        cell->box.max_x = (int16_t)(box.max_x + CEL_MAX(stored.max_x - from.max_x, 0));
    if (box.max_y != from.max_y)
        cell->box.max_y = (int16_t)(box.max_y + CEL_MAX(stored.max_y - from.max_y, 0));
    /* Tight boxes must still hold what was added within the old outline. */
    for (size_t i = 0; i < cell->obj_count && cell->obj_count != old->obj_count; i++) {
        cel_rect rect = cel_obj_picture(cell->objs[i]);
        cell->box.min_x = (int16_t)CEL_MIN(cell->box.min_x, rect.x);
        cell->box.min_y = (int16_t)CEL_MIN(cell->box.min_y, rect.y);
        cell->box.max_x = (int16_t)CEL_MAX(cell->box.max_x, rect.x + rect.width - 1);
        cell->box.max_y = (int16_t)CEL_MAX(cell->box.max_y, rect.y + rect.height - 1);
    }
    unsigned radius = CEL_MAX(cel_attr_get(cell->attributes, CEL_CELL_RADIUS),
                              cel_attr_get(old->attributes, CEL_CELL_RADIUS));
    cell->attributes = cel_attr_set(old->attributes, CEL_CELL_RADIUS, (int)radius);
}

static cel_status update_cell(cel_edit_job *job, cel_cell_plan *plan, const cel_ncer_cell *old,
                              bool *changed) {
    cel_ncer_cell *cell = plan->cell;
    bool reshaped = false;
    CEL_NEW(job->arena, cell->objs, plan->objs.count, job->error);
    cell->obj_count = 0;
    for (int turn = 0; turn < 2; turn++)
        for (size_t i = 0; i < plan->objs.count; i++) {
            const cel_planned_obj *obj = &plan->objs.items[i];
            reshaped |= obj->is_new || obj->dropped;
            if (!obj->dropped && (obj->is_new == plan->new_in_front) == (turn == 0))
                cell->objs[cell->obj_count++] = cel_piece_obj(&obj->piece);
        }
    if (!reshaped && cell->transfer_offset == old->transfer_offset &&
        (!old->obj_count || memcmp(cell->objs, old->objs, old->obj_count * sizeof(cel_obj)) == 0)) {
        *cell = *old;
        return CEL_OK;
    }
    *changed = true;
    if (reshaped)
        cel_cell_remeasure(cell, old, plan->bank->has_boxes);
    if (uses_transfers(plan->bank))
        cover_reach(plan->bank, cell, plan->target->set->tiles);
    return CEL_OK;
}

/* A re-cut keeps only the edited picture, so it does not suit a bank with other tile files. */
static cel_tactic last_tactic(const cel_edit_job *job, const cel_target *target) {
    return cel_layout_has_other_tiles(job, target->set) ? CEL_TACTIC_OVERLAY : CEL_TACTIC_RECUT;
}

/* Moves the current cell on to its next tactic; false when there is none. */
static bool try_harder(bank_edit *edit) {
    edit->stuck = edit->current->tactic == last_tactic(edit->store.job, edit->current);
    edit->current->tactic += !edit->stuck;
    return !edit->stuck;
}

/* A plan does not depend on the others, so a cell with too many OBJs just tries again. */
static cel_status plan_cell(bank_edit *edit, cel_cell_plan *plan) {
    cel_status status;
    do
        status = cel_cell_plan_make(plan, &edit->store);
    while (status == CEL_ERROR_FULL && try_harder(edit));
    return status;
}

/* Cells that find no room are left with their next tactic. */
static cel_status place_all(bank_edit *edit) {
    cel_status result = CEL_OK;
    cel_target *failed = edit->current;
    for (cel_cell_plan *plan = edit->plans; plan < edit->plans + edit->count; plan++) {
        edit->current = plan->target;
        cel_status status = place_the_rest(&edit->store, plan);
        bool goes_on = edit->goes_on && status == CEL_ERROR_FULL;
        if (status == CEL_OK)
            status = cel_tile_store_check(&edit->store);
        if (status == CEL_OK)
            continue;
        result = status;
        failed = plan->target;
        if (status != CEL_ERROR_FULL || !try_harder(edit) || !goes_on)
            break;
    }
    edit->current = failed;
    return result;
}

static cel_status plan_and_place(bank_edit *edit) {
    cel_tile_store *store = &edit->store;
    cel_cell_plan *end = edit->plans + edit->count;
    bool all_placed;
    for (cel_cell_plan *plan = edit->plans; plan < end; plan++) {
        edit->current = plan->target;
        CEL_TRY(plan_cell(edit, plan));
    }
    /* All give up their tiles first, so that cells which share tiles and agree go on sharing. */
    for (cel_cell_plan *plan = edit->plans; plan < end; plan++)
        for (size_t i = 0; i < plan->cell->obj_count; i++)
            if (!holds_tiles(&plan->objs.items[i]))
                cel_layer_release(&store->layers[0], &plan->objs.items[i].piece);
    for (cel_cell_plan *plan = edit->plans; plan < end; plan++) {
        edit->current = plan->target;
        CEL_TRY(place_in_own_tiles(store, plan, &all_placed));
    }
    return place_all(edit);
}

static cel_status attempt(bank_edit *edit, cel_edit_job *job, cel_target **targets) {
    const cel_edit_set *set = targets[0]->set;
    edit->bank = *set->cells;
    size_t size = edit->bank.cell_count * sizeof(cel_ncer_cell);
    CEL_NEED(edit->bank.cells = cel_duplicate(&job->scratch, set->cells->cells, size), job->error);
    CEL_NEW(&job->scratch, edit->plans, edit->count, job->error);
    for (size_t i = 0; i < edit->count; i++)
        edit->plans[i] = (cel_cell_plan){targets[i], &edit->bank.cells[targets[i]->edit->cell],
                                         .bank = &edit->bank};
    CEL_TRY(cel_tile_store_open(&edit->store, job, set));
    CEL_TRY(plan_and_place(edit));

    bool changed = false;
    for (size_t i = 0; i < edit->count; i++)
        CEL_TRY(update_cell(job, &edit->plans[i], &set->cells->cells[targets[i]->edit->cell],
                            &changed));
    if (changed)
        CEL_NEED(set->cells->cells = cel_duplicate(job->arena, edit->bank.cells, size), job->error);
    return cel_tile_store_commit(&edit->store);
}

/*
 * One cell's next tactic often makes room for the rest, so at first only one moves on in each
 * attempt. Then all that fail do, which keeps the number of attempts from growing with the cells.
 */
static cel_status edit_from(cel_edit_job *job, const cel_target_list *targets, cel_tactic first) {
    for (size_t i = 0; i < targets->count; i++)
        targets->items[i]->tactic = first;
    for (int attempts = 1;; attempts++) {
        bank_edit edit = {.count = targets->count,
                          .goes_on = attempts > CAREFUL_ATTEMPTS,
                          .current = targets->items[0]};
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        cel_status status = attempt(&edit, job, targets->items);
        cel_arena_rewind(&job->scratch, mark);
        if (status != CEL_ERROR_FULL || edit.stuck || attempts == MOST_ATTEMPTS)
            return cel_error_in(job->error, edit.current->name, status);
    }
}

/* The cells that come first may take room that they could do without, so all start again. */
cel_status cel_cells_edit(cel_edit_job *job, const cel_target_list *targets) {
    cel_status status = edit_from(job, targets, CEL_TACTIC_SPLIT);
    if (status != CEL_ERROR_FULL)
        return status;
    /* The later starts also blame cells that had room. */
    cel_error cause = job->error ? *job->error : (cel_error){};
    cel_tactic last = last_tactic(job, targets->items[0]);
    for (cel_tactic first = CEL_TACTIC_OVERLAY; status == CEL_ERROR_FULL && first <= last; first++)
        status = edit_from(job, targets, first);
    if (status == CEL_ERROR_FULL && job->error)
        *job->error = cause;
    return status;
}
