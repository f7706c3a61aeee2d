/* The order in which an NSCR stores its entries. */
#ifndef CEL_NITRO_NSCR_H
#define CEL_NITRO_NSCR_H

#include "base/util.h"

#include <celkit/nscr.h>

/* Rows are stored in runs of this many entries, or fewer at the right edge. */
enum {
    CEL_NSCR_BLOCK = 32
};

/* The stored position of the run at (x, y). Text maps go in blocks, cut to size at the edges. */
static inline size_t cel_nscr_run_position(const cel_nscr *nscr, size_t x, size_t y) {
    if (nscr->kind != CEL_NSCR_TEXT || nscr->quirks.stored_in_rows)
        return y * nscr->width + x;
    size_t top = y - y % CEL_NSCR_BLOCK;
    return top * nscr->width + x * CEL_MIN(nscr->height - top, CEL_NSCR_BLOCK) +
           (y - top) * CEL_MIN(nscr->width - x, CEL_NSCR_BLOCK);
}

static inline size_t cel_nscr_entry_size(const cel_nscr *nscr) {
    return nscr->kind == CEL_NSCR_AFFINE ? 1 : 2;
}

#endif
