/* Battle scenes to glTF, OBJ and PNG, and edited ones back. */
#ifndef CELKIT_GLTF_H
#define CELKIT_GLTF_H

#include <celkit/ff9.h>

CEL_BEGIN_DECLS

/* A self-contained binary glTF file. The scene's stored bytes travel in it, for the way back. */
CEL_API cel_status cel_glb_write(const cel_ff9_scene *scene, cel_arena *arena, cel_bytes *file,
                                 cel_error *error);

/* One 256 x 256 PNG for each distinct texture, in the order of their numbers. */
CEL_API cel_status cel_ff9_textures_write(const cel_ff9_scene *scene, cel_arena *arena,
                                          cel_bytes **pngs, size_t *count, cel_error *error);

typedef struct cel_wavefront {
    const char *mtl_name;       /* what the OBJ calls the MTL file */
    const char *texture_prefix; /* the MTL calls texture 3 PREFIXtexture_03.png */
    cel_bytes obj, mtl;         /* the results */
} cel_wavefront;

CEL_API cel_status cel_wavefront_write(const cel_ff9_scene *scene, cel_arena *arena,
                                       cel_wavefront *files, cel_error *error);

typedef struct cel_ff9_texture_edit {
    const char *name; /* for messages */
    size_t number;
    cel_bytes png;
} cel_ff9_texture_edit;

typedef struct cel_ff9_edit {
    /* The scene file. When empty it is the one in the GLB, or a new one for a foreign model. */
    cel_bytes base;
    cel_bytes glb;        /* zeroed keeps the geometry */
    const char *glb_name; /* for messages; may be NULL */
    const cel_ff9_texture_edit *textures;
    size_t texture_count;
    bool loose_colors; /* a texel that two palettes share may change for both */
    const cel_reporter *reporter;
} cel_ff9_edit;

/* The scene file with the edits applied. CEL_ERROR_REFUSED when the game could not take it. */
CEL_API cel_status cel_ff9_apply(const cel_ff9_edit *edit, cel_arena *arena, cel_bytes *file,
                                 cel_error *error);

CEL_END_DECLS

#endif
