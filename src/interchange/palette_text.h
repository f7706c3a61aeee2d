/* JASC and GIMP palettes, with their colours as the text gives them. */
#ifndef CEL_INTERCHANGE_PALETTE_TEXT_H
#define CEL_INTERCHANGE_PALETTE_TEXT_H

#include <celkit/color.h>
#include <celkit/text.h>

bool cel_palette_text_matches(cel_bytes text);

/* Gives opaque colours, and may give none. */
cel_status cel_palette_text_read(cel_bytes text, cel_arena *arena, cel_rgba **colors, size_t *count,
                                 cel_error *error);

/* The rest of the first line that starts with `mark`; `data` is NULL if none does. */
cel_bytes cel_palette_text_comment(cel_bytes text, const char *mark);

/* JASC lines end in CRLF, as its readers expect. */
cel_status cel_jasc_write(const cel_rgba *colors, size_t count, cel_arena *arena, cel_bytes *text,
                          cel_error *error);

/* `comment` is one line, with its #. */
cel_status cel_gimp_write(const cel_rgba *colors, size_t count, cel_bytes comment, cel_arena *arena,
                          cel_bytes *text, cel_error *error);

#endif
