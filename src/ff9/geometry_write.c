#include "ff9/geometry.h"

static size_t quad_count(const cel_ff9_object *object) {
    size_t count = 0;
    while (count < object->face_count && object->faces[count].corner_count == 4)
        count++;
    return count;
}

static size_t corner_count(const cel_ff9_object *object) {
    return object->face_count * 3 + quad_count(object);
}

/* Of the indices, and of the UVs. The game loads 32 bits at a time. */
static size_t corner_bytes(const cel_ff9_object *object) {
    return cel_round_up(corner_count(object) * 2, 4);
}

bool cel_ff9_group_keeps_layout(const cel_ff9_group *group) {
    const uint8_t *stored = group->stored.data;
    bool same = stored && cel_group_field(stored, CEL_GROUP_OBJECT_COUNT) == group->object_count &&
                cel_group_field(stored, CEL_GROUP_TEXTURE_COUNT) == group->texture_count;
    for (size_t i = 0; same && i < group->object_count; i++) {
        const cel_ff9_object *object = &group->objects[i];
        size_t quads = quad_count(object);
        same = cel_record_field(stored, i, CEL_RECORD_VERTEX_COUNT) == object->vertex_count &&
               cel_record_field(stored, i, CEL_RECORD_QUAD_COUNT) == quads &&
               cel_record_field(stored, i, CEL_RECORD_TRIANGLE_COUNT) == object->face_count - quads;
    }
    return same;
}

static void put_fields(cel_writer *writer, const size_t *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        cel_put_u16(writer, fields[i]);
}

/* Writes the header and the records, and leaves room for the arrays. */
static cel_status put_layout(cel_writer *writer, const cel_ff9_group *group, cel_error *error) {
    size_t corners = 0, vertices = 0, faces = 0, index_bytes = 0;
    for (size_t i = 0; i < group->object_count; i++) {
        corners += corner_count(&group->objects[i]);
        vertices += group->objects[i].vertex_count;
        faces += group->objects[i].face_count;
        index_bytes += corner_bytes(&group->objects[i]);
    }
    size_t texture_at = cel_record_at(group->object_count);
    size_t vertex_at = texture_at + group->texture_count * 4;
    size_t face_at = cel_round_up(vertex_at + vertices * 6, 4), index_at = face_at + faces * 4;
    size_t uv_at = index_at + index_bytes, size = uv_at + index_bytes;
    if (size > CEL_FF9_MOST_GROUP_BYTES)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "%zu faces and %zu vertices take %zu bytes, %zu over the limit of %d for a "
                        "group; remove faces",
                        faces, vertices, size, size - CEL_FF9_MOST_GROUP_BYTES,
                        CEL_FF9_MOST_GROUP_BYTES);
    const size_t header[CEL_GROUP_FIELDS] = {size,
                                             corners,
                                             group->object_count,
                                             CEL_GROUP_HEADER_BYTES,
                                             group->texture_count,
                                             texture_at,
                                             vertices,
                                             vertex_at,
                                             faces,
                                             face_at,
                                             index_at,
                                             uv_at};
    put_fields(writer, header, CEL_GROUP_FIELDS);
    for (size_t i = 0, first_vertex = 0; i < group->object_count; i++) {
        const cel_ff9_object *object = &group->objects[i];
        size_t at = cel_record_at(i), quads = quad_count(object);
        const size_t record[CEL_RECORD_FIELDS] = {
            object->layer, object->vertex_count, first_vertex, face_at - at,
            index_at - at, uv_at - at,           quads,        object->face_count - quads};
        put_fields(writer, record, CEL_RECORD_FIELDS);
        first_vertex += object->vertex_count;
        face_at += object->face_count * 4;
        index_at += corner_bytes(object);
        uv_at += corner_bytes(object);
    }
    cel_put_fill(writer, 0, size - texture_at);
    return CEL_OK;
}

/* `layout` is a copy of the header and records: a damaged group's arrays may lie over them. */
static void store_object(uint8_t *group, const uint8_t *layout, size_t number,
                         const cel_ff9_object *object) {
    uint8_t *record = group + cel_record_at(number);
    uint8_t *vertex = group + cel_group_field(layout, CEL_GROUP_VERTEX_OFFSET) +
                      cel_record_field(layout, number, CEL_RECORD_FIRST_VERTEX) * 6;
    uint8_t *look = record + cel_record_field(layout, number, CEL_RECORD_FACE_OFFSET);
    uint8_t *index = record + cel_record_field(layout, number, CEL_RECORD_INDEX_OFFSET);
    uint8_t *uv = record + cel_record_field(layout, number, CEL_RECORD_UV_OFFSET);
    cel_store16(record, object->layer);
    for (size_t i = 0; i < object->vertex_count; i++, vertex += 6) {
        cel_store16(vertex, (uint16_t)object->vertices[i].x);
        cel_store16(vertex + 2, (uint16_t)object->vertices[i].y);
        cel_store16(vertex + 4, (uint16_t)object->vertices[i].z);
    }
    for (size_t i = 0; i < object->face_count; i++, look += 4) {
        const cel_ff9_face *face = &object->faces[i];
        memcpy(look, face->tint, 3);
        look[3] = (uint8_t)(face->texture | face->translucent << 5 | face->blend << 6);
        for (size_t corner = 0; corner < face->corner_count; corner++, index += 2) {
            cel_store16(index, face->corners[corner].vertex * 4u);
            *uv++ = face->corners[corner].u;
            *uv++ = face->corners[corner].v;
        }
    }
}

static cel_status check_order(const cel_ff9_group *group, cel_error *error) {
    for (size_t i = 0; i < group->object_count; i++) {
        const cel_ff9_object *object = &group->objects[i];
        for (size_t face = quad_count(object); face < object->face_count; face++) {
            if (object->faces[face].corner_count != 3)
                return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                                "object %zu must list its quads and then its triangles", i);
        }
    }
    return CEL_OK;
}

cel_status cel_ff9_group_put(cel_writer *writer, const cel_ff9_group *group, cel_error *error) {
    CEL_TRY(check_order(group, error));
    size_t start = writer->size;
    if (cel_ff9_group_keeps_layout(group))
        cel_put_bytes(writer, group->stored);
    else
        CEL_TRY(put_layout(writer, group, error));
    CEL_NEED(!writer->failed, error);
    uint8_t *bytes = writer->data + start;
    const uint8_t *layout = cel_duplicate(writer->arena, bytes, cel_record_at(group->object_count));
    CEL_NEED(layout, error);
    uint8_t *texture = bytes + cel_group_field(layout, CEL_GROUP_TEXTURE_OFFSET);
    for (size_t i = 0; i < group->texture_count; i++, texture += 4) {
        cel_store16(texture, group->textures[i].tpage);
        cel_store16(texture + 2, group->textures[i].clut);
    }
    for (size_t i = 0; i < group->object_count; i++)
        store_object(bytes, layout, i, &group->objects[i]);
    return CEL_OK;
}
