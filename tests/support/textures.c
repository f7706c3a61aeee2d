#include "support/textures.h"

const char *const test_texture_names[] = {"tiles",  "noise",    "zeros",
                                          "sparse", "periodic", "two values"};

/* 4-bit tiles: empty ones, repeated ones, and ones whose rows resemble the row above. */
static uint8_t tile_byte(const uint8_t *data, size_t at, uint32_t tile, uint32_t random) {
    size_t back = 32 * (size_t)(1 + tile / 8 % 200);
    if (tile % 8 < 3)
        return 0;
    if (tile % 8 == 3 && at >= back)
        return data[at - back];
    return at >= 4 && random % 3 ? data[at - 4] : (uint8_t)(random >> 8 & 0x77);
}

cel_bytes test_texture_bytes(test_texture texture, size_t size, uint64_t seed) {
    uint8_t *data = cel_alloc(&test_arena, size, 1);
    assert_non_null(data);
    size_t period = (size_t)test_between(&seed, 1, 9);
    uint32_t tile = 0;
    for (size_t at = 0; at < size; at++) {
        uint32_t random = test_random(&seed);
        tile = at % 32 ? tile : random;
        if (texture == TEXTURE_TILES)
            data[at] = tile_byte(data, at, tile, random);
        else if (texture == TEXTURE_NOISE)
            data[at] = (uint8_t)random;
        else if (texture == TEXTURE_SPARSE)
            data[at] = random % 200 == 0;
        else if (texture == TEXTURE_PERIODIC)
            data[at] = (uint8_t)(at % period + (random % 1000 == 0));
        else if (texture == TEXTURE_TWO_VALUES)
            data[at] = random >> 9 & 1;
    }
    return (cel_bytes){data, size};
}
