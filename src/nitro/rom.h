/* The layout of a ROM's header and tables. */
#ifndef CEL_NITRO_ROM_H
#define CEL_NITRO_ROM_H

#include "base/cursor.h"

#include <celkit/rom.h>

/* Offsets in the header. A table's offset is followed by its size. */
enum {
    CEL_ROM_GAME_CODE = 0x0C,
    CEL_ROM_MAKER_CODE = 0x10,
    CEL_ROM_UNIT = 0x12,
    CEL_ROM_CAPACITY = 0x14,
    CEL_ROM_VERSION = 0x1E,
    CEL_ROM_ARM9 = 0x20, /* offset, entry point, address and size */
    CEL_ROM_ARM7 = 0x30,
    CEL_ROM_NAMES = 0x40,
    CEL_ROM_FAT = 0x48,
    CEL_ROM_OVERLAYS = 0x50, /* the ARM9's table, then the ARM7's */
    CEL_ROM_CARD_CONTROL = 0x60,
    CEL_ROM_BANNER = 0x68,
    CEL_ROM_USED_SIZE = 0x80,
    CEL_ROM_HEADER_SIZE = 0x84,
    CEL_ROM_DSI_BOUNDS = 0x90, /* where the DS part ends and the DSi part starts, in 512 KB */
    CEL_ROM_LOGO_CRC = 0x15C,
    CEL_ROM_HEADER_CRC = 0x15E,
    CEL_ROM_DEBUG = 0x160,
    CEL_ROM_ARM9I = 0x1C0,
    CEL_ROM_ARM7I = 0x1D0,
    CEL_ROM_DIGESTED = 0x1E0, /* the DS part that the digests cover, then the DSi part */
    CEL_ROM_DIGESTS = 0x1F0,  /* of sectors, then of blocks */
    CEL_ROM_DSI_USED_SIZE = 0x210,
    CEL_ROM_ENCRYPTED = 0x220, /* two areas */
};

enum {
    CEL_ROM_HEADER_BYTES = 0x200,
    CEL_ROM_DSI_HEADER_BYTES = 0x1000,
    CEL_ROM_ALIGNMENT = 0x200,
    CEL_ROM_LEAST_CAPACITY = 128 * 1024,
    CEL_ROM_LOGO_CRC_VALUE = 0xCF56,
    CEL_ROM_OVERLAY_BYTES = 32,
    CEL_ROM_OVERLAY_PACKING = 28, /* 24 bits of compressed size, then flags */
    CEL_ROM_MOST_FILES = 0xF000,
};

uint16_t cel_rom_header_crc(const uint8_t *header);

/* As much of the range as the image holds. */
static inline cel_bytes cel_rom_slice(cel_bytes image, size_t offset, size_t size) {
    offset = CEL_MIN(offset, image.size);
    return (cel_bytes){image.data + offset, CEL_MIN(size, image.size - offset)};
}

static inline cel_bytes cel_rom_table(cel_bytes image, size_t field) {
    return cel_rom_slice(image, cel_load32(image.data + field), cel_load32(image.data + field + 4));
}

static inline cel_bytes cel_rom_program(cel_bytes image, size_t field) {
    return cel_rom_slice(image, cel_load32(image.data + field),
                         cel_load32(image.data + field + 12));
}

/* What a FAT record names. One that ends before it starts names nothing. */
static inline cel_bytes cel_rom_file_at(cel_bytes image, const uint8_t *record) {
    uint32_t start = cel_load32(record), end = cel_load32(record + 4);
    return cel_rom_slice(image, start, end > start ? end - start : 0);
}

/* Hosted builds only. Raises the capacity to hold `size` bytes, and sets the checksum. */
cel_status cel_rom_seal_header(uint8_t *header, uint64_t size, cel_error *error);

#endif
