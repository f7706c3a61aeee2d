/* Evidence that a palette is the one that a picture was drawn in. */
#ifndef CEL_PAIRING_COLOR_FIT_H
#define CEL_PAIRING_COLOR_FIT_H

#include "pairing/profile.h"

enum {
    CEL_MOST_STROKES = 128,
    CEL_MOST_SAMPLED_COLORS = 1024,
};

/* How a picture uses its colour numbers, each a row of 256 or of 16 plus a pixel value. */
typedef struct cel_color_use {
    unsigned depth;
    uint16_t rows;                             /* a bit for each that the whole picture uses */
    uint16_t numbers[CEL_MOST_SAMPLED_COLORS]; /* ascending; the arrays below index this one */
    size_t number_count;
    /* Three pixels in a line, of which the first two differ, and any colour to compare with. */
    uint16_t strokes[4][CEL_MOST_STROKES];
    size_t stroke_count;
    uint16_t rims[CEL_MOST_STROKES]; /* pixels that touch transparency */
    size_t rim_count;
} cel_color_use;

/* `owner` is the set's cells or screen, or its tiles if it has neither. */
void cel_color_use_measure(const cel_profile *owner, const cel_ncgr *tiles, cel_color_use *use);

/* From the headers alone. */
float cel_palette_fit_header(const cel_profile *owner, const cel_profile *palette);

float cel_palette_fit_colors(const cel_color_use *use, const cel_profile *palette);

/* For a picture in row 0, shown in another row of 16 colours. */
float cel_palette_fit_row(const cel_color_use *use, const cel_profile *palette, unsigned row);

#endif
