/* The reference snapshots, each against melonDS's picture. */
#include "os/folder.h"
#include "support/test.h"
#include "video/engine.h"

#include <celkit/image.h>

static void check_snapshot(const char *folder) {
    cel_engine *engine;
    cel_image wanted;
    assert_true(cel_is_snapshot(folder));
    assert_ok(cel_snapshot_read(folder, &test_arena, &engine, &test_error));
    cel_bytes png = test_read(cel_format(&test_arena, "%s/frame.png", folder));
    assert_ok(cel_png_read(png, &test_arena, &wanted, &test_error));
    for (int path = 0; path < CEL_VECTOR_PATHS && cel_kernels_for(path); path++) {
        cel_rgba *pixels = cel_alloc(&test_arena, CEL_DISPLAY_PIXELS, sizeof *pixels);
        cel_engine_draw_frame_with(cel_kernels_for(path), engine, pixels);
        for (int at = 0; at < CEL_DISPLAY_PIXELS; at++)
            if (memcmp(&pixels[at], &wanted.pixels[at], sizeof *pixels) != 0)
                fail_msg("%s differs at (%d, %d) on path %d", folder, at % 256, at / 256, path);
    }
}

TEST(every_frame_is_exact_on_every_path) {
    const char *frames = test_data_path("frames");
    cel_name_list names = {0};
    assert_ok(cel_folder_list(frames, &test_arena, &names, &test_error));
    assert_int_equal(names.count, 204);
    for (size_t i = 0; i < names.count; i++) {
        cel_arena_mark mark = cel_arena_save(&test_arena);
        check_snapshot(cel_format(&test_arena, "%s/%s", frames, names.items[i]));
        cel_arena_rewind(&test_arena, mark);
    }
}

TEST_MAIN(TEST_CASE(every_frame_is_exact_on_every_path))
