/* The lines of a batch, and which of them must wait for which. */
#ifndef CEL_NITROGFX_PLAN_H
#define CEL_NITROGFX_PLAN_H

#include "nitrogfx/job.h"

typedef struct cel_gfx_line {
    size_t number;
    cel_gfx_job job;
    cel_name_list read, written;
    uint32_t wave;                                 /* lines of one wave may run at the same time */
    CEL_LIST(const struct cel_gfx_line *) sources; /* the lines that write what it reads */
    const char *failure, *warning, *advice;
} cel_gfx_line;

typedef CEL_LIST(cel_gfx_line) cel_gfx_lines;

/* Changes no file. A line that cannot be understood gets a `failure`, and is no error here. */
cel_status cel_gfx_plan(cel_bytes text, cel_arena *arena, cel_gfx_lines *lines, cel_error *error);

/* Sets the line's `failure` to the text of `problem`. */
cel_status cel_gfx_fail_line(cel_gfx_line *line, cel_arena *arena, const cel_error *problem,
                             cel_error *error);

#endif
