#include "support/nitro_samples.h"

#define NEW(pointer, count) ((pointer) = cel_alloc(&test_arena, count, sizeof(typeof(*(pointer)))))

static bool chance(uint64_t *seed, int one_in) {
    return test_between(seed, 1, one_in) == 1;
}

/* Mostly one of a few small values, so that records repeat. */
static uint32_t mostly_small(uint64_t *seed) {
    return chance(seed, 4) ? test_random(seed) : (uint32_t)test_between(seed, 0, 2);
}

cel_bytes random_bytes(uint64_t *seed, size_t size) {
    uint8_t *bytes;
    NEW(bytes, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)test_random(seed);
    return (cel_bytes){bytes, size};
}

static cel_labels random_labels(uint64_t *seed, size_t count) {
    static const char *const names[] = {"idle", "a", "\x83\x5C\x83\x93", "é\"\\</b>\n",
                                        "\xEF\x9E\x80"};
    cel_labels labels = {.count = count};
    NEW(labels.names, count);
    for (size_t i = 0; i < count; i++)
        labels.names[i] = names[test_between(seed, 0, CEL_COUNT_OF(names) - 1)];
    return labels;
}

cel_ncer random_ncer(uint64_t *seed, int size) {
    cel_ncer ncer = {.cell_count = (size_t)size};
    ncer.mapping = (cel_mapping)test_between(seed, 0, CEL_MAPPING_2D);
    ncer.has_boxes = chance(seed, 2);
    ncer.has_transfers = chance(seed, 2);
    ncer.has_user_values = chance(seed, 2);
    ncer.labels = random_labels(seed, (size_t)test_between(seed, 0, 3));
    NEW(ncer.cells, ncer.cell_count);
    for (cel_ncer_cell *cell = ncer.cells; cell < ncer.cells + size; cell++) {
        cell->obj_count = (size_t)test_between(seed, 0, 5);
        NEW(cell->objs, cell->obj_count);
        memcpy(cell->objs, random_bytes(seed, 6 * cell->obj_count).data, 6 * cell->obj_count);
        cel_ncer_measure_cell(cell, ncer.has_boxes);
        if (chance(seed, 2)) {
            cell->attributes = (uint16_t)mostly_small(seed);
            cell->box.max_x = (int16_t)mostly_small(seed);
        }
        cell->transfer_offset = mostly_small(seed);
        cell->transfer_size = mostly_small(seed);
        cell->user_value = mostly_small(seed);
    }
    return ncer;
}

cel_ncgr random_ncgr(uint64_t *seed, int size) {
    cel_ncgr ncgr = {.depth = chance(seed, 2) ? 8 : 4};
    ncgr.mapping_word = cel_ncgr_mapping_word((cel_mapping)test_between(seed, 0, CEL_MAPPING_2D));
    ncgr.linear = chance(seed, 2);
    ncgr.for_transfer = chance(seed, 2);
    ncgr.has_position = chance(seed, 2);
    if (ncgr.mapping_word == 0) {
        ncgr.width = size % 4 ? 1 : 4;
        ncgr.height = (uint16_t)(size / ncgr.width);
    }
    uint8_t *data;
    ncgr.data.size = (size_t)size * ncgr.depth * 8;
    ncgr.data.data = NEW(data, ncgr.data.size);
    /* Runs of one colour, between blank ends, as in a drawing. */
    for (size_t i = 2; i + 2 < ncgr.data.size; i++)
        data[i] = chance(seed, 8) ? (uint8_t)test_random(seed) : data[i - 1];
    ncgr.scramble = (cel_scramble)(size > 1 ? test_between(seed, 0, 2) : 0);
    ncgr.key = ncgr.scramble ? test_random(seed) & 0xFFFF : 0;
    return ncgr;
}

cel_nclr random_nclr(uint64_t *seed, int size) {
    cel_nclr nclr = {.color_count = 16 * (size_t)size, .depth = 4, .has_slots = chance(seed, 2)};
    nclr.colors = (uint16_t *)random_bytes(seed, 2 * nclr.color_count).data;
    nclr.slot_count = nclr.has_slots ? (size_t)size : 0;
    NEW(nclr.slots, nclr.slot_count);
    for (size_t i = 0; i < nclr.slot_count; i++)
        nclr.slots[i] = (uint16_t)test_between(seed, 0, 15);
    nclr.quirks.length_from = nclr.has_slots && chance(seed, 2) ? 0x200 : 0;
    return nclr;
}

static cel_nanr_frame random_frame(uint64_t *seed, cel_nanr_element element) {
    cel_nanr_frame frame = {.scale_x = CEL_NANR_UNIT_SCALE, .scale_y = CEL_NANR_UNIT_SCALE};
    frame.index = (uint16_t)mostly_small(seed);
    frame.duration = (uint16_t)mostly_small(seed);
    frame.user_value = mostly_small(seed);
    frame.copy = chance(seed, 8);
    if (element != CEL_NANR_INDEX && chance(seed, 2)) {
        frame.x = (int16_t)mostly_small(seed);
        frame.y = (int16_t)mostly_small(seed);
    }
    if (element == CEL_NANR_TRANSFORM && chance(seed, 2)) {
        frame.angle = (uint16_t)mostly_small(seed);
        frame.scale_x = (int32_t)mostly_small(seed);
        frame.scale_y = (int32_t)mostly_small(seed);
    }
    return frame;
}

