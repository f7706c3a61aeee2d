/* Files for the runtime: the content cache, placement tables and backgrounds. Freestanding. */
#ifndef CELKIT_ASSETS_H
#define CELKIT_ASSETS_H

#include <celkit/nscr.h>
#include <celkit/runtime.h>

CEL_BEGIN_DECLS

/* Gives a file's bytes, which must last as long as `arena` and may be allocated in it. */
typedef cel_status cel_file_loader(void *user, const char *path, cel_arena *arena, cel_bytes *file,
                                   cel_error *error);

/*
 * Loads, unpacks and parses each file once. Fill in the first three members and zero the rest. All
 * it holds is in the arena, so to end a scene, destroy its sprites and start both afresh.
 */
typedef struct cel_cache {
    cel_file_loader *load;
    void *user;
    cel_arena *arena;
    struct cel_cached *buckets[32]; /* private */
} cel_cache;

typedef struct cel_key {
    const char *path;
    unsigned entry; /* the member of a NARC; 0 for any other file */
} cel_key;

typedef enum cel_content_kind {
    CEL_CONTENT_BYTES, /* cel_bytes, whatever they hold */
    CEL_CONTENT_NCER,
    CEL_CONTENT_NCGR,
    CEL_CONTENT_NCLR,
    CEL_CONTENT_NANR, /* NMAR too */
    CEL_CONTENT_NMCR,
    CEL_CONTENT_NSCR,
} cel_content_kind;

typedef union cel_content {
    cel_bytes bytes;
    cel_ncer ncer;
    cel_ncgr ncgr;
    cel_nclr nclr;
    cel_nanr nanr;
    cel_nmcr nmcr;
    cel_nscr nscr;
} cel_content;

/* The same key and kind always give the same pointer. */
CEL_API cel_status cel_cache_get(cel_cache *cache, cel_key key, cel_content_kind kind,
                                 const cel_content **content, cel_error *error);

/* As cel_art_files. A key without a path stands for no file. */
typedef struct cel_art_keys {
    cel_key cells, tiles, palette, animation, multicells, multicell_animation;
    bool stream;
} cel_art_keys;

/* The same keys give the same art. */
CEL_API cel_status cel_cache_art(cel_cache *cache, cel_runtime *runtime, const cel_art_keys *keys,
                                 cel_art **art, cel_error *error);

/* The 12 bytes of a placement table's row. A row of all zeros ends the table. */
typedef struct cel_placement_row {
    uint16_t tiles, palette, cells; /* entries of one archive */
    uint16_t animation;             /* likewise, or 0 for none */
    int16_t x, y;
} cel_placement_row;

typedef struct cel_placement_table {
    const char *archive;
    cel_bytes rows; /* little-endian; may end without the row of zeros */
    unsigned flags; /* CEL_SPRITE_*, for every row */
} cel_placement_table;

/* Makes a sprite of each row, the first in front, or else none at all. */
CEL_API cel_status cel_placement_table_show(cel_cache *cache, cel_runtime *runtime,
                                            const cel_placement_table *table, cel_sprite *sprites,
                                            size_t capacity, size_t *count, cel_error *error);

typedef struct cel_background_keys {
    cel_key screen, tiles, palette;
} cel_background_keys;

/*
 * Loads a text screen of up to 512 x 512 pixels and 256 colours at once, and shows it as BG0 with
 * priority 3, behind all sprites. Uses the BG palette and up to 80 KiB at the start of BG VRAM.
 */
CEL_API cel_status cel_background_show(cel_cache *cache, const cel_port *port, cel_engine_id engine,
                                       const cel_background_keys *keys, cel_error *error);

CEL_END_DECLS

#endif
