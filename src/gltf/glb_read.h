/* A binary glTF file's JSON and the data that it points to. Failures stick to the JSON. */
#ifndef CEL_GLTF_GLB_READ_H
#define CEL_GLTF_GLB_READ_H

#include "interchange/json.h"

typedef struct cel_glb {
    const cel_json *root;
    cel_bytes binary;
} cel_glb;

cel_status cel_glb_read(cel_bytes file, cel_arena *arena, cel_glb *glb, cel_error *error);

/* A top-level array such as "meshes"; NULL when it is absent or empty. */
const cel_json *cel_glb_list(const cel_glb *glb, const char *list);

/* The object in such an array that `index` names; NULL when `index` is, or after a failure. */
const cel_json *cel_glb_follow(const cel_glb *glb, const char *list, const cel_json *index);

/* Leaves `values` alone when `array` is NULL. */
void cel_glb_numbers(const cel_json *array, double *values, size_t count);

/* The "name" of an object that may be NULL, or "". */
const char *cel_glb_name(const cel_json *object);

/* The bytes of the buffer view that `index` names. */
cel_bytes cel_glb_view(const cel_glb *glb, const cel_json *index);

typedef struct cel_accessor {
    const uint8_t *data;
    size_t count; /* 0 when it is absent */
    size_t stride;
    int type;
} cel_accessor;

/* Each element has `components` or more. */
cel_accessor cel_glb_accessor(const cel_glb *glb, const cel_json *index, size_t components);

uint32_t cel_accessor_index(const cel_accessor *accessor, size_t at);

/* Whole numbers count as normalised. */
double cel_accessor_real(const cel_accessor *accessor, size_t at, size_t component);

#endif
