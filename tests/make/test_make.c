#include "image/image.h"
#include "support/artwork.h"
#include "support/test.h"

static cel_made made;

static cel_artwork generate(uint64_t seed, test_art_shape shape) {
    cel_artwork art;
    assert_ok(test_art_generate(&seed, shape, &test_arena, &art, &test_error));
    return art;
}

/* Opaque pictures with the origin at their corner, in which no two tiles are alike. */
static cel_artwork noise(int pictures, int width, int height, int colors) {
    cel_artwork art = generate(1, (test_art_shape){pictures, width, height, 1});
    uint64_t seed = 2;
    for (int i = 0; i < pictures; i++) {
        art.pictures[i].origin_x = art.pictures[i].origin_y = 0;
        for (int at = 0; at < width * height; at++)
            art.pictures[i].image.pixels[at] = cel_color_widen(test_between(&seed, 0, colors - 1));
    }
    return art;
}

static cel_status try_make(const cel_artwork *art, cel_make_options options) {
    return cel_make(art, &options, &test_arena, &made, &test_error);
}

static void make(const cel_artwork *art, cel_make_options options) {
    assert_ok(try_make(art, options));
    assert_ok(test_made_check(art, &made, &test_arena, &test_error));
}

static void expect_cost(size_t tiles, size_t objs) {
    assert_int_equal(cel_ncgr_tile_count(&made.tiles), tiles);
    assert_int_equal(test_count_objs(&made.cells), objs);
}

static void copy_part(const cel_image *from, cel_rect part, bool mirrored, cel_image *to, int left,
                      int top) {
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            memcpy(cel_image_at(to, left + x, top + y),
                   cel_image_at(from, part.x + (mirrored ? part.width - 1 - x : x), part.y + y), 4);
}

TEST(random_art_is_redrawn_exactly) {
    int refused = 0;
    for (uint64_t round = 0, seed = 9; round < 250; round++) {
        cel_arena_mark mark = cel_arena_save(&test_arena);
        int side = round % 16 ? 70 : 300;
        test_art_shape shape = {test_between(&seed, 1, round % 16 ? 10 : 2)};
        shape.width = test_between(&seed, 1, side * 3 / 2);
        shape.height = test_between(&seed, 1, side);
        shape.colors = test_between(&seed, 1, round % 3 ? 60 : 900);
        cel_make_options options = {.depth = 4 * (round % 3), .has_mapping = round % 2};
        options.mapping = test_between(&seed, 0, CEL_MAPPING_2D);
        options.transfer = options.mapping != CEL_MAPPING_2D && round % 5 == 0;
        options.obj_cost = 1u << test_between(&seed, 0, 12);
        cel_artwork art = generate(round, shape);
        if (try_make(&art, options) == CEL_ERROR_REFUSED && options.has_mapping) {
            refused++;
        } else {
            make(&art, options);
            assert_true(!options.has_mapping || made.cells.mapping == options.mapping);
            assert_true(!options.depth || made.tiles.depth == options.depth);
        }
        for (size_t i = 0; options.transfer && test_error.status == CEL_OK && i < art.picture_count;
             i++) {
            const cel_ncer_cell *cell = &made.cells.cells[i];
            assert_true(cel_cell_reach(&made.cells, cell, &made.tiles) <=
                        cell->transfer_offset + cell->transfer_size);
        }
        test_error.status = CEL_OK;
        cel_arena_rewind(&test_arena, mark);
    }
    assert_in_range(refused, 0, 12);
}

TEST(threads_do_not_change_the_result) {
    cel_artwork art = generate(4, (test_art_shape){24, 48, 48, 30});
    cel_bytes files[2];
    for (unsigned i = 0; i < 2; i++) {
        make(&art, (cel_make_options){.threads = 1 + 3 * i});
        assert_ok(cel_ncer_write(&made.cells, &test_arena, &files[i], &test_error));
    }
    assert_bytes_equal(files[0], files[1]);
}

TEST(objs_follow_the_pixels_not_the_canvas) {
    cel_artwork source = noise(1, 32, 16, 15), art = noise(2, 100, 100, 1);
    for (int i = 0; i < 2; i++)
        memset(art.pictures[i].image.pixels, 0, 100 * 100 * 4);
    copy_part(&source.pictures->image, (cel_rect){0, 0, 32, 16}, false, &art.pictures->image, 3, 5);
    copy_part(&source.pictures->image, (cel_rect){1, 1, 8, 8}, false, &art.pictures->image, 86, 91);
    make(&art, (cel_make_options){});
    expect_cost(9, 2);
    assert_int_equal(made.cells.cells[1].obj_count, 0);
}

