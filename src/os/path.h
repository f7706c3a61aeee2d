/*
 * The text of paths. Nothing here looks at the disk. On Windows, drive letters, network shares and
 * backslashes are understood. A function that takes an arena gives NULL without memory.
 */
#ifndef CEL_OS_PATH_H
#define CEL_OS_PATH_H

#include "base/arena.h"

enum {
    CEL_PATH_SIZE = 4096 /* holds the longest path, in UTF-8, and its final zero */
};

bool cel_path_is_absolute(const char *path);

/* The part after the last separator. */
const char *cel_path_name(const char *path);
/* The same for a path that was written into a file, and so may be one of Windows. */
const char *cel_path_foreign_name(const char *path);

/* The part of the name after its last dot, or "". */
const char *cel_path_extension(const char *path);

/* `extensions` is one, or several as "png|apng", without dots. Ignores letter case. */
bool cel_path_has_extension(const char *path, const char *extensions);
/* The length of `path` without its extension and the dot before that. */
size_t cel_path_stem_length(const char *path);

/* All before the last name, or ".". A root is its own folder. */
char *cel_path_folder(cel_arena *arena, const char *path);
/* How much of `path` that is; 0 for ".". */
size_t cel_path_folder_length(const char *path);

/* Without the separators at its end. */
char *cel_path_trim(cel_arena *arena, const char *path);

/* "folder/name", or just one of them when the other is empty. */
char *cel_path_join(cel_arena *arena, const char *folder, const char *name);
/* Where `path` leads from `folder`: an absolute one stays as it is. */
const char *cel_path_from(cel_arena *arena, const char *folder, const char *path);

/* For a table of files: on Windows, names that differ only in the case of A to Z get one key. */
const char *cel_path_key(cel_arena *arena, const char *path);

/* What follows `folder` in `path`, or NULL if it does not start so. */
const char *cel_path_below(const char *path, const char *folder);

/* The way from `folder` to `path`, both real paths. From another drive, that is `path` itself. */
char *cel_path_relative(cel_arena *arena, const char *folder, const char *path);

#endif
