/* Pairing on generated games, laid out in each of the ways that real ones are. */
#include "os/file.h"
#include "os/folder.h"
#include "support/figure.h"
#include "support/test.h"

#include <celkit/narc.h>
#include <celkit/pairing.h>
#include <celkit/source.h>

#include <stdio.h>

static void add_file(const char *name, cel_bytes content) {
    assert_ok(cel_folder_make(test_temp_path("game"), &test_error));
    const char *path = test_temp_path(cel_format(&test_arena, "game/%s", name));
    assert_ok(cel_file_write(path, content, &test_error));
}

/* `members` is a list such as "E1 G1 P2", of a figure's letter and id. */
static void add_archive(const char *name, const char *members) {
    cel_narc_member list[512] = {};
    cel_narc narc = {.members = list};
    for (char *end; *members; members = end + strspn(end, " "))
        list[narc.member_count++].data =
            test_figure_file(*members, (unsigned)strtoul(members + 1, &end, 10), &test_arena);
    cel_bytes file;
    assert_ok(cel_narc_write(&narc, &test_arena, &file, &test_error));
    add_file(name, file);
}

static void add_named(const char *name, char letter, unsigned id) {
    add_file(name, test_figure_file(letter, id, &test_arena));
}

/* A line for each set, with the references of its members. A pin is three references, or "". */
static const char *pair_with(const char *const (*pins)[3], size_t pin_count) {
    cel_source source;
    assert_ok(cel_source_open(test_temp_path("game"), NULL, &test_arena, &source, &test_error));
    cel_set pinned[4] = {};
    const cel_role pinned_roles[] = {CEL_ROLE_CELLS, CEL_ROLE_TILES, CEL_ROLE_PALETTE};
    for (size_t i = 0; i < 3 * pin_count; i++) {
        const char *reference = pins[i / 3][i % 3];
        if (*reference)
            pinned[i / 3].roles[pinned_roles[i % 3]] =
                (cel_choice){.present = *reference != '-',
                             .pinned = true,
                             .member = cel_source_find(&source, reference)};
    }
    cel_pairing pairing;
    cel_pairing_options options = {.pinned = pinned, .pinned_count = pin_count};
    assert_ok(cel_pair(&source, pin_count ? &options : NULL, &test_arena, &pairing, &test_error));
    const char *text = "";
    for (size_t i = 0; i < pairing.set_count; i++) {
        for (int role = 0; role < CEL_ROLE_COUNT; role++)
            if (pairing.sets[i].roles[role].present)
                text = cel_format(&test_arena, "%s%s ", text,
                                  source.members[pairing.sets[i].roles[role].member].reference);
        text = cel_format(&test_arena, "%.*s\n", (int)strlen(text) - 1, text);
    }
    cel_source_close(&source);
    return text;
}

static const char *pair(void) {
    return pair_with(NULL, 0);
}

TEST(fixed_groups_in_any_order) {
    static const char *const patterns[] = {"GPEA", "AEGP", "EAGP", "PGEA", "P.AGE", "GEAMN.P"};
    for (size_t i = 0; i < CEL_COUNT_OF(patterns); i++) {
        const char *pattern = patterns[i], *expected = "";
        add_file("a", test_figure_archive(pattern, 1, 12, &test_arena));
        for (size_t set = 0; set < 12; set++)
            for (const char *role = "EGPAMN"; *role && strchr(pattern, *role); role++)
                expected =
                    cel_format(&test_arena, "%sa#%zu%c", expected,
                               set * strlen(pattern) + (size_t)(strchr(pattern, *role) - pattern),
                               role[1] && strchr(pattern, role[1]) ? ' ' : '\n');
        assert_string_equal(pair(), expected);
    }
}

TEST(content_decides_where_order_says_nothing) {
    add_archive("a", "P3 P1 P2 G2 G3 G1 E1 E2 E3 A3 A2 A1");
    assert_string_equal(pair(), "a#6 a#5 a#1 a#11\na#7 a#3 a#2 a#10\na#8 a#4 a#0 a#9\n");
}

TEST(screens_find_their_tiles_by_their_seams) {
    add_archive("a", "S1 S2 S3 T3 T1 T2 P2 P9 P3 P1");
    assert_string_equal(pair(), "a#0 a#4 a#9\na#1 a#5 a#6\na#2 a#3 a#8\n");
}

TEST(one_bank_serves_many_tile_files) {
    add_archive("a", "A5 E5 G5 P5 G105 P105 G205 P205 T7 P7");
    assert_string_equal(pair(), "a#1 a#2 a#3 a#0\na#1 a#4 a#5 a#0\na#1 a#6 a#7 a#0\na#8 a#9\n");
}

