/* Screens, sheets and colours. */
#include "support/edit_trial.h"

static const cel_rgba alien = {8, 248, 8, 255};

static cel_edit_set make_screen(const char *values, const uint16_t *entries, uint16_t width) {
    cel_nscr screen = {cel_duplicate(&test_arena, entries, width * sizeof *entries), width, 1};
    return (cel_edit_set){"screen", NULL, cel_duplicate(&test_arena, &screen, sizeof screen),
                          test_flat_tiles(values), test_distinct_palette(64)};
}

static cel_status try_one(const cel_edit_set *set, cel_edit edit) {
    return test_edit_trial(set, 1, &edit, 1, NULL);
}

static cel_status apply(const cel_edit_set *sets, size_t count, cel_edit edit,
                        cel_color_rule rule) {
    return cel_edit_pictures(sets, count, &edit, 1, &(cel_edit_options){rule}, &test_arena,
                             &test_error);
}

static cel_edit dotted(const cel_edit_set *set, int x, int y, cel_rgba color) {
    cel_edit edit = test_edit_of(set, 0, 0);
    test_fill(&edit, (cel_rect){x, y, 1, 1}, color);
    return edit;
}

static void assert_pixel(const cel_edit_set *set, int x, cel_rgba color) {
    assert_int_equal(cel_color_narrow(test_draw(set, 0).image.pixels[x]), cel_color_narrow(color));
}

TEST(tiles_are_shared_with_flips_and_rows) {
    cel_edit_set set = make_screen("1", (uint16_t[]){0, 0, 0, 0}, 4);
    cel_edit edit = dotted(&set, 0, 0, test_color(&set, 2));
    test_fill(&edit, (cel_rect){15, 7, 1, 1}, test_color(&set, 2));
    test_fill(&edit, (cel_rect){16, 0, 8, 8}, test_color(&set, 33));
    assert_ok(try_one(&set, edit));
    assert_memory_equal(set.screen->entries, ((uint16_t[]){1, 0x0C01, 0x2000, 0}), 8);
    assert_int_equal(set.tiles->data.size, 64);
    assert_fails(try_one(&set, dotted(&set, 25, 1, test_color(&set, 34))), CEL_ERROR_REFUSED,
                 "shares no palette row");
}

TEST(many_screens_take_turns_with_one_tile_file) {
    enum {
        SCREENS = 60
    };
    cel_edit_set sets[SCREENS];
    cel_edit edits[SCREENS];
    for (size_t i = 0; i < SCREENS; i++) {
        sets[i] = make_screen("1", (uint16_t[]){0}, 1);
        sets[i].tiles = sets[0].tiles;
        edits[i] = test_edit_of(sets, i, 0);
        test_fill(&edits[i], (cel_rect){(int)i % 4, (int)i / 4 % 4, 1, 1},
                  test_color(sets, 2 + (unsigned)i / 16));
    }
    assert_ok(test_edit_trial(sets, SCREENS, edits, SCREENS, NULL));
    /* The last one has the first tile to itself by then. */
    assert_int_equal(cel_ncgr_tile_count(sets->tiles), SCREENS);
    assert_int_equal(sets[SCREENS - 1].screen->entries[0], 0);
}

TEST(a_screen_grows_with_its_picture) {
    cel_edit_set set = make_screen("1", (uint16_t[]){0}, 1);
    set.tiles->width = set.tiles->position.width = set.tiles->height = set.tiles->position.height =
        1;
    test_messages messages;
    cel_edit_options options = {.reporter = test_listen(&messages)};
    cel_edit edit = test_edit_of(&set, 0, 0);
    test_enlarge(&edit, 0, 0, 3, 0);
    assert_ok(test_edit_trial(&set, 1, &edit, 1, &options));
    assert_non_null(strstr(messages.text, "grew from 1 x 1 to 2 x 1 tiles"));
    assert_int_equal(set.tiles->position.height, 2);
    test_enlarge(&edit, 0, 0, 65520, 0);
    assert_fails(try_one(&set, edit), CEL_ERROR_REFUSED, "at most 65528 pixels");
    edit.moves_origin = true;
    assert_fails(try_one(&set, edit), CEL_ERROR_ARGUMENT, "only a cell");
}

