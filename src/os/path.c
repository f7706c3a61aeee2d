#include "os/path.h"

#include "base/parse.h"
#include "base/text.h"
#include "os/system.h"

static bool is_separator(char c) {
    return strchr(cel_system_separators, c) != NULL;
}

bool cel_path_is_absolute(const char *path) {
    return cel_system_root_length(path) > 0;
}

const char *cel_path_name(const char *path) {
    const char *name = path + cel_system_root_length(path);
    for (const char *separator = cel_system_separators, *last; *separator; separator++) {
        if ((last = strrchr(name, *separator)))
            name = last + 1;
    }
    return name;
}

const char *cel_path_foreign_name(const char *path) {
    const char *name = cel_path_name(path), *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

const char *cel_path_extension(const char *path) {
    const char *dot = strrchr(cel_path_name(path), '.');
    return dot ? dot + 1 : "";
}

bool cel_path_has_extension(const char *path, const char *extensions) {
    return cel_parse_choice(cel_path_extension(path), extensions) >= 0;
}

size_t cel_path_stem_length(const char *path) {
    const char *extension = cel_path_extension(path);
    return *extension ? (size_t)(extension - 1 - path) : strlen(path);
}

size_t cel_path_folder_length(const char *path) {
    size_t length = (size_t)(cel_path_name(path) - path);
    return length > cel_system_root_length(path) ? length - 1 : length;
}

char *cel_path_folder(cel_arena *arena, const char *path) {
    size_t length = cel_path_folder_length(path);
    return length ? cel_copy_text(arena, path, length) : cel_copy_text(arena, ".", 1);
}

char *cel_path_trim(cel_arena *arena, const char *path) {
    size_t length = strlen(path), root = cel_system_root_length(path);
    while (length > root && is_separator(path[length - 1]))
        length--;
    return cel_copy_text(arena, path, length);
}

char *cel_path_join(cel_arena *arena, const char *folder, const char *name) {
    size_t length = strlen(folder), name_size = strlen(name) + 1;
    char *path = cel_alloc_raw(arena, length + 1 + name_size, 1);
    if (!path)
        return NULL;
    memcpy(path, folder, length + 1);
    /* "C:" is the current folder of that drive, whereas "C:/" is its root. */
    if (length > 0 && name[0] && !is_separator(folder[length - 1]) &&
        (folder[length - 1] != ':' || cel_system_root_length(folder) < length))
        path[length++] = '/';
    memcpy(path + length, name, name_size);
    return path;
}

const char *cel_path_from(cel_arena *arena, const char *folder, const char *path) {
    return cel_path_is_absolute(path) ? path : cel_path_join(arena, folder, path);
}

const char *cel_path_key(cel_arena *arena, const char *path) {
    return cel_system_key(arena, path);
}

const char *cel_path_below(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return NULL;
    const char *rest = path + length;
    if (*rest == '/')
        return rest + 1;
    return !*rest || folder[length - 1] == '/' ? rest : NULL;
}

char *cel_path_relative(cel_arena *arena, const char *folder, const char *path) {
    const char *steps_up = "", *rest;
    while (!(rest = cel_path_below(path, folder))) {
        if (!*cel_path_name(folder))
            return cel_copy_string(arena, path);
        folder = cel_path_folder(arena, folder);
        steps_up = cel_path_join(arena, steps_up, "..");
        if (!folder || !steps_up)
            return NULL;
    }
    return cel_path_join(arena, steps_up, rest);
}
