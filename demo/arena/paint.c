/* The arena's textures. Each painter gets a point from 0 to 1 in its patch. */
#include "arena.h"

#include "ff9/space.h"
#include "psx/vram.h"

#include <math.h>

const demo_patch demo_patches[DEMO_PATCHES] = {
    [DEMO_FLOOR] = {0, 0, 0, 256, 256},   [DEMO_WALL] = {1, 0, 0, 96, 96},
    [DEMO_STANDS] = {1, 96, 0, 96, 64},   [DEMO_PILLAR] = {1, 192, 0, 24, 96},
    [DEMO_BANNER] = {1, 224, 0, 32, 64},  [DEMO_CRYSTAL] = {1, 0, 104, 32, 32},
    [DEMO_SHADOW] = {1, 32, 104, 32, 32}, [DEMO_WATER] = {1, 64, 104, 32, 48},
    [DEMO_FLAME] = {1, 0, 160, 32, 48},   [DEMO_SKY] = {2, 0, 0, 256, 128},
    [DEMO_HILLS] = {2, 0, 128, 256, 48},
};

static const cel_rgba clear = {}, sandstone = {208, 168, 120, 255}, dusk = {48, 32, 56, 255},
                      gold = {248, 200, 88, 255};

static double hash(int x, int y) {
    uint32_t mixed = (uint32_t)x * 0x9E3779B1u ^ (uint32_t)y * 0x85EBCA6Bu;
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6Du;
    return (mixed ^ mixed >> 13) % 1024 / 1023.0;
}

static double fraction(double value) {
    return value - floor(value);
}

/* From 0 to 1, with `across` by `down` blobs in the unit square, which it tiles. */
static double noise(double x, double y, int across, int down) {
    double sum = 0;
    for (int octave = 1; octave <= 4; octave *= 2) {
        double at_x = fraction(x) * across * octave, at_y = fraction(y) * down * octave;
        for (int corner = 0; corner < 4; corner++) {
            int right = corner % 2, below = corner / 2;
            sum += hash(((int)at_x + right) % (across * octave),
                        ((int)at_y + below) % (down * octave) + 99 * octave) *
                   fabs(1 - right - fraction(at_x)) * fabs(1 - below - fraction(at_y)) / octave;
        }
    }
    return sum / 1.75;
}

static cel_rgba mix(cel_rgba a, cel_rgba b, double share) {
    share = CEL_CLAMP(share, 0, 1);
    return (cel_rgba){(uint8_t)(a.r + (b.r - a.r) * share), (uint8_t)(a.g + (b.g - a.g) * share),
                      (uint8_t)(a.b + (b.b - a.b) * share), 255};
}

/* Courses of blocks, one unit each way, with dark joints. */
static cel_rgba masonry(cel_rgba stone, double x, double y, double joint) {
    x += (int)y % 2 * 0.5;
    bool in_joint = fraction(x) < joint / 2 || fraction(y) < joint;
    return mix(stone, dusk, hash((int)x, (int)y) * 0.2 + (in_joint ? 0.35 : 0));
}

static cel_rgba paint_floor(double x, double y) {
    double radius = hypot(x - 0.5, y - 0.5) * 2, way = atan2(x - 0.5, y - 0.5) / CEL_TURN + 1;
    double along = fabs(x - 0.5) * 2, across = fabs(y - 0.5) * 2;
    bool in_star = CEL_MAX(along, across) + 3 * CEL_MIN(along, across) < 0.33;
    cel_rgba color = mix((cel_rgba){232, 192, 136, 255}, (cel_rgba){184, 136, 96, 255},
                         noise(x, y, 9, 9) * 1.6 - 0.3);
    if (radius < 0.56 || radius > 0.88)
        color = masonry((cel_rgba){184, 168, 160, 255}, way * 8 * floor(radius * 14 + 1),
                        radius * 14, 0.14);
    if (radius < 0.34)
        color = in_star ? mix(gold, dusk, (int)(way * 8) % 2 * 0.3)
                        : mix((cel_rgba){40, 88, 120, 255}, sandstone, fabs(radius - 0.2) < 0.012);
    if (fabs(radius - 0.35) < 0.012 || fabs(radius - 0.56) < 0.008)
        color = gold;
    return mix(color, dusk, noise(x, y, 48, 48) * 0.2 + CEL_MAX(radius - 0.85, 0) * 3);
}

