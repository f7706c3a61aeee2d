#ifndef CEL_INTERCHANGE_JSON_PARSE_H
#define CEL_INTERCHANGE_JSON_PARSE_H

#include "interchange/json.h"

/* Fills in `root`, and builds the tree below it in the arena. */
cel_status cel_json_parse(cel_bytes text, cel_arena *arena, cel_json *root, cel_error *error);

#endif
