#include "stage/repertoire.h"
#include "support/figure_loader.h"
#include "support/test.h"

#define ASSETS                                                                                     \
    "'assets': {'a': {'cells': 'E', 'tiles': 'G', 'palette': 'P', 'animation': 'A'}, 'sheet': "    \
    "{'tiles': 'T', 'palette': 'P'}}"
#define PLACED ASSETS ", 'placements': [{'name': 'n', 'asset': 'a', 'x': 50, 'y': 60}]"
#define COMMANDS(list) PLACED ", 'commands': [" list "]"

static cel_stage_result result;
static char warnings[1024];

static void keep_warning(void *, cel_level, const char *text) {
    strncat(warnings, text, sizeof warnings - strlen(warnings) - 1);
}

/* `members` has single quotes for double ones. */
static cel_status play(const char *members) {
    char *text = cel_format(&test_arena, "{'format': 1, 'frames': 8, %s}", members);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    warnings[0] = '\0';
    cel_stage_options options = {
        .load = test_figure_loader, .trace = true, .reporter = &(cel_reporter){keep_warning}};
    return cel_stage_play(test_text(text), &options, &test_arena, &result, &test_error);
}

static void assert_contains(const char *text, const char *words) {
    if (!strstr(text, words))
        fail_msg("expected '%s' in: %s", words, text);
}

static const char *trace(void) {
    return (const char *)result.trace.data;
}

static const char *many(const char *entry, int count) {
    const char *list = "";
    for (int i = 0; i < count; i++)
        list = cel_format(&test_arena, "%s%s{%s%d}", list, i ? "," : "", entry, i + 1);
    return cel_format(&test_arena, ASSETS ", 'placements': [%s]", list);
}

TEST(mistakes_are_named_with_their_place) {
    static const char *const cases[][2] = {
        {"'asset': {}", "assets"},
        {"'main': {'backdrop': '#12345'}", "main.backdrop: expected a colour"},
        {"'sub': {'background': {'screen': 'S'}}", "tiles"},
        {"'sub': {'background': {'screen': 'T', 'tiles': 'T', 'palette': 'P'}}", "NSCR"},
        {"'runtime': {'tile_step': 48}", "runtime.tile_step: expected 32, 64"},
        {"'assets': {'a': {'tiles': 'G', 'palette': 'P', 'multicells': 'M'}}", "animation"},
        {"'assets': {'a': {'cells': 'gone', 'tiles': 'G', 'palette': 'P'}}", "no such file"},
        {"'placements': [{'asset': 'b'}]", "placements[0].asset: there is no asset named \"b\""},
        {ASSETS ", 'placements': [{'asset': 'sheet'}]", "has no cells"},
        {ASSETS ", 'placements': [{'asset': 'sheet', 'width': 8}]", "height"},
        {ASSETS ", 'placements': [{'asset': 'a', 'cell': 0, 'speed': 2}]", "not both"},
        {ASSETS ", 'placements': [{'asset': 'a', 'x': 40000}]", "placements[0].x"},
        {ASSETS ", 'placements': [{'asset': 'sheet', 'width': 1024, 'height': 1024}]",
         "tile memory"},
        {"'tables': [{'name': 't', 'archive': 'Z', 'rows': [[0, 1, 9, 0, 0, 0]]}]", "tables[0]"},
        {"'tables': [{'name': 't', 'archive': 'Z', 'rows': [[0, 1]]}]", "tables[0].rows[0]"},
        {"'tables': [{'name': 't', 'archive': 'Z', 'rows': [[0, 1, 2, 0, 0, 0]]},"
         "           {'name': 't', 'archive': 'Z', 'rows': [[0, 1, 2, 0, 0, 0]]}]",
         "another table"},
        {COMMANDS("{'at': 8, 'do': 'compact'}"), "commands[0].at"},
        {COMMANDS("{'at': 1, 'do': 'mvoe'}"), "move"},
        {COMMANDS("{'at': 1, 'do': 'remove', 'name': 'm'}"), "no placement named \"m\""},
        {COMMANDS("{'at': 1, 'do': 'order', 'name': 'n', 'z': 1, 'over': 2}"), "over"},
        {COMMANDS("{'at': 1, 'do': 'play', 'name': 'n', 'sequence': 'run'}"),
         "no sequence \"run\"; it has \"move2\""},
        {COMMANDS("{'at': 1, 'do': 'play', 'name': 'n', 'sequence': 1}"), "it has 1 sequence,"},
        {COMMANDS("{'at': 1, 'do': 'write', 'name': 'n'}"), "nothing to write"},
        {COMMANDS("{'at': 1, 'do': 'write', 'name': 'n', 'value': 1}"), "word"},
        {COMMANDS("{'at': 1, 'do': 'write', 'name': 'n', 'mask': 1}"), "word"},
        {ASSETS ", 'placements': [{'asset': 'a', 'palette': 15}]", "palette has no slot 15"},
        {ASSETS ", 'placements': [{'asset': 'a', 'name': 'n'}, {'asset': 'a', 'name': 'n'}]",
         "placements[1]: another placement is named \"n\""},
        {ASSETS ", 'placements': [{'asset': 'a', 'name': 'n', 'height': 8, 'width': 8}],"
                "'commands': [{'at': 0, 'do': 'play', 'name': 'n', 'sequence': 'move2'}]",
         "none has a label"},
        {"'assets': {'a': {'cells': 'E', 'tiles': 'G', 'palette': 'P', 'animation': 'A', "
         "'multicells': 'M'}}, 'placements': [{'asset': 'a', 'sequence': 9}]",
         "no sequence 9"},
        {"'main': {'backdrop': 'red'}", "expected a colour"},
        {"'main': {'backdrop': '#123456 '}", "expected a colour"},
        {COMMANDS("{'at': 1, 'do': 'cell', 'name': 'n', 'cell': 3}"), "no cell 3; it has 3 cells"},
        {COMMANDS("{'at': 1, 'do': 'spawn', 'name': 'n', 'asset': 'a'}"), "on the stage already"},
        {COMMANDS("{'at': 1, 'do': 'place', 'name': 'n', 'asset': 'a', 'width': 8, 'height': 8}"),
         "remove it first"},
        {COMMANDS("{'at': 1, 'do': 'write', 'name': 'n', 'word': 2, 'mask': 1, 'value': 1}"),
         "cannot be written"},
        {COMMANDS("{'at': 3, 'do': 'order', 'name': 'n', 'z': 1}, {'at': 2, 'do': 'remove', "
                  "'name': 'n'}"),
         "commands[0]: \"n\" in frame 3: it is not on the stage"},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        assert_int_not_equal(play(cases[i][0]), CEL_OK);
        assert_contains(test_error.message, cases[i][1]);
    }
    assert_fails(play(many("'asset': 'a', 'y': 50, 'x': ", 33)), CEL_ERROR_FULL,
                 "frame 0: an engine has more than 128");
    assert_ok(play(cel_format(&test_arena, "%s, 'runtime': {'drop_excess': true}",
                              many("'asset': 'a', 'y': 50, 'x': ", 33))));
    assert_fails(
        cel_stage_play(test_text("{\"format\": 2}"), NULL, &test_arena, &result, &test_error),
        CEL_ERROR_CORRUPT, "format");
}

