#include "sprite/colors.h"
#include "support/test.h"

#include <celkit/sprite.h>

#include <math.h>

static cel_obj obj_of(int x, int y, int width, int height, unsigned flags0, unsigned flags1) {
    cel_obj obj = {cel_attr_set((uint16_t)flags0, CEL_ATTR0_Y, y),
                   cel_attr_set((uint16_t)flags1, CEL_ATTR1_X, x), 0};
    assert_true(cel_obj_set_size(&obj, width, height));
    return obj;
}

#define assert_rect(rect, ...)                                                                     \
    do {                                                                                           \
        cel_rect actual = rect;                                                                    \
        assert_memory_equal(&actual, (&(cel_rect){__VA_ARGS__}), sizeof actual);                   \
    } while (0)

TEST(texel_addresses) {
    /* Texel (10, 9) of a 32 x 16 OBJ with tile number 34, in a cell that is 64 bytes into the data.
     */
    static const struct {
        cel_mapping mapping;
        bool linear;
        unsigned depth, sheet_width, address;
    } cases[] = {
        {CEL_MAPPING_1D_32, false, 4, 0, 64 + 34 * 32 + 5 * 32 + 5},
        {CEL_MAPPING_1D_256, false, 8, 0, 64 + 34 * 256 + 5 * 64 + 10},
        {CEL_MAPPING_1D_64, true, 4, 0, 64 + 34 * 64 + (9 * 32 + 10) / 2},
        {CEL_MAPPING_2D, false, 4, 16, 34 * 32 + 1024 + 32 + 5},
        {CEL_MAPPING_2D, false, 8, 0, 34 * 32 + 1024 + 64 + 10},
        {CEL_MAPPING_2D, true, 4, 0, ((8 + 9) * 256 + 16 + 10) / 2},
        {CEL_MAPPING_2D, true, 8, 10, (8 + 9) * 80 + 56 + 10},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_obj obj = obj_of(0, 0, 32, 16, cases[i].depth == 8 ? CEL_ATTR0_8BPP : 0, 0);
        obj.attr2 = 34;
        cel_ncer_cell cell = {&obj, 1, .transfer_offset = 64};
        cel_ncer bank = {&cell, 1, cases[i].mapping, .has_transfers = true};
        cel_ncgr tiles = {.linear = cases[i].linear, .width = (uint16_t)cases[i].sheet_width};
        cel_texel_layout layout = cel_obj_layout(obj, &bank, &cell, &tiles);
        assert_int_equal(cel_texel_address(&layout, 10, 9), cases[i].address);
        assert_int_equal(cel_cell_reach(&bank, &cell, &tiles),
                         cel_texel_address(&layout, 31, 15) + 1);
        obj.attr0 |= CEL_ATTR0_DOUBLE;
        assert_int_equal(cel_cell_reach(&bank, &cell, &tiles), 0);
    }
}

TEST(cell_bounds) {
    cel_obj objs[] = {obj_of(100, 100, 8, 8, CEL_ATTR0_DOUBLE, 0), obj_of(-8, 0, 8, 32, 0, 0),
                      obj_of(0, -20, 32, 16, CEL_ATTR0_AFFINE | CEL_ATTR0_DOUBLE, 0)};
    assert_rect(cel_cell_bounds(&(cel_ncer_cell){objs, 1}), 0, 0, 0, 0);
    assert_rect(cel_cell_bounds(&(cel_ncer_cell){objs, 3}), -8, -12, 56, 44);
}

static cel_nanr_sequence sequence_of(const char *durations, cel_nanr_mode mode,
                                     uint16_t loop_start) {
    size_t count = strlen(durations);
    cel_nanr_frame *frames = cel_alloc(&test_arena, count, sizeof *frames);
    for (size_t i = 0; i < count; i++)
        frames[i] = (cel_nanr_frame){(uint16_t)i, (uint16_t)(durations[i] - '0')};
    return (cel_nanr_sequence){frames, count, loop_start, mode};
}

