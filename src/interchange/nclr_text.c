/* An NCLR as a JASC or GIMP palette. A comment in the GIMP one holds all that is not a colour. */
#include "interchange/nclr_text.h"

#include "interchange/palette_text.h"

#define HEADER_MARK "# celkit: "

const cel_quirk cel_nclr_quirks[] = {
    CEL_QUIRK(cel_nclr, framing, FRAMING),       CEL_QUIRK(cel_nclr, early_tag, BOOL),
    CEL_QUIRK(cel_nclr, depth_high, U16),        CEL_QUIRK(cel_nclr, length_from, U32),
    CEL_QUIRK(cel_nclr, data_length_error, I32), {},
};

static cel_status write_header(const cel_nclr *nclr, cel_arena *arena, cel_bytes *header,
                               cel_error *error) {
    uint8_t *marks;
    size_t mark_bytes = 0;
    CEL_NEW(arena, marks, nclr->color_count / 8 + 1, error);
    for (size_t i = 0; i < nclr->color_count; i++) {
        if (nclr->colors[i] >> 15) {
            marks[i / 8] |= (uint8_t)(1 << i % 8);
            mark_bytes = i / 8 + 1;
        }
    }
    cel_json_writer json = cel_json_writer_in(arena, CEL_JSON_COMPACT);
    cel_put_text(&json.out, HEADER_MARK);
    cel_json_begin_object(&json, NULL, CEL_JSON_LINE);
    cel_json_put_int(&json, "depth", nclr->depth == 8 ? 8 : 4);
    if (nclr->extended)
        cel_json_put_bool(&json, "extended", true);
    if (nclr->has_slots) {
        cel_json_begin_array(&json, "slots", CEL_JSON_LINE);
        for (size_t i = 0; i < nclr->slot_count; i++)
            cel_json_put_int(&json, NULL, nclr->slots[i]);
        cel_json_end(&json);
    }
    if (mark_bytes)
        cel_json_put_hex(&json, "bit_15", (cel_bytes){marks, mark_bytes});
    cel_quirks_put_json(&json, cel_nclr_quirks, nclr);
    return cel_json_finish(&json, header, error);
}

cel_status cel_nclr_to_text(const cel_nclr *nclr, cel_palette_format format, cel_arena *arena,
                            cel_bytes *text, cel_error *error) {
    cel_rgba *colors;
    cel_bytes header;
    CEL_NEW_RAW(arena, colors, nclr->color_count, error);
    for (size_t i = 0; i < nclr->color_count; i++)
        colors[i] = cel_color_widen(nclr->colors[i]);
    if (format == CEL_PALETTE_JASC)
        return cel_jasc_write(colors, nclr->color_count, arena, text, error);
    CEL_TRY(write_header(nclr, arena, &header, error));
    return cel_gimp_write(colors, nclr->color_count, header, arena, text, error);
}

static cel_status apply_header(cel_bytes header, cel_arena *arena, cel_nclr *nclr,
                               cel_error *error) {
    const cel_json *root;
    CEL_TRY(cel_json_load(header, arena, &root, error));
    cel_json_object(root, "depth|extended|slots|bit_15|quirks");
    const cel_json *depth = cel_json_need(root, "depth"), *slots = cel_json_find(root, "slots");
    nclr->depth = (unsigned)cel_json_int(depth, 4, 8, 4);
    if (nclr->depth % 4)
        cel_json_fail(depth, "expected 4 or 8, found %u", nclr->depth);
    nclr->extended = cel_json_bool_at(root, "extended");
    nclr->has_slots = slots != NULL;
    nclr->slot_count = cel_json_array(slots, 0, UINT16_MAX);
    CEL_NEW_RAW(arena, nclr->slots, nclr->slot_count, error);
    for (size_t i = 0; slots && i < nclr->slot_count; i++)
        nclr->slots[i] = (uint16_t)cel_json_int(&slots->items[i], 0, UINT16_MAX, 0);
    cel_bytes marks = cel_json_hex(cel_json_find(root, "bit_15"));
    for (size_t i = 0; i < CEL_MIN(nclr->color_count, marks.size * 8); i++)
        nclr->colors[i] |= (uint16_t)((marks.data[i / 8] >> i % 8 & 1) << 15);
    cel_quirks_get_json(root, cel_nclr_quirks, nclr);
    return cel_json_status(root);
}

bool cel_nclr_text_has_header(cel_bytes text) {
    return cel_palette_text_comment(text, HEADER_MARK).data != NULL;
}

cel_status cel_nclr_take_colors(cel_nclr *nclr, const cel_nclr *from, cel_error *error) {
    if (from->color_count != nclr->color_count)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "expected the %zu colours of the original palette, found %zu; change "
                        "colours without adding or removing any",
                        nclr->color_count, from->color_count);
    for (size_t i = 0; i < from->color_count; i++)
        from->colors[i] = (uint16_t)((from->colors[i] & 0x7FFF) | (nclr->colors[i] & 0x8000));
    nclr->colors = from->colors;
    return CEL_OK;
}

cel_status cel_nclr_apply_text(cel_bytes text, cel_arena *arena, cel_nclr *nclr, cel_error *error) {
    cel_rgba *colors;
    size_t count;
    CEL_TRY(cel_palette_text_read(text, arena, &colors, &count, error));
    cel_nclr made = {.color_count = count, .depth = count > 256 ? 8 : 4, .extended = count > 256};
    CEL_NEW_RAW(arena, made.colors, count, error);
    for (size_t i = 0; i < count; i++)
        made.colors[i] = cel_color_narrow(colors[i]);
    if (nclr->depth != 0 || nclr->color_count > 0)
        return cel_nclr_take_colors(nclr, &made, error);
    *nclr = made;
    cel_bytes header = cel_palette_text_comment(text, HEADER_MARK);
    if (!header.data && count > CEL_NCLR_MOST_COLORS)
        return CEL_FAIL(error, CEL_ERROR_REFUSED, "the console has room for %d colours, not %zu",
                        CEL_NCLR_MOST_COLORS, count);
    cel_status status = header.data ? apply_header(header, arena, nclr, error) : CEL_OK;
    if (status != CEL_OK)
        cel_error_prefix(error, "in the comment '" HEADER_MARK "...'");
    return status;
}
