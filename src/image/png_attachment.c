#include "image/png_attachment.h"

#include "image/png_chunk.h"

#include <celkit/limits.h>

#include <libdeflate.h>

/* The chunk holds the attachment's size and then its zlib stream. */
#define TAG "ceLk"

cel_status cel_png_attach(cel_bytes attachment, cel_writer *out, cel_error *error) {
    CEL_NEED(!out->failed, error);
    out->size -= CEL_PNG_END_SIZE;
    size_t start = cel_png_chunk_begin(out, TAG);
    cel_put_u32_big(out, (uint32_t)attachment.size);
    size_t most = libdeflate_zlib_compress_bound(NULL, attachment.size);
    CEL_NEED(cel_writer_reserve(out, most), error);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    CEL_NEED(compressor, error);
    out->size += libdeflate_zlib_compress(compressor, attachment.data, attachment.size,
                                          out->data + out->size, most);
    libdeflate_free_compressor(compressor);
    cel_png_chunk_end(out, start);
    cel_png_put_chunk(out, "IEND", NULL, 0);
    return CEL_OK;
}

static cel_status inflate_body(cel_bytes body, cel_arena *arena, cel_bytes *attachment,
                               cel_error *error) {
    size_t size = cel_load32_big(body.data);
    bool sound = size <= CEL_LIMIT_FILE_BYTES && size / CEL_DEFLATE_MOST_EXPANSION <= body.size;
    if (sound) {
        uint8_t *bytes;
        CEL_NEW_RAW(arena, bytes, size, error);
        struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
        CEL_NEED(decompressor, error);
        sound = libdeflate_zlib_decompress(decompressor, body.data + 4, body.size - 4, bytes, size,
                                           NULL) == LIBDEFLATE_SUCCESS;
        libdeflate_free_decompressor(decompressor);
        *attachment = (cel_bytes){bytes, size};
    }
    return sound ? CEL_OK
                 : CEL_FAIL(error, CEL_ERROR_CORRUPT,
                            "the PNG's " TAG " chunk is damaged; name the original with --base");
}

cel_status cel_png_attachment(cel_bytes png, cel_arena *arena, cel_bytes *attachment,
                              cel_error *error) {
    *attachment = (cel_bytes){};
    cel_png_chunk chunk;
    if (!cel_png_find_chunk(png, TAG, &chunk) || chunk.body.size <= 4)
        return CEL_OK;
    return inflate_body(chunk.body, arena, attachment, error);
}
