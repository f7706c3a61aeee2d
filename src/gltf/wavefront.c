/* A scene as OBJ and MTL files. */
#include "base/writer.h"
#include "ff9/motion.h"
#include "gltf/mapping.h"

#include <celkit/gltf.h>

#include <math.h>

/* Whole numbers only, since the decimal point of printf depends on the locale. */
static void put_line(cel_writer *out, const char *command, const double *values, size_t count) {
    cel_put_text(out, command);
    for (size_t i = 0; i < count; i++) {
        long millionths = lround(fabs(values[i]) * 1e6);
        cel_put_format(out, " %s%ld.%06ld", values[i] < 0 && millionths ? "-" : "",
                       millionths / 1000000, millionths % 1000000);
    }
    cel_put_u8(out, '\n');
}

typedef struct model {
    const cel_ff9_scene *scene;
    const char *texture_prefix;
    cel_ff9_pages pages;
    cel_writer obj, mtl;
    bool defined[CEL_FF9_MOST_PAGES][CEL_FF9_LOOKS];
    size_t vertex_count, uv_count;
} model;

static void use_material(model *job, size_t page, unsigned look) {
    char name[CEL_GLTF_NAME_SIZE];
    cel_gltf_texture_name(name, job->scene->file_id, page, look);
    cel_put_format(&job->obj, "usemtl %s\n", name);
    if (!job->defined[page][look])
        cel_put_format(&job->mtl,
                       "newmtl %s\nKd 1 1 1\nillum 0\nd %s\nmap_Kd %s" CEL_TEXTURE_FILE "\n\n",
                       name, look == CEL_BLEND_NONE ? "1" : "0.5", job->texture_prefix, page);
    job->defined[page][look] = true;
}

static void put_object(model *job, size_t g, size_t number) {
    static const uint8_t outlines[2][4] = {{0, 2, 1}, {0, 2, 3, 1}};
    const cel_ff9_group *group = &job->scene->groups[g];
    const cel_ff9_object *object = &group->objects[number];
    char name[CEL_GLTF_NAME_SIZE];
    cel_gltf_object_name(name, g, number, object->layer);
    cel_put_format(&job->obj, "o %s\n", name);
    cel_frame3 placed = cel_frame3_of(cel_ff9_group_stance(job->scene, g, 0));
    for (size_t i = 0; i < object->vertex_count; i++) {
        cel_vector at =
            cel_gltf_point(cel_frame3_apply(&placed, cel_vector_of(object->vertices[i])));
        put_line(&job->obj, "v", (const double[]){at.x, at.y, at.z}, 3);
    }
    for (size_t i = 0, last_material = SIZE_MAX; i < object->face_count; i++) {
        const cel_ff9_face *face = &object->faces[i];
        size_t page =
            cel_ff9_pages_find(&job->pages, cel_ff9_page_of(group->textures[face->texture]));
        unsigned look = cel_ff9_look_of(group, face);
        if (last_material != page * CEL_FF9_LOOKS + look)
            use_material(job, page, look);
        last_material = page * CEL_FF9_LOOKS + look;
        for (size_t c = 0; c < face->corner_count; c++)
            put_line(&job->obj, "vt",
                     (const double[]){(face->corners[c].u + 0.5) / CEL_PAGE_SIDE,
                                      1 - (face->corners[c].v + 0.5) / CEL_PAGE_SIDE},
                     2);
        cel_put_u8(&job->obj, 'f');
        for (size_t c = 0; c < face->corner_count; c++) {
            size_t corner = outlines[face->corner_count == 4][c];
            cel_put_format(&job->obj, " %zu/%zu",
                           job->vertex_count + face->corners[corner].vertex + 1,
                           job->uv_count + corner + 1);
        }
        cel_put_u8(&job->obj, '\n');
        job->uv_count += face->corner_count;
    }
    job->vertex_count += object->vertex_count;
}

cel_status cel_wavefront_write(const cel_ff9_scene *scene, cel_arena *arena, cel_wavefront *files,
                               cel_error *error) {
    model job = {scene, files->texture_prefix, .obj = cel_writer_in(arena),
                 .mtl = cel_writer_in(arena)};
    CEL_TRY(cel_ff9_pages_list(scene, arena, &job.pages, error));
    cel_put_format(&job.obj, "mtllib %s\n", files->mtl_name);
    for (size_t g = 0; g < scene->group_count; g++) {
        for (size_t i = 0; i < scene->groups[g].object_count; i++)
            put_object(&job, g, i);
    }
    CEL_TRY(cel_writer_finish(&job.obj, &files->obj, error));
    return cel_writer_finish(&job.mtl, &files->mtl, error);
}
