/* The sprite-list builder: from slots to OAM entries. */
#include "runtime/build.h"

#include "runtime/slots.h"

#include "sprite/place.h"

static bool in_front(const cel_slot *a, const cel_slot *b) {
    if (a->panel != b->panel)
        return b->panel;
    return a->z != b->z ? a->z < b->z : a->id < b->id;
}

/* By insertion, since few sprites change places from one frame to the next. */
static void sort_slots(cel_runtime *runtime) {
    uint16_t *order = runtime->order;
    for (unsigned i = 1; i < runtime->live_count; i++) {
        uint16_t moving = order[i];
        unsigned at = i;
        for (; at && in_front(&runtime->slots[moving], &runtime->slots[order[at - 1]]); at--)
            order[at] = order[at - 1];
        order[at] = moving;
    }
    runtime->unsorted = false;
}

/* Most sprites only move and mirror, which takes no arithmetic to speak of. */
CEL_INLINE cel_shortage add_piece(cel_draft *draft, const cel_slot *slot,
                                  const cel_holding *holding, const cel_art_obj *piece) {
    cel_obj obj = piece->obj;
    int x = slot->plain_x + piece->x, y = slot->plain_y + piece->y;
    unsigned flips = slot->attributes.attr1 & (CEL_ATTR1_FLIP_X | CEL_ATTR1_FLIP_Y);
    if (flips) {
        obj.attr1 ^= (uint16_t)flips;
        x = cel_mirrored(x, piece->width, flips & CEL_ATTR1_FLIP_X);
        y = cel_mirrored(y, piece->height, flips & CEL_ATTR1_FLIP_Y);
    }
    x += slot->x;
    y += slot->y;
    if (!cel_is_on_screen(x, y, piece->width, piece->height))
        return CEL_SHORT_OF_NOTHING;
    if (draft->next_entry == draft->end_entry)
        return CEL_SHORT_OF_ENTRIES;
    cel_draft_entry *entry = &draft->entries[draft->next_entry++];
    entry->cell = slot->plain_cell;
    cel_draft_entry_fill(entry, slot, holding, obj, x, y);
    return CEL_SHORT_OF_NOTHING;
}

/* Out of line, so that the loop over sprites of one OBJ keeps its values in registers. */
[[gnu::noinline]] static cel_status add_sprite(cel_runtime *runtime, cel_draft *draft,
                                               cel_slot *slot) {
    const cel_holding *holding = cel_holding_of(runtime, slot);
    const cel_art_cell *cell = slot->plain_cell;
    unsigned entry = draft->next_entry, matrix = draft->next_matrix;
    cel_shortage shortage = cell ? CEL_SHORT_OF_NOTHING : cel_draft_add_posed(draft, slot, holding);
    for (size_t i = 0; cell && i < cell->piece_count && !shortage; i++)
        shortage = add_piece(draft, slot, holding, &cell->pieces[i]);
    if (!shortage)
        return CEL_OK;
    if (!runtime->options.drop_excess)
        return cel_runtime_short_of(runtime, shortage);
    draft->next_entry = entry;
    draft->next_matrix = matrix;
    draft->dropped++;
    return CEL_OK;
}

cel_status cel_draft_build(cel_runtime *runtime, cel_draft *drafts) {
    for (unsigned i = 0; i < runtime->display_count; i++) {
        const cel_display *display = &runtime->displays[i];
        cel_draft *draft = &drafts[i];
        draft->next_entry = display->first_entry;
        draft->end_entry = display->end_entry;
        draft->first_matrix = draft->next_matrix = display->first_entry / 4;
        draft->end_matrix = display->end_entry / 4;
        draft->dropped = 0;
        draft->placer.affine = false;
        draft->turn.angle = -1;
    }
    if (runtime->unsorted)
        sort_slots(runtime);
    for (const uint16_t *index = runtime->order, *end = index + runtime->live_count; index < end;
         index++) {
        cel_slot *slot = &runtime->slots[*index];
        cel_draft *draft = slot->display ? drafts + 1 : drafts;
        const cel_art_cell *cell = slot->plain_cell;
        unsigned first = draft->next_entry;
        if (!cell || cell->piece_count != 1 ||
            add_piece(draft, slot, &runtime->holdings[*index], cell->pieces))
            CEL_TRY(add_sprite(runtime, draft, slot));
        slot->first_entry = (uint8_t)first;
        slot->end_entry = (uint8_t)draft->next_entry;
    }
    return CEL_OK;
}
