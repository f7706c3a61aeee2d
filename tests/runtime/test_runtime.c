#include "support/console.h"

#include <celkit/script.h>

#define assert_done(call) assert_int_equal(call, CEL_OK)
#define assert_wrong(call) assert_int_equal(call, CEL_ERROR_ARGUMENT)
#define assert_short(call, what)                                                                   \
    (assert_int_equal(call, CEL_ERROR_FULL),                                                       \
     assert_int_equal(cel_runtime_usage(runtime).shortage, what))

static test_console *console;
static cel_runtime *runtime;
static uint16_t colors[32];
static const cel_nclr palette = {colors, 32};

/* Every texel is 1, so the colours are 1 in slot 0 and 17 in slot 1. */
static cel_ncgr solid_tiles(size_t size) {
    return (cel_ncgr){{memset(cel_alloc(&test_arena, size, 1), 0x11, size), size}, 4};
}

static void start(cel_runtime_options options) {
    for (uint16_t i = 0; i < 32; i++)
        colors[i] = i;
    console = console_start(options);
    runtime = console->runtime;
}

/* Cells of one square OBJ around the origin, each with tiles of its own, shown 4 ticks each. */
static cel_art_files squares(int side, size_t count) {
    struct {
        cel_ncer bank;
        cel_ncgr tiles;
        cel_nanr animation;
        cel_nanr_sequence sequence;
        cel_ncer_cell cells[100];
        cel_obj objs[100];
        cel_nanr_frame frames[100];
    } *set = cel_alloc(&test_arena, 1, sizeof *set);
    int steps = CEL_MAX(side * side / 512, 1);
    for (size_t i = 0; i < count; i++) {
        set->objs[i] = (cel_obj){cel_attr_set(0, CEL_ATTR0_Y, -side / 2),
                                 cel_attr_set(0, CEL_ATTR1_X, -side / 2), (uint16_t)(i * steps)};
        cel_obj_set_size(&set->objs[i], side, side);
        set->cells[i] = (cel_ncer_cell){&set->objs[i], 1};
        set->frames[i] = (cel_nanr_frame){(uint16_t)i, 4};
    }
    set->bank = (cel_ncer){set->cells, count, CEL_MAPPING_1D_256};
    set->tiles = solid_tiles(count * steps * 256);
    set->sequence = (cel_nanr_sequence){set->frames, count};
    set->animation = (cel_nanr){&set->sequence, 1};
    return (cel_art_files){&set->bank, &set->tiles, &palette, &set->animation};
}

static cel_art *art_of(cel_art_files files) {
    cel_art *art;
    assert_ok(cel_art_create(runtime, &files, &test_arena, &art, &test_error));
    return art;
}

static cel_sprite spawn(cel_art *art, int x, int y, unsigned flags) {
    cel_sprite sprite;
    assert_done(cel_sprite_create(runtime, art, x, y, flags, &sprite));
    return sprite;
}

static cel_sprite_state state_of(cel_sprite sprite) {
    cel_sprite_state state;
    assert_done(cel_sprite_inspect(runtime, sprite, &state));
    return state;
}

static cel_engine_usage main_usage(void) {
    return cel_runtime_usage(runtime).engines[CEL_ENGINE_MAIN];
}

TEST(bad_options_are_named) {
    static const struct {
        cel_runtime_options options;
        const char *words;
    } cases[] = {
        {{.slot_count = CEL_MOST_SLOTS + 1}, "slots"},
        {{.budget = 100}, "budget"},
        {{.tile_step = 48}, "not 48"},
        {{.engines[0].first_entry = 2}, "groups of 4"},
        {{.engines[0].first_entry = 128}, "groups of 4"},
        {{.engines[1] = {.first_entry = 64, .entry_count = 68}}, "groups of 4"},
        {{.engines[0].tile_offset = 64}, "steps of 128"},
        {{.engines[0].tile_offset = 0x20000}, "steps of 128"},
        {{.engines[0] = {.tile_offset = 0x30000, .tile_size = 128}}, "steps of 128"},
        {{.tile_step = 256, .engines[1].tile_size = 0x40000}, "first 131072"},
    };
    start((cel_runtime_options){});
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_runtime_options options = cases[i].options;
        options.port = cel_port_host(console->machine);
        assert_fails(cel_runtime_create(&options, &test_arena, &runtime, &test_error),
                     CEL_ERROR_ARGUMENT, "");
        assert_non_null(strstr(test_error.message, cases[i].words));
    }
    assert_fails(cel_runtime_create(&cases[0].options, &test_arena, &runtime, &test_error),
                 CEL_ERROR_ARGUMENT, "needs a port");
}

