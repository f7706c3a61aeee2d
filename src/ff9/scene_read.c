#include "base/cursor.h"
#include "ff9/geometry.h"
#include "ff9/scene.h"
#include "psx/vram.h"

/* Well above the game's 4 groups and 22 pictures in a few rectangles. */
enum {
    MOST_GROUPS = 16,
    MOST_WINDOWS = 256,
    MOST_ANIMATED_HALFWORDS = 4 * CEL_VRAM_HALFWORDS,
};

const char *cel_ff9_layer_name(unsigned layer) {
    static const char *const names[] = {[CEL_FF9_LAYER_PROPS] = "props",
                                        [CEL_FF9_LAYER_GROUND] = "ground",
                                        [CEL_FF9_LAYER_FAR] = "far",
                                        [CEL_FF9_LAYER_SKY] = "sky"};
    return layer < CEL_COUNT_OF(names) ? names[layer] : NULL;
}

size_t cel_ff9_face_count(const cel_ff9_scene *scene) {
    size_t count = 0;
    for (size_t g = 0; g < scene->group_count; g++) {
        for (size_t i = 0; i < scene->groups[g].object_count; i++)
            count += scene->groups[g].objects[i].face_count;
    }
    return count;
}

/* Reads `part` of the scene's file, with offsets that count from the start of the file. */
static cel_cursor cursor_over(const cel_ff9_scene *scene, cel_bytes part) {
    size_t start = (size_t)(part.data - scene->stored.data);
    return cel_cursor_at((cel_bytes){scene->stored.data, start + part.size}, start);
}

/* A few bytes of padding may follow the groups, but not the stump of a header. */
static bool group_follows(cel_cursor cursor) {
    cel_bytes rest = cel_take(&cursor, cel_cursor_left(&cursor));
    return cel_ff9_geometry_matches(rest) ||
           (rest.size >= 2 && rest.size < CEL_GROUP_HEADER_BYTES && cel_load16(rest.data) != 0 &&
            (rest.size < 8 || cel_load16(rest.data + 6) == CEL_GROUP_HEADER_BYTES));
}

/* `promised` is 0 where no info block gives the number of groups. */
static cel_status read_groups(cel_bytes item, size_t promised, cel_arena *arena,
                              cel_ff9_scene *scene, cel_error *error) {
    cel_cursor cursor = cursor_over(scene, item);
    CEL_NEW(arena, scene->groups, MOST_GROUPS, error);
    do {
        if (scene->group_count == MOST_GROUPS)
            return CEL_FAIL_AT(error, CEL_ERROR_LIMIT, cursor.at,
                               "the scene has more than the limit of %d groups", MOST_GROUPS);
        if (scene->group_count && promised && cel_cursor_left(&cursor) < CEL_GROUP_HEADER_BYTES)
            return CEL_CORRUPT(error, cursor.at,
                               "the scene info promises %zu groups, but the geometry ends after "
                               "%zu; an editor that knows only the first group may have dropped "
                               "the others, so start again from the original",
                               promised, scene->group_count);
        cel_ff9_group *group = &scene->groups[scene->group_count++];
        CEL_TRY(cel_ff9_group_read(cursor.bytes, (size_t)cursor.at, arena, group, error));
        cursor.at += group->stored.size;
    } while (promised ? scene->group_count < promised : group_follows(cursor));
    return CEL_OK;
}

static cel_status read_info(cel_bytes item, cel_ff9_scene *scene, size_t *group_count,
                            cel_error *error) {
    cel_cursor cursor = cursor_over(scene, item);
    cel_ff9_info *info = &scene->info;
    info->scene_id = cel_take_s16(&cursor);
    cel_take_u16(&cursor);
    info->sky_speed = cel_take_s16(&cursor);
    info->sky_fixed = cel_take_s16(&cursor);
    *group_count = cel_take_u16(&cursor) + 1u;
    info->uv_scroll_count = cel_take_s16(&cursor);
    for (size_t i = 0; i < 3; i++)
        info->light[i] = cel_take_u8(&cursor);
    info->shadow = cel_take_u8(&cursor);
    cel_take(&cursor, (uint64_t)CEL_MAX(info->uv_scroll_count, 0) * 8);
    return cel_cursor_check(&cursor, "the scene info", error);
}

typedef struct animation_reader {
    cel_cursor item;
    size_t windows, halfwords;
    cel_arena *arena;
} animation_reader;

