/* Folder names that every system accepts, whatever a game calls its files. */
#ifndef CEL_PROJECT_NAMING_H
#define CEL_PROJECT_NAMING_H

#include "project/manifest.h"

/*
 * Gives each bound entry that lacks one a folder of its own. No two differ only in case, and none
 * has a dot in its name, which keeps them apart from every file.
 */
cel_status cel_entries_name(cel_entries *entries, const cel_source *source, cel_arena *arena,
                            cel_error *error);

#endif
