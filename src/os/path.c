#include "os/path.h"

#include "base/text.h"

#include <ctype.h>
#include <strings.h>

#ifdef _WIN32
#define WINDOWS true
#define SEPARATORS "/\\"
#else
#define WINDOWS false
#define SEPARATORS "/"
#endif

static bool is_separator(char c) {
    return c == '/' || (WINDOWS && c == '\\');
}

/* The length of "/", and on Windows of "C:", "C:/" or "//server/share/". 0 in a relative path. */
static size_t root_length(const char *path) {
    size_t length = 0;
    if (WINDOWS && isalpha((uint8_t)path[0]) && path[1] == ':') {
        length = 2;
    } else if (WINDOWS && is_separator(path[0]) && is_separator(path[1])) {
        length = 2 + strcspn(path + 2, SEPARATORS);
        if (path[length])
            length += 1 + strcspn(path + length + 1, SEPARATORS);
    }
    return length + is_separator(path[length]);
}

bool cel_path_is_absolute(const char *path) {
    return root_length(path) > 0;
}

const char *cel_path_name(const char *path) {
    const char *start = path + root_length(path), *name = start + strlen(start);
    while (name > start && !is_separator(name[-1]))
        name--;
    return name;
}

const char *cel_path_extension(const char *path) {
    const char *dot = strrchr(cel_path_name(path), '.');
    return dot ? dot + 1 : "";
}

bool cel_path_has_extension(const char *path, const char *extension) {
    return strcasecmp(cel_path_extension(path), extension) == 0;
}

size_t cel_path_folder_length(const char *path) {
    size_t length = (size_t)(cel_path_name(path) - path);
    return length > root_length(path) ? length - 1 : length;
}

char *cel_path_folder(cel_arena *arena, const char *path) {
    size_t length = cel_path_folder_length(path);
    return length ? cel_copy_text(arena, path, length) : cel_copy_text(arena, ".", 1);
}

char *cel_path_trim(cel_arena *arena, const char *path) {
    size_t length = strlen(path), root = root_length(path);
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
    /* "C:" is the current folder of that drive, and "C:/" is its root. */
    bool is_drive = WINDOWS && length == 2 && folder[1] == ':';
    if (length > 0 && name[0] && !is_separator(folder[length - 1]) && !is_drive)
        path[length++] = '/';
    memcpy(path + length, name, name_size);
    return path;
}

const char *cel_path_key(cel_arena *arena, const char *path) {
    if (!WINDOWS)
        return path;
    char *key = cel_copy_text(arena, path, strlen(path));
    for (char *at = key; at && *at; at++) {
        if (*at >= 'A' && *at <= 'Z')
            *at += 'a' - 'A';
    }
    return key;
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
            return cel_copy_text(arena, path, strlen(path));
        folder = cel_path_folder(arena, folder);
        steps_up = cel_path_join(arena, steps_up, "..");
        if (!folder || !steps_up)
            return NULL;
    }
    return cel_path_join(arena, steps_up, rest);
}
