/* Tiled OBJs on a canvas of any size, through the rasteriser that also draws hardware frames. */
#ifndef CEL_VIDEO_RASTER_H
#define CEL_VIDEO_RASTER_H

#include <celkit/sprite.h>

typedef struct cel_raster_obj {
    cel_placed_obj placed;   /* x and y are on the canvas, and may be outside it */
    cel_texel_layout layout; /* from cel_obj_layout */
} cel_raster_obj;

/* Colour numbers, row by row: slot * 16 + value at 4 bits, and 0 where transparent. */
typedef struct cel_raster_canvas {
    uint16_t *pixels;
    int width, height;
    bool extended; /* 8-bit OBJs give slot * 256 + value, not the plain value */
} cel_raster_canvas;

/*
 * Draws over what the canvas holds. The lowest priority number is in front, then the earliest OBJ.
 * Hidden, window and bitmap OBJs are left out; translucent ones are drawn opaque. Texels outside
 * `tiles` are transparent.
 */
void cel_raster_draw(cel_raster_canvas canvas, cel_bytes tiles, const cel_raster_obj *objs,
                     size_t count);

#endif
