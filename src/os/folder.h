/* Folders, and the text of paths. */
#ifndef CEL_OS_FOLDER_H
#define CEL_OS_FOLDER_H

#include "base/arena.h"

typedef enum cel_path_kind {
    CEL_PATH_MISSING,
    CEL_PATH_FILE,
    CEL_PATH_FOLDER,
    CEL_PATH_OTHER,
} cel_path_kind;

/* Follows links. */
cel_path_kind cel_path_kind_of(const char *path);

/* The part after the last separator. */
const char *cel_path_name(const char *path);

/* The part of the name after its last dot, or "". */
const char *cel_path_extension(const char *path);

/* Ignores letter case. `extension` has no dot. */
bool cel_path_has_extension(const char *path, const char *extension);

/* Creates the folder and its missing parents. */
cel_status cel_folder_make(const char *path, cel_error *error);

typedef CEL_LIST(const char *) cel_name_list;

/* The names in a folder, in byte order. */
cel_status cel_folder_list(const char *path, cel_arena *arena, cel_name_list *names,
                           cel_error *error);

#endif
