/* All that touches jansson. */
#include "interchange/json_parse.h"

#include "base/text.h"

#include <celkit/limits.h>

#include <jansson.h>

enum {
    /* The parser needs up to 100 bytes for each, and four times that for an object. */
    MOST_VALUES = 8 << 20
};

static const char *copy_string(cel_arena *arena, const char *text, size_t length) {
    const uint8_t *from = (const uint8_t *)text;
    uint8_t *copy = cel_alloc_raw(arena, length + 1, 1), *to = copy;
    for (size_t i = 0; copy && i <= length; i++) {
        bool raw = cel_json_is_raw_byte(from + i);
        *to++ = (uint8_t)(raw ? from[i + 1] << 6 | (from[i + 2] & 0x3F) : from[i]);
        i += raw ? 2 : 0;
    }
    return (const char *)copy;
}

/* False without memory. The parser has bounded the depth. */
static bool copy_value(json_t *from, cel_arena *arena, cel_json *to) {
    if (json_is_string(from)) {
        to->type = CEL_JSON_TEXT;
        to->text = copy_string(arena, json_string_value(from), json_string_length(from));
        return to->text != NULL;
    }
    if (json_is_number(from)) {
        to->type = CEL_JSON_NUMBER;
        to->number = json_number_value(from);
        return true;
    }
    if (!json_is_array(from) && !json_is_object(from)) {
        to->type = json_is_null(from) ? CEL_JSON_NULL : CEL_JSON_BOOL;
        to->truth = json_is_true(from);
        return true;
    }
    to->type = json_is_array(from) ? CEL_JSON_ARRAY : CEL_JSON_OBJECT;
    to->count = (uint32_t)(json_array_size(from) + json_object_size(from));
    cel_json *items = cel_alloc_raw(arena, to->count, sizeof *items);
    to->items = items;
    void *member = json_object_iter(from);
    for (size_t i = 0; items && i < to->count; i++) {
        items[i] = (cel_json){.parent = to};
        json_t *item = member ? json_object_iter_value(member) : json_array_get(from, i);
        if (member) {
            const char *key = json_object_iter_key(member);
            items[i].key = copy_string(arena, key, strlen(key));
            if (!items[i].key)
                return false;
            member = json_object_iter_next(from, member);
        }
        if (!copy_value(item, arena, &items[i]))
            return false;
    }
    return items != NULL;
}

static cel_status check_text(cel_bytes text, cel_error *error) {
    size_t values = 0;
    if (text.size > MOST_VALUES / 4 && text.size <= CEL_LIMIT_TEXT_BYTES)
        for (size_t i = 0; i < text.size; i++)
            values += text.data[i] == '{' ? 4u : text.data[i] == ',' || text.data[i] == '[';
    if (text.size > CEL_LIMIT_TEXT_BYTES || values > MOST_VALUES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "JSON may have %u MiB and about %d million values",
                        CEL_LIMIT_TEXT_BYTES >> 20, MOST_VALUES >> 20);
    if (text.size == 0)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT, "expected JSON, but the file is empty");
    if (text.size >= 2 && (text.data[0] >= 0xFE || !text.data[0] != !text.data[1]))
        return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                        "expected JSON in UTF-8, found UTF-16 or binary data; "
                        "save it as UTF-8");
    return CEL_OK;
}

/*
 * jansson does not survive every failure of its own allocations, so the allocation sweeps leave
 * those out.
 */
cel_status cel_json_parse(cel_bytes text, cel_arena *arena, cel_json *root, cel_error *error) {
    text = cel_skip_bom(text);
    CEL_TRY(check_text(text, error));
    json_error_t problem;
    json_t *parsed =
        json_loadb((const char *)text.data, text.size, JSON_REJECT_DUPLICATES, &problem);
    if (!parsed)
        return CEL_FAIL(
            error, CEL_ERROR_CORRUPT, "line %d, column %d: %s%s", problem.line, problem.column,
            problem.text,
            json_error_code(&problem) == json_error_invalid_utf8 ? "; save the file as UTF-8" : "");
    bool copied = copy_value(parsed, arena, root);
    json_decref(parsed);
    CEL_NEED(copied, error);
    return CEL_OK;
}
