#include "project/folder.h"

#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"
#include "project/export.h"

#include <stdlib.h>
#include <xxhash.h>

enum {
    KEY_SIZE = sizeof(XXH64_canonical_t)
};

static XXH64_canonical_t ledger_key(const char *dir, const char *name, uint64_t hash) {
    XXH64_canonical_t key;
    hash = XXH3_64bits_withSeed(dir, strlen(dir), hash);
    XXH64_canonicalFromHash(&key, XXH3_64bits_withSeed(name, strlen(name), hash));
    return key;
}

static int compare_keys(const void *a, const void *b) {
    return memcmp(a, b, KEY_SIZE);
}

static bool was_made_here(const cel_project_folder *folder, const char *dir,
                          const cel_record *file) {
    XXH64_canonical_t key = ledger_key(dir, file->name, file->disk_hash);
    return folder->ledger.size > 0 &&
           bsearch(&key, folder->ledger.data, folder->ledger.size / KEY_SIZE, KEY_SIZE,
                   compare_keys);
}

cel_status cel_project_folder_open(const char *root, cel_arena *arena, cel_project_folder *folder,
                                   cel_error *error) {
    *folder =
        (cel_project_folder){.root = root, .is_new = cel_path_kind_of(root) == CEL_PATH_MISSING};
    const char *path = cel_path_join(arena, root, CEL_LEDGER_NAME);
    CEL_NEED(path, error);
    if (cel_path_kind_of(path) != CEL_PATH_FILE)
        return CEL_OK;
    return cel_file_read(path, arena, &folder->ledger, error);
}

cel_status cel_project_folder_save(const cel_project_folder *folder, const cel_manifest *manifest,
                                   cel_arena *arena, cel_error *error) {
    CEL_LIST(XXH64_canonical_t) keys = {};
    CEL_PUSH(arena, keys, ledger_key("", CEL_GALLERY_NAME, manifest->gallery.hash), error);
    for (size_t i = 0; i < manifest->entries.count; i++) {
        const cel_entry *entry = &manifest->entries.items[i];
        for (size_t k = 0; k < entry->files.count; k++) {
            const cel_record *file = &entry->files.items[k];
            CEL_PUSH(arena, keys, ledger_key(entry->dir, file->name, file->hash), error);
        }
    }
    qsort(keys.items, keys.count, KEY_SIZE, compare_keys);
    const char *path = cel_path_join(arena, folder->root, CEL_LEDGER_NAME);
    CEL_NEED(path, error);
    return cel_file_replace(path, (cel_bytes){(const uint8_t *)keys.items, keys.count * KEY_SIZE},
                            error);
}

cel_status cel_staging_clear(const char *folder, cel_arena *arena, const char **staging,
                             cel_error *error) {
    CEL_TRY(cel_path_real(folder, arena, &folder, error));
    CEL_NEED(*staging = cel_format(arena, "%s" CEL_STAGED_SUFFIX, folder), error);
    cel_path_remove_all(*staging);
    return CEL_OK;
}

bool cel_path_stays_inside(const char *path) {
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        /* Windows drops the dots and spaces that end a name. */
        if (strspn(part, ". ") >= length || strcspn(part, "\\:") < length)
            return false;
        part += length;
        if (!*part)
            return true;
    }
}

cel_status cel_refuse_links(const char *root, const char *relative, cel_arena *scratch,
                            cel_error *error) {
    char *path = cel_path_join(scratch, root, relative);
    CEL_NEED(path, error);
    for (char *end = path + strlen(path); end && end > path + strlen(root);
         end = strrchr(path, '/')) {
        *end = '\0';
        if (cel_path_is_link(path))
            return cel_error_in(error, path,
                                CEL_FAIL(error, CEL_ERROR_REFUSED,
                                         "this is a link, and writing through it could change "
                                         "files elsewhere; replace it with a folder"));
    }
    return CEL_OK;
}

const char *cel_entry_path(const cel_entry *entry, const char *root, const char *name,
                           cel_arena *arena) {
    const char *folder = cel_path_join(arena, root, entry->dir);
    return folder ? cel_path_join(arena, folder, name) : NULL;
}

static int compare_records(const void *a, const void *b) {
    return strcmp(((const cel_record *)a)->name, ((const cel_record *)b)->name);
}

void cel_entry_sort_files(cel_entry *entry) {
    if (entry->files.count > 1)
        qsort(entry->files.items, entry->files.count, sizeof(cel_record), compare_records);
}

cel_record *cel_entry_file(const cel_entry *entry, const char *name) {
    cel_record key = {.name = name};
    if (entry->files.count == 0)
        return NULL;
    return bsearch(&key, entry->files.items, entry->files.count, sizeof key, compare_records);
}

