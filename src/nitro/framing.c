#include "nitro/framing.h"

const cel_nitro_format cel_ncer_format = {"NCER", "RECN", "KBEC", "LBAL", 0x0100, 0xFEFF, false};
const cel_nitro_format cel_ncgr_format = {"NCGR", "RGCN", "RAHC", "SOPC", 0x0101, 0xFEFF, true};
const cel_nitro_format cel_nclr_format = {"NCLR", "RLCN", "TTLP", "PMCP", 0x0100, 0xFEFF, false};
const cel_nitro_format cel_ncpr_format = {"NCLR", "RPCN", "TTLP", "PMCP", 0x0100, 0xFEFF, false};
const cel_nitro_format cel_nanr_format = {"NANR", "RNAN", "KNBA", "LBAL", 0x0100, 0xFEFF, false};
const cel_nitro_format cel_nmar_format = {"NMAR", "RAMN", "KNBA", "LBAL", 0x0100, 0xFEFF, false};
const cel_nitro_format cel_nmcr_format = {"NMCR", "RCMN", "KBCM", "LBAL", 0x0100, 0xFEFF, false};
const cel_nitro_format cel_nscr_format = {"NSCR", "RCSN", "NRCS", NULL, 0x0100, 0xFEFF, false};
const cel_nitro_format cel_narc_format = {"NARC", "NARC", "BTAF", "BTNF", 0x0100, 0xFFFE, false};

static const char section_cut[] = "the file ends inside a section; it is cut short";

cel_status cel_notes_require_whole(const cel_note *notes, cel_error *error) {
    for (; notes; notes = notes->next)
        if (notes->lost_data)
            return CEL_CORRUPT(error, notes->offset, "%s", notes->text);
    return CEL_OK;
}

bool cel_nitro_has_tag(cel_bytes file, uint64_t at, const char *tag) {
    return tag && at + 4 <= file.size && memcmp(file.data + at, tag, 4) == 0;
}

/* A stump or a damaged header still matches, so that reading it says what is wrong. */
bool cel_nitro_matches(cel_bytes file, const cel_nitro_format *format) {
    return cel_nitro_has_tag(file, 0, format->tag) &&
           (file.size < CEL_NITRO_SECTION || cel_load16(file.data + 12) == CEL_NITRO_SECTION ||
            cel_nitro_has_tag(file, CEL_NITRO_SECTION, format->section_tag));
}

cel_status cel_nitro_open(cel_nitro_reader *reader, const cel_nitro_format *format) {
    cel_cursor cursor = cel_cursor_at(reader->file, 0);
    const uint8_t *header = cel_take(&cursor, CEL_NITRO_BODY).data;
    if (reader->file.size >= 4 && !cel_nitro_has_tag(reader->file, 0, format->tag))
        return CEL_CORRUPT(reader->error, 0, "expected the tag %s; this is no %s file", format->tag,
                           format->name);
    CEL_TRY(cel_cursor_check(&cursor, "the header", reader->error));
    if (cel_load16(header + 12) != CEL_NITRO_SECTION)
        return CEL_CORRUPT(reader->error, 12, "expected a header length of 16, found %u",
                           cel_load16(header + 12));
    if (!cel_nitro_has_tag(reader->file, CEL_NITRO_SECTION, format->section_tag))
        return CEL_CORRUPT(reader->error, CEL_NITRO_SECTION, "expected the section tag %s",
                           format->section_tag);
    uint16_t mark = cel_load16(header + 4), version = cel_load16(header + 6);
    reader->framing->zero_byte_order = mark == 0;
    reader->framing->swapped_byte_order = mark == (format->byte_order ^ 0x0101);
    reader->framing->version = version == format->version ? 0 : version;
    reader->format = format;
    reader->stored_end = CEL_NITRO_SECTION + (uint64_t)cel_load32(header + 20);
    reader->at = CEL_NITRO_BODY;
    reader->sections = 1;
    return cel_nitro_note(reader, mark != format->byte_order, 4, "the byte-order mark is unusual");
}

cel_status cel_nitro_cover(cel_nitro_reader *reader, const cel_cursor *cursor, const char *what) {
    CEL_TRY(cel_cursor_check(cursor, what, reader->error));
    reader->at = CEL_MAX(reader->at, (size_t)CEL_MIN(cursor->at, reader->file.size));
    return CEL_OK;
}

cel_status cel_nitro_take(cel_nitro_reader *reader, uint64_t offset, size_t size, const char *what,
                          const uint8_t **bytes) {
    cel_cursor cursor = cel_nitro_body(reader, offset);
    *bytes = cel_take(&cursor, size).data;
    return cel_nitro_cover(reader, &cursor, what);
}

bool cel_nitro_take_padding(cel_nitro_reader *reader, uint16_t filler) {
    bool padded = reader->at % 4 == 2 &&
                  reader->at + 2 <= CEL_MIN(reader->stored_end, reader->file.size) &&
                  cel_load16(reader->file.data + reader->at) == filler;
    reader->at += padded ? 2 : 0;
    return padded;
}

