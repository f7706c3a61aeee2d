/* The rasteriser against a plain model that paints every pixel of every triangle in turn. */
#include "psx/polygons.h"
#include "support/scene.h"

enum {
    WIDTH = 150,
    HEIGHT = 40,
    COUNT = 60,
};

static bool covers(const cel_polygon_corner at[3], int x, int y) {
    int area =
        (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[2].x - at[0].x) * (at[1].y - at[0].y);
    for (size_t i = 0; i < 3; i++) {
        int sign = area > 0 ? 1 : -1;
        int dx = (at[(i + 1) % 3].x - at[i].x) * sign, dy = (at[(i + 1) % 3].y - at[i].y) * sign;
        int side = dx * (y - at[i].y) - dy * (x - at[i].x);
        if (side < 0 || (side == 0 && !(dy < 0 || (dy == 0 && dx > 0))))
            return false;
    }
    return area != 0;
}

/* The test's UVs follow the screen, so the right texel is known exactly. */
static uint16_t paint(const cel_polygon *polygon, const uint16_t *vram, int x, int y,
                      uint16_t behind) {
    cel_page page = polygon->page;
    int u = x + 50, per_halfword = 1 << page.packing, bits = 16 / per_halfword;
    int texel = vram[(page.y + y + 50) * 1024 + (page.x + u / per_halfword) % 1024] >>
                    u % per_halfword * bits &
                ((1 << bits) - 1);
    if (page.packing)
        texel = vram[page.palette_y * 1024 + (page.palette_x + texel) % 1024];
    int color = 0;
    for (int i = 0; i < 3; i++) {
        int f = CEL_MIN((texel >> i * 5 & 31) * polygon->tint[i] / 128, 31),
            b = behind >> i * 5 & 31;
        const int results[] = {(b + f) / 2, CEL_MIN(b + f, 31), CEL_MAX(b - f, 0),
                               CEL_MIN(b + f / 4, 31), f};
        color |= results[texel & 0x8000 ? polygon->blend : CEL_BLEND_NONE] << i * 5;
    }
    return texel ? (uint16_t)color : behind;
}

TEST(random_triangles_equal_the_model) {
    uint64_t seed = 1;
    cel_vram *vram = test_scene_alloc(1, sizeof *vram);
    for (size_t i = 0; i < CEL_VRAM_HALFWORDS; i++)
        vram->halfwords[i] = test_random(&seed) % 8 ? (uint16_t)test_random(&seed) : 0;
    for (int round = 0; round < 60; round++) {
        cel_polygon polygons[COUNT];
        for (cel_polygon *each = polygons; each < polygons + COUNT; each++) {
            uint32_t bits = test_random(&seed);
            *each = (cel_polygon){.page = cel_page_of((uint16_t)bits, (uint16_t)(bits >> 16)),
                                  .blend = test_random(&seed) % 5};
            for (size_t c = 0; c < 3; c++) {
                int step = round % 2 ? 1 : 10;
                int x = test_between(&seed, -40, 190) / step * step,
                    y = test_between(&seed, -30, 70) / step * step;
                each->corners[c] =
                    (cel_polygon_corner){(int16_t)x, (int16_t)y, (float)x + 50, (float)y + 50};
                each->tint[c] = bits % 3 ? 128 : (uint8_t)test_random(&seed);
            }
        }
        cel_rgba pixels[WIDTH * HEIGHT];
        assert_ok(cel_polygons_draw(polygons, (size_t)round + 1, vram, WIDTH, HEIGHT, &test_arena,
                                    pixels, &test_error));
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            uint16_t color = 0;
            for (int i = 0; i <= round; i++) {
                if (covers(polygons[i].corners, at % WIDTH, at / WIDTH))
                    color = paint(&polygons[i], vram->halfwords, at % WIDTH, at / WIDTH, color);
            }
            assert_int_equal(cel_color_narrow(pixels[at]), color);
        }
    }
}

TEST_MAIN(TEST_CASE(random_triangles_equal_the_model))
