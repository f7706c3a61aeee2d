/* Models that were edited, reordered or made elsewhere. */
#include "base/writer.h"
#include "gltf/glb_read.h"
#include "gltf/mapping.h"
#include "support/scene.h"

static cel_bytes glb_of(const cel_ff9_scene *scene) {
    cel_bytes glb;
    assert_ok(cel_glb_write(scene, &test_arena, &glb, &test_error));
    return glb;
}

static cel_bytes join(const char *json, cel_bytes binary) {
    cel_writer out = cel_writer_in(&test_arena);
    const size_t words[] = {CEL_GLB_MAGIC, 2, 28 + strlen(json) + binary.size, strlen(json),
                            CEL_GLB_JSON};
    for (size_t i = 0; i < CEL_COUNT_OF(words); i++)
        cel_put_u32(&out, words[i]);
    cel_put_text(&out, json);
    cel_put_u32(&out, binary.size);
    cel_put_u32(&out, CEL_GLB_BINARY);
    cel_put_bytes(&out, binary);
    return (cel_bytes){out.data, out.size};
}

/* Replaces every `old` in the JSON. */
static cel_bytes reword(cel_bytes glb, const char *old, const char *new) {
    size_t length = cel_load32(glb.data + 12);
    char *json = cel_copy_text(&test_arena, (const char *)glb.data + 20, length), *at;
    assert_non_null(strstr(json, old));
    for (size_t done = 0; (at = strstr(json + done, old));) {
        done = (size_t)(at - json) + strlen(new);
        json = cel_format(&test_arena, "%.*s%s%s", (int)(at - json), json, new, at + strlen(old));
    }
    return join(json, (cel_bytes){glb.data + 28 + length, glb.size - 28 - length});
}

static cel_status apply(cel_bytes glb, cel_bytes base, cel_bytes *file) {
    return cel_ff9_apply(&(cel_ff9_edit){.base = base, .glb = glb}, &test_arena, file, &test_error);
}

static cel_ff9_scene import(cel_bytes glb, cel_bytes base) {
    cel_bytes file;
    assert_ok(apply(glb, base, &file));
    return test_scene_read(file);
}

/* Shuffles the triangles of each primitive, and turns each one. */
static cel_bytes shuffle(cel_bytes file, uint64_t seed) {
    cel_glb glb;
    assert_ok(cel_glb_read(file, &test_arena, &glb, &test_error));
    const cel_json *meshes = cel_glb_list(&glb, "meshes");
    for (size_t m = 0; m < meshes->count; m++) {
        const cel_json *primitives = cel_json_need(&meshes->items[m], "primitives");
        for (size_t p = 0; p < primitives->count; p++) {
            cel_accessor indices =
                cel_glb_accessor(&glb, cel_json_need(&primitives->items[p], "indices"), 1);
            uint8_t *bytes = (uint8_t *)indices.data;
            for (size_t i = 0; i < indices.count / 3; i++) {
                size_t other = test_random(&seed) % (i + 1), first = test_random(&seed) % 3;
                memmove(bytes + i * 6, bytes + other * 6, 6);
                for (size_t c = 0; c < 3; c++)
                    cel_store16(bytes + other * 6 + c * 2, (uint32_t)(i * 3 + (first + c) % 3));
            }
        }
    }
    return reword(file, "\"extras\"", "\"dropped\"");
}

TEST(a_shuffled_model_changes_only_what_was_edited) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        cel_ff9_scene scene = test_scene_random((test_scene_plan){seed, 5, 1 + seed % 4, 3, 40, 3});
        assert_bytes_equal(import(shuffle(glb_of(&scene), seed), (cel_bytes){}).stored,
                           scene.stored);
        cel_ff9_object *object = &scene.groups[scene.group_count - 1].objects[seed % 3];
        cel_ff9_face *face = &object->faces[seed];
        if (seed % 2)
            object->vertices[face->corners[0].vertex].y -= 77;
        else
            face->corners[1].u ^= 1;
        object->faces[39].tint[1] ^= seed % 2 ? 0 : 0x81;
        assert_bytes_equal(import(shuffle(glb_of(&scene), seed), scene.stored).stored,
                           test_scene_bytes(&scene));
    }
}

