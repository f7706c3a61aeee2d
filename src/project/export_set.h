#ifndef CEL_PROJECT_EXPORT_SET_H
#define CEL_PROJECT_EXPORT_SET_H

#include "image/png_memo.h"
#include "project/damage.h"
#include "project/export.h"
#include "project/manifest.h"

#include <celkit/set.h>

typedef struct cel_set_job {
    const cel_source *source;
    const cel_entry *entry; /* bound, with Nitro members only */
    unsigned text_roles;    /* a bit for each role whose text file belongs in this folder */
    cel_png_memo *memo;
    cel_damage *damage;
} cel_set_job;

cel_status cel_set_export(const cel_set_job *job, cel_arena *arena, cel_export *export,
                          cel_error *error);

#endif
