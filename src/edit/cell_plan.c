/* Paints an edit into the OBJs that a cell has. */
#include "edit/cell_plan.h"

/* An OBJ that covers the pixel at hand. */
typedef struct obj_pixel {
    cel_planned_obj *obj;
    unsigned texel, value;
} obj_pixel;

typedef struct planner {
    cel_cell_plan *plan;
    const cel_target *target;
    const cel_tile_store *store;
    cel_arena *brief; /* for making the plan */
    cel_error *error;
    const cel_swatch *swatch;
    /* The old OBJs that show, from front to back; those on the line at hand; those at the pixel. */
    cel_planned_obj **order, **line;
    obj_pixel *stack;
    size_t order_count, line_count, stack_count;
    cel_rect line_holds, stack_holds; /* where the last two are the same */
    cel_loose_paint loose;
} planner;

static unsigned value_at(const cel_planned_obj *obj, int x, int y) {
    return cel_texel_get(obj->content, obj->piece.depth, cel_piece_texel(&obj->piece, x, y));
}

static void set_value(cel_planned_obj *obj, unsigned texel, unsigned value) {
    obj->waiting |= cel_texel_get(obj->content, obj->piece.depth, texel) != value;
    cel_texel_set(obj->content, obj->piece.depth, texel, value);
}

static cel_key key_at(const planner *p, const cel_planned_obj *obj, int x, int y) {
    return cel_swatch_at(p->swatch, obj->piece.depth, obj->piece.row, value_at(obj, x, y));
}

static void find_line(planner *p, int y) {
    int end = p->target->rect.y + p->target->rect.height;
    p->line_count = 0;
    for (size_t level = 0; level < p->order_count; level++) {
        cel_rect rect = p->order[level]->piece.rect;
        if (y >= rect.y + rect.height)
            continue;
        end = CEL_MIN(end, y < rect.y ? rect.y : rect.y + rect.height);
        if (y >= rect.y)
            p->line[p->line_count++] = p->order[level];
    }
    p->line_holds = (cel_rect){0, y, 1, end - y};
}

/* Finds the OBJs that cover a pixel, and how far to the right the same ones do. */
static void find_stack(planner *p, int x, int y) {
    if (cel_rect_holds(p->stack_holds, x, y))
        return;
    if (!cel_rect_holds(p->line_holds, 0, y))
        find_line(p, y);
    int width = UINT16_MAX;
    p->stack_count = 0;
    for (size_t level = 0; level < p->line_count; level++) {
        cel_rect rect = p->line[level]->piece.rect;
        if (x >= rect.x + rect.width)
            continue;
        width = CEL_MIN(width, (x < rect.x ? rect.x : rect.x + rect.width) - x);
        if (x >= rect.x)
            p->stack[p->stack_count++].obj = p->line[level];
    }
    p->stack_holds = (cel_rect){x, p->line_holds.y, width, p->line_holds.height};
}

/* Fills `stack` from front to back and gives its end. `*shown` is the first with a colour, or NULL.
 */
static const obj_pixel *stack_up(planner *p, int x, int y, const obj_pixel **shown) {
    find_stack(p, x, y);
    obj_pixel *end = p->stack + p->stack_count;
    *shown = NULL;
    for (obj_pixel *at = p->stack; at < end; at++) {
        at->texel = cel_piece_texel(&at->obj->piece, x, y);
        at->value = cel_texel_get(at->obj->content, at->obj->piece.depth, at->texel);
        *shown = !*shown && at->value ? at : *shown;
    }
    return end;
}

static const cel_planned_obj *showing(planner *p, int x, int y) {
    const obj_pixel *shown;
    stack_up(p, x, y, &shown);
    return shown ? shown->obj : NULL;
}

static bool is_shared(const planner *p, const obj_pixel *at) {
    const cel_layer *layer = &p->store->layers[0];
    cel_footprint footprint = cel_piece_footprint(&at->obj->piece, layer->set->tiles);
    unsigned word = at->texel * at->obj->piece.depth / 32;
    return cel_layer_word(layer, cel_footprint_word(&footprint, word)).users > 1u;
}

