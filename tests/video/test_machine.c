/* The bus, DMA0 and the hazard reports. */
#include "support/snapshot.h"
#include "support/test.h"

#include <celkit/machine.h>

constexpr uint32_t DISPCNT = 0x04000000;
constexpr uint32_t PALETTE = 0x05000000;
constexpr uint32_t OBJ_VRAM = 0x06400000;
constexpr uint32_t OAM = 0x07000000;

constexpr uint32_t HALVES = 0x80000000;
constexpr uint32_t WORDS = 0x84000000;
#define DESTINATION_DOWN (1u << 21)
#define DESTINATION_RELOAD (3u << 21)
#define SOURCE_DOWN (1u << 23)
#define SOURCE_FIXED (2u << 23)
#define REPEAT (1u << 25)
#define AT_VBLANK (1u << 27)
#define AT_HBLANK (2u << 27)

static cel_machine *machine;
static char last_message[256];
static cel_rgba screens[2][CEL_DISPLAY_PIXELS];
static uint32_t words[4];

static void keep_message(void *user, cel_level level, const char *text) {
    assert_int_equal(level, CEL_LEVEL_WARNING);
    strncpy(user, text, sizeof last_message - 1);
}

static void clean(const void *memory, size_t size) {
    assert_ok(cel_machine_clean(machine, memory, size, &test_error));
}

static void power_on(void) {
    assert_ok(cel_machine_create(&test_arena, &machine, &test_error));
    machine->reporter = (cel_reporter){.message = keep_message, .user = last_message};
    for (uint32_t i = 0; i < 4; i++)
        words[i] = 0x11111111 * (i + 1);
    clean(words, sizeof words);
}

static void expect_no_hazard(void) {
    for (int kind = 0; kind < CEL_HAZARD_KINDS; kind++)
        assert_int_equal(machine->hazards[kind], 0);
}

static void expect_only(cel_hazard kind, const char *text) {
    assert_int_equal(machine->hazards[kind], 1);
    assert_non_null(strstr(last_message, text));
    machine->hazards[kind] = 0;
    expect_no_hazard();
}

static uint32_t word_at(uint32_t address) {
    return cel_machine_load(machine, address, 4);
}

TEST(both_engines_show_what_dma_brings) {
    static const uint32_t addresses[2][7] = {
        {0x04000000, 0x07000000, 0x05000000, 0x06890000, 0x06880000, 0x06400000, 0x06000000},
        {0x04001000, 0x07000400, 0x05000400, 0x068A0000, 0x06898000, 0x06600000, 0x06200000},
    };
    power_on();
    uint64_t seed = 3;
    cel_engine *states = cel_alloc(&test_arena, 4, sizeof *states);
    for (int sub = 0; sub < 2; sub++) {
        cel_engine *e = &states[sub];
        e->sub = sub;
        test_engine_fill(&seed, e);
        test_engine_arrange(&seed, e);
        const cel_bytes parts[7] = {{e->io, 0x70},
                                    {e->oam, 0x400},
                                    {e->palette, 0x400},
                                    {e->obj_extended, 0x2000},
                                    {e->bg_extended, 0x8000},
                                    {e->obj_vram, 0x40000 >> sub},
                                    {e->bg_vram, 0x80000 >> 2 * sub}};
        for (int i = 0; i < 7; i++) {
            void *copy = cel_duplicate(&test_arena, parts[i].data, parts[i].size);
            clean(copy, parts[i].size);
            cel_machine_dma(machine, copy, addresses[sub][i], WORDS | parts[i].size / 4);
        }
    }
    expect_no_hazard();
    cel_machine_draw_frame(machine, NULL, NULL);
    cel_machine_draw_frame(machine, screens[0], screens[1]);
    for (int sub = 0; sub < 2; sub++) {
        static cel_rgba wanted[CEL_DISPLAY_PIXELS];
        test_engine_model(&states[sub], wanted);
        assert_memory_equal(screens[sub], wanted, sizeof wanted);
    }
}

