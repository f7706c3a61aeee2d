/* PlayStation disc images, cue sheets and TIM pictures. */
#ifndef CELKIT_PSX_H
#define CELKIT_PSX_H

#include <celkit/image.h>

CEL_BEGIN_DECLS

enum {
    CEL_SECTOR_BYTES = 2048,
    CEL_RAW_SECTOR_BYTES = 2352,
};

/* A run of sectors. Only those asked for are touched, so `image` may be a mapped file. */
typedef struct cel_disc {
    cel_bytes image;
    bool raw; /* Mode 2 sectors with their headers and checksums, as in a .bin file */
    uint32_t sector_count;
} cel_disc;

/* Bytes that replace as many at `offset` in a file. */
typedef struct cel_patch {
    size_t offset;
    cel_bytes bytes;
} cel_patch;

/* True for a raw (.bin) or cooked (.iso) image, and for packed ones, which cel_disc_find refuses by
 * name. Needs the first 40 KiB at most. */
CEL_API bool cel_disc_matches(cel_bytes image);

/* An image that does not begin with a raw sector is taken as plain 2048-byte sectors. */
CEL_API cel_disc cel_disc_over(cel_bytes image);

/* Finds a file of the ISO 9660 root directory. `name` has no ";1". */
CEL_API cel_status cel_disc_find(const cel_disc *disc, const char *name, uint32_t *sector,
                                 cel_error *error);

/* The data of `count` sectors. */
CEL_API cel_status cel_disc_read(const cel_disc *disc, uint32_t sector, uint32_t count,
                                 cel_arena *arena, cel_bytes *data, cel_error *error);

/*
 * The patch that stores `data`, a whole number of sectors, from `sector` on. Raw sectors that
 * change get fresh EDC and ECC.
 */
CEL_API cel_status cel_disc_patch(const cel_disc *disc, uint32_t sector, cel_bytes data,
                                  cel_arena *arena, cel_patch *patch, cel_error *error);

typedef struct cel_cue_file {
    const char *name;
    cel_bytes stored; /* the name and its quotes, within the sheet's text */
} cel_cue_file;

typedef struct cel_cue {
    cel_bytes text;
    cel_cue_file *files; /* the first is the data track's */
    size_t file_count;
} cel_cue;

CEL_API bool cel_cue_matches(cel_bytes text);
CEL_API cel_status cel_cue_read(cel_bytes text, cel_arena *arena, cel_cue *cue, cel_error *error);

/* The sheet as it was read, with the names that its files have now. */
CEL_API cel_status cel_cue_write(const cel_cue *cue, cel_arena *arena, cel_bytes *text,
                                 cel_error *error);

/* A sheet for a disc of one track, which is stored as `name`. */
CEL_API cel_status cel_cue_for_disc(const cel_disc *disc, const char *name, cel_arena *arena,
                                    cel_bytes *text, cel_error *error);

/* A part of video memory, which is 1024 x 512 halfwords. */
typedef struct cel_vram_rect {
    int x, y, width, height;
} cel_vram_rect;

typedef struct cel_tim_block {
    cel_vram_rect rect;
    cel_bytes data;        /* width x height halfwords, little-endian */
    uint32_t length_error; /* what the file's length field has beyond the true length */
} cel_tim_block;

enum {
    CEL_TIM_DEPTH = 7, /* 0 to 3: 4, 8, 16 and 24 bits; 4: mixed */
    CEL_TIM_HAS_PALETTE = 8,
};

typedef struct cel_tim {
    uint32_t flags;
    cel_tim_block palette; /* empty without CEL_TIM_HAS_PALETTE */
    cel_tim_block pixels;
    cel_bytes tail; /* whatever follows the last block */
} cel_tim;

CEL_API bool cel_tim_matches(cel_bytes file);
CEL_API cel_status cel_tim_read(cel_bytes file, cel_tim *tim, cel_error *error);
CEL_API cel_status cel_tim_write(const cel_tim *tim, cel_arena *arena, cel_bytes *file,
                                 cel_error *error);

/* In its first palette, or in greys when it has indices and no palette. */
CEL_API cel_status cel_tim_draw(const cel_tim *tim, cel_arena *arena, cel_image *image,
                                cel_error *error);

/* That picture, with what it cannot say: the place in video memory, blend bits, other palettes. */
CEL_API cel_status cel_tim_to_png(const cel_tim *tim, cel_arena *arena, cel_bytes *png,
                                  cel_error *error);

/*
 * Keeps all that it can of `base`. When that is NULL, what the PNG carries serves in its place, and
 * without that the picture's colours decide the depth. `reporter` may be NULL.
 */
CEL_API cel_status cel_tim_from_png(cel_bytes png, const cel_tim *base,
                                    const cel_reporter *reporter, cel_arena *arena, cel_tim *tim,
                                    cel_error *error);

/* Pixels across. */
CEL_API int cel_tim_width(const cel_tim *tim);

CEL_END_DECLS

#endif
