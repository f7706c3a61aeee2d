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

void cel_color_finder_init(cel_color_finder *finder, const cel_rgba *palette, size_t count) {
    cel_finder_entry *entries = finder->entries;
    finder->count = (int)count;
    /* A counting sort by the level of grey leaves little for the insertion sort. */
    uint16_t starts[257] = {0};
    for (size_t i = 0; i < count; i++)
        starts[brightness(palette[i]) / WEIGHT_SUM + 1]++;
    for (int level = 1; level < 256; level++)
        starts[level] += starts[level - 1];
    for (size_t i = 0; i < count; i++)
        entries[starts[brightness(palette[i]) / WEIGHT_SUM]++] =
            (cel_finder_entry){(int16_t)brightness(palette[i]), (uint16_t)i, palette[i]};
    for (size_t i = 1; i < count; i++) {
        cel_finder_entry entry = entries[i];
        size_t at = i;
        for (; at && entries[at - 1].brightness > entry.brightness; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
    for (int level = 0, at = 0; level < 256; level++) {
        while (at + 1 < finder->count && entries[at].brightness < level * WEIGHT_SUM)
            at++;
        finder->first_at[level] = (uint8_t)at;
    }
}

/* The distance above the index, so that the least is the first of the nearest. */
static uint32_t rank(const cel_finder_entry *entry, cel_rgba color) {
    return cel_color_distance(entry->color, color) << 8 | entry->index;
}

static bool may_beat(int brightness_gap, uint32_t best) {
    return brightness_gap <= 0 ||
           (uint32_t)(brightness_gap * brightness_gap) <= (best >> 8) * WEIGHT_SUM;
}

size_t cel_color_find(const cel_color_finder *finder, cel_rgba color) {
    const cel_finder_entry *entries = finder->entries;
    int own = brightness(color), start = finder->first_at[own / WEIGHT_SUM];
    uint32_t best = UINT32_MAX;
    for (int at = start; at < finder->count && may_beat(entries[at].brightness - own, best); at++)
        best = CEL_MIN(best, rank(&entries[at], color));
    for (int at = start - 1; at >= 0 && may_beat(own - entries[at].brightness, best); at--)
        best = CEL_MIN(best, rank(&entries[at], color));
    return best & 0xFF;
}