TEST(parallel_archives) {
    add_archive("a", "G1 G2 G3 G4");
    add_archive("b", "P1 P2 P3 P4");
    add_archive("c", "E1 E2 E3 E4");
    assert_string_equal(pair(), "c#0 a#0 b#0\nc#1 a#1 b#1\nc#2 a#2 b#2\nc#3 a#3 b#3\n");
}

TEST(names_match_across_case_and_kind_words) {
    add_named("Menu_Top.nce.ncer", 'E', 1);
    add_named("menu_top.NSCR", 'S', 1);
    add_named("menu_top_b.NCGR", 'T', 1);
    add_named("menu_top_b.NCLR", 'P', 1);
    add_named("menu_top_o.NCLR", 'P', 1);
    add_named("menutop_obj.ncgr", 'G', 1);
    add_named("other.NCGR", 'G', 2);
    assert_string_equal(pair(), "Menu_Top.nce.ncer menutop_obj.ncgr menu_top_o.NCLR\n"
                                "menu_top.NSCR menu_top_b.NCGR menu_top_b.NCLR\n"
                                "other.NCGR menu_top_o.NCLR\n");
}

TEST(numbered_names_are_positions) {
    for (unsigned i = 0; i < 12; i++)
        add_named(cel_format(&test_arena, "m%u.bin", i), "EGP"[i % 3], 1);
    assert_string_equal(pair(), "m0.bin m1.bin m2.bin\nm3.bin m4.bin m5.bin\n"
                                "m6.bin m7.bin m8.bin\nm9.bin m10.bin m11.bin\n");
}

TEST(partners_that_do_not_fit_are_left_out) {
    add_archive("a", "E3 T4 A2");
    cel_bytes cut = test_figure_file('E', 1, &test_arena);
    add_file("broken", (cel_bytes){cut.data, 40});
    assert_string_equal(pair(), "a#0\na#1\n");
}

TEST(a_correction_changes_its_own_set_only) {
    add_archive("a", "E1 G1 P1 E2 G2 P2 G102 P102");
    assert_string_equal(pair(), "a#0 a#1 a#2\na#3 a#4 a#5\na#3 a#6 a#7\n");
    const char *const palettes[][3] = {{"a#0", "", "a#5"}, {"a#3", "a#6", "-"}};
    assert_string_equal(pair_with(palettes, 2), "a#0 a#1 a#5\na#3 a#4 a#5\na#3 a#6\n");
    const char *const tiles[][3] = {{"a#0", "a#4", ""}};
    assert_string_equal(pair_with(tiles, 1), "a#0 a#4 a#2\na#1 a#2\na#3 a#4 a#5\na#3 a#6 a#7\n");
}

TEST(a_number_in_a_name_outweighs_the_neighbours) {
    const char *expected = "";
    for (unsigned i = 1; i <= 6; i++) {
        add_named(cel_format(&test_arena, "select_stage%02u_picture.NSCR", i), 'S', 1);
        add_named(cel_format(&test_arena, "select_stage%02u_b.NCGR", i), 'T', 1);
        expected =
            cel_format(&test_arena, "%sselect_stage%02u_picture.NSCR select_stage%02u_b.NCGR\n",
                       expected, i, i);
    }
    assert_string_equal(pair(), expected);
}

TEST(long_lists_of_unlike_length_keep_their_order) {
    const char *tiles = "", *palettes = "", *expected = "";
    for (unsigned i = 0; i < 120; i++) {
        tiles = cel_format(&test_arena, "%sT%u T%u ", tiles, i, i);
        palettes = cel_format(&test_arena, "%sP%u ", palettes, i);
        expected = cel_format(&test_arena, "%sa#%u a#%u\na#%u a#%u\n", expected, 2 * i, 240 + i,
                              2 * i + 1, 240 + i);
    }
    add_archive("a", cel_format(&test_arena, "%s%s", tiles, palettes));
    assert_string_equal(pair(), expected);
}

TEST_MAIN(TEST_CASE(a_number_in_a_name_outweighs_the_neighbours),
          TEST_CASE(long_lists_of_unlike_length_keep_their_order),
          TEST_CASE(fixed_groups_in_any_order), TEST_CASE(content_decides_where_order_says_nothing),
          TEST_CASE(screens_find_their_tiles_by_their_seams),
          TEST_CASE(one_bank_serves_many_tile_files), TEST_CASE(parallel_archives),
          TEST_CASE(names_match_across_case_and_kind_words),
          TEST_CASE(numbered_names_are_positions), TEST_CASE(partners_that_do_not_fit_are_left_out),
          TEST_CASE(a_correction_changes_its_own_set_only))
