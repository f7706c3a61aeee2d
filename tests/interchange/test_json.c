#include "interchange/json.h"
#include "interchange/json_writer.h"
#include "support/nitro_samples.h"

#include <math.h>

static const cel_json *loaded(cel_bytes text) {
    const cel_json *root;
    assert_ok(cel_json_load(text, &test_arena, &root, &test_error));
    return root;
}

static const char *finished(cel_json_writer *json) {
    cel_bytes text;
    assert_ok(cel_json_finish(json, &text, &test_error));
    return (const char *)text.data;
}

TEST(each_style_has_its_layout) {
    static const char *const expected[] = {
        "{\n  \"n\": -12,\n  \"list\": [\n    {\"a\": true, \"b\": [0.25, null]},\n    []\n  ],\n"
        "  \"hex\": \"0aff\"\n}\n",
        "{\n\t\"n\":\t-12,\n\t\"list\":\t[{\n\t\t\t\"a\":\ttrue,\n\t\t\t\"b\":\t[0.25, "
        "null]\n\t\t}, "
        "[]],\n\t\"hex\":\t\"0aff\"\n}",
        "{\"n\":-12,\"list\":[{\"a\":true,\"b\":[0.25,null]},[]],\"hex\":\"0aff\"}",
        "n: -12\nlist:\n  0: a true, b [0.25, null]\n  1: none\nhex: \"0aff\"\n",
    };
    for (cel_json_style style = 0; style < CEL_COUNT_OF(expected); style++) {
        cel_json_writer json = cel_json_writer_in(&test_arena, style);
        cel_json_begin_object(&json, NULL, CEL_JSON_BLOCK);
        cel_json_put_int(&json, "n", -12);
        cel_json_begin_array(&json, "list", CEL_JSON_BLOCK);
        cel_json_begin_object(&json, NULL, CEL_JSON_LINE);
        cel_json_put_bool(&json, "a", true);
        cel_json_begin_array(&json, "b", CEL_JSON_BLOCK);
        cel_json_put_fixed(&json, NULL, 250, 1000);
        cel_json_put_text(&json, NULL, NULL);
        cel_json_end(&json);
        cel_json_end(&json);
        cel_json_begin_array(&json, NULL, CEL_JSON_BLOCK);
        cel_json_end(&json);
        cel_json_end(&json);
        cel_json_put_hex(&json, "hex", test_text("\n\xFF"));
        assert_string_equal(finished(&json), expected[style]);
    }
}

TEST(numbers_and_any_bytes_come_back) {
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        /* Mostly bytes that begin or continue UTF-8, and among them the escapes' own. */
        static const char bytes[] = "a<\"\\\x01\x7F\xC2\xA9\xEF\x9E\x80\xED\xA0\xF0\x9F\xFF";
        char text[9] = "";
        for (size_t i = 0; i < sizeof text - 1; i++)
            text[i] = bytes[test_random(&seed) % (sizeof bytes - 1)];
        double real = test_between(&seed, -9999, 9999) / (round % 2 ? 7.0 : 10.0);
        cel_json_writer json = cel_json_writer_in(&test_arena, CEL_JSON_COMPACT);
        cel_json_begin_array(&json, NULL, CEL_JSON_LINE);
        cel_json_put_text(&json, NULL, text);
        cel_json_put_real(&json, NULL, real);
        cel_json_put_real(&json, NULL, (float)real);
        cel_json_put_real(&json, NULL, NAN);
        const char *written = finished(&json);
        const cel_json *items = loaded(test_text(written))->items;
        assert_null(strchr(written, '<'));
        assert_string_equal(items[0].text, text);
        assert_true(items[1].number == real && (float)items[2].number == (float)real);
        assert_int_equal(items[3].type, CEL_JSON_NULL);
    }
}

TEST(bad_text_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"", "empty"},
        {"\xFF\xFE{", "UTF-16"},
        {"{\"a\": \"\xE9\"}", "save the file as UTF-8"},
        {"{\r\n\"a\": 1,\r\n}", "line 3, column 1"},
        {"{\"a\": 1, \"a\": 2}", "duplicate"},
    };
    const cel_json *root;
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        assert_int_equal(cel_json_load(test_text(cases[i][0]), &test_arena, &root, &test_error),
                         CEL_ERROR_CORRUPT);
        assert_non_null(strstr(test_error.message, cases[i][1]));
    }
    assert_int_equal(loaded(test_text("\xEF\xBB\xBF[1, 2]"))->count, 2);
    cel_bytes braces = {memset(cel_alloc(&test_arena, 3 << 20, 1), '{', 3 << 20), 3 << 20};
    assert_fails(cel_json_load(braces, &test_arena, &root, &test_error), CEL_ERROR_LIMIT, "values");
}

TEST(the_first_failure_is_kept) {
    const cel_json *root = loaded(test_text("{\"a\": [[1, 2]], \"b\": 2.0}"));
    assert_int_equal(cel_json_int(cel_json_need(root, "b"), 0, 2, 0), 2);
    assert_int_equal(cel_json_array(cel_json_need(root, "a")->items, 3, 3), 0);
    assert_true(cel_json_bool(cel_json_need(root, "c"), true));
    assert_int_equal(cel_json_status(root), CEL_ERROR_CORRUPT);
    assert_string_equal(test_error.message, "a[0]: expected 3 items, found 2");
}

TEST(nesting_has_a_limit) {
    cel_json_writer json = cel_json_writer_in(&test_arena, CEL_JSON_INDENTED);
    cel_bytes text;
    for (int i = 0; i <= CEL_JSON_DEEPEST; i++)
        cel_json_begin_array(&json, NULL, CEL_JSON_BLOCK);
    assert_int_not_equal(cel_json_finish(&json, &text, &test_error), CEL_OK);
}

TEST_MAIN(TEST_CASE(each_style_has_its_layout), TEST_CASE(numbers_and_any_bytes_come_back),
          TEST_CASE(bad_text_is_named_with_its_line), TEST_CASE(the_first_failure_is_kept),
          TEST_CASE(nesting_has_a_limit))
