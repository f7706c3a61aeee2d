/* From a mesh's primitives to triangles in the game's space. */
#include "gltf/import.h"
#include "gltf/mapping.h"

#include <math.h>

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6,
};

typedef struct mesh_reader {
    const char *name;
    cel_frame3 frame;
    CEL_LIST(cel_ff9_triangle) triangles;
    /* Of the primitive at hand. */
    cel_import_paint paint;
    cel_accessor positions, uvs, colors, tints;
} mesh_reader;

static cel_status read_position(const mesh_reader *in, size_t vertex, cel_ff9_vertex *result,
                                cel_error *error) {
    cel_vector point = {cel_accessor_real(&in->positions, vertex, 0),
                        cel_accessor_real(&in->positions, vertex, 1),
                        cel_accessor_real(&in->positions, vertex, 2)};
    point = cel_vector_scale(cel_gltf_upend(cel_frame3_apply(&in->frame, point)), CEL_GLTF_UNITS);
    const double rounded[] = {round(point.x), round(point.y), round(point.z)};
    for (size_t i = 0; i < 3; i++) {
        if (!(rounded[i] >= INT16_MIN && rounded[i] <= INT16_MAX))
            return CEL_FAIL(error, CEL_ERROR_REFUSED,
                            "a vertex of \"%.60s\" lies %.0f units out, %.0f over the limit of %d "
                            "(128 m); move it in",
                            in->name, fabs(rounded[i]), fabs(rounded[i]) - INT16_MAX, INT16_MAX);
    }
    *result = (cel_ff9_vertex){(int16_t)rounded[0], (int16_t)rounded[1], (int16_t)rounded[2]};
    return CEL_OK;
}

static double read_uv(const mesh_reader *in, size_t vertex, size_t axis) {
    const cel_import_paint *paint = &in->paint;
    if (!paint->textured || in->uvs.count == 0)
        return 0;
    double along = cel_accessor_real(&in->uvs, vertex, axis) * paint->uv_scale[axis];
    double across = cel_accessor_real(&in->uvs, vertex, 1 - axis) * paint->uv_scale[1 - axis];
    return paint->uv_offset[axis] + along * cos(paint->uv_rotation) +
           (axis ? -across : across) * sin(paint->uv_rotation);
}

/* The console cannot repeat a texture, but a face within any one repeat can move to the first. */
static cel_status read_uvs(const mesh_reader *in, const size_t vertices[3], size_t axis,
                           cel_ff9_spot corners[3], cel_error *error) {
    int size = axis ? in->paint.height : in->paint.width;
    double uvs[3];
    for (size_t c = 0; c < 3; c++)
        uvs[c] = read_uv(in, vertices[c], axis);
    double middle = (uvs[0] + uvs[1] + uvs[2]) / 3;
    double repeat = fabs(middle - 0.5) <= 0.5 ? 0 : floor(middle);
    for (size_t c = 0; c < 3; c++) {
        double texel = floor((uvs[c] - repeat) * size);
        if (!(texel >= -1 && texel <= size))
            return CEL_FAIL(error, CEL_ERROR_REFUSED,
                            "a face of \"%.60s\" has UVs %.0f texels past the edge of its image, "
                            "and the console "
                            "cannot repeat a texture; move them in, or cut the face at that edge",
                            in->name, texel < 0 ? -texel : texel - size);
        *(axis ? &corners[c].v : &corners[c].u) = (uint8_t)CEL_CLAMP(texel, 0, size - 1);
    }
    return CEL_OK;
}

static cel_import_tint_key shown_tint(const mesh_reader *in, size_t vertex) {
    uint8_t tint[3];
    for (size_t i = 0; i < 3; i++)
        tint[i] = cel_gltf_color_tint(cel_accessor_real(&in->colors, vertex, i));
    return cel_import_key_of(tint);
}

/*
 * Blender 3.4 shuffles a mesh's vertex colours once its faces share vertices. What it gives a
 * corner is then some other corner's tint, which a freshly painted colour hardly ever is.
 */
static bool is_shuffled(cel_import *job, const mesh_reader *in, const size_t vertices[3],
                        const uint8_t tint[3]) {
    size_t own = 0, known = 0;
    for (size_t c = 0; job->old_tints.count && in->paint.own && in->colors.count && c < 3; c++) {
        cel_import_tint_key shown = shown_tint(in, vertices[c]), meant = cel_import_key_of(tint);
        bool is_own = strcmp(shown.text, meant.text) == 0;
        own += is_own;
        known += is_own || cel_table_has(&job->old_tints, shown.text);
    }
    job->shuffled_count += known == 3 && own < 3;
    return known == 3 && own < 3;
}

static void read_tint(cel_import *job, const mesh_reader *in, const size_t vertices[3],
                      uint8_t tint[3]) {
    cel_gltf_unpack_tint(in->tints.count ? cel_accessor_real(&in->tints, vertices[0], 0) : 0,
                         in->tints.count ? cel_accessor_real(&in->tints, vertices[0], 1) : 0, tint);
    bool painted = in->colors.count && !is_shuffled(job, in, vertices, tint);
    for (size_t i = 0; i < 3; i++) {
        double color = painted ? 0 : cel_gltf_tint_color(tint[i]);
        for (size_t c = 0; painted && c < 3; c++)
            color += cel_accessor_real(&in->colors, vertices[c], i) / 3;
        uint8_t shown = cel_gltf_color_tint(color * in->paint.color[i]);
        tint[i] = shown == CEL_MIN(tint[i], CEL_NEUTRAL_TINT) ? tint[i] : shown;
    }
}

