/* Recognises packed files and hands them to the decoders. Freestanding. */
#include "base/arena.h"
#include "compress/decode.h"

#include <celkit/limits.h>

enum {
    LONGEST_FILLER = 32,
    TRIAL_BYTES = 256,
    HUFFMAN_TREE_BYTES = 512,
};

static const struct {
    char name[9];
    uint8_t tag;
    uint16_t best_ratio;
} methods[] = {
    [CEL_METHOD_NONE] = {"none"},
    [CEL_METHOD_LZ10] = {"lz10", 0x10, 9},
    [CEL_METHOD_LZ11] = {"lz11", 0x11, 16452},
    [CEL_METHOD_HUFFMAN4] = {"huffman4", 0x24, 4},
    [CEL_METHOD_HUFFMAN8] = {"huffman8", 0x28, 8},
    [CEL_METHOD_RLE] = {"rle", 0x30, 65},
    [CEL_METHOD_BACKWARD_LZ] = {"blz", 0, 9},
};

const char *cel_method_name(cel_method method) {
    return methods[(size_t)method < CEL_COUNT_OF(methods) ? method : CEL_METHOD_NONE].name;
}

uint8_t cel_method_tag(cel_method method) {
    return methods[method].tag;
}

bool cel_is_filler(cel_bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        if (bytes.data[i] != (bytes.data[0] ? 0xFF : 0))
            return false;
    return true;
}

static bool read_header(cel_bytes file, size_t at, cel_packing *packing) {
    if (file.size < at + CEL_STREAM_HEADER_BYTES)
        return false;
    for (cel_method method = CEL_METHOD_LZ10; method <= CEL_METHOD_RLE; method++)
        if (file.data[at] == methods[method].tag) {
            *packing = (cel_packing){.method = method,
                                     .content_size = cel_load32(file.data + at) >> 8,
                                     .wrapper = {file.data, at},
                                     .stream = {file.data + at, file.size - at},
                                     .padding = {file.data + file.size, 0}};
            return true;
        }
    return false;
}

static bool starts_with_tag(cel_bytes wrapper) {
    for (size_t i = 0; i < 4; i++)
        if ((wrapper.data[i] < ' ' && (i < 2 || wrapper.data[i])) || wrapper.data[i] > '~')
            return false;
    return true;
}

/* A wrapper begins with a tag in text or holds one of the sizes. */
static bool wrapper_is_plausible(const cel_packing *packing) {
    cel_bytes wrapper = packing->wrapper;
    /* A Nitro file's header has a tag, a size, and then 0x10 for its own length. */
    if (wrapper.size >= 12 && wrapper.data[12] == 0x10 && wrapper.data[13] == 0 &&
        cel_load16(wrapper.data + 4) == 0xFEFF)
        return false;
    for (size_t at = 0; at < wrapper.size; at += 4) {
        uint32_t word = cel_load32(wrapper.data + at);
        if (word == packing->content_size || word == packing->stream.size ||
            word == wrapper.size + packing->stream.size)
            return true;
    }
    return wrapper.size == 0 || starts_with_tag(wrapper);
}

static bool can_hold_content(const cel_packing *packing) {
    return packing->content_size / methods[packing->method].best_ratio <= packing->stream.size;
}

static bool looks_packed(cel_packing packing) {
    bool huffman = packing.method == CEL_METHOD_HUFFMAN4 || packing.method == CEL_METHOD_HUFFMAN8;
    size_t size = packing.content_size;
    size_t largest = size + size / 8 + 8 + LONGEST_FILLER + (huffman ? HUFFMAN_TREE_BYTES : 0);
    uint8_t start[TRIAL_BYTES];
    return size > 0 && packing.stream.size <= largest && can_hold_content(&packing) &&
           wrapper_is_plausible(&packing) &&
           cel_unpack_into(&packing, start, CEL_MIN(size, sizeof start), NULL) == CEL_OK &&
           cel_packing_fits(&packing);
}

bool cel_packing_guess(cel_bytes file, cel_packing *packing) {
    for (size_t at = 0; at <= CEL_LONGEST_WRAPPER; at += 4)
        if (read_header(file, at, packing) && looks_packed(*packing))
            return true;
    *packing = (cel_packing){};
    return false;
}

cel_status cel_packing_read(cel_bytes file, cel_packing *packing, cel_error *error) {
    size_t candidates = 0;
    cel_packing first = {}, next;
    for (size_t at = 0; at <= CEL_LONGEST_WRAPPER; at += 4) {
        /* Anything may start with a method's byte and three zeros. */
        if (read_header(file, at, &next) && wrapper_is_plausible(&next) &&
            (next.content_size > 0 || (at == 0 && file.size <= 8)) && candidates++ == 0)
            first = next;
    }
    if (candidates > 0) {
        if (candidates == 1 || !cel_packing_guess(file, packing))
            *packing = first;
        return CEL_OK;
    }
    *packing = (cel_packing){};
    return CEL_CORRUPT(error, 0,
                       "not compressed: expected the header of an LZ10, LZ11, Huffman or RLE "
                       "stream (0x10, 0x11, 0x24, 0x28 or 0x30, and a size)");
}

