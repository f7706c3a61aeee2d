/* The nearest colour of a palette, for when many are looked up. */
#ifndef CEL_IMAGE_NEAREST_H
#define CEL_IMAGE_NEAREST_H

#include <celkit/image.h>

enum {
    CEL_FINDER_BLOCK = 8 /* colours that are compared at once */
};

typedef struct cel_finder_block {
    float red[CEL_FINDER_BLOCK], green[CEL_FINDER_BLOCK], blue[CEL_FINDER_BLOCK];
    int32_t indices[CEL_FINDER_BLOCK];
    int darkest, brightest;
} cel_finder_block;

typedef struct cel_color_finder {
    cel_finder_block blocks[256 / CEL_FINDER_BLOCK]; /* from dark to bright */
    int block_count;
    uint8_t first_at[256]; /* the block to start from, for each level of grey */
} cel_color_finder;

/* For 1 to 256 colours. */
void cel_color_finder_init(cel_color_finder *finder, const cel_rgba *palette, size_t count);
/* For the 1 to 256 colours of `palette` that `indices` names. */
void cel_color_finder_init_some(cel_color_finder *finder, const cel_rgba *palette,
                                const uint8_t *indices, size_t count);

/* The distance above the index, so that the least is the first of the nearest. */
static inline int32_t cel_color_rank(const cel_rgba *palette, uint8_t index, cel_rgba color) {
    return (int32_t)(cel_color_distance(palette[index], color) << 8 | index);
}

/* The least of `best` and the ranks of the finder's colours. A low `best` saves time. */
int32_t cel_color_find_rank(const cel_color_finder *finder, cel_rgba color, int32_t best);

/* Gives what cel_color_nearest does. */
static inline size_t cel_color_find(const cel_color_finder *finder, cel_rgba color) {
    return (uint8_t)cel_color_find_rank(finder, color, INT32_MAX);
}

#endif
