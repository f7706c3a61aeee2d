#ifndef CEL_RUNTIME_SLOTS_H
#define CEL_RUNTIME_SLOTS_H

#include "runtime/runtime.h"

/* NULL for a stale handle. */
static inline cel_slot *cel_slot_of(const cel_runtime *runtime, cel_sprite sprite) {
    unsigned index = sprite.id % CEL_MOST_SLOTS;
    bool live = index < runtime->options.slot_count && runtime->slots[index].id == sprite.id;
    return live && sprite.id ? &runtime->slots[index] : NULL;
}

/* Declares `slot`, or returns from the calling function. */
#define CEL_FIND_SLOT(slot, runtime, sprite)                                                       \
    cel_slot *const slot = cel_slot_of(runtime, sprite);                                           \
    if (!(slot))                                                                                   \
    return CEL_ERROR_STALE

static inline cel_holding *cel_holding_of(const cel_runtime *runtime, const cel_slot *slot) {
    return &runtime->holdings[slot->id % CEL_MOST_SLOTS];
}

/* A sprite that holds nothing yet. */
cel_status cel_slot_open(cel_runtime *runtime, unsigned flags, cel_slot **opened);

/* Works out `plain_cell` anew. To be called after any change to what the sprite shows. */
void cel_slot_refresh(cel_slot *slot, const cel_holding *holding);

/* See cel_palettes_bind. */
cel_status cel_slot_bind(cel_runtime *runtime, cel_slot *slot, uint32_t rows,
                         const cel_nclr *palette, int forced);

/* Replaces the slot's attributes with those that CEL_SPRITE_* flags stand for. */
void cel_slot_set_flags(cel_slot *slot, unsigned flags);

#endif
