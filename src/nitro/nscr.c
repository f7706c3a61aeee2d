#include "nitro/nscr.h"

#include "nitro/framing.h"

enum {
    HEADER_SIZE = 12
};

bool cel_nscr_matches(cel_bytes file) {
    return cel_nitro_matches(file, &cel_nscr_format);
}

static void read_run(const uint8_t *stored, size_t entry_size, size_t count, uint16_t *entries) {
    for (size_t i = 0; i < count; i++)
        entries[i] = entry_size == 1 ? stored[i] : cel_load16(stored + 2 * i);
}

static cel_status read_entries(cel_nitro_reader *reader, uint32_t stated, cel_nscr *nscr) {
    size_t entry_size = cel_nscr_entry_size(nscr), count = (size_t)nscr->width * nscr->height;
    size_t present = count;
    /* A map may lack its last rows, if both lengths say so. */
    if (stated / entry_size < count && stated / entry_size >= count / 4 &&
        reader->stored_end < CEL_NITRO_BODY + HEADER_SIZE + count * entry_size)
        present = stated / entry_size;
    const uint8_t *stored;
    CEL_TRY(
        cel_nitro_take(reader, HEADER_SIZE, present * entry_size, "the map's entries", &stored));
    CEL_NEW(reader->arena, nscr->entries, count, reader->error);
    for (size_t y = 0; y < nscr->height; y++) {
        for (size_t x = 0; x < nscr->width; x += CEL_NSCR_BLOCK) {
            size_t at = CEL_MIN(cel_nscr_run_position(nscr, x, y), present);
            size_t length = CEL_MIN(nscr->width - x, CEL_NSCR_BLOCK);
            read_run(stored + at * entry_size, entry_size, CEL_MIN(length, present - at),
                     nscr->entries + y * nscr->width + x);
        }
    }
    nscr->quirks.missing_entries = (uint32_t)(count - present);
    nscr->quirks.data_length_error = cel_nitro_excess(stated, present * entry_size);
    return cel_nitro_note(reader, stated != count * entry_size, CEL_NITRO_BODY + 8,
                          "the data length is not that of a map of this size");
}

cel_status cel_nscr_read(cel_bytes file, cel_arena *arena, cel_nscr *nscr, cel_error *error) {
    *nscr = (cel_nscr){};
    cel_nitro_reader reader = {.file = file, arena, error, &nscr->quirks.framing, &nscr->notes};
    CEL_TRY(cel_nitro_open(&reader, &cel_nscr_format));
    cel_cursor body = cel_nitro_body(&reader, 0);
    uint16_t width = cel_take_u16(&body), height = cel_take_u16(&body);
    uint16_t colors = cel_take_u16(&body), kind = cel_take_u16(&body);
    uint32_t stated = cel_take_u32(&body);
    CEL_TRY(cel_nitro_cover(&reader, &body, "the map's header"));
    if (colors > CEL_NSCR_16X256)
        return CEL_CORRUPT(error, CEL_NITRO_BODY + 4,
                           "expected a colour mode from 0 to 2, found %u", colors);
    if (kind > CEL_NSCR_EXTENDED_AFFINE)
        return CEL_FAIL_AT(error, CEL_ERROR_UNSUPPORTED, CEL_NITRO_BODY + 6,
                           "expected a text or affine map (kind 0 to 2), found kind %u", kind);
    nscr->width = width / 8;
    nscr->height = height / 8;
    nscr->quirks.spare_width = width % 8;
    nscr->quirks.spare_height = height % 8;
    nscr->colors = (cel_nscr_colors)colors;
    nscr->kind = (cel_nscr_kind)kind;
    CEL_TRY(read_entries(&reader, stated, nscr));
    CEL_TRY(cel_nitro_end_first_section(&reader, 0));
    return cel_nitro_close(&reader);
}
