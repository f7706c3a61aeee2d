#include <celkit/project.h>

#include "base/text.h"
#include "os/file.h"
#include "project/export_set.h"
#include "project/identity.h"
#include "project/plan.h"
#include "project/scene.h"
#include "project/store.h"
#include "source/state.h"

#include <celkit/limits.h>

typedef struct extraction {
    cel_arena arena;
    cel_parallel how;
    cel_source source;
    cel_project_folder folder;
    const char *staging; /* takes the place of the root of a new folder, until that is whole */
    cel_manifest manifest;
    cel_scene_extras extras;
    bool has_manifest, source_changed;
    cel_plan plan;
    cel_damage damage;
    cel_png_memo *memos;     /* by thread */
    cel_bytes *descriptions; /* by entry, for the gallery */
    cel_pending *pending;    /* by entry, and then the gallery's */
} extraction;

static cel_status check_folder(extraction *run, const char **source_path, cel_error *error) {
    const char *folder, *source;
    CEL_TRY(cel_path_real(run->folder.root, &run->arena, &folder, error));
    CEL_TRY(cel_path_real(run->source.state->path, &run->arena, &source, error));
    bool is_input = cel_path_is_same(folder, source);
    if (is_input || cel_path_kind_of(folder) == CEL_PATH_FILE)
        return cel_error_in(error, run->folder.root,
                            CEL_FAIL(error, CEL_ERROR_REFUSED,
                                     "the project needs a folder of its own, but this is %s",
                                     is_input ? "the input" : "a file"));
    CEL_NEED(*source_path = cel_path_relative(&run->arena, folder, source), error);
    return CEL_OK;
}

static cel_status check_input(const cel_source *source, const char *input, cel_error *error) {
    const cel_member *focus = &source->members[source->focus];
    if (focus->kind != CEL_KIND_UNKNOWN)
        return CEL_OK;
    return cel_error_in(error, input,
                        CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                                 "expected a ROM, a disc, an archive, a folder or a graphics file, "
                                 "but this looks like none of them; --type says what it is"));
}

/* Reads and scans what an earlier run left, and tells whether it came from the same source. */
static cel_status read_earlier(extraction *run, const char *source_path, cel_error *error) {
    cel_manifest *manifest = &run->manifest;
    const char *path = cel_path_join(&run->arena, run->folder.root, CEL_MANIFEST_NAME);
    CEL_NEED(path, error);
    run->has_manifest = cel_path_kind_of(path) != CEL_PATH_MISSING;
    if (!run->has_manifest)
        return CEL_OK;
    CEL_TRY(cel_manifest_load(run->folder.root, &run->arena, manifest, error));
    bool touched = false;
    run->how.stage = "Looking for edits";
    CEL_TRY(cel_entries_scan(&manifest->entries, &run->folder, &run->how, error));
    for (size_t i = 0; i < manifest->entries.count; i++)
        touched |= cel_entry_is_touched(&manifest->entries.items[i]);
    uint64_t hash;
    CEL_TRY(cel_source_hash(&run->source, &manifest->entries, &run->how, &hash, error));
    run->source_changed = hash != manifest->source_hash;
    manifest->source_hash = hash;
    if (!run->source_changed || !touched || strcmp(source_path, manifest->source_path) == 0)
        return CEL_OK;
    return cel_error_in(error, run->folder.root,
                        CEL_FAIL(error, CEL_ERROR_REFUSED,
                                 "this folder holds edits or corrections for another source, %s; "
                                 "extract into a new folder",
                                 manifest->source_path));
}

