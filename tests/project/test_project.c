/* What users do with a project folder. */
#include "support/figure.h"
#include "support/sample_game.h"

#include "os/folder.h"

#include <stdio.h>

#define PLAIN ((cel_build_options){})
#define MANIFEST "p/celkit.json"

static void start(void) {
    sample_write("game.nds", sample_game());
    assert_ok(sample_extract("game.nds", "p"));
    assert_string_equal(sample_messages, "");
}

static cel_bytes content_of(const char *path) {
    cel_input input;
    assert_ok(cel_input_open(test_temp_path(path), 0, &test_arena, &input, &test_error));
    return input.content;
}

static bool manifest_has(const char *words) {
    return strstr((const char *)sample_read(MANIFEST).data, words);
}

static void correct(const char *role, const char *old, const char *new) {
    sample_replace(MANIFEST, cel_format(&test_arena, "\"%s\": \"%s\"", role, old),
                   cel_format(&test_arena, "\"%s\": \"%s\"", role, new));
}

/* Builds, and checks that a fresh extraction shows `picture` as `wanted` does. */
static void assert_builds_to(const char *picture, const char *wanted) {
    assert_ok(sample_build("p", "new.nds", PLAIN));
    cel_path_remove_all(test_temp_path("check"));
    assert_ok(sample_extract("new.nds", "check"));
    assert_true(sample_pictures_match(cel_path_join(&test_arena, "check", picture), wanted));
}

TEST(no_edit_gives_the_same_bytes) {
    start();
    assert_int_equal(sample_extracted.sprites, 3);
    assert_int_equal(sample_extracted.screens, 1);
    cel_bytes manifest = sample_read(MANIFEST), gallery = sample_read("p/index.html");
    assert_ok(sample_extract("game.nds", "p"));
    assert_bytes_equal(sample_read(MANIFEST), manifest);
    assert_bytes_equal(sample_read("p/index.html"), gallery);
    for (int reencode = 0; reencode < 2; reencode++) {
        assert_ok(sample_build("p", "new.nds", (cel_build_options){.reencode = reencode}));
        assert_bytes_equal(sample_read("new.nds"), sample_game());
    }
}

TEST(edits_go_back_through_every_container) {
    start();
    static const char *const pictures[] = {"hero/cell_001.png", "data/foe/002/cell_000.png",
                                           "data/deep/001/002/cell_000.png", "ui/title/screen.png"};
    for (size_t i = 0; i < CEL_COUNT_OF(pictures); i++) {
        const char *path = cel_path_join(&test_arena, "p", pictures[i]);
        sample_paint(path);
        assert_builds_to(pictures[i], path);
        assert_int_equal(sample_built.changed, i + 1);
    }
}

TEST(the_manifest_and_the_edited_files_are_enough) {
    start();
    sample_paint("p/hero/cell_000.png");
    sample_replace("p/hero/animation.json", "\"duration\": 6", "\"duration\": 9");
    assert_ok(sample_build("p", "whole.nds", PLAIN));
    assert_int_equal(sample_built.changed, 2);
    sample_write("far/team/celkit.json", sample_read(MANIFEST));
    sample_write("far/team/hero/Cell_000.PNG", sample_read("p/hero/cell_000.png"));
    sample_write("far/team/hero/cell_000 copy.png", sample_read("p/hero/cell_000.png"));
    sample_write("far/team/hero/animation.json", sample_read("p/hero/animation.json"));
    assert_fails(sample_build("far/team", "new.nds", PLAIN), CEL_ERROR_NOT_FOUND, "--base");
    cel_build_options options = {.base = test_temp_path("game.nds")};
    assert_ok(sample_build("far/team", "new.nds", options));
    assert_non_null(strstr(sample_messages, "copy.png: passed over"));
    assert_bytes_equal(sample_read("new.nds"), sample_read("whole.nds"));
    options.base = test_temp_path("whole.nds");
    assert_fails(sample_build("far/team", "new.nds", options), CEL_ERROR_REFUSED, "not the source");
}

