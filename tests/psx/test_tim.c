#include "support/scene.h"

static cel_bytes noise(uint64_t *seed, size_t size) {
    uint8_t *bytes = test_scene_alloc(size, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)test_random(seed);
    return (cel_bytes){bytes, size};
}

static cel_tim random_tim(uint32_t flags, int palettes) {
    uint64_t seed = flags;
    int colors = (flags & CEL_TIM_DEPTH) == 0 ? 16 : 256;
    cel_tim tim = {flags, .pixels = {{700, 9, 22, 40}, noise(&seed, (size_t)22 * 40 * 2), 5},
                   noise(&seed, 3)};
    if (flags & CEL_TIM_HAS_PALETTE)
        tim.palette = (cel_tim_block){
            {16, 480, colors, palettes}, noise(&seed, (size_t)colors * palettes * 2), 0};
    return tim;
}

static cel_bytes bytes_of(const cel_tim *tim) {
    cel_bytes file;
    assert_ok(cel_tim_write(tim, &test_arena, &file, &test_error));
    return file;
}

static cel_image rgba_of(const cel_tim *tim) {
    cel_image image;
    assert_ok(cel_tim_draw(tim, &test_arena, &image, &test_error));
    assert_ok(cel_image_to_rgba(&image, &test_arena, &image, &test_error));
    return image;
}

static cel_status import(cel_image image, const cel_tim *base, cel_tim *tim) {
    cel_bytes png;
    assert_ok(cel_png_write(&image, NULL, &test_arena, &png, &test_error));
    return cel_tim_from_png(png, base, NULL, &test_arena, tim, &test_error);
}

TEST(every_depth_comes_back_the_same) {
    static const uint32_t kinds[] = {0, 1, 2, 3, 4, 8, 9};
    for (size_t i = 0; i < CEL_COUNT_OF(kinds); i++) {
        cel_tim tim = random_tim(kinds[i], 2), back;
        cel_bytes file = bytes_of(&tim), png;
        assert_true(cel_tim_matches(file));
        assert_ok(cel_tim_read(file, &tim, &test_error));
        assert_ok(cel_tim_to_png(&tim, &test_arena, &png, &test_error));
        assert_ok(cel_tim_from_png(png, NULL, NULL, &test_arena, &back, &test_error));
        assert_bytes_equal(bytes_of(&back), file);
        assert_ok(import(rgba_of(&tim), &tim, &back));
        assert_bytes_equal(bytes_of(&back), file);
        file.size -= 4;
        assert_fails(cel_tim_read(file, &tim, &test_error), CEL_ERROR_CORRUPT, "the TIM's pixels");
    }
}

TEST(texels_show_as_on_the_console) {
    cel_tim tim = {8,
                   {{0, 0, 3, 1}, {(const uint8_t *)"\0\0\0\x80\x1F\x40", 6}},
                   {{0, 0, 1, 1}, {(const uint8_t *)"\x10\x32", 2}}};
    const cel_rgba expected[] = {{}, {0, 0, 0, 255}, {255, 0, 132, 255}, {}};
    assert_memory_equal(rgba_of(&tim).pixels, expected, sizeof expected);
}

TEST(new_colours_take_unused_entries_or_reduce_the_palette) {
    cel_tim tim = random_tim(8, 1), back;
    cel_image image = rgba_of(&tim);
    image.pixels[0] = (cel_rgba){255, 0, 255, 255};
    assert_ok(import(image, &tim, &back));
    assert_int_equal(back.flags, 8);
    cel_tim shared = random_tim(8, 2);
    image = rgba_of(&shared);
    image.pixels[0] = (cel_rgba){255, 0, 255, 255};
    assert_fails(import(image, &shared, &back), CEL_ERROR_REFUSED, "other palettes");
    image.width = 4;
    image.height = 2;
    assert_ok(import(image, &shared, &back));
    assert_memory_equal(rgba_of(&back).pixels, image.pixels, 8 * sizeof(cel_rgba));
    image.width = 3;
    assert_fails(import(image, &shared, &back), CEL_ERROR_REFUSED, "multiple of 4");
}

TEST(a_plain_png_gets_the_smallest_depth) {
    static const uint32_t kinds[] = {8, 9, 2};
    for (size_t i = 0; i < CEL_COUNT_OF(kinds); i++) {
        cel_tim tim = random_tim(kinds[i], 1), back;
        cel_image image;
        assert_ok(cel_tim_draw(&tim, &test_arena, &image, &test_error));
        assert_ok(import(image, NULL, &back));
        assert_int_equal(back.flags, kinds[i]);
        assert_memory_equal(rgba_of(&back).pixels, rgba_of(&tim).pixels,
                            cel_image_area(&image) * sizeof(cel_rgba));
    }
    cel_image tall;
    cel_tim tim;
    assert_ok(cel_image_new(1, 513, &test_arena, &tall, &test_error));
    assert_fails(import(tall, NULL, &tim), CEL_ERROR_REFUSED, "1024 x 512");
}

TEST_MAIN(TEST_CASE(every_depth_comes_back_the_same), TEST_CASE(texels_show_as_on_the_console),
          TEST_CASE(new_colours_take_unused_entries_or_reduce_the_palette),
          TEST_CASE(a_plain_png_gets_the_smallest_depth))
