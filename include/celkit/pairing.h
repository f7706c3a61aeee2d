/* Works out which files of a game belong together, since no file names its partners. */
#ifndef CELKIT_PAIRING_H
#define CELKIT_PAIRING_H

#include <celkit/base.h>

CEL_BEGIN_DECLS

struct cel_source;

typedef enum cel_role {
    CEL_ROLE_CELLS,
    CEL_ROLE_SCREEN,
    CEL_ROLE_TILES,
    CEL_ROLE_PALETTE,
    CEL_ROLE_ANIMATION,
    CEL_ROLE_MULTICELLS,
    CEL_ROLE_MULTICELL_ANIMATION,
    CEL_ROLE_COUNT,
} cel_role;

enum {
    CEL_MOST_RUNNERS_UP = 3
};

/* The member in one role of a set. Members are positions in the source's list. */
typedef struct cel_choice {
    bool present;
    bool pinned;        /* decided by the user; with `present` false: "none" */
    uint8_t confidence; /* an estimate, 0 to 100 */
    uint8_t runner_up_count;
    uint32_t member;
    uint32_t runners_up[CEL_MOST_RUNNERS_UP]; /* best first */
} cel_choice;

/*
 * A sprite has cells, a screen has a screen, and a sheet has neither: it is tiles that nothing
 * uses. Any other role may be absent. A cell bank that serves many tile files has a set for each.
 */
typedef struct cel_set {
    cel_choice roles[CEL_ROLE_COUNT];
    /*
     * 0 to 15: the palette's row that stands in as row 0. Games give each icon of a shared bank its
     * own row from a table in their code. A set whose palette is pinned keeps the row it was given.
     */
    unsigned palette_row;
    unsigned sheet_width; /* in tiles; cel_pair leaves it 0, for cel_sheet_width_guess */
} cel_set;

typedef struct cel_pairing {
    cel_set *sets; /* in the order of their cells, screen or tiles, and then of their tiles */
    size_t set_count;
} cel_pairing;

typedef struct cel_pairing_options {
    /*
     * Sets that the user decided. Each comes back once, with its cells or screen and its pinned
     * roles as given and the other roles worked out. One whose tiles are pinned replaces the guess
     * for that cell bank or screen, unless the bank serves many tile files.
     */
    const cel_set *pinned;
    size_t pinned_count;
    unsigned threads; /* 0 means one for each core */
    const cel_reporter *reporter;
} cel_pairing_options;

/*
 * Every readable cell bank, screen and tile file ends up in at least one set. Members that cannot
 * be read are left out in silence. `options` may be NULL.
 */
CEL_API cel_status cel_pair(const struct cel_source *source, const cel_pairing_options *options,
                            cel_arena *arena, cel_pairing *pairing, cel_error *error);

CEL_END_DECLS

#endif
