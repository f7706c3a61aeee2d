#include "gltf/glb_read.h"

#include "base/cursor.h"
#include "gltf/mapping.h"

cel_status cel_glb_read(cel_bytes file, cel_arena *arena, cel_glb *glb, cel_error *error) {
    cel_cursor cursor = cel_cursor_at(file, 0);
    uint32_t magic = cel_take_u32(&cursor), version = cel_take_u32(&cursor);
    if (magic != CEL_GLB_MAGIC || version != 2)
        return CEL_CORRUPT(error, 0,
                           "expected a binary glTF 2.0 file; export as \"glTF Binary (.glb)\"");
    uint32_t length = cel_take_u32(&cursor);
    cel_bytes json = {};
    *glb = (cel_glb){};
    do {
        uint32_t size = cel_take_u32(&cursor), type = cel_take_u32(&cursor);
        cel_bytes body = cel_take(&cursor, size);
        CEL_TRY(cel_cursor_check(&cursor, "a GLB chunk", error));
        if (type == CEL_GLB_JSON)
            json = body;
        else if (type == CEL_GLB_BINARY)
            glb->binary = body;
    } while (cursor.at < length);
    CEL_TRY(cel_json_load(json, arena, &glb->root, error));
    const cel_json *required = cel_glb_list(glb, "extensionsRequired");
    for (size_t i = 0; required && i < required->count; i++) {
        const char *name = cel_json_text(&required->items[i], "");
        if (strncmp(name, "KHR_materials_", 14) != 0 &&
            strcmp(name, "KHR_texture_transform") != 0 && strcmp(name, "KHR_lights_punctual") != 0)
            cel_json_fail(&required->items[i],
                          "celkit does not read %.60s; export without compression", name);
    }
    return cel_json_status(glb->root);
}

const cel_json *cel_glb_list(const cel_glb *glb, const char *list) {
    const cel_json *array = cel_json_find(glb->root, list);
    return cel_json_array(array, 0, SIZE_MAX) ? array : NULL;
}

const cel_json *cel_glb_follow(const cel_glb *glb, const char *list, const cel_json *index) {
    const cel_json *array = cel_glb_list(glb, list);
    if (!array)
        cel_json_fail(index, "the file has no %s", list);
    int64_t number = array ? cel_json_int(index, 0, array->count - 1, -1) : -1;
    return number < 0 ? NULL : cel_json_object(&array->items[number], NULL);
}

void cel_glb_numbers(const cel_json *array, double *values, size_t count) {
    for (size_t i = 0; i < cel_json_array(array, count, count); i++)
        values[i] = cel_json_real(&array->items[i], -1e30, 1e30, 0);
}

const char *cel_glb_name(const cel_json *object) {
    return cel_json_text(cel_json_find(object, "name"), "");
}

static size_t size_in(const cel_json *object, const char *key, size_t most) {
    return (size_t)cel_json_int(cel_json_find(object, key), 0, (int64_t)most, 0);
}

cel_bytes cel_glb_view(const cel_glb *glb, const cel_json *index) {
    const cel_json *view = cel_glb_follow(glb, "bufferViews", index);
    if (size_in(view, "buffer", UINT32_MAX) != 0 || glb->binary.size == 0) {
        cel_json_fail(view, "the data lies outside the file; export as \"glTF Binary (.glb)\"");
        return (cel_bytes){};
    }
    size_t offset = size_in(view, "byteOffset", glb->binary.size);
    return (cel_bytes){glb->binary.data + offset,
                       size_in(view, "byteLength", glb->binary.size - offset)};
}

static size_t component_bytes(int type) {
    return type == CEL_GLTF_U8                              ? 1
           : type == CEL_GLTF_U16                           ? 2
           : type == CEL_GLTF_U32 || type == CEL_GLTF_FLOAT ? 4
                                                            : 0;
}

cel_accessor cel_glb_accessor(const cel_glb *glb, const cel_json *index, size_t components) {
    const cel_json *json = cel_glb_follow(glb, "accessors", index);
    if (!json)
        return (cel_accessor){};
    const cel_json *view_index = cel_json_need(json, "bufferView");
    cel_bytes view = cel_glb_view(glb, view_index);
    cel_accessor accessor = {
        .count = size_in(json, "count", view.size),
        .stride = size_in(cel_glb_follow(glb, "bufferViews", view_index), "byteStride", 252),
        .type = (int)size_in(json, "componentType", UINT16_MAX)};
    size_t present =
        1 + (size_t)cel_json_choice(cel_json_need(json, "type"), "SCALAR|VEC2|VEC3|VEC4", 0);
    size_t element = present * component_bytes(accessor.type),
           offset = size_in(json, "byteOffset", view.size);
    accessor.stride = CEL_MAX(accessor.stride, element);
    if (element == 0 || present < components || cel_json_find(json, "sparse"))
        cel_json_fail(json,
                      "expected %zu floats or unsigned numbers for each element, and not sparse",
                      components);
    else if (accessor.count == 0 ||
             offset + (uint64_t)(accessor.count - 1) * accessor.stride + element > view.size)
        cel_json_fail(json, "its %zu elements do not fit its buffer view of %zu bytes",
                      accessor.count, view.size);
    if (cel_json_status(json) != CEL_OK)
        return (cel_accessor){};
    accessor.data = view.data + offset;
    return accessor;
}

static uint32_t load(const cel_accessor *accessor, size_t at, size_t component) {
    size_t size = component_bytes(accessor->type);
    const uint8_t *bytes = accessor->data + at * accessor->stride + component * size;
    return size == 4 ? cel_load32(bytes) : size == 2 ? cel_load16(bytes) : *bytes;
}

uint32_t cel_accessor_index(const cel_accessor *accessor, size_t at) {
    return load(accessor, at, 0);
}

double cel_accessor_real(const cel_accessor *accessor, size_t at, size_t component) {
    uint32_t bits = load(accessor, at, component);
    if (accessor->type != CEL_GLTF_FLOAT)
        return bits / (double)((UINT64_C(1) << 8 * component_bytes(accessor->type)) - 1);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
