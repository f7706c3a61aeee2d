#include "project/scene.h"

#include "base/text.h"
#include "gltf/mapping.h"
#include "os/path.h"

#include <celkit/gltf.h>

#include <strings.h>

#define PICTURE_FILE "picture.png"

constexpr int TURNTABLE_FRAMES = 72;
/* A turntable costs far more than all else of a scene, so a whole disc's must be asked for. */
constexpr int FEW_SCENES = 8;

static cel_status put_picture(cel_export *export, const char *name, int width, int height,
                              cel_bytes png, cel_arena *arena, cel_error *error) {
    cel_gallery_picture picture = {
        .file = name, .width = (uint32_t)width, .height = (uint32_t)height};
    CEL_PUSH(arena, export->pictures, picture, error);
    return export->put(export, name, png, error);
}

static cel_status put_link(cel_export *export, const char *name, cel_bytes content,
                           cel_arena *arena, cel_error *error) {
    CEL_PUSH(arena, export->links, name, error);
    return export->put(export, name, content, error);
}

static cel_status export_scene(const cel_ff9_scene *scene, cel_ff9_pages *pages, cel_export *export,
                               cel_error *error) {
    cel_arena *arena = pages->arena;
    cel_image preview;
    cel_bytes file;
    CEL_TRY(cel_ff9_preview(scene, pages, &preview, error));
    CEL_TRY(cel_png_write(&preview, &pages->memo.encoder, arena, &file, error));
    CEL_TRY(put_picture(export, "preview.png", preview.width, preview.height, file, arena, error));
    cel_writer out = cel_writer_in(arena);
    for (size_t i = 0; scene->tim_count && i < pages->count; i++) {
        const char *name = cel_format(arena, CEL_TEXTURE_FILE, i);
        CEL_NEED(name, error);
        CEL_TRY(cel_ff9_texture_png(pages, i, &out, &file, error));
        CEL_TRY(put_picture(export, name, CEL_PAGE_SIDE, CEL_PAGE_SIDE, file, arena, error));
    }
    /* A project holds no copy of the game, and build has the original. */
    CEL_TRY(cel_glb_make(scene, pages, (cel_bytes){}, &file, error));
    return put_link(export, CEL_MODEL_NAME, file, arena, error);
}

static cel_status put_turntable(const cel_ff9_scene *scene, unsigned threads, cel_export *export,
                                cel_arena *arena, cel_error *error) {
    cel_gallery_picture picture = {
        .file = "preview_turntable.png", .width = 240, .height = 180, .is_animation = true};
    cel_ff9_view view = {(int)picture.width, (int)picture.height, .spin = 1.0 / TURNTABLE_FRAMES,
                         .threads = threads};
    cel_bytes file;
    CEL_TRY(cel_ff9_film(scene, &view, TURNTABLE_FRAMES, CEL_MOVIE_APNG, arena, &file, error));
    CEL_PUSH(arena, export->pictures, picture, error);
    return export->put(export, picture.file, file, error);
}

cel_scene_extras cel_scene_extras_for(const cel_source *source,
                                      const cel_extract_options *options) {
    size_t scenes = 0;
    for (size_t i = 0; i < source->member_count; i++)
        scenes += source->members[i].kind == CEL_KIND_SCENE ||
                  source->members[i].kind == CEL_KIND_GEOMETRY;
    return (cel_scene_extras){options->with_obj, options->with_turntables || scenes <= FEW_SCENES,
                              scenes <= FEW_SCENES ? options->threads : 1};
}

