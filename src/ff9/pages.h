/* A scene's textures as pictures. Records with the same page and palette are one texture. */
#ifndef CEL_FF9_PAGES_H
#define CEL_FF9_PAGES_H

#include "image/png_memo.h"
#include "psx/polygons.h"

#include <celkit/ff9.h>

enum {
    CEL_FF9_MOST_PAGES = 128,
    /* A texture is seen in one of the four blend modes, or opaque. */
    CEL_FF9_LOOKS = CEL_BLEND_NONE + 1,
};

typedef struct cel_ff9_pages {
    cel_page items[CEL_FF9_MOST_PAGES]; /* in the order of their first records */
    size_t count;
    cel_vram *stored; /* as the TIMs have it */
    cel_vram *shown;  /* with each flip-book's first picture; `stored` when there are none */
    uint8_t *spare_indices;
    cel_png_memo memo;
    cel_arena *arena;
} cel_ff9_pages;

/* Only numbers the textures. */
cel_status cel_ff9_pages_list(const cel_ff9_scene *scene, cel_arena *arena, cel_ff9_pages *pages,
                              cel_error *error);

/* Loads video memory too. Call cel_ff9_pages_close after making PNGs. */
cel_status cel_ff9_pages_open(const cel_ff9_scene *scene, cel_arena *arena, cel_ff9_pages *pages,
                              cel_error *error);
void cel_ff9_pages_close(cel_ff9_pages *pages);

/* The texture's number, or `count` when there is none. */
size_t cel_ff9_pages_find(const cel_ff9_pages *pages, cel_page page);
cel_status cel_ff9_pages_add(cel_ff9_pages *pages, cel_page page, cel_error *error);

/* Appends a PNG. Texels that blend in `look` keep their colours, and get an alpha like its effect.
 */
cel_status cel_ff9_page_put(cel_ff9_pages *pages, size_t number, const cel_vram *vram,
                            unsigned look, cel_writer *out, cel_error *error);

/* The editable picture: as stored, and opaque. It takes the place of what `out` held. */
cel_status cel_ff9_texture_png(cel_ff9_pages *pages, size_t number, cel_writer *out, cel_bytes *png,
                               cel_error *error);

/* A quick test of whether a 256 x 256 picture still has the page's own indices and palette. */
cel_status cel_ff9_page_is_unedited(cel_ff9_pages *pages, size_t number, const cel_vram *vram,
                                    unsigned look, const cel_image *image, bool *matches,
                                    cel_error *error);

/*
 * The texture of which a picture is the unedited copy that cel_ff9_page_put makes from `shown`, or
 * `count` when there is none. Adding and subtracting look alike, and give CEL_BLEND_ADD.
 */
cel_status cel_ff9_page_identify(cel_ff9_pages *pages, const cel_image *image, size_t *number,
                                 unsigned *look, cel_error *error);

/* As cel_ff9_draw with no view, which is the first frame, and so `shown` serves. */
cel_status cel_ff9_preview(const cel_ff9_scene *scene, const cel_ff9_pages *pages, cel_image *image,
                           cel_error *error);

/* The texel for a pixel. A picture of the opaque look leaves the blend bit as in `old`. */
uint16_t cel_ff9_pixel_texel(cel_rgba pixel, unsigned look, uint16_t old);

/* "average", "add", "subtract", "quarter" or "opaque". */
const char *cel_ff9_look_name(unsigned look);

static inline cel_page cel_ff9_page_of(cel_ff9_texture texture) {
    return cel_page_of(texture.tpage, texture.clut);
}

/* The blend mode that the GPU gets, or CEL_BLEND_NONE. */
static inline uint8_t cel_ff9_look_of(const cel_ff9_group *group, const cel_ff9_face *face) {
    return face->translucent ? face->blend | (group->textures[face->texture].tpage >> 5 & 3)
                             : CEL_BLEND_NONE;
}

#endif
