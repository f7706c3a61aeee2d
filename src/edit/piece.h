/* Cells, screens and sheets, all seen as lists of rectangles that show tile data. */
#ifndef CEL_EDIT_PIECE_H
#define CEL_EDIT_PIECE_H

#include "draw/draw.h"

#include <celkit/edit.h>
#include <celkit/sprite.h>

enum {
    CEL_PIECE_MOST_WORDS = 64 * 64 / 4
};

/* An OBJ, a screen entry or a tile of a sheet. */
typedef struct cel_piece {
    cel_rect rect; /* in its cell, screen or sheet */
    bool flip_x, flip_y;
    bool shows; /* false for hidden, window and bitmap OBJs */
    unsigned depth, row, tile;
    unsigned sheet_width; /* of a screen entry or a tile: that of its set */
    /* OBJs only. */
    cel_obj obj;
    const cel_ncer *bank;
    const cel_ncer_cell *cell;
} cel_piece;

static inline bool cel_set_is_sheet(const cel_edit_set *set) {
    return !set->cells && !set->screen;
}

static inline unsigned cel_set_sheet_width(const cel_edit_set *set) {
    return set->sheet_width ? set->sheet_width : cel_sheet_width(set->tiles);
}

static inline cel_graphics cel_set_graphics(const cel_edit_set *set) {
    return (cel_graphics){set->cells, set->screen, set->tiles, set->palette,
                          .palette_row = set->palette_row};
}

static inline size_t cel_picture_count(const cel_edit_set *set) {
    return set->cells ? set->cells->cell_count : 1;
}

size_t cel_piece_count(const cel_edit_set *set, size_t cell);
cel_piece cel_piece_at(const cel_edit_set *set, size_t cell, size_t index);
cel_piece cel_piece_of_obj(cel_obj obj, const cel_ncer *bank, const cel_ncer_cell *cell);

/* The piece's OBJ, with its present tile and row. */
cel_obj cel_piece_obj(const cel_piece *piece);

/*
 * In every layout, a 32-bit word of tile data belongs to a piece wholly or not at all. A piece's
 * content is its words, row by row, before flips.
 */
typedef struct cel_footprint {
    cel_texel_layout layout;
    unsigned line_bits; /* a row has 1 << line_bits words */
    unsigned word_count;
} cel_footprint;

cel_footprint cel_piece_footprint(const cel_piece *piece, const cel_ncgr *tiles);

/* The position in the tile data of word `index` of the content. */
static inline uint64_t cel_footprint_word(const cel_footprint *footprint, unsigned index) {
    const cel_texel_layout *layout = &footprint->layout;
    unsigned v = index >> footprint->line_bits, column = index - (v << footprint->line_bits);
    return cel_texel_address(layout, column * (layout->depth == 8 ? 4 : 8), v) / 4;
}

/* One past its last word in the tile data. */
static inline uint64_t cel_footprint_end(const cel_footprint *footprint) {
    return cel_footprint_word(footprint, footprint->word_count - 1) + 1;
}

/* Words that follow each other in the tile data, for work in which their order does not matter. */
typedef struct cel_word_run {
    uint64_t first;
    unsigned count, step, runs_left;
} cel_word_run;

cel_word_run cel_footprint_runs(const cel_footprint *footprint);

#define CEL_EACH_RUN(footprint, run)                                                               \
    for (cel_word_run run = cel_footprint_runs(&(footprint)); (run).runs_left;                     \
         (run).runs_left--, (run).first += (run).step)

/* Data past the end reads as 0. */
void cel_piece_read(const cel_piece *piece, const cel_ncgr *tiles, uint32_t *content);

static inline bool cel_rect_holds(cel_rect rect, int x, int y) {
    return x >= rect.x && y >= rect.y && x - rect.x < rect.width && y - rect.y < rect.height;
}

/* The number of the texel that the piece shows at a pixel of its rectangle. */
static inline unsigned cel_piece_texel(const cel_piece *piece, int x, int y) {
    int u = x - piece->rect.x, v = y - piece->rect.y;
    u = piece->flip_x ? piece->rect.width - 1 - u : u;
    v = piece->flip_y ? piece->rect.height - 1 - v : v;
    return (unsigned)(v * piece->rect.width + u);
}

static inline unsigned cel_texel_get(const uint32_t *content, unsigned depth, unsigned texel) {
    return content[texel * depth / 32] >> texel * depth % 32 & ((1u << depth) - 1);
}

static inline void cel_texel_set(uint32_t *content, unsigned depth, unsigned texel,
                                 unsigned value) {
    content[texel * depth / 32] ^= (cel_texel_get(content, depth, texel) ^ value)
                                   << texel * depth % 32;
}

#endif
