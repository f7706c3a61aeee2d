/*
 * The result is that of painting back to front, but each line is drawn front to back: a pixel is
 * textured only until something opaque covers it, and what blends is applied at the end.
 */
#include "psx/polygons.h"

#define X_ONE ((int64_t)1 << 32)
constexpr double UV_ONE = 65536.0;

typedef struct edge {
    int64_t x, step; /* x on line 0 */
} edge;

/* A texture coordinate as a plane over the screen. */
typedef struct slope {
    int64_t origin, per_x, per_y;
} slope;

typedef struct triangle {
    int top, middle, bottom;
    bool tinted;
    edge whole, upper, lower;
    slope u, v;
    const cel_polygon *polygon;
} triangle;

typedef struct fragment {
    uint16_t x, color;
    uint8_t blend;
} fragment;

typedef struct line {
    int y, width, open_count;
    uint64_t *open; /* a bit for each pixel that nothing opaque covers yet */
    uint16_t *colors;
    fragment *fragments;
    size_t fragment_count, fragment_capacity;
} line;

static edge edge_between(cel_polygon_corner from, cel_polygon_corner to) {
    int64_t lines = CEL_MAX(to.y - from.y, 1), run = (to.x - from.x) * X_ONE;
    /* Rounded down, so that rounding x up is exact. */
    int64_t step = run / lines - (run % lines < 0);
    return (edge){from.x * X_ONE - step * from.y + X_ONE - 1, step};
}

static int edge_at(edge side, int y) {
    return (int)((side.x + side.step * y) >> 32);
}

static slope slope_of(const cel_polygon_corner at[3], double area, float first, float second,
                      float third) {
    double rise1 = (second - first) * UV_ONE / area, rise2 = (third - first) * UV_ONE / area;
    slope plane = {.per_x = (int64_t)(rise1 * (at[2].y - at[0].y) - rise2 * (at[1].y - at[0].y)),
                   .per_y = (int64_t)(rise2 * (at[1].x - at[0].x) - rise1 * (at[2].x - at[0].x))};
    plane.origin =
        (int64_t)((first + 0.5) * UV_ONE) - plane.per_x * at[0].x - plane.per_y * at[0].y;
    return plane;
}

static bool set_up(const cel_polygon *polygon, triangle *ready) {
    cel_polygon_corner at[3];
    memcpy(at, polygon->corners, sizeof at);
    for (int pass = 0; pass < 3; pass++) {
        cel_polygon_corner *pair = at + pass % 2, first = pair[0];
        if (first.y > pair[1].y) {
            pair[0] = pair[1];
            pair[1] = first;
        }
    }
    double area = (double)(at[1].x - at[0].x) * (at[2].y - at[0].y) -
                  (double)(at[2].x - at[0].x) * (at[1].y - at[0].y);
    if (area == 0)
        return false;
    const uint8_t *tint = polygon->tint;
    *ready = (triangle){.top = at[0].y,
                        .middle = at[1].y,
                        .bottom = at[2].y,
                        .tinted = tint[0] != CEL_NEUTRAL_TINT || tint[1] != CEL_NEUTRAL_TINT ||
                                  tint[2] != CEL_NEUTRAL_TINT,
                        .whole = edge_between(at[0], at[2]),
                        .upper = edge_between(at[0], at[1]),
                        .lower = edge_between(at[1], at[2]),
                        .u = slope_of(at, area, at[0].u, at[1].u, at[2].u),
                        .v = slope_of(at, area, at[0].v, at[1].v, at[2].v),
                        .polygon = polygon};
    return true;
}

static uint16_t tinted(unsigned texel, const uint8_t tint[3]) {
    unsigned red = (texel & 31) * tint[0] / CEL_NEUTRAL_TINT;
    unsigned green = (texel >> 5 & 31) * tint[1] / CEL_NEUTRAL_TINT;
    unsigned blue = (texel >> 10 & 31) * tint[2] / CEL_NEUTRAL_TINT;
    return (uint16_t)(CEL_MIN(red, 31) | CEL_MIN(green, 31) << 5 | CEL_MIN(blue, 31) << 10);
}

static uint16_t blended(uint16_t behind, uint16_t front, unsigned mode) {
    int color = 0;
    for (int shift = 0; shift < 15; shift += 5) {
        int b = behind >> shift & 31, f = front >> shift & 31;
        int sum = mode == CEL_BLEND_AVERAGE    ? (b + f) / 2
                  : mode == CEL_BLEND_ADD      ? b + f
                  : mode == CEL_BLEND_SUBTRACT ? b - f
                                               : b + f / 4;
        color |= CEL_CLAMP(sum, 0, 31) << shift;
    }
    return (uint16_t)color;
}

