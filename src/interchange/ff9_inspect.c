#include "interchange/ff9_inspect.h"

#include "ff9/geometry.h"
#include "ff9/motion.h"
#include "ff9/pages.h"
#include "ff9/scene.h"
#include "os/parallel.h"
#include "psx/sector.h"

static void put_rect(cel_json_writer *json, const char *key, cel_vram_rect rect) {
    cel_json_begin_object(json, key, CEL_JSON_LINE);
    cel_json_put_int(json, "x", rect.x);
    cel_json_put_int(json, "y", rect.y);
    cel_json_put_int(json, "width", rect.width);
    cel_json_put_int(json, "height", rect.height);
    cel_json_end(json);
}

static void put_tim(cel_json_writer *json, const cel_tim *tim) {
    cel_json_put_int(json, "flags", tim->flags);
    cel_json_put_choice(json, "depth", "4-bit|8-bit|16-bit|24-bit|mixed",
                        (int)CEL_MIN(tim->flags & CEL_TIM_DEPTH, 4));
    cel_json_put_int(json, "width", cel_tim_width(tim));
    cel_json_put_int(json, "height", tim->pixels.rect.height);
    if (tim->flags & CEL_TIM_HAS_PALETTE)
        put_rect(json, "palette_block", tim->palette.rect);
    put_rect(json, "pixel_block", tim->pixels.rect);
}

cel_status cel_tim_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                           const cel_note **notes, cel_error *error) {
    cel_tim tim;
    CEL_TRY(cel_tim_read(content, &tim, error));
    if (json)
        put_tim(json, &tim);
    if (tim.flags > (CEL_TIM_DEPTH | CEL_TIM_HAS_PALETTE))
        CEL_TRY(cel_note_add(arena, notes, 4, false, "the flags have stray high bits", error));
    if (tim.pixels.length_error)
        CEL_TRY(cel_note_add(
            arena, notes, (size_t)(tim.pixels.data.data - content.data) - 12, false,
            "the pixel block's length differs from its width and height, which decide", error));
    return CEL_OK;
}

static void put_fields(cel_json_writer *json, const char *const *names, size_t count,
                       const uint8_t *stored) {
    for (size_t i = 0; i < count; i++)
        cel_json_put_int(json, names[i], cel_load16(stored + i * 2));
}

static void put_texture(cel_json_writer *json, const cel_ff9_pages *pages,
                        cel_ff9_texture texture) {
    cel_page page = cel_ff9_page_of(texture);
    cel_json_begin_object(json, NULL, CEL_JSON_LINE);
    cel_json_put_int(json, "tpage", texture.tpage);
    cel_json_put_int(json, "clut", texture.clut);
    cel_json_put_int(json, "bits", cel_page_bits(page));
    cel_json_put_int(json, "page_x", page.x);
    cel_json_put_int(json, "page_y", page.y);
    cel_json_put_int(json, "palette_x", page.palette_x);
    cel_json_put_int(json, "palette_y", page.palette_y);
    cel_json_put_int(json, "picture", (int64_t)cel_ff9_pages_find(pages, page));
    cel_json_end(json);
}

static void put_object(cel_json_writer *json, const cel_ff9_group *group, size_t number) {
    static const char *const names[CEL_RECORD_FIELDS] = {
        "layer",        "vertex_count", "first_vertex", "face_offset",
        "index_offset", "uv_offset",    "quad_count",   "triangle_count"};
    const cel_ff9_object *object = &group->objects[number];
    int64_t tinted = 0, translucent = 0;
    for (size_t i = 0; i < object->face_count; i++) {
        tinted += memcmp(object->faces[i].tint, "\x80\x80\x80", 3) != 0;
        translucent += object->faces[i].translucent;
    }
    const char *role = cel_ff9_layer_name(object->layer);
    cel_json_begin_object(json, NULL, CEL_JSON_LINE);
    cel_json_put_text(json, "role", role ? role : "hidden");
    put_fields(json, names, CEL_RECORD_FIELDS, group->stored.data + cel_record_at(number));
    cel_json_put_int(json, "tinted_faces", tinted);
    cel_json_put_int(json, "translucent_faces", translucent);
    cel_json_end(json);
}

