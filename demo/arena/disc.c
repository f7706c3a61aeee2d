/* The least of ISO 9660 and FF9.IMG that holds battle scenes. Such a disc does not boot. */
#include "arena.h"

#include "base/writer.h"
#include "psx/sector.h"

enum {
    VOLUME_SECTOR = 16,
    ROOT_SECTOR = 18,
    ARCHIVE_SECTOR = 19,
    SCENE_DIRECTORY = 6,
    LEAD_IN_SECTORS = 150,
};

static void skip_to(cel_writer *out, size_t sector, size_t offset) {
    cel_put_fill(out, 0, sector * CEL_SECTOR_BYTES + offset - out->size);
}

/* ISO 9660 stores each number in both byte orders. */
static void put_both(cel_writer *out, size_t value, size_t size) {
    for (size_t i = 0; i < size * 2; i++)
        cel_put_u8(out, value >> 8 * (i < size ? i : size * 2 - 1 - i));
}

/* The names of a folder itself and of its parent are the bytes 0 and 1. */
static void put_record(cel_writer *out, const char *name, size_t sector, size_t sector_count) {
    size_t length = CEL_MAX(strlen(name), 1);
    cel_put_u16(out, cel_round_up(33 + length, 2));
    put_both(out, sector, 4);
    put_both(out, sector_count * CEL_SECTOR_BYTES, 4);
    cel_put(out, (const uint8_t[]){100, 1, 1, 0, 0, 0, 0, length == 1 ? 2 : 0, 0, 0}, 10);
    put_both(out, 1, 2);
    cel_put_u8(out, length);
    cel_put(out, name, length);
    cel_put_padding(out, 2, 0);
}

static void put_volume(cel_writer *out, size_t archive_sectors, size_t sectors_to_follow) {
    skip_to(out, VOLUME_SECTOR, 0);
    cel_put(out, "\1CD001\1", 8);
    cel_put_format(out, "%-32s%-32s", "PLAYSTATION", "CELKIT_DEMO");
    skip_to(out, VOLUME_SECTOR, 80);
    put_both(out, ARCHIVE_SECTOR + archive_sectors + sectors_to_follow, 4);
    skip_to(out, VOLUME_SECTOR, 120);
    put_both(out, 1, 2);
    put_both(out, 1, 2);
    put_both(out, CEL_SECTOR_BYTES, 2);
    skip_to(out, VOLUME_SECTOR, 156);
    put_record(out, "", ROOT_SECTOR, 1);
    skip_to(out, VOLUME_SECTOR + 1, 0);
    cel_put_u8(out, 255);
    cel_put_text(out, "CD001\1");
    skip_to(out, ROOT_SECTOR, 0);
    put_record(out, "", ROOT_SECTOR, 1);
    put_record(out, "\1", ROOT_SECTOR, 1);
    put_record(out, "FF9.IMG;1", ARCHIVE_SECTOR, archive_sectors);
}

static cel_status put_archive(cel_writer *out, const cel_bytes *scenes, size_t count, size_t first,
                              size_t end, cel_error *error) {
    skip_to(out, ARCHIVE_SECTOR, 0);
    cel_put_text(out, "FF9 ");
    cel_put_u32(out, 6);
    cel_put_u32(out, SCENE_DIRECTORY + 2);
    cel_put_u32(out, 1);
    for (size_t i = 0; i <= SCENE_DIRECTORY + 1; i++) {
        bool closing = i > SCENE_DIRECTORY;
        cel_put_u32(out, closing ? 4 : 2);
        cel_put_u32(out, i == SCENE_DIRECTORY ? count : 0);
        cel_put_u32(out, closing ? end : 1);
        cel_put_u32(out, closing ? end : first);
    }
    skip_to(out, ARCHIVE_SECTOR + 1, 0);
    for (size_t i = 0, sector = first; i < count; sector += scenes[i++].size / CEL_SECTOR_BYTES) {
        cel_ff9_scene scene;
        CEL_TRY(cel_ff9_scene_read(scenes[i], out->arena, &scene, error));
        cel_put_u32(out, scene.file_id);
        cel_put_u32(out, sector);
    }
    cel_put_u32(out, UINT32_MAX);
    cel_put_u32(out, end);
    skip_to(out, ARCHIVE_SECTOR + first, 0);
    for (size_t i = 0; i < count; i++)
        cel_put_bytes(out, scenes[i]);
    return CEL_OK;
}

static uint8_t decimal(size_t value) {
    return (uint8_t)(value / 10 << 4 | value % 10);
}

cel_status demo_disc_make(const cel_bytes *scenes, size_t count, size_t sectors_to_follow,
                          cel_arena *arena, cel_bytes *image, cel_error *error) {
    size_t first = 2 + count * 8 / CEL_SECTOR_BYTES, end = first;
    for (size_t i = 0; i < count; i++)
        end += scenes[i].size / CEL_SECTOR_BYTES;
    cel_writer out = cel_writer_in(arena);
    cel_bytes data;
    put_volume(&out, end, sectors_to_follow);
    CEL_TRY(put_archive(&out, scenes, count, first, end, error));
    CEL_TRY(cel_writer_finish(&out, &data, error));

    uint8_t *raw;
    image->size = (ARCHIVE_SECTOR + end) * CEL_RAW_SECTOR_BYTES;
    CEL_NEW(arena, raw, image->size, error);
    image->data = raw;
    for (size_t n = 0; n < ARCHIVE_SECTOR + end; n++, raw += CEL_RAW_SECTOR_BYTES) {
        size_t time = n + LEAD_IN_SECTORS;
        const uint8_t header[] = {decimal(time / 75 / 60), decimal(time / 75 % 60),
                                  decimal(time % 75), 2};
        memcpy(raw, cel_sector_sync, sizeof cel_sector_sync);
        memcpy(raw + sizeof cel_sector_sync, header, sizeof header);
        raw[CEL_SECTOR_SUBMODE_AT] = raw[CEL_SECTOR_SUBMODE_AT + 4] = CEL_SUBMODE_DATA;
        memcpy(raw + CEL_SECTOR_DATA_AT, data.data + n * CEL_SECTOR_BYTES, CEL_SECTOR_BYTES);
        cel_sector_seal(raw);
    }
    return CEL_OK;
}
