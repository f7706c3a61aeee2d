#include "interchange/json.h"

#include "base/text.h"
#include "interchange/json_parse.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum {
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

cel_status cel_json_load(cel_bytes text, cel_arena *arena, const cel_json **root,
                         cel_error *error) {
    document *loaded;
    CEL_NEW(arena, loaded, 1, error);
    *loaded = (document){.arena = arena, .error = error};
    *root = &loaded->root;
    return cel_json_parse(text, arena, &loaded->root, error);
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

static unsigned digit_value(char digit) {
    return (unsigned)(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
}

cel_bytes cel_json_hex(const cel_json *value) {
    const char *text = cel_json_text(value, "");
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] || length % 2)
        cel_json_fail(value, "expected pairs of hexadecimal digits");
    document *owner = length ? document_of(value) : NULL;
    if (!owner || owner->status != CEL_OK)
        return (cel_bytes){};
    uint8_t *bytes = cel_alloc_raw(owner->arena, length / 2, 1);
    if (!bytes) {
        owner->status = CEL_NO_MEMORY(owner->error);
        return (cel_bytes){};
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
