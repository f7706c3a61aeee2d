/* The registers of a 2D engine: their offsets in cel_engine.io, and their fields. */
#ifndef CEL_VIDEO_REGISTERS_H
#define CEL_VIDEO_REGISTERS_H

#include "base/util.h"

#include <celkit/engine.h>

enum {
    REG_DISPCNT = 0x00,
    REG_BGCNT = 0x08,    /* 2 bytes for each layer */
    REG_BGSCROLL = 0x10, /* X, then Y, for each layer */
    REG_WINH = 0x40,     /* right, then left, for each window */
    REG_WINV = 0x44,     /* bottom, then top, for each window */
    REG_WININ = 0x48,    /* a mask for each window */
    REG_WINOUT = 0x4A,
    REG_WINOBJ = 0x4B,
    REG_MOSAIC = 0x4C,
    REG_BLDCNT = 0x50,
    REG_BLDALPHA = 0x52,
    REG_BLDY = 0x54,
    REG_MASTER_BRIGHT = 0x6C,
};

#define DISPCNT_BG_MODE 0x00000007u
#define DISPCNT_3D 0x00000008u
#define DISPCNT_TILES_1D 0x00000010u
#define DISPCNT_BITMAP_WIDE 0x00000020u
#define DISPCNT_BITMAP_1D 0x00000040u
#define DISPCNT_BLANK 0x00000080u
#define DISPCNT_LAYERS 0x00000F00u
#define DISPCNT_OBJS 0x00001000u
#define DISPCNT_WINDOW_0 0x00002000u
#define DISPCNT_OBJ_WINDOW 0x00008000u
#define DISPCNT_WINDOWS 0x0000E000u
#define DISPCNT_DISPLAY 0x00030000u
#define DISPCNT_TILE_BOUNDARY 0x00300000u
#define DISPCNT_BITMAP_BOUNDARY 0x00400000u
#define DISPCNT_FREE_HBLANK 0x00800000u
#define DISPCNT_TILE_BASE 0x07000000u
#define DISPCNT_MAP_BASE 0x38000000u
#define DISPCNT_BG_EXTENDED 0x40000000u
#define DISPCNT_OBJ_EXTENDED 0x80000000u
/* What the sub engine lacks: 3D, display modes 2 and 3, the larger bitmap boundary, the bases. */
#define DISPCNT_MAIN_ONLY 0x3F420008u

enum {
    BGCNT_PRIORITY = 0x0003,
    BGCNT_TILE_BASE = 0x003C,
    BGCNT_MOSAIC = 0x0040,
    BGCNT_8BPP = 0x0080,
    BGCNT_MAP_BASE = 0x1F00,
    BGCNT_OTHER_SLOT = 0x2000,
    BGCNT_WIDE = 0x4000,
    BGCNT_TALL = 0x8000,

    MOSAIC_BG_WIDTH = 0x000F,
    MOSAIC_BG_HEIGHT = 0x00F0,
    MOSAIC_OBJ_WIDTH = 0x0F00,
    MOSAIC_OBJ_HEIGHT = 0xF000,

    BLDCNT_EFFECT = 0x00C0,
    MASTER_BRIGHT_MODE = 0xC000,
};

/* Bits of the window masks and of BLDCNT's two lists of targets, after those of BG0 to BG3. */
enum {
    LAYER_OBJ = 0x10,
    LAYER_BACKDROP = 0x20, /* in BLDCNT */
    WINDOW_EFFECTS = 0x20, /* in a window's mask */
};

enum {
    SUB_VRAM_BYTES = 0x20000
};

static inline uint32_t register_field(uint32_t word, uint32_t mask) {
    return (word & mask) / (mask & (0u - mask));
}

static inline uint32_t register_read(const cel_engine *engine, unsigned offset) {
    return cel_load16(engine->io + offset);
}

static inline uint32_t display_control(const cel_engine *engine) {
    return cel_load32(engine->io + REG_DISPCNT) & (engine->sub ? ~DISPCNT_MAIN_ONLY : UINT32_MAX);
}

/* The side of a mosaic block, 1 to 16. `field` is one of MOSAIC_*. */
static inline int mosaic_size(const cel_engine *engine, uint32_t field) {
    return (int)register_field(register_read(engine, REG_MOSAIC), field) + 1;
}

/* A colour's number in the engine's palettes, which lie one after the other. */
#define COLOR_NUMBER(member) ((offsetof(cel_engine, member) - offsetof(cel_engine, palette)) / 2)

#endif
