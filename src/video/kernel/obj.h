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

INLINE void paint(const brush *with, ptrdiff_t at, vec texels, vec inside, unsigned depth,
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

/* The row of the OBJ's box that row `y` of the surface shows. */
INLINE int box_row(const cel_obj_job *job, int y) {
    int row = y - job->placed.y;
    return job->mosaic_height > 1 ? CEL_MAX(row - y % job->mosaic_height, 0) : row;
}

INLINE void draw_plain(const brush *with, const cel_obj_job *job, unsigned depth, bool tagged) {
    const cel_texel_layout *layout = &job->layout;
    cel_obj obj = job->placed.obj;
    int rows = with->bottom - with->top, last_column = cel_obj_width(obj) - 1;
    int row_flip = cel_obj_flips_y(obj) ? cel_obj_height(obj) - 1 : 0;
    int column_flip = cel_obj_flips_x(obj) ? last_column : 0;

    const uint8_t *starts[CEL_MAX_OBJ_SIDE];
    for (int i = 0; i < rows; i++) {
        unsigned v = (unsigned)(box_row(job, with->top + i) ^ row_flip);
        starts[i] = job->memory + cel_texel_address(layout, 0, v);
    }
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
 * which move along the rows. They are found half a unit off, so rounding cannot tip them over.
 */
typedef struct axis {
    int start, per_column, per_row;
    double enter, leave, drift;
} axis;

INLINE axis make_axis(int per_column, int per_row, int texels, cel_rect box) {
    int start = texels * 128 - per_column * (box.width / 2) - per_row * (box.height / 2);
    double inverse = per_column ? 1.0 / per_column : 1024;
    double low = (-0.5 - start) * inverse + 1, high = (texels * 256 - 0.5 - start) * inverse + 1;
    return (axis){
        start, per_column, per_row, CEL_MIN(low, high), CEL_MAX(low, high), per_row * inverse};
}

INLINE void narrow_span(const axis *along, int row, double *enter, double *leave) {
    double drift = along->drift * row;
    *enter = CEL_MAX(along->enter - drift, *enter);
    *leave = CEL_MIN(along->leave - drift, *leave);
}

INLINE vec coordinates(const axis *along, int column, int row, vec steps) {
    return add(splat(along->start + along->per_column * column + along->per_row * row), steps);
}

INLINE void draw_affine(const brush *with, const cel_obj_job *job, unsigned depth, bool tagged) {
    const cel_texel_layout *layout = &job->layout;
    const uint8_t *memory = job->memory + layout->base;
    cel_matrix matrix = job->placed.matrix;
    cel_rect box = cel_placed_area(&job->placed);
    axis across = make_axis(matrix.pa, matrix.pb, cel_obj_width(job->placed.obj), box);
    axis down = make_axis(matrix.pc, matrix.pd, cel_obj_height(job->placed.obj), box);

    vec lanes = counting_from(0);
    vec u_steps = multiply(lanes, splat(matrix.pa)), u_stride = splat(matrix.pa * LANES);
    vec v_steps = multiply(lanes, splat(matrix.pc)), v_stride = splat(matrix.pc * LANES);
    vec row_step = splat((int)layout->row_step);
    vec tile_jump = splat((int)(layout->tile_step - depth));
    vec tile_row_jump = splat((int)(layout->tile_row_step - 8 * layout->row_step));

    ptrdiff_t origin = with->origin;
    for (int y = with->top; y < with->bottom; y++, origin += with->stride) {
        int row = box_row(job, y);
        double enter = with->left, leave = with->right;
        narrow_span(&across, row, &enter, &leave);
        narrow_span(&down, row, &enter, &leave);
        if (enter >= leave)
            continue;
        int column = (int)enter, end = (int)leave;
        vec u = coordinates(&across, column, row, u_steps);
        vec v = coordinates(&down, column, row, v_steps);
        for (vec remaining = splat(end - column); column < end; column += LANES) {
            vec inside = remaining > lanes;
            vec bytes = depth == 16 ? shift_down(u, 8) << 1 : shift_down(u, depth == 8 ? 8 : 9);
            bytes = add(bytes, multiply(shift_down(u, 11), tile_jump));
            bytes = add(bytes, multiply(shift_down(v, 8), row_step));
            bytes = add(bytes, multiply(shift_down(v, 11), tile_row_jump));
            vec texels = gather(memory, bytes & inside, 1);
            if (depth == 4)
                texels = choose((u & 0x100) == 0, texels, texels >> 4) & 15;
            else if (depth == 8)
                texels &= 255;
            paint(with, origin + column, texels, inside, depth, tagged);
            u = add(u, u_stride);
            v = add(v, v_stride);
            remaining -= LANES;
        }
    }
}

INLINE void draw_as(const brush *with, const cel_obj_job *job, unsigned depth, bool tagged) {
    if (cel_obj_is_affine(job->placed.obj))
        draw_affine(with, job, depth, tagged);
    else
        draw_plain(with, job, depth, tagged);
}

/* The box meets the surface. See cel_obj_draw for what the texels must satisfy. */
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
