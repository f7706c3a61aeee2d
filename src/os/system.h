/*
 * The calls that differ between operating systems; posix/ and windows/ each have them all. Paths
 * are UTF-8. A call that fails leaves its cause in errno, on Windows too.
 */
#ifndef CEL_OS_SYSTEM_H
#define CEL_OS_SYSTEM_H

#include "os/file.h"
#include "os/folder.h"

constexpr cel_handle CEL_NO_HANDLE = -1;

typedef enum cel_access {
    CEL_ACCESS_READ,
    CEL_ACCESS_TOUCH,  /* to read, and for cel_system_touch */
    CEL_ACCESS_WRITE,  /* to a device or a pipe that is there */
    CEL_ACCESS_CREATE, /* fails with EEXIST if anything has the name, even a broken link */
} cel_access;

/* An open file can still be opened, renamed and removed by others. */
cel_handle cel_system_open(const char *path, cel_access access);
bool cel_system_close(cel_handle file);

/* These give the number of bytes, which may be fewer than `size`, or -1. */
ptrdiff_t cel_system_read(cel_handle file, void *data, size_t size);
ptrdiff_t cel_system_write(cel_handle file, const void *data, size_t size);

/* Copies what the kernel will of `size` bytes, maybe none. `from` stands at `offset`. */
size_t cel_system_copy(cel_handle from, size_t offset, size_t size, cel_handle to);

bool cel_system_seek(cel_handle file, size_t offset);
/* A pipe or a device has the size 0. */
bool cel_system_size(cel_handle file, uint64_t *size);
/* Marks the file as just written. */
bool cel_system_touch(cel_handle file);

/* Read-only, and valid after the file is closed. NULL on failure. */
const uint8_t *cel_system_map(cel_handle file, size_t size);
void cel_system_unmap(cel_bytes mapping);
void cel_system_release(cel_bytes mapping);

extern const char cel_system_separators[];
/* The length of "/", or on Windows of "C:", "C:/" or "//server/share/"; 0 in a relative path. */
size_t cel_system_root_length(const char *path);
/* As cel_path_key. */
const char *cel_system_key(cel_arena *arena, const char *path);

typedef struct cel_path_facts {
    cel_path_kind kind;
    uint64_t size;
    uint64_t volume, number; /* together they identify a file; `number` is 0 when unknown */
} cel_path_facts;

/* Follows links. */
cel_path_facts cel_system_examine(const char *path);
bool cel_system_is_link(const char *path);

/* The absolute path of something that exists, without links and with '/' between its names. */
bool cel_system_resolve(const char *path, char real[CEL_PATH_SIZE]);

/* Replaces a file at `to` in one step. */
bool cel_system_rename(const char *from, const char *to);
/* A file, a link or an empty folder. */
bool cel_system_remove(const char *path);
bool cel_system_make_folder(const char *path);

/* `is_file` is false for all but plain files, and also where the listing does not tell. */
typedef bool cel_name_visitor(void *context, const char *name, bool is_file);

/* Visits each name, "." and ".." too, until `visit` gives false. Fails only if a read does. */
bool cel_system_list(const char *path, cel_name_visitor *visit, void *context);

/* How many cores this process may use. */
unsigned cel_system_cores(void);

#endif
