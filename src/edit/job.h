/* What the steps of cel_edit_pictures share. */
#ifndef CEL_EDIT_JOB_H
#define CEL_EDIT_JOB_H

#include "base/text.h"
#include "edit/groups.h"
#include "edit/piece.h"
#include "edit/stroke.h"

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
    cel_strokes strokes; /* what changes; the other pixels stay as the set's base has them */
    uint8_t *block_rows; /* screens: the palette row for each 8x8 block of `rect` */
    cel_bytes used;      /* the numbers that the old picture shows, for cel_swatch_offer */
    cel_obj model;       /* cells: new OBJs take their attributes from it */
    unsigned depth;
    size_t change_count;
    unsigned lacking_rows; /* a bit for each row that lacks a colour */
    bool changes_rows;     /* some pixel leaves the row of the OBJ that it lies in */
    cel_tactic tactic;
    cel_target_list *batch; /* cells: those that are edited together with it */
} cel_target;

/* The files of a set as they were. Their content is never written to, so this copy is shallow. */
typedef struct cel_snapshot {
    cel_ncer cells;
    cel_nscr screen;
    cel_ncgr tiles;
    cel_nclr palette;
    cel_edit_set set; /* points to the above */
} cel_snapshot;

/* What comparing one picture leaves for the next. It is large, so cel_reader_init readies it. */
typedef struct cel_picture_reader {
    cel_swatch swatch, old_swatch;
    /* The last empty cell, and the OBJ that its new ones take after. */
    const cel_edit_set *empty_set;
    const cel_ncer_cell *empty_cell;
    cel_obj empty_model;
} cel_picture_reader;

typedef struct cel_edit_job {
    const cel_edit_set *sets;
    size_t set_count;
    /* For each set: */
    cel_bonds *bonds;
    cel_snapshot *bases; /* its files before any stroke, with origins moved and palettes fitted */
    struct cel_kept_layer *kept_layers; /* for tile_store.c */

    cel_target *targets;
    size_t target_count;
    cel_edit_options options;
    cel_arena *arena;  /* for results */
    cel_arena lasting; /* until the job ends */
    cel_arena scratch; /* each step rewinds it */
    cel_picture_reader *reader;
    cel_error *error;
} cel_edit_job;

static inline cel_group *cel_group_of(const cel_edit_job *job, const cel_edit_set *set,
                                      cel_bond bond) {
    return job->bonds[set - job->sets].groups[bond];
}

static inline bool cel_set_leads(const cel_edit_job *job, const cel_edit_set *set, cel_bond bond) {
    return cel_group_of(job, set, bond)->sets[0] == set;
}

/* The position of the group's first set, where a step can keep what it knows of the group. */
static inline size_t cel_group_number(const cel_edit_job *job, const cel_edit_set *set,
                                      cel_bond bond) {
    return (size_t)(cel_group_of(job, set, bond)->sets[0] - job->sets);
}

/* Whether the set's cells or screen are drawn with other tile files too. */
static inline bool cel_layout_has_other_tiles(const cel_edit_job *job, const cel_edit_set *set) {
    return !cel_set_is_sheet(set) &&
           cel_group_of(job, set, CEL_SAME_LAYOUT)->set_count >
               cel_group_of(job, set, CEL_SAME_LAYOUT_AND_TILES)->set_count;
}

static inline const cel_edit_set *cel_base_of(const cel_edit_job *job, const cel_edit_set *set) {
    return &job->bases[set - job->sets].set;
}

static inline bool cel_layout_differs(const cel_edit_set *set, const cel_edit_set *old) {
    return (set->cells && set->cells->cells != old->cells->cells) ||
           (set->screen && set->screen->entries != old->screen->entries);
}

static inline bool cel_tiles_differ(const cel_edit_set *set, const cel_edit_set *old) {
    return set->tiles->data.data != old->tiles->data.data;
}

/* Whether no other edit has changed the set yet, so that only the strokes are left to paint. */
static inline bool cel_set_is_as_base(const cel_edit_job *job, const cel_edit_set *set) {
    const cel_edit_set *base = cel_base_of(job, set);
    return !cel_layout_differs(set, base) && !cel_tiles_differ(set, base);
}

