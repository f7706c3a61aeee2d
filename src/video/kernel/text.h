/* One line of a text background. */
#ifndef CEL_VIDEO_KERNEL_TEXT_H
#define CEL_VIDEO_KERNEL_TEXT_H

#include "video/kernel/vector.h"

enum {
    MAP_ROW_BYTES = 64,
    MAP_BLOCK_BYTES = 2048,
    ENTRY_TILE = 0x03FF,
    ENTRY_FLIP_X = 0x0400,
    ENTRY_FLIP_Y = 0x0800,
    LINE_TILES = CEL_DISPLAY_WIDTH / 8 + 1,
};

CEL_INLINE void draw_tiles(const cel_text_layer *layer, const uint16_t *entries, unsigned row,
                           uint16_t *colors, unsigned depth) {
    /* A style is a tile's first colour, with the sign bit for a mirror. */
    uint16_t offsets[LINE_TILES + LANES], styles[LINE_TILES + LANES];
    for (int i = 0; i < LINE_TILES; i += LANES) {
        vec entry = load(entries + i);
        vec rows = splat((int)row) ^ (((entry & ENTRY_FLIP_Y) != 0) & 7);
        store(offsets + i, multiply((entry & ENTRY_TILE) << 3 | rows, splat((int)depth)));
        vec bank = shift_down(entry, 12) * splat(layer->bank_size) + splat(layer->color_base);
        store(styles + i, bank | (((entry & ENTRY_FLIP_X) != 0) & INT16_MIN));
    }
    const uint8_t *vram = layer->vram;
    uint32_t base = layer->tile_base, mask = layer->vram_mask;
    for (int i = 0; i < LINE_TILES; i += LANES / 8) {
        vec texels = load_texels(vram + ((base + offsets[i]) & mask),
                                 vram + ((base + offsets[i + 1]) & mask), depth);
        vec style = splat_groups(styles + i);
        texels = choose(style < 0, mirror_groups(texels), texels);
        store(colors + i * 8, (texels | (style & INT16_MAX)) & ~(texels == 0));
    }
}

/* Returns where in `buffer` column 0 is. Transparent pixels are 0. */
static const uint16_t *draw_text(const cel_text_layer *layer, unsigned y,
                                 uint16_t buffer[CEL_LINE_STRIDE]) {
    if (layer->mosaic_height > 1)
        y -= y % layer->mosaic_height;
    y = (y + layer->scroll_y) & (layer->height - 1);
    unsigned x = layer->scroll_x & (layer->width - 1), blocks_across = layer->width / 256;
    uint32_t map_row =
        layer->map_base + y / 256 * blocks_across * MAP_BLOCK_BYTES + y % 256 / 8 * MAP_ROW_BYTES;

    /* The line starts in one block's row of entries, and ends in the next block's. */
    uint16_t entries[MAP_ROW_BYTES + CEL_MAX_LANES] = {};
    for (unsigned i = 0; i < 2; i++) {
        uint32_t from = map_row + ((x / 256 + i) & (blocks_across - 1)) * MAP_BLOCK_BYTES;
        memcpy(entries + i * MAP_ROW_BYTES / 2, layer->vram + (from & layer->vram_mask),
               MAP_ROW_BYTES);
    }
    uint16_t unspread[CEL_LINE_STRIDE];
    uint16_t *colors = layer->mosaic_width > 1 ? unspread : buffer;
    if (layer->depth == 4)
        draw_tiles(layer, entries + x % 256 / 8, y % 8, colors, 4);
    else
        draw_tiles(layer, entries + x % 256 / 8, y % 8, colors, 8);
    if (colors == buffer)
        return buffer + x % 8;

    for (unsigned block = 0; block < CEL_DISPLAY_WIDTH; block += layer->mosaic_width)
        for (int i = 0; i < CEL_MAX_LANES; i += LANES)
            store(buffer + block + i, splat(unspread[x % 8 + block]));
    return buffer;
}

#endif
