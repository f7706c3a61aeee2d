#include "ff9/geometry.h"
#include "ff9/scene.h"

static cel_status write_geometry(const cel_ff9_scene *scene, const cel_ff9_scene *original,
                                 cel_arena *arena, cel_bytes *item, cel_error *error) {
    if (scene->info.uv_scroll_count > 0 && !cel_ff9_group_keeps_layout(&scene->groups[0]))
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the scene scrolls UVs by their place in the file, so its first group must "
                        "keep its numbers of faces and vertices");
    cel_writer writer = cel_writer_in(arena);
    for (size_t i = 0; i < scene->group_count; i++)
        CEL_TRY(cel_ff9_group_put(&writer, &scene->groups[i], error));
    size_t known = 0;
    for (size_t i = 0; i < original->group_count; i++)
        known += original->groups[i].stored.size;
    if (item->size > known)
        cel_put(&writer, item->data + known, item->size - known);
    return cel_writer_finish(&writer, item, error);
}

static cel_status write_info(const cel_ff9_scene *scene, cel_arena *arena, cel_bytes *item,
                             cel_error *error) {
    const cel_ff9_info *info = &scene->info;
    cel_writer writer = cel_writer_in(arena);
    cel_put_u16(&writer, (uint16_t)info->scene_id);
    cel_put_u16(&writer, item->size ? cel_load16(item->data + CEL_FF9_INFO_ANIMATIONS_AT)
                                    : scene->animation_count);
    cel_put_u16(&writer, (uint16_t)info->sky_speed);
    cel_put_u16(&writer, (uint16_t)info->sky_fixed);
    cel_put_u16(&writer, scene->group_count - 1);
    cel_put_u16(&writer, (uint16_t)info->uv_scroll_count);
    cel_put(&writer, info->light, sizeof info->light);
    cel_put_u8(&writer, info->shadow);
    if (item->size)
        cel_put(&writer, item->data + CEL_FF9_INFO_BYTES, item->size - CEL_FF9_INFO_BYTES);
    return cel_writer_finish(&writer, item, error);
}

static void put_windows(cel_writer *writer, const cel_ff9_animation *animation) {
    size_t sources_at = writer->size + animation->window_count * CEL_FF9_WINDOW_BYTES;
    for (size_t w = 0; w < animation->window_count; w++) {
        cel_vram_rect rect = animation->windows[w].rect;
        const int fields[] = {rect.x, rect.y, rect.width, rect.height};
        for (size_t i = 0; i < CEL_COUNT_OF(fields); i++)
            cel_put_u16(writer, (uint16_t)fields[i]);
        cel_put_u32(writer, sources_at + w * animation->picture_count * 4);
    }
    for (size_t w = 0; w < animation->window_count; w++) {
        for (size_t i = 0; i < animation->picture_count; i++) {
            cel_put_u16(writer, (uint16_t)animation->windows[w].sources[i].x);
            cel_put_u16(writer, (uint16_t)animation->windows[w].sources[i].y);
        }
    }
}

static cel_status write_animations(const cel_ff9_scene *scene, cel_arena *arena, cel_bytes *item,
                                   cel_error *error) {
    cel_writer writer = cel_writer_in(arena);
    cel_put_u32(&writer, scene->animation_count);
    for (size_t i = 0; i < scene->animation_count; i++) {
        const cel_ff9_animation *animation = &scene->animations[i];
        cel_put_u8(&writer, animation->flags);
        cel_put_u8(&writer, animation->picture_count);
        cel_put_u16(&writer, (uint16_t)animation->speed);
        cel_put_u16(&writer, animation->shortest_pause);
        cel_put_u16(&writer, animation->random_pause);
        cel_put_u32(&writer, 0);
        cel_put_u32(&writer, animation->window_count);
        cel_put_u32(&writer, 0);
    }
    for (size_t i = 0; i < scene->animation_count; i++) {
        /* The offset is an entry's last word, and the count's word comes first. */
        cel_patch_u32(&writer, (i + 1) * CEL_FF9_ANIMATION_BYTES, writer.size);
        put_windows(&writer, &scene->animations[i]);
    }
    return cel_writer_finish(&writer, item, error);
}

