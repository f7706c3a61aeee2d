#include "source/sheet.h"

#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"

#include <celkit/limits.h>
#include <celkit/psx.h>

#include <strings.h>

/* Leaves `cue` zeroed when `path` is no sheet. */
static cel_status read_sheet(const char *path, cel_arena *arena, cel_cue *cue, cel_error *error) {
    *cue = (cel_cue){0};
    if (!cel_path_has_extension(path, "cue") || cel_path_kind_of(path) != CEL_PATH_FILE)
        return CEL_OK;
    cel_bytes text;
    CEL_TRY(cel_file_read_limited(path, CEL_LIMIT_TEXT_BYTES, arena, &text, error));
    return cel_error_in(error, path, cel_cue_read(text, arena, cue, error));
}

cel_status cel_sheet_follow(const char *path, cel_arena *arena, const char **image,
                            cel_error *error) {
    cel_cue cue;
    *image = path;
    CEL_TRY(read_sheet(path, arena, &cue, error));
    if (!cue.image)
        return CEL_OK;
    const char *folder = cel_path_folder(arena, path);
    CEL_NEED(folder && (*image = cel_path_join(arena, folder, cue.image)), error);
    if (cel_path_kind_of(*image) == CEL_PATH_FILE)
        return CEL_OK;
    /* Sheets made on Windows name its folders, and use any letter case. */
    const char *name = cel_path_name(cue.image), *backslash = strrchr(name, '\\');
    cel_name_list names;
    CEL_TRY(cel_folder_list(folder, arena, &names, error));
    for (size_t i = 0; i < names.count; i++) {
        if (strcasecmp(names.items[i], backslash ? backslash + 1 : name) != 0)
            continue;
        CEL_NEED(*image = cel_path_join(arena, folder, names.items[i]), error);
        return CEL_OK;
    }
    return cel_error_in(error, path,
                        CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                                 "the image '%s' is not beside this sheet; correct its FILE line",
                                 cue.image));
}

cel_status cel_sheet_for(const char *like, const char *name, cel_arena *arena, cel_bytes *text,
                         cel_error *error) {
    cel_cue cue;
    CEL_TRY(read_sheet(like, arena, &cue, error));
    return cel_cue_write(&cue, name, arena, text, error);
}
