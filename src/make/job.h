/*
 * The steps from pictures to cells. Pixels become inks; a scheme gives each ink a value in some
 * palette rows; a picture splits into a plane for each row that it needs; planes are cut into
 * chips, the content of one OBJ each; and chips are stored as tiles.
 */
#ifndef CEL_MAKE_JOB_H
#define CEL_MAKE_JOB_H

#include "edit/cover.h"
#include "edit/job.h"

#include <celkit/make.h>

enum {
    CEL_MAKE_ROWS = 16,
    CEL_MAKE_CELL_OBJS = 128,
    /* Where an OBJ can start, from the origin. */
    CEL_MAKE_FIRST_X = -256,
    CEL_MAKE_LAST_X = 255,
    CEL_MAKE_FIRST_Y = -128,
    CEL_MAKE_LAST_Y = 127,
    CEL_MAKE_OBJ_SIDE = 64,
};

/* Bits of a flip, in the order of an OBJ's. */
enum {
    CEL_MAKE_FLIP_X = 1,
    CEL_MAKE_FLIP_Y = 2,
    CEL_MAKE_FLIPS = 4,
};

/* What a picture shows. All rectangles here are measured from the origin. */
typedef struct cel_inked {
    cel_rect rect;
    uint16_t *inks; /* 0 is transparent */
    cel_rect grid;  /* the picture's own 8x8 tiles that meet `rect` */
} cel_inked;

typedef struct cel_make_job {
    const cel_artwork *art;
    cel_make_options options;
    cel_error *error;
    cel_inked *pictures;
    uint16_t ink_colors[CEL_NCLR_MOST_COLORS];
    size_t ink_count; /* with ink 0 */
    /* When all pictures have one palette: a picture with it, and the index that each ink was. */
    const cel_image *indexed;
    uint8_t ink_indices[CEL_NCLR_MOST_COLORS];
} cel_make_job;

typedef struct cel_scheme {
    unsigned depth, row_count;
    uint8_t values[CEL_MAKE_ROWS][CEL_NCLR_MOST_COLORS]; /* by ink; 0 where the row lacks it */
    cel_nclr palette;
} cel_scheme;

typedef struct cel_plane {
    size_t picture;
    unsigned row;
    cel_rect rect, grid;
    uint8_t *values;
    const struct cel_plane *twin; /* an earlier plane with the same values, or NULL */
    unsigned twin_flip;
    struct cel_known_cover *covers; /* from earlier recipes, the last first */
} cel_plane;

typedef struct cel_planes {
    cel_plane *items;
    size_t count, capacity;
    cel_arena *arena;            /* holds them, and what one recipe finds out for the next */
    struct cel_repeats *repeats; /* NULL until they are sought */
} cel_planes;

typedef struct cel_chip {
    cel_rect rect;
    const uint8_t *values; /* shown with `flip` */
    unsigned flip;
} cel_chip;

/* A plane while it is cut. */
typedef struct cel_cut {
    cel_plane rest; /* the pixels that no chip has yet */
    CEL_LIST(cel_chip) chips;
    cel_cover_rects cover; /* of what the repeats leave */
} cel_cut;

/* One way to cut and store. */
typedef struct cel_recipe {
    const cel_scheme *scheme;
    cel_mapping mapping;
    unsigned tile_step, obj_weight; /* in tiles; see cel_cover_job */
    unsigned
        repeat_price; /* what a repeated chip is taken to cost, in halves of an OBJ; 0 seeks none */
} cel_recipe;

/* inks.c */
cel_status cel_make_inks(cel_make_job *job, cel_arena *arena);
/* Passes `status` through, and names the picture in a failure. */
cel_status cel_make_blame(const cel_make_job *job, size_t picture, cel_status status);

/* schemes.c. Each leaves `row_count` 0 when it cannot show all inks at the scheme's depth. */
void cel_scheme_from_palette(const cel_make_job *job, const cel_nclr *palette, cel_scheme *scheme);
cel_status cel_scheme_from_indices(const cel_make_job *job, cel_arena *arena, cel_scheme *scheme);
cel_status cel_scheme_choose(const cel_make_job *job, cel_arena *arena, cel_scheme *scheme);

/* planes.c */
cel_status cel_make_planes(const cel_make_job *job, const cel_scheme *scheme, cel_arena *arena,
                           cel_planes *planes);
/* The values in `rect`, which may leave the plane, with `flip` applied. */
void cel_plane_read(const cel_plane *plane, cel_rect rect, unsigned flip, uint8_t *values);

/* cut.c. Gives a cut for each plane. `*repeated` tells whether any repeats were worth taking. */
cel_status cel_make_cuts(const cel_make_job *job, const cel_recipe *recipe, cel_planes *planes,
                         cel_arena *arena, cel_cut **result, bool *repeated);
/* Moves the pixels in `rect`, if any are left, into a new chip. */
cel_status cel_cut_take(cel_cut *cut, cel_rect rect, cel_arena *arena, cel_error *error);

/* repeats.c. Takes the chips that occur several times from `cuts`, which are whole planes. */
cel_status cel_take_repeats(const cel_make_job *job, const cel_recipe *recipe, cel_planes *planes,
                            cel_cut *cuts, cel_arena *arena);

/* store.c. Fills in the cells and tiles. CEL_ERROR_FULL when tile numbers run out. */
cel_status cel_make_store(const cel_make_job *job, const cel_recipe *recipe, const cel_cut *cuts,
                          size_t count, cel_arena *arena, cel_arena *scratch, cel_made *made);

/* Eight values in a row, the first in the low byte; mirrored if `flip` says so. */
static inline uint64_t cel_load_values(const uint8_t *at, unsigned flip) {
    uint64_t row = cel_load32(at) | (uint64_t)cel_load32(at + 4) << 32;
    return flip & CEL_MAKE_FLIP_X ? __builtin_bswap64(row) : row;
}

static inline void cel_store_values(uint8_t *at, uint64_t row) {
    cel_store32(at, (uint32_t)row);
    cel_store32(at + 4, (uint32_t)(row >> 32));
}

/* The tiles that meet `rect`, of a grid that has a corner at (x, y). */
static inline cel_rect cel_grid_around(cel_rect rect, int x, int y) {
    x = rect.x - (int)((unsigned)(rect.x - x) % 8);
    y = rect.y - (int)((unsigned)(rect.y - y) % 8);
    return (cel_rect){x, y, (rect.x + rect.width - x + 7) / 8 * 8,
                      (rect.y + rect.height - y + 7) / 8 * 8};
}

static inline size_t cel_grid_count(cel_rect grid) {
    return cel_rect_area(grid) / 64;
}

static inline cel_rect cel_grid_tile(cel_rect grid, size_t index) {
    int columns = grid.width / 8;
    return (cel_rect){grid.x + (int)index % columns * 8, grid.y + (int)index / columns * 8, 8, 8};
}

#endif
