#include "os/windows/native.h"

#include <errno.h>
#include <wchar.h>

#define LONG_PREFIX L"\\\\?\\"
#define NETWORK_PREFIX LONG_PREFIX L"UNC\\"
#define DEVICE_PREFIX L"\\\\.\\"

static bool starts_with(const wchar_t *text, const wchar_t *prefix) {
    return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

bool cel_native_from(const char *path, cel_native_path *native) {
    wchar_t given[CEL_PATH_SIZE], full[CEL_PATH_SIZE];
    if (strlen(path) >= CEL_PATH_SIZE)
        return errno = ENAMETOOLONG, false;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, CEL_PATH_SIZE))
        return errno = EILSEQ, false;
    /* Windows takes a \\?\ path as it is, so "/", "." and ".." are resolved first. */
    DWORD length = GetFullPathNameW(given, CEL_PATH_SIZE, full, NULL);
    if (length == 0 || length >= CEL_PATH_SIZE)
        return errno = length ? ENAMETOOLONG : ENOENT, false;
    native->is_device = starts_with(full, DEVICE_PREFIX);
    bool is_ready = native->is_device || starts_with(full, LONG_PREFIX);
    bool is_network = !is_ready && starts_with(full, L"\\\\");
    wcscpy(native->text, is_ready ? L"" : is_network ? NETWORK_PREFIX : LONG_PREFIX);
    wcscat(native->text, is_network ? full + 2 : full);
    return true;
}

bool cel_native_to(wchar_t *native, char path[CEL_PATH_SIZE]) {
    if (starts_with(native, NETWORK_PREFIX)) {
        native += wcslen(NETWORK_PREFIX) - 2;
        native[0] = L'\\';
    } else if (starts_with(native, LONG_PREFIX) && native[wcslen(LONG_PREFIX) + 1] == L':') {
        native += wcslen(LONG_PREFIX);
        native[0] = towupper(native[0]);
    }
    if (!WideCharToMultiByte(CP_UTF8, 0, native, -1, path, CEL_PATH_SIZE, NULL, NULL))
        return errno = ENAMETOOLONG, false;
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    return true;
}

HANDLE cel_native_open(const cel_native_path *path, DWORD access, DWORD disposition, DWORD flags) {
    return CreateFileW(path->text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, disposition, flags, NULL);
}

bool cel_native_failed(void) {
    static const struct {
        DWORD code;
        int cause;
    } causes[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},
        {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},
        {ERROR_BAD_PATHNAME, ENOENT},
        {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},
        {ERROR_NOT_READY, ENODEV},
        {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
        {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_INVALID_NAME, EILSEQ},
        {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_ACCESS_DENIED, EACCES},
        {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_SHARING_VIOLATION, EBUSY},
        {ERROR_LOCK_VIOLATION, EBUSY},
        {ERROR_USER_MAPPED_FILE, EBUSY},
        {ERROR_NOT_SAME_DEVICE, EXDEV},
        {ERROR_DISK_FULL, ENOSPC},
        {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
        {ERROR_OUTOFMEMORY, ENOMEM},
        {ERROR_BROKEN_PIPE, EPIPE},
        {ERROR_NO_DATA, EPIPE},
    };
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < CEL_COUNT_OF(causes); i++) {
        if (causes[i].code == code)
            errno = causes[i].cause;
    }
    return false;
}
