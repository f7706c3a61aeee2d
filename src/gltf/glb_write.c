#include "ff9/mesh.h"
#include "ff9/motion.h"
#include "gltf/mapping.h"
#include "image/png_attachment.h"
#include "interchange/json_writer.h"

#include <celkit/gltf.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    VERTEX_BUFFER = 34962,
    INDEX_BUFFER = 34963,
    NEAREST = 9728,
    CLAMP = 33071,
};

/* A buffer view, and the accessor of the same number unless it holds an image. */
typedef struct view {
    size_t offset, size, count;
    int components; /* 0 for an image */
    int target;
    bool bounded;
    float low[3], high[3];
} view;

typedef struct material {
    uint8_t page, look;
} material;

typedef struct moving_node {
    size_t node, group;
    bool sky;
} moving_node;

typedef struct glb {
    const cel_ff9_scene *scene;
    cel_ff9_pages *pages;
    cel_json_writer json;
    cel_writer binary;
    CEL_LIST(view) views;
    CEL_LIST(material) materials;
    CEL_LIST(moving_node) moving;
    cel_arena *arena;
} glb;

static void begin_object(glb *job, const char *key) {
    cel_json_begin_object(&job->json, key, CEL_JSON_LINE);
}

static void begin_array(glb *job, const char *key) {
    cel_json_begin_array(&job->json, key, CEL_JSON_LINE);
}

static void end(glb *job, int levels) {
    while (levels-- > 0)
        cel_json_end(&job->json);
}

static void put_number(glb *job, const char *key, size_t value) {
    cel_json_put_int(&job->json, key, (int64_t)value);
}

static void put_floats(glb *job, const char *key, const float *values, int count) {
    begin_array(job, key);
    for (int i = 0; i < count; i++)
        cel_json_put_real(&job->json, NULL, values[i]);
    end(job, 1);
}

/* Ends a view whose bytes are the last in the buffer, and names it in the JSON. */
static cel_status add_view(glb *job, const char *key, view added, cel_error *error) {
    added.size = job->binary.size - added.offset;
    cel_put_padding(&job->binary, 4, 0);
    put_number(job, key, job->views.count);
    CEL_PUSH(job->arena, job->views, added, error);
    return CEL_OK;
}

static cel_status add_floats(glb *job, const char *key, view added, const float *values,
                             cel_error *error) {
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
    return add_view(job, key, added, error);
}

static void store_vector(float to[3], cel_vector from) {
    to[0] = (float)from.x;
    to[1] = (float)from.y;
    to[2] = (float)from.z;
}

static void store_rotation(float to[4], cel_quaternion from) {
    store_vector(to, (cel_vector){from.x, from.y, from.z});
    to[3] = (float)from.w;
}

/* Faces share no vertices, or Blender would drop the back of a two-sided face as a duplicate. */
typedef struct primitive {
    float (*positions)[3], (*uvs)[2], (*colors)[3], (*boosts)[2];
    uint16_t *indices;
    size_t vertex_count, index_count;
    bool boosted;
} primitive;

/* A vertex colour cannot brighten, so the tint above the neutral one rides in a second UV set. */
static void add_face(primitive *mesh, const cel_ff9_object *object, const cel_ff9_face *face) {
    for (size_t half = 0; half + 3 <= face->corner_count; half++) {
        for (size_t c = 0; c < 3; c++)
            mesh->indices[mesh->index_count++] =
                (uint16_t)(mesh->vertex_count + cel_ff9_halves[half][(3 - c) % 3]);
    }
    float color[3];
    int boost[3];
    for (size_t i = 0; i < 3; i++) {
        color[i] = cel_gltf_tint_color(face->tint[i]);
        boost[i] = CEL_MAX(face->tint[i] - CEL_NEUTRAL_TINT, 0);
        mesh->boosted |= boost[i] > 0;
    }
    for (size_t c = 0; c < face->corner_count; c++) {
        size_t at = mesh->vertex_count++;
        cel_ff9_corner corner = face->corners[c];
        store_vector(mesh->positions[at],
                     cel_gltf_point(cel_vector_of(object->vertices[corner.vertex])));
        mesh->uvs[at][0] = (corner.u + 0.5f) / CEL_PAGE_SIDE;
        mesh->uvs[at][1] = (corner.v + 0.5f) / CEL_PAGE_SIDE;
        memcpy(mesh->colors[at], color, sizeof color);
        mesh->boosts[at][0] = (float)(boost[0] + boost[1] * CEL_NEUTRAL_TINT);
        mesh->boosts[at][1] = (float)boost[2];
    }
}

