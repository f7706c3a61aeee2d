#include "video/cache.h"

enum {
    LINE_BYTES = 32
};

typedef struct cel_cleaned_line {
    uintptr_t number;
    uint32_t known; /* a bit for each byte; 0 in a free entry */
    uint8_t bytes[LINE_BYTES];
} line;

static uint32_t byte_bits(size_t first, size_t count) {
    return UINT32_MAX >> (LINE_BYTES - count) << first;
}

/* The line's entry, or the free one that it would take. */
static line *find(const cel_cleaned *cleaned, uintptr_t number) {
    size_t at = (size_t)(number * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    for (;; at++) {
        line *entry = &cleaned->lines[at & (cleaned->capacity - 1)];
        if (!entry->known || entry->number == number)
            return entry;
    }
}

static cel_status grow(cel_cleaned *cleaned, cel_arena *arena, cel_error *error) {
    cel_cleaned larger = {NULL, cleaned->count, CEL_MAX(cleaned->capacity * 2, 256)};
    CEL_NEW(arena, larger.lines, larger.capacity, error);
    for (size_t i = 0; i < cleaned->capacity; i++)
        if (cleaned->lines[i].known)
            *find(&larger, cleaned->lines[i].number) = cleaned->lines[i];
    *cleaned = larger;
    return CEL_OK;
}

cel_status cel_cleaned_add(cel_cleaned *cleaned, cel_bytes memory, cel_arena *arena,
                           cel_error *error) {
    for (size_t done = 0, count; done < memory.size; done += count) {
        if (cleaned->count >= cleaned->capacity / 2)
            CEL_TRY(grow(cleaned, arena, error));
        uintptr_t address = (uintptr_t)(memory.data + done);
        size_t first = address % LINE_BYTES;
        count = CEL_MIN(LINE_BYTES - first, memory.size - done);
        line *entry = find(cleaned, address / LINE_BYTES);
        cleaned->count += !entry->known;
        entry->number = address / LINE_BYTES;
        entry->known |= byte_bits(first, count);
        memcpy(entry->bytes + first, memory.data + done, count);
    }
    return CEL_OK;
}

bool cel_cleaned_read(const cel_cleaned *cleaned, const uint8_t *memory, unsigned size,
                      uint8_t *unit) {
    static const line never_cleaned = {};
    const line *entry =
        cleaned->count ? find(cleaned, (uintptr_t)memory / LINE_BYTES) : &never_cleaned;
    size_t first = (uintptr_t)memory % LINE_BYTES;
    bool fresh = !(byte_bits(first, size) & ~entry->known);
    for (unsigned i = 0; i < size; i++) {
        unit[i] = entry->bytes[first + i];
        fresh = fresh && unit[i] == memory[i];
    }
    return fresh;
}
