/* Each method against plain models, on seeded data. */
#include "base/writer.h"
#include "support/textures.h"

#include <celkit/compress.h>

static cel_bytes pack(cel_bytes content, cel_compress_options options) {
    cel_bytes stream, back;
    assert_ok(cel_compress(content, &options, &test_arena, &stream, &test_error));
    assert_ok(cel_decompress(stream, &test_arena, &back, &test_error));
    assert_bytes_equal(back, content);
    return stream;
}

static size_t match_at(cel_bytes content, size_t at, cel_compress_options options, size_t longest,
                       size_t *best_distance) {
    size_t best = 0;
    for (size_t distance = CEL_MIN(at, 4096); distance >= options.least_distance; distance--) {
        size_t length = 0;
        while (length < longest && at + length < content.size &&
               content.data[at + length] == content.data[at + length - distance])
            length++;
        if (length > best || (length == best && options.nearest)) {
            best = length;
            *best_distance = distance;
        }
        if (best == longest && !options.nearest)
            break;
    }
    return best;
}

static void put_match(cel_writer *out, size_t length, size_t distance, bool lz11) {
    size_t field = length - (!lz11 ? 3 : length < 17 ? 1 : length < 273 ? 17 : 273);
    if (lz11 && length >= 273)
        cel_put_u8(out, 0x10 | field >> 12);
    if (lz11 && length >= 17)
        cel_put_u8(out, field >> 4);
    cel_put_u8(out, field << 4 | (distance - 1) >> 8);
    cel_put_u8(out, distance - 1);
}

static cel_bytes greedy_model(cel_bytes content, cel_compress_options options) {
    bool lz11 = options.method == CEL_METHOD_LZ11;
    cel_writer out = cel_writer_in(&test_arena);
    cel_put_u32(&out, content.size << 8 | 0x10 | lz11);
    for (size_t at = 0, item = 0, flags = 0; at < content.size; item++) {
        if (item % 8 == 0) {
            flags = out.size;
            cel_put_u8(&out, 0);
        }
        size_t distance = 0, length = match_at(content, at, options, lz11 ? 0xF210 : 18, &distance);
        if (length < 3) {
            cel_put_u8(&out, content.data[at++]);
            continue;
        }
        out.data[flags] |= 0x80 >> item % 8;
        put_match(&out, length, distance, lz11);
        at += length;
    }
    cel_put_padding(&out, 4, 0);
    return (cel_bytes){out.data, out.size};
}

/* Tries every length of every match. */
static size_t smallest_size(cel_bytes content, bool lz11) {
    uint32_t *bits = cel_alloc(&test_arena, content.size + 1, sizeof *bits);
    uint32_t runs[4097] = {};
    for (size_t at = content.size; at-- > 0;) {
        uint32_t longest = 0;
        for (size_t distance = 2; distance <= CEL_MIN(at, 4096); distance++) {
            runs[distance] =
                content.data[at] == content.data[at - distance] ? runs[distance] + 1 : 0;
            longest = CEL_MAX(longest, runs[distance]);
        }
        bits[at] = bits[at + 1] + 9;
        for (size_t length = 3; length <= CEL_MIN(longest, lz11 ? 65808u : 18u); length++) {
            uint32_t cost = !lz11 || length < 17 ? 17 : length < 273 ? 25 : 33;
            bits[at] = CEL_MIN(bits[at], bits[at + length] + cost);
        }
    }
    return 4 + (bits[0] + 7) / 8;
}

TEST(greedy_lz_is_the_plain_search) {
    uint64_t seed = 1;
    for (int round = 0; round < 8 * TEXTURE_COUNT; round++) {
        int largest = round < TEXTURE_COUNT ? 0 : round % 5 ? 600 : 6000;
        size_t size = largest ? (size_t)test_between(&seed, 1, largest) : 27000;
        cel_bytes content = test_texture_bytes(round % TEXTURE_COUNT, size, seed);
        for (int method = CEL_METHOD_LZ10; method <= CEL_METHOD_LZ11; method++) {
            cel_compress_options options = {method, .nearest = largest && round % 7 < 2,
                                            .least_distance = largest ? 1 + round % 11 / 4 : 2};
            assert_bytes_equal(pack(content, options), greedy_model(content, options));
        }
    }
}

TEST(best_lz_is_the_smallest) {
    uint64_t seed = 2;
    for (int round = 0; round < 8 * TEXTURE_COUNT; round++) {
        size_t size =
            round == TEXTURE_TILES ? 27000 : (size_t)test_between(&seed, 1, round % 5 ? 700 : 5000);
        cel_bytes content = test_texture_bytes(round % TEXTURE_COUNT, size, seed);
        for (int method = CEL_METHOD_LZ10; method <= CEL_METHOD_LZ11; method++)
            assert_int_equal(pack(content, (cel_compress_options){method, .best = true}).size,
                             smallest_size(content, method == CEL_METHOD_LZ11));
    }
}

TEST(lz11_changes_form_at_the_right_lengths) {
    static const size_t lengths[] = {16, 17, 272, 273, 0xF210, 0xF211, 65808, 65809, 200000};
    for (size_t i = 0; i < CEL_COUNT_OF(lengths); i++) {
        cel_bytes content = test_texture_bytes(TEXTURE_ZEROS, 2 + lengths[i], 0);
        cel_compress_options options = {CEL_METHOD_LZ11, .least_distance = 2};
        assert_true(pack(content, options).size <= 24);
        options.best = options.unpadded = true;
        size_t size = pack(content, options).size;
        if (lengths[i] <= 65808)
            assert_int_equal(size, 9 + (lengths[i] > 16) + (lengths[i] > 272));
    }
}

