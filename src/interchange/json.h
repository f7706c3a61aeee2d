/*
 * Reading JSON. The first failure is remembered, with its place ("cells[3].objs[0].x"), and getters
 * then go on giving harmless values, so a reader checks once, with cel_json_status:
 *
 *     cel_json_object(obj, "x|flip");
 *     x = cel_json_int(cel_json_need(obj, "x"), -256, 255, 0);
 *     flip = cel_json_bool(cel_json_find(obj, "flip"), false);
 *
 * Every getter takes NULL for an absent value, and then gives its `fallback`.
 */
#ifndef CEL_INTERCHANGE_JSON_H
#define CEL_INTERCHANGE_JSON_H

#include "base/arena.h"

/* In strings, the character U+F700 + B stands for a byte B from 0x80 that is no part of UTF-8. */
constexpr int CEL_JSON_RAW_BYTES = 0xF700;

static inline bool cel_json_is_raw_byte(const uint8_t *utf8) {
    return utf8[0] == 0xEF && (utf8[1] & 0xFE) == 0x9E;
}

typedef enum cel_json_type {
    CEL_JSON_NULL,
    CEL_JSON_BOOL,
    CEL_JSON_NUMBER,
    CEL_JSON_TEXT,
    CEL_JSON_ARRAY,
    CEL_JSON_OBJECT,
} cel_json_type;

typedef struct cel_json {
    cel_json_type type;
    uint32_t count;  /* of `items` */
    const char *key; /* NULL unless the parent is an object */
    const struct cel_json *parent;
    union {
        bool truth;
        double number;
        const char *text;
        const struct cel_json *items; /* of an array or an object, in the file's order */
    };
} cel_json;

/*
 * Takes a byte-order mark and refuses duplicate keys. The tree and its strings live in the arena.
 * `error` also receives the getters' failure, so it must outlive their use.
 */
cel_status cel_json_load(cel_bytes text, cel_arena *arena, const cel_json **root, cel_error *error);

/* The first failure in the document of `value`, which must not be NULL. */
cel_status cel_json_status(const cel_json *value);

/* Records a failure at `value`, unless it is NULL or there is an earlier one. */
CEL_PRINTF(2) void cel_json_fail(const cel_json *value, const char *format, ...);

/* Requires an object whose keys are among "a|b|c", or any keys for NULL. Gives it, or NULL. */
const cel_json *cel_json_object(const cel_json *value, const char *keys);

/* A member of an object. Its absence is a failure for cel_json_need only. */
const cel_json *cel_json_find(const cel_json *object, const char *key);
const cel_json *cel_json_need(const cel_json *object, const char *key);

/* Requires an array of that many items, which are `value->items`. Gives their count, or 0. */
size_t cel_json_array(const cel_json *value, size_t fewest, size_t most);

/* Bounds are included. Whole numbers are exact up to 2^53. */
int64_t cel_json_int(const cel_json *value, int64_t low, int64_t high, int64_t fallback);
double cel_json_real(const cel_json *value, double low, double high, double fallback);
bool cel_json_bool(const cel_json *value, bool fallback);
const char *cel_json_text(const cel_json *value, const char *fallback);

/* The position of a string among "a|b|c". */
int cel_json_choice(const cel_json *value, const char *choices, int fallback);

/* The bytes of a string of hexadecimal digits; empty when absent. */
cel_bytes cel_json_hex(const cel_json *value);

/* An absent member counts as 0, or as false. */
static inline int cel_json_int_at(const cel_json *object, const char *key, int low, int high) {
    return (int)cel_json_int(cel_json_find(object, key), low, high, 0);
}

static inline bool cel_json_bool_at(const cel_json *object, const char *key) {
    return cel_json_bool(cel_json_find(object, key), false);
}

/* Requires "format" to be from 1 to `newest`; call it before any key is refused. Gives it. */
int cel_json_format(const cel_json *root, int newest);

#endif
