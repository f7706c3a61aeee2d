/*
 * Colour reduction. Pixels are counted in the 32768 bins of 15-bit colour; the group of bins with
 * the largest error is split until there are enough groups; then k-means refines their centres.
 */
#include "image/reduce.h"

#include "image/image.h"
#include "image/nearest.h"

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

typedef struct bin {
    tally total;
    double means[3];
} bin;

typedef struct group {
    size_t first, end;
    tally total;
    double error;
    int axis; /* the channel with the largest share of the error */
} group;

static inline cel_rgba allowed_color(cel_rgba color, bool five_bits) {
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
    uint32_t seen[1 << SEEN_BITS] = {};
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

static void subtract(tally *from, const tally *part) {
    from->count -= part->count;
    for (int channel = 0; channel < 3; channel++)
        from->sums[channel] -= part->sums[channel];
}

static double mean(const tally *tally, int channel) {
    return tally->sums[channel] / tally->count;
}

static cel_rgba color_at(const double means[3], bool five_bits) {
    uint8_t levels[3];
    for (int channel = 0; channel < 3; channel++)
        levels[channel] = five_bits
                              ? cel_channel_widen((unsigned)((means[channel] * 31 + 127) / 255))
                              : (uint8_t)((unsigned)(means[channel] * 2 + 1) / 2);
    return (cel_rgba){levels[0], levels[1], levels[2], 255};
}

static cel_rgba centre(const tally *tally, bool five_bits) {
    return color_at((double[]){mean(tally, 0), mean(tally, 1), mean(tally, 2)}, five_bits);
}

/* Only the bins that are in use get a tally, so that a small picture is quick. */
static cel_status count_pixels(cel_color_runs runs, bool five_bits, cel_arena *arena, bin **bins,
                               size_t *used, cel_error *error) {
    uint16_t *places; /* set for the bins in use */
    uint64_t in_use[BINS / 64] = {};
    CEL_NEW_RAW(arena, places, BINS, error);
    for (size_t at = 0; at < runs.count; at++) {
        uint16_t number = cel_color_narrow(runs.colors[at]);
        if (!(in_use[number / 64] >> number % 64 & 1) && cel_color_is_shown(runs.colors[at]))
            in_use[number / 64] |= UINT64_C(1) << number % 64;
    }
    *used = 0;
    for (size_t i = 0; i < CEL_COUNT_OF(in_use); i++)
        for (uint64_t bits = in_use[i]; bits; bits &= bits - 1)
            places[i * 64 + (size_t)__builtin_ctzll(bits)] = (uint16_t)(*used)++;
    CEL_NEW(arena, *bins, *used, error);
    for (size_t at = 0; at < runs.count; at++) {
        cel_rgba color = allowed_color(runs.colors[at], five_bits);
        double length = runs.lengths ? runs.lengths[at] : 1;
        if (cel_color_is_shown(runs.colors[at]))
            add(&(*bins)[places[cel_color_narrow(runs.colors[at])]].total,
                &(tally){length, {color.r * length, color.g * length, color.b * length}});
    }
    for (bin *each = *bins; each < *bins + *used; each++)
        for (int channel = 0; channel < 3; channel++)
            each->means[channel] = mean(&each->total, channel);
    return CEL_OK;
}

static group measure(const bin *bins, size_t first, size_t end) {
    group group = {.first = first, .end = end};
    for (size_t i = first; i < end; i++)
        add(&group.total, &bins[i].total);
    double errors[3] = {}, middles[3], largest = 0;
    for (int channel = 0; channel < 3; channel++)
        middles[channel] = mean(&group.total, channel);
    for (size_t i = first; i < end; i++)
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++) {
            double offset = bins[i].means[channel] - middles[channel];
            errors[channel] += weights[channel] * bins[i].total.count * offset * offset;
        }
    for (int channel = 0; channel < 3; channel++) {
        group.error += errors[channel];
        if (errors[channel] > largest) {
            largest = errors[channel];
            group.axis = channel;
        }
    }
    return group;
}

/* A tournament: each node has the first group below it with the largest error, or 0 for none. */
static void replay(uint8_t winners[2 * 256], const group *groups, size_t changed) {
    winners[256 + changed] = (uint8_t)changed;
    for (size_t node = (256 + changed) / 2; node; node /= 2) {
        uint8_t left = winners[2 * node], right = winners[2 * node + 1];
        winners[node] = right && groups[right].error > groups[left].error ? right : left;
    }
}

