/* Gathers what is wrong with members, from many threads, to report it once and in their order. */
#ifndef CEL_PROJECT_DAMAGE_H
#define CEL_PROJECT_DAMAGE_H

#include "base/arena.h"
#include "os/lock.h"

#include <celkit/source.h>

typedef struct cel_damage {
    const cel_source *source;
    cel_lock lock;
    cel_arena arena;
    const char **texts; /* by member */
} cel_damage;

/* Whether a failure is the machine's, so that going on to the next member is pointless. */
static inline bool cel_status_is_fatal(cel_status status) {
    return status == CEL_ERROR_MEMORY || status == CEL_ERROR_IO;
}

/* Starts with what the walk found in the source's focus. Free `arena` afterwards. */
cel_status cel_damage_begin(const cel_source *source, cel_damage *damage, cel_error *error);

/* Passes a fatal `status` through. Any other failure is noted, and gives CEL_OK. */
cel_status cel_damage_note(cel_damage *damage, uint32_t member, cel_status status,
                           cel_error *error);

/* Gives the number of damaged members. */
size_t cel_damage_report(const cel_damage *damage, const cel_reporter *reporter);

#endif
