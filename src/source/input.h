/* Opens many files and members, and goes through each file and container only once. */
#ifndef CEL_SOURCE_INPUT_H
#define CEL_SOURCE_INPUT_H

#include "base/table.h"

#include <celkit/source.h>

/* Zeroed but for `arena` at first. */
typedef struct cel_inputs {
    cel_arena *arena;
    cel_table numbers; /* in `opened`, by path or reference */
    CEL_LIST(struct cel_opened *) opened;
} cel_inputs;

/* As cel_input_open. The result lasts until cel_inputs_close, and is not closed by itself. */
cel_status cel_inputs_open(cel_inputs *inputs, const char *path, cel_input *input,
                           cel_error *error);
void cel_inputs_close(cel_inputs *inputs);

#endif
