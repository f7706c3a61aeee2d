/* Runs independent jobs on every core. */
#ifndef CEL_OS_PARALLEL_H
#define CEL_OS_PARALLEL_H

#include "base/arena.h"

typedef struct cel_worker {
    unsigned number;   /* below cel_thread_count(), for per-thread state */
    cel_arena scratch; /* rewound after each job */
    cel_arena kept;    /* handed to the arena of cel_parallel when all jobs are done */
} cel_worker;

typedef cel_status cel_job(void *context, size_t index, cel_worker *worker, cel_error *error);

typedef struct cel_parallel {
    unsigned threads;             /* 0 means one for each core */
    cel_arena *arena;             /* receives what jobs keep; may be NULL if they keep nothing */
    const cel_reporter *reporter; /* may be NULL */
    const char *stage;            /* shown with the progress */
} cel_parallel;

/* The number of threads that a request for `threads` gives. */
unsigned cel_thread_count(unsigned threads);

/*
 * Calls `job` for each index below `count`, starting them in order. After a failure no more are
 * started, and the lowest failing index gives the error, whatever the thread count.
 */
cel_status cel_parallel_run(const cel_parallel *how, size_t count, cel_job *job, void *context,
                            cel_error *error);

#endif
