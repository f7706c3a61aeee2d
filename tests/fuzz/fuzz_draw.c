/* The input is a NARC with one member for each role, where an empty one is absent. */
#include "fuzz.h"

#include <celkit/narc.h>
#include <celkit/set.h>
#include <celkit/sheet.h>

static cel_status write_canvas(const cel_canvas *canvas, const cel_palette *palette,
                               cel_arena *arena, cel_error *error) {
    cel_image image;
    cel_bytes file;
    CEL_TRY(cel_canvas_image(canvas, palette, arena, &image, error));
    return cel_png_write(&image, NULL, arena, &file, error);
}

static cel_status draw_sprite(const cel_graphics *graphics, const cel_palette *palette,
                              cel_arena *arena, cel_error *error) {
    cel_canvas canvas;
    CEL_TRY(cel_draw_cell(graphics, 0, arena, &canvas, error));
    CEL_TRY(write_canvas(&canvas, palette, arena, error));
    if (!graphics->animation)
        return CEL_OK;
    cel_clip clips[2] = {{"clip"}, {"clip"}};
    CEL_TRY(cel_draw_animation(graphics, 0, palette, arena, &clips[0].movie, error));
    clips[1] = clips[0];
    if (graphics->multicells)
        CEL_TRY(cel_draw_multicell_animation(graphics, 0, palette, arena, &clips[1].movie, error));
    cel_bytes file;
    cel_image sheet;
    CEL_TRY(cel_movie_write(&clips[0].movie, CEL_MOVIE_GIF, NULL, arena, &file, error));
    CEL_TRY(cel_movie_write(&clips[1].movie, CEL_MOVIE_APNG, NULL, arena, &file, error));
    return cel_sheet_pack(clips, 2, "sheet.png", arena, &sheet, &file, error);
}

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    arena->limit = 8u << 20;
    cel_narc narc;
    CEL_TRY(cel_narc_read(input, arena, &narc, error));
    cel_graphics graphics = {.tiles = &(cel_ncgr){.depth = 4}};
    for (cel_role role = 0; role < CEL_MIN(narc.member_count, CEL_ROLE_COUNT); role++)
        if (narc.members[role].data.size)
            CEL_TRY(cel_graphics_read(role, narc.members[role].data, arena, &graphics, error));
    cel_palette palette;
    cel_palette_resolve(&graphics, &palette);
    if (graphics.cells)
        return draw_sprite(&graphics, &palette, arena, error);
    cel_canvas canvas;
    CEL_TRY(graphics.screen ? cel_draw_screen(&graphics, arena, &canvas, error)
                            : cel_draw_tiles(&graphics, 0, arena, &canvas, error));
    return write_canvas(&canvas, &palette, arena, error);
}
