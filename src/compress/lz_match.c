#include "compress/lz_match.h"

enum {
    MOST_TRIGRAMS = 24576,
    MOST_HASH_BITS = 13,
    /* How far from its fixed end a search looks for a rare trigram. */
    REACH = 512,
};

/* A link holds a place in its low half, and in its high half how many follow it in the chain. */
struct cel_lz_links {
    uint32_t next;
    uint32_t oldest; /* within the window of this place */
};

cel_status cel_lz_finder_start(cel_lz_finder *finder, cel_arena *arena, cel_error *error) {
    finder->hash_bits = 6;
    while (finder->hash_bits < MOST_HASH_BITS && finder->content.size >> (finder->hash_bits - 1))
        finder->hash_bits++;
    CEL_NEW_RAW(arena, finder->heads, (size_t)1 << finder->hash_bits, error);
    CEL_NEW_RAW(arena, finder->links, CEL_MIN(finder->content.size, MOST_TRIGRAMS), error);
    return CEL_OK;
}

/* Makes sure that the trigrams from `first` to `last` have links for their whole windows. */
static void cover(cel_lz_finder *finder, size_t first, size_t last) {
    if (last < finder->base + finder->count)
        return;
    finder->base = first - CEL_MIN(first, CEL_LZ_WINDOW);
    finder->count = CEL_MIN(finder->content.size - 2 - finder->base, MOST_TRIGRAMS);
    const uint8_t *data = finder->content.data + finder->base;
    struct cel_lz_links *links = finder->links;
    uint32_t *heads = finder->heads, count = (uint32_t)finder->count;
    unsigned shift = 32 - finder->hash_bits;
    memset(heads, 0, sizeof *heads << finder->hash_bits);
    uint32_t trigram = (uint32_t)data[count] << 8 | (uint32_t)data[count + 1] << 16;
    /* Going backward, `oldest` holds a place's hash until the start of its window is reached. */
    for (uint32_t at = count; at-- > 0;) {
        trigram = (trigram | data[at]) << 8;
        uint32_t hash = trigram * 0x9E3779B1u >> shift, next = heads[hash];
        links[at] = (struct cel_lz_links){next, hash};
        heads[hash] = (next | 0xFFFF) + 1 + at;
        if (at + CEL_LZ_WINDOW < count)
            links[at + CEL_LZ_WINDOW].oldest = heads[links[at + CEL_LZ_WINDOW].oldest];
    }
    for (uint32_t at = 0; at < CEL_MIN(count, CEL_LZ_WINDOW); at++)
        links[at].oldest = heads[links[at].oldest];
}

/* How long the chain is in front of a trigram, times 65536, with room for a place below that. */
static inline uint32_t crowd(const struct cel_lz_links *links, size_t trigram) {
    return ((links[trigram].oldest >> 16) - (links[trigram].next >> 16) - 1) << 16;
}

/* The rarest of `rarest` and the trigrams from `first` to `last`, as its crowd plus its place. */
static inline uint32_t rarest_of(const struct cel_lz_links *links, uint32_t rarest, size_t first,
                                 size_t last) {
    for (size_t trigram = first; trigram <= last; trigram++)
        rarest = CEL_MIN(rarest, crowd(links, trigram) | (uint32_t)trigram);
    return rarest;
}

cel_lz_match cel_lz_find(cel_lz_finder *finder, size_t at) {
    const uint8_t *text = finder->content.data + at;
    size_t limit = CEL_MIN(finder->longest, finder->content.size - at);
    size_t farthest = CEL_MIN(at, CEL_LZ_WINDOW), least = finder->least_distance;
    if (limit < CEL_LZ_SHORTEST || farthest < least)
        return (cel_lz_match){};
    /* Long runs end here, and need no chains. */
    size_t best = cel_common_length(text - farthest, text, limit), best_distance = farthest;
    if (best == limit)
        return (cel_lz_match){(uint32_t)best, (uint32_t)farthest};
    best = CEL_MAX(best, CEL_LZ_SHORTEST - 1);

    cover(finder, at, CEL_MIN(at + REACH, finder->content.size - 3));
    const struct cel_lz_links *links = finder->links;
    size_t here = at - finder->base;
    uint32_t rarest = rarest_of(links, UINT32_MAX, here, here + CEL_MIN(best - 2, REACH));
    size_t trigram = rarest & 0xFFFF, place = links[trigram].oldest & 0xFFFF;
    while (place + least <= trigram) {
        size_t distance = trigram - place;
        place = links[place].next & 0xFFFF;
        const uint8_t *other = text - CEL_MIN(distance, best_distance);
        if (cel_load16(other + best - 1) != cel_load16(text + best - 1))
            continue;
        size_t length = cel_common_length(other, text, limit);
        if (length <= best)
            continue;
        best_distance = distance;
        if (length == limit)
            return (cel_lz_match){(uint32_t)length, (uint32_t)distance};
        rarest = rarest_of(links, rarest, here + best - 1, here + CEL_MIN(length - 2, REACH));
        best = length;
        if ((rarest & 0xFFFF) != trigram) {
            trigram = rarest & 0xFFFF;
            place = links[trigram].oldest & 0xFFFF;
        }
    }
    return (cel_lz_match){(uint32_t)best, (uint32_t)best_distance};
}

