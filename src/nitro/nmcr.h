/* What the NMCR reader and writer share. */
#ifndef CEL_NITRO_NMCR_H
#define CEL_NITRO_NMCR_H

#include <celkit/nmcr.h>

/* The low byte of a node's attributes. */
enum {
    CEL_NODE_RULE = 0x0F,
    CEL_NODE_VISIBLE = 0x20,
    CEL_NODE_SPARE = 0xD0,
};

/* How many different players a multi-cell's nodes name. */
int cel_nmcr_player_count(const cel_nmcr_cell *cell);

#endif