cel_status cel_nitro_note(cel_nitro_reader *reader, bool applies, size_t offset, const char *text) {
    if (!applies)
        return CEL_OK;
    for (const cel_note *note = *reader->notes; note; note = note->next)
        if (note->text == text)
            return CEL_OK;
    return cel_note_add(reader->arena, reader->notes, offset, false, text, reader->error);
}

cel_status cel_nitro_note_cut(cel_nitro_reader *reader, const char *text) {
    if (reader->cut)
        return CEL_OK;
    reader->cut = true;
    return cel_note_add(reader->arena, reader->notes, reader->file.size, true, text, reader->error);
}

bool cel_nitro_has_user_block(const cel_nitro_reader *reader, uint32_t offset, const char *tag,
                              size_t count) {
    cel_cursor cursor = cel_nitro_body(reader, (uint64_t)offset + 8);
    return offset != 0 && cel_nitro_has_tag(reader->file, cursor.at - 8, tag) &&
           cel_take_u16(&cursor) == count && cel_take_u16(&cursor) == 1 &&
           cel_take_u32(&cursor) == 8;
}

cel_status cel_nitro_user_value(cel_nitro_reader *reader, uint64_t base, cel_cursor *pointers,
                                uint32_t *value) {
    cel_cursor cursor = cel_nitro_body(reader, base + cel_take_u32(pointers));
    *value = cel_take_u32(&cursor);
    CEL_TRY(cel_nitro_cover(reader, pointers, "the offsets of user values"));
    return cel_nitro_cover(reader, &cursor, "a user value");
}

static bool ends_early(const cel_nitro_reader *reader) {
    return !reader->format->loose_lengths && cel_load32(reader->file.data + 8) > reader->file.size;
}

cel_status cel_nitro_end_first_section(cel_nitro_reader *reader, uint32_t unread_extension) {
    cel_bytes file = reader->file;
    cel_nitro_framing *framing = reader->framing;
    framing->extension_at_tail = unread_extension == reader->at - CEL_NITRO_BODY;
    CEL_TRY(cel_nitro_note(reader, unread_extension != 0, reader->at,
                           "the extension offset leads to no block that celkit knows"));
    if (reader->stored_end > reader->at && reader->stored_end <= file.size &&
        !cel_nitro_has_tag(file, reader->at, reader->format->second_tag)) {
        size_t spare = (size_t)reader->stored_end - reader->at;
        framing->section_tail = (cel_bytes){file.data + reader->at, spare};
        reader->at += spare;
    }
    framing->section_length_error = cel_nitro_excess(reader->stored_end, reader->at);
    if (reader->stored_end > file.size && ends_early(reader))
        return cel_nitro_note_cut(reader, section_cut);
    return cel_nitro_note(reader, !reader->cut && framing->section_length_error != 0, 20,
                          "the section's length field is wrong; its content is whole");
}

cel_status cel_nitro_peek(cel_nitro_reader *reader, const char *tag, cel_bytes *body) {
    *body = (cel_bytes){};
    size_t left = reader->file.size - reader->at;
    if (left == 0 || memcmp(reader->file.data + reader->at, tag, CEL_MIN(left, 4)) != 0)
        return CEL_OK;
    cel_cursor cursor = cel_cursor_at(reader->file, reader->at + 4);
    uint32_t length = cel_take_u32(&cursor);
    if (cursor.overrun || length > left)
        return cel_nitro_note_cut(reader, section_cut);
    if (length >= 8)
        *body = cel_take(&cursor, length - 8);
    return CEL_OK;
}

void cel_nitro_accept(cel_nitro_reader *reader, cel_bytes body) {
    reader->at += 8 + body.size;
    reader->sections++;
}

/* Whether the sections that are counted, but were not read, are all there. */
static bool has_counted_sections(const cel_nitro_reader *reader) {
    cel_cursor cursor = cel_cursor_at(reader->file, reader->at);
    for (int i = 0; i < reader->framing->section_count_error && !cursor.overrun; i++) {
        cel_take(&cursor, 4);
        cel_take(&cursor, cel_take_u32(&cursor) - 8u);
    }
    return !cursor.overrun;
}

cel_status cel_nitro_close(cel_nitro_reader *reader) {
    cel_bytes file = reader->file;
    cel_nitro_framing *framing = reader->framing;
    if (reader->at < file.size)
        framing->file_tail = (cel_bytes){file.data + reader->at, file.size - reader->at};
    framing->file_length_error = cel_nitro_excess(cel_load32(file.data + 8), file.size);
    framing->section_count_error = cel_load16(file.data + 14) - reader->sections;
    bool complete = has_counted_sections(reader);
    if (!complete && ends_early(reader))
        return cel_nitro_note_cut(reader, "the file ends before its last section; it is cut short");
    if (reader->cut)
        return CEL_OK;
    CEL_TRY(cel_nitro_note(reader, framing->file_length_error != 0, 8,
                           "the file's length field is wrong; its content is whole"));
    CEL_TRY(cel_nitro_note(reader, !complete || framing->section_count_error < 0, 14,
                           "the section count is wrong"));
    return cel_nitro_note(reader, framing->file_tail.size != 0, reader->at,
                          "bytes follow the last section that celkit understands");
}
