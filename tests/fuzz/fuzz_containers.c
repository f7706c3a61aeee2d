/* NARC archives and ROMs: after one file is replaced, the result holds the new one. */
#include "base/writer.h"
#include "fuzz.h"

#include <celkit/narc.h>
#include <celkit/rom.h>

static cel_status edit_narc(cel_bytes input, cel_bytes data, cel_arena *arena, cel_error *error) {
    cel_narc narc, back;
    cel_bytes file;
    CEL_TRY(cel_narc_read(input, arena, &narc, error));
    if (narc.member_count > 0)
        narc.members[data.size % narc.member_count].data = data;
    CEL_TRY(cel_narc_write(&narc, arena, &file, error));
    CEL_TRY(cel_narc_read(file, arena, &back, error));
    for (size_t i = 0; i < narc.member_count; i++)
        FUZZ_REQUIRE(cel_bytes_equal(back.members[i].data, narc.members[i].data));
    return CEL_OK;
}

static cel_status edit_rom(cel_bytes input, cel_bytes data, cel_arena *arena, cel_error *error) {
    cel_rom rom;
    cel_rom_pieces pieces;
    cel_bytes image;
    CEL_TRY(cel_rom_read(input, arena, &rom, error));
    if (rom.file_count == 0)
        return CEL_OK;
    size_t file = data.size % rom.file_count;
    rom.files[file].data = data;
    CEL_TRY(cel_rom_rebuild(&rom, arena, &pieces, error));
    cel_writer out = cel_writer_in(arena);
    for (size_t i = 0; i < pieces.count; i++)
        cel_put_bytes(&out, pieces.items[i].bytes);
    CEL_TRY(cel_writer_finish(&out, &image, error));
    CEL_TRY(cel_rom_read(image, arena, &rom, error));
    FUZZ_REQUIRE(cel_bytes_equal(rom.files[file].data, data));
    return CEL_OK;
}

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    size_t size = input.size ? input.data[input.size - 1] * 5u : 0;
    uint8_t *bytes;
    CEL_NEW_RAW(arena, bytes, size, error);
    cel_bytes data = {memset(bytes, 0xA5, size), size};
    return (cel_narc_matches(input) ? edit_narc : edit_rom)(input, data, arena, error);
}
