/* A scene's textures as files of their own. */
#include "gltf/mapping.h"

#include <celkit/gltf.h>

#include <strings.h>

cel_status cel_ff9_textures_write(const cel_ff9_scene *scene, cel_arena *arena, cel_bytes **pngs,
                                  size_t *count, cel_error *error) {
    cel_ff9_pages pages;
    CEL_TRY(cel_ff9_pages_open(scene, arena, &pages, error));
    CEL_NEW(arena, *pngs, pages.count, error);
    *count = pages.count;
    cel_status status = CEL_OK;
    for (size_t i = 0; i < pages.count && status == CEL_OK; i++) {
        cel_writer out = cel_writer_in(arena);
        status = cel_ff9_texture_png(&pages, i, &out, &(*pngs)[i], error);
    }
    cel_ff9_pages_close(&pages);
    return status;
}

long cel_texture_file_number(const char *name) {
    for (; *name; name++) {
        const char *rest = name;
        long number = cel_gltf_take_number(&rest, "texture_");
        if (number >= 0 && strcasecmp(rest, ".png") == 0)
            return number;
    }
    return -1;
}
