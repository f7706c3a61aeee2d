/* Members that are edited as text, and the round trip of --reencode. */
#include "project/apply_state.h"

#include <celkit/text.h>

/* CEL_ROLE_COUNT for a member that is no Nitro graphics file. */
static cel_role role_of(const cel_apply_job *job, uint32_t member) {
    cel_role role = CEL_ROLE_CELLS;
    while (role < CEL_ROLE_COUNT && cel_role_kind(role) != job->source->members[member].kind)
        role++;
    return role;
}

/* A member as it is stored, as it reads, and as the writer gives it back. */
typedef struct round_trip {
    cel_bytes stored, written;
    cel_graphics graphics;
} round_trip;

static cel_status make_round_trip(const cel_apply_job *job, uint32_t member, cel_arena *arena,
                                  round_trip *trip, cel_error *error) {
    cel_role role = role_of(job, member);
    CEL_TRY(cel_source_load(job->source, member, arena, &trip->stored, error));
    CEL_TRY(cel_graphics_read(role, trip->stored, arena, &trip->graphics, error));
    return cel_apply_write(role, &trip->graphics, arena, &trip->written, error);
}

typedef struct reencoding {
    const cel_apply_job *job;
    bool *inexact;
} reencoding;

static cel_status reencode_member(void *context, size_t member, cel_worker *worker,
                                  cel_error *error) {
    const reencoding *all = context;
    round_trip trip;
    if (role_of(all->job, (uint32_t)member) == CEL_ROLE_COUNT)
        return CEL_OK;
    cel_status status = make_round_trip(all->job, (uint32_t)member, &worker->scratch, &trip, error);
    all->inexact[member] = status == CEL_OK && !cel_bytes_equal(trip.stored, trip.written);
    return status == CEL_ERROR_MEMORY || status == CEL_ERROR_IO ? status : CEL_OK;
}

cel_status cel_apply_reencode(const cel_apply_state *state) {
    const cel_source *source = state->job->source;
    reencoding all = {state->job, NULL};
    CEL_NEW(state->arena, all.inexact, source->member_count, state->error);
    cel_parallel how = cel_apply_parallel(state, "re-encoding");
    CEL_TRY(cel_parallel_run(&how, source->member_count, reencode_member, &all, state->error));
    for (size_t member = 0; member < source->member_count; member++)
        if (all.inexact[member])
            cel_report(state->job->options.reporter, CEL_LEVEL_WARNING,
                       "%s: re-encoding would change its bytes, so it is kept as it is; "
                       "celkit check tells what is odd about it",
                       source->members[member].reference);
    return CEL_OK;
}

typedef struct text_results {
    const cel_apply_job *job;
    cel_bytes *contents; /* for each text; empty if it means nothing new */
} text_results;

static cel_status convert_text(const cel_apply_job *job, const cel_changed_text *text,
                               cel_worker *worker, cel_bytes *content, cel_error *error) {
    cel_arena *arena = &worker->scratch;
    const cel_member *member = &job->source->members[text->member];
    round_trip trip;
    cel_bytes file;
    CEL_TRY(cel_error_in(error, member->reference,
                         make_round_trip(job, text->member, arena, &trip, error)));
    if (member->kind == CEL_KIND_PALETTE) {
        cel_nclr palette = *trip.graphics.palette;
        CEL_TRY(cel_nclr_apply_text(text->text, arena, &palette, error));
        CEL_TRY(cel_nclr_write(&palette, arena, &file, error));
    } else {
        CEL_TRY(cel_file_from_json(text->text, arena, &file, error));
    }
    cel_kind kind = cel_recognize(file, NULL);
    if (kind != member->kind)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "this describes an %s file, but stands for %s, which is an %s file",
                        cel_kind_name(kind), member->reference, cel_kind_name(member->kind));
    if (cel_bytes_equal(file, trip.stored) || cel_bytes_equal(file, trip.written))
        return CEL_OK;
    content->size = file.size;
    CEL_NEED(content->data = cel_duplicate(&worker->kept, file.data, file.size), error);
    return CEL_OK;
}

static cel_status convert_job(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const text_results *results = context;
    const cel_changed_text *text = &results->job->texts[index];
    return cel_error_in(error, text->path,
                        convert_text(results->job, text, worker, &results->contents[index], error));
}

