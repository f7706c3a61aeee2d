/* The container ("DB") of the game's files: typed chunks of numbered items. */
#ifndef CEL_FF9_CONTAINER_H
#define CEL_FF9_CONTAINER_H

#include "base/arena.h"

enum {
    CEL_FF9_CHUNK_TIM = 0x04,
    CEL_FF9_CHUNK_GEOMETRY = 0x0C,
    CEL_FF9_CHUNK_ANIMATION = 0x19,
    CEL_FF9_CHUNK_INFO = 0x1A,
};

typedef struct cel_ff9_item {
    uint16_t id;
    cel_bytes bytes; /* up to the next item or chunk, or the end of the file */
} cel_ff9_item;

typedef struct cel_ff9_chunk {
    uint8_t type;
    cel_ff9_item *items;
    size_t item_count;
    cel_bytes header; /* as read, up to the first item; empty in a new chunk */
    /* Descriptions differ on what the end word is measured from, so its error is kept. */
    uint32_t end_error;
} cel_ff9_chunk;

typedef struct cel_ff9_container {
    cel_ff9_chunk *chunks;
    size_t chunk_count;
    cel_bytes header; /* as read, up to the first chunk; empty in a new container */
    size_t padding;   /* bytes at the end that no item needs */
} cel_ff9_container;

cel_status cel_ff9_container_read(cel_bytes file, cel_arena *arena, cel_ff9_container *container,
                                  cel_error *error);

/* Items may change their size, but a chunk with a stored header keeps its number of them. */
cel_status cel_ff9_container_write(const cel_ff9_container *container, cel_arena *arena,
                                   cel_bytes *file, cel_error *error);

/* The first chunk of that type with an item in it, or NULL. */
cel_ff9_chunk *cel_ff9_container_find(const cel_ff9_container *container, uint8_t type);

#endif
