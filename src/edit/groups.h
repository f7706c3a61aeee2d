/* Which sets share which files, so that no step has to search all of them. */
#ifndef CEL_EDIT_GROUPS_H
#define CEL_EDIT_GROUPS_H

#include "base/arena.h"

#include <celkit/edit.h>

/* What the sets of a group have in common. */
typedef enum cel_bond {
    CEL_SAME_SET,
    CEL_SAME_LAYOUT, /* the cells, the screen, or having neither */
    CEL_SAME_TILES,
    CEL_SAME_PALETTE,
    CEL_SAME_LAYOUT_AND_TILES, /* variants of one another */
    CEL_SAME_TILES_AND_PALETTE,
    CEL_BONDS,
} cel_bond;

typedef CEL_LIST(struct cel_target *) cel_target_list;

/* Both lists keep the caller's order. */
typedef struct cel_group {
    const cel_edit_set **sets;
    size_t set_count;
    cel_target_list targets;
} cel_group;

/* The groups that a set is in. */
typedef struct cel_bonds {
    cel_group *groups[CEL_BONDS];
} cel_bonds;

/* Gives the bonds of each set. The groups have no targets yet. */
cel_status cel_bonds_find(const cel_edit_set *sets, size_t count, cel_arena *arena,
                          cel_bonds **bonds, cel_error *error);

#endif