TEST(bad_arguments_change_nothing) {
    start((cel_runtime_options){});
    cel_art *foreign = art_of(squares(8, 1)), *art;
    start((cel_runtime_options){.engines[1].unused = true});
    assert_null(cel_runtime_shadow(runtime, CEL_ENGINE_SUB));
    cel_art_files files = squares(8, 1);
    cel_sprite sprite = spawn(art = art_of(files), 5, 6, 0), other;
    assert_wrong(cel_sprite_create(runtime, foreign, 0, 0, 0, &other));
    assert_wrong(cel_sprite_create(runtime, art, 0, 40000, 0, &other));
    assert_wrong(cel_sprite_create(runtime, art, 0, 0, CEL_SPRITE_SUB, &other));
    assert_wrong(cel_sprite_reserve(runtime, 0, 0x200, &other));
    assert_short(cel_sprite_reserve(runtime, UINT32_MAX, 0, &other), CEL_SHORT_OF_TILES);
    assert_wrong(cel_sprite_move(runtime, sprite, -40000, 0));
    assert_wrong(cel_sprite_set_z(runtime, sprite, 40000));
    assert_wrong(cel_sprite_write(runtime, sprite, 3, 0, 0));
    assert_wrong(cel_sprite_write(runtime, sprite, 2, CEL_ATTR2_TILE, 1));
    assert_wrong(cel_sprite_write(runtime, sprite, 0, CEL_ATTR0_MODE, 0xFFFF));
    assert_wrong(cel_sprite_set_palette(runtime, sprite, NULL));
    assert_int_equal(cel_sprite_move(runtime, (cel_sprite){}, 0, 0), CEL_ERROR_STALE);
    assert_int_equal(cel_sprite_set_speed(runtime, (cel_sprite){4095}, 0), CEL_ERROR_STALE);
    files.cells->cells->objs->attr0 |= CEL_ATTR0_8BPP;
    assert_int_equal(cel_sprite_create(runtime, art_of(files), 0, 0, 0, &other),
                     CEL_ERROR_UNSUPPORTED);
    assert_int_equal(cel_runtime_usage(runtime).slots, 1);
    assert_int_equal(state_of(sprite).x, 5);

    assert_done(cel_sprite_reserve(runtime, 0, 0, &other));
    const cel_placement wrong[] = {
        {0, 0, 0, 8, 0, 0, files.tiles, &palette},
        {0, 0, 8, 1025, 0, 0, files.tiles, &palette},
        {0, 0, 8, 8, 3, 0, files.tiles, &palette},
        {0, 0, 8, 8, 0, 0x200, files.tiles, &palette},
        {40000, 0, 8, 8, 0, 0, files.tiles, &palette},
        {0, 0, 8, 8, 0, 0, files.tiles, NULL},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(wrong); i++)
        assert_wrong(cel_sprite_place(runtime, other, &wrong[i]));
    files.multicell_animation = files.animation;
    assert_fails(cel_art_create(runtime, &files, &test_arena, &art, &test_error),
                 CEL_ERROR_ARGUMENT, "multi-cells");
    files.tiles = NULL;
    assert_fails(cel_art_create(runtime, &files, &test_arena, &art, &test_error),
                 CEL_ERROR_ARGUMENT, "needs cells, tiles");
}

TEST(transfers_reach_their_memories) {
    start((cel_runtime_options){});
    cel_machine *machine = console->machine;
    cel_port port = cel_port_host(machine);
    const struct {
        cel_status (*load)(const cel_port *, const void *, uint32_t, uint32_t);
        const uint8_t *memory;
        uint32_t size;
    } cases[] = {{cel_load_main_oam, machine->main.oam, 0x400},
                 {cel_load_sub_oam, machine->sub.oam, 0x400},
                 {cel_load_main_tiles, machine->main.obj_vram, 0x40000},
                 {cel_load_sub_tiles, machine->sub.obj_vram, 0x20000}};
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t words[2] = {0x1234 + i, 0x5678}, end = cases[i].size;
        assert_done(cases[i].load(&port, words, end - 8, 8));
        assert_memory_equal(cases[i].memory + end - 8, words, 8);
        assert_done(cases[i].load(&port, words, end, 0));
        assert_wrong(cases[i].load(&port, words, end - 4, 8));
        assert_wrong(cases[i].load(&port, words, end + 4, 0));
        assert_wrong(cases[i].load(&port, words, 2, 4));
        assert_wrong(cases[i].load(&port, (uint8_t *)words + 2, 0, 4));
    }
    console_vblank(console);
}

