#include "pairing/sample.h"

enum {
    USUAL_SHEET_WIDTH = 32,
    MOST_NEIGHBOURS = 128, /* OBJs searched for the one that touches a block */
};

/* The `step`-th point of a walk that spreads evenly over `count` points, however soon it stops. */
static size_t spread(size_t step, size_t count) {
    return (size_t)((uint64_t)(uint32_t)(step * 0x9E3779B9u) * count >> 32);
}

static cel_status keep(const cel_seam *seams, size_t count, cel_mapping mapping, cel_arena *arena,
                       cel_sample *sample, cel_error *error) {
    *sample = (cel_sample){cel_duplicate(arena, seams, count * sizeof *seams), count, mapping};
    CEL_NEED(sample->seams, error);
    return CEL_OK;
}

static bool block_of(const cel_ncer_cell *cell, size_t index, int x, int y,
                     cel_sample_block *block) {
    cel_rect rect = cel_obj_picture(cell->objs[index]);
    x -= rect.x;
    y -= rect.y;
    if (x < 0 || y < 0 || x >= rect.width || y >= rect.height || x % 8 || y % 8)
        return false;
    *block = (cel_sample_block){cell->transfer_offset, cell->objs[index], (uint8_t)x, (uint8_t)y};
    return true;
}

/* Horizontal neighbours in one OBJ follow each other in almost any tile file: they are no test. */
static cel_seam cell_seam(const cel_ncer_cell *cell, size_t index, size_t step) {
    cel_rect rect = cel_obj_picture(cell->objs[index]);
    size_t across = (size_t)rect.width / 8, at = spread(step * 3, across * (size_t)rect.height / 8);
    bool right = step % 3 == 2;
    int x = rect.x + (right ? rect.width - 8 : (int)(at % across) * 8);
    int y = rect.y + (int)(at / across) * 8;
    cel_seam seam = {};
    block_of(cell, index, x, y, &seam.first);
    for (size_t i = 0; i < CEL_MIN(cell->obj_count, MOST_NEIGHBOURS) && !seam.side; i++)
        if (block_of(cell, (index + i) % cell->obj_count, x + 8 * right, y + 8 * !right,
                     &seam.second))
            seam.side = right ? CEL_SEAM_RIGHT : CEL_SEAM_BELOW;
    return seam;
}

static bool same_block(cel_sample_block a, cel_sample_block b) {
    return a.offset == b.offset && a.obj.attr2 == b.obj.attr2 && a.x == b.x && a.y == b.y;
}

static size_t add_new(cel_seam *seams, size_t count, cel_seam seam) {
    for (size_t i = 0; i < count; i++)
        if (same_block(seams[i].first, seam.first) && seams[i].side == seam.side &&
            same_block(seams[i].second, seam.second))
            return count;
    seams[count] = seam;
    return count + 1;
}

cel_status cel_sample_cells(const cel_ncer *ncer, cel_arena *arena, cel_sample *sample,
                            cel_error *error) {
    cel_seam seams[CEL_MOST_SEAMS];
    size_t count = 0;
    for (size_t step = 0;
         ncer->cell_count && step < 3 * CEL_COUNT_OF(seams) && count < CEL_MOST_SEAMS; step++) {
        const cel_ncer_cell *cell = &ncer->cells[spread(step, ncer->cell_count)];
        if (cell->obj_count)
            count = add_new(seams, count, cell_seam(cell, spread(step * 7, cell->obj_count), step));
    }
    return keep(seams, count, ncer->mapping, arena, sample, error);
}

static cel_sample_block screen_block(uint16_t entry, bool wide) {
    cel_sample_block block = {};
    block.obj.attr0 = wide ? CEL_ATTR0_8BPP : 0;
    block.obj.attr1 = (uint16_t)((entry & (CEL_NSCR_FLIP_X | CEL_NSCR_FLIP_Y)) << 2);
    block.obj.attr2 = entry & (CEL_NSCR_TILE | CEL_NSCR_PALETTE);
    return block;
}

