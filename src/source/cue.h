/* A cue sheet stands for the disc image that it names. */
#ifndef CEL_SOURCE_CUE_H
#define CEL_SOURCE_CUE_H

#include "base/arena.h"

/* Gives the image's path for a cue sheet, and `path` itself for anything else. */
cel_status cel_cue_follow(const char *path, cel_arena *arena, const char **image, cel_error *error);

/*
 * A sheet to lie beside the file `image`: the one at `like`, or else a plain one. Tracks that have
 * files of their own stay where they are, and it gives the way there.
 */
cel_status cel_cue_beside(const char *like, const char *image, cel_arena *arena, cel_bytes *text,
                          cel_error *error);

#endif
