#include "source/container_ff9.h"

#include "base/text.h"

#include <celkit/ff9.h>

cel_kind cel_recognize_ff9(cel_bytes content) {
    return cel_tim_matches(content)            ? CEL_KIND_TIM
           : cel_ff9_scene_matches(content)    ? CEL_KIND_SCENE
           : cel_ff9_geometry_matches(content) ? CEL_KIND_GEOMETRY
           : cel_ff9_archive_matches(content)  ? CEL_KIND_FF9_IMAGE
           : cel_disc_matches(content)         ? CEL_KIND_DISC
                                               : CEL_KIND_UNKNOWN;
}

/* Files of no sectors hold no scene, and are no children. */
static cel_status read_archive(cel_bytes content, cel_arena *arena, cel_ff9_archive *archive,
                               cel_error *error) {
    CEL_TRY(cel_ff9_archive_read(content, arena, archive, error));
    size_t count = 0;
    for (size_t i = 0; i < archive->file_count; i++) {
        if (archive->files[i].sector_count)
            archive->files[count++] = archive->files[i];
    }
    archive->file_count = count;
    return CEL_OK;
}

static cel_status list(cel_bytes content, cel_arena *arena, cel_children *children,
                       cel_error *error) {
    cel_ff9_archive archive;
    CEL_TRY(read_archive(content, arena, &archive, error));
    *children = (cel_children){.count = archive.file_count};
    CEL_NEW(arena, children->items, children->count, error);
    for (size_t i = 0; i < children->count; i++) {
        children->items[i].kind = CEL_KIND_SCENE;
        CEL_NEED(children->items[i].path = cel_format(arena, "%u", archive.files[i].id), error);
    }
    return CEL_OK;
}

static cel_status gather(cel_bytes content, uint32_t index, cel_arena *arena, cel_bytes *data,
                         cel_error *error) {
    cel_ff9_archive archive;
    CEL_TRY(read_archive(content, arena, &archive, error));
    cel_ff9_file file = archive.files[index];
    return cel_disc_read(&archive.disc, file.sector, file.sector_count, arena, data, error);
}

static cel_rom_piece unchanged(cel_bytes content, size_t from, size_t to) {
    return (cel_rom_piece){{content.data + from, to - from}, (int64_t)from};
}

static cel_status rebuild(cel_bytes content, const cel_child_change *changes, size_t count,
                          cel_arena *arena, cel_rom_pieces *pieces, cel_error *error) {
    cel_ff9_archive archive;
    CEL_TRY(read_archive(content, arena, &archive, error));
    *pieces = (cel_rom_pieces){.size = content.size};
    CEL_NEW(arena, pieces->items, count * 2 + 1, error);
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        cel_patch patch;
        CEL_TRY(cel_ff9_archive_patch(&archive, &archive.files[changes[i].index], changes[i].data,
                                      arena, &patch, error));
        pieces->items[pieces->count++] = unchanged(content, done, patch.offset);
        pieces->items[pieces->count++] = (cel_rom_piece){patch.bytes, CEL_NO_OFFSET};
        done = patch.offset + patch.bytes.size;
    }
    pieces->items[pieces->count++] = unchanged(content, done, content.size);
    return CEL_OK;
}

const cel_container cel_container_ff9 = {
    .by_path = true, .list = list, .gather = gather, .rebuild = rebuild};
