/*
 * Which colours of an NCLR a palette slot shows. Games also load palettes into slots that no file
 * names, so a slot that is used although the file does not give it borrows the file's colours.
 */
#ifndef CEL_SPRITE_COLORS_H
#define CEL_SPRITE_COLORS_H

#include <celkit/nclr.h>

typedef struct cel_slot_colors {
    const cel_nclr *nclr;
    unsigned slot_size; /* 16 or 256 */
    unsigned borrowing; /* a bit for each slot */
    unsigned stored_slots;
} cel_slot_colors;

/* `used` has a bit for each of the 16 slots. */
cel_slot_colors cel_slot_colors_of(const cel_nclr *nclr, unsigned used, unsigned slot_size);

/* The position in the NCLR of colour `number`, which is slot * slot_size + value, or -1. */
int cel_slot_colors_index(const cel_slot_colors *slots, unsigned number);

/* `count` colours from `first`, both multiples of 16, for palette memory. Missing ones are black.
 */
void cel_slot_colors_read(const cel_slot_colors *slots, unsigned first, unsigned count,
                          uint16_t *colors);

#endif
