/*
 * How a scene is put in glTF's terms. Modelling programs drop extras but keep names, so the names
 * say what each node, material and image stands for.
 */
#ifndef CEL_GLTF_MAPPING_H
#define CEL_GLTF_MAPPING_H

#include "ff9/pages.h"
#include "ff9/space.h"

constexpr int CEL_GLB_MAGIC = 0x46546C67;
constexpr int CEL_GLB_JSON = 0x4E4F534A;
constexpr int CEL_GLB_BINARY = 0x004E4942;
constexpr int CEL_GLTF_U8 = 5121;
constexpr int CEL_GLTF_U16 = 5123;
constexpr int CEL_GLTF_U32 = 5125;
constexpr int CEL_GLTF_FLOAT = 5126;
constexpr int CEL_GLTF_UNITS = 256; /* of the game, in a metre */
constexpr int CEL_GLTF_NAME_SIZE = 64;

/* Half a turn about X, so that nothing is mirrored. It is its own inverse. */
static inline cel_vector cel_gltf_upend(cel_vector point) {
    return (cel_vector){point.x, -point.y, -point.z};
}

static inline cel_vector cel_gltf_point(cel_vector point) {
    return cel_vector_scale(cel_gltf_upend(point), 1.0 / CEL_GLTF_UNITS);
}

static inline cel_stance cel_gltf_stance(cel_stance stance) {
    cel_quaternion q = stance.rotation;
    return (cel_stance){{q.x, -q.y, -q.z, q.w}, cel_gltf_point(stance.position)};
}

/* A tint up to the neutral one as a linear colour, and back. */
float cel_gltf_tint_color(unsigned tint);
uint8_t cel_gltf_color_tint(double color);

/* A vertex colour cannot brighten, so a second UV set has the whole tint. Zeros are neutral. */
void cel_gltf_pack_tint(const uint8_t tint[3], float uv[2]);
void cel_gltf_unpack_tint(double u, double v, uint8_t tint[3]);

/* "group0_object03_ground" */
void cel_gltf_object_name(char name[CEL_GLTF_NAME_SIZE], size_t group, size_t object,
                          unsigned layer);

/* "scene94_tex03" or "scene94_tex03_add", for a material and for its image. */
void cel_gltf_texture_name(char name[CEL_GLTF_NAME_SIZE], unsigned file_id, size_t page,
                           unsigned look);

/* Reads `prefix` and a number off the front of `*text`; -1, and no step, when they are not there.
 */
long cel_gltf_take_number(const char **text, const char *prefix);

/* True when `text` is `ending`, or that with the ".001" which Blender gives to a copy. */
bool cel_gltf_name_ends(const char *text, const char *ending);

/* The layer that a word of the name says, or -1. */
long cel_gltf_named_layer(const char *name);

/* The blend mode that the name ends in, or CEL_BLEND_NONE. */
unsigned cel_gltf_named_look(const char *name);

/* The number of the texture that the name says, or -1. */
long cel_gltf_named_texture(const char *name, long *file_id);

/* The number in "...texture_03.png", or -1. */
long cel_texture_file_number(const char *name);
#define CEL_TEXTURE_FILE "texture_%02zu.png"

/* As cel_glb_write, with pages that the caller also uses; `original` may be empty. */
cel_status cel_glb_make(const cel_ff9_scene *scene, cel_ff9_pages *pages, cel_bytes original,
                        cel_bytes *file, cel_error *error);

#endif
