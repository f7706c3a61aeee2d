/* What changes in every frame: positions and animations. */
#include "runtime/slots.h"
#include "sprite/place.h"

cel_status cel_sprite_move(cel_runtime *runtime, cel_sprite sprite, int x, int y) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    if (!cel_fits_16_bits(x) || !cel_fits_16_bits(y))
        return CEL_ERROR_ARGUMENT;
    slot->x = (int16_t)x;
    slot->y = (int16_t)y;
    return CEL_OK;
}

cel_status cel_sprite_set_z(cel_runtime *runtime, cel_sprite sprite, int z) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    if (!cel_fits_16_bits(z))
        return CEL_ERROR_ARGUMENT;
    runtime->unsorted |= slot->z != z;
    slot->z = (int16_t)z;
    return CEL_OK;
}

void cel_slot_refresh(cel_slot *slot, const cel_holding *holding) {
    const cel_art *art = holding->art;
    size_t cell = holding->cell;
    slot->plain_cell = NULL;
    slot->plain_x = slot->plain_y = 0;

    if (slot->player.sequence) {
        const cel_nanr_frame *frame = cel_player_frame(&slot->player);
        if (!frame || !art->plays_own_cells || !cel_frame_only_moves(slot->player.sequence, frame))
            return;
        cell = frame->index;
        slot->plain_x = frame->x;
        slot->plain_y = frame->y;
    }
    if (art && cell < art->cell_count && !holding->transformed && !holding->reserved &&
        !(slot->attributes.attr0 & CEL_ATTR0_DOUBLE))
        slot->plain_cell = &art->cells[cell];
}

[[gnu::noinline]] static void step_slot(const cel_runtime *runtime, cel_slot *slot,
                                        uint32_t ticks) {
    const cel_nanr_sequence *sequence = slot->player.sequence;
    int old_cell = sequence->frames[slot->player.frame].index;
    cel_player_advance(&slot->player, ticks);
    const cel_nanr_frame *frame = &sequence->frames[slot->player.frame];
    if (!slot->plain_cell || !cel_frame_only_moves(sequence, frame)) {
        cel_slot_refresh(slot, cel_holding_of(runtime, slot));
        return;
    }
    slot->plain_cell += frame->index - old_cell;
    slot->plain_x = frame->x;
    slot->plain_y = frame->y;
}

/* Backward, to start among the slots that the last commit left in the cache. */
void cel_runtime_tick(cel_runtime *runtime, uint16_t ticks) {
    cel_slot *slots = runtime->slots;
    for (const uint16_t *first = runtime->order, *index = first + runtime->live_count;
         index > first;) {
        cel_slot *slot = &slots[*--index];
        if (!slot->player.sequence)
            continue;
        uint32_t time = (uint32_t)ticks * slot->speed + slot->fraction;
        slot->fraction = (uint8_t)(time % CEL_NORMAL_SPEED);
        if (cel_player_stay(&slot->player, time / CEL_NORMAL_SPEED))
            continue;
        step_slot(runtime, slot, time / CEL_NORMAL_SPEED);
    }
}
