#include "interchange/nitro_inspect.h"

#include "interchange/nclr_text.h"
#include "interchange/nitro_json.h"
#include "interchange/quirks_json.h"
#include "nitro/rom.h"

#include <celkit/color.h>
#include <celkit/narc.h>
#include <celkit/ncgr.h>
#include <celkit/nscr.h>

#include <stdio.h>

const char cel_rewrite_note[] =
    "the layout is unusual, so celkit would write this file with other bytes from here on";

static cel_status note_difference(cel_bytes content, cel_bytes written, cel_arena *arena,
                                  const cel_note **notes, cel_error *error) {
    if (cel_bytes_equal(content, written))
        return CEL_OK;
    size_t at = 0;
    while (at < CEL_MIN(content.size, written.size) && content.data[at] == written.data[at])
        at++;
    return cel_note_add(arena, notes, at, false, cel_rewrite_note, error);
}

/* Reads into `parsed`. When only checking, writes it again and returns from the inspector. */
#define READ_OR_CHECK(format, parsed)                                                              \
    do {                                                                                           \
        CEL_TRY(cel_##format##_read(content, arena, &(parsed), error));                            \
        *notes = (parsed).notes;                                                                   \
        if (!json) {                                                                               \
            cel_bytes written;                                                                     \
            CEL_TRY(cel_##format##_write(&(parsed), arena, &written, error));                      \
            return note_difference(content, written, arena, notes, error);                         \
        }                                                                                          \
    } while (0)

static void put_count(cel_json_writer *json, const char *key, size_t count) {
    cel_json_put_int(json, key, (int64_t)count);
}

cel_status cel_ncer_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                            const cel_note **notes, cel_error *error) {
    cel_ncer ncer;
    READ_OR_CHECK(ncer, ncer);
    put_count(json, "cell_count", ncer.cell_count);
    cel_ncer_put_json(json, &ncer, CEL_DETAIL_FULL);
    return CEL_OK;
}

cel_status cel_nanr_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                            const cel_note **notes, cel_error *error) {
    cel_nanr nanr;
    READ_OR_CHECK(nanr, nanr);
    put_count(json, "sequence_count", nanr.sequence_count);
    return cel_nanr_put_json(json, &nanr, CEL_DETAIL_FULL, error);
}

cel_status cel_nmcr_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                            const cel_note **notes, cel_error *error) {
    cel_nmcr nmcr;
    READ_OR_CHECK(nmcr, nmcr);
    put_count(json, "multicell_count", nmcr.cell_count);
    cel_nmcr_put_json(json, &nmcr, CEL_DETAIL_FULL);
    return CEL_OK;
}

cel_status cel_ncgr_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                            const cel_note **notes, cel_error *error) {
    static const cel_quirk quirks[] = {
        CEL_QUIRK(cel_ncgr, framing, FRAMING),       CEL_QUIRK(cel_ncgr, zero_shape, BOOL),
        CEL_QUIRK(cel_ncgr, depth_high, U16),        CEL_QUIRK(cel_ncgr, layout_bits, U32),
        CEL_QUIRK(cel_ncgr, data_length_error, I32), {},
    };
    cel_ncgr ncgr;
    READ_OR_CHECK(ncgr, ncgr);
    put_count(json, "tile_count", cel_ncgr_tile_count(&ncgr));
    put_count(json, "data_size", ncgr.data.size);
    cel_json_put_int(json, "depth", ncgr.depth);
    cel_json_put_int(json, "width", ncgr.width);
    cel_json_put_int(json, "height", ncgr.height);
    cel_json_put_choice(json, "mapping", CEL_MAPPING_NAMES, (int)cel_ncgr_mapping(&ncgr));
    cel_json_put_bool(json, "linear", ncgr.linear);
    cel_json_put_bool(json, "for_transfer", ncgr.for_transfer);
    cel_json_put_choice(json, "scramble", CEL_SCRAMBLE_CHOICES, (int)ncgr.scramble);
    cel_json_put_int_if(json, "key", ncgr.key, ncgr.scramble != CEL_SCRAMBLE_NONE);
    if (ncgr.has_position) {
        cel_json_begin_object(json, "position", CEL_JSON_LINE);
        cel_json_put_int(json, "x", ncgr.position.x);
        cel_json_put_int(json, "y", ncgr.position.y);
        cel_json_put_int(json, "width", ncgr.position.width);
        cel_json_put_int(json, "height", ncgr.position.height);
        cel_json_end(json);
    }
    cel_quirks_put_json(json, quirks, &ncgr);
    return CEL_OK;
}

static void put_numbers(cel_json_writer *json, const char *key, const uint16_t *numbers,
                        size_t count) {
    cel_json_begin_array(json, key, CEL_JSON_LINE);
    for (size_t i = 0; i < count; i++)
        cel_json_put_int(json, NULL, numbers[i]);
    cel_json_end(json);
}

