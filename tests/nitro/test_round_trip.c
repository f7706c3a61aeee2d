/* Generated and real files come back byte for byte, and no cut goes unnoticed. */
#include "interchange/json.h"
#include "source/inspect.h"
#include "support/nitro_samples.h"

#include <celkit/narc.h>
#include <celkit/text.h>

static bool has_json(cel_kind kind) {
    return kind == CEL_KIND_CELLS || (kind >= CEL_KIND_ANIMATION && kind < CEL_KIND_SCREEN);
}

/* Returns whether the file is whole. */
static bool round_trip(const char *name, cel_kind kind, cel_bytes file) {
    const cel_note *notes;
    cel_bytes text, again = file;
    assert_ok(cel_inspect(kind, file, NULL, &test_arena, &notes, &test_error));
    for (const cel_note *note = notes; note; note = note->next)
        if (note->text == cel_rewrite_note)
            fail_msg("%s is written differently from byte %zu", name, note->offset);
    if (has_json(kind)) {
        assert_ok(cel_file_to_json(file, &test_arena, &text, &test_error));
        assert_ok(cel_file_from_json(text, &test_arena, &again, &test_error));
    } else if (kind == CEL_KIND_PALETTE) {
        cel_nclr nclr;
        assert_ok(cel_nclr_read(file, &test_arena, &nclr, &test_error));
        assert_ok(cel_nclr_to_text(&nclr, CEL_PALETTE_GIMP, &test_arena, &text, &test_error));
        nclr = (cel_nclr){};
        assert_ok(cel_nclr_apply_text(text, &test_arena, &nclr, &test_error));
        assert_ok(cel_nclr_to_text(&nclr, CEL_PALETTE_JASC, &test_arena, &text, &test_error));
        assert_ok(cel_nclr_apply_text(text, &test_arena, &nclr, &test_error));
        assert_ok(cel_nclr_write(&nclr, &test_arena, &again, &test_error));
    } else if (kind == CEL_KIND_NARC) {
        cel_narc narc;
        assert_ok(cel_narc_read(file, &test_arena, &narc, &test_error));
        assert_ok(cel_narc_write(&narc, &test_arena, &again, &test_error));
    }
    if (!cel_bytes_equal(file, again))
        fail_msg("%s does not come back the same", name);
    return cel_notes_require_whole(notes, NULL) == CEL_OK;
}

static void assert_cut_is_caught(const char *name, cel_kind kind, cel_bytes file, size_t size) {
    const cel_note *notes;
    cel_arena_mark mark = cel_arena_save(&test_arena);
    cel_status status =
        cel_inspect(kind, (cel_bytes){file.data, size}, NULL, &test_arena, &notes, &test_error);
    if (status == CEL_OK)
        status = cel_notes_require_whole(notes, &test_error);
    /* Retail tile files lack a CPOS section that they count. Nothing is drawn from it. */
    bool lacks_position = kind == CEL_KIND_TILES && file.size - size == 16 &&
                          memcmp(file.data + size, "SOPC", 4) == 0;
    if (!lacks_position && (status != CEL_ERROR_CORRUPT || test_error.offset == CEL_NO_OFFSET))
        fail_msg("%s passes with %zu of its %zu bytes", name, size, file.size);
    cel_arena_rewind(&test_arena, mark);
}

TEST(generated_files_come_back) {
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        for (cel_kind kind = CEL_KIND_CELLS; kind <= CEL_KIND_SCREEN; kind++) {
            cel_bytes file = random_nitro_file(&seed, round % 10, kind);
            assert_int_equal(cel_recognize(file, NULL), kind);
            assert_true(round_trip(cel_kind_name(kind), kind, file));
            for (size_t size = 0; round < 30 && size < file.size; size++)
                assert_cut_is_caught(cel_kind_name(kind), kind, file, size);
        }
        cel_arena_free(&test_arena);
    }
}

/* Returns whether the file is accepted. */
static bool assert_damage_is_handled(cel_kind kind, cel_bytes file) {
    const cel_note *notes;
    cel_status status = cel_inspect(kind, file, NULL, &test_arena, &notes, &test_error);
    if (status == CEL_OK)
        status = cel_notes_require_whole(notes, &test_error);
    if (status != CEL_OK) {
        assert_int_not_equal(test_error.offset, CEL_NO_OFFSET);
        return false;
    }
    while (notes && notes->text != cel_rewrite_note)
        notes = notes->next;
    assert_true(notes || round_trip("a changed file", kind, file));
    return true;
}

