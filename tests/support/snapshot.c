#include "support/snapshot.h"

#include "os/folder.h"
#include "support/test.h"
#include "video/registers.h"
#include "video/snapshot.h"

#include <celkit/file.h>
#include <celkit/obj.h>

#include <stdio.h>

void test_engine_fill(uint64_t *seed, cel_engine *engine) {
    uint8_t *bytes = (uint8_t *)engine;
    for (size_t at = offsetof(cel_engine, palette); at < offsetof(cel_engine, sub); at++) {
        uint32_t noise = test_random(seed);
        bytes[at] = noise >> 8 & 3 ? noise : 0;
    }
}

/* Random bits, each set once in 2^`rarity` times. */
static uint32_t rare_bits(uint64_t *seed, int rarity) {
    uint32_t bits = UINT32_MAX;
    while (rarity--)
        bits &= test_random(seed);
    return bits;
}

void test_engine_arrange(uint64_t *seed, cel_engine *engine) {
    for (size_t i = 0; i < sizeof engine->io; i++)
        engine->io[i] = test_between(seed, 0, 7) ? test_random(seed) : test_random(seed) % 8;
    uint32_t control = test_random(seed) & ~(DISPCNT_BG_MODE | DISPCNT_3D | DISPCNT_DISPLAY);
    control &= ~(DISPCNT_BLANK | DISPCNT_WINDOWS) | rare_bits(seed, 1);
    control &= ~DISPCNT_BLANK | rare_bits(seed, 3);
    control |= (DISPCNT_OBJS & ~rare_bits(seed, 3)) | (0x10000 & ~rare_bits(seed, 5));
    cel_store32(engine->io + REG_DISPCNT, control);

    int shown = test_between(seed, 0, 128);
    uint32_t unused = rare_bits(seed, 1) & (CEL_ATTR0_MODE | CEL_ATTR0_MOSAIC);
    for (int i = 0; i < 128; i++) {
        uint8_t *entry = engine->oam + 8 * i;
        cel_store32(entry, i < shown ? test_random(seed) & ~unused : CEL_ATTR0_DOUBLE);
        cel_store16(entry + 4, test_random(seed) | (test_between(seed, 0, 7) ? 0 : 0x3F0));
        cel_store16(entry + 6, test_between(seed, 0, 15) ? test_between(seed, -400, 400)
                                                         : (int)test_random(seed));
    }
}

cel_status test_snapshot_write(const cel_engine *engine, const char *folder, cel_error *error) {
    CEL_TRY(cel_folder_make(folder, error));
    for (size_t i = 0; i < CEL_SNAPSHOT_FILES; i++) {
        const cel_snapshot_file *file = &cel_snapshot_files[i];
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", folder, file->name);
        CEL_TRY(cel_file_write(
            path, (cel_bytes){(const uint8_t *)engine + file->offset, file->size}, error));
    }
    return CEL_OK;
}
