/* What a cell's OBJs have to become for an edit, before any of them is given tiles. */
#ifndef CEL_EDIT_CELL_PLAN_H
#define CEL_EDIT_CELL_PLAN_H

#include "edit/tile_store.h"

typedef struct cel_planned_obj {
    cel_piece piece;
    uint32_t *content;
    bool waiting; /* `content` is not in the tile file yet */
    bool is_new;
    bool dropped;
} cel_planned_obj;

typedef struct cel_cell_plan {
    cel_target *target;
    cel_ncer_cell *cell; /* of `bank`, a working copy */
    const cel_ncer *bank;
    CEL_LIST(cel_planned_obj) objs; /* the cell's own, then the new ones */
    bool new_in_front;
} cel_cell_plan;

/* Fills `objs` and `new_in_front`, by the target's tactic. */
cel_status cel_cell_plan_make(cel_cell_plan *plan, const cel_tile_store *store);

#endif
