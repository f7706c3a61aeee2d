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

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "vectors are loaded from console memory");

#define INLINE static inline __attribute__((always_inline))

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

#if LANES == 16
#define IN_EACH_GROUP(a, b, c, d, e, f, g, h)                                                      \
    a, b, c, d, e, f, g, h, 8 + (a), 8 + (b), 8 + (c), 8 + (d), 8 + (e), 8 + (f), 8 + (g), 8 + (h)
#define INTERLEAVED(n) PAIRS_FROM(n), PAIRS_FROM((n) + 4)

INLINE vec join(group first, group second) {
    return (vec)_mm256_set_m128i((__m128i)second, (__m128i)first);
}

INLINE vec choose(vec mask, vec yes, vec no) {
    return (vec)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)mask);
}

INLINE bool any(vec lanes) {
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}
#else
#define IN_EACH_GROUP(...) __VA_ARGS__
#define INTERLEAVED(n) PAIRS_FROM(n)

INLINE vec join(group first, group second) {
    (void)second;
    return first;
}

INLINE vec choose(vec mask, vec yes, vec no) {
    return no ^ ((yes ^ no) & mask);
}

INLINE bool any(vec lanes) {
    return (((group64)lanes)[0] | ((group64)lanes)[1]) != 0;
}
#endif

#define PAIRS_FROM(n)                                                                              \
    n, LANES + (n), (n) + 1, LANES + (n) + 1, (n) + 2, LANES + (n) + 2, (n) + 3, LANES + (n) + 3

INLINE vec splat(int value) {
    return (vec){0} + (int16_t)value;
}

INLINE vec load(const void *from) {
    vec lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

INLINE void store(void *to, vec lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

/* These wrap, where signed lanes would overflow. */
INLINE vec add(vec a, vec b) {
    return (vec)((unsigned_vec)a + (unsigned_vec)b);
}

INLINE vec multiply(vec a, vec b) {
    return (vec)((unsigned_vec)a * (unsigned_vec)b);
}

INLINE vec shift_down(vec lanes, int bits) {
    return (vec)((unsigned_vec)lanes >> bits);
}

INLINE vec counting_from(int first) {
    return add((vec){IN_EACH_GROUP(0, 1, 2, 3, 4, 5, 6, 7)}, splat(first));
}

INLINE vec mirror_groups(vec lanes) {
    lanes = SHUFFLE(lanes, lanes, IN_EACH_GROUP(3, 2, 1, 0, 7, 6, 5, 4));
    return SHUFFLE(lanes, lanes, IN_EACH_GROUP(4, 5, 6, 7, 0, 1, 2, 3));
}

INLINE vec repeat_lanes(vec lanes) {
    return SHUFFLE(lanes, lanes, IN_EACH_GROUP(0, 0, 1, 1, 2, 2, 3, 3));
}

INLINE group load_tile_row(const uint8_t *from, unsigned depth) {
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
INLINE vec load_texels(const uint8_t *first, const uint8_t *second, unsigned depth) {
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

/* `indices` is volatile because reading them from memory is faster than from a vector's lanes. */
INLINE group gather_group(const uint8_t *table, const volatile uint16_t *indices, size_t scale) {
    group words = {0};
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        int16_t word;
        memcpy(&word, table + indices[i] * scale, 2);
        words[i] = word;
    }
    return words;
}

/* The 16 bits at `table` + index * `scale`, for each lane. */
INLINE vec gather(const uint8_t *table, vec indices, size_t scale) {
    uint16_t list[LANES];
    store(list, indices);
    group first = gather_group(table, list, scale);
    return join(first, LANES > 8 ? gather_group(table, list + LANES - 8, scale) : first);
}

#endif
