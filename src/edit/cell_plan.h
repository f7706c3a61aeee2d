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

/* Pixels that none of the cell's own OBJs can show. */
typedef struct cel_loose_paint {
    cel_strokes strokes;
    cel_obj model; /* new OBJs take their attributes from it */
    const cel_swatch *swatch;
} cel_loose_paint;

/* new_objs.c: adds OBJs for the paint, and uses it up. CEL_ERROR_FULL when there are too many. */
cel_status cel_cell_plan_cover(cel_cell_plan *plan, cel_edit_job *job, cel_loose_paint *loose,
                               cel_arena *brief);

#endif
