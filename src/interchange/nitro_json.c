#include "interchange/nitro_json.h"

#define TYPE_NAMES "ncer|nanr|nmar|nmcr"

typedef enum json_type {
    NCER,
    NANR,
    NMAR,
    NMCR,
} json_type;

const cel_json *cel_json_find_with(const cel_json *object, const char *key, bool is_on,
                                   const char *switch_key) {
    const cel_json *value = cel_json_find(object, key);
    if (value && !is_on)
        cel_json_fail(value, "this needs \"%s\": true at the top of the file", switch_key);
    return value;
}

uint32_t cel_user_value_get_json(const cel_json *object, bool has_user_values) {
    const cel_json *value =
        cel_json_find_with(object, "user_value", has_user_values, "user_values");
    return (uint32_t)cel_json_int(value, 0, UINT32_MAX, 0);
}

void cel_labels_put_json(cel_json_writer *json, const cel_labels *labels) {
    if (labels->count == 0)
        return;
    cel_json_begin_array(json, "labels", CEL_JSON_BLOCK);
    for (size_t i = 0; i < labels->count; i++)
        cel_json_put_text(json, NULL, labels->names[i]);
    cel_json_end(json);
}

cel_status cel_labels_get_json(const cel_json *root, cel_arena *arena, cel_labels *labels,
                               cel_error *error) {
    const cel_json *names = cel_json_find(root, "labels");
    labels->count = cel_json_array(names, 0, SIZE_MAX);
    CEL_NEW_RAW(arena, labels->names, labels->count, error);
    for (size_t i = 0; i < labels->count; i++)
        labels->names[i] = cel_json_text(&names->items[i], "");
    return CEL_OK;
}

static cel_json_writer begin_document(json_type type, cel_arena *arena) {
    cel_json_writer json = cel_json_writer_in(arena, CEL_JSON_INDENTED);
    cel_json_begin_object(&json, NULL, CEL_JSON_BLOCK);
    cel_json_put_int(&json, "format", CEL_NITRO_JSON_FORMAT);
    cel_json_put_choice(&json, "type", TYPE_NAMES, (int)type);
    return json;
}

/* `types` is the part of TYPE_NAMES that the caller takes; `type` is the position in it. */
static cel_status load_document(cel_bytes text, const char *types, cel_arena *arena,
                                const cel_json **root, int *type, cel_error *error) {
    CEL_TRY(cel_json_load(text, arena, root, error));
    if (cel_json_find(*root, "labelEnabled"))
        cel_json_fail(*root, "this is nitrogfx's JSON; convert it with 'celkit nitrogfx'");
    cel_json_format(*root, CEL_NITRO_JSON_FORMAT);
    *type = cel_json_choice(cel_json_need(*root, "type"), types, 0);
    return cel_json_status(*root);
}

cel_status cel_ncer_to_json(const cel_ncer *ncer, cel_arena *arena, cel_bytes *text,
                            cel_error *error) {
    cel_json_writer json = begin_document(NCER, arena);
    cel_ncer_put_json(&json, ncer, CEL_DETAIL_BRIEF);
    return cel_json_finish(&json, text, error);
}

cel_status cel_nanr_to_json(const cel_nanr *nanr, cel_arena *arena, cel_bytes *text,
                            cel_error *error) {
    cel_json_writer json = begin_document(nanr->multicell ? NMAR : NANR, arena);
    CEL_TRY(cel_nanr_put_json(&json, nanr, CEL_DETAIL_BRIEF, error));
    return cel_json_finish(&json, text, error);
}

cel_status cel_nmcr_to_json(const cel_nmcr *nmcr, cel_arena *arena, cel_bytes *text,
                            cel_error *error) {
    cel_json_writer json = begin_document(NMCR, arena);
    cel_nmcr_put_json(&json, nmcr, CEL_DETAIL_BRIEF);
    return cel_json_finish(&json, text, error);
}

cel_status cel_ncer_from_json(cel_bytes text, cel_arena *arena, cel_ncer *ncer, cel_error *error) {
    const cel_json *root;
    int type;
    CEL_TRY(load_document(text, "ncer", arena, &root, &type, error));
    return cel_ncer_get_json(root, arena, ncer, error);
}

cel_status cel_nanr_from_json(cel_bytes text, cel_arena *arena, cel_nanr *nanr, cel_error *error) {
    const cel_json *root;
    int type;
    CEL_TRY(load_document(text, "nanr|nmar", arena, &root, &type, error));
    return cel_nanr_get_json(root, type == 1, arena, nanr, error);
}

cel_status cel_nmcr_from_json(cel_bytes text, cel_arena *arena, cel_nmcr *nmcr, cel_error *error) {
    const cel_json *root;
    int type;
    CEL_TRY(load_document(text, "nmcr", arena, &root, &type, error));
    return cel_nmcr_get_json(root, arena, nmcr, error);
}

cel_status cel_file_to_json(cel_bytes file, cel_arena *arena, cel_bytes *text, cel_error *error) {
    if (cel_ncer_matches(file)) {
        cel_ncer ncer;
        CEL_TRY(cel_ncer_read(file, arena, &ncer, error));
        CEL_TRY(cel_notes_require_whole(ncer.notes, error));
        return cel_ncer_to_json(&ncer, arena, text, error);
    }
    if (cel_nanr_matches(file)) {
        cel_nanr nanr;
        CEL_TRY(cel_nanr_read(file, arena, &nanr, error));
        CEL_TRY(cel_notes_require_whole(nanr.notes, error));
        return cel_nanr_to_json(&nanr, arena, text, error);
    }
    if (!cel_nmcr_matches(file))
        return CEL_CORRUPT(error, 0, "expected the header of an NCER, NANR, NMCR or NMAR file");
    cel_nmcr nmcr;
    CEL_TRY(cel_nmcr_read(file, arena, &nmcr, error));
    CEL_TRY(cel_notes_require_whole(nmcr.notes, error));
    return cel_nmcr_to_json(&nmcr, arena, text, error);
}

cel_status cel_file_from_json(cel_bytes text, cel_arena *arena, cel_bytes *file, cel_error *error) {
    const cel_json *root;
    int type;
    CEL_TRY(load_document(text, TYPE_NAMES, arena, &root, &type, error));
    if (type == NCER) {
        cel_ncer ncer;
        CEL_TRY(cel_ncer_get_json(root, arena, &ncer, error));
        return cel_ncer_write(&ncer, arena, file, error);
    }
    if (type == NMCR) {
        cel_nmcr nmcr;
        CEL_TRY(cel_nmcr_get_json(root, arena, &nmcr, error));
        return cel_nmcr_write(&nmcr, arena, file, error);
    }
    cel_nanr nanr;
    CEL_TRY(cel_nanr_get_json(root, type == NMAR, arena, &nanr, error));
    return cel_nanr_write(&nanr, arena, file, error);
}
