#include "nitrogfx/json.h"

const cel_json *cel_gfx_items(const cel_json *object, const char *key, size_t count) {
    const cel_json *array = count ? cel_json_need(object, key) : cel_json_find(object, key);
    return cel_json_array(array, count, count) ? array->items : NULL;
}

const cel_json *cel_gfx_counted(const cel_json *object, const char *key, const char *count_key,
                                size_t *count) {
    const cel_json *array = cel_json_find(object, key), *stated = cel_json_find(object, count_key);
    *count = cel_json_array(array, 0, UINT16_MAX);
    int64_t number = cel_json_int(stated, 0, UINT16_MAX, (int64_t)*count);
    if (number != (int64_t)*count)
        cel_json_fail(stated, "it is %d, but \"%s\" has %zu item%s", (int)number, key, *count,
                      cel_plural(*count));
    return *count ? array->items : NULL;
}

cel_status cel_gfx_parse_labels(cel_gfx_job *job, const cel_json *root, cel_labels *labels,
                                cel_label_quirks *quirks, cel_error *error) {
    if (!cel_json_bool_at(root, "labelEnabled"))
        return CEL_OK;
    const cel_json *names = cel_gfx_counted(root, "labels", "labelCount", &labels->count);
    CEL_NEW_RAW(job->arena, labels->names, labels->count, error);
    for (size_t i = 0; i < labels->count; i++)
        labels->names[i] = cel_json_text(&names[i], "");
    *quirks = (cel_label_quirks){
        .empty_section = true, .own_uext = true, .uext = cel_gfx_word(root, "userExtension")};
    return CEL_OK;
}

void cel_gfx_put_labels(cel_json_writer *json, const cel_labels *labels,
                        const cel_label_quirks *quirks, uint32_t usual_uext) {
    if (!cel_gfx_has_labels(labels, quirks))
        return;
    cel_json_begin_array(json, "labels", CEL_JSON_BLOCK);
    for (size_t i = 0; i < labels->count; i++)
        cel_json_put_text(json, NULL, labels->names[i]);
    cel_json_end(json);
    cel_json_put_int(json, "labelCount", (int64_t)labels->count);
    uint32_t uext = quirks->own_uext ? quirks->uext : usual_uext;
    if (uext)
        cel_json_put_int(json, "userExtension", uext);
}

cel_json_writer cel_gfx_begin_json(cel_gfx_job *job) {
    cel_json_writer json = cel_json_writer_in(job->arena, CEL_JSON_TABBED);
    cel_json_begin_object(&json, NULL, CEL_JSON_BLOCK);
    return json;
}

cel_status cel_gfx_emit_json(cel_gfx_job *job, const char *path, cel_json_writer *json,
                             cel_error *error) {
    cel_bytes text;
    CEL_TRY(cel_json_finish(json, &text, error));
    return cel_gfx_emit(job, path, text, error);
}
