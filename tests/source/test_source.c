#include "support/sample_game.h"

#include "base/writer.h"
#include "os/folder.h"

#include <sys/stat.h>
#include <unistd.h>

static cel_source source;

static cel_status walk(const char *path, cel_source_options options) {
    return cel_source_open(test_temp_path(path), &options, &test_arena, &source, &test_error);
}

static const cel_member *member(const char *reference) {
    uint32_t index = cel_source_find(&source, reference);
    if (index == CEL_NO_MEMBER)
        fail_msg("no member %s", reference);
    return &source.members[index];
}

static cel_bytes load(const char *reference) {
    cel_bytes content;
    uint32_t index = (uint32_t)(member(reference) - source.members);
    assert_ok(cel_source_load(&source, index, &test_arena, &content, &test_error));
    return content;
}

static cel_bytes joined(cel_bytes head, cel_bytes tail) {
    cel_writer writer = cel_writer_in(&test_arena);
    cel_put_bytes(&writer, head);
    cel_put_bytes(&writer, tail);
    return (cel_bytes){writer.data, writer.size};
}

static void assert_input(const char *path, cel_kind kind, cel_bytes content) {
    cel_input input;
    assert_ok(cel_input_open(test_temp_path(path), 0, &test_arena, &input, &test_error));
    assert_string_equal(cel_kind_name(input.kind), cel_kind_name(kind));
    assert_bytes_equal(input.content, content);
    cel_input_close(&input);
}

TEST(content_shows_through_packing_and_wrappers) {
    cel_bytes tiles = sample_set_of(1).tiles, text = test_text("plain plain plain plain text");
    for (cel_method method = CEL_METHOD_LZ10; method <= CEL_METHOD_RLE; method++) {
        sample_write("file", sample_packed(method, tiles));
        assert_input("file", CEL_KIND_TILES, tiles);
    }
    sample_write("file", joined(test_text("LZ77"), sample_packed(CEL_METHOD_LZ10, tiles)));
    assert_input("file", CEL_KIND_TILES, tiles);
    sample_write("file", joined(test_text("WRAP"), tiles));
    assert_input("file", CEL_KIND_TILES, tiles);
    sample_write("file", sample_packed(CEL_METHOD_LZ10, text));
    assert_input("file", CEL_KIND_UNKNOWN, text);
    assert_int_equal(cel_recognize(joined(test_text("PACK"), joined(tiles, tiles)), NULL), 0);
    assert_int_equal(cel_recognize((cel_bytes){}, NULL), 0);
    cel_bytes nmar;
    assert_ok(cel_nanr_write(&(cel_nanr){.multicell = true}, &test_arena, &nmar, &test_error));
    assert_int_equal(cel_recognize(nmar, NULL), CEL_KIND_MULTICELL_ANIMATION);
    assert_int_equal(cel_recognize(sample_set_of(1).animation, NULL), CEL_KIND_ANIMATION);
}

TEST(an_input_steps_into_containers) {
    sample_write("no#1/game#2.nds", sample_game());
    assert_input("no#1/game#2.nds#data/deep.carc#1#2", CEL_KIND_CELLS, sample_set_of(3).cells);
    assert_input("no#1/game#2.nds#hero.ncgr", CEL_KIND_TILES, sample_set_of(1).tiles);
    assert_input("no#1", CEL_KIND_FOLDER, (cel_bytes){});
    static const char *const wrong[][2] = {{"data/foe.nrac", "the closest is data/foe.narc"},
                                           {"nothing/like/it", "celkit info"},
                                           {"data/foe.narc#4", "has 4"},
                                           {"@x", "no member"},
                                           {"hero.ncer#0", "needs an archive"}};
    for (size_t i = 0; i < CEL_COUNT_OF(wrong); i++) {
        const char *path =
            test_temp_path(cel_format(&test_arena, "no#1/game#2.nds#%s", wrong[i][0]));
        cel_input input;
        assert_fails(cel_input_open(path, 0, &test_arena, &input, &test_error), CEL_ERROR_NOT_FOUND,
                     "");
        assert_non_null(strstr(test_error.message, wrong[i][1]));
        cel_input_close(&input);
    }
}

TEST(members_know_their_place) {
    sample_write("game.nds", sample_game());
    assert_ok(walk("game.nds#data/foe.narc", (cel_source_options){}));
    const cel_member *cells = member("data/deep.carc#1#2");
    assert_int_equal(cells->kind, CEL_KIND_CELLS);
    assert_int_equal(cells->position, 2);
    assert_null(cells->name);
    assert_ptr_equal(&source.members[cells->parent], member("data/deep.carc#1"));
    assert_int_equal(member("data/deep.carc#1")->method, CEL_METHOD_LZ11);
    assert_int_equal(member("data/deep.carc#0")->kind, CEL_KIND_UNKNOWN);
    assert_string_equal(member("ui/title.nscr")->name, "title.nscr");
    assert_ptr_equal(&source.members[source.focus], member("data/foe.narc"));
    for (uint32_t i = 1; i < source.member_count; i++) {
        const cel_member *child = &source.members[i];
        assert_int_equal(source.members[child->parent].first_child + child->position, i);
    }
    assert_bytes_equal(load("data/deep.carc#1#1"), sample_set_of(3).tiles);
    cel_bytes none;
    assert_fails(cel_source_load(&source, 999, &test_arena, &none, &test_error), CEL_ERROR_ARGUMENT,
                 "no member");
    cel_source_close(&source);
    assert_fails(walk("game.nds#gone", (cel_source_options){}), CEL_ERROR_NOT_FOUND, "no member");
    cel_source_close(&source);
}