static size_t split(bin *bins, size_t bin_count, size_t most, group *groups) {
    size_t count = 1;
    uint8_t winners[2 * 256] = {};
    groups[0] = measure(bins, 0, bin_count);
    while (count < CEL_MIN(most, bin_count)) {
        group *worst = &groups[winners[1]];
        double middle = mean(&worst->total, worst->axis);
        size_t cut = worst->first;
        for (size_t i = worst->first; i < worst->end; i++)
            if (bins[i].means[worst->axis] < middle) {
                bin lower = bins[i];
                bins[i] = bins[cut];
                bins[cut++] = lower;
            }
        groups[count++] = measure(bins, cut, worst->end);
        *worst = measure(bins, worst->first, cut);
        replay(winners, groups, count - 1);
        replay(winners, groups, (size_t)(worst - groups));
    }
    return count;
}

/* K-means. After the first round, few colours move, and only those can take a bin from another. */
typedef struct refiner {
    const bin *bins;
    cel_rgba *centres; /* of the bins */
    int32_t *ranks;    /* of the colour that each bin has */
    size_t bin_count;
    cel_rgba *palette;
    tally totals[256];
    bool changed[256];             /* the total, in this round */
    uint8_t live[256], moved[256]; /* the colours that have bins, and those of them that moved */
    size_t live_count, moved_count;
} refiner;

static void assign_bins(refiner *r) {
    cel_color_finder all, moved;
    cel_color_finder_init_some(&all, r->palette, r->live, r->live_count);
    cel_color_finder_init_some(&moved, r->palette, r->moved, r->moved_count);
    for (size_t i = 0; i < r->bin_count; i++) {
        uint8_t old = (uint8_t)r->ranks[i];
        int32_t own = cel_color_rank(r->palette, old, r->centres[i]);
        r->ranks[i] = cel_color_find_rank(own > r->ranks[i] ? &all : &moved, r->centres[i], own);
        if ((uint8_t)r->ranks[i] != old) {
            subtract(&r->totals[old], &r->bins[i].total);
            add(&r->totals[(uint8_t)r->ranks[i]], &r->bins[i].total);
            r->changed[old] = r->changed[(uint8_t)r->ranks[i]] = true;
        }
    }
}

static void move_colors(refiner *r, bool five_bits) {
    size_t count = r->live_count;
    r->live_count = r->moved_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t index = r->live[i];
        if (r->totals[index].count == 0)
            continue;
        r->live[r->live_count++] = index;
        cel_rgba color =
            r->changed[index] ? centre(&r->totals[index], five_bits) : r->palette[index];
        if (key_of(color) != key_of(r->palette[index]))
            r->moved[r->moved_count++] = index;
        r->palette[index] = color;
        r->changed[index] = false;
    }
}

/* Gives the number of colours that some bin is nearest to. */
static size_t refine(refiner *r, const group *groups, size_t count, bool five_bits) {
    for (size_t i = 0; i < count; i++) {
        r->totals[i] = groups[i].total;
        r->palette[i] = centre(&groups[i].total, five_bits);
        r->live[i] = r->moved[i] = (uint8_t)i;
        for (size_t at = groups[i].first; at < groups[i].end; at++) {
            r->centres[at] = color_at(r->bins[at].means, false);
            r->ranks[at] = (int32_t)i;
        }
    }
    r->live_count = r->moved_count = count;
    for (int round = 0; round < REFINEMENTS && r->moved_count; round++) {
        assign_bins(r);
        move_colors(r, five_bits);
    }
    for (size_t i = 0; i < r->live_count; i++)
        r->palette[i] = r->palette[r->live[i]];
    return r->live_count;
}

cel_status cel_runs_reduce(cel_color_runs runs, cel_reduce_options options, cel_arena *arena,
                           cel_rgba palette[256], size_t *color_count, cel_error *error) {
    if (options.most_colors == 0 || options.most_colors > 256)
        options.most_colors = 256;
    if (list_colors(runs.colors, runs.count, options, palette, color_count))
        return CEL_OK;
    cel_arena_mark mark = cel_arena_save(arena);
    bin *bins;
    size_t bin_count;
    CEL_TRY(count_pixels(runs, options.five_bits, arena, &bins, &bin_count, error));
    group groups[256];
    size_t count = split(bins, bin_count, options.most_colors, groups);
    refiner r = {.bins = bins, .bin_count = bin_count, .palette = palette};
    CEL_NEW_RAW(arena, r.centres, bin_count, error);
    CEL_NEW_RAW(arena, r.ranks, bin_count, error);
    *color_count = refine(&r, groups, count, options.five_bits);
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
    uint32_t cached_keys[1 << CACHE_BITS] = {};
    uint8_t cached_indices[1 << CACHE_BITS] = {};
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
