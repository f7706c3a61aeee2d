#include "movie.h"
#include "os/file.h"
#include "os/folder.h"

#include <celkit/limits.h>
#include <celkit/stage.h>

static cel_status run(cli_call *call, cel_error *error) {
    const char *path = call->operands[0], *trace = cli_value(call, "trace");
    cel_stage_options options = {.trace = trace != NULL, .reporter = &call->reporter};
    CEL_TRY(cli_movie_format(call, &options.format, error));
    CEL_TRY(cli_threads(call, &options.threads, error));
    CEL_NEED(options.folder = cel_path_folder(call->arena, path), error);
    if (trace && cel_path_is_same(trace, path))
        return CLI_MISUSE(call, error, "--trace would write over the stage; name another file");
    cel_bytes text;
    cel_stage_result result;
    CEL_TRY(cel_file_read_limited(path, CEL_LIMIT_TEXT_BYTES, call->arena, &text, error));
    CEL_TRY(cel_error_in(error, path, cel_stage_play(text, &options, call->arena, &result, error)));
    if (trace)
        CEL_TRY(cel_file_write(trace, result.trace, error));
    return cel_file_write(cli_value(call, "output"), result.movie, error);
}

const cli_command cli_play = {
    .name = "play",
    .summary = "run a stage through the sprite runtime, to an animation of both screens",
    .usage = "STAGE.json -o OUT.png|OUT.gif [--trace FILE]",
    .details =
        "A stage lists assets, placements and timed commands. The smallest one is\n"
        "  {\"format\": 1, \"frames\": 60,\n"
        "   \"assets\": {\"hero\": {\"cells\": \"hero.ncer\", \"tiles\": \"hero.ncgr\",\n"
        "                       \"palette\": \"hero.nclr\", \"animation\": \"hero.nanr\"}},\n"
        "   \"placements\": [{\"asset\": \"hero\", \"x\": 128, \"y\": 96}]}\n"
        "and docs/stages.md has the rest. Paths start at the stage's folder.",
    .example = "celkit play meadow.json -o meadow.gif --trace meadow.txt",
    .options =
        {
            {"output", 'o', "FILE", "the animation: .png, .apng or .gif", true},
            {"trace", 0, "FILE", "follow each placement through slot, OAM and DMA to its lines",
             false},
            CLI_OPTION_JOBS,
        },
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
