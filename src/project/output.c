#include "project/output.h"

#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"
#include "project/folder.h"
#include "source/cue.h"

typedef struct writing {
    const cel_repacking *repacking;
    const cel_source *source;
    const cel_guarded *guarded;
    const cel_parallel *how;
    const char *output;
    const char *staging; /* of a folder */
    CEL_LIST(uint32_t) members;
} writing;

static cel_status refuse(const char *path, const char *why, cel_error *error) {
    return cel_error_in(error, path,
                        CEL_FAIL(error, CEL_ERROR_REFUSED, "%s; choose another output", why));
}

static cel_status check_apart(const writing *job, const char *path, const char *real,
                              const char *source, cel_error *error) {
    CEL_TRY(cel_path_real(source, job->how->arena, &source, error));
    if (cel_path_is_within(real, source) || cel_path_is_within(source, real))
        return refuse(path, "build never writes over or into its source", error);
    return CEL_OK;
}

static cel_status check_place(const writing *job, const char *path, cel_error *error) {
    const cel_source_state *state = job->source->state;
    const char *real, *project;
    CEL_TRY(cel_path_real(path, job->how->arena, &real, error));
    CEL_TRY(cel_path_real(job->guarded->project, job->how->arena, &project, error));
    CEL_TRY(check_apart(job, path, real, state->path, error));
    CEL_TRY(check_apart(job, path, real, job->guarded->recorded_source, error));
    if (!state->is_lone)
        CEL_TRY(check_apart(job, path, real, state->places.items[0].path, error));
    for (size_t i = 0; state->is_lone && i < job->source->member_count; i++) {
        if (job->guarded->partners[i])
            CEL_TRY(check_apart(job, path, real, state->places.items[i].path, error));
    }
    if (cel_path_is_within(project, real) ||
        (cel_path_is_within(real, project) && cel_looks_like_project_file(cel_path_name(real))))
        return refuse(path, "this would write over the project", error);
    return CEL_OK;
}

static cel_status write_pieces(const writing *job, uint32_t member, cel_output *output,
                               cel_error *error) {
    const char *from = job->source->state->places.items[member].path;
    const cel_rom_pieces *pieces = cel_repacking_result(job->repacking, member);
    if (!pieces)
        return cel_output_copy(output, from, 0, SIZE_MAX, error);
    for (size_t i = 0; i < pieces->count; i++) {
        cel_rom_piece piece = pieces->items[i];
        /* Copying keeps the mapped source out of memory. */
        CEL_TRY(piece.original_offset == CEL_NO_OFFSET
                    ? cel_output_write(output, piece.bytes, error)
                    : cel_output_copy(output, from, (size_t)piece.original_offset, piece.bytes.size,
                                      error));
    }
    return CEL_OK;
}

static cel_status read_back(const writing *job, uint32_t member, const char *path,
                            cel_arena *scratch, cel_error *error) {
    cel_bytes stored, mapping;
    CEL_TRY(cel_file_view(path, scratch, &stored, &mapping, error));
    cel_status status = cel_repacking_verify(job->repacking, member, stored, scratch, error);
    cel_file_unmap(mapping);
    return status;
}

static cel_status write_member(const writing *job, uint32_t member, const char *path,
                               cel_arena *scratch, cel_error *error) {
    cel_output output;
    CEL_TRY((job->staging ? cel_output_create : cel_output_stage)(&output, path, error));
    cel_status status = write_pieces(job, member, &output, error);
    if (status == CEL_OK && cel_repacking_result(job->repacking, member))
        status = read_back(job, member, job->staging ? path : output.temporary, scratch, error);
    CEL_TRY(cel_output_close(&output, status, error));
    return job->staging ? CEL_OK : cel_file_publish(path, error);
}

static cel_status check_file_place(const writing *job, const char *path, cel_error *error) {
    cel_path_kind kind = cel_path_kind_of(path);
    if (kind == CEL_PATH_FOLDER || kind == CEL_PATH_OTHER)
        return refuse(path, "the result is a file, and this is a folder or a device", error);
    return check_place(job, path, error);
}

static cel_status write_file(const writing *job, cel_error *error) {
    const cel_source_state *state = job->source->state;
    cel_arena *arena = job->how->arena;
    const char *path = job->output;
    bool with_sheet =
        job->source->members[0].kind == CEL_KIND_DISC && cel_path_has_extension(path, "cue");
    CEL_TRY(check_file_place(job, path, error));
    if (with_sheet) {
        CEL_NEED(path = cel_format(arena, "%.*s.bin", (int)cel_path_stem_length(path), path),
                 error);
        CEL_TRY(check_file_place(job, path, error));
    }
    const char *folder = cel_path_folder(arena, path);
    CEL_NEED(folder, error);
    CEL_TRY(cel_folder_make(folder, error));
    CEL_TRY(write_member(job, state->is_lone ? job->source->focus : 0, path, arena, error));
    if (!with_sheet)
        return CEL_OK;
    cel_bytes sheet;
    CEL_TRY(cel_cue_beside(state->path, path, arena, &sheet, error));
    return cel_file_replace(job->output, sheet, error);
}

