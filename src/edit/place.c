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

enum {
    HEAD_WORDS = 8, /* in tiled data, these are taken or free together */
    WAS_FREE = 0,
};

/* The first `count` tile numbers, so that a search need not pass over those that are taken. */
typedef struct cel_taken_places {
    uint64_t base; /* where tile number 0 is */
    unsigned count;
    uint8_t tags[CEL_TILE_NUMBERS]; /* WAS_FREE, or a hash of the first words */
} cel_taken_places;

static bool is_2d(const cel_piece *piece) {
    return piece->bank && piece->bank->mapping == CEL_MAPPING_2D;
}

/* Gives a piece's footprint at each tile number, faster than cel_piece_footprint would. */
typedef struct tile_scan {
    const cel_layer *layer;
    cel_piece piece;
    cel_footprint first;
    uint64_t step; /* in bytes; 0 for linear data, which may not have one */
    uint8_t tag;   /* of the content that is sought */
} tile_scan;

static cel_footprint footprint_at(const tile_scan *scan, unsigned tile) {
    cel_piece piece = scan->piece;
    piece.tile = tile;
    return cel_piece_footprint(&piece, scan->layer->set->tiles);
}

static tile_scan scan_tiles(const cel_layer *layer, const cel_piece *piece) {
    tile_scan scan = {.layer = layer, *piece};
    scan.first = footprint_at(&scan, 0);
    if (!layer->set->tiles->linear)
        scan.step = footprint_at(&scan, 1).layout.base - scan.first.layout.base;
    return scan;
}

static inline cel_footprint scanned(const tile_scan *scan, unsigned tile) {
    if (!scan->step)
        return footprint_at(scan, tile);
    cel_footprint footprint = scan->first;
    footprint.layout.base += scan->step * tile;
    return footprint;
}

static inline uint64_t first_word(const tile_scan *scan, unsigned tile) {
    return (scan->step ? scan->first.layout.base + scan->step * tile
                       : footprint_at(scan, tile).layout.base) /
           4;
}

/* The first word of the content that the layer does not have there, or else the word count. */
static unsigned find_mismatch(const cel_layer *layer, const cel_footprint *footprint,
                              const uint32_t *content) {
    unsigned i = 0;
    for (; i < footprint->word_count; i++) {
        uint64_t at = cel_footprint_word(footprint, i);
        if (at >= layer->size || layer->words[at].value != content[i])
            break;
    }
    return i;
}

