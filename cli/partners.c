#include "partners.h"

#include "pairing/load.h"

static const char *const role_options[CEL_ROLE_COUNT] = {
    [CEL_ROLE_CELLS] = "cells",
    [CEL_ROLE_SCREEN] = "screen",
    [CEL_ROLE_TILES] = "tiles",
    [CEL_ROLE_PALETTE] = "palette",
    [CEL_ROLE_ANIMATION] = "animation",
    [CEL_ROLE_MULTICELLS] = "multicells",
    [CEL_ROLE_MULTICELL_ANIMATION] = "multicell-animation",
};

unsigned cli_named_roles(const cli_call *call, cel_role input_role) {
    unsigned roles = 1u << input_role;
    for (cel_role role = 0; role < CEL_ROLE_COUNT; role++)
        roles |= cli_value(call, role_options[role]) ? 1u << role : 0;
    return roles;
}

static void warn_of_losses(const cli_call *call, const char *path, cel_role role,
                           const cel_graphics *graphics) {
    for (const cel_note *note = cel_graphics_notes(role, graphics); note; note = note->next)
        if (note->lost_data)
            cel_report(&call->reporter, CEL_LEVEL_WARNING, "%s: byte 0x%zX: %s", path, note->offset,
                       note->text);
}

static cel_status read_role(cli_call *call, const char *path, cel_role role, cel_bytes file,
                            cel_graphics *graphics, cel_error *error) {
    CEL_TRY(cel_error_in(error, path, cel_graphics_read(role, file, call->arena, graphics, error)));
    warn_of_losses(call, path, role, graphics);
    return CEL_OK;
}

/* The member that `path` names, if it starts with the same folder or archive as the input. */
static uint32_t member_named(const cel_source *source, const char *input, const char *path) {
    size_t length = strlen(input), own = strlen(source->members[source->focus].reference);
    if (own > length || strncmp(input, path, length - own) != 0)
        return CEL_NO_MEMBER;
    return cel_source_find(source, path + length - own);
}

static bool agree(const cel_choice *a, const cel_choice *b) {
    return a->present && b->present && a->member == b->member;
}

/* Of the sets that hold the input, the one with most of the named members, then the surest. */
static const cel_set *best_set(const cel_pairing *pairing, const cel_set *named,
                               cel_role input_role) {
    const cel_set *best = NULL;
    int highest = 0;
    for (size_t i = 0; i < pairing->set_count; i++) {
        const cel_choice *roles = pairing->sets[i].roles;
        int score = roles[CEL_ROLE_TILES].confidence;
        for (cel_role role = 0; role < CEL_ROLE_COUNT; role++)
            score += agree(&roles[role], &named->roles[role]) ? 1000 : 0;
        if (agree(&roles[input_role], &named->roles[input_role]) && score > highest) {
            highest = score;
            best = &pairing->sets[i];
        }
    }
    return best;
}

static cel_status pair_input(cli_call *call, const cel_source *source, cel_role input_role,
                             const cel_set **set, cel_error *error) {
    cel_set named = {};
    size_t pinned = 0;
    for (cel_role role = 0; role < CEL_ROLE_COUNT; role++) {
        const char *path = cli_value(call, role_options[role]);
        uint32_t member = role == input_role ? source->focus
                          : path             ? member_named(source, call->operands[0], path)
                                             : CEL_NO_MEMBER;
        if (member != CEL_NO_MEMBER && source->members[member].kind == cel_role_kind(role)) {
            named.roles[role] = (cel_choice){.present = true, .pinned = true, .member = member};
            pinned++;
        }
    }
    bool has_head = named.roles[CEL_ROLE_CELLS].present || named.roles[CEL_ROLE_SCREEN].present;
    cel_pairing_options options = {.pinned = &named, .pinned_count = has_head && pinned > 1};
    cel_pairing pairing;
    CEL_TRY(cel_pair(source, &options, call->arena, &pairing, error));
    *set = best_set(&pairing, &named, input_role);
    return CEL_OK;
}

