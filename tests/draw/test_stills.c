#include "support/test.h"

#include <celkit/draw.h>

static cel_ncgr random_tiles(uint64_t seed, unsigned depth, size_t size) {
    uint8_t *data = cel_alloc(&test_arena, size, 1);
    for (size_t i = 0; i < size; i++)
        data[i] = (uint8_t)test_random(&seed);
    return (cel_ncgr){{data, size}, depth};
}

static unsigned texel(const cel_ncgr *tiles, size_t width, size_t tile, size_t x, size_t y) {
    size_t at = tiles->linear ? (tile / width * 8 + y) * width * 8 + tile % width * 8 + x
                              : tile * 64 + y * 8 + x;
    if (at * tiles->depth / 8 >= tiles->data.size)
        return 0;
    return tiles->depth == 8 ? tiles->data.data[at] : tiles->data.data[at / 2] >> at % 2 * 4 & 15;
}

/* Stored colour n has the value n, so that a picture tells which colours it shows. */
static cel_nclr counting_palette(size_t count, bool extended) {
    uint16_t *colors = cel_alloc(&test_arena, count, sizeof *colors);
    for (size_t i = 0; i < count; i++)
        colors[i] = (uint16_t)i;
    return (cel_nclr){colors, count, extended ? 8 : 4, extended};
}

static cel_image color(const cel_graphics *graphics, const cel_canvas *canvas) {
    cel_palette palette;
    cel_image image;
    cel_palette_resolve(graphics, &palette);
    assert_ok(cel_canvas_image(canvas, &palette, &test_arena, &image, &test_error));
    return image;
}

TEST(screens_equal_a_per_pixel_model) {
    size_t rgba_count = 0;
    for (uint64_t round = 0, seed = 1; round < 200; round++) {
        cel_ncgr tiles = random_tiles(round + 1, round & 1 ? 8 : 4, 640);
        tiles.linear = round & 2;
        tiles.width = 3;
        cel_nclr colors = counting_palette(round & 4 ? 4096 : 256, round & 4);
        uint16_t entries[12];
        cel_nscr screen = {entries, (uint16_t)test_between(&seed, 1, 4),
                           (uint16_t)test_between(&seed, 1, 3)};
        for (size_t i = 0; i < 12; i++)
            entries[i] = test_random(&seed) & 0xFC0F;
        cel_graphics graphics = {.screen = &screen, .tiles = &tiles, .palette = &colors};
        cel_canvas canvas;
        assert_ok(cel_draw_screen(&graphics, &test_arena, &canvas, &test_error));
        cel_image image = color(&graphics, &canvas);
        rgba_count += !image.indices;
        assert_int_equal(cel_image_area(&image), screen.width * screen.height * 64);
        for (size_t at = 0; at < cel_image_area(&image); at++) {
            size_t x = at % (size_t)image.width, y = at / (size_t)image.width;
            unsigned entry = entries[y / 8 * screen.width + x / 8];
            unsigned value = texel(&tiles, 3, entry & 1023, (x ^ (entry & 0x400 ? 7 : 0)) % 8,
                                   (y ^ (entry & 0x800 ? 7 : 0)) % 8);
            unsigned slot = tiles.depth == 4 || colors.extended ? entry >> 12 : 0;
            unsigned number = value ? (slot << tiles.depth) + value : 0;
            assert_int_equal(canvas.pixels[at], number);
            cel_rgba shown = cel_image_color(&image, at);
            assert_int_equal(shown.a ? cel_color_narrow(shown) : 0, number);
        }
    }
    assert_true(rgba_count > 0);
}

TEST(sheets_show_all_data_in_grey) {
    for (unsigned round = 0; round < 8; round++) {
        cel_ncgr tiles = random_tiles(1, round & 1 ? 8 : 4, 1088);
        tiles.linear = round & 2;
        unsigned width = round & 4 ? 5 : 4;
        cel_graphics graphics = {.tiles = &tiles};
        cel_canvas canvas;
        assert_ok(cel_draw_tiles(&graphics, round & 4 ? 5 : 0, &test_arena, &canvas, &test_error));
        assert_int_equal(canvas.width, width * 8);
        assert_int_equal(canvas.height, (cel_ncgr_tile_count(&tiles) + width - 1) / width * 8);
        cel_image image = color(&graphics, &canvas);
        for (size_t at = 0; at < cel_image_area(&image); at++) {
            size_t x = at % (width * 8), y = at / (width * 8);
            unsigned value = texel(&tiles, width, y / 8 * width + x / 8, x % 8, y % 8);
            assert_int_equal(image.indices[at], value);
            assert_int_equal(cel_image_color(&image, at).g, tiles.depth == 8 ? value : value * 17);
        }
    }
    assert_int_equal(cel_sheet_width(&(cel_ncgr){.data.size = 1 << 20, .width = 1}), 128);
    assert_int_equal(cel_sheet_width(&(cel_ncgr){.width = 9000}), 1);
}

