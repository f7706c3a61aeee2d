#include "image/png_chunk.h"
#include "support/test.h"

#include <png.h>

enum {
    WIDTH = 13,
    HEIGHT = 9
};

static void collect(png_structp png, png_bytep bytes, size_t size) {
    cel_put(png_get_io_ptr(png), bytes, size);
}

typedef struct flavour {
    int type, depth;
    bool keyed; /* has tRNS */
} flavour;

static unsigned sample(const flavour *flavour, int at, int channel) {
    return (unsigned)(at * 7 + channel * 50) % (1u << CEL_MIN(flavour->depth, 8));
}

static cel_rgba expected(const flavour *flavour, int at) {
    uint8_t s[4];
    for (int channel = 0; channel < 4; channel++)
        s[channel] = (uint8_t)sample(flavour, at, channel);
    uint8_t alpha = flavour->keyed && s[0] == 0 ? 0 : 255;
    uint8_t level = (uint8_t)(s[0] * 255 / ((1 << CEL_MIN(flavour->depth, 8)) - 1));
    switch (flavour->type) {
    case PNG_COLOR_TYPE_PALETTE:
        return (cel_rgba){s[0], (uint8_t)~s[0], 9, alpha};
    case PNG_COLOR_TYPE_GRAY:
        return (cel_rgba){level, level, level, alpha};
    case PNG_COLOR_TYPE_GA:
        return (cel_rgba){level, level, level, s[1]};
    default:
        return (cel_rgba){s[0], s[1], s[2], flavour->type == PNG_COLOR_TYPE_RGB ? alpha : s[3]};
    }
}

/* As an editor would save it, with libpng's writer and a gamma that must be ignored. */
static cel_bytes save(const flavour *flavour, int interlace, int filter) {
    cel_writer out = cel_writer_in(&test_arena);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &out, collect, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, flavour->depth, flavour->type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    png_set_filter(png, 0, filter);
    png_color colors[256];
    for (int i = 0; i < 256; i++)
        colors[i] = (png_color){(uint8_t)i, (uint8_t)~i, 9};
    if (flavour->type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, colors, 1 << flavour->depth);
    int bytes = flavour->depth == 16 ? 2 : 1, step = bytes == 2 ? 257 * 50 : 50;
    png_color_16 key = {.green = (uint16_t)step, .blue = (uint16_t)(2 * step)};
    if (flavour->keyed)
        png_set_tRNS(png, info, (png_const_bytep) "", 1, &key);
    uint8_t pixels[HEIGHT][WIDTH * 8], *rows[HEIGHT];
    int size = png_get_channels(png, info) * bytes;
    for (int y = 0; y < HEIGHT; y++) {
        rows[y] = pixels[y];
        for (int i = 0; i < WIDTH * size; i++)
            pixels[y][i] = (uint8_t)sample(flavour, y * WIDTH + i / size, i % size / bytes);
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    return (cel_bytes){out.data, out.size};
}

static void check_pixels(const flavour *flavour, const cel_image *image) {
    assert_true(image->width == WIDTH && image->height == HEIGHT);
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        cel_rgba found = cel_image_color(image, (size_t)at), wanted = expected(flavour, at);
        assert_memory_equal(&found, &wanted, sizeof found);
        if (image->indices)
            assert_int_equal(image->indices[at], sample(flavour, at, 0));
    }
}

TEST(every_colour_type_is_read_and_written_again) {
    static const flavour flavours[] = {
        {0, 1}, {0, 2},       {0, 4},  {0, 8},        {0, 16}, {0, 4, true}, {0, 16, true},
        {2, 8}, {2, 8, true}, {2, 16}, {2, 16, true}, {3, 1},  {3, 2, true}, {3, 4, true},
        {3, 8}, {4, 8},       {4, 16}, {6, 8},        {6, 16},
    };
    cel_png_encoder encoder = {.fast = true};
    for (size_t i = 0; i < 4 * CEL_COUNT_OF(flavours); i++) {
        const flavour *flavour = &flavours[i / 4];
        cel_bytes file = save(flavour, (int)(i % 2), i & 2 ? PNG_FILTER_SUB : PNG_FILTER_NONE);
        cel_image image;
        assert_ok(cel_png_read(file, &test_arena, &image, &test_error));
        check_pixels(flavour, &image);
        assert_int_equal(image.depth, flavour->depth);
        assert_int_equal(image.grey, flavour->type == 0 && flavour->depth <= 8);
        assert_int_equal(image.indices != NULL, image.grey || flavour->type == 3);
        assert_int_equal(image.lacks_alpha, flavour->type < 4 && !flavour->keyed);
        assert_int_equal(image.color_keyed, flavour->type < 3 && flavour->keyed);
        assert_ok(cel_png_write(&image, i % 2 ? &encoder : NULL, &test_arena, &file, &test_error));
        assert_ok(cel_png_read(file, &test_arena, &image, &test_error));
        check_pixels(flavour, &image);
    }
    cel_png_encoder_free(&encoder);
}

