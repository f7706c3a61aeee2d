/* Recognising, wrappers, padding and errors. */
#include "base/writer.h"
#include "support/textures.h"

#include <celkit/compress.h>
#include <celkit/source.h>

typedef struct style {
    const char *tag;
    const char *words; /* c: content size; s: stream size; f: file size; anything else: itself */
    size_t multiple;
    uint8_t filler;
} style;

static cel_bytes dress(cel_bytes content, cel_method method, style how) {
    cel_bytes stream = content;
    cel_compress_options options = {method, .unpadded = true};
    if (method != CEL_METHOD_NONE)
        assert_ok(cel_compress(content, &options, &test_arena, &stream, &test_error));
    size_t size = cel_round_up(strlen(how.tag) + 4 * strlen(how.words) + stream.size, how.multiple);
    cel_writer file = cel_writer_in(&test_arena);
    cel_put_text(&file, how.tag);
    for (const char *word = how.words; *word; word++)
        cel_put_u32(&file, *word == 'c'   ? content.size
                           : *word == 's' ? stream.size
                           : *word == 'f' ? size
                                          : (size_t)*word);
    cel_put_bytes(&file, stream);
    cel_put_padding(&file, how.multiple, how.filler);
    return (cel_bytes){file.data, file.size};
}

TEST(new_content_is_packed_like_the_old) {
    static const style styles[] = {
        {"", "", 4},         {"", "", 1},           {"", "", 4, 0xFF}, {"", "", 16, 0xFF},
        {"LZ77", "", 4},     {"CMPR", "", 4},       {"", "c", 4},      {"", "f", 4},
        {"1.00", "cs\1", 4}, {"DATA", "\2f\3c", 4},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(styles); i++) {
        cel_method method = i % 2 ? CEL_METHOD_LZ10 : CEL_METHOD_LZ11;
        /* Only a file with most of its padding shows what it was padded to. */
        cel_bytes old, file, content, new = test_texture_bytes(TEXTURE_TILES, 1500, i);
        size_t size = 1000;
        do
            old = test_texture_bytes(TEXTURE_TILES, size++, 7);
        while (dress(old, method, (style){styles[i].tag, styles[i].words, 1}).size % 16 != 1);
        cel_packing packing;
        assert_true(cel_packing_guess(dress(old, method, styles[i]), &packing));
        assert_int_equal(packing.method, method);
        assert_ok(cel_unpack(&packing, &test_arena, &content, &test_error));
        assert_bytes_equal(content, old);
        assert_true(cel_packing_fits(&packing));
        assert_ok(cel_repack(&packing, new, false, &test_arena, &file, &test_error));
        assert_bytes_equal(file, dress(new, method, styles[i]));
    }
}

TEST(repacking_keeps_a_trailer_and_a_plain_wrapper) {
    cel_packing packing;
    cel_bytes file, content;
    assert_ok(cel_packing_read(BYTES(0x30, 3, 0, 0, 0x80, 7, 1, 2, 3, 4, 5), &packing, NULL));
    assert_ok(cel_unpack(&packing, &test_arena, &content, &test_error));
    assert_false(cel_packing_fits(&packing));
    assert_ok(cel_repack(&packing, BYTES(8, 9), false, &test_arena, &file, &test_error));
    assert_bytes_equal(file, BYTES(0x30, 2, 0, 0, 1, 8, 9, 1, 2, 3, 4, 5));

    packing = (cel_packing){CEL_METHOD_NONE, 1, BYTES(1, 0, 0, 0), BYTES(7)};
    assert_ok(cel_repack(&packing, BYTES(8, 9), false, &test_arena, &file, &test_error));
    assert_bytes_equal(file, BYTES(2, 0, 0, 0, 8, 9));
    assert_ok(cel_repack(&(cel_packing){}, BYTES(8), false, &test_arena, &file, &test_error));
    assert_bytes_equal(file, BYTES(8));
}

TEST(plain_data_is_not_taken_for_a_stream) {
    uint64_t seed = 5;
    static const uint8_t tags[] = {0x10, 0x11, 0x24, 0x28, 0x30};
    int mistakes = 0;
    for (int round = 0; round < 5000; round++) {
        cel_bytes data = test_texture_bytes(round % 2 ? TEXTURE_TILES : TEXTURE_NOISE,
                                            (size_t)test_between(&seed, 64, 2000), seed);
        *(uint8_t *)data.data = tags[round % 5];
        cel_packing packing;
        mistakes += cel_packing_guess(data, &packing) &&
                    cel_unpack(&packing, &test_arena, &data, NULL) == CEL_OK &&
                    cel_packing_fits(&packing);
        cel_arena_free(&test_arena);
    }
    assert_int_equal(mistakes, 0);
}

