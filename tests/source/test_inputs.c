#include "source/input.h"
#include "support/sample_game.h"

static cel_status open_member(cel_inputs *inputs, const char *reference, cel_input *input) {
    return cel_inputs_open(inputs, test_temp_path(cel_format(&test_arena, "game#%s", reference)),
                           input, &test_error);
}

TEST(each_file_and_container_is_opened_once) {
    sample_write("game", sample_game());
    sample_set hero = sample_set_of(1), deep = sample_set_of(3), title = sample_set_of(4);
    const struct {
        const char *reference;
        cel_bytes content;
    } members[] = {{"hero.ncgr", hero.tiles},          {"ui/title.nscr", title.screen},
                   {"data/deep.carc#1#2", deep.cells}, {"data/deep.carc#1#0", deep.palette},
                   {"hero.ncer", hero.cells},          {"hero.ncgr", hero.tiles}};
    cel_inputs inputs = {.arena = &test_arena};
    cel_input input;
    for (size_t i = 0; i < CEL_COUNT_OF(members); i++) {
        assert_ok(open_member(&inputs, members[i].reference, &input));
        assert_bytes_equal(input.content, members[i].content);
    }
    assert_int_equal(inputs.opened.count, 8);
    for (int twice = 0; twice < 2; twice++)
        assert_fails(open_member(&inputs, "hero.ncar", &input), CEL_ERROR_NOT_FOUND,
                     "the closest is hero.");
    cel_inputs_close(&inputs);
}

TEST_MAIN(TEST_CASE(each_file_and_container_is_opened_once))