TEST(repeated_and_mirrored_parts_are_stored_once) {
    cel_artwork art = noise(3, 32, 32, 15);
    cel_rect all = {0, 0, 32, 32};
    copy_part(&art.pictures[0].image, all, false, &art.pictures[1].image, 0, 0);
    copy_part(&art.pictures[0].image, all, true, &art.pictures[2].image, 0, 0);
    for (int transfer = 0; transfer < 2; transfer++) {
        make(&art, (cel_make_options){.transfer = transfer});
        expect_cost(16, 3);
    }
    art = noise(1, 128, 32, 15);
    copy_part(&art.pictures->image, (cel_rect){0, 0, 64, 32}, true, &art.pictures->image, 64, 0);
    make(&art, (cel_make_options){});
    expect_cost(32, 2);

    /* A head that moves by a few pixels on bodies that differ. */
    art = noise(4, 64, 64, 15);
    for (int i = 1; i < 4; i++)
        copy_part(&art.pictures[0].image, (cel_rect){0, 0, 64, 32}, i == 2, &art.pictures[i].image,
                  0, i == 3 ? 0 : 3 * i);
    make(&art, (cel_make_options){});
    assert_in_range(cel_ncgr_tile_count(&made.tiles), 32 + 4 * 32, 32 + 4 * 32 + 16);
}

TEST(a_recoloured_picture_takes_another_row) {
    cel_artwork art = noise(2, 32, 32, 15);
    for (int at = 0; at < 32 * 32; at++) {
        art.pictures[1].image.pixels[at] = art.pictures[0].image.pixels[at];
        art.pictures[1].image.pixels[at].b = 255;
    }
    make(&art, (cel_make_options){});
    expect_cost(16, 2);
    assert_int_equal(made.palette.color_count, 32);
}

TEST(many_colours_take_depth_layers_or_extended_rows) {
    cel_artwork art = noise(1, 32, 32, 240);
    make(&art, (cel_make_options){});
    assert_int_equal(made.tiles.depth, 8);
    make(&art, (cel_make_options){.depth = 4});
    assert_int_equal(made.palette.color_count, 256);
    art = noise(1, 64, 64, 700);
    make(&art, (cel_make_options){});
    assert_true(made.palette.extended);
    assert_fails(try_make(&art, (cel_make_options){.depth = 4}), CEL_ERROR_REFUSED,
                 "16 rows at 4 bits hold 240");
    art = noise(1, 128, 128, 30000);
    assert_fails(try_make(&art, (cel_make_options){}), CEL_ERROR_REFUSED, "use --reduce");
    assert_ok(try_make(&art, (cel_make_options){.most_colors = 15}));
    assert_int_equal(made.palette.color_count, 16);
}

TEST(indexed_art_keeps_its_palette_order) {
    cel_rgba colors[40] = {{8, 8, 8, 0}};
    for (int i = 1; i < 40; i++)
        colors[i] = cel_color_widen(i == 9 ? 3 : i);
    uint8_t indices[8] = {9, 3, 0, 1};
    cel_artwork_picture picture = {{8, 1, indices, .palette = colors, .color_count = 40}};
    cel_artwork art = {&picture, 1};
    make(&art, (cel_make_options){});
    assert_memory_equal(made.tiles.data.data, "\x39\x10", 2);
    assert_int_equal(made.palette.colors[15], 15);
    cel_nclr same = made.palette;
    make(&art, (cel_make_options){.palette = &same});
    assert_memory_equal(made.tiles.data.data, "\x39\x10", 2);
    indices[4] = 32; /* which 4 bits cannot select */
    make(&art, (cel_make_options){});
    assert_int_equal(made.tiles.depth, 4);
    make(&art, (cel_make_options){.depth = 8});
    assert_memory_equal(made.tiles.data.data, indices, 8);
}

