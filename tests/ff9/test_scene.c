#include "ff9/motion.h"
#include "support/scene.h"

#include <math.h>

static void expect_refusal(cel_bytes file, const char *words) {
    assert_int_not_equal(cel_ff9_scene_check(file, &test_arena, &test_error), CEL_OK);
    if (!strstr(test_error.message, words))
        fail_msg("expected '%s' in: %s", words, test_error.message);
}

TEST(damage_is_named) {
    enum {
        GROUP = 32,
        INFO = GROUP + 100 + 16,
    };
    static const struct {
        size_t at;
        uint8_t byte;
        const char *words;
    } cases[] = {
        {6, 1, "expected an offset"},
        {4, 1, "expected an offset"},
        {GROUP, 4, "expected a group header"},
        {GROUP + 0x54, 2, "has the index 2"},
        {7, 0x0B, "chunk of type 0x0C"},
        {11, 0x1B, "no info chunk"},
        {GROUP + 6, 0x1C, "expected a group header"},
        {GROUP + 0x1A, 5, "multiple of 6"},
        {GROUP + 0x1A, 9, "overlap"},
        {GROUP + 0x1F, 9, "face attributes"},
        {GROUP + 0x22, 0x42, "multiple of 4"},
        {GROUP + 0x53, 1, "uses texture 1"},
        {GROUP + 0x54, 24, "has the index 24"},
        {INFO + 2, 1, "promises 1 texture animations"},
        {INFO + 8, 1, "promises 2 groups"},
        {INFO + 10, 1, "the scene info"},
        {INFO + 16 + 20, 0, "the TIM at byte"},
    };
    cel_bytes file = test_scene_tiny().stored;
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        uint8_t *copy = cel_duplicate(&test_arena, file.data, file.size);
        copy[cases[i].at] = cases[i].byte;
        expect_refusal((cel_bytes){copy, file.size}, cases[i].words);
    }
}

TEST(the_games_limits_come_with_the_excess) {
    expect_refusal(test_scene_random((test_scene_plan){1, 1, 1, 10, 120, 2}).stored,
                   "over the game's limit of 24576");
    expect_refusal(test_scene_random((test_scene_plan){1, 1, 1, 1, 6, 33}).stored,
                   "1 over the limit of 32");
    cel_ff9_scene scene = test_scene_random((test_scene_plan){1, 1, 1, 2, 6, 1});
    scene.groups->objects[0].layer = CEL_FF9_LAYER_SKY;
    scene.groups->objects[1].layer = CEL_FF9_LAYER_FAR;
    expect_refusal(test_scene_bytes(&scene), "follows the sky");
    scene = test_scene_tiny();
    uint8_t *data;
    scene.tims[1] = test_scene_tim((cel_vram_rect){0, 0, 512, 256}, &data);
    expect_refusal(test_scene_bytes(&scene), "over the game's limit of 243712");

    cel_bytes file;
    cel_ff9_object *object = scene.groups->objects;
    object->vertices = test_scene_alloc(object->vertex_count = 11000, sizeof *object->vertices);
    assert_fails(cel_ff9_scene_write(&scene, &test_arena, &file, &test_error), CEL_ERROR_REFUSED,
                 "532 over the limit of 65532");
    scene.info.uv_scroll_count = 1;
    assert_fails(cel_ff9_scene_write(&scene, &test_arena, &file, &test_error), CEL_ERROR_REFUSED,
                 "scrolls UVs");
    scene.tim_count = 1;
    assert_fails(cel_ff9_scene_write(&scene, &test_arena, &file, &test_error), CEL_ERROR_ARGUMENT,
                 "TIMs");
}

static cel_image draw(const cel_ff9_scene *scene, cel_ff9_view view) {
    cel_image image;
    assert_ok(cel_ff9_draw(scene, &view, &test_arena, &image, &test_error));
    return image;
}