static cel_rgba paint_wall(double x, double y) {
    double from_arch = hypot(x - 0.5, CEL_MIN(y - 0.52, 0));
    cel_rgba color = masonry(sandstone, x * 4, y * 8, 0.16);
    if (y < 0.14)
        color = mix(sandstone, dusk, y > 0.1 || (y > 0.05 && fraction(x * 8) < 0.4) ? 0.55 : 0);
    if (from_arch < 0.31)
        color = mix((cel_rgba){240, 208, 160, 255}, dusk,
                    fraction(atan2(x - 0.5, y - 0.52) * 2.5) < 0.15 ? 0.4 : 0);
    if (from_arch < 0.24)
        color = mix((cel_rgba){16, 8, 24, 255}, dusk,
                    fraction(x * 12) < 0.25 || fraction(y * 8) < 0.15 ? 1 : 0.2);
    return mix(color, dusk, noise(x, y, 6, 3) * 0.3 * y);
}

static cel_rgba paint_stands(double x, double y) {
    double step = fraction(y * (x < 0.15 ? 12 : 6));
    return mix(sandstone, dusk, (step < 0.35 ? 0 : 0.2 + step * 0.3) + noise(x, y, 8, 6) * 0.2);
}

static cel_rgba paint_pillar(double x, double y) {
    if (y < 0.1)
        return mix(gold, dusk, y * 5);
    double shade = y < 0.16 || y > 0.9 ? fraction(y * 20) * 0.3 : fabs(fraction(x * 2) - 0.5) * 0.6;
    return mix((cel_rgba){240, 224, 208, 255}, dusk, shade + noise(x, y, 2, 8) * 0.15);
}

static cel_rgba paint_banner(double x, double y) {
    double side = fabs(x - 0.5), hem = 0.8 + side * 0.4;
    bool trim = side > 0.42 || y > hem - 0.05 || y < 0.05 ||
                fabs(side * 1.4 + fabs(y - 0.38) * 2 - 0.3) < 0.07;
    return y > hem
               ? clear
               : mix(trim ? gold : (cel_rgba){184, 32, 48, 255}, dusk, 0.12 + 0.12 * sin(x * 14));
}

static cel_rgba paint_crystal(double x, double y) {
    return mix((cel_rgba){32, 128, 232, 255}, (cel_rgba){216, 248, 248, 255},
               pow(fabs(x - 0.5) * 2, 4) + (1 - y) * 0.6);
}

static cel_rgba paint_shadow(double x, double y) {
    double depth = 1 - hypot(x - 0.5, y - 0.5) * 2;
    return depth < 0.06 ? clear : mix(clear, (cel_rgba){88, 80, 56, 255}, depth * 2);
}

static cel_rgba paint_water(double x, double y) {
    return mix((cel_rgba){48, 136, 216, 255}, (cel_rgba){240, 248, 248, 255},
               noise(x, y, 8, 2) * 2.5 - 0.8);
}

/* The whole part of x counts the pictures. */
static cel_rgba paint_flame(double x, double y) {
    double flicker = noise(x, y + floor(x) / DEMO_FLAME_PICTURES, 4, 3) - 0.5;
    double heat = 1 - hypot((fraction(x) - 0.5) * (4.2 - 2 * y), (y - 0.7) * (y > 0.7 ? 3 : 1.4)) +
                  flicker * 0.8;
    return heat < 0.08 ? clear
                       : mix(mix(clear, (cel_rgba){248, 96, 16, 255}, heat * 3),
                             (cel_rgba){248, 240, 160, 255}, heat * 2 - 0.7);
}

