/* What the parts of src/ff9 share about a scene file. */
#ifndef CEL_FF9_SCENE_H
#define CEL_FF9_SCENE_H

#include "ff9/container.h"

#include <celkit/ff9.h>

enum {
    CEL_FF9_INFO_BYTES = 16,
    CEL_FF9_INFO_ANIMATIONS_AT = 2,
    CEL_FF9_INFO_EXTRA_GROUPS_AT = 8,
    CEL_FF9_ANIMATION_BYTES = 20,
    CEL_FF9_WINDOW_BYTES = 12,
};

/* As cel_ff9_scene_read, and also gives the container, which is empty for bare geometry. */
cel_status cel_ff9_scene_parse(cel_bytes file, cel_arena *arena, cel_ff9_scene *scene,
                               cel_ff9_container *container, cel_error *error);

/* "sky", "far", "ground" or "props"; NULL for a layer that the game skips. */
const char *cel_ff9_layer_name(unsigned layer);

size_t cel_ff9_face_count(const cel_ff9_scene *scene);

#endif
