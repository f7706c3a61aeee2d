/* Members that are edited as text or as a scene, and the round trip of --reencode. */
#include "project/apply_state.h"

#include "pairing/load.h"
#include "project/scene.h"
#include "source/state.h"

#include <celkit/file.h>
#include <celkit/text.h>

/* CEL_ROLE_COUNT for a member that is no Nitro graphics file. */
static cel_role role_of(const cel_apply_job *job, uint32_t member) {
    return cel_kind_role(job->source->members[member].kind);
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
    return cel_graphics_write(role, &trip->graphics, arena, &trip->written, error);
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
    cel_parallel how = cel_apply_parallel(state, "Re-encoding");
    CEL_TRY(cel_parallel_run(&how, source->member_count, reencode_member, &all, state->error));
    for (size_t member = 0; member < source->member_count; member++)
        if (all.inexact[member])
            cel_report(state->job->options.reporter, CEL_LEVEL_WARNING,
                       "%s: re-encoding would change its bytes, so it is kept as it is; "
                       "celkit check tells what is odd about it",
                       source->members[member].reference);
    return CEL_OK;
}

/* Leaves `file` empty if the text means nothing new. */
static cel_status convert_text(const cel_apply_state *state, uint32_t number, cel_bytes text,
                               cel_bytes *file) {
    cel_arena *arena = state->arena;
    cel_error *error = state->error;
    const cel_member *member = &state->job->source->members[number];
    round_trip trip;
    CEL_TRY(cel_error_in(error, member->reference,
                         make_round_trip(state->job, number, arena, &trip, error)));
    if (member->kind == CEL_KIND_PALETTE) {
        cel_nclr palette = *trip.graphics.palette;
        CEL_TRY(cel_nclr_apply_text(text, arena, &palette, error));
        CEL_TRY(cel_nclr_write(&palette, arena, file, error));
    } else {
        CEL_TRY(cel_file_from_json(text, arena, file, error));
    }
    cel_kind kind = cel_recognize(*file, NULL);
    if (kind != member->kind)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "this describes an %s file, but stands for %s, which is an %s file",
                        cel_kind_name(kind), member->reference, cel_kind_name(member->kind));
    if (cel_bytes_equal(*file, trip.stored) || cel_bytes_equal(*file, trip.written))
        file->size = 0;
    return CEL_OK;
}

/* The same for a scene. */
static cel_status convert_scene(const cel_apply_state *state, const cel_changed_form *form,
                                const cel_reporter *reporter, cel_bytes *file) {
    const cel_apply_job *job = state->job;
    cel_bytes original;
    CEL_TRY(cel_source_load(job->source, form->member, state->arena, &original, state->error));
    CEL_TRY(cel_scene_apply(job->source->members[form->member].kind, original, form->files.items,
                            form->files.count, job->reencode, job->options.colors, reporter,
                            state->arena, file, state->error));
    if (cel_bytes_equal(*file, original))
        file->size = 0;
    return CEL_OK;
}

static cel_status convert_form(const cel_apply_state *state, const cel_reporter *reporter,
                               void *context, size_t index, cel_arena *kept) {
    cel_bytes *content = (cel_bytes *)context + index, file;
    cel_changed_form form = state->job->forms[index];
    cel_error *error = state->error;
    cel_edited_file *files =
        cel_duplicate(state->arena, form.files.items, form.files.count * sizeof *files);
    CEL_NEED(form.files.items = files, error);
    for (size_t i = 0; i < form.files.count; i++)
        CEL_TRY(cel_file_read(files[i].path, state->arena, &files[i].content, error));
    if (role_of(state->job, form.member) == CEL_ROLE_COUNT)
        CEL_TRY(cel_error_in(error, cel_source_where(state->job->source, form.member),
                             convert_scene(state, &form, reporter, &file)));
    else
        CEL_TRY(cel_error_in(error, files->path,
                             convert_text(state, form.member, files->content, &file)));
    content->size = file.size;
    if (file.size)
        CEL_NEED(content->data = cel_duplicate(kept, file.data, file.size), error);
    return CEL_OK;
}

cel_status cel_apply_forms(cel_apply_state *state) {
    const cel_apply_job *job = state->job;
    cel_bytes *contents;
    CEL_NEW(state->arena, contents, job->form_count, state->error);
    CEL_TRY(cel_apply_each(state, "Reading files", job->form_count, convert_form, contents));
    for (size_t i = 0; i < job->form_count; i++) {
        cel_member_change *change = &state->changes[job->forms[i].member];
        const char *path = job->forms[i].files.items->path;
        if (!contents[i].size)
            continue;
        if (change->text_path && !cel_bytes_equal(change->content, contents[i]))
            return cel_error_in(state->error, path,
                                CEL_FAIL(state->error, CEL_ERROR_REFUSED,
                                         "this conflicts with %s, which stands for the same file; "
                                         "keep one of the two edits, or make them agree",
                                         change->text_path));
        *change = (cel_member_change){contents[i], path};
    }
    return CEL_OK;
}
