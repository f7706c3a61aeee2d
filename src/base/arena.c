#include "base/arena.h"

#include <celkit/limits.h>

#if __STDC_HOSTED__
#include <stdlib.h>
#else
#define realloc(memory, size) NULL
#define free(memory) ((void)(memory))
#endif

enum {
    ALIGNMENT = _Alignof(max_align_t),
    SHARED_BLOCK_BYTES = 32 * 1024,
/* Checked builds give every allocation a block, so that overruns show and each one can fail. */
#ifdef CEL_CHECKED_ARENA
    OWN_BLOCK_FROM = 0,
#else
    OWN_BLOCK_FROM = SHARED_BLOCK_BYTES / 4,
#endif
};

struct cel_arena_block {
    struct cel_arena_block *older;
    size_t size;
    _Alignas(ALIGNMENT) uint8_t bytes[];
};

cel_arena cel_arena_over(void *buffer, size_t size) {
    size_t skip = CEL_MIN((0 - (uintptr_t)buffer) % ALIGNMENT, size);
    uint8_t *start = (uint8_t *)buffer + skip;
    return (cel_arena){
        .next = start, .end = start + (size - skip) / ALIGNMENT * ALIGNMENT, .fixed = true};
}

/* Resizes the newest block, or adds one when `block` is NULL. */
static uint8_t *size_block(cel_arena *arena, struct cel_arena_block *block, size_t size) {
    size_t limit = arena->limit ? arena->limit : CEL_LIMIT_ARENA_BYTES;
    size_t others = arena->held - (block ? block->size : 0);
    if (arena->fixed || others > limit || size > limit - others)
        return NULL;
    struct cel_arena_block *older = block ? block->older : arena->blocks;
    struct cel_arena_block *sized = realloc(block, sizeof *block + size);
    if (!sized)
        return NULL;
    sized->older = older;
    sized->size = size;
    arena->blocks = sized;
    arena->held = others + size;
    return sized->bytes;
}

static size_t room(const cel_arena *arena) {
    return (uintptr_t)arena->end - (uintptr_t)arena->next;
}

void *cel_alloc_raw(cel_arena *arena, size_t count, size_t item_size) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        return NULL;
    size_t padded = cel_round_up(CEL_MAX(size, 1), ALIGNMENT);
    if (padded > room(arena)) {
        if (padded > OWN_BLOCK_FROM)
            return size_block(arena, NULL, size);
        uint8_t *shared = size_block(arena, NULL, SHARED_BLOCK_BYTES);
        if (!shared)
            return NULL;
        arena->next = shared;
        arena->end = shared + SHARED_BLOCK_BYTES;
    }
    arena->next += padded;
    return arena->next - padded;
}

void *cel_alloc(cel_arena *arena, size_t count, size_t item_size) {
    void *memory = cel_alloc_raw(arena, count, item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void *cel_duplicate(cel_arena *arena, const void *memory, size_t size) {
    void *copy = cel_alloc_raw(arena, size, 1);
    return copy && size ? memcpy(copy, memory, size) : copy;
}

void *cel_grow(cel_arena *arena, void *memory, size_t old_size, size_t new_size) {
    if (!memory || new_size > SIZE_MAX / 2)
        return cel_alloc_raw(arena, new_size, 1);
    if (new_size <= old_size)
        return memory;
    size_t old_padded = cel_round_up(CEL_MAX(old_size, 1), ALIGNMENT);
    size_t extra = cel_round_up(new_size, ALIGNMENT) - old_padded;
    struct cel_arena_block *newest = arena->blocks;
    bool owns_block = newest && newest->bytes == memory && newest->size == old_size &&
                      (uintptr_t)arena->end != (uintptr_t)memory + old_size;
    if (owns_block)
        return size_block(arena, newest, new_size);
    if ((uintptr_t)memory + old_padded == (uintptr_t)arena->next && extra <= room(arena)) {
        arena->next += extra;
        return memory;
    }
    void *larger = cel_alloc_raw(arena, new_size, 1);
    return larger ? memcpy(larger, memory, old_size) : NULL;
}

void *cel_reserve(cel_arena *arena, void *items, size_t *capacity, size_t needed,
                  size_t item_size) {
    if (items && needed <= *capacity)
        return items;
    size_t larger = CEL_MAX(CEL_MAX(needed, *capacity * 2), 8);
    size_t size;
    if (__builtin_mul_overflow(larger, item_size, &size))
        return NULL;
    items = cel_grow(arena, items, *capacity * item_size, size);
    if (items)
        *capacity = larger;
    return items;
}

void cel_arena_rewind(cel_arena *arena, cel_arena_mark mark) {
    while (arena->blocks != mark.state.blocks) {
        struct cel_arena_block *block = arena->blocks;
        arena->blocks = block->older;
        free(block);
    }
    *arena = mark.state;
}

void cel_arena_free(cel_arena *arena) {
    cel_arena_rewind(arena, (cel_arena_mark){{.limit = arena->limit, .fixed = arena->fixed}});
}

void cel_arena_adopt(cel_arena *into, cel_arena *from) {
    struct cel_arena_block **last = &from->blocks;
    while (*last)
        last = &(*last)->older;
    *last = into->blocks;
    into->blocks = from->blocks;
    into->held += from->held;
    *from = (cel_arena){.limit = from->limit};
}

cel_status cel_note_add(cel_arena *arena, const cel_note **list, size_t offset, bool lost_data,
                        const char *text, cel_error *error) {
    cel_note *note;
    CEL_NEW(arena, note, 1, error);
    *note = (cel_note){.offset = offset, .text = text, .lost_data = lost_data};
    while (*list)
        list = &((cel_note *)*list)->next;
    *list = note;
    return CEL_OK;
}
