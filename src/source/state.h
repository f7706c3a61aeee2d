/* Where the members of a source lie, shared by the walk, the loading and the repacking. */
#ifndef CEL_SOURCE_STATE_H
#define CEL_SOURCE_STATE_H

#include "base/table.h"
#include "os/lock.h"
#include "source/container.h"

typedef struct cel_place {
    const char *path;      /* of a file or folder on disk, else NULL */
    const char *real_path; /* of a folder on disk */
    const uint8_t *view;   /* the stored bytes, where they stay in memory */
    bool owns_mapping;
    bool unsearched;    /* it may yet turn out to be a bundle */
    uint8_t loads;      /* how often the cache has had to fetch it */
    uint32_t container; /* the ROM, archive or disc; CEL_NO_MEMBER on disk */
    uint32_t index;     /* among the container's children */
    uint32_t depth;
    size_t offset, size; /* of the stored bytes, in the container's content */
    uint64_t hash;       /* of a recognised file in a folder */
} cel_place;

/* The content of an archive that is not in memory for good. */
typedef struct cel_cached_archive {
    cel_arena arena;
    cel_bytes content;
    uint32_t member;
    struct cel_cached_archive *newer;
} cel_cached_archive;

typedef struct cel_source_state {
    const char *path; /* the file or folder on disk that the caller named */
    bool is_lone;     /* the root is only the folder that `path` lies in */
    CEL_LIST(cel_member) members;
    CEL_LIST(cel_place) places;
    cel_table by_reference;
    cel_lock lock;                       /* guards the rest */
    cel_cached_archive **cached;         /* by member */
    cel_cached_archive *oldest, *newest; /* of those that may be dropped */
    size_t cached_bytes;
} cel_source_state;

/* A member's bytes as its container or its file holds them. */
cel_status cel_source_stored(cel_source_state *state, uint32_t member, cel_arena *arena,
                             cel_bytes *stored, cel_error *error);

/* How messages name a member: its reference, or the source's path for the root. */
const char *cel_source_where(const cel_source *source, uint32_t member);

#endif