/* How many cells, sequences or multi-cells the file in `user` needs, and how many it finds. */
static void count_needs(const cel_graphics *files, cel_role user, size_t *needed, size_t *present) {
    *needed = 0;
    if (user == CEL_ROLE_MULTICELLS) {
        *present = files->animation->sequence_count;
        for (size_t i = 0; i < files->multicells->cell_count; i++)
            for (size_t k = 0; k < files->multicells->cells[i].node_count; k++)
                *needed = CEL_MAX(*needed, files->multicells->cells[i].nodes[k].sequence + 1u);
        return;
    }
    bool plain = user == CEL_ROLE_ANIMATION;
    const cel_nanr *animation = plain ? files->animation : files->multicell_animation;
    *present = plain ? files->cells->cell_count : files->multicells->cell_count;
    for (size_t i = 0; i < animation->sequence_count; i++)
        for (size_t k = 0; k < animation->sequences[i].frame_count; k++)
            *needed = CEL_MAX(*needed, animation->sequences[i].frames[k].index + 1u);
}

typedef struct reference_rule {
    cel_role user, used;
    const char *noun;
} reference_rule;

/* Refuses texts that make one file of a set refer to something that another lacks. */
static cel_status check_references(const cel_apply_state *state, const cel_set *set,
                                   const reference_rule *rule) {
    const cel_source *source = state->job->source;
    const cel_choice *user = &set->roles[rule->user], *used = &set->roles[rule->used];
    if (!user->present || !used->present)
        return CEL_OK;
    const char *user_path = state->changes[user->member].text_path;
    const char *used_path = state->changes[used->member].text_path;
    cel_graphics old = {0}, now = {0};
    if ((!user_path && !used_path) ||
        cel_graphics_load(source, rule->user, user->member, state->arena, &old, NULL) ||
        cel_graphics_load(source, rule->used, used->member, state->arena, &old, NULL))
        return CEL_OK;
    CEL_TRY(cel_apply_load(state, rule->user, user->member, state->arena, &now, state->error));
    CEL_TRY(cel_apply_load(state, rule->used, used->member, state->arena, &now, state->error));
    size_t needed, present;
    count_needs(&old, rule->user, &needed, &present);
    if (needed > present)
        return CEL_OK;
    count_needs(&now, rule->user, &needed, &present);
    if (needed <= present)
        return CEL_OK;
    return cel_error_in(
        state->error, user_path ? user_path : used_path,
        CEL_FAIL(state->error, CEL_ERROR_REFUSED,
                 "%s uses %s %zu, but %s has only %zu, counted from 0; change one of the two",
                 user_path ? user_path : source->members[user->member].reference, rule->noun,
                 needed - 1, used_path ? used_path : source->members[used->member].reference,
                 present));
}

cel_status cel_apply_texts(cel_apply_state *state) {
    static const reference_rule rules[] = {
        {CEL_ROLE_ANIMATION, CEL_ROLE_CELLS, "cell"},
        {CEL_ROLE_MULTICELLS, CEL_ROLE_ANIMATION, "sequence"},
        {CEL_ROLE_MULTICELL_ANIMATION, CEL_ROLE_MULTICELLS, "multi-cell"},
    };
    const cel_apply_job *job = state->job;
    text_results results = {job, NULL};
    CEL_NEW(state->arena, results.contents, job->text_count, state->error);
    cel_parallel how = cel_apply_parallel(state, "reading texts");
    CEL_TRY(cel_parallel_run(&how, job->text_count, convert_job, &results, state->error));
    for (size_t i = 0; i < job->text_count; i++) {
        cel_member_change *change = &state->changes[job->texts[i].member];
        if (!results.contents[i].size)
            continue;
        if (change->text_path && !cel_bytes_equal(change->content, results.contents[i]))
            return cel_error_in(state->error, job->texts[i].path,
                                CEL_FAIL(state->error, CEL_ERROR_REFUSED,
                                         "this conflicts with %s, which stands for the same file; "
                                         "keep one of the two edits, or make them agree",
                                         change->text_path));
        *change = (cel_member_change){results.contents[i], job->texts[i].path};
    }
    for (size_t i = 0; i < job->set_count * CEL_COUNT_OF(rules); i++) {
        cel_arena_mark mark = cel_arena_save(state->arena);
        CEL_TRY(check_references(state, &job->sets[i / CEL_COUNT_OF(rules)],
                                 &rules[i % CEL_COUNT_OF(rules)]));
        cel_arena_rewind(state->arena, mark);
    }
    return CEL_OK;
}
