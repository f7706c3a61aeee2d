#include "os/parallel.h"

#include "os/system.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_THREADS = 64
};

typedef struct run {
    const cel_parallel *how;
    cel_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
    pthread_mutex_t lock; /* guards the rest */
    size_t done, failed_index;
    cel_status status;
    cel_error *error;
} run;

typedef struct thread {
    /* A cache line each, since workers write their arenas all the time. */
    alignas(64) cel_worker worker;
    run *run;
    pthread_t handle;
} thread;

unsigned cel_thread_count(unsigned threads) {
    if (threads == 0)
        threads = cel_system_cores();
    return CEL_CLAMP(threads, 1, MOST_THREADS);
}

static void finish_job(run *run, size_t index, cel_status status, const cel_error *error) {
    const cel_reporter *reporter = run->how->reporter;
    bool shows_progress = reporter && reporter->progress && run->how->stage;
    if (status == CEL_OK && !shows_progress)
        return;
    pthread_mutex_lock(&run->lock);
    if (status != CEL_OK && index < run->failed_index) {
        atomic_store(&run->next, run->count);
        run->failed_index = index;
        run->status = status;
        if (run->error)
            *run->error = *error;
    }
    if (shows_progress)
        reporter->progress(reporter->user, run->how->stage, ++run->done, run->count);
    pthread_mutex_unlock(&run->lock);
}

static void *work(void *argument) {
    thread *self = argument;
    run *run = self->run;
    cel_error error = {};
    for (size_t index; (index = atomic_fetch_add(&run->next, 1)) < run->count;) {
        cel_status status = run->job(run->context, index, &self->worker, &error);
        cel_arena_free(&self->worker.scratch);
        finish_job(run, index, status, &error);
    }
    return NULL;
}

cel_status cel_parallel_run(const cel_parallel *how, size_t count, cel_job *job, void *context,
                            cel_error *error) {
    run run = {.how = how,
               .job = job,
               .context = context,
               .count = count,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .failed_index = SIZE_MAX,
               .error = error};
    thread threads[MOST_THREADS];
    size_t wanted = count > 1 ? cel_thread_count(how->threads) : 1;
    unsigned started = 1;
    threads[0] = (thread){.run = &run};
    /* A thread that cannot start only makes the run slower. */
    for (; started < CEL_MIN(wanted, count); started++) {
        threads[started] = (thread){.worker.number = started, .run = &run};
        if (pthread_create(&threads[started].handle, NULL, work, &threads[started]) != 0)
            break;
    }
    work(&threads[0]);
    for (unsigned i = 0; i < started; i++) {
        if (i > 0)
            pthread_join(threads[i].handle, NULL);
        if (how->arena)
            cel_arena_adopt(how->arena, &threads[i].worker.kept);
        cel_arena_free(&threads[i].worker.kept);
    }
    pthread_mutex_destroy(&run.lock);
    return run.status;
}
