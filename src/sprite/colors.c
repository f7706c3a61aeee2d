#include "sprite/colors.h"

#include "base/util.h"

enum {
    SLOTS = 16,
    RUN = 16, /* colours that are always stored together */
};

cel_slot_colors cel_slot_colors_of(const cel_nclr *nclr, unsigned used, unsigned slot_size) {
    size_t stored_slots = CEL_MIN((nclr->color_count + slot_size - 1) / slot_size, SLOTS);
    cel_slot_colors slots = {nclr, slot_size, 0, (unsigned)stored_slots};
    for (unsigned slot = 0; used >> slot && stored_slots; slot++)
        if (used >> slot & 1 && cel_nclr_stored_index(nclr, slot * slot_size) < 0)
            slots.borrowing |= 1u << slot;
    /* When the whole file would fit over the used slots, that is where the game puts it. */
    if (slots.borrowing && !nclr->has_slots && used >> __builtin_ctz(used) >> stored_slots == 0)
        slots.borrowing = used;
    return slots;
}

int cel_slot_colors_index(const cel_slot_colors *slots, unsigned number) {
    unsigned slot = slots->slot_size == 16 ? number / 16 : number / 256;
    if (!(slots->borrowing >> slot & 1))
        return cel_nclr_stored_index(slots->nclr, number);
    unsigned lender = (slot - (unsigned)__builtin_ctz(slots->borrowing)) % slots->stored_slots;
    unsigned stored = lender * slots->slot_size + (number & (slots->slot_size - 1));
    return stored < slots->nclr->color_count ? (int)stored : -1;
}

void cel_slot_colors_read(const cel_slot_colors *slots, unsigned first, unsigned count,
                          uint16_t *colors) {
    for (unsigned number = first; number < first + count; number += RUN) {
        int index = cel_slot_colors_index(slots, number);
        size_t stored = index < 0 ? slots->nclr->color_count : (size_t)index;
        /* The hardware would take bit 15 for a sixth bit of green. */
        for (size_t end = stored + RUN; stored < end; stored++)
            *colors++ =
                stored < slots->nclr->color_count ? slots->nclr->colors[stored] & 0x7FFF : 0;
    }
}