static const char *path_below(const writing *job, const char *root, uint32_t member,
                              cel_arena *arena) {
    const cel_place *places = job->source->state->places.items;
    const char *relative = places[member].path + strlen(places[0].path);
    return cel_path_join(arena, root, relative + (*relative == '/'));
}

static bool is_folder(const writing *job, uint32_t member) {
    return job->source->members[member].kind == CEL_KIND_FOLDER;
}

static cel_status stage_file(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const writing *job = context;
    uint32_t member = job->members.items[index];
    const char *path = path_below(job, job->staging, member, &worker->scratch);
    CEL_NEED(path, error);
    return is_folder(job, member) ? CEL_OK
                                  : write_member(job, member, path, &worker->scratch, error);
}

static cel_status make_folders(const writing *job, const char *root, cel_error *error) {
    cel_arena *arena = job->how->arena;
    CEL_TRY(cel_folder_make(root, error));
    for (size_t i = 0; i < job->members.count; i++) {
        uint32_t member = job->members.items[i];
        if (member == 0 || !is_folder(job, member))
            continue;
        /* The folders above it came earlier, and are known to be no links. */
        const char *path = path_below(job, root, member, arena), *above;
        CEL_NEED(path && (above = cel_path_folder(arena, path)), error);
        CEL_TRY(cel_refuse_links(above, cel_path_name(path), arena, error));
        CEL_TRY(cel_folder_make(path, error));
    }
    return CEL_OK;
}

/* A folder that is there already keeps its other files. */
static cel_status fill_folder(writing *job, cel_error *error) {
    CEL_TRY(make_folders(job, job->staging, error));
    CEL_TRY(cel_parallel_run(job->how, job->members.count, stage_file, job, error));
    if (cel_path_kind_of(job->output) == CEL_PATH_MISSING)
        return cel_path_rename(job->staging, job->output, error);
    CEL_TRY(make_folders(job, job->output, error));
    for (size_t i = 0; i < job->members.count; i++) {
        uint32_t member = job->members.items[i];
        const char *from = path_below(job, job->staging, member, job->how->arena);
        const char *to = path_below(job, job->output, member, job->how->arena);
        CEL_NEED(from && to, error);
        if (!is_folder(job, member))
            CEL_TRY(cel_path_rename(from, to, error));
    }
    return CEL_OK;
}

static cel_status write_folder(writing *job, cel_error *error) {
    cel_arena *arena = job->how->arena;
    CEL_NEED(job->output = cel_path_trim(arena, job->output), error);
    CEL_TRY(check_place(job, job->output, error));
    cel_path_kind kind = cel_path_kind_of(job->output);
    if (kind == CEL_PATH_FILE || kind == CEL_PATH_OTHER || cel_path_is_link(job->output))
        return refuse(job->output, "the result is a folder, and this is a file or a link", error);
    CEL_TRY(cel_staging_clear(job->output, arena, &job->staging, error));
    cel_status status = fill_folder(job, error);
    cel_path_remove_all(job->staging);
    return status;
}

/* Lists the files and folders on disk that the output is made of. */
static cel_status choose_members(writing *job, cel_error *error) {
    const cel_source *source = job->source;
    const cel_source_state *state = source->state;
    for (uint32_t i = 0; i < source->member_count; i++) {
        const cel_error *damage = source->members[i].damage;
        const char *path = state->places.items[i].path;
        if (!path ||
            (state->is_lone && i != source->focus && !cel_repacking_result(job->repacking, i)))
            continue;
        if (damage && cel_path_kind_of(path) != CEL_PATH_FILE) {
            if (damage->status != CEL_ERROR_UNSUPPORTED)
                return cel_error_in(error, path,
                                    CEL_FAIL(error, damage->status, "%s", damage->message));
            cel_report(job->how->reporter, CEL_LEVEL_WARNING, "%s: left out, since %s", path,
                       damage->message);
            continue;
        }
        CEL_PUSH(job->how->arena, job->members, i, error);
    }
    return CEL_OK;
}

cel_status cel_output_build(const cel_repacking *repacking, const char *output,
                            const cel_guarded *guarded, const cel_parallel *how, cel_error *error) {
    const cel_source *source = repacking->source;
    writing job = {
        .repacking = repacking, .source = source, .guarded = guarded, .how = how, .output = output};
    CEL_TRY(choose_members(&job, error));
    if (!source->state->is_lone)
        return is_folder(&job, 0) ? write_folder(&job, error) : write_file(&job, error);
    if (!*cel_path_name(output) || cel_path_kind_of(output) == CEL_PATH_FOLDER)
        return write_folder(&job, error);
    for (size_t i = 0; i < job.members.count; i++) {
        if (job.members.items[i] != source->focus)
            return cel_error_in(
                error, output,
                CEL_FAIL(error, CEL_ERROR_REFUSED,
                         "the edits change %s too, which one file cannot hold; name a "
                         "folder as the output, with / at its end",
                         source->members[job.members.items[i]].reference));
    }
    return write_file(&job, error);
}
