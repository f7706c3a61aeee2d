/* The sequences, cells and colours of an asset, for naming what a command cannot have. */
#ifndef CEL_STAGE_REPERTOIRE_H
#define CEL_STAGE_REPERTOIRE_H

#include "base/writer.h"
#include "stage/stage.h"

typedef struct cel_repertoire {
    const cel_ncgr *tiles;
    const cel_nclr *palette;
    cel_labels labels; /* of the sequences */
    size_t sequence_count, cell_count;
} cel_repertoire;

cel_status cel_repertoire_load(cel_cache *cache, const cel_art_keys *keys,
                               cel_repertoire *repertoire, cel_error *error);

/*
 * Gives a step's command, with any label turned into its number. Where it asks for something that
 * is not there, says why in `refusal` and returns false.
 */
bool cel_repertoire_resolve(const cel_repertoire *repertoire, const cel_stage_step *step,
                            cel_command *command, cel_writer *refusal);

#endif