TEST(stores_and_loads) {
    power_on();
    cel_machine_store(machine, 0x04000304, 0x8203, 2);
    cel_machine_store(machine, 0x04000240, 0x82, 1);
    cel_machine_store(machine, DISPCNT + 1, 0x10, 1);
    assert_int_equal(word_at(DISPCNT), 0x1000);
    static const uint8_t write_only[] = {0x10, 0x44, 0x4C, 0x54};
    for (size_t i = 0; i < sizeof write_only; i++) {
        cel_machine_store(machine, DISPCNT + write_only[i], 5, 2);
        assert_int_equal(machine->main.io[write_only[i]], 5);
        assert_int_equal(word_at(DISPCNT + write_only[i]), 0);
    }
    expect_no_hazard();

    cel_machine_store(machine, OAM + 2, 0x12345678, 4);
    expect_only(CEL_HAZARD_MISALIGNED, "0x07000002");
    cel_machine_store(machine, OAM, 0xFF, 1);
    expect_only(CEL_HAZARD_BYTE_STORE, "0x07000000");
    cel_machine_store(machine, OAM, 0, 3);
    expect_only(CEL_HAZARD_UNMAPPED, "3 bytes");
    assert_int_equal(word_at(OAM), 0x12345678);
    assert_int_equal(cel_machine_load(machine, OAM + 2, 2), 0x1234);
    cel_machine_store(machine, 0x06620000, 1, 2);
    expect_only(CEL_HAZARD_UNMAPPED, "0x06620000");
    assert_int_equal(word_at(0x06620000), 0);
}

TEST(dma_steps) {
    power_on();
    cel_machine_dma(machine, &words[3], OAM, WORDS | SOURCE_DOWN | 2);
    cel_machine_dma(machine, words, OAM + 12, WORDS | DESTINATION_DOWN | REPEAT | 2);
    cel_machine_dma(machine, words, OAM + 16, HALVES | SOURCE_FIXED | 3);
    const uint32_t wanted[] = {0x44444444, 0x33333333, 0x22222222, 0x11111111, 0x11111111, 0x1111};
    assert_memory_equal(machine->main.oam, wanted, sizeof wanted);
    expect_no_hazard();
}

TEST(dma_brings_the_bytes_last_cleaned) {
    power_on();
    words[1] = 5;
    cel_machine_dma(machine, words, OAM, WORDS | 4);
    expect_only(CEL_HAZARD_UNCLEANED, "4 stale bytes");
    assert_int_equal(word_at(OAM + 4), 0x22222222);
    clean(&words[1], 4);
    cel_machine_dma(machine, words, OAM, WORDS | 4);
    expect_no_hazard();
    assert_int_equal(word_at(OAM + 4), 5);

    static const uint32_t never_cleaned = 9;
    cel_machine_dma(machine, &never_cleaned, OAM, WORDS | 1);
    expect_only(CEL_HAZARD_UNCLEANED, "clean the data cache");
    assert_int_equal(word_at(OAM), 0);
}

TEST(dma_pitfalls) {
    power_on();
    cel_machine_dma(machine, words, OAM, WORDS);
    expect_only(CEL_HAZARD_EMPTY, "count of 0");
    cel_machine_dma(machine, (uint8_t *)words + 2, OAM + 1, WORDS | 1);
    expect_only(CEL_HAZARD_MISALIGNED, "4 bytes");
    assert_int_equal(word_at(OAM), words[0]);
    cel_machine_dma(machine, words, OAM + 0x7FC, WORDS | 4);
    expect_only(CEL_HAZARD_UNMAPPED, "12 bytes");
    cel_machine_dma(machine, words, OAM, WORDS | 5u << 27 | 1);
    expect_only(CEL_HAZARD_UNMAPPED, "start mode 5");
    machine->tcm = (cel_bytes){(uint8_t *)words, 8};
    cel_machine_dma(machine, words, OAM, WORDS | 4);
    expect_only(CEL_HAZARD_TCM, "8 bytes");
    assert_int_equal(word_at(OAM), 0);
}

TEST(dma_at_the_vertical_blank) {
    power_on();
    cel_machine_dma(machine, words, OAM, WORDS | AT_VBLANK | 1);
    cel_machine_dma(machine, words + 1, OAM, WORDS | 1);
    expect_only(CEL_HAZARD_BUSY, "still enabled");
    assert_int_equal(word_at(OAM), 0);
    cel_machine_vblank(machine);
    assert_int_equal(word_at(OAM), words[0]);

    cel_machine_dma(machine, words + 1, OAM, WORDS | AT_VBLANK | REPEAT | DESTINATION_RELOAD | 1);
    expect_only(CEL_HAZARD_REPEAT, "runs on");
    cel_machine_vblank(machine);
    cel_machine_vblank(machine);
    cel_machine_dma(machine, NULL, 0, 0);
    cel_machine_vblank(machine);
    assert_int_equal(word_at(OAM), words[2]);
    expect_no_hazard();
}

