/* NFGR, the font of the Pokémon games: a header, 2-bit glyphs, and the width of each. */
#include "base/cursor.h"
#include "nitrogfx/json.h"
#include "nitrogfx/pictures.h"

enum {
    HEADER_SIZE = 16,
    SLOT_SIDE = 16,
    SLOTS_ACROSS = 16,
    PICTURE_WIDTH = SLOTS_ACROSS * SLOT_SIDE,
    TILE_BYTES = 16,
};

typedef struct font {
    size_t count;
    size_t columns, rows; /* of a glyph, in tiles */
} font;

/* Where in the picture the font's tile of that number starts. */
static uint8_t *corner_of(const cel_image *image, const font *shape, size_t number) {
    size_t tiles = shape->columns * shape->rows, glyph = number / tiles, tile = number % tiles;
    size_t y = glyph / SLOTS_ACROSS * SLOT_SIDE + tile / shape->columns * 8;
    size_t x = glyph % SLOTS_ACROSS * SLOT_SIDE + tile % shape->columns * 8;
    return image->indices + y * PICTURE_WIDTH + x;
}

/* A line of a tile is 16 bits, with the leftmost pixel highest. Multiplying moves four at once. */
static void unpack_tile(uint8_t *pixels, const uint8_t *tile) {
    for (size_t at = 0; at < TILE_BYTES; at += 2, pixels += PICTURE_WIDTH)
        for (size_t half = 0; half < 2; half++)
            cel_store32(pixels + 4 * half,
                        (uint32_t)(tile[at + 1 - half] * 0x40100401ull >> 6) & 0x03030303);
}

static void pack_tile(uint8_t *tile, const uint8_t *pixels) {
    for (size_t at = 0; at < TILE_BYTES; at += 2, pixels += PICTURE_WIDTH)
        for (size_t half = 0; half < 2; half++)
            tile[at + 1 - half] = (uint8_t)(cel_load32(pixels + 4 * half) * 0x40100401u >> 24);
}

static size_t glyph_bytes(const font *shape) {
    return shape->count * shape->columns * shape->rows * TILE_BYTES;
}

static size_t picture_height(const font *shape) {
    return (shape->count + SLOTS_ACROSS - 1) / SLOTS_ACROSS * SLOT_SIDE;
}

static cel_status emit_metadata(cel_gfx_job *job, cel_bytes file, cel_bytes widths,
                                cel_error *error) {
    cel_json_writer json = cel_gfx_begin_json(job);
    cel_json_put_int(&json, "maxGlyphWidth", file.data[12]);
    cel_json_put_int(&json, "maxGlyphHeight", file.data[13]);
    cel_json_begin_array(&json, "glyphWidths", CEL_JSON_BLOCK);
    for (size_t i = 0; i < widths.size; i++)
        cel_json_put_int(&json, NULL, widths.data[i]);
    return cel_gfx_emit_json(job, job->flags.metadata, &json, error);
}

cel_status cel_gfx_font_to_png(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    cel_cursor cursor = cel_cursor_at(input, 0);
    cel_bytes header = cel_take(&cursor, HEADER_SIZE);
    CEL_TRY(cel_cursor_check(&cursor, "the font's header", error));
    font shape = {cel_load32(header.data + 8), header.data[14], header.data[15]};
    if (shape.columns - 1 > 1 || shape.rows - 1 > 1)
        return CEL_CORRUPT(error, 14, "expected glyphs of 1 or 2 tiles each way, found %zu x %zu",
                           shape.columns, shape.rows);
    cursor.at = cel_load32(header.data + 4);
    cel_bytes widths = cel_take(&cursor, shape.count);
    CEL_TRY(cel_cursor_check(&cursor, "the glyphs' widths", error));
    cel_image image;
    CEL_TRY(cel_gfx_new_picture(job, PICTURE_WIDTH, picture_height(&shape), 2, &image, error));
    cursor.at = cel_load32(header.data);
    cel_bytes glyphs = cel_take(&cursor, glyph_bytes(&shape));
    CEL_TRY(cel_cursor_check(&cursor, "the glyphs", error));
    for (size_t at = 0; at < glyphs.size; at += TILE_BYTES)
        unpack_tile(corner_of(&image, &shape, at / TILE_BYTES), glyphs.data + at);
    const cel_rgba dark = {0x38, 0x38, 0x38, 255}, white = {255, 255, 255, 255};
    bool inverse = job->flags.subscreen;
    image.palette = (cel_rgba[]){{0x90, 0xC8, 0xFF, 255},
                                 inverse ? white : dark,
                                 {0xD8, 0xD8, 0xD8, 255},
                                 inverse ? dark : white};
    image.color_count = 4;
    image.grey = false;
    CEL_TRY(cel_gfx_emit_png(job, &image, error));
    return emit_metadata(job, input, widths, error);
}

/* Writes the header, and the widths to a writer of their own. */
static cel_status parse_metadata(cel_gfx_job *job, font *shape, cel_writer *file,
                                 cel_writer *widths, cel_error *error) {
    cel_bytes text;
    const cel_json *root;
    CEL_TRY(cel_gfx_read(job, job->flags.metadata, &text, error));
    CEL_TRY(cel_json_load(text, job->arena, &root, error));
    cel_json_object(root, "maxGlyphWidth|maxGlyphHeight|glyphWidths");
    size_t width = (size_t)cel_json_int(cel_json_need(root, "maxGlyphWidth"), 1, SLOT_SIDE, 1);
    size_t height = (size_t)cel_json_int(cel_json_need(root, "maxGlyphHeight"), 1, SLOT_SIDE, 1);
    const cel_json *array = cel_json_need(root, "glyphWidths");
    *shape = (font){cel_json_array(array, 1, UINT16_MAX), (width + 7) / 8, (height + 7) / 8};
    for (size_t i = 0; i < shape->count; i++)
        cel_put_u8(widths, (uint64_t)cel_json_int(&array->items[i], 0, 255, 0));
    cel_put_u32(file, HEADER_SIZE);
    cel_put_u32(file, HEADER_SIZE + glyph_bytes(shape));
    cel_put_u32(file, shape->count);
    cel_put_u32(file, width | height << 8 | shape->columns << 16 | shape->rows << 24);
    return cel_json_status(root);
}

cel_status cel_gfx_png_to_font(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    cel_writer file = cel_writer_in(job->arena), widths = file;
    font shape;
    cel_image image;
    CEL_TRY(cel_error_in(error, job->flags.metadata,
                         parse_metadata(job, &shape, &file, &widths, error)));
    CEL_TRY(cel_gfx_load_png(job, input, 2, &image, error));
    if (image.width != PICTURE_WIDTH || (size_t)image.height < picture_height(&shape))
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the picture is %d x %d pixels, but %zu glyphs need 256 x %zu", image.width,
                        image.height, shape.count, picture_height(&shape));
    for (size_t number = 0; number < glyph_bytes(&shape) / TILE_BYTES; number++) {
        uint8_t tile[TILE_BYTES];
        pack_tile(tile, corner_of(&image, &shape, number));
        cel_put(&file, tile, sizeof tile);
    }
    CEL_TRY(cel_writer_finish(&widths, &input, error));
    cel_put_bytes(&file, input);
    CEL_TRY(cel_writer_finish(&file, &input, error));
    return cel_gfx_finish(job, input, error);
}
