#include "os/refresh.h"

#include "os/system.h"

static bool holds(cel_handle file, cel_bytes content) {
    uint8_t piece[16 << 10];
    for (size_t done = 0; done < content.size;) {
        ptrdiff_t got = cel_system_read(file, piece, CEL_MIN(sizeof piece, content.size - done));
        if (got <= 0 || memcmp(piece, content.data + done, (size_t)got) != 0)
            return false;
        done += (size_t)got;
    }
    return true;
}

bool cel_file_refresh(const char *path, cel_bytes content) {
    cel_path_facts facts = cel_system_examine(path);
    if (facts.kind != CEL_PATH_FILE || facts.size != content.size)
        return false;
    cel_handle file = cel_system_open(path, CEL_ACCESS_TOUCH);
    if (file == CEL_NO_HANDLE)
        return false;
    bool refreshed = holds(file, content) && cel_system_touch(file);
    cel_system_close(file);
    return refreshed;
}
