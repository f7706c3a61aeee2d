/* Who uses the entries of a palette row, across all sets. */
#ifndef CEL_EDIT_ROW_USAGE_H
#define CEL_EDIT_ROW_USAGE_H

#include "edit/job.h"

typedef struct cel_row_usage {
    const cel_edit_set *set; /* one that has the palette */
    /* By tile file: how many pieces draw each word. NULL until needed, and shared by all rows. */
    uint32_t **draw_counts;
    int first; /* the position of the row's entry 0 among the file's colours */
    unsigned depth;
    size_t uses[256]; /* texels, hidden ones included */
    bool pinned[256]; /* in tile data that is also drawn with other colours */
} cel_row_usage;

/* The entry of the row that a set's colour number shows; 0 when it is none of them. */
static inline unsigned cel_row_value(const cel_row_usage *usage, const cel_swatch *swatch,
                                     unsigned number) {
    int value = swatch->palette.stored[number] - usage->first;
    return value > 0 && value < 1 << usage->depth ? (unsigned)value : 0;
}

cel_status cel_row_count_uses(cel_edit_job *job, cel_row_usage *usage);

/* Replaces each value by `values[value]`, in all tile data that is drawn with this row alone. */
cel_status cel_row_renumber(cel_edit_job *job, cel_row_usage *usage, const uint8_t values[256]);

#endif