static cel_status export_files(extraction *run, size_t index, cel_store *store, cel_error *error) {
    const cel_entry *entry = store->entry;
    cel_arena *scratch = &store->worker->scratch;
    unsigned subject = cel_entry_subject(entry);
    if (subject >= CEL_ROLE_COUNT) {
        uint32_t member = entry->parts[subject].member;
        cel_bytes content;
        cel_status status = cel_source_load(&run->source, member, scratch, &content, error);
        if (status == CEL_OK)
            status = cel_scene_export(run->source.members[member].kind, content, run->extras,
                                      scratch, &store->export, error);
        return cel_damage_note(&run->damage, member, status, error);
    }
    cel_set_job job = {&run->source, entry, 0, &run->memos[store->worker->number], &run->damage};
    for (unsigned role = 0; role < CEL_ROLE_COUNT; role++) {
        const cel_entry_part *part = &entry->parts[role];
        if (part->reference && run->plan.text_owners[part->member] == index)
            job.text_roles |= 1u << role;
    }
    return cel_set_export(&job, scratch, &store->export, error);
}

static cel_status describe(extraction *run, size_t index, const cel_export *export,
                           cel_worker *worker, cel_error *error) {
    static const cel_gallery_kind kinds[] = {CEL_GALLERY_SPRITE, CEL_GALLERY_SCREEN,
                                             CEL_GALLERY_SHEET, CEL_GALLERY_SCENE,
                                             CEL_GALLERY_SHEET};
    const cel_entry *entries = run->plan.entries.items, *entry = &entries[index];
    cel_gallery_source sources[CEL_ENTRY_ROLES];
    cel_gallery_set set = {kinds[entry->section],
                           entry->dir,
                           sources,
                           0,
                           export->pictures.items,
                           export->pictures.count,
                           export->candidates.items,
                           export->candidates.count,
                           NULL,
                           0};
    const char **links;
    CEL_NEW(&worker->scratch, links, CEL_ENTRY_ROLES + export->links.count, error);
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        const cel_entry_part *part = &entry->parts[role];
        if (!part->reference)
            continue;
        const char *name = run->source.members[part->member].name;
        sources[set.source_count++] =
            (cel_gallery_source){cel_roles[role].key, part->reference,
                                 name && !strstr(part->reference, name) ? name : NULL,
                                 part->corrected ? -1 : part->confidence};
        uint32_t owner = run->plan.text_owners[part->member];
        if (owner != CEL_TABLE_ABSENT)
            CEL_NEED(links[set.file_count++] = cel_path_join(&worker->scratch, entries[owner].dir,
                                                             cel_roles[role].text_file),
                     error);
    }
    for (size_t i = 0; i < export->links.count; i++)
        CEL_NEED(links[set.file_count++] =
                     cel_path_join(&worker->scratch, entry->dir, export->links.items[i]),
                 error);
    set.files = links;
    cel_bytes *description = &run->descriptions[index];
    CEL_TRY(cel_gallery_describe(&set, &worker->scratch, description, error));
    CEL_NEED(description->data = cel_duplicate(&worker->kept, description->data, description->size),
             error);
    return CEL_OK;
}

static cel_store store_for(extraction *run, cel_entry *entry, size_t index, cel_worker *worker) {
    return (cel_store){.root = run->folder.root,
                       .has_manifest = run->has_manifest,
                       .source_changed = run->source_changed,
                       .is_staged = run->staging,
                       .entry = entry,
                       .pending = &run->pending[index],
                       .worker = worker};
}

static cel_status export_entry(void *context, size_t index, cel_worker *worker, cel_error *error) {
    extraction *run = context;
    cel_entry *entry = &run->plan.entries.items[index];
    if (!run->folder.is_new) {
        CEL_TRY(cel_refuse_links(run->folder.root, entry->dir, &worker->scratch, error));
        if (!entry->scanned)
            CEL_TRY(cel_entry_scan(entry, &run->folder, worker, error));
    }
    cel_store store = store_for(run, entry, index, worker);
    CEL_TRY(cel_store_begin(&store, error));
    CEL_TRY(export_files(run, index, &store, error));
    CEL_TRY(cel_store_end(&store, error));
    return store.export.pictures.count ? describe(run, index, &store.export, worker, error)
                                       : CEL_OK;
}

