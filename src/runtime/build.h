#ifndef CEL_RUNTIME_BUILD_H
#define CEL_RUNTIME_BUILD_H

#include "runtime/art.h"

#include <celkit/engine.h>

typedef struct cel_draft_entry {
    uint32_t attr01; /* attr0, and attr1 above it */
    uint16_t attr2;  /* the tile number still counts from the start of the block */
    uint16_t block;  /* CEL_NO_BLOCK for a streamed cell */
    cel_art_cell *cell;
} cel_draft_entry;

/* A sprite's angle and scale, and the transform that they make. */
typedef struct cel_turn {
    int32_t angle; /* negative until the rest is set */
    int32_t scale_x, scale_y;
    cel_transform transform;
} cel_turn;

/* What one display is to show. */
typedef struct cel_draft {
    unsigned next_entry, end_entry;
    unsigned first_matrix, next_matrix, end_matrix;
    unsigned dropped;
    cel_placer placer; /* the last one used, if it is affine */
    cel_turn turn;     /* the last one used */
    cel_draft_entry entries[CEL_ENTRIES];
    cel_matrix matrices[CEL_ENTRIES / 4];
} cel_draft;

static inline bool cel_is_on_screen(int x, int y, int width, int height) {
    return x < CEL_DISPLAY_WIDTH && y < CEL_DISPLAY_HEIGHT && x + width > 0 && y + height > 0;
}

/* `obj` is the piece's own or a placed form of it. */
static inline void cel_draft_entry_fill(cel_draft_entry *entry, const cel_slot *slot,
                                        const cel_holding *holding, cel_obj obj, int x, int y) {
    unsigned attr0 = obj.attr0, attr2 = obj.attr2;
    if (slot->forced0 | slot->forced2) {
        attr0 ^= (attr0 ^ slot->attributes.attr0) & (unsigned)slot->forced0 << 8;
        attr2 ^= (attr2 ^ slot->attributes.attr2) & (unsigned)slot->forced2 << 8;
    }
    entry->attr01 =
        attr0 | ((unsigned)y & CEL_ATTR0_Y) | (obj.attr1 | ((unsigned)x & CEL_ATTR1_X)) << 16;
    if (slot->bank_shift == CEL_SCATTERED)
        attr2 = cel_attr_set((uint16_t)attr2, CEL_ATTR2_PALETTE,
                             holding->banks.of_row[cel_obj_row(obj)]);
    entry->attr2 = (uint16_t)(attr2 + ((unsigned)slot->bank_shift << 12));
    entry->block = slot->block;
}

/* Adds any sprite at all: scaled, turned, placed or made of several cells. */
cel_shortage cel_draft_add_posed(cel_draft *draft, const cel_slot *slot,
                                 const cel_holding *holding);

/* Sorts, poses and culls the sprites, into a draft for each display. */
cel_status cel_draft_build(cel_runtime *runtime, cel_draft *drafts);

#endif