TEST(faces_that_were_moved_and_tinted_at_once_keep_their_places) {
    cel_ff9_scene scene = test_scene_random((test_scene_plan){2, 5, 1, 1, 60, 3});
    cel_ff9_object *object = scene.groups->objects;
    for (size_t i = 0; i < object->face_count; i++)
        object->faces[i].tint[0] ^= 0x11;
    for (size_t i = 0; i < object->vertex_count; i++)
        object->vertices[i].y -= 256;
    const cel_ff9_object *result = import(glb_of(&scene), scene.stored).groups->objects;
    assert_int_equal(result->face_count, object->face_count);
    for (size_t i = 0; i < object->face_count; i++)
        assert_memory_equal(result->faces[i].corners, object->faces[i].corners,
                            sizeof object->faces[i].corners);
}

TEST(names_and_properties_set_layers_and_blend_modes) {
    cel_ff9_scene scene = test_scene_tiny();
    cel_bytes glb = glb_of(&scene), base = scene.stored, file;
    assert_int_equal(import(reword(glb, "_ground", "_Far.001"), base).groups->objects->layer, 4);
    assert_int_equal(import(reword(glb, "_ground", "_layer6"), base).groups->objects->layer, 6);
    assert_int_equal(import(reword(glb, "\"layer\":2", "\"layer\":8"), base).groups->objects->layer,
                     8);
    assert_bytes_equal(import(reword(glb, "group0_object00_ground", "Skyscraper"), base).stored,
                       base);
    assert_int_equal(import(reword(glb, "tex00\",\"alpha", "tex00_quarter.001\",\"alpha"), base)
                         .groups->objects->faces->blend,
                     3);
    assert_int_equal(
        import(reword(glb, "\"opaque\"", "\"add\""), base).groups->objects->faces->blend, 1);
    assert_true(import(reword(glb, "MASK", "BLEND"), base).groups->objects->faces->translucent);
    assert_bytes_equal(import(reword(glb, "scene7_tex00\",\"mime", "mine\",\"mime"), base).stored,
                       base);
    scene.stored.size = 0;
    assert_fails(apply(glb_of(&scene), (cel_bytes){}, &file), CEL_ERROR_REFUSED, "--base");
}

TEST(node_transforms_are_applied) {
    cel_ff9_scene scene = test_scene_tiny();
    cel_bytes glb = glb_of(&scene);
    cel_ff9_object *moved =
        import(reword(glb, "\"mesh\":0", "\"mesh\":0,\"translation\":[1,2,3],\"scale\":[2,2,2]"),
               scene.stored)
            .groups->objects;
    assert_memory_equal(moved->vertices, ((int16_t[]){-1744, -512, 1232}), 6);
    cel_ff9_scene mirrored = import(
        reword(glb, "\"mesh\":0", "\"mesh\":0,\"matrix\":[-1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]"),
        scene.stored);
    cel_image image;
    assert_ok(cel_ff9_draw(&mirrored,
                           &(cel_ff9_view){64, 64, .eye = {0, -1000, 0}, .field_of_view = 90},
                           &test_arena, &image, &test_error));
    assert_int_equal(image.pixels[32 * 64 + 4].r, cel_channel_widen(14));
    assert_int_equal(mirrored.groups->objects->face_count, 1);
}