static cel_status export_gallery(void *context, size_t index, cel_worker *worker,
                                 cel_error *error) {
    extraction *run = context;
    index += run->plan.entries.count;
    cel_record *gallery = &run->manifest.gallery;
    gallery->name = gallery->disk_name = CEL_GALLERY_NAME;
    cel_entry entry = cel_entry_in(CEL_SECTION_OTHERS);
    entry.dir = "";
    CEL_TRY(cel_record_scan(gallery, &entry, &run->folder, &worker->scratch, error));
    CEL_PUSH(&worker->scratch, entry.files, *gallery, error);
    cel_store store = store_for(run, &entry, index, worker);
    cel_bytes page;
    CEL_TRY(cel_gallery_page(cel_path_name(run->manifest.source_path), run->descriptions, index,
                             &worker->scratch, &page, error));
    CEL_TRY(cel_store_begin(&store, error));
    CEL_TRY(store.export.put(&store.export, CEL_GALLERY_NAME, page, error));
    CEL_TRY(cel_store_end(&store, error));
    *gallery = entry.files.items[0];
    return CEL_OK;
}

static cel_status commit(extraction *run, cel_error *error) {
    cel_manifest *manifest = &run->manifest;
    size_t pending_count = run->plan.entries.count + 1;
    manifest->entries = run->plan.entries;
    if (!run->has_manifest || run->source.state->is_lone)
        CEL_TRY(cel_source_hash(&run->source, &manifest->entries, &run->how, &manifest->source_hash,
                                error));
    cel_bytes text;
    const char *path = cel_path_join(&run->arena, run->folder.root, CEL_MANIFEST_NAME);
    CEL_NEED(path, error);
    CEL_TRY(cel_manifest_write(manifest, &run->arena, &text, error));
    if (text.size > CEL_LIMIT_TEXT_BYTES)
        return cel_error_in(error, path,
                            CEL_FAIL(error, CEL_ERROR_LIMIT,
                                     "this would be larger than the limit of %u MiB; extract a "
                                     "part of the source at a time, as INPUT#FOLDER/",
                                     CEL_LIMIT_TEXT_BYTES >> 20));
    for (size_t i = 0; i < pending_count; i++) {
        for (size_t k = 0; k < run->pending[i].removals.count; k++)
            cel_path_remove(run->pending[i].removals.items[k]);
    }
    CEL_TRY(cel_project_folder_save(&run->folder, manifest, &run->arena, error));
    CEL_TRY(cel_file_replace(path, text, error));
    for (size_t i = 0; i < pending_count; i++) {
        for (size_t k = 0; k < run->pending[i].staged.count; k++)
            CEL_TRY(cel_file_publish(run->pending[i].staged.items[k], error));
    }
    return CEL_OK;
}

static void summarize(const extraction *run, cel_extract_result *result) {
    const cel_reporter *reporter = run->how.reporter;
    size_t counts[CEL_SECTION_COUNT] = {};
    result->damaged = cel_damage_report(&run->damage, reporter);
    for (size_t i = 0; i < run->plan.entries.count; i++) {
        const cel_entry *entry = &run->plan.entries.items[i];
        bool is_texture = entry->parts[CEL_ROLE_TEXTURE].reference;
        counts[is_texture ? CEL_SECTION_SHEETS : entry->section] += entry->files.count > 0;
        result->files += entry->files.count;
        for (size_t k = 0; k < entry->files.count; k++) {
            const cel_record *file = &entry->files.items[k];
            result->edited += file->state == CEL_FILE_EDITED;
            if (file->stamp)
                cel_report(reporter, CEL_LEVEL_WARNING,
                           "%s/%s: kept, since it is edited, but it was not made from the members "
                           "that its entry has now; move it away and extract again for a fresh one",
                           entry->dir, file->name);
        }
    }
    if (run->manifest.gallery.state == CEL_FILE_EDITED)
        cel_report(reporter, CEL_LEVEL_WARNING,
                   CEL_GALLERY_NAME ": kept, since it is edited; remove it for a fresh gallery");
    result->sprites = counts[CEL_SECTION_SPRITES];
    result->screens = counts[CEL_SECTION_SCREENS];
    result->sheets = counts[CEL_SECTION_SHEETS];
    result->scenes = counts[CEL_SECTION_SCENES];
}