TEST(the_camera_is_not_mirrored_and_back_faces_are_culled) {
    cel_ff9_scene scene = test_scene_tiny();
    cel_ff9_view above = {64, 64, .eye = {0, -1000, 0}, .field_of_view = 90};
    cel_image image = draw(&scene, above);
    assert_int_equal(image.pixels[32 * 64 + 4].r, cel_channel_widen(1));
    assert_int_equal(image.pixels[32 * 64 + 60].r, cel_channel_widen(14));
    above.turn = 0.5;
    assert_int_equal(draw(&scene, above).pixels[32 * 64 + 4].r, cel_channel_widen(14));
    above.eye.y = 1000;
    assert_int_equal(draw(&scene, above).pixels[32 * 64 + 4].r, 0);
    /* Standing on the quad, which has to be clipped. */
    assert_true(draw(&scene, (cel_ff9_view){64, 64, .eye = {0, -50, 0}, .target = {0, -50, 9}})
                    .pixels[63 * 64]
                    .r > 0);
    above.field_of_view = 5;
    assert_fails(cel_ff9_draw(&scene, &above, &test_arena, &image, &test_error), CEL_ERROR_ARGUMENT,
                 "10 to 150");
}

/* The layers of a lit quad and of a black one above it and before it; then whether lit shows. */
TEST(layers_outrank_depth) {
    static const int cases[][3] = {{2, 4, 1}, {4, 8, 1}, {0, 2, 1}, {0, 0, 0}, {4, 4, 0},
                                   {2, 0, 0}, {2, 6, 1}, {2, 2, 0}, {8, 8, 0}};
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_ff9_scene scene = test_scene_tiny(), other = test_scene_tiny();
        cel_ff9_object objects[] = {*other.groups->objects, *scene.groups->objects};
        for (size_t v = 0; v < 4; v++)
            objects[0].vertices[v].y = -100;
        memset(objects[0].faces->tint, 0, 3);
        objects[1].layer = (uint16_t)cases[i][0];
        objects[0].layer = (uint16_t)cases[i][1];
        scene.groups->objects = objects;
        scene.groups->object_count = 2;
        assert_int_equal(draw(&scene, (cel_ff9_view){8, 8, .eye = {0, -1000, 0}}).pixels[36].r > 0,
                         cases[i][2]);
    }
}

TEST(props_stand_where_the_games_code_puts_them) {
    /* Scene, group and frame; then where the point (1000, 0, 0) is. */
    static const int cases[][6] = {{171, 1, 64, 0, -1375, 3750},   {171, 2, 0, 707, -2957, 7625},
                                   {110, 1, 0, 2207, -7000, 3043}, {168, 5, 2048, 0, 0, -1000},
                                   {112, 2, 64, 2725, -1436, -75}, {177, 2, 9, 1000, -10, -9},
                                   {112, 0, 9, 1000, 0, 0}};
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_ff9_scene scene = {.info.scene_id = (int16_t)cases[i][0]};
        cel_frame3 frame =
            cel_frame3_of(cel_ff9_group_stance(&scene, (size_t)cases[i][1], cases[i][2]));
        cel_vector at = cel_frame3_apply(&frame, (cel_vector){1000, 0, 0});
        if (fabs(at.x - cases[i][3]) + fabs(at.y - cases[i][4]) + fabs(at.z - cases[i][5]) > 1)
            fail_msg("case %zu: %g, %g, %g", i, at.x, at.y, at.z);
    }
    cel_ff9_scene shaking = {.info.scene_id = 7};
    assert_true(cel_ff9_group_stance(&shaking, 1, 1).rotation.y !=
                cel_ff9_group_stance(&shaking, 1, 2).rotation.y);
}

TEST(flip_books_and_scrolls_keep_time) {
    static const cel_ff9_point sources[] = {{1, 0}, {2, 0}, {3, 0}};
    static const cel_ff9_window window = {{0, 0, 1, 4}, sources};
    static const struct {
        cel_ff9_animation animation;
        const char *shown; /* the top halfword, frame by frame */
    } cases[] = {
        {{0, 3, 0x800, 9, 0, &window, 1}, "bbccddbb"},
        {{CEL_FF9_PLAY_ONCE, 3, 0x1000, 0, 0, &window, 1}, "bcdddd"},
        {{0, 3, 0x1000, 1, 2, &window, 1}, "bcdddbc"},
        {{0, 3, 0, 0, 0, &window, 1}, "bb"},
        {{CEL_FF9_SCROLL, 0, 0x1800, 0, 0, &window, 1}, "aemai"},
    };
    cel_vram *vram = test_scene_alloc(1, sizeof *vram);
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_ff9_scene scene = test_scene_tiny();
        scene.stored.size = 0;
        scene.animations = &cases[i].animation;
        scene.animation_count = 1;
        scene = test_scene_read(test_scene_bytes(&scene));
        for (int frame = 0; cases[i].shown[frame]; frame++) {
            for (int at = 0; at < 16; at++)
                vram->halfwords[cel_vram_address(at % 4, at / 4)] = (uint16_t)('a' + at);
            cel_ff9_vram_animate(&scene, frame, vram);
            assert_int_equal(vram->halfwords[0], cases[i].shown[frame]);
        }
    }
}

