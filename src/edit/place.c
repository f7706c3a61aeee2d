/* Finds the tiles for a piece whose content has changed. */
#include "edit/tile_store.h"

/* Places for a piece, best first. */
typedef enum room {
    ROOM_EQUAL,       /* holds the content already */
    ROOM_RELEASED,    /* edited pieces gave it up */
    ROOM_SHEET_BLANK, /* blank and unused under 2D mapping, where growth costs a whole row */
    ROOM_END,         /* the file has to grow */
    ROOM_BLANK,       /* blank and unused, though the game may have a use for it */
    ROOM_FILLER,      /* the same, but of one colour */
    ROOM_NONE,
} room;

static bool is_2d(const cel_piece *piece) {
    return piece->bank && piece->bank->mapping == CEL_MAPPING_2D;
}

/* Gives the first word of a piece for each tile number, faster than a whole footprint would. */
typedef struct tile_scan {
    const cel_layer *layer;
    uint64_t start, step; /* `step` is 0 for linear data, which may not have one */
} tile_scan;

static uint64_t first_word(const cel_layer *layer, cel_piece piece, unsigned tile) {
    piece.tile = tile;
    return cel_piece_footprint(&piece, layer->set->tiles).layout.base / 4;
}

static tile_scan scan_tiles(const cel_layer *layer, const cel_piece *piece) {
    uint64_t start = first_word(layer, *piece, 0);
    return (tile_scan){layer, start,
                       layer->set->tiles->linear ? 0 : first_word(layer, *piece, 1) - start};
}

static inline cel_word scanned_word(const tile_scan *scan, const cel_piece *piece) {
    return cel_layer_word(scan->layer, scan->step ? scan->start + scan->step * piece->tile
                                                  : first_word(scan->layer, *piece, piece->tile));
}

static bool holds(const cel_layer *layer, const cel_footprint *footprint, const uint32_t *content) {
    for (unsigned i = 0; i < footprint->word_count; i++) {
        uint64_t at = cel_footprint_word(footprint, i);
        if (at >= layer->size || layer->words[at].value != content[i])
            return false;
    }
    return true;
}

static room room_in(const cel_layer *layer, const cel_piece *piece, const uint32_t *content) {
    cel_footprint footprint = cel_piece_footprint(piece, layer->set->tiles);
    if (holds(layer, &footprint, content))
        return ROOM_EQUAL;
    room worst = ROOM_RELEASED;
    uint32_t filler = cel_layer_word(layer, cel_footprint_word(&footprint, 0)).value % 256;
    filler *= footprint.layout.depth == 8 || filler % 17 == 0 ? 0x01010101u : 0;
    for (unsigned i = 0; i < footprint.word_count; i++) {
        uint64_t at = cel_footprint_word(&footprint, i);
        cel_word word = cel_layer_word(layer, at);
        if (word.users || (!word.released && word.value && word.value != filler))
            return ROOM_NONE;
        if (at >= layer->size)
            worst = CEL_MAX(worst, ROOM_END);
        else if (!word.released && word.value)
            worst = ROOM_FILLER;
        else if (!word.released)
            worst = CEL_MAX(worst, is_2d(piece) ? ROOM_SHEET_BLANK : ROOM_BLANK);
    }
    return worst;
}

/* Under 2D mapping an OBJ must not run over the right edge, nor start within an 8-bit tile. */
static bool is_aligned(const cel_piece *piece, const cel_ncgr *tiles) {
    if (!is_2d(piece))
        return true;
    unsigned units = piece->depth / 4;
    unsigned columns = tiles->linear && tiles->width ? tiles->width * units : 32;
    return piece->tile % units == 0 &&
           piece->tile % columns + (unsigned)piece->rect.width / 8 * units <= columns;
}

cel_status cel_place_here(cel_tile_store *store, const cel_piece *piece, const uint32_t *content,
                          bool *placed) {
    cel_layer *layer = &store->layers[0];
    cel_footprint footprint = cel_piece_footprint(piece, layer->set->tiles);
    *placed = false;
    for (unsigned i = 0; i < footprint.word_count; i++) {
        cel_word word = cel_layer_word(layer, cel_footprint_word(&footprint, i));
        if (word.users && word.value != content[i])
            return CEL_OK;
    }
    *placed = true;
    return cel_layer_write(store, layer, piece, content);
}

