#include "gltf/glb_write.h"

#include "image/png_attachment.h"

#include <celkit/gltf.h>

enum {
    NEAREST = 9728,
    CLAMP = 33071,
};

void cel_glb_put_floats(cel_glb_writer *job, const char *key, const float *values, int count) {
    cel_glb_begin_array(job, key);
    for (int i = 0; i < count; i++) {
        /* Most are whole units of the game, which need no search for their shortest digits. */
        int32_t units = (int32_t)(values[i] * CEL_GLTF_UNITS);
        if ((float)units == values[i] * CEL_GLTF_UNITS)
            cel_json_put_fixed(&job->json, NULL, units, CEL_GLTF_UNITS);
        else
            cel_json_put_real(&job->json, NULL, values[i]);
    }
    cel_glb_end(job, 1);
}

cel_status cel_glb_add_view(cel_glb_writer *job, const char *key, cel_glb_span added,
                            cel_error *error) {
    added.size = job->binary.size - added.offset;
    cel_put_padding(&job->binary, 4, 0);
    cel_glb_put_number(job, key, job->views.count);
    CEL_PUSH(job->arena, job->views, added, error);
    return CEL_OK;
}

cel_status cel_glb_add_floats(cel_glb_writer *job, const char *key, cel_glb_span added,
                              const float *values, cel_error *error) {
    size_t components = (size_t)added.components, count = added.count * components;
    added.offset = job->binary.size;
    uint8_t *bytes = cel_put_space(&job->binary, count * 4);
    CEL_NEED(bytes, error);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], 4);
        cel_store32(bytes + i * 4, bits);
    }
    for (size_t c = 0; added.bounded && c < components; c++) {
        added.low[c] = added.high[c] = values[c];
        for (size_t i = c; i < count; i += components) {
            added.low[c] = CEL_MIN(added.low[c], values[i]);
            added.high[c] = CEL_MAX(added.high[c], values[i]);
        }
    }
    return cel_glb_add_view(job, key, added, error);
}

static void put_material(cel_glb_writer *job, size_t number) {
    cel_glb_material shown = job->materials.items[number];
    bool opaque = shown.look == CEL_BLEND_NONE;
    char name[CEL_GLTF_NAME_SIZE];
    cel_gltf_texture_name(name, job->scene->file_id, shown.page, shown.look);
    cel_glb_begin_object(job, NULL);
    cel_json_put_text(&job->json, "name", name);
    cel_json_put_text(&job->json, "alphaMode", opaque ? "MASK" : "BLEND");
    cel_glb_begin_object(job, "pbrMetallicRoughness");
    cel_glb_put_number(job, "metallicFactor", 0);
    if (shown.look == CEL_BLEND_SUBTRACT)
        cel_glb_put_floats(job, "baseColorFactor", (const float[]){0, 0, 0, 1}, 4);
    cel_glb_begin_object(job, "baseColorTexture");
    cel_glb_put_number(job, "index", number);
    cel_glb_end(job, 2);
    cel_glb_begin_object(job, "extensions");
    cel_glb_begin_object(job, "KHR_materials_unlit");
    cel_glb_end(job, 2);
    cel_glb_begin_object(job, "extras");
    cel_json_put_text(&job->json, "blend", cel_ff9_look_name(shown.look));
    cel_glb_end(job, 2);
}

/* Each material has the texture and the image of its own number. */
static cel_status put_materials(cel_glb_writer *job, cel_bytes original, cel_error *error) {
    cel_glb_begin_array(job, "extensionsUsed");
    cel_json_put_text(&job->json, NULL, "KHR_materials_unlit");
    cel_glb_end(job, 1);
    cel_glb_begin_array(job, "materials");
    for (size_t i = 0; i < job->materials.count; i++)
        put_material(job, i);
    cel_glb_end(job, 1);
    cel_glb_begin_array(job, "samplers");
    cel_glb_begin_object(job, NULL);
    cel_glb_put_number(job, "magFilter", NEAREST);
    cel_glb_put_number(job, "minFilter", NEAREST);
    cel_glb_put_number(job, "wrapS", CLAMP);
    cel_glb_put_number(job, "wrapT", CLAMP);
    cel_glb_end(job, 2);
    cel_glb_begin_array(job, "textures");
    for (size_t i = 0; i < job->materials.count; i++) {
        cel_glb_begin_object(job, NULL);
        cel_glb_put_number(job, "sampler", 0);
        cel_glb_put_number(job, "source", i);
        cel_glb_end(job, 1);
    }
    cel_glb_end(job, 1);
    cel_writer_reserve(&job->binary, job->materials.count * (CEL_PAGE_TEXELS + 2048));
    cel_glb_begin_array(job, "images");
    for (size_t i = 0; i < job->materials.count; i++) {
        cel_glb_material shown = job->materials.items[i];
        char name[CEL_GLTF_NAME_SIZE];
        cel_gltf_texture_name(name, job->scene->file_id, shown.page, shown.look);
        cel_glb_span image = {.offset = job->binary.size};
        CEL_TRY(cel_ff9_page_put(job->pages, shown.page, job->pages->shown, shown.look,
                                 &job->binary, error));
        /* Blender passes on an unedited image as it is, which it does with nothing else. */
        if (i == 0 && original.size)
            CEL_TRY(cel_png_attach(original, &job->binary, error));
        cel_glb_begin_object(job, NULL);
        cel_json_put_text(&job->json, "name", name);
        cel_json_put_text(&job->json, "mimeType", "image/png");
        CEL_TRY(cel_glb_add_view(job, "bufferView", image, error));
        cel_glb_end(job, 1);
    }
    cel_glb_end(job, 1);
    return CEL_OK;
}

