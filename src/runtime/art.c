/* Turns cells of any mapping into pieces, over tiles in the one layout that the runtime uses. */
#include "runtime/art.h"

#include "base/arena.h"

void cel_read_tile(cel_bytes data, const cel_texel_layout *layout, unsigned u, unsigned v,
                   uint8_t *tile) {
    uint64_t row = cel_texel_address(layout, u, v);
    for (unsigned y = 0; y < 8; y++, row += layout->row_step)
        for (unsigned i = 0; i < layout->depth; i++)
            *tile++ = row + i < data.size ? data.data[row + i] : 0;
}

static cel_art_obj make_piece(cel_obj obj) {
    cel_rect picture = cel_obj_picture(obj);
    unsigned flips = cel_obj_is_affine(obj) ? 0 : CEL_ATTR1_FLIP_X | CEL_ATTR1_FLIP_Y;
    obj.attr0 &= (uint16_t)~(CEL_ATTR0_Y | CEL_ATTR0_AFFINE | CEL_ATTR0_DOUBLE);
    obj.attr1 &= (uint16_t)(CEL_ATTR1_SIZE | flips);

    return (cel_art_obj){obj, (int16_t)picture.x, (int16_t)picture.y, (uint8_t)picture.width,
                         (uint8_t)picture.height};
}

static cel_status make_cells(cel_art *art, const cel_ncer *bank, cel_arena *arena,
                             cel_error *error) {
    art->cell_count = bank->cell_count;
    CEL_NEW(arena, art->cells, bank->cell_count, error);
    for (size_t c = 0; c < bank->cell_count; c++) {
        const cel_ncer_cell *source = &bank->cells[c];
        cel_art_cell *cell = &art->cells[c];
        cell->joined = source->obj_count > 1;
        CEL_NEW_RAW(arena, cell->pieces, source->obj_count, error);
        for (size_t i = 0; i < source->obj_count; i++) {
            if (cel_obj_is_hidden(source->objs[i]) ||
                cel_obj_mode_of(source->objs[i]) == CEL_OBJ_BITMAP)
                continue;
            cel_art_obj piece = cell->pieces[cell->piece_count++] = make_piece(source->objs[i]);
            if (cel_obj_mode_of(piece.obj) != CEL_OBJ_WINDOW)
                art->rows |= 1u << cel_obj_row(piece.obj);
        }
    }
    return CEL_OK;
}

/* Cells that share one block of tiles: all of them, or one that is streamed. */
typedef struct cell_group {
    const cel_runtime *runtime;
    const cel_art_files *files;
    cel_art_cell *cells;
    size_t first, end;
    size_t most_units;
    /* The piece that next_piece found, which still has the file's tile number. */
    size_t cell, next;
    cel_texel_layout layout;
} cell_group;

static cel_art_obj *next_piece(cell_group *group) {
    for (; group->cell < group->end; group->cell++, group->next = 0) {
        const cel_ncer *bank = group->files->cells;
        if (group->next == group->cells[group->cell].piece_count)
            continue;
        cel_art_obj *piece = &group->cells[group->cell].pieces[group->next++];
        group->layout =
            cel_obj_layout(piece->obj, bank, &bank->cells[group->cell], group->files->tiles);
        return piece;
    }
    group->cell = group->first;
    return NULL;
}

static void set_tile(cel_art_obj *piece, uint64_t unit) {
    piece->obj.attr2 = cel_attr_set(piece->obj.attr2, CEL_ATTR2_TILE, (int)unit);
}

/* Whether the file's own bytes will do, without wasting much memory between the pieces. */
static bool use_in_place(cell_group *group, cel_bytes *tiles) {
    const cel_ncgr *file = group->files->tiles;
    unsigned shift = group->runtime->unit_shift;
    uint64_t start = UINT64_MAX, end = 0, needed = 0, base_bits = 0, first_base = 0;
    for (const cel_art_obj *piece; (piece = next_piece(group));) {
        first_base = needed ? first_base : group->layout.base;
        base_bits |= group->layout.base - first_base;
        start = CEL_MIN(start, group->layout.base);
        end = CEL_MAX(end, group->layout.base + cel_piece_size(piece));
        needed += cel_units(group->runtime, cel_piece_size(piece)) << shift;
    }
    if (!needed)
        return true;
    if (file->linear || group->files->cells->mapping == CEL_MAPPING_2D || end > file->data.size ||
        end - start > CEL_MIN(needed, group->most_units << shift) ||
        (base_bits & ((1u << shift) - 1)) || ((uintptr_t)file->data.data + start) % 4)
        return false;
    for (cel_art_obj *piece; (piece = next_piece(group));)
        set_tile(piece, (group->layout.base - start) >> shift);
    *tiles = (cel_bytes){file->data.data + start, (size_t)(end - start)};
    return true;
}

static void copy_piece(const cell_group *group, const cel_art_obj *piece, uint8_t *to) {
    for (unsigned v = 0; v < piece->height; v += 8)
        for (unsigned u = 0; u < piece->width; u += 8, to += group->layout.depth * 8)
            cel_read_tile(group->files->tiles->data, &group->layout, u, v, to);
}

