#include "base/text.h"
#include "interchange/json.h"
#include "project/export.h"
#include "project/folder.h"

#include <celkit/limits.h>

/* Lists for cel_json_object: the roles of a section, and all the keys of its entries. */
typedef struct keys {
    const char *roles, *entry;
} keys;

static cel_status list_keys(cel_section section, cel_arena *arena, keys *keys, cel_error *error) {
    keys->roles = "";
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        if (cel_sections[section].roles >> role & 1)
            CEL_NEED(keys->roles = cel_format(arena, "%s%s%s", keys->roles, *keys->roles ? "|" : "",
                                              cel_roles[role].key),
                     error);
    }
    keys->entry = cel_format(
        arena, "%s|%sdir|origins|corrected|confidence|runners_up|stamp|files|outdated", keys->roles,
        section == CEL_SECTION_SHEETS  ? "palette_row|width|"
        : section < CEL_SECTION_SHEETS ? "palette_row|"
                                       : "");
    CEL_NEED(keys->entry, error);
    return CEL_OK;
}

static uint64_t read_hash(const cel_json *value) {
    cel_bytes bytes = cel_json_hex(value);
    if (bytes.size != sizeof(uint64_t))
        cel_json_fail(value, "expected a hash of 16 hexadecimal digits, as extract wrote it");
    uint64_t hash = 0;
    for (size_t i = 0; i < bytes.size; i++)
        hash = hash << 8 | bytes.data[i];
    return hash;
}

static const char *text_or_null(const cel_json *value) {
    return value && value->type == CEL_JSON_NULL ? NULL : cel_json_text(value, NULL);
}

static void read_part(const cel_json *json, unsigned role, cel_entry *entry) {
    cel_entry_part *part = &entry->parts[role];
    const char *key = cel_roles[role].key;
    const cel_json *value = cel_json_find(json, key);
    part->reference = text_or_null(value);
    bool as_drawn = entry->stamp && cel_stamp_names(entry->stamp, role, part->reference);
    /* A key that the user removed, or left out of a new entry, is guessed. */
    part->decided = value || as_drawn;
    part->corrected = value && (!as_drawn || !part->reference);
    const cel_json *confidence = cel_json_find(cel_json_find(json, "confidence"), key);
    part->confidence = (int)cel_json_int(confidence, 0, 100, -1);
    const cel_json *others = cel_json_find(cel_json_find(json, "runners_up"), key);
    part->runner_up_count = cel_json_array(others, 0, CEL_MOST_RUNNERS_UP);
    for (size_t i = 0; i < part->runner_up_count; i++)
        part->runners_up[i] = cel_json_text(&others->items[i], "");
}

/* The settings that a user may correct count as corrections of the member that they are about. */
static void read_settings(const cel_json *json, cel_entry *entry) {
    const cel_json *width = cel_json_find(json, "width");
    entry->palette_row = (unsigned)cel_json_int(cel_json_find(json, "palette_row"), 0, 15, 0);
    entry->sheet_width = (unsigned)cel_json_int(width, 1, CEL_LIMIT_PICTURE_SIDE / 8, 0);
    entry->width_decided = width != NULL;
    if (!entry->stamp)
        return;
    cel_entry_part *palette = &entry->parts[CEL_ROLE_PALETTE],
                   *tiles = &entry->parts[CEL_ROLE_TILES];
    palette->corrected |= palette->decided && cel_stamp_row(entry->stamp) != entry->palette_row;
    tiles->corrected |= width && cel_stamp_width(entry->stamp) != entry->sheet_width;
}

static void read_parts(const cel_json *json, const keys *keys, cel_entry *entry) {
    cel_json_object(cel_json_find(json, "confidence"), keys->roles);
    cel_json_object(cel_json_find(json, "runners_up"), keys->roles);
    const cel_json *corrected = cel_json_find(json, "corrected");
    size_t corrected_count = cel_json_array(corrected, 0, CEL_ENTRY_ROLES);
    int position = 0;
    size_t present = 0;
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        cel_entry_part *part = &entry->parts[role];
        if (!(cel_sections[entry->section].roles >> role & 1))
            continue;
        read_part(json, role, entry);
        for (size_t i = 0; i < corrected_count; i++)
            part->corrected |=
                cel_json_choice(&corrected->items[i], keys->roles, -1) == position && part->decided;
        if (position++ == 0 && entry->section != CEL_SECTION_OTHERS)
            cel_json_text(cel_json_need(json, cel_roles[role].key), NULL);
        present += part->reference != NULL;
    }
    read_settings(json, entry);
    if (entry->section == CEL_SECTION_OTHERS && present != 1)
        cel_json_fail(json, "expected exactly one of %s", keys->roles);
}

/* The record that a key of "files", "outdated" or "origins" is about. */
static cel_status record_for(const cel_json *item, cel_entry *entry, cel_table *by_name,
                             cel_arena *arena, cel_record **file, cel_error *error) {
    if (!cel_path_stays_inside(item->key) || strchr(item->key, '/'))
        cel_json_fail(item, "expected the name of a file in the entry's own folder");
    if (!cel_table_has(by_name, item->key)) {
        CEL_TRY(cel_table_set(by_name, item->key, (uint32_t)entry->files.count, arena, error));
        CEL_PUSH(arena, entry->files, (cel_record){.name = item->key}, error);
    }
    *file = &entry->files.items[cel_table_get(by_name, item->key)];
    return CEL_OK;
}

