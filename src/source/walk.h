/*
 * The walk goes in waves. Each member that the last wave found is examined on some thread, which
 * yields its children; those are then appended in order, so the list never depends on timing.
 */
#ifndef CEL_SOURCE_WALK_H
#define CEL_SOURCE_WALK_H

#include "os/parallel.h"
#include "source/state.h"

#include <stdatomic.h>

typedef struct cel_found {
    const char *path; /* escaped; NULL where the member has no name */
    cel_kind kind;
    cel_method method;
    cel_place place;
} cel_found;

typedef struct cel_finding {
    uint32_t member;
    cel_found *children;
    size_t child_count;
} cel_finding;

typedef struct cel_walk {
    cel_source_state *state;
    cel_finding *findings; /* one for each member of the wave */
    const char *real_root, *real_ignored;
    const char *typed_reference; /* of the member whose kind is `type` */
    cel_kind type;
    unsigned threads; /* that one member's examination may use */
    atomic_uint_least64_t member_count, stored_bytes, expanded_bytes, kept_bytes;
} cel_walk;

/* Fills in findings[index] and that member. Fails only for the source as a whole. */
cel_job cel_walk_examine;

/* Marks a member as damaged. */
cel_status cel_walk_mark(cel_member *member, const cel_error *damage, cel_arena *arena,
                         cel_error *error);

#endif
