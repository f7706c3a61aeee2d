/* A frame of 128 moving, animated sprites takes under a tenth of the ARM9's time. */
#include "emulator.h"
#include "swarm.h"

#include <celkit/engine.h>

#include <stdio.h>

enum {
    FRAME_CYCLES = CEL_DISPLAY_LINES * 2130
};

TEST(a_frame_costs_under_a_tenth) {
    static const char *const names[SWARM_CASES] = {
        "moving and animated", "all in step", "sorted by y", "with streamed tiles", "all turning"};
    emulator_start();
    const uint16_t *lower = emulator_frame() + CEL_DISPLAY_PIXELS;
    for (int waited = 0; lower[255] != SWARM_DONE; waited++) {
        assert_in_range(waited, 0, 4 * SWARM_CASES * SWARM_FRAMES);
        emulator_frame();
    }
    emulator_frame();
    uint32_t cycles[SWARM_CASES] = {};
    for (int which = 0; which < SWARM_CASES; which++) {
        for (int bit = 0; bit < 32; bit++)
            cycles[which] |= (uint32_t)(lower[which * 32 + bit] != SWARM_DONE) << bit;
        printf("128 sprites, %s: %u bus cycles, %.1f%% of a frame\n", names[which], cycles[which],
               100.0 * cycles[which] / FRAME_CYCLES);
    }
    for (int which = 0; which < SWARM_TURNING; which++)
        assert_in_range(cycles[which], 1, FRAME_CYCLES / 10);
}

TEST_MAIN(TEST_CASE(a_frame_costs_under_a_tenth))
