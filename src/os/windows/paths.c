#include "os/system.h"
#include "os/windows/native.h"

#include <errno.h>
#include <wchar.h>

enum {
    LONGEST_WAIT_MS = 1024
};

/* Opens a file or a folder only to ask about it, which no other program's use of it prevents. */
static HANDLE open_to_ask(const cel_native_path *path, DWORD flags) {
    return cel_native_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                           FILE_FLAG_BACKUP_SEMANTICS | flags);
}

static bool has_attribute(const cel_native_path *path, DWORD attribute) {
    DWORD attributes = GetFileAttributesW(path->text);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & attribute;
}

cel_path_facts cel_system_examine(const char *path) {
    cel_native_path native;
    if (!cel_native_from(path, &native))
        return (cel_path_facts){.kind = CEL_PATH_MISSING};
    if (native.is_device)
        return (cel_path_facts){.kind = CEL_PATH_OTHER};
    HANDLE file = open_to_ask(&native, 0);
    if (file == INVALID_HANDLE_VALUE)
        return (cel_path_facts){.kind = CEL_PATH_MISSING};
    BY_HANDLE_FILE_INFORMATION info;
    cel_path_facts facts = {.kind = CEL_PATH_OTHER};
    if (GetFileInformationByHandle(file, &info)) {
        bool is_folder = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        facts = (cel_path_facts){is_folder ? CEL_PATH_FOLDER : CEL_PATH_FILE,
                                 (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                                 info.dwVolumeSerialNumber,
                                 (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
    }
    CloseHandle(file);
    return facts;
}

bool cel_system_is_link(const char *path) {
    cel_native_path native;
    if (!cel_native_from(path, &native) || !has_attribute(&native, FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    HANDLE file = open_to_ask(&native, FILE_FLAG_OPEN_REPARSE_POINT);
    if (file == INVALID_HANDLE_VALUE)
        return true;
    /* Links and junctions stand for another name. OneDrive's reparse points do not. */
    FILE_ATTRIBUTE_TAG_INFO info;
    bool is_link = !GetFileInformationByHandleEx(file, FileAttributeTagInfo, &info, sizeof info) ||
                   IsReparseTagNameSurrogate(info.ReparseTag);
    CloseHandle(file);
    return is_link;
}

bool cel_system_resolve(const char *path, char real[CEL_PATH_SIZE]) {
    cel_native_path native;
    if (!cel_native_from(path, &native))
        return false;
    HANDLE file = open_to_ask(&native, 0);
    if (file == INVALID_HANDLE_VALUE)
        return cel_native_failed();
    wchar_t final[CEL_PATH_SIZE];
    DWORD length = GetFinalPathNameByHandleW(file, final, CEL_PATH_SIZE, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    /* The drivers of some RAM disks and shared folders cannot tell. */
    return cel_native_to(length > 0 && length < CEL_PATH_SIZE ? final : native.text, real);
}

/*
 * Virus scanners and the search index hold a new file for a moment, so a change that was denied is
 * tried again for two seconds. Windows gives one code for that and for a lack of rights.
 */
static bool should_retry(const cel_native_path *target, DWORD *wait_ms) {
    cel_native_failed();
    if (errno != EACCES && errno != EBUSY)
        return false;
    if (has_attribute(target, FILE_ATTRIBUTE_READONLY))
        return errno = EACCES, false;
    if (*wait_ms > LONGEST_WAIT_MS)
        return errno = EBUSY, false;
    Sleep(*wait_ms);
    *wait_ms *= 2;
    return true;
}

bool cel_system_rename(const char *from, const char *to) {
    cel_native_path source, target;
    if (!cel_native_from(from, &source) || !cel_native_from(to, &target))
        return false;
    for (DWORD wait_ms = 1; !MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING);) {
        if (!should_retry(&target, &wait_ms))
            return false;
    }
    return true;
}

bool cel_system_remove(const char *path) {
    cel_native_path native;
    if (!cel_native_from(path, &native))
        return false;
    bool is_folder = has_attribute(&native, FILE_ATTRIBUTE_DIRECTORY);
    for (DWORD wait_ms = 1; !(is_folder ? RemoveDirectoryW : DeleteFileW)(native.text);) {
        if (!should_retry(&native, &wait_ms))
            return false;
    }
    return true;
}

bool cel_system_make_folder(const char *path) {
    cel_native_path native;
    if (!cel_native_from(path, &native))
        return false;
    if (CreateDirectoryW(native.text, NULL))
        return true;
    cel_native_failed();
    /* A drive's root is denied, not found to exist. */
    if (errno == EACCES)
        errno = has_attribute(&native, FILE_ATTRIBUTE_DIRECTORY) ? EEXIST : EACCES;
    return false;
}

bool cel_system_list(const char *path, cel_name_visitor *visit, void *context) {
    cel_native_path pattern;
    if (!cel_native_from(path, &pattern))
        return false;
    wcscat(pattern.text, pattern.text[wcslen(pattern.text) - 1] == L'\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(pattern.text, FindExInfoBasic, &entry, FindExSearchNameMatch,
                                     NULL, FIND_FIRST_EX_LARGE_FETCH);
    /* A drive's root has no "." in it, so it can be truly empty. */
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || cel_native_failed();
    char name[CEL_PATH_SIZE];
    const DWORD not_plain =
        FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT | FILE_ATTRIBUTE_DEVICE;
    bool goes_on;
    do
        goes_on = cel_native_to(entry.cFileName, name) &&
                  visit(context, name, !(entry.dwFileAttributes & not_plain));
    while (goes_on && FindNextFileW(search, &entry));
    bool listed = !goes_on || GetLastError() == ERROR_NO_MORE_FILES || cel_native_failed();
    FindClose(search);
    return listed;
}
