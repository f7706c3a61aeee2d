#include "support/edit_trial.h"

static const cel_rgba clear = {};

#define SPRITE(mapping, values, counts, ...)                                                       \
    (cel_edit_set) {                                                                               \
        "sprite", test_bank(mapping, (cel_obj[]){__VA_ARGS__}, counts, CEL_COUNT_OF(counts)),      \
            NULL, test_flat_tiles(values), test_distinct_palette(64)                               \
    }

static const size_t one[] = {1}, two[] = {2}, one_each[] = {1, 1};

static cel_edit painted(const cel_edit_set *sets, size_t set, size_t cell, cel_rect rect,
                        unsigned number) {
    cel_edit edit = test_edit_of(sets, set, cell);
    test_enlarge(&edit, 0, 0, CEL_MAX(rect.x + rect.width - edit.picture.width, 0),
                 CEL_MAX(rect.y + rect.height - edit.picture.height, 0));
    test_fill(&edit, rect, number ? test_color(&sets[set], number) : clear);
    return edit;
}

static cel_status try_one(const cel_edit_set *set, cel_edit edit) {
    return test_edit_trial(set, 1, &edit, 1, NULL);
}

TEST(a_pixel_changes_one_texel_through_flips) {
    cel_obj obj = test_obj_at(-8, 0, 16, 8, 1, 0);
    obj.attr1 |= CEL_ATTR1_FLIP_X | CEL_ATTR1_FLIP_Y;
    cel_edit_set set = SPRITE(CEL_MAPPING_1D_32, "9119", one, obj);
    const cel_ncer_cell *cells = set.cells->cells;
    cel_ncgr *expected = test_flat_tiles("9119");
    ((uint8_t *)expected->data.data)[3 * 32 - 1] = 0x51;
    assert_ok(try_one(&set, painted(&set, 0, 0, (cel_rect){0, 0, 1, 1}, 5)));
    assert_bytes_equal(set.tiles->data, expected->data);
    assert_ptr_equal(set.cells->cells, cells);
}

TEST(painting_keeps_hidden_pixels_and_erasing_goes_through) {
    cel_edit_set set = SPRITE(CEL_MAPPING_1D_32, "12", two, test_obj_at(0, 0, 8, 8, 0, 0),
                              test_obj_at(0, 0, 8, 8, 1, 0));
    assert_ok(try_one(&set, painted(&set, 0, 0, (cel_rect){0, 0, 8, 8}, 3)));
    assert_bytes_equal(set.tiles->data, test_flat_tiles("32")->data);
    assert_ok(try_one(&set, painted(&set, 0, 0, (cel_rect){0, 0, 8, 8}, 0)));
    assert_bytes_equal(set.tiles->data, test_flat_tiles("00")->data);
}

TEST(a_shared_tile_is_split_unless_its_users_agree) {
    cel_obj obj = test_obj_at(0, 0, 8, 8, 0, 0);
    cel_edit_set set = SPRITE(CEL_MAPPING_1D_64, "1", one_each, obj, obj);
    cel_rect all = {0, 0, 8, 8};
    cel_edit both[] = {painted(&set, 0, 0, all, 2), painted(&set, 0, 1, all, 2)};
    assert_ok(test_edit_trial(&set, 1, both, 2, NULL));
    assert_bytes_equal(set.tiles->data, test_flat_tiles("2")->data);

    test_messages messages;
    cel_edit_options options = {.reporter = test_listen(&messages)};
    cel_edit edit = painted(&set, 0, 1, all, 3);
    assert_ok(test_edit_trial(&set, 1, &edit, 1, &options));
    assert_bytes_equal(set.tiles->data, test_flat_tiles("203")->data);
    assert_string_equal(messages.text, "sprite: tile memory grew from 32 to 96 bytes (+64)\n");
}

