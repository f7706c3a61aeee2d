/* Runs the ROM of a test in libretro-desmume, without a display. */
#ifndef TESTS_CONSOLE_EMULATOR_H
#define TESTS_CONSOLE_EMULATOR_H

#include "support/test.h"

void emulator_start(void);

/* Runs one frame and gives its 256 x 384 pixels, as the console's 15-bit colours. */
const uint16_t *emulator_frame(void);

#endif
