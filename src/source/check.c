/* Checks every member of a source, on all cores. */
#include "base/text.h"
#include "interchange/ff9_inspect.h"
#include "os/parallel.h"
#include "source/bundle.h"
#include "source/inspect.h"
#include "source/recognize.h"
#include "source/state.h"

#include <celkit/nitro.h>

typedef struct check {
    const cel_source *source;
    unsigned threads;
    uint32_t *members;
    cel_verdict *verdicts;
} check;

/* Unknown content under a Nitro name. Games have empty placeholders, and packing of their own. */
static cel_status inspect_misnamed(cel_bytes content, bool on_disk, cel_arena *arena,
                                   const cel_note **notes, cel_error *error) {
    if (on_disk && content.size < CEL_BUNDLE_LEAST_BYTES)
        return CEL_CORRUPT(error, content.size, "the file ends inside its header; it is cut short");
    return cel_note_add(arena, notes, 0, false,
                        "the name is that of a Nitro file, but the content is not", error);
}

static cel_status inspect_member(const check *job, uint32_t index, cel_arena *arena,
                                 const cel_note **notes, cel_error *error) {
    const cel_source *source = job->source;
    const cel_member *member = &source->members[index];
    if (member->damage) {
        *error = *member->damage;
        return error->status;
    }
    cel_bytes content;
    CEL_TRY(cel_source_load(source, index, arena, &content, error));
    if (member->kind == CEL_KIND_UNKNOWN)
        return inspect_misnamed(content, source->state->places.items[index].path, arena, notes,
                                error);
    /* A disc's checksums are nearly all the work. */
    if (member->kind == CEL_KIND_DISC)
        return cel_disc_check(content, job->threads, arena, error);
    CEL_TRY(cel_inspect(member->kind, content, NULL, arena, notes, error));
    return cel_notes_require_whole(*notes, error);
}

static cel_status check_member(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const check *job = context;
    uint32_t member = job->members[index];
    cel_verdict *verdict = &job->verdicts[index];
    const cel_note *notes = NULL;
    cel_error failure;
    cel_status status = inspect_member(job, member, &worker->scratch, &notes, &failure);
    if (status == CEL_ERROR_MEMORY)
        return CEL_NO_MEMORY(error);
    if (status == CEL_OK && !notes)
        return CEL_OK;
    const cel_source_state *state = job->source->state;
    verdict->where = state->places.items[member].path;
    if (!verdict->where) {
        bool in_folder = job->source->members[0].kind == CEL_KIND_FOLDER;
        const char *reference = job->source->members[member].reference;
        bool joined = reference[0] == '#' || state->path[strlen(state->path) - 1] == '/';
        verdict->where = cel_format(&worker->kept, "%s%s%s", state->path,
                                    joined      ? ""
                                    : in_folder ? "/"
                                                : "#",
                                    reference);
        CEL_NEED(verdict->where, error);
    }
    if (status != CEL_OK) {
        failure.where[0] = '\0';
        cel_error_set_where(&failure, verdict->where);
        CEL_NEED(verdict->failure = cel_duplicate(&worker->kept, &failure, sizeof failure), error);
        return CEL_OK;
    }
    for (; notes; notes = notes->next) {
        const char *text = cel_copy_string(&worker->kept, notes->text);
        CEL_NEED(text, error);
        CEL_TRY(cel_note_add(&worker->kept, &verdict->notes, notes->offset, false, text, error));
    }
    return CEL_OK;
}

static cel_status check_source(const cel_source *source, const cel_parallel *how,
                               cel_verdicts *verdicts, cel_error *error) {
    check job = {source, .threads = how->threads};
    CEL_NEW_RAW(how->arena, job.members, source->member_count, error);
    for (uint32_t i = 0; i < source->member_count; i++) {
        const cel_member *member = &source->members[i];
        if (!cel_source_contains(source, source->focus, i))
            continue;
        cel_kind named = CEL_KIND_UNKNOWN;
        if (member->kind == CEL_KIND_UNKNOWN && member->name)
            CEL_TRY(cel_kind_named(member->name, how->arena, &named, error));
        if (member->damage || cel_kind_is_nitro(named) || named == CEL_KIND_NARC ||
            (member->kind != CEL_KIND_UNKNOWN && member->kind != CEL_KIND_FOLDER))
            job.members[verdicts->count++] = i;
        else
            verdicts->unknown += member->kind == CEL_KIND_UNKNOWN;
    }
    CEL_NEW(how->arena, verdicts->items, verdicts->count, error);
    job.verdicts = verdicts->items;
    return cel_parallel_run(how, verdicts->count, check_member, &job, error);
}

cel_status cel_check_members(const char *path, const cel_source_options *options, cel_arena *arena,
                             cel_verdicts *verdicts, cel_error *error) {
    *verdicts = (cel_verdicts){};
    cel_source source;
    cel_parallel how = {options->threads, arena, options->reporter, "Checking"};
    cel_status status = cel_source_open(path, options, arena, &source, error);
    if (status == CEL_OK)
        status = check_source(&source, &how, verdicts, error);
    cel_source_close(&source);
    return status;
}
