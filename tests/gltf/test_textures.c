/* Painted textures, as PNG files and inside models. */
#include "arena/arena.h"
#include "psx/vram.h"
#include "support/scene.h"

static const cel_rgba magenta = {255, 0, 255, 255}, green = {0, 255, 0, 255};

static cel_image texture(const cel_ff9_scene *scene, size_t number) {
    cel_bytes *pngs;
    size_t count;
    cel_image image;
    assert_ok(cel_ff9_textures_write(scene, &test_arena, &pngs, &count, &test_error));
    assert_ok(cel_png_read(pngs[number], &test_arena, &image, &test_error));
    assert_ok(cel_image_to_rgba(&image, &test_arena, &image, &test_error));
    return image;
}

static cel_status paint(cel_ff9_edit edit, size_t number, cel_image image, cel_ff9_scene *result) {
    cel_ff9_texture_edit change = {"painted.png", number};
    cel_bytes file;
    assert_ok(cel_png_write(&image, NULL, &test_arena, &change.png, &test_error));
    edit.textures = &change;
    edit.texture_count = 1;
    CEL_TRY(cel_ff9_apply(&edit, &test_arena, &file, &test_error));
    *result = test_scene_read(file);
    return CEL_OK;
}

static void assert_same_corner(cel_image a, cel_image b, size_t side) {
    for (size_t y = 0; y < side; y++)
        assert_memory_equal(a.pixels + y * 256, b.pixels + y * 256, side * sizeof(cel_rgba));
}

TEST(a_pixel_changes_its_index_and_one_free_entry_at_any_depth) {
    static const uint16_t tpages[] = {0x8A, 0x0A, 0x10A};
    for (size_t i = 0; i < CEL_COUNT_OF(tpages); i++) {
        cel_ff9_scene scene = test_scene_tiny(), result;
        scene.groups->textures->tpage = tpages[i];
        cel_ff9_edit edit = {.base = test_scene_bytes(&scene)};
        cel_image image = texture(&scene, 0);
        assert_ok(paint(edit, 0, image, &result));
        assert_bytes_equal(result.stored, edit.base);
        image.pixels[3 * 256 + 3] = magenta;
        assert_ok(paint(edit, 0, image, &result));
        assert_same_corner(texture(&result, 0), image, 16);
        size_t changed = 0;
        for (size_t at = 0; at < edit.base.size; at++)
            changed += edit.base.data[at] != result.stored.data[at];
        assert_in_range(changed, 2, 3);
    }
}

TEST(too_many_colours_are_reduced) {
    cel_ff9_scene scene = test_scene_tiny(), result;
    cel_image image = texture(&scene, 0);
    for (size_t at = 0; at < 256; at++)
        image.pixels[at / 16 * 256 + at % 16] =
            at ? cel_color_widen((uint16_t)(at % 16 | at / 16 << 5)) : (cel_rgba){};
    image.pixels[100] = magenta;
    assert_ok(paint((cel_ff9_edit){.base = scene.stored}, 0, image, &result));
    cel_image reduced = texture(&result, 0);
    for (size_t at = 0; at < 256; at++) {
        cel_rgba wanted = image.pixels[at / 16 * 256 + at % 16],
                 got = reduced.pixels[at / 16 * 256 + at % 16];
        assert_int_equal(got.a, wanted.a);
        assert_in_range(cel_color_distance(got, wanted), 0, 7 * 25 * 25);
    }
}

TEST(a_full_palette_makes_room_for_a_painted_colour) {
    cel_ff9_scene scene = test_scene_random((test_scene_plan){3, 1, 1, 2, 100, 1}), result;
    cel_image image = texture(&scene, 0);
    image.pixels[128 * 256 + 128] = magenta;
    assert_ok(paint((cel_ff9_edit){.base = scene.stored}, 0, image, &result));
    assert_memory_equal(&texture(&result, 0).pixels[128 * 256 + 128], &magenta, sizeof magenta);
}

TEST(texels_shared_by_two_palettes_keep_the_other_texture_or_are_refused) {
    cel_ff9_scene scene = test_scene_random((test_scene_plan){4, 1, 1, 2, 200, 4}), result;
    uint8_t *indices = (uint8_t *)scene.tims[1].pixels.data.data;
    for (size_t at = 0; at < scene.tims[1].pixels.data.size; at++)
        indices[at] = (uint8_t)(at % 257);
    cel_image image = texture(&scene, 0);
    for (size_t at = 0; at < 40; at++)
        image.pixels[(110 + at) * 256 + 128] = magenta;
    cel_ff9_edit edit = {.base = scene.stored};
    assert_fails(paint(edit, 0, image, &result), CEL_ERROR_REFUSED, "palette of texture 3");
    edit.loose_colors = true;
    assert_ok(paint(edit, 0, image, &result));
    assert_in_range(cel_color_distance(texture(&result, 0).pixels[128 * 256 + 128], magenta), 0,
                    9000);

    /* With free entries in both palettes, a new index serves both. */
    for (size_t at = 0; at < scene.tims[1].pixels.data.size; at++)
        indices[at] %= 200;
    image = texture(&scene, 0);
    cel_image other = texture(&scene, 3);
    image.pixels[128 * 256 + 128] = magenta;
    assert_ok(paint((cel_ff9_edit){.base = scene.stored}, 0, image, &result));
    assert_same_corner(texture(&result, 0), image, 256);
    assert_same_corner(texture(&result, 3), other, 256);
}

