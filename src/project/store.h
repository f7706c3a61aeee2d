/*
 * Writes an entry's files, and never over an edited one.
 *
 * A file that an existing celkit.json does not describe must not appear before the new one does,
 * or an interruption would leave it looking like an edit. So it is staged under another name, and
 * a run ends in three steps: remove what is replaced, write celkit.json, rename what is staged.
 */
#ifndef CEL_PROJECT_STORE_H
#define CEL_PROJECT_STORE_H

#include "os/folder.h"
#include "project/export.h"
#include "project/folder.h"

/* What an entry leaves for the end of the run. Both are paths. */
typedef struct cel_pending {
    cel_name_list removals, staged;
} cel_pending;

typedef struct cel_store {
    cel_export export; /* first, so that `put` finds the store */
    const char *root;
    bool has_manifest, source_changed;
    bool is_staged;   /* `root` as a whole, so its files need not be */
    cel_entry *entry; /* scanned */
    cel_pending *pending;
    cel_worker *worker;
    /* The rest is private. */
    const char *folder, *stamp;
    bool folder_exists;
    bool *stays; /* by file of the entry */
    CEL_LIST(cel_record) files;
} cel_store;

cel_status cel_store_begin(cel_store *store, cel_error *error);

/* Gives the entry its new stamp and files. */
cel_status cel_store_end(cel_store *store, cel_error *error);

#endif