TEST(views_out_of_range_are_refused) {
    const cel_ff9_view views[] = {
        {-1}, {4097}, {.field_of_view = 151}, {.frame = -1}, {.turn = NAN}};
    cel_ff9_scene scene = test_scene_tiny();
    cel_image image;
    for (size_t i = 0; i < CEL_COUNT_OF(views); i++)
        assert_fails(cel_ff9_draw(&scene, &views[i], &test_arena, &image, &test_error),
                     CEL_ERROR_ARGUMENT, "a view needs");
}

static cel_bytes followed_by(cel_bytes first, const void *more, size_t size) {
    uint8_t *joined = test_scene_alloc(first.size + size, 1);
    memcpy(joined, first.data, first.size);
    memcpy(joined + first.size, more, size);
    return (cel_bytes){joined, first.size + size};
}

TEST(bare_geometry_keeps_its_padding_but_a_cut_group_is_damage) {
    static const uint8_t zeros[40], junk[12] = "left behind";
    cel_bytes group = test_scene_tiny().groups->stored;
    const cel_bytes sound[] = {followed_by(group, zeros, 4), followed_by(group, zeros, 40),
                               followed_by(group, junk, 12)};
    for (size_t i = 0; i < CEL_COUNT_OF(sound); i++) {
        cel_ff9_scene scene = test_scene_read(sound[i]);
        assert_int_equal(scene.group_count, 1);
        assert_bytes_equal(test_scene_bytes(&scene), sound[i]);
    }
    for (size_t size = 2; size < group.size; size++)
        expect_refusal(followed_by(group, group.data, size), "cut short");
    cel_bytes many = group;
    for (size_t i = 0; i < 16; i++)
        many = followed_by(many, group.data, group.size);
    expect_refusal(many, "limit of 16 groups");
    static const size_t telling_fields[] = {0, 10, 14};
    for (size_t i = 0; i < CEL_COUNT_OF(telling_fields); i++) {
        uint8_t *copy = cel_duplicate(&test_arena, group.data, group.size);
        copy[telling_fields[i]]++;
        assert_false(cel_ff9_geometry_matches((cel_bytes){copy, group.size}));
    }
}

TEST(animations_past_the_limit_are_refused) {
    static const cel_ff9_point sources[9];
    static cel_ff9_window windows[200];
    const cel_ff9_window huge = {{0, 0, 1000, 500}, sources};
    const cel_ff9_animation cases[][2] = {
        {{.windows = windows, .window_count = 200}, {.windows = windows, .window_count = 57}},
        {{.picture_count = 9, .windows = &huge, .window_count = 1}}};
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_ff9_scene scene = test_scene_tiny();
        scene.stored.size = 0;
        scene.animations = cases[i];
        scene.animation_count = 2;
        expect_refusal(test_scene_bytes(&scene), "limit of 256 rectangles");
    }
}

TEST(the_writer_refuses_what_the_format_cannot_hold) {
    for (int fault = 0; fault < 4; fault++) {
        cel_ff9_scene scene = test_scene_random((test_scene_plan){1, 1, 1, 1, 6, 1});
        scene.group_count = fault != 0;
        scene.tim_count = fault == 1 ? 256 : 2;
        scene.bare = fault == 2;
        scene.groups->objects->faces[0].corner_count = fault == 3 ? 3 : 4;
        cel_bytes file;
        assert_int_equal(cel_ff9_scene_write(&scene, &test_arena, &file, NULL), CEL_ERROR_ARGUMENT);
    }
}

TEST_MAIN(TEST_CASE(damage_is_named), TEST_CASE(the_games_limits_come_with_the_excess),
          TEST_CASE(the_camera_is_not_mirrored_and_back_faces_are_culled),
          TEST_CASE(layers_outrank_depth), TEST_CASE(props_stand_where_the_games_code_puts_them),
          TEST_CASE(flip_books_and_scrolls_keep_time), TEST_CASE(views_out_of_range_are_refused),
          TEST_CASE(bare_geometry_keeps_its_padding_but_a_cut_group_is_damage),
          TEST_CASE(animations_past_the_limit_are_refused),
          TEST_CASE(the_writer_refuses_what_the_format_cannot_hold))
