#include "compress/encode.h"

enum {
    MOST_LITERALS = 128
};

/* Where the next three equal bytes start, or `end`. */
static const uint8_t *find_run(const uint8_t *at, const uint8_t *end) {
    const uint64_t ones = 0x0101010101010101;
    for (; end - at >= 10; at += 8) {
        uint64_t word = cel_load64(at);
        uint64_t changes = (word ^ cel_load64(at + 1)) | (word ^ cel_load64(at + 2));
        uint64_t zero_bytes = (changes - ones) & ~changes & ones << 7;
        if (zero_bytes)
            return at + __builtin_ctzll(zero_bytes) / 8;
    }
    for (; end - at >= CEL_RLE_SHORTEST; at++)
        if (at[0] == at[1] && at[0] == at[2])
            return at;
    return end;
}

void cel_rle_encode(cel_encoding *job) {
    const uint8_t *at = job->content.data, *end = at + job->content.size;
    uint8_t *out = job->out;
    for (;;) {
        for (const uint8_t *run = find_run(at, end); at < run;) {
            size_t count = CEL_MIN((size_t)(run - at), MOST_LITERALS);
            *out++ = (uint8_t)(count - 1);
            if (count <= 32 && end - at >= 32)
                memcpy(out, at, 32);
            else
                memmove(out, at, count);
            out += count;
            at += count;
        }
        if (at == end)
            break;
        size_t limit = CEL_MIN((size_t)(end - at), CEL_RLE_LONGEST);
        size_t length = 1 + cel_common_length(at, at + 1, limit - 1);
        *out++ = (uint8_t)(0x80 | (length - CEL_RLE_SHORTEST));
        *out++ = *at;
        at += length;
    }
    job->out = out;
}
