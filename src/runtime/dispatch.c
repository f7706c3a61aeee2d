/* The command dispatcher. */
#include "runtime/runtime.h"

#include <celkit/script.h>

typedef cel_status handler(const cel_script *script, cel_sprite *actor, const int32_t *operands);

static bool is_index(int32_t value, size_t count) {
    return value >= 0 && (size_t)value < count;
}

static bool is_halfword(int32_t value) {
    return is_index(value, 0x10000);
}

static bool is_live(const cel_script *script, cel_sprite actor) {
    cel_sprite_state state;
    return cel_sprite_inspect(script->runtime, actor, &state) == CEL_OK;
}

static cel_status spawn(const cel_script *script, cel_sprite *actor, const int32_t *operands) {
    if (is_live(script, *actor) || !is_index(operands[0], script->art_count))
        return CEL_ERROR_ARGUMENT;
    return cel_sprite_create(script->runtime, script->arts[operands[0]], operands[1], operands[2],
                             (unsigned)operands[3], actor);
}

static cel_status place(const cel_script *script, cel_sprite *actor, const int32_t *operands) {
    if (!is_index(operands[0], script->placement_count))
        return CEL_ERROR_ARGUMENT;
    const cel_placement *placement = &script->placements[operands[0]];
    if (is_live(script, *actor))
        return cel_sprite_place(script->runtime, *actor, placement);
    CEL_TRY(cel_sprite_reserve(script->runtime, 0, placement->flags, actor));
    cel_status status = cel_sprite_place(script->runtime, *actor, placement);
    if (status != CEL_OK)
        cel_sprite_destroy(script->runtime, *actor);
    return status;
}

static cel_status destroy(const cel_script *script, cel_sprite *actor, const int32_t *) {
    return cel_sprite_destroy(script->runtime, *actor);
}

static cel_status move(const cel_script *script, cel_sprite *actor, const int32_t *operands) {
    return cel_sprite_move(script->runtime, *actor, operands[0], operands[1]);
}

static cel_status order(const cel_script *script, cel_sprite *actor, const int32_t *operands) {
    return cel_sprite_set_z(script->runtime, *actor, operands[0]);
}

static cel_status transform(const cel_script *script, cel_sprite *actor, const int32_t *operands) {
    return cel_sprite_transform(script->runtime, *actor, (uint16_t)operands[0], operands[1],
                                operands[2]);
}

static cel_status play(const cel_script *script, cel_sprite *actor, const int32_t *operands) {
    if (!is_halfword(operands[1]))
        return CEL_ERROR_ARGUMENT;
    CEL_TRY(cel_sprite_play(script->runtime, *actor, (unsigned)operands[0]));
    return cel_sprite_set_speed(script->runtime, *actor, (uint16_t)operands[1]);
}

static cel_status show_cell(const cel_script *script, cel_sprite *actor, const int32_t *operands) {
    return cel_sprite_show_cell(script->runtime, *actor, (unsigned)operands[0]);
}

static cel_status write_word(const cel_script *script, cel_sprite *actor, const int32_t *operands) {
    if (!is_halfword(operands[1]) || !is_halfword(operands[2]))
        return CEL_ERROR_ARGUMENT;
    return cel_sprite_write(script->runtime, *actor, (unsigned)operands[0], (uint16_t)operands[1],
                            (uint16_t)operands[2]);
}

static cel_status compact(const cel_script *script, cel_sprite *, const int32_t *) {
    cel_runtime_compact(script->runtime);
    return CEL_OK;
}

cel_status cel_dispatch(const cel_script *script, const cel_command *command) {
    static handler *const handlers[CEL_OP_COUNT] = {
        [CEL_OP_SPAWN] = spawn,     [CEL_OP_PLACE] = place,    [CEL_OP_REMOVE] = destroy,
        [CEL_OP_MOVE] = move,       [CEL_OP_ORDER] = order,    [CEL_OP_TRANSFORM] = transform,
        [CEL_OP_PLAY] = play,       [CEL_OP_CELL] = show_cell, [CEL_OP_WRITE] = write_word,
        [CEL_OP_COMPACT] = compact,
    };
    bool has_actor = command->opcode != CEL_OP_COMPACT;
    if (command->opcode >= CEL_OP_COUNT || (has_actor && command->actor >= script->actor_count))
        return CEL_ERROR_ARGUMENT;
    return handlers[command->opcode](script, has_actor ? &script->actors[command->actor] : NULL,
                                     command->operands);
}
