#include "base/arena.h"
#include "psx/sector.h"

#include <strings.h>

enum {
    VOLUME_SECTOR = 16,
    VOLUME_SIZE_AT = 80,
    ROOT_RECORD_AT = 156,
    RECORD_SECTOR_AT = 2,
    RECORD_SIZE_AT = 10,
    RECORD_NAME_AT = 33,
};

cel_disc cel_disc_over(cel_bytes image) {
    bool raw = image.size > CEL_SECTOR_MODE_AT &&
               memcmp(image.data, cel_sector_sync, sizeof cel_sector_sync) == 0;
    size_t count = image.size / (raw ? CEL_RAW_SECTOR_BYTES : CEL_SECTOR_BYTES);
    return (cel_disc){image, raw, (uint32_t)CEL_MIN(count, UINT32_MAX)};
}

static size_t sector_bytes(const cel_disc *disc) {
    return disc->raw ? CEL_RAW_SECTOR_BYTES : CEL_SECTOR_BYTES;
}

static const uint8_t *sector_data(const cel_disc *disc, size_t sector) {
    return disc->image.data + sector * sector_bytes(disc) + (disc->raw ? CEL_SECTOR_DATA_AT : 0);
}

static bool has_volume(const cel_disc *disc) {
    return disc->sector_count > VOLUME_SECTOR &&
           memcmp(sector_data(disc, VOLUME_SECTOR) + 1, "CD001", 5) == 0;
}

/* The forms that discs are often kept in, and what unpacks each. */
static const struct packing {
    const char *magic;
    size_t size;
    const char *name, *tool;
} packings[] = {
    {"ECM\0", 4, "ECM", "unecm"},
    {"MComprHD", 8, "CHD", "chdman extractcd"},
    {"\0PBP", 4, "PBP", "psxpackager"},
};

static const struct packing *packing_of(cel_bytes image) {
    for (const struct packing *each = packings; each < packings + CEL_COUNT_OF(packings); each++) {
        if (image.size >= CEL_SECTOR_BYTES && memcmp(image.data, each->magic, each->size) == 0)
            return each;
    }
    return NULL;
}

bool cel_disc_matches(cel_bytes image) {
    cel_disc disc = cel_disc_over(image);
    return disc.raw || has_volume(&disc) || packing_of(image);
}

uint32_t cel_disc_volume_sectors(const cel_disc *disc) {
    return has_volume(disc) ? cel_load32(sector_data(disc, VOLUME_SECTOR) + VOLUME_SIZE_AT) : 0;
}

cel_status cel_disc_require(const cel_disc *disc, uint64_t sector_count, cel_error *error) {
    if (sector_count <= disc->sector_count)
        return CEL_OK;
    return CEL_CORRUPT(
        error, disc->image.size,
        "expected sector %llu, but the image ends before it; it is cut short or damaged",
        (unsigned long long)(sector_count - 1));
}

static cel_status need_sectors(const cel_disc *disc, uint64_t first, uint64_t count,
                               cel_error *error) {
    CEL_TRY(cel_disc_require(disc, first + count, error));
    for (size_t n = (size_t)first; disc->raw && n < first + count; n++) {
        const uint8_t *sector = disc->image.data + n * CEL_RAW_SECTOR_BYTES;
        if (sector[CEL_SECTOR_MODE_AT] != 2 || sector[CEL_SECTOR_SUBMODE_AT] & CEL_SUBMODE_FORM_2)
            return CEL_CORRUPT(error, n * CEL_RAW_SECTOR_BYTES,
                               "expected sector %zu to be Mode 2 Form 1, as a PlayStation disc's "
                               "data is; dump the disc again with 2352-byte sectors",
                               n);
    }
    return CEL_OK;
}

static const uint8_t *find_record(const uint8_t *sector, const char *name) {
    size_t length = strlen(name);
    for (size_t at = 0; at + RECORD_NAME_AT + length < CEL_SECTOR_BYTES && sector[at];
         at += sector[at]) {
        const uint8_t *stored = sector + at + RECORD_NAME_AT;
        bool ends = stored[-1] == length || (stored[-1] > length && stored[length] == ';');
        if (ends && strncasecmp((const char *)stored, name, length) == 0)
            return sector + at;
    }
    return NULL;
}

cel_status cel_disc_find(const cel_disc *disc, const char *name, uint32_t *sector,
                         cel_error *error) {
    const struct packing *packing = packing_of(disc->image);
    if (packing)
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                        "the disc is packed as %s; unpack it to a .bin file first, with %s",
                        packing->name, packing->tool);
    CEL_TRY(need_sectors(disc, VOLUME_SECTOR, 1, error));
    if (!has_volume(disc))
        return CEL_CORRUPT(error, VOLUME_SECTOR * sector_bytes(disc),
                           "expected an ISO 9660 volume descriptor in sector 16");
    const uint8_t *root = sector_data(disc, VOLUME_SECTOR) + ROOT_RECORD_AT;
    uint64_t first = cel_load32(root + RECORD_SECTOR_AT), size = cel_load32(root + RECORD_SIZE_AT);
    for (uint64_t n = first; (n - first) * CEL_SECTOR_BYTES < size; n++) {
        CEL_TRY(need_sectors(disc, n, 1, error));
        const uint8_t *record = find_record(sector_data(disc, (size_t)n), name);
        if (record) {
            *sector = cel_load32(record + RECORD_SECTOR_AT);
            return CEL_OK;
        }
    }
    return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "the disc's root directory has no %s", name);
}

cel_status cel_disc_read(const cel_disc *disc, uint32_t sector, uint32_t count, cel_arena *arena,
                         cel_bytes *data, cel_error *error) {
    CEL_TRY(need_sectors(disc, sector, count, error));
    uint8_t *gathered = NULL;
    if (disc->raw) {
        CEL_NEW_RAW(arena, gathered, (size_t)count * CEL_SECTOR_BYTES, error);
        for (size_t i = 0; i < count; i++)
            memcpy(gathered + i * CEL_SECTOR_BYTES, sector_data(disc, sector + i),
                   CEL_SECTOR_BYTES);
    }
    *data = (cel_bytes){gathered ? gathered : sector_data(disc, sector),
                        (size_t)count * CEL_SECTOR_BYTES};
    return CEL_OK;
}

cel_status cel_disc_patch(const cel_disc *disc, uint32_t sector, cel_bytes data, cel_arena *arena,
                          cel_patch *patch, cel_error *error) {
    size_t count = data.size / CEL_SECTOR_BYTES;
    if (data.size % CEL_SECTOR_BYTES)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%zu bytes are not whole sectors", data.size);
    CEL_TRY(need_sectors(disc, sector, count, error));
    size_t offset = sector * sector_bytes(disc), size = count * sector_bytes(disc);
    uint8_t *sectors =
        cel_duplicate(arena, disc->raw ? disc->image.data + offset : data.data, size);
    CEL_NEED(sectors, error);
    for (size_t i = 0; disc->raw && i < count; i++) {
        uint8_t *raw = sectors + i * CEL_RAW_SECTOR_BYTES;
        const uint8_t *wanted = data.data + i * CEL_SECTOR_BYTES;
        if (memcmp(raw + CEL_SECTOR_DATA_AT, wanted, CEL_SECTOR_BYTES) != 0) {
            memcpy(raw + CEL_SECTOR_DATA_AT, wanted, CEL_SECTOR_BYTES);
            cel_sector_seal(raw);
        }
    }
    *patch = (cel_patch){offset, {sectors, size}};
    return CEL_OK;
}
