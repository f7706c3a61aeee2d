#include "sprite/pose.h"
#include "support/test.h"

enum {
    SEQUENCES = 6,
    FRAMES = 5,
    FIGURES = 3,
    NODES = 4
};

static cel_nanr_sequence random_sequence(uint64_t *seed, int indices, int longest) {
    cel_nanr_sequence sequence = {cel_alloc(&test_arena, FRAMES, sizeof(cel_nanr_frame)),
                                  .frame_count = test_random(seed) % (FRAMES + 1)};
    sequence.loop_start = test_random(seed) % 2;
    sequence.mode = (cel_nanr_mode)test_between(seed, CEL_NANR_ONCE, CEL_NANR_PING_PONG_LOOP);
    for (size_t i = 0; i < FRAMES; i++) {
        sequence.frames[i].index = (uint16_t)test_between(seed, 0, indices - 1);
        sequence.frames[i].duration = (uint16_t)test_between(seed, 0, longest);
    }
    return sequence;
}

TEST(kept_players_give_the_poses_that_fresh_ones_do) {
    cel_ncer_cell cells[FRAMES] = {{}};
    for (uint64_t round = 0, seed = 1; round < 300; round++) {
        cel_nanr_sequence sequences[SEQUENCES], whole = random_sequence(&seed, FIGURES, 30);
        for (size_t i = 0; i < SEQUENCES; i++)
            sequences[i] = random_sequence(&seed, FRAMES, 3);
        cel_nmcr_node nodes[FIGURES + NODES];
        cel_nmcr_cell figures[FIGURES];
        for (size_t i = 0; i < FIGURES + NODES; i++)
            nodes[i] =
                (cel_nmcr_node){test_random(&seed) % (SEQUENCES + 1), .rule = (round >> i) % 2};
        for (size_t i = 0; i < FIGURES; i++)
            figures[i] = (cel_nmcr_cell){nodes + i, .node_count = NODES};
        cel_rig rig = {&(cel_ncer){cells, .cell_count = FRAMES},
                       &(cel_nmcr){figures, .cell_count = FIGURES},
                       &(cel_nanr){sequences, .sequence_count = SEQUENCES}};
        cel_player player, kept[NODES] = {{}};
        for (cel_player_start(&player, &whole); player.time < 200;
             cel_player_advance(&player, 1 + test_random(&seed) % 9)) {
            assert_int_equal(cel_pose_wait_from(&rig, &player, kept), cel_pose_wait(&rig, &player));
            for (size_t i = 0; i < cel_pose_count(&rig, &player); i++) {
                cel_part part = {}, expected = {};
                assert_int_equal(cel_pose_part_from(&rig, &player, i, &kept[i], &part),
                                 cel_pose_part(&rig, &player, i, &expected));
                assert_ptr_equal(part.cell, expected.cell);
            }
        }
    }
}

TEST_MAIN(TEST_CASE(kept_players_give_the_poses_that_fresh_ones_do))
