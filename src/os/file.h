/* Files. Only src/os calls the operating system; its errors name the path. */
#ifndef CEL_OS_FILE_H
#define CEL_OS_FILE_H

#include "os/path.h"

#include <celkit/file.h>

/* Turns errno into an error. `action` is a verb: "read". */
cel_status cel_os_failure(const char *action, const char *path, cel_error *error);

/* As cel_file_read, with another size limit. */
cel_status cel_file_read_limited(const char *path, size_t limit, cel_arena *arena,
                                 cel_bytes *content, cel_error *error);

/*
 * Reads a small file, and maps a large one of up to CEL_LIMIT_IMAGE_BYTES. `mapping` is for
 * cel_file_unmap; until then, Windows does not let the file be replaced.
 */
cel_status cel_file_view(const char *path, cel_arena *arena, cel_bytes *content, cel_bytes *mapping,
                         cel_error *error);
cel_status cel_file_view_limited(const char *path, size_t limit, cel_arena *arena,
                                 cel_bytes *content, cel_bytes *mapping, cel_error *error);
void cel_file_unmap(cel_bytes mapping);
/* Gives back the memory of what has been touched. The mapping stays valid. */
void cel_file_release(cel_bytes mapping);

#define CEL_STAGED_SUFFIX ".celkit-tmp"

typedef intptr_t cel_handle;

/* A file written in pieces under a temporary name. */
typedef struct cel_output {
    const char *path;
    /* Empty when `path` is written directly, as a device or a pipe is. */
    char temporary[CEL_PATH_SIZE + 32];
    cel_handle file;
    bool staged;
} cel_output;

cel_status cel_output_open(cel_output *output, const char *path, cel_error *error);
/*
 * Opens PATH.celkit-tmp, which keeps that name when it is closed. Unlike cel_output_open, this
 * takes the place of what an interrupted run left, and never follows a link at either name.
 */
cel_status cel_output_stage(cel_output *output, const char *path, cel_error *error);
/* Makes a new file under its own name at once, inside a folder that is itself staged. */
cel_status cel_output_create(cel_output *output, const char *path, cel_error *error);
cel_status cel_output_write(cel_output *output, cel_bytes content, cel_error *error);

/* Appends `size` bytes from `offset` in another file; SIZE_MAX means all that follow. */
cel_status cel_output_copy(cel_output *output, const char *from, size_t offset, size_t size,
                           cel_error *error);

/* Ends an open output: it takes its name if `status` is CEL_OK, and is removed otherwise. */
cel_status cel_output_close(cel_output *output, cel_status status, cel_error *error);

/* A whole file through cel_output_create. */
cel_status cel_file_create(const char *path, cel_bytes content, cel_error *error);

/* A whole file through cel_output_stage. Publishing gives it its name; replacing does both. */
cel_status cel_file_stage(const char *path, cel_bytes content, cel_error *error);
cel_status cel_file_publish(const char *path, cel_error *error);
cel_status cel_file_replace(const char *path, cel_bytes content, cel_error *error);
void cel_file_unstage(const char *path);

#endif
