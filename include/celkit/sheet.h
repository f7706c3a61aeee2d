/* Sprite sheets for game engines: all frames in one picture, described as Aseprite does it. */
#ifndef CELKIT_SHEET_H
#define CELKIT_SHEET_H

#include <celkit/image.h>

CEL_BEGIN_DECLS

typedef struct cel_clip {
    const char *name; /* one that repeats gets its position appended */
    cel_movie movie;
} cel_clip;

/*
 * Frames are trimmed, and equal ones are stored once. In the JSON they are numbered from "0" and
 * share one source size and pivot, which is the clips' origin; each clip is a frame tag. The
 * picture is indexed when all clips have the same palette.
 */
CEL_API cel_status cel_sheet_pack(const cel_clip *clips, size_t clip_count, const char *image_name,
                                  cel_arena *arena, cel_image *image, cel_bytes *json,
                                  cel_error *error);

CEL_END_DECLS

#endif
