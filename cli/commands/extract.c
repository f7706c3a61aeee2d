#include "input.h"
#include "os/path.h"

#include <celkit/project.h>

#include <stdio.h>

static cel_status run(cli_call *call, cel_error *error) {
    const char *folder = cli_value(call, "output");
    cel_extract_options options = {.with_obj = cli_value(call, "obj") != NULL,
                                   .with_turntables = cli_value(call, "turntables") != NULL,
                                   .reporter = &call->reporter};
    cel_extract_result result;
    CEL_TRY(cli_type(call, &options.type, error));
    CEL_TRY(cli_threads(call, &options.threads, error));
    CEL_TRY(cel_extract(call->operands[0], folder, &options, &result, error));
    const char *gallery = cel_path_join(call->arena, folder, "index.html");
    CEL_NEED(gallery, error);
    if (result.files == 0)
        cel_report(&call->reporter, CEL_LEVEL_WARNING,
                   "%s: found no graphics in a format that celkit reads", call->operands[0]);
    if (result.edited > 0)
        cel_report(&call->reporter, CEL_LEVEL_INFO, "Kept %zu edited file%s.", result.edited,
                   cel_plural(result.edited));
    printf("%zu sprite%s, %zu screen%s, %zu sheet%s and %zu scene%s in %zu file%s\n%s\n",
           result.sprites, cel_plural(result.sprites), result.screens, cel_plural(result.screens),
           result.sheets, cel_plural(result.sheets), result.scenes, cel_plural(result.scenes),
           result.files, cel_plural(result.files), gallery);
    if (result.damaged > 0 && cli_value(call, "strict"))
        return CEL_FAIL(error, CEL_ERROR_CORRUPT, "%zu damaged member%s; all else was extracted",
                        result.damaged, cel_plural(result.damaged));
    return CEL_OK;
}

const cli_command cli_extract = {
    .name = "extract",
    .summary = "turn a game into pictures, text files and a gallery",
    .usage = "INPUT -o DIR",
    .details = "INPUT is a ROM, a disc, an archive, a folder or one file. To correct a pairing,\n"
               "change it in DIR/celkit.json and extract again. Files that you edited are never\n"
               "overwritten.",
    .example = "celkit extract game.nds -o game\ncelkit extract game.nds#data/menu.narc -o menu",
    .options = {{"output", 'o', "DIR", "the project folder", true},
                {"strict", 0, NULL, "fail if any member is damaged", false},
                {"obj", 0, NULL, "also write each battle scene as OBJ", false},
                {"turntables", 0, NULL,
                 "draw every scene's turntable (default: only if 8 or fewer)", false},
                CLI_OPTION_TYPE,
                CLI_OPTION_JOBS},
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