static cel_status read_window(animation_reader *in, cel_cursor *cursor, size_t picture_count,
                              cel_ff9_window *window, cel_error *error) {
    uint64_t start = cursor->at;
    cel_vram_rect *rect = &window->rect;
    rect->x = cel_take_s16(cursor);
    rect->y = cel_take_s16(cursor);
    rect->width = cel_take_u16(cursor) % CEL_VRAM_WIDTH;
    rect->height = cel_take_u16(cursor) % CEL_VRAM_HEIGHT;
    cel_cursor pictures = in->item;
    pictures.at += cel_take_u32(cursor);
    CEL_TRY(cel_cursor_check(cursor, "a texture animation's rectangle", error));
    in->halfwords += (size_t)(rect->width * rect->height) * CEL_MAX(picture_count, 1);
    if (++in->windows > MOST_WINDOWS || in->halfwords > MOST_ANIMATED_HALFWORDS)
        return CEL_FAIL_AT(error, CEL_ERROR_LIMIT, start,
                           "the texture animations are past the limit of %d rectangles, or their "
                           "pictures would fill video memory four times",
                           MOST_WINDOWS);
    cel_ff9_point *sources;
    CEL_NEW(in->arena, sources, picture_count, error);
    for (size_t i = 0; i < picture_count; i++) {
        sources[i].x = cel_take_s16(&pictures);
        sources[i].y = cel_take_s16(&pictures);
    }
    window->sources = sources;
    return cel_cursor_check(&pictures, "a texture animation's pictures", error);
}

static cel_status read_animations(cel_bytes item, cel_arena *arena, cel_ff9_scene *scene,
                                  cel_error *error) {
    animation_reader in = {.item = cursor_over(scene, item), .arena = arena};
    cel_cursor cursor = in.item;
    size_t count = cel_take_u32(&cursor) & UINT16_MAX;
    const uint8_t *entry = cel_take(&cursor, count * CEL_FF9_ANIMATION_BYTES).data;
    CEL_TRY(cel_cursor_check(&cursor, "the texture animations", error));
    cel_ff9_animation *animations;
    CEL_NEW(arena, animations, count, error);
    scene->animations = animations;
    scene->animation_count = count;
    for (size_t i = 0; i < count; i++, entry += CEL_FF9_ANIMATION_BYTES) {
        cel_ff9_window *windows;
        CEL_NEW(arena, windows, entry[12], error);
        animations[i] = (cel_ff9_animation){.flags = entry[0],
                                            .picture_count = entry[1],
                                            .speed = (int16_t)cel_load16(entry + 2),
                                            .shortest_pause = cel_load16(entry + 4),
                                            .random_pause = cel_load16(entry + 6),
                                            .windows = windows,
                                            .window_count = entry[12]};
        cursor.at = in.item.at + cel_load32(entry + 16);
        for (size_t w = 0; w < entry[12]; w++)
            CEL_TRY(read_window(&in, &cursor, entry[1], &windows[w], error));
    }
    return CEL_OK;
}

static cel_status read_tims(const cel_ff9_chunk *chunk, cel_arena *arena, cel_ff9_scene *scene,
                            cel_error *error) {
    scene->tim_count = chunk->item_count;
    CEL_NEW(arena, scene->tims, scene->tim_count, error);
    for (size_t i = 0; i < scene->tim_count; i++) {
        cel_bytes item = chunk->items[i].bytes;
        cel_status status = cel_tim_read(item, &scene->tims[i], error);
        if (status != CEL_OK && error) {
            error->offset += item.data - scene->stored.data;
            cel_error_prefix(error, "the TIM at byte 0x%zX",
                             (size_t)(item.data - scene->stored.data));
        }
        CEL_TRY(status);
    }
    return CEL_OK;
}

cel_status cel_ff9_scene_parse(cel_bytes file, cel_arena *arena, cel_ff9_scene *scene,
                               cel_ff9_container *container, cel_error *error) {
    /* A group's size is even, so its first byte is never the container's 0xDB. */
    *scene = (cel_ff9_scene){.stored = file, .bare = file.size == 0 || file.data[0] != 0xDB};
    *container = (cel_ff9_container){};
    if (scene->bare && file.size == 0)
        return CEL_CORRUPT(error, 0, "expected a battle scene, but the file is empty");
    if (scene->bare)
        return read_groups(file, 0, arena, scene, error);

    CEL_TRY(cel_ff9_container_read(file, arena, container, error));
    const cel_ff9_chunk *geometry = cel_ff9_container_find(container, CEL_FF9_CHUNK_GEOMETRY);
    const cel_ff9_chunk *info = cel_ff9_container_find(container, CEL_FF9_CHUNK_INFO);
    const cel_ff9_chunk *animation = cel_ff9_container_find(container, CEL_FF9_CHUNK_ANIMATION);
    const cel_ff9_chunk *tims = cel_ff9_container_find(container, CEL_FF9_CHUNK_TIM);
    if (!geometry)
        return CEL_CORRUPT(error, 0, "expected a battle scene, which has a chunk of type 0x0C");
    scene->file_id = geometry->items[0].id;
    size_t group_count = 0;
    if (info)
        CEL_TRY(read_info(info->items[0].bytes, scene, &group_count, error));
    CEL_TRY(read_groups(geometry->items[0].bytes, group_count, arena, scene, error));
    if (animation)
        CEL_TRY(read_animations(animation->items[0].bytes, arena, scene, error));
    return tims ? read_tims(tims, arena, scene, error) : CEL_OK;
}

cel_status cel_ff9_scene_read(cel_bytes file, cel_arena *arena, cel_ff9_scene *scene,
                              cel_error *error) {
    cel_ff9_container container;
    return cel_ff9_scene_parse(file, arena, scene, &container, error);
}
