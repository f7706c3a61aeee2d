/* Nitro JSON, palette text and tile sheets as people edit them. */
#include "base/writer.h"
#include "interchange/tiles_png.h"
#include "support/nitro_samples.h"

#include <celkit/text.h>

/* Single quotes stand for double ones. */
#define FILE_OF(type, rest) "{'format': 1, 'type': '" type "', " rest "}"
#define BANK(rest) FILE_OF("ncer", "'mapping': '1d_32', " rest)
#define CELL(rest) BANK("'boxes': true, 'cells': [{'objs': [], " rest "}]")
#define OBJ(rest) BANK("'cells': [{'objs': [{'x': 0, 'y': 0, 'tile': 0, " rest "}]}]")
#define SIZED(rest) OBJ("'width': 8, 'height': 8, " rest)
#define SEQUENCE(rest) FILE_OF("nanr", "'sequences': [{" rest "}]")
#define NODE(rest) FILE_OF("nmcr", "'multicells': [{'nodes': [{'sequence': 0, " rest "}]}]")

static cel_bytes json(const char *text) {
    char *copy = cel_format(&test_arena, "%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return test_text(copy);
}

static void assert_says(cel_status status, const char *words) {
    if (status == CEL_OK || !strstr(test_error.message, words))
        fail_msg("expected '%s', got '%s'", words, status ? test_error.message : "success");
}

TEST(mistakes_are_named_with_their_place) {
    static const char *const cases[][2] = {
        {"[]", "expected an object, found an array"},
        {"{'labelEnabled': true}", "celkit nitrogfx"},
        {"{'format': 2, 'new': 1}", "newer celkit"},
        {FILE_OF("ncgr", "'a': 1"), "type: unknown value \"ncgr\""},
        {BANK("'cels': []"), "unknown key \"cels\"; did you mean \"cells\"?"},
        {BANK("'zzz': []"), "expected format|type|"},
        {BANK("'labels': []"), "the key \"cells\" is missing"},
        {BANK("'cells': [], 'labels': [1]"), "labels[0]: expected a string"},
        {BANK("'cells': [], 'quirks': {'file_tail': 'abc'}"), "quirks.file_tail: expected pairs"},
        {BANK("'cells': [], 'quirks': {'uext': 1}"), "own_uext"},
        {BANK("'transfers': true, 'cells': [{'objs': []}]"), "\"transfer_offset\" is missing"},
        {CELL("'user_value': 1"), "cells[0].user_value: this needs \"user_values\": true"},
        {CELL("'radius': 6"), "multiple of 4"},
        {CELL("'radius': 4, 'radius_margin': 4"), "give either"},
        {CELL("'box': {'min_x': 0}"), "\"min_y\" is missing"},
        {CELL("'box': {}, 'box_margin': {}"), "give either"},
        {CELL("'spare_bits': 1"), "only bits 6"},
        {OBJ("'width': 24, 'height': 8"), "no OBJ is 24x8"},
        {SIZED("'palette': 16"), "cells[0].objs[0].palette: expected a whole number from 0 to 15"},
        {SIZED("'priority': 1.5"), "found 1.5"},
        {SIZED("'depth': 16"), "4 or 8"},
        {SIZED("'Mode': 'normal'"), "did you mean \"mode\""},
        {SIZED("'flip_x': 1"), "expected true or false"},
        {SIZED("'flip_x': true, 'affine': true"), "flip_x: this needs \"affine\" to be false"},
        {SIZED("'double_size': true"), "\"affine\" to be true"},
        {SIZED("'undefined_size': 0"), "cannot go with"},
        {SEQUENCE("'frames': [], 'loop_start': 1"),
         "loop_start: expected a whole number from 0 to 0"},
        {SEQUENCE("'frames': [{'cell': 0, 'duration': 1, 'angle': 400}]"), "-360 to 360"},
        {FILE_OF("nanr", "'sequences': [{'name': 'a', 'frames': []}], 'labels': []"),
         "give either"},
        {NODE("'rule': 'contineu'"), "did you mean \"continue\""},
        {NODE("'spare_bits': 1"), "only bits 4"},
    };
    cel_bytes file;
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++)
        assert_says(cel_file_from_json(json(cases[i][0]), &test_arena, &file, &test_error),
                    cases[i][1]);
    assert_says(cel_file_to_json(test_text("text"), &test_arena, &file, &test_error), "header");
}

TEST(what_is_left_out_follows_the_objs) {
    cel_ncer ncer;
    assert_ok(cel_ncer_from_json(
        json(BANK("'boxes': true, 'transfers': true, 'cells': [{'transfer_offset': 64, "
                  "'box_margin': {'max_x': 1}, 'objs': [{'x': 10, 'y': -4, 'width': 32, "
                  "'height': 16, 'tile': 2, 'flip_y': true}]}]")),
        &test_arena, &ncer, &test_error));
    assert_memory_equal(&ncer.cells[0].box, (&(cel_ncer_box){10, -4, 42, 11}), 8);
    assert_int_equal(ncer.cells[0].attributes, CEL_CELL_HAS_BOX | CEL_CELL_FLIP_Y | 11);
    assert_int_equal(ncer.cells[0].transfer_size, 2 * 32 + 32 * 16 / 2);
}