TEST(a_correction_survives_and_redraws) {
    start();
    sample_write("before.png", sample_read("p/hero/cell_000.png"));
    sample_replace(MANIFEST, "hero.nclr", "data/foe.narc#0");
    sample_replace(MANIFEST, "\"hero.nanr\"", "null");
    for (int round = 0; round < 2; round++) {
        assert_ok(sample_extract("game.nds", "p"));
        assert_true(manifest_has("\"corrected\": [\"palette\", \"animation\"]"));
        assert_false(sample_pictures_match("p/hero/cell_000.png", "before.png"));
        assert_false(sample_exists("p/hero/preview_000.png"));
        /* The shared palette has one text file, and the one that lost its set keeps one too. */
        assert_true(sample_exists("p/hero/palette.pal") !=
                    sample_exists("p/data/foe/002/palette.pal"));
        assert_true(sample_exists("p/hero-2/palette.pal") || sample_exists("p/hero-3/palette.pal"));
    }
    sample_replace(MANIFEST, "\"hero.ncgr\",\n      \"palette\": \"data/foe.narc#0\",",
                   "\"hero.ncgr\",");
    assert_ok(sample_extract("game.nds", "p"));
    assert_true(sample_pictures_match("p/hero/cell_000.png", "before.png"));
    assert_false(manifest_has("\"corrected\": [\"palette\""));
}

TEST(a_copied_entry_gets_its_own_folder) {
    start();
    sample_replace(
        MANIFEST, "\"sprites\": [",
        "\"sprites\": [{\"cells\": \"hero.ncer\", \"tiles\": \"hero.ncgr\", \"palette\": "
        "\"ui/title.nclr\", \"dir\": \"hero\", \"stamp\": \"\"}, {\"cells\": "
        "\"hero.ncer\", \"tiles\": \"data/foe.narc#1\", \"dir\": \"mine\"},");
    assert_ok(sample_build("p", "new.nds", PLAIN));
    assert_ok(sample_extract("game.nds", "p"));
    assert_int_equal(sample_extracted.sprites, 5);
    assert_false(sample_pictures_match("p/hero/cell_000.png", "p/hero-2/cell_000.png"));
    assert_true(sample_exists("p/mine/cell_001.png"));
}

TEST(an_edit_is_read_through_the_palette_it_was_drawn_with) {
    start();
    sample_paint("p/hero/cell_000.png");
    cel_bytes edited = sample_read("p/hero/cell_000.png");
    correct("palette", "hero.nclr", "ui/title.nclr");
    for (int round = 0; round < 3; round++) {
        assert_builds_to("hero/cell_000.png", "p/hero/cell_000.png");
        assert_ok(sample_extract("game.nds", "p"));
        assert_non_null(strstr(sample_messages, "hero/cell_000.png: kept"));
        assert_bytes_equal(sample_read("p/hero/cell_000.png"), edited);
    }
    assert_fails(sample_build("p", "new.nds", (cel_build_options){.colors = CEL_COLORS_FIT}),
                 CEL_ERROR_REFUSED, "another palette");
}

TEST(an_edit_never_lands_in_other_tiles) {
    start();
    sample_paint("p/hero/cell_000.png");
    correct("tiles", "hero.ncgr", "ui/title.ncgr");
    for (int round = 0; round < 2; round++) {
        assert_fails(sample_build("p", "new.nds", PLAIN), CEL_ERROR_REFUSED, "other members");
        assert_ok(sample_extract("game.nds", "p"));
    }
    sample_replace(MANIFEST, "\"hero.ncer\",\n      \"tiles\": \"ui/title.ncgr\"",
                   "\"hero.ncer\", \"tiles\": \"hero.ncgr\"");
    assert_ok(sample_extract("game.nds", "p"));
    assert_false(manifest_has("outdated"));
    assert_builds_to("hero/cell_000.png", "p/hero/cell_000.png");
}

TEST(an_edited_palette_stays_with_its_member) {
    start();
    const char *text = (const char *)sample_read("p/hero/palette.pal").data;
    const char *colors = strstr(text, "16");
    colors = strchr(strchr(colors, '\n') + 1, '\n');
    sample_write("p/hero/palette.pal",
                 test_text(cel_format(&test_arena, "JASC-PAL\n0100\n16\n8 8 8%s", colors)));
    correct("palette", "hero.nclr", "ui/title.nclr");
    assert_ok(sample_extract("game.nds", "p"));
    assert_ok(sample_build("p", "new.nds", PLAIN));
    assert_bytes_equal(content_of("new.nds#ui/title.nclr"), sample_set_of(4).palette);
    assert_false(cel_bytes_equal(content_of("new.nds#hero.nclr"), sample_set_of(1).palette));
}

