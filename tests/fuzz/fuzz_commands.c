/*
 * The dispatcher, in a runtime that is short of everything. A command is 18 bytes: opcode, actor
 * and four operands. The two opcodes after the last commit a frame and run a vertical blank.
 */
#include "base/cursor.h"
#include "fuzz/fuzz.h"
#include "support/random_art.h"

#include <celkit/machine.h>
#include <celkit/script.h>

enum {
    ARTS = 8,
    ACTORS = 12,
    PLACEMENTS = 4,
    BUDGET = 4096,
    MOST_COMMANDS = 256,
};

/* Stands for the hardware, and checks that transfers stay in the runtime's share of it. */
static void dma(void *, const void *source, uint32_t destination, uint32_t size) {
    static uint8_t memory[8192];
    uint32_t offset = destination & 0xFFFF;
    FUZZ_REQUIRE(size && ((uintptr_t)source | destination | size) % 4 == 0);
    FUZZ_REQUIRE(offset + size <= sizeof memory);
    FUZZ_REQUIRE(destination >> 24 != 7 || offset % 0x400 + size <= 16 * 8);
    memcpy(memory + offset, source, size);
}

static void store(void *, uint32_t, uint32_t, unsigned) {
}

static uint32_t load(void *, uint32_t) {
    return 0;
}

static uint32_t cycles_left(void *) {
    return CEL_VBLANK_CYCLES;
}

static cel_art_files files[ARTS];
static cel_placement placements[PLACEMENTS];

[[gnu::constructor]] static void make_files(void) {
    static uint8_t memory[1 << 17];
    cel_arena arena = cel_arena_over(memory, sizeof memory);
    uint64_t seed = 1;
    for (size_t i = 0; i < ARTS; i++)
        files[i] = random_art(&seed, RANDOM_8BPP | RANDOM_TRANSFORMS | RANDOM_MULTI_CELLS, &arena);
    for (int i = 0; i < PLACEMENTS; i++)
        placements[i] = (cel_placement){
            i, i, 5 + i * 29, 70 - i * 11, .tiles = files[i].tiles, files[i].palette};
}

static void run(const cel_script *script, cel_cursor *input) {
    cel_command command = {.opcode = cel_take_u8(input)};
    command.actor = cel_take_u8(input);
    for (size_t i = 0; i < CEL_COUNT_OF(command.operands); i++)
        command.operands[i] = cel_take_s32(input);
    cel_usage before = cel_runtime_usage(script->runtime);
    cel_status status = cel_dispatch(script, &command);
    cel_usage after = cel_runtime_usage(script->runtime);
    FUZZ_REQUIRE(status == CEL_OK || before.slots == after.slots);
    for (size_t i = 0; i < 2 && status != CEL_OK; i++)
        FUZZ_REQUIRE(before.engines[i].palettes == after.engines[i].palettes &&
                     before.engines[i].tile_bytes == after.engines[i].tile_bytes);
    if (command.opcode == CEL_OP_COUNT) {
        cel_runtime_tick(script->runtime, (uint16_t)command.operands[0]);
        cel_runtime_commit(script->runtime);
    } else if (command.opcode == CEL_OP_COUNT + 1) {
        cel_runtime_vblank(script->runtime);
        FUZZ_REQUIRE(cel_runtime_usage(script->runtime).sent <= BUDGET);
    }
}

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_cursor cursor = cel_cursor_at(input, 0);
    cel_engine_share share = {
        .entry_count = 16, .kept_banks = 0xFFC0, .tile_size = 8192, .extended_palettes = true};
    cel_runtime_options options = {
        {dma, store, load, cycles_left}, {share, share}, ACTORS - 2, .pool_size = 12000, BUDGET};
    options.drop_excess = input.size % 2;
    cel_art *arts[ARTS];
    cel_sprite actors[ACTORS] = {};
    cel_script script = {NULL, actors, ACTORS, arts, ARTS, placements, PLACEMENTS};
    CEL_TRY(cel_runtime_create(&options, arena, &script.runtime, error));
    for (size_t i = 0; i < ARTS; i++)
        CEL_TRY(cel_art_create(script.runtime, &files[i], arena, &arts[i], error));
    for (int i = 0; i < MOST_COMMANDS && cel_cursor_left(&cursor) && !cursor.overrun; i++)
        run(&script, &cursor);

    for (size_t i = 0; i < ACTORS; i++)
        cel_sprite_destroy(script.runtime, actors[i]);
    FUZZ_REQUIRE(cel_runtime_commit(script.runtime) == CEL_OK);
    cel_usage usage = cel_runtime_usage(script.runtime);
    FUZZ_REQUIRE(!usage.slots && !usage.engines[0].tile_bytes && !usage.engines[1].palettes);
    return CEL_OK;
}