typedef struct wanted_keys {
    cel_rect rect;
    cel_key *keys;
} wanted_keys;

/* Writes the OBJ's part of the edit in the values of another row; false if a colour is missing. */
static bool translate(planner *p, const cel_planned_obj *obj, unsigned row,
                      const wanted_keys *wanted, uint32_t *content) {
    const cel_piece *piece = &obj->piece;
    for (int y = piece->rect.y; y < piece->rect.y + piece->rect.height; y++)
        for (int x = piece->rect.x; x < piece->rect.x + piece->rect.width; x++) {
            cel_key key = key_at(p, obj, x, y);
            if (key != CEL_KEY_CLEAR && showing(p, x, y) == obj)
                key = wanted->keys[cel_rect_at(wanted->rect, x, y)];
            int value = cel_swatch_find(p->swatch, piece->depth, row, key, value_at(obj, x, y));
            if (value < 0)
                return false;
            cel_texel_set(content, piece->depth, cel_piece_texel(piece, x, y), (unsigned)value);
        }
    return true;
}

/* An OBJ that was recoloured as a whole only needs another palette row. */
static void switch_row(planner *p, cel_planned_obj *obj, const wanted_keys *wanted) {
    uint32_t content[CEL_PIECE_MOST_WORDS] = {};
    size_t size = cel_rect_area(obj->piece.rect) * obj->piece.depth / 8;
    if (translate(p, obj, obj->piece.row, wanted, content))
        return;
    for (unsigned row = 0; row < cel_swatch_row_count(p->swatch, obj->piece.depth); row++)
        if (translate(p, obj, row, wanted, content)) {
            obj->piece.row = row;
            obj->waiting = memcmp(obj->content, content, size) != 0;
            memcpy(obj->content, content, size);
            return;
        }
}

static cel_status switch_rows(planner *p) {
    cel_goal goal;
    wanted_keys wanted = {.rect = cel_rect_union(p->target->rect, cel_cell_bounds(p->plan->cell))};
    CEL_TRY(cel_goal_open(p->store->job, p->target, p->brief, &goal));
    CEL_NEW_RAW(p->brief, wanted.keys, cel_rect_area(wanted.rect), p->error);
    cel_goal_keys(&goal, wanted.rect, wanted.keys);
    for (size_t level = 0; level < p->order_count; level++)
        switch_row(p, p->order[level], &wanted);
    return CEL_OK;
}

/*
 * The OBJ to paint: the one that shows the pixel, or else one that covers it, unshared if possible.
 * One behind `shown` would have to overwrite a hidden pixel, so it comes last.
 */
static const obj_pixel *choose_obj(const planner *p, const obj_pixel *end, const obj_pixel *shown,
                                   cel_key key, unsigned hint, unsigned *value) {
    const obj_pixel *best = NULL;
    int best_score = 0;
    bool overlays = p->target->tactic == CEL_TACTIC_OVERLAY;
    for (const obj_pixel *at = p->stack; at < end; at++) {
        const cel_piece *piece = &at->obj->piece;
        int found = cel_swatch_find(p->swatch, piece->depth, piece->row, key, hint);
        if (found < 0)
            continue;
        bool shared = (overlays || (!at->value && end - p->stack > 1)) && is_shared(p, at);
        int score = at == shown ? 4 : at->value ? 1 : shared ? 2 : 3;
        if (score > best_score && !(shared && overlays)) {
            best = at;
            best_score = score;
            *value = (unsigned)found;
        }
    }
    return best;
}

static cel_status leave_loose(planner *p, cel_stroke stroke) {
    return cel_strokes_add(&p->loose.strokes, stroke, p->brief, p->error);
}

