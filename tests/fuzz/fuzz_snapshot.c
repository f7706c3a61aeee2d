/* The input is an engine's registers and then its OAM. It also fills some of each memory. */
#include "fuzz/fuzz.h"
#include "video/engine.h"

static void fill(uint8_t *memory, size_t size, cel_bytes input) {
    size_t count = CEL_MIN(size, input.size);
    memcpy(memory, input.data, count);
    memcpy(memory + size - count, input.data, count);
}

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_engine *engine;
    if (input.size < sizeof engine->io)
        return CEL_OK;
    CEL_NEW(arena, engine, 1, error);
    fill(engine->io, sizeof engine->io, input);
    engine->sub = engine->io[4] & 1;
    for (size_t i = 0; i < sizeof engine->oam; i++) {
        size_t from = sizeof engine->io + i;
        engine->oam[i] = from < input.size ? input.data[from] : CEL_ATTR0_DOUBLE >> 8;
    }
    fill(engine->palette, sizeof engine->palette, input);
    fill(engine->obj_vram, sizeof engine->obj_vram, input);
    fill(engine->bg_vram, sizeof engine->bg_vram, input);

    cel_rgba *best, *baseline;
    CEL_NEW_RAW(arena, best, CEL_DISPLAY_PIXELS, error);
    CEL_NEW_RAW(arena, baseline, CEL_DISPLAY_PIXELS, error);
    cel_engine_draw_frame(engine, best);
    cel_engine_draw_frame_with(&cel_kernels_baseline, engine, baseline);
    FUZZ_REQUIRE(memcmp(best, baseline, CEL_DISPLAY_PIXELS * sizeof *best) == 0);
    unsigned cycles[CEL_DISPLAY_HEIGHT];
    cel_engine_obj_cycles(engine, cycles);
    FUZZ_REQUIRE(cycles[0] <= CEL_OAM_ENTRIES * (12 + 2 * 128));
    return CEL_OK;
}
