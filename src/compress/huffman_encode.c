#include "compress/encode.h"

#include <stdlib.h>

enum {
    MOST_SYMBOLS = 256,
    /* The children of a node lie at most this many pairs after its own pair. */
    FARTHEST_PAIR = 64,
};

typedef struct node {
    uint32_t weight;
    uint16_t children[2];
    uint16_t leaves;  /* 1 for a symbol */
    uint16_t address; /* in the stored tree */
    uint8_t symbol, code_bits;
    uint64_t code;
} node;

/* Symbols come first, from rarest to commonest, and the root last. */
typedef struct tree {
    node nodes[2 * MOST_SYMBOLS];
    unsigned symbols, root;
} tree;

static void count_symbols(cel_bytes content, unsigned symbol_bits, uint32_t *weights) {
    /* With several tallies, a run of one byte does not wait on a single counter. */
    uint32_t tallies[4][MOST_SYMBOLS] = {};
    for (size_t i = 0; i < content.size; i++)
        tallies[i % 4][content.data[i]]++;
    for (unsigned byte = 0; byte < MOST_SYMBOLS; byte++)
        for (unsigned shift = 0; shift < 8; shift += symbol_bits)
            weights[byte >> shift & ((1u << symbol_bits) - 1)] +=
                tallies[0][byte] + tallies[1][byte] + tallies[2][byte] + tallies[3][byte];
}

static int compare_keys(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return CEL_COMPARE(left, right);
}

static void build_tree(tree *codes, const uint32_t *weights) {
    uint64_t keys[MOST_SYMBOLS];
    unsigned count = 0;
    for (unsigned symbol = 0; symbol < MOST_SYMBOLS; symbol++)
        if (weights[symbol])
            keys[count++] = (uint64_t)weights[symbol] << 8 | symbol;
    /* The root must have two children, so a lone symbol gets an unused one beside it. */
    if (count == 1)
        keys[count++] = (keys[0] & 0xFF) ^ 1;
    qsort(keys, count, sizeof *keys, compare_keys);
    node *nodes = codes->nodes;
    for (unsigned i = 0; i < count; i++)
        nodes[i] =
            (node){.weight = (uint32_t)(keys[i] >> 8), .leaves = 1, .symbol = (uint8_t)keys[i]};

    /* Joined nodes arise in order of weight, so the lightest node heads one of two queues. */
    unsigned leaf = 0, joined = count;
    codes->symbols = count;
    codes->root = 2 * count - 2;
    for (unsigned made = count; made <= codes->root; made++) {
        nodes[made] = (node){};
        for (int side = 1; side >= 0; side--) {
            bool take_leaf =
                leaf < count && (joined == made || nodes[leaf].weight <= nodes[joined].weight);
            unsigned child = take_leaf ? leaf++ : joined++;
            nodes[made].children[side] = (uint16_t)child;
            nodes[made].weight += nodes[child].weight;
            nodes[made].leaves += nodes[child].leaves;
        }
    }
}

/*
 * Of the nodes whose children have no place yet, oldest first, picks the one with the smallest
 * subtree, which keeps the queue short, among those that leave every older one time enough.
 */
static unsigned pick_smallest(const node *nodes, const uint16_t *waiting, unsigned count,
                              unsigned pair) {
    unsigned pick = 0;
    for (unsigned i = 0; i < count; i++) {
        if (nodes[waiting[i]].leaves < nodes[waiting[pick]].leaves)
            pick = i;
        if (pair + i >= nodes[waiting[i]].address / 2u + FARTHEST_PAIR)
            break;
    }
    return pick;
}

