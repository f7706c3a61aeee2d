#include "edit/swatch.h"

#include "edit/piece.h"

static bool is_used(const cel_swatch *swatch, unsigned number) {
    return swatch->used && cel_number_set_has(swatch->used, number);
}

static bool is_offered(const cel_swatch *swatch, unsigned number) {
    return cel_number_set_has(&swatch->offered, number);
}

/*
 * What the console shows for a colour that the file does not give is anyone's guess. So is what it
 * shows in the file's own slots, when the game evidently loads the file into others.
 */
static void offer_colors(cel_swatch *swatch, const cel_nclr *file) {
    const cel_palette *palette = &swatch->palette;
    unsigned slot_size = (unsigned)palette->count / 16, moved = 0, used = 0;
    for (unsigned start = 0; file && start < palette->count; start += slot_size)
        if (palette->stored[start] != cel_nclr_stored_index(file, start))
            moved |= 1u << start / slot_size;
    for (unsigned number = 1; moved && number < palette->count; number++)
        used |= (unsigned)is_used(swatch, number) << number / slot_size;
    swatch->offered = swatch->used ? *swatch->used : (cel_number_set){0};
    for (unsigned number = 0; number < palette->count; number++)
        if (!file ||
            (palette->stored[number] >= 0 && (!moved || (moved | used) >> number / slot_size & 1)))
            cel_number_set_add(&swatch->offered, number);
}

static unsigned chain_of(cel_key key) {
    return (key * 0x9E3779B1u >> 16) % CEL_SWATCH_CHAINS;
}

void cel_swatch_load(cel_swatch *swatch, const cel_edit_set *set, const cel_number_set *used) {
    cel_graphics graphics = cel_set_graphics(set);
    cel_palette_resolve(&graphics, &swatch->palette);
    swatch->used = used;
    swatch->grey = !set->palette;
    swatch->one_row = set->screen ? set->screen->kind == CEL_NSCR_AFFINE : !set->cells;
    for (size_t i = 0; i < swatch->palette.count; i++)
        swatch->keys[i] = cel_swatch_key(swatch, swatch->palette.colors[i]);
    swatch->keys[0] = CEL_KEY_CLEAR;
    offer_colors(swatch, set->palette);
    memset(swatch->chains, 0, sizeof swatch->chains);
    for (uint16_t number = (uint16_t)swatch->palette.count; --number;)
        if (is_offered(swatch, number)) {
            uint16_t *head = &swatch->chains[chain_of(swatch->keys[number])];
            swatch->next[number] = *head;
            *head = number;
        }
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
        if (number <= start || swatch->keys[number] != key)
            continue;
        if (is_used(swatch, number))
            return (int)(number - start);
        found = found < 0 ? (int)(number - start) : found;
    }
    return found;
}

int cel_swatch_find_row(const cel_swatch *swatch, unsigned depth, unsigned preferred, cel_key key) {
    if (cel_swatch_find(swatch, depth, preferred, key, 0) >= 0)
        return (int)preferred;
    for (unsigned row = 0; row < cel_swatch_row_count(swatch, depth); row++)
        if (cel_swatch_find(swatch, depth, row, key, 0) >= 0)
            return (int)row;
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
