/* The input is as for fuzz_draw. Its last bytes also choose the edit of its first picture. */
#include "fuzz.h"

#include "edit/job.h"

#include <celkit/narc.h>
#include <celkit/set.h>

static cel_status scribble(const cel_edit_set *set, unsigned choice, cel_arena *arena,
                           cel_edit *edit, cel_error *error) {
    cel_graphics graphics = cel_set_graphics(set);
    cel_canvas canvas;
    cel_palette palette;
    CEL_TRY(cel_set_draw(set, 0, arena, &canvas, error));
    cel_palette_resolve(&graphics, &palette);
    *edit = (cel_edit){.moves_origin = set->cells && choice % 2, .origin_x = 3, .origin_y = 9};
    cel_image *picture = &edit->picture;
    CEL_TRY(cel_image_new(canvas.width + (cel_set_is_sheet(set) ? 0 : 9), canvas.height + 3, arena,
                          picture, error));
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            bool inside = x < canvas.width && y < canvas.height;
            unsigned number = inside ? canvas.pixels[y * canvas.width + x] : 0;
            cel_rgba *pixel = &picture->pixels[y * picture->width + x];
            if (x == y * 2 || y == canvas.height)
                *pixel = x % 4 ? palette.colors[choice] : cel_color_widen((uint16_t)(x * choice));
            else if (number && x != y)
                *pixel = palette.colors[number];
        }
    return CEL_OK;
}

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    arena->limit = 8u << 20;
    cel_narc narc;
    CEL_TRY(cel_narc_read(input, arena, &narc, error));
    cel_graphics files = {.tiles = &(cel_ncgr){.depth = 4}};
    for (cel_role role = 0; role < CEL_MIN(narc.member_count, CEL_ROLE_PALETTE + 1); role++)
        if (narc.members[role].data.size)
            CEL_TRY(cel_graphics_read(role, narc.members[role].data, arena, &files, error));
    cel_ncgr sibling = *files.tiles;
    cel_edit_set sets[2] = {{"set", (cel_ncer *)files.cells,
                             files.cells ? NULL : (cel_nscr *)files.screen, (cel_ncgr *)files.tiles,
                             (cel_nclr *)files.palette}};
    sets[1] = sets[0];
    sets[1].tiles = &sibling;
    cel_edit edit;
    unsigned rules = input.data[input.size - 2];
    cel_edit_options options = {rules & 1 ? CEL_COLORS_NEAREST : CEL_COLORS_FIT, true};
    CEL_TRY(scribble(sets, input.data[input.size - 1], arena, &edit, error));
    return cel_edit_pictures(sets, rules & 2 ? 2 : 1, &edit, 1, &options, arena, error);
}
