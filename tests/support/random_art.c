#include "support/random_art.h"

#include "support/test.h"

enum {
    CELLS = 4,
    SEQUENCES = 3,
};

#define NEW(type, count) ((type *)allocate(arena, count, sizeof(type)))

static void *allocate(cel_arena *arena, size_t count, size_t size) {
    void *memory = cel_alloc(arena, count, size);
    if (!memory)
        abort();
    return memory;
}

static bool one_in(uint64_t *seed, int chances) {
    return test_between(seed, 1, chances) == 1;
}

cel_ncgr *random_tiles(uint64_t *seed, size_t size, unsigned depth, cel_arena *arena) {
    uint8_t *data = NEW(uint8_t, size);
    for (size_t i = 0; i < size; i++)
        data[i] = one_in(seed, 4) ? 0 : (uint8_t)test_random(seed);
    cel_ncgr *tiles = NEW(cel_ncgr, 1);
    *tiles = (cel_ncgr){.data = {data, size}, .depth = depth, .linear = one_in(seed, 4)};
    tiles->width = one_in(seed, 2) ? 0 : (uint16_t)test_between(seed, 4, 32);
    return tiles;
}

cel_nclr *random_palette(uint64_t *seed, size_t color_count, cel_arena *arena) {
    cel_nclr *palette = NEW(cel_nclr, 1);
    *palette = (cel_nclr){NEW(uint16_t, color_count), color_count, .extended = color_count > 256};
    for (size_t i = 0; i < color_count; i++)
        palette->colors[i] = (uint16_t)test_random(seed);
    return palette;
}

static cel_obj random_obj(uint64_t *seed, unsigned depth, int tile_step, int rows) {
    cel_obj obj = {depth == 8 ? CEL_ATTR0_8BPP : 0};
    obj.attr0 = cel_attr_set(obj.attr0, CEL_ATTR0_Y, test_between(seed, -32, 8));
    obj.attr0 = cel_attr_set(obj.attr0, CEL_ATTR0_SHAPE, test_between(seed, 0, 2));
    obj.attr0 |= one_in(seed, 5) ? (uint16_t)(test_between(seed, 1, 15) << 8) : 0;
    obj.attr1 = (uint16_t)test_random(seed) & (CEL_ATTR1_FLIP_X | CEL_ATTR1_FLIP_Y);
    obj.attr1 = cel_attr_set(obj.attr1, CEL_ATTR1_X, test_between(seed, -32, 8));
    obj.attr1 = cel_attr_set(obj.attr1, CEL_ATTR1_SIZE, test_between(seed, 0, 2));
    obj.attr2 = (uint16_t)(test_between(seed, 0, 7) * tile_step);
    obj.attr2 = cel_attr_set(obj.attr2, CEL_ATTR2_PRIORITY, one_in(seed, 4));
    obj.attr2 = cel_attr_set(obj.attr2, CEL_ATTR2_PALETTE, test_between(seed, 0, rows - 1));
    return obj;
}

static cel_ncer *random_cells(uint64_t *seed, unsigned depth, cel_arena *arena) {
    cel_ncer *bank = NEW(cel_ncer, 1);
    *bank = (cel_ncer){NEW(cel_ncer_cell, CELLS), CELLS, (cel_mapping)test_between(seed, 0, 4)};
    bank->has_transfers = bank->mapping != CEL_MAPPING_2D && one_in(seed, 3);
    int tile_step = one_in(seed, 2) ? 2 : 1, rows = test_between(seed, 1, 3);
    for (cel_ncer_cell *cell = bank->cells; cell < bank->cells + CELLS; cell++) {
        cell->obj_count = one_in(seed, 3) ? 1 : (size_t)test_between(seed, 0, 5);
        cell->objs = NEW(cel_obj, cell->obj_count);
        cell->transfer_offset = (uint32_t)test_between(seed, 0, 16) * 32;
        for (size_t i = 0; i < cell->obj_count; i++)
            cell->objs[i] = random_obj(seed, depth, tile_step, rows);
    }
    return bank;
}