TEST(a_cell_covers_the_objs_that_show) {
    cel_obj objs[] = {{0x00F8, 0x01FC, 0x3001},
                      {CEL_ATTR0_AFFINE | CEL_ATTR0_DOUBLE | 0x0400, 0, 0x3000}, /* translucent */
                      {0x0840, 0x40, 0},                                         /* window */
                      {CEL_ATTR0_DOUBLE | 0x40, 0x40, 0}};
    cel_ncer bank = {(cel_ncer_cell[]){{objs, 4}, {objs + 2, 2}}, 2};
    cel_ncgr tiles = random_tiles(2, 4, 64);
    cel_nclr colors = counting_palette(256, false);
    cel_graphics graphics = {&bank, .tiles = &tiles, .palette = &colors};
    static const int extents[2][4] = {{16, 20, 4, 8}, {8, 8, 0, 0}};
    cel_canvas canvas, extent;
    for (size_t cell = 2; cell--;) {
        assert_ok(cel_draw_cell(&graphics, cell, &test_arena, &canvas, &test_error));
        assert_int_equal(cel_cell_extent(&bank.cells[cell], &extent), cell == 0);
        assert_memory_equal(&canvas.width, extents[cell], sizeof extents[cell]);
        assert_memory_equal(&extent.width, extents[cell], sizeof extents[cell]);
    }
    cel_image image = color(&graphics, &canvas);
    assert_int_equal(image.color_count, 16);
    assert_int_equal(cel_color_narrow(image.palette[0]), 48);
    for (size_t at = 0; at < 64; at++) {
        assert_int_equal(image.indices[at / 8 * 16 + at % 8], texel(&tiles, 1, 1, at % 8, at / 8));
        assert_int_equal(image.indices[(at / 8 + 12) * 16 + at % 8 + 8],
                         texel(&tiles, 1, 0, at % 8, at / 8));
    }
    assert_fails(cel_draw_cell(&graphics, 2, &test_arena, &canvas, &test_error),
                 CEL_ERROR_NOT_FOUND, "no cell 2; the file has 2 cells");
}

TEST(slots_that_the_file_lacks_borrow_its_colours) {
    static const struct {
        size_t stored_rows;
        unsigned palette_row;
        int slots[3], rows[3]; /* those used, and the stored rows that they show */
    } cases[] = {
        {3, 0, {0, 1, 2}, {0, 1, 2}},   {3, 0, {2, 3, 4}, {0, 1, 2}},
        {2, 0, {0, 5, 6}, {0, 0, 1}},   {1, 0, {1, 4, 9}, {0, 0, 0}},
        {16, 2, {0, 1, 15}, {2, 3, 1}}, {0, 0, {0, 1, 2}, {-1, -1, -1}},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        uint16_t entries[3];
        for (size_t n = 0; n < 3; n++)
            entries[n] = (uint16_t)(cases[i].slots[n] << 12);
        cel_nclr colors = counting_palette(16 * cases[i].stored_rows, false);
        cel_graphics graphics = {.screen = &(cel_nscr){entries, 3, 1},
                                 .tiles = &(cel_ncgr){.depth = 4},
                                 .palette = &colors,
                                 .palette_row = cases[i].palette_row};
        cel_palette palette;
        cel_palette_resolve(&graphics, &palette);
        for (size_t n = 0; n < 3; n++)
            assert_int_equal(palette.stored[cases[i].slots[n] * 16 + 15],
                             cases[i].rows[n] * 16 + 15);
    }
}

TEST(huge_screens_are_refused) {
    cel_graphics graphics = {.screen = &(cel_nscr){NULL, 8191, 8191},
                             .tiles = &(cel_ncgr){.depth = 4}};
    cel_canvas canvas;
    assert_fails(cel_draw_screen(&graphics, &test_arena, &canvas, &test_error), CEL_ERROR_LIMIT,
                 "65528 x 65528");
}

TEST_MAIN(TEST_CASE(screens_equal_a_per_pixel_model), TEST_CASE(sheets_show_all_data_in_grey),
          TEST_CASE(a_cell_covers_the_objs_that_show),
          TEST_CASE(slots_that_the_file_lacks_borrow_its_colours),
          TEST_CASE(huge_screens_are_refused))
