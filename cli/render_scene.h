/* The render command's battle scenes and TIMs. */
#ifndef CLI_RENDER_SCENE_H
#define CLI_RENDER_SCENE_H

#include "render.h"

#define CLI_SCENE_OPTION_NAMES " camera target angle fov size frame frames turntable jobs "

/* clang-format off */
#define CLI_SCENE_OPTIONS \
    {"camera", 0, "X,Y,Z", "a scene's camera, in the game's units; Y is down", false}, \
    {"target", 0, "X,Y,Z", "the point that it looks at (default: 0,0,0)", false}, \
    {"angle", 0, "DEGREES", "move it around that point", false}, \
    {"fov", 0, "DEGREES", "its vertical field of view (default: 50)", false}, \
    {"size", 0, "WxH", "a scene's picture (default: 320x240)", false}, \
    {"frame", 0, "N", "the moment to start at, with 15 to a second (default: 0)", false}, \
    {"frames", 0, "N", "how many to play (default: 1, and 120 for a turntable)", false}, \
    {"turntable", 0, NULL, "go once around the scene while it plays", false}, \
    CLI_OPTION_JOBS
/* clang-format on */

cli_renderer cli_render_scene;
cli_renderer cli_render_tim;

#endif
