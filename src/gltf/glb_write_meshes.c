/* A mesh for each object, with a primitive for each material. */
#include "ff9/mesh.h"
#include "gltf/glb_write.h"

/*
 * Each corner of each triangle is a vertex. With shared ones Blender drops the back of a two-sided
 * face as a duplicate, and its version 3.4 exports colours on the wrong corners.
 */
typedef struct primitive {
    float (*positions)[3], (*uvs)[2], (*colors)[3], (*tints)[2];
    size_t vertex_count;
    bool tinted;
} primitive;

static void add_triangle(primitive *mesh, const cel_ff9_triangle *triangle) {
    float color[3], tint[2];
    for (size_t i = 0; i < 3; i++)
        color[i] = cel_gltf_tint_color(triangle->surface.tint[i]);
    cel_gltf_pack_tint(triangle->surface.tint, tint);
    mesh->tinted |= tint[0] > 0 || tint[1] > 0;
    for (size_t c = 0; c < 3; c++) {
        size_t at = mesh->vertex_count++;
        cel_ff9_spot corner = triangle->corners[(3 - c) % 3];
        cel_glb_store_vector(mesh->positions[at], cel_gltf_point(cel_vector_of(corner.at)));
        mesh->uvs[at][0] = ((float)corner.u + 0.5f) / CEL_PAGE_SIDE;
        mesh->uvs[at][1] = ((float)corner.v + 0.5f) / CEL_PAGE_SIDE;
        memcpy(mesh->colors[at], color, sizeof color);
        memcpy(mesh->tints[at], tint, sizeof tint);
    }
}

static cel_status put_primitive(cel_glb_writer *job, const primitive *mesh, size_t material_number,
                                cel_error *error) {
    cel_glb_span triples = {
        .count = mesh->vertex_count, .components = 3, .target = CEL_GLTF_VERTEX_BUFFER};
    cel_glb_span pairs = triples, positions = triples;
    pairs.components = 2;
    positions.bounded = true;
    cel_glb_begin_object(job, NULL);
    cel_glb_begin_object(job, "attributes");
    CEL_TRY(cel_glb_add_floats(job, "POSITION", positions, (const float *)mesh->positions, error));
    CEL_TRY(cel_glb_add_floats(job, "TEXCOORD_0", pairs, (const float *)mesh->uvs, error));
    CEL_TRY(cel_glb_add_floats(job, "COLOR_0", triples, (const float *)mesh->colors, error));
    if (mesh->tinted)
        CEL_TRY(cel_glb_add_floats(job, "TEXCOORD_1", pairs, (const float *)mesh->tints, error));
    cel_glb_end(job, 1);
    cel_glb_span indices = {job->binary.size, .count = mesh->vertex_count, .components = 1,
                            .target = CEL_GLTF_INDEX_BUFFER};
    for (size_t i = 0; i < mesh->vertex_count; i++)
        cel_put_u16(&job->binary, i);
    CEL_TRY(cel_glb_add_view(job, "indices", indices, error));
    cel_glb_put_number(job, "material", material_number);
    cel_glb_end(job, 1);
    return CEL_OK;
}

static cel_status find_material(cel_glb_writer *job, cel_ff9_surface surface, uint16_t *number,
                                cel_error *error) {
    for (*number = 0; *number < job->materials.count; ++*number) {
        cel_glb_material known = job->materials.items[*number];
        if (known.page == surface.page && known.look == surface.look)
            return CEL_OK;
    }
    CEL_PUSH(job->arena, job->materials, ((cel_glb_material){surface.page, surface.look}), error);
    return CEL_OK;
}

static cel_status put_primitives(cel_glb_writer *job, size_t group, const cel_ff9_object *object,
                                 cel_error *error) {
    cel_ff9_part part;
    CEL_TRY(cel_ff9_part_of(job->scene, group, object, job->pages, &part, error));
    size_t count = part.triangle_count;
    primitive empty = {};
    uint16_t *materials;
    CEL_NEW_RAW(job->arena, materials, count, error);
    CEL_NEW_RAW(job->arena, empty.positions, count * 3, error);
    CEL_NEW_RAW(job->arena, empty.uvs, count * 3, error);
    CEL_NEW_RAW(job->arena, empty.colors, count * 3, error);
    CEL_NEW_RAW(job->arena, empty.tints, count * 3, error);
    for (size_t i = 0; i < count; i++)
        CEL_TRY(find_material(job, part.triangles[i].surface, &materials[i], error));
    for (size_t number = 0; number < job->materials.count; number++) {
        primitive mesh = empty;
        for (size_t i = 0; i < count; i++) {
            if (materials[i] == number)
                add_triangle(&mesh, &part.triangles[i]);
        }
        if (mesh.vertex_count)
            CEL_TRY(put_primitive(job, &mesh, number, error));
    }
    return CEL_OK;
}

cel_status cel_glb_put_meshes(cel_glb_writer *job, cel_error *error) {
    size_t count = 0;
    for (size_t g = 0; g < job->scene->group_count; g++) {
        const cel_ff9_group *group = &job->scene->groups[g];
        for (size_t i = 0; i < group->object_count; i++) {
            if (group->objects[i].face_count == 0)
                continue;
            if (count++ == 0)
                cel_glb_begin_array(job, "meshes");
            char name[CEL_GLTF_NAME_SIZE];
            cel_gltf_object_name(name, g, i, group->objects[i].layer);
            cel_glb_begin_object(job, NULL);
            cel_json_put_text(&job->json, "name", name);
            cel_glb_begin_array(job, "primitives");
            CEL_TRY(put_primitives(job, g, &group->objects[i], error));
            cel_glb_end(job, 2);
        }
    }
    cel_glb_end(job, count > 0);
    return CEL_OK;
}
