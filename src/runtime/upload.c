/* The vertical blank: sends what changed, and swaps frames whole. */
#include "runtime/upload.h"

#include "runtime/palettes.h"

uint32_t cel_swap_cost(const cel_runtime *runtime, unsigned units) {
    uint32_t cost = units << runtime->unit_shift;
    for (unsigned i = 0; i < runtime->display_count; i++)
        cost += (uint32_t)sizeof(cel_oam) + cel_palettes_cost(&runtime->displays[i].palettes);
    return cost;
}

bool cel_swap_fits(const cel_runtime *runtime, uint32_t budget) {
    unsigned units = 0;
    for (unsigned i = 0; i < runtime->display_count; i++) {
        const cel_tile_memory *tiles = &runtime->displays[i].tiles;
        cel_bits late;
        cel_bits_combine(&late, &tiles->sending, CEL_BITS_AND, &tiles->shown);
        units += cel_bits_count(&late);
    }
    return cel_swap_cost(runtime, units) <= budget;
}

/* Sends those of `units` that `room` has space for, one transfer for each run within a block. */
static uint32_t send_tiles(cel_runtime *runtime, cel_display *display, const cel_bits *units,
                           uint32_t room) {
    cel_tile_memory *tiles = &display->tiles;
    uint32_t sent = 0;
    for (unsigned first = 0; (first = cel_bits_next(units, first, true)) < CEL_UNITS;) {
        const cel_unit *run = &tiles->units[first];
        unsigned most = cel_bits_next(units, first, false) - first, count = 0;
        uint32_t size = 0;
        most = CEL_MIN(most, (room - sent) >> runtime->unit_shift);
        while (count < most && run[count].block == run->block)
            size += run[count++].size;
        if (!count)
            break;
        (display->engine == CEL_ENGINE_SUB ? cel_load_sub_tiles : cel_load_main_tiles)(
            &runtime->options.port, run->source, first << runtime->unit_shift, size);
        cel_bits_fill(&tiles->sending, first, count, false);
        sent += size;
        first += count;
    }
    return sent;
}

static uint32_t send_oam(const cel_port *port, cel_display *display) {
    if (display->send_first >= display->send_end)
        return 0;
    uint32_t size = (display->send_end - display->send_first) * 8;
    (display->engine == CEL_ENGINE_SUB ? cel_load_sub_oam : cel_load_main_oam)(
        port, &display->shadow.entries[display->send_first], display->send_first * 8, size);
    display->send_first = CEL_ENTRIES;
    display->send_end = 0;
    return size;
}

static uint32_t send_unseen_tiles(cel_runtime *runtime, uint32_t budget) {
    uint32_t sent = 0;
    for (unsigned i = 0; i < runtime->display_count; i++) {
        cel_display *display = &runtime->displays[i];
        cel_bits unseen;
        cel_bits_combine(&unseen, &display->tiles.sending, CEL_BITS_WITHOUT, &display->tiles.shown);
        sent += send_tiles(runtime, display, &unseen, budget - sent);
    }
    return sent;
}

static uint32_t swap_frame(cel_runtime *runtime) {
    const cel_port *port = &runtime->options.port;
    uint32_t sent = 0;
    for (unsigned i = 0; i < runtime->display_count; i++) {
        cel_display *display = &runtime->displays[i];
        sent += send_tiles(runtime, display, &display->tiles.sending, UINT32_MAX);
        sent += cel_palettes_send(&display->palettes, port, display->engine);
        sent += send_oam(port, display);
        display->tiles.shown = display->tiles.wanted;
    }
    cel_runtime_set_ready(runtime, false);
    return sent;
}

void cel_runtime_flush(cel_runtime *runtime, uint32_t budget) {
    runtime->sent = 0;
    if (!runtime->ready)
        return;
    unsigned units = 0;
    for (unsigned i = 0; i < runtime->display_count; i++)
        units += cel_bits_count(&runtime->displays[i].tiles.sending);
    runtime->sent = cel_swap_cost(runtime, units) <= budget ? swap_frame(runtime)
                                                            : send_unseen_tiles(runtime, budget);
}

void cel_runtime_vblank(cel_runtime *runtime) {
    const cel_runtime_options *options = &runtime->options;
    runtime->vblanks++;
    if (options->on_vblank)
        options->on_vblank(options->user);
    /* DMA moves about a byte in a cycle. A quarter of the time is kept for the work around it. */
    uint32_t affordable = options->port.cycles_left(options->port.user) / 4 * 3;
    cel_runtime_flush(runtime, CEL_MIN(options->budget, affordable));
}

bool cel_runtime_pending(const cel_runtime *runtime) {
    return runtime->ready;
}
