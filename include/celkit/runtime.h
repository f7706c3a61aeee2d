/*
 * The sprite runtime: the same freestanding code runs on the ARM9 and on the host model. A frame is
 *
 *     change sprites;  cel_runtime_commit;  wait for the vertical blank;  cel_runtime_tick
 *
 * with cel_runtime_vblank in the interrupt handler, the only call that may interrupt the others.
 * A call that fails changes nothing. docs/runtime.md is the guide.
 */
#ifndef CELKIT_RUNTIME_H
#define CELKIT_RUNTIME_H

#include <celkit/nclr.h>
#include <celkit/port.h>
#include <celkit/sprite.h>

CEL_BEGIN_DECLS

#define CEL_MOST_SLOTS 4096
#define CEL_MOST_PLACED_SIDE 1024

/* The runtime's share of one engine. It leaves the rest alone, for libnds or anything else. */
typedef struct cel_engine_share {
    bool unused;
    uint8_t first_entry; /* of OAM; a multiple of 4, as each four entries hold a matrix */
    uint8_t entry_count; /* a multiple of 4; 0 means all that follow */
    uint16_t kept_banks; /* a bit for each 16-colour palette bank that is not the runtime's */
    /* Bytes of OBJ VRAM, in multiples of tile_step. A size of 0 means up to 128 KiB. */
    uint32_t tile_offset, tile_size;
    /* Needed for 8-bit art. Takes VRAM bank F (main) or I (sub), and 8 KiB of the arena. */
    bool extended_palettes;
} cel_engine_share;

typedef struct cel_runtime_options {
    cel_port port;
    cel_engine_share engines[2];
    unsigned slot_count; /* sprites on both engines; up to CEL_MOST_SLOTS; 0 means 256 */
    unsigned tile_step;  /* 32, 64, 128 or 256; 1024 steps can be addressed; 0 means 128 */
    uint32_t pool_size;  /* bytes for placed pictures and cel_runtime_alloc; 0 means 64 KiB */
    uint32_t budget;     /* bytes to send in one vertical blank; from 4 KiB; 0 means 96 KiB */
    /* Leave out sprites that find no entries or matrices, instead of failing the commit. */
    bool drop_excess;
    void (*on_vblank)(void *user); /* runs first in cel_runtime_vblank; may be NULL */
    void *user;
} cel_runtime_options;

typedef struct cel_runtime cel_runtime;

/*
 * Takes all the memory that it will ever use from `arena`, which on the console lies in main RAM.
 * Hides its entries, sets the OBJ bits of DISPCNT and turns on a display that is off. On the
 * console, the caller powers the engines and maps VRAM to their OBJs beforehand.
 */
CEL_API cel_status cel_runtime_create(const cel_runtime_options *options, cel_arena *arena,
                                      cel_runtime **runtime, cel_error *error);

/* Advances every animation by `ticks` sixtieths of a second. */
CEL_API void cel_runtime_tick(cel_runtime *runtime, uint16_t ticks);

/*
 * Sorts and culls the sprites and builds the next frame, in place of any that still waits. After
 * CEL_ERROR_FULL the screens keep what they show, and cel_runtime_usage says what ran short.
 */
CEL_API cel_status cel_runtime_commit(cel_runtime *runtime);

/* The system's handler: counts the blank, calls on_vblank, then flushes in the time that is left.
 */
CEL_API void cel_runtime_vblank(cel_runtime *runtime);

/*
 * The engine's handler: sends up to `budget` bytes of what changed. A frame that needs more goes to
 * memory that is not on screen first, and then appears whole, on both screens at once.
 */
CEL_API void cel_runtime_flush(cel_runtime *runtime, uint32_t budget);

/* Whether the last committed frame has yet to appear. */
CEL_API bool cel_runtime_pending(const cel_runtime *runtime);

/*
 * Closes gaps in tile memory, as far as one vertical blank allows; true when none is left. This
 * also happens by itself when tiles find no gap that is large enough.
 */
CEL_API bool cel_runtime_compact(cel_runtime *runtime);

/* Memory from the pool; NULL when there is no room, or `alignment` is not a power of two. */
CEL_API void *cel_runtime_alloc(cel_runtime *runtime, size_t size, size_t alignment);
/* CEL_ERROR_STALE unless `memory` is allocated. */
CEL_API cel_status cel_runtime_free(cel_runtime *runtime, void *memory);

