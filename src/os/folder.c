#include "os/folder.h"

#include "base/text.h"
#include "os/file.h"

#include <dirent.h>
#include <errno.h>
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
