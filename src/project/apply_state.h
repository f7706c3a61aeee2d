/* What the parts of cel_apply share. */
#ifndef CEL_PROJECT_APPLY_STATE_H
#define CEL_PROJECT_APPLY_STATE_H

#include "base/text.h"
#include "os/parallel.h"
#include "project/apply.h"

#include <celkit/set.h>

/* What has become of a member so far. */
typedef struct cel_member_change {
    cel_bytes content;     /* empty while it is as in the source */
    const char *text_path; /* the text file that changed it, or NULL */
} cel_member_change;

typedef struct cel_apply_state {
    const cel_apply_job *job;
    cel_member_change *changes; /* one for each member of the source */
    cel_arena *arena;
    cel_error *error;
} cel_apply_state;

/* The text file that changed the set's member of this role, or NULL. */
static inline const char *cel_apply_text_path(const cel_apply_state *state, size_t set,
                                              cel_role role) {
    const cel_choice *choice = &state->job->sets[set].roles[role];
    return choice->present ? state->changes[choice->member].text_path : NULL;
}

static inline cel_parallel cel_apply_parallel(const cel_apply_state *state, const char *stage) {
    return (cel_parallel){state->job->threads, state->arena, state->job->options.reporter, stage};
}

/* Reads a member, as changed so far, into its place in `graphics`. */
cel_status cel_apply_load(const cel_apply_state *state, cel_role role, uint32_t member,
                          cel_arena *arena, cel_graphics *graphics, cel_error *error);

/* A job of cel_apply_each. `state` has the worker's scratch arena, and results go into `kept`. */
typedef cel_status cel_apply_task(const cel_apply_state *state, const cel_reporter *reporter,
                                  void *context, size_t index, cel_arena *kept);

/*
 * Runs tasks on all cores. Then it tells of every failure, so that the user can deal with all in
 * one go, or else of what the tasks reported; in their order, whatever the thread count.
 */
cel_status cel_apply_each(const cel_apply_state *state, const char *stage, size_t count,
                          cel_apply_task *run, void *context);

cel_status cel_apply_forms(cel_apply_state *state);
cel_status cel_apply_reencode(const cel_apply_state *state);
/* Comes after the forms. */
cel_status cel_apply_pictures(cel_apply_state *state);

/* Refuses texts that make one file of a set refer to a cell or sequence that another lacks. */
cel_status cel_apply_check_references(const cel_apply_state *state);
/* Warns of OBJs that a text sends past their tiles or palette. Pictures may yet add the tiles. */
cel_status cel_apply_check_objs(const cel_apply_state *state);

/* Sets `differs` for picture `first`, and for those that follow it from the same set. */
cel_status cel_apply_compare(const cel_apply_job *job, size_t first, cel_arena *arena,
                             bool *differs, cel_error *error);

/* Sets that no other edit can affect, and their edited pictures: positions in the job. */
typedef struct cel_family {
    CEL_LIST(size_t) sets, pictures;
} cel_family;

/* The members that change are written into `kept`. */
cel_status cel_apply_family(const cel_apply_state *state, const cel_family *family,
                            const cel_edit_options *options, cel_arena *kept);

#endif
