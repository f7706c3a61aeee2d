/*
 * The gallery: one self-contained page that lists a project's pictures. Each set is described on
 * the thread that draws it, and the descriptions are joined at the end.
 */
#ifndef CEL_GALLERY_GALLERY_H
#define CEL_GALLERY_GALLERY_H

#include "base/arena.h"

#include <celkit/pairing.h>
#include <celkit/sprite.h>

typedef enum cel_gallery_kind {
    CEL_GALLERY_SPRITE,
    CEL_GALLERY_SCREEN,
    CEL_GALLERY_SHEET,
    CEL_GALLERY_SCENE,
} cel_gallery_kind;

typedef struct cel_gallery_picture {
    const char *file;  /* inside the set's folder */
    const char *label; /* such as a sequence's name; may be NULL */
    uint32_t width, height;
    int32_t origin_x, origin_y; /* the cell origin, in pixels of the picture */
    bool is_animation;          /* a preview of a sequence, or a turntable */
    const cel_rect *boxes;      /* of the OBJs, in pixels of the picture */
    size_t box_count;
} cel_gallery_picture;

/* A palette that the set might use in place of its own. */
typedef struct cel_gallery_candidate {
    const char *reference;
    const char *file; /* a picture of the set in that palette, inside its folder; may be NULL */
} cel_gallery_candidate;

typedef struct cel_gallery_source {
    const char *role;      /* the key in celkit.json: "cells", "tiles", ... */
    const char *reference; /* as in celkit.json */
    const char *name;      /* the member's own name where the reference lacks it, or NULL */
    int confidence;        /* 0 to 100, or negative where nothing was guessed */
} cel_gallery_source;

typedef struct cel_gallery_set {
    cel_gallery_kind kind;
    const char *dir; /* relative to the project folder */
    const cel_gallery_source *sources;
    size_t source_count;
    const cel_gallery_picture *pictures;
    size_t picture_count;
    const cel_gallery_candidate *candidates;
    size_t candidate_count;
    const char *const *files; /* other files to link to (JSON, GLB), relative to the project */
    size_t file_count;
} cel_gallery_set;

/* The description copies all that it needs. Strings may hold any bytes. */
cel_status cel_gallery_describe(const cel_gallery_set *set, cel_arena *arena,
                                cel_bytes *description, cel_error *error);

/* The content of index.html. Empty descriptions are passed over. */
cel_status cel_gallery_page(const char *title, const cel_bytes *descriptions, size_t count,
                            cel_arena *arena, cel_bytes *page, cel_error *error);

#endif
