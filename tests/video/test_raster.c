/* The canvas rasteriser against a plain per-pixel model, on every vector path. */
#include "support/test.h"
#include "video/kernels.h"

enum {
    MAX_OBJS = 6
};

/* The colour number that one OBJ gives a pixel of the canvas. */
static unsigned model_pixel(const cel_raster_obj *item, cel_bytes tiles, bool extended, int x,
                            int y) {
    cel_obj obj = item->placed.obj;
    cel_rect box = cel_placed_area(&item->placed);
    int width = cel_obj_width(obj), height = cel_obj_height(obj), q = x - box.x, r = y - box.y;
    if (cel_obj_is_hidden(obj) || cel_obj_mode_of(obj) >= CEL_OBJ_WINDOW || q < 0 || r < 0 ||
        q >= box.width || r >= box.height)
        return 0;
    int u = cel_obj_flips_x(obj) ? width - 1 - q : q, v = cel_obj_flips_y(obj) ? height - 1 - r : r;
    if (cel_obj_is_affine(obj)) {
        cel_matrix m = item->placed.matrix;
        int dx = q - box.width / 2, dy = r - box.height / 2;
        u = ((m.pa * dx + m.pb * dy) >> 8) + width / 2;
        v = ((m.pc * dx + m.pd * dy) >> 8) + height / 2;
    }
    if (u < 0 || v < 0 || u >= width || v >= height)
        return 0;
    uint64_t address = cel_texel_address(&item->layout, u, v);
    unsigned value = address < tiles.size ? tiles.data[address] : 0;
    if (item->layout.depth == 8)
        return value && extended ? cel_obj_palette(obj) * 256 + value : value;
    value = value >> u % 2 * 4 & 15;
    return value ? cel_obj_palette(obj) * 16 + value : 0;
}

static void model_draw(cel_raster_canvas canvas, cel_bytes tiles, const cel_raster_obj *objs,
                       int count) {
    for (int at = 0; at < canvas.width * canvas.height; at++) {
        unsigned front = 4;
        for (int i = 0; i < count; i++) {
            unsigned priority = cel_obj_priority(objs[i].placed.obj);
            unsigned color =
                model_pixel(&objs[i], tiles, canvas.extended, at % canvas.width, at / canvas.width);
            if (color && priority < front) {
                front = priority;
                canvas.pixels[at] = color;
            }
        }
    }
}

static int16_t random_factor(uint64_t *seed) {
    static const int16_t edges[] = {0, 0, 1, -1, 256, -256, 128, INT16_MAX, INT16_MIN};
    int kind = test_between(seed, 0, 7), reach = kind == 1 ? INT16_MAX : 400;
    if (!kind)
        return edges[test_random(seed) % CEL_COUNT_OF(edges)];
    return (int16_t)test_between(seed, -reach, reach);
}

static cel_raster_obj random_obj(uint64_t *seed, cel_raster_canvas canvas) {
    cel_raster_obj item = {};
    cel_placed_obj *placed = &item.placed;
    placed->obj.attr0 = test_random(seed) & (test_between(seed, 0, 7) ? ~0x800u : ~0u);
    placed->obj.attr1 = test_random(seed);
    placed->obj.attr2 = test_random(seed) & ~0x3C0u;
    cel_rect box = cel_placed_area(placed);
    placed->x = test_between(seed, -box.width - 1, canvas.width + 1);
    placed->y = test_between(seed, -box.height - 1, canvas.height + 1);
    int16_t *factors[] = {&placed->matrix.pa, &placed->matrix.pb, &placed->matrix.pc,
                          &placed->matrix.pd};
    for (int i = 0; i < 4; i++)
        *factors[i] = random_factor(seed);

    cel_ncer bank = {.mapping = test_between(seed, 0, CEL_MAPPING_2D), .has_transfers = true};
    cel_ncer_cell cell = {.transfer_offset = test_between(seed, 0, 99)};
    cel_ncgr shape = {.linear = test_random(seed) & 1};
    shape.width = test_between(seed, 0, 3) ? 32 : 300;
    item.layout = cel_obj_layout(placed->obj, &bank, &cell, &shape);
    return item;
}

TEST(random_objs_equal_the_model) {
    for (uint64_t round = 0; round < 3000; round++) {
        uint64_t seed = round;
        cel_arena_mark mark = cel_arena_save(&test_arena);
        size_t size = test_between(&seed, 0, round % 16 ? 9000 : 160000);
        uint8_t *data = cel_alloc(&test_arena, size, 1);
        for (size_t i = 0; i < size; i++)
            data[i] = test_between(&seed, 0, 3) ? test_random(&seed) : 0;
        cel_bytes tiles = {data, size};

        cel_raster_canvas wanted = {.extended = round & 1};
        wanted.width = test_between(&seed, 1, round % 3 ? 140 : 12);
        wanted.height = test_between(&seed, 1, 80);
        size_t pixels = wanted.width * wanted.height;
        cel_raster_obj objs[MAX_OBJS];
        for (int i = 0; i < MAX_OBJS; i++)
            objs[i] = random_obj(&seed, wanted);
        wanted.pixels = cel_alloc(&test_arena, pixels, 2);
        memset(wanted.pixels, 0xEE, pixels * 2);
        model_draw(wanted, tiles, objs, MAX_OBJS);

        for (int path = 0; path < CEL_VECTOR_PATHS && cel_kernels_for(path); path++) {
            cel_raster_canvas drawn = wanted;
            drawn.pixels = cel_alloc(&test_arena, pixels, 2);
            memset(drawn.pixels, 0xEE, pixels * 2);
            cel_raster_draw_with(cel_kernels_for(path), drawn, tiles, objs, MAX_OBJS);
            if (memcmp(drawn.pixels, wanted.pixels, pixels * 2) != 0)
                fail_msg("round %d differs on path %d", (int)round, path);
        }
        cel_arena_rewind(&test_arena, mark);
    }
}

TEST(a_flipped_tile_is_clipped_to_the_canvas) {
    const uint8_t tile[32] = {0x21, 0x03};
    uint16_t pixels[5] = {9, 9, 9, 9, 9};
    cel_raster_obj item = {{{0, CEL_ATTR1_FLIP_X, 0x2000}, -4, 0}, {0, 4, 32, 32, 4}};
    cel_raster_draw((cel_raster_canvas){pixels, 5, 1}, (cel_bytes){tile, sizeof tile}, &item, 1);
    const uint16_t wanted[5] = {9, 0x23, 0x22, 0x21, 9};
    assert_memory_equal(pixels, wanted, sizeof wanted);
}

TEST_MAIN(TEST_CASE(random_objs_equal_the_model),
          TEST_CASE(a_flipped_tile_is_clipped_to_the_canvas))
