#include "edit/swatch.h"

#include "edit/piece.h"

enum {
    SLOTS = 16
};

static bool is_used(const cel_swatch *swatch, unsigned number) {
    return cel_number_set_has(&swatch->used, number);
}

static bool is_offered(const cel_swatch *swatch, unsigned number) {
    return cel_number_set_has(&swatch->offered, number);
}

/*
 * What the console shows for a colour that the file does not give is anyone's guess. So is what it
 * shows in the file's own slots, when the game evidently loads the file into others.
 */
static void offer_colors(cel_swatch *swatch, cel_bytes used) {
    size_t slot_bytes = swatch->palette.count / SLOTS / 8;
    /* Often the last picture used the same. */
    cel_number_set padded = {};
    memcpy(padded.bits, used.data, used.size);
    if (swatch->is_indexed && memcmp(&padded, &swatch->used, sizeof padded) == 0)
        return;
    swatch->offered = swatch->used = padded;
    for (size_t slot = 0; slot < SLOTS; slot++) {
        bool loaded = !swatch->moved_slots || swatch->moved_slots >> slot & 1;
        size_t start = slot * slot_bytes, end = start + slot_bytes;
        for (size_t at = start; at < end; at++)
            loaded |= swatch->used.bits[at] > (at == 0); /* number 0 is no colour */
        for (size_t at = start; loaded && at < end; at++)
            swatch->offered.bits[at] |= swatch->stored.bits[at];
    }
}

static unsigned chain_of(cel_key key) {
    return (key * 0x9E3779B1u >> 16) % CEL_SWATCH_CHAINS;
}

static const void *layout_of(const cel_edit_set *set) {
    if (set->cells)
        return set->cells->cells;
    return set->screen ? set->screen->entries : NULL;
}

static const void *colors_of(const cel_edit_set *set) {
    return set->palette ? set->palette->colors : NULL;
}

void cel_swatch_load(cel_swatch *swatch, const cel_edit_set *set, const cel_edit_set *files) {
    if (cel_swatch_is_of(swatch, set, files))
        return;
    cel_graphics graphics = cel_set_graphics(files);
    const cel_palette *palette = &swatch->palette;
    cel_palette_resolve(&graphics, &swatch->palette);
    swatch->set = set;
    swatch->layout = layout_of(files);
    swatch->colors = colors_of(files);
    swatch->grey = !files->palette;
    swatch->one_row = files->screen ? files->screen->kind == CEL_NSCR_AFFINE : !files->cells;
    swatch->is_indexed = false;
    for (size_t number = 0; number < palette->count; number++)
        swatch->keys[number] = cel_swatch_key(swatch, palette->colors[number]);
    swatch->keys[0] = CEL_KEY_CLEAR;
}

bool cel_swatch_is_of(const cel_swatch *swatch, const cel_edit_set *set,
                      const cel_edit_set *files) {
    return swatch->set == set && swatch->layout == layout_of(files) &&
           swatch->colors == colors_of(files);
}

static void index_colors(cel_swatch *swatch, const cel_nclr *file) {
    const cel_palette *palette = &swatch->palette;
    swatch->moved_slots = 0;
    for (size_t slot = 0; file && slot < SLOTS; slot++) {
        size_t start = slot * palette->count / SLOTS;
        if (palette->stored[start] != cel_nclr_stored_index(file, start))
            swatch->moved_slots |= 1u << slot;
    }
    swatch->stored = (cel_number_set){};
    memset(swatch->chains, 0, sizeof swatch->chains);
    for (uint16_t number = (uint16_t)palette->count; --number;) {
        if (!file || palette->stored[number] >= 0)
            cel_number_set_add(&swatch->stored, number);
        uint16_t *head = &swatch->chains[chain_of(swatch->keys[number])];
        swatch->next[number] = *head;
        *head = number;
    }
}

void cel_swatch_offer(cel_swatch *swatch, const cel_edit_set *set, const cel_edit_set *files,
                      cel_bytes used) {
    cel_swatch_load(swatch, set, files);
    if (!swatch->is_indexed)
        index_colors(swatch, files->palette);
    offer_colors(swatch, used);
    swatch->is_indexed = true;
}

int cel_swatch_find(const cel_swatch *swatch, unsigned depth, unsigned row, cel_key key,
                    unsigned hint) {
    if (key == CEL_KEY_CLEAR)
        return 0;
    unsigned start = cel_swatch_row_start(swatch, depth, row), size = 1u << depth;
    hint &= size - 1;
    if (hint && swatch->keys[start + hint] == key && is_offered(swatch, start + hint))
        return (int)hint;
    int found = -1;
    for (unsigned number = swatch->chains[chain_of(key)]; number && number < start + size;
         number = swatch->next[number]) {
        if (number <= start || swatch->keys[number] != key || !is_offered(swatch, number))
            continue;
        if (is_used(swatch, number))
            return (int)(number - start);
        found = found < 0 ? (int)(number - start) : found;
    }
    return found;
}

int cel_swatch_find_only(const cel_swatch *swatch, unsigned depth, unsigned row, cel_key key) {
    if (key == CEL_KEY_CLEAR)
        return 0;
    unsigned start = cel_swatch_row_start(swatch, depth, row), end = start + (1u << depth);
    int found = -1;
    for (unsigned number = swatch->chains[chain_of(key)]; number && number < end;
         number = swatch->next[number]) {
        if (number <= start || swatch->keys[number] != key)
            continue;
        if (found >= 0 || !is_offered(swatch, number))
            return -1;
        found = (int)(number - start);
    }
    return found;
}

int cel_swatch_find_row(const cel_swatch *swatch, unsigned depth, unsigned preferred, cel_key key) {
    if (cel_swatch_find(swatch, depth, preferred, key, 0) >= 0)
        return (int)preferred;
    unsigned end = cel_swatch_row_count(swatch, depth) << depth;
    for (unsigned number = swatch->chains[chain_of(key)]; number && number < end;
         number = swatch->next[number])
        if (swatch->keys[number] == key && number % (1u << depth) && is_offered(swatch, number))
            return (int)(number >> depth);
    return -1;
}

cel_key cel_swatch_nearest(const cel_swatch *swatch, unsigned depth, unsigned row, cel_key key) {
    if (cel_swatch_find(swatch, depth, row, key, 0) >= 0)
        return key;
    unsigned start = cel_swatch_row_start(swatch, depth, row);
    cel_key nearest = CEL_KEY_CLEAR;
    uint32_t least = UINT32_MAX;
    for (unsigned number = start + 1; number < start + (1u << depth); number++) {
        uint32_t distance =
            cel_color_distance(cel_key_color(key), cel_key_color(swatch->keys[number]));
        if (distance < least && is_offered(swatch, number)) {
            least = distance;
            nearest = swatch->keys[number];
        }
    }
    return nearest;
}
