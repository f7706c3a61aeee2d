/* Poses for a caller that keeps its nodes' players, which then need not start over each time. */
#ifndef CEL_SPRITE_POSE_H
#define CEL_SPRITE_POSE_H

#include <celkit/sprite.h>

/* As cel_pose_part. `node` is zeroed or as an earlier call left it, and is brought up to date. */
bool cel_pose_part_from(const cel_rig *rig, const cel_player *player, size_t index,
                        cel_player *node, cel_part *part);

/* As cel_pose_wait. `nodes` is NULL, or has such a player for each part. */
uint32_t cel_pose_wait_from(const cel_rig *rig, const cel_player *player, cel_player *nodes);

#endif
