/* A set's palette, for finding the pixel value that gives a colour. */
#ifndef CEL_EDIT_SWATCH_H
#define CEL_EDIT_SWATCH_H

#include "base/util.h"

#include <celkit/edit.h>

/* A colour as the set can show it, so equal keys look the same: 0xFFBBGGRR, or one of these. */
typedef uint32_t cel_key;

enum {
    CEL_KEY_CLEAR,
    CEL_KEY_KEPT,
};

enum {
    CEL_SWATCH_CHAINS = 512
};

typedef struct cel_number_set {
    uint8_t bits[CEL_NCLR_MOST_COLORS / 8];
} cel_number_set;

static inline bool cel_number_set_has(const cel_number_set *set, unsigned number) {
    return set->bits[number / 8] >> number % 8 & 1;
}

static inline void cel_number_set_add(cel_number_set *set, unsigned number) {
    set->bits[number / 8] |= (uint8_t)(1u << number % 8);
}

typedef struct cel_swatch {
    cel_palette palette;
    cel_key keys[CEL_NCLR_MOST_COLORS]; /* by colour number; 0 is clear */
    /* The numbers, in rising chains by the hash of their key; 0 ends a chain. */
    uint16_t chains[CEL_SWATCH_CHAINS], next[CEL_NCLR_MOST_COLORS];
    cel_number_set used, offered;
    cel_number_set stored; /* the numbers that the file gives a colour */
    unsigned moved_slots;  /* a bit for each whose colours come from another slot of the file */
    /* What it was loaded from. The content of a file is never changed in place. */
    const cel_edit_set *set; /* NULL before the first load */
    const void *layout, *colors;
    bool is_indexed; /* it has `chains`, `stored` and `moved_slots` */
    bool grey;
    bool one_row; /* the picture's pieces cannot choose a row */
} cel_swatch;

/*
 * Gives the palette and keys, unless it has them. `files` is the set itself, or a copy of it from
 * another time.
 */
void cel_swatch_load(cel_swatch *swatch, const cel_edit_set *set, const cel_edit_set *files);
bool cel_swatch_is_of(const cel_swatch *swatch, const cel_edit_set *set, const cel_edit_set *files);
/*
 * Loads the swatch and readies it for finding colours. `used` is the start of a number set: those
 * to prefer, and to offer even if the file lacks them.
 */
void cel_swatch_offer(cel_swatch *swatch, const cel_edit_set *set, const cel_edit_set *files,
                      cel_bytes used);

/* The low 24 bits of the key for a colour 0x..BBGGRR. */
static inline uint32_t cel_key_channels(uint32_t color, bool grey) {
    uint32_t lost = grey ? 0 : 0x070707;
    return (color & 0xFFFFFF & ~lost) | (color >> 5 & lost);
}

static inline cel_key cel_swatch_key(const cel_swatch *swatch, cel_rgba color) {
    return 0xFF000000u | cel_key_channels(cel_load32((const uint8_t *)&color), swatch->grey);
}

static inline cel_rgba cel_key_color(cel_key key) {
    return (cel_rgba){(uint8_t)key, (uint8_t)(key >> 8), (uint8_t)(key >> 16), 255};
}

static inline unsigned cel_swatch_row_count(const cel_swatch *swatch, unsigned depth) {
    return swatch->one_row ? 1 : (unsigned)swatch->palette.count >> depth > 1 ? 16 : 1;
}

/* The colour number of value 0 of a row. */
static inline unsigned cel_swatch_row_start(const cel_swatch *swatch, unsigned depth,
                                            unsigned row) {
    return cel_swatch_row_count(swatch, depth) > 1 ? row << depth : 0;
}

static inline cel_key cel_swatch_at(const cel_swatch *swatch, unsigned depth, unsigned row,
                                    unsigned value) {
    return value ? swatch->keys[cel_swatch_row_start(swatch, depth, row) + value] : CEL_KEY_CLEAR;
}

/* The value that shows `key` in a row, `hint` if that does; 0 for clear; -1 when there is none. */
int cel_swatch_find(const cel_swatch *swatch, unsigned depth, unsigned row, cel_key key,
                    unsigned hint);

/* As cel_swatch_find, but also -1 when another value of the row shows the same. */
int cel_swatch_find_only(const cel_swatch *swatch, unsigned depth, unsigned row, cel_key key);

/* A row that has the colour, `preferred` if that does; -1 when there is none. */
int cel_swatch_find_row(const cel_swatch *swatch, unsigned depth, unsigned preferred, cel_key key);

/* The row's colour that is nearest to `key`; CEL_KEY_CLEAR when the row has no colours. */
cel_key cel_swatch_nearest(const cel_swatch *swatch, unsigned depth, unsigned row, cel_key key);

#endif