cel_status cel_nclr_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                            const cel_note **notes, cel_error *error) {
    cel_nclr nclr;
    READ_OR_CHECK(nclr, nclr);
    put_count(json, "color_count", nclr.color_count);
    cel_json_put_int(json, "depth", nclr.depth);
    cel_json_put_bool(json, "extended", nclr.extended);
    if (nclr.has_slots)
        put_numbers(json, "slots", nclr.slots, nclr.slot_count);
    size_t marked = 0;
    cel_json_begin_array(json, "rows", CEL_JSON_BLOCK);
    for (size_t row = 0; row < nclr.color_count; row += 16) {
        cel_json_begin_array(json, NULL, CEL_JSON_LINE);
        for (size_t i = row; i < CEL_MIN(row + 16, nclr.color_count); i++) {
            cel_rgba color = cel_color_widen(nclr.colors[i]);
            char text[8];
            snprintf(text, sizeof text, "#%06X", color.r << 16 | color.g << 8 | color.b);
            cel_json_put_text(json, NULL, text);
            marked += nclr.colors[i] >> 15;
        }
        cel_json_end(json);
    }
    cel_json_end(json);
    put_count(json, "colors_with_bit_15", marked);
    cel_quirks_put_json(json, cel_nclr_quirks, &nclr);
    return CEL_OK;
}

cel_status cel_nscr_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                            const cel_note **notes, cel_error *error) {
    static const cel_quirk quirks[] = {
        CEL_QUIRK(cel_nscr, framing, FRAMING),       CEL_QUIRK(cel_nscr, spare_width, U8),
        CEL_QUIRK(cel_nscr, spare_height, U8),       CEL_QUIRK(cel_nscr, missing_entries, U32),
        CEL_QUIRK(cel_nscr, data_length_error, I32), {},
    };
    cel_nscr nscr;
    READ_OR_CHECK(nscr, nscr);
    cel_json_put_int(json, "width", nscr.width);
    cel_json_put_int(json, "height", nscr.height);
    cel_json_put_choice(json, "colors", "16x16|256|16x256", (int)nscr.colors);
    cel_json_put_choice(json, "kind", "text|affine|extended_affine", (int)nscr.kind);
    cel_json_begin_array(json, "rows", CEL_JSON_BLOCK);
    for (size_t y = 0; y < nscr.height; y++)
        put_numbers(json, NULL, nscr.entries + y * nscr.width, nscr.width);
    cel_json_end(json);
    cel_quirks_put_json(json, quirks, &nscr);
    return CEL_OK;
}

cel_status cel_narc_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                            const cel_note **notes, cel_error *error) {
    static const cel_quirk quirks[] = {
        CEL_QUIRK(cel_narc, framing, FRAMING),
        CEL_QUIRK(cel_narc, data_length_error, I32),
        CEL_QUIRK(cel_narc, zero_filler, BOOL),
        CEL_QUIRK(cel_narc, unaligned, BOOL),
        CEL_QUIRK(cel_narc, unpadded_end, BOOL),
        CEL_QUIRK(cel_narc, alignment, U16),
        {},
    };
    cel_narc narc;
    CEL_TRY(cel_narc_read(content, arena, &narc, error));
    *notes = narc.notes;
    if (json)
        cel_quirks_put_json(json, quirks, &narc);
    return CEL_OK;
}

static void put_program(cel_json_writer *json, const char *key, const uint8_t *fields) {
    static const char *const keys[] = {"offset", "entry", "address", "size"};
    cel_json_begin_object(json, key, CEL_JSON_LINE);
    for (size_t i = 0; i < CEL_COUNT_OF(keys); i++)
        cel_json_put_int(json, keys[i], cel_load32(fields + 4 * i));
    cel_json_end(json);
}

static void put_table(cel_json_writer *json, const char *key, const uint8_t *fields) {
    cel_json_begin_object(json, key, CEL_JSON_LINE);
    cel_json_put_int(json, "offset", cel_load32(fields));
    cel_json_put_int(json, "size", cel_load32(fields + 4));
    cel_json_end(json);
}

cel_status cel_rom_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                           const cel_note **notes, cel_error *error) {
    cel_rom rom;
    CEL_TRY(cel_rom_read(content, arena, &rom, error));
    *notes = rom.notes;
    if (!json)
        return CEL_OK;
    cel_json_put_text(json, "title", rom.title);
    cel_json_put_text(json, "game_code", rom.game_code);
    cel_json_put_text(json, "maker_code", rom.maker_code);
    cel_json_put_int(json, "version", content.data[CEL_ROM_VERSION]);
    cel_json_put_int(json, "header_crc", cel_load16(content.data + CEL_ROM_HEADER_CRC));
    cel_json_put_bool(json, "dsi", rom.dsi);
    cel_json_put_int(json, "used_size", rom.used_size);
    cel_json_put_int(json, "capacity",
                     (int64_t)CEL_ROM_LEAST_CAPACITY << content.data[CEL_ROM_CAPACITY] % 32);
    put_program(json, "arm9", content.data + CEL_ROM_ARM9);
    put_program(json, "arm7", content.data + CEL_ROM_ARM7);
    put_table(json, "name_table", content.data + CEL_ROM_NAMES);
    put_table(json, "file_table", content.data + CEL_ROM_FAT);
    put_count(json, "banner_size", rom.banner.size);
    cel_json_begin_array(json, "overlays", CEL_JSON_BLOCK);
    for (size_t i = 0; i < rom.overlay_count; i++) {
        const cel_rom_overlay *overlay = &rom.overlays[i];
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        cel_json_put_int(json, "id", overlay->id);
        cel_json_put_text(json, "processor", overlay->arm7 ? "arm7" : "arm9");
        cel_json_put_int(json, "file", overlay->file);
        cel_json_put_int(json, "address", overlay->address);
        cel_json_put_int(json, "size", overlay->size);
        cel_json_put_int(json, "bss_size", overlay->bss_size);
        cel_json_put_bool(json, "compressed", overlay->compressed);
        cel_json_end(json);
    }
    cel_json_end(json);
    return CEL_OK;
}
