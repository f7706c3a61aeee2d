#include "os/system.h"

const char cel_system_separators[] = "/";

size_t cel_system_root_length(const char *path) {
    return path[0] == '/';
}

const char *cel_system_key(cel_arena *, const char *path) {
    return path;
}
