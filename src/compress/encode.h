/* The encoders. Each appends what follows the 4-byte header; content is never empty. */
#ifndef CEL_COMPRESS_ENCODE_H
#define CEL_COMPRESS_ENCODE_H

#include "base/arena.h"
#include "compress/decode.h"

/* Enough for any method's stream and padding, and for writes of a whole word at its end. */
static inline size_t cel_stream_bound(size_t content_size) {
    return content_size + content_size / 8 + 1024;
}

typedef struct cel_encoding {
    cel_bytes content;
    cel_compress_options options;
    cel_arena *scratch;
    uint8_t *out; /* advanced by the encoder */
} cel_encoding;

cel_status cel_lz_encode(cel_encoding *job, cel_error *error);
cel_status cel_backward_lz_encode(cel_encoding *job, cel_error *error);
cel_status cel_huffman_encode(cel_encoding *job, unsigned symbol_bits, cel_error *error);
void cel_rle_encode(cel_encoding *job);

/* How many bytes, up to `limit`, are the same from `a` and `b` on. */
static inline size_t cel_common_length(const uint8_t *a, const uint8_t *b, size_t limit) {
    size_t length = 0;
    for (; length + 8 <= limit; length += 8) {
        uint64_t difference = cel_load64(a + length) ^ cel_load64(b + length);
        if (difference)
            return length + (size_t)__builtin_ctzll(difference) / 8;
    }
    while (length < limit && a[length] == b[length])
        length++;
    return length;
}

#endif
