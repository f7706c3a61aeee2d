#include "edit/cell_plan.h"

#include "edit/cover.h"

enum {
    /* What an OBJ is worth in tiles: usually, and when OBJs or tiles are running out. */
    OBJ_WEIGHT = 4,
    RECUT_OBJ_WEIGHT = 2,
    CROWDED_OBJ_WEIGHT = 64,
    MOST_OBJS = 128,
    NOT_LOOSE = 0xFF,
};

/* An OBJ that covers the pixel at hand. */
typedef struct obj_pixel {
    cel_planned_obj *obj;
    unsigned texel, value;
} obj_pixel;

typedef struct planner {
    cel_cell_plan *plan;
    const cel_target *target;
    const cel_tile_store *store;
    cel_arena *arena, brief; /* for the plan, and for making it */
    cel_error *error;
    const cel_swatch *swatch;
    size_t *order, order_count; /* the old OBJs that show, from front to back */
    uint8_t *loose;             /* the row of each pixel that needs a new OBJ, or NOT_LOOSE */
    cel_rect loose_box;         /* around those pixels */
    obj_pixel *stack;           /* room for `order_count` */
    unsigned loose_rows;        /* a bit for each row that `loose` may still hold */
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

/* Fills `stack` from front to back and gives its end. `*shown` is the first with a colour, or NULL.
 */
static inline const obj_pixel *stack_up(const planner *p, int x, int y, const obj_pixel **shown) {
    obj_pixel *end = p->stack;
    *shown = NULL;
    for (size_t level = 0; level < p->order_count; level++) {
        cel_planned_obj *obj = &p->plan->objs.items[p->order[level]];
        if (!cel_rect_holds(obj->piece.rect, x, y))
            continue;
        unsigned texel = cel_piece_texel(&obj->piece, x, y);
        *end = (obj_pixel){obj, texel, cel_texel_get(obj->content, obj->piece.depth, texel)};
        *shown = !*shown && end->value ? end : *shown;
        end++;
    }
    return end;
}

static const cel_planned_obj *showing(const planner *p, int x, int y) {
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

/* Writes the OBJ's part of the edit in the values of another row; false if a colour is missing. */
static bool translate(const planner *p, const cel_planned_obj *obj, unsigned row,
                      uint32_t *content) {
    const cel_piece *piece = &obj->piece;
    for (int y = piece->rect.y; y < piece->rect.y + piece->rect.height; y++)
        for (int x = piece->rect.x; x < piece->rect.x + piece->rect.width; x++) {
            cel_key key = key_at(p, obj, x, y);
            if (key != CEL_KEY_CLEAR && showing(p, x, y) == obj)
                key = p->target->keys[cel_rect_at(p->target->rect, x, y)];
            int value = cel_swatch_find(p->swatch, piece->depth, row, key, value_at(obj, x, y));
            if (value < 0)
                return false;
            cel_texel_set(content, piece->depth, cel_piece_texel(piece, x, y), (unsigned)value);
        }
    return true;
}

/* An OBJ that was recoloured as a whole only needs another palette row. */
static void switch_row(const planner *p, cel_planned_obj *obj) {
    uint32_t content[CEL_PIECE_MOST_WORDS] = {0};
    size_t size = cel_rect_area(obj->piece.rect) * obj->piece.depth / 8;
    if (translate(p, obj, obj->piece.row, content))
        return;
    for (unsigned row = 0; row < cel_swatch_row_count(p->swatch, obj->piece.depth); row++)
        if (translate(p, obj, row, content)) {
            obj->piece.row = row;
            obj->waiting = memcmp(obj->content, content, size) != 0;
            memcpy(obj->content, content, size);
            return;
        }
}

/* Other sets would show another row's colours, whatever those are. */
static bool is_only_set_of_bank(const planner *p) {
    const cel_edit_job *job = p->store->job;
    for (size_t i = 0; i < job->set_count; i++)
        if (&job->sets[i] != p->target->set && job->sets[i].cells == p->target->set->cells)
            return false;
    return true;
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

static void paint_pixel(planner *p, int x, int y) {
    size_t at = cel_rect_at(p->target->rect, x, y);
    cel_key key = p->target->keys[at];
    const obj_pixel *shown, *end = stack_up(p, x, y, &shown);
    const cel_piece *piece = shown ? &shown->obj->piece : NULL;
    if (key ==
        (piece ? cel_swatch_at(p->swatch, piece->depth, piece->row, shown->value) : CEL_KEY_CLEAR))
        return;
    if (key != CEL_KEY_CLEAR) {
        unsigned value = 0;
        end = choose_obj(p, end, shown, key, cel_target_hint(p->target, x, y), &value);
        if (!end) {
            p->loose[at] = p->target->rows[at];
            p->loose_rows |= 1u << p->loose[at];
            if (!cel_rect_holds(p->loose_box, x, y))
                p->loose_box = cel_rect_union(p->loose_box, (cel_rect){x, y, 1, 1});
            p->plan->new_in_front |= shown != NULL;
            return;
        }
        set_value(end->obj, end->texel, value);
    }
    for (const obj_pixel *front = p->stack; front < end; front++)
        set_value(front->obj, front->texel, 0);
}

static cel_status paint_changes(planner *p) {
    const cel_target *target = p->target;
    cel_rect rect = target->rect;
    cel_canvas canvas;
    cel_key *shown;
    CEL_TRY(cel_target_draw(target, 1, &p->brief, &canvas, &shown, p->error));
    bool anew = target->tactic == CEL_TACTIC_RECUT;
    const cel_key *keys = target->keys;
    for (int y = rect.y; y < rect.y + rect.height; y++, keys += rect.width) {
        cel_canvas_keys(&canvas, p->swatch, cel_rect_row(rect, y), shown);
        if (!anew && memcmp(keys, shown, (size_t)rect.width * sizeof *keys) == 0)
            continue;
        for (int x = 0; x < rect.width; x++)
            if (anew || keys[x] != shown[x])
                paint_pixel(p, rect.x + x, y);
    }
    return CEL_OK;
}

static cel_status refuse_pixel(const planner *p, int x, int y) {
    return CEL_FAIL(
        p->error, CEL_ERROR_REFUSED,
        "pixel (%d, %d) is at (%d, %d) from the cell's origin, but OBJs start only from "
        "(-256, -128) to (255, 127); move the origin or the drawing",
        x - p->target->picture.x, y - p->target->picture.y, x, y);
}

static bool move_obj(cel_obj *obj, cel_rect rect) {
    int margin = cel_obj_is_doubled(*obj);
    obj->attr0 = cel_attr_set(obj->attr0, CEL_ATTR0_Y, rect.y - margin * rect.height / 2);
    obj->attr1 = cel_attr_set(obj->attr1, CEL_ATTR1_X, rect.x - margin * rect.width / 2);
    cel_rect moved = cel_obj_picture(*obj);
    return moved.x == rect.x && moved.y == rect.y;
}

/* Adds an OBJ that takes the loose pixels of `row` within `rect`. */
static cel_status add_obj(planner *p, cel_rect rect, unsigned row) {
    const cel_target *target = p->target;
    cel_obj obj = target->model;
    if (!cel_obj_is_affine(obj))
        obj.attr1 = cel_attr_set(obj.attr1, CEL_ATTR1_MATRIX, 0);
    if (p->plan->new_in_front)
        obj.attr2 = cel_attr_set(obj.attr2, CEL_ATTR2_PRIORITY,
                                 (int)cel_obj_priority(p->plan->objs.items[p->order[0]].piece.obj));
    cel_obj_set_size(&obj, rect.width, rect.height);
    if (!move_obj(&obj, rect))
        obj.attr0 = cel_attr_set(obj.attr0, CEL_ATTR0_DOUBLE, 0);
    if (!move_obj(&obj, rect))
        return refuse_pixel(p, rect.x, rect.y);

    cel_planned_obj added = {cel_piece_of_obj(obj, p->plan->bank, p->plan->cell), .waiting = true,
                             .is_new = true};
    if (cel_swatch_row_count(p->swatch, target->depth) > 1)
        added.piece.row = row;
    CEL_NEW(p->arena, added.content, cel_rect_area(rect) * target->depth / 32, p->error);
    cel_rect part = cel_rect_clip(rect, p->loose_box);
    for (int y = part.y; y < part.y + part.height; y++)
        for (int x = part.x; x < part.x + part.width; x++) {
            size_t at = cel_rect_at(target->rect, x, y);
            if (p->loose[at] != row)
                continue;
            bool stays = p->swatch->keys[target->numbers[at]] == target->keys[at];
            unsigned hint = stays ? target->numbers[at] : cel_target_hint(target, x, y);
            int value = cel_swatch_find(p->swatch, target->depth, row, target->keys[at], hint);
            set_value(&added, cel_piece_texel(&added.piece, x, y), (unsigned)CEL_MAX(value, 0));
            p->loose[at] = NOT_LOOSE;
        }
    CEL_PUSH(p->arena, p->plan->objs, added, p->error);
    return CEL_OK;
}

static bool row_has(const planner *p, unsigned row, size_t at) {
    return p->loose[at] == row ||
           (p->loose[at] != NOT_LOOSE && p->target->tactic != CEL_TACTIC_RECUT &&
            cel_swatch_find(p->swatch, p->target->depth, row, p->target->keys[at], 0) >= 0);
}

/* Of the rows that loose pixels ask for, the one that serves most of them; -1 when none is left. */
static int busiest_row(const planner *p) {
    size_t area = cel_rect_area(p->target->rect), most = 0;
    cel_rect box = p->loose_box;
    int busiest = -1;
    for (unsigned row = 0; row < 16; row++) {
        size_t count = 0;
        if (p->loose_rows >> row & 1 && memchr(p->loose, (int)row, area))
            for (int y = box.y; y < box.y + box.height; y++)
                for (int x = box.x; x < box.x + box.width; x++)
                    count += row_has(p, row, cel_rect_at(p->target->rect, x, y));
        if (count > most) {
            most = count;
            busiest = (int)row;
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

static cel_status cover_row(planner *p, unsigned row, uint8_t *mask) {
    cel_rect rect = p->loose_box;
    uint8_t *covered = mask;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++, covered++) {
            size_t at = cel_rect_at(p->target->rect, x, y);
            *covered = row_has(p, row, at);
            if (!*covered)
                continue;
            p->loose[at] = (uint8_t)row;
            if (!cel_rect_holds((cel_rect){-256, -128, 511 + 64, 255 + 64}, x, y))
                return refuse_pixel(p, x, y);
        }
    unsigned step = cel_mapping_step(p->plan->bank->mapping) / (p->target->depth * 8);
    cel_cover_job job = {
        .mask = mask,
        .width = rect.width,
        .height = rect.height,
        .last_x = 255 - rect.x,
        .last_y = 127 - rect.y,
        .tile_step = CEL_MAX(step, 1),
        .obj_weight = p->target->tactic == CEL_TACTIC_RECUT ? RECUT_OBJ_WEIGHT : OBJ_WEIGHT,
    };
    cel_cover_rects rects = {0};
    CEL_TRY(cel_cover(&job, &p->brief, &rects, p->error));
    if (obj_count(p->plan) + rects.count > MOST_OBJS) {
        rects.count = 0;
        job.obj_weight = CROWDED_OBJ_WEIGHT;
        CEL_TRY(cel_cover(&job, &p->brief, &rects, p->error));
    }
    for (size_t i = 0; i < rects.count; i++) {
        cel_rect found = rects.items[i];
        CEL_TRY(add_obj(
            p, (cel_rect){rect.x + found.x, rect.y + found.y, found.width, found.height}, row));
    }
    return CEL_OK;
}

static cel_status read_objs(planner *p) {
    cel_cell_plan *plan = p->plan;
    for (size_t i = 0; i < plan->cell->obj_count; i++) {
        cel_planned_obj obj = {.piece =
                                   cel_piece_of_obj(plan->cell->objs[i], plan->bank, plan->cell)};
        CEL_NEW(p->arena, obj.content, cel_rect_area(obj.piece.rect) * obj.piece.depth / 32,
                p->error);
        cel_piece_read(&obj.piece, p->target->set->tiles, obj.content);
        CEL_PUSH(p->arena, plan->objs, obj, p->error);
    }
    CEL_NEW(&p->brief, p->order, plan->objs.count, p->error);
    CEL_NEW_RAW(&p->brief, p->stack, plan->objs.count, p->error);
    for (unsigned priority = 0; priority < 4; priority++)
        for (size_t i = 0; i < plan->objs.count; i++) {
            const cel_piece *piece = &plan->objs.items[i].piece;
            if (piece->shows && cel_obj_priority(piece->obj) == priority)
                p->order[p->order_count++] = i;
        }
    return CEL_OK;
}

static cel_status make_plan(planner *p) {
    cel_cell_plan *plan = p->plan;
    const cel_target *target = p->target;
    CEL_NEW_RAW(&p->brief, p->loose, cel_rect_area(target->rect), p->error);
    memset(p->loose, NOT_LOOSE, cel_rect_area(target->rect));
    CEL_TRY(read_objs(p));

    if (target->tactic == CEL_TACTIC_RECUT)
        while (p->order_count)
            plan->objs.items[p->order[--p->order_count]].dropped = true;
    if (target->changes_rows && is_only_set_of_bank(p))
        for (size_t level = 0; level < p->order_count; level++)
            switch_row(p, &plan->objs.items[p->order[level]]);
    CEL_TRY(paint_changes(p));
    uint8_t *mask;
    CEL_NEW_RAW(&p->brief, mask, cel_rect_area(p->loose_box), p->error);
    for (int row; (row = busiest_row(p)) >= 0;) {
        CEL_TRY(cover_row(p, (unsigned)row, mask));
        p->loose_rows &= ~(1u << row);
    }

    if (obj_count(plan) > CEL_MAX(MOST_OBJS, plan->cell->obj_count))
        return CEL_FAIL(p->error, CEL_ERROR_FULL,
                        "the cell would need %zu OBJs, but the hardware has %d; use fewer palette "
                        "rows or a more compact drawing",
                        obj_count(plan), MOST_OBJS);
    return CEL_OK;
}

cel_status cel_cell_plan_make(cel_cell_plan *plan, const cel_tile_store *store) {
    cel_edit_job *job = store->job;
    planner p = {plan,
                 plan->target,
                 store,
                 &job->scratch,
                 {.limit = job->scratch.limit},
                 job->error,
                 .swatch = cel_target_swatch(job, plan->target)};
    cel_status status = make_plan(&p);
    cel_arena_free(&p.brief);
    return status;
}
