/* The cell pictures of real sets, made anew with default options. */
#include "support/artwork.h"
#include "support/test.h"

TEST(real_cells_cost_no_more_than_in_their_games) {
    test_true_set *sets;
    size_t count, bytes[2] = {}, objs[2] = {};
    assert_ok(test_true_sets_load(test_data_path("."), &test_arena, &sets, &count, &test_error));
    assert_int_equal(count, 180);
    for (const test_true_set *set = sets; set < sets + count; set++) {
        cel_made made;
        cel_arena_mark mark = cel_arena_save(&test_arena);
        assert_ok(cel_error_in(&test_error, set->name,
                               cel_make(&set->art, NULL, &test_arena, &made, &test_error)));
        assert_ok(cel_error_in(&test_error, set->name,
                               test_made_check(&set->art, &made, &test_arena, &test_error)));
        bytes[0] += made.tiles.data.size;
        bytes[1] += set->tile_bytes;
        objs[0] += test_count_objs(&made.cells);
        objs[1] += set->objs;
        cel_arena_rewind(&test_arena, mark);
    }
    print_message("%zu bytes of tiles and %zu OBJs; the games have %zu and %zu\n", bytes[0],
                  objs[0], bytes[1], objs[1]);
    assert_true(bytes[0] <= bytes[1] && objs[0] <= objs[1]);
}

TEST_MAIN(TEST_CASE(real_cells_cost_no_more_than_in_their_games))
