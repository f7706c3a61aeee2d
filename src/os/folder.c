#include "os/folder.h"

#include "base/text.h"
#include "os/file.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

cel_path_kind cel_path_kind_of(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0)
        return CEL_PATH_MISSING;
    if (S_ISDIR(info.st_mode))
        return CEL_PATH_FOLDER;
    return S_ISREG(info.st_mode) ? CEL_PATH_FILE : CEL_PATH_OTHER;
}

bool cel_path_is_link(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

char *cel_path_join(cel_arena *arena, const char *folder, const char *name) {
    size_t length = strlen(folder), name_size = strlen(name) + 1;
    char *path = cel_alloc_raw(arena, length + 1 + name_size, 1);
    if (!path)
        return NULL;
    memcpy(path, folder, length + 1);
    if (length > 0 && name[0] && folder[length - 1] != '/')
        path[length++] = '/';
    memcpy(path + length, name, name_size);
    return path;
}

char *cel_path_folder(cel_arena *arena, const char *path) {
    size_t length = (size_t)(cel_path_name(path) - path);
    return length ? cel_copy_text(arena, path, CEL_MAX(length - 1, 1)) : cel_format(arena, ".");
}

cel_status cel_path_real(const char *path, cel_arena *arena, const char **real, cel_error *error) {
    char resolved[PATH_MAX];
    if (realpath(path, resolved)) {
        CEL_NEED(*real = cel_format(arena, "%s", resolved), error);
        return CEL_OK;
    }
    if (errno != ENOENT || strcmp(path, ".") == 0)
        return cel_os_failure("find", path, error);
    const char *folder = cel_path_folder(arena, path), *name = cel_path_name(path);
    CEL_NEED(folder, error);
    CEL_TRY(cel_path_real(folder, arena, &folder, error));
    *real = strcmp(name, "..") == 0 ? cel_path_folder(arena, folder)
                                    : cel_path_join(arena, folder, strcmp(name, ".") ? name : "");
    CEL_NEED(*real, error);
    return CEL_OK;
}

bool cel_path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (path[length] == '\0' || path[length] == '/' || folder[length - 1] == '/');
}

char *cel_path_relative(cel_arena *arena, const char *folder, const char *path) {
    const char *steps_up = "";
    while (folder && steps_up && !cel_path_is_within(path, folder)) {
        folder = cel_path_folder(arena, folder);
        steps_up = cel_path_join(arena, steps_up, "..");
    }
    if (!folder || !steps_up)
        return NULL;
    const char *rest = path + strlen(folder);
    return cel_path_join(arena, steps_up, rest + (*rest == '/'));
}

bool cel_path_is_absolute(const char *path) {
    return path[0] == '/';
}

cel_status cel_path_rename(const char *from, const char *to, cel_error *error) {
    return rename(from, to) == 0 ? CEL_OK : cel_os_failure("write", to, error);
}

bool cel_path_remove(const char *path) {
    return remove(path) == 0;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)info, (void)type, (void)place;
    cel_path_remove(path);
    return 0;
}

void cel_path_remove_all(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *cel_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *cel_path_extension(const char *path) {
    const char *dot = strrchr(cel_path_name(path), '.');
    return dot ? dot + 1 : "";
}

bool cel_path_has_extension(const char *path, const char *extension) {
    return strcasecmp(cel_path_extension(path), extension) == 0;
}

static bool make_one(const char *path) {
    return mkdir(path, 0777) == 0 || (errno == EEXIST && cel_path_kind_of(path) == CEL_PATH_FOLDER);
}

cel_status cel_folder_make(const char *path, cel_error *error) {
    if (make_one(path))
        return CEL_OK;
    char parent[4096];
    size_t length = strlen(path);
    if (errno != ENOENT || length >= sizeof parent)
        return cel_os_failure("create the folder", path, error);
    memcpy(parent, path, length + 1);
    for (size_t end = 1; end < length; end++) {
        if (parent[end] != '/')
            continue;
        parent[end] = '\0';
        make_one(parent);
        parent[end] = '/';
    }
    return make_one(path) ? CEL_OK : cel_os_failure("create the folder", path, error);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static cel_status read_names(DIR *folder, const char *path, cel_arena *arena, cel_name_list *names,
                             cel_error *error) {
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry)
            return errno ? cel_os_failure("list", path, error) : CEL_OK;
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        const char *name = cel_copy_text(arena, entry->d_name, strlen(entry->d_name));
        CEL_NEED(name, error);
        CEL_PUSH(arena, *names, name, error);
    }
}

cel_status cel_folder_list(const char *path, cel_arena *arena, cel_name_list *names,
                           cel_error *error) {
    *names = (cel_name_list){0};
    DIR *folder = opendir(path);
    if (!folder)
        return cel_os_failure("list", path, error);
    cel_status status = read_names(folder, path, arena, names, error);
    closedir(folder);
    if (status == CEL_OK && names->count > 1)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    return status;
}
