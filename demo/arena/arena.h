/* A battle arena of our own, and a disc to put scenes on. The tests use both as well. */
#ifndef DEMO_ARENA_H
#define DEMO_ARENA_H

#include "base/arena.h"

#include <celkit/ff9.h>

/* A rectangle of texels in one of the arena's three pages. */
typedef struct demo_patch {
    int page, u, v, width, height;
} demo_patch;

enum {
    DEMO_FLOOR,
    DEMO_WALL,
    DEMO_STANDS,
    DEMO_PILLAR,
    DEMO_BANNER,
    DEMO_CRYSTAL,
    DEMO_SHADOW,
    DEMO_WATER,
    DEMO_FLAME, /* the flip-book's pictures follow it to the right */
    DEMO_SKY,
    DEMO_HILLS,
    DEMO_PATCHES,
};

constexpr int DEMO_PAGES = 3;
constexpr int DEMO_PAGE_X = 640;
constexpr int DEMO_PALETTE_Y = 224;
constexpr int DEMO_FLAME_PICTURES = 4;
constexpr int DEMO_FILE_ID = 1;

extern const demo_patch demo_patches[DEMO_PATCHES];

/* The palettes and the pixels. */
cel_status demo_arena_paint(cel_arena *arena, cel_tim tims[2], cel_error *error);

cel_status demo_arena_make(cel_arena *arena, cel_bytes *file, cel_error *error);

/*
 * A raw disc image with an FF9.IMG of these scene files, which are whole sectors. Its volume also
 * counts `sectors_to_follow`, for the caller to append.
 */
cel_status demo_disc_make(const cel_bytes *scenes, size_t count, size_t sectors_to_follow,
                          cel_arena *arena, cel_bytes *image, cel_error *error);

#endif
