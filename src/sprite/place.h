/* The parts of placing and posing that the runtime calls directly. */
#ifndef CEL_SPRITE_PLACE_H
#define CEL_SPRITE_PLACE_H

#include <celkit/sprite.h>

/* As cel_obj_place, for a picture that is not bound to the range of an OBJ's coordinates. */
void cel_picture_place(cel_obj obj, cel_rect picture, const cel_placer *placer,
                       cel_placed_obj *placed);

/* Where a stretch of an axis begins, after any mirroring about the origin. */
static inline int cel_mirrored(int start, int length, bool mirror) {
    return mirror ? -start - length : start;
}

static inline int32_t cel_magnitude(int32_t value) {
    return value < 0 ? -value : value;
}

/* A picture's extent along the axis whose row of the transform is given, in units of CEL_ONE. */
static inline int32_t cel_transformed_size(int32_t from_x, int32_t from_y, int width, int height) {
    return cel_magnitude(from_x) * width + cel_magnitude(from_y) * height;
}

/* Advances the player only if it stays within its frame, which is the cheap and usual case. */
static inline bool cel_player_stay(cel_player *player, uint32_t ticks) {
    if (!player->finished &&
        ticks >= player->sequence->frames[player->frame].duration - player->elapsed)
        return false;
    player->time += ticks;
    player->elapsed += ticks;
    return true;
}

static inline bool cel_frame_only_moves(const cel_nanr_sequence *sequence,
                                        const cel_nanr_frame *frame) {
    if (frame->scale_x == CEL_ONE && frame->scale_y == CEL_ONE)
        return !frame->angle;
    /* A program that fills in frames may leave an unused scale at zero. */
    return sequence->element != CEL_NANR_TRANSFORM && !frame->scale_x && !frame->scale_y;
}

#endif
