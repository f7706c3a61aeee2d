#include "edit/piece.h"

static unsigned tile_depth(const cel_ncgr *tiles) {
    return tiles->depth == 8 ? 8 : 4;
}

size_t cel_piece_count(const cel_edit_set *set, size_t cell) {
    if (set->cells)
        return set->cells->cells[cell].obj_count;
    if (set->screen)
        return (size_t)set->screen->width * set->screen->height;
    size_t tile_bytes = tile_depth(set->tiles) * 8;
    size_t tile_count = cel_round_up(set->tiles->data.size, tile_bytes) / tile_bytes;
    return cel_round_up(tile_count, cel_set_sheet_width(set));
}

cel_piece cel_piece_of_obj(cel_obj obj, const cel_ncer *bank, const cel_ncer_cell *cell) {
    return (cel_piece){
        .rect = cel_obj_picture(obj),
        .flip_x = cel_obj_flips_x(obj),
        .flip_y = cel_obj_flips_y(obj),
        .shows = cel_obj_shows(obj),
        .depth = cel_obj_depth(obj),
        .row = cel_obj_palette(obj),
        .tile = cel_obj_tile(obj),
        .obj = obj,
        .bank = bank,
        .cell = cell,
    };
}

cel_piece cel_piece_at(const cel_edit_set *set, size_t cell, size_t index) {
    if (set->cells)
        return cel_piece_of_obj(set->cells->cells[cell].objs[index], set->cells,
                                &set->cells->cells[cell]);
    size_t columns = set->screen ? set->screen->width : cel_set_sheet_width(set);
    cel_piece piece = {.rect = {(int)(index % columns) * 8, (int)(index / columns) * 8, 8, 8},
                       .shows = true,
                       .depth = tile_depth(set->tiles),
                       .tile = (unsigned)index,
                       .sheet_width = set->sheet_width};
    if (set->screen) {
        uint16_t entry = set->screen->entries[index];
        piece.tile = cel_attr_get(entry, CEL_NSCR_TILE);
        piece.row = cel_attr_get(entry, CEL_NSCR_PALETTE);
        piece.flip_x = (entry & CEL_NSCR_FLIP_X) != 0;
        piece.flip_y = (entry & CEL_NSCR_FLIP_Y) != 0;
    }
    return piece;
}

cel_obj cel_piece_obj(const cel_piece *piece) {
    cel_obj obj = piece->obj;
    obj.attr2 = cel_attr_set(obj.attr2, CEL_ATTR2_TILE, (int)piece->tile);
    obj.attr2 = cel_attr_set(obj.attr2, CEL_ATTR2_PALETTE, (int)piece->row);
    return obj;
}

cel_footprint cel_piece_footprint(const cel_piece *piece, const cel_ncgr *tiles) {
    cel_texel_layout layout =
        piece->bank ? cel_obj_layout(cel_piece_obj(piece), piece->bank, piece->cell, tiles)
                    : cel_sheet_layout(tiles,
                                       !tiles->linear       ? 1
                                       : piece->sheet_width ? piece->sheet_width
                                                            : cel_sheet_width(tiles),
                                       piece->tile);
    unsigned line_words = (unsigned)piece->rect.width * layout.depth / 32;
    return (cel_footprint){layout, (unsigned)__builtin_ctz(line_words),
                           line_words * (unsigned)piece->rect.height};
}

cel_word_run cel_footprint_runs(const cel_footprint *footprint) {
    const cel_texel_layout *layout = &footprint->layout;
    unsigned line = 1u << footprint->line_bits;
    /* A run is a row of tiles or, in linear data, a line of pixels. */
    bool is_tiled = layout->tile_step != layout->depth;
    unsigned count = is_tiled ? line * 8 : line;
    unsigned step = (is_tiled ? layout->tile_row_step : layout->row_step) / 4;
    count = step == count ? footprint->word_count : count;
    return (cel_word_run){layout->base / 4, count, step, footprint->word_count / count};
}

void cel_piece_read(const cel_piece *piece, const cel_ncgr *tiles, uint32_t *content) {
    cel_footprint footprint = cel_piece_footprint(piece, tiles);
    for (unsigned i = 0; i < footprint.word_count; i++) {
        uint64_t word = cel_footprint_word(&footprint, i);
        content[i] = word < tiles->data.size / 4 ? cel_load32(tiles->data.data + word * 4) : 0;
    }
}
