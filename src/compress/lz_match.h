/*
 * Finds LZ matches exactly, as trying every distance would.
 *
 * Places that start with the same three bytes (a trigram) are chained from oldest to newest. A
 * match must contain every trigram of the text it stands for, so a search walks the chain of the
 * rarest one. That keeps it short even in pictures, where a few trigrams make up most of the data.
 */
#ifndef CEL_COMPRESS_LZ_MATCH_H
#define CEL_COMPRESS_LZ_MATCH_H

#include "compress/encode.h"

enum {
    CEL_LZ_WINDOW = 4096
};

typedef struct cel_lz_match {
    uint32_t length; /* below CEL_LZ_SHORTEST when there is no match */
    uint32_t distance;
} cel_lz_match;

typedef struct cel_lz_finder {
    cel_bytes content;
    size_t least_distance, longest;
    /* The chains cover `count` trigrams from `base` on, and are rebuilt as the search moves on. */
    size_t base, count;
    unsigned hash_bits;
    uint32_t *heads;
    struct cel_lz_links *links;
} cel_lz_finder;

/* The first three fields are set by the caller. */
cel_status cel_lz_finder_start(cel_lz_finder *finder, cel_arena *arena, cel_error *error);

/* The longest match at `at`, and the farthest of those. Calls go forward through the content. */
cel_lz_match cel_lz_find(cel_lz_finder *finder, size_t at);

/* The nearest match as long as `match`. */
cel_lz_match cel_lz_nearest(const cel_lz_finder *finder, size_t at, cel_lz_match match);

/* A longest match for every byte of the content. */
void cel_lz_find_all(cel_lz_finder *finder, cel_lz_match *matches);

#endif
