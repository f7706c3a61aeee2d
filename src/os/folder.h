/* Folders, and what a path leads to. */
#ifndef CEL_OS_FOLDER_H
#define CEL_OS_FOLDER_H

#include "os/path.h"

typedef enum cel_path_kind {
    CEL_PATH_MISSING,
    CEL_PATH_FILE,
    CEL_PATH_FOLDER,
    CEL_PATH_OTHER,
} cel_path_kind;

/* Follows links. */
cel_path_kind cel_path_kind_of(const char *path);

bool cel_path_is_link(const char *path);

/* The absolute path without links. Its last parts need not exist. */
cel_status cel_path_real(const char *path, cel_arena *arena, const char **real, cel_error *error);

/* Whether both lead to one file or folder, however they are spelled. */
bool cel_path_is_same(const char *a, const char *b);

/* Whether `path` is `folder` or lies inside it. Both are real paths. */
bool cel_path_is_within(const char *path, const char *folder);

/* Replaces a file at `to`. */
cel_status cel_path_rename(const char *from, const char *to, cel_error *error);

/* Removes a file, a link or an empty folder, and tells whether it did. */
bool cel_path_remove(const char *path);

/* Removes all that it can of a file or a whole folder. Never follows a link. */
void cel_path_remove_all(const char *path);

/* Creates the folder and its missing parents. */
cel_status cel_folder_make(const char *path, cel_error *error);

typedef CEL_LIST(const char *) cel_name_list;

/* The names in a folder, in byte order. */
cel_status cel_folder_list(const char *path, cel_arena *arena, cel_name_list *names,
                           cel_error *error);
/* The same. `*only_files` says that all are known to be plain files, so none needs examining. */
cel_status cel_folder_survey(const char *path, cel_arena *arena, cel_name_list *names,
                             bool *only_files, cel_error *error);

#endif
