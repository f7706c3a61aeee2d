/* Reserved sprites, and pictures of any size cut into OBJs. */
#include "runtime/art.h"

#include "runtime/slots.h"
#include "runtime/tiles.h"

enum {
    SMALL_TILE = 32
};

/* One allocation in the pool, in which the tiles and then the pieces follow this. */
typedef struct cel_picture {
    cel_art art;
    cel_art_cell cell;
    size_t piece_capacity;
} cel_picture;

static uint8_t *picture_tiles(cel_picture *picture) {
    return (uint8_t *)(picture + 1);
}

static unsigned largest_side(unsigned tiles) {
    return tiles >= 8 ? 8 : tiles >= 4 ? 4 : tiles >= 2 ? 2 : 1;
}

/*
 * Cuts the picture into a grid of the largest OBJs that fit, and returns the units that they take.
 * `pieces` may be NULL.
 */
static size_t cut(const cel_runtime *runtime, const cel_placement *placement, cel_art_obj *pieces,
                  size_t *count) {
    unsigned columns = ((unsigned)placement->width + 7) / 8;
    unsigned rows = ((unsigned)placement->height + 7) / 8;
    cel_art_obj piece = {.obj.attr0 = placement->tiles->depth == 8 ? CEL_ATTR0_8BPP : 0};
    size_t units = 0;
    *count = 0;
    for (unsigned top = 0, band; top < rows; top += band) {
        band = largest_side(rows - top);
        for (unsigned left = 0, width; left < columns; left += width) {
            /* The hardware's OBJs of 64 pixels one way have at least 32 the other way. */
            width = CEL_MIN(largest_side(columns - left), band >= 4 ? 8u : 4u);
            unsigned height = CEL_MIN(band, width >= 4 ? 8u : 4u);
            for (unsigned row = top; row < top + band; row += height, ++*count) {
                piece.x = (int16_t)((int)left * 8 - placement->width / 2);
                piece.y = (int16_t)((int)row * 8 - placement->height / 2);
                piece.width = (uint8_t)(width * 8);
                piece.height = (uint8_t)(height * 8);
                cel_obj_set_size(&piece.obj, piece.width, piece.height);
                piece.obj.attr2 = cel_attr_set(0, CEL_ATTR2_TILE, (int)units);
                units += cel_units(runtime, cel_piece_size(&piece));
                if (pieces)
                    pieces[*count] = piece;
            }
        }
    }
    return units;
}

/* Keeps the first `columns` texels of the first `rows` rows. */
static void crop_tile(uint8_t *tile, unsigned depth, int columns, int rows) {
    if (columns >= 8 && rows >= 8)
        return;
    for (int y = 0; y < 8; y++) {
        for (int x = y < rows ? CEL_MAX(columns, 0) : 0; x < 8; x++) {
            unsigned bit = (unsigned)(y * 8 + x) * depth;
            tile[bit / 8] &= (uint8_t)~(((1u << depth) - 1) << bit % 8);
        }
    }
}

static void copy_pixels(cel_runtime *runtime, const cel_slot *slot, const cel_ncgr *sheet) {
    const cel_holding *holding = cel_holding_of(runtime, slot);
    const cel_art_cell *cell = &holding->picture->cell;
    unsigned depth = cel_obj_depth(cell->pieces->obj), tile_size = depth * 8;
    unsigned columns = sheet->width ? sheet->width : (holding->width + 7u) / 8;
    cel_texel_layout layout = {0, sheet->linear ? columns * depth : depth,
                               sheet->linear ? depth : tile_size, columns * tile_size, depth};
    int width = CEL_MIN(holding->width, (int)columns * 8);
    for (const cel_art_obj *piece = cell->pieces; piece < cell->pieces + cell->piece_count;
         piece++) {
        size_t offset = (size_t)cel_obj_tile(piece->obj) << runtime->unit_shift;
        int left = piece->x + holding->width / 2, top = piece->y + holding->height / 2;
        for (int v = top; v < top + piece->height; v += 8) {
            for (int u = left; u < left + piece->width; u += 8, offset += tile_size) {
                uint8_t tile[CEL_LARGEST_TILE], *old = picture_tiles(holding->picture) + offset;
                cel_read_tile(sheet->data, &layout, (unsigned)u, (unsigned)v, tile);
                crop_tile(tile, depth, width - u, holding->height - v);
                if (memcmp(old, tile, tile_size) == 0)
                    continue;
                cel_tiles_touch(runtime, &runtime->displays[slot->display].tiles, slot->block,
                                offset, tile_size);
                memcpy(old, tile, tile_size);
            }
        }
    }
}

