#include "fuzz.h"
#include "interchange/ff9_inspect.h"

#include <celkit/gltf.h>

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_ff9_scene scene;
    cel_bytes file;
    cel_image image;
    CEL_TRY(cel_ff9_scene_read(input, arena, &scene, error));
    CEL_TRY(cel_ff9_scene_write(&scene, arena, &file, error));
    FUZZ_REQUIRE(cel_bytes_equal(file, input));
    cel_json_writer json = cel_json_writer_in(arena, CEL_JSON_COMPACT);
    cel_json_begin_object(&json, NULL, CEL_JSON_BLOCK);
    CEL_TRY(cel_scene_inspect(input, &json, arena, NULL, error));
    CEL_TRY(cel_json_finish(&json, &file, error));
    CEL_TRY(cel_ff9_draw(&scene, &(cel_ff9_view){80, 24, .frame = 9}, arena, &image, error));
    CEL_TRY(cel_wavefront_write(&scene, arena, &(cel_wavefront){"a.mtl", ""}, error));
    CEL_TRY(cel_glb_write(&scene, arena, &file, error));
    return cel_ff9_apply(&(cel_ff9_edit){.glb = file}, arena, &file, error);
}
