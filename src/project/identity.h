/* Tells one source from another. */
#ifndef CEL_PROJECT_IDENTITY_H
#define CEL_PROJECT_IDENTITY_H

#include "os/parallel.h"
#include "project/manifest.h"

/*
 * For a file, a hash of its blocks' hashes. For a folder, a hash of the recognised files in it, so
 * that notes and version control do not count. For a lone file, a hash of those that `entries` were
 * drawn from.
 */
cel_status cel_source_hash(const cel_source *source, const cel_entries *entries,
                           const cel_parallel *how, uint64_t *hash, cel_error *error);

/* Marks, by member, those that `entries` were drawn from. */
cel_status cel_members_drawn(const cel_source *source, const cel_entries *entries, cel_arena *arena,
                             bool **drawn, cel_error *error);

#endif
