/* Weighs all the evidence for each candidate of a choice, and makes the choices. */
#ifndef CEL_PAIRING_JUDGE_H
#define CEL_PAIRING_JUDGE_H

#include "os/parallel.h"
#include "pairing/chain.h"

typedef enum cel_question {
    CEL_TILES_OF_CELLS,
    CEL_TILES_OF_SCREEN,
    CEL_CELLS_OF_SPARE_TILES,
    CEL_SCREEN_OF_SPARE_TILES,
    CEL_ANIMATION_OF_CELLS,
    CEL_ANIMATION_OF_MULTICELLS,
    CEL_ANIMATION_UNDER_MULTICELLS, /* the NANR whose sequences their nodes play */
    CEL_PALETTE_OF_SET,             /* the anchor is the set's tiles, if it has any */
} cel_question;

/*
 * `links` have their anchor and owner set, and are in the order of their anchors. The choices are
 * allocated in `how->arena`.
 */
cel_status cel_judge(const cel_layout *layout, cel_question question, cel_link *links, size_t count,
                     const cel_parallel *how, cel_choice **choices, cel_error *error);

#endif
