/* Tasks that run side by side, and whose messages wait until all are done. */
#include "project/apply_state.h"

typedef struct message {
    cel_level level;
    const char *text;
} message;

typedef struct outcome {
    cel_arena *arena;
    CEL_LIST(message) messages;
    bool lost_message;
    cel_error *failure;
} outcome;

typedef struct batch {
    const cel_apply_state *state;
    cel_apply_task *run;
    void *context;
    outcome *outcomes;
} batch;

static cel_status push_message(outcome *own, cel_level level, const char *text) {
    message kept = {level, cel_copy_string(own->arena, text)};
    CEL_NEED(kept.text, NULL);
    CEL_PUSH(own->arena, own->messages, kept, NULL);
    return CEL_OK;
}

static void keep_message(void *user, cel_level level, const char *text) {
    outcome *own = user;
    own->lost_message |= push_message(own, level, text) != CEL_OK;
}

static cel_status run_task(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const batch *all = context;
    outcome *own = &all->outcomes[index];
    cel_error failure = {};
    cel_apply_state state = {all->state->job, all->state->changes, &worker->scratch, &failure};
    cel_reporter reporter = {.message = keep_message, .user = own};
    own->arena = &worker->kept;
    if (all->run(&state, &reporter, all->context, index, &worker->kept) != CEL_OK)
        CEL_NEED(own->failure = cel_duplicate(&worker->kept, &failure, sizeof failure), error);
    return own->lost_message ? CEL_NO_MEMORY(error) : CEL_OK;
}

/* The last failure is returned instead of reported. */
static cel_status report_failures(const cel_apply_state *state, const outcome *outcomes,
                                  size_t count) {
    const cel_error *last = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!outcomes[i].failure)
            continue;
        if (last)
            cel_report_error(state->job->options.reporter, CEL_LEVEL_ERROR, last);
        last = outcomes[i].failure;
    }
    if (last && state->error)
        *state->error = *last;
    return last ? last->status : CEL_OK;
}

cel_status cel_apply_each(const cel_apply_state *state, const char *stage, size_t count,
                          cel_apply_task *run, void *context) {
    batch all = {state, run, context, NULL};
    CEL_NEW(state->arena, all.outcomes, count, state->error);
    cel_parallel how = cel_apply_parallel(state, stage);
    CEL_TRY(cel_parallel_run(&how, count, run_task, &all, state->error));
    CEL_TRY(report_failures(state, all.outcomes, count));
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < all.outcomes[i].messages.count; k++) {
            const message *said = &all.outcomes[i].messages.items[k];
            cel_report(state->job->options.reporter, said->level, "%s", said->text);
        }
    return CEL_OK;
}