/* Takes the roles that it finds out of `missing`. */
static cel_status read_partners(cli_call *call, const cel_source *source, cel_role input_role,
                                unsigned *missing, cel_graphics *graphics, cel_error *error) {
    const cel_set *set;
    CEL_TRY(pair_input(call, source, input_role, &set, error));
    for (cel_role role = 0; set && role < CEL_ROLE_COUNT; role++) {
        const cel_choice *choice = &set->roles[role];
        if (!(*missing >> role & 1) || !choice->present)
            continue;
        const char *reference = source->members[choice->member].reference;
        cel_report(&call->reporter, CEL_LEVEL_INFO, "using %s as --%s (%u%% sure)", reference,
                   role_options[role], choice->confidence);
        cel_bytes file;
        CEL_TRY(cel_source_load(source, choice->member, call->arena, &file, error));
        /* The source is closed before the files are drawn. */
        CEL_NEED(file.data = cel_duplicate(call->arena, file.data, file.size), error);
        CEL_TRY(read_role(call, reference, role, file, graphics, error));
        if (role == CEL_ROLE_PALETTE)
            graphics->palette_row = set->palette_row;
        *missing &= ~(1u << role);
    }
    return CEL_OK;
}

static cel_status find_partners(cli_call *call, cel_role input_role, unsigned *missing,
                                cel_graphics *graphics, cel_error *error) {
    cel_source source;
    cel_source_options options = {.type = cel_role_kind(input_role)};
    cel_status status = cel_source_open(call->operands[0], &options, call->arena, &source, error);
    if (status == CEL_OK)
        status = read_partners(call, &source, input_role, missing, graphics, error);
    cel_source_close(&source);
    return status;
}

static cel_status choose_palette_row(cli_call *call, cel_graphics *graphics, cel_error *error) {
    int row = (int)graphics->palette_row;
    CEL_TRY(cli_integer(call, "palette-row", 0, 15, &row, error));
    graphics->palette_row = (unsigned)row;
    if (!row || !cli_value(call, "palette-row"))
        return CEL_OK;
    if (graphics->tiles->depth == 8)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "--palette-row needs 4-bit tiles, not 8-bit ones");
    if (!graphics->palette || cel_nclr_stored_index(graphics->palette, (size_t)row * 16) < 0)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "the palette has no row %d; 'celkit info' shows its rows", row);
    return CEL_OK;
}

cel_status cli_gather(cli_call *call, const cel_input *input, cel_role input_role, unsigned needed,
                      unsigned wanted, cel_graphics *graphics, cel_error *error) {
    *graphics = (cel_graphics){};
    if (cli_value(call, role_options[input_role]))
        return CLI_MISUSE(call, error, "the input already gives the %s; leave out --%s",
                          role_options[input_role], role_options[input_role]);
    CEL_TRY(read_role(call, call->operands[0], input_role, input->content, graphics, error));
    for (cel_role role = 0; role < CEL_ROLE_COUNT; role++) {
        const char *path = cli_value(call, role_options[role]);
        if (!path || (role == CEL_ROLE_PALETTE && strcmp(path, "none") == 0))
            continue;
        cel_bytes file;
        CEL_TRY(cli_open_kind(call, path, cel_role_kind(role), &file, error));
        CEL_TRY(read_role(call, path, role, file, graphics, error));
    }
    unsigned missing = (needed | wanted) & ~cli_named_roles(call, input_role);
    if (missing)
        CEL_TRY(find_partners(call, input_role, &missing, graphics, error));
    for (cel_role role = 0; role < CEL_ROLE_COUNT; role++)
        if ((missing & needed) >> role & 1)
            return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                            "found no %s file that goes with it; name one with --%s",
                            cel_kind_name(cel_role_kind(role)), role_options[role]);
    if (missing & CLI_ROLE(PALETTE))
        cel_report(&call->reporter, CEL_LEVEL_WARNING,
                   "found no palette, so the picture is grey; name one with --palette");
    return choose_palette_row(call, graphics, error);
}
