/* Times frames of 128 sprites by the console's own timers. ARM9 only. */
#include "swarm.h"

#include "../../examples/scene.h"

#define IO16(address) (*(volatile uint16_t *)(address))
#define IO32(address) (*(volatile uint32_t *)(address))
#define TIMER_LOW IO32(0x04000100)
#define TIMER_HIGH IO32(0x04000104)
#define TIMER_COUNT(number) IO16(0x04000100 + 4 * (number))
#define IME IO32(0x04000208)

enum {
    SPRITES = 128
};

static cel_runtime *runtime;
static cel_art *arts[2];
static cel_sprite sprites[SPRITES];
static uint32_t worst[SWARM_CASES];
static int frame;

cel_status scene_start(const cel_port *port, cel_bytes data, cel_arena *arena,
                       cel_runtime **created, cel_error *error) {
    static cel_cache cache;
    TRY(cel_runtime_create(&(cel_runtime_options){.port = *port}, arena, &runtime, error));
    *created = runtime;
    TRY(scene_open_files(data, arena, &cache, error));
    cel_art_keys keys = {.cells = {"ui/items.ncer", 0},
                         .tiles = {"ui/items.ncgr", 0},
                         .palette = {"ui/items.nclr", 0},
                         .animation = {"ui/items.nanr", 0}};
    TRY(cel_cache_art(&cache, runtime, &keys, &arts[0], error));
    keys.stream = true;
    return cel_cache_art(&cache, runtime, &keys, &arts[1], error);
}

static cel_status start_case(int which) {
    for (int i = 0; i < SPRITES; i++) {
        cel_sprite_destroy(runtime, sprites[i]);
        TRY(cel_sprite_create(runtime, arts[which == SWARM_STREAMED], 0, 0, 0, &sprites[i]));
        cel_runtime_tick(runtime, which != SWARM_IN_STEP);
    }
    return CEL_OK;
}

/* Includes what the interrupt handler does. */
static cel_status run_frame(int which) {
    cel_runtime_tick(runtime, 1);
    for (int i = 0; i < SPRITES; i++) {
        int phase = (i * 2 + frame) & 255, y = 32 + (phase < 128 ? phase : 255 - phase);
        TRY(cel_sprite_move(runtime, sprites[i], 16 + ((i * 37 + frame) & 127), y));
        if (which == SWARM_SORTED)
            TRY(cel_sprite_set_z(runtime, sprites[i], -y));
        if (which == SWARM_TURNING)
            TRY(cel_sprite_transform(runtime, sprites[i],
                                     (uint16_t)(i / 4 * 2048 + frame * 64 + 99), CEL_ONE, CEL_ONE));
    }
    TRY(cel_runtime_commit(runtime));
    cel_runtime_flush(runtime, 96 * 1024);
    return CEL_OK;
}

/* Each bit becomes a pixel of an 8-bit background, 32 to a case, and the backdrop says "done". */
static void report(void) {
    for (unsigned bit = 0; bit < SWARM_CASES * 32; bit += 2) {
        uint32_t pair = worst[bit / 32] >> bit % 32;
        IO16(0x06204040 + bit / 8 * 64 + bit % 8) = (uint16_t)((pair & 1) | (pair & 2) << 7);
        IO16(0x06200000 + bit / 8 * 2) = (uint16_t)(1 + bit / 8);
    }
    IO32(0x05000400) = SWARM_DONE;
    IO16(0x04001008) = 0x84;
    IO32(0x04001000) = 0x10100;
}

cel_status scene_step(unsigned) {
    int which = frame / SWARM_FRAMES;
    if (which == SWARM_CASES) {
        report();
        return CEL_OK;
    }
    bool first = frame % SWARM_FRAMES == 0;
    if (first)
        TRY(start_case(which));
    IME = 0;
    TIMER_LOW = TIMER_HIGH = 0;
    TIMER_HIGH = 0x840000; /* counts the overflows of the low one */
    TIMER_LOW = 0x800000;
    cel_status status = run_frame(which);
    uint32_t low = TIMER_COUNT(0), high = TIMER_COUNT(1);
    IME = 1;
    if (!first && (high << 16 | low) > worst[which])
        worst[which] = high << 16 | low;
    frame++;
    TRY(status);
    bool whole = cel_runtime_usage(runtime).engines[CEL_ENGINE_MAIN].entries == SPRITES;
    return whole && !cel_runtime_pending(runtime) ? CEL_OK : CEL_ERROR_FULL;
}
