/* Finds the folders of a project that hold a set's files although no entry leads to them. */
#ifndef CEL_PROJECT_STRAYS_H
#define CEL_PROJECT_STRAYS_H

#include "project/manifest.h"

/* Warns of each, since an edit in a renamed or copied folder would be left out unnoticed. */
cel_status cel_strays_report(const cel_entries *entries, const char *root,
                             const cel_reporter *reporter, cel_arena *arena, cel_error *error);

#endif
