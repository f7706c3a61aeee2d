#include "pairing/sets.h"

#include <stdlib.h>

static uint64_t key_of(const cel_set *set) {
    return (uint64_t)cel_set_owner(set) << 32 | cel_set_member(set, CEL_ROLE_TILES);
}

static int compare_sets(const void *a, const void *b) {
    if (key_of(a) != key_of(b))
        return CEL_COMPARE(key_of(a), key_of(b));
    uint32_t left = cel_set_member(a, CEL_ROLE_PALETTE),
             right = cel_set_member(b, CEL_ROLE_PALETTE);
    return CEL_COMPARE(left, right);
}

void cel_sets_sort(cel_set_list *sets) {
    if (sets->count > 1)
        qsort(sets->items, sets->count, sizeof *sets->items, compare_sets);
}

/* The first of `count` sorted sets whose key is at least `key`. */
static size_t first_from(const cel_set *sets, size_t count, uint64_t key) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (key_of(&sets[middle]) < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* The guess that gives way stays on offer, as the first runner-up. */
static void pin_choice(cel_choice *choice, cel_choice pin) {
    cel_choice guess = *choice;
    *choice = (cel_choice){
        .present = pin.present, .pinned = true, .confidence = 100, .member = pin.member};
    for (size_t i = !guess.present; i <= guess.runner_up_count; i++) {
        uint32_t member = i ? guess.runners_up[i - 1] : guess.member;
        if ((!pin.present || member != pin.member) && choice->runner_up_count < CEL_MOST_RUNNERS_UP)
            choice->runners_up[choice->runner_up_count++] = member;
    }
}

typedef struct pinning {
    const cel_set *guesses; /* sorted */
    size_t guess_count;
    bool *replaced; /* by guess */
} pinning;

static cel_set pinned_set(pinning *pinning, const cel_set *pin) {
    uint64_t owner = cel_set_owner(pin);
    size_t first = first_from(pinning->guesses, pinning->guess_count, owner << 32);
    size_t end = first_from(pinning->guesses, pinning->guess_count, (owner + 1) << 32);
    size_t same = first_from(pinning->guesses, end, key_of(pin));
    bool found = same < end && key_of(&pinning->guesses[same]) == key_of(pin);
    cel_set set = *pin;
    if (first < end) {
        size_t guess = found ? same : first;
        set = pinning->guesses[guess];
        pinning->replaced[guess] |= found || end - first == 1 || !pin->roles[CEL_ROLE_TILES].pinned;
    }
    for (size_t role = 0; role < CEL_ROLE_COUNT; role++)
        if (pin->roles[role].pinned)
            pin_choice(&set.roles[role], pin->roles[role]);
    if (pin->roles[CEL_ROLE_PALETTE].pinned)
        set.palette_row = pin->palette_row;
    return set;
}

/* Keeps every owner and tile file in some set: what a correction set free stands alone. */
static cel_status keep_guesses(const pinning *pinning, size_t member_count, cel_set_list *sets,
                               cel_arena *arena, cel_error *error) {
    bool *shown, *pinned;
    CEL_NEW(arena, shown, member_count + 1, error);
    CEL_NEW(arena, pinned, member_count + 1, error);
    for (size_t i = 0; i < sets->count; i++)
        pinned[CEL_MIN(cel_set_member(&sets->items[i], CEL_ROLE_TILES), member_count)] = true;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < pinning->guess_count; i++) {
            cel_set set = pinning->guesses[i];
            size_t tiles = CEL_MIN(cel_set_member(&set, CEL_ROLE_TILES), member_count);
            bool is_sheet = cel_set_owner(&set) == tiles;
            if (pinning->replaced[i] != pass || (is_sheet && pinned[tiles]))
                continue;
            if (pass == 1 && (tiles == member_count || shown[tiles] || pinned[tiles]))
                continue;
            if (pass == 1)
                set = (cel_set){.roles = {[CEL_ROLE_TILES] = {.present = true,
                                                              .confidence = 100,
                                                              .member = (uint32_t)tiles},
                                          [CEL_ROLE_PALETTE] = set.roles[CEL_ROLE_PALETTE]}};
            shown[tiles] = true;
            CEL_PUSH(arena, *sets, set, error);
        }
    }
    return CEL_OK;
}

cel_status cel_sets_pin(cel_set_list *sets, const cel_pairing_options *options, size_t member_count,
                        cel_arena *arena, cel_error *error) {
    cel_sets_sort(sets);
    if (options->pinned_count == 0)
        return CEL_OK;
    pinning pinning = {sets->items, sets->count, NULL};
    CEL_NEW(arena, pinning.replaced, sets->count, error);
    *sets = (cel_set_list){};
    for (size_t i = 0; i < options->pinned_count; i++) {
        if (cel_set_owner(&options->pinned[i]) >= member_count)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                            "pinned set %zu has no cells, screen or tiles", i);
        CEL_PUSH(arena, *sets, pinned_set(&pinning, &options->pinned[i]), error);
    }
    CEL_TRY(keep_guesses(&pinning, member_count, sets, arena, error));
    cel_sets_sort(sets);
    return CEL_OK;
}
