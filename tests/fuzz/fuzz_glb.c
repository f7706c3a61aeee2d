#include "fuzz.h"

#include <celkit/gltf.h>

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_bytes file;
    cel_ff9_scene scene;
    cel_image image;
    CEL_TRY(cel_ff9_apply(&(cel_ff9_edit){.glb = input}, arena, &file, error));
    cel_status status = cel_ff9_scene_read(file, arena, &scene, error);
    FUZZ_REQUIRE(status != CEL_ERROR_CORRUPT);
    CEL_TRY(status);
    return cel_ff9_draw(&scene, &(cel_ff9_view){80, 24}, arena, &image, error);
}
