#include "render.h"

#include "draw/draw.h"
#include "os/path.h"
#include "pairing/load.h"
#include "partners.h"

#include <celkit/engine.h>
#include <celkit/file.h>
#include <celkit/limits.h>
#include <celkit/set.h>
#include <celkit/sheet.h>
#include <celkit/sprite.h>

enum {
    NOT_GIVEN = -1
};

static cel_status write_still(cli_call *call, const cel_image *image, cel_movie_format format,
                              cel_bytes *file, cel_error *error) {
    cel_movie movie = {&(cel_movie_frame){*image, 1}, 1, .once = true};
    return cel_movie_write(&movie, format, NULL, call->arena, file, error);
}

typedef struct sprite {
    cel_graphics graphics;
    cel_palette palette;
    const cel_nanr *sequences; /* what the numbers of clips refer to; NULL for cells */
} sprite;

static void warn_of_missing_tiles(const cli_call *call, const cel_graphics *graphics, int only) {
    const cel_ncer *bank = graphics->cells;
    for (size_t i = 0; i < bank->cell_count; i++) {
        uint64_t reach = cel_cell_reach(bank, &bank->cells[i], graphics->tiles);
        if ((only == NOT_GIVEN || i == (size_t)only) && reach > graphics->tiles->data.size) {
            cel_report(&call->reporter, CEL_LEVEL_WARNING,
                       "cell %zu needs %llu bytes of tiles, but there are %zu; the rest is "
                       "transparent, so check --tiles",
                       i, (unsigned long long)reach, graphics->tiles->data.size);
            return;
        }
    }
}

static void warn_if_blank(const cli_call *call, const cel_movie *movie) {
    for (size_t i = 0; i < movie->frame_count; i++)
        if (cel_image_shown(&movie->frames[i].image, NULL).width)
            return;
    cel_report(&call->reporter, CEL_LEVEL_WARNING,
               "the picture is blank; try another cell or sequence, or --sheet for all of them");
}

static cel_status draw_clip(const sprite *sprite, size_t number, cel_arena *arena, cel_movie *movie,
                            cel_error *error) {
    const cel_graphics *graphics = &sprite->graphics;
    if (graphics->multicells)
        return cel_draw_multicell_animation(graphics, number, &sprite->palette, arena, movie,
                                            error);
    if (graphics->animation)
        return cel_draw_animation(graphics, number, &sprite->palette, arena, movie, error);
    cel_canvas canvas;
    CEL_TRY(cel_draw_cell(graphics, number, arena, &canvas, error));
    return cel_canvas_movie(&canvas, &sprite->palette, arena, movie, error);
}

static cel_status write_sheet(cli_call *call, const sprite *sprite, int only,
                              cel_movie_format format, cel_bytes *file, cel_error *error) {
    const cel_graphics *graphics = &sprite->graphics;
    const cel_nanr *sequences = sprite->sequences;
    size_t count = only != NOT_GIVEN      ? 1
                   : sequences            ? sequences->sequence_count
                   : graphics->multicells ? graphics->multicells->cell_count
                                          : graphics->cells->cell_count;
    cel_clip *clips;
    CEL_NEW(call->arena, clips, count, error);
    for (size_t i = 0; i < count; i++) {
        size_t number = only == NOT_GIVEN ? i : (size_t)only;
        CEL_TRY(draw_clip(sprite, number, call->arena, &clips[i].movie, error));
        bool labelled =
            sequences && number < sequences->labels.count && *sequences->labels.names[number];
        clips[i].name = labelled ? sequences->labels.names[number]
                                 : cel_format(call->arena, "%s_%03zu",
                                              graphics->animation ? "sequence" : "cell", number);
        CEL_NEED(clips[i].name, error);
    }
    cel_image image;
    cel_bytes json;
    CEL_TRY(cel_sheet_pack(clips, count, cel_path_name(cli_value(call, "output")), call->arena,
                           &image, &json, error));
    CEL_TRY(write_still(call, &image, format, file, error));
    return cel_file_write(cli_value(call, "sheet"), json, error);
}

