/* What the JSON formats of nitrogfx share. */
#ifndef CEL_NITROGFX_JSON_H
#define CEL_NITROGFX_JSON_H

#include "interchange/json.h"
#include "interchange/json_writer.h"
#include "nitrogfx/job.h"

#include <celkit/ncer.h>

/* nitrogfx keeps the low bits of a number, so both the signed and the unsigned form are in use. */
static inline uint32_t cel_gfx_bits(const cel_json *value, unsigned bits) {
    int64_t range = (int64_t)1 << bits;
    return (uint32_t)(cel_json_int(value, -range / 2, range - 1, 0) & (range - 1));
}

static inline uint16_t cel_gfx_half(const cel_json *object, const char *key) {
    return (uint16_t)cel_gfx_bits(cel_json_find(object, key), 16);
}

static inline uint32_t cel_gfx_word(const cel_json *object, const char *key) {
    return cel_gfx_bits(cel_json_find(object, key), 32);
}

/* The items of an array that must have `count` of them; NULL after a failure. */
const cel_json *cel_gfx_items(const cel_json *object, const char *key, size_t count);

/* The items of an array, whose length must also stand under `count_key`. */
const cel_json *cel_gfx_counted(const cel_json *object, const char *key, const char *count_key,
                                size_t *count);

#define GFX_LABEL_KEYS "labelEnabled|labels|labelCount|userExtension"

cel_status cel_gfx_parse_labels(cel_gfx_job *job, const cel_json *root, cel_labels *labels,
                                cel_label_quirks *quirks, cel_error *error);

static inline bool cel_gfx_has_labels(const cel_labels *labels, const cel_label_quirks *quirks) {
    return labels->count > 0 || quirks->empty_section;
}

/* `usual_uext` is the value that the quirks leave unsaid. */
void cel_gfx_put_labels(cel_json_writer *json, const cel_labels *labels,
                        const cel_label_quirks *quirks, uint32_t usual_uext);

/* A writer inside the root object. */
cel_json_writer cel_gfx_begin_json(cel_gfx_job *job);
cel_status cel_gfx_emit_json(cel_gfx_job *job, const char *path, cel_json_writer *json,
                             cel_error *error);

cel_status cel_gfx_parse_cells(cel_gfx_job *job, cel_bytes text, cel_ncer *ncer, cel_error *error);
cel_status cel_gfx_read_cells(cel_gfx_job *job, cel_bytes file, cel_ncer *ncer, cel_error *error);

#endif
