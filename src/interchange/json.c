#include "interchange/json.h"

#include "base/text.h"

#include <celkit/limits.h>

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    /* The parser needs up to 60 bytes for each, and four times that for an object. */
    MOST_VALUES = 8 << 20,
    LONGEST_WORD = 48,
};

typedef struct document {
    cel_json root;
    cel_arena *arena;
    cel_error *error;
    cel_status status;
} document;

static document *document_of(const cel_json *value) {
    while (value->parent)
        value = value->parent;
    return (document *)value;
}

static const char *copy_string(cel_arena *arena, const char *text, size_t length) {
    const uint8_t *from = (const uint8_t *)text;
    uint8_t *copy = cel_alloc_raw(arena, length + 1, 1), *to = copy;
    for (size_t i = 0; copy && i <= length; i++) {
        bool raw = cel_json_is_raw_byte(from + i);
        *to++ = raw ? (uint8_t)(from[i + 1] << 6 | (from[i + 2] & 0x3F)) : from[i];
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
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "JSON may have %u MB and about %d million values",
                        CEL_LIMIT_TEXT_BYTES >> 20, MOST_VALUES >> 20);
    if (text.size == 0)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT, "expected JSON, but the file is empty");
    if (text.size >= 2 && (text.data[0] >= 0xFE || !text.data[0] != !text.data[1]))
        return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                        "expected JSON in UTF-8, found UTF-16 or binary data; "
                        "save it as UTF-8");
    return CEL_OK;
}

cel_status cel_json_load(cel_bytes text, cel_arena *arena, const cel_json **root,
                         cel_error *error) {
    text = cel_skip_bom(text);
    CEL_TRY(check_text(text, error));
    document *loaded;
    CEL_NEW(arena, loaded, 1, error);
    *loaded = (document){.arena = arena, .error = error};
    json_error_t problem = {0};
    errno = 0;
    json_t *parsed =
        json_loadb((const char *)text.data, text.size, JSON_REJECT_DUPLICATES, &problem);
    /* When an allocation fails, the parser can drop a character and carry on. */
    bool starved = errno == ENOMEM;
    if (!parsed && !starved && problem.text[0])
        return CEL_FAIL(
            error, CEL_ERROR_CORRUPT, "line %d, column %d: %s%s", problem.line, problem.column,
            problem.text,
            json_error_code(&problem) == json_error_invalid_utf8 ? "; save the file as UTF-8" : "");
    bool copied = parsed && !starved && copy_value(parsed, arena, &loaded->root);
    json_decref(parsed);
    CEL_NEED(copied, error);
    *root = &loaded->root;
    return CEL_OK;
}

cel_status cel_json_status(const cel_json *value) {
    return document_of(value)->status;
}

/* Appends the way from the root to `value`. */
static void add_place(const cel_json *value, char *place, size_t size) {
    if (!value->parent)
        return;
    add_place(value->parent, place, size);
    size_t length = strlen(place);
    if (value->key)
        snprintf(place + length, size - length, "%s%s", length ? "." : "", value->key);
    else
        snprintf(place + length, size - length, "[%td]", value - value->parent->items);
}

void cel_json_fail(const cel_json *value, const char *format, ...) {
    document *owner = value ? document_of(value) : NULL;
    if (!owner || owner->status != CEL_OK)
        return;
    char place[200] = "", message[512];
    add_place(value, place, sizeof place);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    owner->status =
        CEL_FAIL(owner->error, CEL_ERROR_CORRUPT, "%s%s%s", place, place[0] ? ": " : "", message);
}

static bool has_type(const cel_json *value, cel_json_type type) {
    static const char *const names[] = {"null",     "true or false", "a number",
                                        "a string", "an array",      "an object"};
    if (value && value->type != type)
        cel_json_fail(value, "expected %s, found %s", names[type], names[value->type]);
    return value && value->type == type;
}

static int position_among(const char *word, const char *words) {
    for (int position = 0;; position++) {
        const char *rest = word;
        for (; *rest && *rest == *words && *words != '|'; words++)
            rest++;
        if (!*rest && (!*words || *words == '|'))
            return position;
        while (*words && *words != '|')
            words++;
        if (!*words++)
            return -1;
    }
}

static void refuse_word(const cel_json *value, const char *what, const char *word,
                        const char *words) {
    char candidate[LONGEST_WORD], best[LONGEST_WORD] = "";
    cel_suggestion suggestion = {.typed = word};
    for (const char *rest = words; *rest; rest += *rest == '|') {
        size_t length = strcspn(rest, "|");
        snprintf(candidate, sizeof candidate, "%.*s", (int)length, rest);
        rest += length;
        cel_suggestion_offer(&suggestion, candidate);
        if (suggestion.best == candidate)
            suggestion.best = memcpy(best, candidate, sizeof best);
    }
    if (suggestion.best)
        cel_json_fail(value, "unknown %s \"%.60s\"; did you mean \"%s\"?", what, word, best);
    else
        cel_json_fail(value, "unknown %s \"%.60s\"; expected %s", what, word, words);
}