TEST(what_cannot_work_is_refused) {
    static const char *const cases[][3] = {
        {"\"mesh\":0", "\"mesh\":0,\"translation\":[128,0,0]", "1001 over the limit of 32767"},
        {"\"mesh\":0", "\"mesh\":0,\"children\":[0]", "32 deep"},
        {"\"mesh\":0", "\"mesh\":1", "nodes[0].mesh"},
        {"\"mesh\":0", "\"camera\":0", "no faces"},
        {"\"group0\"", "\"group3\"", "only the game's code"},
        {"\"index\":0", "\"index\":0,\"extensions\":{\"KHR_texture_transform\":{\"scale\":[40,1]}}",
         "cannot repeat"},
        {"extensionsUsed\":[\"KHR_materials_unlit", "extensionsRequired\":[\"KHR_draco",
         "without compression"},
        {"\"count\":6", "\"count\":9", "do not fit"},
        {"\"mesh\":0", "\"mesh\":0,\"translation\":[-128,0,0]", "over the limit of 32767"},
        {"\"count\":6", "\"count\":0", "do not fit"},
        {"\"count\":6,\"type\":\"VEC", "\"count\":5,\"type\":\"VEC", "but only 5 vertices"},
        {"VEC3", "VEC2", "expected 3 floats"},
        {"\"count\":6", "\"count\":6,\"sparse\":{}", "not sparse"},
        {"5123", "5122", "floats or unsigned"},
        {"\"buffer\":0", "\"buffer\":1", "outside the file"},
        {"\"bufferView\":4", "\"bufferView\":3", "not a PNG"},
    };
    cel_ff9_scene scene = test_scene_tiny();
    cel_bytes glb = glb_of(&scene), file;
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        assert_int_not_equal(apply(reword(glb, cases[i][0], cases[i][1]), scene.stored, &file),
                             CEL_OK);
        if (!strstr(test_error.message, cases[i][2]))
            fail_msg("case %zu: %s", i, test_error.message);
    }
    assert_fails(apply(test_text("{}"), scene.stored, &file), CEL_ERROR_CORRUPT, "glTF Binary");
    assert_fails(
        apply(reword(glb, ",\"material\":0", ",\"material\":0},{\"attributes\":{\"POSITION\":0}"),
              scene.stored, &file),
        CEL_ERROR_REFUSED, "room for a palette");
}

static cel_ff9_vertex first_vertex(cel_ff9_scene scene, size_t group) {
    return scene.groups[group].objects[scene.groups[group].object_count - 1].vertices[0];
}

TEST(edits_to_a_moving_node_go_to_its_faces_but_its_motion_does_not) {
    cel_ff9_scene scene = test_scene_arena();
    cel_bytes glb = glb_of(&scene), base = scene.stored;
    cel_ff9_vertex old = first_vertex(scene, 2), sky = first_vertex(scene, 0);
    /* Group 2 bobs by a quarter of a metre, group 1 rolls, and the sky turns about Y. */
    assert_bytes_equal(import(reword(glb, "[6.73828125,5.859375,", "[6.73828125,6,"), base).stored,
                       base);
    assert_bytes_equal(
        import(reword(glb, "_spin\"", "_spin\",\"rotation\":[0,0.6,0,0.8]"), base).stored, base);
    assert_int_equal(
        first_vertex(import(reword(glb, "[6.73828125,5.859375,", "[7.73828125,5.859375,"), base), 2)
            .x,
        old.x + 256);
    assert_int_equal(
        first_vertex(import(reword(glb, "\"group2\"", "\"group2\",\"scale\":[2,2,2]"), base), 2).y,
        old.y * 2);
    assert_int_equal(
        first_vertex(import(reword(glb, "_spin\"", "_spin\",\"rotation\":[1,0,0,0]"), base), 0).y,
        -sky.y);
}

