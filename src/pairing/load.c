#include "pairing/load.h"

#include "base/arena.h"
#include "source/parse.h"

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

cel_role cel_kind_role(cel_kind kind) {
    cel_role role = 0;
    while (role < CEL_ROLE_COUNT && cel_role_kind(role) != kind)
        role++;
    return role;
}

cel_status cel_graphics_read(cel_role role, cel_bytes file, cel_arena *arena,
                             cel_graphics *graphics, cel_error *error) {
    cel_parsed *parsed;
    const cel_note *notes;
    CEL_NEW(arena, parsed, 1, error);
    CEL_TRY(cel_parse_kind(cel_role_kind(role), file, arena, parsed, &notes, error));
    switch (role) {
    case CEL_ROLE_CELLS:
        graphics->cells = &parsed->ncer;
        break;
    case CEL_ROLE_SCREEN:
        graphics->screen = &parsed->nscr;
        break;
    case CEL_ROLE_TILES:
        graphics->tiles = &parsed->ncgr;
        break;
    case CEL_ROLE_PALETTE:
        graphics->palette = &parsed->nclr;
        break;
    case CEL_ROLE_MULTICELLS:
        graphics->multicells = &parsed->nmcr;
        break;
    default:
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

const cel_note *cel_graphics_notes(cel_role role, const cel_graphics *graphics) {
    switch (role) {
    case CEL_ROLE_CELLS:
        return graphics->cells->notes;
    case CEL_ROLE_SCREEN:
        return graphics->screen->notes;
    case CEL_ROLE_TILES:
        return graphics->tiles->notes;
    case CEL_ROLE_PALETTE:
        return graphics->palette->notes;
    case CEL_ROLE_ANIMATION:
        return graphics->animation->notes;
    case CEL_ROLE_MULTICELLS:
        return graphics->multicells->notes;
    default:
        return graphics->multicell_animation->notes;
    }
}

cel_status cel_graphics_write(cel_role role, const cel_graphics *graphics, cel_arena *arena,
                              cel_bytes *file, cel_error *error) {
    const cel_nanr *animation =
        role == CEL_ROLE_ANIMATION ? graphics->animation : graphics->multicell_animation;
    switch (role) {
    case CEL_ROLE_CELLS:
        return cel_ncer_write(graphics->cells, arena, file, error);
    case CEL_ROLE_SCREEN:
        return cel_nscr_write(graphics->screen, arena, file, error);
    case CEL_ROLE_TILES:
        return cel_ncgr_write(graphics->tiles, arena, file, error);
    case CEL_ROLE_PALETTE:
        return cel_nclr_write(graphics->palette, arena, file, error);
    case CEL_ROLE_MULTICELLS:
        return cel_nmcr_write(graphics->multicells, arena, file, error);
    default:
        return cel_nanr_write(animation, arena, file, error);
    }
}

uint32_t cel_nanr_needs(const cel_nanr *nanr) {
    uint32_t needs = 0;
    for (size_t i = 0; i < nanr->sequence_count; i++)
        for (size_t j = 0; j < nanr->sequences[i].frame_count; j++)
            needs = CEL_MAX(needs, nanr->sequences[i].frames[j].index + 1u);
    return needs;
}

uint32_t cel_nmcr_needs(const cel_nmcr *nmcr) {
    uint32_t needs = 0;
    for (size_t i = 0; i < nmcr->cell_count; i++)
        for (size_t j = 0; j < nmcr->cells[i].node_count; j++)
            needs = CEL_MAX(needs, nmcr->cells[i].nodes[j].sequence + 1u);
    return needs;
}
