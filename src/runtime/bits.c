#include "runtime/bits.h"

void cel_bits_fill(cel_bits *bits, unsigned first, unsigned count, bool value) {
    while (count) {
        unsigned taken = CEL_MIN(count, 32 - first % 32);
        uint32_t mask = UINT32_MAX >> (32 - taken) << first % 32;
        uint32_t *word = &bits->words[first / 32];
        *word = value ? *word | mask : *word & ~mask;
        first += taken;
        count -= taken;
    }
}

unsigned cel_bits_next(const cel_bits *bits, unsigned from, bool value) {
    uint32_t invert = value ? 0 : UINT32_MAX;
    for (; from < CEL_UNITS; from = (from | 31) + 1) {
        uint32_t ahead = (bits->words[from / 32] ^ invert) >> from % 32;
        if (ahead)
            return from + (unsigned)__builtin_ctz(ahead);
    }
    return CEL_UNITS;
}

unsigned cel_bits_gap(const cel_bits *bits, unsigned from, unsigned end, unsigned count) {
    for (;;) {
        unsigned start = cel_bits_next(bits, from, false);
        if (start + count > end)
            return CEL_UNITS;
        from = cel_bits_next(bits, start, true);
        if (from - start >= count)
            return start;
    }
}

unsigned cel_bits_count(const cel_bits *bits) {
    unsigned count = 0;
    for (unsigned i = 0; i < CEL_UNIT_WORDS; i++)
        count += bits->words[i] ? (unsigned)__builtin_popcount(bits->words[i]) : 0;
    return count;
}

void cel_bits_combine(cel_bits *result, const cel_bits *a, cel_bits_rule rule, const cel_bits *b) {
    uint32_t invert = rule == CEL_BITS_WITHOUT ? UINT32_MAX : 0;
    for (unsigned i = 0; i < CEL_UNIT_WORDS; i++)
        result->words[i] =
            rule == CEL_BITS_OR ? a->words[i] | b->words[i] : a->words[i] & (b->words[i] ^ invert);
}
