/* NMCR: figures made of several running NANR sequences. See <celkit/nitro.h> for the conventions.
 */
#ifndef CELKIT_NMCR_H
#define CELKIT_NMCR_H

#include <celkit/nitro.h>

CEL_BEGIN_DECLS

/* What a node's sequence does when the NMAR frame changes. Other values act as a restart. */
enum {
    CEL_NMCR_RESTART,
    CEL_NMCR_CONTINUE,
    CEL_NMCR_PAUSE,
};

typedef struct cel_nmcr_node {
    uint16_t sequence; /* in the NANR */
    int16_t x, y;
    uint8_t rule;       /* 0 to 15 */
    uint8_t player;     /* nodes with one number share a clock: give each node its own */
    bool hidden;        /* the "visible" bit is clear; games draw the node all the same */
    uint8_t spare_bits; /* a quirk: bits 4, 6 and 7 of the attribute word */
} cel_nmcr_node;

typedef struct cel_nmcr_cell {
    cel_nmcr_node *nodes; /* the first is in front */
    size_t node_count;
    int32_t player_count_error; /* a quirk: stored minus the number of different players */
} cel_nmcr_cell;

typedef struct cel_nmcr {
    cel_nmcr_cell *cells;
    size_t cell_count; /* at most 65535, as is each node_count */
    cel_labels labels;
    struct {
        cel_nitro_framing framing;
        cel_label_quirks labels;
    } quirks;
    const cel_note *notes;
} cel_nmcr;

CEL_API bool cel_nmcr_matches(cel_bytes file);
CEL_API cel_status cel_nmcr_read(cel_bytes file, cel_arena *arena, cel_nmcr *nmcr,
                                 cel_error *error);
CEL_API cel_status cel_nmcr_write(const cel_nmcr *nmcr, cel_arena *arena, cel_bytes *file,
                                  cel_error *error);

CEL_END_DECLS

#endif
