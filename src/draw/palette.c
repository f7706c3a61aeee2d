/* Which colour of the NCLR each colour number shows. */
#include "draw/draw.h"

enum {
    SLOTS = 16
};

typedef struct usage {
    unsigned slots; /* a bit for each */
    unsigned depth;
} usage;

static usage find_usage(const cel_graphics *graphics) {
    usage used = {0, graphics->cells ? 4 : graphics->tiles->depth};
    if (graphics->cells) {
        for (size_t i = 0; i < graphics->cells->cell_count; i++) {
            const cel_ncer_cell *cell = &graphics->cells->cells[i];
            for (const cel_obj *obj = cell->objs; obj != cell->objs + cell->obj_count; obj++)
                if (cel_obj_shows(*obj)) {
                    used.slots |= 1u << cel_obj_palette(*obj);
                    used.depth = CEL_MAX(used.depth, cel_obj_depth(*obj));
                }
        }
    } else if (graphics->screen) {
        const cel_nscr *screen = graphics->screen;
        for (size_t i = 0; i < (size_t)screen->width * screen->height; i++)
            used.slots |= 1u << cel_attr_get(screen->entries[i], CEL_NSCR_PALETTE);
    }
    if (!used.slots || (used.depth == 8 && !cel_graphics_extended(graphics)))
        used.slots = used.depth == 8 ? 0 : 1;
    return used;
}

/* Fills the slots that are used although the file does not give them. */
static void fill_missing_slots(const cel_nclr *nclr, unsigned used, size_t slot_size,
                               cel_palette *palette) {
    unsigned missing = 0;
    for (size_t slot = 0; slot < SLOTS; slot++)
        if (used >> slot & 1 && palette->stored[slot * slot_size] < 0)
            missing |= 1u << slot;
    size_t stored_slots =
        cel_round_up(CEL_MIN(nclr->color_count, palette->count), slot_size) / slot_size;
    if (!missing || !stored_slots)
        return;
    if (!nclr->has_slots && used >> __builtin_ctz(used) >> stored_slots == 0)
        missing = used;
    size_t first = (size_t)__builtin_ctz(missing);
    for (size_t slot = first; slot < SLOTS; slot++)
        for (size_t i = 0; missing >> slot & 1 && i < slot_size; i++) {
            size_t stored = (slot - first) % stored_slots * slot_size + i;
            palette->stored[slot * slot_size + i] =
                (int16_t)(stored < nclr->color_count ? (int)stored : -1);
        }
}

void cel_palette_resolve(const cel_graphics *graphics, cel_palette *palette) {
    const cel_nclr *nclr = graphics->palette;
    usage used = find_usage(graphics);
    bool extended = used.depth == 8 && cel_graphics_extended(graphics);
    palette->count = extended ? CEL_NCLR_MOST_COLORS : 256;
    size_t first = used.depth == 8 ? 0 : graphics->palette_row * 16;
    for (size_t i = 0; i < palette->count; i++)
        palette->stored[i] =
            (int16_t)(nclr ? cel_nclr_stored_index(nclr, (first + i) & (palette->count - 1)) : -1);
    if (nclr)
        fill_missing_slots(nclr, used.slots, extended ? 256 : 16, palette);
    for (size_t i = 0; i < palette->count; i++) {
        uint8_t level = nclr ? 0 : (uint8_t)(used.depth == 8 ? i : i % 16 * 17);
        palette->colors[i] = nclr && palette->stored[i] >= 0
                                 ? cel_color_widen(nclr->colors[palette->stored[i]])
                                 : (cel_rgba){level, level, level, 255};
    }
}
