#include "base/cursor.h"
#include "base/parse.h"
#include "base/writer.h"
#include "support/test.h"

#include <celkit/obj.h>

TEST(a_fixed_arena_runs_out) {
    uint8_t buffer[200];
    cel_arena arena = cel_arena_over(buffer + 1, sizeof buffer - 1);
    uint8_t *first = cel_alloc(&arena, 100, 1);
    assert_true(first > buffer && (uintptr_t)first % 8 == 0);
    assert_null(cel_alloc(&arena, 100, 1));
    assert_null(cel_alloc(&arena, SIZE_MAX / 2, 4));
}

TEST(an_arena_keeps_to_its_limit_and_rewinds) {
    cel_arena arena = {.limit = 1 << 20};
    cel_arena_mark mark = cel_arena_save(&arena);
    assert_non_null(cel_alloc(&arena, 700000, 1));
    assert_null(cel_alloc(&arena, 700000, 1));
    cel_arena_rewind(&arena, mark);
    assert_non_null(cel_alloc(&arena, 700000, 1));
    cel_arena_free(&arena);
}

TEST(interleaved_writers_keep_their_bytes) {
    cel_writer numbers = cel_writer_in(&test_arena), words = cel_writer_in(&test_arena);
    for (unsigned i = 0; i < 50000; i++) {
        cel_put_u32(&numbers, i);
        if (i % 7 == 0)
            cel_put_format(&words, "%05u", i);
    }
    cel_bytes result;
    assert_ok(cel_writer_finish(&numbers, &result, &test_error));
    cel_cursor cursor = cel_cursor_at(result, 0);
    for (unsigned i = 0; i < 50000; i++)
        assert_int_equal(cel_take_u32(&cursor), i);
    assert_ok(cel_writer_finish(&words, &result, &test_error));
    assert_string_equal((const char *)result.data + result.size - 10, "4998749994");
}

TEST(a_full_writer_fails_at_the_end) {
    uint8_t buffer[400];
    cel_arena arena = cel_arena_over(buffer, sizeof buffer);
    cel_writer writer = cel_writer_in(&arena);
    cel_put_fill(&writer, 1, 1000);
    cel_put_u32(&writer, 5);
    cel_patch_u32(&writer, 1000, 6);
    cel_bytes result;
    assert_fails(cel_writer_finish(&writer, &result, &test_error), CEL_ERROR_MEMORY, "memory");
}

TEST(the_cursor_names_its_first_overrun) {
    cel_cursor cursor = cel_cursor_at(test_text("\x01\x02\x03"), 0);
    assert_int_equal(cel_take_u16(&cursor), 0x0201);
    assert_int_equal(cel_take_u32(&cursor), 0);
    cel_take(&cursor, UINT64_MAX);
    assert_fails(cel_error_in(&test_error, "a.bin", cel_cursor_check(&cursor, "x", &test_error)),
                 CEL_ERROR_CORRUPT, "4 bytes of x");
    cel_error_prefix(&test_error, "cell %d", 3);
    char text[CEL_ERROR_TEXT_SIZE];
    assert_non_null(strstr(cel_error_text(&test_error, text), "a.bin: byte 0x2: cell 3: expected"));
}

TEST(suggestions_are_close_or_absent) {
    cel_suggestion close = {.typed = "Exrtact"}, far = {.typed = "zzz"};
    const char *const words[] = {"build", "extract", "check"};
    for (size_t i = 0; i < CEL_COUNT_OF(words); i++) {
        cel_suggestion_offer(&close, words[i]);
        cel_suggestion_offer(&far, words[i]);
    }
    assert_string_equal(close.best, "extract");
    assert_null(far.best);
}

TEST(parsing_takes_the_whole_text_or_nothing) {
    int size[2];
    assert_true(cel_parse_numbers("32x-48", 'x', 2, -48, 32, size));
    assert_true(size[0] == 32 && size[1] == -48);
    static const char *const bad[] = {"", "32", "32x", "32,48", "32x48x1", "33x1", "1x4294967297"};
    for (size_t i = 0; i < CEL_COUNT_OF(bad); i++)
        assert_false(cel_parse_numbers(bad[i], 'x', 2, -48, 32, size));
    cel_rgba color;
    assert_true(cel_parse_color("30a0Ff", &color));
    assert_memory_equal(&color, "\x30\xA0\xFF\xFF", 4);
    assert_false(cel_parse_color("30a0F", &color) || cel_parse_color("30a0Ffx", &color));
    assert_int_equal(cel_parse_choice("APNG", "png|apng"), 1);
    assert_int_equal(cel_parse_choice("pn", "png|apng"), -1);
    assert_int_equal(cel_parse_choice("pngs", "png|apng"), -1);
}

TEST(lines_end_in_any_way) {
    static const char *const expected[] = {"a", "", "b", "c", "d"};
    cel_bytes text = test_text("a\r\n\nb\rc\nd"), line;
    for (size_t i = 0; i < CEL_COUNT_OF(expected); i++)
        assert_true(cel_take_line(&text, &line) && cel_bytes_equal(line, test_text(expected[i])));
    assert_false(cel_take_line(&text, &line));
}

TEST(obj_fields_round_trip) {
    cel_obj obj = {};
    obj.attr0 = cel_attr_set(obj.attr0, CEL_ATTR0_Y, -128);
    obj.attr1 = cel_attr_set(obj.attr1, CEL_ATTR1_X, -200);
    assert_true(cel_obj_set_size(&obj, 32, 64));
    assert_false(cel_obj_set_size(&obj, 8, 64));
    assert_int_equal(obj.attr0, 0x8080);
    assert_int_equal(obj.attr1, 0xC138);
    assert_int_equal(cel_obj_x(obj), -200);
    assert_int_equal(cel_obj_y(obj), -128);
}

TEST_MAIN(TEST_CASE(a_fixed_arena_runs_out), TEST_CASE(an_arena_keeps_to_its_limit_and_rewinds),
          TEST_CASE(interleaved_writers_keep_their_bytes),
          TEST_CASE(a_full_writer_fails_at_the_end), TEST_CASE(the_cursor_names_its_first_overrun),
          TEST_CASE(suggestions_are_close_or_absent),
          TEST_CASE(parsing_takes_the_whole_text_or_nothing), TEST_CASE(lines_end_in_any_way),
          TEST_CASE(obj_fields_round_trip))
