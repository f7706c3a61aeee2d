#include "edit/tile_store.h"

enum {
    /* Words past the end of a file that a piece may reach: all of OBJ memory, twice. */
    MOST_GROWTH = 0x80000 / 4,
    NAMED_USERS = 3,
};

static cel_status reserve(cel_tile_store *store, cel_layer *layer, uint64_t words) {
    if (words <= layer->count)
        return CEL_OK;
    CEL_RESERVE(&store->job->scratch, layer->words, layer->capacity, (size_t)words,
                store->job->error);
    memset(layer->words + layer->count, 0, ((size_t)words - layer->count) * sizeof *layer->words);
    layer->count = (size_t)words;
    return CEL_OK;
}

static cel_status add_user(cel_tile_store *store, cel_layer *layer,
                           const cel_footprint *footprint) {
    uint64_t end = cel_footprint_end(footprint);
    if (end > layer->size + MOST_GROWTH)
        return CEL_OK;
    CEL_TRY(reserve(store, layer, end));
    cel_word *words = layer->words;
    CEL_EACH_RUN (*footprint, run) {
        for (cel_word *word = words + run.first; word < words + run.first + run.count; word++)
            word->users++;
    }
    return CEL_OK;
}

cel_status cel_layer_claim(cel_tile_store *store, cel_layer *layer, const cel_piece *piece) {
    cel_footprint footprint = cel_piece_footprint(piece, layer->set->tiles);
    return add_user(store, layer, &footprint);
}

void cel_layer_release(cel_layer *layer, const cel_piece *piece) {
    cel_footprint footprint = cel_piece_footprint(piece, layer->set->tiles);
    layer->has_released = true;
    CEL_EACH_RUN (footprint, run) {
        for (uint64_t at = run.first, end = CEL_MIN(at + run.count, layer->count); at < end; at++) {
            cel_word word = layer->words[at];
            if (word.users)
                layer->words[at] = (cel_word){word.value, (word.users - 1u) & INT32_MAX, true};
        }
    }
}

cel_status cel_layer_extend(cel_tile_store *store, cel_layer *layer, uint64_t size) {
    if (size <= layer->size)
        return CEL_OK;
    if (size > layer->size + MOST_GROWTH)
        return CEL_FAIL(store->job->error, CEL_ERROR_REFUSED,
                        "it is drawn from far past the end of its tile file; pair the set with the "
                        "right tiles");
    CEL_TRY(reserve(store, layer, size));
    layer->size = (size_t)size;
    layer->changed = true;
    return CEL_OK;
}

cel_status cel_layer_write(cel_tile_store *store, cel_layer *layer, const cel_piece *piece,
                           const uint32_t *content) {
    cel_footprint footprint = cel_piece_footprint(piece, layer->set->tiles);
    CEL_TRY(cel_layer_extend(store, layer, cel_footprint_end(&footprint)));
    uint32_t changes = 0;
    for (unsigned i = 0; i < footprint.word_count; i++) {
        cel_word *word = &layer->words[cel_footprint_word(&footprint, i)];
        changes |= word->value ^ content[i];
        word->value = content[i];
    }
    layer->changed |= changes != 0;
    return add_user(store, layer, &footprint);
}

/* Games take the key of a scrambled file from one word, whose pixels must therefore stay 0. */
static size_t key_word(const cel_layer *layer) {
    return layer->set->tiles->scramble == CEL_SCRAMBLE_FORWARD ? 0 : layer->size - 1;
}

/* Who uses each word of a tile file, from one edit of it to the next, which saves counting again.
 */
typedef struct cel_kept_layer {
    uint32_t *users;
    size_t count, capacity;
} cel_kept_layer;

static cel_kept_layer *kept_for(const cel_edit_job *job, const cel_layer *layer) {
    return &job->kept_layers[cel_group_number(job, layer->set, CEL_SAME_TILES)];
}

