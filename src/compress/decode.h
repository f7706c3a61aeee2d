/* The decoders. All are freestanding. */
#ifndef CEL_COMPRESS_DECODE_H
#define CEL_COMPRESS_DECODE_H

#include "base/error.h"

#include <celkit/compress.h>

enum {
    CEL_LONGEST_WRAPPER = 32,
    CEL_STREAM_HEADER_BYTES = 4,
    CEL_STREAM_MOST_CONTENT = 0xFFFFFF,
    CEL_BACKWARD_FOOTER_BYTES = 8,
    CEL_LZ_SHORTEST = 3,
    CEL_LZ10_LONGEST = 18,
    /* LZ11 has matches of two, three and four bytes. */
    CEL_LZ11_MEDIUM_FROM = 17,
    CEL_LZ11_LONG_FROM = 273,
    CEL_RLE_SHORTEST = 3,
    CEL_RLE_LONGEST = 130,
};

/* The first byte of a stream; 0 for a method that has no header. */
uint8_t cel_method_tag(cel_method method);

/* A decoder reads from `in`, which it advances, until it has filled the output. */
typedef struct cel_decoding {
    const uint8_t *file; /* error offsets count from here */
    const uint8_t *in, *in_end;
    uint8_t *out;
    size_t out_size;
} cel_decoding;

cel_status cel_lz10_decode(cel_decoding *job, cel_error *error);
cel_status cel_lz11_decode(cel_decoding *job, cel_error *error);
cel_status cel_backward_lz_decode(cel_decoding *job, cel_error *error);
cel_status cel_huffman_decode(cel_decoding *job, unsigned symbol_bits, cel_error *error);
cel_status cel_rle_decode(cel_decoding *job, cel_error *error);

static inline cel_status cel_decoding_cut_short(const cel_decoding *job, const uint8_t *out,
                                                cel_error *error) {
    return CEL_CORRUPT(error, job->in_end - job->file,
                       "the compressed data ends after giving %zu of %zu bytes; it is cut short "
                       "or damaged",
                       (size_t)(out - job->out), job->out_size);
}

/* Whether all the bytes are 0x00, or all 0xFF. */
bool cel_is_filler(cel_bytes bytes);

static inline uint64_t cel_load64(const uint8_t *at) {
    return cel_load32(at) | (uint64_t)cel_load32(at + 4) << 32;
}

static inline void cel_store64(uint8_t *at, uint64_t value) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    value = __builtin_bswap64(value);
#endif
    __builtin_memcpy(at, &value, sizeof value);
}

#endif
