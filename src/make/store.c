/*
 * Gives each chip a tile number. The largest go first, each where it adds least: on tiles that are
 * already there, in any flip and also as part of other OBJs, or else in a gap or at the end.
 */
#include "base/table.h"
#include "base/text.h"
#include "base/writer.h"
#include "make/job.h"

#include <stdlib.h>
#include <xxhash.h>

enum {
    TILE_NUMBERS = 1024,
    VRAM_BYTES = 0x40000,
    SHEET_COLUMNS = 32,
    MOST_TILES = VRAM_BYTES / 32,
    CHAINS = 1024,
};

typedef struct entry {
    const cel_chip *chip;
    cel_obj *obj;
    size_t order;
} entry;

/* The tiles that can be in video memory together: all of them, or with transfers a cell's. */
typedef struct memory {
    const cel_recipe *recipe;
    unsigned tile_bytes;
    size_t end;    /* in tiles */
    size_t starts; /* the tiles that lie within the reach of tile numbers */
    bool used[MOST_TILES];
    size_t first_free; /* of the tiles that a tile number can name */
    /* The others of those, plus one, in chains by the hash of their content; 0 ends a chain. */
    uint16_t chains[CHAINS], next[MOST_TILES];
    uint8_t *bytes; /* VRAM_BYTES, of which those before `end` are set */
} memory;

typedef struct place {
    size_t start;
    unsigned flip;
    size_t end, new_tiles;
} place;

/* Eight values of a byte each, as eight of four bits. */
static uint32_t pack_nibbles(uint64_t row) {
    row = (row | row >> 4) & UINT64_C(0x00FF00FF00FF00FF);
    row = (row | row >> 8) & UINT64_C(0x0000FFFF0000FFFF);
    return (uint32_t)(row | row >> 16);
}

static void pack_tiles(const cel_chip *chip, unsigned flip, unsigned depth, uint8_t *to) {
    /* Sides are powers of two, so XOR mirrors a position. */
    int width = chip->rect.width, height = chip->rect.height;
    int mirror_x = flip & CEL_MAKE_FLIP_X ? width - 8 : 0;
    int mirror_y = flip & CEL_MAKE_FLIP_Y ? height - 1 : 0;
    ptrdiff_t step = flip & CEL_MAKE_FLIP_Y ? -width : width;
    const uint8_t *values = chip->values;
    for (int top = 0; top < height; top += 8)
        for (int x = 0; x < width; x += 8) {
            const uint8_t *from = values + (top ^ mirror_y) * width + (x ^ mirror_x);
#pragma GCC unroll 8
            for (int y = 0; y < 8; y++, to += depth) {
                uint64_t row = cel_load_values(from + y * step, flip);
                if (depth == 8)
                    cel_store_values(to, row);
                else
                    cel_store32(to, pack_nibbles(row));
            }
        }
}

static size_t chain_of(const memory *m, const uint8_t *tile) {
    return XXH3_64bits(tile, m->tile_bytes) % CHAINS;
}

/* The distance in tiles between an OBJ's rows of tiles. */
static size_t row_step(const memory *m, size_t columns) {
    return m->recipe->mapping == CEL_MAPPING_2D ? SHEET_COLUMNS * 32 / m->tile_bytes : columns;
}

/* Counts the tiles that an OBJ at tile `start` would add; SIZE_MAX when other tiles are in the way.
 */
static size_t count_new(const memory *m, size_t start, size_t columns, size_t rows,
                        const uint8_t *tiles) {
    size_t count = 0;
    for (size_t y = 0; y < rows; y++, start += row_step(m, columns))
        for (size_t at = start; at < start + columns; at++, tiles += m->tile_bytes) {
            const uint8_t *there = m->bytes + at * m->tile_bytes;
            if (!m->used[at])
                count++;
            else if (memcmp(there, tiles, 32) != 0 || memcmp(there, tiles, m->tile_bytes) != 0)
                return SIZE_MAX;
        }
    return count;
}

/* False when the OBJ would end too late at `start`, and so at any later one. */
static bool try_place(const memory *m, cel_rect size, const uint8_t *tiles, place at, place *best) {
    size_t columns = (size_t)size.width / 8, rows = (size_t)size.height / 8,
           step = row_step(m, columns);
    bool sheet = m->recipe->mapping == CEL_MAPPING_2D;
    at.end = CEL_MAX(at.start + (rows - 1) * step + columns, m->end);
    if (at.end > best->end || at.end * m->tile_bytes > (sheet ? TILE_NUMBERS * 32 : VRAM_BYTES))
        return false;
    if (sheet && at.start % step + columns > step)
        return true;
    at.new_tiles = count_new(m, at.start, columns, rows, tiles);
    bool earlier = at.flip == best->flip && at.start < best->start;
    if (at.new_tiles != SIZE_MAX &&
        (at.end < best->end || at.new_tiles < best->new_tiles + earlier))
        *best = at;
    return true;
}

