/* demo_pack ART_FOLDER OUTPUT_FOLDER: writes demo.nds, and its Nitro files, plain, in files/. */
#include "demo.h"
#include "os/folder.h"

#include <celkit/file.h>
#include <celkit/narc.h>
#include <celkit/rom.h>

#include <stdio.h>

typedef struct packer {
    const char *art_folder, *output_folder;
    cel_arena arena;
    CEL_LIST(cel_rom_file) files;
    CEL_LIST(cel_narc_member) members; /* of the archive being filled */
} packer;

static cel_status save(packer *packer, const char *folder, const char *name, cel_bytes content,
                       cel_error *error) {
    CEL_NEED(folder = cel_format(&packer->arena, "%s/%s", packer->output_folder, folder), error);
    CEL_NEED(name = cel_format(&packer->arena, "%s/%s", folder, name), error);
    CEL_TRY(cel_folder_make(folder, error));
    return cel_file_write(name, content, error);
}

static cel_status add_file(packer *packer, const demo_asset *asset, cel_role role, cel_bytes file,
                           cel_error *error) {
    cel_arena *arena = &packer->arena;
    const char *name = cel_format(arena, "%s.%s", asset->name, cel_kind_name(cel_role_kind(role)));
    CEL_NEED(name, error);
    CEL_TRY(save(packer, "files", name, file, error));
    if (asset->packing)
        CEL_TRY(cel_compress(file, &(cel_compress_options){.method = asset->packing}, arena, &file,
                             error));
    if (cel_path_has_extension(asset->place, "narc")) {
        CEL_PUSH(arena, packer->members, (cel_narc_member){.data = file}, error);
        return CEL_OK;
    }
    cel_rom_file loose = {
        file, cel_format(arena, "%s/%s%s", asset->place, name, asset->packing ? ".lz" : "")};
    CEL_NEED(loose.path, error);
    CEL_PUSH(arena, packer->files, loose, error);
    return CEL_OK;
}

static cel_status add_asset(packer *packer, const demo_asset *asset, cel_error *error) {
    cel_arena *arena = &packer->arena;
    const char *path = cel_format(arena, "%s/%s.png", packer->art_folder, asset->name);
    CEL_NEED(path, error);
    cel_bytes png, files[CEL_ROLE_COUNT] = {};
    cel_image art;
    CEL_TRY(cel_file_read(path, arena, &png, error));
    CEL_TRY(cel_error_in(error, path, cel_png_read(png, arena, &art, error)));
    CEL_TRY(cel_error_in(error, path, demo_cut(asset, &art, arena, files, error)));
    for (cel_role role = 0; role < CEL_ROLE_COUNT; role++)
        if (files[role].size)
            CEL_TRY(add_file(packer, asset, role, files[role], error));
    return CEL_OK;
}

static cel_status close_archive(packer *packer, const char *path, cel_error *error) {
    cel_narc narc = {.members = packer->members.items, .member_count = packer->members.count};
    cel_rom_file archive = {.path = path};
    CEL_TRY(cel_narc_write(&narc, &packer->arena, &archive.data, error));
    CEL_PUSH(&packer->arena, packer->files, archive, error);
    packer->members.count = 0;
    return CEL_OK;
}

static cel_status pack(packer *packer, cel_error *error) {
    for (size_t i = 0; i < demo_asset_count; i++) {
        const demo_asset *asset = &demo_assets[i];
        CEL_TRY(add_asset(packer, asset, error));
        bool continues = i + 1 < demo_asset_count && strcmp(asset->place, asset[1].place) == 0;
        if (packer->members.count && !continues)
            CEL_TRY(close_archive(packer, asset->place, error));
    }
    cel_rom rom = {.title = "CELKIT DEMO",
                   .game_code = "####",
                   .maker_code = "00",
                   .files = packer->files.items,
                   .file_count = packer->files.count};
    cel_bytes image;
    CEL_TRY(cel_rom_write(&rom, &packer->arena, &image, error));
    return save(packer, ".", "demo.nds", image, error);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s ART_FOLDER OUTPUT_FOLDER\n", argv[0]);
        return 2;
    }
    packer packer = {.art_folder = argv[1], .output_folder = argv[2]};
    cel_error error;
    char text[CEL_ERROR_TEXT_SIZE];
    cel_status status = pack(&packer, &error);
    if (status != CEL_OK)
        fprintf(stderr, "%s\n", cel_error_text(&error, text));
    cel_arena_free(&packer.arena);
    return status != CEL_OK;
}