static cel_status scan_record(cel_record *file, bool is_plain, const cel_entry *entry,
                              const cel_project_folder *folder, cel_arena *scratch,
                              cel_error *error) {
    cel_arena_mark mark = cel_arena_save(scratch);
    const char *path = cel_entry_path(entry, folder->root, file->disk_name, scratch);
    CEL_NEED(path, error);
    cel_path_kind kind = is_plain ? CEL_PATH_FILE : cel_path_kind_of(path);
    if (kind == CEL_PATH_FILE) {
        cel_bytes content;
        CEL_TRY(cel_file_read(path, scratch, &content, error));
        file->disk_hash = XXH3_64bits(content.data, content.size);
        bool same = (file->recorded && file->disk_hash == file->hash) ||
                    was_made_here(folder, entry->dir, file);
        file->state = same ? CEL_FILE_UNCHANGED : CEL_FILE_EDITED;
    } else if (kind != CEL_PATH_MISSING) {
        return cel_error_in(error, path,
                            CEL_FAIL(error, CEL_ERROR_IO, "expected a plain file; move this away"));
    }
    cel_arena_rewind(scratch, mark);
    return CEL_OK;
}

cel_status cel_record_scan(cel_record *file, const cel_entry *entry,
                           const cel_project_folder *folder, cel_arena *scratch, cel_error *error) {
    return scan_record(file, false, entry, folder, scratch, error);
}

bool cel_looks_like_project_file(const char *name) {
    return name[0] != '.' && cel_path_has_extension(name, "png|json|pal|glb|obj|mtl|html");
}

/* Editors save "cell_000.PNG" too, and on some systems that is the same file. */
static cel_status match_names(cel_entry *entry, const cel_name_list *names, cel_worker *worker,
                              cel_error *error) {
    CEL_LIST(cel_record) strangers = {};
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        cel_record *file = cel_entry_file(entry, name);
        if (file) {
            file->disk_name = file->name;
        } else if (cel_looks_like_project_file(name)) {
            cel_record stranger = {.disk_name = cel_copy_string(&worker->kept, name),
                                   .name = cel_fold_case(cel_copy_string(&worker->kept, name))};
            CEL_NEED(stranger.name && stranger.disk_name, error);
            CEL_PUSH(&worker->scratch, strangers, stranger, error);
        }
    }
    CEL_RESERVE(&worker->kept, entry->files.items, entry->files.capacity,
                entry->files.count + strangers.count, error);
    size_t added = 0;
    for (size_t i = 0; i < strangers.count; i++) {
        cel_record stranger = strangers.items[i], *file = cel_entry_file(entry, stranger.name);
        if (file && !file->disk_name) {
            file->disk_name = stranger.disk_name;
            continue;
        }
        if (file)
            stranger.name = stranger.disk_name;
        entry->files.items[entry->files.count + added++] = stranger;
    }
    entry->files.count += added;
    return CEL_OK;
}

cel_status cel_entry_scan(cel_entry *entry, const cel_project_folder *folder, cel_worker *worker,
                          cel_error *error) {
    entry->scanned = true;
    cel_entry_sort_files(entry);
    const char *path = cel_entry_path(entry, folder->root, "", &worker->scratch);
    CEL_NEED(path, error);
    cel_name_list names;
    bool only_files;
    cel_status status = cel_folder_survey(path, &worker->scratch, &names, &only_files, error);
    if (status != CEL_OK)
        return status == CEL_ERROR_NOT_FOUND ? CEL_OK : status;
    CEL_TRY(match_names(entry, &names, worker, error));
    cel_entry_sort_files(entry);
    for (size_t i = 0; i < entry->files.count; i++) {
        if (entry->files.items[i].disk_name)
            CEL_TRY(scan_record(&entry->files.items[i], only_files, entry, folder, &worker->scratch,
                                error));
    }
    return CEL_OK;
}

cel_status cel_entry_clear(const cel_entry *entry, const char *root, cel_arena *scratch,
                           cel_error *error) {
    if (!entry->dir)
        return CEL_OK;
    cel_arena_mark mark = cel_arena_save(scratch);
    const char *folder = cel_path_join(scratch, root, entry->dir);
    CEL_NEED(folder, error);
    CEL_TRY(cel_refuse_links(root, entry->dir, scratch, error));
    for (size_t i = 0; i < entry->files.count; i++) {
        if (entry->files.items[i].state != CEL_FILE_UNCHANGED)
            continue;
        const char *path = cel_path_join(scratch, folder, entry->files.items[i].disk_name);
        CEL_NEED(path, error);
        cel_path_remove(path);
    }
    if (cel_path_kind_of(folder) == CEL_PATH_FOLDER)
        cel_path_remove(folder);
    cel_arena_rewind(scratch, mark);
    return CEL_OK;
}

typedef struct scan {
    cel_entry *entries;
    const cel_project_folder *folder;
} scan;

static cel_status scan_one(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const scan *scan = context;
    cel_entry *entry = &scan->entries[index];
    return entry->dir ? cel_entry_scan(entry, scan->folder, worker, error) : CEL_OK;
}

cel_status cel_entries_scan(cel_entries *entries, const cel_project_folder *folder,
                            const cel_parallel *how, cel_error *error) {
    scan scan = {entries->items, folder};
    return cel_parallel_run(how, entries->count, scan_one, &scan, error);
}

bool cel_entry_is_touched(const cel_entry *entry) {
    bool touched = !entry->stamp;
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++)
        touched |= entry->parts[role].corrected;
    for (size_t i = 0; i < entry->files.count; i++) {
        const cel_record *file = &entry->files.items[i];
        touched |= file->has_origin ||
                   (file->state == CEL_FILE_EDITED && cel_export_is_editable(file->name));
    }
    return touched;
}