TEST(added_sequences_and_nodes_get_names_and_players) {
    cel_nanr nanr;
    assert_ok(cel_nanr_from_json(
        json(FILE_OF("nmar", "'sequences': [{'name': 'a', 'frames': []}, {'frames': "
                             "[{'multicell': 1, 'duration': 2, 'angle': -90, 'scale_x': 0.5}]}]")),
        &test_arena, &nanr, &test_error));
    assert_string_equal(nanr.labels.names[1], "CellAnime1");
    assert_int_equal(nanr.sequences[1].element, CEL_NANR_TRANSFORM);
    assert_int_equal(nanr.sequences[1].frames[0].angle, 0xC000);
    assert_int_equal(nanr.sequences[1].frames[0].scale_x, 2048);
    cel_nmcr nmcr;
    assert_ok(cel_nmcr_from_json(json(NODE("'x': 1}, {'sequence': 1, 'player': 0")), &test_arena,
                                 &nmcr, &test_error));
    assert_int_equal(nmcr.cells[0].nodes[0].player, 1);
}

TEST(palettes_are_read_as_editors_save_them) {
    static const char *const texts[] = {
        "JASC-PAL\r\n0100\r\n2\r\n255 0 8\r\n0 16 0\r\n",
        "\xEF\xBB\xBFjasc-pal\n0100\n2\n\n 255\t0 8 255 \n0 16 0",
        "JASC-PAL\r0100\r2\r255 0 8\r0 16 0\r",
        "GIMP Palette\nChannels: RGBA\nName: x\nColumns: 2\n# c\n255   0   8 255\tRed\n0 16 0 2\n",
    };
    for (size_t i = 0; i < CEL_COUNT_OF(texts); i++) {
        uint16_t old[] = {0x8000, 1};
        cel_nclr nclr = {old, 2, 8};
        assert_ok(cel_nclr_apply_text(test_text(texts[i]), &test_arena, &nclr, &test_error));
        assert_true(nclr.colors[0] == 0x841F && nclr.colors[1] == 0x0040 && nclr.depth == 8);
    }
    static const char *const cases[][2] = {
        {"RIFF", "expected 'JASC-PAL'"},
        {"JASC-PAL\n0200\n", "line 2: expected the version"},
        {"JASC-PAL\n0100\nx\n", "line 3: expected the number"},
        {"JASC-PAL\n0100\n2\n1 2 3\n", "line 3: the count is 2, but 1 colour follows"},
        {"JASC-PAL\r\n0100\r\n1\r\n1 256 3\r\n", "line 4: expected red, green and blue"},
        {"JASC-PAL\n0100\n1\n1 2 3 4 5\n", "expected the end of the line"},
        {"GIMP Palette\n1 2\n", "found the end of the line"},
        {"GIMP Palette\n1 2 3\n", "expected the 2 colours of the original"},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_nclr nclr = {(uint16_t[2]){}, 2};
        assert_says(cel_nclr_apply_text(test_text(cases[i][0]), &test_arena, &nclr, &test_error),
                    cases[i][1]);
    }
}

TEST(a_damaged_palette_comment_is_named) {
    static const char *const cases[][2] = {
        {"{\"depth\": 6}", "'# celkit: ...': depth: expected 4 or 8"},
        {"{\"depth\": 4, \"slot\": []}", "did you mean \"slots\""},
        {"{", "line 1"},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        const char *text = cel_format(&test_arena, "GIMP Palette\n# celkit: %s\n", cases[i][0]);
        assert_says(cel_nclr_apply_text(test_text(text), &test_arena, &(cel_nclr){}, &test_error),
                    cases[i][1]);
    }
}

TEST(a_long_palette_becomes_an_extended_one) {
    uint64_t seed = 1;
    cel_nclr large = random_nclr(&seed, 257), back = {};
    cel_bytes text;
    assert_ok(cel_nclr_to_text(&large, CEL_PALETTE_JASC, &test_arena, &text, &test_error));
    assert_says(cel_nclr_apply_text(text, &test_arena, &back, &test_error), "room for 4096");
    large.color_count = 512;
    back = (cel_nclr){};
    assert_ok(cel_nclr_to_text(&large, CEL_PALETTE_JASC, &test_arena, &text, &test_error));
    assert_ok(cel_nclr_apply_text(text, &test_arena, &back, &test_error));
    assert_true(back.extended && back.depth == 8 && back.color_count == 512);
}

