/*
 * The PlayStation's files for info and check. With `json` these put every field into its open
 * object; without, they fail on what the game could not take.
 */
#ifndef CEL_INTERCHANGE_FF9_INSPECT_H
#define CEL_INTERCHANGE_FF9_INSPECT_H

#include "interchange/json_writer.h"

cel_status cel_tim_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                           const cel_note **notes, cel_error *error);

/* A scene file or bare geometry. */
cel_status cel_scene_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                             const cel_note **notes, cel_error *error);

/* A disc or FF9.IMG, without the content of its scenes. */
cel_status cel_disc_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                            const cel_note **notes, cel_error *error);

#endif
