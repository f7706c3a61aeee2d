/* The OBJ rasteriser. */
#ifndef CEL_VIDEO_KERNEL_OBJ_H
#define CEL_VIDEO_KERNEL_OBJ_H

#include "video/kernel/vector.h"

/* What stays the same for all of an OBJ. Columns are its box's; rows are the surface's. */
typedef struct brush {
    uint16_t *colors, *tags;
    ptrdiff_t stride, size, origin; /* `origin` is where column 0 of row `top` would be */
    int left, right, top, bottom;
    vec color_base, tag;
} brush;

/* For a vector that hangs over the start or the end of a plane without margins. */
static void paint_lanes(uint16_t *colors, ptrdiff_t at, const int16_t *values,
                        const int16_t *mask) {
    for (int i = 0; i < LANES; i++)
        if (mask[i])
            colors[at + i] = (uint16_t)values[i];
}

CEL_INLINE void paint(const brush *with, ptrdiff_t at, vec texels, vec inside, unsigned depth,
                      bool tagged) {
    vec clear = depth == 16 ? texels > -1 : texels == 0;
    vec colors = texels | with->color_base, taken = inside & ~clear;
    if (tagged) {
        /* A transparent texel leaves its tag on an empty pixel, which mosaic can make visible. */
        vec tags = load(with->tags + at), empty = clear & CEL_TAG_EMPTY;
        vec beaten = with->tag | (CEL_TAG_PRIORITY_STEP - 1) | (clear & CEL_TAG_PRIORITY);
        taken = inside & (tags > beaten);
        store(with->tags + at, choose(taken, with->tag | empty, tags));
    } else if (__builtin_expect(at < 0 || at > with->size - LANES, 0)) {
        int16_t values[LANES], mask[LANES];
        store(values, colors);
        store(mask, taken);
        paint_lanes(with->colors, at, values, mask);
        return;
    }
    store(with->colors + at, choose(taken, colors, load(with->colors + at)));
}

/* The rows of the OBJ's box that `count` rows of the surface show, from row `top`. */
CEL_INLINE void box_rows(const cel_obj_job *job, int top, int count, int *rows) {
    for (int i = 0; i < count; i++)
        rows[i] = top + i - job->placed.y;
    if (job->mosaic_height > 1)
        for (int i = 0; i < count; i++)
            rows[i] = CEL_MAX(rows[i] - (top + i) % job->mosaic_height, 0);
}

CEL_INLINE void draw_plain(const brush *with, const cel_obj_job *job, unsigned depth, bool tagged) {
    const cel_texel_layout *layout = &job->layout;
    cel_obj obj = job->placed.obj;
    int rows = with->bottom - with->top, last_column = cel_obj_width(obj) - 1;
    int row_flip = cel_obj_flips_y(obj) ? cel_obj_height(obj) - 1 : 0;
    int column_flip = cel_obj_flips_x(obj) ? last_column : 0;

    int shown[CEL_MAX_OBJ_SIDE];
    const uint8_t *starts[CEL_MAX_OBJ_SIDE];
    box_rows(job, with->top, rows, shown);
    for (int i = 0; i < rows; i++)
        starts[i] = job->memory + cel_texel_address(layout, 0, (unsigned)(shown[i] ^ row_flip));
    for (int column = with->left & ~7; column < with->right; column += LANES) {
        vec columns = counting_from(column);
        vec inside = (columns >= splat(with->left)) & (columns < splat(with->right));
        size_t first = (size_t)((column ^ column_flip) >> 3) * layout->tile_step;
        size_t second =
            (size_t)((((column + 8) & last_column) ^ column_flip) >> 3) * layout->tile_step;
        ptrdiff_t at = with->origin + column;
        for (int i = 0; i < rows; i++, at += with->stride) {
            vec texels = load_texels(starts[i] + first, starts[i] + second, depth);
            paint(with, at, column_flip ? mirror_groups(texels) : texels, inside, depth, tagged);
        }
    }
}

/*
 * One texture coordinate of an affine OBJ, in 8.8. It is inside the texture between two columns,
 * which drift from row to row. They are found half a unit off, so rounding cannot tip them over.
 */
typedef struct axis {
    int start, per_column, per_row;
    double enter, leave, drift;
} axis;

