/* From a scene and a camera to the GPU's list of triangles. */
#include "ff9/motion.h"
#include "ff9/pages.h"
#include "ff9/scene.h"

#include <math.h>
#include <stdlib.h>

enum {
    NEAREST = 16,
    CLIP_PLANES = 5,
    MOST_CLIPPED = 3 << CLIP_PLANES,
};

/* In the camera's space, with x and y scaled so that x / z and y / z are pixels. */
typedef struct point {
    cel_vector at;
    double u, v;
} point;

typedef struct seen_face {
    const cel_ff9_group *group;
    const cel_ff9_face *face;
    const cel_vector *vertices;
    unsigned layer;
    double depth;
    size_t number;
} seen_face;

typedef struct drawing {
    cel_ff9_view view;
    cel_frame3 camera;
    cel_vram *vram; /* NULL until it is loaded */
    seen_face *faces;
    size_t face_count;
    CEL_LIST(cel_polygon) polygons;
    cel_arena *arena;
} drawing;

typedef struct bounds {
    cel_vector low, high;
} bounds;

/* Of the arena's faces in one layer, or in all when `layer` is negative. */
static bool measure(const cel_ff9_group *group, int layer, bounds *box) {
    *box = (bounds){{INT16_MAX, INT16_MAX, INT16_MAX}, {INT16_MIN, INT16_MIN, INT16_MIN}};
    for (size_t i = 0; i < group->object_count; i++) {
        const cel_ff9_object *object = &group->objects[i];
        for (size_t f = 0; f < object->face_count && (layer < 0 || object->layer == layer); f++) {
            for (size_t c = 0; c < object->faces[f].corner_count; c++) {
                cel_vector at = cel_vector_of(object->vertices[object->faces[f].corners[c].vertex]);
                cel_vector low = box->low, high = box->high;
                box->low =
                    (cel_vector){CEL_MIN(low.x, at.x), CEL_MIN(low.y, at.y), CEL_MIN(low.z, at.z)};
                box->high = (cel_vector){CEL_MAX(high.x, at.x), CEL_MAX(high.y, at.y),
                                         CEL_MAX(high.z, at.z)};
            }
        }
    }
    return box->low.x <= box->high.x;
}

/* Far enough back to see the ground, but no farther than the game's own cameras go. */
static void frame_ground(const cel_ff9_group *group, cel_vector *target, cel_vector *offset) {
    bounds box;
    if (!measure(group, CEL_FF9_LAYER_GROUND, &box) && !measure(group, -1, &box))
        box = (bounds){};
    cel_vector size = cel_vector_add(box.high, box.low, -1);
    double span = CEL_MAX(CEL_MAX(size.x, size.y), size.z);
    double distance = CEL_CLAMP(span * 1.5, 256, 4800);
    *target = cel_vector_add(box.low, size, 0.5);
    target->y = CEL_CLAMP(0, box.low.y, box.high.y) - distance / 6;
    *offset = (cel_vector){0, -distance / 5, -distance};
}

static cel_frame3 camera_for(const cel_ff9_scene *scene, const cel_ff9_view *view) {
    cel_vector target = cel_vector_of(view->target), down = {0, 1, 0};
    cel_vector offset = cel_vector_add(cel_vector_of(view->eye), target, -1);
    if (cel_vector_dot(offset, offset) == 0)
        frame_ground(&scene->groups[0], &target, &offset);
    cel_frame3 eye = {.z = cel_vector_unit(cel_vector_scale(offset, -1)), .origin = offset};
    bool upright = offset.x != 0 || offset.z != 0;
    eye.x = upright ? cel_vector_unit(cel_vector_cross(down, eye.z)) : (cel_vector){1, 0, 0};
    eye.y = cel_vector_cross(eye.z, eye.x);
    cel_frame3 orbit = cel_frame3_of((cel_stance){cel_quaternion_about(down, view->turn), target});
    double focal = view->height / (2 * tan(view->field_of_view * CEL_TURN / 720));
    cel_frame3 lens = {{focal, 0, 0}, {0, focal, 0}, {0, 0, 1}, {0, 0, 0}};
    return cel_frame3_chain(lens, cel_frame3_undo(cel_frame3_chain(orbit, eye)));
}

