/* Writes what build made: under a staged name first, then read back, then under its own. */
#ifndef CEL_PROJECT_OUTPUT_H
#define CEL_PROJECT_OUTPUT_H

#include "os/parallel.h"
#include "source/repack.h"

/* Where an output may not go. */
typedef struct cel_guarded {
    const char *project;
    const char *recorded_source; /* beside the one that is open */
    bool *partners;              /* for a lone file, by member: the project was drawn from it */
} cel_guarded;

cel_status cel_output_build(const cel_repacking *repacking, const char *output,
                            const cel_guarded *guarded, const cel_parallel *how, cel_error *error);

#endif
