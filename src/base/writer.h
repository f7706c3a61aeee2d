/*
 * A growing output. Running out of memory is remembered and later writes do nothing, so a format
 * writer checks once, in cel_writer_finish.
 */
#ifndef CEL_BASE_WRITER_H
#define CEL_BASE_WRITER_H

#include "base/arena.h"

typedef struct cel_writer {
    cel_arena *arena;
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} cel_writer;

static inline cel_writer cel_writer_in(cel_arena *arena) {
    return (cel_writer){.arena = arena};
}

/* Makes room for `extra` more bytes without counting them as written. */
bool cel_writer_reserve(cel_writer *writer, size_t extra);

/* Appends `size` bytes for the caller to fill; NULL after a failure. */
static inline uint8_t *cel_put_space(cel_writer *writer, size_t size) {
    if (size >= writer->capacity - writer->size && !cel_writer_reserve(writer, size))
        return NULL;
    writer->size += size;
    return writer->data + writer->size - size;
}

static inline void cel_put(cel_writer *writer, const void *data, size_t size) {
    uint8_t *space = cel_put_space(writer, size);
    if (space && size)
        memcpy(space, data, size);
}

static inline void cel_put_bytes(cel_writer *writer, cel_bytes bytes) {
    cel_put(writer, bytes.data, bytes.size);
}

static inline void cel_put_text(cel_writer *writer, const char *text) {
    cel_put(writer, text, strlen(text));
}

/* The integer writers keep the low bits of `value`, little-endian. */
static inline void cel_put_u8(cel_writer *writer, uint64_t value) {
    uint8_t byte = (uint8_t)value;
    cel_put(writer, &byte, 1);
}

static inline void cel_put_u16(cel_writer *writer, uint64_t value) {
    uint8_t *space = cel_put_space(writer, 2);
    if (space)
        cel_store16(space, (uint32_t)value);
}

static inline void cel_put_u32(cel_writer *writer, uint64_t value) {
    uint8_t *space = cel_put_space(writer, 4);
    if (space)
        cel_store32(space, (uint32_t)value);
}

void cel_put_fill(cel_writer *writer, uint8_t byte, size_t count);
void cel_put_padding(cel_writer *writer, size_t multiple, uint8_t byte);
CEL_PRINTF(2) void cel_put_format(cel_writer *writer, const char *format, ...);

/* Overwrite a field that was written earlier. */
void cel_patch_u16(cel_writer *writer, size_t at, uint64_t value);
void cel_patch_u32(cel_writer *writer, size_t at, uint64_t value);

/* A zero byte follows the result, outside its size, so text is also a C string. */
cel_status cel_writer_finish(cel_writer *writer, cel_bytes *result, cel_error *error);

#endif
