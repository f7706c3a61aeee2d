/* The framing that PNG and APNG share. */
#ifndef CEL_IMAGE_PNG_CHUNK_H
#define CEL_IMAGE_PNG_CHUNK_H

#include "base/cursor.h"
#include "base/writer.h"
#include "image/image.h"

#define CEL_PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

enum {
    CEL_DEFLATE_MOST_EXPANSION = 1032,
    CEL_PNG_SIGNATURE_SIZE = 8,
    CEL_PNG_END_SIZE = 12,          /* the whole IEND chunk */
    CEL_PNG_HEADER_SIZE = 13,       /* of IHDR's body */
    CEL_PNG_FRAME_CONTROL_SIZE = 26 /* of fcTL's */
};

static inline uint32_t cel_load32_big(const uint8_t *at) {
    return __builtin_bswap32(cel_load32(at));
}

static inline void cel_store32_big(uint8_t *at, uint32_t value) {
    cel_store32(at, __builtin_bswap32(value));
}

static inline void cel_put_u32_big(cel_writer *out, uint32_t value) {
    cel_put_u32(out, __builtin_bswap32(value));
}

typedef enum cel_png_type {
    CEL_PNG_GREY = 0,
    CEL_PNG_INDEXED = 3,
    CEL_PNG_RGBA = 6,
} cel_png_type;

typedef struct cel_png_chunk {
    size_t offset;
    const uint8_t *tag;
    cel_bytes body;
} cel_png_chunk;

/* Chunks follow the signature, up to one tagged IEND. */
cel_status cel_png_take_chunk(cel_cursor *cursor, cel_png_chunk *chunk, cel_error *error);

static inline bool cel_png_chunk_is(const cel_png_chunk *chunk, const char *tag) {
    return memcmp(chunk->tag, tag, 4) == 0;
}

/* The first sound chunk with this tag. */
bool cel_png_find_chunk(cel_bytes file, const char *tag, cel_png_chunk *chunk);

/* Returns the place that cel_png_chunk_end needs, once the body has been appended. */
size_t cel_png_chunk_begin(cel_writer *out, const char *tag);
void cel_png_chunk_end(cel_writer *out, size_t start);
void cel_png_put_chunk(cel_writer *out, const char *tag, const void *body, size_t size);

typedef struct cel_png_inflated {
    cel_bytes file;   /* for libpng */
    size_t pixels_at; /* up to which `file` is the original */
    /* Set when the rows need no decoding; `file` then serves only for its header. */
    const uint8_t *plain_rows;
    size_t stride;
    uint8_t *picture; /* room for the indices or the RGBA pixels */
} cel_png_inflated;

/* Only `picture` is taken from `arena`. */
cel_status cel_png_inflate(cel_bytes file, cel_arena *arena, cel_arena *scratch,
                           cel_png_inflated *inflated, cel_error *error);

/* The signature, IHDR, PLTE and tRNS. */
cel_status cel_png_put_header(cel_writer *out, const cel_image *image, cel_error *error);

/* Appends the zlib stream of `part` of the picture. */
cel_status cel_png_put_pixels(cel_writer *out, const cel_image *image, cel_rect part,
                              cel_png_encoder *encoder, cel_error *error);

#endif