TEST(a_full_screen_gives_up_repeated_tiles) {
    uint64_t seed = 1;
    uint16_t entries[1025] = {};
    for (uint16_t i = 0; i < 1024; i++)
        entries[i + 1] = i;
    cel_edit_set set = make_screen("", entries, 1025);
    set.tiles = test_noise_tiles(&seed, 1024 * 32, 4);
    cel_edit edit = test_edit_of(&set, 0, 0);
    test_fill(&edit, (cel_rect){0, 0, 8, 8}, test_color(&set, 1));
    assert_fails(try_one(&set, edit), CEL_ERROR_REFUSED, "among the 1024 tile numbers");
    uint8_t *data = (uint8_t *)set.tiles->data.data;
    memcpy(data + 900 * 32, data + 5 * 32, 32);
    edit = test_edit_of(&set, 0, 0);
    test_fill(&edit, (cel_rect){0, 0, 8, 8}, test_color(&set, 1));
    assert_ok(try_one(&set, edit));
    assert_int_equal(set.screen->entries[0], 900);

    set.screen->entries[0] = 0;
    assert_ok(try_one(&set, dotted(&set, 0, 0, test_color(&set, 15))));
    assert_int_equal(set.screen->entries[0], 900);
}

TEST(a_row_of_a_shared_screen_is_not_changed_under_another_user) {
    cel_edit_set sets[2] = {make_screen("1", (uint16_t[]){0}, 1)};
    sets[1] = sets[0];
    sets[1].name = "night";
    sets[1].tiles = test_flat_tiles("2");
    cel_edit edit = test_edit_of(sets, 0, 0);
    test_fill(&edit, (cel_rect){0, 0, 8, 8}, test_color(sets, 17));
    assert_fails(test_edit_trial(sets, 2, &edit, 1, NULL), CEL_ERROR_REFUSED,
                 "would also change picture 0 of night");
}

TEST(a_sheet_grows_downward_only) {
    cel_edit_set set = {"sheet", .tiles = test_flat_tiles("12")};
    set.tiles->width = 2;
    set.tiles->height = 1;
    cel_edit edit = test_edit_of(&set, 0, 0);
    test_enlarge(&edit, 0, 0, 8, 8);
    test_fill(&edit, (cel_rect){0, 8, 8, 8}, test_color(&set, 3));
    assert_ok(try_one(&set, edit));
    assert_bytes_equal(set.tiles->data, test_flat_tiles("1230")->data);
    test_fill(&edit, (cel_rect){17, 2, 1, 1}, test_color(&set, 3));
    assert_fails(try_one(&set, edit), CEL_ERROR_REFUSED, "pixel (17, 2): a sheet wider than 16");
}

TEST(saving_again_changes_nothing) {
    cel_edit_set set = make_screen("0123", (uint16_t[]){0, 1, 2, 3}, 4);
    set.palette->colors[2] = set.palette->colors[1];
    set.palette->colors[3] = set.palette->colors[0] = 0x1234;
    for (int way = 0; way < 4; way++) {
        cel_edit edit = test_edit_of(&set, 0, 0);
        edit.picture.lacks_alpha = way == 2;
        edit.picture.color_keyed = way == 3;
        for (size_t at = 0; at < cel_image_area(&edit.picture); at++) {
            cel_rgba *pixel = &edit.picture.pixels[at];
            pixel->r &= way == 1 ? 0xF8 : 0xFF;
            if (way == 2)
                pixel->a = 255;
            if (way == 3 && cel_color_narrow(*pixel) == 0x1234)
                pixel->a = 0;
        }
        bool differs;
        const uint8_t *data = set.tiles->data.data;
        assert_ok(cel_edit_differs(&set, &edit, &test_arena, &differs, &test_error));
        assert_ok(apply(&set, 1, edit, CEL_COLORS_FIT));
        assert_true(!differs && set.tiles->data.data == data);
    }
}

