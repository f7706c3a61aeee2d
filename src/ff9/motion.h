/* All that changes with time. Frames are the battle's, 15 to a second. */
#ifndef CEL_FF9_MOTION_H
#define CEL_FF9_MOTION_H

#include "ff9/space.h"
#include "psx/vram.h"

constexpr int CEL_FF9_FRAMES_PER_SECOND = 15;
constexpr int CEL_FF9_SKY_STEPS = 32768; /* in a turn; sky_speed counts them */
/* After this many frames nearly every prop is back where it began. */
constexpr int CEL_FF9_MOTION_FRAMES = 1024;

/* Where the game's code puts a group; the file does not say. */
cel_stance cel_ff9_group_stance(const cel_ff9_scene *scene, size_t group, int frame);
bool cel_ff9_group_moves(const cel_ff9_scene *scene, size_t group);

cel_stance cel_ff9_sky_stance(const cel_ff9_scene *scene, double frame);

/* Copies the scene's TIMs into zeroed video memory. Without any, all textures are a chequer. */
void cel_ff9_vram_load(const cel_ff9_scene *scene, cel_vram *vram);

/* Brings freshly loaded video memory to how it is at `frame`. */
void cel_ff9_vram_animate(const cel_ff9_scene *scene, int frame, cel_vram *vram);

static inline bool cel_ff9_is_flip_book(const cel_ff9_animation *animation) {
    return !(animation->flags & CEL_FF9_SCROLL) && animation->picture_count > 0;
}

#endif
