/*
 * Edited pictures back into a scene's video memory. Pages overlap and share palettes, so the work
 * is done on wishes: "through this palette, this texel of video memory should show this colour".
 */
#ifndef CEL_FF9_REPAINT_H
#define CEL_FF9_REPAINT_H

#include "ff9/mesh.h"

typedef struct cel_wish {
    uint32_t address;
    uint32_t next; /* another wish for the same halfword, or 0 */
    uint16_t color;
    uint16_t source; /* the picture that asks for a change, counted from 1; 0 if none does */
    uint8_t page, shift;
    bool seen;        /* a face shows it */
    bool blended : 1; /* a translucent one does, so the blend bit matters */
    bool movable : 1; /* its index may change for the palette that is being rebuilt */
} cel_wish;

/* What a halfword of video memory is needed for. */
typedef enum cel_halfword_use {
    CEL_USE_FOREIGN, /* outside the scene's TIMs */
    CEL_USE_FREE,
    CEL_USE_SPARE_COLOR, /* only texels that no face shows lead to it */
    CEL_USE_COLOR,
    CEL_USE_TEXELS, /* or an animation */
} cel_halfword_use;

enum {
    CEL_WISH_RUN = 128
};

typedef struct cel_repaint {
    cel_ff9_scene *scene;
    cel_ff9_pages *pages;
    bool loose; /* a texel that two palettes share may change for both */
    const cel_reporter *reporter;
    /* The rest starts zeroed. */
    cel_vram *vram;
    uint8_t *uses;
    uint32_t **first_wishes;   /* for each run of halfwords, NULL or a wish for each */
    uint8_t *last_indices;     /* for each colour, the index that it was last granted */
    CEL_LIST(cel_wish) wishes; /* from 1 */
    CEL_LIST(const char *) sources;
    bool painted[CEL_FF9_MOST_PAGES];          /* a picture of the texture may differ from it */
    uint16_t palette_room[CEL_FF9_MOST_PAGES]; /* of new textures */
} cel_repaint;

typedef struct cel_ff9_picture {
    const char *name;
    cel_image image;
    unsigned look;
    const uint8_t *mask; /* only texels that are not 0 here are painted; may be NULL */
} cel_ff9_picture;

/* Gives each of a page's texels the set of looks, as bits, in which the parts' faces show it. False
 * when no face uses the page. */
bool cel_ff9_page_cover(const cel_ff9_parts *parts, size_t page, uint8_t looks[CEL_PAGE_TEXELS]);

/*
 * Step 1: notes where a picture of a texture differs from `vram`, which is the pages' `stored` or
 * `shown`. Two pictures that change one texel in different ways are refused.
 */
cel_status cel_repaint_compare(cel_repaint *job, const cel_ff9_picture *picture, size_t page,
                               const cel_vram *vram, cel_error *error);

/* Step 2: notes what the parts' faces show. Triangles with a page past the last are left out. */
cel_status cel_repaint_survey(cel_repaint *job, const cel_ff9_parts *parts, cel_error *error);

/*
 * Step 3: finds room for `area` of a new picture, as texture `number`. `corner`
 * receives the UV of the area's first pixel.
 */
cel_status cel_repaint_place(cel_repaint *job, const cel_ff9_picture *picture, cel_vram_rect area,
                             size_t *number, cel_ff9_point *corner, cel_error *error);

/* Step 4: chooses indices and palettes, and gives the scene new TIMs. */
cel_status cel_repaint_finish(cel_repaint *job, cel_error *error);

/* The wish for a texel through the palette of `page`; a new one asks for what is there now. Only
 * after step 2. */
cel_status cel_repaint_wish(cel_repaint *job, size_t page, uint32_t address, int shift,
                            cel_wish **wish, cel_error *error);

/* Registers a picture's name for messages; wishes then carry `job->sources.count`. */
cel_status cel_repaint_add_source(cel_repaint *job, const char *name, cel_error *error);

/* The picture at another size. Each pixel is the mean of those that it covers. */
cel_status cel_ff9_resample(const cel_image *image, int width, int height, cel_arena *arena,
                            cel_image *result, cel_error *error);

/* One of the wishes for a halfword, or 0. */
static inline uint32_t cel_first_wish(const cel_repaint *job, uint32_t address) {
    const uint32_t *run = job->first_wishes[address / CEL_WISH_RUN];
    return run ? run[address % CEL_WISH_RUN] : 0;
}

static inline cel_page cel_wish_page(const cel_repaint *job, const cel_wish *wish) {
    return job->pages->items[wish->page];
}

static inline bool cel_same_palette(cel_page a, cel_page b) {
    return a.packing == b.packing && cel_page_clut(a) == cel_page_clut(b);
}

#endif
