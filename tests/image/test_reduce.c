#include "support/test.h"

#include <celkit/image.h>

static cel_image reduce(const cel_image *image, size_t most, bool five_bits) {
    cel_image indexed;
    assert_ok(cel_image_reduce(image, (cel_reduce_options){most, five_bits}, &test_arena, &indexed,
                               &test_error));
    return indexed;
}

TEST(few_colours_are_kept_in_order) {
    cel_rgba pixels[] = {{9, 9, 9, 255}, {1, 2, 3, 127}, {8, 9, 9, 128}, {9, 9, 9, 200}};
    cel_image image = {4, 1, .pixels = pixels}, indexed = reduce(&image, 2, false);
    assert_int_equal(indexed.color_count, 3);
    assert_memory_equal(indexed.indices, "\1\0\2\1", 4);
    assert_memory_equal(indexed.palette, "\0\0\0\0\11\11\11\377\10\11\11\377", 12);
    indexed = reduce(&image, 0, true);
    assert_int_equal(indexed.color_count, 2);
    assert_memory_equal(&indexed.palette[1], "\10\10\10\377", 4);
}

TEST(clusters_are_found) {
    static const cel_rgba centres[] = {{20, 20, 20}, {230, 40, 40}, {40, 200, 90}, {90, 90, 240}};
    cel_image image;
    assert_ok(cel_image_new(64, 64, &test_arena, &image, &test_error));
    uint64_t seed = 1;
    for (size_t at = 0; at < 4096; at++) {
        cel_rgba centre = centres[at % 4];
        image.pixels[at] = (cel_rgba){(uint8_t)(centre.r + test_between(&seed, -15, 15)), centre.g,
                                      (uint8_t)(centre.b + test_between(&seed, -15, 15)), 255};
    }
    cel_image indexed = reduce(&image, 4, false);
    for (size_t at = 0; at < 4096; at++)
        assert_true(cel_color_distance(cel_image_color(&indexed, at), centres[at % 4]) < 10);
}

TEST(a_gradient_is_spread_evenly) {
    cel_image image;
    assert_ok(cel_image_new(256, 256, &test_arena, &image, &test_error));
    for (size_t at = 0; at < 65536; at++)
        image.pixels[at] = (cel_rgba){(uint8_t)at, (uint8_t)(at / 256), 0, 255};
    for (int five_bits = 0; five_bits < 2; five_bits++) {
        cel_image indexed = reduce(&image, 100, five_bits);
        assert_in_range(indexed.color_count, 95, 101);
        uint64_t error = 0;
        for (size_t at = 0; at < 65536; at++) {
            cel_rgba color = cel_image_color(&indexed, at);
            error += cel_color_distance(color, image.pixels[at]);
            if (five_bits)
                assert_int_equal(
                    cel_color_distance(color, cel_color_widen(cel_color_narrow(color))), 0);
        }
        /* That of a grid of 9 x 9 colours; with five bits, both sides are also rounded. */
        assert_in_range(error / 65536, 0, 7 * 256 * 256 / (12 * 81) + (five_bits ? 7 * 32 : 0));
    }
}

TEST_MAIN(TEST_CASE(few_colours_are_kept_in_order), TEST_CASE(clusters_are_found),
          TEST_CASE(a_gradient_is_spread_evenly))