static cel_status add_triangle(cel_import *job, mesh_reader *in, const size_t vertices[3],
                               cel_error *error) {
    cel_ff9_triangle triangle = {.surface = {in->paint.page, in->paint.look, {}}};
    for (size_t c = 0; c < 3; c++)
        CEL_TRY(read_position(in, vertices[c], &triangle.corners[c].at, error));
    for (size_t axis = 0; axis < 2; axis++)
        CEL_TRY(read_uvs(in, vertices, axis, triangle.corners, error));
    read_tint(job, in, vertices, triangle.surface.tint);
    CEL_PUSH(job->arena, in->triangles, triangle, error);
    return CEL_OK;
}

static cel_accessor attribute(const cel_import *job, const cel_json *attributes, const char *name,
                              size_t components, size_t count) {
    const cel_json *index = cel_json_find(attributes, name);
    cel_accessor accessor = cel_glb_accessor(&job->glb, index, components);
    if (accessor.count < count)
        cel_json_fail(index, "expected %zu elements, one for each position", count);
    return accessor;
}

static cel_status read_primitive(cel_import *job, const cel_json *primitive, mesh_reader *in,
                                 cel_error *error) {
    const cel_json *attributes = cel_json_need(primitive, "attributes");
    int64_t mode = cel_json_int(cel_json_find(primitive, "mode"), 0, MODE_FAN, MODE_TRIANGLES);
    if (mode < MODE_TRIANGLES)
        return CEL_OK;
    CEL_TRY(cel_import_material(
        job, cel_glb_follow(&job->glb, "materials", cel_json_find(primitive, "material")),
        &in->paint, error));
    char uv_name[] = "TEXCOORD_0";
    uv_name[sizeof uv_name - 2] = (char)('0' + in->paint.uv_set);
    in->positions = attribute(job, attributes, "POSITION", 3, 0);
    size_t count = in->positions.count;
    in->uvs = attribute(job, attributes, uv_name, 2, count);
    in->colors = attribute(job, attributes, "COLOR_0", 3, count);
    in->tints = attribute(job, in->paint.own && !in->paint.uv_set ? attributes : NULL, "TEXCOORD_1",
                          2, count);
    cel_accessor indices = attribute(job, primitive, "indices", 1, 0);
    CEL_TRY(cel_json_status(job->glb.root));

    size_t length = indices.count ? indices.count : count, step = mode == MODE_TRIANGLES ? 3 : 1;
    job->triangle_count += length < 3 ? 0 : (length - 3) / step + 1;
    bool mirrored = cel_vector_volume(in->frame.x, in->frame.y, in->frame.z) < 0;
    for (size_t first = 0; first + 3 <= length && job->triangle_count <= CEL_IMPORT_MOST_TRIANGLES;
         first += step) {
        /* glTF's front is counter-clockwise, and the game's clockwise. */
        bool reversed = mirrored != (mode == MODE_STRIP && first % 2);
        size_t vertices[3] = {mode == MODE_FAN ? 0 : first, first + 2 - reversed,
                              first + 1 + reversed};
        for (size_t c = 0; indices.count && c < 3; c++) {
            vertices[c] = cel_accessor_index(&indices, vertices[c]);
            if (vertices[c] >= count)
                return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                                "\"%.60s\" has the index %zu, but only %zu vertices", in->name,
                                vertices[c], count);
        }
        CEL_TRY(add_triangle(job, in, vertices, error));
    }
    return CEL_OK;
}

static const cel_json *primitives_of(const cel_import *job, const cel_json *node) {
    return cel_json_need(cel_glb_follow(&job->glb, "meshes", cel_json_find(node, "mesh")),
                         "primitives");
}

bool cel_import_first_triangle(const cel_import *job, const cel_json *node,
                               cel_ff9_triangle *triangle) {
    const cel_json *primitives = primitives_of(job, node);
    const cel_json *first = cel_json_array(primitives, 0, SIZE_MAX) ? primitives->items : NULL;
    cel_accessor indices = attribute(job, first, "indices", 1, 0);
    mesh_reader in = {.name = "",
                      .frame = CEL_FRAME3_IDENTITY,
                      .positions =
                          attribute(job, cel_json_need(first, "attributes"), "POSITION", 3, 0)};
    for (size_t c = 0; c < 3; c++) {
        size_t vertex = indices.count >= 3 ? cel_accessor_index(&indices, c) : c;
        if (vertex >= in.positions.count ||
            read_position(&in, vertex, &triangle->corners[c].at, NULL) != CEL_OK)
            return false;
    }
    return true;
}

cel_status cel_import_mesh(cel_import *job, const cel_json *node, cel_frame3 frame,
                           cel_ff9_part *part, cel_error *error) {
    const cel_json *primitives = primitives_of(job, node);
    mesh_reader in = {.name = cel_glb_name(node), .frame = frame};
    for (size_t i = 0; i < cel_json_array(primitives, 0, SIZE_MAX); i++) {
        if (++job->node_count <= CEL_IMPORT_MOST_NODES)
            CEL_TRY(read_primitive(job, &primitives->items[i], &in, error));
    }
    part->triangles = in.triangles.items;
    part->triangle_count = in.triangles.count;
    return CEL_OK;
}