static cel_status paint_pixel(planner *p, cel_stroke pixel) {
    const obj_pixel *shown, *end = stack_up(p, pixel.x, pixel.y, &shown);
    const cel_piece *piece = shown ? &shown->obj->piece : NULL;
    if (pixel.key ==
        (piece ? cel_swatch_at(p->swatch, piece->depth, piece->row, shown->value) : CEL_KEY_CLEAR))
        return CEL_OK;
    if (pixel.key != CEL_KEY_CLEAR) {
        unsigned value = 0, hint = cel_stroke_hint(p->target, &pixel, pixel.x);
        end = choose_obj(p, end, shown, pixel.key, hint, &value);
        if (!end) {
            p->plan->new_in_front |= shown != NULL;
            return leave_loose(p, pixel);
        }
        set_value(end->obj, end->texel, value);
    }
    for (const obj_pixel *front = p->stack; front < end; front++)
        set_value(front->obj, front->texel, 0);
    return CEL_OK;
}

/* Gives the pixels of a stroke one value, a word at a time. */
static void fill(cel_planned_obj *obj, cel_stroke stroke, unsigned value) {
    const cel_piece *piece = &obj->piece;
    int first = piece->flip_x ? stroke.x + stroke.length - 1 : stroke.x;
    unsigned bit = cel_piece_texel(piece, first, stroke.y) * piece->depth;
    uint32_t pattern = value * (piece->depth == 8 ? 0x01010101u : 0x11111111u), changes = 0;
    for (unsigned end = bit + stroke.length * piece->depth; bit < end; bit = (bit | 31) + 1) {
        uint32_t mask = UINT32_MAX >> (32 - CEL_MIN(end - bit, 32)) << bit % 32;
        uint32_t change = (obj->content[bit / 32] ^ pattern) & mask;
        obj->content[bit / 32] ^= change;
        changes |= change;
    }
    obj->waiting |= changes != 0;
}

/* Paints a stroke that lies within `stack_holds`; at once, where there is nothing to choose. */
static cel_status paint_span(planner *p, cel_stroke span) {
    if (!p->stack_count)
        return span.key == CEL_KEY_CLEAR ? CEL_OK : leave_loose(p, span);
    if (p->stack_count == 1 && p->target->tactic == CEL_TACTIC_SPLIT) {
        cel_planned_obj *obj = p->stack->obj;
        int value = cel_swatch_find_only(p->swatch, obj->piece.depth, obj->piece.row, span.key);
        if (value >= 0) {
            fill(obj, span, (unsigned)value);
            return CEL_OK;
        }
    }
    cel_stroke pixel = span;
    for (pixel.length = 1; pixel.x < span.x + span.length; pixel.x++)
        CEL_TRY(paint_pixel(p, pixel));
    return CEL_OK;
}

static cel_status paint_strokes(planner *p, cel_strokes strokes) {
    CEL_EACH_STROKE (strokes, stroke) {
        cel_stroke span = *stroke;
        for (int end = span.x + span.length; span.x < end; span.x += span.length) {
            find_stack(p, span.x, span.y);
            span.length =
                (uint16_t)(CEL_MIN(end, p->stack_holds.x + p->stack_holds.width) - span.x);
            CEL_TRY(paint_span(p, span));
        }
    }
    return CEL_OK;
}

/* The target's strokes, and more for the other pixels that the OBJs no longer show as they did. */
static cel_status list_all_strokes(planner *p, cel_strokes *all) {
    const cel_target *target = p->target;
    cel_rect rect = target->rect;
    cel_goal goal;
    cel_canvas canvas = {};
    const uint16_t *old, *now;
    CEL_TRY(cel_goal_open(p->store->job, target, p->brief, &goal));
    if (target->tactic != CEL_TACTIC_RECUT)
        CEL_TRY(cel_set_draw(target->set, target->edit->cell, p->brief, &canvas, p->error));
    CEL_TRY(cel_canvas_numbers(&goal.base, rect, p->brief, &old, p->error));
    CEL_TRY(cel_canvas_numbers(&canvas, rect, p->brief, &now, p->error));
    size_t next = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width;) {
            size_t at = cel_rect_at(rect, x, y);
            cel_stroke stroke = {x,
                                 y,
                                 goal.swatch->keys[old[at]],
                                 1,
                                 (uint8_t)(old[at] >> target->depth),
                                 (uint8_t)old[at]};
            bool is_own = next < goal.strokes.count && goal.strokes.items[next].x == x &&
                          goal.strokes.items[next].y == y;
            stroke = is_own ? goal.strokes.items[next++] : stroke;
            if (is_own || stroke.key != p->swatch->keys[now[at]])
                CEL_TRY(cel_strokes_add(all, stroke, p->brief, p->error));
            x += stroke.length;
        }
    return CEL_OK;
}

