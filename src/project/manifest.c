#include "project/manifest.h"

#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"

#include <xxhash.h>

const cel_role_facts cel_roles[CEL_ENTRY_ROLES] = {
    [CEL_ROLE_CELLS] = {"cells", 'c', CEL_KIND_CELLS, "cells.json"},
    [CEL_ROLE_SCREEN] = {"screen", 's', CEL_KIND_SCREEN, NULL},
    [CEL_ROLE_TILES] = {"tiles", 't', CEL_KIND_TILES, NULL},
    [CEL_ROLE_PALETTE] = {"palette", 'p', CEL_KIND_PALETTE, "palette.pal"},
    [CEL_ROLE_ANIMATION] = {"animation", 'a', CEL_KIND_ANIMATION, "animation.json"},
    [CEL_ROLE_MULTICELLS] = {"multicells", 'm', CEL_KIND_MULTICELLS, "multicells.json"},
    [CEL_ROLE_MULTICELL_ANIMATION] = {"multicell_animation", 'n', CEL_KIND_MULTICELL_ANIMATION,
                                      "multicell_animation.json"},
    [CEL_ROLE_SCENE] = {"scene", 'b', CEL_KIND_SCENE, NULL},
    [CEL_ROLE_TEXTURE] = {"texture", 'x', CEL_KIND_TIM, NULL},
};

enum {
    COLORED_TILES = 1 << CEL_ROLE_TILES | 1 << CEL_ROLE_PALETTE,
    NITRO_ROLES = (1 << CEL_ROLE_COUNT) - 1,
};

const cel_section_facts cel_sections[CEL_SECTION_COUNT] = {
    [CEL_SECTION_SPRITES] = {"sprites", NITRO_ROLES & ~(1 << CEL_ROLE_SCREEN)},
    [CEL_SECTION_SCREENS] = {"screens", COLORED_TILES | 1 << CEL_ROLE_SCREEN},
    [CEL_SECTION_SHEETS] = {"sheets", COLORED_TILES},
    [CEL_SECTION_SCENES] = {"scenes", 1 << CEL_ROLE_SCENE},
    [CEL_SECTION_OTHERS] = {"others", NITRO_ROLES | 1 << CEL_ROLE_TEXTURE},
};

unsigned cel_role_of(cel_kind kind) {
    unsigned role = 0;
    while (role < CEL_ENTRY_ROLES && cel_roles[role].kind != kind)
        role++;
    return kind == CEL_KIND_GEOMETRY ? CEL_ROLE_SCENE : role;
}

cel_status cel_manifest_load(const char *folder, cel_arena *arena, cel_manifest *manifest,
                             cel_error *error) {
    const char *path = cel_path_join(arena, folder, CEL_MANIFEST_NAME);
    CEL_NEED(path, error);
    if (cel_path_kind_of(path) != CEL_PATH_FILE)
        return cel_error_in(error, folder,
                            CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                                     "expected a project folder, with a file " CEL_MANIFEST_NAME
                                     " in it; 'celkit extract' makes one"));
    cel_arena scratch = {};
    cel_bytes text;
    cel_status status = cel_file_read(path, &scratch, &text, error);
    if (status == CEL_OK)
        status = cel_manifest_read(text, arena, manifest, error);
    cel_arena_free(&scratch);
    return cel_error_in(error, path, status);
}

cel_entry cel_entry_in(cel_section section) {
    cel_entry entry = {.section = section};
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++)
        entry.parts[role] = (cel_entry_part){.member = CEL_NO_MEMBER, .confidence = -1};
    return entry;
}

unsigned cel_entry_subject(const cel_entry *entry) {
    unsigned role = 0;
    while (role < CEL_ENTRY_ROLES && !entry->parts[role].reference)
        role++;
    return role;
}

bool cel_entry_has_changed(const cel_entry *entry) {
    for (unsigned role = 0; entry->stamp && role < CEL_ENTRY_ROLES; role++) {
        if (!cel_stamp_names(entry->stamp, role, entry->parts[role].reference))
            return true;
    }
    return entry->stamp && (cel_stamp_row(entry->stamp) != entry->palette_row ||
                            cel_stamp_width(entry->stamp) != entry->sheet_width);
}

static cel_status bind_part(cel_entry_part *part, unsigned role, const cel_source *source,
                            cel_error *error) {
    uint32_t member = cel_source_find(source, part->reference);
    if (member == CEL_NO_MEMBER) {
        cel_suggestion suggestion = {.typed = part->reference};
        for (size_t i = 0; i < source->member_count; i++) {
            if (cel_role_of(source->members[i].kind) == role)
                cel_suggestion_offer(&suggestion, source->members[i].reference);
        }
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "the source has no member '%s'; %s%s",
                        part->reference,
                        suggestion.best ? "the closest is " : "'celkit info' lists them",
                        suggestion.best ? suggestion.best : "");
    }
    if (cel_role_of(source->members[member].kind) != role)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT, "expected the kind %s, but '%s' is %s",
                        cel_kind_name(cel_roles[role].kind), part->reference,
                        cel_kind_name(source->members[member].kind));
    part->member = member;
    part->reference = source->members[member].reference;
    return CEL_OK;
}

cel_status cel_entry_bind(cel_entry *entry, const cel_source *source, cel_error *error) {
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        cel_entry_part *part = &entry->parts[role];
        cel_status status = part->reference ? bind_part(part, role, source, error) : CEL_OK;
        if (status != CEL_OK) {
            cel_error_prefix(error, "%s[%zu].%s", cel_sections[entry->section].key, entry->number,
                             cel_roles[role].key);
            return cel_error_in(error, CEL_MANIFEST_NAME, status);
        }
    }
    return CEL_OK;
}

cel_set cel_entry_set(const cel_entry *entry) {
    cel_set set = {.palette_row = entry->palette_row, .sheet_width = entry->sheet_width};
    for (unsigned role = 0; role < CEL_ROLE_COUNT; role++) {
        const cel_entry_part *part = &entry->parts[role];
        set.roles[role] = (cel_choice){.present = part->reference != NULL,
                                       .pinned = part->decided,
                                       .member = part->reference ? part->member : 0};
    }
    return set;
}
