#include "base/cursor.h"
#include "ff9/container.h"
#include "psx/sector.h"

#include <celkit/ff9.h>
#include <celkit/limits.h>

enum {
    DIRECTORY_COUNT_AT = 8,
    DIRECTORIES_AT = 16,
    DIRECTORY_BYTES = 16,
    SCENE_DIRECTORY = 6,
    ORDINARY_DIRECTORY = 2,
    ROW_BYTES = 8,
    /* The game has 178. */
    MOST_SCENES = 4096,
};

bool cel_ff9_archive_matches(cel_bytes image) {
    return image.size >= DIRECTORIES_AT && memcmp(image.data, "FF9", 3) == 0 &&
           (image.data[3] == ' ' || image.data[3] == 0) &&
           cel_load32(image.data + DIRECTORY_COUNT_AT) < CEL_SECTOR_BYTES / DIRECTORY_BYTES;
}

/* Sector numbers that would wrap become ones that no image has. */
static uint32_t on_disc(const cel_ff9_archive *archive, uint32_t sector) {
    return sector + CEL_MIN(archive->root_sector, UINT32_MAX - sector);
}

static cel_status read_files(cel_bytes table, uint32_t next_directory, cel_arena *arena,
                             cel_ff9_archive *archive, cel_error *error) {
    cel_ff9_file *files;
    CEL_NEW(arena, files, archive->file_count, error);
    archive->files = files;
    uint8_t listed[(UINT16_MAX + 1) / 8] = {};
    for (size_t i = 0; i < archive->file_count; i++) {
        const uint8_t *row = table.data + i * ROW_BYTES;
        uint32_t start = cel_load32(row + 4), end = cel_load32(row + ROW_BYTES + 4);
        /* Not every description of the table has its closing row. */
        if (i + 1 == archive->file_count && cel_load16(row + ROW_BYTES) != UINT16_MAX)
            end = next_directory;
        files[i] = (cel_ff9_file){cel_load16(row), cel_load16(row + 2), on_disc(archive, start),
                                  end - start};
        if (end < start || end - start > CEL_LIMIT_FILE_BYTES / CEL_SECTOR_BYTES)
            return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                            "the file table of FF9.IMG is damaged: scene %u runs from sector %lu "
                            "to %lu",
                            files[i].id, (unsigned long)start, (unsigned long)end);
        uint16_t id = files[i].id;
        if (listed[id / 8] >> id % 8 & 1)
            return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                            "the file table of FF9.IMG is damaged: it lists scene %u twice", id);
        listed[id / 8] |= (uint8_t)(1 << id % 8);
    }
    return CEL_OK;
}

cel_status cel_ff9_archive_read(cel_bytes image, cel_arena *arena, cel_ff9_archive *archive,
                                cel_error *error) {
    *archive = (cel_ff9_archive){.disc = cel_disc_over(image)};
    if (!cel_ff9_archive_matches(image)) {
        cel_status found = cel_disc_find(&archive->disc, "FF9.IMG", &archive->root_sector, error);
        if (found == CEL_ERROR_NOT_FOUND)
            cel_error_prefix(error, "this is not a disc of Final Fantasy IX");
        CEL_TRY(found);
    }
    cel_bytes root, table;
    CEL_TRY(cel_disc_read(&archive->disc, archive->root_sector, 1, arena, &root, error));
    cel_cursor cursor = cel_cursor_at(root, DIRECTORIES_AT + SCENE_DIRECTORY * DIRECTORY_BYTES);
    uint32_t kind = cel_take_u32(&cursor), count = cel_take_u32(&cursor);
    uint32_t table_sector = cel_take_u32(&cursor);
    cel_take(&cursor, DIRECTORY_BYTES);
    uint32_t next_directory = cel_take_u32(&cursor);
    if (!cel_ff9_archive_matches(root) || kind != ORDINARY_DIRECTORY)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                        "expected the root of FF9.IMG in sector %lu, with the battle scenes as "
                        "directory 6; it is damaged",
                        (unsigned long)archive->root_sector);
    if (count > MOST_SCENES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "FF9.IMG lists %lu scenes; the limit is %d",
                        (unsigned long)count, MOST_SCENES);
    archive->root = root;
    archive->file_count = count;
    /* The last directory only marks the archive's end. */
    uint32_t directories = cel_load32(root.data + DIRECTORY_COUNT_AT);
    uint32_t end =
        cel_load32(root.data + DIRECTORIES_AT + (size_t)directories * DIRECTORY_BYTES - 8);
    archive->declared_sectors =
        archive->root_sector ? cel_disc_volume_sectors(&archive->disc) : end;
    CEL_TRY(cel_disc_read(&archive->disc, on_disc(archive, table_sector),
                          count * ROW_BYTES / CEL_SECTOR_BYTES + 1, arena, &table, error));
    return read_files(table, next_directory, arena, archive, error);
}

cel_status cel_ff9_archive_patch(const cel_ff9_archive *archive, const cel_ff9_file *file,
                                 cel_bytes scene, cel_arena *arena, cel_patch *patch,
                                 cel_error *error) {
    size_t room = (size_t)file->sector_count * CEL_SECTOR_BYTES;
    if (scene.size > room) {
        cel_ff9_container container;
        CEL_TRY(cel_ff9_container_read(scene, arena, &container, error));
        size_t needed = CEL_MAX(scene.size - container.padding, room + 1);
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "scene %u needs %zu bytes, %zu over the %zu of its place on the disc; "
                        "remove faces, which take about 25 bytes each",
                        file->id, needed, needed - room, room);
    }
    uint8_t *sectors;
    CEL_NEW(arena, sectors, room, error);
    if (scene.size)
        memcpy(sectors, scene.data, scene.size);
    return cel_disc_patch(&archive->disc, file->sector, (cel_bytes){sectors, room}, arena, patch,
                          error);
}