static cel_status claim_all(cel_tile_store *store, cel_layer *layer) {
    const cel_group *users = cel_group_of(store->job, layer->set, CEL_SAME_TILES);
    if (layer->set->tiles->scramble && layer->size)
        layer->words[key_word(layer)].users++;
    for (size_t i = 0; i < users->set_count; i++) {
        const cel_edit_set *user = users->sets[i];
        if (cel_set_is_sheet(user) || !cel_set_leads(store->job, user, CEL_SAME_LAYOUT_AND_TILES))
            continue;
        for (size_t cell = 0; cell < cel_picture_count(user); cell++)
            for (size_t k = 0, count = cel_piece_count(user, cell); k < count; k++) {
                cel_piece piece = cel_piece_at(user, cell, k);
                CEL_TRY(cel_layer_claim(store, layer, &piece));
            }
    }
    return CEL_OK;
}

static cel_status open_layer(cel_tile_store *store, cel_layer *layer) {
    const cel_kept_layer *kept = kept_for(store->job, layer);
    cel_bytes data = layer->set->tiles->data;
    layer->size = data.size / 4;
    /* Room to grow costs nothing until it is used. */
    layer->count = layer->size;
    layer->capacity = layer->size + (layer->set->cells ? layer->size : 0) + 256;
    CEL_NEW_RAW(&store->job->scratch, layer->words, layer->capacity, store->job->error);
    cel_word *words = layer->words;
    for (size_t i = 0; i < data.size / 4; i++)
        words[i] = (cel_word){.value = cel_load32(data.data + i * 4)};
    CEL_TRY(reserve(store, layer, kept->count));
    for (size_t i = 0; i < kept->count; i++)
        layer->words[i].users = kept->users[i] & INT32_MAX;
    /* A sheet is the file itself, and need not care who uses it. */
    return kept->count || cel_set_is_sheet(layer->set) ? CEL_OK : claim_all(store, layer);
}

cel_status cel_tile_store_open(cel_tile_store *store, cel_edit_job *job, const cel_edit_set *set) {
    if (!job->kept_layers)
        CEL_NEW(&job->lasting, job->kept_layers, job->set_count, job->error);
    *store = (cel_tile_store){job, NULL, 1, !cel_layout_has_other_tiles(job, set)};
    CEL_NEW(&job->scratch, store->layers, 1, job->error);
    store->layers->set = set;
    return open_layer(store, store->layers);
}

cel_status cel_tile_store_open_others(cel_tile_store *store) {
    if (store->alone || store->layer_count > 1)
        return CEL_OK;
    cel_edit_job *job = store->job;
    cel_layer own = store->layers[0];
    const cel_group *others = cel_group_of(job, own.set, CEL_SAME_LAYOUT);
    CEL_NEW(&job->scratch, store->layers, others->set_count, job->error);
    store->layers[0] = own;
    for (size_t i = 0; i < others->set_count; i++) {
        const cel_edit_set *set = others->sets[i];
        if (set->tiles == own.set->tiles || !cel_set_leads(job, set, CEL_SAME_LAYOUT_AND_TILES))
            continue;
        store->layers[store->layer_count].set = set;
        CEL_TRY(open_layer(store, &store->layers[store->layer_count++]));
    }
    return CEL_OK;
}

cel_status cel_tile_store_check(const cel_tile_store *store) {
    const cel_edit_job *job = store->job;
    const char *names[NAMED_USERS] = {"", "", ""};
    size_t count = 0;
    for (size_t i = 1; !job->options.grow_shared && i < store->layer_count; i++) {
        const cel_layer *layer = &store->layers[i];
        if (!layer->changed || cel_group_of(job, layer->set, CEL_SAME_TILES)->targets.count)
            continue;
        if (count < NAMED_USERS)
            names[count] = cel_set_name(layer->set);
        count++;
    }
    if (!count)
        return CEL_OK;
    bool cells = store->layers[0].set->cells;
    return CEL_FAIL(job->error, CEL_ERROR_FULL,
                    "this needs new tiles, but its %s also serves %zu other tile file%s that would "
                    "lack them: %s%s%s%s%s%s. Keep to tiles that the picture has to itself, or use "
                    "--grow-shared to add the tiles to every file",
                    cells ? "cell bank" : "screen", count, cel_plural(count), names[0],
                    count > 1 ? ", " : "", names[1], count > 2 ? ", " : "", names[2],
                    count > NAMED_USERS ? " and more" : "");
}

