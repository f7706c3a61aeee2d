#include "image/nearest.h"

#include "base/util.h"

enum {
    WEIGHT_SUM = 3 + 4 + 2 /* of cel_color_distance */
};

size_t cel_color_nearest(const cel_rgba *palette, size_t count, cel_rgba color) {
    size_t best = 0;
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < count && least; i++) {
        uint32_t distance = cel_color_distance(palette[i], color);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

/* The square of a difference in this is at most WEIGHT_SUM times the colours' distance. */
static int brightness(cel_rgba color) {
    return 3 * color.r + 4 * color.g + 2 * color.b;
}

static int grey_level(cel_rgba color) {
    return brightness(color) / WEIGHT_SUM;
}

void cel_color_finder_init_some(cel_color_finder *finder, const cel_rgba *palette,
                                const uint8_t *indices, size_t count) {
    uint16_t starts[257] = {};
    uint8_t sorted[256];
    for (size_t i = 0; i < count; i++)
        starts[grey_level(palette[indices[i]]) + 1]++;
    for (size_t level = 0, start = 0; level < 256; level++) {
        start += starts[level];
        starts[level] = (uint16_t)start;
        finder->first_at[level] = (uint8_t)(CEL_MIN(start, count - 1) / CEL_FINDER_BLOCK);
    }
    for (size_t i = 0; i < count; i++)
        sorted[starts[grey_level(palette[indices[i]])]++] = indices[i];
    finder->block_count = (int)(count + CEL_FINDER_BLOCK - 1) / CEL_FINDER_BLOCK;
    for (int number = 0; number < finder->block_count; number++) {
        cel_finder_block *block = &finder->blocks[number];
        for (int i = 0; i < CEL_FINDER_BLOCK; i++) {
            /* The last colour fills up its block. */
            uint8_t index = sorted[CEL_MIN((size_t)(number * CEL_FINDER_BLOCK + i), count - 1)];
            block->red[i] = palette[index].r;
            block->green[i] = palette[index].g;
            block->blue[i] = palette[index].b;
            block->indices[i] = index;
        }
        block->darkest = grey_level(palette[block->indices[0]]) * WEIGHT_SUM;
        block->brightest =
            (grey_level(palette[block->indices[CEL_FINDER_BLOCK - 1]]) + 1) * WEIGHT_SUM - 1;
    }
}

void cel_color_finder_init(cel_color_finder *finder, const cel_rgba *palette, size_t count) {
    uint8_t all[256];
    for (size_t i = 0; i < count; i++)
        all[i] = (uint8_t)i;
    cel_color_finder_init_some(finder, palette, all, count);
}

/* As cel_color_rank. Floats hold these numbers exactly, and every processor has vectors of them. */
static inline int32_t least_rank(const cel_finder_block *block, cel_rgba color, int32_t best) {
    for (int i = 0; i < CEL_FINDER_BLOCK; i++) {
        float red = block->red[i] - (float)color.r, green = block->green[i] - (float)color.g;
        float blue = block->blue[i] - (float)color.b;
        int32_t distance = (int32_t)(3 * red * red + 4 * green * green + 2 * blue * blue);
        int32_t rank = distance << 8 | block->indices[i];
        best = CEL_MIN(best, rank);
    }
    return best;
}

static bool may_beat(int brightness_gap, int32_t best) {
    return brightness_gap * CEL_MAX(brightness_gap, 0) <= (best >> 8) * WEIGHT_SUM;
}

int32_t cel_color_find_rank(const cel_color_finder *finder, cel_rgba color, int32_t best) {
    const cel_finder_block *blocks = finder->blocks;
    int own = brightness(color), start = finder->first_at[own / WEIGHT_SUM];
    for (int at = start; at < finder->block_count && may_beat(blocks[at].darkest - own, best); at++)
        best = least_rank(&blocks[at], color, best);
    for (int at = start - 1; at >= 0 && may_beat(own - blocks[at].brightest, best); at--)
        best = least_rank(&blocks[at], color, best);
    return best;
}