cel_nanr random_nanr(uint64_t *seed, int size, bool multicell) {
    cel_nanr nanr = {.sequence_count = (size_t)size, .multicell = multicell};
    nanr.has_user_values = chance(seed, 2);
    nanr.labels = random_labels(seed, chance(seed, 4) ? 1 : (size_t)size);
    NEW(nanr.sequences, nanr.sequence_count);
    for (cel_nanr_sequence *sequence = nanr.sequences; sequence < nanr.sequences + size;
         sequence++) {
        sequence->frame_count = (size_t)test_between(seed, 0, 6);
        sequence->loop_start = sequence->frame_count > 1 && chance(seed, 2);
        sequence->mode = (cel_nanr_mode)test_between(seed, CEL_NANR_ONCE, CEL_NANR_PING_PONG_LOOP);
        sequence->element = (cel_nanr_element)test_between(seed, 0, CEL_NANR_POSITION);
        sequence->user_value = mostly_small(seed);
        sequence->other_target = chance(seed, 8);
        NEW(sequence->frames, sequence->frame_count);
        for (size_t i = 0; i < sequence->frame_count; i++)
            sequence->frames[i] = random_frame(seed, sequence->element);
    }
    return nanr;
}

cel_nmcr random_nmcr(uint64_t *seed, int size) {
    cel_nmcr nmcr = {.cell_count = (size_t)size, .labels = random_labels(seed, chance(seed, 4))};
    NEW(nmcr.cells, nmcr.cell_count);
    for (cel_nmcr_cell *cell = nmcr.cells; cell < nmcr.cells + size; cell++) {
        cell->node_count = (size_t)test_between(seed, 0, 5);
        cell->player_count_error = chance(seed, 8);
        NEW(cell->nodes, cell->node_count);
        for (size_t i = 0; i < cell->node_count; i++) {
            cel_nmcr_node *node = &cell->nodes[i];
            node->sequence = (uint16_t)mostly_small(seed);
            node->x = (int16_t)mostly_small(seed);
            node->y = (int16_t)mostly_small(seed);
            node->rule = mostly_small(seed) % 16;
            node->player = (uint8_t)(chance(seed, 6) ? mostly_small(seed) : i);
            node->hidden = chance(seed, 4);
            node->spare_bits = mostly_small(seed) & 0xD0;
        }
    }
    return nmcr;
}

cel_nscr random_nscr(uint64_t *seed, int size) {
    cel_nscr nscr = {.width = (uint16_t)(9 * size), .height = (uint16_t)(5 * size)};
    nscr.kind = (cel_nscr_kind)test_between(seed, 0, CEL_NSCR_EXTENDED_AFFINE);
    nscr.colors = (cel_nscr_colors)test_between(seed, 0, CEL_NSCR_16X256);
    size_t count = (size_t)nscr.width * nscr.height;
    nscr.entries = (uint16_t *)random_bytes(seed, 2 * count).data;
    for (size_t i = 0; nscr.kind == CEL_NSCR_AFFINE && i < count; i++)
        nscr.entries[i] &= 0xFF;
    return nscr;
}

#define WRITE(format, value)                                                                       \
    do {                                                                                           \
        cel_##format made = value;                                                                 \
        assert_ok(cel_##format##_write(&made, &test_arena, &file, &test_error));                   \
    } while (0)

cel_bytes random_nitro_file(uint64_t *seed, int size, cel_kind kind) {
    cel_bytes file;
    if (kind == CEL_KIND_CELLS)
        WRITE(ncer, random_ncer(seed, size));
    else if (kind == CEL_KIND_TILES)
        WRITE(ncgr, random_ncgr(seed, size));
    else if (kind == CEL_KIND_PALETTE)
        WRITE(nclr, random_nclr(seed, size));
    else if (kind == CEL_KIND_MULTICELLS)
        WRITE(nmcr, random_nmcr(seed, size));
    else if (kind == CEL_KIND_SCREEN)
        WRITE(nscr, random_nscr(seed, size));
    else
        WRITE(nanr, random_nanr(seed, size, kind == CEL_KIND_MULTICELL_ANIMATION));
    return file;
}

cel_bytes patched(cel_bytes file, size_t at, size_t size, uint32_t value) {
    uint8_t *copy = cel_duplicate(&test_arena, file.data, file.size);
    assert_true(at + size <= file.size);
    for (size_t i = 0; i < size; i++)
        copy[at + i] = (uint8_t)(value >> 8 * i);
    return (cel_bytes){copy, file.size};
}
