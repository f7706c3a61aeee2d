/* What a scene gives the program around it: host.c on a PC, arm9/main.c on the console. */
#ifndef EXAMPLES_SCENE_H
#define EXAMPLES_SCENE_H

#include <celkit/assets.h>

#define SCENE_MEMORY (1024 * 1024)

/* Returns at once when a call fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        cel_status tried = (call);                                                                 \
        if (tried != CEL_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

enum {
    KEY_A = 1
};

/* `data` is the demo ROM, whose files hold the art. */
cel_status scene_start(const cel_port *port, cel_bytes data, cel_arena *arena,
                       cel_runtime **created, cel_error *error);

/* Builds and commits one frame. */
cel_status scene_step(unsigned keys);

/* Makes a cache of the files in a ROM. */
cel_status scene_open_files(cel_bytes rom, cel_arena *arena, cel_cache *cache, cel_error *error);

#endif
