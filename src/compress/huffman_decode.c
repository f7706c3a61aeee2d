#include "compress/decode.h"

enum {
    ROOT = 1,
    IS_SYMBOL = 0x1000,
    BROKEN = 0x2000,
    /* The table is on the stack, and the console's is small. */
    MOST_TABLE_BITS = __STDC_HOSTED__ ? 11 : 6,
};

typedef struct tree {
    const uint8_t *nodes;
    unsigned size, symbol_bits;
} tree;

/* What a few bits of input give. With no whole code among them, `symbols` is the node reached. */
typedef struct shortcut {
    uint32_t symbols;
    uint8_t bits_in, bits_out;
} shortcut;

/* A node's address, a symbol with IS_SYMBOL, or BROKEN. */
static inline unsigned child_of(const tree *codes, unsigned at, unsigned bit) {
    unsigned node = codes->nodes[at], child = (at & ~1u) + 2 * (node & 0x3F) + 2 + bit;
    if (child >= codes->size)
        return BROKEN;
    if (!(node << bit & 0x80))
        return child;
    return codes->nodes[child] >> codes->symbol_bits ? BROKEN : codes->nodes[child] | IS_SYMBOL;
}

/* Fills the `1 << bits` entries that begin with the `depth` bits that led to node `at`. */
static void fill_table(const tree *codes, shortcut *table, unsigned bits, unsigned depth,
                       unsigned at, shortcut found) {
    if (at & IS_SYMBOL) {
        found.symbols |= (uint32_t)(at & 0xFF) << found.bits_out;
        found.bits_out = (uint8_t)(found.bits_out + codes->symbol_bits);
        found.bits_in = (uint8_t)depth;
        at = ROOT;
    }
    if (bits > 0 && at != BROKEN && found.bits_out < 32) {
        for (unsigned bit = 0; bit < 2; bit++)
            fill_table(codes, table + (bit << (bits - 1)), bits - 1, depth + 1,
                       child_of(codes, at, bit), found);
        return;
    }
    if (found.bits_out == 0)
        found = (shortcut){.symbols = at, .bits_in = (uint8_t)depth};
    for (unsigned i = 0; i < 1u << bits; i++)
        table[i] = found;
}

typedef struct state {
    const uint8_t *in;
    uint8_t *out;
    uint64_t window, pending; /* input from the top bit down; output from the lowest bit up */
    unsigned window_bits, pending_bits;
} state;

static inline void refill(state *now) {
    now->window |= (uint64_t)cel_load32(now->in) << (32 - now->window_bits);
    now->window_bits += 32;
    now->in += 4;
}

static inline void consume(state *now, unsigned bits) {
    now->window <<= bits;
    now->window_bits -= bits;
}

cel_status cel_huffman_decode(cel_decoding *job, unsigned symbol_bits, cel_error *error) {
    const uint8_t *in_end = job->in_end, *out_end = job->out + job->out_size;
    if (job->in == in_end || 2 * (job->in[0] + 1) > in_end - job->in)
        return cel_decoding_cut_short(job, job->out, error);
    const tree codes = {job->in, 2 * (job->in[0] + 1u), symbol_bits};
    unsigned table_bits = 1;
    while (table_bits < MOST_TABLE_BITS && job->out_size >> (table_bits + 4))
        table_bits++;
    shortcut table[1 << MOST_TABLE_BITS];
    fill_table(&codes, table, table_bits, 0, ROOT, (shortcut){});

    state now = {.in = job->in + codes.size, .out = job->out};
    while (now.out < out_end) {
        unsigned at = ROOT;
        while (in_end - now.in >= 4 && out_end - now.out >= 8) {
            if (now.window_bits < table_bits)
                refill(&now);
            shortcut next = table[now.window >> (64 - table_bits)];
            consume(&now, next.bits_in);
            if (next.bits_out == 0) {
                at = next.symbols;
                break;
            }
            now.pending |= (uint64_t)next.symbols << now.pending_bits;
            now.pending_bits += next.bits_out;
            cel_store64(now.out, now.pending);
            now.out += now.pending_bits / 8;
            now.pending >>= now.pending_bits & ~7u;
            now.pending_bits &= 7;
        }
        for (; at < IS_SYMBOL; consume(&now, 1)) {
            if (now.window_bits == 0 && in_end - now.in < 4)
                return cel_decoding_cut_short(job, now.out, error);
            if (now.window_bits == 0)
                refill(&now);
            at = child_of(&codes, at, (unsigned)(now.window >> 63));
        }
        if (at == BROKEN)
            return CEL_CORRUPT(error, now.in - 4 - job->file,
                               "a Huffman code leads to no %u-bit symbol; the data is damaged or "
                               "not compressed this way",
                               symbol_bits);
        now.pending |= (uint64_t)(at & 0xFF) << now.pending_bits;
        now.pending_bits += symbol_bits;
        if (now.pending_bits == 8) {
            *now.out++ = (uint8_t)now.pending;
            now.pending = now.pending_bits = 0;
        }
    }
    job->in = now.in - now.window_bits / 32 * 4;
    /* The codes that fill up the content's last word may take one more word. */
    if (job->out_size % 4 && in_end - job->in >= 4)
        job->in += 4;
    return CEL_OK;
}
