/* Cuts a picture into tiles, and writes the Nitro files that put it together again. */
#include "base/writer.h"
#include "demo.h"

#include <celkit/sprite.h>

enum {
    TILE_BYTES = 32,
    LARGEST_BLOCK = 64 * TILE_BYTES
};

typedef struct block {
    int offset, row;
    bool blank;
} block;

/* Adds the tiles of `rect`, unless the same ones are stored at or after `shared_from`. */
static block add_block(const cel_image *art, cel_rect rect, size_t shared_from, cel_writer *tiles) {
    uint8_t bytes[LARGEST_BLOCK] = {};
    block added = {.blank = true};
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++) {
            int index = art->indices[(rect.y + y) * art->width + rect.x + x];
            int at = (y / 8 * (rect.width / 8) + x / 8) * TILE_BYTES + y % 8 * 4 + x % 8 / 2;
            bytes[at] |= (uint8_t)(index % 16 << x % 2 * 4);
            if (index % 16)
                added = (block){.row = index / 16};
        }
    size_t size = (size_t)(rect.width * rect.height / 2), at = shared_from;
    while (at < tiles->size && memcmp(tiles->data + at, bytes, size) != 0)
        at += size;
    if (at == tiles->size && !added.blank)
        cel_put(tiles, bytes, size);
    added.offset = (int)(at - shared_from);
    return added;
}

static cel_status cut_cell(const demo_asset *asset, const cel_image *art, int frame,
                           cel_writer *tiles, cel_ncer_cell *cell, cel_error *error) {
    int origin_x = asset->origins ? asset->origins[frame][0] : asset->width / 2;
    int origin_y = asset->origins ? asset->origins[frame][1] : asset->height;
    size_t start = asset->streamed ? tiles->size : 0;
    CEL_NEW(tiles->arena, cell->objs, (size_t)(asset->width * asset->height / 64), error);
    for (int y = 0; y < asset->height; y += asset->obj_height)
        for (int x = 0; x < asset->width; x += asset->obj_width) {
            cel_rect rect = {frame * asset->width + x, y, asset->obj_width, asset->obj_height};
            block block = add_block(art, rect, start, tiles);
            int tile = block.offset / (int)cel_mapping_step(asset->mapping);
            cel_obj obj = {cel_attr_set(0, CEL_ATTR0_Y, y - origin_y),
                           cel_attr_set(0, CEL_ATTR1_X, x - origin_x),
                           cel_attr_set((uint16_t)tile, CEL_ATTR2_PALETTE, block.row)};
            if (!block.blank && cel_obj_set_size(&obj, rect.width, rect.height))
                cell->objs[cell->obj_count++] = obj;
        }
    cell->transfer_offset = (uint32_t)start;
    cell->transfer_size = (uint32_t)(tiles->size - start);
    cel_ncer_measure_cell(cell, true);
    return CEL_OK;
}

static cel_status cut_sprite(const demo_asset *asset, const cel_image *art, cel_writer *tiles,
                             cel_bytes *files, cel_error *error) {
    cel_arena *arena = tiles->arena;
    cel_ncer bank = {.cell_count = (size_t)(art->width / asset->width),
                     .mapping = asset->mapping,
                     .has_boxes = true,
                     .has_transfers = asset->streamed,
                     .labels = asset->animation->labels};
    CEL_NEW(arena, bank.cells, bank.cell_count, error);
    for (size_t i = 0; i < bank.cell_count; i++)
        CEL_TRY(cut_cell(asset, art, (int)i, tiles, &bank.cells[i], error));
    if (asset->borrows_cells)
        return CEL_OK;
    if (asset->multicells) {
        CEL_TRY(cel_nmcr_write(asset->multicells, arena, &files[CEL_ROLE_MULTICELLS], error));
        CEL_TRY(cel_nanr_write(asset->multicell_animation, arena,
                               &files[CEL_ROLE_MULTICELL_ANIMATION], error));
    }
    CEL_TRY(cel_nanr_write(asset->animation, arena, &files[CEL_ROLE_ANIMATION], error));
    return cel_ncer_write(&bank, arena, &files[CEL_ROLE_CELLS], error);
}

static cel_status cut_screen(const cel_image *art, cel_writer *tiles, cel_bytes *file,
                             cel_error *error) {
    cel_nscr screen = {.width = (uint16_t)(art->width / 8), .height = (uint16_t)(art->height / 8)};
    CEL_NEW(tiles->arena, screen.entries, cel_image_area(art) / 64, error);
    cel_put_fill(tiles, 0, TILE_BYTES);
    for (int i = 0; i < screen.width * screen.height; i++) {
        cel_rect rect = {i % screen.width * 8, i / screen.width * 8, 8, 8};
        block block = add_block(art, rect, 0, tiles);
        screen.entries[i] =
            cel_attr_set((uint16_t)(block.offset / TILE_BYTES), CEL_NSCR_PALETTE, block.row);
    }
    return cel_nscr_write(&screen, tiles->arena, file, error);
}

cel_status demo_cut(const demo_asset *asset, const cel_image *art, cel_arena *arena,
                    cel_bytes files[CEL_ROLE_COUNT], cel_error *error) {
    if (!art->indices || art->height < asset->height)
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                        "expected an indexed picture at least %d pixels high", asset->height);
    cel_writer tiles = cel_writer_in(arena);
    cel_ncgr ncgr = {.for_transfer = asset->streamed};
    if (asset->width) {
        CEL_TRY(cut_sprite(asset, art, &tiles, files, error));
        ncgr.mapping_word = cel_ncgr_mapping_word(asset->mapping);
    } else {
        CEL_TRY(cut_screen(art, &tiles, &files[CEL_ROLE_SCREEN], error));
        cel_put_padding(&tiles, 32 * TILE_BYTES, 0);
        ncgr.width = 32;
        ncgr.height = (uint16_t)(tiles.size / 32 / TILE_BYTES);
    }
    CEL_TRY(cel_writer_finish(&tiles, &ncgr.data, error));
    CEL_TRY(cel_ncgr_write(&ncgr, arena, &files[CEL_ROLE_TILES], error));

    uint16_t colors[256] = {};
    for (size_t i = 0; i < art->color_count; i++)
        colors[i] = cel_color_narrow(art->palette[i]);
    cel_nclr nclr = {.colors = colors, .color_count = cel_round_up(art->color_count, 16)};
    return cel_nclr_write(&nclr, arena, &files[CEL_ROLE_PALETTE], error);
}
