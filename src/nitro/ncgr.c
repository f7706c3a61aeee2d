#include "nitro/framing.h"
#include "nitro/scramble.h"

bool cel_ncgr_matches(cel_bytes file) {
    return cel_nitro_matches(file, &cel_ncgr_format);
}

static cel_status read_header(cel_nitro_reader *reader, cel_ncgr *ncgr) {
    cel_cursor body = cel_nitro_body(reader, 0);
    uint16_t height = cel_take_u16(&body), width = cel_take_u16(&body);
    uint16_t depth = cel_take_u16(&body);
    ncgr->quirks.depth_high = cel_take_u16(&body);
    ncgr->mapping_word = cel_take_u32(&body);
    uint32_t layout = cel_take_u32(&body);
    uint32_t length = cel_take_u32(&body);
    cel_cursor data = cel_nitro_body(reader, cel_take_u32(&body));
    CEL_TRY(cel_nitro_cover(reader, &body, "the pixels' header"));
    if (depth != 3 && depth != 4)
        return CEL_CORRUPT(reader->error, CEL_NITRO_BODY + 4,
                           "expected depth 3 (16 colours) or 4 (256 colours), found %u", depth);
    ncgr->depth = depth == 3 ? 4 : 8;
    ncgr->width = width == UINT16_MAX ? 0 : width;
    ncgr->height = height == UINT16_MAX ? 0 : height;
    ncgr->quirks.zero_shape = width == 0 || height == 0;
    ncgr->linear = layout & 1;
    ncgr->for_transfer = layout & 0x100;
    ncgr->quirks.layout_bits = layout & ~0x101u;

    size_t present = CEL_MIN(length, cel_cursor_left(&data));
    ncgr->data = cel_take(&data, present);
    CEL_TRY(cel_nitro_cover(reader, &data, "the pixels"));
    ncgr->quirks.data_length_error = cel_nitro_excess(length, present);
    if (present < length)
        return cel_nitro_note_cut(reader, "the file ends inside its pixels; it is cut short");
    size_t tiles = (size_t)ncgr->width * ncgr->height;
    return cel_nitro_note(reader, tiles != 0 && tiles != cel_ncgr_tile_count(ncgr), CEL_NITRO_BODY,
                          "width times height is not the number of tiles");
}

static cel_status read_position(cel_nitro_reader *reader, cel_ncgr *ncgr) {
    cel_bytes body;
    CEL_TRY(cel_nitro_peek(reader, "SOPC", &body));
    ncgr->has_position = body.size == 8;
    if (ncgr->has_position) {
        ncgr->position.x = cel_load16(body.data);
        ncgr->position.y = cel_load16(body.data + 2);
        ncgr->position.width = cel_load16(body.data + 4);
        ncgr->position.height = cel_load16(body.data + 6);
        cel_nitro_accept(reader, body);
    }
    return CEL_OK;
}

static cel_status unscramble(cel_ncgr *ncgr, cel_scramble scramble, cel_arena *arena,
                             cel_error *error) {
    if (scramble == CEL_SCRAMBLE_NONE)
        return CEL_OK;
    uint8_t *pixels = cel_duplicate(arena, ncgr->data.data, ncgr->data.size);
    CEL_NEED(pixels, error);
    ncgr->scramble = scramble;
    ncgr->key = cel_scramble_key(ncgr->data, scramble);
    cel_scramble_apply(pixels, ncgr->data.size, scramble, ncgr->key);
    ncgr->data.data = pixels;
    return CEL_OK;
}

cel_status cel_ncgr_read_as(cel_bytes file, cel_scramble scramble, cel_arena *arena, cel_ncgr *ncgr,
                            cel_error *error) {
    *ncgr = (cel_ncgr){};
    cel_nitro_reader reader = {.file = file, arena, error, &ncgr->quirks.framing, &ncgr->notes};
    CEL_TRY(cel_nitro_open(&reader, &cel_ncgr_format));
    CEL_TRY(read_header(&reader, ncgr));
    CEL_TRY(cel_nitro_end_first_section(&reader, 0));
    CEL_TRY(read_position(&reader, ncgr));
    CEL_TRY(cel_nitro_close(&reader));
    return unscramble(ncgr, scramble, arena, error);
}

cel_status cel_ncgr_read(cel_bytes file, cel_arena *arena, cel_ncgr *ncgr, cel_error *error) {
    CEL_TRY(cel_ncgr_read_as(file, CEL_SCRAMBLE_NONE, arena, ncgr, error));
    return unscramble(ncgr, cel_scramble_detect(ncgr->data), arena, error);
}