static cel_status add_chunk(cel_ff9_container *container, uint8_t type, size_t count, uint16_t id,
                            cel_arena *arena, cel_error *error) {
    cel_ff9_chunk *chunk = &container->chunks[container->chunk_count];
    *chunk = (cel_ff9_chunk){.type = type, .item_count = count};
    container->chunk_count += count > 0;
    CEL_NEW(arena, chunk->items, count, error);
    for (size_t i = 0; i < count; i++)
        chunk->items[i].id = (uint16_t)(id + i);
    return CEL_OK;
}

static cel_status new_container(const cel_ff9_scene *scene, cel_arena *arena,
                                cel_ff9_container *container, cel_error *error) {
    CEL_NEW(arena, container->chunks, 4, error);
    uint16_t id = scene->file_id;
    CEL_TRY(add_chunk(container, CEL_FF9_CHUNK_GEOMETRY, 1, id, arena, error));
    CEL_TRY(add_chunk(container, CEL_FF9_CHUNK_INFO, 1, id, arena, error));
    CEL_TRY(add_chunk(container, CEL_FF9_CHUNK_ANIMATION, scene->animation_count > 0, id, arena,
                      error));
    CEL_TRY(add_chunk(container, CEL_FF9_CHUNK_TIM, scene->tim_count, id, arena, error));
    cel_ff9_chunk *animation = cel_ff9_container_find(container, CEL_FF9_CHUNK_ANIMATION);
    return animation ? write_animations(scene, arena, &animation->items[0].bytes, error) : CEL_OK;
}

/* Growth eats into the padding before it takes more sectors. */
static cel_status fit_sectors(size_t old_size, size_t padding, cel_arena *arena, cel_bytes *file,
                              cel_error *error) {
    size_t needed = file->size - CEL_MIN(padding, file->size);
    size_t size = needed <= old_size ? old_size : cel_round_up(needed, CEL_SECTOR_BYTES);
    if (size > file->size) {
        uint8_t *padded;
        CEL_NEW(arena, padded, size, error);
        file->data = memcpy(padded, file->data, file->size);
    }
    file->size = size;
    return CEL_OK;
}

cel_status cel_ff9_scene_write(const cel_ff9_scene *scene, cel_arena *arena, cel_bytes *file,
                               cel_error *error) {
    cel_ff9_scene original = {};
    cel_ff9_container container = {};
    if (scene->stored.size)
        CEL_TRY(cel_ff9_scene_parse(scene->stored, arena, &original, &container, error));
    if (scene->group_count == 0 || scene->tim_count > UINT8_MAX ||
        (scene->stored.size &&
         (scene->tim_count != original.tim_count || scene->bare != original.bare)))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "a scene needs a group, and keeps the kind and the TIMs it was read with");
    if (scene->bare) {
        *file = scene->stored;
        return write_geometry(scene, &original, arena, file, error);
    }
    if (scene->stored.size == 0)
        CEL_TRY(new_container(scene, arena, &container, error));

    cel_ff9_item *geometry = cel_ff9_container_find(&container, CEL_FF9_CHUNK_GEOMETRY)->items;
    geometry->id = scene->file_id;
    CEL_TRY(write_geometry(scene, &original, arena, &geometry->bytes, error));
    cel_ff9_chunk *info = cel_ff9_container_find(&container, CEL_FF9_CHUNK_INFO);
    if (info)
        CEL_TRY(write_info(scene, arena, &info->items[0].bytes, error));
    cel_ff9_chunk *tims = cel_ff9_container_find(&container, CEL_FF9_CHUNK_TIM);
    for (size_t i = 0; i < scene->tim_count; i++) {
        /* What follows a TIM belongs to the file: the last one has its padding. */
        cel_tim tim = scene->tims[i];
        tim.tail = original.tims ? original.tims[i].tail : (cel_bytes){};
        CEL_TRY(cel_tim_write(&tim, arena, &tims->items[i].bytes, error));
    }
    CEL_TRY(cel_ff9_container_write(&container, arena, file, error));
    return fit_sectors(scene->stored.size, container.padding, arena, file, error);
}
