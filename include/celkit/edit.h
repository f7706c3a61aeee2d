/* Puts edited pictures back into cells, screens and tiles, and disturbs nothing else. */
#ifndef CELKIT_EDIT_H
#define CELKIT_EDIT_H

#include <celkit/draw.h>

CEL_BEGIN_DECLS

/* What becomes of a colour that the palette lacks. */
typedef enum cel_color_rule {
    CEL_COLORS_EXACT,   /* it is refused */
    CEL_COLORS_NEAREST, /* the nearest colour stands in */
    CEL_COLORS_FIT,     /* the palette is rebuilt, for every picture that uses it */
} cel_color_rule;

/* The values that --colors takes, in the order of cel_color_rule. */
#define CEL_COLOR_RULE_CHOICES "exact|nearest|fit"

/*
 * Files that are drawn together: a sprite has cells, a screen has a screen, and a tile sheet has
 * neither. Sets that share a file must point to the same struct.
 */
typedef struct cel_edit_set {
    const char *name; /* for messages; may be NULL */
    cel_ncer *cells;
    cel_nscr *screen;
    cel_ncgr *tiles;
    cel_nclr *palette;    /* NULL for the greys that <celkit/draw.h> uses */
    unsigned palette_row; /* as in cel_graphics */
    unsigned sheet_width; /* of a sheet, in tiles; 0 means cel_sheet_width */
} cel_edit_set;

/* What a cell, screen or sheet is to look like. */
typedef struct cel_edit {
    const char *name; /* for messages; may be NULL */
    size_t set;
    size_t cell; /* 0 unless the set has cells */
    /* Of any size. Its top-left corner is that of the canvas which <celkit/draw.h> gives now. */
    cel_image picture;
    /* Cells only: this pixel of the picture is the cell's (0, 0) instead. -32768 to 32767. */
    bool moves_origin;
    int origin_x, origin_y;
    /* The picture's palette, if the set's has changed since; its colours mean the new ones. */
    const cel_nclr *drawn_with;
} cel_edit;

typedef struct cel_edit_options {
    cel_color_rule colors;
    /*
     * New OBJs or tiles for a bank or screen that serves several tile files need room in all of
     * them. Unless this is set, that is refused for tile files that have no edit of their own.
     */
    bool grow_shared;
    const cel_reporter *reporter; /* is told of growth and of changed palettes; may be NULL */
} cel_edit_options;

/*
 * Makes each edited picture draw as given, and every other picture of `sets` as before, and checks
 * both by drawing them. So `sets` must hold every user of the files involved. A cell or screen that
 * is listed again with another palette follows the edit, and so do the users of an edited sheet.
 *
 * The structs change, but the memory that they pointed to does not: a file changed exactly when its
 * `cells`, `entries`, `data.data` or `colors` is a new pointer. A failure changes nothing, and is
 * CEL_ERROR_REFUSED for an edit that cannot be made. `options` may be NULL.
 */
CEL_API cel_status cel_edit_pictures(const cel_edit_set *sets, size_t set_count,
                                     const cel_edit *edits, size_t edit_count,
                                     const cel_edit_options *options, cel_arena *arena,
                                     cel_error *error);

/* Whether `edit` differs visibly from what `set` draws. Does not look at `edit->set`. */
CEL_API cel_status cel_edit_differs(const cel_edit_set *set, const cel_edit *edit, cel_arena *arena,
                                    bool *differs, cel_error *error);

typedef struct cel_sheet_options {
    unsigned depth; /* 4 or 8; 0 means the least that holds the colours */
    bool linear;
    const cel_nclr *palette; /* the colours to use; NULL takes them from the picture */
    cel_color_rule colors;
} cel_sheet_options;

/*
 * A new tile file with the shape of the picture, whose sides are multiples of 8, and its palette.
 * An indexed picture keeps its indices unless a palette is given. `options` may be NULL.
 */
CEL_API cel_status cel_sheet_from_image(const cel_image *picture, const cel_sheet_options *options,
                                        cel_arena *arena, cel_ncgr *tiles, cel_nclr *palette,
                                        cel_error *error);

CEL_END_DECLS

#endif
