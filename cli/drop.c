#include "drop.h"

#include "base/text.h"
#include "os/folder.h"
#include "project/manifest.h"

static cel_status is_project(const char *folder, cel_arena *arena, bool *is, cel_error *error) {
    const char *manifest = cel_path_join(arena, folder, CEL_MANIFEST_NAME);
    CEL_NEED(manifest, error);
    *is = cel_path_kind_of(manifest) == CEL_PATH_FILE;
    return CEL_OK;
}

static cel_status can_hold(const char *folder, const char *input, cel_arena *arena, bool *can,
                           cel_error *error) {
    CEL_TRY(is_project(folder, arena, can, error));
    if (!*can) {
        *can = cel_path_kind_of(folder) == CEL_PATH_MISSING;
        return CEL_OK;
    }
    cel_manifest manifest;
    CEL_TRY(cel_manifest_load(folder, arena, &manifest, error));
    const char *source = cel_path_from(arena, folder, manifest.source_path);
    CEL_NEED(source, error);
    *can = cel_path_is_same(source, input);
    return CEL_OK;
}

cel_status cli_drop_folder(const char *input, cel_arena *arena, char **folder, cel_error *error) {
    bool found;
    CEL_TRY(is_project(input, arena, &found, error));
    if (found)
        return cel_error_in(error, input,
                            CEL_FAIL(error, CEL_ERROR_REFUSED,
                                     "this is a project already; 'celkit build DIR -o OUTPUT' puts "
                                     "its edits into a copy of the game"));
    const char *path = input;
    bool is_folder = cel_path_kind_of(input) == CEL_PATH_FOLDER;
    if (is_folder)
        CEL_TRY(cel_path_real(input, arena, &path, error));
    const char *name = cel_path_name(path), *end = is_folder ? NULL : strrchr(name, '.');
    end = end ? end : name + strlen(name);
    /* Windows cannot have a name that ends in a dot or a space. */
    while (end > name && strchr(". ", end[-1]))
        end--;
    int stem = (int)(end - path);
    for (unsigned attempt = end > name ? 0 : 1; !found; attempt++) {
        CEL_NEED(*folder = attempt < 2
                               ? cel_format(arena, "%.*s%s", stem, path, attempt ? "-celkit" : "")
                               : cel_format(arena, "%.*s-celkit-%u", stem, path, attempt),
                 error);
        CEL_TRY(can_hold(*folder, input, arena, &found, error));
    }
    return CEL_OK;
}
