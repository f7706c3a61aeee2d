#ifndef CEL_BASE_ARENA_H
#define CEL_BASE_ARENA_H

#include "base/error.h"

/* As cel_alloc, without the zeroing. */
void *cel_alloc_raw(cel_arena *arena, size_t count, size_t item_size);

/* Enlarges an allocation, in place when it can. The new part is not zeroed. */
void *cel_grow(cel_arena *arena, void *memory, size_t old_size, size_t new_size);

/* Returns `items` with room for `needed` of them, doubling `*capacity`; NULL without memory. */
void *cel_reserve(cel_arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size);

void *cel_duplicate(cel_arena *arena, const void *memory, size_t size);

/* A point to rewind to. Allocations older than a mark must not grow until it is rewound. */
typedef struct cel_arena_mark {
    cel_arena state;
} cel_arena_mark;

static inline cel_arena_mark cel_arena_save(const cel_arena *arena) {
    return (cel_arena_mark){*arena};
}

void cel_arena_rewind(cel_arena *arena, cel_arena_mark mark);

/* Moves all that `from` holds into `into`, for results made on another thread. */
void cel_arena_adopt(cel_arena *into, cel_arena *from);

/* Appends to a list of notes. `text` must outlive the list. */
cel_status cel_note_add(cel_arena *arena, const cel_note **list, size_t offset, bool lost_data,
                        const char *text, cel_error *error);

/* The macros below return CEL_ERROR_MEMORY from the calling function when there is no room. */
#define CEL_NEED(pointer, error)                                                                   \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return CEL_NO_MEMORY(error);                                                           \
    } while (0)

#define CEL_NEW(arena, pointer, count, error)                                                      \
    CEL_NEED((pointer) = cel_alloc(arena, count, sizeof(typeof(*(pointer)))), error)

#define CEL_NEW_RAW(arena, pointer, count, error)                                                  \
    CEL_NEED((pointer) = cel_alloc_raw(arena, count, sizeof(typeof(*(pointer)))), error)

#define CEL_RESERVE(arena, items, capacity, needed, error)                                         \
    do {                                                                                           \
        void *cel_reserved =                                                                       \
            cel_reserve(arena, items, &(capacity), needed, sizeof(typeof(*(items))));              \
        CEL_NEED(cel_reserved, error);                                                             \
        (items) = cel_reserved;                                                                    \
    } while (0)

/* A growing array; zeroed means empty. */
#define CEL_LIST(type)                                                                             \
    struct {                                                                                       \
        typeof(type) *items;                                                                       \
        size_t count, capacity;                                                                    \
    }

#define CEL_PUSH(arena, list, item, error)                                                         \
    do {                                                                                           \
        CEL_RESERVE(arena, (list).items, (list).capacity, (list).count + 1, error);                \
        (list).items[(list).count] = (item);                                                       \
        (list).count++;                                                                            \
    } while (0)

#endif
