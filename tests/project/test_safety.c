/* Odd names in games, odd project folders, and celkit.json as people save it. */
#include "support/sample_game.h"

#include "base/utf8.h"
#include "os/folder.h"

#include <sys/stat.h>
#include <unistd.h>

#define PLAIN ((cel_build_options){})
#define MANIFEST "p/celkit.json"

static size_t count_names(const char *folder) {
    cel_name_list names;
    assert_ok(cel_folder_list(test_temp_path(folder), &test_arena, &names, &test_error));
    return names.count;
}

static void start(void) {
    sample_write("game.nds", sample_game());
    assert_ok(sample_extract("game.nds", "p"));
}

TEST(names_in_a_game_stay_inside_and_come_back) {
    /* As the game has it, and the folder that it gets. '|' becomes a slash once the ROM is made. */
    static const char *const names[][2] = {{"../../up", "__/__/up"},
                                           {"|abs", "_/abs"},
                                           {"..\\back", "___back"},
                                           {"c:drive", "c_drive"},
                                           {"\x83\x65\x83\x58", "_83e_83X"},
                                           {"\xE7\x8C\xAB", "\xE7\x8C\xAB"},
                                           {"Twin", "Twin"},
                                           {"twin", "twin-2"},
                                           {"CON.narc", "CON_"},
                                           {"lpt1", "lpt1_"},
                                           {"celkit.json", "celkit"},
                                           {"<script>x", "_script_x"},
                                           {"a#1%", "a_231_25"},
                                           {"end. ", "end__"},
                                           {"same1", "same1"},
                                           {"same2", "same1-2"}};
    cel_rom_file files[CEL_COUNT_OF(names)];
    for (size_t i = 0; i < CEL_COUNT_OF(names); i++)
        files[i] = (cel_rom_file){sample_set_of(i).tiles, names[i][0]};
    cel_bytes rom = sample_rom(files, CEL_COUNT_OF(files));
    *(char *)memmem(rom.data, rom.size, "|abs", 4) = '/';
    ((char *)memmem(rom.data, rom.size, "same2", 5))[4] = '1';
    sample_write("game.nds", rom);
    assert_ok(sample_extract("game.nds", "a/b/p"));
    assert_int_equal(sample_extracted.sheets, CEL_COUNT_OF(names));
    assert_int_equal(count_names("") + count_names("a") + count_names("a/b"), 4);
    assert_true(cel_is_utf8((const char *)sample_read("a/b/p/celkit.json").data));
    assert_null(strstr((const char *)sample_read("a/b/p/index.html").data, "<script>x"));
    for (size_t i = 0; i < CEL_COUNT_OF(names); i++)
        sample_paint(cel_format(&test_arena, "a/b/p/%s/tiles.png", names[i][1]));
    assert_ok(sample_build("a/b/p", "new.nds", PLAIN));
    assert_ok(sample_extract("new.nds", "q"));
    for (size_t i = 0; i < CEL_COUNT_OF(names); i++)
        assert_true(
            sample_pictures_match(cel_format(&test_arena, "a/b/p/%s/tiles.png", names[i][1]),
                                  cel_format(&test_arena, "q/%s/tiles.png", names[i][1])));
}

TEST(a_wrong_manifest_is_named_with_its_place) {
    start();
    cel_bytes good = sample_read(MANIFEST);
    static const char *const cases[][3] = {
        {"\"dir\": \"hero\"", "\"dir\": \"../hero\"", ".dir"},
        {"\"dir\": \"hero\"", "\"dir\": \"/tmp\"", ".dir"},
        {"\"dir\": \"hero\"", "\"dir\": \"a\\\\..\\\\..\"", ".dir"},
        {"\"dir\": \"hero\"", "\"dir\": \"\"", ".dir"},
        {"\"screen.png\"", "\"../../../screen.png\"", "own folder"},
        {"\"screen.png\": \"", "\"screen.png\": \"00", "16 hexadecimal"},
        {"\"palette\": \"hero", "\"pallete\": \"hero", "did you mean"},
        {"\"hero.nclr\"", "\"hero.NCLR\"", "closest is hero.nclr"},
        {"\"hero.nclr\"", "\"nowhere at all\"", "sprites[0].palette"},
        {"\"hero.nclr\"", "\"hero.ncer\"", "expected the kind nclr"},
        {"\"hero.nclr\"", "7", "sprites[0].palette"},
        {"\"hero.ncer\"", "null", "sprites[0].cells"},
        {"\"dir\": \"hero\"", "\"palette_row\": 16", "palette_row"},
        {"\"dir\": \"hero\"", "\"corrected\": [\"screen\"]", "corrected[0]"},
        {"\"dir\": \"hero\"", "\"origins\": {\"cell_1.png\": [0, 0]}", "cell_003.png"},
        {"\"dir\": \"hero\"", "\"origins\": {\"cell_001.png\": [0, 40000]}", "32767"},
        {"\"others\": [", "\"others\": [{}", "exactly one"},
        {"\"format\": 1", "\"format\": 2", "format"},
        {"\"format\": 1,", "\"format\": 1", "line 3"}};
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        sample_write(MANIFEST, good);
        sample_replace(MANIFEST, cases[i][0], cases[i][1]);
        cel_bytes wrong = sample_read(MANIFEST);
        for (int builds = 0; builds < 2; builds++) {
            if ((builds ? sample_build("p", "new.nds", PLAIN) : sample_extract("game.nds", "p")) ==
                    CEL_OK ||
                !strstr(test_error.message, cases[i][2]) ||
                !strstr(test_error.where, "celkit.json"))
                fail_msg("%s gave: %s", cases[i][1], test_error.message);
        }
        assert_bytes_equal(sample_read(MANIFEST), wrong);
    }
}