TEST(the_pool_aligns_and_reuses) {
    start((cel_runtime_options){.pool_size = 4096});
    uint8_t *first = cel_runtime_alloc(runtime, 1000, 1),
            *second = cel_runtime_alloc(runtime, 2000, 256);
    assert_true(first && second >= first + 1000 && (uintptr_t)second % 256 == 0);
    assert_null(cel_runtime_alloc(runtime, 1200, 4));
    assert_null(cel_runtime_alloc(runtime, SIZE_MAX, 4));
    assert_null(cel_runtime_alloc(runtime, 1, 24));
    assert_null(cel_runtime_alloc(runtime, 1, 0));
    assert_done(cel_runtime_free(runtime, first));
    assert_int_equal(cel_runtime_free(runtime, first), CEL_ERROR_STALE);
    assert_ptr_equal(cel_runtime_alloc(runtime, 900, 4), first);
}

TEST(slots_outnumber_entries) {
    for (int drops = 0; drops < 2; drops++) {
        start((cel_runtime_options){.slot_count = 1000, .drop_excess = drops});
        cel_art *art = art_of(squares(8, 1));
        cel_sprite sprites[1000];
        for (int i = 0; i < 1000; i++)
            sprites[i] = spawn(art, 4 + i % 16 * 16, 4 + i / 16 * 24, 0);
        console_show(console);
        assert_true(main_usage().entries == 128 && main_usage().palettes == 1);
        assert_int_equal(main_usage().tile_bytes, 128);
        assert_done(cel_sprite_move(runtime, sprites[999], 12, 12));
        assert_done(cel_sprite_set_z(runtime, sprites[999], -1));
        if (!drops)
            assert_short(cel_runtime_commit(runtime), CEL_SHORT_OF_ENTRIES);
        else
            assert_done(cel_runtime_commit(runtime));
        console_vblank(console);
        assert_int_equal(console->screens[0][12][12], drops ? 1 : CONSOLE_BACKDROP);
        assert_int_equal(console->screens[0][172][244], drops ? CONSOLE_BACKDROP : 1);
        assert_int_equal(main_usage().dropped, drops);
    }
}

TEST(matrices_are_shared_until_they_run_out) {
    start((cel_runtime_options){});
    cel_art *art = art_of(squares(16, 1));
    cel_sprite sprite;
    for (int i = 0; i < 64; i++) {
        sprite = spawn(art, 100, 100, 0);
        assert_done(cel_sprite_transform(runtime, sprite, (uint16_t)(1000 + i % 32 * 400), CEL_ONE,
                                         CEL_ONE));
    }
    console_show(console);
    assert_int_equal(main_usage().matrices, 32);
    assert_done(cel_sprite_transform(runtime, sprite, 0, 2 * CEL_ONE, CEL_ONE));
    assert_short(cel_runtime_commit(runtime), CEL_SHORT_OF_MATRICES);
    assert_done(cel_sprite_transform(runtime, sprite, 0, 0, CEL_ONE));
    console_show(console);
    assert_int_equal(main_usage().entries, 63);
}

TEST(a_tall_area_never_shows_at_the_other_edge) {
    start((cel_runtime_options){});
    cel_sprite sprite = spawn(art_of(squares(64, 1)), 0, 0, 0);
    assert_done(cel_sprite_transform(runtime, sprite, 0x2000, CEL_ONE * 5 / 4, CEL_ONE * 5 / 4));
    for (int y = -140; y < 330; y += 3) {
        assert_done(cel_sprite_move(runtime, sprite, 128, y));
        console_show(console);
        for (int line = 0; line < CEL_DISPLAY_HEIGHT; line++)
            if (abs(line - y) > 58 || abs(line - y) < 31)
                assert_int_equal(console->screens[0][line][128],
                                 abs(line - y) < 31 ? 1 : CONSOLE_BACKDROP);
    }
}

