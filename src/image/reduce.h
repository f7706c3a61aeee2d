#ifndef CEL_IMAGE_REDUCE_H
#define CEL_IMAGE_REDUCE_H

#include <celkit/image.h>

typedef struct cel_color_runs {
    const cel_rgba *colors;
    const uint32_t *lengths; /* how many pixels each stands for, at least 1; NULL means 1 */
    size_t count;
} cel_color_runs;

/* As cel_colors_reduce. */
cel_status cel_runs_reduce(cel_color_runs runs, cel_reduce_options options, cel_arena *arena,
                           cel_rgba palette[256], size_t *color_count, cel_error *error);

#endif
