#include "runtime/tiles.h"

#include "runtime/art.h"
#include "runtime/upload.h"

static uint16_t new_block(const cel_runtime *runtime, cel_tile_memory *tiles, cel_bytes source) {
    uint16_t index = tiles->free_block;
    if (index == CEL_NO_BLOCK)
        index = (uint16_t)tiles->block_count++;
    else
        tiles->free_block = tiles->blocks[index].next_free;
    uint16_t count = (uint16_t)cel_units(runtime, source.size);
    tiles->blocks[index] = (cel_block){.source = source, .first = CEL_UNPLACED, .count = count};
    return index;
}

static void occupy(const cel_runtime *runtime, cel_tile_memory *tiles, uint16_t index,
                   unsigned first) {
    cel_block *block = &tiles->blocks[index];
    block->first = (uint16_t)first;
    for (unsigned i = 0; i < block->count; i++) {
        size_t offset = (size_t)i << runtime->unit_shift;
        size_t size = CEL_MIN(block->source.size - offset, runtime->options.tile_step);
        tiles->units[first + i] = (cel_unit){block->source.data + offset, (uint16_t)size, index};
    }
    cel_bits_fill(&tiles->used, first, block->count, true);
    cel_bits_fill(&tiles->stale, first, block->count, true);
}

/* Takes back the committed frame if the handler has yet to send any of these units. */
static void withdraw(cel_runtime *runtime, cel_tile_memory *tiles, unsigned first, unsigned count) {
    if (cel_bits_next(&tiles->sending, first, true) >= first + count)
        return;
    cel_runtime_set_ready(runtime, false);
    cel_bits_fill(&tiles->sending, first, count, false);
}

static void vacate(cel_runtime *runtime, cel_tile_memory *tiles, const cel_block *block) {
    if (block->first == CEL_UNPLACED)
        return;
    withdraw(runtime, tiles, block->first, block->count);
    cel_bits_fill(&tiles->used, block->first, block->count, false);
    cel_bits_fill(&tiles->stale, block->first, block->count, false);
}

static void free_block(cel_runtime *runtime, cel_tile_memory *tiles, uint16_t index) {
    vacate(runtime, tiles, &tiles->blocks[index]);
    tiles->blocks[index] = (cel_block){.next_free = tiles->free_block};
    tiles->free_block = index;
}

/* Memory that is on screen, or is about to be, can change only together with the frame. */
static cel_bits on_screen(const cel_runtime *runtime, const cel_tile_memory *tiles) {
    cel_bits bits;
    cel_bits_combine(&bits, &tiles->shown, CEL_BITS_OR,
                     runtime->ready ? &tiles->wanted : &tiles->shown);
    return bits;
}

/* Whether the next frame could still appear in one vertical blank with these units written. */
static bool has_time(const cel_runtime *runtime, const cel_tile_memory *target, unsigned first,
                     unsigned count) {
    unsigned units = 0;
    for (unsigned i = 0; i < runtime->display_count; i++) {
        const cel_tile_memory *tiles = &runtime->displays[i].tiles;
        cel_bits changed, visible = on_screen(runtime, tiles);
        cel_bits_combine(&changed, &tiles->stale, CEL_BITS_OR, &tiles->sending);
        cel_bits_fill(&changed, first, tiles == target ? count : 0, true);
        cel_bits_combine(&changed, &changed, CEL_BITS_AND, &visible);
        units += cel_bits_count(&changed);
    }
    return cel_swap_cost(runtime, units) <= runtime->options.budget;
}

/*
 * Slides blocks down until a gap of `count` units opens. Gives its start, or CEL_UNITS when the
 * blocks or the time run out first.
 */
static unsigned slide(cel_runtime *runtime, cel_tile_memory *tiles, unsigned count) {
    unsigned gap = cel_bits_next(&tiles->used, tiles->first, false);
    for (;;) {
        unsigned next = CEL_MIN(cel_bits_next(&tiles->used, gap, true), tiles->end);
        if (next - gap >= count)
            return gap;
        if (next == tiles->end)
            return CEL_UNITS;
        uint16_t index = tiles->units[next].block;
        const cel_block *block = &tiles->blocks[index];
        if (!has_time(runtime, tiles, gap, block->count))
            return CEL_UNITS;
        vacate(runtime, tiles, block);
        occupy(runtime, tiles, index, gap);
        gap = cel_bits_next(&tiles->used, gap, false);
    }
}

static cel_status find_place(cel_runtime *runtime, cel_tile_memory *tiles, uint16_t index) {
    unsigned count = tiles->blocks[index].count;
    cel_bits taken = on_screen(runtime, tiles);
    cel_bits_combine(&taken, &taken, CEL_BITS_OR, &tiles->used);
    unsigned first = cel_bits_gap(&taken, tiles->first, tiles->end, count);
    if (first == CEL_UNITS) {
        if (cel_bits_count(&tiles->used) + count > tiles->end - tiles->first)
            return cel_runtime_short_of(runtime, CEL_SHORT_OF_TILES);
        first = cel_bits_gap(&tiles->used, tiles->first, tiles->end, count);
        if (first == CEL_UNITS)
            first = slide(runtime, tiles, count);
        if (first == CEL_UNITS || !has_time(runtime, tiles, first, count))
            return cel_runtime_short_of(runtime, CEL_SHORT_OF_TIME);
    }
    occupy(runtime, tiles, index, first);
    return CEL_OK;
}