TEST(dma_between_lines_makes_a_gradient) {
    power_on();
    uint16_t reds[CEL_DISPLAY_HEIGHT];
    for (int y = 0; y < CEL_DISPLAY_HEIGHT; y++)
        reds[y] = (y + 1) % 8;
    clean(reds, sizeof reds);
    cel_machine_store(machine, DISPCNT, 0x10000, 4);
    cel_machine_dma(machine, reds, PALETTE, HALVES | AT_HBLANK | REPEAT | DESTINATION_RELOAD | 1);
    cel_machine_draw_frame(machine, screens[0], NULL);
    for (int y = 0; y < CEL_DISPLAY_HEIGHT; y++)
        assert_int_equal(screens[0][y * CEL_DISPLAY_WIDTH + 100].r, y % 8 * 8);
    cel_machine_draw_line(machine, CEL_DISPLAY_HEIGHT, NULL, NULL);
    expect_no_hazard();
}

TEST(a_vertical_blank_can_overrun) {
    power_on();
    cel_machine_vblank(machine);
    cel_machine_spend(machine, CEL_VBLANK_CYCLES - 16);
    cel_machine_dma(machine, words, OBJ_VRAM, WORDS | 4);
    expect_no_hazard();
    cel_machine_dma(machine, words, OBJ_VRAM, WORDS | 1);
    cel_machine_spend(machine, UINT32_MAX);
    expect_only(CEL_HAZARD_OVERRUN, "149104");
    cel_machine_vblank(machine);
    cel_machine_draw_frame(machine, NULL, NULL);
    cel_machine_spend(machine, UINT32_MAX);
    expect_no_hazard();
}

TEST(lines_over_the_budget_are_reported) {
    power_on();
    for (uint32_t i = 0; i < 128; i++) /* 64 x 64 at (0, 250), which wraps to line 57 */
        cel_machine_store(machine, OAM + 0x400 + 8 * i, i < 30 ? 0xC00000FA : 0x0200, 4);
    cel_machine_store(machine, DISPCNT + 0x1000, 0x11000, 4);
    /* Affine and doubled, 128 wide: one partly off the display on lines 50 on, and one wholly. */
    cel_machine_store(machine, OAM + 0x400 + 8 * 30, 0xC1F00332, 4);
    cel_machine_store(machine, OAM + 0x400 + 8 * 31, 0xC1000332, 4);
    unsigned cycles[CEL_DISPLAY_HEIGHT];
    assert_int_equal(cel_engine_obj_cycles(&machine->sub, cycles), 2124);
    assert_int_equal(cycles[0], 30 * 64);
    assert_int_equal(cycles[58], 10 + 2 * 128 + 2);
    assert_int_equal(cycles[178], 0);
    cel_machine_draw_frame(machine, NULL, NULL);
    expect_only(CEL_HAZARD_LINE_BUDGET, "line 50 of the sub engine need 2188");
    cel_machine_store(machine, DISPCNT + 0x1000, 0x811000, 4);
    cel_machine_draw_frame(machine, NULL, NULL);
    expect_only(CEL_HAZARD_LINE_BUDGET, "line 0 of the sub engine need 1920 cycles of 1530");
}

TEST(layers_that_are_not_drawn_are_reported) {
    power_on();
    cel_machine_store(machine, DISPCNT, 0x10108, 4);
    cel_machine_draw_frame(machine, screens[0], screens[1]);
    expect_only(CEL_HAZARD_UNMAPPED, "main engine uses the 3D layer");
}

TEST_MAIN(TEST_CASE(both_engines_show_what_dma_brings), TEST_CASE(stores_and_loads),
          TEST_CASE(dma_steps), TEST_CASE(dma_brings_the_bytes_last_cleaned),
          TEST_CASE(dma_pitfalls), TEST_CASE(dma_at_the_vertical_blank),
          TEST_CASE(dma_between_lines_makes_a_gradient), TEST_CASE(a_vertical_blank_can_overrun),
          TEST_CASE(lines_over_the_budget_are_reported),
          TEST_CASE(layers_that_are_not_drawn_are_reported))