TEST(another_row_recolours_an_obj_or_adds_one_in_front) {
    cel_edit_set set = SPRITE(CEL_MAPPING_1D_32, "11", one, test_obj_at(0, 0, 16, 8, 0, 0));
    const uint8_t *data = set.tiles->data.data;
    assert_ok(try_one(&set, painted(&set, 0, 0, (cel_rect){0, 0, 16, 8}, 17)));
    assert_ptr_equal(set.tiles->data.data, data);
    assert_int_equal(cel_obj_palette(set.cells->cells->objs[0]), 1);

    assert_ok(try_one(&set, painted(&set, 0, 0, (cel_rect){0, 0, 8, 8}, 37)));
    assert_bytes_equal(set.tiles->data, test_flat_tiles("115")->data);
    assert_int_equal(cel_obj_palette(set.cells->cells->objs[0]), 2);
}

TEST(a_wider_label_gains_an_obj_and_keeps_the_box_convention) {
    cel_edit_set set = SPRITE(CEL_MAPPING_1D_32, "11", one, test_obj_at(-8, -4, 16, 8, 0, 0));
    set.cells->cells->box = (cel_ncer_box){-8, -4, 8, 4};
    test_messages messages;
    cel_edit_options options = {.reporter = test_listen(&messages)};
    cel_edit edit = painted(&set, 0, 0, (cel_rect){16, 0, 32, 8}, 2);
    assert_ok(test_edit_trial(&set, 1, &edit, 1, &options));
    assert_memory_equal(&set.cells->cells->box, (&(cel_ncer_box){-8, -4, 40, 4}), 8);
    assert_int_equal(set.cells->cells->attributes, CEL_CELL_HAS_BOX | 10);
    assert_non_null(strstr(messages.text, "the OBJ count went from 1 to 2"));
}

TEST(a_moved_origin_moves_the_objs) {
    cel_edit_set set = SPRITE(CEL_MAPPING_1D_32, "12", one, test_obj_at(0, 0, 16, 8, 0, 0));
    const uint8_t *data = set.tiles->data.data;
    cel_edit edit = test_edit_of(&set, 0, 0);
    edit.moves_origin = true;
    edit.origin_x = 8;
    edit.origin_y = 30;
    assert_ok(try_one(&set, edit));
    assert_ptr_equal(set.tiles->data.data, data);
    assert_memory_equal(&set.cells->cells->box, (&(cel_ncer_box){-8, -30, 7, -23}), 8);
    edit.origin_y = 200;
    assert_fails(try_one(&set, edit), CEL_ERROR_REFUSED, "pixel (0, 0) is at (-8, -200)");
    edit.origin_y = 40000;
    assert_fails(cel_edit_pictures(&set, 1, &edit, 1, NULL, &test_arena, &test_error),
                 CEL_ERROR_ARGUMENT, "-32768 to 32767");
}

TEST(objs_reach_past_their_last_coordinate) {
    cel_edit_set set = SPRITE(CEL_MAPPING_1D_32, "1", one, test_obj_at(0, 0, 8, 8, 0, 0));
    assert_ok(try_one(&set, painted(&set, 0, 0, (cel_rect){300, 180, 19, 11}, 2)));
    assert_fails(try_one(&set, painted(&set, 0, 0, (cel_rect){0, 191, 1, 1}, 2)), CEL_ERROR_REFUSED,
                 "pixel (0, 191)");
}

TEST(a_transfer_grows_at_the_end_of_the_file) {
    cel_obj obj = test_obj_at(0, 0, 8, 8, 0, 0);
    cel_edit_set set = SPRITE(CEL_MAPPING_1D_32, "12", one_each, obj, obj);
    set.cells->has_transfers = true;
    for (uint32_t i = 0; i < 2; i++) {
        set.cells->cells[i].transfer_offset = 32 * i;
        set.cells->cells[i].transfer_size = 32;
    }
    test_messages messages;
    cel_edit_options options = {.reporter = test_listen(&messages)};
    cel_edit edit = painted(&set, 0, 1, (cel_rect){8, 0, 8, 8}, 3);
    assert_ok(test_edit_trial(&set, 1, &edit, 1, &options));
    assert_bytes_equal(set.tiles->data, test_flat_tiles("123")->data);
    assert_non_null(strstr(messages.text, "transfer grew from 32 to 64 bytes"));
    assert_ok(try_one(&set, painted(&set, 0, 0, (cel_rect){8, 0, 8, 8}, 4)));
    assert_bytes_equal(set.tiles->data, test_flat_tiles("123014")->data);
    assert_int_equal(set.cells->cells->transfer_offset, 128);
    assert_int_equal(set.cells->cells->transfer_size, 64);
}

