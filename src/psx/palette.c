#include "psx/palette.h"

#include "psx/vram.h"

#include <celkit/image.h>

uint32_t cel_texel_distance(uint16_t a, uint16_t b, bool blend_bit_matters) {
    if (!a || !b)
        return a == b ? 0 : 1u << 24;
    return cel_color_distance(cel_color_widen(a), cel_color_widen(b)) +
           (blend_bit_matters && (a ^ b) & CEL_TEXEL_BLENDS ? 1u << 22 : 0);
}

cel_status cel_texels_reduce(const uint16_t *texels, size_t count, size_t room, cel_arena *arena,
                             uint16_t chosen[256], size_t *chosen_count, cel_error *error) {
    /* The opaque ones fill this from the front, and the blending ones from the back. */
    cel_rgba *pixels;
    CEL_NEW_RAW(arena, pixels, count, error);
    size_t counts[2] = {};
    for (size_t i = 0; i < count; i++) {
        if (texels[i])
            pixels[texels[i] & CEL_TEXEL_BLENDS ? count - ++counts[1] : counts[0]++] =
                cel_color_widen(texels[i]);
    }
    *chosen_count = 0;
    if (counts[0] + counts[1] < count && room > 0)
        chosen[(*chosen_count)++] = 0;
    /* The rarer kind goes first, and leaves what it does not need to the other. */
    size_t rarer = counts[1] < counts[0];
    for (size_t turn = 0; turn < 2; turn++) {
        size_t kind = rarer ^ turn, share = (room - *chosen_count) / (2 - turn), found = 0;
        cel_rgba palette[256];
        if (counts[kind] && share)
            CEL_TRY(cel_colors_reduce(kind ? pixels + count - counts[1] : pixels, counts[kind],
                                      (cel_reduce_options){share, true}, arena, palette, &found,
                                      error));
        for (size_t i = 0; i < found; i++)
            chosen[(*chosen_count)++] = cel_texel_narrow(palette[i], kind);
    }
    return CEL_OK;
}
