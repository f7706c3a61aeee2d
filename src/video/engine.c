/* Runs the lines of a frame. OBJs are drawn a band of lines at a time, which stays in the cache. */
#include "video/engine.h"

#include "video/registers.h"

enum {
    BAND_LINES = 32,
    BAND_PIXELS = BAND_LINES * CEL_LINE_STRIDE,
};

/* Only the tags are cleared: a colour counts where its tag is not empty. */
typedef struct obj_band {
    alignas(64) uint16_t colors[BAND_PIXELS];
    uint16_t tags[BAND_PIXELS], window[BAND_PIXELS];
    bool has_window;
    unsigned tags_seen;
} obj_band;

static void draw_objs(const cel_kernels *kernels, const cel_engine *engine, cel_obj_job *jobs,
                      size_t count, int top, int bottom, obj_band *band) {
    size_t vram_size = engine->sub ? SUB_VRAM_BYTES : sizeof engine->obj_vram;
    size_t used = (size_t)(bottom - top) * CEL_LINE_STRIDE * sizeof(uint16_t);
    cel_surface layer = {band->colors + CEL_LINE_MARGIN,
                         band->tags + CEL_LINE_MARGIN,
                         CEL_DISPLAY_WIDTH,
                         CEL_LINE_STRIDE,
                         top,
                         bottom};
    cel_surface window = layer;
    window.colors = band->window + CEL_LINE_MARGIN;
    window.tags = NULL;
    memset(band->tags, CEL_TAG_EMPTY >> 8, used);
    band->has_window = false;
    band->tags_seen = 0;

    for (cel_obj_job *job = jobs; job < jobs + count; job++) {
        int y = job->placed.obj.attr0 & CEL_ATTR0_Y;
        job->placed.y = y < bottom ? y : y - 256;
        if (job->placed.y + cel_placed_area(&job->placed).height <= top)
            continue;
        bool is_window = cel_obj_mode_of(job->placed.obj) == CEL_OBJ_WINDOW;
        if (is_window && !band->has_window)
            memset(band->window, 0, used);
        band->has_window |= is_window;
        band->tags_seen |= job->tag;
        cel_obj_draw(kernels, is_window ? &window : &layer, job, vram_size, true);
    }
    if (band->tags_seen & CEL_TAG_MOSAIC)
        kernels->spread_mosaic(&layer, mosaic_size(engine, MOSAIC_OBJ_WIDTH));
}

static void move_windows(const cel_engine *engine, int y, bool window_open[2]) {
    for (int i = 0; i < 2; i++) {
        const uint8_t *bounds = engine->io + REG_WINV + 2 * i;
        window_open[i] = y % 256 != bounds[0] && (y % 256 == bounds[1] || window_open[i]);
    }
}

static void draw_lines(const cel_kernels *kernels, const cel_engine *engine, int first, int end,
                       bool window_open[2], cel_rgba *pixels) {
    uint32_t control = display_control(engine);
    cel_scene scene = cel_scene_read(engine);
    cel_obj_job jobs[CEL_OAM_ENTRIES];
    size_t count = cel_oam_read(engine, first, end, jobs);
    obj_band band;
    for (int top = first; top < end; top += BAND_LINES) {
        int bottom = CEL_MIN(top + BAND_LINES, end);
        draw_objs(kernels, engine, jobs, count, top, bottom, &band);
        for (int y = top; y < bottom; y++, pixels += CEL_DISPLAY_WIDTH) {
            move_windows(engine, y, window_open);
            int at = (y - top) * CEL_LINE_STRIDE + CEL_LINE_MARGIN;
            cel_line line = {
                .y = (unsigned)y,
                .obj_colors = band.colors + at,
                .obj_tags = band.tags + at,
                .obj_window = band.has_window ? band.window + at : NULL,
                .tags_seen = band.tags_seen,
                .window_open = {window_open[0] && control & DISPCNT_WINDOW_0,
                                window_open[1] && control & DISPCNT_WINDOW_0 << 1},
            };
            kernels->compose(&scene, &line, pixels);
        }
    }
}

/* White, which master brightness can darken when it is `forced`. */
static void draw_blank(const cel_engine *engine, bool forced, int lines, cel_rgba *pixels) {
    cel_scene scene = cel_scene_read(engine);
    int level = forced ? (63 * scene.master_weight + scene.master_bias) >> 4 : 63;
    uint8_t wide = (uint8_t)(level << 2 | level >> 4);
    for (int i = 0; i < lines * CEL_DISPLAY_WIDTH; i++)
        pixels[i] = (cel_rgba){wide, wide, wide, 255};
}

void cel_engine_run(const cel_kernels *kernels, const cel_engine *engine, int top, int bottom,
                    bool window_open[2], cel_rgba *pixels) {
    uint32_t control = display_control(engine);
    bool on = register_field(control, DISPCNT_DISPLAY) == 1;
    if (pixels && on && !(control & DISPCNT_BLANK)) {
        draw_lines(kernels, engine, top, bottom, window_open, pixels);
        return;
    }
    if (pixels)
        draw_blank(engine, on, bottom - top, pixels);
    for (int y = top; y < bottom; y++)
        move_windows(engine, y, window_open);
}

void cel_engine_draw_frame_with(const cel_kernels *kernels, const cel_engine *engine,
                                cel_rgba pixels[CEL_DISPLAY_PIXELS]) {
    bool window_open[2] = {false, false};
    if (display_control(engine) & DISPCNT_WINDOWS)
        cel_engine_run(kernels, engine, 0, CEL_DISPLAY_LINES, window_open, NULL);
    cel_engine_run(kernels, engine, 0, CEL_DISPLAY_HEIGHT, window_open, pixels);
}

void cel_engine_draw_frame(const cel_engine *engine, cel_rgba pixels[CEL_DISPLAY_PIXELS]) {
    cel_engine_draw_frame_with(cel_kernels_best(), engine, pixels);
}

void cel_engine_draw_line(cel_engine *engine, unsigned y, cel_rgba pixels[CEL_DISPLAY_WIDTH]) {
    if (y < CEL_DISPLAY_LINES)
        cel_engine_run(cel_kernels_best(), engine, (int)y, (int)y + 1, engine->window_open,
                       y < CEL_DISPLAY_HEIGHT ? pixels : NULL);
}
