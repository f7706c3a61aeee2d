/* The command line of nitrogfx, as a front end over celkit's readers and writers. */
#ifndef CEL_NITROGFX_NITROGFX_H
#define CEL_NITROGFX_NITROGFX_H

#include "base/arena.h"

typedef struct cel_gfx_console {
    const cel_reporter *reporter;
    void (*print)(const char *text); /* takes what -verbose says */
} cel_gfx_console;

/* One run: the input, the output and the flags. */
cel_status cel_gfx_run(const char **words, size_t count, const cel_gfx_console *console,
                       cel_arena *arena, cel_error *error);

/*
 * One run for each line of `text`, with the same result as running them in order. Failed lines are
 * reported under `name`, and the error only counts them.
 */
cel_status cel_gfx_batch(const char *name, cel_bytes text, unsigned threads,
                         const cel_gfx_console *console, cel_arena *arena, cel_error *error);

#endif