/*
 * Gives each different piece its units, and returns how many that takes. With `to` it also copies
 * the texels there and renumbers the pieces.
 */
static size_t pack(cell_group *group, uint8_t *to) {
    /* By the low bits of the tile number: a miss only costs a second copy. */
    struct {
        uint16_t key, unit;
    } copies[256] = {{}};
    size_t units = 0;
    for (cel_art_obj *piece; (piece = next_piece(group));) {
        cel_obj obj = piece->obj;
        unsigned tile = cel_obj_tile(obj), place = (tile ^ tile >> 8) % CEL_COUNT_OF(copies);
        unsigned key = 0x8000u | (obj.attr0 & 0xE000u) >> 1 | (obj.attr1 & 0xC000u) >> 4 | tile;
        if (copies[place].key != key) {
            copies[place].key = (uint16_t)key;
            copies[place].unit = (uint16_t)units;
            if (to)
                copy_piece(group, piece, to + (units << group->runtime->unit_shift));
            units += cel_units(group->runtime, cel_piece_size(piece));
        }
        if (to)
            set_tile(piece, copies[place].unit);
    }
    return units;
}

/* Gives CEL_ERROR_FULL, and leaves the pieces alone, when the tiles would not fit. */
static cel_status gather(cell_group *group, cel_arena *arena, cel_bytes *tiles, cel_error *error) {
    group->cell = group->first;
    if (use_in_place(group, tiles))
        return CEL_OK;
    size_t units = pack(group, NULL), size = units << group->runtime->unit_shift;
    if (units > group->most_units)
        return CEL_FAIL(error, CEL_ERROR_FULL,
                        "cell %zu needs %zu bytes of tile memory, more than the runtime has",
                        group->first, size);
    uint8_t *copy;
    CEL_NEW(arena, copy, size, error);
    pack(group, copy);
    *tiles = (cel_bytes){copy, size};
    return CEL_OK;
}

static cel_status make_tiles(cel_art *art, const cel_art_files *files, cel_arena *arena,
                             cel_error *error) {
    cell_group group = {.runtime = art->runtime, .files = files, .cells = art->cells};
    for (unsigned i = 0; i < art->runtime->display_count; i++) {
        const cel_tile_memory *tiles = &art->runtime->displays[i].tiles;
        group.most_units = CEL_MAX(group.most_units, tiles->end - tiles->first);
    }
    if (!files->stream && !files->cells->has_transfers) {
        group.end = art->cell_count;
        cel_status status = gather(&group, arena, &art->tiles, error);
        if (status != CEL_ERROR_FULL)
            return status;
    }

    for (group.first = 0; group.first < art->cell_count; group.first++) {
        group.end = group.first + 1;
        CEL_TRY(gather(&group, arena, &art->cells[group.first].tiles, error));
    }
    return CEL_OK;
}

/* Without an NMAR, each multi-cell gets a sequence that holds it. */
static cel_status hold_multicells(cel_art *art, size_t count, cel_arena *arena, cel_error *error) {
    cel_nanr_sequence *sequences;
    cel_nanr_frame *frames;
    CEL_NEW(arena, sequences, count, error);
    CEL_NEW(arena, frames, count, error);
    for (size_t i = 0; i < count; i++) {
        frames[i].index = (uint16_t)i;
        sequences[i] =
            (cel_nanr_sequence){.frames = &frames[i], .frame_count = 1, .mode = CEL_NANR_ONCE};
    }
    art->sequences = sequences;
    art->sequence_count = count;
    return CEL_OK;
}

static bool names_only_cells(const cel_art *art) {
    bool within = !art->rig.multicells;
    for (size_t s = 0; s < art->sequence_count; s++)
        for (size_t i = 0; within && i < art->sequences[s].frame_count; i++)
            within = art->sequences[s].frames[i].index < art->cell_count;
    return within;
}

cel_status cel_art_create(cel_runtime *runtime, const cel_art_files *files, cel_arena *arena,
                          cel_art **created, cel_error *error) {
    if (!files->cells || !files->tiles || !files->palette)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "art needs cells, tiles and a palette");
    if (files->multicells ? !files->animation : files->multicell_animation != NULL)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "multi-cells need an animation, and their own animation needs them");
    cel_art *art;
    CEL_NEW(arena, art, 1, error);
    art->runtime = runtime;
    art->palette = files->palette;
    art->rig =
        (cel_rig){files->cells, files->multicells, files->multicells ? files->animation : NULL};
    const cel_nanr *played = files->multicells ? files->multicell_animation : files->animation;
    if (played) {
        art->sequences = played->sequences;
        art->sequence_count = played->sequence_count;
    } else if (files->multicells) {
        CEL_TRY(hold_multicells(art, files->multicells->cell_count, arena, error));
    }
    CEL_TRY(make_cells(art, files->cells, arena, error));
    CEL_TRY(make_tiles(art, files, arena, error));
    art->plays_own_cells = names_only_cells(art);
    *created = art;
    return CEL_OK;
}
