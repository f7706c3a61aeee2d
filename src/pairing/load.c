#include "base/arena.h"

#include <celkit/set.h>

cel_kind cel_role_kind(cel_role role) {
    static const cel_kind kinds[CEL_ROLE_COUNT] = {
        [CEL_ROLE_CELLS] = CEL_KIND_CELLS,
        [CEL_ROLE_SCREEN] = CEL_KIND_SCREEN,
        [CEL_ROLE_TILES] = CEL_KIND_TILES,
        [CEL_ROLE_PALETTE] = CEL_KIND_PALETTE,
        [CEL_ROLE_ANIMATION] = CEL_KIND_ANIMATION,
        [CEL_ROLE_MULTICELLS] = CEL_KIND_MULTICELLS,
        [CEL_ROLE_MULTICELL_ANIMATION] = CEL_KIND_MULTICELL_ANIMATION,
    };
    return kinds[role];
}

cel_status cel_graphics_read(cel_role role, cel_bytes file, cel_arena *arena,
                             cel_graphics *graphics, cel_error *error) {
    union {
        cel_ncer ncer;
        cel_nscr nscr;
        cel_ncgr ncgr;
        cel_nclr nclr;
        cel_nanr nanr;
        cel_nmcr nmcr;
    } * parsed;
    CEL_NEW(arena, parsed, 1, error);
    switch (role) {
    case CEL_ROLE_CELLS:
        CEL_TRY(cel_ncer_read(file, arena, &parsed->ncer, error));
        graphics->cells = &parsed->ncer;
        break;
    case CEL_ROLE_SCREEN:
        CEL_TRY(cel_nscr_read(file, arena, &parsed->nscr, error));
        graphics->screen = &parsed->nscr;
        break;
    case CEL_ROLE_TILES:
        CEL_TRY(cel_ncgr_read(file, arena, &parsed->ncgr, error));
        graphics->tiles = &parsed->ncgr;
        break;
    case CEL_ROLE_PALETTE:
        CEL_TRY(cel_nclr_read(file, arena, &parsed->nclr, error));
        graphics->palette = &parsed->nclr;
        break;
    case CEL_ROLE_MULTICELLS:
        CEL_TRY(cel_nmcr_read(file, arena, &parsed->nmcr, error));
        graphics->multicells = &parsed->nmcr;
        break;
    default:
        CEL_TRY(cel_nanr_read(file, arena, &parsed->nanr, error));
        *(role == CEL_ROLE_ANIMATION ? &graphics->animation : &graphics->multicell_animation) =
            &parsed->nanr;
    }
    return CEL_OK;
}

cel_status cel_graphics_load(const cel_source *source, cel_role role, uint32_t member,
                             cel_arena *arena, cel_graphics *graphics, cel_error *error) {
    cel_bytes file;
    CEL_TRY(cel_source_load(source, member, arena, &file, error));
    return cel_error_in(error, source->members[member].reference,
                        cel_graphics_read(role, file, arena, graphics, error));
}
