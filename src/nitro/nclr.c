#include "nitro/framing.h"

#include <celkit/nclr.h>

bool cel_nclr_matches(cel_bytes file) {
    return cel_nitro_matches(file, &cel_nclr_format) || cel_nitro_matches(file, &cel_ncpr_format);
}

static bool is_inverted(uint64_t stated, uint64_t size) {
    return stated != size && (stated + size == 0x200 || stated + size == 0x2000);
}

/* The section's length tells how many bytes of colours there are better than their own count. */
static uint64_t size_of_colors(const cel_nitro_reader *reader, uint64_t start, uint64_t stated) {
    uint64_t size = reader->stored_end > start ? reader->stored_end - start : 0;
    if (is_inverted(stated, size) || cel_nitro_has_tag(reader->file, start + size, "PMCP"))
        return size;
    bool early_file = stated == size + 8;
    return early_file || start + stated == reader->file.size ? stated : size;
}

static cel_status read_colors(cel_nitro_reader *reader, cel_nclr *nclr) {
    cel_cursor body = cel_nitro_body(reader, 0);
    uint16_t depth = cel_take_u16(&body);
    nclr->quirks.depth_high = cel_take_u16(&body);
    nclr->extended = cel_take_u32(&body) != 0;
    uint32_t stated = cel_take_u32(&body);
    cel_cursor data = cel_nitro_body(reader, cel_take_u32(&body));
    CEL_TRY(cel_nitro_cover(reader, &body, "the palette's header"));
    if (depth != 3 && depth != 4)
        return CEL_CORRUPT(reader->error, CEL_NITRO_BODY,
                           "expected depth 3 (16 colours) or 4 (256 colours), found %u", depth);
    nclr->depth = depth == 3 ? 4 : 8;

    cel_bytes colors = cel_take(&data, size_of_colors(reader, data.at, stated) / 2 * 2);
    CEL_TRY(cel_nitro_cover(reader, &data, "colours"));
    nclr->color_count = colors.size / 2;
    CEL_NEW_RAW(reader->arena, nclr->colors, nclr->color_count, reader->error);
    for (size_t i = 0; i < colors.size / 2; i++)
        nclr->colors[i] = cel_load16(colors.data + 2 * i);
    if (is_inverted(stated, colors.size))
        nclr->quirks.length_from = stated + (uint32_t)colors.size;
    else
        nclr->quirks.data_length_error = cel_nitro_excess(stated, colors.size);
    return cel_nitro_note(reader, stated != colors.size, CEL_NITRO_BODY + 8,
                          "the byte count of the colours is not that of the section");
}

static cel_status read_slots(cel_nitro_reader *reader, cel_nclr *nclr) {
    cel_bytes body;
    CEL_TRY(cel_nitro_peek(reader, "PMCP", &body));
    if (!body.data)
        return CEL_OK;
    cel_bytes bounded = {reader->file.data, reader->at + 8 + body.size};
    cel_cursor cursor = cel_cursor_at(bounded, reader->at + 8);
    nclr->has_slots = true;
    nclr->slot_count = cel_take_u16(&cursor);
    cel_take(&cursor, 2);
    uint64_t offset = cel_take_u32(&cursor);
    cursor.at = reader->at + 8 + offset;
    cel_bytes slots = cel_take(&cursor, 2 * nclr->slot_count);
    CEL_TRY(cel_cursor_check(&cursor, "the PCMP section", reader->error));
    CEL_NEW_RAW(reader->arena, nclr->slots, nclr->slot_count, reader->error);
    for (size_t i = 0; i < slots.size / 2; i++)
        nclr->slots[i] = cel_load16(slots.data + 2 * i);
    reader->framing->second_tail = cel_take(&cursor, cel_cursor_left(&cursor));
    cel_nitro_accept(reader, body);
    return CEL_OK;
}

cel_status cel_nclr_read(cel_bytes file, cel_arena *arena, cel_nclr *nclr, cel_error *error) {
    *nclr = (cel_nclr){.quirks.early_tag = cel_nitro_has_tag(file, 0, cel_ncpr_format.tag)};
    cel_nitro_reader reader = {.file = file, arena, error, &nclr->quirks.framing, &nclr->notes};
    CEL_TRY(cel_nitro_open(&reader, nclr->quirks.early_tag ? &cel_ncpr_format : &cel_nclr_format));
    CEL_TRY(read_colors(&reader, nclr));
    CEL_TRY(cel_nitro_end_first_section(&reader, 0));
    CEL_TRY(read_slots(&reader, nclr));
    return cel_nitro_close(&reader);
}

/* Stored colours that lie together in palette memory. Later runs cover earlier ones. */
typedef struct run {
    size_t stored, resolved, count;
} run;

static size_t run_count(const cel_nclr *nclr) {
    return nclr->has_slots && nclr->slot_count ? nclr->slot_count : 1;
}

static run run_at(const cel_nclr *nclr, size_t index) {
    if (!nclr->has_slots || nclr->slot_count == 0)
        return (run){0, 0, CEL_MIN(nclr->color_count, CEL_NCLR_MOST_COLORS)};
    size_t size = nclr->depth == 8 ? 256 : 16;
    size_t stored = index * size, resolved = nclr->slots[index] * size;
    if (stored >= nclr->color_count || resolved >= CEL_NCLR_MOST_COLORS)
        return (run){};
    return (run){stored, resolved, CEL_MIN(size, nclr->color_count - stored)};
}

size_t cel_nclr_resolve(const cel_nclr *nclr, uint16_t colors[CEL_NCLR_MOST_COLORS]) {
    size_t end = 0;
    memset(colors, 0, CEL_NCLR_MOST_COLORS * sizeof *colors);
    for (size_t i = 0; i < run_count(nclr); i++) {
        run part = run_at(nclr, i);
        if (part.count)
            memcpy(colors + part.resolved, nclr->colors + part.stored, part.count * sizeof *colors);
        end = CEL_MAX(end, part.resolved + part.count);
    }
    return end;
}

int cel_nclr_stored_index(const cel_nclr *nclr, size_t resolved_index) {
    for (size_t i = run_count(nclr); i-- > 0;) {
        run part = run_at(nclr, i);
        if (resolved_index >= part.resolved && resolved_index - part.resolved < part.count)
            return (int)(part.stored + resolved_index - part.resolved);
    }
    return -1;
}
