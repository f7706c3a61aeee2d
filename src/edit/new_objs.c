/* Gives a cell new OBJs for the pixels that its own cannot show, one palette row at a time. */
#include "edit/cell_plan.h"
#include "edit/cover.h"

enum {
    /* What an OBJ is worth in tiles: usually, and when OBJs or tiles are running out. */
    OBJ_WEIGHT = 4,
    RECUT_OBJ_WEIGHT = 2,
    CROWDED_OBJ_WEIGHT = 64,
    MOST_OBJS = 128,
};

static const cel_rect reach_of_objs = {-256, -128, 511 + 64, 255 + 64};

typedef struct coverer {
    cel_cell_plan *plan;
    const cel_target *target;
    cel_loose_paint *loose;
    cel_arena *arena, *brief;
    cel_error *error;
    cel_rect box;    /* around the paint */
    uint8_t *values; /* of `box`: what the row at hand has yet to give to an OBJ */
} coverer;

static cel_status refuse_pixel(const coverer *c, int x, int y) {
    return CEL_FAIL(
        c->error, CEL_ERROR_REFUSED,
        "pixel (%d, %d) is at (%d, %d) from the cell's origin, but OBJs start only from "
        "(-256, -128) to (255, 127); move the origin or the drawing",
        x - c->target->picture.x, y - c->target->picture.y, x, y);
}

static bool move_obj(cel_obj *obj, cel_rect rect) {
    int margin = cel_obj_is_doubled(*obj);
    obj->attr0 = cel_attr_set(obj->attr0, CEL_ATTR0_Y, rect.y - margin * rect.height / 2);
    obj->attr1 = cel_attr_set(obj->attr1, CEL_ATTR1_X, rect.x - margin * rect.width / 2);
    cel_rect moved = cel_obj_picture(*obj);
    return moved.x == rect.x && moved.y == rect.y;
}

/* Adds an OBJ that takes the values within `rect`. */
static cel_status add_obj(coverer *c, cel_rect rect, unsigned row) {
    unsigned depth = c->target->depth;
    cel_obj obj = c->loose->model;
    if (!cel_obj_is_affine(obj))
        obj.attr1 = cel_attr_set(obj.attr1, CEL_ATTR1_MATRIX, 0);
    cel_obj_set_size(&obj, rect.width, rect.height);
    if (!move_obj(&obj, rect))
        obj.attr0 = cel_attr_set(obj.attr0, CEL_ATTR0_DOUBLE, 0);
    if (!move_obj(&obj, rect))
        return refuse_pixel(c, rect.x, rect.y);

    cel_planned_obj added = {cel_piece_of_obj(obj, c->plan->bank, c->plan->cell), .waiting = true,
                             .is_new = true};
    if (cel_swatch_row_count(c->loose->swatch, depth) > 1)
        added.piece.row = row;
    CEL_NEW(c->arena, added.content, cel_rect_area(rect) * depth / 32, c->error);
    cel_rect part = cel_rect_clip(rect, c->box);
    for (int y = part.y; y < part.y + part.height; y++) {
        uint8_t *values = c->values + cel_rect_at(c->box, part.x, y);
        unsigned bit = (unsigned)cel_rect_at(rect, part.x, y) * depth;
        for (int x = 0; x < part.width; x++, bit += depth)
            added.content[bit / 32] |= (uint32_t)values[x] << bit % 32;
        memset(values, 0, (size_t)part.width);
    }
    CEL_PUSH(c->arena, c->plan->objs, added, c->error);
    return CEL_OK;
}

static bool row_has(const coverer *c, unsigned row, const cel_stroke *stroke) {
    return stroke->row == row ||
           (c->target->tactic != CEL_TACTIC_RECUT &&
            cel_swatch_find(c->loose->swatch, c->target->depth, row, stroke->key, 0) >= 0);
}

/* Of the rows that the paint asks for, the one that serves most of it; -1 when none is left. */
static int busiest_row(const coverer *c) {
    unsigned asked = 0;
    CEL_EACH_STROKE (c->loose->strokes, stroke) {
        asked |= stroke->row < 16 ? 1u << stroke->row : 0;
    }
    size_t most = 0;
    int busiest = -1;
    for (; asked; asked &= asked - 1) {
        int row = __builtin_ctz(asked);
        size_t count = 0;
        CEL_EACH_STROKE (c->loose->strokes, stroke) {
            count += row_has(c, (unsigned)row, stroke) ? stroke->length : 0;
        }
        if (count > most) {
            most = count;
            busiest = row;
        }
    }
    return busiest;
}

