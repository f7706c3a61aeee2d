/* The files that a set or a member becomes in a project folder. */
#ifndef CEL_PROJECT_EXPORT_H
#define CEL_PROJECT_EXPORT_H

#include "gallery/gallery.h"

#define CEL_CELL_NAME "cell_%03zu.png"
#define CEL_SCREEN_NAME "screen.png"
#define CEL_SHEET_NAME "tiles.png"
#define CEL_MODEL_NAME "scene.glb"

/* Takes each file as soon as it is made. The caller may release its memory afterwards. */
typedef struct cel_export {
    cel_status (*put)(struct cel_export *export, const char *name, cel_bytes content,
                      cel_error *error);
    /* Filled by the exporter, for the gallery. */
    CEL_LIST(cel_gallery_picture) pictures;
    CEL_LIST(const char *) links; /* the names of other files worth a link */
    CEL_LIST(cel_gallery_candidate) candidates;
} cel_export;

/* A file of a set's folder that differs from what extract wrote, or that extract did not write. */
typedef struct cel_edited_file {
    const char *name;
    const char *path; /* for messages */
    cel_bytes content;
} cel_edited_file;

/* Whether build reads a file of this name. Previews, which it does not, start with "preview". */
bool cel_export_is_editable(const char *name);

/* Whether `name` is CEL_CELL_NAME with some number. */
bool cel_cell_number(const char *name, size_t *cell);

#endif
