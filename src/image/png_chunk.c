#include "image/png_chunk.h"

#include <libdeflate.h>

cel_status cel_png_take_chunk(cel_cursor *cursor, cel_png_chunk *chunk, cel_error *error) {
    chunk->offset = (size_t)cursor->at;
    uint32_t size = __builtin_bswap32(cel_take_u32(cursor));
    chunk->tag = cel_take(cursor, 4).data;
    chunk->body = cel_take(cursor, size);
    uint32_t checksum = __builtin_bswap32(cel_take_u32(cursor));
    CEL_TRY(cel_cursor_check(cursor, "a PNG chunk", error));
    if (checksum != libdeflate_crc32(0, chunk->tag, chunk->body.size + 4))
        return CEL_CORRUPT(error, chunk->offset, "a PNG chunk has a wrong checksum; save it again");
    return CEL_OK;
}

bool cel_png_find_chunk(cel_bytes file, const char *tag, cel_png_chunk *chunk) {
    cel_cursor cursor = cel_cursor_at(file, CEL_PNG_SIGNATURE_SIZE);
    while (cel_png_take_chunk(&cursor, chunk, NULL) == CEL_OK && !cel_png_chunk_is(chunk, "IEND"))
        if (cel_png_chunk_is(chunk, tag))
            return true;
    return false;
}

size_t cel_png_chunk_begin(cel_writer *out, const char *tag) {
    size_t start = out->size;
    cel_put_u32(out, 0);
    cel_put(out, tag, 4);
    return start;
}

void cel_png_chunk_end(cel_writer *out, size_t start) {
    if (out->failed)
        return;
    size_t size = out->size - start - 8;
    cel_store32_big(out->data + start, (uint32_t)size);
    cel_put_u32_big(out, libdeflate_crc32(0, out->data + start + 4, size + 4));
}

void cel_png_put_chunk(cel_writer *out, const char *tag, const void *body, size_t size) {
    size_t start = cel_png_chunk_begin(out, tag);
    cel_put(out, body, size);
    cel_png_chunk_end(out, start);
}
