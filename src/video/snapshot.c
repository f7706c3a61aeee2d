#include "video/snapshot.h"

#include "os/folder.h"
#include "video/engine.h"

#include <celkit/file.h>

#define PLACE_OF(member) offsetof(cel_engine, member), sizeof((cel_engine *)0)->member

const cel_snapshot_file cel_snapshot_files[CEL_SNAPSHOT_FILES] = {
    {"io.bin", PLACE_OF(io), false},
    {"oam.bin", PLACE_OF(oam), false},
    {"pal.bin", PLACE_OF(palette), false},
    {"obj.bin", PLACE_OF(obj_vram), false},
    {"objext.bin", PLACE_OF(obj_extended), true},
    {"bg.bin", PLACE_OF(bg_vram), true},
    {"bgext.bin", PLACE_OF(bg_extended), true},
};

bool cel_is_snapshot(const char *path) {
    cel_arena arena = {};
    bool found = true;
    for (int i = 0; i < 2 && found; i++) {
        const char *file = cel_path_join(&arena, path, cel_snapshot_files[i].name);
        found = file && cel_path_kind_of(file) == CEL_PATH_FILE;
    }
    cel_arena_free(&arena);
    return found;
}

static cel_status read_file(const char *folder, const cel_snapshot_file *file, cel_arena *arena,
                            cel_engine *engine, cel_error *error) {
    const char *path = cel_path_join(arena, folder, file->name);
    CEL_NEED(path, error);
    if (file->optional && cel_path_kind_of(path) == CEL_PATH_MISSING)
        return CEL_OK;
    cel_bytes content;
    CEL_TRY(cel_file_read(path, arena, &content, error));
    if (content.size > file->size)
        return cel_error_in(error, path,
                            CEL_CORRUPT(error, file->size,
                                        "expected the main engine's %zu bytes at most, found %zu; "
                                        "cut the dump to that size",
                                        file->size, content.size));
    memcpy((uint8_t *)engine + file->offset, content.data, content.size);
    return CEL_OK;
}

cel_status cel_snapshot_read(const char *folder, cel_arena *arena, cel_engine **engine,
                             cel_error *error) {
    CEL_NEW(arena, *engine, 1, error);
    for (size_t i = 0; i < CEL_SNAPSHOT_FILES; i++) {
        cel_arena_mark mark = cel_arena_save(arena);
        CEL_TRY(read_file(folder, &cel_snapshot_files[i], arena, *engine, error));
        cel_arena_rewind(arena, mark);
    }
    const char *missing = cel_engine_unmodelled(*engine);
    if (!missing)
        return CEL_OK;
    return cel_error_in(
        error, folder,
        CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                 "DISPCNT in io.bin turns on %s, and only OBJs and text backgrounds "
                 "are drawn; turn it off there to see the rest",
                 missing));
}
