/* What a player shows: one cell, or the nodes of a multi-cell. */
#include "sprite/pose.h"

#include "base/util.h"
#include "sprite/place.h"

static cel_transform frame_transform(const cel_nanr_sequence *sequence,
                                     const cel_nanr_frame *frame) {
    if (cel_frame_only_moves(sequence, frame))
        return cel_transform_move(frame->x, frame->y);
    return cel_transform_make(frame->angle, frame->scale_x, frame->scale_y, frame->x, frame->y);
}

static const cel_nmcr_cell *shown_multicell(const cel_rig *rig, const cel_player *player) {
    const cel_nanr_frame *frame = cel_player_frame(player);
    if (!frame || frame->index >= rig->multicells->cell_count)
        return NULL;
    return &rig->multicells->cells[frame->index];
}

/* A node's time follows from its parent's, so a multi-cell needs no state of its own. */
static bool play_node(const cel_rig *rig, const cel_player *parent, const cel_nmcr_node *node,
                      cel_player *player) {
    if (node->sequence >= rig->node_animation->sequence_count)
        return false;
    const cel_nanr_sequence *sequence = &rig->node_animation->sequences[node->sequence];
    uint32_t time = node->rule == CEL_NMCR_CONTINUE ? parent->time : parent->elapsed;
    if (player->sequence != sequence || player->time > time)
        cel_player_start(player, sequence);
    cel_player_advance(player, time - player->time);
    return true;
}

static bool single_part(const cel_rig *rig, const cel_player *player, cel_part *part) {
    const cel_nanr_frame *frame = cel_player_frame(player);
    if (!frame || frame->index >= rig->cells->cell_count)
        return false;
    part->cell = &rig->cells->cells[frame->index];
    part->transform = frame_transform(player->sequence, frame);
    return true;
}

size_t cel_pose_count(const cel_rig *rig, const cel_player *player) {
    if (!rig->multicells)
        return cel_player_frame(player) != NULL;
    const cel_nmcr_cell *figure = shown_multicell(rig, player);
    return figure ? figure->node_count : 0;
}

bool cel_pose_part_from(const cel_rig *rig, const cel_player *player, size_t index,
                        cel_player *node, cel_part *part) {
    if (!rig->multicells)
        return single_part(rig, player, part);
    const cel_nmcr_cell *figure = shown_multicell(rig, player);
    if (!figure || !play_node(rig, player, &figure->nodes[index], node) ||
        !single_part(rig, node, part))
        return false;
    part->transform.x += figure->nodes[index].x * CEL_ONE;
    part->transform.y += figure->nodes[index].y * CEL_ONE;
    cel_transform whole = frame_transform(player->sequence, cel_player_frame(player));
    part->transform = cel_transform_then(&part->transform, &whole);
    return true;
}

bool cel_pose_part(const cel_rig *rig, const cel_player *player, size_t index, cel_part *part) {
    return cel_pose_part_from(rig, player, index, &(cel_player){}, part);
}

uint32_t cel_pose_wait_from(const cel_rig *rig, const cel_player *player, cel_player *nodes) {
    uint32_t wait = cel_player_wait(player);
    const cel_nmcr_cell *figure = rig->multicells ? shown_multicell(rig, player) : NULL;
    for (size_t i = 0; figure && i < figure->node_count; i++) {
        cel_player fresh = {}, *node = nodes ? &nodes[i] : &fresh;
        if (play_node(rig, player, &figure->nodes[i], node))
            wait = CEL_MIN(wait, cel_player_wait(node));
    }
    return wait;
}

uint32_t cel_pose_wait(const cel_rig *rig, const cel_player *player) {
    return cel_pose_wait_from(rig, player, NULL);
}
