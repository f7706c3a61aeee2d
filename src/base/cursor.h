/*
 * The checked cursor that all parsers read through. A read past the end gives zeros and is
 * remembered, so a parser reads a whole record and then calls cel_cursor_check once.
 */
#ifndef CEL_BASE_CURSOR_H
#define CEL_BASE_CURSOR_H

#include "base/error.h"

typedef struct cel_cursor {
    cel_bytes bytes;
    uint64_t at; /* wide, so that sums of stored offsets cannot wrap */
    bool overrun;
    uint64_t overrun_at, overrun_size;
} cel_cursor;

static inline cel_cursor cel_cursor_at(cel_bytes bytes, uint64_t at) {
    return (cel_cursor){.bytes = bytes, .at = at};
}

static inline size_t cel_cursor_left(const cel_cursor *cursor) {
    return cursor->at < cursor->bytes.size ? cursor->bytes.size - (size_t)cursor->at : 0;
}

/* The next `size` bytes, or an empty view when they are not all there. */
static inline cel_bytes cel_take(cel_cursor *cursor, uint64_t size) {
    if (cursor->at <= cursor->bytes.size && size <= cursor->bytes.size - cursor->at) {
        const uint8_t *start = cursor->bytes.data;
        cel_bytes taken = {cursor->at ? start + cursor->at : start, (size_t)size};
        cursor->at += size;
        return taken;
    }
    if (!cursor->overrun) {
        cursor->overrun = true;
        cursor->overrun_at = cursor->at;
        cursor->overrun_size = size;
    }
    return (cel_bytes){};
}

static inline uint8_t cel_take_u8(cel_cursor *cursor) {
    cel_bytes taken = cel_take(cursor, 1);
    return taken.size ? taken.data[0] : 0;
}

static inline uint16_t cel_take_u16(cel_cursor *cursor) {
    cel_bytes taken = cel_take(cursor, 2);
    return taken.size ? cel_load16(taken.data) : 0;
}

static inline uint32_t cel_take_u32(cel_cursor *cursor) {
    cel_bytes taken = cel_take(cursor, 4);
    return taken.size ? cel_load32(taken.data) : 0;
}

static inline int16_t cel_take_s16(cel_cursor *cursor) {
    return (int16_t)cel_take_u16(cursor);
}

static inline int32_t cel_take_s32(cel_cursor *cursor) {
    return (int32_t)cel_take_u32(cursor);
}

/* Fails when any read so far ran past the end. `what` is a noun: "the cell array". */
static inline cel_status cel_cursor_check(const cel_cursor *cursor, const char *what,
                                          cel_error *error) {
    if (!cursor->overrun)
        return CEL_OK;
    return CEL_CORRUPT(error, cursor->overrun_at,
                       "expected %llu bytes of %s, but the data ends at byte 0x%zX; it is cut "
                       "short or damaged",
                       (unsigned long long)cursor->overrun_size, what, cursor->bytes.size);
}

#endif