TEST(a_shared_bank_grows_only_on_request) {
    cel_edit_set sets[5] = {SPRITE(CEL_MAPPING_1D_32, "1", one, test_obj_at(0, 0, 8, 8, 0, 0))};
    for (size_t i = 1; i < 5; i++) {
        sets[i] = sets[0];
        sets[i].name = cel_format(&test_arena, "icon %zu", i);
        sets[i].tiles = test_flat_tiles("2");
    }
    cel_edit edits[] = {painted(sets, 0, 0, (cel_rect){8, 0, 8, 8}, 3),
                        painted(sets, 1, 0, (cel_rect){8, 0, 8, 8}, 4)};
    assert_fails(test_edit_trial(sets, 5, edits, 1, NULL), CEL_ERROR_REFUSED,
                 "4 other tile files that would lack them: icon 1, icon 2, icon 3 and more");
    assert_ok(test_edit_trial(sets, 2, edits, 2, NULL));
    assert_bytes_equal(sets[1].tiles->data, test_flat_tiles("24")->data);

    cel_edit edit = painted(sets, 0, 0, (cel_rect){16, 0, 8, 8}, 5);
    assert_ok(test_edit_trial(sets, 3, &edit, 1, &(cel_edit_options){.grow_shared = true}));
    assert_bytes_equal(sets[2].tiles->data, test_flat_tiles("200")->data);
}

TEST(palette_variants_follow_or_conflict) {
    cel_edit_set sets[2] = {SPRITE(CEL_MAPPING_1D_32, "1", one, test_obj_at(0, 0, 8, 8, 0, 0))};
    sets[1] = sets[0];
    sets[1].palette_row = 1;
    cel_rect dot = {2, 3, 1, 1};
    cel_edit edits[] = {painted(sets, 0, 0, dot, 2), painted(sets, 1, 0, dot, 3)};
    assert_fails(test_edit_trial(sets, 2, edits, 2, NULL), CEL_ERROR_REFUSED,
                 "pixel (2, 3) conflicts with edit of 1.0");
    assert_string_equal(test_error.where, "edit of 0.0");
    edits[1] = painted(sets, 1, 0, dot, 2);
    assert_ok(test_edit_trial(sets, 2, edits, 2, NULL));
}

/* Two cells that show the same 64 x 64 OBJ, in a file that leaves `spare` tile numbers. */
static cel_edit_set crowded(size_t spare) {
    uint64_t seed = 1;
    cel_obj obj = test_obj_at(0, 0, 64, 64, 0, 0);
    cel_edit_set set = SPRITE(CEL_MAPPING_1D_32, "", one_each, obj, obj);
    set.tiles = test_noise_tiles(&seed, (1024 - spare) * 32, 4);
    return set;
}

TEST(paint_goes_into_an_overlay_when_tile_numbers_run_out) {
    cel_edit_set set = crowded(0);
    assert_fails(try_one(&set, painted(&set, 0, 0, (cel_rect){0, 0, 8, 8}, 2)), CEL_ERROR_REFUSED,
                 "no room for");
    /* The last tile number can start an OBJ of any size, so it is given to a hidden one. */
    set = crowded(2);
    cel_obj objs[] = {set.cells->cells->objs[0], set.cells->cells->objs[0],
                      test_obj_at(0, 0, 8, 8, 1023, 0)};
    objs[2].attr0 |= CEL_ATTR0_DOUBLE;
    set.cells = test_bank(CEL_MAPPING_1D_32, objs, (size_t[]){1, 2}, 2);
    assert_ok(try_one(&set, painted(&set, 0, 0, (cel_rect){0, 0, 8, 8}, 2)));
    assert_int_equal(set.cells->cells->obj_count, 2);
}

