/*
 * Colour reduction. Pixels are counted in the 32768 bins of 15-bit colour; the group of bins with
 * the largest error is split until there are enough groups; then k-means refines their centres.
 */
#include "image/reduce.h"

#include "image/image.h"
#include "image/nearest.h"

#include <math.h>

enum {
    BINS = 32768,
    REFINEMENTS = 8,
    SEEN_BITS = 10,
    CACHE_BITS = 12,
};

/* Those of cel_color_distance. */
static const double weights[3] = {3, 4, 2};

typedef struct tally {
    double count, sums[3];
} tally;

typedef struct group {
    size_t first, end;
    tally total;
    double error;
    int axis; /* the channel with the largest share of the error */
} group;

static cel_rgba allowed_color(cel_rgba color, bool five_bits) {
    color.a = 255;
    return five_bits ? cel_color_widen(cel_color_narrow(color)) : color;
}

static uint32_t key_of(cel_rgba color) {
    return cel_load32((const uint8_t *)&color);
}

static uint32_t hash(uint32_t key, unsigned bits) {
    return key * 0x9E3779B1u >> (32 - bits);
}

/* False when there are too many. */
static bool list_colors(const cel_rgba *pixels, size_t pixel_count, cel_reduce_options options,
                        cel_rgba *palette, size_t *count) {
    uint32_t seen[1 << SEEN_BITS] = {0};
    *count = 0;
    for (size_t at = 0; at < pixel_count; at++) {
        if (!cel_color_is_shown(pixels[at]) || (at && key_of(pixels[at]) == key_of(pixels[at - 1])))
            continue;
        cel_rgba color = allowed_color(pixels[at], options.five_bits);
        uint32_t key = key_of(color), slot = hash(key, SEEN_BITS);
        while (seen[slot] && seen[slot] != key)
            slot = (slot + 1) % CEL_COUNT_OF(seen);
        if (seen[slot])
            continue;
        if (*count == options.most_colors)
            return false;
        seen[slot] = key;
        palette[(*count)++] = color;
    }
    return true;
}

static void add(tally *to, const tally *from) {
    to->count += from->count;
    for (int channel = 0; channel < 3; channel++)
        to->sums[channel] += from->sums[channel];
}

static double mean(const tally *tally, int channel) {
    return tally->sums[channel] / tally->count;
}

static cel_rgba centre(const tally *tally, bool five_bits) {
    uint8_t levels[3];
    for (int channel = 0; channel < 3; channel++) {
        double level = mean(tally, channel);
        levels[channel] = five_bits ? cel_channel_widen((unsigned)((level * 31 + 127) / 255))
                                    : (uint8_t)lround(level);
    }
    return (cel_rgba){levels[0], levels[1], levels[2], 255};
}

/* Only the bins that are in use get a tally, so that a small picture is quick. */
static cel_status count_pixels(cel_color_runs runs, bool five_bits, cel_arena *arena, tally **bins,
                               size_t *used, cel_error *error) {
    const cel_rgba *pixels = runs.colors;
    size_t pixel_count = runs.count;
    uint16_t *places;
    CEL_NEW(arena, places, BINS, error);
    for (size_t at = 0; at < pixel_count; at++)
        places[cel_color_narrow(pixels[at])] |= cel_color_is_shown(pixels[at]);
    *used = 0;
    for (size_t i = 0; i < BINS; i++)
        if (places[i])
            places[i] = (uint16_t)(*used)++;
    CEL_NEW(arena, *bins, *used, error);
    for (size_t at = 0; at < pixel_count; at++) {
        cel_rgba color = allowed_color(pixels[at], five_bits);
        double length = runs.lengths ? runs.lengths[at] : 1;
        if (cel_color_is_shown(pixels[at]))
            add(*bins + places[cel_color_narrow(color)],
                &(tally){length, {color.r * length, color.g * length, color.b * length}});
    }
    return CEL_OK;
}

static group measure(const tally *bins, size_t first, size_t end) {
    group group = {.first = first, .end = end};
    for (size_t i = first; i < end; i++)
        add(&group.total, &bins[i]);
    double largest = 0;
    for (int channel = 0; channel < 3; channel++) {
        double error = 0, middle = mean(&group.total, channel);
        for (size_t i = first; i < end; i++) {
            double offset = mean(&bins[i], channel) - middle;
            error += weights[channel] * bins[i].count * offset * offset;
        }
        group.error += error;
        if (error > largest) {
            largest = error;
            group.axis = channel;
        }
    }
    return group;
}

