/* A model on its way back into a scene. */
#ifndef CEL_GLTF_IMPORT_H
#define CEL_GLTF_IMPORT_H

#include "base/table.h"
#include "ff9/repaint.h"
#include "ff9/space.h"
#include "gltf/glb_read.h"

enum {
    /* The game has room for about 2,000. Up to here, the refusal gives the exact excess. */
    CEL_IMPORT_MOST_TRIANGLES = 8192,
    CEL_IMPORT_MOST_NODES = 8192, /* primitives count too */
};

/* An image of the model, or the white that stands in where a material has none. */
typedef struct cel_import_image {
    const cel_json *json;
    cel_ff9_picture picture;
    /* One of the scene's textures, or from CEL_FF9_MOST_PAGES on while a new one has no place. */
    uint8_t page;
    uint8_t first_look; /* the one that celkit wrote it for; CEL_BLEND_NONE for any other image */
    uint8_t looks;      /* those that materials show it in, as bits */
    bool own;           /* celkit wrote it, for this scene or another */
    bool replaces;      /* it has taken the place of that texture's own image */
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
    cel_table old_tints; /* by cel_import_tint_key, where vertex colours may have been shuffled */
    size_t triangle_count, node_count, shuffled_count;
    cel_arena *arena;
} cel_import;

/* The scene file that travels in one of the model's images; empty for a foreign model. */
cel_status cel_import_original(const cel_glb *glb, cel_arena *arena, cel_bytes *original,
                               cel_error *error);

/* `material` may be NULL. The first use of one of the scene's images notes how it was edited. */
cel_status cel_import_material(cel_import *job, const cel_json *material, cel_import_paint *paint,
                               cel_error *error);

/* Notes what the faces show of images that replace the scene's own. Needs `parts`. */
cel_status cel_import_replacements(cel_import *job, cel_error *error);

/* A tint as far as a vertex colour can show it, as a text. */
typedef struct cel_import_tint_key {
    char text[4];
} cel_import_tint_key;

static inline cel_import_tint_key cel_import_key_of(const uint8_t tint[3]) {
    cel_import_tint_key key = {{}};
    for (size_t i = 0; i < 3; i++)
        key.text[i] = (char)(CEL_MIN(tint[i], CEL_NEUTRAL_TINT) + 1);
    return key;
}

/* Gives `part` the triangles of a node's mesh, moved by `frame`. */
cel_status cel_import_mesh(cel_import *job, const cel_json *node, cel_frame3 frame,
                           cel_ff9_part *part, cel_error *error);

/* The first three corners of a node's mesh as they are stored; false when it has none. */
bool cel_import_first_triangle(const cel_import *job, const cel_json *node,
                               cel_ff9_triangle *triangle);

/* Fills `parts` from the nodes of the model's scene. */
cel_status cel_import_nodes(cel_import *job, cel_error *error);

/* Finds room for the new images, and points their triangles there. */
cel_status cel_import_place(cel_import *job, cel_error *error);

#endif
