/* Finds what the files of a project folder ask for, each against what it was drawn from. */
#ifndef CEL_PROJECT_EDITS_H
#define CEL_PROJECT_EDITS_H

#include "project/manifest.h"
#include "source/repack.h"

#include <celkit/project.h>

/* Gives `repacking` the new content of each member that the bound and scanned entries change. */
cel_status cel_edits_apply(const cel_entries *entries, const char *root,
                           const cel_build_options *options, cel_repacking *repacking,
                           cel_build_result *result, cel_error *error);

#endif
