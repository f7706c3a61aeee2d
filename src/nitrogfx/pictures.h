/* Between PNG files and tiles. Until they are packed, pixels take a byte each. */
#ifndef CEL_NITROGFX_PICTURES_H
#define CEL_NITROGFX_PICTURES_H

#include "nitrogfx/job.h"

#include <celkit/image.h>
#include <celkit/nclr.h>

enum {
    GFX_TILE_PIXELS = 64
};

/* Pixels in the order of the file: tile after tile, or row after row. */
typedef struct cel_gfx_pixels {
    uint8_t *data;
    size_t count;
} cel_gfx_pixels;

/* An indexed picture whose indices fit `depth` bits. Grey levels are not inverted. */
cel_status cel_gfx_load_png(cel_gfx_job *job, cel_bytes file, unsigned depth, cel_image *image,
                            cel_error *error);

/* A grey picture of index 0; CEL_ERROR_LIMIT past the limits. */
cel_status cel_gfx_new_picture(cel_gfx_job *job, size_t width, size_t height, unsigned depth,
                               cel_image *image, cel_error *error);

cel_status cel_gfx_emit_png(cel_gfx_job *job, const cel_image *image, cel_error *error);

/* The first pixel takes the lowest bits. `depth` is 1, 2, 4 or 8. */
cel_status cel_gfx_unpack(cel_gfx_job *job, cel_bytes data, unsigned depth, cel_gfx_pixels *pixels,
                          cel_error *error);
/* Keeps the low `depth` bits of each pixel. */
cel_status cel_gfx_pack(cel_gfx_job *job, cel_gfx_pixels pixels, unsigned depth, cel_bytes *data,
                        cel_error *error);

/* Tiles fill a block of this size before the next block starts. */
typedef struct cel_gfx_block {
    size_t columns, rows;
} cel_gfx_block;

/* The picture's sides must be whole blocks, and it must have room for the tiles. */
void cel_gfx_move_tiles(cel_image *image, cel_gfx_block block, cel_gfx_pixels tiles,
                        bool into_picture);

/* The sheet of -cell. `true_8bpp` tells 8-bit data from 4-bit data in an 8-bit picture. */
cel_status cel_gfx_draw_cells(cel_gfx_job *job, cel_gfx_pixels tiles, bool true_8bpp,
                              cel_image *image, cel_error *error);
cel_status cel_gfx_cut_cells(cel_gfx_job *job, const cel_image *image, bool true_8bpp,
                             cel_gfx_pixels *tiles, cel_error *error);

/* The file of -palette, from the row of -palindex on unless `whole`. Black fills up `colors`. */
cel_status cel_gfx_load_palette(cel_gfx_job *job, bool whole, cel_rgba colors[256], size_t *count,
                                cel_error *error);

#endif