TEST(attribute_writes) {
    start((cel_runtime_options){});
    cel_sprite sprite = spawn(art_of(squares(8, 1)), 300, 300,
                              CEL_SPRITE_HIDDEN | CEL_SPRITE_MOSAIC | CEL_SPRITE_BLEND);
    assert_done(cel_sprite_write(runtime, sprite, 0, CEL_ATTR0_Y | CEL_ATTR0_DOUBLE, 254));
    assert_done(cel_sprite_write(runtime, sprite, 1, 0x100 | CEL_ATTR1_FLIP_Y, CEL_ATTR1_FLIP_Y));
    assert_done(cel_sprite_write(runtime, sprite, 2, 0xFC00, 0x1800));
    assert_done(cel_sprite_set_palette(runtime, sprite, &palette));
    assert_true(state_of(sprite).x == 44 && state_of(sprite).y == -2);
    console_show(console);
    const uint16_t expected[] = {0x14FA, 0x2028, 0x0800};
    assert_memory_equal(cel_runtime_shadow(runtime, CEL_ENGINE_MAIN), expected, sizeof expected);
    assert_int_equal(console->screens[0][0][44], 17);
}

TEST(speed_keeps_fractions) {
    start((cel_runtime_options){});
    cel_sprite sprite = spawn(art_of(squares(8, 3)), 0, 0, 0);
    assert_done(cel_sprite_set_speed(runtime, sprite, 96));
    for (int tick = 0; tick < 40; tick++, cel_runtime_tick(runtime, 1))
        assert_int_equal(state_of(sprite).player.frame, tick * 96 / 256 / 4 % 3);
}

TEST(only_changes_are_sent) {
    start((cel_runtime_options){});
    cel_ncgr tiles = solid_tiles(8192);
    cel_sprite panel, sprite = spawn(art_of(squares(16, 2)), 50, 50, 0);
    assert_done(cel_sprite_reserve(runtime, 27 * 8, 0, &panel));
    uint32_t reserved = main_usage().tile_bytes;
    assert_done(cel_sprite_place(
        runtime, panel, &(cel_placement){20, 0, 216, 64, CEL_PLACE_BLEND, 0, &tiles, &palette}));
    console_show(console);
    assert_true(main_usage().tile_bytes == reserved && state_of(panel).entry_count == 7);
    const uint32_t expected[] = {0, 8, 8, 128};
    for (int step = 0; step < 4; step++) {
        cel_runtime_tick(runtime, step == 1 ? 4 : 0);
        assert_done(cel_sprite_move(runtime, sprite, step < 2 ? 50 : 51, 50));
        ((uint8_t *)tiles.data.data)[700] = step == 3 ? 0x22 : 0x11;
        assert_done(cel_sprite_update_tiles(runtime, panel, &tiles));
        console_show(console);
        assert_int_equal(cel_runtime_usage(runtime).sent, expected[step]);
    }
}

TEST(art_that_does_not_fit_is_streamed) {
    start((cel_runtime_options){.engines = {{.tile_size = 4096}, {.unused = true}}});
    cel_art *art = art_of(squares(64, 100));
    spawn(art, 50, 50, 0);
    spawn(art, 150, 50, 0);
    for (int tick = 0; tick < 20; tick++, cel_runtime_tick(runtime, 1)) {
        console_show(console);
        assert_int_equal(main_usage().tile_bytes, 2048);
        assert_true(tick % 4 ? !cel_runtime_usage(runtime).sent
                             : cel_runtime_usage(runtime).sent > 2048);
    }
    start((cel_runtime_options){.engines = {{.tile_size = 1024}, {.unused = true}}});
    cel_art_files files = squares(64, 1);
    assert_fails(cel_art_create(runtime, &files, &test_arena, &art, &test_error), CEL_ERROR_FULL,
                 "cell 0 needs 2048 bytes");
}

TEST(gaps_are_closed_for_a_large_block) {
    start((cel_runtime_options){.engines[0].tile_size = 4096});
    cel_sprite sprites[8];
    for (int i = 0; i < 8; i++)
        sprites[i] = spawn(art_of(squares(32, 1)), 16 + i * 32, 16, 0);
    console_show(console);
    for (int i = 0; i < 8; i += 2)
        assert_done(cel_sprite_destroy(runtime, sprites[i]));
    spawn(art_of(squares(64, 1)), 100, 100, 0);
    assert_int_equal(console_show(console), 1);
    assert_true(cel_runtime_compact(runtime) && main_usage().tile_bytes == 4096);
    for (int i = 0; i < 8; i++)
        assert_int_equal(console->screens[0][31][31 + i * 32], i % 2 ? 1 : CONSOLE_BACKDROP);
}