TEST(a_prop_that_only_bobs_can_be_mirrored_and_turned) {
    cel_ff9_scene scene = test_scene_arena();
    cel_bytes glb = glb_of(&scene);
    int tip = first_vertex(scene, 2).y;
    cel_bytes turned =
        reword(glb, "0.29296875],\"rotation\":[0,0,0,1]", "0.29296875],\"rotation\":[1,0,0,0]");
    assert_int_equal(first_vertex(import(turned, scene.stored), 2).y, -tip);
    cel_ff9_scene mirrored =
        import(reword(glb, "\"group2\"", "\"group2\",\"scale\":[-1,1,1]"), scene.stored);
    assert_int_equal(mirrored.groups[2].objects->face_count, scene.groups[2].objects->face_count);
}

TEST(a_model_without_any_names_is_known_by_its_content) {
    cel_ff9_scene scenes[] = {test_scene_arena(),
                              test_scene_random((test_scene_plan){9, 5, 3, 2, 60, 4})};
    for (size_t i = 0; i < CEL_COUNT_OF(scenes); i++) {
        cel_bytes glb = reword(reword(glb_of(&scenes[i]), "\"name\"", "\"x\""), "extras", "y");
        assert_bytes_equal(import(glb, (cel_bytes){}).stored, scenes[i].stored);
    }
}

TEST(a_quad_that_was_cut_the_other_way_stays_one_quad) {
    cel_ff9_scene scene = test_scene_tiny();
    /* Too bent to be made a quad anew. */
    scene.groups->objects->vertices[0].y = -3000;
    cel_bytes base = test_scene_bytes(&scene);
    cel_ff9_corner *corners = scene.groups->objects->faces->corners;
    memcpy(corners, (cel_ff9_corner[]){corners[1], corners[3], corners[0], corners[2]},
           4 * sizeof *corners);
    assert_bytes_equal(import(glb_of(&scene), base).stored, test_scene_bytes(&scene));
}

TEST(new_ground_and_sky_come_before_the_old_and_so_show_on_top) {
    cel_ff9_scene scene = test_scene_tiny();
    cel_bytes glb = reword(glb_of(&scene), "\"children\":[0]}",
                           "\"children\":[0,2,3,4]},"
                           "{\"name\":\"sky\",\"mesh\":0,\"translation\":[0,1,0]},"
                           "{\"name\":\"rock\",\"mesh\":0,\"translation\":[0,2,0]},"
                           "{\"name\":\"ground\",\"mesh\":0,\"translation\":[0,3,0]}");
    const cel_ff9_object *objects = import(glb, scene.stored).groups->objects;
    static const int heights[] = {-768, 0, -512, -256};
    for (size_t i = 0; i < CEL_COUNT_OF(heights); i++)
        assert_int_equal(objects[i].vertices[0].y, heights[i]);
}

/* A flat field of side x side squares without indices, as triangles with no material. */
static cel_bytes field(int side) {
    cel_writer out = cel_writer_in(&test_arena);
    for (int i = 0; i < side * side * 6; i++) {
        int square = (i / 6 * 7) % (side * side), corner = "021123"[i % 6] - '0',
            row = square / side + corner / 2;
        const float point[] = {(float)(square % side + corner % 2), 0, (float)row};
        cel_put(&out, point, sizeof point);
    }
    return join(
        cel_format(&test_arena,
                   "{\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"name\":\"My ground\",\"mesh\":0}],"
                   "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
                   "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\","
                   "\"count\":%d}],"
                   "\"bufferViews\":[{\"byteLength\":%zu}]}",
                   side * side * 6, out.size),
        (cel_bytes){out.data, out.size});
}

