/* Reading files. Writing them is in output.c. */
#include "os/file.h"

#include "os/system.h"

#include <celkit/limits.h>

#include <errno.h>

cel_status cel_os_failure(const char *action, const char *path, cel_error *error) {
    int code = errno;
    cel_status status = code == ENOENT || code == ENOTDIR ? CEL_ERROR_NOT_FOUND : CEL_ERROR_IO;
    const char *cause = code == EBUSY    ? "it is in use or protected; close what has it open"
                        : code == EILSEQ ? "the path has a character that is not allowed in names"
                                         : strerror(code);
    return cel_error_in(error, path, CEL_FAIL(error, status, "cannot %s: %s", action, cause));
}

static cel_status too_large(const char *path, size_t limit, cel_error *error) {
    return cel_error_in(error, path,
                        CEL_FAIL(error, CEL_ERROR_LIMIT,
                                 "the file is larger than the limit of %zu MiB", limit >> 20));
}

static cel_status read_all(cel_handle file, const char *path, size_t expected, size_t limit,
                           cel_arena *arena, cel_bytes *content, cel_error *error) {
    uint8_t *data = NULL;
    size_t size = 0, capacity = 0;
    for (;;) {
        CEL_RESERVE(arena, data, capacity, CEL_MAX(expected, size) + 1, error);
        /* A pipe has no size, so it is read until it ends. */
        if (expected > 0 && size == expected)
            break;
        ptrdiff_t got = cel_system_read(file, data + size, capacity - size);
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

/* With `mapping`, a large file is mapped instead of read. */
static cel_status load_from(cel_handle file, const char *path, size_t limit, cel_arena *arena,
                            cel_bytes *content, cel_bytes *mapping, cel_error *error) {
    uint64_t size;
    if (!cel_system_size(file, &size))
        return cel_os_failure("read", path, error);
    if (size > limit)
        return too_large(path, limit, error);
    if (!mapping || size < 256u << 10)
        return read_all(file, path, (size_t)size, limit, arena, content, error);
    const uint8_t *data = cel_system_map(file, (size_t)size);
    if (!data)
        return cel_os_failure("read", path, error);
    *content = *mapping = (cel_bytes){data, (size_t)size};
    return CEL_OK;
}

static cel_status load(const char *path, size_t limit, cel_arena *arena, cel_bytes *content,
                       cel_bytes *mapping, cel_error *error) {
    cel_handle file = cel_system_open(path, CEL_ACCESS_READ);
    if (file == CEL_NO_HANDLE)
        return cel_os_failure("read", path, error);
    cel_status status = load_from(file, path, limit, arena, content, mapping, error);
    cel_system_close(file);
    return status;
}

cel_status cel_file_read_limited(const char *path, size_t limit, cel_arena *arena,
                                 cel_bytes *content, cel_error *error) {
    return load(path, limit, arena, content, NULL, error);
}

cel_status cel_file_read(const char *path, cel_arena *arena, cel_bytes *content, cel_error *error) {
    return cel_file_read_limited(path, CEL_LIMIT_FILE_BYTES, arena, content, error);
}

cel_status cel_file_view_limited(const char *path, size_t limit, cel_arena *arena,
                                 cel_bytes *content, cel_bytes *mapping, cel_error *error) {
    *mapping = (cel_bytes){};
    return load(path, limit, arena, content, mapping, error);
}

cel_status cel_file_view(const char *path, cel_arena *arena, cel_bytes *content, cel_bytes *mapping,
                         cel_error *error) {
    return cel_file_view_limited(path, CEL_LIMIT_IMAGE_BYTES, arena, content, mapping, error);
}

void cel_file_release(cel_bytes mapping) {
    cel_system_release(mapping);
}

void cel_file_unmap(cel_bytes mapping) {
    if (mapping.size)
        cel_system_unmap(mapping);
}
