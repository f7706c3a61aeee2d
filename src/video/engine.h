/* What the parts of the 2D engine's model call in each other. */
#ifndef CEL_VIDEO_ENGINE_H
#define CEL_VIDEO_ENGINE_H

#include "video/kernels.h"

enum {
    CEL_OAM_ENTRIES = 128
};

cel_scene cel_scene_read(const cel_engine *engine);

/* The blending targets that BLDCNT gives a layer, as bits of a tag. */
uint16_t cel_target_tag(const cel_engine *engine, unsigned layer_bit);

/* Names a part that the registers turn on and the model lacks, or returns NULL. */
const char *cel_engine_unmodelled(const cel_engine *engine);

/*
 * The OBJs that may show on lines `top` to `bottom` - 1, in OAM order. Setting `placed.y` is left
 * to the caller, as an OBJ shows both at its Y and 256 lines higher.
 */
size_t cel_oam_read(const cel_engine *engine, int top, int bottom,
                    cel_obj_job jobs[CEL_OAM_ENTRIES]);

/* Runs lines `top` to `bottom` - 1, and draws those of the display unless `pixels` is NULL. */
void cel_engine_run(const cel_kernels *kernels, const cel_engine *engine, int top, int bottom,
                    bool window_open[2], cel_rgba *pixels);

void cel_engine_draw_frame_with(const cel_kernels *kernels, const cel_engine *engine,
                                cel_rgba pixels[CEL_DISPLAY_PIXELS]);

#endif
