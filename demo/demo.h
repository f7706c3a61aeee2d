/* The demo ROM: what is in it, and how a picture becomes Nitro files. */
#ifndef DEMO_DEMO_H
#define DEMO_DEMO_H

#include "base/text.h"

#include <celkit/set.h>

/* One picture in art/. It is indexed, and each OBJ or tile keeps to one row of 16 colours. */
typedef struct demo_asset {
    const char *name;
    /* The folder for its files, or an archive, which the assets that follow may share. */
    const char *place;
    cel_method packing; /* of each file */
    /* A sprite is a row of frames, cut into a grid of OBJs. A screen leaves the rest zero. */
    int width, height, obj_width, obj_height;
    cel_mapping mapping;
    bool streamed;           /* each cell has its own tiles, for VRAM transfer */
    bool borrows_cells;      /* and animation, from the asset before it */
    const int (*origins)[2]; /* for each frame; NULL means the middle of the bottom edge */
    const cel_nanr *animation;
    const cel_nmcr *multicells;
    const cel_nanr *multicell_animation;
} demo_asset;

extern const demo_asset demo_assets[];
extern const size_t demo_asset_count;

/* Fills `files` for the roles that the asset has. */
cel_status demo_cut(const demo_asset *asset, const cel_image *art, cel_arena *arena,
                    cel_bytes files[CEL_ROLE_COUNT], cel_error *error);

#endif
