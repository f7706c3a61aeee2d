#include "os/system.h"
#include "os/windows/native.h"

#include <errno.h>

/* Network drives refuse much larger reads and writes. */
#define LARGEST_TRANSFER (16u << 20)

cel_handle cel_system_open(const char *path, cel_access access) {
    static const struct {
        DWORD access, disposition, flags;
    } ways[] = {
        [CEL_ACCESS_READ] = {GENERIC_READ, OPEN_EXISTING, 0},
        [CEL_ACCESS_TOUCH] = {GENERIC_READ | FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0},
        [CEL_ACCESS_WRITE] = {GENERIC_WRITE, OPEN_EXISTING, 0},
        [CEL_ACCESS_CREATE] = {GENERIC_WRITE, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT},
    };
    cel_native_path native;
    if (!cel_native_from(path, &native))
        return CEL_NO_HANDLE;
    HANDLE file =
        cel_native_open(&native, ways[access].access, ways[access].disposition, ways[access].flags);
    if (file != INVALID_HANDLE_VALUE)
        return (cel_handle)file;
    cel_native_failed();
    if (errno == EACCES)
        errno = cel_system_examine(path).kind == CEL_PATH_FOLDER ? EISDIR : EACCES;
    return CEL_NO_HANDLE;
}

bool cel_system_close(cel_handle file) {
    return CloseHandle((HANDLE)file) || cel_native_failed();
}

ptrdiff_t cel_system_read(cel_handle file, void *data, size_t size) {
    DWORD done;
    if (ReadFile((HANDLE)file, data, (DWORD)CEL_MIN(size, LARGEST_TRANSFER), &done, NULL))
        return done;
    cel_native_failed();
    /* This is how a pipe ends. */
    return errno == EPIPE ? 0 : -1;
}

ptrdiff_t cel_system_write(cel_handle file, const void *data, size_t size) {
    DWORD done;
    if (WriteFile((HANDLE)file, data, (DWORD)CEL_MIN(size, LARGEST_TRANSFER), &done, NULL))
        return done;
    cel_native_failed();
    return -1;
}

size_t cel_system_copy(cel_handle, size_t, size_t, cel_handle) {
    return 0;
}

bool cel_system_seek(cel_handle file, size_t offset) {
    LARGE_INTEGER distance = {.QuadPart = (LONGLONG)offset};
    return SetFilePointerEx((HANDLE)file, distance, NULL, FILE_BEGIN) || cel_native_failed();
}

bool cel_system_size(cel_handle file, uint64_t *size) {
    LARGE_INTEGER found = {};
    if (GetFileType((HANDLE)file) == FILE_TYPE_DISK && !GetFileSizeEx((HANDLE)file, &found))
        return cel_native_failed();
    *size = (uint64_t)found.QuadPart;
    return true;
}

bool cel_system_touch(cel_handle file) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return SetFileTime((HANDLE)file, NULL, NULL, &now) || cel_native_failed();
}

const uint8_t *cel_system_map(cel_handle file, size_t size) {
    HANDLE section = CreateFileMappingW((HANDLE)file, NULL, PAGE_READONLY, 0, 0, NULL);
    const uint8_t *data = section ? MapViewOfFile(section, FILE_MAP_READ, 0, 0, size) : NULL;
    if (!data)
        cel_native_failed();
    if (section)
        CloseHandle(section);
    return data;
}

void cel_system_unmap(cel_bytes mapping) {
    UnmapViewOfFile(mapping.data);
}

void cel_system_release(cel_bytes mapping) {
    /* On pages that are not locked, this takes them out of the working set. */
    VirtualUnlock((void *)mapping.data, mapping.size);
}
