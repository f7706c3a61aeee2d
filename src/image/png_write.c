#include "image/packed.h"
#include "image/png_chunk.h"

#include <libdeflate.h>

enum {
    FAST_LEVEL = 1,
    USUAL_LEVEL = 6,
};

static unsigned bits_per_pixel(const cel_image *image) {
    if (!image->indices)
        return 32;
    if (image->depth)
        return image->depth;
    return !image->grey && image->color_count <= 16 ? 4 : 8;
}

static void put_palette(cel_writer *out, const cel_image *image, size_t count) {
    uint8_t colors[256 * 3] = {}, alphas[256];
    size_t alpha_count = 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(colors + 3 * i, &image->palette[i], 3);
        alphas[i] = image->palette[i].a;
        alpha_count = alphas[i] == 255 ? alpha_count : i + 1;
    }
    cel_png_put_chunk(out, "PLTE", colors, 3 * count);
    if (alpha_count)
        cel_png_put_chunk(out, "tRNS", alphas, alpha_count);
}

static void put_transparent_level(cel_writer *out, const cel_image *image) {
    for (size_t i = 0; image->palette && i < image->color_count; i++)
        if (image->palette[i].a == 0) {
            cel_png_put_chunk(out, "tRNS", (uint8_t[]){0, (uint8_t)i}, 2);
            return;
        }
}

cel_status cel_png_put_header(cel_writer *out, const cel_image *image, cel_error *error) {
    CEL_TRY(cel_image_check_size(image->width, image->height, error));
    unsigned bits = bits_per_pixel(image);
    uint8_t type = !image->indices ? CEL_PNG_RGBA : image->grey ? CEL_PNG_GREY : CEL_PNG_INDEXED;
    if (image->indices && (bits > 8 || (bits & (bits - 1))))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "an index has 1, 2, 4 or 8 bits, not %u", bits);
    if (type == CEL_PNG_INDEXED && image->color_count == 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "an indexed picture needs a palette");
    uint8_t header[CEL_PNG_HEADER_SIZE] = {[8] = (uint8_t)CEL_MIN(bits, 8), [9] = type};
    cel_store32_big(header, (uint32_t)image->width);
    cel_store32_big(header + 4, (uint32_t)image->height);
    cel_put(out, CEL_PNG_SIGNATURE, CEL_PNG_SIGNATURE_SIZE);
    cel_png_put_chunk(out, "IHDR", header, sizeof header);
    if (type == CEL_PNG_INDEXED)
        put_palette(out, image, CEL_MIN(image->color_count, 1u << bits));
    else if (type == CEL_PNG_GREY)
        put_transparent_level(out, image);
    return CEL_OK;
}

/* Tries a sample, with `space` as scratch. Grainy pictures take longest and gain least. */
static bool barely_shrinks(void *compressor, const uint8_t *rows, size_t size, uint8_t *space) {
    enum {
        SAMPLE = 4096
    };
    return size >= (size_t)SAMPLE * 8 &&
           !libdeflate_deflate_compress(compressor, rows + size / 2, SAMPLE, space,
                                        SAMPLE * 7 / 10);
}

cel_status cel_png_put_pixels(cel_writer *out, const cel_image *image, cel_rect part,
                              cel_png_encoder *encoder, cel_error *error) {
    if (!encoder->compressor)
        encoder->compressor = libdeflate_alloc_compressor(encoder->fast ? FAST_LEVEL : USUAL_LEVEL);
    CEL_NEED(encoder->compressor, error);
    unsigned bits = bits_per_pixel(image);
    size_t stride = 1 + ((size_t)part.width * bits + 7) / 8, size = stride * (size_t)part.height;
    size_t most = libdeflate_zlib_compress_bound(encoder->compressor, size);
    CEL_NEED(cel_writer_reserve(out, most + 32), error);

    cel_arena_mark mark = cel_arena_save(out->arena);
    uint8_t *rows;
    CEL_NEW_RAW(out->arena, rows, size, error);
    for (int y = 0; y < part.height; y++) {
        /* No filter: pixel art repeats exactly, and differences would hide that. */
        uint8_t *row = rows + (size_t)y * stride;
        row[0] = 0;
        cel_pack_indices(row + 1, cel_image_at(image, part.x, part.y + y),
                         (size_t)part.width * cel_image_pixel_size(image), bits, CEL_HIGH_FIRST);
    }
    uint8_t *space = out->data + out->size;
    void *storer = NULL;
    if (encoder->fast && barely_shrinks(encoder->compressor, rows, size, space))
        CEL_NEED(storer = libdeflate_alloc_compressor(0), error);
    out->size +=
        libdeflate_zlib_compress(storer ? storer : encoder->compressor, rows, size, space, most);
    libdeflate_free_compressor(storer);
    cel_arena_rewind(out->arena, mark);
    return CEL_OK;
}

void cel_png_encoder_free(cel_png_encoder *encoder) {
    libdeflate_free_compressor(encoder->compressor);
    encoder->compressor = NULL;
}

cel_status cel_png_write(const cel_image *image, cel_png_encoder *encoder, cel_arena *arena,
                         cel_bytes *file, cel_error *error) {
    cel_writer out = cel_writer_in(arena);
    CEL_TRY(cel_png_put_header(&out, image, error));
    size_t start = cel_png_chunk_begin(&out, "IDAT");
    cel_png_encoder own = {};
    cel_status status =
        cel_png_put_pixels(&out, image, cel_image_rect(image), encoder ? encoder : &own, error);
    cel_png_encoder_free(&own);
    CEL_TRY(status);
    cel_png_chunk_end(&out, start);
    cel_png_put_chunk(&out, "IEND", NULL, 0);
    return cel_writer_finish(&out, file, error);
}