TEST(doubtful_pixels_are_reported) {
    cel_edit_set set = make_screen("11", (uint16_t[]){0, 1}, 2);
    cel_edit edit = dotted(&set, 1, 0, test_color(&set, 0));
    assert_fails(try_one(&set, edit), CEL_ERROR_REFUSED, "only as the transparent entry");
    test_messages messages;
    cel_edit_options options = {.reporter = test_listen(&messages)};
    edit.picture.lacks_alpha = true;
    edit.picture.pixels[2].a = 200;
    edit.picture.height = 7;
    assert_ok(cel_edit_pictures(&set, 1, &edit, 1, &options, &test_arena, &test_error));
    assert_int_equal(set.tiles->data.data[0], 0x01);
    assert_non_null(strstr(messages.text, "1 partly transparent pixel, the first at (2, 0)"));
    assert_non_null(strstr(messages.text, "so #000000 stands for it"));
    assert_non_null(strstr(messages.text, "erased 16 pixels"));
}

TEST(an_index_chooses_among_equal_colours) {
    cel_edit_set set = make_screen("1", (uint16_t[]){0}, 1);
    set.palette->colors[7] = set.palette->colors[4];
    cel_rgba colors[8] = {[1] = test_color(&set, 1), [7] = test_color(&set, 7)};
    uint8_t indices[64];
    memset(indices, 7, sizeof indices);
    assert_ok(try_one(&set, (cel_edit){.picture = {8, 8, indices, NULL, colors, 8}}));
    assert_bytes_equal(set.tiles->data, test_flat_tiles("7")->data);
}

TEST(a_missing_colour_is_named_or_mapped) {
    cel_edit_set set = make_screen("1", (uint16_t[]){0}, 1);
    set.palette->colors[9] = 29 << 5;
    cel_edit edit = dotted(&set, 3, 0, alien);
    assert_fails(try_one(&set, edit), CEL_ERROR_REFUSED,
                 "pixel (3, 0): the colour #08F808 (8, 248, 8) is not in the palette; the nearest "
                 "is #00EF00");
    assert_ok(apply(&set, 1, edit, CEL_COLORS_NEAREST));
    assert_pixel(&set, 3, test_color(&set, 9));
    set.palette->color_count = 0;
    set.tiles = test_flat_tiles("0");
    assert_fails(apply(&set, 1, dotted(&set, 3, 0, alien), CEL_COLORS_FIT), CEL_ERROR_REFUSED,
                 "the palette has no row 0");
}

TEST(a_palette_that_is_loaded_elsewhere_offers_only_those_rows) {
    cel_edit_set set = make_screen("1", (uint16_t[]){0x5000}, 1);
    cel_edit edit = test_edit_of(&set, 0, 0);
    test_fill(&edit, (cel_rect){0, 0, 8, 8}, test_color(&set, 17));
    assert_fails(try_one(&set, edit), CEL_ERROR_REFUSED, "is not in the palette");
}

TEST(old_colours_mean_the_edited_palette) {
    cel_edit_set set = make_screen("1", (uint16_t[]){0}, 1);
    cel_edit edit = dotted(&set, 0, 0, test_color(&set, 2));
    test_fill(&edit, (cel_rect){1, 0, 1, 1}, alien);
    edit.drawn_with = test_distinct_palette(64);
    set.palette->colors[1] = 1;
    set.palette->colors[2] = 2;
    set.palette->colors[3] = cel_color_narrow(alien);
    assert_ok(apply(&set, 1, edit, CEL_COLORS_EXACT));
    assert_int_equal(cel_load32(set.tiles->data.data), 0x11111132);
}

TEST(fit_takes_free_entries_first) {
    cel_edit_set sets[2] = {make_screen("1", (uint16_t[]){0}, 1),
                            make_screen("F", (uint16_t[]){0}, 1)};
    sets[1].palette = sets[0].palette;
    cel_nclr *expected = test_distinct_palette(64);
    expected->colors[14] = cel_color_narrow(alien);
    cel_edit edit = dotted(sets, 0, 0, alien);
    assert_ok(test_edit_trial(sets, 2, &edit, 1, &(cel_edit_options){CEL_COLORS_FIT}));
    assert_memory_equal(sets->palette->colors, expected->colors, 128);

    const uint8_t *data = sets[1].tiles->data.data;
    edit = test_edit_of(sets, 1, 0);
    test_fill(&edit, (cel_rect){0, 0, 8, 8}, (cel_rgba){255, 0, 0, 255});
    assert_ok(test_edit_trial(sets, 2, &edit, 1, &(cel_edit_options){CEL_COLORS_FIT}));
    assert_true(sets[1].tiles->data.data == data && sets->palette->colors[15] == 31);
}

