#include "nitro/framing.h"
#include "nitro/names.h"

#include <celkit/narc.h>

bool cel_narc_matches(cel_bytes file) {
    return cel_nitro_matches(file, &cel_narc_format);
}

/* Gives the section's stored size, and as much of its body as the file holds. */
static cel_status take_section(cel_nitro_reader *reader, const char *tag, cel_bytes *body,
                               uint32_t *stated) {
    cel_cursor cursor = cel_cursor_at(reader->file, reader->at);
    cel_bytes header = cel_take(&cursor, 8);
    CEL_TRY(cel_cursor_check(&cursor, "a section's header", reader->error));
    if (!cel_nitro_has_tag(header, 0, tag) || cel_load32(header.data + 4) < 8)
        return CEL_CORRUPT(reader->error, reader->at, "expected a section with the tag %s", tag);
    *stated = cel_load32(header.data + 4) - 8;
    *body = cel_take(&cursor, CEL_MIN(*stated, cel_cursor_left(&cursor)));
    cel_nitro_accept(reader, *body);
    return CEL_OK;
}

/* `area` runs to the end of the file, since some packers understate the section's length. */
static cel_status read_members(cel_nitro_reader *reader, const uint8_t *record, cel_bytes area,
                               const char **paths, cel_narc *narc) {
    size_t base = (size_t)(area.data - reader->file.data);
    CEL_NEW(reader->arena, narc->members, narc->member_count, reader->error);
    for (size_t i = 0; i < narc->member_count; i++, record += 8) {
        size_t start = cel_load32(record), end = cel_load32(record + 4);
        if (start > end)
            return CEL_CORRUPT(reader->error, record - reader->file.data,
                               "member %zu ends before it starts", i);
        if (end > area.size)
            CEL_TRY(cel_nitro_note_cut(reader, "the archive ends before its members do; it is cut "
                                               "short"));
        start = CEL_MIN(start, area.size);
        end = CEL_MIN(end, area.size);
        narc->members[i].data = (cel_bytes){area.data + start, end - start};
        narc->members[i].path = paths[i];
        reader->at = CEL_MAX(reader->at, base + end);
    }
    return CEL_OK;
}

/* The power of two that would explain the widest gap, if every member starts at a multiple of it.
 */
static uint16_t find_alignment(cel_bytes area, const cel_narc *narc) {
    size_t starts = 0, alignment = 4;
    for (size_t i = 0; i < narc->member_count; i++) {
        starts |= (size_t)(narc->members[i].data.data - area.data);
        while (i + 1 < narc->member_count && narc->members[i].padding.size >= alignment)
            alignment *= 2;
    }
    return alignment > 4 && alignment <= UINT16_MAX && starts % alignment == 0 ? (uint16_t)alignment
                                                                               : 0;
}

static void find_padding(cel_bytes area, cel_narc *narc) {
    const uint8_t *next = area.data + area.size;
    bool in_order = true;
    for (size_t i = narc->member_count; i-- > 0 && in_order;) {
        cel_narc_member *member = &narc->members[i];
        const uint8_t *end = member->data.data + member->data.size;
        in_order = end <= next;
        member->padding = (cel_bytes){end, in_order ? (size_t)(next - end) : 0};
        narc->quirks.zero_filler |= member->padding.size && end[0] == 0;
        next = member->data.data;
        narc->quirks.unaligned |= (next - area.data) % 4 != 0;
    }
    narc->quirks.unpadded_end = area.size % 4 != 0;
    if (!in_order || next != area.data)
        narc->quirks.shared_data = area;
    else
        narc->quirks.alignment = find_alignment(area, narc);
}

cel_status cel_narc_read(cel_bytes file, cel_arena *arena, cel_narc *narc, cel_error *error) {
    *narc = (cel_narc){};
    cel_nitro_reader reader = {.file = file, arena, error, &narc->quirks.framing, &narc->notes};
    CEL_TRY(cel_nitro_open(&reader, &cel_narc_format));
    cel_cursor body = cel_nitro_body(&reader, 0);
    narc->member_count = cel_take_u16(&body);
    CEL_TRY(cel_nitro_cover(&reader, &body, "the member count"));
    const uint8_t *records;
    CEL_TRY(cel_nitro_take(&reader, 4, 8 * narc->member_count, "the member table", &records));
    CEL_TRY(cel_nitro_end_first_section(&reader, 0));

    const char **paths;
    cel_bytes area;
    uint32_t stated;
    size_t names_offset = reader.at + 8;
    CEL_TRY(take_section(&reader, "BTNF", &narc->quirks.name_table, &stated));
    CEL_TRY(take_section(&reader, "GMIF", &area, &stated));
    CEL_TRY(cel_names_read(narc->quirks.name_table, names_offset, narc->member_count, arena, &paths,
                           &narc->notes, error));
    size_t base = reader.at - area.size;
    CEL_TRY(read_members(&reader, records, (cel_bytes){area.data, file.size - base}, paths, narc));
    area.size = reader.at - base;
    narc->quirks.data_length_error = cel_nitro_excess(stated, area.size);
    if (stated > area.size && cel_load32(file.data + 8) > file.size)
        CEL_TRY(cel_nitro_note_cut(&reader, "the archive ends inside its data; it is cut short"));
    find_padding(area, narc);
    return cel_nitro_close(&reader);
}