TEST(an_older_manifest_does_not_turn_pictures_into_edits) {
    start();
    cel_bytes older = sample_read(MANIFEST), picture = sample_read("p/hero/cell_000.png");
    correct("tiles", "hero.ncgr", "ui/title.ncgr");
    assert_ok(sample_extract("game.nds", "p"));
    sample_write(MANIFEST, older);
    assert_ok(sample_build("p", "new.nds", (cel_build_options){.reencode = true}));
    assert_bytes_equal(sample_read("new.nds"), sample_game());
    assert_ok(sample_extract("game.nds", "p"));
    assert_bytes_equal(sample_read("p/hero/cell_000.png"), picture);
}

TEST(edits_outlive_a_lost_manifest) {
    start();
    sample_paint("p/hero/cell_000.png");
    sample_write("p/index.html", test_text("mine"));
    cel_path_remove(test_temp_path(MANIFEST));
    assert_ok(sample_extract("game.nds", "p"));
    assert_bytes_equal(sample_read("p/index.html"), test_text("mine"));
    assert_fails(sample_build("p", "new.nds", PLAIN), CEL_ERROR_REFUSED, "another celkit.json");
    sample_replace(MANIFEST, "\"cell_000.png\": null", "");
    assert_builds_to("hero/cell_000.png", "p/hero/cell_000.png");
}

TEST(an_origin_moves_a_cell) {
    start();
    sample_replace(MANIFEST, "\"dir\": \"hero\"",
                   "\"dir\": \"hero\", \"origins\": {\"cell_001.png\": [8, 16]}");
    assert_ok(sample_extract("game.nds", "p"));
    assert_ok(sample_build("p", "new.nds", PLAIN));
    cel_ncer ncer;
    cel_canvas extent;
    assert_ok(cel_ncer_read(content_of("new.nds#hero.ncer"), &test_arena, &ncer, &test_error));
    assert_true(cel_cell_extent(&ncer.cells[1], &extent));
    assert_true(extent.origin_x == 8 && extent.origin_y == 16);
}

TEST(a_folder_goes_on_after_its_files_change) {
    sample_write("in/a.narc", sample_set_narc(1));
    sample_write("in/sub/b.narc", sample_set_narc(2));
    assert_ok(sample_extract("in", "in/p"));
    sample_paint("in/p/a/002/cell_000.png");
    sample_write("in/notes.txt", test_text("not a part of the hash"));
    sample_write("out/mine.txt", test_text("stays"));
    assert_ok(sample_build("in/p", "out/", PLAIN));
    assert_true(sample_exists("out/mine.txt") && sample_exists("out/notes.txt"));
    assert_false(sample_exists("out/p"));
    assert_bytes_equal(sample_read("out/sub/b.narc"), sample_set_narc(2));
    cel_bytes built = sample_read("out/a.narc");

    sample_write("in/sub/b.narc", sample_set_narc(3));
    assert_fails(sample_build("in/p", "out", PLAIN), CEL_ERROR_REFUSED, "extract again");
    assert_ok(sample_extract("in", "in/p"));
    assert_ok(sample_build("in/p", "fresh", PLAIN));
    assert_bytes_equal(sample_read("fresh/a.narc"), built);

    assert_fails(sample_extract("out", "in/p"), CEL_ERROR_REFUSED, "another source");
    sample_write("in/a.narc", sample_set_narc(4));
    assert_ok(sample_extract("in", "in/p"));
    assert_fails(sample_build("in/p", "out", PLAIN), CEL_ERROR_REFUSED, "another source");
}

