/* A model on its way back into a scene. */
#ifndef CEL_GLTF_IMPORT_H
#define CEL_GLTF_IMPORT_H

#include "ff9/repaint.h"
#include "gltf/glb_read.h"

/* An image of the model, or the white that stands in where a material has none. */
typedef struct cel_import_image {
    const cel_json *json;
    cel_ff9_picture picture;
    /* One of the scene's textures, or from CEL_FF9_MOST_PAGES on while a new one has no place. */
    uint8_t page;
} cel_import_image;

/* What a material does to a face. */
typedef struct cel_import_paint {
    uint8_t page, look;
    int width, height; /* of its picture, in texels */
    bool textured;
    bool own; /* celkit wrote the material, so a second UV set holds tints */
    double color[4];
    size_t uv_set;
    double uv_offset[2], uv_scale[2], uv_rotation;
} cel_import_paint;

typedef struct cel_import {
    cel_glb glb;
    cel_repaint *repaint;
    cel_import_image images[CEL_FF9_MOST_PAGES * CEL_FF9_LOOKS];
    size_t image_count, new_image_count;
    cel_ff9_parts parts;
    CEL_LIST(cel_ff9_face) old_faces; /* only where vertex colours may have been shuffled */
    size_t triangle_count, node_count, shuffled_count;
    cel_arena *arena;
} cel_import;

/* The scene file that travels in one of the model's images; empty for a foreign model. */
cel_status cel_import_original(const cel_glb *glb, cel_arena *arena, cel_bytes *original,
                               cel_error *error);

/* `material` may be NULL. The first use of one of the scene's images notes how it was edited. */
cel_status cel_import_material(cel_import *job, const cel_json *material, cel_import_paint *paint,
                               cel_error *error);

/* Fills `parts` from the nodes of the model's scene. */
cel_status cel_import_nodes(cel_import *job, cel_error *error);

/* Finds room for the new images, and points their triangles there. */
cel_status cel_import_place(cel_import *job, cel_error *error);

#endif
