/* The spelling of references, which <celkit/source.h> describes. */
#ifndef CEL_SOURCE_REFERENCE_H
#define CEL_SOURCE_REFERENCE_H

#include "base/arena.h"

/* A name or path as references spell it. NULL without memory. */
char *cel_reference_escape(cel_arena *arena, const char *name);

/* "container#step" and "container#3". NULL without memory. */
char *cel_reference_inside(cel_arena *arena, const char *container, const char *step);
char *cel_reference_numbered(cel_arena *arena, const char *container, uint32_t number);

/* Splits "game.nds#a/b#3" into the longest start that exists on disk and the rest, or "". */
cel_status cel_reference_split(const char *text, cel_arena *arena, const char **path,
                               const char **inside, cel_error *error);

#endif