bool cel_runtime_compact(cel_runtime *runtime) {
    bool done = true;
    for (unsigned i = 0; i < runtime->display_count; i++) {
        cel_tile_memory *tiles = &runtime->displays[i].tiles;
        unsigned vacant = tiles->end - tiles->first - cel_bits_count(&tiles->used);
        if (vacant && slide(runtime, tiles, vacant) == CEL_UNITS)
            done = false;
    }
    return done;
}

static bool holds(const cel_block *block, cel_bytes source) {
    return block->source.data == source.data && block->source.size == source.size;
}

cel_status cel_tiles_acquire(cel_runtime *runtime, cel_tile_memory *tiles, cel_bytes source,
                             uint16_t *block) {
    *block = CEL_NO_BLOCK;
    if (!source.size)
        return CEL_OK;
    uint16_t index = 0;
    while (index < tiles->block_count &&
           !(holds(&tiles->blocks[index], source) && tiles->blocks[index].users))
        index++;
    if (index == tiles->block_count) {
        index = new_block(runtime, tiles, source);
        cel_status status = find_place(runtime, tiles, index);
        if (status != CEL_OK) {
            free_block(runtime, tiles, index);
            return status;
        }
    }
    tiles->blocks[index].users++;
    *block = index;
    return CEL_OK;
}

void cel_tiles_release(cel_runtime *runtime, cel_tile_memory *tiles, uint16_t block) {
    if (block != CEL_NO_BLOCK && --tiles->blocks[block].users == 0)
        free_block(runtime, tiles, block);
}

void cel_tiles_touch(cel_runtime *runtime, cel_tile_memory *tiles, uint16_t block, size_t offset,
                     size_t size) {
    unsigned first = tiles->blocks[block].first + (unsigned)(offset >> runtime->unit_shift);
    unsigned count = (unsigned)cel_units(runtime, size);
    withdraw(runtime, tiles, first, count);
    cel_bits_fill(&tiles->stale, first, count, true);
}

static uint16_t streamed_block(const cel_tile_memory *tiles, const cel_art_cell *cell) {
    uint16_t index = cell->likely_block[tiles->display];
    if (index >= tiles->block_count)
        return CEL_NO_BLOCK;
    return tiles->blocks[index].cell == cell ? index : CEL_NO_BLOCK;
}

uint16_t cel_tiles_stream(const cel_runtime *runtime, cel_tile_memory *tiles, cel_art_cell *cell) {
    uint16_t index = streamed_block(tiles, cell);
    if (index == CEL_NO_BLOCK) {
        index = cell->likely_block[tiles->display] = new_block(runtime, tiles, cell->tiles);
        tiles->blocks[index].cell = cell;
    }
    return index;
}

void cel_tiles_forget(cel_runtime *runtime, cel_tile_memory *tiles, const cel_art *art) {
    for (size_t i = 0; i < art->cell_count && !art->tiles.size; i++) {
        uint16_t index = streamed_block(tiles, &art->cells[i]);
        if (index != CEL_NO_BLOCK)
            free_block(runtime, tiles, index);
    }
}

cel_status cel_tiles_settle(cel_runtime *runtime, cel_tile_memory *tiles) {
    for (unsigned i = 0; i < tiles->block_count; i++) {
        const cel_block *block = &tiles->blocks[i];
        if (block->cell && !block->seen)
            free_block(runtime, tiles, (uint16_t)i);
    }
    for (unsigned i = 0; i < tiles->block_count; i++)
        if (tiles->blocks[i].first == CEL_UNPLACED)
            CEL_TRY(find_place(runtime, tiles, (uint16_t)i));
    return CEL_OK;
}

void cel_tiles_commit(cel_tile_memory *tiles) {
    tiles->wanted = (cel_bits){};
    for (unsigned i = 0; i < tiles->block_count; i++) {
        cel_block *block = &tiles->blocks[i];
        if (block->seen)
            cel_bits_fill(&tiles->wanted, block->first, block->count, true);
    }
    /* What only the outgoing frame reads can wait until that has gone. */
    for (unsigned i = 0; i < CEL_UNIT_WORDS; i++) {
        uint32_t changed = tiles->sending.words[i] | tiles->stale.words[i];
        uint32_t outgoing = tiles->shown.words[i] & ~tiles->wanted.words[i];
        tiles->sending.words[i] = changed & ~outgoing;
        tiles->stale.words[i] = changed & outgoing;
    }
}
