#include "nitro/rom.h"

#include "nitro/names.h"

uint16_t cel_rom_header_crc(const uint8_t *header) {
    unsigned crc = 0xFFFF;
    for (size_t i = 0; i < CEL_ROM_HEADER_CRC; i++) {
        crc ^= header[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xA001 : 0);
    }
    return (uint16_t)crc;
}

static bool has_right_crc(const uint8_t *header) {
    return cel_load16(header + CEL_ROM_HEADER_CRC) == cel_rom_header_crc(header);
}

/* Two signs of three: any one alone turns up by chance among a game's files. */
bool cel_rom_matches(cel_bytes image) {
    if (image.size < CEL_ROM_HEADER_CRC + 2)
        return false;
    uint32_t header_size = cel_load32(image.data + CEL_ROM_HEADER_SIZE);
    int signs = (cel_load16(image.data + CEL_ROM_LOGO_CRC) == CEL_ROM_LOGO_CRC_VALUE) +
                (header_size == CEL_ROM_HEADER_BYTES || header_size == 0x4000);
    return signs == 2 || (signs == 1 && has_right_crc(image.data));
}

static cel_status take_table(cel_bytes image, size_t field, const char *what, cel_bytes *table,
                             cel_error *error) {
    uint32_t size = cel_load32(image.data + field + 4);
    cel_cursor cursor = cel_cursor_at(image, size ? cel_load32(image.data + field) : 0);
    *table = cel_take(&cursor, size);
    return cel_cursor_check(&cursor, what, error);
}

static cel_status read_files(cel_rom *rom, bool *cut, cel_arena *arena, cel_error *error) {
    cel_bytes image = rom->image, fat, names;
    CEL_TRY(take_table(image, CEL_ROM_FAT, "the file table", &fat, error));
    CEL_TRY(take_table(image, CEL_ROM_NAMES, "the name table", &names, error));
    rom->file_count = fat.size / 8;
    if (rom->file_count > CEL_ROM_MOST_FILES)
        return CEL_CORRUPT(error, CEL_ROM_FAT + 4, "expected at most %d files, found %zu",
                           CEL_ROM_MOST_FILES, rom->file_count);
    const char **paths;
    CEL_TRY(cel_names_read(names, cel_load32(image.data + CEL_ROM_NAMES), rom->file_count, arena,
                           &paths, &rom->notes, error));
    CEL_NEW_RAW(arena, rom->files, rom->file_count, error);
    for (size_t i = 0; i < rom->file_count; i++) {
        const uint8_t *record = fat.data + 8 * i;
        rom->files[i] = (cel_rom_file){cel_rom_file_at(image, record), paths[i]};
        *cut |= cel_load32(record + 4) > CEL_MAX(image.size, cel_load32(record));
    }
    return CEL_OK;
}

static cel_status read_overlays(cel_rom *rom, cel_arena *arena, cel_error *error) {
    cel_bytes tables[2];
    for (size_t cpu = 0; cpu < 2; cpu++)
        CEL_TRY(take_table(rom->image, CEL_ROM_OVERLAYS + 8 * cpu, "an overlay table", &tables[cpu],
                           error));
    CEL_NEW(arena, rom->overlays, (tables[0].size + tables[1].size) / CEL_ROM_OVERLAY_BYTES, error);
    for (size_t cpu = 0; cpu < 2; cpu++) {
        for (size_t i = 0; i < tables[cpu].size / CEL_ROM_OVERLAY_BYTES; i++) {
            const uint8_t *record = tables[cpu].data + i * CEL_ROM_OVERLAY_BYTES;
            cel_rom_overlay overlay = {.id = cel_load32(record),
                                       .address = cel_load32(record + 4),
                                       .size = cel_load32(record + 8),
                                       .bss_size = cel_load32(record + 12),
                                       .file = cel_load32(record + 24),
                                       .arm7 = cpu == 1,
                                       .compressed = record[CEL_ROM_OVERLAY_PACKING + 3] & 1};
            if (overlay.file >= rom->file_count)
                return cel_note_add(arena, &rom->notes, (size_t)(record - rom->image.data), false,
                                    "an overlay names no file; the rest are passed over", error);
            rom->overlays[rom->overlay_count++] = overlay;
        }
    }
    return CEL_OK;
}

/* The version in its first two bytes tells its size. */
static cel_bytes banner_of(cel_bytes image) {
    uint32_t offset = cel_load32(image.data + CEL_ROM_BANNER);
    cel_cursor cursor = cel_cursor_at(image, offset);
    unsigned version = cel_take_u16(&cursor);
    size_t size = version > 0x100 ? 0x23C0 : 0x740 + 0x100 * CEL_CLAMP(version, 1, 3);
    return cel_rom_slice(image, offset, offset ? size : 0);
}

cel_status cel_rom_read(cel_bytes image, cel_arena *arena, cel_rom *rom, cel_error *error) {
    *rom = (cel_rom){.image = image};
    cel_cursor cursor = cel_cursor_at(image, 0);
    const uint8_t *header = cel_take(&cursor, CEL_ROM_HEADER_BYTES).data;
    CEL_TRY(cel_cursor_check(&cursor, "the ROM's header", error));
    memcpy(rom->title, header, sizeof rom->title - 1);
    memcpy(rom->game_code, header + CEL_ROM_GAME_CODE, sizeof rom->game_code - 1);
    memcpy(rom->maker_code, header + CEL_ROM_MAKER_CODE, sizeof rom->maker_code - 1);
    rom->dsi = header[CEL_ROM_UNIT] & 2 && image.size >= CEL_ROM_DSI_HEADER_BYTES;
    rom->used_size = cel_load32(header + CEL_ROM_USED_SIZE);
    rom->arm9 = cel_rom_program(image, CEL_ROM_ARM9);
    rom->arm7 = cel_rom_program(image, CEL_ROM_ARM7);
    rom->banner = banner_of(image);
    if (!has_right_crc(header))
        CEL_TRY(cel_note_add(arena, &rom->notes, CEL_ROM_HEADER_CRC, false,
                             "the header's checksum is wrong", error));
    bool cut = rom->used_size > image.size ||
               (rom->dsi && cel_load32(header + CEL_ROM_DSI_USED_SIZE) > image.size);
    CEL_TRY(read_files(rom, &cut, arena, error));
    CEL_TRY(read_overlays(rom, arena, error));
    if (!cut)
        return CEL_OK;
    return cel_note_add(arena, &rom->notes, image.size, true,
                        "the ROM ends before its content does; it is cut short", error);
}