/* Textures the pixels of `pending`, which lie in the 64 of open[word]. */
CEL_INLINE void shade(const triangle *shape, cel_page page, const cel_vram *vram, int word,
                      uint64_t pending, line *row) {
    const cel_polygon *polygon = shape->polygon;
    int64_t u = shape->u.origin + shape->u.per_y * row->y, u_step = shape->u.per_x;
    int64_t v = shape->v.origin + shape->v.per_y * row->y, v_step = shape->v.per_x;
    unsigned blends = polygon->blend == CEL_BLEND_NONE ? 0 : CEL_TEXEL_BLENDS;
    uint64_t covered = 0;
    int covered_count = 0;
    for (; pending; pending &= pending - 1) {
        int x = word * 64 + __builtin_ctzll(pending);
        uint16_t texel = cel_page_texel(vram, page, (uint8_t)((u + u_step * x) >> 16),
                                        (uint8_t)((v + v_step * x) >> 16));
        if (texel == 0)
            continue;
        uint16_t color = shape->tinted ? tinted(texel, polygon->tint) : texel;
        if (texel & blends) {
            row->fragments[row->fragment_count++] = (fragment){(uint16_t)x, color, polygon->blend};
        } else {
            row->colors[x] = color;
            covered |= pending & (0 - pending);
            covered_count++;
        }
    }
    row->open[word] ^= covered;
    row->open_count -= covered_count;
}

static void draw_span(const triangle *shape, const cel_vram *vram, line *row) {
    int one = edge_at(shape->whole, row->y);
    int other = edge_at(row->y < shape->middle ? shape->upper : shape->lower, row->y);
    int left = CEL_MAX(CEL_MIN(one, other), 0), right = CEL_MIN(CEL_MAX(one, other), row->width);
    for (int word = left / 64; left < right; left = ++word * 64) {
        uint64_t pending = row->open[word] & UINT64_MAX << left % 64;
        if (right - word * 64 < 64)
            pending &= ~(UINT64_MAX << right % 64);
        if (!pending)
            continue;
        cel_page page = shape->polygon->page;
        /* The game's textures are 8-bit, and a constant lets the compiler specialise for that. */
        if (page.packing == 1)
            shade(shape, (cel_page){page.x, page.y, 1, page.palette_x, page.palette_y}, vram, word,
                  pending, row);
        else
            shade(shape, page, vram, word, pending, row);
    }
}

static cel_status draw_line(const triangle *const *shapes, size_t count, const cel_vram *vram,
                            cel_arena *arena, line *row, cel_error *error) {
    size_t width = (size_t)row->width;
    memset(row->open, 0xFF, cel_round_up(width, 64) / 8);
    memset(row->colors, 0, width * sizeof *row->colors);
    row->open_count = row->width;
    for (size_t i = 0; i < count && row->open_count > 0; i++) {
        if (row->y < shapes[i]->top || row->y >= shapes[i]->bottom)
            continue;
        if (row->fragment_count + width > row->fragment_capacity)
            CEL_RESERVE(arena, row->fragments, row->fragment_capacity, row->fragment_count + width,
                        error);
        draw_span(shapes[i], vram, row);
    }
    while (row->fragment_count > 0) {
        fragment front = row->fragments[--row->fragment_count];
        row->colors[front.x] = blended(row->colors[front.x], front.color, front.blend);
    }
    return CEL_OK;
}

static void widen(const uint16_t *restrict colors, size_t count, cel_rgba *restrict pixels) {
    for (size_t x = 0; x < count; x++)
        pixels[x] = cel_color_widen(colors[x]);
}

cel_status cel_polygons_draw(const cel_polygon *polygons, size_t count, const cel_vram *vram,
                             int width, int height, cel_arena *arena, cel_rgba *pixels,
                             cel_error *error) {
    enum {
        BAND_LINES = 16
    };
    triangle *shapes;
    const triangle **band;
    line row = {.width = width};
    CEL_NEW_RAW(arena, shapes, count, error);
    CEL_NEW_RAW(arena, band, count, error);
    CEL_NEW_RAW(arena, row.open, (size_t)width / 64 + 1, error);
    CEL_NEW_RAW(arena, row.colors, (size_t)width, error);
    size_t shape_count = 0, band_count = 0;
    while (count-- > 0)
        shape_count += set_up(&polygons[count], &shapes[shape_count]);
    for (row.y = 0; row.y < height; row.y++, pixels += width) {
        if (row.y % BAND_LINES == 0) {
            band_count = 0;
            for (size_t i = 0; i < shape_count; i++) {
                band[band_count] = &shapes[i];
                band_count += shapes[i].top < row.y + BAND_LINES && shapes[i].bottom > row.y;
            }
        }
        CEL_TRY(draw_line(band, band_count, vram, arena, &row, error));
        widen(row.colors, (size_t)width, pixels);
    }
    return CEL_OK;
}
