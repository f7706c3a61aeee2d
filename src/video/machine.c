/* The machine's time: vertical blanks and lines. */
#include "video/bus.h"
#include "video/engine.h"

cel_status cel_machine_create(cel_arena *arena, cel_machine **machine, cel_error *error) {
    CEL_NEW(arena, *machine, 1, error);
    CEL_NEW(arena, (*machine)->bus, 1, error);
    (*machine)->bus->arena = arena;
    (*machine)->sub.sub = true;
    return CEL_OK;
}

void cel_machine_vblank(cel_machine *machine) {
    machine->bus->in_vblank = true;
    machine->vblank_cycles = 0;
    cel_dma_trigger(machine, CEL_DMA_VBLANK);
}

void cel_machine_spend(cel_machine *machine, uint32_t cycles) {
    if (!machine->bus->in_vblank)
        return;
    uint32_t before = machine->vblank_cycles;
    machine->vblank_cycles += CEL_MIN(cycles, UINT32_MAX - before);
    if (before <= CEL_VBLANK_CYCLES && machine->vblank_cycles > CEL_VBLANK_CYCLES)
        CEL_HAZARD(
            machine, CEL_HAZARD_OVERRUN,
            "the vertical blank has %u cycles and its work has reached %lu; spread it over frames",
            CEL_VBLANK_CYCLES, (unsigned long)machine->vblank_cycles);
}

static const char *name_of(const cel_engine *engine) {
    return engine->sub ? "sub" : "main";
}

static void check_budget(cel_machine *machine, const cel_engine *engine, int top, int bottom) {
    bool *reported = &machine->bus->over_budget[engine->sub];
    unsigned cycles[CEL_DISPLAY_HEIGHT], budget = cel_engine_obj_cycles(engine, cycles);
    for (int y = top; y < bottom && !*reported; y++) {
        *reported = cycles[y] > budget;
        if (*reported)
            CEL_HAZARD(machine, CEL_HAZARD_LINE_BUDGET,
                       "the OBJs on line %d of the %s engine need %u cycles of %u; a console drops "
                       "the last ones",
                       y, name_of(engine), cycles[y], budget);
    }
}

static void start_frame(cel_machine *machine, cel_engine *engine) {
    machine->bus->in_vblank = machine->bus->over_budget[engine->sub] = false;
    cel_engine_run(NULL, engine, CEL_DISPLAY_HEIGHT, CEL_DISPLAY_LINES, engine->window_open, NULL);
    const char *missing = cel_engine_unmodelled(engine);
    if (missing)
        CEL_HAZARD(machine, CEL_HAZARD_UNMAPPED,
                   "the %s engine uses %s, which the model does not draw", name_of(engine),
                   missing);
}

static void run_lines(cel_machine *machine, cel_engine *engine, int top, int bottom,
                      cel_rgba *pixels) {
    if (top == 0)
        start_frame(machine, engine);
    check_budget(machine, engine, top, bottom);
    cel_engine_run(cel_kernels_best(), engine, top, bottom, engine->window_open, pixels);
}

void cel_machine_draw_line(cel_machine *machine, unsigned y, cel_rgba *main_pixels,
                           cel_rgba *sub_pixels) {
    if (y >= CEL_DISPLAY_HEIGHT)
        return;
    run_lines(machine, &machine->main, (int)y, (int)y + 1, main_pixels);
    run_lines(machine, &machine->sub, (int)y, (int)y + 1, sub_pixels);
    cel_dma_trigger(machine, CEL_DMA_HBLANK);
}

void cel_machine_draw_frame(cel_machine *machine, cel_rgba *main_pixels, cel_rgba *sub_pixels) {
    if (!cel_dma_waits_for(machine, CEL_DMA_HBLANK)) {
        run_lines(machine, &machine->main, 0, CEL_DISPLAY_HEIGHT, main_pixels);
        run_lines(machine, &machine->sub, 0, CEL_DISPLAY_HEIGHT, sub_pixels);
        return;
    }
    for (unsigned y = 0, at = 0; y < CEL_DISPLAY_HEIGHT; y++, at += CEL_DISPLAY_WIDTH)
        cel_machine_draw_line(machine, y, main_pixels ? main_pixels + at : NULL,
                              sub_pixels ? sub_pixels + at : NULL);
}
