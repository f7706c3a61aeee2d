/* Screens and tile sheets: grids of 8x8 tiles. */
#include "draw/draw.h"

#include <celkit/limits.h>

typedef uint16_t tile_row __attribute__((vector_size(16)));
typedef uint8_t byte_row __attribute__((vector_size(8)));

static unsigned depth_of(const cel_ncgr *tiles) {
    return tiles->depth == 8 ? 8 : 4;
}

static size_t started_tiles(const cel_ncgr *tiles) {
    size_t tile_bytes = 8 * depth_of(tiles);
    return CEL_MAX(cel_round_up(tiles->data.size, tile_bytes) / tile_bytes, 1);
}

unsigned cel_sheet_width(const cel_ncgr *tiles) {
    size_t count = started_tiles(tiles), most = CEL_LIMIT_PICTURE_SIDE / 8, width = tiles->width;
    if (width && width <= most && count <= width * most)
        return tiles->width;
    /* Square or twice as tall, as lone sprites usually are. */
    for (width = 1; 4 * width * width <= count;)
        width *= 2;
    return (unsigned)width;
}

cel_texel_layout cel_sheet_layout(const cel_ncgr *tiles, unsigned width, size_t tile) {
    unsigned depth = depth_of(tiles), row = width * depth;
    if (!tiles->linear)
        return (cel_texel_layout){tile * depth * 8, depth, depth * 8, row * 8, depth};
    return (cel_texel_layout){tile / width * row * 8 + tile % width * depth, row, depth, row * 8,
                              depth};
}

static tile_row load_row(const uint8_t *at, unsigned depth, bool mirrored) {
    if (depth == 8) {
        uint64_t word;
        memcpy(&word, at, sizeof word);
        return __builtin_convertvector((byte_row)(mirrored ? __builtin_bswap64(word) : word),
                                       tile_row);
    }
    /* Each lane's product has its own nibble on top. */
    uint16_t left = cel_load16(at), right = cel_load16(at + 2);
    if (mirrored)
        return (tile_row){right, right, right, right, left, left, left, left} *
                   (tile_row){1, 16, 256, 4096, 1, 16, 256, 4096} >>
               12;
    return (tile_row){left, left, left, left, right, right, right, right} *
               (tile_row){4096, 256, 16, 1, 4096, 256, 16, 1} >>
           12;
}

/* `entry` gives the flips, and `first_number` is the colour number of value 0. */
static void draw_tile(cel_bytes data, const cel_texel_layout *layout, uint16_t entry,
                      uint16_t first_number, uint16_t *to, size_t stride) {
    uint64_t at = layout->base;
    for (size_t y = 0; y < 8 && at + layout->depth <= data.size; y++, at += layout->row_step) {
        tile_row row = load_row(data.data + at, layout->depth, entry & CEL_NSCR_FLIP_X);
        row += (tile_row)(row != 0) & first_number;
        memcpy(to + (entry & CEL_NSCR_FLIP_Y ? 7 - y : y) * stride, &row, sizeof row);
    }
}

cel_status cel_draw_screen(const cel_graphics *graphics, cel_arena *arena, cel_canvas *canvas,
                           cel_error *error) {
    const cel_nscr *screen = graphics->screen;
    const cel_ncgr *tiles = graphics->tiles;
    unsigned depth = depth_of(tiles), sheet_width = cel_sheet_width(tiles);
    unsigned slot_size = depth == 4 || cel_graphics_extended(graphics) ? 1u << depth : 0;
    cel_rect rect = {0, 0, 8 * CEL_MAX(screen->width, 1), 8 * CEL_MAX(screen->height, 1)};
    CEL_TRY(cel_canvas_new(rect, depth, arena, canvas, error));
    size_t stride = (size_t)rect.width;
    for (size_t y = 0; y < screen->height; y++)
        for (size_t x = 0; x < screen->width; x++) {
            uint16_t entry = screen->entries[y * screen->width + x];
            cel_texel_layout layout = cel_sheet_layout(tiles, sheet_width, entry & CEL_NSCR_TILE);
            draw_tile(tiles->data, &layout, entry,
                      (uint16_t)(cel_attr_get(entry, CEL_NSCR_PALETTE) * slot_size),
                      canvas->pixels + 8 * (y * stride + x), stride);
        }
    return CEL_OK;
}

cel_status cel_draw_tiles(const cel_graphics *graphics, unsigned width, cel_arena *arena,
                          cel_canvas *canvas, cel_error *error) {
    const cel_ncgr *tiles = graphics->tiles;
    width = width ? width : cel_sheet_width(tiles);
    size_t height = (started_tiles(tiles) - 1) / width + 1, stride = 8 * (size_t)width;
    CEL_TRY(cel_image_check_size(8 * (int64_t)width, 8 * (int64_t)height, error));
    CEL_TRY(cel_canvas_new((cel_rect){0, 0, (int)stride, 8 * (int)height}, depth_of(tiles), arena,
                           canvas, error));
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            cel_texel_layout layout = cel_sheet_layout(tiles, width, y * width + x);
            draw_tile(tiles->data, &layout, 0, 0, canvas->pixels + 8 * (y * stride + x), stride);
        }
    return CEL_OK;
}
