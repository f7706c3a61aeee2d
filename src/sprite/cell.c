/* Where a cell's OBJs are, in tile data and around its origin. */
#include "base/util.h"

#include <celkit/sprite.h>

enum {
    SHEET_ROW_BYTES = 1024 /* a row of tiles under 2D mapping */
};

static cel_texel_layout linear_layout(uint64_t base, uint32_t width_in_tiles, unsigned depth) {
    uint32_t row = width_in_tiles * depth;
    return (cel_texel_layout){base, row, depth, row * 8, depth};
}

cel_texel_layout cel_obj_layout(cel_obj obj, const cel_ncer *bank, const cel_ncer_cell *cell,
                                const cel_ncgr *tiles) {
    unsigned depth = cel_obj_depth(obj), tile_bytes = depth * 8;
    uint32_t offset = cel_obj_tile(obj) * cel_mapping_step(bank->mapping);
    if (bank->mapping != CEL_MAPPING_2D) {
        uint64_t base = (uint64_t)offset + (bank->has_transfers ? cell->transfer_offset : 0);
        uint32_t columns = (uint32_t)cel_obj_width(obj) / 8;
        if (tiles->linear)
            return linear_layout(base, columns, depth);
        return (cel_texel_layout){base, depth, tile_bytes, columns * tile_bytes, depth};
    }
    if (!tiles->linear)
        return (cel_texel_layout){offset, depth, tile_bytes, SHEET_ROW_BYTES, depth};
    uint32_t columns = tiles->width ? tiles->width : SHEET_ROW_BYTES / tile_bytes;
    uint32_t tile = offset / tile_bytes;
    return linear_layout(tile / columns * columns * tile_bytes + tile % columns * depth, columns,
                         depth);
}

uint64_t cel_cell_reach(const cel_ncer *bank, const cel_ncer_cell *cell, const cel_ncgr *tiles) {
    uint64_t farthest = 0;
    for (size_t i = 0; i < cell->obj_count; i++) {
        cel_texel_layout layout = cel_obj_layout(cell->objs[i], bank, cell, tiles);
        uint64_t reach = cel_obj_reach(cell->objs[i], &layout);
        if (!cel_obj_is_hidden(cell->objs[i]))
            farthest = CEL_MAX(farthest, reach);
    }
    return farthest;
}

cel_rect cel_rect_union(cel_rect a, cel_rect b) {
    if (!a.width || !b.width)
        return a.width ? a : b;
    int left = CEL_MIN(a.x, b.x), right = CEL_MAX(a.x + a.width, b.x + b.width);
    int top = CEL_MIN(a.y, b.y), bottom = CEL_MAX(a.y + a.height, b.y + b.height);
    return (cel_rect){left, top, right - left, bottom - top};
}

cel_rect cel_cell_bounds(const cel_ncer_cell *cell) {
    cel_rect bounds = {};
    for (size_t i = 0; i < cell->obj_count; i++)
        if (cel_obj_shows(cell->objs[i]))
            bounds = cel_rect_union(bounds, cel_obj_picture(cell->objs[i]));
    return bounds;
}
