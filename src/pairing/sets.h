/* The list of sets while it is worked out, and the user's corrections to it. */
#ifndef CEL_PAIRING_SETS_H
#define CEL_PAIRING_SETS_H

#include "base/arena.h"

#include <celkit/pairing.h>
#include <celkit/source.h>

typedef CEL_LIST(cel_set) cel_set_list;

static inline uint32_t cel_set_member(const cel_set *set, cel_role role) {
    return set->roles[role].present ? set->roles[role].member : CEL_NO_MEMBER;
}

/* The cells or the screen; for a sheet, the tiles. */
static inline uint32_t cel_set_owner(const cel_set *set) {
    if (set->roles[CEL_ROLE_CELLS].present)
        return set->roles[CEL_ROLE_CELLS].member;
    return cel_set_member(set,
                          set->roles[CEL_ROLE_SCREEN].present ? CEL_ROLE_SCREEN : CEL_ROLE_TILES);
}

/* By owner, and then by tiles. */
void cel_sets_sort(cel_set_list *sets);

/*
 * Puts the pinned choices into the guessed sets, adding sets where need be. Guesses are made first
 * and without them, so that a correction to one set changes no other.
 */
cel_status cel_sets_pin(cel_set_list *sets, const cel_pairing_options *options, size_t member_count,
                        cel_arena *arena, cel_error *error);

#endif