/* Stores the tree and works out the codes. Fails when a node cannot reach its children. */
static bool lay_out(tree *codes, bool breadth_first, uint8_t *stored) {
    node *nodes = codes->nodes;
    uint16_t waiting[MOST_SYMBOLS] = {(uint16_t)codes->root};
    unsigned count = 1;
    nodes[codes->root].address = 1;
    for (unsigned pair = 1; count > 0; pair++) {
        unsigned pick = breadth_first ? 0 : pick_smallest(nodes, waiting, count, pair);
        const node *parent = &nodes[waiting[pick]];
        memmove(waiting + pick, waiting + pick + 1, (--count - pick) * sizeof *waiting);
        unsigned gap = pair - parent->address / 2u;
        if (gap > FARTHEST_PAIR)
            return false;
        stored[parent->address] = (uint8_t)(gap - 1);
        for (unsigned side = 0; side < 2; side++) {
            node *child = &nodes[parent->children[side]];
            child->address = (uint16_t)(2 * pair + side);
            child->code = parent->code << 1 | side;
            child->code_bits = (uint8_t)(parent->code_bits + 1);
            stored[child->address] = child->symbol;
            if (child->leaves == 1)
                stored[parent->address] |= (uint8_t)(0x80 >> side);
            else
                waiting[count++] = parent->children[side];
        }
    }
    return true;
}

typedef struct code {
    uint64_t value;
    unsigned bits;
} code;

typedef struct bit_writer {
    uint8_t *out;
    uint64_t pending;
    unsigned bits; /* below 32 between calls */
} bit_writer;

static inline void put_short_code(bit_writer *writer, uint64_t value, unsigned bits) {
    writer->pending = writer->pending << bits | value;
    writer->bits += bits;
    cel_store32(writer->out, (uint32_t)(writer->pending >> writer->bits % 32));
    writer->out += writer->bits / 32 * 4;
    writer->bits %= 32;
}

static inline void put_code(bit_writer *writer, code next) {
    if (next.bits > 32) {
        put_short_code(writer, next.value >> 32, next.bits - 32);
        next = (code){(uint32_t)next.value, 32};
    }
    put_short_code(writer, next.value, next.bits);
}

static inline code join(code first, code second) {
    return (code){first.value << second.bits | second.value, first.bits + second.bits};
}

static uint8_t *put_content(const tree *codes, unsigned symbol_bits, cel_bytes content,
                            uint8_t *out) {
    code of_byte[MOST_SYMBOLS] = {};
    for (unsigned i = 0; i < codes->symbols; i++)
        of_byte[codes->nodes[i].symbol] = (code){codes->nodes[i].code, codes->nodes[i].code_bits};
    if (symbol_bits == 4) {
        code of_nibble[16];
        memcpy(of_nibble, of_byte, sizeof of_nibble);
        for (unsigned byte = 0; byte < MOST_SYMBOLS; byte++)
            of_byte[byte] = join(of_nibble[byte & 15], of_nibble[byte >> 4]);
    }
    bit_writer writer = {.out = out};
    for (size_t i = 0; i < content.size; i++)
        put_code(&writer, of_byte[content.data[i]]);
    /* The console unpacks whole words, so it needs codes for the rest of the last one. */
    const node *commonest = &codes->nodes[codes->symbols - 1];
    for (size_t i = content.size * 8; i % 32; i += symbol_bits)
        put_code(&writer, (code){commonest->code, commonest->code_bits});
    put_short_code(&writer, 0, (32 - writer.bits) % 32);
    return writer.out;
}

cel_status cel_huffman_encode(cel_encoding *job, unsigned symbol_bits, cel_error *error) {
    uint32_t weights[MOST_SYMBOLS] = {};
    count_symbols(job->content, symbol_bits, weights);
    tree codes;
    build_tree(&codes, weights);
    /* The console reads the codes as aligned words. */
    size_t tree_size = cel_round_up(2 * (size_t)codes.symbols, 4);
    memset(job->out, 0, tree_size);
    job->out[0] = (uint8_t)(tree_size / 2 - 1);
    if (!lay_out(&codes, true, job->out) && !lay_out(&codes, false, job->out))
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                        "the Huffman tree of this data does not fit the format; use huffman4");
    job->out = put_content(&codes, symbol_bits, job->content, job->out + tree_size);
    return CEL_OK;
}