static size_t split(tally *bins, size_t bin_count, size_t most, group *groups) {
    size_t count = 1;
    groups[0] = measure(bins, 0, bin_count);
    while (count < CEL_MIN(most, bin_count)) {
        group *worst = groups;
        for (size_t i = 1; i < count; i++)
            worst = groups[i].error > worst->error ? &groups[i] : worst;
        double middle = mean(&worst->total, worst->axis);
        size_t cut = worst->first;
        for (size_t i = worst->first; i < worst->end; i++)
            if (mean(&bins[i], worst->axis) < middle) {
                tally lower = bins[i];
                bins[i] = bins[cut];
                bins[cut++] = lower;
            }
        groups[count++] = measure(bins, cut, worst->end);
        *worst = measure(bins, worst->first, cut);
    }
    return count;
}

/* Returns the number of colours that some bin is nearest to. */
static size_t refine(const tally *bins, const cel_rgba *centres, size_t bin_count, bool five_bits,
                     cel_rgba *palette, size_t count) {
    tally totals[256] = {0};
    cel_color_finder finder;
    cel_color_finder_init(&finder, palette, count);
    for (size_t i = 0; i < bin_count; i++)
        add(&totals[cel_color_find(&finder, centres[i])], &bins[i]);
    size_t used = 0;
    for (size_t i = 0; i < count; i++)
        if (totals[i].count > 0)
            palette[used++] = centre(&totals[i], five_bits);
    return used;
}

cel_status cel_runs_reduce(cel_color_runs runs, cel_reduce_options options, cel_arena *arena,
                           cel_rgba palette[256], size_t *color_count, cel_error *error) {
    if (options.most_colors == 0 || options.most_colors > 256)
        options.most_colors = 256;
    if (list_colors(runs.colors, runs.count, options, palette, color_count))
        return CEL_OK;
    cel_arena_mark mark = cel_arena_save(arena);
    tally *bins;
    size_t bin_count;
    CEL_TRY(count_pixels(runs, options.five_bits, arena, &bins, &bin_count, error));
    group groups[256];
    size_t count = split(bins, bin_count, options.most_colors, groups);
    for (size_t i = 0; i < count; i++)
        palette[i] = centre(&groups[i].total, options.five_bits);
    cel_rgba *centres;
    CEL_NEW_RAW(arena, centres, bin_count, error);
    for (size_t i = 0; i < bin_count; i++)
        centres[i] = centre(&bins[i], false);
    for (int round = 0; round < REFINEMENTS; round++) {
        cel_rgba before[256];
        memcpy(before, palette, count * sizeof *palette);
        count = refine(bins, centres, bin_count, options.five_bits, palette, count);
        if (memcmp(before, palette, count * sizeof *palette) == 0)
            break;
    }
    *color_count = count;
    cel_arena_rewind(arena, mark);
    return CEL_OK;
}

cel_status cel_colors_reduce(const cel_rgba *pixels, size_t pixel_count, cel_reduce_options options,
                             cel_arena *arena, cel_rgba palette[256], size_t *color_count,
                             cel_error *error) {
    return cel_runs_reduce((cel_color_runs){pixels, NULL, pixel_count}, options, arena, palette,
                           color_count, error);
}

cel_status cel_image_reduce(const cel_image *image, cel_reduce_options options, cel_arena *arena,
                            cel_image *indexed, cel_error *error) {
    cel_image rgba, result = {.width = image->width, .height = image->height};
    size_t area = cel_image_area(image), count;
    CEL_TRY(cel_image_to_rgba(image, arena, &rgba, error));
    CEL_NEW(arena, result.indices, area, error);
    CEL_NEW(arena, result.palette, 257, error);
    if (options.most_colors == 0 || options.most_colors > 255)
        options.most_colors = 255;
    cel_rgba *shown = result.palette + 1;
    CEL_TRY(cel_colors_reduce(rgba.pixels, area, options, arena, shown, &count, error));
    result.color_count = count + 1;

    cel_color_finder finder;
    cel_color_finder_init(&finder, shown, CEL_MAX(count, 1));
    uint32_t cached_keys[1 << CACHE_BITS] = {0};
    uint8_t cached_indices[1 << CACHE_BITS] = {0};
    for (size_t at = 0; at < area; at++) {
        cel_rgba color = rgba.pixels[at];
        if (!cel_color_is_shown(color))
            continue;
        uint32_t key = key_of(color), slot = hash(key, CACHE_BITS);
        if (cached_keys[slot] != key) {
            cached_keys[slot] = key;
            color = allowed_color(color, options.five_bits);
            cached_indices[slot] = (uint8_t)(1 + cel_color_find(&finder, color));
        }
        result.indices[at] = cached_indices[slot];
    }
    *indexed = result;
    return CEL_OK;
}
