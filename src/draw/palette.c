/* Which colour of the NCLR each colour number shows. */
#include "draw/draw.h"
#include "sprite/colors.h"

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
            for (size_t n = 0; n < cell->obj_count; n++)
                if (cel_obj_shows(cell->objs[n])) {
                    used.slots |= 1u << cel_obj_palette(cell->objs[n]);
                    used.depth = CEL_MAX(used.depth, cel_obj_depth(cell->objs[n]));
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

static void fill_grey(unsigned depth, cel_palette *palette) {
    for (size_t i = 0; i < palette->count; i++) {
        uint8_t level = (uint8_t)(depth == 8 ? i : i % 16 * 17);
        palette->colors[i] = (cel_rgba){level, level, level, 255};
        palette->stored[i] = -1;
    }
}

void cel_palette_resolve(const cel_graphics *graphics, cel_palette *palette) {
    const cel_nclr *nclr = graphics->palette;
    usage used = find_usage(graphics);
    bool extended = used.depth == 8 && cel_graphics_extended(graphics);
    unsigned count = extended ? CEL_NCLR_MOST_COLORS : 256;
    palette->count = count;
    if (!nclr) {
        fill_grey(used.depth, palette);
        return;
    }
    unsigned row = used.depth == 8 ? 0 : graphics->palette_row % SLOTS;
    uint16_t turned = (uint16_t)(used.slots << row | used.slots >> (SLOTS - row));
    cel_slot_colors slots = cel_slot_colors_of(nclr, turned, count / SLOTS);
    for (unsigned i = 0; i < count; i++) {
        int stored = cel_slot_colors_index(&slots, (i + 16 * row) & (count - 1));
        palette->stored[i] = (int16_t)stored;
        palette->colors[i] = cel_color_widen(stored < 0 ? 0 : nclr->colors[stored]);
    }
}
