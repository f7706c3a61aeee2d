#include "project/store.h"

#include "base/text.h"
#include "os/file.h"

#include <xxhash.h>

/* Decides what an edited file was drawn from. `made` is what extract makes of it now, or NULL. */
static cel_record keep_edited(const cel_store *store, cel_record file, const uint64_t *made) {
    const char *stamp = cel_record_stamp(store->entry, &file);
    if (!stamp || store->source_changed)
        stamp = CEL_STAMP_LOST;
    bool looks_the_same = made && file.recorded && file.hash == *made;
    bool is_current = looks_the_same || strcmp(stamp, store->stamp) == 0;
    file.stamp = is_current || !cel_export_is_editable(file.name) ? NULL : stamp;
    if (made && !file.recorded && is_current) {
        file.recorded = true;
        file.hash = *made;
    }
    return file;
}

static cel_status write_file(cel_store *store, const cel_record *file, const cel_record *old,
                             cel_bytes content, cel_error *error) {
    cel_arena *kept = &store->worker->kept;
    if (!store->folder_exists)
        CEL_TRY(cel_folder_make(store->folder, error));
    store->folder_exists = true;
    bool waits = store->has_manifest && !(old && old->state == CEL_FILE_MISSING && old->recorded &&
                                          old->hash == file->hash);
    const char *path =
        cel_path_join(waits ? kept : &store->worker->scratch, store->folder, file->name);
    CEL_NEED(path, error);
    if (store->is_staged)
        return cel_file_create(path, content, error);
    if (waits)
        CEL_PUSH(kept, store->pending->staged, path, error);
    return waits ? cel_file_stage(path, content, error) : cel_file_replace(path, content, error);
}

static cel_status put(cel_export *export, const char *name, cel_bytes content, cel_error *error) {
    cel_store *store = (cel_store *)export;
    const cel_record *old = cel_entry_file(store->entry, name);
    cel_record file =
        old ? *old : (cel_record){.name = cel_copy_string(&store->worker->kept, name)};
    CEL_NEED(file.name, error);
    uint64_t hash = XXH3_64bits(content.data, content.size);
    bool is_there = file.state != CEL_FILE_MISSING && file.disk_hash == hash;
    if (old && (is_there || file.state == CEL_FILE_EDITED))
        store->stays[old - store->entry->files.items] = true;
    if (file.state == CEL_FILE_EDITED && !is_there) {
        file = keep_edited(store, file, &hash);
    } else {
        file.recorded = true;
        file.hash = hash;
        file.stamp = NULL;
        file.state = CEL_FILE_UNCHANGED;
        if (!is_there)
            CEL_TRY(write_file(store, &file, old, content, error));
    }
    CEL_PUSH(&store->worker->scratch, store->files, file, error);
    return CEL_OK;
}

cel_status cel_store_begin(cel_store *store, cel_error *error) {
    cel_arena *scratch = &store->worker->scratch;
    store->export.put = put;
    CEL_NEED(store->folder = cel_path_join(scratch, store->root, store->entry->dir), error);
    CEL_NEED(store->stamp = cel_stamp_make(store->entry, &store->worker->kept), error);
    CEL_NEW(scratch, store->stays, store->entry->files.count, error);
    return CEL_OK;
}

/* Deals with a file that the run has not kept. */
static cel_status settle(cel_store *store, const cel_record *old, cel_error *error) {
    cel_arena *kept = &store->worker->kept;
    size_t cell;
    if (old->state == CEL_FILE_UNCHANGED) {
        const char *path = cel_path_join(kept, store->folder, old->disk_name);
        CEL_NEED(path, error);
        CEL_PUSH(kept, store->pending->removals, path, error);
    } else if (old->state == CEL_FILE_EDITED &&
               (old->recorded || old->stamp || cel_cell_number(old->name, &cell))) {
        CEL_PUSH(&store->worker->scratch, store->files, keep_edited(store, *old, NULL), error);
    }
    return CEL_OK;
}

cel_status cel_store_end(cel_store *store, cel_error *error) {
    cel_entry *entry = store->entry;
    for (size_t i = 0; i < entry->files.count; i++) {
        if (!store->stays[i])
            CEL_TRY(settle(store, &entry->files.items[i], error));
    }
    size_t count = store->files.count;
    cel_record *files =
        cel_duplicate(&store->worker->kept, store->files.items, count * sizeof *files);
    CEL_NEED(files, error);
    entry->files.items = files;
    entry->files.count = entry->files.capacity = count;
    entry->stamp = store->stamp;
    cel_entry_sort_files(entry);
    return CEL_OK;
}
