#include "interchange/json_writer.h"

#include "base/utf8.h"
#include "interchange/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char hex_digits[] = "0123456789abcdef";

static bool is_plain(uint8_t byte) {
    return byte >= 0x20 && byte < 0x7F && byte != '"' && byte != '\\' && byte != '<';
}

/* The length of the character at `at`, or 0 if it is a control or must go byte by byte. */
static size_t character_length(const uint8_t *at) {
    bool control = at[0] < 0x80 || (at[0] == 0xC2 && at[1] < 0xA0);
    return control || cel_json_is_raw_byte(at) ? 0 : cel_utf8_length((const char *)at);
}

static void put_string(cel_json_writer *json, const char *text, size_t size) {
    cel_writer *out = &json->out;
    const uint8_t *at = (const uint8_t *)text, *end = at + size;
    size_t quote = json->style != CEL_JSON_OUTLINE || size == 0;
    cel_put(out, "\"", quote);
    while (at < end) {
        size_t length = 0;
        while (at + length < end && is_plain(at[length]))
            length++;
        if (length == 0)
            length = character_length(at);
        if (length > 0)
            cel_put(out, at, length);
        else if (*at == '"' || *at == '\\')
            cel_put_format(out, "\\%c", *at);
        else if (json->style == CEL_JSON_OUTLINE)
            cel_put_format(out, *at == '<' ? "%c" : "\\x%02X", *at);
        else
            cel_put_format(out, "\\u%04x", *at < 0x80 ? *at : CEL_JSON_RAW_BYTES + *at);
        at += CEL_MAX(length, 1);
    }
    cel_put(out, "\"", quote);
}

static void put_digits(cel_writer *out, int64_t value) {
    char digits[20], *first = digits + sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    cel_put(out, first, (size_t)(digits + sizeof digits - first));
}

static void start_line(cel_json_writer *json, size_t depth) {
    cel_put_u8(&json->out, '\n');
    if (json->style == CEL_JSON_TABBED)
        cel_put_fill(&json->out, '\t', depth);
    else
        cel_put_fill(&json->out, ' ', 2 * depth);
}

/* Writes what comes before a value. In an outline, items on their own lines show their number. */
static void begin_value(cel_json_writer *json, const char *key) {
    cel_writer *out = &json->out;
    struct cel_json_level *level = &json->levels[json->depth];
    bool outline = json->style == CEL_JSON_OUTLINE, spaced = json->style != CEL_JSON_COMPACT;
    size_t index = level->count++;
    if (json->depth == 0)
        return;
    if (index > 0 && (level->on_line || !outline))
        cel_put(out, ", ", level->on_line && spaced ? 2 : 1);
    if (!level->on_line && out->size > 0)
        start_line(json, json->depth - outline);
    if (key)
        put_string(json, key, strlen(key));
    else if (outline && !level->on_line)
        put_digits(out, (int64_t)index);
    else
        return;
    if (outline && level->on_line)
        cel_put_u8(out, ' ');
    else
        cel_put(out, json->style == CEL_JSON_TABBED ? ":\t" : ": ", spaced ? 2 : 1);
}

static void begin(cel_json_writer *json, const char *key, cel_json_layout layout,
                  const char *brackets) {
    if (json->depth == CEL_JSON_DEEPEST) {
        cel_writer_reserve(&json->out, SIZE_MAX);
        return;
    }
    begin_value(json, key);
    bool inside_line = json->levels[json->depth].on_line;
    bool on_line = inside_line || layout == CEL_JSON_LINE || json->style == CEL_JSON_COMPACT;
    if (json->style == CEL_JSON_TABBED)
        on_line = brackets[0] == '[';
    bool bare = json->style == CEL_JSON_OUTLINE && !inside_line;
    json->levels[++json->depth] =
        (struct cel_json_level){.closer = (char)(bare ? 0 : brackets[1]), .on_line = on_line};
    if (!bare)
        cel_put(&json->out, brackets, 1);
    else if (!on_line && json->out.size > 0 && !json->out.failed)
        json->out.size--; /* the space after the colon */
}

void cel_json_begin_object(cel_json_writer *json, const char *key, cel_json_layout layout) {
    begin(json, key, layout, "{}");
}

void cel_json_begin_array(cel_json_writer *json, const char *key, cel_json_layout layout) {
    begin(json, key, layout, "[]");
}

void cel_json_end(cel_json_writer *json) {
    if (json->depth == 0)
        return;
    const struct cel_json_level *level = &json->levels[json->depth--];
    if (!level->closer) {
        if (level->count == 0)
            cel_put_text(&json->out, level->on_line ? "none" : " none");
        return;
    }
    if (!level->on_line && level->count > 0)
        start_line(json, json->depth);
    cel_put(&json->out, &level->closer, 1);
}

static void put_word(cel_json_writer *json, const char *key, const char *word) {
    begin_value(json, key);
    cel_put_text(&json->out, word);
}

void cel_json_put_int(cel_json_writer *json, const char *key, int64_t value) {
    begin_value(json, key);
    put_digits(&json->out, value);
}

void cel_json_put_bool(cel_json_writer *json, const char *key, bool value) {
    put_word(json, key, value ? "true" : "false");
}

void cel_json_put_real(cel_json_writer *json, const char *key, double value) {
    if (fabs(value) < 1e15 && value == (double)(int64_t)value) {
        cel_json_put_int(json, key, (int64_t)value);
        return;
    }
    char text[40] = "null";
    if (isfinite(value)) {
        snprintf(text, sizeof text, "%.15g", value);
        if (strtod(text, NULL) != value)
            snprintf(text, sizeof text, "%.17g", value);
        char *comma = strchr(text, ',');
        if (comma)
            *comma = '.';
    }
    put_word(json, key, text);
}

void cel_json_put_fixed(cel_json_writer *json, const char *key, int64_t value, int64_t one) {
    begin_value(json, key);
    cel_put(&json->out, "-", value < 0);
    put_digits(&json->out, llabs(value / one));
    int64_t rest = llabs(value % one);
    cel_put(&json->out, ".", rest > 0);
    for (; rest > 0; rest = rest * 10 % one)
        cel_put_u8(&json->out, (uint8_t)('0' + rest * 10 / one));
}

void cel_json_put_text(cel_json_writer *json, const char *key, const char *text) {
    begin_value(json, key);
    if (text)
        put_string(json, text, strlen(text));
    else
        cel_put_text(&json->out, "null");
}

void cel_json_put_choice(cel_json_writer *json, const char *key, const char *choices,
                         int position) {
    for (; position > 0 && *choices; choices++)
        position -= *choices == '|';
    begin_value(json, key);
    put_string(json, choices, strcspn(choices, "|"));
}

void cel_json_put_hex(cel_json_writer *json, const char *key, cel_bytes bytes) {
    put_word(json, key, "\"");
    uint8_t *digits = cel_put_space(&json->out, 2 * bytes.size);
    for (size_t i = 0; digits && i < bytes.size; i++) {
        digits[2 * i] = (uint8_t)hex_digits[bytes.data[i] >> 4];
        digits[2 * i + 1] = (uint8_t)hex_digits[bytes.data[i] & 15];
    }
    cel_put_u8(&json->out, '"');
}

cel_status cel_json_finish(cel_json_writer *json, cel_bytes *text, cel_error *error) {
    while (json->depth > 0)
        cel_json_end(json);
    if (json->style == CEL_JSON_INDENTED || json->style == CEL_JSON_OUTLINE)
        cel_put_u8(&json->out, '\n');
    return cel_writer_finish(&json->out, text, error);
}
