/* Where members stand among their neighbours, and which of them could be partners. */
#ifndef CEL_PAIRING_LAYOUT_H
#define CEL_PAIRING_LAYOUT_H

#include "pairing/name.h"
#include "pairing/profile.h"

enum {
    CEL_PAIRED_KINDS = CEL_KIND_SCREEN + 1,
    CEL_MOST_CANDIDATES = 256,
};

typedef struct cel_span {
    uint32_t first, count;
} cel_span;

/* A folder or archive that holds Nitro files. */
typedef struct cel_group {
    bool named;      /* its names mean more than an order */
    uint32_t period; /* its kinds repeat in blocks of this many positions; 0 if they do not */
    cel_span kinds[CEL_PAIRED_KINDS]; /* its part of each list in cel_layout */
} cel_group;

typedef struct cel_standing {
    const cel_group *group;
    const cel_stem *stem; /* empty unless the group is named */
    uint32_t position;
    bool recolor;                     /* a palette that is a variant of the one just before it */
    uint32_t ranks[CEL_PAIRED_KINDS]; /* how many members of each kind come before it */
    cel_span run;                     /* the ranks of the unbroken run of its kind that it is in */
} cel_standing;

typedef struct cel_layout {
    const cel_source *source;
    const cel_profile *profiles; /* by member */
    cel_standing *places;        /* by member; only readable ones have a place */
    cel_group *groups;
    size_t group_count;
    /* The readable members of each kind: in order, by name, and by the size of their tile data. */
    struct cel_kind_list {
        uint32_t *in_order, *by_name, *by_size;
        uint32_t count;
    } kinds[CEL_PAIRED_KINDS];
} cel_layout;

cel_status cel_layout_build(const cel_source *source, const cel_profile *profiles, cel_arena *arena,
                            cel_layout *layout, cel_error *error);

static inline cel_kind cel_layout_kind(const cel_layout *layout, uint32_t member) {
    return layout->source->members[member].kind;
}

/* A member's position in the list of its kind. */
static inline uint32_t cel_layout_rank(const cel_layout *layout, uint32_t member) {
    return layout->places[member].ranks[cel_layout_kind(layout, member)];
}

/* Where `member` would go in another kind's list by name, or by size. */
uint32_t cel_layout_name_rank(const cel_layout *layout, cel_kind kind, uint32_t member);
uint32_t cel_layout_size_rank(const cel_layout *layout, cel_kind kind, uint32_t member);

#endif