typedef enum cel_shortage {
    CEL_SHORT_OF_NOTHING,
    CEL_SHORT_OF_SLOTS,
    CEL_SHORT_OF_ENTRIES,
    CEL_SHORT_OF_MATRICES,
    CEL_SHORT_OF_TILES,
    CEL_SHORT_OF_PALETTES,
    CEL_SHORT_OF_POOL,
    CEL_SHORT_OF_TIME, /* more of what is on screen changes than one vertical blank can send */
} cel_shortage;

typedef struct cel_engine_usage {
    unsigned entries, matrices, dropped; /* in the last commit */
    unsigned palettes;
    uint32_t tile_bytes;
} cel_engine_usage;

typedef struct cel_usage {
    cel_shortage shortage; /* the cause of the last CEL_ERROR_FULL */
    unsigned slots;
    uint32_t vblanks;
    uint32_t sent; /* bytes, in the last flush */
    cel_engine_usage engines[2];
} cel_usage;

CEL_API cel_usage cel_runtime_usage(const cel_runtime *runtime);

/* The 512 halfwords of an engine's shadow OAM, as last committed; NULL for an unused engine. */
CEL_API const uint16_t *cel_runtime_shadow(const cel_runtime *runtime, cel_engine_id engine);

/* Files that belong together. They must outlast the art. */
typedef struct cel_art_files {
    const cel_ncer *cells;
    const cel_ncgr *tiles;
    const cel_nclr *palette;
    const cel_nanr *animation;           /* may be NULL */
    const cel_nmcr *multicells;          /* may be NULL; needs `animation` */
    const cel_nanr *multicell_animation; /* may be NULL: sequence N then plays multi-cell N */
    /*
     * Keep only the cells that are shown in tile memory. Banks with a transfer table, and those
     * that would not fit, always stream.
     */
    bool stream;
} cel_art_files;

/* What sprites are made from. */
typedef struct cel_art cel_art;

/*
 * Takes every mapping and layout. Tiles that the hardware cannot use as they are get rearranged in
 * `arena`, which may be reused once the art's sprites are destroyed. Takes no video memory.
 */
CEL_API cel_status cel_art_create(cel_runtime *runtime, const cel_art_files *files,
                                  cel_arena *arena, cel_art **art, cel_error *error);

/* A handle. Calls give CEL_ERROR_STALE for a zeroed one, and for one whose sprite is destroyed. */
typedef struct cel_sprite {
    uint32_t id;
} cel_sprite;

enum {
    CEL_SPRITE_FLIP_X = 0x08,
    CEL_SPRITE_FLIP_Y = 0x10,
    CEL_SPRITE_MOSAIC = 0x20,
    CEL_SPRITE_HIDDEN = 0x40,
    CEL_SPRITE_BLEND = 0x80, /* semi-transparent, by the caller's BLDCNT and BLDALPHA */
    CEL_SPRITE_SUB = 0x100,  /* on the sub engine; a sprite stays on its engine for life */
};

/* A flag that gives every OBJ the priority 0 to 3 against backgrounds, in place of its own. */
#define CEL_SPRITE_PRIORITY(priority) (4u | (priority))

/*
 * Starts with sequence 0, or cell 0 without an animation. Sprites share equal tiles and equal
 * palettes. 8-bit art without extended_palettes gives CEL_ERROR_UNSUPPORTED.
 */
CEL_API cel_status cel_sprite_create(cel_runtime *runtime, cel_art *art, int x, int y,
                                     unsigned flags, cel_sprite *sprite);
CEL_API cel_status cel_sprite_destroy(cel_runtime *runtime, cel_sprite sprite);

/* Where the origin goes: -32768 to 32767. Sprites off the screen take no entries. */
CEL_API cel_status cel_sprite_move(cel_runtime *runtime, cel_sprite sprite, int x, int y);

/* -32768 to 32767. At equal priority a lower z is in front, and at equal z the older sprite. */
CEL_API cel_status cel_sprite_set_z(cel_runtime *runtime, cel_sprite sprite, int z);

/* Turns clockwise (65536 is a full turn) and scales (CEL_ONE is 1) about the origin. */
CEL_API cel_status cel_sprite_transform(cel_runtime *runtime, cel_sprite sprite, uint16_t angle,
                                        int32_t scale_x, int32_t scale_y);