/* A side whose tile would not stand there in any tile file that holds a whole picture. */
static cel_seam_side telling_side(const cel_nscr *nscr, size_t at, bool rather_right) {
    const uint16_t *entry = &nscr->entries[at];
    bool right = (at + 1) % nscr->width && entry[1] != *entry + 1;
    bool below = at + nscr->width < (size_t)nscr->width * nscr->height &&
                 entry[nscr->width] != *entry + USUAL_SHEET_WIDTH;
    return right && (rather_right || !below) ? CEL_SEAM_RIGHT
           : below                           ? CEL_SEAM_BELOW
                                             : CEL_SEAM_NONE;
}

cel_status cel_sample_screen(const cel_nscr *nscr, cel_arena *arena, cel_sample *sample,
                             cel_error *error) {
    /* Each tile counts once, or the plain ones that fill a screen would crowd out the rest. */
    struct {
        uint32_t at;
        cel_seam_side telling;
    } firsts[CEL_NSCR_TILE + 1];
    uint16_t seen[CEL_NSCR_TILE + 1] = {}; /* the place in `firsts`, plus 1 */
    bool wide = nscr->colors != CEL_NSCR_16X16;
    size_t distinct = 0, total = (size_t)nscr->width * nscr->height;
    for (uint32_t i = 0; i < total; i++) {
        unsigned tile = nscr->entries[i] & CEL_NSCR_TILE;
        bool is_new = !seen[tile];
        if (is_new)
            seen[tile] = (uint16_t)++distinct;
        else if (firsts[seen[tile] - 1].telling)
            continue;
        cel_seam_side side = telling_side(nscr, i, tile % 2);
        if (is_new || side) {
            firsts[seen[tile] - 1].at = i;
            firsts[seen[tile] - 1].telling = side;
        }
    }
    cel_seam seams[CEL_MOST_SEAMS];
    size_t count = CEL_MIN(distinct, CEL_MOST_SEAMS);
    for (size_t i = 0; i < count; i++) {
        size_t at = firsts[i * distinct / count].at;
        cel_seam_side telling = firsts[i * distinct / count].telling;
        bool right = telling == CEL_SEAM_RIGHT;
        size_t next = at + (right ? 1 : nscr->width);
        seams[i] = (cel_seam){.first = screen_block(nscr->entries[at], wide), .plain = !telling};
        if (next < total) {
            seams[i].second = screen_block(nscr->entries[next], wide);
            seams[i].side = right ? CEL_SEAM_RIGHT : CEL_SEAM_BELOW;
        }
    }
    return keep(seams, count, wide ? CEL_MAPPING_1D_64 : CEL_MAPPING_1D_32, arena, sample, error);
}

cel_sample cel_sample_sheet(const cel_ncgr *tiles, cel_seam seams[CEL_MOST_SEAMS]) {
    size_t total = cel_ncgr_tile_count(tiles), count = CEL_MIN(total, CEL_MOST_SEAMS);
    size_t across = tiles->linear && tiles->width ? tiles->width : 1;
    for (size_t i = 0; i < count; i++) {
        size_t at = count < total ? spread(i, total) : i;
        seams[i] = (cel_seam){.first = screen_block(0, tiles->depth == 8)};
        seams[i].first.offset = (uint32_t)((at / across * across * 8 + at % across) * tiles->depth);
    }
    return (cel_sample){seams, count, across > 1 ? CEL_MAPPING_2D : CEL_MAPPING_1D_32};
}

bool cel_sample_texels(const cel_sample *sample, cel_sample_block block, const cel_ncgr *tiles,
                       cel_texels *texels) {
    cel_ncer bank = {.mapping = sample->mapping};
    cel_ncer_cell cell = {};
    cel_texel_layout layout = cel_obj_layout(block.obj, &bank, &cell, tiles);
    bool flip_x = cel_obj_flips_x(block.obj), flip_y = cel_obj_flips_y(block.obj);
    unsigned u = flip_x ? (unsigned)cel_obj_width(block.obj) - 8 - block.x : block.x;
    unsigned v = flip_y ? (unsigned)cel_obj_height(block.obj) - 8 - block.y : block.y;
    uint64_t start = block.offset + cel_texel_address(&layout, u, v);
    if (start + 7 * layout.row_step + layout.depth > tiles->data.size)
        return false;
    for (unsigned y = 0; y < 8; y++) {
        uint64_t row = cel_texel_row(tiles->data.data + start + y * layout.row_step, layout.depth);
        texels->rows[flip_y ? 7 - y : y] = flip_x ? __builtin_bswap64(row) : row;
    }
    return true;
}