TEST(every_method_gives_back_any_part_of_any_content) {
    uint64_t seed = 3;
    for (int round = 0; round < 40 * TEXTURE_COUNT; round++) {
        size_t size =
            (size_t)(round < 60 ? round / 6 : test_between(&seed, 0, round % 7 ? 900 : 70000));
        cel_bytes content = test_texture_bytes(round % TEXTURE_COUNT, size, seed);
        for (int method = CEL_METHOD_LZ10; method <= CEL_METHOD_RLE; method++) {
            cel_bytes stream = pack(content, (cel_compress_options){method});
            assert_int_equal(stream.size % 4, 0);
            cel_packing packing;
            assert_int_equal(cel_packing_guess(stream, &packing), size > 0);
            size_t part = (size_t)test_between(&seed, 0, (int)size);
            uint8_t *start = cel_alloc(&test_arena, part, 1);
            assert_ok(cel_packing_read(stream, &packing, &test_error));
            assert_ok(cel_unpack_into(&packing, start, part, &test_error));
            assert_memory_equal(start, content.data, part);
        }
        cel_arena_free(&test_arena);
    }
}

TEST(huffman_trees_of_any_shape_fit) {
    uint64_t seed = 4;
    for (int round = 0; round < 400; round++) {
        cel_writer content = cel_writer_in(&test_arena);
        int spread = test_between(&seed, 0, 11), symbols = round % 2 ? 256 : 100 + round % 157;
        for (int symbol = 0; symbol < symbols; symbol++) {
            int most = 1 << test_between(&seed, 0, spread);
            cel_put_fill(&content, (uint8_t)symbol,
                         (size_t)test_between(&seed, most / 2 + 1, most + 1));
        }
        pack((cel_bytes){content.data, content.size}, (cel_compress_options){CEL_METHOD_HUFFMAN8});
        cel_arena_free(&test_arena);
    }
}

TEST(huffman_codes_may_pass_32_bits) {
    cel_writer content = cel_writer_in(&test_arena);
    for (size_t symbol = 0, count = 1, next = 1; symbol < 34; symbol++) {
        cel_put_fill(&content, (uint8_t)symbol, count);
        next += count;
        count = next - count;
    }
    for (int method = CEL_METHOD_HUFFMAN4; method <= CEL_METHOD_HUFFMAN8; method++)
        pack((cel_bytes){content.data, content.size}, (cel_compress_options){method});
}

TEST(known_streams) {
    assert_bytes_equal(pack(test_text("abbbbc"), (cel_compress_options){CEL_METHOD_RLE}),
                       BYTES(0x30, 6, 0, 0, 0x00, 'a', 0x81, 'b', 0x00, 'c', 0, 0));
    assert_bytes_equal(pack(test_text("abaa"), (cel_compress_options){CEL_METHOD_HUFFMAN8}),
                       BYTES(0x28, 4, 0, 0, 1, 0xC0, 'a', 'b', 0, 0, 0, 0x40));
    cel_bytes content;
    assert_ok(
        cel_decompress(BYTES(0x10, 5, 0, 0, 0x40, 'a', 0xF0, 0), &test_arena, &content, NULL));
    assert_bytes_equal(content, test_text("aaaaa"));
}

/* As the console does it: in one buffer, with no checks. */
static void unpack_in_place(uint8_t *data, size_t size) {
    uint32_t sizes = cel_load32(data + size - 8);
    size_t in = size - (sizes >> 24), stop = size - (sizes & 0xFFFFFF);
    size_t out = size + cel_load32(data + size - 4);
    for (unsigned item = 0, flags = 0; in > stop; item++, flags <<= 1) {
        flags = item % 8 ? flags : data[--in];
        if (!(flags & 0x80)) {
            data[--out] = data[--in];
            continue;
        }
        unsigned code = cel_load16(data + (in -= 2));
        for (unsigned left = (code >> 12) + 3; left > 0; left--, out--)
            data[out - 1] = data[out + (code & 0xFFF) + 2];
    }
}

TEST(backward_lz_unpacks_in_place) {
    for (int round = 0; round < 60; round++) {
        cel_writer joined = cel_writer_in(&test_arena);
        for (int part = 0; part < 4; part++)
            cel_put_bytes(
                &joined, test_texture_bytes(part == 3 ? TEXTURE_TILES : (round >> part) % 3,
                                            700 + (size_t)round, (uint64_t)round + (uint64_t)part));
        cel_bytes content = {joined.data, joined.size}, stream, back;
        cel_compress_options options = {CEL_METHOD_BACKWARD_LZ, .best = round % 2};
        assert_ok(cel_compress(content, &options, &test_arena, &stream, &test_error));
        cel_packing packing;
        assert_ok(cel_packing_read_backward(stream, &packing, &test_error));
        assert_ok(cel_unpack(&packing, &test_arena, &back, &test_error));
        assert_bytes_equal(back, content);
        uint8_t *memory = memcpy(cel_alloc(&test_arena, content.size, 1), stream.data, stream.size);
        unpack_in_place(memory, stream.size);
        assert_memory_equal(memory, content.data, content.size);
    }
}

TEST_MAIN(TEST_CASE(greedy_lz_is_the_plain_search), TEST_CASE(best_lz_is_the_smallest),
          TEST_CASE(lz11_changes_form_at_the_right_lengths),
          TEST_CASE(every_method_gives_back_any_part_of_any_content),
          TEST_CASE(huffman_trees_of_any_shape_fit), TEST_CASE(huffman_codes_may_pass_32_bits),
          TEST_CASE(known_streams), TEST_CASE(backward_lz_unpacks_in_place))