static void put_buffer(cel_glb_writer *job) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    const cel_glb_span *views = job->views.items;
    cel_glb_begin_array(job, "accessors");
    for (size_t i = 0; i < job->views.count && views[i].components; i++) {
        cel_glb_begin_object(job, NULL);
        cel_glb_put_number(job, "bufferView", i);
        cel_glb_put_number(job, "componentType",
                           views[i].target == CEL_GLTF_INDEX_BUFFER ? CEL_GLTF_U16
                                                                    : CEL_GLTF_FLOAT);
        cel_glb_put_number(job, "count", views[i].count);
        cel_json_put_text(&job->json, "type", types[views[i].components]);
        if (views[i].bounded) {
            cel_glb_put_floats(job, "min", views[i].low, views[i].components);
            cel_glb_put_floats(job, "max", views[i].high, views[i].components);
        }
        cel_glb_end(job, 1);
    }
    cel_glb_end(job, 1);
    cel_glb_begin_array(job, "bufferViews");
    for (size_t i = 0; i < job->views.count; i++) {
        cel_glb_begin_object(job, NULL);
        cel_glb_put_number(job, "buffer", 0);
        cel_glb_put_number(job, "byteOffset", views[i].offset);
        cel_glb_put_number(job, "byteLength", views[i].size);
        if (views[i].target)
            cel_glb_put_number(job, "target", (size_t)views[i].target);
        cel_glb_end(job, 1);
    }
    cel_glb_end(job, 1);
    cel_glb_begin_array(job, "buffers");
    cel_glb_begin_object(job, NULL);
    cel_glb_put_number(job, "byteLength", job->binary.size);
    cel_glb_end(job, 2);
}

static void put_chunk(cel_writer *out, uint32_t type, cel_bytes body) {
    cel_put_u32(out, cel_round_up(body.size, 4));
    cel_put_u32(out, type);
    cel_put_bytes(out, body);
    cel_put_padding(out, 4, ' ');
}

cel_status cel_glb_make(const cel_ff9_scene *scene, cel_ff9_pages *pages, cel_bytes original,
                        cel_bytes *file, cel_error *error) {
    cel_arena *arena = pages->arena;
    cel_glb_writer job = {scene, pages, cel_json_writer_in(arena, CEL_JSON_COMPACT),
                          cel_writer_in(arena), .arena = arena};
    cel_glb_begin_object(&job, NULL);
    cel_glb_begin_object(&job, "asset");
    cel_json_put_text(&job.json, "version", "2.0");
    cel_json_put_text(&job.json, "generator", "celkit");
    cel_glb_end(&job, 1);
    CEL_TRY(cel_glb_put_nodes(&job, error));
    CEL_TRY(cel_glb_put_meshes(&job, error));
    if (job.moving.count)
        CEL_TRY(cel_glb_put_animation(&job, error));
    if (job.materials.count)
        CEL_TRY(put_materials(&job, original, error));
    if (job.views.count)
        put_buffer(&job);
    cel_bytes json, binary;
    CEL_TRY(cel_json_finish(&job.json, &json, error));
    CEL_TRY(cel_writer_finish(&job.binary, &binary, error));
    cel_writer out = cel_writer_in(arena);
    cel_writer_reserve(&out, json.size + binary.size + 32);
    cel_put_u32(&out, CEL_GLB_MAGIC);
    cel_put_u32(&out, 2);
    cel_put_u32(&out, 0);
    put_chunk(&out, CEL_GLB_JSON, json);
    if (binary.size)
        put_chunk(&out, CEL_GLB_BINARY, binary);
    cel_patch_u32(&out, 8, out.size);
    return cel_writer_finish(&out, file, error);
}

cel_status cel_glb_write(const cel_ff9_scene *scene, cel_arena *arena, cel_bytes *file,
                         cel_error *error) {
    cel_ff9_pages pages;
    CEL_TRY(cel_ff9_pages_open(scene, arena, &pages, error));
    cel_status status = cel_glb_make(scene, &pages, scene->stored, file, error);
    cel_ff9_pages_close(&pages);
    return status;
}
