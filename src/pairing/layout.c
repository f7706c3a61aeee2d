#include "pairing/layout.h"

#include <stdlib.h>

enum {
    SHORTEST_PERIOD = 2,
    LONGEST_PERIOD = 32,
    PERIOD_TEST_LENGTH = 512,
};

static const cel_stem no_stem;

typedef struct entry {
    uint32_t member, position;
    cel_kind kind;
    cel_stem stem;
} entry;

static int compare_positions(const void *a, const void *b) {
    const entry *left = a, *right = b;
    if (left->position != right->position)
        return CEL_COMPARE(left->position, right->position);
    return CEL_COMPARE(left->member, right->member);
}

/*
 * An unpacked archive has names such as "menu_0012.bin". Their numbers are the true positions,
 * whatever order the folder lists them in. Leaves the entries in order either way.
 */
static bool take_numbers_as_positions(const cel_source *source, entry *entries, size_t count) {
    size_t first_prefix = 0, prefix;
    bool numbered = count > 1;
    for (size_t i = 0; i < count && numbered; i++) {
        numbered = cel_stem_number(&entries[i].stem, &prefix, &entries[i].position);
        if (i == 0)
            first_prefix = prefix;
        numbered &= prefix == first_prefix &&
                    memcmp(entries[i].stem.text, entries[0].stem.text, prefix) == 0;
    }
    if (numbered)
        qsort(entries, count, sizeof *entries, compare_positions);
    for (size_t i = 1; i < count && numbered; i++)
        numbered = entries[i].position != entries[i - 1].position;
    if (numbered)
        return true;
    for (size_t i = 0; i < count; i++)
        entries[i].position = source->members[entries[i].member].position;
    qsort(entries, count, sizeof *entries, compare_positions);
    return false;
}

/* Blocks count from position 0 and may have gaps, but hardly ever a member of another kind. */
static uint32_t find_period(const entry *entries, size_t count) {
    uint32_t length = entries[count - 1].position + 1;
    count = CEL_MIN(count, PERIOD_TEST_LENGTH);
    for (uint32_t period = SHORTEST_PERIOD; period <= LONGEST_PERIOD; period++) {
        cel_kind block[LONGEST_PERIOD] = {};
        size_t repeats = 0, breaks = 0;
        unsigned kinds = 0;
        for (size_t i = 0; i < count; i++) {
            cel_kind *slot = &block[entries[i].position % period];
            repeats += *slot == entries[i].kind;
            breaks += *slot && *slot != entries[i].kind;
            if (!*slot) {
                *slot = entries[i].kind;
                kinds |= 1u << *slot;
            }
        }
        /* Two kinds in turn look the same from any start, so their last block must be whole. */
        int fewest_kinds = length % period == 0 ? 2 : 3;
        if (__builtin_popcount(kinds) >= fewest_kinds && repeats * 2 >= count &&
            breaks * 20 <= repeats)
            return period;
    }
    return 0;
}

/* A variant keeps some of the colours, and changes others. */
static bool is_recolor(const cel_profile *palette, const cel_profile *of) {
    if (palette->count != of->count || palette->rows != of->rows || palette->count < 16)
        return false;
    int kept = 0;
    for (size_t i = 1; i < 16; i++)
        kept += palette->colors[i] == of->colors[i] && palette->colors[i] != palette->colors[i - 1];
    return kept >= 3;
}

static void mark_runs(cel_layout *layout, const entry *entries, size_t count) {
    for (size_t start = 0, end; start < count; start = end) {
        for (end = start + 1; end < count && entries[end].kind == entries[start].kind;)
            end++;
        cel_span run = {cel_layout_rank(layout, entries[start].member), (uint32_t)(end - start)};
        for (size_t i = start; i < end; i++) {
            cel_standing *place = &layout->places[entries[i].member];
            place->run = run;
            place->recolor = i > start && entries[i].kind == CEL_KIND_PALETTE &&
                             is_recolor(&layout->profiles[entries[i].member],
                                        &layout->profiles[entries[i - 1].member]);
        }
    }
}

