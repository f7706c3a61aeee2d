/* Between the library's paths and errors and those of Windows. */
#ifndef CEL_OS_WINDOWS_NATIVE_H
#define CEL_OS_WINDOWS_NATIVE_H

#include "os/folder.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* A full path in the \\?\ form, to which the limit of 260 characters does not apply. */
typedef struct cel_native_path {
    wchar_t text[CEL_PATH_SIZE + 16];
    bool is_device; /* such as NUL or a named pipe */
} cel_native_path;

bool cel_native_from(const char *path, cel_native_path *native);

/* The way back, which changes `native`. */
bool cel_native_to(wchar_t *native, char path[CEL_PATH_SIZE]);

/* Shares the file in every way, as POSIX does. */
HANDLE cel_native_open(const cel_native_path *path, DWORD access, DWORD disposition, DWORD flags);

/* Sets errno from GetLastError, and gives false. */
bool cel_native_failed(void);

#endif
