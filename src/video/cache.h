/* Main RAM as DMA sees it: the bytes of host memory as they were when last cleaned. */
#ifndef CEL_VIDEO_CACHE_H
#define CEL_VIDEO_CACHE_H

#include "base/arena.h"

/* A hash table of 32-byte lines. Zeroed means that nothing was cleaned. */
typedef struct cel_cleaned {
    struct cel_cleaned_line *lines;
    size_t count, capacity;
} cel_cleaned;

cel_status cel_cleaned_add(cel_cleaned *cleaned, cel_bytes memory, cel_arena *arena,
                           cel_error *error);

/*
 * Copies an aligned unit of 2 or 4 bytes as it was cleaned, with zeros for bytes that never were.
 * False when that is not what the CPU sees. Host memory that was never cleaned is not touched.
 */
bool cel_cleaned_read(const cel_cleaned *cleaned, const uint8_t *memory, unsigned size,
                      uint8_t *unit);

#endif