TEST(the_trace_follows_a_placement) {
    assert_ok(play(COMMANDS("{'at': 2, 'do': 'move', 'name': 'n', 'x': 40, 'y': 190, 'over': 2},"
                            "{'at': 7, 'do': 'remove', 'name': 'n'}")));
    assert_contains(
        trace(), "frame 0\n"
                 "  DMA 0: 1536 bytes to 0x06400000, main tiles\n"
                 "  DMA 1: 32 bytes to 0x05000200, main palettes\n"
                 "  DMA 2: 32 bytes to 0x07000000, main OAM\n"
                 "  n: slot 0, main engine, at (50, 60), z 0, animation frame 0\n"
                 "    shadow entry 0 = 002C 4022 0000 (16x16, palette 0), OAM 0x07000000 by DMA 2, "
                 "tiles 0x06400000 by DMA 0, lines 44-59\n");
    assert_contains(trace(), "frame 1\nframe 2\nframe 3\n");
    assert_contains(trace(), "at (45, 125)");
    assert_contains(trace(), "lines 190-191\nframe 5\nframe 6\n");
    assert_contains(trace(), "  n: removed\n");
}

TEST(pictures_follow_the_commands) {
    assert_ok(play(
        "'main': {'backdrop': '#FF0000', 'opacity': 0},"
        "'sub': {'background': {'screen': 'S', 'tiles': 'T', 'palette': 'P'}},"
        "'tables': [{'name': 't', 'archive': 'Z', 'rows': [[0, 1, 2, 0, 200, 100]]}]," COMMANDS(
            "{'at': 1, 'do': 'write', 'name': 'n', 'blend': true},"
            "{'at': 2, 'do': 'write', 'name': 'n', 'word': 0, 'mask': 3072, 'value': 0},"
            "{'at': 3, 'do': 'place', 'name': 'p', 'asset': 'sheet', 'x': 100, 'width': 21, "
            "'height': 9, 'type': 'bg'},"
            "{'at': 3, 'do': 'transform', 'name': 't[0]', 'scale': 2, 'over': 2},"
            "{'at': 5, 'do': 'play', 'name': 'n', 'sequence': 'move2', 'speed': 12},"
            "{'at': 7, 'do': 'write', 'name': 'p', 'hidden': true}")));
    cel_movie movie;
    assert_ok(cel_apng_read(result.movie, &test_arena, &movie, &test_error));
    assert_int_equal(movie.frame_count, 8);
    static const struct {
        int x, y;
        const char *covered;
    } probes[] = {{50, 60, "10111111"}, {120, 8, "00011110"},   {121, 8, "00000000"},
                  {120, 9, "00000000"}, {220, 100, "00001111"}, {229, 100, "00000111"},
                  {0, 300, "11111111"}};
    for (size_t i = 0; i < CEL_COUNT_OF(probes); i++) {
        for (size_t frame = 0; frame < 8; frame++) {
            cel_rgba color = movie.frames[frame].image.pixels[probes[i].y * 256 + probes[i].x];
            assert_int_equal(cel_color_narrow(color) != 31, probes[i].covered[frame] - '0');
        }
    }
    assert_contains(strstr(trace(), "frame 6\n"), "animation frame 2");
}