TEST(a_foreign_model_gets_quads_and_is_split) {
    cel_ff9_scene scene = import(field(20), (cel_bytes){});
    size_t quads = 0;
    assert_in_range(scene.groups->object_count, 4, 6);
    for (const cel_ff9_object *each = scene.groups->objects;
         each < scene.groups->objects + scene.groups->object_count; each++) {
        assert_int_equal(each->layer, CEL_FF9_LAYER_GROUND);
        assert_int_equal(each->faces[each->face_count - 1].corner_count, 4);
        quads += each->face_count;
    }
    assert_int_equal(quads, 400);
    cel_image image;
    assert_ok(cel_ff9_draw(
        &scene, &(cel_ff9_view){8, 8, .eye = {2560, -900, -2560}, .target = {2560, 0, -2560}},
        &test_arena, &image, &test_error));
    for (size_t i = 0; i < 64; i++)
        assert_int_equal(image.pixels[i].g, 255);
    cel_bytes file;
    assert_fails(apply(field(32), (cel_bytes){}, &file), CEL_ERROR_REFUSED,
                 "over the game's limit of 24576");
    assert_fails(apply(field(65), (cel_bytes){}, &file), CEL_ERROR_REFUSED, "8450 triangles");
}

TEST(another_scenes_model_brings_its_textures) {
    cel_ff9_scene scene = test_scene_tiny(), roomy = test_scene_arena();
    cel_ff9_scene merged = import(glb_of(&scene), roomy.stored);
    cel_ff9_view view = {64, 64, .eye = {0, -1000, 0}};
    cel_image before, after;
    assert_ok(cel_ff9_draw(&scene, &view, &test_arena, &before, &test_error));
    assert_ok(cel_ff9_draw(&merged, &view, &test_arena, &after, &test_error));
    assert_memory_equal(before.pixels, after.pixels, (size_t)64 * 64 * sizeof(cel_rgba));
    assert_int_equal(merged.stored.size, roomy.stored.size);
    assert_int_equal(merged.group_count, roomy.group_count);
}

TEST(an_image_without_room_is_told_the_size_that_fits) {
    cel_ff9_scene scene = test_scene_arena(), small = test_scene_tiny();
    cel_bytes file, glb = reword(glb_of(&scene), "\"group", "\"part");
    assert_fails(apply(glb, small.stored, &file), CEL_ERROR_REFUSED, " that fit in the scene's");
    scene = test_scene_random((test_scene_plan){1, 1, 1, 1, 6, 1});
    scene.tim_count = scene.stored.size = 0;
    assert_fails(apply(glb, test_scene_bytes(&scene), &file), CEL_ERROR_REFUSED, "memory is full");
}

TEST(other_spellings_of_a_model_give_the_same_scene) {
    static const char *const cases[][2] = {
        {"\"scene\":0,", ""},
        {"\"extras\":{\"layer\":2}", "\"extras\":\"a note\""},
        {"\"extras\":{\"blend\":\"opaque\"}", "\"extras\":[]"},
        {"\"extensionsUsed\":[",
         "\"extensionsRequired\":[\"KHR_texture_transform\",\"KHR_lights_punctual\","},
        {"\"index\":0",
         "\"index\":0,\"extensions\":{\"KHR_texture_transform\":{\"offset\":[3,-2]}}"},
        {"\"material\":0", "\"material\":0},{\"mode\":1,\"attributes\":{\"POSITION\":0}"},
        {"_object00", "_object77"},
        {"_object00_ground", "_object_layer99999"},
        {"\"group0\"", "\"group1234567\""},
    };
    cel_ff9_scene scene = test_scene_tiny();
    cel_bytes glb = glb_of(&scene);
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++)
        assert_bytes_equal(import(reword(glb, cases[i][0], cases[i][1]), scene.stored).stored,
                           scene.stored);
}

TEST(what_a_model_cannot_show_comes_back_too) {
    cel_ff9_scene scene = test_scene_random((test_scene_plan){7, 5, 3, 3, 12, 2});
    scene.groups[0].objects[0].face_count = 0;
    scene.groups[0].objects[1].layer = 77;
    scene.groups[1].object_count = 0;
    memcpy(scene.groups[2].objects[0].faces[0].tint, "\x80\x80\xFF", 3);
    scene = test_scene_read(test_scene_bytes(&scene));
    assert_bytes_equal(import(glb_of(&scene), (cel_bytes){}).stored, scene.stored);

    scene.groups[0].object_count = scene.groups[2].object_count = scene.info.sky_speed = 0;
    scene.info.scene_id = 0;
    cel_bytes file;
    assert_fails(apply(glb_of(&scene), scene.stored, &file), CEL_ERROR_REFUSED, "no faces");
}