static void put_group(cel_json_writer *json, const cel_ff9_scene *scene, const cel_ff9_pages *pages,
                      size_t number) {
    static const char *const names[CEL_GROUP_FIELDS] = {
        "size",          "corner_count",   "object_count", "object_offset",
        "texture_count", "texture_offset", "vertex_count", "vertex_offset",
        "face_count",    "face_offset",    "index_offset", "uv_offset"};
    const cel_ff9_group *group = &scene->groups[number];
    cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
    cel_json_put_int(json, "offset", group->stored.data - scene->stored.data);
    put_fields(json, names, CEL_GROUP_FIELDS, group->stored.data);
    cel_json_put_bool(json, "moves", cel_ff9_group_moves(scene, number));
    cel_json_begin_array(json, "textures", CEL_JSON_BLOCK);
    for (size_t i = 0; i < group->texture_count; i++)
        put_texture(json, pages, group->textures[i]);
    cel_json_end(json);
    cel_json_begin_array(json, "objects", CEL_JSON_BLOCK);
    for (size_t i = 0; i < group->object_count; i++)
        put_object(json, group, i);
    cel_json_end(json);
    cel_json_end(json);
}

static void put_info(cel_json_writer *json, const cel_ff9_info *info, const uint8_t *stored) {
    cel_json_begin_object(json, "info", CEL_JSON_BLOCK);
    cel_json_put_int(json, "scene_id", info->scene_id);
    cel_json_put_int(json, "tex_anim_count", cel_load16(stored + CEL_FF9_INFO_ANIMATIONS_AT));
    cel_json_put_int(json, "sky_speed", info->sky_speed);
    cel_json_put_int(json, "sky_fixed", info->sky_fixed);
    cel_json_put_int(json, "extra_groups", cel_load16(stored + CEL_FF9_INFO_EXTRA_GROUPS_AT));
    cel_json_put_int(json, "uv_scroll_count", info->uv_scroll_count);
    cel_json_begin_array(json, "light", CEL_JSON_LINE);
    for (size_t i = 0; i < sizeof info->light; i++)
        cel_json_put_int(json, NULL, info->light[i]);
    cel_json_end(json);
    cel_json_put_int(json, "shadow", info->shadow);
    cel_json_end(json);
}

static void put_animation(cel_json_writer *json, const cel_ff9_animation *animation) {
    cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
    cel_json_put_text(json, "kind", animation->flags & CEL_FF9_SCROLL ? "scroll" : "flip-book");
    cel_json_put_int(json, "flags", animation->flags);
    cel_json_put_int(json, "picture_count", animation->picture_count);
    cel_json_put_int(json, "speed", animation->speed);
    cel_json_put_int(json, "shortest_pause", animation->shortest_pause);
    cel_json_put_int(json, "random_pause", animation->random_pause);
    cel_json_begin_array(json, "rectangles", CEL_JSON_BLOCK);
    for (size_t w = 0; w < animation->window_count; w++) {
        const cel_ff9_window *window = &animation->windows[w];
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        put_rect(json, "destination", window->rect);
        cel_json_begin_array(json, "sources", CEL_JSON_LINE);
        for (size_t i = 0; i < animation->picture_count; i++) {
            cel_json_begin_array(json, NULL, CEL_JSON_LINE);
            cel_json_put_int(json, NULL, window->sources[i].x);
            cel_json_put_int(json, NULL, window->sources[i].y);
            cel_json_end(json);
        }
        cel_json_end(json);
        cel_json_end(json);
    }
    cel_json_end(json);
    cel_json_end(json);
}

static void put_file(cel_json_writer *json, const cel_ff9_scene *scene,
                     const cel_ff9_container *container) {
    cel_json_put_int(json, "file_id", scene->file_id);
    cel_json_begin_array(json, "chunks", CEL_JSON_BLOCK);
    for (const cel_ff9_chunk *chunk = container->chunks;
         chunk < container->chunks + container->chunk_count; chunk++) {
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        cel_json_put_int(json, "type", chunk->type);
        cel_json_put_int(json, "offset", chunk->header.data - scene->stored.data);
        cel_json_put_int(json, "item_count", (int64_t)chunk->item_count);
        cel_json_begin_array(json, "item_ids", CEL_JSON_LINE);
        for (size_t i = 0; i < chunk->item_count; i++)
            cel_json_put_int(json, NULL, chunk->items[i].id);
        cel_json_end(json);
        cel_json_end(json);
    }
    cel_json_end(json);
    const cel_ff9_chunk *info = cel_ff9_container_find(container, CEL_FF9_CHUNK_INFO);
    if (info)
        put_info(json, &scene->info, info->items[0].bytes.data);
    cel_json_begin_array(json, "animations", CEL_JSON_BLOCK);
    for (size_t i = 0; i < scene->animation_count; i++)
        put_animation(json, &scene->animations[i]);
    cel_json_end(json);
    cel_json_begin_array(json, "tims", CEL_JSON_BLOCK);
    for (size_t i = 0; i < scene->tim_count; i++) {
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        put_tim(json, &scene->tims[i]);
        cel_json_end(json);
    }
    cel_json_end(json);
}