static unsigned default_opacity(const char *placement) {
    cel_stage stage;
    assert_ok(
        cel_stage_read(test_text(cel_format(
                           &test_arena,
                           "{\"format\": 1, \"frames\": 1, \"assets\": {\"a\": {\"tiles\": \"T\", "
                           "\"palette\": \"P\"}}, \"placements\": [{\"asset\": \"a\", "
                           "\"width\": 8, \"height\": 8, %s}]}",
                           placement)),
                       &test_arena, &stage, &test_error));
    return stage.engines[CEL_ENGINE_MAIN].blend & 31;
}

TEST(translucent_objs_are_opaque_until_something_blends) {
    assert_int_equal(default_opacity("\"blend\": false"), 16);
    assert_int_equal(default_opacity("\"blend\": true"), 8);
    assert_int_equal(default_opacity("\"type\": \"blend\""), 8);
}

TEST(a_long_list_of_labels_is_cut_short) {
    const char *names[20];
    for (int i = 0; i < 20; i++)
        names[i] = cel_format(&test_arena, "s%d", i);
    cel_repertoire repertoire = {.labels = {names, 20}, .sequence_count = 20};
    cel_stage_step step = {.command.opcode = CEL_OP_PLAY, .label = "s19"};
    cel_command command;
    cel_writer refusal = cel_writer_in(&test_arena);
    assert_true(cel_repertoire_resolve(&repertoire, &step, &command, &refusal));
    assert_int_equal(command.operands[0], 19);
    step.label = "s20";
    assert_false(cel_repertoire_resolve(&repertoire, &step, &command, &refusal));
    cel_bytes text;
    assert_ok(cel_writer_finish(&refusal, &text, &test_error));
    assert_contains((const char *)text.data, "\"s10\", \"s11\" and more");
}

TEST(table_rows_play_by_label) {
    assert_ok(play("'tables': [{'name': 't', 'archive': 'Z', 'rows': [[0, 1, 2, 3, 50, 60]]}],"
                   "'commands': [{'at': 1, 'do': 'transform', 'name': 't[0]', 'angle': 30},"
                   "{'at': 1, 'do': 'write', 'name': 't[0]', 'palette': 0, 'priority': 1},"
                   "{'at': 1, 'do': 'play', 'name': 't[0]', 'sequence': 'move2', 'speed': 12}]"));
    assert_contains(trace(), "animation frame 2");
    assert_contains(trace(), "(16x16, palette 0, matrix 0)");
}

TEST(a_large_upload_holds_the_picture) {
    assert_ok(play(
        "'runtime': {'budget': 4096}," COMMANDS("{'at': 1, 'do': 'place', 'asset': 'sheet', "
                                                "'engine': 'sub', 'width': 128, 'height': 96}")));
    assert_contains(
        trace(),
        "frame 1\n  DMA 0: 4096 bytes to 0x06600000, sub tiles\n  tiles are still on their way");
    assert_contains(trace(), "sheet#1: slot 1, sub engine");
}

TEST(hazards_are_told_once) {
    assert_ok(play(many("'asset': 'a', 'scale': 2, 'y': 50, 'x': ", 20)));
    assert_contains(warnings, "frame 0: ");
    assert_null(strstr(warnings, "frame 6"));
}

TEST_MAIN(TEST_CASE(mistakes_are_named_with_their_place), TEST_CASE(the_trace_follows_a_placement),
          TEST_CASE(pictures_follow_the_commands), TEST_CASE(a_large_upload_holds_the_picture),
          TEST_CASE(table_rows_play_by_label),
          TEST_CASE(translucent_objs_are_opaque_until_something_blends),
          TEST_CASE(a_long_list_of_labels_is_cut_short), TEST_CASE(hazards_are_told_once))
