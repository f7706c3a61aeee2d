#include <celkit/project.h>

#include "os/folder.h"
#include "project/edits.h"
#include "project/folder.h"
#include "project/identity.h"
#include "project/output.h"
#include "project/strays.h"

#include <inttypes.h>

typedef struct building {
    cel_arena arena;
    cel_parallel how;
    cel_source source;
    cel_manifest manifest;
    cel_guarded guarded;
} building;

static cel_status open_source(building *run, const cel_build_options *options, cel_error *error) {
    const cel_manifest *manifest = &run->manifest;
    const char *folder = run->guarded.project;
    const char *recorded = cel_path_from(&run->arena, folder, manifest->source_path);
    CEL_NEED(recorded, error);
    run->guarded.recorded_source = recorded;
    const char *path = options->base ? options->base : recorded;
    if (cel_path_kind_of(path) == CEL_PATH_MISSING)
        return cel_error_in(error, path,
                            CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                                     "the source is not there; say where it is with --base"));
    cel_source_options walk = {manifest->source_type, folder, options->threads, options->reporter};
    return cel_source_open(path, &walk, &run->arena, &run->source, error);
}

static cel_status check_source(const building *run, cel_error *error) {
    const cel_manifest *manifest = &run->manifest;
    uint64_t hash;
    CEL_TRY(cel_source_hash(&run->source, &manifest->entries, &run->how, &hash, error));
    if (hash == manifest->source_hash)
        return CEL_OK;
    return cel_error_in(error, run->source.state->path,
                        CEL_FAIL(error, CEL_ERROR_REFUSED,
                                 "this is not the source that the project was extracted from: its "
                                 "hash is %016" PRIx64 ", not %016" PRIx64 "; name the original "
                                 "with --base, or extract again to move on to this one",
                                 hash, manifest->source_hash));
}

static cel_status build(building *run, const char *output, const cel_build_options *options,
                        cel_build_result *result, cel_error *error) {
    const char *root = run->guarded.project;
    cel_entries *entries = &run->manifest.entries;
    CEL_TRY(cel_manifest_load(root, &run->arena, &run->manifest, error));
    CEL_TRY(open_source(run, options, error));
    run->how =
        (cel_parallel){options->threads, &run->arena, options->reporter, "Looking for edits"};
    CEL_TRY(check_source(run, error));
    for (size_t i = 0; i < entries->count; i++)
        CEL_TRY(cel_entry_bind(&entries->items[i], &run->source, error));
    cel_project_folder folder;
    CEL_TRY(cel_project_folder_open(root, &run->arena, &folder, error));
    CEL_TRY(cel_entries_scan(entries, &folder, &run->how, error));
    CEL_TRY(cel_strays_report(entries, root, options->reporter, &run->arena, error));
    cel_repacking repacking;
    CEL_TRY(cel_repacking_begin(&run->source, &run->arena, &repacking, error));
    CEL_TRY(cel_edits_apply(entries, root, options, &repacking, result, error));
    repacking.threads = options->threads;
    repacking.every_container = options->reencode;
    repacking.breaks_signatures = options->ds_mode;
    CEL_TRY(cel_repacking_finish(&repacking, error));
    if (run->source.state->is_lone)
        CEL_TRY(
            cel_members_drawn(&run->source, entries, &run->arena, &run->guarded.partners, error));
    run->how.stage = "Writing";
    return cel_output_build(&repacking, output, &run->guarded, &run->how, error);
}

cel_status cel_build(const char *folder, const char *output, const cel_build_options *options,
                     cel_build_result *result, cel_error *error) {
    const cel_build_options defaults = {};
    building run = {.guarded.project = folder};
    cel_build_result summary = {};
    cel_status status = build(&run, output, options ? options : &defaults, &summary, error);
    if (result)
        *result = summary;
    cel_source_close(&run.source);
    cel_arena_free(&run.arena);
    return status;
}
