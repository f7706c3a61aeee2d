#ifndef CEL_RUNTIME_SLOTS_H
#define CEL_RUNTIME_SLOTS_H

#include "runtime/runtime.h"

/* NULL for a stale handle. */
static inline cel_slot *cel_slot_of(const cel_runtime *runtime, cel_sprite sprite) {
    unsigned index = sprite.id % CEL_MOST_SLOTS;
    bool live = index < runtime->options.slot_count && runtime->slots[index].id == sprite.id;
    return live && sprite.id ? &runtime->slots[index] : NULL;
}

static inline cel_holding *cel_holding_of(const cel_runtime *runtime, const cel_slot *slot) {
    return &runtime->holdings[slot->id % CEL_MOST_SLOTS];
}

/* A sprite that holds nothing yet. */
cel_status cel_slot_open(cel_runtime *runtime, unsigned flags, cel_slot **slot);

/* Replaces the slot's attributes with those that CEL_SPRITE_* flags stand for. */
void cel_slot_set_flags(cel_slot *slot, unsigned flags);

#endif
