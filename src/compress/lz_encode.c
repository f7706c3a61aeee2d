#include "compress/lz_match.h"

enum {
    /* The format allows 65808, but the games' tools stop here. */
    LZ11_GREEDY_LONGEST = 0xF210,
    LZ11_LONGEST = 0xFFFF + CEL_LZ11_LONG_FROM,
    LITERAL_BITS = 9,
    BACKWARD_LEAST_DISTANCE = 3,
};

typedef struct item_writer {
    uint8_t *out, *flags;
    unsigned mask; /* of the last item's flag */
    bool lz11;
    unsigned distance_bias;
} item_writer;

static inline unsigned match_bytes(size_t length, bool lz11) {
    return lz11 ? 2u + (length >= CEL_LZ11_MEDIUM_FROM) + (length >= CEL_LZ11_LONG_FROM) : 2;
}

/* Writes the match, or the byte at `text` when there is none, and returns the bytes covered. */
static inline size_t put_item(item_writer *writer, const uint8_t *text, cel_lz_match match) {
    writer->mask >>= 1;
    if (writer->mask == 0) {
        writer->flags = writer->out++;
        *writer->flags = 0;
        writer->mask = 0x80;
    }
    if (match.length < CEL_LZ_SHORTEST) {
        *writer->out++ = *text;
        return 1;
    }
    *writer->flags |= (uint8_t)writer->mask;
    /* The long form's length field is marked by a 1 in front of it. */
    static const uint32_t lz11_biases[] = {1, CEL_LZ11_MEDIUM_FROM, CEL_LZ11_LONG_FROM - 0x10000u};
    unsigned size = match_bytes(match.length, writer->lz11);
    uint32_t field = match.length - (writer->lz11 ? lz11_biases[size - 2] : CEL_LZ_SHORTEST);
    uint32_t code = field << 12 | (match.distance - writer->distance_bias);
    cel_store32(writer->out, __builtin_bswap32(code << (32 - 8 * size)));
    writer->out += size;
    return match.length;
}

/*
 * Shortens each match to the length that starts the smallest stream from there on. Starting later
 * never costs more, except for one bit where two literals stand for the rest of a match. So of the
 * lengths that take the same number of bytes, only the longest two need trying.
 */
static void choose_lengths(cel_lz_match *matches, size_t count, bool lz11, uint32_t *bits) {
    bits[count] = 0;
    for (size_t at = count; at-- > 0;) {
        uint32_t least = bits[at + 1] + LITERAL_BITS;
        size_t chosen = 1;
        for (size_t length = matches[at].length; length >= CEL_LZ_SHORTEST;) {
            unsigned size = match_bytes(length, lz11);
            length -= length > CEL_LZ_SHORTEST && bits[at + length - 1] < bits[at + length];
            uint32_t cost = bits[at + length] + 8 * size + 1;
            chosen = cost <= least ? length : chosen;
            least = CEL_MIN(least, cost);
            length = size == 2 ? 0 : size == 3 ? CEL_LZ11_MEDIUM_FROM - 1 : CEL_LZ11_LONG_FROM - 1;
        }
        bits[at] = least;
        matches[at].length = (uint32_t)chosen;
    }
}

/* The place where the most bytes had been saved. */
typedef struct peak {
    size_t content, stream;
} peak;

static cel_status encode(cel_encoding *job, cel_bytes content, peak *most_saved, cel_error *error) {
    const cel_compress_options options = job->options;
    bool lz11 = options.method == CEL_METHOD_LZ11;
    cel_lz_finder finder = {.content = content,
                            .least_distance = options.least_distance ? options.least_distance : 2,
                            .longest = CEL_LZ10_LONGEST};
    item_writer writer = {.out = job->out, .lz11 = lz11, .distance_bias = 1};
    if (lz11)
        finder.longest = options.best ? LZ11_LONGEST : LZ11_GREEDY_LONGEST;
    if (most_saved)
        finder.least_distance = writer.distance_bias = BACKWARD_LEAST_DISTANCE;
    CEL_TRY(cel_lz_finder_start(&finder, job->scratch, error));

    cel_lz_match *plan = NULL;
    if (options.best) {
        uint32_t *bits;
        CEL_NEW_RAW(job->scratch, plan, content.size, error);
        CEL_NEW_RAW(job->scratch, bits, content.size + 1, error);
        cel_lz_find_all(&finder, plan);
        choose_lengths(plan, content.size, lz11, bits);
    }
    for (size_t at = 0; at < content.size;) {
        cel_lz_match match = plan ? plan[at] : cel_lz_find(&finder, at);
        if (options.nearest && match.length >= CEL_LZ_SHORTEST)
            match = cel_lz_nearest(&finder, at, match);
        at += put_item(&writer, content.data + at, match);
        size_t written = (size_t)(writer.out - job->out);
        if (most_saved && at + most_saved->stream > most_saved->content + written)
            *most_saved = (peak){at, written};
    }
    job->out = writer.out;
    return CEL_OK;
}

cel_status cel_lz_encode(cel_encoding *job, cel_error *error) {
    return encode(job, job->content, NULL, error);
}

static void copy_reversed(uint8_t *to, const uint8_t *from, size_t size) {
    for (size_t i = 0; i < size; i++)
        to[i] = from[size - 1 - i];
}

/*
 * The console unpacks in place, from the end. Its output never overtakes its input if packing stops
 * where the most has been saved, and what lies in front of that stays plain.
 */
cel_status cel_backward_lz_encode(cel_encoding *job, cel_error *error) {
    size_t size = job->content.size;
    uint8_t *reversed, *start = job->out;
    CEL_NEW_RAW(job->scratch, reversed, size, error);
    copy_reversed(reversed, job->content.data, size);
    peak packed = {};
    CEL_TRY(encode(job, (cel_bytes){reversed, size}, &packed, error));

    size_t plain = size - packed.content, end = plain + packed.stream;
    size_t total = cel_round_up(end, 4) + CEL_BACKWARD_FOOTER_BYTES;
    if (total >= size)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "backward LZ cannot hold these %zu bytes, as it does not make them "
                        "smaller; store them uncompressed",
                        size);
    copy_reversed(reversed, start, packed.stream);
    memcpy(start, job->content.data, plain);
    memcpy(start + plain, reversed, packed.stream);
    memset(start + end, 0xFF, total - end);
    cel_store32(start + total - 8, (uint32_t)((total - end) << 24 | (total - plain)));
    cel_store32(start + total - 4, (uint32_t)(size - total));
    job->out = start + total;
    return CEL_OK;
}
