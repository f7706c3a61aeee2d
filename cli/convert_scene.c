/* The convert command's battle scenes and TIMs. */
#include "conversion.h"

#include "gltf/mapping.h"
#include "os/path.h"
#include "project/output.h"

#include <celkit/edit.h>
#include <celkit/file.h>
#include <celkit/gltf.h>

/* A scene that the game cannot take is still converted, since that is the way to mend it. */
static cel_status read_scene(const cli_conversion *job, cel_ff9_scene *scene, cel_error *error) {
    cli_call *call = job->call;
    CEL_TRY(cel_ff9_scene_read(job->content, call->arena, scene, error));
    cel_error problem;
    if (cel_error_in(&problem, call->operands[0],
                     cel_ff9_scene_check(job->content, call->arena, &problem)) != CEL_OK)
        cel_report_error(&call->reporter, CEL_LEVEL_WARNING, &problem);
    return CEL_OK;
}

cel_status cli_scene_to_glb(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    cel_ff9_scene scene;
    CEL_TRY(read_scene(job, &scene, error));
    return cel_glb_write(&scene, job->call->arena, file, error);
}

cel_status cli_scene_to_obj(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    cel_arena *arena = job->call->arena;
    int stem = (int)cel_path_stem_length(job->output);
    const char *mtl = cel_format(arena, "%.*s.mtl", stem, job->output);
    const char *prefix = cel_format(arena, "%.*s_", stem, job->output);
    CEL_NEED(mtl && prefix, error);
    cel_ff9_scene scene;
    cel_wavefront files = {.mtl_name = cel_path_name(mtl), .texture_prefix = cel_path_name(prefix)};
    cel_bytes *pngs;
    size_t count;
    CEL_TRY(read_scene(job, &scene, error));
    CEL_TRY(cel_wavefront_write(&scene, arena, &files, error));
    CEL_TRY(cel_ff9_textures_write(&scene, arena, &pngs, &count, error));
    for (size_t i = 0; i < count; i++) {
        const char *path = cel_format(arena, "%s" CEL_TEXTURE_FILE, prefix, i);
        CEL_NEED(path, error);
        CEL_TRY(cel_file_write(path, pngs[i], error));
    }
    *file = files.obj;
    return cel_file_write(mtl, files.mtl, error);
}

/* From --texture, or else from the name of the picture. */
static cel_status texture_number(const cli_conversion *job, const char *png, size_t *number,
                                 cel_error *error) {
    int named = (int)cel_texture_file_number(png);
    CEL_TRY(cli_integer(job->call, "texture", 0, CEL_FF9_MOST_PAGES - 1, &named, error));
    *number = (size_t)named;
    if (named < 0)
        return CLI_MISUSE(
            job->call, error,
            "say which texture with --texture N; 'celkit render' draws the whole scene");
    return CEL_OK;
}

cel_status cli_scene_to_png(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    cel_ff9_scene scene;
    cel_bytes *pngs;
    size_t number, count;
    CEL_TRY(texture_number(job, job->output, &number, error));
    CEL_TRY(read_scene(job, &scene, error));
    CEL_TRY(cel_ff9_textures_write(&scene, job->call->arena, &pngs, &count, error));
    if (number >= count)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "the scene has only %zu texture%s, numbered from 0", count,
                        cel_plural(count));
    *file = pngs[number];
    return CEL_OK;
}

static cel_status apply(const cli_conversion *job, cel_ff9_edit edit, cel_bytes *file,
                        cel_error *error) {
    int colors = CEL_COLORS_EXACT;
    CEL_TRY(cli_choice(job->call, "colors", &colors, error));
    edit.base = job->base.content;
    edit.loose_colors = colors != CEL_COLORS_EXACT;
    edit.reporter = &job->call->reporter;
    return cel_ff9_apply(&edit, job->call->arena, file, error);
}

cel_status cli_scene_from_glb(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    CEL_TRY(apply(job, (cel_ff9_edit){.glb = job->content}, file, error));
    if (job->kind != CEL_KIND_GEOMETRY)
        return CEL_OK;
    cel_ff9_scene scene;
    CEL_TRY(cel_ff9_scene_read(*file, job->call->arena, &scene, error));
    scene.stored.size = scene.bare ? scene.stored.size : 0;
    scene.bare = true;
    return cel_ff9_scene_write(&scene, job->call->arena, file, error);
}

cel_status cli_scene_from_png(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    cel_ff9_texture_edit texture = {.name = job->call->operands[0], .png = job->content};
    if (job->base.kind == CEL_KIND_UNKNOWN)
        return CLI_MISUSE(job->call, error,
                          "name the scene that the texture goes into with --base");
    CEL_TRY(texture_number(job, texture.name, &texture.number, error));
    return apply(job, (cel_ff9_edit){.textures = &texture, .texture_count = 1}, file, error);
}

cel_status cli_tim_to_png(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    cel_tim tim;
    CEL_TRY(cel_tim_read(job->content, &tim, error));
    return cel_tim_to_png(&tim, job->call->arena, file, error);
}

cel_status cli_tim_from_png(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    cli_call *call = job->call;
    cel_tim base, tim;
    bool has_base = job->base.kind != CEL_KIND_UNKNOWN;
    if (has_base)
        CEL_TRY(cel_error_in(error, cli_value(call, "base"),
                             cel_tim_read(job->base.content, &base, error)));
    CEL_TRY(cel_tim_from_png(job->content, has_base ? &base : NULL, &call->reporter, call->arena,
                             &tim, error));
    return cel_tim_write(&tim, call->arena, file, error);
}

static cel_status write_disc(cli_call *call, const cel_source *source, cel_bytes scene,
                             cel_error *error) {
    cel_repacking repacking;
    CEL_TRY(cel_repacking_begin(source, call->arena, &repacking, error));
    cel_repacking_replace(&repacking, source->focus, scene);
    CEL_TRY(cel_repacking_finish(&repacking, error));
    cel_guarded guarded = {.project = call->operands[0], .recorded_source = source->state->path};
    cel_parallel how = {.arena = call->arena, .reporter = &call->reporter};
    return cel_output_build(&repacking, call->operands[1], &guarded, &how, error);
}

cel_status cli_scene_onto_disc(cli_call *call, cel_bytes scene, bool *done, cel_error *error) {
    const char *base = cli_value(call, "base");
    bool named_disc = cel_path_has_extension(call->operands[1], "bin|cue|iso|img");
    *done = false;
    if (!base || !named_disc || !strchr(base, '#') || !cel_ff9_scene_matches(scene))
        return CEL_OK;
    cel_source source;
    cel_status status = cel_source_open(base, NULL, call->arena, &source, error);
    *done = status == CEL_OK && source.focus != 0 && !source.state->is_lone;
    if (*done)
        status = write_disc(call, &source, scene, error);
    cel_source_close(&source);
    return status;
}