static cel_status put_primitive(glb *job, const primitive *mesh, size_t material_number,
                                cel_error *error) {
    view triples = {.count = mesh->vertex_count, .components = 3, .target = VERTEX_BUFFER};
    view pairs = triples, positions = triples;
    pairs.components = 2;
    positions.bounded = true;
    begin_object(job, NULL);
    begin_object(job, "attributes");
    CEL_TRY(add_floats(job, "POSITION", positions, (const float *)mesh->positions, error));
    CEL_TRY(add_floats(job, "TEXCOORD_0", pairs, (const float *)mesh->uvs, error));
    CEL_TRY(add_floats(job, "COLOR_0", triples, (const float *)mesh->colors, error));
    if (mesh->boosted)
        CEL_TRY(add_floats(job, "TEXCOORD_1", pairs, (const float *)mesh->boosts, error));
    end(job, 1);
    view indices = {job->binary.size, .count = mesh->index_count, .components = 1,
                    .target = INDEX_BUFFER};
    for (size_t i = 0; i < mesh->index_count; i++)
        cel_put_u16(&job->binary, mesh->indices[i]);
    CEL_TRY(add_view(job, "indices", indices, error));
    put_number(job, "material", material_number);
    end(job, 1);
    return CEL_OK;
}

static cel_status find_material(glb *job, const cel_ff9_group *group, const cel_ff9_face *face,
                                uint16_t *number, cel_error *error) {
    material wanted = {
        (uint8_t)cel_ff9_pages_find(job->pages, cel_ff9_page_of(group->textures[face->texture])),
        cel_ff9_look_of(group, face)};
    for (*number = 0; *number < job->materials.count; ++*number) {
        material known = job->materials.items[*number];
        if (known.page == wanted.page && known.look == wanted.look)
            return CEL_OK;
    }
    CEL_PUSH(job->arena, job->materials, wanted, error);
    return CEL_OK;
}

static cel_status put_primitives(glb *job, const cel_ff9_group *group, const cel_ff9_object *object,
                                 cel_error *error) {
    size_t count = object->face_count;
    primitive empty = {0};
    uint16_t *materials;
    CEL_NEW_RAW(job->arena, materials, count, error);
    CEL_NEW_RAW(job->arena, empty.positions, count * 4, error);
    CEL_NEW_RAW(job->arena, empty.uvs, count * 4, error);
    CEL_NEW_RAW(job->arena, empty.colors, count * 4, error);
    CEL_NEW_RAW(job->arena, empty.boosts, count * 4, error);
    CEL_NEW_RAW(job->arena, empty.indices, count * 6, error);
    for (size_t i = 0; i < count; i++)
        CEL_TRY(find_material(job, group, &object->faces[i], &materials[i], error));
    for (size_t number = 0; number < job->materials.count; number++) {
        primitive mesh = empty;
        for (size_t i = 0; i < count; i++) {
            if (materials[i] == number)
                add_face(&mesh, object, &object->faces[i]);
        }
        if (mesh.vertex_count)
            CEL_TRY(put_primitive(job, &mesh, number, error));
    }
    return CEL_OK;
}