const cel_json *cel_json_object(const cel_json *value, const char *keys) {
    if (!has_type(value, CEL_JSON_OBJECT))
        return NULL;
    for (size_t i = 0; keys && i < value->count; i++) {
        if (position_among(value->items[i].key, keys) < 0) {
            refuse_word(value, "key", value->items[i].key, keys);
            return NULL;
        }
    }
    return value;
}

const cel_json *cel_json_find(const cel_json *object, const char *key) {
    if (!has_type(object, CEL_JSON_OBJECT))
        return NULL;
    for (const cel_json *item = object->items; item < object->items + object->count; item++)
        if (item->key[0] == key[0] && strcmp(item->key, key) == 0)
            return item;
    return NULL;
}

const cel_json *cel_json_need(const cel_json *object, const char *key) {
    const cel_json *found = cel_json_find(object, key);
    if (!found)
        cel_json_fail(object, "the key \"%s\" is missing", key);
    return found;
}

size_t cel_json_array(const cel_json *value, size_t fewest, size_t most) {
    if (!has_type(value, CEL_JSON_ARRAY))
        return 0;
    if (value->count >= fewest && value->count <= most)
        return value->count;
    bool short_of = value->count < fewest;
    size_t bound = short_of ? fewest : most;
    const char *side = short_of ? "at least " : "at most ";
    cel_json_fail(value, "expected %s%zu item%s, found %" PRIu32, fewest == most ? "" : side, bound,
                  cel_plural(bound), value->count);
    return 0;
}

int64_t cel_json_int(const cel_json *value, int64_t low, int64_t high, int64_t fallback) {
    if (!has_type(value, CEL_JSON_NUMBER))
        return fallback;
    double number = value->number;
    int64_t whole = number >= -0x1p53 && number <= 0x1p53 ? (int64_t)number : 0;
    if ((double)whole == number && whole >= low && whole <= high)
        return whole;
    cel_json_fail(value, "expected a whole number from %" PRId64 " to %" PRId64 ", found %.16g",
                  low, high, number);
    return fallback;
}

double cel_json_real(const cel_json *value, double low, double high, double fallback) {
    if (!has_type(value, CEL_JSON_NUMBER))
        return fallback;
    if (value->number >= low && value->number <= high)
        return value->number;
    cel_json_fail(value, "expected a number from %.10g to %.10g, found %.16g", low, high,
                  value->number);
    return fallback;
}

bool cel_json_bool(const cel_json *value, bool fallback) {
    return has_type(value, CEL_JSON_BOOL) ? value->truth : fallback;
}

const char *cel_json_text(const cel_json *value, const char *fallback) {
    return has_type(value, CEL_JSON_TEXT) ? value->text : fallback;
}

int cel_json_choice(const cel_json *value, const char *choices, int fallback) {
    if (!has_type(value, CEL_JSON_TEXT))
        return fallback;
    int position = position_among(value->text, choices);
    if (position < 0)
        refuse_word(value, "value", value->text, choices);
    return position < 0 ? fallback : position;
}

static int digit_value(char digit) {
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

cel_bytes cel_json_hex(const cel_json *value) {
    const char *text = cel_json_text(value, "");
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] || length % 2)
        cel_json_fail(value, "expected pairs of hexadecimal digits");
    document *owner = length ? document_of(value) : NULL;
    if (!owner || owner->status != CEL_OK)
        return (cel_bytes){0};
    uint8_t *bytes = cel_alloc_raw(owner->arena, length / 2, 1);
    if (!bytes) {
        owner->status = CEL_NO_MEMORY(owner->error);
        return (cel_bytes){0};
    }
    for (size_t i = 0; i < length / 2; i++)
        bytes[i] = (uint8_t)(digit_value(text[2 * i]) << 4 | digit_value(text[2 * i + 1]));
    return (cel_bytes){bytes, length / 2};
}

int cel_json_format(const cel_json *root, int newest) {
    const cel_json *value = cel_json_need(root, "format");
    int format = (int)cel_json_int(value, 1, INT32_MAX, newest);
    if (format > newest)
        cel_json_fail(value, "this release reads formats up to %d, not %d; use a newer celkit",
                      newest, format);
    return CEL_MIN(format, newest);
}
