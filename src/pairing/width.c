/* Finds the width of a picture whose tile file does not give one. */
#include "draw/draw.h"
#include "pairing/sample.h"

#include <celkit/limits.h>
#include <celkit/set.h>

enum {
    WIDEST = 64,
    MOST_TRIED_TILES = 256,
};

static uint64_t tile_row(const cel_ncgr *tiles, unsigned width, size_t tile, unsigned y) {
    cel_texel_layout layout = cel_sheet_layout(tiles, width, tile);
    return cel_texel_row(tiles->data.data + layout.base + y * layout.row_step, layout.depth);
}

/*
 * How badly each row of tiles carries on in the next, from 0 to 1. Pixels of the backdrop match at
 * any width, so the others are the measure.
 */
static float mismatch(const cel_ncgr *tiles, size_t count, unsigned width, uint64_t backdrop) {
    size_t pairs = count / width * width - width, tried = CEL_MIN(pairs, MOST_TRIED_TILES);
    int differing = 8, inked = 8;
    for (size_t i = 0; i < tried; i++) {
        size_t tile = i * pairs / tried;
        uint64_t above = tile_row(tiles, width, tile, 7);
        uint64_t below = tile_row(tiles, width, tile + width, 0);
        differing += 8 - cel_equal_pixels(above, below);
        inked += 8 - cel_equal_pixels((above ^ backdrop) | (below ^ backdrop), 0);
    }
    return (float)differing / (float)inked;
}

/* A ragged last row tells against a width, and so does a long and thin picture. */
static float oddness(size_t count, unsigned width) {
    size_t height = count / width;
    if (count % width)
        return 1.3f;
    return height == width ? 0.85f : height * 8 < width ? 1.2f : 1;
}

unsigned cel_sheet_width_guess(const cel_ncgr *tiles) {
    size_t count = cel_ncgr_tile_count(tiles);
    unsigned usual = cel_sheet_width(tiles), best = usual;
    if (tiles->width || count < 4)
        return usual;
    uint64_t backdrop = (tile_row(tiles, 1, 0, 0) & 0xFF) * 0x0101010101010101u;
    /* Only a clear lead counts. */
    float least = 0.9f * mismatch(tiles, count, usual, backdrop);
    for (unsigned width = 1; width <= CEL_MIN(count / 2, WIDEST); width++) {
        float cost = mismatch(tiles, count, width, backdrop) * oddness(count, width);
        if (cost < least && count / width < CEL_LIMIT_PICTURE_SIDE / 8) {
            least = cost;
            best = width;
        }
    }
    return best;
}
