/*
 * The PlayStation's files for info and check. With `json` these put every field into its open
 * object; without, they fail on what the game could not take.
 */
#ifndef CEL_INTERCHANGE_FF9_INSPECT_H
#define CEL_INTERCHANGE_FF9_INSPECT_H

#include "interchange/nitro_inspect.h"

cel_inspector cel_tim_inspect;

/* A scene file or bare geometry. */
cel_inspector cel_scene_inspect;

/* A disc or FF9.IMG, without the content of its scenes. */
cel_inspector cel_disc_inspect;
/* What that does without `json`, on several threads. 0 means one for each core. */
cel_status cel_disc_check(cel_bytes content, unsigned threads, cel_arena *arena, cel_error *error);

#endif