/* An empty picture, with its tile memory. */
static cel_status new_picture(cel_runtime *runtime, cel_tile_memory *tiles, size_t size,
                              size_t piece_count, cel_picture **made, uint16_t *block) {
    if (cel_units(runtime, size) > tiles->end - tiles->first)
        return cel_runtime_short_of(runtime, CEL_SHORT_OF_TILES);
    size_t total = sizeof(cel_picture) + size + piece_count * sizeof(cel_art_obj);
    cel_picture *picture = cel_runtime_alloc(runtime, total, _Alignof(cel_picture));
    if (!picture)
        return CEL_ERROR_FULL;
    memset(picture, 0, total);
    picture->art.cells = &picture->cell;
    picture->art.cell_count = 1;
    picture->art.tiles = (cel_bytes){picture_tiles(picture), size};
    picture->cell.pieces = (cel_art_obj *)(picture_tiles(picture) + size);
    picture->piece_capacity = piece_count;
    cel_status status = cel_tiles_acquire(runtime, tiles, picture->art.tiles, block);
    if (status == CEL_OK)
        *made = picture;
    else
        cel_runtime_free(runtime, picture);
    return status;
}

cel_status cel_sprite_reserve(cel_runtime *runtime, unsigned tile_count, unsigned flags,
                              cel_sprite *sprite) {
    cel_slot *slot;
    CEL_TRY(cel_slot_open(runtime, flags, &slot));
    cel_holding *holding = cel_holding_of(runtime, slot);
    holding->reserved = true;
    /* Only a few OBJs, at the edges of a picture, have fewer than 4 tiles. */
    cel_status status = new_picture(runtime, &runtime->displays[slot->display].tiles,
                                    CEL_MIN(tile_count, 0xFFFFu) * SMALL_TILE, tile_count / 4 + 4,
                                    &holding->picture, &slot->block);
    if (status == CEL_OK)
        sprite->id = slot->id;
    else
        cel_sprite_destroy(runtime, (cel_sprite){slot->id});
    return status;
}

static bool is_side(int pixels) {
    return pixels >= 1 && pixels <= CEL_MOST_PLACED_SIDE;
}

static bool is_sound(const cel_placement *placement) {
    unsigned kind = placement->type & ~(unsigned)CEL_PLACE_BLEND;
    return placement->tiles && placement->palette && is_side(placement->width) &&
           is_side(placement->height) && cel_fits_16_bits(placement->x) &&
           cel_fits_16_bits(placement->y) && kind <= CEL_PLACE_OBJ &&
           placement->flags <= CEL_ALL_SPRITE_FLAGS;
}

static void take_placement(cel_runtime *runtime, cel_slot *slot, const cel_placement *placement) {
    unsigned flags = placement->flags | (placement->type & CEL_PLACE_BLEND ? CEL_SPRITE_BLEND : 0);
    slot->panel = placement->type & CEL_PLACE_BG;
    if (slot->panel && !(flags & CEL_SPRITE_PRIORITY(0)))
        flags |= CEL_SPRITE_PRIORITY(3);
    slot->x = (int16_t)placement->x;
    slot->y = (int16_t)placement->y;
    cel_slot_set_flags(slot, flags);
    runtime->unsorted = true;
}

cel_status cel_sprite_place(cel_runtime *runtime, cel_sprite sprite,
                            const cel_placement *placement) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    cel_holding *holding = cel_holding_of(runtime, slot);
    if (!holding->reserved || !is_sound(placement))
        return CEL_ERROR_ARGUMENT;
    cel_tile_memory *tiles = &runtime->displays[slot->display].tiles;
    cel_picture *picture = holding->picture;
    uint16_t block = slot->block;
    size_t count, size = cut(runtime, placement, NULL, &count) << runtime->unit_shift;
    bool grows = size > picture->art.tiles.size || count > picture->piece_capacity;
    if (grows)
        CEL_TRY(new_picture(runtime, tiles, size, count, &picture, &block));
    uint32_t rows = 1u << (placement->tiles->depth == 8 ? CEL_EXTENDED_ROW : 0);
    cel_status status = cel_slot_bind(runtime, slot, rows, placement->palette, -1);
    if (grows) {
        cel_tiles_release(runtime, tiles, status == CEL_OK ? slot->block : block);
        cel_runtime_free(runtime, status == CEL_OK ? holding->picture : picture);
    }
    CEL_TRY(status);

    cut(runtime, placement, picture->cell.pieces, &picture->cell.piece_count);
    picture->cell.joined = count > 1;
    picture->art.rows = rows;
    holding->art = &picture->art;
    slot->block = block;
    holding->picture = picture;
    holding->one_slot = false;
    holding->width = (uint16_t)placement->width;
    holding->height = (uint16_t)placement->height;
    take_placement(runtime, slot, placement);
    copy_pixels(runtime, slot, placement->tiles);
    return CEL_OK;
}

cel_status cel_sprite_update_tiles(cel_runtime *runtime, cel_sprite sprite, const cel_ncgr *tiles) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    const cel_holding *holding = cel_holding_of(runtime, slot);
    if (!holding->reserved || !holding->art || !tiles ||
        (tiles->depth == 8) != (cel_obj_depth(holding->art->cells->pieces->obj) == 8))
        return CEL_ERROR_ARGUMENT;
    copy_pixels(runtime, slot, tiles);
    return CEL_OK;
}