TEST(play_modes) {
    static const struct {
        const char *durations;
        cel_nanr_mode mode;
        uint16_t loop_start;
        unsigned period;
        const char *shown;
    } cases[] = {
        {"121", CEL_NANR_ONCE, 0, 4, "01122222"},
        {"110", CEL_NANR_ONCE, 0, 2, "01222"},
        {"121", CEL_NANR_LOOP, 0, 4, "011201120"},
        {"121", CEL_NANR_LOOP, 1, 3, "1121121"},
        {"0102", CEL_NANR_LOOP, 0, 3, "1331331"},
        {"111", CEL_NANR_PING_PONG_ONCE, 0, 6, "012210000"},
        {"1111", CEL_NANR_PING_PONG_ONCE, 2, 4, "2332111"},
        {"111", CEL_NANR_PING_PONG_LOOP, 0, 6, "0122100122100"},
        {"112", CEL_NANR_PING_PONG_LOOP, 1, 6, "122221122221"},
        {"00", CEL_NANR_LOOP, 0, 0, "0000"},
        {"11", CEL_NANR_LOOP, 7, 2, "0101"},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_nanr_sequence sequence =
            sequence_of(cases[i].durations, cases[i].mode, cases[i].loop_start);
        assert_int_equal(cel_sequence_period(&sequence), cases[i].period);
        cel_player player;
        cel_player_start(&player, &sequence);
        for (const char *shown = cases[i].shown; *shown; shown++, cel_player_advance(&player, 1))
            assert_int_equal(cel_player_frame(&player)->index, *shown - '0');
        assert_int_equal(player.finished, !cel_sequence_loops(&sequence) || !cases[i].period);
        assert_int_equal(cel_player_wait(&player) == CEL_NEVER, player.finished);
    }
}

TEST(a_leap_equals_single_ticks) {
    for (uint64_t seed = 0, number = 0; number < 2000; number++) {
        char durations[8] = {};
        for (int i = test_between(&seed, 0, 6); i-- > 0;)
            durations[i] = (char)test_between(&seed, '0', '3');
        cel_nanr_sequence sequence =
            sequence_of(durations, (cel_nanr_mode)(1 + number % 4), number % 3);
        cel_player leaping, walking;
        cel_player_start(&leaping, &sequence);
        cel_player_start(&walking, &sequence);
        for (int leap = 0; leap < 3; leap++) {
            uint32_t ticks = (uint32_t)test_between(&seed, 0, 90), wait = cel_player_wait(&walking);
            cel_player_advance(&leaping, ticks);
            for (uint32_t tick = 1, frame = walking.frame; tick <= ticks; tick++) {
                cel_player_advance(&walking, 1);
                assert_true(tick >= wait || walking.frame == frame);
            }
            assert_true(leaping.frame == walking.frame && leaping.elapsed == walking.elapsed &&
                        leaping.backward == walking.backward && leaping.time == walking.time);
        }
        cel_player_advance(&leaping, UINT32_MAX);
        assert_true(cel_player_wait(&leaping) > 0);
    }
}

TEST(nodes_restart_or_continue) {
    cel_ncer_cell cells[5] = {};
    cel_nanr_sequence own = sequence_of("11111", CEL_NANR_LOOP, 0),
                      whole = sequence_of("231", CEL_NANR_LOOP, 0);
    whole.frames[1] = (cel_nanr_frame){0, 3, 0x4000, 100, 0, 2 * CEL_ONE, CEL_ONE};
    cel_nmcr_node nodes[] = {{0, 3, 0, CEL_NMCR_RESTART}, {0, 0, 0, CEL_NMCR_CONTINUE}, {9}};
    cel_rig rig = {&(cel_ncer){cells, 5}, &(cel_nmcr){&(cel_nmcr_cell){nodes, 3}, 1},
                   &(cel_nanr){&own, 1}};
    cel_player player;
    cel_part part;
    cel_player_start(&player, &whole);
    cel_player_advance(&player, 3);
    assert_int_equal(cel_pose_count(&rig, &player), 3);
    assert_int_equal(cel_pose_wait(&rig, &player), 1);
    assert_true(cel_pose_part(&rig, &player, 1, &part) && part.cell == &cells[3]);
    assert_true(cel_pose_part(&rig, &player, 0, &part) && part.cell == &cells[1]);
    cel_transform expected = {0, -CEL_ONE, 2 * CEL_ONE, 0, 100 * CEL_ONE, 6 * CEL_ONE};
    assert_memory_equal(&part.transform, &expected, sizeof expected);
    assert_false(cel_pose_part(&rig, &player, 2, &part));
    cel_player_advance(&player, 2);
    assert_int_equal(cel_pose_count(&rig, &player), 0);
    assert_false(cel_pose_part(&rig, &player, 0, &part));
}

TEST(every_angle_is_within_a_step) {
    for (int angle = 0; angle < 65536; angle++) {
        cel_transform turn = cel_transform_make((uint16_t)angle, CEL_ONE, CEL_ONE, 0, 0);
        assert_true(fabs(turn.c - CEL_ONE * sin(angle * M_PI / 32768)) < 1);
        assert_true(fabs(turn.a - CEL_ONE * cos(angle * M_PI / 32768)) < 1);
    }
}

