#include "interchange/quirks_json.h"

#include <celkit/nitro.h>

#define FRAMING(member, kind) {#member, offsetof(cel_nitro_framing, member), CEL_QUIRK_##kind}

static const cel_quirk framing_quirks[] = {
    FRAMING(version, U16),
    FRAMING(zero_byte_order, BOOL),
    FRAMING(swapped_byte_order, BOOL),
    FRAMING(file_length_error, I32),
    FRAMING(section_length_error, I32),
    FRAMING(section_count_error, I32),
    FRAMING(section_tail, BYTES),
    FRAMING(extension_at_tail, BOOL),
    FRAMING(second_tail, BYTES),
    FRAMING(file_tail, BYTES),
    {},
};

static const cel_quirk label_quirks[] = {
    {"empty_labels", offsetof(cel_label_quirks, empty_section), CEL_QUIRK_BOOL},
    {"toggle_uext", offsetof(cel_label_quirks, toggle_uext), CEL_QUIRK_BOOL},
    {"own_uext", offsetof(cel_label_quirks, own_uext), CEL_QUIRK_BOOL},
    {"uext", offsetof(cel_label_quirks, uext), CEL_QUIRK_U32},
    {},
};

enum {
    MOST_QUIRKS = 24,
    LONGEST_KEY = 24
};

static size_t flatten(const cel_quirk *table, size_t base, cel_quirk *rows) {
    size_t count = 0;
    for (; table->key; table++) {
        if (table->type == CEL_QUIRK_FRAMING || table->type == CEL_QUIRK_LABELS)
            count += flatten(table->type == CEL_QUIRK_LABELS ? label_quirks : framing_quirks,
                             table->offset, rows + count);
        else
            rows[count++] = (cel_quirk){table->key, base + table->offset, table->type};
    }
    return count;
}

/* Zero exactly when the file does not have the quirk. */
static int64_t value_of(cel_quirk_type type, const void *member) {
    switch (type) {
    case CEL_QUIRK_BOOL:
        return *(const bool *)member;
    case CEL_QUIRK_U8:
        return *(const uint8_t *)member;
    case CEL_QUIRK_U16:
        return *(const uint16_t *)member;
    case CEL_QUIRK_U32:
        return *(const uint32_t *)member;
    case CEL_QUIRK_I32:
        return *(const int32_t *)member;
    default:
        return (int64_t)((const cel_bytes *)member)->size;
    }
}

void cel_quirks_put_json(cel_json_writer *json, const cel_quirk *table, const void *file) {
    cel_quirk rows[MOST_QUIRKS];
    bool begun = false;
    for (size_t i = 0, count = flatten(table, 0, rows); i < count; i++) {
        const void *member = (const char *)file + rows[i].offset;
        int64_t value = value_of(rows[i].type, member);
        if (value == 0)
            continue;
        if (!begun)
            cel_json_begin_object(json, "quirks", CEL_JSON_BLOCK);
        begun = true;
        if (rows[i].type == CEL_QUIRK_BOOL)
            cel_json_put_bool(json, rows[i].key, true);
        else if (rows[i].type == CEL_QUIRK_BYTES)
            cel_json_put_hex(json, rows[i].key, *(const cel_bytes *)member);
        else
            cel_json_put_int(json, rows[i].key, value);
    }
    if (begun)
        cel_json_end(json);
}

/* No format that is read from JSON has a CEL_QUIRK_U8. */
static void get_quirk(const cel_json *value, cel_quirk_type type, void *member) {
    if (type == CEL_QUIRK_BOOL)
        *(bool *)member = cel_json_bool(value, false);
    else if (type == CEL_QUIRK_U16)
        *(uint16_t *)member = (uint16_t)cel_json_int(value, 0, UINT16_MAX, 0);
    else if (type == CEL_QUIRK_U32)
        *(uint32_t *)member = (uint32_t)cel_json_int(value, 0, UINT32_MAX, 0);
    else if (type == CEL_QUIRK_I32)
        *(int32_t *)member = (int32_t)cel_json_int(value, INT32_MIN, INT32_MAX, 0);
    else
        *(cel_bytes *)member = cel_json_hex(value);
}

void cel_quirks_get_json(const cel_json *root, const cel_quirk *table, void *file) {
    const cel_json *quirks = cel_json_find(root, "quirks");
    if (!quirks)
        return;
    cel_quirk rows[MOST_QUIRKS];
    char keys[MOST_QUIRKS * LONGEST_KEY], *end = keys;
    size_t count = flatten(table, 0, rows);
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(rows[i].key);
        memcpy(end, rows[i].key, length + 1);
        end += length;
        *end++ = i + 1 < count ? '|' : '\0';
    }
    quirks = cel_json_object(quirks, keys);
    for (size_t i = 0; i < count; i++)
        get_quirk(cel_json_find(quirks, rows[i].key), rows[i].type, (char *)file + rows[i].offset);
    const cel_json *uext = cel_json_find(quirks, "uext");
    if (uext && !cel_json_bool_at(quirks, "own_uext"))
        cel_json_fail(uext, "this needs \"own_uext\": true beside it");
}