static cel_status put_meshes(glb *job, cel_error *error) {
    size_t count = 0;
    for (size_t g = 0; g < job->scene->group_count; g++) {
        const cel_ff9_group *group = &job->scene->groups[g];
        for (size_t i = 0; i < group->object_count; i++) {
            if (group->objects[i].face_count == 0)
                continue;
            if (count++ == 0)
                begin_array(job, "meshes");
            char name[CEL_GLTF_NAME_SIZE];
            cel_gltf_object_name(name, g, i, group->objects[i].layer);
            begin_object(job, NULL);
            cel_json_put_text(&job->json, "name", name);
            begin_array(job, "primitives");
            CEL_TRY(put_primitives(job, group, &group->objects[i], error));
            end(job, 2);
        }
    }
    end(job, count > 0);
    return CEL_OK;
}

static bool spins(const cel_ff9_scene *scene, const cel_ff9_object *object) {
    return object->layer == CEL_FF9_LAYER_SKY && scene->info.sky_speed != 0;
}

/* Lists the nodes from `first` on of the group's spinning objects, or of its others. */
static void put_children(glb *job, const cel_ff9_group *group, bool spinning, size_t first) {
    for (size_t i = 0; i < group->object_count; i++) {
        if (spins(job->scene, &group->objects[i]) == spinning)
            put_number(job, NULL, first + i);
    }
}

/* The objects' nodes, then one that spins the sky if there is need, then the group's own. */
static cel_status put_group_nodes(glb *job, size_t g, size_t *node, size_t *mesh,
                                  cel_error *error) {
    const cel_ff9_group *group = &job->scene->groups[g];
    char name[CEL_GLTF_NAME_SIZE];
    size_t first = *node;
    bool spinning = false;
    for (size_t i = 0; i < group->object_count; i++, ++*node) {
        const cel_ff9_object *object = &group->objects[i];
        spinning |= spins(job->scene, object);
        cel_gltf_object_name(name, g, i, object->layer);
        begin_object(job, NULL);
        cel_json_put_text(&job->json, "name", name);
        if (object->face_count)
            put_number(job, "mesh", (*mesh)++);
        begin_object(job, "extras");
        put_number(job, "layer", object->layer);
        end(job, 2);
    }
    if (spinning) {
        snprintf(name, sizeof name, "group%zu_spin", g);
        begin_object(job, NULL);
        cel_json_put_text(&job->json, "name", name);
        begin_array(job, "children");
        put_children(job, group, true, first);
        end(job, 2);
        CEL_PUSH(job->arena, job->moving, ((moving_node){(*node)++, g, true}), error);
    }
    snprintf(name, sizeof name, "group%zu", g);
    begin_object(job, NULL);
    cel_json_put_text(&job->json, "name", name);
    if (g > 0) {
        cel_stance stance = cel_gltf_stance(cel_ff9_group_stance(job->scene, g, 0));
        float values[4];
        store_vector(values, stance.position);
        put_floats(job, "translation", values, 3);
        store_rotation(values, stance.rotation);
        put_floats(job, "rotation", values, 4);
    }
    if (group->object_count) {
        begin_array(job, "children");
        put_children(job, group, false, first);
        if (spinning)
            put_number(job, NULL, *node - 1);
        end(job, 1);
    }
    end(job, 1);
    if (cel_ff9_group_moves(job->scene, g))
        CEL_PUSH(job->arena, job->moving, ((moving_node){*node, g, false}), error);
    return CEL_OK;
}

static cel_status put_nodes(glb *job, cel_error *error) {
    size_t *roots;
    CEL_NEW(job->arena, roots, job->scene->group_count, error);
    begin_array(job, "nodes");
    for (size_t g = 0, node = 0, mesh = 0; g < job->scene->group_count; roots[g++] = node++)
        CEL_TRY(put_group_nodes(job, g, &node, &mesh, error));
    end(job, 1);
    put_number(job, "scene", 0);
    begin_array(job, "scenes");
    begin_object(job, NULL);
    begin_array(job, "nodes");
    for (size_t g = 0; g < job->scene->group_count; g++)
        put_number(job, NULL, roots[g]);
    end(job, 3);
    return CEL_OK;
}

