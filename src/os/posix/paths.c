#include "os/system.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

cel_path_facts cel_system_examine(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0)
        return (cel_path_facts){.kind = CEL_PATH_MISSING};
    cel_path_kind kind = S_ISDIR(info.st_mode)   ? CEL_PATH_FOLDER
                         : S_ISREG(info.st_mode) ? CEL_PATH_FILE
                                                 : CEL_PATH_OTHER;
    return (cel_path_facts){kind, (uint64_t)info.st_size, (uint64_t)info.st_dev, info.st_ino};
}

bool cel_system_is_link(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

bool cel_system_resolve(const char *path, char real[CEL_PATH_SIZE]) {
    static_assert(CEL_PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");
    return realpath(path, real) != NULL;
}

bool cel_system_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool cel_system_remove(const char *path) {
    return remove(path) == 0;
}

bool cel_system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool cel_system_list(const char *path, cel_name_visitor *visit, void *context) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry && visit(context, entry->d_name, entry->d_type == DT_REG));
    int cause = entry ? 0 : errno;
    closedir(folder);
    errno = cause;
    return cause == 0;
}
