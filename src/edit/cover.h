/* Covers the pixels of a mask with few OBJs. */
#ifndef CEL_EDIT_COVER_H
#define CEL_EDIT_COVER_H

#include "base/arena.h"

#include <celkit/sprite.h>

typedef struct cel_cover_job {
    const uint8_t *mask; /* rows of `width`; not 0 at the pixels to cover, within 4096 x 4096 */
    int width, height;
    int last_x, last_y;  /* no OBJ may start to the right of or below this pixel */
    unsigned tile_step;  /* an OBJ takes a multiple of this many tiles; at least 1 */
    unsigned obj_weight; /* what one more OBJ costs, in tiles; at most 4096 */
} cel_cover_job;

/* Each has an OBJ size, in pixels of the mask. They may overlap and leave the mask. */
typedef struct cel_cover_rects {
    cel_rect *items;
    size_t count;
} cel_cover_rects;

/* Leaves its tables in `arena` too. Refuses a pixel that no OBJ reaches from (last_x, last_y). */
cel_status cel_cover(const cel_cover_job *job, cel_arena *arena, cel_cover_rects *rects,
                     cel_error *error);

#endif
