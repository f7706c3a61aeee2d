#include "nitro/framing.h"

#include <celkit/ncer.h>

bool cel_ncer_matches(cel_bytes file) {
    return cel_nitro_matches(file, &cel_ncer_format);
}

static cel_status read_objs(cel_nitro_reader *reader, uint64_t offset, cel_ncer_cell *cell) {
    const uint8_t *record;
    CEL_TRY(cel_nitro_take(reader, offset, cell->obj_count * 6, "a cell's OBJs", &record));
    CEL_NEW_RAW(reader->arena, cell->objs, cell->obj_count, reader->error);
    for (size_t i = 0; i < cell->obj_count; i++, record += 6) {
        cell->objs[i] =
            (cel_obj){cel_load16(record), cel_load16(record + 2), cel_load16(record + 4)};
        if (cel_attr_get(cell->objs[i].attr0, CEL_ATTR0_SHAPE) == 3)
            CEL_TRY(cel_nitro_note(reader, true, (size_t)(record - reader->file.data),
                                   "an OBJ has shape 3, which the hardware does not define"));
    }
    return CEL_OK;
}

static cel_status read_cells(cel_nitro_reader *reader, uint64_t offset, cel_ncer *ncer) {
    size_t array_size = ncer->cell_count * (ncer->has_boxes ? 16 : 8);
    cel_cursor whole = cel_nitro_body(reader, offset);
    cel_cursor array = cel_cursor_at(cel_take(&whole, array_size), 0);
    CEL_TRY(cel_nitro_cover(reader, &whole, "the cell array"));
    CEL_NEW(reader->arena, ncer->cells, ncer->cell_count, reader->error);
    size_t total = 0;
    for (size_t i = 0; i < ncer->cell_count; i++) {
        cel_ncer_cell *cell = &ncer->cells[i];
        cell->obj_count = cel_take_u16(&array);
        cell->attributes = cel_take_u16(&array);
        uint32_t first = cel_take_u32(&array);
        if (ncer->has_boxes) {
            cell->box.max_x = cel_take_s16(&array);
            cell->box.max_y = cel_take_s16(&array);
            cell->box.min_x = cel_take_s16(&array);
            cell->box.min_y = cel_take_s16(&array);
        }
        if (cell->obj_count > 0)
            CEL_TRY(read_objs(reader, offset + array_size + first, cell));
        total += cell->obj_count;
        if (total > cel_nitro_most_records(reader->file, 6))
            return CEL_FAIL_AT(reader->error, CEL_ERROR_LIMIT, CEL_NITRO_BODY + offset,
                               "the cells use far more OBJs than the file holds");
    }
    return CEL_OK;
}

static cel_status read_transfers(cel_nitro_reader *reader, uint64_t offset, cel_ncer *ncer) {
    cel_cursor header = cel_nitro_body(reader, offset);
    uint32_t stored_largest = cel_take_u32(&header);
    cel_cursor entries = cel_nitro_body(reader, offset + cel_take_u32(&header));
    CEL_TRY(cel_nitro_cover(reader, &header, "the transfer table"));
    for (size_t i = 0; i < ncer->cell_count; i++) {
        ncer->cells[i].transfer_offset = cel_take_u32(&entries);
        ncer->cells[i].transfer_size = cel_take_u32(&entries);
    }
    ncer->quirks.largest_transfer_error =
        cel_nitro_excess(stored_largest, cel_ncer_largest_transfer(ncer));
    return cel_nitro_cover(reader, &entries, "the transfer table");
}

static cel_status read_user_values(cel_nitro_reader *reader, uint64_t base, cel_ncer *ncer) {
    cel_cursor pointers = cel_nitro_body(reader, base + 8);
    for (size_t i = 0; i < ncer->cell_count; i++)
        CEL_TRY(cel_nitro_user_value(reader, base, &pointers, &ncer->cells[i].user_value));
    return cel_nitro_cover(reader, &pointers, "the UCAT block");
}

cel_status cel_ncer_read(cel_bytes file, cel_arena *arena, cel_ncer *ncer, cel_error *error) {
    *ncer = (cel_ncer){};
    cel_nitro_reader reader = {.file = file, arena, error, &ncer->quirks.framing, &ncer->notes};
    CEL_TRY(cel_nitro_open(&reader, &cel_ncer_format));
    cel_cursor body = cel_nitro_body(&reader, 0);
    ncer->cell_count = cel_take_u16(&body);
    ncer->has_boxes = cel_take_u16(&body) & 1;
    uint32_t cells = cel_take_u32(&body);
    uint32_t mapping = cel_take_u32(&body);
    uint32_t transfers = cel_take_u32(&body);
    cel_take(&body, 4);
    uint32_t extension = cel_take_u32(&body);
    CEL_TRY(cel_nitro_cover(&reader, &body, "the cell bank's header"));
    if (mapping > CEL_MAPPING_2D)
        return CEL_CORRUPT(error, CEL_NITRO_BODY + 8, "expected a mapping from 0 to 4, found %lu",
                           (unsigned long)mapping);
    ncer->mapping = (cel_mapping)mapping;
    CEL_TRY(read_cells(&reader, cells, ncer));
    ncer->has_transfers = transfers != 0;
    if (ncer->has_transfers)
        CEL_TRY(read_transfers(&reader, transfers, ncer));
    ncer->has_user_values = cel_nitro_has_user_block(&reader, extension, "TACU", ncer->cell_count);
    if (ncer->has_user_values)
        CEL_TRY(read_user_values(&reader, (uint64_t)extension + 8, ncer));
    ncer->quirks.unpadded = reader.at % 4 == 2 && !cel_nitro_take_padding(&reader, 0);
    CEL_TRY(cel_nitro_end_first_section(&reader, ncer->has_user_values ? 0 : extension));
    CEL_TRY(cel_nitro_read_labels(&reader, mapping == CEL_MAPPING_2D ? CEL_UEXT_ONE : CEL_UEXT_ZERO,
                                  &ncer->labels, &ncer->quirks.labels));
    return cel_nitro_close(&reader);
}