TEST(the_depth_follows_the_palette) {
    cel_rgba palette[17] = {};
    for (size_t count = 16; count <= 17; count++) {
        cel_image image = {1, 1, (uint8_t[]){15}, .palette = palette, .color_count = count};
        cel_bytes file;
        assert_ok(cel_png_write(&image, NULL, &test_arena, &file, &test_error));
        assert_ok(cel_png_read(file, &test_arena, &image, &test_error));
        assert_int_equal(image.depth, count == 16 ? 4 : 8);
        assert_int_equal(image.color_count, count);
    }
}

TEST(an_index_past_the_palette_is_black) {
    cel_image image = {1, 1, (uint8_t[]){5}, .palette = &(cel_rgba){9, 9, 9, 9}, .color_count = 1};
    cel_bytes file;
    assert_ok(cel_png_write(&image, NULL, &test_arena, &file, &test_error));
    assert_ok(cel_png_read(file, &test_arena, &image, &test_error));
    assert_int_equal(image.color_count, 6);
    assert_memory_equal(&image.palette[5], "\0\0\0\xFF", 4);
}

TEST(bad_files_are_refused) {
    cel_bytes file = save(&(flavour){3, 4, true}, 0, PNG_FILTER_NONE);
    cel_image image;
    assert_fails(cel_png_read(test_text("GIF89a...."), &test_arena, &image, &test_error),
                 CEL_ERROR_CORRUPT, "PNG signature");
    assert_fails(
        cel_png_read((cel_bytes){file.data, file.size - 1}, &test_arena, &image, &test_error),
        CEL_ERROR_CORRUPT, "cut short");
    uint8_t *bytes = (uint8_t *)file.data;
    for (size_t at = 0; at < file.size; at++) {
        bytes[at] ^= 4;
        assert_int_not_equal(cel_png_read(file, &test_arena, &image, NULL), CEL_OK);
        bytes[at] ^= 4;
    }
    cel_writer header = {.data = bytes, .size = CEL_PNG_SIGNATURE_SIZE, .capacity = file.size};
    cel_png_put_chunk(&header, "IHDR", "\0\0\xFF\xFF\0\0\xFF\xFF\4\3\0\0", CEL_PNG_HEADER_SIZE);
    assert_fails(cel_png_read(file, &test_arena, &image, &test_error), CEL_ERROR_LIMIT, "65535 x");
}

/* A grey picture of 2 x 2, whose zlib stream stores `size` bytes and is cut into single bytes. */
static cel_bytes with_row_bytes(const char *first_tag, uint8_t depth, int size) {
    const uint8_t header[CEL_PNG_HEADER_SIZE] = {[3] = 2, [7] = 2, depth};
    const uint8_t stream[128] = {0x78, 1, 1, (uint8_t)size, 0, (uint8_t)~size, 0xFF, 0, 5, 6,
                                 0,    7, 8};
    cel_writer out = cel_writer_in(&test_arena);
    cel_put(&out, CEL_PNG_SIGNATURE, CEL_PNG_SIGNATURE_SIZE);
    cel_png_put_chunk(&out, first_tag, header, sizeof header);
    for (int i = 0; size && i < 7 + size + 4; i++)
        cel_png_put_chunk(&out, "IDAT", stream + i, 1);
    cel_png_put_chunk(&out, "IEND", NULL, 0);
    return (cel_bytes){out.data, out.size};
}

TEST(the_pixels_must_fill_the_picture) {
    cel_image image;
    for (int size = 6; size <= 9; size += 3) {
        assert_ok(cel_png_read(with_row_bytes("IHDR", 8, size), &test_arena, &image, &test_error));
        assert_memory_equal(image.indices, "\5\6\7\10", 4);
    }
    static const struct {
        const char *tag;
        uint8_t depth;
        int size, offset;
        const char *words;
    } cases[] = {{"IHDR", 8, 5, 33, "Not enough"},
                 {"IHDR", 8, 100, 33, "pixels are damaged"},
                 {"IHDR", 8, 0, 33, "without pixels"},
                 {"IHDR", 3, 6, 33, "IHDR"},
                 {"tEXt", 8, 6, 8, "IHDR"}};
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_bytes file = with_row_bytes(cases[i].tag, cases[i].depth, cases[i].size);
        assert_int_equal(cel_png_read(file, &test_arena, &image, &test_error), CEL_ERROR_CORRUPT);
        assert_non_null(strstr(test_error.message, cases[i].words));
        assert_int_equal(test_error.offset, cases[i].offset);
    }
}