static size_t obj_count(const cel_cell_plan *plan) {
    size_t count = 0;
    for (size_t i = 0; i < plan->objs.count; i++)
        count += !plan->objs.items[i].dropped;
    return count;
}

static cel_status write_values(coverer *c, unsigned row, const cel_stroke *stroke) {
    const cel_swatch *swatch = c->loose->swatch;
    if (!cel_rect_holds(reach_of_objs, stroke->x, stroke->y))
        return refuse_pixel(c, stroke->x, stroke->y);
    if (!cel_rect_holds(reach_of_objs, stroke->x + stroke->length - 1, stroke->y))
        return refuse_pixel(c, reach_of_objs.x + reach_of_objs.width, stroke->y);
    uint8_t *values = c->values + cel_rect_at(c->box, stroke->x, stroke->y);
    int only = cel_swatch_find_only(swatch, c->target->depth, row, stroke->key);
    if (only >= 0)
        memset(values, only, stroke->length);
    for (int i = 0; only < 0 && i < stroke->length; i++) {
        unsigned hint = cel_stroke_hint(c->target, stroke, stroke->x + i);
        int value = cel_swatch_find(swatch, c->target->depth, row, stroke->key, hint);
        values[i] = (uint8_t)CEL_MAX(value, 0);
    }
    return CEL_OK;
}

/* Moves the paint that the row has into `values`. */
static cel_status take_paint(coverer *c, unsigned row) {
    cel_strokes *strokes = &c->loose->strokes;
    size_t left = 0;
    CEL_EACH_STROKE (*strokes, stroke) {
        if (row_has(c, row, stroke))
            CEL_TRY(write_values(c, row, stroke));
        else
            strokes->items[left++] = *stroke;
    }
    strokes->count = left;
    return CEL_OK;
}

static cel_status cover_row(coverer *c, unsigned row) {
    CEL_TRY(take_paint(c, row));
    unsigned step = cel_mapping_step(c->plan->bank->mapping) / (c->target->depth * 8);
    cel_cover_job job = {
        .mask = c->values,
        .width = c->box.width,
        .height = c->box.height,
        .last_x = 255 - c->box.x,
        .last_y = 127 - c->box.y,
        .tile_step = CEL_MAX(step, 1),
        .obj_weight = c->target->tactic == CEL_TACTIC_RECUT ? RECUT_OBJ_WEIGHT : OBJ_WEIGHT,
    };
    cel_arena_mark mark = cel_arena_save(c->brief);
    cel_cover_rects rects;
    CEL_TRY(cel_cover(&job, c->brief, &rects, c->error));
    if (obj_count(c->plan) + rects.count > MOST_OBJS) {
        job.obj_weight = CROWDED_OBJ_WEIGHT;
        CEL_TRY(cel_cover(&job, c->brief, &rects, c->error));
    }
    for (size_t i = 0; i < rects.count; i++) {
        cel_rect found = rects.items[i];
        CEL_TRY(add_obj(
            c, (cel_rect){c->box.x + found.x, c->box.y + found.y, found.width, found.height}, row));
    }
    cel_arena_rewind(c->brief, mark);
    return CEL_OK;
}

cel_status cel_cell_plan_cover(cel_cell_plan *plan, cel_edit_job *job, cel_loose_paint *loose,
                               cel_arena *brief) {
    coverer c = {plan, plan->target, loose, &job->scratch, brief, .error = job->error};
    CEL_EACH_STROKE (loose->strokes, stroke) {
        c.box = cel_rect_union(c.box, cel_stroke_rect(stroke));
    }
    CEL_NEW(brief, c.values, cel_rect_area(c.box), job->error);
    for (int row; (row = busiest_row(&c)) >= 0;)
        CEL_TRY(cover_row(&c, (unsigned)row));
    if (obj_count(plan) > CEL_MAX(MOST_OBJS, plan->cell->obj_count))
        return CEL_FAIL(job->error, CEL_ERROR_FULL,
                        "the cell would need %zu OBJs, but the hardware has %d; use fewer palette "
                        "rows or a more compact drawing",
                        obj_count(plan), MOST_OBJS);
    return CEL_OK;
}
