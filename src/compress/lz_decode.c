#include "compress/decode.h"

enum {
    /* The fast loop moves whole words, so it stays this far from the end of each buffer. */
    COPY_MARGIN = 24,
    INPUT_MARGIN = 1 + 8 + 4,
    OUTPUT_MARGIN = 8 + COPY_MARGIN,
};

typedef struct match {
    size_t length, distance;
} match;

static inline size_t match_bytes(uint8_t first, bool lz11) {
    return lz11 && first < 0x20 ? 3u + (first >> 4) : 2;
}

static inline match read_match(const uint8_t *in, bool lz11) {
    size_t code = (size_t)in[0] << 8 | in[1];
    size_t length = lz11 ? 1 : CEL_LZ_SHORTEST;
    if (lz11 && code < 0x1000) {
        code = code << 8 | in[2];
        length = CEL_LZ11_MEDIUM_FROM;
    } else if (lz11 && code < 0x2000) {
        code = (code & 0xFFF) << 16 | (size_t)in[2] << 8 | in[3];
        length = CEL_LZ11_LONG_FROM;
    }
    return (match){length + (code >> 12), (code & 0xFFF) + 1};
}

/* The most bytes of a word that are a whole number of periods. */
static const uint8_t period_steps[8] = {0, 8, 8, 6, 8, 5, 6, 7};

/* Multiplying repeats a period of under 8 bytes across a word. */
static inline uint64_t repeat_period(const uint8_t *from, size_t period) {
    static const uint64_t repeat[8] = {
        0,           0x0101010101010101, 0x0001000100010001, 0x1000001000001,
        0x100000001, 0x10000000001,      0x1000000000001,    0x100000000000001};
    return (cel_load64(from) & (((uint64_t)1 << 8 * period) - 1)) * repeat[period];
}

/* Writes at least 18 bytes, and up to COPY_MARGIN more than the match has. */
CEL_INLINE void copy_in_words(uint8_t *out, match copy, bool lz11) {
    const uint8_t *from = out - copy.distance, *end = out + copy.length;
    if (copy.distance >= 8) {
        do {
            cel_store64(out, cel_load64(from));
            cel_store64(out + 8, cel_load64(from + 8));
            cel_store64(out + 16, cel_load64(from + 16));
            from += 24;
            out += 24;
        } while (lz11 && out < end);
        return;
    }
    uint64_t word = repeat_period(from, copy.distance);
    size_t step = period_steps[copy.distance];
    for (;; out += 3 * step) {
        cel_store64(out, word);
        cel_store64(out + step, word);
        cel_store64(out + 2 * step, word);
        if (!lz11 || out + 2 * step + 8 >= end)
            return;
    }
}

static cel_status reaches_too_far(const cel_decoding *job, const uint8_t *at, size_t distance,
                                  size_t unpacked, cel_error *error) {
    return CEL_CORRUPT(error, at - job->file,
                       "a copy reaches %zu bytes back, but only %zu have been unpacked; the data "
                       "is damaged or not compressed this way",
                       distance, unpacked);
}

/* Flags are turned around, first item lowest, and a marker bit follows the last. */
enum {
    NO_FLAGS = 1
};

static inline unsigned read_flags(const uint8_t *in) {
    return (uint8_t)((*in * 0x80200802ull & 0x0884422110) * 0x0101010101 >> 32) | NO_FLAGS << 8;
}

typedef struct position {
    const uint8_t *in;
    uint8_t *out;
    unsigned flags;
} position;

/* Stops near the end of a buffer, or in front of a match that needs care. */
CEL_INLINE position decode_fast(const cel_decoding *job, bool lz11) {
    const uint8_t *in = job->in, *in_end = job->in_end;
    uint8_t *start = job->out, *out = start, *out_end = start + job->out_size;
    if (in_end - in < INPUT_MARGIN || job->out_size < OUTPUT_MARGIN)
        return (position){in, out, NO_FLAGS};
    const uint8_t *in_stop = in_end - INPUT_MARGIN, *out_stop = out_end - OUTPUT_MARGIN;
    unsigned flags = read_flags(in++);
    while (in <= in_stop && out < out_stop) {
        int literals = __builtin_ctz(flags);
        cel_store64(out, cel_load64(in));
        in += literals;
        out += literals;
        flags >>= literals;
        if (flags == NO_FLAGS) {
            /* Data that does not compress comes in groups of eight literals. */
            for (; literals == 8 && *in == 0 && in <= in_stop && out < out_stop; in += 9, out += 8)
                cel_store64(out, cel_load64(in + 1));
            flags = read_flags(in++);
            continue;
        }
        match copy = read_match(in, lz11);
        if (copy.distance > (size_t)(out - start) ||
            (lz11 && copy.length + COPY_MARGIN > (size_t)(out_end - out)))
            break;
        in += match_bytes(*in, lz11);
        copy_in_words(out, copy, lz11);
        out += copy.length;
        flags >>= 1;
    }
    return (position){in, out, flags};
}