CEL_INLINE axis make_axis(int per_column, int per_row, int texels, cel_rect box) {
    int start = texels * 128 - per_column * (box.width / 2) - per_row * (box.height / 2);
    double inverse = per_column ? 1.0 / per_column : 256;
    double low = (-0.5 - start) * inverse + 1, high = (texels * 256 - 0.5 - start) * inverse + 1;
    return (axis){
        start, per_column, per_row, CEL_MIN(low, high), CEL_MAX(low, high), per_row * inverse};
}

enum {
    BATCH_ROWS = 16,
    BATCH_TEXELS = BATCH_ROWS * 2 * CEL_MAX_OBJ_SIDE,
};

/* For each row, the columns that are inside the texture, and where in it the first one is. */
typedef struct spans {
    int column[BATCH_ROWS], count[BATCH_ROWS], u[BATCH_ROWS], v[BATCH_ROWS];
} spans;

CEL_INLINE void find_spans(const brush *with, const cel_obj_job *job, int top, int count,
                           spans *found) {
    cel_matrix matrix = job->placed.matrix;
    cel_rect box = cel_placed_area(&job->placed);
    axis u = make_axis(matrix.pa, matrix.pb, cel_obj_width(job->placed.obj), box);
    axis v = make_axis(matrix.pc, matrix.pd, cel_obj_height(job->placed.obj), box);
    int rows[BATCH_ROWS];
    box_rows(job, top, count, rows);
    for (int i = 0; i < count; i++) {
        double u_drift = u.drift * rows[i], v_drift = v.drift * rows[i];
        int first = CEL_MAX((int)(u.enter - u_drift), (int)(v.enter - v_drift));
        int end = CEL_MIN((int)(u.leave - u_drift), (int)(v.leave - v_drift));
        first = CEL_CLAMP(first, with->left, with->right);
        found->column[i] = first;
        found->count[i] = CEL_CLAMP(end, first, with->right) - first;
        found->u[i] = u.start + u.per_column * first + u.per_row * rows[i];
        found->v[i] = v.start + v.per_column * first + v.per_row * rows[i];
    }
}

/* The spans' texels lie end to end, so that none is fetched in vain. */
typedef struct samples {
    alignas(vec) uint16_t values[BATCH_TEXELS + LANES]; /* byte offsets, then texels */
    uint16_t u[BATCH_TEXELS + LANES];
    /* For each vector to paint: its first value, how many are left in its row, and its place. */
    uint16_t first[BATCH_TEXELS / LANES], count[BATCH_TEXELS / LANES];
    ptrdiff_t at[BATCH_TEXELS / LANES];
    int value_count, stroke_count;
} samples;

CEL_INLINE void address_samples(const cel_obj_job *job, const spans *from, int rows,
                                ptrdiff_t stride, samples *to, unsigned depth) {
    const cel_texel_layout *layout = &job->layout;
    cel_matrix matrix = job->placed.matrix;
    vec u_steps = multiply(counting_from(0), splat(matrix.pa)), u_stride = splat(matrix.pa * LANES);
    vec v_steps = multiply(counting_from(0), splat(matrix.pc)), v_stride = splat(matrix.pc * LANES);
    vec row_step = splat((int)layout->row_step);
    vec tile_jump = splat((int)(layout->tile_step - depth));
    vec tile_row_jump = splat((int)(layout->tile_row_step - 8 * layout->row_step));
    int total = 0, strokes = 0;
    for (int row = 0; row < rows; row++) {
        vec u = add(splat(from->u[row]), u_steps), v = add(splat(from->v[row]), v_steps);
        int count = from->count[row];
        for (int i = 0; i < count; i += LANES, u = add(u, u_stride), v = add(v, v_stride)) {
            vec across = depth == 16 ? shift_down(u, 8) << 1 : shift_down(u, depth == 8 ? 8 : 9);
            across = add(across, multiply(shift_down(u, 11), tile_jump));
            vec down = add(multiply(shift_down(v, 8), row_step),
                           multiply(shift_down(v, 11), tile_row_jump));
            store(to->values + total + i, add(across, down));
            if (depth == 4)
                store(to->u + total + i, u);
            to->first[strokes] = (uint16_t)(total + i);
            to->count[strokes] = (uint16_t)(count - i);
            to->at[strokes++] = row * stride + from->column[row] + i;
        }
        total += count;
    }
    store(to->values + total, splat(0));
    to->value_count = total;
    to->stroke_count = strokes;
}