/* A prop gets a key on every game frame and two samplers; the sky, eight keys a turn and one. */
static cel_status put_samplers(glb *job, moving_node moving, double frames, cel_error *error) {
    double turns = frames * abs(job->scene->info.sky_speed) / CEL_FF9_SKY_STEPS;
    size_t count = 1 + (moving.sky ? (size_t)(turns * 8) + 1 : CEL_FF9_MOTION_FRAMES);
    float *times, *values[2];
    CEL_NEW_RAW(job->arena, times, count, error);
    CEL_NEW_RAW(job->arena, values[0], count * 4, error);
    CEL_NEW_RAW(job->arena, values[1], count * 3, error);
    for (size_t i = 0; i < count; i++) {
        double frame = frames * (double)i / (double)(count - 1);
        cel_stance stance =
            cel_gltf_stance(moving.sky ? cel_ff9_sky_stance(job->scene, frame)
                                       : cel_ff9_group_stance(job->scene, moving.group, (int)i));
        times[i] = (float)(frame / CEL_FF9_FRAMES_PER_SECOND);
        store_rotation(values[0] + i * 4, stance.rotation);
        store_vector(values[1] + i * 3, stance.position);
    }
    for (int path = 0; path < (moving.sky ? 1 : 2); path++) {
        begin_object(job, NULL);
        CEL_TRY(add_floats(job, "input", (view){.count = count, .components = 1, .bounded = true},
                           times, error));
        CEL_TRY(add_floats(job, "output", (view){.count = count, .components = 4 - path},
                           values[path], error));
        end(job, 1);
    }
    return CEL_OK;
}

/* It is one animation, so that viewers play it all: a turn of the sky, or a round of the props. */
static cel_status put_animation(glb *job, cel_error *error) {
    double frames = (double)CEL_FF9_SKY_STEPS / CEL_MAX(abs(job->scene->info.sky_speed), 1);
    begin_array(job, "animations");
    begin_object(job, NULL);
    cel_json_put_text(&job->json, "name", "motion");
    begin_array(job, "channels");
    for (size_t i = 0, sampler = 0; i < job->moving.count; i++) {
        moving_node moving = job->moving.items[i];
        frames = moving.sky ? frames : CEL_FF9_MOTION_FRAMES;
        for (int path = 0; path < (moving.sky ? 1 : 2); path++) {
            begin_object(job, NULL);
            put_number(job, "sampler", sampler++);
            begin_object(job, "target");
            put_number(job, "node", moving.node);
            cel_json_put_text(&job->json, "path", path ? "translation" : "rotation");
            end(job, 2);
        }
    }
    end(job, 1);
    begin_array(job, "samplers");
    for (size_t i = 0; i < job->moving.count; i++)
        CEL_TRY(put_samplers(job, job->moving.items[i], frames, error));
    end(job, 3);
    return CEL_OK;
}

static void put_material(glb *job, size_t number) {
    material shown = job->materials.items[number];
    bool opaque = shown.look == CEL_BLEND_NONE;
    char name[CEL_GLTF_NAME_SIZE];
    cel_gltf_texture_name(name, job->scene->file_id, shown.page, shown.look);
    begin_object(job, NULL);
    cel_json_put_text(&job->json, "name", name);
    cel_json_put_text(&job->json, "alphaMode", opaque ? "MASK" : "BLEND");
    begin_object(job, "pbrMetallicRoughness");
    put_number(job, "metallicFactor", 0);
    if (shown.look == CEL_BLEND_SUBTRACT)
        put_floats(job, "baseColorFactor", (const float[]){0, 0, 0, 1}, 4);
    begin_object(job, "baseColorTexture");
    put_number(job, "index", number);
    end(job, 2);
    begin_object(job, "extensions");
    begin_object(job, "KHR_materials_unlit");
    end(job, 2);
    begin_object(job, "extras");
    cel_json_put_text(&job->json, "blend", cel_ff9_look_name(shown.look));
    end(job, 2);
}

