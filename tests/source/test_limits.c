/* Archives that nest, overlap or unpack without end, under caps on memory and time. */
#include "support/sample_game.h"

#include "source/inspect.h"
#include "source/state.h"

#include <celkit/limits.h>
#include <celkit/ncgr.h>

#ifndef _WIN32
#include <sys/resource.h>
#endif

static cel_source source;

/* Sanitizers reserve address space by the terabyte, so with them only the time is capped. */
static int set_caps(void **) {
#ifndef _WIN32
    setrlimit(RLIMIT_CPU, &(struct rlimit){120, 120});
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
    setrlimit(RLIMIT_AS, &(struct rlimit){1u << 30, 1u << 30});
#endif
#endif
    return 0;
}

static cel_status walk(cel_bytes file) {
    sample_write("source", file);
    return cel_source_open(test_temp_path("source"), &(cel_source_options){.threads = 2},
                           &test_arena, &source, &test_error);
}

/* An archive whose `count` members are all the same bytes. */
static cel_bytes overlapping(cel_bytes content, size_t count) {
    cel_bytes *members = cel_alloc(&test_arena, count, sizeof *members);
    members[0] = content;
    cel_bytes narc = sample_narc(members, count);
    uint8_t *table = (uint8_t *)narc.data + 0x1C;
    for (size_t i = 1; i < count; i++)
        memcpy(table + i * 8, table, 8);
    return narc;
}

static cel_bytes mostly_zeros(size_t size, cel_bytes first) {
    cel_bytes zeros = {cel_alloc(&test_arena, size, 1), size};
    return sample_packed(CEL_METHOD_LZ11, SAMPLE_NARC(first, zeros));
}

TEST(nesting_ends_at_its_limit) {
    cel_bytes nested = sample_set_of(1).tiles;
    for (unsigned depth = 0; depth < CEL_LIMIT_NESTING + 4; depth++)
        nested = SAMPLE_NARC(nested);
    assert_ok(walk(nested));
    assert_int_equal(source.members[source.member_count - 1].damage->status, CEL_ERROR_LIMIT);
    cel_source_close(&source);
}

TEST(members_that_multiply_are_refused) {
    assert_fails(walk(overlapping(overlapping(test_text("leaf"), 2000), 2000)), CEL_ERROR_LIMIT,
                 "files");
    cel_source_close(&source);
}

TEST(a_small_source_may_not_unpack_to_much) {
    cel_bytes zeros = {cel_alloc(&test_arena, 1 << 20, 1), 1 << 20};
    const cel_bytes bombs[] = {overlapping(mostly_zeros(1 << 20, test_text("leaf")), 400),
                               overlapping(overlapping(zeros, 30), 30), overlapping(zeros, 400)};
    for (size_t i = 0; i < CEL_COUNT_OF(bombs); i++) {
        assert_fails(walk(bombs[i]), CEL_ERROR_LIMIT, "the limit for its size");
        cel_source_close(&source);
    }
    cel_json_writer json = cel_json_writer_in(&test_arena, CEL_JSON_COMPACT);
    const cel_note *notes;
    cel_json_begin_object(&json, NULL, CEL_JSON_BLOCK);
    assert_fails(cel_describe("", &(cel_input){CEL_KIND_NARC, bombs[2]}, &json, &test_arena, &notes,
                              &test_error),
                 CEL_ERROR_LIMIT, "the limit for its size");
}

TEST(a_large_source_may_not_pass_the_ceiling) {
    cel_bytes zeros = {cel_alloc(&test_arena, 32 << 20, 1), 32 << 20};
    assert_fails(walk(overlapping(zeros, 65)), CEL_ERROR_LIMIT, "2048 MiB");
    cel_source_close(&source);
}

static void assert_loads(const char *reference, cel_bytes expected) {
    cel_bytes content;
    assert_ok(cel_source_load(&source, cel_source_find(&source, reference), &test_arena, &content,
                              &test_error));
    assert_bytes_equal(content, expected);
}

TEST(archives_that_do_not_fit_the_cache_are_unpacked_a_bounded_number_of_times) {
    cel_bytes note = test_text("no graphics");
    assert_ok(walk(overlapping(mostly_zeros(8 << 20, note), 10)));
    for (int i = 0; i < 1000; i++)
        assert_loads(cel_format(&test_arena, "#%d#0", i % 10), note);
    for (size_t i = 1; i <= 10; i++)
        assert_in_range(source.state->places.items[i].loads, 1, 16);
    cel_source_close(&source);
}

TEST(graphics_need_no_second_unpacking_until_there_are_too_many) {
    cel_bytes tiles;
    cel_ncgr ncgr = {.data = {cel_alloc(&test_arena, 8 << 20, 1), 8 << 20}};
    assert_ok(cel_ncgr_write(&ncgr, &test_arena, &tiles, &test_error));
    assert_ok(walk(overlapping(mostly_zeros(4, tiles), 14)));
    size_t loads = 0;
    for (size_t i = 0; i < 14; i++) {
        cel_arena_mark mark = cel_arena_save(&test_arena);
        assert_loads(cel_format(&test_arena, "#%zu#0", i), tiles);
        cel_arena_rewind(&test_arena, mark);
        loads += source.state->places.items[1 + i].loads;
    }
    assert_int_equal(loads, 3);
    cel_source_close(&source);
}

TEST(a_long_archive_is_listed_in_order) {
    enum {
        COUNT = 3000
    };
    sample_set set = sample_set_of(1);
    cel_bytes members[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        members[i] = i % 7 ? set.cells : set.palette;
    assert_ok(walk(sample_packed(CEL_METHOD_LZ10, sample_narc(members, COUNT))));
    assert_int_equal(source.member_count, 1 + COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        const char *reference = cel_format(&test_arena, "#%zu", i);
        assert_string_equal(source.members[1 + i].reference, reference);
        assert_int_equal(source.members[1 + i].kind, i % 7 ? CEL_KIND_CELLS : CEL_KIND_PALETTE);
        assert_loads(reference, members[i]);
    }
    cel_source_close(&source);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_caps, test_clean_up)

TEST_MAIN(CASE(nesting_ends_at_its_limit), CASE(members_that_multiply_are_refused),
          CASE(a_small_source_may_not_unpack_to_much),
          CASE(a_large_source_may_not_pass_the_ceiling),
          CASE(archives_that_do_not_fit_the_cache_are_unpacked_a_bounded_number_of_times),
          CASE(graphics_need_no_second_unpacking_until_there_are_too_many),
          CASE(a_long_archive_is_listed_in_order))
