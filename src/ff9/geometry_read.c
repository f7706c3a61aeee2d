#include "base/cursor.h"
#include "ff9/geometry.h"

bool cel_ff9_geometry_matches(cel_bytes file) {
    if (file.size < CEL_GROUP_HEADER_BYTES)
        return false;
    /* There is no magic, but the tables follow each other. */
    size_t textures = cel_group_field(file.data, CEL_GROUP_TEXTURE_OFFSET);
    size_t vertices = cel_group_field(file.data, CEL_GROUP_VERTEX_OFFSET);
    size_t size = cel_group_field(file.data, CEL_GROUP_SIZE);
    return cel_group_field(file.data, CEL_GROUP_OBJECT_OFFSET) == CEL_GROUP_HEADER_BYTES &&
           textures == cel_record_at(cel_group_field(file.data, CEL_GROUP_OBJECT_COUNT)) &&
           vertices == textures + 4 * cel_group_field(file.data, CEL_GROUP_TEXTURE_COUNT) &&
           size >= vertices && size % 4 == 0;
}

/* The file up to the group's end, so that errors give offsets in the file. */
typedef struct reader {
    cel_bytes bytes;
    size_t start;
    size_t room; /* bytes that no array has claimed; shared arrays could multiply without it */
    cel_ff9_group *group;
    cel_arena *arena;
} reader;

static cel_status take_array(reader *in, size_t offset, size_t size, const char *what,
                             const uint8_t **array, cel_error *error) {
    cel_cursor cursor = cel_cursor_at(in->bytes, (uint64_t)in->start + offset);
    *array = cel_take(&cursor, size).data;
    CEL_TRY(cel_cursor_check(&cursor, what, error));
    if (size > in->room)
        return CEL_CORRUPT(error, in->start + offset, "%s overlap other parts of the group", what);
    in->room -= size;
    return CEL_OK;
}

static cel_status read_vertices(reader *in, size_t number, cel_error *error) {
    const uint8_t *header = in->group->stored.data, *at;
    cel_ff9_object *object = &in->group->objects[number];
    size_t count = object->vertex_count = cel_record_field(header, number, CEL_RECORD_VERTEX_COUNT);
    size_t first = cel_record_field(header, number, CEL_RECORD_FIRST_VERTEX);
    CEL_TRY(take_array(in, cel_group_field(header, CEL_GROUP_VERTEX_OFFSET) + first * 6, count * 6,
                       "an object's vertices", &at, error));
    CEL_NEW_RAW(in->arena, object->vertices, count, error);
    for (size_t i = 0; i < count; i++, at += 6)
        object->vertices[i] = (cel_ff9_vertex){(int16_t)cel_load16(at), (int16_t)cel_load16(at + 2),
                                               (int16_t)cel_load16(at + 4)};
    return CEL_OK;
}

static cel_status read_faces(reader *in, size_t number, cel_error *error) {
    const uint8_t *header = in->group->stored.data, *look, *index, *uv;
    cel_ff9_object *object = &in->group->objects[number];
    size_t quads = cel_record_field(header, number, CEL_RECORD_QUAD_COUNT);
    size_t count = quads + cel_record_field(header, number, CEL_RECORD_TRIANGLE_COUNT);
    size_t record = cel_record_at(number), corner_bytes = (count * 3 + quads) * 2;
    CEL_TRY(take_array(in, record + cel_record_field(header, number, CEL_RECORD_FACE_OFFSET),
                       count * 4, "an object's face attributes", &look, error));
    CEL_TRY(take_array(in, record + cel_record_field(header, number, CEL_RECORD_INDEX_OFFSET),
                       corner_bytes, "an object's indices", &index, error));
    CEL_TRY(take_array(in, record + cel_record_field(header, number, CEL_RECORD_UV_OFFSET),
                       corner_bytes, "an object's UVs", &uv, error));
    CEL_NEW_RAW(in->arena, object->faces, count, error);
    object->face_count = count;
    for (size_t i = 0; i < count; i++, look += 4) {
        cel_ff9_face *face = &object->faces[i];
        *face = (cel_ff9_face){.corner_count = i < quads ? 4 : 3,
                               .tint = {look[0], look[1], look[2]},
                               .texture = look[3] & 31,
                               .translucent = look[3] & 32,
                               .blend = look[3] >> 6};
        if (face->texture >= in->group->texture_count)
            return CEL_CORRUPT(error, look + 3 - in->bytes.data,
                               "face %zu of object %zu uses texture %u, but the group has %zu", i,
                               number, face->texture, in->group->texture_count);
        for (size_t corner = 0; corner < face->corner_count; corner++, index += 2, uv += 2) {
            uint16_t stored = cel_load16(index);
            if (stored % 4 || stored / 4u >= object->vertex_count)
                return CEL_CORRUPT(error, index - in->bytes.data,
                                   "face %zu of object %zu has the index %u; expected a multiple "
                                   "of 4 below %zu",
                                   i, number, stored, object->vertex_count * 4);
            face->corners[corner] = (cel_ff9_corner){stored / 4, uv[0], uv[1]};
        }
    }
    return CEL_OK;
}

cel_status cel_ff9_group_read(cel_bytes file, size_t start, cel_arena *arena, cel_ff9_group *group,
                              cel_error *error) {
    cel_cursor cursor = cel_cursor_at(file, start);
    size_t size = cel_take_u16(&cursor);
    cursor.at = start;
    *group = (cel_ff9_group){.stored = cel_take(&cursor, CEL_MAX(size, CEL_GROUP_HEADER_BYTES))};
    CEL_TRY(cel_cursor_check(&cursor, "a group", error));
    const uint8_t *header = group->stored.data, *at;
    if (size < CEL_GROUP_HEADER_BYTES ||
        cel_group_field(header, CEL_GROUP_OBJECT_OFFSET) != CEL_GROUP_HEADER_BYTES)
        return CEL_CORRUPT(error, start,
                           "expected a group header, with its size and an object offset of 0x18");
    reader in = {{file.data, start + size}, start, size, group, arena};
    group->object_count = cel_group_field(header, CEL_GROUP_OBJECT_COUNT);
    group->texture_count = cel_group_field(header, CEL_GROUP_TEXTURE_COUNT);
    CEL_TRY(
        take_array(&in, 0, cel_record_at(group->object_count), "the object records", &at, error));
    CEL_TRY(take_array(&in, cel_group_field(header, CEL_GROUP_TEXTURE_OFFSET),
                       group->texture_count * 4, "the texture records", &at, error));
    CEL_NEW(arena, group->textures, group->texture_count, error);
    for (size_t i = 0; i < group->texture_count; i++, at += 4)
        group->textures[i] = (cel_ff9_texture){cel_load16(at), cel_load16(at + 2)};
    CEL_NEW(arena, group->objects, group->object_count, error);
    for (size_t i = 0; i < group->object_count; i++) {
        group->objects[i].layer = (uint16_t)cel_record_field(header, i, CEL_RECORD_LAYER);
        CEL_TRY(read_vertices(&in, i, error));
        CEL_TRY(read_faces(&in, i, error));
    }
    return CEL_OK;
}
