#include "input.h"

#include "source/inspect.h"

#include <celkit/nitro.h>

#include <stdio.h>

static cel_status describe(cli_call *call, const char *path, cel_error *error) {
    cel_kind type;
    cel_input input;
    CEL_TRY(cli_type(call, &type, error));
    CEL_TRY(cli_open(call, path, type, &input, error));
    cel_json_writer json = cel_json_writer_in(
        call->arena, cli_value(call, "json") ? CEL_JSON_INDENTED : CEL_JSON_OUTLINE);
    const cel_note *notes;
    cel_bytes text;
    cel_json_begin_object(&json, NULL, CEL_JSON_BLOCK);
    CEL_TRY(cel_describe(path, &input, &json, call->arena, &notes, error));
    CEL_TRY(cel_json_finish(&json, &text, error));
    fwrite(text.data, 1, text.size, stdout);
    return cel_notes_require_whole(notes, error);
}

static cel_status run(cli_call *call, cel_error *error) {
    return cel_error_in(error, call->operands[0], describe(call, call->operands[0], error));
}

const cli_command cli_info = {
    .name = "info",
    .summary = "show what is inside a file, with every field by name",
    .usage = "INPUT [--json]",
    .details =
        "A ROM, archive, disc or folder lists its members; INPUT#NAME or INPUT#3 shows one.\n"
        "A file that was cut short shows what is left, and the exit status is 1.",
    .example = "celkit info game.nds\n"
               "celkit info 'game.nds#data/menu.narc#3' --json",
    .options = {{"json", 0, NULL, "print JSON", false}, CLI_OPTION_TYPE},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
