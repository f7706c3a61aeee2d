/* What the game itself can take, which is less than the format can express. */
#include "ff9/geometry.h"
#include "ff9/scene.h"

#define REFUSE(error, offset, ...) CEL_FAIL_AT(error, CEL_ERROR_REFUSED, offset, __VA_ARGS__)

static cel_status check_object(const cel_ff9_scene *scene, size_t g, size_t i, cel_error *error) {
    const cel_ff9_group *group = &scene->groups[g];
    size_t start = (size_t)(group->stored.data - scene->stored.data), at = start + cel_record_at(i);
    size_t count = group->objects[i].vertex_count;
    if (count > CEL_FF9_MOST_VERTICES)
        return REFUSE(error, at + 2,
                      "object %zu of group %zu has %zu vertices, %zu over the limit of %d, and "
                      "would crash the game; converting to GLB and back splits it",
                      i, g, count, count - CEL_FF9_MOST_VERTICES, CEL_FF9_MOST_VERTICES);
    if (count == 0 || count % CEL_FF9_VERTEX_BATCH)
        return REFUSE(error, at + 2,
                      "object %zu of group %zu has %zu vertices, and the game hangs unless that is "
                      "a multiple of 6 from 6 up; converting to GLB and back pads it",
                      i, g, count);
    size_t offsets = start | (cel_group_field(group->stored.data, CEL_GROUP_VERTEX_OFFSET) +
                              cel_record_field(group->stored.data, i, CEL_RECORD_FIRST_VERTEX) * 6);
    for (size_t field = CEL_RECORD_FACE_OFFSET; field <= CEL_RECORD_UV_OFFSET; field++)
        offsets |= cel_record_field(group->stored.data, i, field);
    if (offsets % 4)
        return REFUSE(error, at,
                      "an array of object %zu in group %zu does not start on a multiple of 4, and "
                      "would crash the game",
                      i, g);
    if (i > 0 && group->objects[i - 1].layer == CEL_FF9_LAYER_SKY &&
        group->objects[i].layer != CEL_FF9_LAYER_SKY)
        return REFUSE(error, at,
                      "object %zu of group %zu follows the sky, and the game would move it with "
                      "the sky; converting to GLB and back puts the sky last",
                      i, g);
    return CEL_OK;
}

static cel_status check_file(const cel_ff9_scene *scene, const cel_ff9_container *container,
                             cel_error *error) {
    const cel_ff9_chunk *info = cel_ff9_container_find(container, CEL_FF9_CHUNK_INFO);
    if (!scene->bare && !info)
        return REFUSE(error, 0, "the scene has no info chunk (type 0x1A), which the game needs");
    size_t promised = info ? cel_load16(info->items[0].bytes.data + CEL_FF9_INFO_ANIMATIONS_AT) : 0;
    if (promised > scene->animation_count)
        return REFUSE(error, info->items[0].bytes.data - scene->stored.data,
                      "the scene info promises %zu texture animations, but the file has %zu",
                      promised, scene->animation_count);

    /* The TIMs go to video memory, and their place is then given to other data. */
    const uint8_t *end = scene->stored.data + scene->stored.size - container->padding;
    const cel_ff9_chunk *tims = cel_ff9_container_find(container, CEL_FF9_CHUNK_TIM);
    if (tims && tims == &container->chunks[container->chunk_count - 1])
        end = tims->items[0].bytes.data;
    size_t resident = (size_t)(end - scene->stored.data);
    if (resident > CEL_FF9_MOST_RESIDENT_BYTES)
        return REFUSE(error, CEL_FF9_MOST_RESIDENT_BYTES,
                      "the scene needs %zu bytes apart from its textures, %zu over the game's "
                      "limit of %d; it has %zu faces, and each takes about 25 bytes",
                      resident, resident - CEL_FF9_MOST_RESIDENT_BYTES, CEL_FF9_MOST_RESIDENT_BYTES,
                      cel_ff9_face_count(scene));
    if (scene->stored.size > CEL_FF9_MOST_FILE_BYTES)
        return REFUSE(error, CEL_FF9_MOST_FILE_BYTES,
                      "the file has %zu bytes, %zu over the game's limit of %d", scene->stored.size,
                      scene->stored.size - CEL_FF9_MOST_FILE_BYTES, CEL_FF9_MOST_FILE_BYTES);
    return CEL_OK;
}

cel_status cel_ff9_scene_check(cel_bytes file, cel_arena *arena, cel_error *error) {
    cel_ff9_scene scene;
    cel_ff9_container container;
    CEL_TRY(cel_ff9_scene_parse(file, arena, &scene, &container, error));
    for (size_t g = 0; g < scene.group_count; g++) {
        const cel_ff9_group *group = &scene.groups[g];
        if (group->texture_count > CEL_FF9_MOST_TEXTURES)
            return REFUSE(error, group->stored.data - file.data,
                          "group %zu has %zu textures, %zu over the limit of %d", g,
                          group->texture_count, group->texture_count - CEL_FF9_MOST_TEXTURES,
                          CEL_FF9_MOST_TEXTURES);
        for (size_t i = 0; i < group->object_count; i++)
            CEL_TRY(check_object(&scene, g, i, error));
    }
    return check_file(&scene, &container, error);
}
