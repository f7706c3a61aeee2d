/*
 * Candidates for a member's partner, and the evidence that names and positions give for each.
 * All evidence in pairing is in natural logarithms of odds, so that it adds up.
 */
#ifndef CEL_PAIRING_NEARNESS_H
#define CEL_PAIRING_NEARNESS_H

#include "pairing/layout.h"

typedef struct cel_candidates {
    uint32_t members[CEL_MOST_CANDIDATES];
    size_t count;
} cel_candidates;

/* Adds members of `kind` that could go with `anchor`: a bounded number, however large the game. */
void cel_candidates_add(const cel_layout *layout, uint32_t anchor, cel_kind kind, uint32_t reach,
                        cel_candidates *candidates);

/* Sorts them, and drops repeats. */
void cel_candidates_settle(cel_candidates *candidates);

/* `rivalry` is how much it counts that others of the anchor's kind stand between the two. */
float cel_nearness(const cel_layout *layout, uint32_t anchor, const cel_stem_matcher *anchor_name,
                   uint32_t candidate, float rivalry);

#endif
