/*
 * Writing JSON as a stream. `key` names the value in an object, and is NULL in an array and for the
 * root. Like cel_writer, this remembers running out of memory until it is finished.
 */
#ifndef CEL_INTERCHANGE_JSON_WRITER_H
#define CEL_INTERCHANGE_JSON_WRITER_H

#include "base/writer.h"

typedef enum cel_json_style {
    CEL_JSON_INDENTED, /* by two spaces */
    CEL_JSON_TABBED,   /* as cJSON prints: objects are blocks and arrays lines, whatever is asked */
    CEL_JSON_COMPACT,  /* no white space at all */
    CEL_JSON_OUTLINE,  /* not JSON: the same content for people, with few marks */
} cel_json_style;

/* How the content of an object or array is laid out. All inside a CEL_JSON_LINE stays on it. */
typedef enum cel_json_layout {
    CEL_JSON_BLOCK,
    CEL_JSON_LINE,
} cel_json_layout;

enum {
    CEL_JSON_DEEPEST = 32 /* nesting; past it the writer fails */
};

typedef struct cel_json_writer {
    cel_writer out;
    cel_json_style style;
    size_t depth;
    struct cel_json_level {
        size_t count;
        char closer;
        bool on_line;
    } levels[CEL_JSON_DEEPEST + 1];
} cel_json_writer;

static inline cel_json_writer cel_json_writer_in(cel_arena *arena, cel_json_style style) {
    return (cel_json_writer){.out = cel_writer_in(arena), .style = style};
}

void cel_json_begin_object(cel_json_writer *json, const char *key, cel_json_layout layout);
void cel_json_begin_array(cel_json_writer *json, const char *key, cel_json_layout layout);
void cel_json_end(cel_json_writer *json);

void cel_json_put_int(cel_json_writer *json, const char *key, int64_t value);
void cel_json_put_bool(cel_json_writer *json, const char *key, bool value);

/* With enough digits to read back the same, in any locale. What is not finite becomes null. */
void cel_json_put_real(cel_json_writer *json, const char *key, double value);

/* `value` / `one`, where `one` is a power of ten. Much faster than the one above. */
void cel_json_put_fixed(cel_json_writer *json, const char *key, int64_t value, int64_t one);

/* Any bytes survive cel_json_load, and the result is safe in an HTML script. NULL gives null. */
void cel_json_put_text(cel_json_writer *json, const char *key, const char *text);

/* The word at `position` of "a|b|c". */
void cel_json_put_choice(cel_json_writer *json, const char *key, const char *choices, int position);
void cel_json_put_hex(cel_json_writer *json, const char *key, cel_bytes bytes);

static inline void cel_json_put_int_if(cel_json_writer *json, const char *key, int64_t value,
                                       bool even_zero) {
    if (value != 0 || even_zero)
        cel_json_put_int(json, key, value);
}

static inline void cel_json_put_bool_if(cel_json_writer *json, const char *key, bool value,
                                        bool even_false) {
    if (value || even_false)
        cel_json_put_bool(json, key, value);
}

/* Ends whatever is still open, and in the indented style and an outline the last line. */
cel_status cel_json_finish(cel_json_writer *json, cel_bytes *text, cel_error *error);

#endif
