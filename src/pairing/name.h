/* What file names say about which members belong together. */
#ifndef CEL_PAIRING_NAME_H
#define CEL_PAIRING_NAME_H

#include "base/util.h"

enum {
    CEL_STEM_SIZE = 64
};

/* The hardware layer that a word such as "obj" or "bg" in a name points to. */
typedef enum cel_layer_hint {
    CEL_HINT_NONE,
    CEL_HINT_SPRITE,
    CEL_HINT_BACKGROUND,
} cel_layer_hint;

/* A name in lower case, without extensions, separators and words that only tell the file's kind. */
typedef struct cel_stem {
    char text[CEL_STEM_SIZE];
    uint8_t length;
    cel_layer_hint hint;
    uint64_t digits; /* a hash of them; 0 without any */
} cel_stem;

/* `name` may be NULL. */
cel_stem cel_stem_of(const char *name);

/* Splits off the number that ends a stem. False when there is none. */
bool cel_stem_number(const cel_stem *stem, size_t *prefix_length, uint32_t *number);

/* "stage04_map" belongs to "stage04" rather than "stage03", however long the names are. */
static inline bool cel_stems_share_numbers(const cel_stem *a, const cel_stem *b) {
    return a->digits && a->digits == b->digits;
}

/* Prepared for comparing one stem with many. */
typedef struct cel_stem_matcher {
    const cel_stem *stem;
    uint64_t places[256]; /* where each byte occurs */
} cel_stem_matcher;

void cel_stem_matcher_init(cel_stem_matcher *matcher, const cel_stem *stem);

/* 1 for equal stems, down to 0 for unrelated or absent ones. */
float cel_stem_likeness(const cel_stem_matcher *matcher, const cel_stem *other);

#endif
