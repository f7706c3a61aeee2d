/* An edit is kept as the pixels that it changes, which are usually few. */
#ifndef CEL_EDIT_STROKE_H
#define CEL_EDIT_STROKE_H

#include "base/arena.h"
#include "edit/swatch.h"

/* Neighbouring pixels of a line that get one colour. */
typedef struct cel_stroke {
    int x, y;
    cel_key key;
    uint16_t length;
    uint8_t row;  /* the palette row that is to give the colour */
    uint8_t hint; /* the value to prefer if the row has the colour twice; 0 asks the picture */
} cel_stroke;

/* In reading order, without overlaps. */
typedef CEL_LIST(cel_stroke) cel_strokes;

#define CEL_EACH_STROKE(strokes, stroke)                                                           \
    for (cel_stroke * (stroke) = (strokes).items;                                                  \
         (stroke) && (stroke) < (strokes).items + (strokes).count; (stroke)++)

static inline cel_rect cel_stroke_rect(const cel_stroke *stroke) {
    return (cel_rect){stroke->x, stroke->y, stroke->length, 1};
}

/* Appends a stroke, or lengthens the last one. */
static inline cel_status cel_strokes_add(cel_strokes *strokes, cel_stroke stroke, cel_arena *arena,
                                         cel_error *error) {
    cel_stroke *last = strokes->count ? &strokes->items[strokes->count - 1] : NULL;
    if (last && last->key == stroke.key && last->x + last->length == stroke.x &&
        last->y == stroke.y && last->row == stroke.row && last->hint == stroke.hint &&
        last->length + stroke.length <= UINT16_MAX) {
        last->length += stroke.length;
        return CEL_OK;
    }
    if (!strokes->items || strokes->count == strokes->capacity)
        CEL_RESERVE(arena, strokes->items, strokes->capacity, strokes->count + 1, error);
    strokes->items[strokes->count++] = stroke;
    return CEL_OK;
}

/* Those on the lines of `rect`. */
cel_strokes cel_strokes_within(cel_strokes strokes, cel_rect rect);

/* Paints over the keys of `rect`, which holds all the strokes. */
void cel_strokes_paint(cel_strokes strokes, cel_rect rect, cel_key *keys);

#endif
