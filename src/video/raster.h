/* Tiled OBJs on a canvas of any size, through the rasteriser that also draws hardware frames. */
#ifndef CEL_VIDEO_RASTER_H
#define CEL_VIDEO_RASTER_H

#include <celkit/obj.h>

/* Where texels come from. Those outside `data` are transparent. */
typedef struct cel_raster_tiles {
    cel_bytes data;
    cel_mapping mapping;
    uint32_t offset;      /* the cell's transfer offset; 1D only */
    bool linear;          /* rows of pixels instead of 8x8 tiles */
    unsigned sheet_tiles; /* width of a linear 2D sheet; 0 means 32 */
    bool extended;        /* 8-bit OBJs give slot * 256 + value, not the plain value */
} cel_raster_tiles;

typedef struct cel_raster_obj {
    cel_obj obj;       /* its X, Y and matrix number are not used */
    int x, y;          /* the top-left corner of its box on the canvas; may be outside */
    int16_t matrix[4]; /* PA, PB, PC, PD; used when the OBJ is affine */
} cel_raster_obj;

/* Colour numbers, row by row: slot * 16 + value at 4 bits, and 0 where transparent. */
typedef struct cel_raster_canvas {
    uint16_t *pixels;
    int width, height;
} cel_raster_canvas;

/*
 * Draws over what the canvas holds. The lowest priority number is in front, then the earliest OBJ.
 * Hidden, window and bitmap OBJs are left out; translucent ones are drawn opaque.
 */
void cel_raster_draw(cel_raster_canvas canvas, const cel_raster_tiles *tiles,
                     const cel_raster_obj *objs, size_t count);

#endif
