/* A Tiled map to NSCR. */
#include "nitrogfx/json.h"

#include <celkit/nscr.h>

enum {
    MOST_TILES_ACROSS = 8191,
    TILED_FLAGS_FROM = 28,
    TILED_FLIP_X = 8,
    TILED_FLIP_Y = 4,
};

/* With several tilesets, each stands for a palette row and has `tileset_size` tiles. */
static uint16_t entry_for(const cel_json *value, uint32_t number, uint32_t tileset_size) {
    uint32_t flags = number >> TILED_FLAGS_FROM;
    uint32_t tile = (number & ((1u << TILED_FLAGS_FROM) - 1)) - 1;
    uint32_t row = tileset_size ? tile / tileset_size : 0;
    tile -= row * tileset_size;
    if (flags & ~(uint32_t)(TILED_FLIP_X | TILED_FLIP_Y))
        cel_json_fail(value, "the tile is rotated, and the console can only flip it");
    if (tile > UINT16_MAX || row > 15)
        cel_json_fail(value, "tile %u of tileset %u is more than a screen can address", tile, row);
    return (uint16_t)(tile | row << 12 | (flags & TILED_FLIP_X ? CEL_NSCR_FLIP_X : 0) |
                      (flags & TILED_FLIP_Y ? CEL_NSCR_FLIP_Y : 0));
}

cel_status cel_gfx_json_to_nscr(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    const cel_json *root;
    CEL_TRY(cel_json_load(input, job->arena, &root, error));
    cel_nscr nscr = {
        .width = (uint16_t)cel_json_int(cel_json_need(root, "width"), 1, MOST_TILES_ACROSS, 1),
        .height = (uint16_t)cel_json_int(cel_json_need(root, "height"), 1, MOST_TILES_ACROSS, 1),
        .colors = job->flags.bitdepth == 8 ? CEL_NSCR_256 : CEL_NSCR_16X16,
        .quirks.stored_in_rows = true};
    const cel_json *tilesets = cel_json_find(root, "tilesets");
    const cel_json *layers = cel_json_need(root, "layers");
    uint32_t tileset_size = 0;
    if (cel_json_array(tilesets, 1, SIZE_MAX) > 1) {
        const cel_json *second = cel_json_need(&tilesets->items[1], "firstgid");
        tileset_size = (uint32_t)cel_json_int(second, 3, 1 << TILED_FLAGS_FROM, 1) - 1;
    }
    size_t count = (size_t)nscr.width * nscr.height;
    for (size_t i = 0; i < cel_json_array(layers, 1, SIZE_MAX); i++) {
        /* Layers of objects and pictures have no data. */
        const cel_json *data = cel_json_find(&layers->items[i], "data");
        if (!cel_json_array(data, count, count))
            continue;
        if (!nscr.entries)
            CEL_NEW(job->arena, nscr.entries, count, error);
        for (size_t at = 0; at < count; at++) {
            uint32_t number = cel_gfx_bits(&data->items[at], 32);
            if (number)
                nscr.entries[at] = entry_for(&data->items[at], number, tileset_size);
        }
    }
    if (!nscr.entries)
        cel_json_fail(layers, "no layer has \"data\"; save the map with CSV tile layers");
    CEL_TRY(cel_json_status(root));
    CEL_TRY(cel_nscr_write(&nscr, job->arena, &input, error));
    return cel_gfx_finish(job, input, error);
}
