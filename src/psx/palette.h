/* Palettes of texels, which are transparent, opaque or blending. */
#ifndef CEL_PSX_PALETTE_H
#define CEL_PSX_PALETTE_H

#include "base/arena.h"

/* Transparency counts for more than the blend bit, and that for more than any colour. */
uint32_t cel_texel_distance(uint16_t a, uint16_t b, bool blend_bit_matters);

/*
 * Chooses at most `room` texels, 256 or fewer, that stand for `texels`. Each of the three kinds
 * keeps a share.
 */
cel_status cel_texels_reduce(const uint16_t *texels, size_t count, size_t room, cel_arena *arena,
                             uint16_t chosen[256], size_t *chosen_count, cel_error *error);

#endif
