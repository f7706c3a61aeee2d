/* From colour numbers to pictures. */
#include "draw/draw.h"

cel_status cel_canvas_new(cel_rect rect, unsigned depth, cel_arena *arena, cel_canvas *canvas,
                          cel_error *error) {
    CEL_TRY(cel_image_check_size(rect.width, rect.height, error));
    *canvas = (cel_canvas){NULL, rect.width, rect.height, -rect.x, -rect.y, depth};
    CEL_NEW(arena, canvas->pixels, cel_canvas_area(canvas), error);
    return CEL_OK;
}

typedef struct number_range {
    unsigned lowest, highest, depth;
} number_range;

static number_range find_range(const cel_canvas *canvases, size_t count) {
    /* Signed, for which every processor has a vector minimum. Transparency wraps to the top. */
    int16_t below_lowest = INT16_MAX, highest = 0;
    unsigned depth = 4;
    for (const cel_canvas *canvas = canvases; canvas < canvases + count; canvas++) {
        depth = CEL_MAX(depth, canvas->depth);
        for (size_t at = 0, area = cel_canvas_area(canvas); at < area; at++) {
            int16_t number = (int16_t)canvas->pixels[at];
            int16_t below = (int16_t)((number - 1) & INT16_MAX);
            below_lowest = (int16_t)CEL_MIN(below, below_lowest);
            highest = (int16_t)CEL_MAX(number, highest);
        }
    }
    return (number_range){highest ? (unsigned)below_lowest + 1 : 0, (unsigned)highest, depth};
}

/* Gives the numbers in use consecutive indices. Leaves the coloring RGBA when they do not fit. */
static cel_status gather_numbers(const cel_canvas *canvases, size_t count, cel_arena *arena,
                                 cel_coloring *coloring, cel_error *error) {
    uint8_t *indices;
    CEL_NEW(arena, indices, CEL_NCLR_MOST_COLORS, error);
    for (const cel_canvas *canvas = canvases; canvas < canvases + count; canvas++)
        for (size_t at = 0, area = cel_canvas_area(canvas); at < area; at++)
            indices[canvas->pixels[at]] = 1;
    indices[0] = 1;
    cel_image *model = &coloring->model;
    for (size_t number = 0; number < CEL_NCLR_MOST_COLORS; number++) {
        if (!indices[number])
            continue;
        if (model->color_count == 256) {
            *model = (cel_image){};
            return CEL_OK;
        }
        indices[number] = (uint8_t)model->color_count;
        model->palette[model->color_count++] = coloring->palette->colors[number];
    }
    model->palette[0].a = 0;
    coloring->indices = indices;
    return CEL_OK;
}

cel_status cel_coloring_choose(const cel_canvas *canvases, size_t count, const cel_palette *palette,
                               cel_arena *arena, cel_coloring *coloring, cel_error *error) {
    number_range range = find_range(canvases, count);
    if (range.highest >= palette->count)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "colour number %u is outside the palette",
                        range.highest);
    cel_rgba *colors;
    CEL_NEW_RAW(arena, colors, 256, error);
    *coloring =
        (cel_coloring){{.indices = (uint8_t *)colors, .palette = colors}, palette, .mask = 0xFF};
    unsigned slot_size = 1u << range.depth, first = 0;
    if (range.lowest / slot_size == range.highest / slot_size) {
        first = range.lowest / slot_size * slot_size;
        coloring->mask = (uint8_t)(slot_size - 1);
    } else if (range.highest >= 256) {
        return gather_numbers(canvases, count, arena, coloring, error);
    }
    coloring->model.color_count = cel_round_up(range.highest + 1, slot_size) - first;
    memcpy(colors, palette->colors + first, coloring->model.color_count * sizeof *colors);
    colors[0].a = 0;
    return CEL_OK;
}

static void color_run(const cel_coloring *coloring, const uint16_t *restrict numbers, size_t count,
                      uint8_t *restrict to) {
    uint8_t mask = coloring->mask;
    if (!coloring->model.indices) {
        for (size_t i = 0; i < count; i++)
            if (numbers[i])
                ((cel_rgba *)to)[i] = coloring->palette->colors[numbers[i]];
    } else if (coloring->indices) {
        for (size_t i = 0; i < count; i++)
            to[i] = coloring->indices[numbers[i]];
    } else {
        for (size_t i = 0; i < count; i++)
            to[i] = (uint8_t)numbers[i] & mask;
    }
}

cel_status cel_coloring_apply(const cel_coloring *coloring, const cel_canvas *canvas, cel_rect rect,
                              cel_arena *arena, cel_image *image, cel_error *error) {
    CEL_TRY(cel_image_new_like(&coloring->model, rect.width, rect.height, arena, image, error));
    int left = -canvas->origin_x - rect.x, top = -canvas->origin_y - rect.y;
    size_t width = (size_t)canvas->width;
    for (int y = 0; y < canvas->height; y++)
        color_run(coloring, canvas->pixels + (size_t)y * width, width,
                  cel_image_at(image, left, top + y));
    return CEL_OK;
}

cel_status cel_canvas_image(const cel_canvas *canvas, const cel_palette *palette, cel_arena *arena,
                            cel_image *image, cel_error *error) {
    cel_coloring coloring;
    CEL_TRY(cel_coloring_choose(canvas, 1, palette, arena, &coloring, error));
    return cel_coloring_apply(&coloring, canvas, cel_canvas_rect(canvas), arena, image, error);
}

cel_status cel_canvas_movie(const cel_canvas *canvas, const cel_palette *palette, cel_arena *arena,
                            cel_movie *movie, cel_error *error) {
    *movie = (cel_movie){NULL, 1, true, canvas->origin_x, canvas->origin_y};
    CEL_NEW(arena, movie->frames, 1, error);
    movie->frames->ticks = 1;
    return cel_canvas_image(canvas, palette, arena, &movie->frames->image, error);
}