TEST(windows_line_ends_and_a_bom_change_nothing) {
    start();
    cel_bytes good = sample_read(MANIFEST);
    sample_replace(MANIFEST, "{\n  \"format\"", "\xEF\xBB\xBF{\t\"format\"");
    sample_replace(MANIFEST, "\n", "\r\n");
    sample_replace("p/hero/cells.json", "\n", "\r\n");
    assert_ok(sample_build("p", "new.nds", PLAIN));
    assert_bytes_equal(sample_read("new.nds"), sample_game());
    assert_ok(sample_extract("game.nds", "p"));
    assert_bytes_equal(sample_read(MANIFEST), good);
}

static void link_to(const char *target, const char *path) {
    cel_path_remove_all(test_temp_path(path));
    assert_int_equal(symlink(test_temp_path(target), test_temp_path(path)), 0);
}

TEST(links_in_a_project_are_not_written_through) {
    start();
    sample_write("outside/precious", test_text("precious"));
    static const char *const planted[] = {"p/celkit.json.celkit-tmp", "p/.celkit-made", "p/new.nds",
                                          "p/new.nds.celkit-tmp", "p/hero/cell_000.png.celkit-tmp"};
    for (size_t i = 0; i < CEL_COUNT_OF(planted); i++)
        link_to("outside/precious", planted[i]);
    link_to("outside/absent", "p/hero/cell_000.png");
    assert_ok(sample_extract("game.nds", "p"));
    assert_ok(sample_build("p", "p/new.nds", PLAIN));
    link_to("outside", "p/data");
    assert_fails(sample_extract("game.nds", "p"), CEL_ERROR_REFUSED, "link");
    assert_fails(sample_extract("game.nds#ui/title.nscr", "p"), CEL_ERROR_REFUSED, "link");
    assert_int_equal(count_names("outside"), 1);
    assert_bytes_equal(sample_read("outside/precious"), test_text("precious"));
    cel_path_remove(test_temp_path("p/data"));
    assert_ok(sample_extract("game.nds", "p"));
    cel_path_remove(test_temp_path("p/hero/cell_001.png"));
    assert_int_equal(mkfifo(test_temp_path("p/hero/cell_001.png"), 0600), 0);
    assert_fails(sample_build("p", "new.nds", PLAIN), CEL_ERROR_IO, "plain file");
}

TEST(an_output_spares_the_source_and_the_project) {
    start();
    link_to("game.nds", "alias.nds");
    static const char *const for_files[] = {"game.nds", "alias.nds", "x/../game.nds",
                                            "p",        MANIFEST,    "p/hero/cell_000.png"};
    for (size_t i = 0; i < CEL_COUNT_OF(for_files); i++)
        assert_fails(sample_build("p", for_files[i], PLAIN), CEL_ERROR_REFUSED, "another output");
    sample_write("in/sub/a.narc", sample_set_narc(1));
    assert_fails(sample_extract("in", "in/"), CEL_ERROR_REFUSED, "its own");
    assert_fails(sample_extract("in", "game.nds"), CEL_ERROR_REFUSED, "its own");
    assert_fails(sample_extract(MANIFEST, "q"), CEL_ERROR_UNSUPPORTED, "--type");
    assert_fails(sample_build("in", "out", PLAIN), CEL_ERROR_NOT_FOUND, "project folder");
    assert_ok(sample_extract("in", "q"));
    sample_write("out/kept", test_text(""));
    link_to("in/sub", "out/sub");
    link_to("p", "q/out");
    static const char *const for_folders[] = {"in",       "in/new", ".",     "q",
                                              "game.nds", "out",    "q/out/"};
    for (size_t i = 0; i < CEL_COUNT_OF(for_folders); i++)
        assert_fails(sample_build("q", for_folders[i], PLAIN), CEL_ERROR_REFUSED, "");
}

TEST(a_new_project_takes_nothing_from_an_interrupted_one) {
    sample_write("fresh.nds", sample_game());
    sample_write("new/p.celkit-tmp/hero/cell_000.png", test_text("cut short"));
    assert_ok(sample_extract("fresh.nds", "new/p/"));
    assert_false(sample_exists("new/p.celkit-tmp"));
    assert_ok(sample_build("new/p", "new/out.nds", PLAIN));
    assert_int_equal(sample_built.edited, 0);
}

TEST_MAIN(TEST_CASE(a_new_project_takes_nothing_from_an_interrupted_one),
          TEST_CASE(names_in_a_game_stay_inside_and_come_back),
          TEST_CASE(a_wrong_manifest_is_named_with_its_place),
          TEST_CASE(windows_line_ends_and_a_bom_change_nothing),
          TEST_CASE(links_in_a_project_are_not_written_through),
          TEST_CASE(an_output_spares_the_source_and_the_project))
