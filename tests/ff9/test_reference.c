/* The reference scenes, against their generator's input and against another program's reading. */
#include "ff9/geometry.h"
#include "ff9/pages.h"
#include "interchange/json.h"
#include "support/scene.h"

#include <stdio.h>

static const char *const names[] = {"s1_minimal",
                                    "s2_layers",
                                    "s3_large",
                                    "s4_groups",
                                    "s5_clut_x",
                                    "s6_endself",
                                    "hw_written/hand",
                                    "hw_written/s1_minimal_roundtrip",
                                    "hw_written/s2_layers_roundtrip",
                                    "hw_written/s3_large_roundtrip",
                                    "hw_written/too_many_vertices"};

enum {
    GENERATED = 6,
    WHOLE_FILES = 9,
};

static cel_bytes load(const char *name, const char *ending) {
    return test_read(test_data_path(cel_format(&test_arena, "ff9/%s.%s", name, ending)));
}

static const cel_json *load_json(const char *name, const char *ending) {
    const cel_json *root;
    assert_ok(cel_json_load(load(name, ending), &test_arena, &root, &test_error));
    return root;
}

static int number(const cel_json *object, const char *key) {
    return (int)cel_json_need(object, key)->number;
}

static void compare_numbers(const cel_json *array, const int *values, size_t count) {
    assert_int_equal(array->count, count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal((int)array->items[i].number, values[i]);
}

static void compare_object(const cel_json *json, const cel_ff9_object *object) {
    const cel_json *vertices = cel_json_need(json, "vertices"),
                   *faces = cel_json_need(json, "faces");
    assert_int_equal(number(json, "layer"), object->layer);
    assert_int_equal(vertices->count, object->vertex_count);
    assert_int_equal(faces->count, object->face_count);
    for (size_t i = 0; i < vertices->count; i++)
        compare_numbers(
            &vertices->items[i],
            (int[]){object->vertices[i].x, object->vertices[i].y, object->vertices[i].z}, 3);
    for (size_t i = 0; i < faces->count; i++) {
        const cel_json *meant = &faces->items[i];
        cel_ff9_face face = object->faces[i];
        compare_numbers(cel_json_need(meant, "rgb"),
                        (int[]){face.tint[0], face.tint[1], face.tint[2]}, 3);
        assert_int_equal(number(meant, "attr"),
                         face.texture | face.translucent << 5 | face.blend << 6);
        assert_int_equal(cel_json_need(meant, "v")->count, face.corner_count);
        for (size_t c = 0; c < face.corner_count; c++) {
            assert_int_equal((int)cel_json_need(meant, "v")->items[c].number,
                             face.corners[c].vertex);
            compare_numbers(&cel_json_need(meant, "uv")->items[c],
                            (int[]){face.corners[c].u, face.corners[c].v}, 2);
        }
    }
}

static void compare_group(const cel_json *json, const cel_ff9_group *group) {
    const cel_json *textures = cel_json_need(json, "textures"),
                   *objects = cel_json_need(json, "objects");
    const cel_json *header = cel_json_find(json, "header");
    assert_int_equal(textures->count, group->texture_count);
    assert_int_equal(objects->count, group->object_count);
    for (size_t i = 0; header && i < CEL_GROUP_FIELDS; i++)
        assert_int_equal((int)header->items[i].number, cel_group_field(group->stored.data, i));
    for (size_t i = 0; i < textures->count; i++) {
        assert_int_equal(number(&textures->items[i], "tpage"), group->textures[i].tpage);
        assert_int_equal(number(&textures->items[i], "clut"), group->textures[i].clut);
    }
    for (size_t i = 0; i < objects->count; i++)
        compare_object(&objects->items[i], &group->objects[i]);
}

static void compare_texture(const cel_vram *vram, cel_ff9_texture texture, const char *sha256) {
    uint8_t *texels = test_scene_alloc(CEL_PAGE_TEXELS, 2);
    for (int at = 0; at < CEL_PAGE_TEXELS; at++)
        cel_store16(texels + at * 2,
                    cel_page_texel(vram, cel_ff9_page_of(texture), at % 256, at / 256));
    FILE *pipe = popen(cel_format(&test_arena, "sha256sum | grep -q %s", sha256), "w");
    assert_int_equal(fwrite(texels, 2, CEL_PAGE_TEXELS, pipe), CEL_PAGE_TEXELS);
    assert_int_equal(pclose(pipe), 0);
}

TEST(scenes_read_as_they_were_meant) {
    for (size_t i = 0; i < GENERATED; i++) {
        cel_ff9_scene scene = test_scene_read(load(names[i], "db"));
        const cel_json *meant = load_json(names[i], "meant.json"),
                       *info = cel_json_need(meant, "info");
        const cel_json *groups = cel_json_need(meant, "groups");
        assert_int_equal(number(meant, "file_id"), scene.file_id);
        assert_int_equal(number(info, "scene_id"), scene.info.scene_id);
        assert_int_equal(number(info, "tex_anim_count"), scene.animation_count);
        assert_int_equal(number(info, "sky_speed"), scene.info.sky_speed);
        assert_int_equal(number(info, "sky_fixed"), scene.info.sky_fixed);
        assert_int_equal(number(info, "shadow"), scene.info.shadow);
        compare_numbers(cel_json_need(info, "light"),
                        (int[]){scene.info.light[0], scene.info.light[1], scene.info.light[2]}, 3);
        assert_int_equal(groups->count, scene.group_count);
        cel_ff9_pages pages;
        assert_ok(cel_ff9_pages_open(&scene, &test_arena, &pages, &test_error));
        for (size_t g = 0; g < groups->count; g++) {
            compare_group(&groups->items[g], &scene.groups[g]);
            for (size_t t = 0; t < scene.groups[g].texture_count; t++)
                compare_texture(pages.stored, scene.groups[g].textures[t],
                                cel_json_need(&groups->items[g], "texture_sha256")->items[t].text);
        }
    }
}

TEST(scenes_read_as_hades_workshop_reads_them_and_come_back_the_same) {
    for (size_t i = 0; i < CEL_COUNT_OF(names) + WHOLE_FILES; i++) {
        const char *name = names[i % CEL_COUNT_OF(names)];
        cel_bytes file = load(name, i < CEL_COUNT_OF(names) ? "0c" : "db"), glb, back;
        cel_ff9_scene scene = test_scene_read(file);
        assert_true(scene.bare ? cel_ff9_geometry_matches(file) : cel_ff9_scene_matches(file));
        compare_group(load_json(name, "hw.json"), &scene.groups[0]);
        for (size_t g = 1; g < scene.group_count; g++)
            compare_group(load_json(name, cel_format(&test_arena, "group%zu.hw.json", g)),
                          &scene.groups[g]);
        assert_bytes_equal(test_scene_bytes(&scene), file);
        assert_ok(cel_glb_write(&scene, &test_arena, &glb, &test_error));
        assert_ok(cel_ff9_apply(&(cel_ff9_edit){.glb = glb}, &test_arena, &back, &test_error));
        assert_ok(cel_ff9_scene_check(back, &test_arena, &test_error));
        if (!strstr(name, "too_many"))
            assert_bytes_equal(back, file);
    }
}

TEST(the_invalid_scenes_get_clear_errors) {
    assert_fails(
        cel_ff9_scene_check(load("hw_written/s4_groups_lost", "db"), &test_arena, &test_error),
        CEL_ERROR_CORRUPT, "promises 3 groups, but the geometry ends after 1");
    assert_fails(
        cel_ff9_scene_check(load("hw_written/too_many_vertices", "0c"), &test_arena, &test_error),
        CEL_ERROR_REFUSED, "204 vertices, 78 over the limit of 126");
}

TEST_MAIN(TEST_CASE(scenes_read_as_they_were_meant),
          TEST_CASE(scenes_read_as_hades_workshop_reads_them_and_come_back_the_same),
          TEST_CASE(the_invalid_scenes_get_clear_errors))