CEL_INLINE void fetch_samples(const uint8_t *memory, samples *batch, unsigned depth) {
    for (int i = 0, count = batch->value_count; i < count; i += LANES) {
        vec words = gather(memory, batch->values + i, 1);
        if (depth == 4)
            words = choose((load(batch->u + i) & 0x100) == 0, words, words >> 4);
        store(batch->values + i, words & splat((1 << depth) - 1));
    }
}

/* Short passes over a batch of rows keep the processor busier than one long loop does. */
CEL_INLINE void draw_affine(const brush *with, const cel_obj_job *job, unsigned depth,
                            bool tagged) {
    for (int top = with->top; top < with->bottom; top += BATCH_ROWS) {
        spans found;
        samples batch;
        int rows = CEL_MIN(BATCH_ROWS, with->bottom - top);
        find_spans(with, job, top, rows, &found);
        address_samples(job, &found, rows, with->stride, &batch, depth);
        fetch_samples(job->memory + job->layout.base, &batch, depth);
        ptrdiff_t origin = with->origin + (top - with->top) * with->stride;
        for (int i = 0, count = batch.stroke_count; i < count; i++)
            paint(with, origin + batch.at[i], load(batch.values + batch.first[i]),
                  splat(batch.count[i]) > counting_from(0), depth, tagged);
    }
}

CEL_INLINE void draw_as(const brush *with, const cel_obj_job *job, unsigned depth, bool tagged) {
    if (cel_obj_is_affine(job->placed.obj))
        draw_affine(with, job, depth, tagged);
    else
        draw_plain(with, job, depth, tagged);
}

/* Only cel_obj_draw calls this: the box meets the surface, and every texel can be read. */
static void draw_obj(const cel_surface *surface, const cel_obj_job *job) {
    cel_rect box = cel_placed_area(&job->placed);
    ptrdiff_t stride = surface->stride;
    int top = CEL_MAX(box.y, surface->top);
    const brush with = {
        .colors = surface->colors,
        .tags = surface->tags,
        .stride = stride,
        .size = stride * (surface->bottom - surface->top),
        .origin = stride * (top - surface->top) + box.x,
        .left = CEL_MAX(-box.x, 0),
        .right = CEL_MIN(surface->width - box.x, box.width),
        .top = top,
        .bottom = CEL_MIN(box.y + box.height, surface->bottom),
        .color_base = splat(job->color_base),
        .tag = splat(job->tag),
    };
    /* Each call becomes a copy of the loops with these two as constants. */
    if (job->layout.depth == 16)
        draw_as(&with, job, 16, true);
    else if (job->layout.depth == 8)
        with.tags ? draw_as(&with, job, 8, true) : draw_as(&with, job, 8, false);
    else
        with.tags ? draw_as(&with, job, 4, true) : draw_as(&with, job, 4, false);
}

/* Horizontal mosaic: within a block, a mosaic pixel repeats its left neighbour unless it is in
 * front. */
static void spread_mosaic(const cel_surface *surface, int width) {
    int16_t inner[CEL_DISPLAY_WIDTH];
    for (int x = 0, phase = 0; x < CEL_DISPLAY_WIDTH;
         x++, phase = phase + 1 < width ? phase + 1 : 0)
        inner[x] = phase ? CEL_TAG_MOSAIC : 0;
    for (ptrdiff_t row = 0; row < surface->bottom - surface->top; row++) {
        uint16_t *colors = surface->colors + row * surface->stride;
        uint16_t *tags = surface->tags + row * surface->stride;
        for (int start = 0; start < CEL_DISPLAY_WIDTH; start += LANES) {
            if (!any(load(tags + start) & load(inner + start)))
                continue;
            unsigned tag = tags[start - 1], color = colors[start - 1];
            for (int x = start; x < start + LANES; x++) {
                unsigned own_tag = tags[x], own_color = colors[x];
                bool repeats = (own_tag & tag & (unsigned)inner[x]) &&
                               (own_tag & CEL_TAG_PRIORITY) >= (tag & CEL_TAG_PRIORITY);
                tags[x] = (uint16_t)(tag = repeats ? tag : own_tag);
                colors[x] = (uint16_t)(color = repeats ? color : own_color);
            }
        }
    }
}

#endif