TEST(one_filtered_row_among_plain_ones_is_decoded) {
    static const uint8_t header[CEL_PNG_HEADER_SIZE] = {[3] = 2, [7] = 2, 8};
    static const uint8_t stream[] = {0x78, 1, 1, 6, 0, 0xF9, 0xFF, 0, 5, 6, PNG_FILTER_VALUE_UP,
                                     2,    2, 0, 0, 0, 0};
    cel_writer out = cel_writer_in(&test_arena);
    cel_put(&out, CEL_PNG_SIGNATURE, CEL_PNG_SIGNATURE_SIZE);
    cel_png_put_chunk(&out, "IHDR", header, sizeof header);
    cel_png_put_chunk(&out, "IDAT", stream, sizeof stream);
    cel_png_put_chunk(&out, "IEND", NULL, 0);
    cel_image image;
    assert_ok(cel_png_read((cel_bytes){out.data, out.size}, &test_arena, &image, &test_error));
    assert_memory_equal(image.indices, "\5\6\7\10", 4);
}

TEST(a_fast_encoder_stores_noise_and_packs_the_rest) {
    cel_image image, again;
    assert_ok(cel_image_new(256, 200, &test_arena, &image, &test_error));
    cel_png_encoder encoder = {.fast = true};
    uint64_t seed = 1;
    for (unsigned levels = 2; levels <= 256; levels *= 128) {
        for (size_t at = 0; at < cel_image_size(&image); at++)
            ((uint8_t *)image.pixels)[at] = (uint8_t)(test_random(&seed) % levels);
        cel_bytes file;
        assert_ok(cel_png_write(&image, &encoder, &test_arena, &file, &test_error));
        assert_int_equal(file.size > cel_image_size(&image), levels == 256);
        assert_ok(cel_png_read(file, &test_arena, &again, &test_error));
        assert_memory_equal(again.pixels, image.pixels, cel_image_size(&image));
    }
    cel_png_encoder_free(&encoder);
}

/* Plain rows are unpacked in the memory that they were inflated into. */
TEST(pictures_of_any_shape_and_depth_come_back) {
    static const int sides[] = {1, 2, 3, 8, 9, 65, 300};
    cel_rgba palette[256] = {};
    uint64_t seed = 1;
    for (unsigned depth = 1; depth <= 8; depth *= 2)
        for (size_t i = 0; i < CEL_COUNT_OF(sides) * CEL_COUNT_OF(sides); i++) {
            cel_image again,
                image = {sides[i % CEL_COUNT_OF(sides)], sides[i / CEL_COUNT_OF(sides)],
                         .palette = palette, .color_count = 1u << depth, .depth = depth};
            image.indices = cel_alloc(&test_arena, cel_image_area(&image), 1);
            for (size_t at = 0; at < cel_image_area(&image); at++)
                image.indices[at] = (uint8_t)(test_random(&seed) % image.color_count);
            cel_bytes file;
            assert_ok(cel_png_write(&image, NULL, &test_arena, &file, &test_error));
            assert_ok(cel_png_read(file, &test_arena, &again, &test_error));
            assert_memory_equal(again.indices, image.indices, cel_image_area(&image));
        }
}

TEST(bad_pictures_are_refused) {
    uint8_t index = 0;
    const struct {
        cel_image image;
        const char *words;
    } cases[] = {{{0, 1, &index}, "empty"},
                 {{1, 1, &index}, "needs a palette"},
                 {{1, 1, &index, .depth = 3}, "not 3"}};
    cel_bytes file;
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        assert_int_equal(cel_png_write(&cases[i].image, NULL, &test_arena, &file, &test_error),
                         CEL_ERROR_ARGUMENT);
        assert_non_null(strstr(test_error.message, cases[i].words));
    }
}

TEST_MAIN(TEST_CASE(every_colour_type_is_read_and_written_again),
          TEST_CASE(the_depth_follows_the_palette), TEST_CASE(an_index_past_the_palette_is_black),
          TEST_CASE(bad_files_are_refused), TEST_CASE(the_pixels_must_fill_the_picture),
          TEST_CASE(one_filtered_row_among_plain_ones_is_decoded),
          TEST_CASE(a_fast_encoder_stores_noise_and_packs_the_rest),
          TEST_CASE(pictures_of_any_shape_and_depth_come_back), TEST_CASE(bad_pictures_are_refused))
