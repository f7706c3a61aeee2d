/* What the walk and the repacking need from each kind of file that holds other files. */
#ifndef CEL_SOURCE_CONTAINER_H
#define CEL_SOURCE_CONTAINER_H

#include "base/arena.h"

#include <celkit/rom.h>
#include <celkit/source.h>

typedef struct cel_child {
    const char *path;  /* in the game's own bytes, or NULL */
    cel_bytes data;    /* inside the container's content; empty where `gather` is needed */
    cel_kind kind;     /* CEL_KIND_UNKNOWN leaves it to the content */
    cel_method method; /* CEL_METHOD_BACKWARD_LZ, which the content does not tell, or none */
} cel_child;

typedef struct cel_children {
    cel_child *items;
    size_t count;
    const cel_note *notes;
} cel_children;

/* New stored bytes for the child at `index`. */
typedef struct cel_child_change {
    uint32_t index;
    cel_bytes data;
} cel_child_change;

/* The changes are in the order of their indices. */
typedef cel_status cel_rebuilder(cel_bytes content, const cel_child_change *changes, size_t count,
                                 cel_arena *arena, cel_rom_pieces *pieces, cel_error *error);

typedef struct cel_container {
    bool by_path;      /* references use the children's paths, and not their numbers */
    bool keeps_places; /* a change moves no child, but may change how `list` numbers them */
    cel_status (*list)(cel_bytes content, cel_arena *arena, cel_children *children,
                       cel_error *error);
    /* Fetches a child whose bytes do not lie in one run, as on a disc. NULL for the others. */
    cel_status (*gather)(cel_bytes content, uint32_t index, cel_arena *arena, cel_bytes *data,
                         cel_error *error);
    cel_rebuilder *rebuild;
    cel_rebuilder *rebuild_unsigned; /* goes ahead where a signature breaks; may be NULL */
} cel_container;

/* NULL unless files of this kind hold others. */
const cel_container *cel_container_of(cel_kind kind);

/* Fails when `stored` bytes have unpacked to too much, counting members that overlap each time. */
cel_status cel_check_expansion(uint64_t expanded, uint64_t stored, cel_error *error);

/* The stored bytes of a child that `list` gave. */
cel_status cel_child_bytes(const cel_container *container, cel_bytes content,
                           const cel_children *children, uint32_t index, cel_arena *arena,
                           cel_bytes *data, cel_error *error);

/* One piece that holds `bytes`. */
cel_status cel_pieces_of(cel_bytes bytes, cel_arena *arena, cel_rom_pieces *pieces,
                         cel_error *error);

#endif
