/* What the parts of the GLB writer share. */
#ifndef CEL_GLTF_GLB_WRITE_H
#define CEL_GLTF_GLB_WRITE_H

#include "gltf/mapping.h"
#include "interchange/json_writer.h"

enum {
    CEL_GLTF_VERTEX_BUFFER = 34962,
    CEL_GLTF_INDEX_BUFFER = 34963,
};

/* A buffer view, and the accessor of the same number unless it holds an image. */
typedef struct cel_glb_span {
    size_t offset, size, count;
    int components; /* 0 for an image */
    int target;
    bool bounded;
    float low[3], high[3];
} cel_glb_span;

typedef struct cel_glb_material {
    uint8_t page, look;
} cel_glb_material;

typedef struct cel_glb_mover {
    size_t node, group;
    bool sky;
} cel_glb_mover;

typedef struct cel_glb_writer {
    const cel_ff9_scene *scene;
    cel_ff9_pages *pages;
    cel_json_writer json;
    cel_writer binary;
    CEL_LIST(cel_glb_span) views;
    CEL_LIST(cel_glb_material) materials;
    CEL_LIST(cel_glb_mover) moving;
    cel_arena *arena;
} cel_glb_writer;

static inline void cel_glb_begin_object(cel_glb_writer *job, const char *key) {
    cel_json_begin_object(&job->json, key, CEL_JSON_LINE);
}

static inline void cel_glb_begin_array(cel_glb_writer *job, const char *key) {
    cel_json_begin_array(&job->json, key, CEL_JSON_LINE);
}

static inline void cel_glb_end(cel_glb_writer *job, int levels) {
    while (levels-- > 0)
        cel_json_end(&job->json);
}

static inline void cel_glb_put_number(cel_glb_writer *job, const char *key, size_t value) {
    cel_json_put_int(&job->json, key, (int64_t)value);
}

static inline void cel_glb_store_vector(float to[3], cel_vector from) {
    to[0] = (float)from.x;
    to[1] = (float)from.y;
    to[2] = (float)from.z;
}

void cel_glb_put_floats(cel_glb_writer *job, const char *key, const float *values, int count);

/* Ends a view whose bytes are the last in the buffer, and names it in the JSON. */
cel_status cel_glb_add_view(cel_glb_writer *job, const char *key, cel_glb_span added,
                            cel_error *error);
cel_status cel_glb_add_floats(cel_glb_writer *job, const char *key, cel_glb_span added,
                              const float *values, cel_error *error);

/* In this order: the nodes fill `moving`, and the meshes `materials`. */
cel_status cel_glb_put_nodes(cel_glb_writer *job, cel_error *error);
cel_status cel_glb_put_meshes(cel_glb_writer *job, cel_error *error);
cel_status cel_glb_put_animation(cel_glb_writer *job, cel_error *error);

#endif