/* Reads the files for the one cell, sequence or multi-cell that is asked for, or for a sheet. */
static cel_status gather_sprite(cli_call *call, const cel_input *input, sprite *sprite,
                                cel_error *error) {
    const unsigned figure_roles = CLI_ROLE(MULTICELLS) | CLI_ROLE(MULTICELL_ANIMATION);
    unsigned named = cli_named_roles(call, cel_kind_role(input->kind));
    unsigned needed = CLI_ROLE(CELLS) | CLI_ROLE(TILES), wanted = CLI_ROLE(PALETTE);
    bool cell = cli_value(call, "cell"), multicell = cli_value(call, "multicell");
    bool sequence = cli_value(call, "sequence");
    if (cell + multicell + sequence > 1)
        return CLI_MISUSE(call, error, "give only one of --cell, --sequence and --multicell");
    if (!cell && (multicell || named & figure_roles)) {
        needed |= CLI_ROLE(ANIMATION) | CLI_ROLE(MULTICELLS);
        wanted |= multicell ? 0 : CLI_ROLE(MULTICELL_ANIMATION);
    } else if (sequence) {
        needed |= CLI_ROLE(ANIMATION);
    } else if (!cell && (cli_value(call, "sheet") ||
                         cel_path_has_extension(cli_value(call, "output"), "gif"))) {
        wanted |= CLI_ROLE(ANIMATION);
    }
    cel_graphics *graphics = &sprite->graphics;
    CEL_TRY(cli_gather(call, input, cel_kind_role(input->kind), needed, wanted, graphics, error));
    if (cell)
        graphics->animation = NULL, graphics->multicells = NULL;
    if (multicell)
        graphics->multicell_animation = NULL;
    sprite->sequences = graphics->multicells ? graphics->multicell_animation : graphics->animation;
    cel_palette_resolve(graphics, &sprite->palette);
    return CEL_OK;
}

cel_status cli_render_sprite(cli_call *call, const cel_input *input, cel_movie_format format,
                             cel_bytes *file, cel_error *error) {
    int number = cli_value(call, "sheet") ? NOT_GIVEN : 0;
    CEL_TRY(cli_integer(call, "cell", 0, UINT16_MAX, &number, error));
    CEL_TRY(cli_integer(call, "sequence", 0, UINT16_MAX, &number, error));
    CEL_TRY(cli_integer(call, "multicell", 0, UINT16_MAX, &number, error));
    sprite sprite;
    CEL_TRY(gather_sprite(call, input, &sprite, error));
    warn_of_missing_tiles(call, &sprite.graphics, sprite.graphics.animation ? NOT_GIVEN : number);
    if (cli_value(call, "sheet"))
        return write_sheet(call, &sprite, number, format, file, error);
    cel_movie movie;
    CEL_TRY(draw_clip(&sprite, (size_t)number, call->arena, &movie, error));
    warn_if_blank(call, &movie);
    return cel_movie_write(&movie, format, NULL, call->arena, file, error);
}

cel_status cli_render_tiles(cli_call *call, const cel_input *input, cel_movie_format format,
                            cel_bytes *file, cel_error *error) {
    int width = 0;
    CEL_TRY(cli_integer(call, "width", 1, CEL_LIMIT_PICTURE_SIDE / 8, &width, error));
    cel_graphics graphics;
    CEL_TRY(cli_gather(call, input, cel_kind_role(input->kind), CLI_ROLE(TILES), CLI_ROLE(PALETTE),
                       &graphics, error));
    if (!width && !graphics.screen)
        width = (int)cel_sheet_width_guess(graphics.tiles);
    cel_canvas canvas;
    CEL_TRY(graphics.screen
                ? cel_draw_screen(&graphics, call->arena, &canvas, error)
                : cel_draw_tiles(&graphics, (unsigned)width, call->arena, &canvas, error));
    cel_palette palette;
    cel_palette_resolve(&graphics, &palette);
    cel_movie still;
    CEL_TRY(cel_canvas_movie(&canvas, &palette, call->arena, &still, error));
    return cel_movie_write(&still, format, NULL, call->arena, file, error);
}

cel_status cli_render_snapshot(cli_call *call, const cel_input *, cel_movie_format format,
                               cel_bytes *file, cel_error *error) {
    if (!cel_is_snapshot(call->operands[0]))
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "a folder to render is a snapshot, with io.bin and oam.bin; for a folder "
                        "of game files, use 'celkit extract'");
    cel_engine *engine;
    CEL_TRY(cel_snapshot_read(call->operands[0], call->arena, &engine, error));
    unsigned cycles[CEL_DISPLAY_HEIGHT], budget = cel_engine_obj_cycles(engine, cycles);
    size_t crowded = 0, worst = 0;
    for (size_t y = 0; y < CEL_DISPLAY_HEIGHT; y++) {
        crowded += cycles[y] > budget;
        worst = cycles[y] > cycles[worst] ? y : worst;
    }
    if (crowded)
        cel_report(&call->reporter, CEL_LEVEL_WARNING,
                   "a console would drop OBJs on %zu line%s; line %zu needs %u cycles and has %u",
                   crowded, cel_plural(crowded), worst, cycles[worst], budget);
    cel_image image;
    CEL_TRY(cel_image_new(CEL_DISPLAY_WIDTH, CEL_DISPLAY_HEIGHT, call->arena, &image, error));
    cel_engine_draw_frame(engine, image.pixels);
    return write_still(call, &image, format, file, error);
}