/* Each material has the texture and the image of its own number. */
static cel_status put_materials(glb *job, cel_bytes original, cel_error *error) {
    begin_array(job, "extensionsUsed");
    cel_json_put_text(&job->json, NULL, "KHR_materials_unlit");
    end(job, 1);
    begin_array(job, "materials");
    for (size_t i = 0; i < job->materials.count; i++)
        put_material(job, i);
    end(job, 1);
    begin_array(job, "samplers");
    begin_object(job, NULL);
    put_number(job, "magFilter", NEAREST);
    put_number(job, "minFilter", NEAREST);
    put_number(job, "wrapS", CLAMP);
    put_number(job, "wrapT", CLAMP);
    end(job, 2);
    begin_array(job, "textures");
    for (size_t i = 0; i < job->materials.count; i++) {
        begin_object(job, NULL);
        put_number(job, "sampler", 0);
        put_number(job, "source", i);
        end(job, 1);
    }
    end(job, 1);
    begin_array(job, "images");
    for (size_t i = 0; i < job->materials.count; i++) {
        material shown = job->materials.items[i];
        char name[CEL_GLTF_NAME_SIZE];
        cel_gltf_texture_name(name, job->scene->file_id, shown.page, shown.look);
        cel_bytes png;
        CEL_TRY(
            cel_ff9_page_png(job->pages, shown.page, job->pages->shown, shown.look, &png, error));
        /* Blender passes on an unedited image as it is, which it does with nothing else. */
        if (i == 0 && original.size)
            CEL_TRY(cel_png_attach(original, job->arena, &png, error));
        begin_object(job, NULL);
        cel_json_put_text(&job->json, "name", name);
        cel_json_put_text(&job->json, "mimeType", "image/png");
        cel_put_bytes(&job->binary, png);
        CEL_TRY(add_view(job, "bufferView", (view){.offset = job->binary.size - png.size}, error));
        end(job, 1);
    }
    end(job, 1);
    return CEL_OK;
}

static void put_buffer(glb *job) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    const view *views = job->views.items;
    begin_array(job, "accessors");
    for (size_t i = 0; i < job->views.count && views[i].components; i++) {
        begin_object(job, NULL);
        put_number(job, "bufferView", i);
        put_number(job, "componentType",
                   views[i].target == INDEX_BUFFER ? CEL_GLTF_U16 : CEL_GLTF_FLOAT);
        put_number(job, "count", views[i].count);
        cel_json_put_text(&job->json, "type", types[views[i].components]);
        if (views[i].bounded) {
            put_floats(job, "min", views[i].low, views[i].components);
            put_floats(job, "max", views[i].high, views[i].components);
        }
        end(job, 1);
    }
    end(job, 1);
    begin_array(job, "bufferViews");
    for (size_t i = 0; i < job->views.count; i++) {
        begin_object(job, NULL);
        put_number(job, "buffer", 0);
        put_number(job, "byteOffset", views[i].offset);
        put_number(job, "byteLength", views[i].size);
        if (views[i].target)
            put_number(job, "target", (size_t)views[i].target);
        end(job, 1);
    }
    end(job, 1);
    begin_array(job, "buffers");
    begin_object(job, NULL);
    put_number(job, "byteLength", job->binary.size);
    end(job, 2);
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
    glb job = {scene, pages, cel_json_writer_in(arena, CEL_JSON_COMPACT), cel_writer_in(arena),
               .arena = arena};
    begin_object(&job, NULL);
    begin_object(&job, "asset");
    cel_json_put_text(&job.json, "version", "2.0");
    cel_json_put_text(&job.json, "generator", "celkit");
    end(&job, 1);
    CEL_TRY(put_nodes(&job, error));
    CEL_TRY(put_meshes(&job, error));
    if (job.moving.count)
        CEL_TRY(put_animation(&job, error));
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
