#include "render.h"

#include "movie.h"
#include "os/path.h"
#include "partners.h"
#include "render_scene.h"
#include "source/inspect.h"

#include <celkit/file.h>

static const struct {
    unsigned kinds;
    const char *subject;
    const char *options; /* those it takes, each between spaces */
    cli_renderer *render;
} renderers[] = {
    {CLI_KIND(CELLS) | CLI_KIND(ANIMATION) | CLI_KIND(MULTICELLS) | CLI_KIND(MULTICELL_ANIMATION),
     "a sprite",
     " tiles palette palette-row animation cells multicells multicell-animation cell sequence "
     "multicell sheet ",
     cli_render_sprite},
    {CLI_KIND(SCREEN), "a screen", " tiles palette palette-row ", cli_render_tiles},
    {CLI_KIND(TILES), "a tile sheet", " palette palette-row width ", cli_render_tiles},
    {CLI_KIND(FOLDER), "a snapshot", "", cli_render_snapshot},
    {CLI_KIND(SCENE) | CLI_KIND(GEOMETRY), "a battle scene", CLI_SCENE_OPTION_NAMES,
     cli_render_scene},
    {CLI_KIND(TIM), "a TIM", "", cli_render_tim},
};

static cel_status render(cli_call *call, cel_movie_format format, cel_bytes *file,
                         cel_error *error) {
    cel_kind type;
    cel_input input;
    CEL_TRY(cli_type(call, &type, error));
    CEL_TRY(cli_open(call, call->operands[0], type, &input, error));
    for (size_t i = 0; i < CEL_COUNT_OF(renderers); i++)
        if (renderers[i].kinds >> input.kind & 1) {
            CEL_TRY(cli_check_options(call, renderers[i].options, renderers[i].subject, error));
            return renderers[i].render(call, &input, format, file, error);
        }
    if (input.kind == CEL_KIND_UNKNOWN)
        return cel_refuse_unknown(input.content, error);
    return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                    "a file of the kind %s has no picture of its own; render cells, a screen or a "
                    "scene (a member is FILE#NAME), or use 'celkit extract'",
                    cel_kind_name(input.kind));
}

static cel_status run(cli_call *call, cel_error *error) {
    const char *output = cli_value(call, "output"), *sheet = cli_value(call, "sheet");
    cel_movie_format format;
    CEL_TRY(cli_movie_format(call, &format, error));
    if (sheet && !cel_path_has_extension(sheet, "json"))
        return CLI_MISUSE(call, error, "--sheet must end in .json, unlike '%s'", sheet);
    cel_bytes file;
    CEL_TRY(cel_error_in(error, call->operands[0], render(call, format, &file, error)));
    return cel_file_write(output, file, error);
}

const cli_command cli_render = {
    .name = "render",
    .summary = "draw a cell, an animation, a screen, a snapshot or a battle scene",
    .usage = "CELLS [--cell N] -o OUT.png\n"
             "CELLS --sequence N -o OUT.png|OUT.gif\n"
             "CELLS --sheet OUT.json -o OUT.png\n"
             "SCREEN|TILES|SNAPSHOT_DIR|SCENE -o OUT.png",
    .details = "Partners that you leave out are found as extract finds them, in the same ROM,\n"
               "archive or folder. An NANR, NMCR or NMAR may stand in place of CELLS.\n"
               "An animation in a .png file is an APNG.",
    .example =
        "celkit render hero.ncer --tiles hero.ncgr --palette hero.nclr --cell 3 -o hero.png\n"
        "celkit render 'game.nds#data/sprites.narc#2' --sequence 1 -o walk.gif\n"
        "celkit render 'disc.bin#94' --turntable -o arena.gif",
    .options =
        {
            {"output", 'o', "FILE", "the picture: .png, .apng or .gif", true},
            CLI_OPTION_TYPE,
            CLI_PARTNER_OPTIONS,
            {"cell", 'c', "N", "the cell to draw (default: 0)", false},
            {"sequence", 's', "N", "the sequence to play (default: 0)", false},
            {"multicell", 0, "N", "the multi-cell to play, without an NMAR", false},
            {"sheet", 0, "JSON", "pack all frames into the picture, and describe them here", false},
            {"width", 0, "N", "tiles across a tile sheet", false},
            CLI_SCENE_OPTIONS,
        },
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