/* Returns the end of the copy, which stops at `out_end`: some packers let the last one run over. */
CEL_INLINE uint8_t *copy_with_care(uint8_t *out, const uint8_t *out_end, match copy, bool lz11) {
    size_t room = (size_t)(out_end - out);
    uint8_t *end = out + CEL_MIN(copy.length, room);
    if (room > COPY_MARGIN) {
        copy.length = CEL_MIN(copy.length, room - COPY_MARGIN);
        copy_in_words(out, copy, lz11);
        out += copy.length;
    }
    for (; out < end; out++)
        *out = *(out - copy.distance);
    return end;
}

CEL_INLINE cel_status decode(cel_decoding *job, bool lz11, cel_error *error) {
    position at = decode_fast(job, lz11);
    const uint8_t *in_end = job->in_end, *out_end = job->out + job->out_size;
    for (; at.out < out_end; at.flags >>= 1) {
        if (at.flags == NO_FLAGS && at.in < in_end)
            at.flags = read_flags(at.in++);
        if (at.in == in_end)
            return cel_decoding_cut_short(job, at.out, error);
        if (!(at.flags & 1)) {
            *at.out++ = *at.in++;
            continue;
        }
        size_t size = match_bytes(*at.in, lz11), unpacked = (size_t)(at.out - job->out);
        if (size > (size_t)(in_end - at.in))
            return cel_decoding_cut_short(job, at.out, error);
        match copy = read_match(at.in, lz11);
        if (copy.distance > unpacked)
            return reaches_too_far(job, at.in, copy.distance, unpacked, error);
        at.in += size;
        at.out = copy_with_care(at.out, out_end, copy, lz11);
    }
    job->in = at.in;
    return CEL_OK;
}

cel_status cel_lz10_decode(cel_decoding *job, cel_error *error) {
    return decode(job, false, error);
}

cel_status cel_lz11_decode(cel_decoding *job, cel_error *error) {
    return decode(job, true, error);
}

static inline match read_backward_match(const uint8_t *in) {
    size_t code = cel_load16(in);
    return (match){(code >> 12) + CEL_LZ_SHORTEST, (code & 0xFFF) + 3};
}

/* Writes from 18 to COPY_MARGIN bytes below `out`, which has a word of output above it. */
static inline void copy_down_in_words(uint8_t *out, size_t distance) {
    if (distance >= 8) {
        for (int back = 8; back <= COPY_MARGIN; back += 8)
            cel_store64(out - back, cel_load64(out - back + distance));
        return;
    }
    uint64_t word = repeat_period(out, distance);
    for (size_t step = period_steps[distance], done = 0; done < 18; done += step)
        cel_store64(out - done - step, word);
}

/* As decode_fast, from the top down. */
static inline position decode_down_fast(position at, const uint8_t *in_stop,
                                        const uint8_t *out_stop, const uint8_t *out_end) {
    while (at.in - in_stop >= INPUT_MARGIN && at.out - out_stop > OUTPUT_MARGIN) {
        int literals = __builtin_ctz(at.flags);
        cel_store64(at.out - 8, cel_load64(at.in - 8));
        at = (position){at.in - literals, at.out - literals, at.flags >> literals};
        if (at.flags == NO_FLAGS) {
            at.flags = read_flags(--at.in);
            continue;
        }
        match copy = read_backward_match(at.in - 2);
        if (CEL_MAX(copy.distance, 8) > (size_t)(out_end - at.out))
            break;
        copy_down_in_words(at.out, copy.distance);
        at = (position){at.in - 2, at.out - copy.length, at.flags >> 1};
    }
    return at;
}

/* The stream is a plain start, LZ10 items to be read from last to first, and the footer. */
cel_status cel_backward_lz_decode(cel_decoding *job, cel_error *error) {
    uint32_t sizes = cel_load32(job->in_end - CEL_BACKWARD_FOOTER_BYTES);
    const uint8_t *stop = job->in_end - (sizes & 0xFFFFFF);
    size_t plain = (size_t)(stop - job->in);
    uint8_t *out_end = job->out + job->out_size, *out_stop = job->out + plain;
    memcpy(job->out, job->in, plain);
    for (position at = {job->in_end - (sizes >> 24), out_end, NO_FLAGS}; at.out > out_stop;
         at.flags >>= 1) {
        at = decode_down_fast(at, stop, out_stop, out_end);
        if (at.flags == NO_FLAGS && at.in > stop)
            at.flags = read_flags(--at.in);
        size_t unpacked = (size_t)(out_end - at.out);
        if (at.in - stop < (at.flags & 1 ? 2 : 1))
            return cel_decoding_cut_short(job, out_stop + unpacked, error);
        if (!(at.flags & 1)) {
            *--at.out = *--at.in;
            continue;
        }
        at.in -= 2;
        match copy = read_backward_match(at.in);
        if (copy.distance > unpacked)
            return reaches_too_far(job, at.in, copy.distance, unpacked, error);
        for (uint8_t *end = at.out - CEL_MIN(copy.length, (size_t)(at.out - out_stop));
             at.out > end; at.out--)
            at.out[-1] = at.out[copy.distance - 1];
    }
    job->in = job->in_end;
    return CEL_OK;
}