TEST(damage_is_named) {
    const struct {
        cel_bytes file;
        const char *words;
        int offset;
    } cases[] = {
        {BYTES(0x10, 1, 0), "not compressed", 0},
        {BYTES(0x10, 0, 0, 0, 1, 2, 3, 4, 5), "not compressed", 0},
        {BYTES('R', 'G', 'C', 'N', 0xFF, 0xFE, 0, 1, 18, 0, 0, 0, 0x10, 0, 1, 0, 0, 0),
         "not compressed", 0},
        {BYTES(0x10, 0, 0, 1, 0), "cannot unpack to 65536", 1},
        {BYTES(0x10, 3, 0, 0, 0, 'a'), "1 of 3 bytes", 6},
        {BYTES(0x11, 30, 0, 0, 0x40, 'a', 0, 0), "1 of 30 bytes", 8},
        {BYTES(0x10, 9, 0, 0, 0x40, 'a', 0, 1), "2 bytes back", 6},
        {BYTES(0x30, 9, 0, 0, 0x80, 'a'), "3 of 9 bytes", 6},
        {BYTES(0x30, 9, 0, 0, 8, 'a'), "0 of 9 bytes", 6},
        {BYTES(0x28, 4, 0, 0, 9, 0xC0), "0 of 4 bytes", 6},
        {BYTES(0x28, 4, 0, 0, 1, 0xC0, 'a', 'b'), "0 of 4 bytes", 8},
        {BYTES(0x28, 4, 0, 0, 1, 0xC1, 'a', 'b', 0, 0, 0, 0), "no 8-bit symbol", 8},
        {BYTES(0x24, 4, 0, 0, 1, 0xC0, 'a', 'b', 0, 0, 0, 0), "no 4-bit symbol", 8},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_bytes content;
        assert_int_equal(cel_decompress(cases[i].file, &test_arena, &content, &test_error),
                         CEL_ERROR_CORRUPT);
        if (!strstr(test_error.message, cases[i].words) || test_error.offset != cases[i].offset)
            fail_msg("case %zu: byte %d: %s", i, (int)test_error.offset, test_error.message);
    }
}

static cel_status unpack_backward(cel_bytes file) {
    cel_packing packing;
    CEL_TRY(cel_packing_read_backward(file, &packing, &test_error));
    assert_int_equal(cel_unpack_into(&packing, NULL, 0, NULL), CEL_ERROR_ARGUMENT);
    return cel_unpack(&packing, &test_arena, &file, &test_error);
}

TEST(bad_requests_are_refused) {
    assert_fails(unpack_backward(BYTES(1)), CEL_ERROR_CORRUPT, "8-byte footer");
    assert_fails(unpack_backward(BYTES(9, 0, 0, 8, 0, 0, 0, 0)), CEL_ERROR_CORRUPT, "do not fit");
    assert_fails(unpack_backward(BYTES(0, 9, 0, 0, 8, 4, 0, 0, 0)), CEL_ERROR_CORRUPT, "cut short");
    assert_fails(unpack_backward(BYTES(0, 0, 0x80, 11, 0, 0, 8, 4, 0, 0, 0)), CEL_ERROR_CORRUPT,
                 "3 bytes back");
    cel_bytes stream, small = test_text("too short");
    cel_compress_options options = {CEL_METHOD_BACKWARD_LZ};
    assert_fails(cel_compress(small, &options, &test_arena, &stream, &test_error),
                 CEL_ERROR_REFUSED, "store them uncompressed");
    options.least_distance = 4097;
    assert_fails(cel_compress(small, &options, &test_arena, &stream, &test_error),
                 CEL_ERROR_ARGUMENT, "out of range");
    assert_fails(
        cel_compress((cel_bytes){small.data, 1 << 24}, NULL, &test_arena, &stream, &test_error),
        CEL_ERROR_LIMIT, "at most 16777215");
    assert_string_equal(cel_method_name(CEL_METHOD_HUFFMAN4), "huffman4");
    assert_string_equal(cel_method_name((cel_method)99), "none");
}

TEST(a_retail_archive_is_packed_again_byte_for_byte) {
    const char *archive = test_data_path("games/heartgold/files/a/0/0/8");
    int packed = 0;
    for (int member = 0; member < 300; member++) {
        cel_input input;
        const char *path = cel_format(&test_arena, "%s#%d", archive, member);
        assert_ok(cel_input_open(path, CEL_KIND_UNKNOWN, &test_arena, &input, &test_error));
        cel_bytes again, stream = input.packing.stream;
        assert_ok(
            cel_repack(&input.packing, input.content, false, &test_arena, &again, &test_error));
        assert_bytes_equal(again,
                           ((cel_bytes){stream.data, stream.size + input.packing.padding.size}));
        packed += input.packing.method != CEL_METHOD_NONE;
        cel_input_close(&input);
    }
    assert_true(packed > 100);
}

TEST_MAIN(TEST_CASE(new_content_is_packed_like_the_old),
          TEST_CASE(repacking_keeps_a_trailer_and_a_plain_wrapper),
          TEST_CASE(plain_data_is_not_taken_for_a_stream), TEST_CASE(damage_is_named),
          TEST_CASE(bad_requests_are_refused),
          TEST_CASE(a_retail_archive_is_packed_again_byte_for_byte))
