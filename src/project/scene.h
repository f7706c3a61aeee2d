/* Battle scenes, bare geometry and TIMs in a project folder. */
#ifndef CEL_PROJECT_SCENE_H
#define CEL_PROJECT_SCENE_H

#include "project/export.h"

#include <celkit/edit.h>
#include <celkit/project.h>
#include <celkit/source.h>

/* What a scene's folder gets beyond its model, textures and still. */
typedef struct cel_scene_extras {
    bool obj, turntable;
    unsigned threads; /* for each turntable */
} cel_scene_extras;

cel_scene_extras cel_scene_extras_for(const cel_source *source, const cel_extract_options *options);

cel_status cel_scene_export(cel_kind kind, cel_bytes content, cel_scene_extras extras,
                            cel_arena *arena, cel_export *export, cel_error *error);

/* Without edits and without `reencode`, the result is `original`. */
cel_status cel_scene_apply(cel_kind kind, cel_bytes original, const cel_edited_file *files,
                           size_t count, bool reencode, cel_color_rule colors,
                           const cel_reporter *reporter, cel_arena *arena, cel_bytes *result,
                           cel_error *error);

#endif