/* A file that grows ends on a whole tile, and on a whole row of tiles if it has a shape. */
static cel_status grow_shape(cel_tile_store *store, const cel_layer *layer, cel_ncgr *tiles) {
    size_t tile_bytes = tiles->depth == 8 ? 64 : 32;
    size_t row_bytes = tile_bytes * CEL_MAX(tiles->width, 1u);
    bool ends_in_pixels = layer->words[layer->size - 1].value >> 16 != 0;
    size_t key_room = tiles->scramble == CEL_SCRAMBLE_BACKWARD && ends_in_pixels;
    tiles->data.size = cel_round_up(layer->size * 4 + key_room, row_bytes);
    size_t rows = tiles->data.size / row_bytes;
    if (!tiles->width || rows <= tiles->height)
        return CEL_OK;
    if (rows >= UINT16_MAX)
        return CEL_FAIL(store->job->error, CEL_ERROR_REFUSED,
                        "the tile file would have %zu rows, more than the format holds", rows);
    if (tiles->position.width == tiles->width && tiles->position.height == tiles->height)
        tiles->position.height = (uint16_t)rows;
    tiles->height = (uint16_t)rows;
    return CEL_OK;
}

/* Only the first layer has followed every piece that moved. A key word moves when its file grows.
 */
static cel_status keep_users(cel_tile_store *store) {
    cel_edit_job *job = store->job;
    const cel_layer *own = store->layers;
    for (size_t i = 0; i < store->layer_count; i++)
        kept_for(job, &store->layers[i])->count = 0;
    const cel_group *of_tiles = cel_group_of(job, own->set, CEL_SAME_TILES);
    bool has_other_edits = of_tiles->targets.count >
                           cel_group_of(job, own->set, CEL_SAME_LAYOUT_AND_TILES)->targets.count;
    if (!has_other_edits || cel_set_is_sheet(own->set) || own->set->tiles->scramble)
        return CEL_OK;
    cel_kept_layer *kept = kept_for(job, own);
    size_t count = own->count;
    while (count && !own->words[count - 1].users)
        count--;
    CEL_RESERVE(&job->lasting, kept->users, kept->capacity, count, job->error);
    for (size_t i = 0; i < count; i++)
        kept->users[i] = own->words[i].users;
    kept->count = count;
    return CEL_OK;
}

cel_status cel_tile_store_commit(cel_tile_store *store) {
    CEL_TRY(keep_users(store));
    for (size_t i = 0; i < store->layer_count; i++) {
        const cel_layer *layer = &store->layers[i];
        cel_ncgr *tiles = layer->set->tiles;
        cel_bytes old = tiles->data;
        if (!layer->changed)
            continue;
        if (layer->size * 4 > old.size)
            CEL_TRY(grow_shape(store, layer, tiles));
        /* Data from an earlier edit is this job's own, and is written over while it fits. */
        uint8_t *data = (uint8_t *)old.data;
        if (tiles->data.size > old.size ||
            !cel_tiles_differ(layer->set, cel_base_of(store->job, layer->set))) {
            CEL_NEW(store->job->arena, data, tiles->data.size, store->job->error);
            if (old.size)
                memcpy(data, old.data, old.size);
        }
        const cel_word *words = layer->words;
        for (size_t at = 0, size = layer->size; at < size; at++)
            cel_store32(data + at * 4, words[at].value);
        tiles->data.data = data;
    }
    return CEL_OK;
}