TEST(a_lone_file_finds_its_partners) {
    sample_set set = sample_set_of(1);
    sample_write("in/a.ncer", set.cells);
    sample_write("in/a.ncgr", set.tiles);
    sample_write("in/a.nclr", set.palette);
    sample_write("in/other.ncgr", sample_set_of(2).tiles);
    assert_ok(sample_extract("in/a.ncer", "p"));
    assert_int_equal(sample_extracted.sprites + sample_extracted.sheets, 1);
    for (int round = 0; round < 2; round++)
        assert_ok(sample_build("p", "in/copy.ncer", PLAIN));
    assert_bytes_equal(sample_read("in/copy.ncer"), set.cells);
    assert_fails(sample_build("p", "in/a.ncgr", PLAIN), CEL_ERROR_REFUSED, "its source");
    sample_paint("p/a/cell_000.png");
    assert_fails(sample_build("p", "b.ncer", PLAIN), CEL_ERROR_REFUSED, "a.ncgr too");
    assert_ok(sample_build("p", "out/", PLAIN));
    assert_true(sample_exists("out/a.ncer") && sample_exists("out/a.ncgr"));
    assert_false(sample_exists("out/a.nclr"));
}

TEST(a_part_of_a_rom_builds_the_whole) {
    start();
    assert_ok(sample_extract("game.nds#data", "p"));
    assert_int_equal(sample_extracted.sprites, 2);
    assert_ok(sample_extract("game.nds#data/foe.narc", "p"));
    assert_int_equal(sample_extracted.sprites + sample_extracted.screens, 1);
    assert_false(sample_exists("p/hero"));
    sample_paint("p/data/foe/002/cell_001.png");
    assert_builds_to("data/foe/002/cell_001.png", "p/data/foe/002/cell_001.png");
}

TEST(damage_is_reported_and_the_rest_comes_out) {
    sample_set set = sample_set_of(1);
    cel_bytes cut = {set.cells.data, 40}, packed = sample_packed(CEL_METHOD_LZ10, set.tiles);
    packed.size /= 2;
    sample_write("a.narc", SAMPLE_NARC(cut, packed, set.tiles, set.animation));
    assert_ok(sample_extract("a.narc", "p"));
    assert_int_equal(sample_extracted.damaged, 2);
    assert_true(strstr(sample_messages, "#0: byte") && strstr(sample_messages, "#1: byte"));
    assert_true(sample_exists("p/002/tiles.png") && sample_exists("p/003/animation.json"));
    assert_ok(sample_build("p", "b.narc", (cel_build_options){.reencode = true}));
    assert_bytes_equal(sample_read("b.narc"), sample_read("a.narc"));
}

/* A disc of 12 x 12 tiles, in a file that gives no shape. */
static cel_bytes shapeless_picture(bool linear) {
    static uint8_t data[96 * 96];
    for (int y = 0; y < 96; y++)
        for (int x = 0; x < 96; x++)
            data[linear ? y * 96 + x : (y / 8 * 12 + x / 8) * 64 + y % 8 * 8 + x % 8] =
                (uint8_t)(1 + ((x - 40) * (x - 40) + (y - 50) * (y - 50)) / 400);
    cel_bytes file;
    cel_ncgr tiles = {.data = {data, sizeof data}, .depth = 8, .linear = linear};
    assert_ok(cel_ncgr_write(&tiles, &test_arena, &file, &test_error));
    return file;
}

static int width_of(const char *path) {
    cel_image image;
    assert_ok(cel_png_read(sample_read(path), &test_arena, &image, &test_error));
    return image.width;
}

TEST(a_sheet_gets_the_width_of_its_picture) {
    for (int linear = 0; linear < 2; linear++) {
        cel_path_remove_all(test_temp_path("p"));
        sample_write("game.nds", SAMPLE_NARC(shapeless_picture(linear)));
        assert_ok(sample_extract("game.nds", "p"));
        assert_int_equal(width_of("p/000/tiles.png"), 96);
        sample_replace(MANIFEST, "\"width\": 12", "\"width\": 6");
        assert_ok(sample_extract("game.nds", "p"));
        assert_int_equal(width_of("p/000/tiles.png"), 48);
        sample_paint("p/000/tiles.png");
        assert_ok(sample_build("p", "narrow.nds", PLAIN));
        /* The edit is still read at the width that it was drawn at. */
        sample_replace(MANIFEST, "\"width\": 6,", "");
        assert_ok(sample_extract("game.nds", "p"));
        assert_true(manifest_has("\"width\": 12") && manifest_has("outdated"));
        assert_ok(sample_build("p", "new.nds", PLAIN));
        assert_bytes_equal(sample_read("new.nds"), sample_read("narrow.nds"));
        cel_path_remove(test_temp_path("p/000/tiles.png"));
        assert_ok(sample_extract("game.nds", "p"));
        sample_paint("p/000/tiles.png");
        assert_builds_to("000/tiles.png", "p/000/tiles.png");
        assert_bytes_equal(sample_read("new.nds"), sample_read("narrow.nds"));
    }
}