static void count_recuts(void *user, cel_level level, const char *text) {
    *(size_t *)user += level == CEL_LEVEL_WARNING && strstr(text, "cut into OBJs anew");
}

TEST(hundreds_of_cells_can_run_out_of_tile_numbers) {
    cel_edit_set set;
    size_t recuts = 0;
    cel_edit_options options = {.reporter =
                                    &(cel_reporter){.message = count_recuts, .user = &recuts}};
    cel_edit *edits = test_full_bank(500, &set);
    /* Every other edit keeps to its own tiles, and its cell has to keep its OBJ. */
    for (size_t i = 1; i < 500; i += 2)
        edits[i] = painted(&set, 0, i, (cel_rect){8, 0, 8, 8}, 2);
    assert_ok(test_edit_trial(&set, 1, edits, 500, &options));
    assert_int_equal(recuts, 250);
    assert_int_equal(set.tiles->data.size, 1024 * 32);

    edits = test_full_bank(500, &set);
    test_fill(&edits[499], (cel_rect){16, 0, 32, 8}, test_color(&set, 1));
    assert_fails(test_edit_trial(&set, 1, edits, 500, NULL), CEL_ERROR_REFUSED, "no room for");
}

TEST(early_cells_leave_room_for_the_overlays_of_later_ones) {
    enum {
        CELLS = 40
    };
    cel_edit_set set = crowded(64);
    cel_obj objs[CELLS];
    size_t obj_counts[CELLS];
    cel_edit edits[CELLS];
    for (size_t i = 0; i < CELLS; i++) {
        objs[i] = set.cells->cells->objs[0];
        obj_counts[i] = 1;
    }
    set.cells = test_bank(CEL_MAPPING_1D_32, objs, obj_counts, CELLS);
    for (size_t i = 0; i < CELLS; i++)
        edits[i] = painted(&set, 0, i, (cel_rect){8, 8, 1 + (int)i % 8, 1 + (int)i / 8}, 2);
    assert_ok(test_edit_trial(&set, 1, edits, CELLS, NULL));
    for (size_t i = 0; i < CELLS; i++) {
        assert_int_equal(set.cells->cells[i].obj_count, 2);
        assert_int_equal(cel_obj_tile(set.cells->cells[i].objs[1]), 0);
    }
}

TEST(empty_cells_take_after_the_last_one_with_an_obj) {
    cel_obj objs[] = {test_obj_at(0, 0, 8, 8, 0, 0), test_obj_at(0, 0, 8, 8, 0, 0)};
    objs[1].attr2 = cel_attr_set(objs[1].attr2, CEL_ATTR2_PRIORITY, 2);
    cel_edit_set set = {"sprite", test_bank(CEL_MAPPING_1D_32, objs, (size_t[]){1, 0, 1, 0, 0}, 5),
                        NULL, test_flat_tiles("1"), test_distinct_palette(16)};
    cel_rect dot = {0, 0, 1, 1};
    cel_edit edits[] = {painted(&set, 0, 1, dot, 2), painted(&set, 0, 3, dot, 2),
                        painted(&set, 0, 4, dot, 2)};
    assert_ok(test_edit_trial(&set, 1, edits, 3, NULL));
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(cel_obj_priority(set.cells->cells[edits[i].cell].objs[0]), i ? 2 : 0);
}