/* Starts a sequence, of the multi-cells if the art has them. */
CEL_API cel_status cel_sprite_play(cel_runtime *runtime, cel_sprite sprite, unsigned sequence);
/* Stops playing and shows one cell. */
CEL_API cel_status cel_sprite_show_cell(cel_runtime *runtime, cel_sprite sprite, unsigned cell);
/* 256 is normal speed and 0 a pause. */
CEL_API cel_status cel_sprite_set_speed(cel_runtime *runtime, cel_sprite sprite, uint16_t speed);

/* Takes the colours as they are now, so call it again after changing them. */
CEL_API cel_status cel_sprite_set_palette(cel_runtime *runtime, cel_sprite sprite,
                                          const cel_nclr *palette);

/*
 * Writes the `mask` bits of attribute word 0, 1 or 2, for the sprite as a whole. X and Y move it,
 * the flips mirror it about its origin and CEL_ATTR0_DOUBLE hides it. Mode, mosaic and priority
 * replace those of each OBJ, and CEL_ATTR2_PALETTE picks one slot of the sprite's NCLR. The other
 * bits are the runtime's and give CEL_ERROR_ARGUMENT, as does the bitmap mode.
 */
CEL_API cel_status cel_sprite_write(cel_runtime *runtime, cel_sprite sprite, unsigned word,
                                    uint16_t mask, uint16_t value);

static inline cel_status cel_sprite_hide(cel_runtime *runtime, cel_sprite sprite, bool hidden) {
    return cel_sprite_write(runtime, sprite, 0, CEL_ATTR0_DOUBLE, hidden ? CEL_ATTR0_DOUBLE : 0);
}

static inline cel_status cel_sprite_flip(cel_runtime *runtime, cel_sprite sprite, bool x, bool y) {
    return cel_sprite_write(runtime, sprite, 1, CEL_ATTR1_FLIP_X | CEL_ATTR1_FLIP_Y,
                            (uint16_t)(x * CEL_ATTR1_FLIP_X | y * CEL_ATTR1_FLIP_Y));
}

typedef struct cel_sprite_state {
    int x, y, z;
    cel_engine_id engine;
    cel_player player; /* its sequence is NULL unless one plays; frames carry the user values */
    unsigned slot;
    unsigned first_entry, entry_count; /* in OAM, as of the last commit */
} cel_sprite_state;

CEL_API cel_status cel_sprite_inspect(const cel_runtime *runtime, cel_sprite sprite,
                                      cel_sprite_state *state);

/*
 * A sprite that shows nothing until cel_sprite_place, with room set aside for `tile_count` 4-bit
 * tiles (an 8-bit one counts twice), which may be 0.
 */
CEL_API cel_status cel_sprite_reserve(cel_runtime *runtime, unsigned tile_count, unsigned flags,
                                      cel_sprite *sprite);

/* The type of a placement: BG or OBJ, and BLEND with either. */
enum {
    CEL_PLACE_BG = 1, /* a panel: priority 3 unless a flag gives one, and behind other sprites */
    CEL_PLACE_OBJ = 2,
    CEL_PLACE_BLEND = 4,
};

typedef struct cel_placement {
    int x, y;          /* the top-left corner; flips and transforms work about the centre */
    int width, height; /* any size from 1 to CEL_MOST_PLACED_SIDE pixels */
    unsigned type;     /* 0 means CEL_PLACE_OBJ */
    unsigned flags;    /* CEL_SPRITE_*, which replace the sprite's; CEL_SPRITE_SUB is ignored */
    /* A sheet, whose top-left part is copied. One without a shape is as wide as the placement. */
    const cel_ncgr *tiles;
    const cel_nclr *palette;
} cel_placement;

/* Shows a picture on a reserved sprite, cut into OBJs. The reservation grows if it has to. */
CEL_API cel_status cel_sprite_place(cel_runtime *runtime, cel_sprite sprite,
                                    const cel_placement *placement);

/* Copies new pixels, of the same depth, into a placed picture. Only those that differ are sent. */
CEL_API cel_status cel_sprite_update_tiles(cel_runtime *runtime, cel_sprite sprite,
                                           const cel_ncgr *tiles);

CEL_END_DECLS

#endif