TEST(a_folder_that_no_entry_has_is_named) {
    start();
    sample_write("p/.git/cell_000.png", test_text("hidden"));
    sample_write("p/art/sketch.png", test_text("no file of a set"));
    assert_ok(sample_extract("game.nds", "p/other"));
    assert_ok(sample_build("p", "new.nds", PLAIN));
    assert_string_equal(sample_messages, "");
    sample_paint("p/data/foe/002/cell_000.png");
    assert_int_equal(rename(test_temp_path("p/data/foe/002"), test_temp_path("p/data/slime")), 0);
    assert_ok(sample_build("p", "new.nds", PLAIN));
    assert_non_null(strstr(sample_messages, "data/slime: passed over"));
    sample_replace(MANIFEST, "data/foe/002", "data/slime");
    assert_ok(sample_build("p", "new.nds", PLAIN));
    assert_string_equal(sample_messages, "");
    assert_int_equal(sample_built.edited, 1);
}

TEST(multicells_come_out_and_go_back) {
    cel_bytes archive = test_figure_archive("GPEAMN", 1, 1, &test_arena);
    sample_write("a.narc", archive);
    assert_ok(sample_extract("a.narc", "p"));
    assert_true(sample_exists("p/002/multicells.json") &&
                sample_exists("p/002/multicell_animation.json"));
    /* Two nodes of 64 pixels, 40 apart, cropped to what they show. */
    assert_int_equal(width_of("p/002/preview_multi_000.png"),
                     width_of("p/002/preview_000.png") + 40);
    assert_ok(sample_build("p", "b.narc", (cel_build_options){.reencode = true}));
    assert_bytes_equal(sample_read("b.narc"), archive);
    sample_replace(MANIFEST, "\"#5\"", "null");
    assert_ok(sample_extract("a.narc", "p"));
    assert_true(sample_exists("p/002/preview_multi_000.png"));
}

TEST(an_unsure_set_shows_its_other_palettes) {
    sample_write("a.narc", test_figure_archive("PEGP", 1, 1, &test_arena));
    assert_ok(sample_extract("a.narc", "p"));
    assert_true(manifest_has("runners_up"));
    assert_true(sample_exists("p/001/preview_palette_1.png"));
    sample_replace(MANIFEST, "\"dir\": \"001\"", "\"dir\": \"001\", \"palette_row\": 1");
    assert_ok(sample_extract("a.narc", "p"));
    assert_true(manifest_has("\"corrected\": [\"palette\"]"));
    assert_false(sample_exists("p/001/preview_palette_1.png"));
}

TEST_MAIN(TEST_CASE(multicells_come_out_and_go_back),
          TEST_CASE(an_unsure_set_shows_its_other_palettes),
          TEST_CASE(a_folder_that_no_entry_has_is_named),
          TEST_CASE(a_sheet_gets_the_width_of_its_picture), TEST_CASE(no_edit_gives_the_same_bytes),
          TEST_CASE(edits_go_back_through_every_container),
          TEST_CASE(the_manifest_and_the_edited_files_are_enough),
          TEST_CASE(a_correction_survives_and_redraws),
          TEST_CASE(a_copied_entry_gets_its_own_folder),
          TEST_CASE(an_edit_is_read_through_the_palette_it_was_drawn_with),
          TEST_CASE(an_edit_never_lands_in_other_tiles),
          TEST_CASE(an_edited_palette_stays_with_its_member),
          TEST_CASE(an_older_manifest_does_not_turn_pictures_into_edits),
          TEST_CASE(edits_outlive_a_lost_manifest), TEST_CASE(an_origin_moves_a_cell),
          TEST_CASE(a_folder_goes_on_after_its_files_change),
          TEST_CASE(a_lone_file_finds_its_partners), TEST_CASE(a_part_of_a_rom_builds_the_whole),
          TEST_CASE(damage_is_reported_and_the_rest_comes_out))
