#ifndef CEL_SOURCE_RECOGNIZE_H
#define CEL_SOURCE_RECOGNIZE_H

#include "base/arena.h"

#include <celkit/source.h>

/* Sets the kind, the packing and the content that `file` has. */
cel_status cel_unwrap(cel_bytes file, cel_arena *arena, cel_input *input, cel_error *error);

/* The seven graphics formats. */
static inline bool cel_kind_is_nitro(cel_kind kind) {
    return kind >= CEL_KIND_CELLS && kind <= CEL_KIND_SCREEN;
}

#endif