static cel_rgba paint_sky(double x, double y) {
    cel_rgba color =
        mix(mix((cel_rgba){32, 40, 112, 255}, (cel_rgba){168, 96, 152, 255}, y * 2.2 - 0.4),
            (cel_rgba){255, 192, 112, 255}, y * 3.5 - 2.1);
    cel_rgba cloud = mix((cel_rgba){120, 88, 152, 255}, (cel_rgba){255, 216, 184, 255},
                         y * 1.2 + noise(x, y + 0.02, 5, 14) - 0.8);
    return mix(color, cloud, noise(x, y, 5, 14) * 6 - 3);
}

static cel_rgba paint_hills(double x, double y) {
    double far = noise(x, 0, 7, 1) * 0.8 - 0.1, near = noise(x, 0.5, 5, 2) * 0.7 + 0.2;
    if (y > near)
        return mix((cel_rgba){80, 56, 104, 255}, dusk, noise(x, y, 24, 3) * 0.7);
    return y > far ? mix((cel_rgba){136, 96, 144, 255}, (cel_rgba){216, 144, 136, 255}, y - far)
                   : clear;
}

static void paint_page(int page, cel_rgba *pixels) {
    static cel_rgba (*const painters[DEMO_PATCHES])(double, double) = {
        paint_floor,  paint_wall,  paint_stands, paint_pillar, paint_banner, paint_crystal,
        paint_shadow, paint_water, paint_flame,  paint_sky,    paint_hills};
    for (size_t i = 0; i < DEMO_PATCHES; i++) {
        demo_patch patch = demo_patches[i];
        int width = patch.width * (i == DEMO_FLAME ? 1 + DEMO_FLAME_PICTURES : 1);
        for (int at = 0; patch.page == page && at < width * patch.height; at++) {
            int x = at % width, y = at / width;
            pixels[(patch.v + y) * CEL_PAGE_SIDE + patch.u + x] =
                painters[i]((x + 0.5) / patch.width, (y + 0.5) / patch.height);
        }
    }
}

cel_status demo_arena_paint(cel_arena *arena, cel_tim tims[2], cel_error *error) {
    const size_t palettes_size = (size_t)DEMO_PAGES * 512,
                 pixels_size = (size_t)DEMO_PAGES * CEL_PAGE_TEXELS;
    uint8_t *palettes, *pixels;
    CEL_NEW(arena, palettes, palettes_size, error);
    CEL_NEW(arena, pixels, pixels_size, error);
    for (size_t page = 0; page < DEMO_PAGES; page++) {
        cel_image painted, image;
        CEL_TRY(cel_image_new(CEL_PAGE_SIDE, CEL_PAGE_SIDE, arena, &painted, error));
        paint_page((int)page, painted.pixels);
        CEL_TRY(cel_image_reduce(&painted, (cel_reduce_options){240, true}, arena, &image, error));
        for (size_t i = 0; i < image.color_count; i++)
            cel_store16(palettes + page * 512 + i * 2, cel_texel_narrow(image.palette[i], true));
        for (size_t v = 0; v < CEL_PAGE_SIDE; v++)
            memcpy(pixels + (v * DEMO_PAGES + page) * CEL_PAGE_SIDE,
                   image.indices + v * CEL_PAGE_SIDE, CEL_PAGE_SIDE);
    }
    /* As in the game, both claim to be 16-bit pictures. */
    tims[0] = (cel_tim){
        2, .pixels = {{0, DEMO_PALETTE_Y, 256, DEMO_PAGES}, {palettes, palettes_size}, 0}};
    tims[1] = (cel_tim){
        2, .pixels = {{DEMO_PAGE_X, 0, DEMO_PAGES * 128, CEL_PAGE_SIDE}, {pixels, pixels_size}, 0}};
    return CEL_OK;
}
