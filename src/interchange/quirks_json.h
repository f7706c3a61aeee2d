/* The "quirks" object, which lists the quirks that a file has and leaves out the others. */
#ifndef CEL_INTERCHANGE_QUIRKS_JSON_H
#define CEL_INTERCHANGE_QUIRKS_JSON_H

#include "interchange/json.h"
#include "interchange/json_writer.h"

typedef enum cel_quirk_type {
    CEL_QUIRK_BOOL,
    CEL_QUIRK_U8,
    CEL_QUIRK_U16,
    CEL_QUIRK_U32,
    CEL_QUIRK_I32,
    CEL_QUIRK_BYTES,
    CEL_QUIRK_FRAMING, /* cel_nitro_framing; its members count as the table's own */
    CEL_QUIRK_LABELS,  /* cel_label_quirks, likewise */
} cel_quirk_type;

/* A table of these ends with a zeroed one. */
typedef struct cel_quirk {
    const char *key;
    size_t offset;
    cel_quirk_type type;
} cel_quirk;

/* The row for a member of `type`'s quirks, under its own name. */
#define CEL_QUIRK(type, member, kind) {#member, offsetof(type, quirks.member), CEL_QUIRK_##kind}

void cel_quirks_put_json(cel_json_writer *json, const cel_quirk *table, const void *file);
void cel_quirks_get_json(const cel_json *root, const cel_quirk *table, void *file);

#endif