static cel_status see_object(drawing *job, const cel_ff9_group *group, const cel_ff9_object *object,
                             cel_frame3 to_camera, cel_error *error) {
    cel_vector *vertices;
    CEL_NEW_RAW(job->arena, vertices, object->vertex_count, error);
    for (size_t i = 0; i < object->vertex_count; i++)
        vertices[i] = cel_frame3_apply(&to_camera, cel_vector_of(object->vertices[i]));
    bool sorted = object->layer == CEL_FF9_LAYER_FAR || object->layer == CEL_FF9_LAYER_PROPS;
    for (size_t i = 0; i < object->face_count; i++) {
        const cel_ff9_face *face = &object->faces[i];
        const cel_ff9_corner *corners = face->corners;
        /* The first three corners decide for a whole quad. */
        if (cel_vector_volume(vertices[corners[0].vertex], vertices[corners[1].vertex],
                              vertices[corners[2].vertex]) < 0)
            continue;
        double depth = 0;
        for (size_t c = 0; sorted && c < face->corner_count; c++)
            depth += vertices[corners[c].vertex].z / face->corner_count;
        job->faces[job->face_count] =
            (seen_face){group, face, vertices, object->layer, depth, job->face_count};
        job->face_count++;
    }
    return CEL_OK;
}

static cel_status see_group(drawing *job, const cel_ff9_scene *scene, size_t number,
                            cel_error *error) {
    const cel_ff9_group *group = &scene->groups[number];
    cel_frame3 placed = cel_frame3_chain(
        job->camera, cel_frame3_of(cel_ff9_group_stance(scene, number, job->view.frame)));
    cel_frame3 sky =
        cel_frame3_chain(placed, cel_frame3_of(cel_ff9_sky_stance(scene, job->view.frame)));
    if (scene->info.sky_fixed)
        sky.origin = (cel_vector){};
    for (size_t i = 0; i < group->object_count; i++) {
        const cel_ff9_object *object = &group->objects[i];
        if (cel_ff9_layer_name(object->layer))
            CEL_TRY(see_object(job, group, object,
                               object->layer == CEL_FF9_LAYER_SKY ? sky : placed, error));
    }
    return CEL_OK;
}

static int compare_order(const void *first, const void *second) {
    const seen_face *a = first, *b = second;
    if (a->layer != b->layer)
        return CEL_COMPARE(b->layer, a->layer);
    if (a->depth != b->depth)
        return CEL_COMPARE(b->depth, a->depth);
    /* The game links each face in at the head of a list, so the first in the file ends up on top.
     */
    return CEL_COMPARE(b->number, a->number);
}

/* Keeps the side on which dot(normal, at) is at least `least`. */
static size_t clip(point points[MOST_CLIPPED], size_t count, cel_vector normal, double least) {
    double margins[MOST_CLIPPED];
    size_t inside = 0, kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        margins[i] = cel_vector_dot(normal, points[i].at) - least;
        inside += margins[i] >= 0;
    }
    if (inside == count || inside == 0)
        return inside;
    point kept[MOST_CLIPPED];
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count;
        if (margins[i] >= 0)
            kept[kept_count++] = points[i];
        if ((margins[i] >= 0) == (margins[next] >= 0))
            continue;
        /* Always from the inside out, so that both faces along an edge get the same point. */
        size_t from = margins[i] >= 0 ? i : next, to = i + next - from;
        point a = points[from], b = points[to];
        double t = margins[from] / (margins[from] - margins[to]);
        kept[kept_count++] = (point){cel_vector_add(a.at, cel_vector_add(b.at, a.at, -1), t),
                                     a.u + (b.u - a.u) * t, a.v + (b.v - a.v) * t};
    }
    memcpy(points, kept, kept_count * sizeof *kept);
    return kept_count;
}

static cel_polygon_corner project(const cel_ff9_view *view, point corner) {
    return (cel_polygon_corner){
        (int16_t)floor(corner.at.x / corner.at.z + (view->width + 1) / 2.0),
        (int16_t)floor(corner.at.y / corner.at.z + (view->height + 1) / 2.0), (float)corner.u,
        (float)corner.v};
}