/* An OBJ starts on a tile that equals its first, or on a free one. */
static void find_place(const memory *m, cel_rect size, const uint8_t *tiles, unsigned flip,
                       place *best) {
    /* Many start with a blank tile, so one from the middle is looked at first. */
    size_t columns = (size_t)size.width / 8, row = (size_t)size.height / 16;
    size_t ahead = row * row_step(m, columns) + columns / 2;
    const uint8_t *middle = tiles + (row * columns + columns / 2) * m->tile_bytes;
    for (size_t link = m->chains[chain_of(m, tiles)]; link; link = m->next[link - 1]) {
        size_t at = link - 1 + ahead;
        if (at >= m->end || !m->used[at] || memcmp(m->bytes + at * m->tile_bytes, middle, 16) == 0)
            try_place(m, size, tiles, (place){.start = link - 1, flip}, best);
    }
    for (size_t start = m->first_free; start < m->starts && best->new_tiles;
         start += m->recipe->tile_step)
        if (!m->used[start] && !try_place(m, size, tiles, (place){.start = start, flip}, best))
            return;
}

static void add_tile(memory *m, size_t at, const uint8_t *tile) {
    m->used[at] = true;
    memcpy(m->bytes + at * m->tile_bytes, tile, m->tile_bytes);
    if (at >= m->starts || at % m->recipe->tile_step)
        return;
    uint16_t *head = &m->chains[chain_of(m, tile)];
    m->next[at] = *head;
    *head = (uint16_t)(at + 1);
    while (m->first_free < m->starts && m->used[m->first_free])
        m->first_free += m->recipe->tile_step;
}

static bool store_chip(memory *m, const cel_chip *chip, cel_obj *obj) {
    uint8_t tiles[CEL_MAKE_FLIPS][CEL_MAKE_OBJ_SIDE * CEL_MAKE_OBJ_SIDE];
    place best = {.end = SIZE_MAX, .new_tiles = SIZE_MAX};
    for (unsigned flip = 0; flip < CEL_MAKE_FLIPS && best.new_tiles; flip++) {
        pack_tiles(chip, flip, m->tile_bytes / 8, tiles[flip]);
        find_place(m, chip->rect, tiles[flip], flip, &best);
    }
    if (best.end == SIZE_MAX)
        return false;
    size_t columns = (size_t)chip->rect.width / 8;
    size_t number = best.start * m->tile_bytes / cel_mapping_step(m->recipe->mapping);
    memset(m->bytes + m->end * m->tile_bytes, 0, (best.end - m->end) * m->tile_bytes);
    for (size_t i = 0; best.new_tiles && i < cel_grid_count(chip->rect); i++) {
        size_t at = best.start + i / columns * row_step(m, columns) + i % columns;
        if (!m->used[at])
            add_tile(m, at, tiles[best.flip] + i * m->tile_bytes);
    }
    m->end = best.end;
    obj->attr1 = cel_attr_set(obj->attr1, CEL_ATTR1_FLIP_X | CEL_ATTR1_FLIP_Y,
                              (int)(best.flip ^ chip->flip));
    obj->attr2 = cel_attr_set(obj->attr2, CEL_ATTR2_TILE, (int)number);
    return true;
}

static int by_size(const void *left, const void *right) {
    const entry *a = left, *b = right;
    size_t a_area = cel_rect_area(a->chip->rect), b_area = cel_rect_area(b->chip->rect);
    return (a_area != b_area ? a_area > b_area : a->order < b->order) ? -1 : 1;
}

/* Gives the tiles, which stay in `m` until the next call. */
static cel_status store_together(memory *m, entry *entries, size_t count, cel_bytes *tiles,
                                 cel_error *error) {
    memset(m->used, 0, m->end);
    memset(m->chains, 0, sizeof m->chains);
    m->end = m->first_free = 0;
    qsort(entries, count, sizeof *entries, by_size);
    for (size_t i = 0; i < count; i++)
        if (!store_chip(m, entries[i].chip, entries[i].obj))
            return CEL_FAIL(error, CEL_ERROR_FULL, "the tiles do not fit");
    *tiles = (cel_bytes){m->bytes, m->end * m->tile_bytes};
    return CEL_OK;
}

