#include "project/edits.h"

#include "base/text.h"
#include "project/apply.h"
#include "project/export.h"
#include "project/folder.h"

typedef struct gathering {
    const char *root;
    const cel_build_options *options;
    cel_build_result *result;
    cel_arena *arena;
    cel_stamp_index stamps;
    CEL_LIST(cel_set) sets;
    CEL_LIST(const char *) set_names;
    CEL_LIST(cel_changed_picture) pictures;
    CEL_LIST(cel_changed_form) forms;
    /* For the entry at hand: */
    size_t first_set;
    cel_changed_form scene;
} gathering;

static cel_status refuse_outdated(const cel_record *file, const char *what, cel_error *error) {
    return CEL_FAIL(error, CEL_ERROR_REFUSED,
                    "this file is edited, but it was made from %s, so the edit could land in the "
                    "wrong place; move it away, extract again, and bring the edit over to the "
                    "fresh %s",
                    what, file->name);
}

static cel_status add_set(gathering *all, const cel_entry *entry, cel_set set, cel_error *error) {
    CEL_PUSH(all->arena, all->sets, set, error);
    CEL_PUSH(all->arena, all->set_names, entry->dir ? entry->dir : CEL_MANIFEST_NAME, error);
    return CEL_OK;
}

static uint32_t palette_of(const cel_set *set) {
    const cel_choice *palette = &set->roles[CEL_ROLE_PALETTE];
    return palette->present ? palette->member : CEL_NO_MEMBER;
}

/* A picture is read through the palette that it was drawn with, which may need another set. */
static cel_status find_set(gathering *all, const cel_entry *entry, const cel_record *file,
                           size_t *index, cel_error *error) {
    const char *stamp = cel_record_stamp(entry, file);
    uint32_t palette;
    CEL_TRY(cel_stamp_member(&all->stamps, entry, file, CEL_ROLE_PALETTE, &palette, error));
    if (palette == CEL_NO_MEMBER && stamp && !cel_stamp_names(stamp, CEL_ROLE_PALETTE, NULL))
        return refuse_outdated(file, "a palette that the source lacks", error);
    cel_set set = all->sets.items[all->first_set];
    set.roles[CEL_ROLE_PALETTE] =
        (cel_choice){.present = palette != CEL_NO_MEMBER, .member = palette};
    set.palette_row = stamp ? cel_stamp_row(stamp) : entry->palette_row;
    set.sheet_width = stamp ? cel_stamp_width(stamp) : entry->sheet_width;
    for (*index = all->first_set; *index < all->sets.count; ++*index) {
        const cel_set *known = &all->sets.items[*index];
        if (palette_of(known) == palette && known->palette_row == set.palette_row &&
            known->sheet_width == set.sheet_width)
            break;
    }
    if (*index != all->first_set && all->options->colors == CEL_COLORS_FIT)
        return refuse_outdated(file, "another palette or width than --colors fit should go by",
                               error);
    return *index < all->sets.count ? CEL_OK : add_set(all, entry, set, error);
}

static cel_status add_picture(gathering *all, const cel_entry *entry, const cel_record *file,
                              cel_changed_picture picture, cel_error *error) {
    const char *stamp = cel_record_stamp(entry, file);
    for (unsigned role = 0; stamp && role <= CEL_ROLE_TILES; role++) {
        if (!cel_stamp_names(stamp, role, entry->parts[role].reference))
            return refuse_outdated(file, "other members than its entry in celkit.json has now",
                                   error);
    }
    CEL_TRY(find_set(all, entry, file, &picture.set, error));
    picture.moves_origin = file->has_origin;
    picture.origin_x = file->origin_x;
    picture.origin_y = file->origin_y;
    CEL_PUSH(all->arena, all->pictures, picture, error);
    return CEL_OK;
}

static bool is_picture_of(const cel_entry *entry, const char *name, size_t *cell) {
    *cell = 0;
    if (entry->section == CEL_SECTION_SPRITES)
        return cel_cell_number(name, cell);
    return entry->section <= CEL_SECTION_SHEETS &&
           strcmp(name, entry->section == CEL_SECTION_SHEETS ? CEL_SHEET_NAME : CEL_SCREEN_NAME) ==
               0;
}

static unsigned text_role_of(const char *name) {
    unsigned role = 0;
    while (role < CEL_ROLE_COUNT &&
           (!cel_roles[role].text_file || strcmp(cel_roles[role].text_file, name) != 0))
        role++;
    return role;
}

