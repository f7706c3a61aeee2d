#include "os/refresh.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds(int descriptor, cel_bytes content) {
    uint8_t piece[16 << 10];
    for (size_t done = 0; done < content.size;) {
        ssize_t got = read(descriptor, piece, CEL_MIN(sizeof piece, content.size - done));
        if (got <= 0 || memcmp(piece, content.data + done, (size_t)got) != 0)
            return false;
        done += (size_t)got;
    }
    return true;
}

bool cel_file_refresh(const char *path, cel_bytes content) {
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || (uint64_t)info.st_size != content.size)
        return false;
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        return false;
    bool refreshed = holds(descriptor, content) && futimens(descriptor, NULL) == 0;
    close(descriptor);
    return refreshed;
}
