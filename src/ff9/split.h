/* Cuts an object into pieces with no more vertices than the game takes. */
#ifndef CEL_FF9_SPLIT_H
#define CEL_FF9_SPLIT_H

#include "base/arena.h"

#include <celkit/ff9.h>

typedef CEL_LIST(cel_ff9_object) cel_ff9_objects;

/* Appends the pieces, whose vertex counts are padded as the game needs. */
cel_status cel_ff9_split(const cel_ff9_object *whole, cel_arena *arena, cel_ff9_objects *pieces,
                         cel_error *error);

#endif
