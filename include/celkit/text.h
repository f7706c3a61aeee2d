/* Nitro files as text that people edit; docs/json.md describes it. Hosted builds only. */
#ifndef CELKIT_TEXT_H
#define CELKIT_TEXT_H

#include <celkit/nanr.h>
#include <celkit/ncer.h>
#include <celkit/nclr.h>
#include <celkit/nmcr.h>

CEL_BEGIN_DECLS

/* The JSON holds the quirks too, so both directions together give the same file. */
CEL_API cel_status cel_ncer_to_json(const cel_ncer *ncer, cel_arena *arena, cel_bytes *text,
                                    cel_error *error);
CEL_API cel_status cel_ncer_from_json(cel_bytes text, cel_arena *arena, cel_ncer *ncer,
                                      cel_error *error);

/* NANR and NMAR. */
CEL_API cel_status cel_nanr_to_json(const cel_nanr *nanr, cel_arena *arena, cel_bytes *text,
                                    cel_error *error);
CEL_API cel_status cel_nanr_from_json(cel_bytes text, cel_arena *arena, cel_nanr *nanr,
                                      cel_error *error);

CEL_API cel_status cel_nmcr_to_json(const cel_nmcr *nmcr, cel_arena *arena, cel_bytes *text,
                                    cel_error *error);
CEL_API cel_status cel_nmcr_from_json(cel_bytes text, cel_arena *arena, cel_nmcr *nmcr,
                                      cel_error *error);

/* The same between whole files of any of these formats, which the content tells apart. */
CEL_API cel_status cel_file_to_json(cel_bytes file, cel_arena *arena, cel_bytes *text,
                                    cel_error *error);
CEL_API cel_status cel_file_from_json(cel_bytes text, cel_arena *arena, cel_bytes *file,
                                      cel_error *error);

typedef enum cel_palette_format {
    CEL_PALETTE_JASC, /* .pal */
    CEL_PALETTE_GIMP, /* .gpl */
} cel_palette_format;

/* The colours in stored order. A GIMP palette holds all else in a comment. */
CEL_API cel_status cel_nclr_to_text(const cel_nclr *nclr, cel_palette_format format,
                                    cel_arena *arena, cel_bytes *text, cel_error *error);

/*
 * Reads either format into `nclr`. A zeroed one becomes a new palette, or what that comment
 * describes. Any other keeps all else, with bit 15 of each colour, and its colour count must be the
 * text's.
 */
CEL_API cel_status cel_nclr_apply_text(cel_bytes text, cel_arena *arena, cel_nclr *nclr,
                                       cel_error *error);

CEL_END_DECLS

#endif
