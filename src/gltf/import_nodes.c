/* From a model's tree of nodes to the parts of the scene's groups. */
#include "base/text.h"
#include "ff9/motion.h"
#include "gltf/import.h"
#include "gltf/mapping.h"

#include <celkit/limits.h>

#include <math.h>

/* Well above the error of a float, and below half of the game's unit. */
constexpr double SLACK = 0.001;

/* What a node hands down. */
typedef struct lineage {
    cel_frame3 frame;
    long group, layer; /* -1 until a name says */
    unsigned depth;
} lineage;

static bool has_face_at(const cel_ff9_object *object, const cel_ff9_triangle *triangle) {
    for (size_t i = 0; i < object->face_count; i++) {
        unsigned found = 0;
        for (size_t c = 0; c < object->faces[i].corner_count; c++) {
            for (size_t k = 0; k < 3; k++)
                found |= (unsigned)cel_ff9_vertex_equal(
                             object->vertices[object->faces[i].corners[c].vertex],
                             triangle->corners[k].at)
                         << k;
        }
        if (found == 7)
            return true;
    }
    return false;
}

static const cel_ff9_object *find_by_face(const cel_ff9_group *group,
                                          const cel_ff9_triangle *triangle) {
    for (size_t i = 0; i < group->object_count; i++) {
        if (has_face_at(&group->objects[i], triangle))
            return &group->objects[i];
    }
    return NULL;
}

/* By its name or, when it was renamed, by a face that is still in its place. */
static const cel_ff9_object *find_original(const cel_ff9_group *group, const char *name,
                                           const cel_ff9_part *part) {
    bool same_group = cel_gltf_take_number(&name, "group") == (long)part->group;
    long number = same_group ? cel_gltf_take_number(&name, "_object") : -1;
    if (number >= 0 && (size_t)number < group->object_count)
        return &group->objects[number];
    return find_by_face(group, &part->triangles[0]);
}

/* The name decides, unless a custom property was set to something other than it began as. */
static uint16_t layer_of(const cel_json *node, const cel_ff9_object *original, long named) {
    const cel_json *extras = cel_json_find(node, "extras");
    long first = original ? original->layer : -1, set = first;
    if (extras && extras->type == CEL_JSON_OBJECT)
        set = (long)cel_json_int(cel_json_find(extras, "layer"), 0, UINT16_MAX, first);
    return (uint16_t)(set != first ? set
                      : named >= 0 ? named
                      : original   ? first
                                   : CEL_FF9_LAYER_PROPS);
}

/* Where the game's code puts a group, in the model's space. */
static cel_frame3 place_of(const cel_ff9_scene *scene, size_t group, int frame) {
    return cel_frame3_of(cel_gltf_stance(cel_ff9_group_stance(scene, group, frame)));
}

static double distance(cel_vector a, cel_vector b) {
    cel_vector step = cel_vector_add(a, b, -1);
    return sqrt(cel_vector_dot(step, step));
}

/* A prop whose names are gone still stands in its place, with its corners where they were. */
static size_t guess_group(const cel_import *job, const cel_json *node, cel_vector origin) {
    const cel_ff9_scene *scene = job->repaint->scene;
    cel_ff9_triangle first;
    if (scene->group_count == 1 || !cel_import_first_triangle(job, node, &first))
        return 0;
    for (size_t g = 0; g < scene->group_count; g++) {
        if (distance(origin, place_of(scene, g, 0).origin) < 1 &&
            find_by_face(&scene->groups[g], &first))
            return g;
    }
    return 0;
}

static cel_status read_mesh(cel_import *job, const cel_json *node, lineage line, cel_error *error) {
    const cel_ff9_scene *scene = job->repaint->scene;
    const char *name = cel_glb_name(node);
    cel_ff9_part part = {.group = line.group < 0 ? guess_group(job, node, line.frame.origin)
                                                 : (size_t)line.group};
    cel_frame3 frame =
        cel_frame3_chain(cel_frame3_undo(place_of(scene, part.group, 0)), line.frame);
    CEL_TRY(cel_import_mesh(job, node, frame, &part, error));
    if (part.triangle_count == 0)
        return CEL_OK;
    if (part.group >= scene->group_count)
        return CEL_FAIL(
            error, CEL_ERROR_REFUSED,
            "\"%.60s\" is in group %zu, but the scene's last is %zu, and only the game's code "
            "can place another",
            name, part.group, scene->group_count - 1);
    part.original = find_original(&scene->groups[part.group], name, &part);
    part.layer = layer_of(node, part.original, line.layer);
    CEL_PUSH(job->arena, job->parts, part, error);
    return CEL_OK;
}

