/* Seeded data of the kinds that compressors meet. */
#ifndef TESTS_SUPPORT_TEXTURES_H
#define TESTS_SUPPORT_TEXTURES_H

#include "support/test.h"

typedef enum test_texture {
    TEXTURE_TILES,
    TEXTURE_NOISE,
    TEXTURE_ZEROS,
    TEXTURE_SPARSE,
    TEXTURE_PERIODIC,
    TEXTURE_TWO_VALUES,
    TEXTURE_COUNT,
} test_texture;

#define BYTES(...) ((cel_bytes){(uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

extern const char *const test_texture_names[TEXTURE_COUNT];

/* In test_arena. */
cel_bytes test_texture_bytes(test_texture texture, size_t size, uint64_t seed);

#endif
