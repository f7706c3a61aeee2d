/* Whole files in and out. Paths are UTF-8. */
#ifndef CELKIT_FILE_H
#define CELKIT_FILE_H

#include <celkit/base.h>

CEL_BEGIN_DECLS

/* Reads up to CEL_LIMIT_FILE_BYTES. A zero byte follows the content, outside `size`. */
CEL_API cel_status cel_file_read(const char *path, cel_arena *arena, cel_bytes *content,
                                 cel_error *error);

/* Creates or replaces the file. It appears whole or not at all. */
CEL_API cel_status cel_file_write(const char *path, cel_bytes content, cel_error *error);

CEL_END_DECLS

#endif
