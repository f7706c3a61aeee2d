/* The stream cipher that some games put over their pictures. */
#ifndef CEL_NITRO_SCRAMBLE_H
#define CEL_NITRO_SCRAMBLE_H

#include <celkit/ncgr.h>

/* Looks at a bounded sample from each end of the data. */
cel_scramble cel_scramble_detect(cel_bytes data);

/* The first word visited. */
uint32_t cel_scramble_key(cel_bytes data, cel_scramble scramble);

/* Scrambles or unscrambles in place. */
void cel_scramble_apply(uint8_t *data, size_t size, cel_scramble scramble, uint32_t key);

#endif
