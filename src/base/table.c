#include "base/table.h"

#include <xxhash.h>

typedef struct cel_table_slot {
    const char *key;
    uint32_t hash, value;
} slot;

static uint32_t hash_of(const char *key) {
    return (uint32_t)XXH3_64bits(key, strlen(key));
}

/* The slot that holds the key, or the free one where it belongs. */
static slot *probe(const cel_table *table, const char *key, uint32_t hash) {
    for (size_t at = hash;; at++) {
        slot *found = &table->slots[at & (table->capacity - 1)];
        if (!found->key || (found->hash == hash && strcmp(found->key, key) == 0))
            return found;
    }
}

uint32_t cel_table_get(const cel_table *table, const char *key) {
    const slot *found = table->count ? probe(table, key, hash_of(key)) : NULL;
    return found && found->key ? found->value : CEL_TABLE_ABSENT;
}

static cel_status grow(cel_table *table, cel_arena *arena, cel_error *error) {
    cel_table larger = {.count = table->count, .capacity = CEL_MAX(table->capacity * 4, 16)};
    CEL_NEW(arena, larger.slots, larger.capacity, error);
    for (size_t i = 0; i < table->capacity; i++) {
        slot old = table->slots[i];
        if (old.key)
            *probe(&larger, old.key, old.hash) = old;
    }
    *table = larger;
    return CEL_OK;
}

cel_status cel_table_set(cel_table *table, const char *key, uint32_t value, cel_arena *arena,
                         cel_error *error) {
    if (table->count >= table->capacity / 4 * 3)
        CEL_TRY(grow(table, arena, error));
    uint32_t hash = hash_of(key);
    slot *found = probe(table, key, hash);
    table->count += !found->key;
    *found = (slot){key, hash, value};
    return CEL_OK;
}