TEST(a_lone_file_brings_its_neighbours_only) {
    sample_set set = sample_set_of(1);
    sample_write("a#b.ncer", set.cells);
    sample_write("tiles", set.tiles);
    sample_write("big.narc", sample_set_narc(2));
    sample_write("below/tiles", set.tiles);
    assert_ok(walk("a#b.ncer", (cel_source_options){}));
    assert_int_equal(source.member_count, 5);
    assert_string_equal(source.members[source.focus].reference, "a%23b.ncer");
    assert_bytes_equal(load("tiles"), set.tiles);
    cel_source_close(&source);
}

TEST(every_name_in_a_rom_has_its_own_reference) {
    static const char *const names[][2] = {{"@1", "%401"},
                                           {"a#b%", "a%23b%25"},
                                           {"e@\t\x7F", "e@%09%7F"},
                                           {"\x83\x41", "%83A"},
                                           {"\xC3\xA9", "\xC3\xA9"}};
    cel_rom_file files[CEL_COUNT_OF(names)];
    for (size_t i = 0; i < CEL_COUNT_OF(names); i++)
        files[i] = (cel_rom_file){sample_set_of(i).tiles, names[i][0]};
    sample_write("names.nds", sample_rom(files, CEL_COUNT_OF(files)));
    assert_ok(walk("names.nds", (cel_source_options){}));
    for (size_t i = 0; i < CEL_COUNT_OF(names); i++) {
        assert_bytes_equal(load(names[i][1]), files[i].data);
        assert_input(cel_format(&test_arena, "names.nds#%s", names[i][1]), CEL_KIND_TILES,
                     files[i].data);
    }
    cel_source_close(&source);
}

TEST(a_type_overrides_the_content) {
    sample_write("odd", test_text("not much of anything"));
    assert_ok(walk("odd", (cel_source_options){.type = CEL_KIND_PALETTE}));
    assert_int_equal(source.members[source.focus].kind, CEL_KIND_PALETTE);
    cel_source_close(&source);
    assert_fails(walk("odd", (cel_source_options){.type = CEL_KIND_NARC}), CEL_ERROR_CORRUPT, "");
    cel_source_close(&source);
}

TEST(links_and_pipes_in_a_folder_end_quickly) {
    sample_write("in/sub/a.narc", sample_set_narc(1));
    sample_write("in/out/skipped", test_text("x"));
    sample_write("elsewhere/b.narc", sample_set_narc(2));
    static const char *const links[][2] = {{".", "in/self"},          {"..", "in/up"},
                                           {"sub", "in/alias"},       {"loop", "in/loop"},
                                           {"../elsewhere", "in/e1"}, {"../elsewhere", "in/e2"},
                                           {".", "elsewhere/again"}};
    for (size_t i = 0; i < CEL_COUNT_OF(links); i++)
        assert_int_equal(symlink(links[i][0], test_temp_path(links[i][1])), 0);
    assert_int_equal(mkfifo(test_temp_path("in/pipe"), 0600), 0);
    assert_ok(walk("in", (cel_source_options){.ignored = test_temp_path("in/./out/")}));
    static const char *const passed[] = {"self", "up", "alias", "loop", "e2", "e1/again", "pipe"};
    for (size_t i = 0; i < CEL_COUNT_OF(passed); i++)
        assert_true(member(passed[i])->damage && member(passed[i])->child_count == 0);
    assert_bytes_equal(load("e1/b.narc#1"), sample_set_of(2).tiles);
    assert_bytes_equal(load("sub/a.narc#1"), sample_set_of(1).tiles);
    assert_int_equal(cel_source_find(&source, "out"), CEL_NO_MEMBER);
    cel_source_close(&source);
}

TEST(a_cut_member_is_marked_and_the_rest_stays) {
    cel_bytes cut = sample_packed(CEL_METHOD_LZ10, sample_set_narc(1));
    cut.size /= 2;
    sample_write("a.narc", SAMPLE_NARC(cut, sample_set_of(2).cells));
    assert_ok(walk("a.narc", (cel_source_options){}));
    assert_string_equal(member("#0")->damage->where, "#0");
    assert_int_equal(member("1")->kind, CEL_KIND_CELLS);
    cel_source_close(&source);
}

TEST_MAIN(TEST_CASE(content_shows_through_packing_and_wrappers),
          TEST_CASE(an_input_steps_into_containers), TEST_CASE(members_know_their_place),
          TEST_CASE(a_lone_file_brings_its_neighbours_only),
          TEST_CASE(every_name_in_a_rom_has_its_own_reference),
          TEST_CASE(a_type_overrides_the_content),
          TEST_CASE(links_and_pipes_in_a_folder_end_quickly),
          TEST_CASE(a_cut_member_is_marked_and_the_rest_stays))