static cel_status add_file(gathering *all, const cel_entry *entry, const cel_record *file,
                           const char *path, cel_error *error) {
    size_t cell;
    bool is_scene = cel_entry_subject(entry) >= CEL_ROLE_COUNT;
    bool is_picture = is_picture_of(entry, file->name, &cell);
    unsigned role = text_role_of(file->name);
    if (!cel_export_is_editable(file->name) ||
        (is_scene ? !file->recorded && entry->stamp : !is_picture && role == CEL_ROLE_COUNT)) {
        cel_report(all->options->reporter, CEL_LEVEL_WARNING,
                   "%s: passed over, since build reads no file of this name", path);
        return CEL_OK;
    }
    if (file->stamp && !*file->stamp)
        return refuse_outdated(file, "another source or another celkit.json", error);
    all->result->edited += file->state == CEL_FILE_EDITED || file->has_origin;
    cel_edited_file edited = {.name = file->name, .path = path};
    if (is_scene) {
        if (cel_entry_has_changed(entry) || file->stamp)
            return refuse_outdated(file, "another member", error);
        CEL_PUSH(all->arena, all->scene.files, edited, error);
        return CEL_OK;
    }
    if (is_picture)
        return add_picture(all, entry, file, (cel_changed_picture){.path = path, .cell = cell},
                           error);
    cel_changed_form text = {};
    CEL_TRY(cel_stamp_member(&all->stamps, entry, file, role, &text.member, error));
    if (text.member == CEL_NO_MEMBER)
        return refuse_outdated(file, "no member of this source", error);
    CEL_PUSH(all->arena, text.files, edited, error);
    CEL_PUSH(all->arena, all->forms, text, error);
    return CEL_OK;
}

static bool is_wanted(const gathering *all, const cel_entry *entry, const cel_record *file) {
    if (file->state != CEL_FILE_UNCHANGED)
        return file->state == CEL_FILE_EDITED;
    return file->has_origin ||
           (all->options->reencode && file->disk_hash == file->hash && !file->stamp &&
            cel_export_is_editable(file->name) && !cel_entry_has_changed(entry));
}

static cel_status gather(gathering *all, const cel_entry *entry, cel_error *error) {
    all->first_set = all->sets.count;
    all->scene = (cel_changed_form){};
    if (entry->section <= CEL_SECTION_SHEETS)
        CEL_TRY(add_set(all, entry, cel_entry_set(entry), error));
    for (size_t i = 0; i < entry->files.count; i++) {
        const cel_record *file = &entry->files.items[i];
        if (!is_wanted(all, entry, file))
            continue;
        const char *path = cel_entry_path(entry, all->root, file->disk_name, all->arena);
        CEL_NEED(path, error);
        CEL_TRY(cel_error_in(error, path, add_file(all, entry, file, path, error)));
    }
    if (all->scene.files.count == 0)
        return CEL_OK;
    all->scene.member = entry->parts[cel_entry_subject(entry)].member;
    CEL_PUSH(all->arena, all->forms, all->scene, error);
    return CEL_OK;
}

cel_status cel_edits_apply(const cel_entries *entries, const char *root,
                           const cel_build_options *options, cel_repacking *repacking,
                           cel_build_result *result, cel_error *error) {
    gathering all = {.root = root,
                     .options = options,
                     .result = result,
                     .arena = repacking->arena,
                     .stamps = {.source = repacking->source, .arena = repacking->arena}};
    for (size_t i = 0; i < entries->count; i++)
        CEL_TRY(gather(&all, &entries->items[i], error));
    if (all.pictures.count + all.forms.count == 0 && !options->reencode)
        return CEL_OK;
    cel_apply_job job = {.source = repacking->source,
                         .sets = all.sets.items,
                         .set_names = all.set_names.items,
                         .set_count = all.sets.count,
                         .pictures = all.pictures.items,
                         .picture_count = all.pictures.count,
                         .forms = all.forms.items,
                         .form_count = all.forms.count,
                         .options = {options->colors, options->grow_shared, options->reporter},
                         .reencode = options->reencode,
                         .threads = options->threads};
    cel_applied_members members;
    CEL_TRY(cel_apply(&job, all.arena, &members, error));
    for (size_t i = 0; i < members.count; i++)
        cel_repacking_replace(repacking, members.items[i].member, members.items[i].content);
    result->changed = members.count;
    return CEL_OK;
}
