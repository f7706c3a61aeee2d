/* Flat textured triangles, as the GPU draws them: no depth buffer, no perspective, no filter. */
#ifndef CEL_PSX_POLYGONS_H
#define CEL_PSX_POLYGONS_H

#include "base/arena.h"
#include "psx/vram.h"

enum {
    CEL_POLYGON_OPAQUE = 4 /* beside the GPU's blend modes 0 to 3 */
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
