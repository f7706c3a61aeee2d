/* New artwork to cells, tiles, a palette and an animation. docs/make.md describes the choices. */
#ifndef CELKIT_MAKE_H
#define CELKIT_MAKE_H

#include <celkit/image.h>
#include <celkit/nanr.h>
#include <celkit/ncer.h>
#include <celkit/ncgr.h>
#include <celkit/nclr.h>

CEL_BEGIN_DECLS

typedef struct cel_artwork_picture {
    cel_image image;
    int origin_x, origin_y; /* the pixel at the cell's (0, 0); may lie up to 65536 outside */
    const char *name;       /* for messages; may be NULL */
} cel_artwork_picture;

/* Picture N becomes cell N. */
typedef struct cel_artwork {
    cel_artwork_picture *pictures;
    size_t picture_count; /* 1 to CEL_LIMIT_ANIMATION_FRAMES */
    cel_nanr animation;   /* its frames name pictures; may have no sequences */
} cel_artwork;

typedef enum cel_origin {
    CEL_ORIGIN_AUTO, /* a sheet's own pivot, or else the centre */
    CEL_ORIGIN_CENTER,
    CEL_ORIGIN_BOTTOM, /* the middle of the bottom edge */
    CEL_ORIGIN_AT,
} cel_origin;

typedef struct cel_artwork_options {
    cel_origin origin;
    int origin_x, origin_y; /* with CEL_ORIGIN_AT: -32768 to 32767 */
    uint16_t ticks;         /* the duration of frames that bring none; 0 means 6 */
    /* Unless 0, each still PNG is a grid of frames of this size, with a sequence in each row. */
    int frame_width, frame_height;
    bool has_transparent; /* pixels with the red, green and blue of `transparent` are left out */
    cel_rgba transparent;
    const cel_reporter *reporter; /* is warned of art that may not show as meant; may be NULL */
} cel_artwork_options;

/*
 * Loads PNGs, folders of PNGs, APNGs and the JSON of Aseprite sheets, in order. PNGs in a row whose
 * names differ only in a final number make one sequence. `options` may be NULL.
 */
CEL_API cel_status cel_artwork_load(const char *const *paths, size_t path_count,
                                    const cel_artwork_options *options, cel_arena *arena,
                                    cel_artwork *art, cel_error *error);

typedef struct cel_make_options {
    unsigned depth; /* 4 or 8; 0 takes that of a fixed palette, or the one that costs less */
    cel_mapping mapping;
    const cel_nclr *palette; /* a fixed palette; NULL makes one */
    unsigned most_colors;    /* 1 to 255 reduces the art to so many; not with a fixed palette */
    bool has_mapping;        /* if not, the finest 1D mapping that reaches all the tiles is taken */
    bool transfer;           /* each cell gets tiles of its own and an entry in a transfer table */
    bool nearest;            /* a colour that the fixed palette lacks takes the nearest it has */
    unsigned obj_cost; /* the bytes of tiles that one OBJ fewer is worth, 1 to 65536; 0 means 256 */
    unsigned threads;  /* 0 means one for each core */
} cel_make_options;

typedef struct cel_made {
    cel_ncer cells;
    cel_ncgr tiles;
    cel_nclr palette;
    cel_nanr animation;
} cel_made;

/*
 * The cells show the pictures exactly, at 5 bits for each channel and with an alpha below 128 as
 * transparent. Art that the console cannot hold gives CEL_ERROR_REFUSED. `options` may be NULL.
 */
CEL_API cel_status cel_make(const cel_artwork *art, const cel_make_options *options,
                            cel_arena *arena, cel_made *made, cel_error *error);

CEL_END_DECLS

#endif
