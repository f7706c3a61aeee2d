/* Puts new content for some members back through their packing and their containers. */
#ifndef CEL_SOURCE_REPACK_H
#define CEL_SOURCE_REPACK_H

#include "source/state.h"

typedef struct cel_repacking {
    const cel_source *source;
    cel_arena *arena;
    unsigned threads;              /* 0 means one for each core */
    bool every_container;          /* those without changes are rebuilt as well */
    bool breaks_signatures;        /* see cel_container */
    struct cel_repack_slot *slots; /* by member */
} cel_repacking;

cel_status cel_repacking_begin(const cel_source *source, cel_arena *arena, cel_repacking *repacking,
                               cel_error *error);

/* Gives new unpacked content to a member that is no container. */
void cel_repacking_replace(cel_repacking *repacking, uint32_t member, cel_bytes content);

/* Works upwards to the files on disk. Whatever comes out unchanged keeps its stored bytes. */
cel_status cel_repacking_finish(cel_repacking *repacking, cel_error *error);

/* The new bytes of a file on disk, or NULL when it stays as it is. */
const cel_rom_pieces *cel_repacking_result(const cel_repacking *repacking, uint32_t member);

/* Checks that `stored`, a changed member as it was read back, holds every change and no other. */
cel_status cel_repacking_verify(const cel_repacking *repacking, uint32_t member, cel_bytes stored,
                                cel_arena *scratch, cel_error *error);

#endif
