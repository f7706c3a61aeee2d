/* Timing, and the one table that every benchmark adds rows to. */
#ifndef BENCH_SUPPORT_BENCH_H
#define BENCH_SUPPORT_BENCH_H

#include "base/text.h"

/* Seconds for one run: the least of several, which is the one that noise touched least. */
typedef struct bench_time {
    double wall, cpu;
    long peak_kib; /* commands only */
} bench_time;

/* `run` gets an empty arena each time. A failure ends the benchmark. */
typedef cel_status bench_function(void *context, cel_arena *arena, cel_error *error);
bench_time bench_call(bench_function *run, void *context);

/*
 * Times a command, split at spaces and started without a shell. `prepare`, unless NULL, is a shell
 * line that runs untimed before each run.
 */
CEL_PRINTF(2) bench_time bench_command(const char *prepare, const char *format, ...);

/* Runs a shell line, untimed. */
CEL_PRINTF(1) void bench_shell(const char *format, ...);

/* An environment variable such as CELKIT, CELKIT_DATA or a peer's path; NULL when unset. */
const char *bench_setting(const char *name);

/* Changes to an empty folder that is removed on exit. */
void bench_enter_scratch(void);

/* Prints a row for scripts/bench, with tabs between: `other` is the peer or the floor. */
void bench_row(const char *job, const char *input, double ours, const char *other, double theirs);

#endif
