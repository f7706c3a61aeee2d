#include "nitro/framing_write.h"

#include <celkit/ncer.h>

enum {
    HEADER_SIZE = 0x18,
    TRANSFERS_FIELD = 0x0C,
    EXTENSION_FIELD = 0x14,
};

static cel_ncer_box box_of(cel_obj obj) {
    int width = cel_obj_width(obj), height = cel_obj_height(obj);
    int x = cel_obj_x(obj) + (cel_obj_is_doubled(obj) ? width / 2 : 0);
    int y = cel_obj_y(obj) + (cel_obj_is_doubled(obj) ? height / 2 : 0);
    return (cel_ncer_box){(int16_t)x, (int16_t)y, (int16_t)(x + width - 1),
                          (int16_t)(y + height - 1)};
}

static int16_t least(int16_t a, int16_t b) {
    return (int16_t)CEL_MIN(a, b);
}

static int16_t most(int16_t a, int16_t b) {
    return (int16_t)CEL_MAX(a, b);
}

void cel_ncer_measure_cell(cel_ncer_cell *cell, bool has_boxes) {
    static const uint16_t flip_bits[] = {0, CEL_CELL_FLIP_X, CEL_CELL_FLIP_Y, CEL_CELL_FLIP_XY};
    unsigned attributes = has_boxes ? CEL_CELL_HAS_BOX : 0;
    cel_ncer_box box = cell->obj_count ? box_of(cell->objs[0]) : (cel_ncer_box){};
    for (size_t i = 0; i < cell->obj_count; i++) {
        cel_obj obj = cell->objs[i];
        cel_ncer_box own = box_of(obj);
        box = (cel_ncer_box){least(box.min_x, own.min_x), least(box.min_y, own.min_y),
                             most(box.max_x, own.max_x), most(box.max_y, own.max_y)};
        attributes |= flip_bits[cel_obj_flips_x(obj) + 2 * cel_obj_flips_y(obj)];
    }
    int x = CEL_MAX(-box.min_x, box.max_x), y = CEL_MAX(-box.min_y, box.max_y);
    int radius = 0;
    /* The distance is rounded down to a pixel, and that up to a multiple of 4. */
    while (radius < CEL_CELL_RADIUS && (4 * radius + 1) * (4 * radius + 1) <= x * x + y * y)
        radius++;
    cell->box = box;
    cell->attributes = (uint16_t)(attributes | (unsigned)radius);
}

static void put_cells(cel_writer *out, const cel_ncer *ncer) {
    size_t offset = 0;
    for (size_t i = 0; i < ncer->cell_count; i++) {
        const cel_ncer_cell *cell = &ncer->cells[i];
        cel_put_u16(out, cell->obj_count);
        cel_put_u16(out, cell->attributes);
        cel_put_u32(out, offset);
        offset += cell->obj_count * 6;
        if (ncer->has_boxes) {
            cel_put_u16(out, (uint16_t)cell->box.max_x);
            cel_put_u16(out, (uint16_t)cell->box.max_y);
            cel_put_u16(out, (uint16_t)cell->box.min_x);
            cel_put_u16(out, (uint16_t)cell->box.min_y);
        }
    }
    for (size_t i = 0; i < ncer->cell_count; i++) {
        for (size_t j = 0; j < ncer->cells[i].obj_count; j++) {
            cel_obj obj = ncer->cells[i].objs[j];
            cel_put_u32(out, obj.attr0 | (uint32_t)obj.attr1 << 16);
            cel_put_u16(out, obj.attr2);
        }
    }
}

static void put_transfers(cel_nitro_writer *writer, const cel_ncer *ncer) {
    uint32_t largest = cel_ncer_largest_transfer(ncer);
    cel_nitro_point_here(writer, TRANSFERS_FIELD);
    cel_put_u32(&writer->out, largest + (uint32_t)ncer->quirks.largest_transfer_error);
    cel_put_u32(&writer->out, 8);
    for (size_t i = 0; i < ncer->cell_count; i++) {
        cel_put_u32(&writer->out, ncer->cells[i].transfer_offset);
        cel_put_u32(&writer->out, ncer->cells[i].transfer_size);
    }
}

static void put_user_values(cel_nitro_writer *writer, const cel_ncer *ncer) {
    cel_nitro_put_user_header(writer, "TACU", ncer->cell_count, 8 * ncer->cell_count);
    for (size_t i = 0; i < ncer->cell_count; i++)
        cel_put_u32(&writer->out, 8 + 4 * (ncer->cell_count + i));
    for (size_t i = 0; i < ncer->cell_count; i++)
        cel_put_u32(&writer->out, ncer->cells[i].user_value);
}

cel_status cel_ncer_write(const cel_ncer *ncer, cel_arena *arena, cel_bytes *file,
                          cel_error *error) {
    CEL_TRY(cel_nitro_check_count(ncer->cell_count, "cells", error));
    for (size_t i = 0; i < ncer->cell_count; i++)
        CEL_TRY(cel_nitro_check_count(ncer->cells[i].obj_count, "OBJs in one cell", error));
    cel_nitro_writer writer = cel_nitro_begin(&cel_ncer_format, &ncer->quirks.framing, arena);
    cel_writer *out = &writer.out;
    cel_put_u16(out, ncer->cell_count);
    cel_put_u16(out, ncer->has_boxes);
    cel_put_u32(out, HEADER_SIZE);
    cel_put_u32(out, ncer->mapping);
    cel_put_fill(out, 0, HEADER_SIZE - TRANSFERS_FIELD);
    put_cells(out, ncer);
    if (!ncer->quirks.unpadded || ncer->has_transfers || ncer->has_user_values)
        cel_put_padding(out, 4, 0);
    if (ncer->has_transfers)
        put_transfers(&writer, ncer);
    if (ncer->has_user_values || ncer->quirks.framing.extension_at_tail)
        cel_nitro_point_here(&writer, EXTENSION_FIELD);
    if (ncer->has_user_values)
        put_user_values(&writer, ncer);
    cel_nitro_put_labels(&writer, ncer->mapping == CEL_MAPPING_2D ? CEL_UEXT_ONE : CEL_UEXT_ZERO,
                         &ncer->labels, &ncer->quirks.labels);
    return cel_nitro_finish(&writer, file, error);
}