static cel_status stage_folder(extraction *run, const char **real, cel_error *error) {
    CEL_TRY(cel_path_real(run->folder.root, &run->arena, real, error));
    CEL_TRY(cel_staging_clear(*real, &run->arena, &run->staging, error));
    /* Made under its own name first, which is the one that a failure should tell. */
    CEL_TRY(cel_folder_make(run->folder.root, error));
    run->folder.root = run->staging;
    return cel_path_rename(*real, run->staging, error);
}

static cel_status extract(extraction *run, const char *input, const cel_extract_options *options,
                          cel_error *error) {
    const char *root = run->folder.root, *source_path;
    cel_source_options walk = {options->type, root, options->threads, options->reporter};
    CEL_TRY(cel_source_open(input, &walk, &run->arena, &run->source, error));
    CEL_TRY(check_input(&run->source, input, error));
    CEL_TRY(check_folder(run, &source_path, error));
    CEL_TRY(cel_project_folder_open(root, &run->arena, &run->folder, error));
    CEL_TRY(read_earlier(run, source_path, error));
    run->manifest.source_path = source_path;
    run->manifest.source_type = options->type;
    CEL_TRY(cel_plan_make(&run->source, &run->manifest.entries, run->source_changed, &run->how,
                          &run->plan, error));
    size_t count = run->plan.entries.count;
    run->extras = cel_scene_extras_for(&run->source, options);
    CEL_TRY(cel_damage_begin(&run->source, &run->damage, error));
    CEL_NEW(&run->arena, run->memos, cel_thread_count(options->threads), error);
    CEL_NEW(&run->arena, run->descriptions, count, error);
    CEL_NEW(&run->arena, run->pending, count + 1, error);
    CEL_TRY(run->folder.is_new ? stage_folder(run, &root, error) : cel_folder_make(root, error));
    for (size_t i = 0; i < run->plan.dropped.count; i++)
        CEL_TRY(cel_entry_clear(&run->plan.dropped.items[i], root, &run->arena, error));
    run->how.stage = "Extracting";
    CEL_TRY(cel_parallel_run(&run->how, count, export_entry, run, error));
    CEL_TRY(cel_parallel_run(&run->how, 1, export_gallery, run, error));
    CEL_TRY(commit(run, error));
    return run->staging ? cel_path_rename(run->staging, root, error) : CEL_OK;
}

cel_status cel_extract(const char *input, const char *folder, const cel_extract_options *options,
                       cel_extract_result *result, cel_error *error) {
    const cel_extract_options defaults = {};
    options = options ? options : &defaults;
    extraction run = {.folder.root = folder};
    run.how = (cel_parallel){options->threads, &run.arena, options->reporter, NULL};
    cel_status status = extract(&run, input, options, error);
    cel_extract_result summary = {};
    if (status == CEL_OK)
        summarize(&run, &summary);
    if (result)
        *result = summary;
    for (size_t i = 0; status != CEL_OK && run.pending && i <= run.plan.entries.count; i++) {
        for (size_t k = 0; k < run.pending[i].staged.count; k++)
            cel_file_unstage(run.pending[i].staged.items[k]);
    }
    if (status != CEL_OK && run.staging)
        cel_path_remove_all(run.staging);
    for (unsigned i = 0; run.memos && i < cel_thread_count(options->threads); i++)
        cel_png_memo_free(&run.memos[i]);
    cel_arena_free(&run.damage.arena);
    cel_source_close(&run.source);
    cel_arena_free(&run.arena);
    return status;
}
