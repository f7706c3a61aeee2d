/* `celkit game.nds`, which is what dropping a file on the program runs. */
#ifndef CLI_DROP_H
#define CLI_DROP_H

#include "base/arena.h"

/*
 * Chooses the project folder beside `input`: the one that it was extracted into before, or else a
 * name that nothing has yet.
 */
cel_status cli_drop_folder(const char *input, cel_arena *arena, char **folder, cel_error *error);

#endif
