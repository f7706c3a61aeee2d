/* The parts that the JSON forms of the Nitro formats are made of. */
#ifndef CEL_INTERCHANGE_NITRO_JSON_H
#define CEL_INTERCHANGE_NITRO_JSON_H

#include "interchange/json.h"
#include "interchange/json_writer.h"

#include <celkit/text.h>

constexpr int CEL_NITRO_JSON_FORMAT = 1;

/* In the order of cel_mapping. */
#define CEL_MAPPING_NAMES "1d_32|1d_64|1d_128|1d_256|2d"

/* How much to say: what differs from the defaults, for editing, or every field, for `info`. */
typedef enum cel_detail {
    CEL_DETAIL_BRIEF,
    CEL_DETAIL_FULL,
} cel_detail;

/* These write into an open object. */
void cel_ncer_put_json(cel_json_writer *json, const cel_ncer *ncer, cel_detail detail);
cel_status cel_nanr_put_json(cel_json_writer *json, const cel_nanr *nanr, cel_detail detail,
                             cel_error *error);
void cel_nmcr_put_json(cel_json_writer *json, const cel_nmcr *nmcr, cel_detail detail);

/* These read a root whose "format" and "type" have been checked. */
cel_status cel_ncer_get_json(const cel_json *root, cel_arena *arena, cel_ncer *ncer,
                             cel_error *error);
cel_status cel_nanr_get_json(const cel_json *root, bool multicell, cel_arena *arena, cel_nanr *nanr,
                             cel_error *error);
cel_status cel_nmcr_get_json(const cel_json *root, cel_arena *arena, cel_nmcr *nmcr,
                             cel_error *error);

/* A member that the file has no place for unless the top-level `switch_key` is on. */
const cel_json *cel_json_find_with(const cel_json *object, const char *key, bool is_on,
                                   const char *switch_key);

uint32_t cel_user_value_get_json(const cel_json *object, bool has_user_values);

void cel_labels_put_json(cel_json_writer *json, const cel_labels *labels);
cel_status cel_labels_get_json(const cel_json *root, cel_arena *arena, cel_labels *labels,
                               cel_error *error);

#endif
