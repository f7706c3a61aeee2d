#include "source/cue.h"

#include "os/file.h"
#include "os/folder.h"

#include <celkit/limits.h>
#include <celkit/psx.h>

#include <strings.h>

enum {
    USUAL_SHEET_BYTES = 2048
};

/* Leaves `cue` zeroed when `path` is no sheet. */
static cel_status read_sheet(const char *path, cel_arena *arena, cel_cue *cue, cel_error *error) {
    *cue = (cel_cue){};
    if (cel_path_kind_of(path) != CEL_PATH_FILE)
        return CEL_OK;
    /* The name marks even a damaged sheet as one. Under other names, the content has to. */
    bool named = cel_path_has_extension(path, "cue");
    cel_bytes text;
    cel_status status = cel_file_read_limited(
        path, named ? CEL_LIMIT_TEXT_BYTES : USUAL_SHEET_BYTES, arena, &text, error);
    if (!named && (status == CEL_ERROR_LIMIT || (status == CEL_OK && !cel_cue_matches(text))))
        return CEL_OK;
    CEL_TRY(status);
    return cel_error_in(error, path, cel_cue_read(text, arena, cue, error));
}

/* Gives NULL when the file that the sheet at `path` calls `spelled` is not there. */
static cel_status find_file(const char *path, const char *spelled, cel_arena *arena,
                            const char **found, cel_error *error) {
    const char *folder = cel_path_folder(arena, path);
    CEL_NEED(folder && (*found = cel_path_join(arena, folder, spelled)), error);
    if (cel_path_kind_of(*found) == CEL_PATH_FILE)
        return CEL_OK;
    /* Sheets made on Windows name its folders, and use any letter case. */
    const char *name = cel_path_foreign_name(spelled);
    cel_name_list names;
    CEL_TRY(cel_folder_list(folder, arena, &names, error));
    *found = NULL;
    for (size_t i = 0; i < names.count && !*found; i++) {
        if (strcasecmp(names.items[i], name) == 0)
            CEL_NEED(*found = cel_path_join(arena, folder, names.items[i]), error);
    }
    return CEL_OK;
}

cel_status cel_cue_follow(const char *path, cel_arena *arena, const char **image,
                          cel_error *error) {
    cel_cue cue;
    *image = path;
    CEL_TRY(read_sheet(path, arena, &cue, error));
    if (cue.file_count == 0)
        return CEL_OK;
    CEL_TRY(find_file(path, cue.files[0].name, arena, image, error));
    if (*image)
        return CEL_OK;
    return cel_error_in(error, path,
                        CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                                 "the image '%s' is not beside this sheet; correct its FILE line",
                                 cue.files[0].name));
}

static cel_status plain_sheet(const char *image, cel_arena *arena, cel_bytes *text,
                              cel_error *error) {
    cel_bytes content, mapping;
    CEL_TRY(cel_file_view(image, arena, &content, &mapping, error));
    cel_disc disc = cel_disc_over(content);
    cel_status status = cel_cue_for_disc(&disc, cel_path_name(image), arena, text, error);
    cel_file_unmap(mapping);
    return status;
}

cel_status cel_cue_beside(const char *like, const char *image, cel_arena *arena, cel_bytes *text,
                          cel_error *error) {
    cel_cue cue;
    CEL_TRY(read_sheet(like, arena, &cue, error));
    if (cue.file_count == 0)
        return plain_sheet(image, arena, text, error);
    const char *folder = cel_path_folder(arena, image), *track;
    CEL_NEED(folder, error);
    CEL_TRY(cel_path_real(folder, arena, &folder, error));
    cue.files[0].name = cel_path_name(image);
    for (size_t i = 1; i < cue.file_count; i++) {
        CEL_TRY(find_file(like, cue.files[i].name, arena, &track, error));
        if (!track)
            continue;
        CEL_TRY(cel_path_real(track, arena, &track, error));
        CEL_NEED(cue.files[i].name = cel_path_relative(arena, folder, track), error);
    }
    return cel_cue_write(&cue, arena, text, error);
}
