/* Decides what a project folder is to hold, from what it holds and from the pairing. */
#ifndef CEL_PROJECT_PLAN_H
#define CEL_PROJECT_PLAN_H

#include "os/parallel.h"
#include "project/manifest.h"

typedef struct cel_plan {
    cel_entries entries; /* bound and named; those that were there before keep their files */
    cel_entries dropped; /* entries that go, none of them touched */
    /* By member: the entry whose folder has its text file, or CEL_TABLE_ABSENT. */
    uint32_t *text_owners;
} cel_plan;

/*
 * `old` is scanned. Its entries stay as they stand, unless `source_changed`: then only the touched
 * ones do.
 */
cel_status cel_plan_make(const cel_source *source, const cel_entries *old, bool source_changed,
                         const cel_parallel *how, cel_plan *plan, cel_error *error);

#endif
