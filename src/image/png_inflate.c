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
    uint64_t width, height;
    unsigned depth, type;
    bool interlaced;
    size_t first_pixels;
    cel_writer stream; /* the bodies of all IDAT chunks */
} png_parts;

static cel_status split(cel_bytes file, cel_arena *arena, png_parts *parts, cel_error *error) {
    cel_cursor cursor = cel_cursor_at(file, CEL_PNG_SIGNATURE_SIZE);
    cel_png_chunk chunk;
    CEL_TRY(cel_png_take_chunk(&cursor, &chunk, error));
    if (!cel_png_chunk_is(&chunk, "IHDR") || chunk.body.size != CEL_PNG_HEADER_SIZE)
        return CEL_CORRUPT(error, chunk.offset, "expected the PNG's IHDR chunk; save it again");
    const uint8_t *header = chunk.body.data;
    *parts =
        (png_parts){cel_load32_big(header), cel_load32_big(header + 4),    header[8], header[9],
                    header[12] != 0,        .stream = cel_writer_in(arena)};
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

static uint64_t row_bytes(const png_parts *parts) {
    static const uint8_t channels[8] = {1, 0, 3, 1, 2, 0, 4};
    return (parts->width * CEL_MIN(parts->depth, 16u) * channels[parts->type % 8] + 7) / 8;
}

/* Enough for interlacing, and for the surplus row that some programs write. */
static size_t most_inflated(const png_parts *parts) {
    return (size_t)CEL_MIN((row_bytes(parts) + 4) * (parts->height + 8),
                           (uint64_t)parts->stream.size * CEL_DEFLATE_MOST_EXPANSION);
}

static bool is_numbered(const png_parts *parts) {
    return (parts->type == CEL_PNG_GREY || parts->type == CEL_PNG_INDEXED) && parts->depth <= 8;
}

static bool may_be_plain(const png_parts *parts) {
    return !parts->interlaced &&
           (is_numbered(parts) || (parts->type == CEL_PNG_RGBA && parts->depth == 8));
}

/* Pixel art is seldom filtered, and libpng would spend longer on such rows than inflating took. */
static bool are_plain(const png_parts *parts, const uint8_t *rows, size_t size) {
    size_t stride = 1 + (size_t)row_bytes(parts);
    bool plain = may_be_plain(parts) && size / stride >= parts->height;
    for (size_t y = 0; plain && y < parts->height; y++)
        plain = rows[y * stride] == 0;
    return plain;
}

/*
 * Fresh memory costs as much as inflating. So rows that may be plain share the picture's, far
 * enough ahead that unpacking them never overtakes them.
 */
static cel_status make_room(const png_parts *parts, size_t size, cel_arena *arena,
                            cel_arena *scratch, cel_png_inflated *inflated, uint8_t **rows,
                            cel_error *error) {
    size_t line = (size_t)parts->width * (is_numbered(parts) ? 1 : sizeof(cel_rgba));
    size_t height = (size_t)parts->height;
    if (!may_be_plain(parts)) {
        CEL_NEW_RAW(arena, inflated->picture, line * height, error);
        CEL_NEW_RAW(scratch, *rows, size, error);
        return CEL_OK;
    }
    size_t lead = line * height - (height - 1) * CEL_MIN(inflated->stride, line);
    CEL_NEW_RAW(arena, inflated->picture, CEL_MAX(lead + size, line * height), error);
    *rows = inflated->picture + lead;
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

static void put_stored_stream(cel_writer *out, const uint8_t *rows, size_t size) {
    cel_put(out, "\x78\x01", ZLIB_HEADER_SIZE);
    for (size_t at = 0; at < size; at += MOST_STORED) {
        size_t count = CEL_MIN(size - at, MOST_STORED);
        cel_put_u8(out, at + count == size);
        cel_put_u16(out, count);
        cel_put_u16(out, ~count);
        cel_put(out, rows + at, count);
    }
    cel_put_u32_big(out, libdeflate_adler32(1, rows, size));
}

cel_status cel_png_inflate(cel_bytes file, cel_arena *arena, cel_arena *scratch,
                           cel_png_inflated *inflated, cel_error *error) {
    png_parts parts;
    CEL_TRY(split(file, scratch, &parts, error));
    CEL_TRY(cel_image_check_size((int64_t)parts.width, (int64_t)parts.height, error));
    *inflated =
        (cel_png_inflated){file, parts.first_pixels, .stride = 1 + (size_t)row_bytes(&parts)};
    size_t size = most_inflated(&parts);
    uint8_t *rows;
    CEL_TRY(make_room(&parts, size, arena, scratch, inflated, &rows, error));
    CEL_TRY(inflate_rows(&parts, rows, &size, error));
    if (are_plain(&parts, rows, size)) {
        inflated->plain_rows = rows + 1;
        return CEL_OK;
    }
    cel_writer out = cel_writer_in(scratch);
    cel_writer_reserve(&out,
                       parts.first_pixels + 48 + size + size / MOST_STORED * STORED_HEADER_SIZE);
    cel_put(&out, file.data, parts.first_pixels);
    size_t start = cel_png_chunk_begin(&out, "IDAT");
    put_stored_stream(&out, rows, size);
    cel_png_chunk_end(&out, start);
    cel_png_put_chunk(&out, "IEND", NULL, 0);
    return cel_writer_finish(&out, &inflated->file, error);
}
