/* Setting a runtime up, and what it says about itself. */
#include "runtime/runtime.h"

#include "base/arena.h"
#include "video/registers.h"

enum {
    KIB = 1024,

    DISPCNT_ON = 0x10000,
    DISPCNT_STEP_SHIFT = 20,
};

static cel_status settle_share(cel_engine_share *share, cel_engine_id engine, uint32_t step,
                               cel_error *error) {
    uint32_t reach = CEL_MIN(CEL_UNITS * step, (engine == CEL_ENGINE_SUB ? 128u : 256u) * KIB);
    uint32_t usual_end = CEL_MIN(reach, 128u * KIB);
    if (!share->tile_size && share->tile_offset < usual_end)
        share->tile_size = usual_end - share->tile_offset;
    if (!share->entry_count)
        share->entry_count = (uint8_t)(CEL_ENTRIES - share->first_entry);
    if ((share->first_entry | share->entry_count) % 4 || share->first_entry >= CEL_ENTRIES ||
        share->first_entry + share->entry_count > CEL_ENTRIES)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "an engine's entries must be whole groups of 4 among the 128");
    if ((share->tile_offset | share->tile_size) & (step - 1) || !share->tile_size ||
        share->tile_offset > reach || share->tile_size > reach - share->tile_offset)
        return CEL_FAIL(
            error, CEL_ERROR_ARGUMENT,
            "an engine's tile memory must be whole steps of %u bytes within the first %u",
            (unsigned)step, (unsigned)reach);
    return CEL_OK;
}

static cel_status settle_options(cel_runtime_options *options, cel_error *error) {
    const cel_port *port = &options->port;
    options->slot_count = options->slot_count ? options->slot_count : 256;
    options->tile_step = options->tile_step ? options->tile_step : 128;
    options->pool_size = options->pool_size ? options->pool_size : 64 * KIB;
    options->budget = options->budget ? options->budget : 96 * KIB;
    unsigned step = options->tile_step;
    if (!port->dma || !port->store || !port->load || !port->cycles_left)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "the runtime needs a port");
    if (options->slot_count > CEL_MOST_SLOTS || options->budget < 4 * KIB)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "expected at most %d slots and a budget of at least 4096 bytes",
                        CEL_MOST_SLOTS);
    if (step != 32 && step != 64 && step != 128 && step != 256)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "expected a tile step of 32, 64, 128 or 256, not %u", step);
    for (cel_engine_id engine = CEL_ENGINE_MAIN; engine <= CEL_ENGINE_SUB; engine++)
        if (!options->engines[engine].unused)
            CEL_TRY(settle_share(&options->engines[engine], engine, step, error));
    return CEL_OK;
}

static cel_status add_display(cel_runtime *runtime, cel_engine_id engine, cel_arena *arena,
                              cel_error *error) {
    const cel_engine_share *share = &runtime->options.engines[engine];
    cel_display *display = &runtime->displays[runtime->display_count++];
    display->engine = engine;
    display->first_entry = share->first_entry;
    display->end_entry = share->first_entry + share->entry_count;

    display->send_first = CEL_ENTRIES;
    for (unsigned entry = 0; entry < CEL_ENTRIES; entry++)
        display->shadow.entries[entry].attr01 = CEL_ATTR0_DOUBLE;

    cel_tile_memory *tiles = &display->tiles;
    tiles->first = share->tile_offset >> runtime->unit_shift;
    tiles->end = tiles->first + (share->tile_size >> runtime->unit_shift);
    tiles->free_block = CEL_NO_BLOCK;
    tiles->display = (uint8_t)(display - runtime->displays);
    /* A block for each sprite and one to spare, and streamed cells for two frames. */
    CEL_NEW(arena, tiles->blocks, runtime->options.slot_count + 1 + 2 * CEL_ENTRIES, error);

    display->palettes.available = (uint16_t)~share->kept_banks;
    CEL_NEW(arena, display->palettes.colors[0], 16 * 16, error);
    if (share->extended_palettes) {
        display->palettes.available |= 0xFFFFu << CEL_EXTENDED_ROW;
        CEL_NEW(arena, display->palettes.colors[1], 16 * 256, error);
    }
    return CEL_OK;
}

