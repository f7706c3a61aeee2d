#include "command.h"

#include <celkit/project.h>

#include <stdio.h>

static cel_status run(cli_call *call, cel_error *error) {
    const char *output = cli_value(call, "output");
    int colors = CEL_COLORS_EXACT;
    CEL_TRY(cli_choice(call, "colors", &colors, error));
    cel_build_options options = {.base = cli_value(call, "base"),
                                 .reencode = cli_value(call, "reencode") != NULL,
                                 .colors = (cel_color_rule)colors,
                                 .grow_shared = cli_value(call, "grow-shared") != NULL,
                                 .ds_mode = cli_value(call, "ds-mode") != NULL,
                                 .reporter = &call->reporter};
    cel_build_result result;
    CEL_TRY(cli_threads(call, &options.threads, error));
    CEL_TRY(cel_build(call->operands[0], output, &options, &result, error));
    printf("%zu edited file%s changed %zu member%s\n%s\n", result.edited, cel_plural(result.edited),
           result.changed, cel_plural(result.changed), output);
    return CEL_OK;
}

const cli_command cli_build = {
    .name = "build",
    .summary = "apply a project folder's edits to the original",
    .usage = "DIR -o OUTPUT",
    .details = "OUTPUT is the same kind of thing as what was extracted. Only what you changed\n"
               "differs from the original, which is never written over.",
    .example = "celkit build game -o patched.nds\n"
               "celkit build game -o patched.nds --base ~/roms/game.nds --colors nearest",
    .options =
        {{"output", 'o', "OUTPUT", "the file or folder to write", true},
         {"base", 0, "FILE", "where the original is, if not where celkit.json says", false},
         {"colors", 0, CEL_COLOR_RULE_CHOICES,
          "for a colour that the palette lacks: refuse, map it, or rebuild the palette", false},
         {"grow-shared", 0, NULL,
          "let new OBJs or tiles grow every tile file of a shared cell bank or screen", false},
         {"ds-mode", 0, NULL, "edit a signed DSi ROM, which then runs in DS mode only", false},
         {"reencode", 0, NULL, "send unedited assets through the writers too", false},
         CLI_OPTION_JOBS},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