/* The console drops a triangle that reaches far off the screen. A free camera needs it clipped. */
static cel_status add_triangle(drawing *job, const seen_face *seen, size_t first,
                               cel_error *error) {
    const cel_ff9_face *face = seen->face;
    point points[MOST_CLIPPED];
    for (size_t i = 0; i < 3; i++) {
        cel_ff9_corner corner = face->corners[first + i];
        points[i] = (point){seen->vertices[corner.vertex], corner.u, corner.v};
    }
    size_t count = clip(points, 3, (cel_vector){0, 0, 1}, NEAREST);
    for (int side = -1; side <= 1; side += 2) {
        count = clip(points, count, (cel_vector){side, 0, job->view.width}, 0);
        count = clip(points, count, (cel_vector){0, side, job->view.height}, 0);
    }
    cel_polygon polygon = {.page = cel_ff9_page_of(seen->group->textures[face->texture]),
                           .tint = {face->tint[0], face->tint[1], face->tint[2]},
                           .blend = cel_ff9_look_of(seen->group, face)};
    for (size_t i = 0; i < count; i++) {
        polygon.corners[CEL_MIN(i, 2)] = project(&job->view, points[i]);
        if (i < 2)
            continue;
        CEL_PUSH(job->arena, job->polygons, polygon, error);
        polygon.corners[1] = polygon.corners[2];
    }
    return CEL_OK;
}

static cel_status complete_view(const cel_ff9_view *given, cel_ff9_view *view, cel_error *error) {
    *view = given ? *given : (cel_ff9_view){};
    view->width = view->width ? view->width : 320;
    view->height = view->height ? view->height : 240;
    view->field_of_view = view->field_of_view ? view->field_of_view : 50;
    if (CEL_MIN(view->width, view->height) < 1 ||
        CEL_MAX(view->width, view->height) > CEL_FF9_MOST_VIEW_SIDE || view->field_of_view < 10 ||
        view->field_of_view > 150 || view->frame < 0 || !isfinite(view->turn))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "a view needs sides from 1 to %d, a field from 10 to 150 degrees and a "
                        "frame from 0 up",
                        CEL_FF9_MOST_VIEW_SIDE);
    return CEL_OK;
}

static cel_status draw_into(const cel_ff9_scene *scene, drawing *job, cel_rgba *pixels,
                            cel_error *error) {
    job->camera = camera_for(scene, &job->view);
    size_t most_faces = cel_ff9_face_count(scene);
    CEL_NEW_RAW(job->arena, job->faces, most_faces, error);
    for (size_t i = 0; i < scene->group_count; i++)
        CEL_TRY(see_group(job, scene, i, error));
    qsort(job->faces, job->face_count, sizeof *job->faces, compare_order);
    for (size_t i = 0; i < job->face_count; i++) {
        for (size_t first = 0; first + 3 <= job->faces[i].face->corner_count; first++)
            CEL_TRY(add_triangle(job, &job->faces[i], first, error));
    }
    if (!job->vram) {
        CEL_NEW(job->arena, job->vram, 1, error);
        cel_ff9_vram_load(scene, job->vram);
        cel_ff9_vram_animate(scene, job->view.frame, job->vram);
    }
    return cel_polygons_draw(job->polygons.items, job->polygons.count, job->vram, job->view.width,
                             job->view.height, job->arena, pixels, error);
}

static cel_status draw(const cel_ff9_scene *scene, const cel_ff9_view *view, cel_vram *vram,
                       cel_arena *arena, cel_image *image, cel_error *error) {
    drawing job = {.vram = vram, .arena = arena};
    CEL_TRY(complete_view(view, &job.view, error));
    *image = (cel_image){.width = job.view.width, .height = job.view.height};
    CEL_NEW_RAW(arena, image->pixels, cel_image_area(image), error);
    cel_arena_mark mark = cel_arena_save(arena);
    cel_status status = draw_into(scene, &job, image->pixels, error);
    cel_arena_rewind(arena, mark);
    return status;
}

cel_status cel_ff9_draw(const cel_ff9_scene *scene, const cel_ff9_view *view, cel_arena *arena,
                        cel_image *image, cel_error *error) {
    return draw(scene, view, NULL, arena, image, error);
}

cel_status cel_ff9_preview(const cel_ff9_scene *scene, const cel_ff9_pages *pages, cel_image *image,
                           cel_error *error) {
    return draw(scene, NULL, pages->shown, pages->arena, image, error);
}
