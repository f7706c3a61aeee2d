/* The vector kernels: one source in kernel/, built once for each instruction set. */
#ifndef CEL_VIDEO_KERNELS_H
#define CEL_VIDEO_KERNELS_H

#include "video/raster.h"

#include <celkit/engine.h>

enum {
    CEL_MAX_LANES = 16,
    CEL_MAX_OBJ_SIDE = 64,
    /* A line of a layer. Kernels may touch a vector's width on either side of the display. */
    CEL_LINE_MARGIN = CEL_MAX_LANES,
    CEL_LINE_STRIDE = CEL_DISPLAY_WIDTH + 2 * CEL_LINE_MARGIN,
};

/*
 * A layer's pixel is a colour and a tag. The colour is a number in the engine's palettes, or a
 * bitmap's own with bit 15 set. Of two tags, the smaller is in front.
 */
enum {
    CEL_TAG_EVA = 0x001F, /* the weight of a bitmap OBJ */
    CEL_TAG_BITMAP = 0x0020,
    CEL_TAG_TRANSLUCENT = 0x0040, /* set for bitmaps too */
    CEL_TAG_MOSAIC = 0x0080,
    CEL_TAG_FIRST_TARGET = 0x0100,
    CEL_TAG_SECOND_TARGET = 0x0200,
    CEL_TAG_BACKGROUND = 0x0800,
    CEL_TAG_PRIORITY_STEP = 0x1000,
    CEL_TAG_PRIORITY = 0x3000,
    CEL_TAG_EMPTY = 0x4000,
};

/* Rows `top` to `bottom` - 1 of a picture. Both planes point at column 0 of row `top`. */
typedef struct cel_surface {
    uint16_t *colors;
    /* With tags, OBJs merge by priority and lines have margins. Without, the last OBJ wins. */
    uint16_t *tags;
    int width, stride, top, bottom;
} cel_surface;

typedef struct cel_obj_job {
    cel_placed_obj placed;
    cel_texel_layout layout; /* a depth of 16 is a bitmap, whose texels are colours */
    const uint8_t *memory;
    uint16_t color_base, tag;
    int mosaic_height; /* 0 or 1 for none */
} cel_obj_job;

typedef struct cel_text_layer {
    const uint8_t *vram;
    uint32_t vram_mask, map_base, tile_base;
    unsigned depth, width, height, scroll_x, scroll_y, mosaic_width, mosaic_height;
    uint16_t color_base, bank_size;
    uint16_t tag, window_bit;
} cel_text_layer;

typedef enum cel_effect {
    CEL_EFFECT_NONE,
    CEL_EFFECT_ALPHA,
    CEL_EFFECT_BRIGHTEN,
    CEL_EFFECT_DARKEN,
} cel_effect;

/* The registers, as the kernels use them. Weights are sixteenths. */
typedef struct cel_scene {
    const uint8_t *palettes;
    cel_text_layer layers[4]; /* those that are shown, from back to front */
    int layer_count;
    uint16_t backdrop_tag;
    bool windowed;
    uint8_t outside_mask, obj_window_mask;
    struct {
        uint8_t left, width, mask;
    } windows[2];
    cel_effect effect;
    int eva, evb, evy; /* `evy` is 0 unless the effect uses it */
    int master_weight, master_bias;
} cel_scene;

/* What the OBJs left on a line, and which windows cross it. */
typedef struct cel_line {
    unsigned y;
    const uint16_t *obj_colors, *obj_tags;
    const uint16_t *obj_window; /* not 0 inside it; NULL when it is empty */
    unsigned tags_seen;         /* has every bit that a tag on the line has */
    bool window_open[2];
} cel_line;

typedef struct cel_kernels {
    void (*draw_obj)(const cel_surface *surface, const cel_obj_job *job);
    void (*spread_mosaic)(const cel_surface *surface, int width);
    void (*compose)(const cel_scene *scene, const cel_line *line, cel_rgba *pixels);
} cel_kernels;

typedef enum cel_vector_path {
    CEL_VECTOR_BASELINE, /* SSE2 or NEON */
    CEL_VECTOR_AVX2,
    CEL_VECTOR_PATHS
} cel_vector_path;

extern const cel_kernels cel_kernels_baseline, cel_kernels_avx2;

/* NULL when this processor cannot run the path. */
const cel_kernels *cel_kernels_for(cel_vector_path path);
const cel_kernels *cel_kernels_best(void);

/*
 * Draws an OBJ whose texels may lie past the `size` bytes of its memory. There they are
 * transparent, or with `wraps` they come from its start again.
 */
void cel_obj_draw(const cel_kernels *kernels, const cel_surface *surface, const cel_obj_job *job,
                  size_t size, bool wraps);

/* cel_raster_draw, on a chosen path. */
void cel_raster_draw_with(const cel_kernels *kernels, cel_raster_canvas canvas, cel_bytes tiles,
                          const cel_raster_obj *objs, size_t count);

#endif