cel_status cel_scene_export(cel_kind kind, cel_bytes content, cel_scene_extras extras,
                            cel_arena *arena, cel_export *export, cel_error *error) {
    if (kind == CEL_KIND_TIM) {
        cel_tim tim;
        cel_bytes png;
        CEL_TRY(cel_tim_read(content, &tim, error));
        CEL_TRY(cel_tim_to_png(&tim, arena, &png, error));
        return put_picture(export, PICTURE_FILE, cel_tim_width(&tim), tim.pixels.rect.height, png,
                           arena, error);
    }
    cel_ff9_scene scene;
    cel_ff9_pages pages;
    CEL_TRY(cel_ff9_scene_read(content, arena, &scene, error));
    CEL_TRY(cel_ff9_pages_open(&scene, arena, &pages, error));
    cel_status status = export_scene(&scene, &pages, export, error);
    cel_ff9_pages_close(&pages);
    CEL_TRY(status);
    if (extras.turntable)
        CEL_TRY(put_turntable(&scene, extras.threads, export, arena, error));
    if (!extras.obj)
        return CEL_OK;
    cel_wavefront files = {.mtl_name = "preview.mtl", .texture_prefix = ""};
    CEL_TRY(cel_wavefront_write(&scene, arena, &files, error));
    CEL_TRY(export->put(export, files.mtl_name, files.mtl, error));
    return put_link(export, "preview.obj", files.obj, arena, error);
}

/* An edit saved under another name would be lost without a word. */
static void report_stray(const cel_edited_file *file, const char *wanted,
                         const cel_reporter *reporter) {
    if (cel_path_has_extension(file->name, "png|glb|gltf|obj"))
        cel_report(reporter, CEL_LEVEL_WARNING, "%s is left out; build reads only %s here",
                   file->path, wanted);
}

static cel_status apply_to_tim(cel_bytes original, const cel_edited_file *files, size_t count,
                               const cel_reporter *reporter, cel_arena *arena, cel_bytes *result,
                               cel_error *error) {
    cel_tim base, tim;
    CEL_TRY(cel_tim_read(original, &base, error));
    tim = base;
    for (const cel_edited_file *file = files; file < files + count; file++) {
        if (strcasecmp(file->name, PICTURE_FILE) == 0)
            CEL_TRY(
                cel_error_in(error, file->path,
                             cel_tim_from_png(file->content, &base, reporter, arena, &tim, error)));
        else
            report_stray(file, PICTURE_FILE, reporter);
    }
    return cel_tim_write(&tim, arena, result, error);
}

/* Importing mends what the game cannot take, but that must wait until the model is edited. */
static cel_status skip_if_unedited(cel_ff9_edit *edit, cel_arena *arena, cel_error *error) {
    cel_ff9_scene scene;
    cel_bytes fresh;
    CEL_TRY(cel_ff9_scene_read(edit->base, arena, &scene, error));
    scene.stored.size = 0;
    CEL_TRY(cel_glb_write(&scene, arena, &fresh, error));
    if (cel_bytes_equal(fresh, edit->glb))
        edit->glb = (cel_bytes){};
    return CEL_OK;
}

cel_status cel_scene_apply(cel_kind kind, cel_bytes original, const cel_edited_file *files,
                           size_t count, bool reencode, cel_color_rule colors,
                           const cel_reporter *reporter, cel_arena *arena, cel_bytes *result,
                           cel_error *error) {
    *result = original;
    if (count == 0 && !reencode)
        return CEL_OK;
    if (kind == CEL_KIND_TIM)
        return apply_to_tim(original, files, count, reporter, arena, result, error);
    cel_ff9_texture_edit *textures;
    CEL_NEW(arena, textures, count, error);
    cel_ff9_edit edit = {.base = original,
                         .textures = textures,
                         .loose_colors = colors != CEL_COLORS_EXACT,
                         .reporter = reporter};
    for (size_t i = 0; i < count; i++) {
        const cel_edited_file *file = &files[i];
        long number =
            strncasecmp(file->name, "texture_", 8) == 0 ? cel_texture_file_number(file->name) : -1;
        if (strcasecmp(file->name, CEL_MODEL_NAME) == 0) {
            edit.glb = file->content;
            edit.glb_name = file->path;
        } else if (number >= 0) {
            textures[edit.texture_count++] =
                (cel_ff9_texture_edit){file->path, (size_t)number, file->content};
        } else {
            report_stray(file, CEL_MODEL_NAME " and texture_NN.png", reporter);
        }
    }
    if (reencode && cel_ff9_scene_check(original, arena, NULL) == CEL_ERROR_REFUSED)
        CEL_TRY(skip_if_unedited(&edit, arena, error));
    return cel_ff9_apply(&edit, arena, result, error);
}