TEST(a_fixed_palette_is_kept) {
    uint16_t colors[32], slots[2] = {5, 2};
    for (int i = 0; i < 32; i++)
        colors[i] = i < 16 ? 0x7C00 + i : 31 - i;
    cel_nclr palette = {colors, 32, 4, .has_slots = true, .slots = slots, .slot_count = 2};
    cel_artwork art = noise(1, 16, 16, 15);
    make(&art, (cel_make_options){.palette = &palette});
    assert_int_equal(cel_obj_palette(made.cells.cells->objs[0]), 2);
    assert_ptr_equal(made.palette.colors, colors);

    art.pictures->image.pixels[16 + 3] = cel_color_widen(15); /* only as entry 0 of a row */
    assert_fails(try_make(&art, (cel_make_options){.palette = &palette}), CEL_ERROR_REFUSED,
                 "picture 0: pixel (3, 1) is #7B0000");
    assert_ok(try_make(&art, (cel_make_options){.palette = &palette, .nearest = true}));
    art.pictures->image.pixels[16 + 3] = cel_color_widen(14);
    assert_ok(test_made_check(&art, &made, &test_arena, &test_error));
}

TEST(half_an_alpha_is_opaque) {
    cel_artwork art = noise(1, 16, 16, 3);
    for (int at = 0; at < 16 * 16; at++)
        art.pictures->image.pixels[at].a = art.pictures->image.pixels[at].r == 16 ? 127 : 128;
    make(&art, (cel_make_options){});
}

TEST(the_whole_reach_of_a_cell_can_be_used) {
    cel_artwork art = noise(2, 575, 319, 1);
    for (int i = 0; i < 2; i++) {
        art.pictures[i].origin_x = 256;
        art.pictures[i].origin_y = 128;
    }
    make(&art, (cel_make_options){});
    art.pictures[1].origin_y = 129;
    art.pictures[1].name = "tall.png";
    assert_fails(try_make(&art, (cel_make_options){}), CEL_ERROR_REFUSED,
                 "from (-256, -129) to (318, 189)");
    assert_string_equal(test_error.where, "tall.png");
}

TEST(what_does_not_fit_is_refused) {
    cel_artwork art = noise(17, 64, 64, 15);
    make(&art, (cel_make_options){});
    assert_int_equal(made.cells.mapping, CEL_MAPPING_1D_64);
    assert_fails(try_make(&art, (cel_make_options){.has_mapping = true}), CEL_ERROR_REFUSED,
                 "32 KiB");
    art = noise(65, 64, 64, 200);
    assert_fails(try_make(&art, (cel_make_options){.depth = 8}), CEL_ERROR_REFUSED, "--transfer");
    make(&art, (cel_make_options){.depth = 8, .transfer = true});
    art = noise(1, 256, 190, 200);
    assert_fails(try_make(&art, (cel_make_options){.depth = 4}), CEL_ERROR_REFUSED,
                 "OBJs, and the console has 128");
}

TEST(options_are_checked) {
    cel_artwork art = noise(1, 8, 8, 1), none = {};
    cel_nclr palette = {};
    const cel_make_options wrong[] = {
        {.depth = 5},
        {.mapping = 5},
        {.most_colors = 256},
        {.obj_cost = 65537},
        {.palette = &palette, .most_colors = 3},
        {.has_mapping = true, .mapping = CEL_MAPPING_2D, .transfer = true}};
    for (size_t i = 0; i < CEL_COUNT_OF(wrong); i++)
        assert_int_equal(try_make(&art, wrong[i]), CEL_ERROR_ARGUMENT);
    assert_fails(cel_make(&none, NULL, &test_arena, &made, &test_error), CEL_ERROR_ARGUMENT,
                 "no pictures");
    assert_fails(try_make(&art, (cel_make_options){.palette = &palette, .nearest = true}),
                 CEL_ERROR_REFUSED, "lacks");
}

TEST_MAIN(TEST_CASE(random_art_is_redrawn_exactly), TEST_CASE(threads_do_not_change_the_result),
          TEST_CASE(objs_follow_the_pixels_not_the_canvas),
          TEST_CASE(repeated_and_mirrored_parts_are_stored_once),
          TEST_CASE(a_recoloured_picture_takes_another_row),
          TEST_CASE(many_colours_take_depth_layers_or_extended_rows),
          TEST_CASE(indexed_art_keeps_its_palette_order), TEST_CASE(a_fixed_palette_is_kept),
          TEST_CASE(half_an_alpha_is_opaque), TEST_CASE(the_whole_reach_of_a_cell_can_be_used),
          TEST_CASE(what_does_not_fit_is_refused), TEST_CASE(options_are_checked))
