/* The tile files under one cell bank or screen while they change, and who uses each word. */
#ifndef CEL_EDIT_TILE_STORE_H
#define CEL_EDIT_TILE_STORE_H

#include "edit/job.h"

enum {
    CEL_TILE_NUMBERS = 1024
};

typedef struct cel_word {
    uint32_t value;
    uint32_t users : 31;   /* pieces of all sets; these may reach past the end of the file */
    uint32_t released : 1; /* an edited piece gave it up */
} cel_word;

/* One tile file. */
typedef struct cel_layer {
    const cel_edit_set *set;
    cel_word *words;
    size_t capacity, count; /* of `words`; those from `count` on are not set, and mean 0 */
    size_t size;            /* the words in the file */
    bool changed;
    struct cel_taken_places *taken; /* what place.c remembers; NULL until needed */
    bool has_released;              /* since it last looked */
} cel_layer;

/*
 * The first layer is the edited tile file. The others are those that the same bank or screen is
 * drawn with: a piece that moves has to find its content in each. They are opened on first need.
 */
typedef struct cel_tile_store {
    cel_edit_job *job;
    cel_layer *layers;
    size_t layer_count;
    bool alone; /* there are no others */
} cel_tile_store;

/* Works in the job's scratch arena. Nothing changes before cel_tile_store_commit. */
cel_status cel_tile_store_open(cel_tile_store *store, cel_edit_job *job, const cel_edit_set *set);
/* May move the layers. */
cel_status cel_tile_store_open_others(cel_tile_store *store);
/* CEL_ERROR_FULL if a tile file has changed that the user did not mean to change. */
cel_status cel_tile_store_check(const cel_tile_store *store);
cel_status cel_tile_store_commit(cel_tile_store *store);

static inline cel_word cel_layer_word(const cel_layer *layer, uint64_t at) {
    return at < layer->count ? layer->words[at] : (cel_word){};
}

/* Makes the file at least `size` words long. */
cel_status cel_layer_extend(cel_tile_store *store, cel_layer *layer, uint64_t size);
/* Writes a piece's content and counts the piece as a user. */
cel_status cel_layer_write(cel_tile_store *store, cel_layer *layer, const cel_piece *piece,
                           const uint32_t *content);
cel_status cel_layer_claim(cel_tile_store *store, cel_layer *layer, const cel_piece *piece);
void cel_layer_release(cel_layer *layer, const cel_piece *piece);

/* The rest is in place.c, and takes a piece that is released or new. */

/* Writes `content` where the piece is, if no other user minds. */
cel_status cel_place_here(cel_tile_store *store, const cel_piece *piece, const uint32_t *content,
                          bool *placed);

/* Sets the piece's tile, and a screen entry's flips, to data that equals `content`, if any does. */
cel_status cel_place_on_copy(cel_tile_store *store, cel_piece *piece, const uint32_t *content,
                             unsigned tile_count, bool *placed);

/*
 * Finds room below tile number `tile_count` and sets the piece's tile. In the other layers it keeps
 * its content, unless `is_new`. CEL_ERROR_FULL when there is no room.
 */
cel_status cel_place_anywhere(cel_tile_store *store, cel_piece *piece, const uint32_t *content,
                              bool is_new, unsigned tile_count);

#endif
