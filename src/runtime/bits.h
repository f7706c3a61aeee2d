/* Sets of the 1024 units that tile numbers can address. */
#ifndef CEL_RUNTIME_BITS_H
#define CEL_RUNTIME_BITS_H

#include "base/util.h"

enum {
    CEL_UNITS = 1024,
    CEL_UNIT_WORDS = CEL_UNITS / 32,
};

typedef struct cel_bits {
    uint32_t words[CEL_UNIT_WORDS];
} cel_bits;

void cel_bits_fill(cel_bits *bits, unsigned first, unsigned count, bool value);

/* The first unit from `from` on that has `value`, or CEL_UNITS. */
unsigned cel_bits_next(const cel_bits *bits, unsigned from, bool value);

/* The start of the first `count` clear units in a row between `from` and `end`, or CEL_UNITS. */
unsigned cel_bits_gap(const cel_bits *bits, unsigned from, unsigned end, unsigned count);

unsigned cel_bits_count(const cel_bits *bits);

typedef enum cel_bits_rule {
    CEL_BITS_OR,
    CEL_BITS_AND,
    CEL_BITS_WITHOUT,
} cel_bits_rule;

void cel_bits_combine(cel_bits *result, const cel_bits *a, cel_bits_rule rule, const cel_bits *b);

#endif
