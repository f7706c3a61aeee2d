/* A moved origin, as a move of the OBJs. */
#include "edit/job.h"

/* False when an OBJ would leave the range of its coordinates. */
static bool move_objs(cel_ncer_cell *cell, int right, int down) {
    for (size_t i = 0; i < cell->obj_count; i++) {
        cel_obj *obj = &cell->objs[i];
        int x = cel_obj_x(*obj) + right, y = cel_obj_y(*obj) + down;
        obj->attr1 = cel_attr_set(obj->attr1, CEL_ATTR1_X, x);
        obj->attr0 = cel_attr_set(obj->attr0, CEL_ATTR0_Y, y);
        if (cel_obj_x(*obj) != x || cel_obj_y(*obj) != y)
            return false;
    }
    return true;
}

static cel_status count_changes(cel_edit_job *job, const cel_target *target, cel_point corner,
                                size_t *count) {
    cel_arena_mark mark = cel_arena_save(&job->scratch);
    cel_target trial = *target;
    trial.corner = corner;
    const uint16_t *numbers;
    cel_status status =
        cel_target_make(&trial, job->reader, NULL, &job->scratch, &numbers, job->error);
    cel_arena_rewind(&job->scratch, mark);
    *count = trial.change_count;
    return status;
}

cel_status cel_origin_follow(cel_edit_job *job, cel_target *target, const cel_ncer *original) {
    const cel_edit_set *set = target->set;
    if (cel_layout_has_other_tiles(job, set))
        return CEL_OK;
    cel_edit unmoved = *target->edit;
    unmoved.moves_origin = false;
    cel_point from = cel_edit_corner(set, &unmoved), to = target->corner;
    size_t if_staying, if_moving;
    CEL_TRY(count_changes(job, target, to, &if_staying));
    CEL_TRY(count_changes(job, target, from, &if_moving));
    if (if_staying <= if_moving)
        return CEL_OK;

    cel_ncer *bank = set->cells;
    const cel_ncer_cell *old = &bank->cells[unmoved.cell];
    cel_ncer_cell moved = *old;
    moved.objs = cel_duplicate(job->arena, old->objs, old->obj_count * sizeof *old->objs);
    CEL_NEED(moved.objs, job->error);
    int right = to.x - from.x, down = to.y - from.y;
    if (!move_objs(&moved, right, down))
        return CEL_OK;
    cel_cell_remeasure(&moved, old, bank->has_boxes);
    moved.box = (cel_ncer_box){(int16_t)(old->box.min_x + right), (int16_t)(old->box.min_y + down),
                               (int16_t)(old->box.max_x + right), (int16_t)(old->box.max_y + down)};
    if (bank->cells == original->cells)
        CEL_NEED(bank->cells =
                     cel_duplicate(job->arena, bank->cells, bank->cell_count * sizeof moved),
                 job->error);
    bank->cells[unmoved.cell] = moved;
    return CEL_OK;
}
