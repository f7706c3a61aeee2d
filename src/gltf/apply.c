/* Applies an edited model and edited textures to a scene. */
#include "base/text.h"
#include "gltf/import.h"

#include <celkit/gltf.h>

/* A scene for a foreign model, with its video memory where the game's scenes are thought to be. */
static cel_status new_scene(cel_arena *arena, cel_ff9_scene *scene, cel_error *error) {
    static const cel_vram_rect rects[] = {{0, 224, 256, 16}, {640, 0, 384, 256}};
    *scene = (cel_ff9_scene){.info = {.light = {128, 128, 128}, .shadow = 64},
                             .group_count = 1,
                             .tim_count = CEL_COUNT_OF(rects)};
    CEL_NEW(arena, scene->groups, 1, error);
    CEL_NEW(arena, scene->tims, scene->tim_count, error);
    for (size_t i = 0; i < scene->tim_count; i++) {
        size_t size = (size_t)(rects[i].width * rects[i].height) * 2;
        scene->tims[i] =
            (cel_tim){.flags = 2, .pixels = {rects[i], {cel_alloc(arena, size, 1), size}, 0}};
        CEL_NEED(scene->tims[i].pixels.data.data, error);
    }
    return CEL_OK;
}

static cel_status compare_texture(cel_repaint *repaint, const cel_ff9_texture_edit *texture,
                                  cel_error *error) {
    cel_ff9_pages *pages = repaint->pages;
    if (texture->number >= pages->count)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the scene has only %zu texture%s; to add one, give a material in the "
                        "model a new image",
                        pages->count, cel_plural(pages->count));
    cel_ff9_picture picture = {.name = texture->name, .look = CEL_BLEND_NONE};
    CEL_TRY(cel_png_read(texture->png, pages->arena, &picture.image, error));
    return cel_repaint_compare(repaint, &picture, texture->number, pages->stored, error);
}

static cel_status list_own_parts(cel_import *job, cel_error *error) {
    const cel_ff9_scene *scene = job->repaint->scene;
    for (size_t g = 0; g < scene->group_count; g++) {
        for (size_t i = 0; i < scene->groups[g].object_count; i++) {
            cel_ff9_part part;
            CEL_TRY(cel_ff9_part_of(scene, g, &scene->groups[g].objects[i], job->repaint->pages,
                                    &part, error));
            CEL_PUSH(job->arena, job->parts, part, error);
        }
    }
    return CEL_OK;
}

static cel_status apply(const cel_ff9_edit *edit, cel_import *job, cel_bytes *file,
                        cel_error *error) {
    cel_bytes base = edit->base;
    if (edit->glb.data || !base.size)
        CEL_TRY(cel_glb_read(edit->glb, job->arena, &job->glb, error));
    if (!base.size)
        CEL_TRY(cel_import_original(&job->glb, job->arena, &base, error));
    cel_ff9_scene *scene = job->repaint->scene;
    CEL_TRY(base.size ? cel_ff9_scene_read(base, job->arena, scene, error)
                      : new_scene(job->arena, scene, error));
    CEL_TRY(cel_ff9_pages_open(scene, job->arena, job->repaint->pages, error));

    /* Each picture is compared with the original, so that an unedited one undoes nothing. */
    for (size_t i = 0; i < edit->texture_count; i++)
        CEL_TRY(cel_error_in(error, edit->textures[i].name,
                             compare_texture(job->repaint, &edit->textures[i], error)));
    CEL_TRY(job->glb.root ? cel_import_nodes(job, error) : list_own_parts(job, error));
    CEL_TRY(cel_import_replacements(job, error));
    if (job->repaint->wishes.count || job->new_image_count) {
        CEL_TRY(cel_repaint_survey(job->repaint, &job->parts, error));
        CEL_TRY(cel_import_place(job, error));
        CEL_TRY(cel_repaint_finish(job->repaint, error));
    }
    if (job->glb.root)
        CEL_TRY(cel_ff9_assemble(&job->parts, job->repaint->pages, scene, error));
    CEL_TRY(cel_ff9_scene_write(scene, job->arena, file, error));
    cel_status status =
        cel_bytes_equal(*file, base) ? CEL_OK : cel_ff9_scene_check(*file, job->arena, error);
    /* The offset is in a file that the user will never see. */
    if (status != CEL_OK && error)
        error->offset = CEL_NO_OFFSET;
    return status;
}

cel_status cel_ff9_apply(const cel_ff9_edit *edit, cel_arena *arena, cel_bytes *file,
                         cel_error *error) {
    cel_ff9_scene scene;
    cel_ff9_pages pages;
    cel_repaint repaint = {
        .scene = &scene, .pages = &pages, .loose = edit->loose_colors, .reporter = edit->reporter};
    cel_import job = {.repaint = &repaint, .arena = arena};
    cel_status status = apply(edit, &job, file, error);
    return edit->glb_name ? cel_error_in(error, edit->glb_name, status) : status;
}
