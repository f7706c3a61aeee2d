/*
 * Vectors of LANES pixels, 16 bits each, made of groups of 8: a row of a tile. The few operations
 * that differ between instruction sets are all here.
 */
#ifndef CEL_VIDEO_KERNEL_VECTOR_H
#define CEL_VIDEO_KERNEL_VECTOR_H

#include "base/util.h"
#include "video/kernels.h"

#ifndef LANES
#define LANES 8
#endif

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "vectors are loaded from console memory");

/* A comparison gives a mask: all ones in the lanes where it holds. */
typedef int16_t vec __attribute__((vector_size(LANES * 2)));
typedef uint16_t unsigned_vec __attribute__((vector_size(LANES * 2)));
typedef int16_t group __attribute__((vector_size(16)));
typedef uint32_t group32 __attribute__((vector_size(16)));
typedef uint64_t group64 __attribute__((vector_size(16)));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (vec){__VA_ARGS__})
#endif

/* Stops the compiler from turning eight inserts into a slower tree of shuffles. */
#ifdef __SSE2__
#define KEEP_IN_REGISTER(lanes) __asm__("" : "+x"(lanes))
#else
#define KEEP_IN_REGISTER(lanes) (void)0
#endif

#if LANES == 16
#define IN_EACH_GROUP(a, b, c, d, e, f, g, h)                                                      \
    a, b, c, d, e, f, g, h, 8 + (a), 8 + (b), 8 + (c), 8 + (d), 8 + (e), 8 + (f), 8 + (g), 8 + (h)
#define INTERLEAVED(n) PAIRS_FROM(n), PAIRS_FROM((n) + 4)

CEL_INLINE vec join(group first, group second) {
    return (vec)_mm256_set_m128i((__m128i)second, (__m128i)first);
}

CEL_INLINE vec choose(vec mask, vec yes, vec no) {
    return (vec)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)mask);
}

CEL_INLINE vec mirror_groups(vec lanes) {
    return SHUFFLE(lanes, lanes, IN_EACH_GROUP(7, 6, 5, 4, 3, 2, 1, 0));
}

/* Each group is filled with one word from memory. */
CEL_INLINE vec splat_groups(const uint16_t *words) {
    int pair;
    memcpy(&pair, words, 4);
    vec both = (vec)_mm256_set1_epi32(pair);
    return SHUFFLE(both, both, 0, 0, 0, 0, 0, 0, 0, 0, 9, 9, 9, 9, 9, 9, 9, 9);
}

CEL_INLINE bool any(vec lanes) {
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}
#else
#define IN_EACH_GROUP(...) __VA_ARGS__
#define INTERLEAVED(n) PAIRS_FROM(n)

CEL_INLINE vec join(group first, group) {
    return first;
}

CEL_INLINE vec choose(vec mask, vec yes, vec no) {
    return no ^ ((yes ^ no) & mask);
}

/* In two steps, as SSE2 has no instruction for it. */
CEL_INLINE vec mirror_groups(vec lanes) {
    lanes = SHUFFLE(lanes, lanes, 3, 2, 1, 0, 7, 6, 5, 4);
    return (vec)(group64){((group64)lanes)[1], ((group64)lanes)[0]};
}

CEL_INLINE vec splat_groups(const uint16_t *words) {
    return (vec){} + (int16_t)words[0];
}

CEL_INLINE bool any(vec lanes) {
    return (((group64)lanes)[0] | ((group64)lanes)[1]) != 0;
}
#endif

#define PAIRS_FROM(n)                                                                              \
    n, LANES + (n), (n) + 1, LANES + (n) + 1, (n) + 2, LANES + (n) + 2, (n) + 3, LANES + (n) + 3

CEL_INLINE vec splat(int value) {
    return (vec){} + (int16_t)value;
}

CEL_INLINE vec load(const void *from) {
    vec lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

CEL_INLINE void store(void *to, vec lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

/* These wrap, where signed lanes would overflow. */
CEL_INLINE vec add(vec a, vec b) {
    return (vec)((unsigned_vec)a + (unsigned_vec)b);
}

CEL_INLINE vec multiply(vec a, vec b) {
    return (vec)((unsigned_vec)a * (unsigned_vec)b);
}

CEL_INLINE vec shift_down(vec lanes, int bits) {
    return (vec)((unsigned_vec)lanes >> bits);
}

CEL_INLINE vec counting_from(int first) {
    return add((vec){IN_EACH_GROUP(0, 1, 2, 3, 4, 5, 6, 7)}, splat(first));
}

CEL_INLINE vec repeat_lanes(vec lanes) {
    return SHUFFLE(lanes, lanes, IN_EACH_GROUP(0, 0, 1, 1, 2, 2, 3, 3));
}

CEL_INLINE group load_tile_row(const uint8_t *from, unsigned depth) {
    uint32_t nibbles;
    uint64_t bytes;
    group colors;
    if (depth == 4)
        return memcpy(&nibbles, from, 4), (group)(group32){nibbles};
    if (depth == 8)
        return memcpy(&bytes, from, 8), (group)(group64){bytes};
    return memcpy(&colors, from, 16), colors;
}

/* A texel in each lane, from one row of a tile for each group. */
CEL_INLINE vec load_texels(const uint8_t *first, const uint8_t *second, unsigned depth) {
    vec packed = join(load_tile_row(first, depth), load_tile_row(second, depth));
    /* Multiplying stands in for a shift that differs from lane to lane. */
    const group nibble = {4096, 256, 16, 1, 4096, 256, 16, 1};
    const group byte = {256, 1, 256, 1, 256, 1, 256, 1};
    if (depth == 4)
        return shift_down(multiply(repeat_lanes(repeat_lanes(packed)), join(nibble, nibble)), 12);
    if (depth == 8)
        return shift_down(multiply(repeat_lanes(packed), join(byte, byte)), 8);
    return packed;
}

CEL_INLINE int16_t word_at(const uint8_t *from) {
    int16_t word;
    memcpy(&word, from, 2);
    return word;
}

/* Loads bound its speed, so indices come from memory two at a time. Gather instructions lose. */
CEL_INLINE group gather_group(const uint8_t *table, const uint16_t *indices, size_t scale) {
    group words = {};
#pragma GCC unroll 4
    for (int i = 0; i < 8; i += 2) {
        uint32_t pair;
        memcpy(&pair, indices + i, 4);
        words[i] = word_at(table + (pair & 0xFFFF) * scale);
        KEEP_IN_REGISTER(words);
        words[i + 1] = word_at(table + (pair >> 16) * scale);
        KEEP_IN_REGISTER(words);
    }
    return words;
}

/* The 16 bits at `table` + index * `scale`, for each of LANES indices. */
CEL_INLINE vec gather(const uint8_t *table, const uint16_t *indices, size_t scale) {
    group first = gather_group(table, indices, scale);
    return join(first, LANES > 8 ? gather_group(table, indices + LANES - 8, scale) : first);
}

#endif