static cel_status read_objs(planner *p) {
    cel_cell_plan *plan = p->plan;
    cel_arena *arena = &p->store->job->scratch;
    size_t count = plan->cell->obj_count;
    plan->objs.capacity = count + 1;
    CEL_NEW_RAW(arena, plan->objs.items, plan->objs.capacity, p->error);
    for (plan->objs.count = 0; plan->objs.count < count; plan->objs.count++) {
        cel_planned_obj *obj = &plan->objs.items[plan->objs.count];
        *obj = (cel_planned_obj){
            .piece = cel_piece_of_obj(plan->cell->objs[plan->objs.count], plan->bank, plan->cell)};
        CEL_NEW_RAW(arena, obj->content, cel_rect_area(obj->piece.rect) * obj->piece.depth / 32,
                    p->error);
        cel_piece_read(&obj->piece, p->target->set->tiles, obj->content);
    }
    CEL_NEW_RAW(p->brief, p->order, count, p->error);
    CEL_NEW_RAW(p->brief, p->line, count, p->error);
    CEL_NEW_RAW(p->brief, p->stack, count, p->error);
    for (unsigned priority = 0; priority < 4; priority++)
        for (cel_planned_obj *obj = plan->objs.items; obj < plan->objs.items + count; obj++)
            if (obj->piece.shows && cel_obj_priority(obj->piece.obj) == priority)
                p->order[p->order_count++] = obj;
    return CEL_OK;
}

static cel_status make_plan(planner *p) {
    const cel_target *target = p->target;
    cel_edit_job *job = p->store->job;
    CEL_TRY(read_objs(p));
    if (target->tactic == CEL_TACTIC_RECUT)
        while (p->order_count)
            p->order[--p->order_count]->dropped = true;
    /* Other sets of the bank would show another row's colours, whatever those are. */
    if (target->changes_rows && cel_group_of(job, target->set, CEL_SAME_LAYOUT)->set_count == 1)
        CEL_TRY(switch_rows(p));
    cel_strokes strokes = {};
    if (target->tactic != CEL_TACTIC_RECUT && cel_set_is_as_base(job, target->set))
        strokes = target->strokes;
    else
        CEL_TRY(list_all_strokes(p, &strokes));
    CEL_TRY(paint_strokes(p, strokes));
    p->loose.model = target->model;
    if (p->plan->new_in_front)
        p->loose.model.attr2 = cel_attr_set(target->model.attr2, CEL_ATTR2_PRIORITY,
                                            (int)cel_obj_priority(p->order[0]->piece.obj));
    return cel_cell_plan_cover(p->plan, job, &p->loose, p->brief);
}

cel_status cel_cell_plan_make(cel_cell_plan *plan, const cel_tile_store *store) {
    cel_edit_job *job = store->job;
    /* The plan goes into the scratch arena, so the other one lends the memory for making it. */
    cel_arena_mark mark = cel_arena_save(&job->lasting);
    planner p = {plan,          plan->target, store,
                 &job->lasting, job->error,   .swatch = cel_target_swatch(job, plan->target)};
    p.loose.swatch = p.swatch;
    plan->new_in_front = false;
    cel_status status = make_plan(&p);
    cel_arena_rewind(&job->lasting, mark);
    return status;
}