cel_status cel_packing_read_backward(cel_bytes file, cel_packing *packing, cel_error *error) {
    if (file.size < CEL_BACKWARD_FOOTER_BYTES)
        return CEL_CORRUPT(error, 0, "expected at least the 8-byte footer of backward LZ");
    size_t footer_at = file.size - CEL_BACKWARD_FOOTER_BYTES;
    uint32_t sizes = cel_load32(file.data + footer_at);
    uint32_t growth = cel_load32(file.data + footer_at + 4);
    size_t packed = sizes & 0xFFFFFF, footer = sizes >> 24;
    if (footer < CEL_BACKWARD_FOOTER_BYTES || footer > packed || packed > file.size ||
        growth / methods[CEL_METHOD_BACKWARD_LZ].best_ratio > packed)
        return CEL_CORRUPT(error, footer_at,
                           "the sizes in the footer do not fit a file of %zu bytes; it is damaged "
                           "or not backward LZ",
                           file.size);
    *packing = (cel_packing){.method = CEL_METHOD_BACKWARD_LZ,
                             .content_size = file.size + growth,
                             .wrapper = {file.data, 0},
                             .stream = file,
                             .padding = {file.data + file.size, 0}};
    return CEL_OK;
}

static cel_status decode(cel_method method, cel_decoding *job, cel_error *error) {
    if (method == CEL_METHOD_BACKWARD_LZ)
        return cel_backward_lz_decode(job, error);
    job->in += CEL_STREAM_HEADER_BYTES;
    if (job->out_size == 0)
        return CEL_OK;
    switch (method) {
    case CEL_METHOD_LZ10:
        return cel_lz10_decode(job, error);
    case CEL_METHOD_LZ11:
        return cel_lz11_decode(job, error);
    case CEL_METHOD_RLE:
        return cel_rle_decode(job, error);
    default:
        return cel_huffman_decode(job, method == CEL_METHOD_HUFFMAN4 ? 4 : 8, error);
    }
}

cel_status cel_unpack_into(cel_packing *packing, void *buffer, size_t size, cel_error *error) {
    bool whole = size == packing->content_size;
    if (packing->method == CEL_METHOD_NONE || size > packing->content_size ||
        (packing->method == CEL_METHOD_BACKWARD_LZ && !whole))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "cannot unpack %zu of %zu bytes of method %s",
                        size, packing->content_size, cel_method_name(packing->method));
    cel_decoding job = {.file = packing->wrapper.data,
                        .in = packing->stream.data,
                        .in_end = packing->padding.data + packing->padding.size,
                        .out = buffer,
                        .out_size = size};
    CEL_TRY(decode(packing->method, &job, error));
    if (whole) {
        packing->stream.size = (size_t)(job.in - packing->stream.data);
        packing->padding = (cel_bytes){job.in, (size_t)(job.in_end - job.in)};
    }
    return CEL_OK;
}

cel_status cel_unpack(cel_packing *packing, cel_arena *arena, cel_bytes *content,
                      cel_error *error) {
    size_t size = packing->content_size;
    if (size > CEL_LIMIT_FILE_BYTES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "unpacks to %zu bytes; the limit is %u", size,
                        CEL_LIMIT_FILE_BYTES);
    if (packing->method != CEL_METHOD_NONE && !can_hold_content(packing))
        return CEL_CORRUPT(error, packing->wrapper.size + 1,
                           "%zu bytes of %s cannot unpack to %zu; the data is cut short or not "
                           "compressed",
                           packing->stream.size, cel_method_name(packing->method), size);
    uint8_t *buffer;
    CEL_NEW_RAW(arena, buffer, size, error);
    CEL_TRY(cel_unpack_into(packing, buffer, size, error));
    *content = (cel_bytes){buffer, size};
    return CEL_OK;
}

bool cel_packing_fits(const cel_packing *packing) {
    /* A stream that was shortened in place leaves a longer gap. */
    bool shrinks = packing->stream.size < packing->content_size;
    return packing->padding.size < 4 || ((packing->padding.size <= LONGEST_FILLER || shrinks) &&
                                         cel_is_filler(packing->padding));
}

cel_status cel_decompress(cel_bytes file, cel_arena *arena, cel_bytes *content, cel_error *error) {
    cel_packing packing;
    CEL_TRY(cel_packing_read(file, &packing, error));
    return cel_unpack(&packing, arena, content, error);
}
