/* Faces as a modelling program sees them: without vertex numbers, records or limits. */
#ifndef CEL_FF9_MESH_H
#define CEL_FF9_MESH_H

#include "ff9/pages.h"

typedef struct cel_ff9_spot {
    cel_ff9_vertex at;
    uint8_t u, v;
} cel_ff9_spot;

typedef struct cel_ff9_surface {
    uint8_t page; /* a number in cel_ff9_pages */
    uint8_t look;
    uint8_t tint[3];
} cel_ff9_surface;

typedef struct cel_ff9_triangle {
    cel_ff9_spot corners[3]; /* clockwise */
    cel_ff9_surface surface;
} cel_ff9_triangle;

/* What becomes one object, or several when it has too many vertices. */
typedef struct cel_ff9_part {
    size_t group;
    const cel_ff9_object *original; /* in that group; NULL for a new part */
    uint16_t layer;
    cel_ff9_triangle *triangles;
    size_t triangle_count;
} cel_ff9_part;

typedef CEL_LIST(cel_ff9_part) cel_ff9_parts;

/* The corners of a face's triangles. */
extern const uint8_t cel_ff9_halves[2][3];

/* An object's triangles, face by face. */
cel_status cel_ff9_part_of(const cel_ff9_scene *scene, size_t group, const cel_ff9_object *object,
                           const cel_ff9_pages *pages, cel_ff9_part *part, cel_error *error);

typedef struct cel_ff9_polygon {
    cel_ff9_spot corners[4];
    uint8_t corner_count;
    cel_ff9_surface surface;
    const cel_ff9_face *original; /* the face that it stands for, corner by corner; may be NULL */
} cel_ff9_polygon;

/*
 * Makes faces of the part's triangles: first those of the original that they still form, in its
 * order, and then new ones, as quads where they can be. Quads come before triangles.
 */
cel_status cel_ff9_part_polygons(const cel_ff9_scene *scene, const cel_ff9_part *part,
                                 const cel_ff9_pages *pages, cel_ff9_polygon **polygons,
                                 size_t *count, cel_error *error);

/* Replaces the scene's objects with the parts. All that they leave as it was keeps its place. */
cel_status cel_ff9_assemble(const cel_ff9_parts *parts, const cel_ff9_pages *pages,
                            cel_ff9_scene *scene, cel_error *error);

static inline bool cel_ff9_vertex_equal(cel_ff9_vertex a, cel_ff9_vertex b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Adds a value to a hash whose low bits are as good as the others. */
static inline uint64_t cel_ff9_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 32;
}

static inline uint64_t cel_ff9_mix_vertex(uint64_t hash, cel_ff9_vertex at) {
    return cel_ff9_mix(cel_ff9_mix(hash, (uint64_t)(uint16_t)at.x << 16 | (uint16_t)at.y),
                       (uint16_t)at.z);
}

static inline bool cel_ff9_surface_equal(cel_ff9_surface a, cel_ff9_surface b) {
    return a.page == b.page && a.look == b.look && memcmp(a.tint, b.tint, sizeof a.tint) == 0;
}

#endif
