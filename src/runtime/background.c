/* One still background, so that a scene needs no other library. */
#include "base/arena.h"
#include "sprite/colors.h"

#include <celkit/assets.h>

enum {
    BLOCK_SIDE = 32, /* tiles */
    TILE_BASE = 0x4000,
    MOST_TILES = 1024,
    COLORS = 256,
    BG0CNT = 0x08,
    BGCNT_PRIORITY_3 = 3,
    BGCNT_TILE_BASE = 1 << 2,
    BGCNT_8BPP = 0x80,
    BGCNT_WIDE = 0x4000,
    BGCNT_TALL = 0x8000,
    DISPCNT_BG0 = 0x100,
};

/* A screen smaller than the hardware's map repeats to fill it. */
static void fill_map(uint16_t *map, const cel_nscr *screen, unsigned across, unsigned down) {
    for (unsigned block = 0; block < across * down; block++) {
        unsigned left = block % across * BLOCK_SIDE, top = block / across * BLOCK_SIDE;
        for (unsigned y = top; y < top + BLOCK_SIDE; y++)
            for (unsigned x = left; x < left + BLOCK_SIDE; x++)
                *map++ = screen->entries[y % screen->height * screen->width + x % screen->width];
    }
}

static cel_status show(const cel_port *port, cel_engine_id engine, const cel_nscr *screen,
                       const cel_ncgr *tiles, const cel_nclr *palette, cel_arena *arena,
                       cel_error *error) {
    unsigned across = screen->width > BLOCK_SIDE ? 2 : 1,
             down = screen->height > BLOCK_SIDE ? 2 : 1;
    uint32_t map_size = across * down * BLOCK_SIDE * BLOCK_SIDE * 2;
    uint32_t tile_size = (uint32_t)CEL_MIN(tiles->data.size, MOST_TILES * tiles->depth * 8) & ~3u;
    uint16_t *map, *colors;
    const void *texels = tiles->data.data;
    CEL_NEW_RAW(arena, map, map_size / 2, error);
    CEL_NEW_RAW(arena, colors, COLORS, error);
    if ((uintptr_t)texels % 4)
        CEL_NEED(texels = cel_duplicate(arena, texels, tile_size), error);
    fill_map(map, screen, across, down);
    unsigned used = 0;
    for (size_t i = 0; i < map_size / 2 && tiles->depth != 8; i++)
        used |= 1u << cel_attr_get(map[i], CEL_NSCR_PALETTE);
    cel_slot_colors slots = cel_slot_colors_of(palette, used, 16);
    cel_slot_colors_read(&slots, 0, COLORS, colors);

    uint32_t vram = engine == CEL_ENGINE_SUB ? 0x06200000 : 0x06000000;
    cel_dma(port, map, vram, map_size);
    cel_dma(port, texels, vram + TILE_BASE, tile_size);
    cel_dma(port, colors, engine == CEL_ENGINE_SUB ? 0x05000400 : 0x05000000, COLORS * 2);
    uint32_t control = BGCNT_PRIORITY_3 | BGCNT_TILE_BASE | (tiles->depth == 8 ? BGCNT_8BPP : 0) |
                       (across > 1 ? BGCNT_WIDE : 0) | (down > 1 ? BGCNT_TALL : 0);
    port->store(port->user, cel_register(engine, BG0CNT), control, 2);
    uint32_t display = cel_register(engine, 0);
    port->store(port->user, display, port->load(port->user, display) | DISPCNT_BG0, 4);
    return CEL_OK;
}

cel_status cel_background_show(cel_cache *cache, const cel_port *port, cel_engine_id engine,
                               const cel_background_keys *keys, cel_error *error) {
    const cel_content *screen, *tiles, *palette;
    CEL_TRY(cel_cache_get(cache, keys->screen, CEL_CONTENT_NSCR, &screen, error));
    CEL_TRY(cel_cache_get(cache, keys->tiles, CEL_CONTENT_NCGR, &tiles, error));
    CEL_TRY(cel_cache_get(cache, keys->palette, CEL_CONTENT_NCLR, &palette, error));
    const cel_nscr *map = &screen->nscr;
    if (!map->width || !map->height || map->width > 2 * BLOCK_SIDE ||
        map->height > 2 * BLOCK_SIDE || tiles->ncgr.linear ||
        (tiles->ncgr.depth == 8 && palette->nclr.extended))
        return CEL_FAIL(
            error, CEL_ERROR_UNSUPPORTED,
            "a background must be tiled, with at most 512 x 512 pixels and 256 colours");
    cel_arena_mark mark = cel_arena_save(cache->arena);
    cel_status status = show(port, engine, map, &tiles->ncgr, &palette->nclr, cache->arena, error);
    cel_arena_rewind(cache->arena, mark);
    return status;
}
