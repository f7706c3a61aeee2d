/* How an animation's frames come to share stored elements. */
#ifndef CEL_NITRO_NANR_WRITE_H
#define CEL_NITRO_NANR_WRITE_H

#include <celkit/nanr.h>

/* The narrowest element that holds a sequence's frames and is no narrower than `least`. */
cel_nanr_element cel_nanr_element_for(const cel_nanr_sequence *sequence, cel_nanr_element least);

/*
 * For each frame of all sequences in turn, the smallest `copy` number that writes the same file.
 * They are all 0 when the file shares every element that it can.
 */
cel_status cel_nanr_number_copies(const cel_nanr *nanr, cel_arena *arena, uint32_t **numbers,
                                  cel_error *error);

#endif
