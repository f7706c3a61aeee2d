#include "os/system.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

cel_handle cel_system_open(const char *path, cel_access access) {
    static const int flags[] = {[CEL_ACCESS_READ] = O_RDONLY,
                                [CEL_ACCESS_TOUCH] = O_RDONLY,
                                [CEL_ACCESS_WRITE] = O_WRONLY,
                                [CEL_ACCESS_CREATE] = O_WRONLY | O_CREAT | O_EXCL};
    return open(path, flags[access] | O_CLOEXEC, 0666);
}

bool cel_system_close(cel_handle file) {
    return close((int)file) == 0;
}

ptrdiff_t cel_system_read(cel_handle file, void *data, size_t size) {
    return read((int)file, data, size);
}

ptrdiff_t cel_system_write(cel_handle file, const void *data, size_t size) {
    return write((int)file, data, size);
}

size_t cel_system_copy(cel_handle from, size_t offset, size_t size, cel_handle to) {
    size_t done = 0;
#ifdef __linux__
    /* Steps that start on a boundary fill whole pages, which is faster. */
    const size_t boundary = 2u << 20;
    while (done < size) {
        size_t step = CEL_MIN(size - done, boundary - (offset + done) % boundary);
        ssize_t copied = copy_file_range((int)from, NULL, (int)to, NULL, step, 0);
        if (copied <= 0)
            break;
        done += (size_t)copied;
    }
#else
    (void)from, (void)offset, (void)size, (void)to;
#endif
    return done;
}

bool cel_system_seek(cel_handle file, size_t offset) {
    return lseek((int)file, (off_t)offset, SEEK_SET) >= 0;
}

bool cel_system_size(cel_handle file, uint64_t *size) {
    struct stat info;
    if (fstat((int)file, &info) != 0)
        return false;
    *size = (uint64_t)info.st_size;
    return true;
}

bool cel_system_touch(cel_handle file) {
    return futimens((int)file, NULL) == 0;
}

const uint8_t *cel_system_map(cel_handle file, size_t size) {
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, (int)file, 0);
    return data == MAP_FAILED ? NULL : data;
}

void cel_system_unmap(cel_bytes mapping) {
    munmap((void *)mapping.data, mapping.size);
}

void cel_system_release(cel_bytes mapping) {
    madvise((void *)mapping.data, mapping.size, MADV_DONTNEED);
}