static void start_engine(const cel_runtime *runtime, const cel_display *display) {
    const cel_port *port = &runtime->options.port;
    (display->engine == CEL_ENGINE_SUB ? cel_load_sub_oam : cel_load_main_oam)(
        port, display->shadow.entries, display->first_entry * 8,
        (display->end_entry - display->first_entry) * 8);
    uint32_t address = cel_register(display->engine, 0);
    uint32_t control = port->load(port->user, address) & ~DISPCNT_TILE_BOUNDARY;
    control |= DISPCNT_TILES_1D | DISPCNT_OBJS | (runtime->unit_shift - 5) << DISPCNT_STEP_SHIFT;
    if (!(control & DISPCNT_DISPLAY))
        control |= DISPCNT_ON;
    if (display->palettes.colors[1])
        control |= DISPCNT_OBJ_EXTENDED;
    port->store(port->user, address, control, 4);
}

cel_status cel_runtime_create(const cel_runtime_options *options, cel_arena *arena,
                              cel_runtime **created, cel_error *error) {
    cel_runtime *runtime;
    CEL_NEW(arena, runtime, 1, error);
    runtime->options = *options;
    CEL_TRY(settle_options(&runtime->options, error));
    options = &runtime->options;
    runtime->unit_shift = (unsigned)__builtin_ctz(options->tile_step);

    uint8_t *records = cel_alloc(arena, options->slot_count + 1, sizeof(cel_slot));
    CEL_NEED(records, error);
    runtime->slots = (cel_slot *)(records + (0 - (uintptr_t)records) % _Alignof(cel_slot));
    CEL_NEW(arena, runtime->holdings, options->slot_count, error);
    CEL_NEW(arena, runtime->order, options->slot_count, error);
    for (unsigned i = 0; i < options->slot_count; i++)
        runtime->order[i] = (uint16_t)i;
    CEL_NEW_RAW(arena, runtime->pool.start, options->pool_size, error);
    runtime->pool.end = runtime->pool.start + options->pool_size;

    size_t used = (size_t)!options->engines[0].unused + !options->engines[1].unused;
    CEL_NEW(arena, runtime->displays, used, error);
    for (cel_engine_id engine = CEL_ENGINE_MAIN; engine <= CEL_ENGINE_SUB; engine++)
        if (!options->engines[engine].unused)
            CEL_TRY(add_display(runtime, engine, arena, error));
    for (unsigned i = 0; i < runtime->display_count; i++)
        start_engine(runtime, &runtime->displays[i]);
    *created = runtime;
    return CEL_OK;
}

cel_display *cel_runtime_display(const cel_runtime *runtime, cel_engine_id engine) {
    for (unsigned i = 0; i < runtime->display_count; i++)
        if (runtime->displays[i].engine == engine)
            return &runtime->displays[i];
    return NULL;
}

const uint16_t *cel_runtime_shadow(const cel_runtime *runtime, cel_engine_id engine) {
    const cel_display *display = cel_runtime_display(runtime, engine);
    return display ? display->shadow.halfwords : NULL;
}

cel_usage cel_runtime_usage(const cel_runtime *runtime) {
    cel_usage usage = {
        runtime->shortage, runtime->live_count, runtime->vblanks, runtime->sent, {{}}};
    for (unsigned i = 0; i < runtime->display_count; i++) {
        const cel_display *display = &runtime->displays[i];
        cel_engine_usage *engine = &usage.engines[display->engine];
        *engine = display->usage;
        engine->tile_bytes = cel_bits_count(&display->tiles.used) << runtime->unit_shift;
        for (unsigned row = 0; row < CEL_ROWS; row++)
            engine->palettes += display->palettes.users[row] > 0;
    }
    return usage;
}
