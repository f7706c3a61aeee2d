#include "nitro/scramble.h"

#include "base/util.h"

#define MULTIPLIER 0x41C64E6Du
#define INCREMENT 0x6073u

enum {
    FEWEST_WORDS = 32, /* in fewer, noise could pass for a picture */
    QUICK_WORDS = 64,
    SAMPLE_WORDS = 1024,
    LANES = 8,
};

/* The generator has a period of 2^32, so going back is going nearly all the way round. */
uint32_t cel_scramble_advance(uint32_t key, int64_t words) {
    uint32_t multiplier = MULTIPLIER, increment = INCREMENT;
    for (uint32_t steps = (uint32_t)words; steps; steps >>= 1) {
        if (steps & 1)
            key = key * multiplier + increment;
        increment *= multiplier + 1;
        multiplier *= multiplier;
    }
    return key;
}

static size_t visited(size_t size, cel_scramble scramble, size_t step) {
    return 2 * (scramble == CEL_SCRAMBLE_FORWARD ? step : size / 2 - 1 - step);
}

uint32_t cel_scramble_key(cel_bytes data, cel_scramble scramble) {
    return data.size < 2 ? 0 : cel_load16(data.data + visited(data.size, scramble, 0));
}

/*
 * In how many of 16 cases a nibble repeats one byte later: about 1 in noise, and most of them in a
 * picture of either depth.
 */
static size_t smoothness(cel_bytes data, cel_scramble scramble, size_t most_words, bool decoded) {
    size_t words = CEL_MIN(data.size / 2, most_words), repeats = 0;
    uint32_t key = cel_scramble_key(data, scramble);
    for (size_t i = 0; i < words; i++) {
        uint32_t word = cel_load16(data.data + visited(data.size, scramble, i));
        word ^= decoded ? key : 0;
        word ^= word >> 8;
        repeats += (size_t)((word & 0x0F) == 0) + ((word & 0xF0) == 0);
        key = key * MULTIPLIER + INCREMENT;
    }
    return repeats * 8 / words;
}

cel_scramble cel_scramble_detect(cel_bytes data) {
    if (data.size / 2 < FEWEST_WORDS ||
        smoothness(data, CEL_SCRAMBLE_FORWARD, QUICK_WORDS, false) >= 5)
        return CEL_SCRAMBLE_NONE;
    if (smoothness(data, CEL_SCRAMBLE_FORWARD, SAMPLE_WORDS, true) >= 5)
        return CEL_SCRAMBLE_FORWARD;
    if (smoothness(data, CEL_SCRAMBLE_BACKWARD, SAMPLE_WORDS, true) >= 5)
        return CEL_SCRAMBLE_BACKWARD;
    return CEL_SCRAMBLE_NONE;
}

/* Walks up through memory in either direction, with independent generators that vectorise. */
void cel_scramble_apply(uint8_t *data, size_t size, cel_scramble scramble, uint32_t key) {
    size_t words = size / 2, at = 0;
    int64_t step = scramble == CEL_SCRAMBLE_FORWARD ? 1 : -1;
    key = cel_scramble_advance(key, step > 0 ? 0 : (int64_t)words - 1);
    uint32_t increment = cel_scramble_advance(0, LANES * step);
    uint32_t multiplier = cel_scramble_advance(1, LANES * step) - increment;
    uint16_t keys[LANES];
    for (int lane = 0; lane < LANES; lane++)
        keys[lane] = (uint16_t)cel_scramble_advance(key, lane * step);
    for (; at + LANES <= words; at += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            uint8_t *word = data + 2 * (at + lane);
            cel_store16(word, cel_load16(word) ^ keys[lane]);
            keys[lane] = (uint16_t)(keys[lane] * multiplier + increment);
        }
    }
    for (; at < words; at++)
        cel_store16(data + 2 * at, cel_load16(data + 2 * at) ^ keys[at % LANES]);
}
