/* The name table of NARC archives and ROMs. */
#ifndef CEL_NITRO_NAMES_H
#define CEL_NITRO_NAMES_H

#include "base/writer.h"

enum {
    CEL_NAMES_FIRST_FOLDER = 0xF000,
    CEL_NAMES_MOST_FOLDERS = 0x1000,
    CEL_NAMES_FOLDER_FLAG = 0x80,
};

/*
 * Gives a path or NULL for each of `count` files. Files are still of use without names, so a
 * damaged table gives what it can, and a note at `table_offset`.
 */
cel_status cel_names_read(cel_bytes table, size_t table_offset, size_t count, cel_arena *arena,
                          const char ***paths, const cel_note **notes, cel_error *error);

/* Hosted builds only. The files of one folder must follow each other. */
cel_status cel_names_write(const char *const *paths, size_t count, cel_arena *arena,
                           cel_bytes *table, cel_error *error);

/* The length of "a/b/" in "a/b/name". */
size_t cel_names_folder_length(const char *path);

#endif