static cel_nanr_frame random_frame(uint64_t *seed, int indices, bool transforms) {
    cel_nanr_frame frame = {.scale_x = CEL_ONE, .scale_y = CEL_ONE};
    frame.index = (uint16_t)(one_in(seed, 30) ? indices : test_between(seed, 0, indices - 1));
    frame.duration = (uint16_t)test_between(seed, 0, 4);
    frame.x = (int16_t)test_between(seed, -6, 6);
    frame.y = (int16_t)test_between(seed, -6, 6);
    if (transforms && one_in(seed, 2))
        frame.angle = (uint16_t)test_random(seed);
    if (transforms && one_in(seed, 2)) {
        frame.scale_x = test_between(seed, -3, 3) * CEL_ONE / 2;
        frame.scale_y = test_between(seed, CEL_ONE / 2, CEL_ONE * 3 / 2);
    }
    return frame;
}

static cel_nanr *random_animation(uint64_t *seed, int indices, bool transforms, cel_arena *arena) {
    cel_nanr *animation = NEW(cel_nanr, 1);
    *animation = (cel_nanr){NEW(cel_nanr_sequence, SEQUENCES), SEQUENCES};
    for (size_t s = 0; s < SEQUENCES; s++) {
        size_t count = one_in(seed, 20) ? 0 : (size_t)test_between(seed, 2, 5);
        cel_nanr_sequence *sequence = &animation->sequences[s];
        *sequence =
            (cel_nanr_sequence){NEW(cel_nanr_frame, count), count, .element = CEL_NANR_TRANSFORM};
        sequence->loop_start = count && one_in(seed, 3);
        sequence->mode = (cel_nanr_mode)test_between(seed, 1, 4);
        for (size_t i = 0; i < count; i++)
            sequence->frames[i] = random_frame(seed, indices, transforms);
    }
    return animation;
}

static cel_nmcr *random_multicells(uint64_t *seed, cel_arena *arena) {
    cel_nmcr *figures = NEW(cel_nmcr, 1);
    *figures = (cel_nmcr){NEW(cel_nmcr_cell, SEQUENCES), SEQUENCES};
    for (size_t c = 0; c < SEQUENCES; c++) {
        figures->cells[c] = (cel_nmcr_cell){NEW(cel_nmcr_node, 3), 3};
        for (cel_nmcr_node *node = figures->cells[c].nodes; node < figures->cells[c].nodes + 3;
             node++) {
            node->sequence = (uint16_t)test_between(seed, 0, SEQUENCES);
            node->x = (int16_t)test_between(seed, -10, 10);
            node->y = (int16_t)test_between(seed, -10, 10);
            node->rule = (uint8_t)test_between(seed, 0, 2);
        }
    }
    return figures;
}

cel_art_files random_art(uint64_t *seed, unsigned features, cel_arena *arena) {
    unsigned depth = features & RANDOM_8BPP && one_in(seed, 3) ? 8 : 4;
    bool transforms = features & RANDOM_TRANSFORMS;
    cel_art_files files = {.cells = random_cells(seed, depth, arena)};
    files.tiles = random_tiles(seed, one_in(seed, 6) ? 640 : 5120, depth, arena);
    size_t slots = (size_t)test_between(seed, 1, 3);
    files.palette = random_palette(seed, slots * (depth == 8 ? 256 : 16), arena);
    files.animation = random_animation(seed, CELLS, transforms, arena);
    files.stream = one_in(seed, 4);
    if (features & RANDOM_MULTI_CELLS && one_in(seed, 3)) {
        files.multicells = random_multicells(seed, arena);
        if (one_in(seed, 2))
            files.multicell_animation = random_animation(seed, SEQUENCES, transforms, arena);
    }
    return files;
}