static cel_frame3 local_frame(const cel_json *node) {
    double m[16], move[3] = {}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (cel_json_array(cel_json_find(node, "matrix"), 16, 16)) {
        cel_glb_numbers(cel_json_find(node, "matrix"), m, 16);
        return (cel_frame3){
            {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }
    cel_glb_numbers(cel_json_find(node, "translation"), move, 3);
    cel_glb_numbers(cel_json_find(node, "rotation"), turn, 4);
    cel_glb_numbers(cel_json_find(node, "scale"), scale, 3);
    cel_stance stance = {{turn[0], turn[1], turn[2], turn[3]}, {move[0], move[1], move[2]}};
    return cel_frame3_chain(
        cel_frame3_of(stance),
        (cel_frame3){{scale[0], 0, 0}, {0, scale[1], 0}, {0, 0, scale[2]}, {0, 0, 0}});
}

static double rotation_distance(cel_frame3 a, cel_frame3 b) {
    return hypot(distance(a.x, b.x), hypot(distance(a.y, b.y), distance(a.z, b.z)));
}

/* Splits a node's frame into the scale that comes first, and the rest. */
static cel_frame3 take_scale(cel_frame3 *frame) {
    cel_vector zero = {};
    double sign = cel_vector_volume(frame->x, frame->y, frame->z) < 0 ? -1 : 1;
    cel_frame3 scale = {.x.x = distance(frame->x, zero) * sign,
                        .y.y = distance(frame->y, zero),
                        .z.z = distance(frame->z, zero)};
    *frame = (cel_frame3){cel_vector_scale(cel_vector_unit(frame->x), sign),
                          cel_vector_unit(frame->y), cel_vector_unit(frame->z), frame->origin};
    return scale;
}

static void take_rotation(cel_frame3 *frame, cel_frame3 from) {
    from.origin = frame->origin;
    *frame = from;
}

/*
 * What the game moves may have been saved at any moment of its motion. These two take that back,
 * and leave what the modeller did to the node.
 */
static cel_frame3 rewind_sky(cel_frame3 saved) {
    cel_frame3 scale = take_scale(&saved);
    if (distance(saved.y, CEL_FRAME3_IDENTITY.y) < SLACK)
        take_rotation(&saved, CEL_FRAME3_IDENTITY);
    return cel_frame3_chain(saved, scale);
}

static cel_frame3 rewind_prop(const cel_import *job, size_t group, cel_frame3 saved) {
    const cel_ff9_scene *scene = job->repaint->scene;
    cel_frame3 scale = take_scale(&saved), start = place_of(scene, group, 0), from = start;
    bool on_path = false, turned_by_game = false;
    for (int frame = 1; frame <= CEL_FF9_MOTION_FRAMES && !(on_path && turned_by_game); frame++) {
        cel_frame3 to = place_of(scene, group, frame);
        on_path |= distance(saved.origin, from.origin) <= distance(from.origin, to.origin) + SLACK;
        turned_by_game |= rotation_distance(saved, from) <= rotation_distance(from, to) + SLACK;
        from = to;
    }
    if (turned_by_game)
        take_rotation(&saved, start);
    if (on_path)
        saved.origin = start.origin;
    else
        cel_report(job->repaint->reporter, CEL_LEVEL_WARNING,
                   "the game's code places \"group%zu\", so its faces were moved instead; if it "
                   "turns, it does so around its old place",
                   group);
    return cel_frame3_chain(saved, scale);
}

static cel_status read_nodes(cel_import *job, const cel_json *indices, lineage above,
                             cel_error *error) {
    const cel_ff9_scene *scene = job->repaint->scene;
    for (size_t i = 0; i < cel_json_array(indices, 0, SIZE_MAX); i++) {
        const cel_json *node = cel_glb_follow(&job->glb, "nodes", &indices->items[i]);
        const char *name = cel_glb_name(node), *rest = name;
        long group = cel_gltf_take_number(&rest, "group"), layer = cel_gltf_named_layer(name);
        lineage line = {local_frame(node), above.group < 0 ? group : above.group,
                        layer < 0 ? above.layer : layer, above.depth + 1};
        if (group >= 0 && cel_gltf_name_ends(rest, "_spin")) {
            line.frame = rewind_sky(line.frame);
            line.layer = CEL_FF9_LAYER_SKY;
        } else if (group >= 0 && cel_gltf_name_ends(rest, "") &&
                   cel_ff9_group_moves(scene, (size_t)group)) {
            line.frame = rewind_prop(job, (size_t)group, line.frame);
        }
        line.frame = cel_frame3_chain(above.frame, line.frame);
        CEL_TRY(cel_json_status(job->glb.root));
        CEL_TRY(read_mesh(job, node, line, error));
        if (++job->node_count > CEL_IMPORT_MOST_NODES || line.depth > CEL_LIMIT_NESTING)
            return CEL_FAIL(error, CEL_ERROR_LIMIT,
                            "the model is past the limit of %d nodes and primitives, %u deep",
                            CEL_IMPORT_MOST_NODES, CEL_LIMIT_NESTING);
        CEL_TRY(read_nodes(job, cel_json_find(node, "children"), line, error));
    }
    return cel_json_status(job->glb.root);
}

static cel_status add_old_tint(cel_import *job, const uint8_t tint[3], cel_error *error) {
    cel_import_tint_key *key;
    CEL_NEW_RAW(job->arena, key, 1, error);
    *key = cel_import_key_of(tint);
    return cel_table_set(&job->old_tints, key->text, 0, job->arena, error);
}

static cel_status list_old_tints(cel_import *job, cel_error *error) {
    const cel_ff9_scene *scene = job->repaint->scene;
    for (const cel_ff9_group *group = scene->groups; group < scene->groups + scene->group_count;
         group++) {
        for (size_t i = 0; i < group->object_count; i++) {
            for (size_t f = 0; f < group->objects[i].face_count; f++)
                CEL_TRY(add_old_tint(job, group->objects[i].faces[f].tint, error));
        }
    }
    return CEL_OK;
}

cel_status cel_import_nodes(cel_import *job, cel_error *error) {
    const cel_json *scenes = cel_glb_list(&job->glb, "scenes");
    const cel_json *scene =
        cel_glb_follow(&job->glb, "scenes", cel_json_find(job->glb.root, "scene"));
    const char *generator =
        cel_json_text(cel_json_find(cel_json_find(job->glb.root, "asset"), "generator"), "");
    if (strstr(generator, "Blender I/O v3.4."))
        CEL_TRY(list_old_tints(job, error));
    scene = scene || !scenes ? scene : scenes->items;
    CEL_TRY(read_nodes(job, cel_json_find(scene, "nodes"),
                       (lineage){CEL_FRAME3_IDENTITY, -1, -1, 0}, error));
    if (job->shuffled_count)
        cel_report(job->repaint->reporter, CEL_LEVEL_WARNING,
                   "%zu triangles keep their tints, since Blender 3.4 exports the vertex colours "
                   "of merged vertices in the wrong order",
                   job->shuffled_count);
    /* A quad takes 20 bytes, and its vertices 6 or more. */
    size_t most = CEL_FF9_MOST_RESIDENT_BYTES / 26 * 2;
    if (job->triangle_count > CEL_IMPORT_MOST_TRIANGLES)
        return CEL_FAIL(
            error, CEL_ERROR_REFUSED,
            "the model has %zu triangles, %zu over the %zu or so that the game has room for",
            job->triangle_count, job->triangle_count - most, most);
    if (job->triangle_count == 0)
        return CEL_FAIL(error, CEL_ERROR_REFUSED, "the model has no faces; export the whole scene");
    return CEL_OK;
}
