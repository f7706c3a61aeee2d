/* The project folder on disk: what is in it, and paths that stay inside it. */
#ifndef CEL_PROJECT_FOLDER_H
#define CEL_PROJECT_FOLDER_H

#include "os/parallel.h"
#include "project/manifest.h"

/*
 * The folder remembers what extract last wrote into it, apart from celkit.json. That file may be
 * replaced by a teammate's or an older one, and pictures that it does not describe are still no
 * edits.
 */
#define CEL_LEDGER_NAME ".celkit-made"

typedef struct cel_project_folder {
    const char *root;
    bool is_new;
    cel_bytes ledger; /* hashes of path and content, of 8 bytes each, in byte order */
} cel_project_folder;

cel_status cel_project_folder_open(const char *root, cel_arena *arena, cel_project_folder *folder,
                                   cel_error *error);

/* Writes the ledger for the files of `manifest`. */
cel_status cel_project_folder_save(const cel_project_folder *folder, const cel_manifest *manifest,
                                   cel_arena *arena, cel_error *error);

/* Gives the place where a whole folder is filled before it takes its name, and clears that. */
cel_status cel_staging_clear(const char *folder, cel_arena *arena, const char **staging,
                             cel_error *error);

/* Whether a path from celkit.json is relative, and can only lead downwards on every system. */
bool cel_path_stays_inside(const char *path);

/* Goes by the extension. */
bool cel_looks_like_project_file(const char *name);

/* Refuses a link among the folders of `relative`, which lies below `root`. */
cel_status cel_refuse_links(const char *root, const char *relative, cel_arena *scratch,
                            cel_error *error);

/* Sets the state of the file that the entry's folder has under `disk_name`. */
cel_status cel_record_scan(cel_record *file, const cel_entry *entry,
                           const cel_project_folder *folder, cel_arena *scratch, cel_error *error);

/*
 * Sets the state of each of the entry's files, and adds those in its folder that look like a
 * project's files but are not recorded. They end up in the order of their names.
 */
cel_status cel_entry_scan(cel_entry *entry, const cel_project_folder *folder, cel_worker *worker,
                          cel_error *error);

/* Removes the unchanged files of a scanned entry, and its folder if that leaves it empty. */
cel_status cel_entry_clear(const cel_entry *entry, const char *root, cel_arena *scratch,
                           cel_error *error);

/* Scans every entry that has a folder. */
cel_status cel_entries_scan(cel_entries *entries, const cel_project_folder *folder,
                            const cel_parallel *how, cel_error *error);

void cel_entry_sort_files(cel_entry *entry);

/* One of the files of a scanned entry, or NULL. */
cel_record *cel_entry_file(const cel_entry *entry, const char *name);

/* Whether the user changed a file that build reads, or corrected the entry. */
bool cel_entry_is_touched(const cel_entry *entry);

/* ROOT/DIR/NAME. NULL without memory. */
const char *cel_entry_path(const cel_entry *entry, const char *root, const char *name,
                           cel_arena *arena);

#endif
