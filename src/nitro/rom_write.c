/* Making a new ROM. */
#include "nitro/names.h"
#include "nitro/rom.h"

#include <celkit/limits.h>

#include <stdlib.h>

enum {
    /* A cartridge serves nothing below this to a running program. */
    FIRST_READABLE = 0x8000,
};

static cel_status check_size(uint64_t size, cel_error *error) {
    if (size > CEL_LIMIT_IMAGE_BYTES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "the ROM would be larger than %u MiB",
                        CEL_LIMIT_IMAGE_BYTES >> 20);
    return CEL_OK;
}

cel_status cel_rom_seal_header(uint8_t *header, uint64_t size, cel_error *error) {
    CEL_TRY(check_size(size, error));
    uint8_t capacity = 0;
    while ((uint64_t)CEL_ROM_LEAST_CAPACITY << capacity < size)
        capacity++;
    header[CEL_ROM_CAPACITY] = (uint8_t)CEL_MAX(header[CEL_ROM_CAPACITY], capacity);
    cel_store16(header + CEL_ROM_HEADER_CRC, cel_rom_header_crc(header));
    return CEL_OK;
}

/* By folder and then by name, since the files of a folder take consecutive ids. */
static int compare_files(const void *left, const void *right) {
    const char *a = ((const cel_rom_file *)left)->path, *b = ((const cel_rom_file *)right)->path;
    size_t a_length = cel_names_folder_length(a), b_length = cel_names_folder_length(b);
    int order = memcmp(a, b, CEL_MIN(a_length, b_length));
    if (order == 0 && a_length != b_length)
        return CEL_COMPARE(a_length, b_length);
    return order ? order : strcmp(a, b);
}

static cel_status name_files(cel_rom_file *files, size_t count, cel_arena *arena, cel_bytes *names,
                             cel_error *error) {
    for (size_t i = 0; i < count; i++)
        if (!files[i].path)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "file %zu of a new ROM has no path", i);
    qsort(files, count, sizeof *files, compare_files);
    const char **paths;
    CEL_NEW_RAW(arena, paths, count, error);
    for (size_t i = 0; i < count; i++) {
        paths[i] = files[i].path;
        if (i > 0 && strcmp(paths[i - 1], paths[i]) == 0)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "two files are named '%s'", paths[i]);
    }
    return cel_names_write(paths, count, arena, names, error);
}

/* Starts a part, and stores its offset at `field`. */
static size_t start_part(cel_writer *out, size_t field) {
    cel_put_padding(out, CEL_ROM_ALIGNMENT, 0xFF);
    cel_patch_u32(out, field, out->size);
    return out->size;
}

static void put_program(cel_writer *out, size_t field, cel_bytes program, uint32_t address) {
    start_part(out, field);
    cel_patch_u32(out, field + 4, address);
    cel_patch_u32(out, field + 8, address);
    cel_patch_u32(out, field + 12, program.size);
    cel_put_bytes(out, program);
}

static void put_header(cel_writer *out, const cel_rom *rom) {
    const char *game_code = rom->game_code[0] ? rom->game_code : "####";
    cel_put(out, rom->title, sizeof rom->title - 1);
    cel_put(out, game_code, sizeof rom->game_code - 1);
    cel_put(out, rom->maker_code, sizeof rom->maker_code - 1);
    cel_put_padding(out, CEL_ROM_HEADER_BYTES, 0);
    cel_patch_u32(out, CEL_ROM_CARD_CONTROL, 0x00586000);
    cel_patch_u32(out, CEL_ROM_CARD_CONTROL + 4, 0x001808F8);
    cel_patch_u32(out, CEL_ROM_HEADER_SIZE, CEL_ROM_HEADER_BYTES);
    cel_patch_u16(out, CEL_ROM_LOGO_CRC, CEL_ROM_LOGO_CRC_VALUE);
}

cel_status cel_rom_write(const cel_rom *rom, cel_arena *arena, cel_bytes *image, cel_error *error) {
    size_t count = rom->file_count;
    if (count > CEL_ROM_MOST_FILES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "a ROM holds at most %d files", CEL_ROM_MOST_FILES);
    cel_rom_file *files = cel_duplicate(arena, rom->files, count * sizeof *files);
    CEL_NEED(files, error);
    cel_bytes names;
    CEL_TRY(name_files(files, count, arena, &names, error));
    uint64_t most = (uint64_t)2 * FIRST_READABLE + rom->arm9.size + rom->arm7.size + names.size +
                    rom->banner.size;
    for (size_t i = 0; i < count; i++)
        most += (uint64_t)files[i].data.size + CEL_ROM_ALIGNMENT + 8;
    CEL_TRY(check_size(most, error));

    cel_writer out = cel_writer_in(arena);
    cel_writer_reserve(&out, (size_t)most);
    put_header(&out, rom);
    put_program(&out, CEL_ROM_ARM9, rom->arm9, 0x02000000);
    if (rom->arm9.size > 0 && out.size < FIRST_READABLE)
        cel_put_padding(&out, FIRST_READABLE, 0);
    put_program(&out, CEL_ROM_ARM7, rom->arm7, 0x037F8000);
    start_part(&out, CEL_ROM_NAMES);
    cel_patch_u32(&out, CEL_ROM_NAMES + 4, names.size);
    cel_put_bytes(&out, names);
    size_t fat = start_part(&out, CEL_ROM_FAT);
    cel_patch_u32(&out, CEL_ROM_FAT + 4, 8 * count);
    cel_put_fill(&out, 0, 8 * count);
    if (rom->banner.size > 0)
        start_part(&out, CEL_ROM_BANNER);
    cel_put_bytes(&out, rom->banner);
    for (size_t i = 0; i < count; i++) {
        start_part(&out, fat + 8 * i);
        cel_put_bytes(&out, files[i].data);
        cel_patch_u32(&out, fat + 8 * i + 4, out.size);
    }
    cel_put_padding(&out, 4, 0xFF);
    cel_patch_u32(&out, CEL_ROM_USED_SIZE, out.size);
    CEL_TRY(cel_writer_finish(&out, image, error));
    return cel_rom_seal_header(out.data, out.size, error);
}
