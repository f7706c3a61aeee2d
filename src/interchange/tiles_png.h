/* A tile file as a PNG sheet, and back. */
#ifndef CEL_INTERCHANGE_TILES_PNG_H
#define CEL_INTERCHANGE_TILES_PNG_H

#include <celkit/edit.h>

/*
 * `palette` may be NULL for greys, and `width`, in tiles, 0. A private chunk keeps the file's
 * header fields, which the pixels do not tell.
 */
cel_status cel_tiles_to_png(const cel_ncgr *tiles, const cel_nclr *palette, unsigned width,
                            cel_arena *arena, cel_bytes *png, cel_error *error);

bool cel_tiles_png_has_header(cel_bytes png);

/*
 * All but the pixels comes from `base`; if that is NULL, from the private chunk; and without one,
 * from the picture. A depth or `linear` in `options` overrides these.
 */
cel_status cel_tiles_from_png(cel_bytes png, const cel_ncgr *base, cel_sheet_options options,
                              cel_arena *arena, cel_ncgr *tiles, cel_error *error);

#endif