static bool holds(const cel_layer *layer, const cel_footprint *footprint, const uint32_t *content) {
    return find_mismatch(layer, footprint, content) == footprint->word_count;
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

static uint32_t mirror_word(uint32_t word, unsigned depth) {
    word = __builtin_bswap32(word);
    return depth == 8 ? word : (word >> 4 & 0x0F0F0F0F) | (word & 0x0F0F0F0F) << 4;
}

cel_status cel_place_on_copy(cel_tile_store *store, cel_piece *piece, const uint32_t *content,
                             unsigned tile_count, bool *placed) {
    cel_layer *layer = &store->layers[0];
    uint32_t flipped[4][16] = {{}};
    unsigned words = piece->depth * 2, last_column = piece->depth / 4 - 1;
    for (unsigned i = 0; i < words; i++) {
        unsigned below = i ^ (words - 1) ^ last_column;
        flipped[0][i] = flipped[2][below] = content[i];
        flipped[1][i ^ last_column] = flipped[3][below ^ last_column] =
            mirror_word(content[i], piece->depth);
    }
    unsigned flip_count = layer->set->screen->kind == CEL_NSCR_AFFINE ? 1 : 4;
    *placed = false;
    tile_scan scan = scan_tiles(layer, piece);
    tile_count = (unsigned)CEL_MIN(tile_count, layer->size / piece->depth / 2);
    for (unsigned tile = 0; tile < tile_count; tile++) {
        uint32_t first = cel_layer_word(layer, first_word(&scan, tile)).value;
        if (first != flipped[0][0] && first != flipped[1][0] && first != flipped[2][0] &&
            first != flipped[3][0])
            continue;
        cel_footprint footprint = scanned(&scan, tile);
        for (unsigned flips = 0; flips < flip_count; flips++)
            if (holds(layer, &footprint, flipped[flips])) {
                piece->tile = tile;
                piece->flip_x ^= (flips & 1) != 0;
                piece->flip_y ^= (flips & 2) != 0;
                *placed = true;
                return cel_layer_claim(store, layer, piece);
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

/* Whether a place that starts with this word could be written to. */
static bool may_be_free(cel_word first) {
    return !first.users && (first.released || first.value == first.value % 256 * 0x01010101u);
}

static uint8_t tag_of(const uint32_t head[HEAD_WORDS]) {
    uint32_t hash = 0;
    for (unsigned i = 0; i < HEAD_WORDS; i++)
        hash = (hash + (hash >> 15) + head[i]) * 0x9E3779B1u;
    return (uint8_t)CEL_MAX(hash >> 24, 1);
}

/* Brings the layer's taken places up to date, and gives the scan its tag. */
static cel_status tag_places(cel_tile_store *store, tile_scan *scan, const uint32_t *content,
                             unsigned tile_count) {
    cel_layer *layer = &store->layers[0];
    if (!layer->taken)
        CEL_NEW(&store->job->scratch, layer->taken, 1, store->job->error);
    cel_taken_places *taken = layer->taken;
    uint32_t head[HEAD_WORDS];
    if (layer->has_released || taken->base != scan->first.layout.base)
        taken->count = 0;
    layer->has_released = false;
    taken->base = scan->first.layout.base;
    for (; scan->step && taken->count < tile_count; taken->count++) {
        uint64_t at = first_word(scan, taken->count);
        if (at + HEAD_WORDS > layer->size)
            break;
        for (unsigned i = 0; i < HEAD_WORDS; i++)
            head[i] = layer->words[at + i].value;
        taken->tags[taken->count] = may_be_free(layer->words[at]) ? WAS_FREE : tag_of(head);
    }
    for (unsigned i = 0, across = scan->first.layout.depth / 4; i < HEAD_WORDS; i++)
        head[i] = content[(i / across << scan->first.line_bits) + i % across];
    scan->tag = tag_of(head);
    return CEL_OK;
}

/* The first tile number from `tile` on that its tag does not rule out. */
static unsigned skip_by_tags(const tile_scan *scan, unsigned tile) {
    const uint8_t *tags = scan->layer->taken->tags, *end = tags + scan->layer->taken->count;
    if (tags + tile >= end || tags[tile] == WAS_FREE)
        return tile;
    const uint8_t *alike = memchr(tags + tile, scan->tag, (size_t)(end - tags) - tile);
    end = alike ? alike : end;
    const uint8_t *open = memchr(tags + tile, WAS_FREE, (size_t)(end - tags) - tile);
    return (unsigned)((open ? open : end) - tags);
}

/*
 * Skips the places in the file that differ from `content` and, unless `only_copies` will do, are
 * another piece's or other data.
 */
static unsigned skip_occupied(const tile_scan *scan, const uint32_t *content, unsigned tile,
                              unsigned end, bool only_copies) {
    const cel_layer *layer = scan->layer;
    /* A word that told one place from the content will tell most others, and is tried first. */
    uint64_t ahead = 0;
    uint32_t telling = content[0];
    for (; (tile = skip_by_tags(scan, tile)) < end; tile++) {
        uint64_t at = first_word(scan, tile);
        if (at + ahead >= layer->size)
            break;
        const cel_word *first = &layer->words[at];
        if (!only_copies && may_be_free(*first))
            break;
        if (first->value != content[0] || first[ahead].value != telling)
            continue;
        cel_footprint footprint = scanned(scan, tile);
        unsigned mismatch = find_mismatch(layer, &footprint, content);
        if (mismatch == footprint.word_count)
            break;
        ahead = cel_footprint_word(&footprint, mismatch) - at;
        telling = content[mismatch];
    }
    return tile;
}

cel_status cel_place_anywhere(cel_tile_store *store, cel_piece *piece, const uint32_t *content,
                              bool is_new, unsigned tile_count) {
    const uint32_t **contents;
    CEL_TRY(cel_tile_store_open_others(store));
    CEL_TRY(gather(store, piece, content, is_new, &contents));
    cel_piece moved = *piece;
    room best = ROOM_NONE;
    tile_scan scan = scan_tiles(&store->layers[0], piece);
    const cel_layer *own = &store->layers[0];
    CEL_TRY(tag_places(store, &scan, content, tile_count));
    for (unsigned tile = 0; best != ROOM_EQUAL; tile++) {
        tile = skip_occupied(&scan, content, tile, tile_count, best == ROOM_RELEASED);
        uint64_t at = first_word(&scan, tile);
        /* Past the end of the file, no place is better than another. */
        if (tile == tile_count || (best <= ROOM_END && scan.step && at >= own->size))
            break;
        cel_word first = cel_layer_word(own, at);
        if (first.value != content[0] && (first.users || best == ROOM_RELEASED ||
                                          (best <= ROOM_END && !first.released && !is_2d(piece))))
            continue;
        moved.tile = tile;
        room worst = ROOM_EQUAL;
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
