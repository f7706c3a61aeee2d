/* Lets the content cache read the files of a ROM that is in memory. */
#include "scene.h"

#include <celkit/rom.h>

#include <string.h>

static cel_status load(void *user, const char *path, cel_arena *, cel_bytes *file,
                       cel_error *error) {
    const cel_rom *rom = user;
    for (size_t i = 0; i < rom->file_count; i++) {
        if (rom->files[i].path && strcmp(rom->files[i].path, path) == 0) {
            *file = rom->files[i].data;
            return CEL_OK;
        }
    }
    if (error)
        *error = (cel_error){CEL_ERROR_NOT_FOUND, CEL_NO_OFFSET, "", "the ROM has no such file"};
    return CEL_ERROR_NOT_FOUND;
}

cel_status scene_open_files(cel_bytes rom, cel_arena *arena, cel_cache *cache, cel_error *error) {
    static cel_rom opened;
    *cache = (cel_cache){.load = load, .user = &opened, .arena = arena};
    return cel_rom_read(rom, arena, &opened, error);
}
