#include "os/folder.h"

#include "base/text.h"
#include "os/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

cel_path_kind cel_path_kind_of(const char *path) {
    return cel_system_examine(path).kind;
}

bool cel_path_is_link(const char *path) {
    return cel_system_is_link(path);
}

/* `resolved` is shared by all levels, since a path may have thousands of parts. */
static cel_status find_real(const char *path, char *resolved, cel_arena *arena, const char **real,
                            cel_error *error) {
    if (!cel_system_resolve(path, resolved)) {
        if (errno != ENOENT || strcmp(path, ".") == 0 ||
            cel_path_folder_length(path) == strlen(path))
            return cel_os_failure("find", path, error);
        const char *folder = cel_path_folder(arena, path), *name = cel_path_name(path);
        CEL_NEED(folder, error);
        CEL_TRY(find_real(folder, resolved, arena, &folder, error));
        *real = strcmp(name, "..") == 0
                    ? cel_path_folder(arena, folder)
                    : cel_path_join(arena, folder, strcmp(name, ".") ? name : "");
        CEL_NEED(*real, error);
        /* A ".." may have led out of the missing folders, and on to a link. */
        if (!cel_system_resolve(*real, resolved))
            return CEL_OK;
    }
    CEL_NEED(*real = cel_copy_string(arena, resolved), error);
    return CEL_OK;
}

cel_status cel_path_real(const char *path, cel_arena *arena, const char **real, cel_error *error) {
    char resolved[CEL_PATH_SIZE];
    if (strlen(path) < sizeof resolved)
        return find_real(path, resolved, arena, real, error);
    errno = ENAMETOOLONG;
    return cel_os_failure("find", path, error);
}

static bool are_one_file(cel_path_facts a, cel_path_facts b) {
    return a.number != 0 && a.number == b.number && a.volume == b.volume;
}

bool cel_path_is_same(const char *a, const char *b) {
    return strcmp(a, b) == 0 || are_one_file(cel_system_examine(a), cel_system_examine(b));
}

bool cel_path_is_within(const char *path, const char *folder) {
    if (cel_path_below(path, folder))
        return true;
    /* Letter case, mounts and network shares give one place several real paths. */
    cel_path_facts wanted = cel_system_examine(folder);
    char above[CEL_PATH_SIZE];
    snprintf(above, sizeof above, "%s", path);
    while (!are_one_file(cel_system_examine(above), wanted)) {
        if (wanted.kind != CEL_PATH_FOLDER || !*cel_path_name(above))
            return false;
        above[cel_path_folder_length(above)] = '\0';
    }
    return true;
}

cel_status cel_path_rename(const char *from, const char *to, cel_error *error) {
    return cel_system_rename(from, to) ? CEL_OK : cel_os_failure("write", to, error);
}

bool cel_path_remove(const char *path) {
    return cel_system_remove(path);
}

static bool is_dots(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static bool remove_inner(void *folder, const char *name, bool) {
    char path[CEL_PATH_SIZE];
    if (!is_dots(name) &&
        snprintf(path, sizeof path, "%s/%s", (char *)folder, name) < CEL_PATH_SIZE)
        cel_path_remove_all(path);
    return true;
}

void cel_path_remove_all(const char *path) {
    if (cel_system_remove(path) || cel_system_is_link(path))
        return;
    cel_system_list(path, remove_inner, (void *)path);
    cel_system_remove(path);
}

static bool make_one(const char *path) {
    if (cel_system_make_folder(path))
        return true;
    int cause = errno;
    bool exists = cause == EEXIST && cel_path_kind_of(path) == CEL_PATH_FOLDER;
    errno = cause;
    return exists;
}

/* `path` is cut short on the way, and whole again at the end. */
static bool make_with_parents(char *path) {
    if (make_one(path))
        return true;
    size_t length = cel_path_folder_length(path);
    char cut = path[length];
    if (errno != ENOENT || length == 0 || !cut)
        return false;
    path[length] = '\0';
    bool has_parent = make_with_parents(path);
    path[length] = cut;
    return has_parent && make_one(path);
}

cel_status cel_folder_make(const char *path, cel_error *error) {
    char copy[CEL_PATH_SIZE];
    errno = ENAMETOOLONG;
    if (strlen(path) < sizeof copy && make_with_parents(memcpy(copy, path, strlen(path) + 1)))
        return CEL_OK;
    return cel_os_failure("create the folder", path, error);
}

typedef struct listing {
    cel_arena *arena;
    cel_name_list *names;
    cel_error *error;
    cel_status status;
    bool only_files;
} listing;

static cel_status add_name(const listing *list, const char *name) {
    CEL_NEED(name = cel_copy_string(list->arena, name), list->error);
    CEL_PUSH(list->arena, *list->names, name, list->error);
    return CEL_OK;
}

static bool visit_name(void *context, const char *name, bool is_file) {
    listing *list = context;
    list->only_files &= is_file || is_dots(name);
    return is_dots(name) || (list->status = add_name(list, name)) == CEL_OK;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

cel_status cel_folder_survey(const char *path, cel_arena *arena, cel_name_list *names,
                             bool *only_files, cel_error *error) {
    *names = (cel_name_list){};
    listing list = {arena, names, error, CEL_OK, true};
    if (!cel_system_list(path, visit_name, &list))
        return cel_os_failure("list", path, error);
    if (names->count > 1)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    *only_files = list.only_files;
    return list.status;
}

cel_status cel_folder_list(const char *path, cel_arena *arena, cel_name_list *names,
                           cel_error *error) {
    bool only_files;
    return cel_folder_survey(path, arena, names, &only_files, error);
}
