#include "source/container.h"

#include "source/bundle.h"
#include "source/container_ff9.h"

#include <celkit/limits.h>
#include <celkit/narc.h>

static cel_status list_narc(cel_bytes content, cel_arena *arena, cel_children *children,
                            cel_error *error) {
    cel_narc narc;
    CEL_TRY(cel_narc_read(content, arena, &narc, error));
    *children = (cel_children){.count = narc.member_count, .notes = narc.notes};
    CEL_NEW(arena, children->items, children->count, error);
    for (size_t i = 0; i < children->count; i++)
        children->items[i] =
            (cel_child){.path = narc.members[i].path, .data = narc.members[i].data};
    return CEL_OK;
}

static cel_status rebuild_narc(cel_bytes content, const cel_child_change *changes, size_t count,
                               cel_arena *arena, cel_rom_pieces *pieces, cel_error *error) {
    cel_narc narc;
    CEL_TRY(cel_narc_read(content, arena, &narc, error));
    for (size_t i = 0; i < count; i++)
        narc.members[changes[i].index].data = changes[i].data;
    cel_bytes file;
    CEL_TRY(cel_narc_write(&narc, arena, &file, error));
    return cel_pieces_of(file, arena, pieces, error);
}

static cel_status list_rom(cel_bytes content, cel_arena *arena, cel_children *children,
                           cel_error *error) {
    cel_rom rom;
    CEL_TRY(cel_rom_read(content, arena, &rom, error));
    *children = (cel_children){.count = rom.file_count, .notes = rom.notes};
    CEL_NEW(arena, children->items, children->count, error);
    for (size_t i = 0; i < children->count; i++)
        children->items[i] = (cel_child){.path = rom.files[i].path, .data = rom.files[i].data};
    for (const cel_rom_overlay *at = rom.overlays; at < rom.overlays + rom.overlay_count; at++) {
        /* Hacks often unpack an overlay and leave its mark. */
        cel_packing packing;
        if (at->compressed &&
            cel_packing_read_backward(rom.files[at->file].data, &packing, NULL) == CEL_OK)
            children->items[at->file].method = CEL_METHOD_BACKWARD_LZ;
    }
    return CEL_OK;
}

static cel_status patch_rom(bool ignore_digests, cel_bytes content, const cel_child_change *changes,
                            size_t count, cel_arena *arena, cel_rom_pieces *pieces,
                            cel_error *error) {
    cel_rom rom;
    CEL_TRY(cel_rom_read(content, arena, &rom, error));
    for (size_t i = 0; i < count; i++)
        rom.files[changes[i].index].data = changes[i].data;
    rom.ignore_digests = ignore_digests;
    return cel_rom_rebuild(&rom, arena, pieces, error);
}

static cel_status rebuild_rom(cel_bytes content, const cel_child_change *changes, size_t count,
                              cel_arena *arena, cel_rom_pieces *pieces, cel_error *error) {
    cel_status status = patch_rom(false, content, changes, count, arena, pieces, error);
    if (status == CEL_ERROR_REFUSED &&
        patch_rom(true, content, changes, count, arena, pieces, NULL) == CEL_OK)
        cel_error_prefix(error, "refused without --ds-mode");
    return status;
}

static cel_status rebuild_unsigned_rom(cel_bytes content, const cel_child_change *changes,
                                       size_t count, cel_arena *arena, cel_rom_pieces *pieces,
                                       cel_error *error) {
    return patch_rom(true, content, changes, count, arena, pieces, error);
}

const cel_container *cel_container_of(cel_kind kind) {
    static const cel_container narc = {.list = list_narc, .rebuild = rebuild_narc};
    static const cel_container rom = {.by_path = true,
                                      .list = list_rom,
                                      .rebuild = rebuild_rom,
                                      .rebuild_unsigned = rebuild_unsigned_rom};
    switch (kind) {
    case CEL_KIND_NARC:
        return &narc;
    case CEL_KIND_ROM:
        return &rom;
    case CEL_KIND_FF9_IMAGE:
    case CEL_KIND_DISC:
        return &cel_container_ff9;
    case CEL_KIND_BUNDLE:
        return &cel_container_bundle;
    default:
        return NULL;
    }
}

cel_status cel_check_expansion(uint64_t expanded, uint64_t stored, cel_error *error) {
    uint64_t limit = CEL_MIN(CEL_LIMIT_FILE_BYTES + CEL_LIMIT_EXPANSION_RATIO * stored,
                             CEL_LIMIT_EXPANDED_BYTES);
    if (expanded > limit)
        return CEL_FAIL(
            error, CEL_ERROR_LIMIT,
            "it unpacks to more than %u MiB, the limit for its size; take a part of it at a time",
            (unsigned)(limit >> 20));
    return CEL_OK;
}

cel_status cel_child_bytes(const cel_container *container, cel_bytes content,
                           const cel_children *children, uint32_t index, cel_arena *arena,
                           cel_bytes *data, cel_error *error) {
    *data = children->items[index].data;
    return container->gather ? container->gather(content, index, arena, data, error) : CEL_OK;
}

cel_status cel_pieces_of(cel_bytes bytes, cel_arena *arena, cel_rom_pieces *pieces,
                         cel_error *error) {
    *pieces = (cel_rom_pieces){.count = 1, .size = bytes.size};
    CEL_NEW(arena, pieces->items, 1, error);
    pieces->items[0] = (cel_rom_piece){bytes, CEL_NO_OFFSET};
    return CEL_OK;
}
