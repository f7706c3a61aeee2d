/*
 * libpng spends most of its time in zlib, which takes four times as long as libdeflate. So it is
 * given a copy of the file whose checksums are checked and whose rows are inflated already.
 */
#include "image/png_chunk.h"

#include <libdeflate.h>

enum {
    ZLIB_HEADER_SIZE = 2,
    STORED_HEADER_SIZE = 5,
    MOST_STORED = 0xFFFF, /* bytes in one block */
};

typedef struct png_parts {
    cel_bytes header; /* the body of IHDR */
    size_t first_pixels;
    cel_writer stream; /* the bodies of all IDAT chunks */
} png_parts;

static cel_status split(cel_bytes file, png_parts *parts, cel_error *error) {
    cel_cursor cursor = cel_cursor_at(file, CEL_PNG_SIGNATURE_SIZE);
    cel_png_chunk chunk;
    CEL_TRY(cel_png_take_chunk(&cursor, &chunk, error));
    if (!cel_png_chunk_is(&chunk, "IHDR") || chunk.body.size != CEL_PNG_HEADER_SIZE)
        return CEL_CORRUPT(error, chunk.offset, "expected the PNG's IHDR chunk; save it again");
    parts->header = chunk.body;
    while (!cel_png_chunk_is(&chunk, "IEND")) {
        CEL_TRY(cel_png_take_chunk(&cursor, &chunk, error));
        if (cel_png_chunk_is(&chunk, "IDAT")) {
            parts->first_pixels = parts->first_pixels ? parts->first_pixels : chunk.offset;
            cel_put_bytes(&parts->stream, chunk.body);
        }
    }
    CEL_NEED(!parts->stream.failed, error);
    if (parts->stream.size <= ZLIB_HEADER_SIZE)
        return CEL_CORRUPT(error, chunk.offset, "the PNG ends without pixels; save it again");
    return CEL_OK;
}

static cel_status most_row_bytes(const png_parts *parts, size_t *most, cel_error *error) {
    static const uint8_t channels[8] = {1, 0, 3, 1, 2, 0, 4};
    const uint8_t *header = parts->header.data;
    uint64_t width = cel_load32_big(header), height = cel_load32_big(header + 4);
    CEL_TRY(cel_image_check_size((int64_t)width, (int64_t)height, error));
    /* Enough for interlacing, and for the surplus row that some programs write. */
    uint64_t row = width * CEL_MIN(header[8], 16u) * channels[header[9] % 8] / 8 + 4;
    *most = (size_t)CEL_MIN(row * (height + 8),
                            (uint64_t)parts->stream.size * CEL_DEFLATE_MOST_EXPANSION);
    return CEL_OK;
}

static cel_status inflate_rows(const png_parts *parts, uint8_t *rows, size_t *size,
                               cel_error *error) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    CEL_NEED(inflater, error);
    /* The chunks' checksums already cover the stream, so zlib's own is passed over. */
    enum libdeflate_result result =
        libdeflate_deflate_decompress(inflater, parts->stream.data + ZLIB_HEADER_SIZE,
                                      parts->stream.size - ZLIB_HEADER_SIZE, rows, *size, size);
    libdeflate_free_decompressor(inflater);
    if (result != LIBDEFLATE_SUCCESS)
        return CEL_CORRUPT(error, parts->first_pixels,
                           "the PNG's pixels are damaged; save it again");
    return CEL_OK;
}

/* `rows` lies in the writer's spare room, far enough ahead not to be overtaken. */
static void put_stored_stream(cel_writer *out, const uint8_t *rows, size_t size) {
    uint32_t checksum = libdeflate_adler32(1, rows, size);
    cel_put(out, "\x78\x01", ZLIB_HEADER_SIZE);
    for (size_t at = 0; at < size; at += MOST_STORED) {
        size_t count = CEL_MIN(size - at, MOST_STORED);
        cel_put_u8(out, at + count == size);
        cel_put_u16(out, count);
        cel_put_u16(out, ~count);
        memmove(out->data + out->size, rows + at, count);
        out->size += count;
    }
    cel_put_u32_big(out, checksum);
}

cel_status cel_png_inflate(cel_bytes file, cel_arena *arena, cel_bytes *plain, size_t *pixels_at,
                           cel_error *error) {
    png_parts parts = {.stream = cel_writer_in(arena)};
    size_t size;
    CEL_TRY(split(file, &parts, error));
    CEL_TRY(most_row_bytes(&parts, &size, error));
    size_t framing = parts.first_pixels + 48 + size / MOST_STORED * STORED_HEADER_SIZE;
    cel_writer out = cel_writer_in(arena);
    CEL_NEED(cel_writer_reserve(&out, framing + size), error);
    CEL_TRY(inflate_rows(&parts, out.data + framing, &size, error));
    cel_put(&out, file.data, parts.first_pixels);
    size_t start = cel_png_chunk_begin(&out, "IDAT");
    put_stored_stream(&out, out.data + framing, size);
    cel_png_chunk_end(&out, start);
    cel_png_put_chunk(&out, "IEND", NULL, 0);
    *pixels_at = parts.first_pixels;
    return cel_writer_finish(&out, plain, error);
}