TEST(a_quad_whose_halves_part_becomes_two_triangles) {
    for (size_t change = 0; change < 4; change++) {
        cel_ff9_scene scene = test_scene_tiny();
        cel_ff9_object *object = scene.groups->objects;
        cel_ff9_face halves[2] = {*object->faces, *object->faces};
        const cel_ff9_corner *corners = object->faces->corners;
        memcpy(halves[1].corners, (cel_ff9_corner[]){corners[1], corners[3], corners[2]},
               3 * sizeof *corners);
        halves[0].corner_count = halves[1].corner_count = 3;
        halves[1].corners[0].v += change == 0;
        halves[1].corners[2].u += change == 1;
        halves[1].tint[0] -= change == 2;
        object->faces = halves;
        object->face_count = change == 3 ? 1 : 2;
        assert_bytes_equal(import(glb_of(&scene), scene.stored).stored, test_scene_bytes(&scene));
    }
}

TEST(a_group_takes_no_more_than_32_textures) {
    cel_ff9_scene scene = test_scene_random((test_scene_plan){1, 1, 1, 1, 400, 32, .plain = true});
    cel_bytes file, glb = reword(glb_of(&scene), "\"material\":0",
                                 "\"material\":0},{\"attributes\":{\"POSITION\":0}");
    /* Room for the white texel and its palette. */
    uint8_t *data;
    scene.tims[0] = test_scene_tim((cel_vram_rect){0, 224, 256, 34}, &data);
    assert_fails(apply(glb, test_scene_bytes(&scene), &file), CEL_ERROR_REFUSED,
                 "33 textures, 1 over the limit of 32");
}

TEST(a_face_from_another_scene_keeps_its_blend_mode_and_tint) {
    cel_ff9_scene scene = test_scene_arena(), other = test_scene_tiny();
    cel_ff9_face *face = other.groups->objects->faces;
    face->translucent = true;
    face->blend = 2;
    face->tint[0] = 200;
    cel_bytes glb = glb_of(&other);
    cel_ff9_face result = import(glb, scene.stored).groups->objects->faces[0];
    assert_true(result.translucent && result.blend == 2);
    assert_memory_equal(result.tint, face->tint, 3);
}

TEST_MAIN(TEST_CASE(a_shuffled_model_changes_only_what_was_edited),
          TEST_CASE(faces_that_were_moved_and_tinted_at_once_keep_their_places),
          TEST_CASE(names_and_properties_set_layers_and_blend_modes),
          TEST_CASE(node_transforms_are_applied), TEST_CASE(what_cannot_work_is_refused),
          TEST_CASE(edits_to_a_moving_node_go_to_its_faces_but_its_motion_does_not),
          TEST_CASE(a_prop_that_only_bobs_can_be_mirrored_and_turned),
          TEST_CASE(a_model_without_any_names_is_known_by_its_content),
          TEST_CASE(a_quad_that_was_cut_the_other_way_stays_one_quad),
          TEST_CASE(new_ground_and_sky_come_before_the_old_and_so_show_on_top),
          TEST_CASE(an_image_without_room_is_told_the_size_that_fits),
          TEST_CASE(a_foreign_model_gets_quads_and_is_split),
          TEST_CASE(another_scenes_model_brings_its_textures),
          TEST_CASE(other_spellings_of_a_model_give_the_same_scene),
          TEST_CASE(what_a_model_cannot_show_comes_back_too),
          TEST_CASE(a_quad_whose_halves_part_becomes_two_triangles),
          TEST_CASE(a_group_takes_no_more_than_32_textures),
          TEST_CASE(a_face_from_another_scene_keeps_its_blend_mode_and_tint))
