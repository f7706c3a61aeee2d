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

/* Packs the low `depth` bits of each pixel in place. The first pixel takes a byte's lowest bits. */
cel_bytes cel_gfx_pack(cel_gfx_pixels pixels, unsigned depth);

/* Tiles fill a block of this size before the next block starts. */
typedef struct cel_gfx_block {
    size_t columns, rows;
} cel_gfx_block;

/* Turns the indices from tiles into rows, or back, in place. The sides must be whole blocks. */
cel_status cel_gfx_reorder(cel_gfx_job *job, cel_image *image, cel_gfx_block block,
                           bool into_picture, cel_error *error);

/* The sheet of -cell. `true_8bpp` tells 8-bit data from 4-bit data in an 8-bit picture. */
cel_status cel_gfx_draw_cells(cel_gfx_job *job, cel_gfx_pixels tiles, bool true_8bpp,
                              cel_image *image, cel_error *error);
cel_status cel_gfx_cut_cells(cel_gfx_job *job, const cel_image *image, bool true_8bpp,
                             cel_gfx_pixels *tiles, cel_error *error);

/* The file of -palette, from the row of -palindex on unless `whole`. Black fills up `colors`. */
cel_status cel_gfx_load_palette(cel_gfx_job *job, bool whole, cel_rgba colors[256], size_t *count,
                                cel_error *error);

#endif