static cel_obj obj_of(const cel_chip *chip, unsigned depth, unsigned row) {
    cel_obj obj = {cel_attr_set(depth == 8 ? CEL_ATTR0_8BPP : 0, CEL_ATTR0_Y, chip->rect.y),
                   cel_attr_set(0, CEL_ATTR1_X, chip->rect.x),
                   cel_attr_set(0, CEL_ATTR2_PALETTE, (int)row)};
    cel_obj_set_size(&obj, chip->rect.width, chip->rect.height);
    return obj;
}

/* Cells with the same tiles share one transfer. */
static cel_status store_transfers(memory *m, entry *entries, cel_ncer *bank, cel_writer *data,
                                  cel_error *error) {
    cel_table known = {};
    for (cel_ncer_cell *cell = bank->cells; cell < bank->cells + bank->cell_count;
         entries += cell++->obj_count) {
        cel_bytes tiles;
        CEL_TRY(store_together(m, entries, cell->obj_count, &tiles, error));
        const char *key = cel_format(data->arena, "%zu %llx", tiles.size,
                                     (unsigned long long)XXH3_64bits(tiles.data, tiles.size));
        CEL_NEED(key && !data->failed, error);
        cell->transfer_offset = cel_table_get(&known, key);
        cell->transfer_size = (uint32_t)tiles.size;
        if (cell->transfer_offset != CEL_TABLE_ABSENT && data->data &&
            memcmp(data->data + cell->transfer_offset, tiles.data, tiles.size) == 0)
            continue;
        cell->transfer_offset = (uint32_t)data->size;
        cel_put_bytes(data, tiles);
        CEL_TRY(cel_table_set(&known, key, cell->transfer_offset, data->arena, error));
    }
    return CEL_OK;
}

cel_status cel_make_store(const cel_make_job *job, const cel_recipe *recipe, const cel_cut *cuts,
                          size_t count, cel_arena *arena, cel_arena *scratch, cel_made *made) {
    unsigned depth = recipe->scheme->depth;
    cel_ncer *bank = &made->cells;
    *bank = (cel_ncer){.cell_count = job->art->picture_count,
                       .mapping = recipe->mapping,
                       .has_boxes = true,
                       .has_transfers = job->options.transfer};
    size_t total = 0, next = 0;
    for (size_t i = 0; i < count; i++)
        total += cuts[i].chips.count;
    entry *entries;
    cel_obj *objs;
    memory *m;
    CEL_NEW(arena, bank->cells, bank->cell_count, job->error);
    CEL_NEW(scratch, entries, total, job->error);
    CEL_NEW(arena, objs, total, job->error);
    CEL_NEW(scratch, m, 1, job->error);
    CEL_NEW_RAW(scratch, m->bytes, VRAM_BYTES, job->error);
    m->recipe = recipe;
    m->tile_bytes = depth * 8;
    m->starts = TILE_NUMBERS * cel_mapping_step(recipe->mapping) / m->tile_bytes;
    for (const cel_cut *cut = cuts; cut < cuts + count; cut++) {
        cel_ncer_cell *cell = &bank->cells[cut->rest.picture];
        cell->objs = objs + next - cell->obj_count;
        cell->obj_count += cut->chips.count;
        for (size_t i = 0; i < cut->chips.count; i++, next++) {
            objs[next] = obj_of(&cut->chips.items[i], depth, cut->rest.row);
            entries[next] = (entry){&cut->chips.items[i], &objs[next], next};
        }
    }

    cel_writer data = cel_writer_in(arena);
    made->tiles = (cel_ncgr){.depth = depth,
                             .mapping_word = cel_ncgr_mapping_word(recipe->mapping),
                             .for_transfer = bank->has_transfers};
    if (bank->has_transfers) {
        CEL_TRY(store_transfers(m, entries, bank, &data, job->error));
    } else {
        cel_bytes tiles;
        CEL_TRY(store_together(m, entries, total, &tiles, job->error));
        cel_put_bytes(&data, tiles);
    }
    if (recipe->mapping == CEL_MAPPING_2D) {
        cel_put_padding(&data, SHEET_COLUMNS * 32, 0);
        made->tiles.width = (uint16_t)row_step(m, 0);
        made->tiles.height = (uint16_t)(data.size / 32 / SHEET_COLUMNS);
    }
    for (size_t i = 0; i < bank->cell_count; i++)
        cel_ncer_measure_cell(&bank->cells[i], true);
    return cel_writer_finish(&data, &made->tiles.data, job->error);
}