TEST(tiles_come_back_from_their_sheet) {
    uint64_t seed = 2;
    for (int round = 0; round < 120; round++) {
        cel_ncgr tiles = random_ncgr(&seed, round % 23), back;
        cel_nclr colors = {random_nclr(&seed, 16).colors, 256};
        cel_sheet_options options = {.palette = round % 2 ? &colors : NULL};
        cel_bytes file, png, again;
        assert_ok(cel_ncgr_write(&tiles, &test_arena, &file, &test_error));
        assert_ok(cel_tiles_to_png(&tiles, options.palette, (unsigned)round % 5, &test_arena, &png,
                                   &test_error));
        assert_ok(cel_tiles_from_png(png, round % 3 ? NULL : &tiles, options, &test_arena, &back,
                                     &test_error));
        assert_ok(cel_ncgr_write(&back, &test_arena, &again, &test_error));
        assert_bytes_equal(again, file);
    }
}

/* `picture` as a PNG, with the private chunk of `sheet`, which comes last. */
static cel_bytes resaved(const cel_image *picture, cel_bytes sheet) {
    cel_bytes png;
    assert_ok(cel_png_write(picture, NULL, &test_arena, &png, &test_error));
    size_t chunk = 0;
    while (memcmp(sheet.data + chunk + 4, "ncGr", 4) != 0)
        chunk++;
    cel_writer out = cel_writer_in(&test_arena);
    cel_put(&out, png.data, png.size - 12);
    cel_put(&out, sheet.data + chunk, sheet.size - chunk);
    return (cel_bytes){out.data, out.size};
}

static void assert_sheet_gives(cel_bytes png, const cel_ncgr *base, cel_bytes data) {
    cel_ncgr back;
    assert_ok(
        cel_tiles_from_png(png, base, (cel_sheet_options){}, &test_arena, &back, &test_error));
    assert_bytes_equal(back.data, data);
}

TEST(pixels_keep_their_numbers_when_an_editor_does_not) {
    uint64_t seed = 3;
    for (unsigned depth = 4; depth <= 8; depth += 4) {
        cel_ncgr tiles = {random_bytes(&seed, 32 * (size_t)depth), depth, 2, 2};
        cel_bytes sheet, png;
        cel_image picture, rgba;
        assert_ok(cel_tiles_to_png(&tiles, NULL, 0, &test_arena, &sheet, &test_error));
        assert_ok(cel_png_read(sheet, &test_arena, &picture, &test_error));
        assert_ok(cel_image_to_rgba(&picture, &test_arena, &rgba, &test_error));
        assert_sheet_gives(resaved(&rgba, sheet), NULL, tiles.data);
        assert_ok(cel_png_write(&rgba, NULL, &test_arena, &png, &test_error));
        assert_sheet_gives(png, &tiles, tiles.data);

        cel_rgba first = picture.palette[1];
        picture.palette[1] = (cel_rgba){255, 0, 0, 255};
        assert_sheet_gives(resaved(&picture, sheet), NULL, tiles.data);

        picture.palette[1] = picture.palette[2];
        picture.palette[2] = first;
        for (uint8_t *at = picture.indices; at < picture.indices + cel_image_area(&picture); at++)
            *at ^= *at == 1 || *at == 2 ? 3 : 0;
        assert_sheet_gives(resaved(&picture, sheet), NULL, tiles.data);
    }
}

TEST(a_sheet_that_would_break_its_file_is_refused) {
    static uint8_t indices[16 * 8] = {1};
    cel_rgba colors[] = {{}, {255, 0, 0, 255}};
    cel_image picture = {16, 8, indices, NULL, colors, 2};
    cel_ncgr base = {{indices, 32}, 4, 1, 1}, tiles;
    cel_sheet_options options = {};
    cel_bytes png;
    assert_ok(cel_png_write(&picture, NULL, &test_arena, &png, &test_error));
    assert_ok(cel_tiles_from_png(png, NULL, options, &test_arena, &tiles, &test_error));
    assert_int_equal(tiles.width, 2);
    indices[15] = 1;
    assert_ok(cel_png_write(&picture, NULL, &test_arena, &png, &test_error));
    assert_ok(cel_tiles_from_png(png, &base, options, &test_arena, &tiles, &test_error));
    assert_true(tiles.width == 2 && tiles.data.size == 64);
    base.scramble = CEL_SCRAMBLE_FORWARD;
    assert_says(cel_tiles_from_png(png, &base, options, &test_arena, &tiles, &test_error), "key");
    assert_ok(cel_image_to_rgba(&picture, &test_arena, &picture, &test_error));
    assert_ok(cel_png_write(&picture, NULL, &test_arena, &png, &test_error));
    assert_says(cel_tiles_from_png(png, &base, options, &test_arena, &tiles, &test_error),
                "--palette");
}

TEST_MAIN(TEST_CASE(mistakes_are_named_with_their_place),
          TEST_CASE(what_is_left_out_follows_the_objs),
          TEST_CASE(added_sequences_and_nodes_get_names_and_players),
          TEST_CASE(palettes_are_read_as_editors_save_them),
          TEST_CASE(a_damaged_palette_comment_is_named),
          TEST_CASE(a_long_palette_becomes_an_extended_one),
          TEST_CASE(tiles_come_back_from_their_sheet),
          TEST_CASE(pixels_keep_their_numbers_when_an_editor_does_not),
          TEST_CASE(a_sheet_that_would_break_its_file_is_refused))
