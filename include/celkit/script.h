/* The runtime's ten commands, for scenes that are data and not code. Freestanding. */
#ifndef CELKIT_SCRIPT_H
#define CELKIT_SCRIPT_H

#include <celkit/runtime.h>

CEL_BEGIN_DECLS

/* With their operands. */
typedef enum cel_opcode {
    CEL_OP_SPAWN,     /* art, x, y, flags */
    CEL_OP_PLACE,     /* placement; reserves a sprite unless the actor has one */
    CEL_OP_REMOVE,    /* none */
    CEL_OP_MOVE,      /* x, y */
    CEL_OP_ORDER,     /* z */
    CEL_OP_TRANSFORM, /* angle, x scale, y scale */
    CEL_OP_PLAY,      /* sequence, speed */
    CEL_OP_CELL,      /* cell */
    CEL_OP_WRITE,     /* attribute word, mask, value */
    CEL_OP_COMPACT,   /* none, and no actor */
    CEL_OP_COUNT
} cel_opcode;

typedef struct cel_command {
    uint16_t opcode;
    uint16_t actor;
    int32_t operands[4];
} cel_command;

/* What the numbers in commands refer to. */
typedef struct cel_script {
    cel_runtime *runtime;
    cel_sprite *actors; /* zeroed at first */
    size_t actor_count;
    cel_art *const *arts;
    size_t art_count;
    const cel_placement *placements;
    size_t placement_count;
} cel_script;

/*
 * Takes any bytes for a command. A value out of range gives CEL_ERROR_ARGUMENT, as does spawning an
 * actor that has a sprite; an actor that needs one and has none gives CEL_ERROR_STALE.
 */
CEL_API cel_status cel_dispatch(const cel_script *script, const cel_command *command);

CEL_END_DECLS

#endif
