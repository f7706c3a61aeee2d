#include "input.h"

#include "base/parse.h"
#include "interchange/c_arrays.h"
#include "interchange/nitro_json.h"
#include "os/file.h"
#include "os/path.h"

#include <celkit/make.h>

#include <stdio.h>

enum {
    FILES = 4
};

static const char *const extensions[FILES] = {"ncer", "ncgr", "nclr", "nanr"};

static cel_status read_frame(cli_call *call, cel_artwork_options *options, cel_error *error) {
    const char *text = cli_value(call, "frame");
    int size[2] = {};
    if (text && !cel_parse_numbers(text, 'x', 2, 1, INT16_MAX, size))
        return CLI_MISUSE(call, error, "--frame takes a size such as 32x48, not '%s'", text);
    options->frame_width = size[0];
    options->frame_height = size[1];
    return CEL_OK;
}

static cel_status read_origin(cli_call *call, cel_artwork_options *options, cel_error *error) {
    const char *text = cli_value(call, "origin");
    if (!text)
        return CEL_OK;
    if (strcmp(text, "center") == 0 || strcmp(text, "bottom") == 0) {
        options->origin = *text == 'c' ? CEL_ORIGIN_CENTER : CEL_ORIGIN_BOTTOM;
        return CEL_OK;
    }
    int pixel[2];
    if (!cel_parse_numbers(text, ',', 2, INT16_MIN, INT16_MAX, pixel))
        return CLI_MISUSE(call, error,
                          "--origin takes center, bottom or a pixel such as 16,31, not '%s'", text);
    options->origin = CEL_ORIGIN_AT;
    options->origin_x = pixel[0];
    options->origin_y = pixel[1];

    return CEL_OK;
}

static cel_status read_transparent(cli_call *call, cel_artwork_options *options, cel_error *error) {
    const char *text = cli_value(call, "transparent");
    options->has_transparent = text != NULL;
    if (text && !cel_parse_color(text + (*text == '#'), &options->transparent))
        return CLI_MISUSE(call, error, "--transparent takes a colour such as ff00ff, not '%s'",
                          text);
    return CEL_OK;
}

static cel_status read_options(cli_call *call, cel_artwork_options *art, cel_make_options *options,
                               cel_error *error) {
    int depth = -1, mapping = -1, nearest = 0, colors = 0, cost = 0, ticks = 0;
    CEL_TRY(cli_choice(call, "depth", &depth, error));
    CEL_TRY(cli_choice(call, "mapping", &mapping, error));
    CEL_TRY(cli_choice(call, "colors", &nearest, error));
    CEL_TRY(cli_integer(call, "reduce", 1, 255, &colors, error));
    CEL_TRY(cli_integer(call, "obj-cost", 1, 65536, &cost, error));
    CEL_TRY(cli_integer(call, "ticks", 1, UINT16_MAX, &ticks, error));
    if (nearest && !cli_value(call, "palette"))
        return CLI_MISUSE(
            call, error,
            "--colors nearest needs a --palette; --reduce makes one with fewer colours");
    *art = (cel_artwork_options){.ticks = (uint16_t)ticks, .reporter = &call->reporter};
    *options = (cel_make_options){.depth = (unsigned)(depth + 1) * 4,
                                  .has_mapping = mapping >= 0,
                                  .mapping = (cel_mapping)CEL_MAX(mapping, 0),
                                  .transfer = cli_value(call, "transfer") != NULL,
                                  .nearest = nearest,
                                  .most_colors = (unsigned)colors,
                                  .obj_cost = (unsigned)cost};
    CEL_TRY(cli_threads(call, &options->threads, error));
    CEL_TRY(read_transparent(call, art, error));
    CEL_TRY(read_frame(call, art, error));
    return read_origin(call, art, error);
}

/* "hero.ncer" means the same as "hero". */
static cel_status read_stem(cli_call *call, const char **stem, cel_error *error) {
    const char *path = cli_value(call, "output");
    bool named = cel_path_has_extension(path, "ncer|ncgr|nclr|nanr|h");
    size_t length = named ? cel_path_stem_length(path) : strlen(path);
    CEL_NEED(*stem = cel_copy_text(call->arena, path, length), error);
    if (!*cel_path_name(*stem))
        return CLI_MISUSE(call, error, "-o takes the start of the files' names, such as %shero",
                          *stem);
    return CEL_OK;
}

/* All files are written before any takes its name. */
static cel_status write_files(cli_call *call, const char *stem, const cel_bytes *files,
                              cel_error *error) {
    const char *paths[FILES];
    for (int i = 0; i < FILES; i++)
        CEL_NEED(paths[i] = cel_format(call->arena, "%s.%s", stem, extensions[i]), error);
    cel_status status = CEL_OK;
    for (int i = 0; i < FILES && status == CEL_OK; i++)
        status = cel_file_stage(paths[i], files[i], error);
    for (int i = 0; i < FILES && status == CEL_OK; i++)
        status = cel_file_publish(paths[i], error);
    for (int i = 0; i < FILES && status != CEL_OK; i++)
        cel_file_unstage(paths[i]);
    return status;
}