TEST(a_cell_is_recut_when_objs_run_out) {
    cel_obj objs[128];
    for (int i = 0; i < 128; i++)
        objs[i] = test_obj_at(i % 16 * 8, i / 16 * 8, 8, 8, 0, 0);
    cel_edit_set set = {"sprite", test_bank(CEL_MAPPING_1D_32, objs, (size_t[]){128}, 1), NULL,
                        test_flat_tiles("1"), test_distinct_palette(256)};
    test_messages messages;
    cel_edit_options options = {.reporter = test_listen(&messages)};
    cel_edit edit = painted(&set, 0, 0, (cel_rect){128, 0, 8, 8}, 2);
    assert_ok(test_edit_trial(&set, 1, &edit, 1, &options));
    assert_true(set.cells->cells->obj_count <= 4);
    assert_non_null(strstr(messages.text, "cut into OBJs anew"));

    edit = painted(&set, 0, 0, (cel_rect){0, 0, 250, 180}, 1);
    for (int at = 0; at < 250 * 180; at++)
        edit.picture.pixels[at] = test_color(&set, (unsigned)at % 16 * 16 + 1);
    assert_fails(try_one(&set, edit), CEL_ERROR_REFUSED, "but the hardware has 128");
}

TEST(the_key_of_scrambled_tiles_stays_clear) {
    for (cel_scramble way = CEL_SCRAMBLE_FORWARD; way <= CEL_SCRAMBLE_BACKWARD; way++) {
        cel_edit_set set = SPRITE(CEL_MAPPING_1D_32, "0", one, test_obj_at(0, 0, 8, 8, 0, 0));
        set.tiles->scramble = way;
        set.tiles->linear = true;
        cel_edit_set sheet = {"sheet", .tiles = set.tiles, .palette = set.palette};
        assert_fails(try_one(&sheet, painted(&sheet, 0, 0, (cel_rect){0, 0, 8, 8}, 1)),
                     CEL_ERROR_REFUSED, "takes the key from");
        assert_ok(try_one(&set, painted(&set, 0, 0, (cel_rect){0, 0, 8, 8}, 1)));
        assert_bytes_equal(set.tiles->data,
                           test_flat_tiles(way == CEL_SCRAMBLE_FORWARD ? "01" : "010")->data);
    }
}

TEST(wrong_arguments_are_named) {
    cel_edit_set set = SPRITE(CEL_MAPPING_1D_32, "1", one, test_obj_at(0, 0, 8, 8, 0, 0));
    cel_edit edit = test_edit_of(&set, 0, 0);
    edit.cell = 1;
    assert_fails(try_one(&set, edit), CEL_ERROR_ARGUMENT, "there is no cell 1");
    edit.set = 1;
    assert_fails(cel_edit_pictures(&set, 1, &edit, 1, NULL, &test_arena, &test_error),
                 CEL_ERROR_ARGUMENT, "there is no set 1");
    edit = (cel_edit){.picture = edit.picture, .moves_origin = true, 30000, 30000};
    assert_fails(try_one(&set, edit), CEL_ERROR_LIMIT, "span");
}

TEST_MAIN(TEST_CASE(a_pixel_changes_one_texel_through_flips),
          TEST_CASE(painting_keeps_hidden_pixels_and_erasing_goes_through),
          TEST_CASE(a_shared_tile_is_split_unless_its_users_agree),
          TEST_CASE(another_row_recolours_an_obj_or_adds_one_in_front),
          TEST_CASE(a_wider_label_gains_an_obj_and_keeps_the_box_convention),
          TEST_CASE(a_moved_origin_moves_the_objs),
          TEST_CASE(objs_reach_past_their_last_coordinate),
          TEST_CASE(a_transfer_grows_at_the_end_of_the_file),
          TEST_CASE(a_shared_bank_grows_only_on_request),
          TEST_CASE(palette_variants_follow_or_conflict),
          TEST_CASE(paint_goes_into_an_overlay_when_tile_numbers_run_out),
          TEST_CASE(hundreds_of_cells_can_run_out_of_tile_numbers),
          TEST_CASE(early_cells_leave_room_for_the_overlays_of_later_ones),
          TEST_CASE(empty_cells_take_after_the_last_one_with_an_obj),
          TEST_CASE(a_cell_is_recut_when_objs_run_out),
          TEST_CASE(the_key_of_scrambled_tiles_stays_clear), TEST_CASE(wrong_arguments_are_named))
