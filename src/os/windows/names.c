#include "base/text.h"
#include "os/system.h"

#include <ctype.h>

const char cel_system_separators[] = "/\\";

size_t cel_system_root_length(const char *path) {
    size_t length = 0;
    if (isalpha((uint8_t)path[0]) && path[1] == ':') {
        length = 2;
    } else if (strspn(path, cel_system_separators) >= 2) {
        length = 2 + strcspn(path + 2, cel_system_separators);
        if (path[length])
            length += 1 + strcspn(path + length + 1, cel_system_separators);
    }
    return length + (strspn(path + length, cel_system_separators) > 0);
}

const char *cel_system_key(cel_arena *arena, const char *path) {
    return cel_fold_case(cel_copy_string(arena, path));
}
