/* One still background, so that a scene needs no other library. */
#include "base/error.h"
#include "sprite/colors.h"
#include "video/registers.h"

#include <celkit/assets.h>

enum {
    BLOCK_SIDE = 32, /* tiles */
    TILE_BASE = 0x4000,
    MOST_TILES = 1024,
    COLORS = 256,
    BGCNT_PRIORITY_3 = 3,
    BGCNT_TILE_BASE_1 = 1 << 2,
    DISPCNT_BG0 = 0x100,
};

/* One transfer's worth, aligned for DMA. */
typedef union chunk {
    uint16_t halfwords[COLORS];
    uint32_t words[COLORS / 2];
} chunk;

/* A screen smaller than the hardware's map repeats to fill it. Gives the palette slots in use. */
static unsigned load_map(const cel_port *port, uint32_t vram, const cel_nscr *screen,
                         unsigned across, unsigned down) {
    unsigned slots = 0;
    for (unsigned line = 0; line < across * down * BLOCK_SIDE; line++) {
        unsigned block = line / BLOCK_SIDE, left = block % across * BLOCK_SIDE;
        unsigned y = (block / across * BLOCK_SIDE + line % BLOCK_SIDE) % screen->height;
        chunk row;
        for (unsigned x = 0; x < BLOCK_SIDE; x++) {
            row.halfwords[x] = screen->entries[y * screen->width + (left + x) % screen->width];
            slots |= 1u << cel_attr_get(row.halfwords[x], CEL_NSCR_PALETTE);
        }
        cel_dma(port, &row, vram + line * BLOCK_SIDE * 2, BLOCK_SIDE * 2);
    }
    return slots;
}

static void show(const cel_port *port, cel_engine_id engine, const cel_nscr *screen,
                 const cel_ncgr *tiles, const cel_nclr *palette) {
    unsigned across = screen->width > BLOCK_SIDE ? 2 : 1,
             down = screen->height > BLOCK_SIDE ? 2 : 1;
    uint32_t vram = engine == CEL_ENGINE_SUB ? 0x06200000 : 0x06000000;
    unsigned used = load_map(port, vram, screen, across, down);

    chunk buffer;
    uint32_t size = (uint32_t)CEL_MIN(tiles->data.size, MOST_TILES * tiles->depth * 8) & ~3u;
    for (uint32_t at = 0, part; at < size; at += part) {
        part = CEL_MIN(size - at, (uint32_t)sizeof buffer);
        cel_dma(port, memcpy(&buffer, tiles->data.data + at, part), vram + TILE_BASE + at, part);
    }
    cel_slot_colors slots = cel_slot_colors_of(palette, tiles->depth == 8 ? 0 : used, 16);
    cel_slot_colors_read(&slots, 0, COLORS, buffer.halfwords);
    cel_dma(port, &buffer, engine == CEL_ENGINE_SUB ? 0x05000400 : 0x05000000, sizeof buffer);

    uint32_t control = BGCNT_PRIORITY_3 | BGCNT_TILE_BASE_1 | (tiles->depth == 8 ? BGCNT_8BPP : 0) |
                       (across > 1 ? BGCNT_WIDE : 0) | (down > 1 ? BGCNT_TALL : 0);
    port->store(port->user, cel_register(engine, REG_BGCNT), control, 2);
    uint32_t display = cel_register(engine, 0);
    port->store(port->user, display, port->load(port->user, display) | DISPCNT_BG0, 4);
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
    show(port, engine, map, &tiles->ncgr, &palette->nclr);
    return CEL_OK;
}
