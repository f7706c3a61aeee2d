/* JASC and GIMP palettes, with their colours as the text gives them. */
#ifndef CEL_INTERCHANGE_PALETTE_TEXT_H
#define CEL_INTERCHANGE_PALETTE_TEXT_H

#include <celkit/color.h>
#include <celkit/text.h>

bool cel_palette_text_matches(cel_bytes text);

/* Gives opaque colours, and may give none. */
cel_status cel_palette_text_read(cel_bytes text, cel_arena *arena, cel_rgba **colors, size_t *count,
                                 cel_error *error);

/* JASC lines end in CRLF, as its readers expect. */
cel_status cel_palette_text_write(const cel_rgba *colors, size_t count, cel_palette_format format,
                                  cel_arena *arena, cel_bytes *text, cel_error *error);

/* What cel_nclr_apply_text does with the colours. */
cel_status cel_nclr_apply_colors(const cel_rgba *colors, size_t count, cel_arena *arena,
                                 cel_nclr *nclr, cel_error *error);

#endif
