/* A few 8 x 8 blocks of what a cell bank or screen shows, to try with any tile file. */
#ifndef CEL_PAIRING_SAMPLE_H
#define CEL_PAIRING_SAMPLE_H

#include "base/arena.h"

#include <celkit/nscr.h>
#include <celkit/sprite.h>

enum {
    CEL_MOST_SEAMS = 64
};

/* The block at (x, y) of an OBJ as it is shown. A screen's tile is written as an 8 x 8 OBJ. */
typedef struct cel_sample_block {
    uint32_t offset; /* bytes added to the OBJ's address */
    cel_obj obj;
    uint8_t x, y;
} cel_sample_block;

typedef enum cel_seam_side {
    CEL_SEAM_NONE,
    CEL_SEAM_RIGHT,
    CEL_SEAM_BELOW,
} cel_seam_side;

/* A block and, unless `side` is none, the one that touches it there. */
typedef struct cel_seam {
    cel_sample_block first, second;
    cel_seam_side side;
    bool plain; /* the two also touch in many a tile file that is the wrong one */
} cel_seam;

typedef struct cel_sample {
    cel_seam *seams;
    size_t count;
    cel_mapping mapping;
} cel_sample;

cel_status cel_sample_cells(const cel_ncer *ncer, cel_arena *arena, cel_sample *sample,
                            cel_error *error);
cel_status cel_sample_screen(const cel_nscr *nscr, cel_arena *arena, cel_sample *sample,
                             cel_error *error);
cel_sample cel_sample_sheet(const cel_ncgr *tiles, cel_seam seams[CEL_MOST_SEAMS]);

/* A block's pixel values as shown: a word for each row, with the left pixel in the low byte. */
typedef struct cel_texels {
    uint64_t rows[8];
} cel_texels;

/* False when the block lies outside the tiles. */
bool cel_sample_texels(const cel_sample *sample, cel_sample_block block, const cel_ncgr *tiles,
                       cel_texels *texels);

static inline unsigned cel_texel_at(const cel_texels *texels, unsigned x, unsigned y) {
    return texels->rows[y] >> 8 * x & 0xFF;
}

/* Eight pixels of tile data, as a row of cel_texels. */
static inline uint64_t cel_texel_row(const uint8_t *at, unsigned depth) {
    uint64_t row = cel_load32(at);
    if (depth == 8)
        return row | (uint64_t)cel_load32(at + 4) << 32;
    row = (row | row << 16) & 0x0000FFFF0000FFFFu;
    row = (row | row << 8) & 0x00FF00FF00FF00FFu;
    return (row | row << 4) & 0x0F0F0F0F0F0F0F0Fu;
}

static inline int cel_equal_pixels(uint64_t a, uint64_t b) {
    const uint64_t low = 0x7F7F7F7F7F7F7F7Fu, ones = 0x0101010101010101u;
    uint64_t differing = ((((a ^ b) & low) + low) | (a ^ b)) >> 7 & ones;
    return 8 - (int)(differing * ones >> 56);
}

#endif
