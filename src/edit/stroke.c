#include "edit/job.h"

static size_t count_above(cel_strokes strokes, int y) {
    size_t low = 0, high = strokes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strokes.items[middle].y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

cel_strokes cel_strokes_within(cel_strokes strokes, cel_rect rect) {
    size_t first = count_above(strokes, rect.y), end = count_above(strokes, rect.y + rect.height);
    return (cel_strokes){first < end ? strokes.items + first : NULL, .count = end - first};
}

void cel_strokes_paint(cel_strokes strokes, cel_rect rect, cel_key *keys) {
    CEL_EACH_STROKE (strokes, stroke) {
        cel_key *first = keys + cel_rect_at(rect, stroke->x, stroke->y), key = stroke->key;
        for (size_t i = 0, length = stroke->length; i < length; i++)
            first[i] = key;
    }
}
