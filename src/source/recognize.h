#ifndef CEL_SOURCE_RECOGNIZE_H
#define CEL_SOURCE_RECOGNIZE_H

#include "base/arena.h"

#include <celkit/source.h>

/* Sets the kind, the packing and the content that `file` has. */
cel_status cel_unwrap(cel_bytes file, cel_arena *arena, cel_input *input, cel_error *error);

/* The same for a member whose container may have marked it as packed with backward LZ. */
cel_status cel_unwrap_member(cel_bytes stored, cel_method marked, cel_arena *arena,
                             cel_input *input, cel_error *error);

/* The kind that a name such as "hero.NCER" or "hero.NCER.lz" claims. */
cel_status cel_kind_named(const char *path, cel_arena *arena, cel_kind *kind, cel_error *error);

/* The Nitro format or NARC that a file's first bytes, or those of a stream's content, tell of. */
cel_kind cel_nitro_kind(cel_bytes head);
cel_kind cel_packed_kind(cel_packing packing);

/* The seven graphics formats. */
static inline bool cel_kind_is_nitro(cel_kind kind) {
    return kind >= CEL_KIND_CELLS && kind <= CEL_KIND_SCREEN;
}

#endif