static cel_status write_header(cli_call *call, const char *stem, const cel_bytes *files,
                               cel_error *error) {
    cel_writer text = cel_writer_in(call->arena);
    cel_put_text(&text,
                 "/* Written by celkit make. Each array is a whole Nitro file. */\n#pragma once\n");
    for (int i = 0; i < FILES; i++)
        cel_put_c_array(&text, cel_path_name(stem), extensions[i], files[i]);
    cel_bytes header;
    CEL_TRY(cel_writer_finish(&text, &header, error));
    const char *path = cel_format(call->arena, "%s.h", stem);
    CEL_NEED(path, error);
    return cel_file_write(path, header, error);
}

static void summarize(const cel_made *made) {
    size_t objs = 0, most = 0, cells = made->cells.cell_count,
           sequences = made->animation.sequence_count;
    size_t rows =
        cel_round_up(made->palette.color_count, 1u << made->tiles.depth) >> made->tiles.depth;
    for (size_t i = 0; i < cells; i++) {
        objs += made->cells.cells[i].obj_count;
        most = CEL_MAX(most, made->cells.cells[i].obj_count);
    }
    printf("%zu cell%s, %zu sequence%s, %zu OBJ%s (at most %zu in a cell)\n", cells,
           cel_plural(cells), sequences, cel_plural(sequences), objs, cel_plural(objs), most);
    printf("%zu bytes of %u-bit tiles, ", made->tiles.data.size, made->tiles.depth);
    if (made->cells.mapping == CEL_MAPPING_2D)
        printf("mapping 2d");
    else
        printf("mapping 1d_%u", (unsigned)cel_mapping_step(made->cells.mapping));
    printf(", %zu %spalette row%s\n", rows, made->palette.extended ? "extended " : "",
           cel_plural(rows));
}

static cel_status run(cli_call *call, cel_error *error) {
    cel_artwork_options how_to_load;
    cel_make_options options;
    int as_c = 0;
    CEL_TRY(read_options(call, &how_to_load, &options, error));
    CEL_TRY(cli_choice(call, "format", &as_c, error));
    const char *stem;
    CEL_TRY(read_stem(call, &stem, error));
    cel_nclr *palette;
    CEL_TRY(cli_open_palette(call, &palette, error));
    options.palette = palette;

    cel_artwork art;
    cel_made made;
    CEL_TRY(cel_artwork_load((const char *const *)call->operands, (size_t)call->operand_count,
                             &how_to_load, call->arena, &art, error));
    cel_status status = cel_make(&art, &options, call->arena, &made, error);
    call->misused = status == CEL_ERROR_ARGUMENT;
    CEL_TRY(status);
    cel_bytes files[FILES];
    CEL_TRY(cel_ncer_write(&made.cells, call->arena, &files[0], error));
    CEL_TRY(cel_ncgr_write(&made.tiles, call->arena, &files[1], error));
    CEL_TRY(cel_nclr_write(&made.palette, call->arena, &files[2], error));
    CEL_TRY(cel_nanr_write(&made.animation, call->arena, &files[3], error));
    CEL_TRY(as_c ? write_header(call, stem, files, error) : write_files(call, stem, files, error));
    if (made.palette.extended && !palette)
        cel_report(&call->reporter, CEL_LEVEL_WARNING,
                   "over 255 colours need extended palettes, which the game has to turn on; "
                   "--reduce 255 does without them");
    summarize(&made);
    return CEL_OK;
}

const cli_command cli_make = {
    .name = "make",
    .summary = "turn new artwork into cells, tiles, a palette and an animation",
    .usage = "ART... -o STEM [OPTIONS]",
    .details =
        "ART is PNGs, folders of PNGs, APNGs, or the JSON of an Aseprite sheet. Each frame "
        "becomes a cell. PNGs such as walk_0.png and walk_1.png make one sequence. The results "
        "are STEM.ncer, STEM.ncgr, STEM.nclr and STEM.nanr.",
    .example = "celkit make idle_*.png walk_*.png --origin bottom -o hero\n"
               "celkit make boss.json --transfer --format c -o source/boss",
    .options =
        {
            {"output", 'o', "STEM", "the files to write, without an extension", true},
            {"format", 'f', "nitro|c", "four files (default), or STEM.h with each as an array",
             false},
            {"origin", 0, "X,Y",
             "a pixel, center or bottom (default: the sheet's pivot, or center)", false},
            {"frame", 0, "WxH", "cut each PNG into frames of this size, a sequence for each row",
             false},
            {"ticks", 0, "N", "sixtieths of a second for each still PNG (default: 6)", false},
            {"transparent", 0, "RRGGBB", "a colour to leave out, for art without alpha", false},
            {"depth", 0, "4|8", "bits for each pixel (default: the cheaper)", false},
            {"mapping", 0, CEL_MAPPING_NAMES,
             "the game's tile mapping (default: the first that fits)", false},
            {"transfer", 0, NULL, "give each cell its own tiles, for VRAM transfer", false},
            {"palette", 0, "FILE", "use this NCLR, JASC or GIMP palette", false},
            {"colors", 0, "exact|nearest",
             "refuse (default) or replace colours that the palette lacks", false},
            {"reduce", 0, "N", "reduce the art to N colours, 1 to 255", false},
            {"obj-cost", 0, "BYTES", "tile memory that one OBJ fewer is worth (default: 256)",
             false},
            CLI_OPTION_JOBS,
        },
    .fewest_operands = 1,
    .most_operands = -1,
    .run = run,
};