cel_status cel_place_on_copy(cel_tile_store *store, cel_piece *piece, const uint32_t *content,
                             unsigned tile_count, bool *placed) {
    cel_layer *layer = &store->layers[0];
    uint32_t flipped[4][16] = {{0}};
    for (unsigned flips = 0; flips < 4; flips++)
        for (unsigned texel = 0; texel < 64; texel++)
            cel_texel_set(flipped[flips], piece->depth, texel ^ (flips & 1) * 7 ^ flips / 2 * 56,
                          cel_texel_get(content, piece->depth, texel));
    unsigned flip_count = layer->set->screen->kind == CEL_NSCR_AFFINE ? 1 : 4;
    cel_piece copy = *piece;
    *placed = false;
    tile_scan scan = scan_tiles(layer, piece);
    tile_count = (unsigned)CEL_MIN(tile_count, layer->size / piece->depth / 2);
    for (copy.tile = 0; copy.tile < tile_count; copy.tile++) {
        uint32_t first = scanned_word(&scan, &copy).value;
        for (unsigned flips = 0; flips < flip_count; flips++) {
            if (first != flipped[flips][0])
                continue;
            cel_footprint footprint = cel_piece_footprint(&copy, layer->set->tiles);
            if (holds(layer, &footprint, flipped[flips])) {
                copy.flip_x ^= (flips & 1) != 0;
                copy.flip_y ^= (flips & 2) != 0;
                *piece = copy;
                *placed = true;
                return cel_layer_claim(store, layer, piece);
            }
        }
    }
    return CEL_OK;
}

/* What the piece has to hold in each layer. */
static cel_status gather(cel_tile_store *store, const cel_piece *piece, const uint32_t *content,
                         bool is_new, const uint32_t ***contents) {
    cel_edit_job *job = store->job;
    CEL_NEW(&job->scratch, *contents, store->layer_count, job->error);
    (*contents)[0] = content;
    for (size_t i = 1; i < store->layer_count; i++) {
        cel_footprint footprint = cel_piece_footprint(piece, store->layers[i].set->tiles);
        uint32_t *kept;
        CEL_NEW(&job->scratch, kept, footprint.word_count, job->error);
        for (unsigned k = 0; !is_new && k < footprint.word_count; k++)
            kept[k] = cel_layer_word(&store->layers[i], cel_footprint_word(&footprint, k)).value;
        (*contents)[i] = kept;
    }
    return CEL_OK;
}

cel_status cel_place_anywhere(cel_tile_store *store, cel_piece *piece, const uint32_t *content,
                              bool is_new, unsigned tile_count) {
    const uint32_t **contents;
    CEL_TRY(cel_tile_store_open_others(store));
    CEL_TRY(gather(store, piece, content, is_new, &contents));
    cel_piece moved = *piece;
    room best = ROOM_NONE;
    tile_scan scan = scan_tiles(&store->layers[0], piece);
    for (moved.tile = 0; moved.tile < tile_count && best != ROOM_EQUAL; moved.tile++) {
        /* Past the end of the file, no place is better than another. */
        if (best <= ROOM_END && scan.step &&
            scan.start + scan.step * moved.tile >= store->layers[0].size)
            break;
        cel_word first = scanned_word(&scan, &moved);
        bool taken = first.value != content[0] &&
                     (first.users || (best <= ROOM_END && !first.released && !is_2d(piece)));
        room worst = taken ? ROOM_NONE : ROOM_EQUAL;
        for (size_t i = 0; worst < best && i < store->layer_count; i++) {
            const cel_layer *layer = &store->layers[i];
            room here = is_aligned(&moved, layer->set->tiles) ? room_in(layer, &moved, contents[i])
                                                              : ROOM_NONE;
            worst = CEL_MAX(worst, here);
        }
        if (worst < best) {
            best = worst;
            piece->tile = moved.tile;
        }
    }
    if (best == ROOM_NONE)
        return CEL_FAIL(store->job->error, CEL_ERROR_FULL,
                        "there is no room for %d x %d more pixels among the %u tile numbers that "
                        "the hardware has; make the change smaller, or repeat existing tiles",
                        piece->rect.width, piece->rect.height, tile_count);
    for (size_t i = 0; i < store->layer_count; i++)
        CEL_TRY(cel_layer_write(store, &store->layers[i], piece, contents[i]));
    return CEL_OK;
}
