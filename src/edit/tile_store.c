#include "edit/tile_store.h"

enum {
    /* Words past the end of a file that a piece may reach: all of OBJ memory, twice. */
    MOST_GROWTH = 0x80000 / 4,
    NAMED_USERS = 3,
};

static cel_status reserve(cel_tile_store *store, cel_layer *layer, uint64_t words) {
    if (words <= layer->capacity)
        return CEL_OK;
    size_t old = layer->capacity;
    CEL_RESERVE(&store->job->scratch, layer->words, layer->capacity, (size_t)words,
                store->job->error);
    memset(layer->words + old, 0, (layer->capacity - old) * sizeof *layer->words);
    return CEL_OK;
}

cel_status cel_layer_claim(cel_tile_store *store, cel_layer *layer, const cel_piece *piece) {
    cel_footprint footprint = cel_piece_footprint(piece, layer->set->tiles);
    uint64_t end = cel_footprint_word(&footprint, footprint.word_count - 1) + 1;
    if (end > layer->size + MOST_GROWTH)
        return CEL_OK;
    CEL_TRY(reserve(store, layer, end));
    for (unsigned i = 0; i < footprint.word_count; i++)
        layer->words[cel_footprint_word(&footprint, i)].users++;
    return CEL_OK;
}

void cel_layer_release(cel_layer *layer, const cel_piece *piece) {
    cel_footprint footprint = cel_piece_footprint(piece, layer->set->tiles);
    for (unsigned i = 0; i < footprint.word_count; i++) {
        uint64_t at = cel_footprint_word(&footprint, i);
        if (cel_layer_word(layer, at).users) {
            layer->words[at].users--;
            layer->words[at].released = true;
        }
    }
}

cel_status cel_layer_set(cel_tile_store *store, cel_layer *layer, uint64_t at, uint32_t value) {
    if (at >= layer->size + MOST_GROWTH)
        return CEL_FAIL(store->job->error, CEL_ERROR_REFUSED,
                        "it is drawn from far past the end of its tile file; pair the set with the "
                        "right tiles");
    CEL_TRY(reserve(store, layer, at + 1));
    layer->changed |= at >= layer->size || layer->words[at].value != value;
    layer->words[at].value = value;
    layer->size = CEL_MAX(layer->size, (size_t)at + 1);
    return CEL_OK;
}

cel_status cel_layer_write(cel_tile_store *store, cel_layer *layer, const cel_piece *piece,
                           const uint32_t *content) {
    cel_footprint footprint = cel_piece_footprint(piece, layer->set->tiles);
    for (unsigned i = 0; i < footprint.word_count; i++)
        CEL_TRY(cel_layer_set(store, layer, cel_footprint_word(&footprint, i), content[i]));
    return cel_layer_claim(store, layer, piece);
}

static bool has_earlier_variant(const cel_edit_job *job, const cel_edit_set *set) {
    for (const cel_edit_set *other = set; other != job->sets; other--)
        if (cel_sets_are_variants(other - 1, set))
            return true;
    return false;
}

/* Games take the key of a scrambled file from one word, whose pixels must therefore stay 0. */
static size_t key_word(const cel_layer *layer) {
    return layer->set->tiles->scramble == CEL_SCRAMBLE_FORWARD ? 0 : layer->size - 1;
}

static cel_status open_layer(cel_tile_store *store, cel_layer *layer) {
    const cel_edit_job *job = store->job;
    const cel_ncgr *tiles = layer->set->tiles;
    layer->size = tiles->data.size / 4;
    CEL_TRY(reserve(store, layer, layer->size + CEL_PIECE_MOST_WORDS));
    for (size_t i = 0; i < layer->size; i++)
        layer->words[i].value = cel_load32(tiles->data.data + i * 4);
    if (tiles->scramble && layer->size)
        layer->words[key_word(layer)].users++;
    for (size_t i = 0; i < job->set_count; i++) {
        const cel_edit_set *user = &job->sets[i];
        if (user->tiles != tiles || cel_set_is_sheet(user) || has_earlier_variant(job, user))
            continue;
        for (size_t cell = 0; cell < cel_picture_count(user); cell++)
            for (size_t k = 0; k < cel_piece_count(user, cell); k++) {
                cel_piece piece = cel_piece_at(user, cell, k);
                CEL_TRY(cel_layer_claim(store, layer, &piece));
            }
    }
    return CEL_OK;
}

cel_status cel_tile_store_open(cel_tile_store *store, cel_edit_job *job, const cel_edit_set *set) {
    CEL_LIST(cel_layer) layers = {0};
    CEL_PUSH(&job->scratch, layers, (cel_layer){.set = set}, job->error);
    for (size_t i = 0; !cel_set_is_sheet(set) && i < job->set_count; i++) {
        const cel_edit_set *other = &job->sets[i];
        if (cel_sets_share_layout(other, set) && other->tiles != set->tiles)
            CEL_PUSH(&job->scratch, layers, (cel_layer){.set = other}, job->error);
    }
    *store = (cel_tile_store){job, layers.items, layers.count, 1};
    return open_layer(store, &store->layers[0]);
}

cel_status cel_tile_store_open_others(cel_tile_store *store) {
    size_t listed = store->layer_count;
    for (size_t i = store->open_count; i < listed; i++) {
        if (has_earlier_variant(store->job, store->layers[i].set))
            continue;
        store->layers[store->open_count] = store->layers[i];
        CEL_TRY(open_layer(store, &store->layers[store->open_count++]));
    }
    store->layer_count = store->open_count;
    return CEL_OK;
}

static bool is_edited(const cel_edit_job *job, const cel_ncgr *tiles) {
    for (size_t i = 0; i < job->target_count; i++)
        if (job->targets[i].set->tiles == tiles)
            return true;
    return false;
}

cel_status cel_tile_store_check(const cel_tile_store *store) {
    const cel_edit_job *job = store->job;
    const char *names[NAMED_USERS] = {"", "", ""};
    size_t count = 0;
    for (size_t i = 1; !job->options.grow_shared && i < store->open_count; i++) {
        const cel_layer *layer = &store->layers[i];
        if (!layer->changed || is_edited(job, layer->set->tiles))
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

cel_status cel_tile_store_commit(cel_tile_store *store) {
    for (size_t i = 0; i < store->open_count; i++) {
        const cel_layer *layer = &store->layers[i];
        cel_ncgr *tiles = layer->set->tiles;
        cel_bytes old = tiles->data;
        if (!layer->changed)
            continue;
        if (layer->size * 4 > old.size)
            CEL_TRY(grow_shape(store, layer, tiles));
        uint8_t *data;
        CEL_NEW(store->job->arena, data, tiles->data.size, store->job->error);
        if (old.size)
            memcpy(data, old.data, old.size);
        for (size_t word = 0; word < layer->size; word++)
            cel_store32(data + word * 4, layer->words[word].value);
        tiles->data.data = data;
    }
    return CEL_OK;
}
