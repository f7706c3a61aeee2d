#ifndef CEL_BASE_UTIL_H
#define CEL_BASE_UTIL_H

#include <celkit/base.h>

#include <string.h>

#define CEL_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CEL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CEL_MAX(a, b) ((a) > (b) ? (a) : (b))
#define CEL_CLAMP(value, low, high) CEL_MIN(CEL_MAX(value, low), high)
/* -1, 0 or 1, for qsort. That is not stable everywhere, so let only equal items give 0. */
#define CEL_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* For a function that is fast only where its arguments are constants. */
#define CEL_INLINE [[gnu::always_inline]] static inline

#ifdef __MINGW32__
#define CEL_PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define CEL_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#endif

static inline size_t cel_round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static inline bool cel_bytes_equal(cel_bytes a, cel_bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* Little-endian access to bytes whose range is already checked. */
static inline uint16_t cel_load16(const uint8_t *at) {
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t cel_load32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline void cel_store16(uint8_t *at, uint32_t value) {
    at[0] = (uint8_t)value;
    at[1] = (uint8_t)(value >> 8);
}

static inline void cel_store32(uint8_t *at, uint32_t value) {
    cel_store16(at, value);
    cel_store16(at + 2, value >> 16);
}

#endif
