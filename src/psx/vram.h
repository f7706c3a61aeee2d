/* Video memory, and how the GPU finds a texel's colour in it. Coordinates wrap around. */
#ifndef CEL_PSX_VRAM_H
#define CEL_PSX_VRAM_H

#include "base/util.h"

#include <celkit/color.h>
#include <celkit/psx.h>

constexpr int CEL_VRAM_WIDTH = 1024;
constexpr int CEL_VRAM_HEIGHT = 512;
constexpr int CEL_VRAM_HALFWORDS = CEL_VRAM_WIDTH * CEL_VRAM_HEIGHT;
constexpr int CEL_PAGE_SIDE = 256;
constexpr int CEL_PAGE_TEXELS = CEL_PAGE_SIDE * CEL_PAGE_SIDE;
/* A texel with this bit blends on a translucent face. The texel 0 is never drawn. */
constexpr int CEL_TEXEL_BLENDS = 0x8000;
constexpr int CEL_TEXEL_COLOR = 0x7FFF;

typedef struct cel_vram {
    uint16_t halfwords[CEL_VRAM_HALFWORDS];
} cel_vram;

static inline uint32_t cel_vram_address(int x, int y) {
    return (uint32_t)y % CEL_VRAM_HEIGHT * CEL_VRAM_WIDTH + (uint32_t)x % CEL_VRAM_WIDTH;
}

void cel_vram_upload(cel_vram *vram, const cel_tim_block *block);

/* Copies a rectangle's worth from (x, y) into `to`. */
void cel_vram_move(cel_vram *vram, cel_vram_rect to, int x, int y);

/* Rotates the rectangle's rows upward. */
void cel_vram_scroll(cel_vram *vram, cel_vram_rect rect, int rows);

/* A 256 x 256 texture: a page of texels with its palette. */
typedef struct cel_page {
    int x, y;
    int packing; /* a halfword holds 2 to this power of texels: 2, 1, or 0 for direct colour */
    int palette_x, palette_y;
} cel_page;

static inline cel_page cel_page_of(uint16_t tpage, uint16_t clut) {
    int packing = 2 - CEL_MIN(tpage >> 7 & 3, 2);
    clut = packing ? clut : 0;
    return (cel_page){(tpage & 15) * 64, (tpage >> 4 & 1) * 256, packing, (clut & 63) * 16,
                      clut >> 6 & 511};
}

static inline uint16_t cel_page_tpage(cel_page page) {
    return (uint16_t)(page.x / 64 | page.y / 256 << 4 | (2 - page.packing) << 7);
}

static inline uint16_t cel_page_clut(cel_page page) {
    return (uint16_t)(page.palette_x / 16 | page.palette_y << 6);
}

static inline bool cel_page_equal(cel_page a, cel_page b) {
    return cel_page_tpage(a) == cel_page_tpage(b) && cel_page_clut(a) == cel_page_clut(b);
}

static inline int cel_page_bits(cel_page page) {
    return 16 >> page.packing;
}

static inline uint32_t cel_page_address(cel_page page, int u, int v) {
    return cel_vram_address(page.x + (u >> page.packing), page.y + v);
}

/* The position of texel column `u` within its halfword. */
static inline int cel_page_shift(cel_page page, int u) {
    return u * cel_page_bits(page) & 15;
}

static inline uint32_t cel_page_entry(cel_page page, int index) {
    return cel_vram_address(page.palette_x + index, page.palette_y);
}

/* The palette index, or the colour itself on a direct page. */
static inline int cel_page_value(const cel_vram *vram, cel_page page, uint32_t address, int shift) {
    return vram->halfwords[address] >> shift & ((1 << cel_page_bits(page)) - 1);
}

static inline uint16_t cel_page_color(const cel_vram *vram, cel_page page, int value) {
    return page.packing ? vram->halfwords[cel_page_entry(page, value)] : (uint16_t)value;
}

static inline uint16_t cel_page_texel(const cel_vram *vram, cel_page page, int u, int v) {
    return cel_page_color(
        vram, page,
        cel_page_value(vram, page, cel_page_address(page, u, v), cel_page_shift(page, u)));
}

/* As an opaque face shows it. */
static inline cel_rgba cel_texel_widen(uint16_t texel) {
    return texel ? cel_color_widen(texel) : (cel_rgba){};
}

/* The texel for a pixel. Black needs the blend bit, or it would not be drawn. */
static inline uint16_t cel_texel_narrow(cel_rgba pixel, bool blends) {
    uint16_t color = cel_color_narrow(pixel);
    return pixel.a == 0 ? 0 : blends || color == 0 ? color | CEL_TEXEL_BLENDS : color;
}

#endif
