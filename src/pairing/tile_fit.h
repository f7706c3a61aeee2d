/* Evidence that a tile file is the one that a cell bank or screen was made for. */
#ifndef CEL_PAIRING_TILE_FIT_H
#define CEL_PAIRING_TILE_FIT_H

#include "pairing/profile.h"

/* From the headers, and from how much of the tiles is used. */
float cel_tiles_fit_cells(const cel_profile *cells, const cel_profile *tiles);
float cel_tiles_fit_screen(const cel_profile *screen, const cel_profile *tiles);

/* From whether the picture carries on across the edges of its tiles. At most this much. */
constexpr float CEL_MOST_SEAM_EVIDENCE = 5.0f;
float cel_tiles_fit_seams(const cel_sample *sample, const cel_ncgr *tiles);

#endif