cel_status cel_scene_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                             const cel_note **, cel_error *error) {
    if (!json)
        return cel_ff9_scene_check(content, arena, error);
    cel_ff9_scene scene;
    cel_ff9_container container;
    cel_ff9_pages pages;
    CEL_TRY(cel_ff9_scene_parse(content, arena, &scene, &container, error));
    CEL_TRY(cel_ff9_pages_list(&scene, arena, &pages, error));
    if (!scene.bare)
        put_file(json, &scene, &container);
    cel_json_begin_array(json, "groups", CEL_JSON_BLOCK);
    for (size_t i = 0; i < scene.group_count; i++)
        put_group(json, &scene, &pages, i);
    cel_json_end(json);
    cel_error problem;
    cel_status status = cel_ff9_scene_check(content, arena, &problem);
    CEL_NEED(status != CEL_ERROR_MEMORY, error);
    if (status != CEL_OK)
        cel_json_put_text(json, "invalid", problem.message);
    return CEL_OK;
}

static cel_status check_file(const cel_ff9_archive *archive, cel_ff9_file file, cel_arena *arena,
                             cel_error *error) {
    cel_bytes content;
    cel_ff9_scene scene;
    CEL_TRY(cel_disc_read(&archive->disc, file.sector, file.sector_count, arena, &content, error));
    CEL_TRY(cel_disc_verify(&archive->disc, file.sector, file.sector_count, error));
    /* A scene that cannot be read is reported as a member. */
    cel_status status = cel_ff9_scene_read(content, arena, &scene, NULL);
    CEL_NEED(status != CEL_ERROR_MEMORY, error);
    if (status == CEL_OK && !scene.bare && scene.file_id != file.id)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "its geometry has the id %u, so the game will not find it", scene.file_id);
    return CEL_OK;
}

static cel_status check_one(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const cel_ff9_archive *archive = context;
    cel_status status = check_file(archive, archive->files[index], &worker->scratch, error);
    if (status != CEL_OK)
        cel_error_prefix(error, "scene %u", archive->files[index].id);
    return status;
}

cel_status cel_disc_check(cel_bytes content, unsigned threads, cel_arena *arena, cel_error *error) {
    cel_ff9_archive archive;
    CEL_TRY(cel_ff9_archive_read(content, arena, &archive, error));
    CEL_TRY(cel_parallel_run(&(cel_parallel){.threads = threads}, archive.file_count, check_one,
                             &archive, error));
    return cel_disc_require(&archive.disc, archive.declared_sectors, error);
}

static void put_words(cel_json_writer *json, const char *const names[4], const uint8_t *stored) {
    for (size_t i = 0; i < 4; i++) {
        if (names[i])
            cel_json_put_int(json, names[i], cel_load32(stored + i * 4));
    }
}

/* The header and each directory are four words, and reading made sure that all are there. */
static void put_root(cel_json_writer *json, cel_bytes root) {
    static const char *const header[4] = {NULL, "unknown", "directory_count", "disc_number"};
    static const char *const entry[4] = {"kind", "file_count", "table_sector", "first_sector"};
    put_words(json, header, root.data);
    cel_json_begin_array(json, "directories", CEL_JSON_BLOCK);
    for (size_t i = 1; i <= cel_load32(root.data + 8); i++) {
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        put_words(json, entry, root.data + i * 16);
        cel_json_end(json);
    }
    cel_json_end(json);
}

cel_status cel_disc_inspect(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                            const cel_note **, cel_error *error) {
    if (!json)
        return cel_disc_check(content, 1, arena, error);
    cel_ff9_archive archive;
    CEL_TRY(cel_ff9_archive_read(content, arena, &archive, error));
    cel_json_put_int(json, "sector_size",
                     archive.disc.raw ? CEL_RAW_SECTOR_BYTES : CEL_SECTOR_BYTES);
    cel_json_put_int(json, "sector_count", archive.disc.sector_count);
    cel_json_put_int(json, "archive_sector", archive.root_sector);
    put_root(json, archive.root);
    cel_json_begin_array(json, "scenes", CEL_JSON_BLOCK);
    for (const cel_ff9_file *file = archive.files; file < archive.files + archive.file_count;
         file++) {
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        cel_json_put_int(json, "id", file->id);
        cel_json_put_int(json, "attribute", file->attribute);
        cel_json_put_int(json, "sector", file->sector);
        cel_json_put_int(json, "sector_count", file->sector_count);
        cel_json_end(json);
    }
    cel_json_end(json);
    return CEL_OK;
}
