#ifndef CLI_CONVERT_SCENE_H
#define CLI_CONVERT_SCENE_H

#include "conversion.h"

cli_converter cli_scene_to_glb, cli_scene_to_obj, cli_scene_to_png, cli_scene_from_glb,
    cli_scene_from_png, cli_tim_to_png, cli_tim_from_png;

/* Writes a copy of the disc when --base is a scene on one and the output is named like one. */
cel_status cli_scene_onto_disc(cli_call *call, cel_bytes scene, bool *done, cel_error *error);

#endif