static void read_origin(const cel_json *item, const cel_entry *entry, cel_record *file) {
    size_t cell;
    if (entry->section != CEL_SECTION_SPRITES || !cel_cell_number(item->key, &cell))
        cel_json_fail(item, "expected the name of a cell's picture, such as cell_003.png");
    if (!cel_json_array(item, 2, 2))
        return;
    file->has_origin = true;
    file->origin_x = (int)cel_json_int(&item->items[0], INT16_MIN, INT16_MAX, 0);
    file->origin_y = (int)cel_json_int(&item->items[1], INT16_MIN, INT16_MAX, 0);
}

static cel_status read_files(const cel_json *json, cel_arena *arena, cel_entry *entry,
                             cel_error *error) {
    const cel_json *files = cel_json_object(cel_json_find(json, "files"), NULL);
    const cel_json *outdated = cel_json_object(cel_json_find(json, "outdated"), NULL);
    const cel_json *origins = cel_json_object(cel_json_find(json, "origins"), NULL);
    cel_table by_name = {};
    cel_record *file;
    for (size_t i = 0; files && i < files->count; i++) {
        CEL_TRY(record_for(&files->items[i], entry, &by_name, arena, &file, error));
        file->recorded = true;
        file->hash = read_hash(&files->items[i]);
    }
    for (size_t i = 0; outdated && i < outdated->count; i++) {
        CEL_TRY(record_for(&outdated->items[i], entry, &by_name, arena, &file, error));
        const char *stamp = text_or_null(&outdated->items[i]);
        file->stamp = stamp ? stamp : CEL_STAMP_LOST;
    }
    for (size_t i = 0; origins && i < origins->count; i++) {
        CEL_TRY(record_for(&origins->items[i], entry, &by_name, arena, &file, error));
        read_origin(&origins->items[i], entry, file);
    }
    return CEL_OK;
}

static cel_status read_section(const cel_json *root, cel_section section, cel_arena *arena,
                               cel_entries *entries, cel_error *error) {
    keys keys;
    CEL_TRY(list_keys(section, arena, &keys, error));
    const cel_json *list = cel_json_find(root, cel_sections[section].key);
    size_t count = cel_json_array(list, 0, CEL_LIMIT_MEMBERS);
    for (size_t i = 0; i < count && cel_json_status(root) == CEL_OK; i++) {
        const cel_json *json = cel_json_object(&list->items[i], keys.entry);
        const cel_json *dir = cel_json_find(json, "dir");
        cel_entry entry = cel_entry_in(section);
        entry.number = i;
        entry.stamp = cel_json_text(cel_json_find(json, "stamp"), NULL);
        entry.dir = cel_json_text(dir, NULL);
        if (entry.dir && !cel_path_stays_inside(entry.dir))
            cel_json_fail(dir, "expected a path that leads down from the project folder, with / "
                               "between its names");
        read_parts(json, &keys, &entry);
        CEL_TRY(read_files(json, arena, &entry, error));
        CEL_PUSH(arena, *entries, entry, error);
    }
    return CEL_OK;
}

/* Users add an entry by copying one. The folder stays with the original. */
static cel_status part_copies(cel_entries *entries, cel_arena *arena, cel_error *error) {
    cel_table by_dir = {};
    for (uint32_t i = 0; i < entries->count; i++) {
        cel_entry *copy = &entries->items[i];
        if (!copy->dir)
            continue;
        const char *key = cel_fold_case(cel_copy_string(arena, copy->dir));
        CEL_NEED(key, error);
        uint32_t earlier = cel_table_get(&by_dir, key);
        if (earlier == CEL_TABLE_ABSENT ||
            (cel_entry_has_changed(&entries->items[earlier]) && !cel_entry_has_changed(copy))) {
            CEL_TRY(cel_table_set(&by_dir, key, i, arena, error));
            if (earlier == CEL_TABLE_ABSENT)
                continue;
            copy = &entries->items[earlier];
        }
        copy->dir = copy->stamp = NULL;
        copy->files.count = 0;
    }
    return CEL_OK;
}

cel_status cel_manifest_read(cel_bytes text, cel_arena *arena, cel_manifest *manifest,
                             cel_error *error) {
    const cel_json *root;
    CEL_TRY(cel_json_load(text, arena, &root, error));
    cel_json_format(root, 1);
    cel_json_object(root, "format|source|gallery|sprites|screens|sheets|scenes|others");
    const cel_json *source = cel_json_object(cel_json_need(root, "source"), "path|type|hash");
    const cel_json *gallery = cel_json_find(root, "gallery");
    int type = cel_json_choice(cel_json_find(source, "type"), CEL_KIND_CHOICES, -1);
    *manifest = (cel_manifest){.source_type = (cel_kind)(CEL_KIND_CELLS + type)};
    manifest->source_path = cel_json_text(cel_json_need(source, "path"), "");
    manifest->source_hash = read_hash(cel_json_need(source, "hash"));
    manifest->gallery = (cel_record){
        .name = CEL_GALLERY_NAME, .recorded = gallery != NULL, .hash = read_hash(gallery)};
    for (cel_section section = 0; section < CEL_SECTION_COUNT; section++)
        CEL_TRY(read_section(root, section, arena, &manifest->entries, error));
    CEL_TRY(cel_json_status(root));
    return part_copies(&manifest->entries, arena, error);
}