cel_lz_match cel_lz_nearest(const cel_lz_finder *finder, size_t at, cel_lz_match match) {
    const uint8_t *text = finder->content.data + at, *other = text - finder->least_distance;
    size_t tail = match.length - 2u;
    while (cel_load16(other + tail) != cel_load16(text + tail) ||
           cel_common_length(other, text, tail) < tail)
        other--;
    return (cel_lz_match){match.length, (uint32_t)(text - other)};
}

/* How many bytes, up to `limit`, are the same in front of `a` and `b`. */
static inline size_t common_length_back(const uint8_t *a, const uint8_t *b, size_t limit) {
    size_t length = 0;
    for (; length + 8 <= limit; length += 8) {
        uint64_t difference = cel_load64(a - length - 8) ^ cel_load64(b - length - 8);
        if (difference)
            return length + (size_t)__builtin_clzll(difference) / 8;
    }
    while (length < limit && *(a - length - 1) == *(b - length - 1))
        length++;
    return length;
}

/* No match that starts from `from` up to `start` covers the byte in question. */
typedef struct passage {
    size_t start;
    size_t distance; /* of the match that does from `start` on; 0 when none is known */
} passage;

/* Looks for the earliest match, from `from` on, that covers byte `last`. */
static inline passage find_passage(cel_lz_finder *finder, size_t from, size_t last) {
    size_t first = CEL_MAX(from, last - CEL_MIN(last, REACH));
    cover(finder, last - CEL_MIN(last, REACH), last - 2);
    const struct cel_lz_links *links = finder->links;
    size_t base = finder->base;
    size_t trigram = rarest_of(links, UINT32_MAX, first - base, last - 2 - base) & 0xFFFF;
    const uint8_t *data = finder->content.data, *end = data + last + 1;
    passage found = {base + trigram + 1, 0};
    for (size_t place = links[trigram].oldest & 0xFFFF; place + finder->least_distance <= trigram;
         place = links[place].next & 0xFFFF) {
        size_t distance = trigram - place;
        if (distance >= found.start)
            continue;
        const uint8_t *wanted = data + found.start - 1;
        if ((cel_load16(wanted - distance) ^ cel_load16(wanted)) |
            (cel_load16(end - 2 - distance) ^ cel_load16(end - 2)))
            continue;
        size_t start =
            last + 1 - common_length_back(end - distance, end, last + 1 - CEL_MAX(from, distance));
        if (start < found.start)
            found = (passage){start, distance};
        if (start == from)
            break;
    }
    return found;
}

/*
 * The rest of a match is a match too, so the work is to find where one that ends later begins.
 * `reach` is the end of the best match so far.
 */
void cel_lz_find_all(cel_lz_finder *finder, cel_lz_match *matches) {
    const uint8_t *data = finder->content.data;
    size_t size = finder->content.size, longest = finder->longest, reach = 0, distance = 0;
    for (size_t at = 0; at < size;) {
        reach = CEL_MAX(reach, at);
        size_t last = CEL_MAX(reach, at + 2);
        passage next = {size, 0};
        if (last < size)
            next = find_passage(finder, CEL_MAX(at + longest, last + 1) - longest, last);
        for (; at < next.start; at++)
            matches[at] = (cel_lz_match){(uint32_t)CEL_MIN(reach - CEL_MIN(at, reach), longest),
                                         (uint32_t)distance};
        if (next.distance) {
            distance = next.distance;
            reach = last + cel_common_length(data + last - distance, data + last, size - last);
        }
    }
}
