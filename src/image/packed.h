/* Runs of indices of 1, 2, 4 or 8 bits, between their packed form and a byte each. */
#ifndef CEL_IMAGE_PACKED_H
#define CEL_IMAGE_PACKED_H

#include "base/util.h"

/* Where in a byte the first pixel lies: low on the consoles, high in a PNG. */
typedef enum cel_bit_order {
    CEL_LOW_FIRST,
    CEL_HIGH_FIRST,
} cel_bit_order;

CEL_INLINE size_t cel_packed_shift(size_t pixel, unsigned depth, cel_bit_order order) {
    return order == CEL_LOW_FIRST ? pixel * depth : 8 - depth - pixel * depth;
}

CEL_INLINE void cel_unpack_byte(uint8_t *to, uint8_t byte, size_t count, unsigned depth,
                                cel_bit_order order) {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        to[i] = (uint8_t)(byte >> cel_packed_shift(i, depth, order) & ((1u << depth) - 1));
}

CEL_INLINE uint8_t cel_pack_byte(const uint8_t *from, size_t count, unsigned depth,
                                 cel_bit_order order) {
    uint8_t byte = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        byte |= (uint8_t)((from[i] & ((1u << depth) - 1)) << cel_packed_shift(i, depth, order));
    return byte;
}

CEL_INLINE void cel_unpack_run(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                               unsigned depth, cel_bit_order order) {
    size_t per_byte = 8 / depth, whole = count / per_byte;
    for (size_t at = 0; at < whole; at++)
        cel_unpack_byte(to + at * per_byte, from[at], per_byte, depth, order);
    if (count % per_byte)
        cel_unpack_byte(to + whole * per_byte, from[whole], count % per_byte, depth, order);
}

CEL_INLINE void cel_pack_run(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                             unsigned depth, cel_bit_order order) {
    size_t per_byte = 8 / depth, whole = count / per_byte;
    for (size_t at = 0; at < whole; at++)
        to[at] = cel_pack_byte(from + at * per_byte, per_byte, depth, order);
    if (count % per_byte)
        to[whole] = cel_pack_byte(from + whole * per_byte, count % per_byte, depth, order);
}

/* Each depth and order gets a loop of its own, which the compiler can vectorise. */
CEL_INLINE void cel_unpack_indices(uint8_t *to, const uint8_t *from, size_t count, unsigned depth,
                                   cel_bit_order order) {
    if (depth == 4)
        cel_unpack_run(to, from, count, 4, order);
    else if (depth == 2)
        cel_unpack_run(to, from, count, 2, order);
    else if (depth == 1)
        cel_unpack_run(to, from, count, 1, order);
    else
        memcpy(to, from, count);
}

/* Keeps the low bits of an index that is too large. */
CEL_INLINE void cel_pack_indices(uint8_t *to, const uint8_t *from, size_t count, unsigned depth,
                                 cel_bit_order order) {
    if (depth == 4)
        cel_pack_run(to, from, count, 4, order);
    else if (depth == 2)
        cel_pack_run(to, from, count, 2, order);
    else if (depth == 1)
        cel_pack_run(to, from, count, 1, order);
    else
        memcpy(to, from, count);
}

#endif