TEST(fit_merges_alike_colours_in_every_user) {
    uint16_t entries[15] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
    for (size_t count = 2; count <= 3; count++) {
        cel_edit_set sets[3];
        sets[0] = make_screen("1", entries, 1);
        sets[1] = make_screen("123456789ABCDEF", entries, 15);
        sets[1].palette = sets[0].palette;
        sets->palette->colors[9] = sets->palette->colors[4];
        /* With this third user, the second's tiles must keep their values. */
        sets[2] = sets[1];
        sets[2].palette = test_distinct_palette(16);
        const uint8_t *data = sets[1].tiles->data.data;
        cel_edit edit = dotted(sets, 0, 0, alien);
        if (count == 2)
            assert_ok(test_edit_trial(sets, 2, &edit, 1, &(cel_edit_options){CEL_COLORS_FIT}));
        else
            assert_ok(apply(sets, 3, edit, CEL_COLORS_FIT));
        assert_int_equal(sets[1].tiles->data.data == data, count == 3);
    }
}

TEST(a_picture_becomes_a_new_sheet) {
    cel_edit_set source = make_screen("012", (uint16_t[]){0, 1, 2}, 3);
    cel_image picture = test_draw(&source, 0).image;
    cel_ncgr tiles;
    cel_nclr palette;
    cel_sheet_options options = {};
#define CONVERT()                                                                                  \
    cel_sheet_from_image(&picture, &options, &test_arena, &tiles, &palette, &test_error)
    assert_ok(CONVERT());
    assert_bytes_equal(tiles.data, source.tiles->data);
    assert_memory_equal(palette.colors + 1, source.palette->colors + 1, 4);

    options = (cel_sheet_options){.linear = true, .palette = source.palette};
    picture.pixels[1] = test_color(&source, 40);
    assert_ok(CONVERT());
    assert_true(tiles.depth == 8 && tiles.data.data[1] == 40 && tiles.data.data[16] == 2);

    options.depth = 4;
    assert_fails(CONVERT(), CEL_ERROR_REFUSED, "pixel (1, 0)");

    for (unsigned i = 0; i < 20; i++)
        picture.pixels[i] = test_color(&source, i + 1);
    options = (cel_sheet_options){.depth = 4};
    assert_fails(CONVERT(), CEL_ERROR_REFUSED, "more than the 15 colours");
    options.colors = CEL_COLORS_FIT;
    assert_ok(CONVERT());
    assert_ok(
        cel_image_reduce(&picture, (cel_reduce_options){}, &test_arena, &picture, &test_error));
    options.depth = 0;
    assert_ok(CONVERT());
    assert_memory_equal(tiles.data.data, picture.indices, 8);
    options.depth = 4; /* which the indices do not fit */
    assert_ok(CONVERT());
    assert_int_equal(palette.color_count, 16);
    assert_ok(cel_sheet_from_image(&picture, NULL, &test_arena, &tiles, &palette, &test_error));
    assert_int_equal(tiles.depth, 8);
    options.depth = 2;
    assert_fails(CONVERT(), CEL_ERROR_ARGUMENT, "4 or 8");
    options.depth = 8;
    picture.height = 7;
    assert_fails(CONVERT(), CEL_ERROR_REFUSED, "multiples of 8");
}

TEST_MAIN(TEST_CASE(tiles_are_shared_with_flips_and_rows),
          TEST_CASE(many_screens_take_turns_with_one_tile_file),
          TEST_CASE(a_screen_grows_with_its_picture),
          TEST_CASE(a_full_screen_gives_up_repeated_tiles),
          TEST_CASE(a_row_of_a_shared_screen_is_not_changed_under_another_user),
          TEST_CASE(a_sheet_grows_downward_only), TEST_CASE(saving_again_changes_nothing),
          TEST_CASE(doubtful_pixels_are_reported), TEST_CASE(an_index_chooses_among_equal_colours),
          TEST_CASE(a_missing_colour_is_named_or_mapped),
          TEST_CASE(a_palette_that_is_loaded_elsewhere_offers_only_those_rows),
          TEST_CASE(old_colours_mean_the_edited_palette), TEST_CASE(fit_takes_free_entries_first),
          TEST_CASE(fit_merges_alike_colours_in_every_user),
          TEST_CASE(a_picture_becomes_a_new_sheet))
