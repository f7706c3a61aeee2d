#include "os/file.h"

#include <celkit/limits.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    COPY_STEP = 2 << 20
};

cel_status cel_os_failure(const char *action, const char *path, cel_error *error) {
    int code = errno;
    cel_status status = code == ENOENT || code == ENOTDIR ? CEL_ERROR_NOT_FOUND : CEL_ERROR_IO;
    return cel_error_in(error, path,
                        CEL_FAIL(error, status, "cannot %s: %s", action, strerror(code)));
}

static cel_status too_large(const char *path, size_t limit, cel_error *error) {
    return cel_error_in(error, path,
                        CEL_FAIL(error, CEL_ERROR_LIMIT,
                                 "the file is larger than the limit of %zu MiB", limit >> 20));
}

static cel_status read_all(int descriptor, const char *path, size_t expected, size_t limit,
                           cel_arena *arena, cel_bytes *content, cel_error *error) {
    uint8_t *data = NULL;
    size_t size = 0, capacity = 0;
    for (;;) {
        CEL_RESERVE(arena, data, capacity, CEL_MAX(expected, size) + 1, error);
        /* A pipe has no size, so it is read until it ends. */
        if (expected > 0 && size == expected)
            break;
        ssize_t got = read(descriptor, data + size, capacity - size);
        if (got == 0)
            break;
        if (got < 0)
            return cel_os_failure("read", path, error);
        size += (size_t)got;
        if (size > limit)
            return too_large(path, limit, error);
    }
    data[size] = 0;
    *content = (cel_bytes){data, size};
    return CEL_OK;
}

static cel_status map_all(int descriptor, const char *path, size_t size, cel_bytes *content,
                          cel_error *error) {
    void *data = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : NULL;
    if (data == MAP_FAILED)
        return cel_os_failure("read", path, error);
    *content = (cel_bytes){data, size};
    return CEL_OK;
}

/* Maps a file of at least `mapped_from` bytes, which sets `mapping` too, and reads any other. */
static cel_status load(const char *path, size_t limit, size_t mapped_from, cel_arena *arena,
                       cel_bytes *content, cel_bytes *mapping, cel_error *error) {
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        return cel_os_failure("read", path, error);
    struct stat info;
    cel_status status;
    if (fstat(descriptor, &info) != 0) {
        status = cel_os_failure("read", path, error);
    } else if ((uint64_t)info.st_size > limit) {
        status = too_large(path, limit, error);
    } else if ((size_t)info.st_size < mapped_from) {
        status = read_all(descriptor, path, (size_t)info.st_size, limit, arena, content, error);
    } else {
        status = map_all(descriptor, path, (size_t)info.st_size, mapping, error);
        *content = *mapping;
    }
    close(descriptor);
    return status;
}

cel_status cel_file_read_limited(const char *path, size_t limit, cel_arena *arena,
                                 cel_bytes *content, cel_error *error) {
    cel_bytes unused = {0};
    return load(path, limit, SIZE_MAX, arena, content, &unused, error);
}

cel_status cel_file_read(const char *path, cel_arena *arena, cel_bytes *content, cel_error *error) {
    return cel_file_read_limited(path, CEL_LIMIT_FILE_BYTES, arena, content, error);
}

cel_status cel_file_map(const char *path, cel_bytes *content, cel_error *error) {
    *content = (cel_bytes){0};
    return load(path, CEL_LIMIT_IMAGE_BYTES, 0, NULL, content, content, error);
}

cel_status cel_file_view(const char *path, cel_arena *arena, cel_bytes *content, cel_bytes *mapping,
                         cel_error *error) {
    *mapping = (cel_bytes){0};
    return load(path, CEL_LIMIT_IMAGE_BYTES, 256u << 10, arena, content, mapping, error);
}

void cel_file_release(cel_bytes mapping) {
    madvise((void *)mapping.data, mapping.size, MADV_DONTNEED);
}

void cel_file_unmap(cel_bytes content) {
    if (content.size)
        munmap((void *)content.data, content.size);
}

cel_status cel_output_open(cel_output *output, const char *path, cel_error *error) {
    output->path = path;
    output->staged = false;
    output->temporary[0] = '\0';
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode)) {
        output->descriptor = open(path, O_WRONLY);
    } else {
        /* O_EXCL never follows a link that was planted under the temporary name. */
        unsigned attempt = 0;
        do {
            snprintf(output->temporary, sizeof output->temporary, "%s.%u" CEL_STAGED_SUFFIX, path,
                     attempt++);
            output->descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
        } while (output->descriptor < 0 && errno == EEXIST);
    }
    return output->descriptor < 0 ? cel_os_failure("write", path, error) : CEL_OK;
}

