/* Whole frames on every vector path, against melonDS's pictures and a per-pixel model. */
#include "os/folder.h"
#include "support/snapshot.h"
#include "support/test.h"
#include "video/engine.h"

#include <celkit/image.h>

static cel_rgba drawn[CEL_DISPLAY_PIXELS], modelled[CEL_DISPLAY_PIXELS];

static void expect_drawn(const cel_rgba *wanted, const char *scene, const char *way) {
    for (int at = 0; at < CEL_DISPLAY_PIXELS; at++)
        if (memcmp(&drawn[at], &wanted[at], sizeof *drawn) != 0)
            fail_msg("%s differs at (%d, %d), drawn %s", scene, at % 256, at / 256, way);
    memset(drawn, 0, sizeof drawn);
}

static void check_scene(cel_engine *engine, const cel_rgba *wanted, const char *scene) {
    for (int path = 0; path < CEL_VECTOR_PATHS && cel_kernels_for(path); path++) {
        cel_engine_draw_frame_with(cel_kernels_for(path), engine, drawn);
        expect_drawn(wanted, scene, path ? "with AVX2" : "on the baseline");
    }
    engine->window_open[0] = engine->window_open[1] = false;
    for (unsigned y = 0; y < CEL_DISPLAY_LINES; y++)
        cel_engine_draw_line(engine, y, NULL);
    for (unsigned y = 0; y < CEL_DISPLAY_HEIGHT; y++)
        cel_engine_draw_line(engine, y, drawn + y * CEL_DISPLAY_WIDTH);
    expect_drawn(wanted, scene, "a line at a time");
}

static void check_snapshot(const char *folder) {
    cel_engine *engine;
    cel_image wanted;
    assert_ok(cel_snapshot_read(folder, &test_arena, &engine, &test_error));
    cel_bytes png = test_read(cel_format(&test_arena, "%s/frame.png", folder));
    assert_ok(cel_png_read(png, &test_arena, &wanted, &test_error));
    check_scene(engine, wanted.pixels, folder);
    test_engine_model(engine, drawn);
    expect_drawn(wanted.pixels, folder, "by the tests' model");
}

TEST(every_frame_is_exact_on_every_path) {
    const char *frames = test_data_path("frames");
    cel_name_list names = {};
    assert_ok(cel_folder_list(frames, &test_arena, &names, &test_error));
    assert_int_equal(names.count, 204);
    for (size_t i = 0; i < names.count; i++) {
        cel_arena_mark mark = cel_arena_save(&test_arena);
        check_snapshot(cel_format(&test_arena, "%s/%s", frames, names.items[i]));
        cel_arena_rewind(&test_arena, mark);
    }
}

TEST(random_scenes_equal_the_model) {
    cel_engine *engine = cel_alloc(&test_arena, 1, sizeof *engine);
    uint64_t seed = 1;
    test_engine_fill(&seed, engine);
    for (int round = 0; round < 300; round++) {
        engine->sub = round % 4 == 3;
        test_engine_arrange(&seed, engine);
        test_engine_model(engine, modelled);
        check_scene(engine, modelled, cel_format(&test_arena, "scene %d", round));
    }
}

TEST_MAIN(TEST_CASE(every_frame_is_exact_on_every_path), TEST_CASE(random_scenes_equal_the_model))