static void use_up_the_blank(void *cycles) {
    cel_machine_spend(console->machine, *(uint32_t *)cycles);
}

TEST(a_late_handler_sends_less) {
    uint32_t cycles = CEL_VBLANK_CYCLES;
    start((cel_runtime_options){.on_vblank = use_up_the_blank, .user = &cycles});
    spawn(art_of(squares(64, 50)), 50, 50, 0);
    assert_done(cel_runtime_commit(runtime));
    console_vblank(console);
    assert_int_equal(cel_runtime_usage(runtime).sent, 0);
    cycles -= 40000;
    assert_int_equal(console_show(console), 4);
    assert_int_equal(cel_runtime_usage(runtime).vblanks, 5);
}

TEST(commands_check_their_operands) {
    start((cel_runtime_options){});
    cel_art_files files = squares(8, 2);
    cel_art *art = art_of(files);
    cel_sprite actors[2] = {};
    cel_placement placements[] = {{1, 2, 8, 8, 0, 0, files.tiles, &palette}, {}};
    cel_script script = {runtime, actors, 2, &art, 1, placements, 2};
    static const struct {
        cel_command command;
        cel_status status;
    } cases[] = {
        {{CEL_OP_COUNT}, CEL_ERROR_ARGUMENT},
        {{CEL_OP_MOVE, 2}, CEL_ERROR_ARGUMENT},
        {{CEL_OP_MOVE}, CEL_ERROR_STALE},
        {{CEL_OP_SPAWN, 0, {-1}}, CEL_ERROR_ARGUMENT},
        {{CEL_OP_SPAWN}, CEL_OK},
        {{CEL_OP_SPAWN}, CEL_ERROR_ARGUMENT},
        {{CEL_OP_PLACE, 1, {2}}, CEL_ERROR_ARGUMENT},
        {{CEL_OP_PLACE, 1, {1}}, CEL_ERROR_ARGUMENT},
        {{CEL_OP_REMOVE, 1}, CEL_ERROR_STALE},
        {{CEL_OP_PLACE, 1}, CEL_OK},
        {{CEL_OP_PLACE, 1}, CEL_OK},
        {{CEL_OP_REMOVE, 1}, CEL_OK},
        {{CEL_OP_PLAY, 0, {0, 65536}}, CEL_ERROR_ARGUMENT},
        {{CEL_OP_PLAY, 0, {0, 256}}, CEL_OK},
        {{CEL_OP_CELL, 0, {1}}, CEL_OK},
        {{CEL_OP_WRITE, 0, {2, -1}}, CEL_ERROR_ARGUMENT},
        {{CEL_OP_WRITE, 0, {2, 0, -1}}, CEL_ERROR_ARGUMENT},
        {{CEL_OP_WRITE, 0, {2, CEL_ATTR2_PALETTE, 0x1000}}, CEL_OK},
        {{CEL_OP_MOVE, 0, {30, 40}}, CEL_OK},
        {{CEL_OP_ORDER, 0, {7}}, CEL_OK},
        {{CEL_OP_TRANSFORM, 0, {0, 2 * CEL_ONE, CEL_ONE}}, CEL_OK},
        {{CEL_OP_COMPACT, 99}, CEL_OK},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++)
        assert_int_equal(cel_dispatch(&script, &cases[i].command), cases[i].status);
    console_show(console);
    assert_true(console->screens[0][40][37] == 17 && state_of(actors[0]).z == 7);
    assert_int_equal(cel_runtime_usage(runtime).slots, 1);
}

TEST_MAIN(TEST_CASE(bad_options_are_named), TEST_CASE(bad_arguments_change_nothing),
          TEST_CASE(transfers_reach_their_memories), TEST_CASE(the_pool_aligns_and_reuses),
          TEST_CASE(slots_outnumber_entries), TEST_CASE(matrices_are_shared_until_they_run_out),
          TEST_CASE(a_tall_area_never_shows_at_the_other_edge), TEST_CASE(attribute_writes),
          TEST_CASE(speed_keeps_fractions), TEST_CASE(only_changes_are_sent),
          TEST_CASE(art_that_does_not_fit_is_streamed),
          TEST_CASE(gaps_are_closed_for_a_large_block), TEST_CASE(a_late_handler_sends_less),
          TEST_CASE(commands_check_their_operands))