/* The palette as the target sees it now; valid until the next call. */
static inline const cel_swatch *cel_target_swatch(const cel_edit_job *job,
                                                  const cel_target *target) {
    cel_swatch_offer(&job->reader->swatch, target->set, target->set, target->used);
    return &job->reader->swatch;
}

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

static inline const char *cel_set_name(const cel_edit_set *set) {
    return set->name ? set->name : "an unnamed set";
}

/* drawing.c */
cel_status cel_set_draw(const cel_edit_set *set, size_t cell, cel_arena *arena, cel_canvas *canvas,
                        cel_error *error);
/* These give the colour number or the key of each pixel of `rect`; clear outside the canvas. */
cel_status cel_canvas_numbers(const cel_canvas *canvas, cel_rect rect, cel_arena *arena,
                              const uint16_t **numbers, cel_error *error);
void cel_canvas_keys(const cel_canvas *canvas, const cel_swatch *swatch, cel_rect rect,
                     cel_key *keys);
void cel_snapshot_take(cel_snapshot *snapshot, const cel_edit_set *set);
void cel_snapshot_restore(const cel_snapshot *snapshot, const cel_edit_set *set);
/* For its keys only. Valid until cel_target_swatch has to load, so call that first. */
const cel_swatch *cel_base_swatch(cel_edit_job *job, const cel_edit_set *set);

/* What a target is to look like as a whole. */
typedef struct cel_goal {
    cel_canvas base;
    const cel_swatch *swatch; /* from cel_base_swatch */
    cel_strokes strokes;
} cel_goal;

cel_status cel_goal_open(cel_edit_job *job, const cel_target *target, cel_arena *arena,
                         cel_goal *goal);
/* `rect` is at least as wide as the target. */
void cel_goal_keys(const cel_goal *goal, cel_rect rect, cel_key *keys);

/* target.c */
void cel_reader_init(cel_picture_reader *reader);
/* As cel_edit_differs. Many pictures of a set go quicker through one reader. */
cel_status cel_reader_differs(cel_picture_reader *reader, const cel_edit_set *set,
                              const cel_edit *edit, cel_arena *arena, bool *differs,
                              cel_error *error);
/* Compares the edit with what its set draws, and gives the old colour numbers of its `rect`. */
cel_status cel_target_make(cel_target *target, cel_picture_reader *reader,
                           const cel_reporter *reporter, cel_arena *arena, const uint16_t **numbers,
                           cel_error *error);
cel_point cel_edit_corner(const cel_edit_set *set, const cel_edit *edit);
/* The value that an indexed picture suggests for a pixel, in case the row has its colour twice. */
unsigned cel_target_hint(const cel_target *target, int x, int y);

static inline unsigned cel_stroke_hint(const cel_target *target, const cel_stroke *stroke, int x) {
    return stroke->hint ? stroke->hint : cel_target_hint(target, x, stroke->y);
}

/* colors.c */
/* Gives the strokes their rows. A missing colour is refused, or else noted in `lacking_rows`. */
cel_status cel_colors_choose_rows(cel_edit_job *job, cel_target *target, const uint16_t *numbers);
/* Makes every key a colour that the palette has now. */
cel_status cel_colors_settle(cel_edit_job *job, cel_target *target);

/* fit.c: makes room in the palettes for the colours that targets lack. */
cel_status cel_palettes_fit(cel_edit_job *job);

/* origin.c: moves a cell's OBJs where that explains a moved origin better than repainting. */
cel_status cel_origin_follow(cel_edit_job *job, cel_target *target, const cel_ncer *original);

/* cell.c and screen.c. The cell targets share cells and tiles, and are for different cells. */
cel_status cel_cells_edit(cel_edit_job *job, const cel_target_list *targets);
/* Updates the box and radius of a cell whose OBJs differ from `old`, in the game's own manner. */
void cel_cell_remeasure(cel_ncer_cell *cell, const cel_ncer_cell *old, bool has_boxes);
cel_status cel_screen_edit(cel_edit_job *job, const cel_target *target);
cel_status cel_sheet_edit(cel_edit_job *job, const cel_target *target);

/* verify.c: writes, reads back and draws what changed. `original` has a snapshot for each set. */
cel_status cel_edit_verify(cel_edit_job *job, const cel_snapshot *original);

#endif
