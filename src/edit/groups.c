#include "edit/groups.h"

#include <stdlib.h>

typedef struct keyed_set {
    uintptr_t first, second;
    size_t position;
} keyed_set;

static keyed_set key_of(const cel_edit_set *sets, size_t position, cel_bond bond) {
    const cel_edit_set *set = &sets[position];
    const void *layout = set->cells ? (const void *)set->cells : set->screen;
    const void *keys[CEL_BONDS][2] = {
        [CEL_SAME_SET] = {set},
        [CEL_SAME_LAYOUT] = {layout},
        [CEL_SAME_TILES] = {set->tiles},
        [CEL_SAME_PALETTE] = {set->palette},
        [CEL_SAME_LAYOUT_AND_TILES] = {layout, set->tiles},
        [CEL_SAME_TILES_AND_PALETTE] = {set->tiles, set->palette},
    };
    return (keyed_set){(uintptr_t)keys[bond][0], (uintptr_t)keys[bond][1], position};
}

static int compare_keys(const keyed_set *a, const keyed_set *b) {
    return a->first != b->first ? CEL_COMPARE(a->first, b->first)
                                : CEL_COMPARE(a->second, b->second);
}

static int by_key(const void *left, const void *right) {
    const keyed_set *a = left, *b = right;
    int order = compare_keys(a, b);
    return order ? order : CEL_COMPARE(a->position, b->position);
}

cel_status cel_bonds_find(const cel_edit_set *sets, size_t count, cel_arena *arena,
                          cel_bonds **bonds, cel_error *error) {
    keyed_set *sorted;
    CEL_NEW_RAW(arena, *bonds, count, error);
    CEL_NEW_RAW(arena, sorted, count, error);
    for (cel_bond bond = 0; bond < CEL_BONDS; bond++) {
        const cel_edit_set **members;
        cel_group *group = NULL;
        CEL_NEW_RAW(arena, members, count, error);
        for (size_t i = 0; i < count; i++)
            sorted[i] = key_of(sets, i, bond);
        qsort(sorted, count, sizeof *sorted, by_key);
        for (size_t i = 0; i < count; i++) {
            if (!group || compare_keys(&sorted[i - 1], &sorted[i]) != 0) {
                CEL_NEW(arena, group, 1, error);
                group->sets = members + i;
            }
            group->sets[group->set_count++] = &sets[sorted[i].position];
            (*bonds)[sorted[i].position].groups[bond] = group;
        }
    }
    return CEL_OK;
}