TEST(placed_objs) {
    enum {
        ONE = CEL_ONE,
        FLIP = CEL_ATTR1_FLIP_X
    };
    static const struct {
        uint16_t angle;
        int32_t scale_x, scale_y;
        unsigned own_flip, flips;
        cel_rect area;
        cel_matrix matrix; /* all zero for an OBJ that is not affine */
    } cases[] = {
        {0, ONE, ONE, FLIP, FLIP, {104, 58, 16, 8}, {}},
        {0, -ONE, ONE, FLIP, 0, {80, 58, 16, 8}, {}},
        {0x8000, ONE, ONE, 0, FLIP | CEL_ATTR1_FLIP_Y, {80, 34, 16, 8}, {}},
        {0, ONE / 2, ONE / 2, 0, 0, {98, 52, 16, 8}, {512, 0, 0, 512}},
        {0, 2 * ONE, 2 * ONE, 0, 0, {108, 66, 32, 16}, {128, 0, 0, 128}},
        {0, 2 * ONE, 2 * ONE, FLIP, 0, {107, 66, 32, 16}, {-128, 0, 0, 128}},
        {0x4000, ONE, ONE, 0, 0, {71, 54, 32, 16}, {0, 256, -256, 0}},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_transform transform =
            cel_transform_make(cases[i].angle, cases[i].scale_x, cases[i].scale_y, 100, 50);
        cel_placer placer;
        cel_placed_obj placed;
        assert_true(cel_placer_init(&placer, &transform, false));
        assert_false(cel_obj_place((cel_obj){CEL_ATTR0_DOUBLE}, &placer, &placed));
        assert_true(cel_obj_place(obj_of(4, 8, 16, 8, 0, cases[i].own_flip), &placer, &placed));
        cel_rect area = cel_placed_area(&placed);
        assert_memory_equal(&area, &cases[i].area, sizeof area);
        assert_int_equal(placed.obj.attr1 & CEL_ATTR1_MATRIX, cases[i].flips);
        assert_int_equal(cel_obj_is_affine(placed.obj), cases[i].matrix.pa || cases[i].matrix.pb);
        if (cel_obj_is_affine(placed.obj))
            assert_memory_equal(&placed.matrix, &cases[i].matrix, sizeof(cel_matrix));
    }
}

TEST(extreme_scales) {
    static const int32_t scales[] = {0, 1, -20, INT32_MAX, INT32_MIN};
    for (size_t x = 0; x < 5; x++) {
        for (size_t y = 0; y < 5; y++) {
            cel_transform t = cel_transform_make(0, scales[x], scales[y], INT16_MIN, INT16_MAX);
            cel_placer placer;
            cel_placed_obj placed;
            assert_int_equal(cel_placer_init(&placer, &t, true), x >= 3 && y >= 3);
            t = cel_transform_then(&t, &t);
            if (cel_placer_init(&placer, &t, true))
                assert_true(cel_obj_place(obj_of(-256, 127, 64, 64, 0, 0), &placer, &placed));
        }
    }
}

TEST(missing_slots_borrow_colours) {
    uint16_t stored[24], colors[16];
    for (uint16_t i = 0; i < 24; i++)
        stored[i] = 0x8000 | i;
    cel_nclr nclr = {stored, 24};
    static const struct {
        unsigned used, number;
        int index;
    } cases[] = {{0x03, 17, 17}, {0x03, 25, -1}, {0x06, 17, 1},  {0x06, 33, 17},
                 {0x22, 17, 17}, {0x22, 81, 1},  {0x01, 40, -1}, {0x06, 41, -1}};
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_slot_colors slots = cel_slot_colors_of(&nclr, cases[i].used, 16);
        assert_int_equal(cel_slot_colors_index(&slots, cases[i].number), cases[i].index);
        cel_slot_colors_read(&slots, cases[i].number / 16 * 16, 16, colors);
        assert_int_equal(colors[cases[i].number % 16], CEL_MAX(cases[i].index, 0));
    }
}

TEST_MAIN(TEST_CASE(texel_addresses), TEST_CASE(cell_bounds), TEST_CASE(play_modes),
          TEST_CASE(a_leap_equals_single_ticks), TEST_CASE(nodes_restart_or_continue),
          TEST_CASE(every_angle_is_within_a_step), TEST_CASE(placed_objs),
          TEST_CASE(extreme_scales), TEST_CASE(missing_slots_borrow_colours))