TEST(a_png_and_a_model_do_not_undo_each_other) {
    cel_ff9_scene scene = test_scene_tiny(), painted, result;
    cel_image first = texture(&scene, 0), second = texture(&scene, 0);
    cel_ff9_edit edit = {.base = scene.stored};
    first.pixels[1] = magenta;
    assert_ok(paint(edit, 0, first, &painted));
    painted.groups->objects->vertices[0].y = -5;
    assert_ok(cel_glb_write(&painted, &test_arena, &edit.glb, &test_error));
    second.pixels[2] = first.pixels[2] = green;
    assert_ok(paint(edit, 0, second, &result));
    assert_same_corner(texture(&result, 0), first, 16);
    assert_int_equal(result.groups->objects->vertices[0].y, -5);
    second.pixels[1] = green;
    assert_fails(paint(edit, 0, second, &result), CEL_ERROR_REFUSED, "changed in different ways");
}

TEST(a_flip_book_painted_in_a_model_changes_its_first_picture) {
    cel_ff9_scene scene = test_scene_arena(), painted, result;
    demo_patch flame = demo_patches[DEMO_FLAME];
    cel_image image = texture(&scene, 1);
    image.pixels[(flame.v + 30) * 256 + flame.u + flame.width + 16] = magenta;
    cel_ff9_edit edit = {.base = scene.stored};
    assert_ok(paint(edit, 1, image, &painted));
    assert_ok(cel_glb_write(&painted, &test_arena, &edit.glb, &test_error));
    assert_ok(paint(edit, 0, texture(&scene, 0), &result));
    assert_same_corner(texture(&result, 1), image, 256);
}

TEST(larger_pictures_are_scaled_and_foreign_memory_is_left_alone) {
    cel_ff9_scene scene = test_scene_tiny(), result;
    cel_image image = texture(&scene, 0), doubled;
    assert_ok(cel_image_new(512, 512, &test_arena, &doubled, &test_error));
    for (size_t at = 0; at < cel_image_area(&doubled); at++)
        doubled.pixels[at] = image.pixels[at / 1024 * 256 + at % 512 / 2];
    assert_ok(paint((cel_ff9_edit){.base = scene.stored}, 0, doubled, &result));
    assert_bytes_equal(result.stored, scene.stored);
    assert_fails(paint((cel_ff9_edit){.base = scene.stored}, 1, image, &result), CEL_ERROR_REFUSED,
                 "only 1 texture");
    scene.groups->objects->faces->corners[1].u = 40;
    image.pixels[30] = magenta;
    assert_fails(paint((cel_ff9_edit){.base = test_scene_bytes(&scene)}, 0, image, &result),
                 CEL_ERROR_REFUSED, "pixel (30, 0)");
}

TEST(paint_that_no_face_shows_takes_what_room_is_left) {
    cel_ff9_scene scene = test_scene_tiny(), result;
    /* The quad now shows only the left half, with the indices 0 to 7. */
    scene.groups->objects->faces->corners[1].u = scene.groups->objects->faces->corners[3].u = 7;
    cel_image before = texture(&scene, 0), image = texture(&scene, 0);
    for (size_t at = 0; at < 128; at++)
        image.pixels[at / 8 * 256 + 8 + at % 8] = cel_color_widen((uint16_t)(0x7C00 + at * 3));
    assert_ok(paint((cel_ff9_edit){.base = test_scene_bytes(&scene)}, 0, image, &result));
    cel_image after = texture(&result, 0);
    assert_same_corner(after, before, 8);
    assert_memory_equal(after.pixels + 8, image.pixels + 8, 8 * sizeof(cel_rgba));
    assert_true(after.pixels[15 * 256 + 15].b > 200);
}

TEST(a_texel_seen_at_two_depths_is_refused) {
    cel_ff9_scene scene = test_scene_tiny(), result;
    cel_ff9_texture textures[] = {*scene.groups->textures, *scene.groups->textures};
    cel_ff9_face faces[] = {*scene.groups->objects->faces, *scene.groups->objects->faces};
    textures[1].tpage = 0x0A;
    faces[1].texture = 1;
    *scene.groups = (cel_ff9_group){scene.groups->objects, 1, textures, 2};
    scene.groups->objects->faces = faces;
    scene.groups->objects->face_count = 2;
    cel_image image = texture(&scene, 0);
    image.pixels[2] = magenta;
    assert_fails(paint((cel_ff9_edit){.base = test_scene_bytes(&scene)}, 0, image, &result),
                 CEL_ERROR_REFUSED, "palette of texture 1");
}

TEST(a_picture_of_another_shape_is_stretched_and_keeps_its_holes) {
    cel_ff9_scene scene = test_scene_tiny(), result;
    cel_image image;
    assert_ok(cel_image_new(256, 128, &test_arena, &image, &test_error));
    image.pixels[0] = green;
    assert_ok(paint((cel_ff9_edit){.base = scene.stored}, 0, image, &result));
    image = texture(&result, 0);
    assert_memory_equal(&image.pixels[256], &green, sizeof green);
    assert_int_equal(image.pixels[1].a + image.pixels[512].a, 0);
}

TEST_MAIN(TEST_CASE(a_pixel_changes_its_index_and_one_free_entry_at_any_depth),
          TEST_CASE(too_many_colours_are_reduced),
          TEST_CASE(a_full_palette_makes_room_for_a_painted_colour),
          TEST_CASE(texels_shared_by_two_palettes_keep_the_other_texture_or_are_refused),
          TEST_CASE(a_png_and_a_model_do_not_undo_each_other),
          TEST_CASE(a_flip_book_painted_in_a_model_changes_its_first_picture),
          TEST_CASE(larger_pictures_are_scaled_and_foreign_memory_is_left_alone),
          TEST_CASE(paint_that_no_face_shows_takes_what_room_is_left),
          TEST_CASE(a_texel_seen_at_two_depths_is_refused),
          TEST_CASE(a_picture_of_another_shape_is_stretched_and_keeps_its_holes))