TEST(a_changed_byte_is_refused_or_noted_or_kept) {
    uint64_t seed = 3;
    size_t counts[2] = {};
    for (int round = 0; round < 6; round++) {
        for (cel_kind kind = CEL_KIND_CELLS; kind <= CEL_KIND_SCREEN; kind++) {
            cel_bytes file = random_nitro_file(&seed, 1 + round % 3, kind);
            for (size_t at = 0; at < file.size; at++) {
                const uint32_t values[] = {0, 0xFF, file.data[at] + 1u, file.data[at] - 4u};
                cel_arena_mark mark = cel_arena_save(&test_arena);
                for (size_t i = 0; i < CEL_COUNT_OF(values); i++)
                    counts[assert_damage_is_handled(kind, patched(file, at, 1, values[i]))]++;
                cel_arena_rewind(&test_arena, mark);
            }
        }
    }
    assert_true(counts[false] > 1000 && counts[true] > 1000);
}

TEST(generated_files_are_described_in_json) {
    uint64_t seed = 2;
    for (int round = 0; round < 20; round++) {
        for (cel_kind kind = CEL_KIND_CELLS; kind <= CEL_KIND_SCREEN; kind++) {
            cel_input input = {kind, random_nitro_file(&seed, 4, kind)};
            cel_json_writer json = cel_json_writer_in(&test_arena, CEL_JSON_INDENTED);
            const cel_note *notes;
            const cel_json *root;
            cel_bytes text;
            cel_json_begin_object(&json, NULL, CEL_JSON_BLOCK);
            assert_ok(cel_describe("", &input, &json, &test_arena, &notes, &test_error));
            assert_ok(cel_json_finish(&json, &text, &test_error));
            assert_ok(cel_json_load(text, &test_arena, &root, &test_error));
            assert_string_equal(cel_json_text(cel_json_need(root, "type"), ""),
                                cel_kind_name(kind));
        }
    }
}

/* Returns the names of the files that lost data. */
static const char *round_trip_folder(const char *folder, size_t fewest) {
    const char *path = test_data_path(folder), *cut = "";
    cel_arena listing = {};
    cel_source source;
    size_t count = 0;
    assert_ok(cel_source_open(path, NULL, &listing, &source, &test_error));
    for (uint32_t i = 0; i < source.member_count; i++) {
        const cel_member *member = &source.members[i];
        if (member->kind < CEL_KIND_CELLS || member->kind > CEL_KIND_NARC)
            continue;
        cel_arena_mark mark = cel_arena_save(&test_arena);
        cel_bytes file;
        assert_ok(cel_source_load(&source, i, &test_arena, &file, &test_error));
        bool whole = round_trip(member->reference, member->kind, file);
        /* Some files end in up to 3 bytes of padding that their length field leaves out. */
        for (size_t lost = 4; whole && lost < file.size; lost += lost < 20 ? 1 : lost)
            assert_cut_is_caught(member->reference, member->kind, file, file.size - lost);
        cel_arena_rewind(&test_arena, mark);
        if (!whole)
            cut = cel_format(&test_arena, "%s %s", cut, member->reference);
        count++;
    }
    cel_source_close(&source);
    cel_arena_free(&listing);
    assert_in_range(count, fewest, SIZE_MAX);
    return cut;
}

TEST(every_file_of_the_games_comes_back) {
    assert_string_equal(round_trip_folder("games", 10000), "");
}

/* The two that declare more pixels than they hold come back too. */
TEST(every_oddity_comes_back) {
    assert_string_equal(round_trip_folder("oddities", 120), " 062.NCGR 069.NCGR");
}

TEST_MAIN(TEST_CASE(generated_files_come_back),
          TEST_CASE(a_changed_byte_is_refused_or_noted_or_kept),
          TEST_CASE(generated_files_are_described_in_json),
          TEST_CASE(every_file_of_the_games_comes_back), TEST_CASE(every_oddity_comes_back))
