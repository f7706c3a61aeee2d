/* A map from text to numbers. Hosted builds only. */
#ifndef CEL_BASE_TABLE_H
#define CEL_BASE_TABLE_H

#include "base/arena.h"

/* Zeroed means empty. */
typedef struct cel_table {
    struct cel_table_slot *slots;
    size_t count, capacity;
} cel_table;

#define CEL_TABLE_ABSENT UINT32_MAX

uint32_t cel_table_get(const cel_table *table, const char *key);

/* Adds the key, which must outlive the table, or replaces its value. */
cel_status cel_table_set(cel_table *table, const char *key, uint32_t value, cel_arena *arena,
                         cel_error *error);

static inline bool cel_table_has(const cel_table *table, const char *key) {
    return cel_table_get(table, key) != CEL_TABLE_ABSENT;
}

#endif