/* `entries` are the readable children of one parent. */
static void add_group(cel_layout *layout, entry *entries, size_t count) {
    cel_group *group = &layout->groups[layout->group_count++];
    group->named =
        !take_numbers_as_positions(layout->source, entries, count) && entries[0].stem.length > 0;
    group->period = group->named ? 0 : find_period(entries, count);
    for (size_t kind = 0; kind < CEL_PAIRED_KINDS; kind++)
        group->kinds[kind].first = layout->kinds[kind].count;
    for (size_t i = 0; i < count; i++) {
        cel_standing *place = &layout->places[entries[i].member];
        place->group = group;
        place->stem = group->named ? &entries[i].stem : &no_stem;
        place->position = entries[i].position;
        for (size_t kind = 0; kind < CEL_PAIRED_KINDS; kind++)
            place->ranks[kind] = layout->kinds[kind].count;
        struct cel_kind_list *list = &layout->kinds[entries[i].kind];
        list->in_order[list->count++] = entries[i].member;
        group->kinds[entries[i].kind].count++;
    }
    mark_runs(layout, entries, count);
}

/* Equal keys stay in the source's order, so the nearest of them come next to each other. */
typedef struct sort_key {
    const char *name;
    uint32_t size, member;
} sort_key;

static sort_key key_of(const cel_layout *layout, uint32_t member, bool by_name) {
    if (by_name)
        return (sort_key){layout->places[member].stem->text, 0, member};
    return (sort_key){"", layout->profiles[member].bytes, member};
}

static int compare_keys(const void *a, const void *b) {
    const sort_key *left = a, *right = b;
    if (left->size != right->size)
        return CEL_COMPARE(left->size, right->size);
    int order = strcmp(left->name, right->name);
    return order ? order : CEL_COMPARE(left->member, right->member);
}

static cel_status sort_list(const cel_layout *layout, const struct cel_kind_list *list,
                            bool by_name, cel_arena *arena, uint32_t **sorted, cel_error *error) {
    CEL_NEW_RAW(arena, *sorted, list->count, error);
    cel_arena_mark mark = cel_arena_save(arena);
    sort_key *keys;
    CEL_NEW_RAW(arena, keys, list->count, error);
    for (size_t i = 0; i < list->count; i++)
        keys[i] = key_of(layout, list->in_order[i], by_name);
    qsort(keys, list->count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < list->count; i++)
        (*sorted)[i] = keys[i].member;
    cel_arena_rewind(arena, mark);
    return CEL_OK;
}

static uint32_t sorted_rank(const cel_layout *layout, cel_kind kind, uint32_t member,
                            bool by_name) {
    const struct cel_kind_list *list = &layout->kinds[kind];
    const uint32_t *sorted = by_name ? list->by_name : list->by_size;
    sort_key key = key_of(layout, member, by_name);
    uint32_t low = 0, high = list->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        sort_key other = key_of(layout, sorted[middle], by_name);
        if (compare_keys(&other, &key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t cel_layout_name_rank(const cel_layout *layout, cel_kind kind, uint32_t member) {
    return sorted_rank(layout, kind, member, true);
}

uint32_t cel_layout_size_rank(const cel_layout *layout, cel_kind kind, uint32_t member) {
    return sorted_rank(layout, kind, member, false);
}

cel_status cel_layout_build(const cel_source *source, const cel_profile *profiles, cel_arena *arena,
                            cel_layout *layout, cel_error *error) {
    *layout = (cel_layout){.source = source, .profiles = profiles};
    const cel_member *members = source->members;
    size_t count = 0, group_count = 0;
    entry *entries;
    CEL_NEW_RAW(arena, entries, source->member_count, error);
    for (uint32_t i = 0; i < source->member_count; i++) {
        if (!profiles[i].readable)
            continue;
        group_count += count == 0 || members[entries[count - 1].member].parent != members[i].parent;
        entries[count++] = (entry){i, 0, members[i].kind, cel_stem_of(members[i].name)};
    }
    CEL_NEW(arena, layout->places, source->member_count, error);
    CEL_NEW(arena, layout->groups, group_count, error);
    for (size_t kind = 0; kind < CEL_PAIRED_KINDS; kind++)
        CEL_NEW_RAW(arena, layout->kinds[kind].in_order, count, error);
    for (size_t start = 0, end; start < count; start = end) {
        uint32_t parent = members[entries[start].member].parent;
        for (end = start + 1; end < count && members[entries[end].member].parent == parent;)
            end++;
        add_group(layout, entries + start, end - start);
    }
    for (size_t kind = 0; kind < CEL_PAIRED_KINDS; kind++) {
        struct cel_kind_list *list = &layout->kinds[kind];
        CEL_TRY(sort_list(layout, list, true, arena, &list->by_name, error));
        CEL_TRY(sort_list(layout, list, false, arena, &list->by_size, error));
    }
    return CEL_OK;
}
