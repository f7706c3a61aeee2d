/*
 * The runtime's state. The interrupt handler acts only while `ready` is set, and then touches only
 * the members marked "handler". All other code withdraws the frame before it changes one of those,
 * or memory that the handler has yet to send.
 */
#ifndef CEL_RUNTIME_RUNTIME_H
#define CEL_RUNTIME_RUNTIME_H

#include "base/error.h"
#include "runtime/bits.h"

#include <celkit/runtime.h>

enum {
    CEL_ENTRIES = 128,
    CEL_CACHE_LINE = 32,
    CEL_NO_BLOCK = 0xFFFF,
    CEL_UNPLACED = 0xFFFF,
    /* Palette rows 0 to 15 are the 16-colour banks, and 16 to 31 the extended palettes. */
    CEL_ROWS = 32,
    CEL_EXTENDED_ROW = 16,
    CEL_SCATTERED = 16,

    CEL_NORMAL_SPEED = 256,
    CEL_ALL_SPRITE_FLAGS = 0x1FF,
};

/* An OBJ of some art. Its tile number counts from the start of the tiles that its cell uses. */
typedef struct cel_art_obj {
    cel_obj obj; /* not affine, not hidden, and with x and y zero */
    int16_t x, y;
    uint8_t width, height;
} cel_art_obj;

typedef struct cel_art_cell {
    cel_art_obj *pieces;
    size_t piece_count;
    cel_bytes tiles;          /* when streamed */
    uint16_t likely_block[2]; /* where each display had those last */
    bool joined;              /* see cel_placer_init */
} cel_art_cell;

struct cel_art {
    const cel_runtime *runtime;
    cel_art_cell *cells;
    size_t cell_count;
    cel_rig rig;
    const cel_nanr_sequence *sequences;
    size_t sequence_count;
    cel_bytes tiles; /* of all cells; empty when they are streamed */
    const cel_nclr *palette;
    uint32_t rows;        /* a bit for each palette row that pieces use */
    uint16_t users[2];    /* sprites on each display */
    bool plays_own_cells; /* every frame of every sequence names one of `cells` */
};

/* A run of tile memory, and the bytes that belong in it. */
typedef struct cel_block {
    cel_bytes source; /* empty while the record is free */
    const cel_art_cell
        *cell;             /* if streamed: then it has no users, and stays while frames show it */
    uint16_t first, count; /* units; `first` is CEL_UNPLACED until the block has a place */
    uint16_t users;
    uint16_t next_free;
    bool seen; /* in the frame that is being built */
} cel_block;

typedef struct cel_unit {
    const uint8_t *source;
    uint16_t size; /* less than a whole unit at the end of a block */
    uint16_t block;
} cel_unit;

typedef struct cel_tile_memory {
    unsigned first, end; /* the runtime's units */
    cel_block *blocks;
    unsigned block_count; /* one past the highest record ever used */
    uint16_t free_block;
    uint8_t display;
    cel_bits used;
    cel_bits stale;            /* changed since the last commit */
    cel_bits sending;          /* handler: has yet to arrive */
    cel_bits wanted;           /* handler: read by the committed frame */
    cel_bits shown;            /* handler: read by the frame on screen */
    cel_unit units[CEL_UNITS]; /* handler */
} cel_tile_memory;

typedef struct cel_palette_memory {
    uint16_t *colors[2]; /* handler: 16 rows of 16 colours; 16 of 256, or NULL */
    uint32_t users[CEL_ROWS];
    uint32_t available;
    uint32_t filled; /* has held colours */
    uint32_t stale;
    uint32_t sending; /* handler */
} cel_palette_memory;

typedef struct cel_oam_entry {
    uint32_t attr01;
    uint16_t attr2;
    int16_t matrix; /* a quarter of one */
} cel_oam_entry;

typedef union cel_oam {
    cel_oam_entry entries[CEL_ENTRIES];
    uint16_t halfwords[CEL_ENTRIES * 4];
} cel_oam;

typedef struct cel_display {
    cel_oam shadow;                /* handler */
    unsigned send_first, send_end; /* handler: the entries of the shadow that changed */
    unsigned first_entry, end_entry;
    cel_engine_usage usage; /* what the last commit needed */
    cel_engine_id engine;
    cel_palette_memory palettes;
    cel_tile_memory tiles;
} cel_display;

/* All that a frame reads of a sprite that only moves: two cache lines on the ARM9. */
typedef struct cel_slot {
    _Alignas(CEL_CACHE_LINE) cel_obj attributes; /* of the whole sprite; see cel_sprite_write */
    uint8_t forced0, forced2; /* upper bits of attr0 and attr2 that replace each OBJ's own */
    int16_t x, y, z;
    uint16_t block; /* CEL_NO_BLOCK for streamed art */
    uint32_t id;    /* 0 while the slot is free */
    int16_t plain_x, plain_y;
    cel_art_cell *plain_cell; /* with those, all that shows; NULL when it is not that simple */

    uint8_t bank_shift; /* see cel_banks_shift */
    uint8_t display;
    bool panel;
    uint8_t first_entry, end_entry;
    uint8_t fraction; /* of a tick */
    uint16_t speed;
    cel_player player;
} cel_slot;

_Static_assert(sizeof(cel_slot) == 64, "a slot record has 64 bytes");

/* The palette banks that a sprite holds. */
typedef struct cel_banks {
    const cel_nclr *palette;
    uint32_t rows;
    uint8_t of_row[CEL_ROWS];
} cel_banks;

/* The rest of a sprite. */
typedef struct cel_holding {
    cel_art *art; /* NULL until a reserved sprite is placed */
    int32_t scale_x, scale_y;
    uint16_t angle;
    uint16_t cell;               /* shown when no sequence plays */
    uint16_t width, height;      /* of a placed picture, whose origin is its centre */
    struct cel_picture *picture; /* of a reserved sprite, in the pool */
    cel_banks banks;
    bool reserved, transformed;
    bool one_slot; /* attr2 picks the slot of the NCLR that all pieces use */
} cel_holding;

typedef struct cel_pool {
    uint8_t *start, *end;
    struct cel_pool_header *first;
} cel_pool;

struct cel_runtime {
    cel_runtime_options options; /* with the defaults filled in */
    cel_display *displays;       /* one for each engine in use */
    unsigned display_count;
    cel_slot *slots;
    cel_holding *holdings;
    uint16_t *order; /* the live slots, then the free ones */
    unsigned live_count;
    bool unsorted;
    uint32_t serial;
    unsigned unit_shift;
    cel_pool pool;
    cel_shortage shortage;
    volatile bool ready;
    volatile uint32_t vblanks, sent;
};

/* Keeps the compiler from moving memory accesses across a change of `ready`. */
static inline void cel_runtime_set_ready(cel_runtime *runtime, bool ready) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    runtime->ready = ready;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

static inline cel_status cel_runtime_short_of(cel_runtime *runtime, cel_shortage shortage) {
    runtime->shortage = shortage;
    return CEL_ERROR_FULL;
}

/* NULL for an engine that the runtime does not use. */
cel_display *cel_runtime_display(const cel_runtime *runtime, cel_engine_id engine);

static inline bool cel_fits_16_bits(int32_t value) {
    return value >= INT16_MIN && value <= INT16_MAX;
}

#endif