static cel_output staged_output(const char *path) {
    cel_output output;
    output.path = path;
    output.descriptor = -1;
    output.staged = true;
    snprintf(output.temporary, sizeof output.temporary, "%s" CEL_STAGED_SUFFIX, path);
    return output;
}

cel_status cel_output_stage(cel_output *output, const char *path, cel_error *error) {
    *output = staged_output(path);
    output->descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (output->descriptor < 0 && errno == EEXIST && unlink(output->temporary) == 0)
        output->descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return output->descriptor < 0 ? cel_os_failure("write", path, error) : CEL_OK;
}

cel_status cel_output_write(cel_output *output, cel_bytes content, cel_error *error) {
    for (size_t done = 0; done < content.size;) {
        ssize_t wrote = write(output->descriptor, content.data + done, content.size - done);
        if (wrote < 0)
            return cel_os_failure("write", output->path, error);
        done += (size_t)wrote;
    }
    return CEL_OK;
}

/* Appends `size` bytes from where `descriptor` stands, or all that is left for SIZE_MAX. */
static cel_status copy_plainly(cel_output *output, int descriptor, const char *from, size_t size,
                               cel_error *error) {
    uint8_t piece[64 << 10];
    for (size_t done = 0; done < size;) {
        ssize_t got = read(descriptor, piece, CEL_MIN(sizeof piece, size - done));
        if (got == 0 && size == SIZE_MAX)
            break;
        if (got == 0)
            errno = EIO;
        if (got <= 0)
            return cel_os_failure("read", from, error);
        CEL_TRY(cel_output_write(output, (cel_bytes){piece, (size_t)got}, error));
        done += (size_t)got;
    }
    return CEL_OK;
}

cel_status cel_output_copy(cel_output *output, const char *from, size_t offset, size_t size,
                           cel_error *error) {
    int descriptor = open(from, O_RDONLY);
    if (descriptor < 0)
        return cel_os_failure("read", from, error);
    lseek(descriptor, (off_t)offset, SEEK_SET);
#ifdef __linux__
    /* Whatever the kernel does not copy, for any reason, is left to the plain way below. */
    while (size > 0) {
        /* Steps that start on a boundary fill whole pages, which is faster. */
        size_t step = CEL_MIN(size, COPY_STEP - offset % COPY_STEP);
        ssize_t done = copy_file_range(descriptor, NULL, output->descriptor, NULL, step, 0);
        if (done <= 0)
            break;
        offset += (size_t)done;
        size -= size == SIZE_MAX ? 0 : (size_t)done;
    }
#endif
    cel_status status = copy_plainly(output, descriptor, from, size, error);
    close(descriptor);
    return status;
}

cel_status cel_output_close(cel_output *output, cel_status status, cel_error *error) {
    if (close(output->descriptor) != 0 && status == CEL_OK)
        status = cel_os_failure("write", output->path, error);
    if (!output->temporary[0])
        return status;
    if (status == CEL_OK && !output->staged && rename(output->temporary, output->path) != 0)
        status = cel_os_failure("write", output->path, error);
    if (status != CEL_OK)
        unlink(output->temporary);
    return status;
}

cel_status cel_file_write(const char *path, cel_bytes content, cel_error *error) {
    cel_output output;
    CEL_TRY(cel_output_open(&output, path, error));
    return cel_output_close(&output, cel_output_write(&output, content, error), error);
}

cel_status cel_file_stage(const char *path, cel_bytes content, cel_error *error) {
    cel_output output;
    CEL_TRY(cel_output_stage(&output, path, error));
    return cel_output_close(&output, cel_output_write(&output, content, error), error);
}

cel_status cel_file_publish(const char *path, cel_error *error) {
    cel_output output = staged_output(path);
    if (rename(output.temporary, path) == 0)
        return CEL_OK;
    cel_status status = cel_os_failure("write", path, error);
    unlink(output.temporary);
    return status;
}

cel_status cel_file_replace(const char *path, cel_bytes content, cel_error *error) {
    CEL_TRY(cel_file_stage(path, content, error));
    return cel_file_publish(path, error);
}

void cel_file_unstage(const char *path) {
    cel_output output = staged_output(path);
    unlink(output.temporary);
}
