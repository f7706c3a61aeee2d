/* The linked scene gives the same frames on the emulated console as on the host model. */
#include "emulator.h"
#include "scene.h"

#include <celkit/machine.h>

enum {
    FRAMES = 120,
    MOST_BOOT_FRAMES = 60,
    PIXELS = 2 * CEL_DISPLAY_PIXELS,
    BLDCNT = 0x50,
};

static cel_rgba expected[PIXELS], unblended[PIXELS];

static void run_host_frame(cel_machine *machine, cel_runtime *runtime) {
    assert_int_equal(scene_step(0), CEL_OK);
    cel_machine_vblank(machine);
    cel_runtime_vblank(runtime);
    cel_machine_draw_frame(machine, expected, expected + CEL_DISPLAY_PIXELS);
    cel_engine *engines[] = {&machine->main, &machine->sub};
    for (size_t i = 0; i < 2; i++) {
        uint16_t blending = cel_load16(engines[i]->io + BLDCNT);
        cel_store16(engines[i]->io + BLDCNT, 0);
        cel_engine_draw_frame(engines[i], unblended + i * CEL_DISPLAY_PIXELS);
        cel_store16(engines[i]->io + BLDCNT, blending);
    }
}

/* The emulator blends in 5 bits, so a blended pixel may be one step off. PIXELS when all agree. */
static size_t first_difference(const uint16_t *actual) {
    for (size_t i = 0; i < PIXELS; i++) {
        int tolerance = memcmp(&expected[i], &unblended[i], sizeof(cel_rgba)) != 0;
        uint16_t color = cel_color_narrow(expected[i]);
        for (int shift = 0; shift < 15; shift += 5)
            if (abs((color >> shift & 31) - (actual[i] >> shift & 31)) > tolerance)
                return i;
    }
    return PIXELS;
}

TEST(both_screens_match_frame_by_frame) {
    cel_machine *machine;
    cel_runtime *runtime;
    assert_ok(cel_machine_create(&test_arena, &machine, &test_error));
    cel_port port = cel_port_host(machine);
    assert_ok(scene_start(&port, test_read(DEMO), &test_arena, &runtime, &test_error));

    emulator_start();
    run_host_frame(machine, runtime);
    for (int waited = 0; first_difference(emulator_frame()) < PIXELS; waited++)
        assert_in_range(waited, 0, MOST_BOOT_FRAMES);
    int changes = 0;
    for (int frame = 1; frame < FRAMES; frame++) {
        static cel_rgba before[PIXELS];
        memcpy(before, expected, sizeof before);
        run_host_frame(machine, runtime);
        changes += memcmp(before, expected, sizeof before) != 0;
        size_t at = first_difference(emulator_frame());
        if (at < PIXELS)
            fail_msg("frame %d differs at (%zu, %zu)", frame, at % 256, at / 256);
    }
    assert_in_range(changes, FRAMES / 2, FRAMES);
    for (int kind = 0; kind < CEL_HAZARD_KINDS; kind++)
        assert_int_equal(machine->hazards[kind], 0);
}

TEST_MAIN(TEST_CASE(both_screens_match_frame_by_frame))
