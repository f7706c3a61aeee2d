#include "support/console.h"

test_console *console_start(cel_runtime_options options) {
    test_console *console = cel_alloc(&test_arena, 1, sizeof *console);
    assert_non_null(console);
    assert_ok(cel_machine_create(&test_arena, &console->machine, &test_error));
    for (cel_engine_id engine = CEL_ENGINE_MAIN; engine <= CEL_ENGINE_SUB; engine++) {
        /* Bit 15 becomes a lowest bit of green, which no sprite's colour has. */
        cel_machine_store(console->machine, 0x05000000 + engine * 0x400u, CONSOLE_BACKDROP, 2);
    }
    options.port = cel_port_host(console->machine);
    assert_ok(cel_runtime_create(&options, &test_arena, &console->runtime, &test_error));
    return console;
}

void console_vblank(test_console *console) {
    static cel_rgba pixels[2][CEL_DISPLAY_PIXELS];
    cel_machine_vblank(console->machine);
    cel_runtime_vblank(console->runtime);
    cel_machine_draw_frame(console->machine, pixels[0], pixels[1]);
    const cel_rgba *from = (const cel_rgba *)pixels;
    uint16_t *to = (uint16_t *)console->screens;
    for (size_t i = 0; i < 2 * (size_t)CEL_DISPLAY_PIXELS; i++)
        to[i] = (uint16_t)(cel_color_narrow(from[i]) | (from[i].g & 4) << 13);
    for (int kind = 0; kind < CEL_HAZARD_KINDS; kind++)
        assert_true(kind == CEL_HAZARD_LINE_BUDGET || !console->machine->hazards[kind]);
}

int console_show(test_console *console) {
    assert_int_equal(cel_runtime_commit(console->runtime), CEL_OK);
    int blanks = 0;
    for (; cel_runtime_pending(console->runtime); blanks++) {
        assert_in_range(blanks, 0, 100);
        console_vblank(console);
    }
    return blanks;
}
