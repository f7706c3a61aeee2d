/* Flat textured triangles, as the GPU draws them: no depth buffer, no perspective, no filter. */
#ifndef CEL_PSX_POLYGONS_H
#define CEL_PSX_POLYGONS_H

#include "base/arena.h"
#include "psx/vram.h"

constexpr int CEL_NEUTRAL_TINT = 128;

/* The GPU's four blend modes, and none. */
enum {
    CEL_BLEND_AVERAGE,
    CEL_BLEND_ADD,
    CEL_BLEND_SUBTRACT,
    CEL_BLEND_QUARTER,
    CEL_BLEND_NONE,
};

typedef struct cel_polygon_corner {
    int16_t x, y;
    float u, v; /* 0 to 255 */
} cel_polygon_corner;

typedef struct cel_polygon {
    cel_polygon_corner corners[3];
    cel_page page;
    uint8_t tint[3];
    uint8_t blend;
} cel_polygon;

/* Draws the triangles in their order over black. Right and bottom edges are left out. */
cel_status cel_polygons_draw(const cel_polygon *polygons, size_t count, const cel_vram *vram,
                             int width, int height, cel_arena *arena, cel_rgba *pixels,
                             cel_error *error);

#endif
