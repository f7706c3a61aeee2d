#include "base/writer.h"

#include <stdarg.h>
#include <stdio.h>

bool cel_writer_reserve(cel_writer *writer, size_t extra) {
    uint8_t *data = NULL;
    /* One spare byte is always kept, for the terminating zero. */
    if (!writer->failed && extra < SIZE_MAX / 2)
        data = cel_reserve(writer->arena, writer->data, &writer->capacity,
                           CEL_MAX(writer->size + extra + 1, 256), 1);
    if (!data) {
        writer->failed = true;
        writer->capacity = writer->size;
        return false;
    }
    writer->data = data;
    return true;
}

void cel_put_fill(cel_writer *writer, uint8_t byte, size_t count) {
    uint8_t *space = cel_put_space(writer, count);
    if (space)
        memset(space, byte, count);
}

void cel_put_padding(cel_writer *writer, size_t multiple, uint8_t byte) {
    cel_put_fill(writer, byte, cel_round_up(writer->size, multiple) - writer->size);
}

void cel_put_format(cel_writer *writer, const char *format, ...) {
    size_t length = 0;
    while (cel_writer_reserve(writer, length)) {
        size_t room = writer->capacity - writer->size;
        va_list arguments;
        va_start(arguments, format);
        length = (size_t)vsnprintf((char *)writer->data + writer->size, room, format, arguments);
        va_end(arguments);
        if (length < room) {
            writer->size += length;
            return;
        }
    }
}

void cel_patch_u16(cel_writer *writer, size_t at, uint64_t value) {
    if (!writer->failed)
        cel_store16(writer->data + at, (uint32_t)value);
}

void cel_patch_u32(cel_writer *writer, size_t at, uint64_t value) {
    if (!writer->failed)
        cel_store32(writer->data + at, (uint32_t)value);
}

cel_status cel_writer_finish(cel_writer *writer, cel_bytes *result, cel_error *error) {
    CEL_NEED(cel_writer_reserve(writer, 0), error);
    writer->data[writer->size] = 0;
    *result = (cel_bytes){writer->data, writer->size};
    return CEL_OK;
}
