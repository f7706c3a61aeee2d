#include "interchange/json_writer.h"
#include "project/manifest.h"

static void put_hash(cel_json_writer *json, const char *key, uint64_t hash) {
    uint8_t bytes[sizeof hash];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(hash >> (56 - 8 * i));
    cel_json_put_hex(json, key, (cel_bytes){bytes, sizeof bytes});
}

/* An object or array that is left out while it is empty. */
typedef struct group {
    cel_json_writer *json;
    const char *key;
    void (*begin)(cel_json_writer *json, const char *key, cel_json_layout layout);
    cel_json_layout layout;
} group;

static cel_json_writer *inside(group *group) {
    if (group->begin)
        group->begin(group->json, group->key, group->layout);
    group->begin = NULL;
    return group->json;
}

static void end(const group *group) {
    if (!group->begin)
        cel_json_end(group->json);
}

static void put_evidence(cel_json_writer *json, const cel_entry_part *parts) {
    group corrected = {json, "corrected", cel_json_begin_array, CEL_JSON_LINE};
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        if (parts[role].corrected)
            cel_json_put_text(inside(&corrected), NULL, cel_roles[role].key);
    }
    end(&corrected);
    group confidence = {json, "confidence", cel_json_begin_object, CEL_JSON_LINE};
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        if (parts[role].confidence >= 0 && !parts[role].corrected)
            cel_json_put_int(inside(&confidence), cel_roles[role].key, parts[role].confidence);
    }
    end(&confidence);
    group runners_up = {json, "runners_up", cel_json_begin_object, CEL_JSON_BLOCK};
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        if (parts[role].runner_up_count == 0)
            continue;
        cel_json_begin_array(inside(&runners_up), cel_roles[role].key, CEL_JSON_LINE);
        for (size_t i = 0; i < parts[role].runner_up_count; i++)
            cel_json_put_text(json, NULL, parts[role].runners_up[i]);
        cel_json_end(json);
    }
    end(&runners_up);
}

static void put_origins(cel_json_writer *json, const cel_entry *entry) {
    group origins = {json, "origins", cel_json_begin_object, CEL_JSON_BLOCK};
    for (size_t i = 0; i < entry->files.count; i++) {
        const cel_record *file = &entry->files.items[i];
        if (!file->has_origin)
            continue;
        cel_json_begin_array(inside(&origins), file->name, CEL_JSON_LINE);
        cel_json_put_int(json, NULL, file->origin_x);
        cel_json_put_int(json, NULL, file->origin_y);
        cel_json_end(json);
    }
    end(&origins);
}

static void put_files(cel_json_writer *json, const cel_entry *entry) {
    group files = {json, "files", cel_json_begin_object, CEL_JSON_BLOCK};
    for (size_t i = 0; i < entry->files.count; i++) {
        const cel_record *file = &entry->files.items[i];
        if (file->recorded)
            put_hash(inside(&files), file->name, file->hash);
    }
    end(&files);
    group outdated = {json, "outdated", cel_json_begin_object, CEL_JSON_BLOCK};
    for (size_t i = 0; i < entry->files.count; i++) {
        const cel_record *file = &entry->files.items[i];
        if (file->stamp)
            cel_json_put_text(inside(&outdated), file->name, *file->stamp ? file->stamp : NULL);
    }
    end(&outdated);
}

static void put_entry(cel_json_writer *json, const cel_entry *entry) {
    cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        const cel_entry_part *part = &entry->parts[role];
        if (part->reference || part->corrected)
            cel_json_put_text(json, cel_roles[role].key, part->reference);
    }
    if (entry->palette_row)
        cel_json_put_int(json, "palette_row", entry->palette_row);
    if (entry->sheet_width)
        cel_json_put_int(json, "width", entry->sheet_width);
    if (entry->dir)
        cel_json_put_text(json, "dir", entry->dir);
    put_origins(json, entry);
    put_evidence(json, entry->parts);
    if (entry->stamp)
        cel_json_put_text(json, "stamp", entry->stamp);
    put_files(json, entry);
    cel_json_end(json);
}

cel_status cel_manifest_write(const cel_manifest *manifest, cel_arena *arena, cel_bytes *text,
                              cel_error *error) {
    cel_json_writer json = cel_json_writer_in(arena, CEL_JSON_INDENTED);
    cel_json_begin_object(&json, NULL, CEL_JSON_BLOCK);
    cel_json_put_int(&json, "format", 1);
    cel_json_begin_object(&json, "source", CEL_JSON_LINE);
    cel_json_put_text(&json, "path", manifest->source_path);
    if (manifest->source_type)
        cel_json_put_text(&json, "type", cel_kind_name(manifest->source_type));
    put_hash(&json, "hash", manifest->source_hash);
    cel_json_end(&json);
    if (manifest->gallery.recorded)
        put_hash(&json, "gallery", manifest->gallery.hash);
    for (cel_section section = 0; section < CEL_SECTION_COUNT; section++) {
        cel_json_begin_array(&json, cel_sections[section].key, CEL_JSON_BLOCK);
        for (size_t i = 0; i < manifest->entries.count; i++) {
            if (manifest->entries.items[i].section == section)
                put_entry(&json, &manifest->entries.items[i]);
        }
        cel_json_end(&json);
    }
    return cel_json_finish(&json, text, error);
}
