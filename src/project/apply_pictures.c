/* Finds the pictures that really changed, and edits each family of sets on a thread of its own. */
#include "project/apply_state.h"

typedef struct comparison {
    const cel_apply_job *job;
    CEL_LIST(size_t) runs; /* where the pictures of another set start */
    bool *differs;
} comparison;

static cel_status compare_run(void *context, size_t run, cel_worker *worker, cel_error *error) {
    const comparison *all = context;
    return cel_apply_compare(all->job, all->runs.items[run], &worker->scratch, all->differs, error);
}

static cel_status find_edited(const cel_apply_state *state, bool **differs) {
    const cel_apply_job *job = state->job;
    comparison all = {.job = job};
    CEL_NEW(state->arena, all.differs, job->picture_count, state->error);
    for (size_t i = 0; i < job->picture_count; i++)
        if (!i || job->pictures[i].set != job->pictures[i - 1].set)
            CEL_PUSH(state->arena, all.runs, i, state->error);
    *differs = all.differs;
    cel_parallel how = cel_apply_parallel(state, "Reading pictures");
    return cel_parallel_run(&how, all.runs.count, compare_run, &all, state->error);
}

typedef struct editing {
    const cel_apply_state *state;
    cel_family *families;
    size_t family_count;
} editing;

/* `links` leads from each member to the one that stands for all those it is edited with. */
static uint32_t head_of(uint32_t *links, uint32_t member) {
    while (links[member] != member)
        member = links[member] = links[links[member]];
    return member;
}

static cel_status link_members(const cel_apply_state *state, uint32_t **result) {
    const cel_apply_job *job = state->job;
    cel_role last = job->options.colors == CEL_COLORS_FIT ? CEL_ROLE_PALETTE : CEL_ROLE_TILES;
    uint32_t *links;
    CEL_NEW_RAW(state->arena, links, job->source->member_count, state->error);
    for (uint32_t member = 0; member < job->source->member_count; member++)
        links[member] = member;
    for (const cel_set *set = job->sets; set < job->sets + job->set_count; set++)
        for (cel_role role = 0; set->roles[CEL_ROLE_TILES].present && role <= last; role++)
            if (set->roles[role].present) {
                uint32_t head = head_of(links, set->roles[CEL_ROLE_TILES].member);
                links[head_of(links, set->roles[role].member)] = head;
            }
    *result = links;
    return CEL_OK;
}

static cel_status find_families(editing *all, const bool *differs) {
    const cel_apply_state *state = all->state;
    const cel_apply_job *job = state->job;
    uint32_t *links;
    size_t *numbers; /* by head: one past the position of its family */
    CEL_TRY(link_members(state, &links));
    CEL_NEW(state->arena, all->families, job->picture_count, state->error);
    CEL_NEW(state->arena, numbers, job->source->member_count, state->error);
    for (size_t i = 0; i < job->picture_count; i++) {
        if (!differs[i])
            continue;
        uint32_t head =
            head_of(links, job->sets[job->pictures[i].set].roles[CEL_ROLE_TILES].member);
        if (!numbers[head])
            numbers[head] = ++all->family_count;
        CEL_PUSH(state->arena, all->families[numbers[head] - 1].pictures, i, state->error);
    }
    for (size_t i = 0; i < job->set_count; i++) {
        const cel_choice *tiles = &job->sets[i].roles[CEL_ROLE_TILES];
        size_t number = tiles->present ? numbers[head_of(links, tiles->member)] : 0;
        if (number)
            CEL_PUSH(state->arena, all->families[number - 1].sets, i, state->error);
    }
    return CEL_OK;
}

static cel_status edit_family(const cel_apply_state *state, const cel_reporter *reporter,
                              void *context, size_t index, cel_arena *kept) {
    const editing *all = context;
    cel_edit_options options = state->job->options;
    options.reporter = reporter;
    return cel_apply_family(state, &all->families[index], &options, kept);
}

cel_status cel_apply_pictures(cel_apply_state *state) {
    editing all = {.state = state};
    bool *differs;
    CEL_TRY(find_edited(state, &differs));
    CEL_TRY(find_families(&all, differs));
    return cel_apply_each(state, "Applying edits", all.family_count, edit_family, &all);
}
