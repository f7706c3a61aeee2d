#include "image/nearest.h"
#include "support/test.h"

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

static cel_rgba random_color(uint64_t *seed, uint32_t mask) {
    uint32_t bits = test_random(seed) & mask;
    return (cel_rgba){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
}

/* Coarse colours repeat and tie. */
TEST(the_finder_agrees_with_a_plain_search) {
    for (uint64_t count = 1, seed = 1; count <= 256; count++) {
        uint32_t mask = count % 2 ? 0xFFFFFF : 0xE0E0E0;
        cel_rgba palette[256];
        for (size_t i = 0; i < count; i++)
            palette[i] = random_color(&seed, mask);
        cel_color_finder finder;
        cel_color_finder_init(&finder, palette, count);
        for (int i = 0; i < 200; i++) {
            cel_rgba color = i ? random_color(&seed, mask) : (cel_rgba){255, 255, 255, 255};
            assert_int_equal(cel_color_find(&finder, color),
                             cel_color_nearest(palette, count, color));
        }
    }
}

TEST(transparent_pixels_claim_no_colour) {
    cel_image image;
    assert_ok(cel_image_new(64, 64, &test_arena, &image, &test_error));
    assert_int_equal(reduce(&image, 0, false).color_count, 1);
    uint64_t seed = 1;
    for (size_t at = 0; at < 4096; at++)
        image.pixels[at] = at % 2 ? random_color(&seed, 0xFFFF) : (cel_rgba){0, 0, 255, 0};
    cel_rgba palette[256];
    for (size_t most = 0, count; most <= 1000; most += 1000) {
        assert_ok(cel_colors_reduce(image.pixels, 4096, (cel_reduce_options){most}, &test_arena,
                                    palette, &count, &test_error));
        assert_in_range(count, 250, 256);
        for (size_t i = 0; i < count; i++)
            assert_int_equal(palette[i].b, 0);
        assert_in_range(reduce(&image, most, false).color_count, 250, 256);
    }
}

TEST_MAIN(TEST_CASE(the_finder_agrees_with_a_plain_search),
          TEST_CASE(transparent_pixels_claim_no_colour), TEST_CASE(few_colours_are_kept_in_order),
          TEST_CASE(clusters_are_found), TEST_CASE(a_gradient_is_spread_evenly))
