/* A runtime on the host model, with its screens in a form that is easy to compare. */
#ifndef TESTS_SUPPORT_CONSOLE_H
#define TESTS_SUPPORT_CONSOLE_H

#include "support/test.h"

#include <celkit/machine.h>
#include <celkit/runtime.h>

enum {
    CONSOLE_BACKDROP = 0x8000 /* where no sprite shows */
};

typedef struct test_console {
    cel_machine *machine;
    cel_runtime *runtime;
    uint16_t screens[2][CEL_DISPLAY_HEIGHT][CEL_DISPLAY_WIDTH]; /* 15-bit colours */
} test_console;

/* Fills in the port. The result lives in test_arena. */
test_console *console_start(cel_runtime_options options);

/* Runs a vertical blank and draws `screens`. Fails on all that would go wrong on a console. */
void console_vblank(test_console *console);

/* Commits, and runs blanks until the frame shows. Gives their number. */
int console_show(test_console *console);

#endif
