/* The nodes of groups and objects, and their motion. */
#include "ff9/motion.h"
#include "gltf/glb_write.h"

#include <stdio.h>
#include <stdlib.h>

static void store_rotation(float to[4], cel_quaternion from) {
    cel_glb_store_vector(to, (cel_vector){from.x, from.y, from.z});
    to[3] = (float)from.w;
}

static bool spins(const cel_ff9_scene *scene, const cel_ff9_object *object) {
    return object->layer == CEL_FF9_LAYER_SKY && scene->info.sky_speed != 0;
}

/* Lists the nodes from `first` on of the group's spinning objects, or of its others. */
static void put_children(cel_glb_writer *job, const cel_ff9_group *group, bool spinning,
                         size_t first) {
    for (size_t i = 0; i < group->object_count; i++) {
        if (spins(job->scene, &group->objects[i]) == spinning)
            cel_glb_put_number(job, NULL, first + i);
    }
}

/* The objects' nodes, then one that spins the sky if there is need, then the group's own. */
static cel_status put_group_nodes(cel_glb_writer *job, size_t g, size_t *node, size_t *mesh,
                                  cel_error *error) {
    const cel_ff9_group *group = &job->scene->groups[g];
    char name[CEL_GLTF_NAME_SIZE];
    size_t first = *node;
    bool spinning = false;
    for (size_t i = 0; i < group->object_count; i++, ++*node) {
        const cel_ff9_object *object = &group->objects[i];
        spinning |= spins(job->scene, object);
        cel_gltf_object_name(name, g, i, object->layer);
        cel_glb_begin_object(job, NULL);
        cel_json_put_text(&job->json, "name", name);
        if (object->face_count)
            cel_glb_put_number(job, "mesh", (*mesh)++);
        cel_glb_begin_object(job, "extras");
        cel_glb_put_number(job, "layer", object->layer);
        cel_glb_end(job, 2);
    }
    if (spinning) {
        snprintf(name, sizeof name, "group%zu_spin", g);
        cel_glb_begin_object(job, NULL);
        cel_json_put_text(&job->json, "name", name);
        cel_glb_begin_array(job, "children");
        put_children(job, group, true, first);
        cel_glb_end(job, 2);
        CEL_PUSH(job->arena, job->moving, ((cel_glb_mover){(*node)++, g, true}), error);
    }
    snprintf(name, sizeof name, "group%zu", g);
    cel_glb_begin_object(job, NULL);
    cel_json_put_text(&job->json, "name", name);
    if (g > 0) {
        cel_stance stance = cel_gltf_stance(cel_ff9_group_stance(job->scene, g, 0));
        float values[4];
        cel_glb_store_vector(values, stance.position);
        cel_glb_put_floats(job, "translation", values, 3);
        store_rotation(values, stance.rotation);
        cel_glb_put_floats(job, "rotation", values, 4);
    }
    if (group->object_count) {
        cel_glb_begin_array(job, "children");
        put_children(job, group, false, first);
        if (spinning)
            cel_glb_put_number(job, NULL, *node - 1);
        cel_glb_end(job, 1);
    }
    cel_glb_end(job, 1);
    if (cel_ff9_group_moves(job->scene, g))
        CEL_PUSH(job->arena, job->moving, ((cel_glb_mover){*node, g, false}), error);
    return CEL_OK;
}

cel_status cel_glb_put_nodes(cel_glb_writer *job, cel_error *error) {
    size_t *roots;
    CEL_NEW(job->arena, roots, job->scene->group_count, error);
    cel_glb_begin_array(job, "nodes");
    for (size_t g = 0, node = 0, mesh = 0; g < job->scene->group_count; roots[g++] = node++)
        CEL_TRY(put_group_nodes(job, g, &node, &mesh, error));
    cel_glb_end(job, 1);
    cel_glb_put_number(job, "scene", 0);
    cel_glb_begin_array(job, "scenes");
    cel_glb_begin_object(job, NULL);
    cel_glb_begin_array(job, "nodes");
    for (size_t g = 0; g < job->scene->group_count; g++)
        cel_glb_put_number(job, NULL, roots[g]);
    cel_glb_end(job, 3);
    return CEL_OK;
}

/* A prop gets a key on every game frame and two samplers; the sky, eight keys a turn and one. */
static cel_status put_samplers(cel_glb_writer *job, cel_glb_mover moving, double frames,
                               cel_error *error) {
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
        cel_glb_store_vector(values[1] + i * 3, stance.position);
    }
    for (int path = 0; path < (moving.sky ? 1 : 2); path++) {
        cel_glb_begin_object(job, NULL);
        CEL_TRY(cel_glb_add_floats(job, "input",
                                   (cel_glb_span){.count = count, .components = 1, .bounded = true},
                                   times, error));
        CEL_TRY(cel_glb_add_floats(job, "output",
                                   (cel_glb_span){.count = count, .components = 4 - path},
                                   values[path], error));
        cel_glb_end(job, 1);
    }
    return CEL_OK;
}

/* It is one animation, so that viewers play it all: a turn of the sky, or a round of the props. */
cel_status cel_glb_put_animation(cel_glb_writer *job, cel_error *error) {
    double frames = (double)CEL_FF9_SKY_STEPS / CEL_MAX(abs(job->scene->info.sky_speed), 1);
    cel_glb_begin_array(job, "animations");
    cel_glb_begin_object(job, NULL);
    cel_json_put_text(&job->json, "name", "motion");
    cel_glb_begin_array(job, "channels");
    for (size_t i = 0, sampler = 0; i < job->moving.count; i++) {
        cel_glb_mover moving = job->moving.items[i];
        frames = moving.sky ? frames : CEL_FF9_MOTION_FRAMES;
        for (int path = 0; path < (moving.sky ? 1 : 2); path++) {
            cel_glb_begin_object(job, NULL);
            cel_glb_put_number(job, "sampler", sampler++);
            cel_glb_begin_object(job, "target");
            cel_glb_put_number(job, "node", moving.node);
            cel_json_put_text(&job->json, "path", path ? "translation" : "rotation");
            cel_glb_end(job, 2);
        }
    }
    cel_glb_end(job, 1);
    cel_glb_begin_array(job, "samplers");
    for (size_t i = 0; i < job->moving.count; i++)
        CEL_TRY(put_samplers(job, job->moving.items[i], frames, error));
    cel_glb_end(job, 3);
    return CEL_OK;
}
