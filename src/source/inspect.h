/* Describing and checking whatever a path names. */
#ifndef CEL_SOURCE_INSPECT_H
#define CEL_SOURCE_INSPECT_H

#include "interchange/nitro_inspect.h"

#include <celkit/source.h>

/* The failure for content that is of no known kind. */
cel_status cel_refuse_unknown(cel_bytes content, cel_error *error);

/* The inspector of `kind`. It fails for CEL_KIND_UNKNOWN, and does not look at members. */
cel_status cel_inspect(cel_kind kind, cel_bytes content, cel_json_writer *json, cel_arena *arena,
                       const cel_note **notes, cel_error *error);

/* Puts all about an opened input into the open object: its packing, fields, members and notes. */
cel_status cel_describe(const char *path, const cel_input *input, cel_json_writer *json,
                        cel_arena *arena, const cel_note **notes, cel_error *error);

typedef struct cel_verdict {
    const char *where; /* set when there are notes or a failure */
    const cel_note *notes;
    const cel_error *failure; /* NULL for a sound file */
} cel_verdict;

typedef struct cel_verdicts {
    cel_verdict *items; /* one for each file that was recognised, in the source's order */
    size_t count;
    size_t unknown; /* files that were passed over */
} cel_verdicts;

/* Checks a folder or container and all that it holds. Damaged members are no failure of the call.
 */
cel_status cel_check_members(const char *path, const cel_source_options *options, cel_arena *arena,
                             cel_verdicts *verdicts, cel_error *error);

#endif
