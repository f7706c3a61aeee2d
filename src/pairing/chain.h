/*
 * Decides a series of choices together. Neighbouring sets follow one habit (the tiles come after
 * the cells, the next palette is the next set's), so each choice is evidence for the next.
 */
#ifndef CEL_PAIRING_CHAIN_H
#define CEL_PAIRING_CHAIN_H

#include "pairing/layout.h"

#include <celkit/pairing.h>

enum {
    CEL_MOST_OPTIONS = 12
};

typedef struct cel_option {
    uint32_t member; /* CEL_NO_MEMBER: there is no partner */
    float evidence;
} cel_option;

/* One choice to make. */
typedef struct cel_link {
    uint32_t anchor;                      /* the member whose position counts */
    uint32_t owner;                       /* the cells or screen of its set; otherwise the anchor */
    cel_option options[CEL_MOST_OPTIONS]; /* best first */
    size_t option_count;
} cel_link;

/* Keeps the option if it is among the best so far. */
void cel_link_offer(cel_link *link, uint32_t member, float evidence);

/* `sharing` is the evidence for two neighbours having the same partner. */
cel_status cel_chain_decide(const cel_layout *layout, const cel_link *links, size_t count,
                            float sharing, cel_arena *arena, cel_choice *choices, cel_error *error);

#endif
