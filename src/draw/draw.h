#ifndef CEL_DRAW_DRAW_H
#define CEL_DRAW_DRAW_H

#include "image/image.h"
#include "video/raster.h"

#include <celkit/draw.h>

static inline size_t cel_canvas_area(const cel_canvas *canvas) {
    return (size_t)canvas->width * (size_t)canvas->height;
}

/* What the canvas covers, measured from its origin. */
static inline cel_rect cel_canvas_rect(const cel_canvas *canvas) {
    return (cel_rect){-canvas->origin_x, -canvas->origin_y, canvas->width, canvas->height};
}

/* A transparent canvas over `rect`. */
cel_status cel_canvas_new(cel_rect rect, unsigned depth, cel_arena *arena, cel_canvas *canvas,
                          cel_error *error);

/* As cel_canvas_image, but as a movie of one frame. */
cel_status cel_canvas_movie(const cel_canvas *canvas, const cel_palette *palette, cel_arena *arena,
                            cel_movie *movie, cel_error *error);

/* Whether the palette slot counts for 8-bit pixels. */
static inline bool cel_graphics_extended(const cel_graphics *graphics) {
    return graphics->palette && graphics->palette->extended;
}

/* Refuses a cell or sequence that a file with `count` of them does not have. */
cel_status cel_check_number(const char *noun, size_t number, size_t count, cel_error *error);

/* Transformed cells that are drawn as one picture. */
typedef struct cel_figure {
    CEL_LIST(cel_raster_obj) objs;
    cel_rect bounds;
    unsigned depth;
    uint64_t obj_pixels; /* what drawing it costs */
} cel_figure;

/* Adds a part behind the earlier ones. */
cel_status cel_figure_add(cel_figure *figure, const cel_graphics *graphics, const cel_part *part,
                          cel_arena *arena, cel_error *error);

/* As cel_draw_cell. The figure is used up. */
cel_status cel_figure_draw(cel_figure *figure, const cel_graphics *graphics, cel_arena *arena,
                           cel_canvas *canvas, cel_error *error);

/* Where a tile's texels are, when linear data counts as a raster `width` tiles across. */
cel_texel_layout cel_sheet_layout(const cel_ncgr *tiles, unsigned width, size_t tile);

/* How the colour numbers of some canvases become the pixels of pictures that share a palette. */
typedef struct cel_coloring {
    cel_image model; /* has no pixels of its own; only its kind and palette count */
    const cel_palette *palette;
    uint8_t mask;           /* an index is the number's low bits, */
    const uint8_t *indices; /* unless this table gives it */
} cel_coloring;

cel_status cel_coloring_choose(const cel_canvas *canvases, size_t count, const cel_palette *palette,
                               cel_arena *arena, cel_coloring *coloring, cel_error *error);

/* A picture of `rect`, which is measured from the origin and holds the whole canvas. */
cel_status cel_coloring_apply(const cel_coloring *coloring, const cel_canvas *canvas, cel_rect rect,
                              cel_arena *arena, cel_image *image, cel_error *error);

#endif
