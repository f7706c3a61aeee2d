/* What the steps of cel_edit_pictures share. */
#ifndef CEL_EDIT_JOB_H
#define CEL_EDIT_JOB_H

#include "base/text.h"
#include "edit/piece.h"
#include "edit/swatch.h"

typedef struct cel_point {
    int x, y;
} cel_point;

/* Ways to change a cell. Each is tried when the one before has run out of tiles or OBJs. */
typedef enum cel_tactic {
    CEL_TACTIC_SPLIT,   /* an OBJ with shared tiles gets a copy of them */
    CEL_TACTIC_OVERLAY, /* paint on shared tiles goes into small OBJs in front */
    CEL_TACTIC_RECUT,   /* all the OBJs are replaced */
} cel_tactic;

/* An edit, in the coordinates and colours of its set. */
typedef struct cel_target {
    const cel_edit *edit;
    const cel_edit_set *set;
    const char *name;
    cel_point corner;    /* the point of the cell at the top-left corner of the picture */
    cel_rect rect;       /* around the old picture and the new one */
    cel_rect picture;    /* where the new one is */
    cel_key *keys;       /* what each pixel of `rect` is to be */
    uint16_t *numbers;   /* what it was, as in cel_canvas */
    uint8_t *rows;       /* the palette row that is to give its colour */
    cel_number_set used; /* the numbers that the old picture shows */
    cel_obj model;       /* cells: new OBJs take their attributes from it */
    unsigned depth;
    size_t change_count;
    unsigned lacking_rows; /* a bit for each row that lacks a colour */
    bool changes_rows;     /* some pixel leaves the row of the OBJ that it lies in */
    cel_tactic tactic;
    bool done;
} cel_target;

typedef struct cel_edit_job {
    const cel_edit_set *sets;
    size_t set_count;
    cel_target *targets;
    size_t target_count;
    cel_edit_options options;
    cel_arena *arena;   /* for results */
    cel_arena scratch;  /* each step rewinds it */
    cel_swatch *swatch; /* for cel_target_swatch */
    cel_error *error;
} cel_edit_job;

/* The palette as the target sees it now; valid until the next call. */
static inline const cel_swatch *cel_target_swatch(const cel_edit_job *job,
                                                  const cel_target *target) {
    cel_swatch_reload(job->swatch, target->set, &target->used);
    return job->swatch;
}

/* The files of a set as they were. Their content is never written to, so this copy is shallow. */
typedef struct cel_snapshot {
    cel_ncer cells;
    cel_nscr screen;
    cel_ncgr tiles;
    cel_nclr palette;
    cel_edit_set set; /* points to the above */
} cel_snapshot;

static inline size_t cel_rect_area(cel_rect rect) {
    return (size_t)rect.width * (size_t)rect.height;
}

/* The part of `a` that is in `b`; its width or height is below 1 when there is none. */
static inline cel_rect cel_rect_clip(cel_rect a, cel_rect b) {
    int x = CEL_MAX(a.x, b.x), y = CEL_MAX(a.y, b.y);
    return (cel_rect){x, y, CEL_MIN(a.x + a.width, b.x + b.width) - x,
                      CEL_MIN(a.y + a.height, b.y + b.height) - y};
}

static inline cel_rect cel_rect_row(cel_rect rect, int y) {
    return (cel_rect){rect.x, y, rect.width, 1};
}

/* The position of a pixel among those of `rect`. */
static inline size_t cel_rect_at(cel_rect rect, int x, int y) {
    return (size_t)(y - rect.y) * (size_t)rect.width + (size_t)(x - rect.x);
}

/* Whether two sets have the same cells, the same screen, or neither. */
static inline bool cel_sets_share_layout(const cel_edit_set *a, const cel_edit_set *b) {
    return a->cells == b->cells && a->screen == b->screen;
}

/* Whether two sets differ at most in their palettes. */
static inline bool cel_sets_are_variants(const cel_edit_set *a, const cel_edit_set *b) {
    return cel_sets_share_layout(a, b) && a->tiles == b->tiles;
}

static inline const char *cel_set_name(const cel_edit_set *set) {
    return set->name ? set->name : "an unnamed set";
}

/* target.c */
cel_status cel_set_draw(const cel_edit_set *set, size_t cell, cel_arena *arena, cel_canvas *canvas,
                        cel_error *error);
/* Writes the key of each pixel of `rect` in a drawn picture; clear outside the canvas. */
void cel_canvas_keys(const cel_canvas *canvas, const cel_swatch *swatch, cel_rect rect,
                     cel_key *keys);
/* Draws what the target's picture shows so far, and gives room for `rows` rows of keys. */
cel_status cel_target_draw(const cel_target *target, int rows, cel_arena *arena, cel_canvas *canvas,
                           cel_key **keys, cel_error *error);
/* Compares the edit with what its set draws. Pixels that stay are CEL_KEY_KEPT. Reloads `swatch`.
 */
cel_status cel_target_make(cel_target *target, cel_swatch *swatch, const cel_reporter *reporter,
                           cel_arena *arena, cel_error *error);
cel_point cel_edit_corner(const cel_edit_set *set, const cel_edit *edit);
/* The value that an indexed picture suggests for a pixel, in case the row has its colour twice. */
unsigned cel_target_hint(const cel_target *target, int x, int y);

/* colors.c */
/* Fills `rows`. A colour that is missing is refused, or else noted in `lacking_rows`. */
cel_status cel_colors_choose_rows(cel_edit_job *job, cel_target *target);
/* Makes every key a colour that the palette has now. */
cel_status cel_colors_settle(cel_edit_job *job, cel_target *target);

/* fit.c: makes room in the palettes for the colours that targets lack. */
cel_status cel_palettes_fit(cel_edit_job *job);

/* origin.c: moves a cell's OBJs where that explains a moved origin better than repainting. */
cel_status cel_origin_follow(cel_edit_job *job, cel_target *target, const cel_ncer *original);

/* cell.c and screen.c. The cell targets share cells and tiles, and are for different cells. */
cel_status cel_cells_edit(cel_edit_job *job, cel_target **targets, size_t count);
/* Updates the box and radius of a cell whose OBJs differ from `old`, in the game's own manner. */
void cel_cell_remeasure(cel_ncer_cell *cell, const cel_ncer_cell *old, bool has_boxes);
cel_status cel_screen_edit(cel_edit_job *job, const cel_target *target);
cel_status cel_sheet_edit(cel_edit_job *job, const cel_target *target);

/* verify.c */
void cel_snapshot_take(cel_snapshot *snapshot, const cel_edit_set *set);
/* Writes, reads back and draws what changed. `before` has a snapshot for each set. */
cel_status cel_edit_verify(cel_edit_job *job, const cel_snapshot *before);

#endif
