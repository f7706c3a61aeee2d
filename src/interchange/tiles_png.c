#include "interchange/tiles_png.h"

#include "image/image.h"
#include "image/png_chunk.h"
#include "nitro/scramble.h"

/*
 * Its body is the data length, the scrambling and its key, the sheet's colours after their count,
 * and then the NCGR without its pixels.
 */
#define HEADER_CHUNK "ncGr"

cel_status cel_tiles_to_png(const cel_ncgr *tiles, const cel_nclr *palette, unsigned width,
                            cel_arena *arena, cel_bytes *png, cel_error *error) {
    cel_graphics graphics = {.tiles = tiles, .palette = palette};
    cel_palette *colors;
    CEL_NEW_RAW(arena, colors, 1, error);
    cel_palette_resolve(&graphics, colors);
    cel_canvas canvas;
    cel_image image;
    cel_bytes plain, header;
    CEL_TRY(cel_draw_tiles(&graphics, width, arena, &canvas, error));
    CEL_TRY(cel_canvas_image(&canvas, colors, arena, &image, error));
    CEL_TRY(cel_png_write(&image, NULL, arena, &plain, error));
    cel_ncgr bare = *tiles;
    bare.data.size = 0;
    bare.quirks.data_length_error = 0;
    CEL_TRY(cel_ncgr_write(&bare, arena, &header, error));

    cel_writer out = cel_writer_in(arena);
    cel_writer_reserve(&out, plain.size + header.size + 2048);
    cel_put(&out, plain.data, plain.size - CEL_PNG_END_SIZE);
    size_t start = cel_png_chunk_begin(&out, HEADER_CHUNK);
    cel_put_u32(&out, tiles->data.size);
    cel_put_u32(&out, tiles->scramble);
    cel_put_u32(&out, tiles->key);
    size_t color_count = CEL_MIN(image.color_count, 1u << tiles->depth);
    cel_put_u32(&out, color_count);
    cel_put(&out, image.palette, color_count * sizeof(cel_rgba));
    cel_put_bytes(&out, header);
    cel_png_chunk_end(&out, start);
    cel_put(&out, plain.data + plain.size - CEL_PNG_END_SIZE, CEL_PNG_END_SIZE);
    return cel_writer_finish(&out, png, error);
}

bool cel_tiles_png_has_header(cel_bytes png) {
    return cel_png_find_chunk(png, HEADER_CHUNK, &(cel_png_chunk){});
}

typedef struct sheet_colors {
    const cel_rgba *items;
    size_t count;
} sheet_colors;

/* Changes nothing when there is no such chunk. The data has a size and no bytes. */
static cel_status read_header(cel_bytes png, cel_arena *arena, cel_ncgr *header,
                              sheet_colors *colors, cel_error *error) {
    cel_png_chunk chunk;
    if (!cel_png_find_chunk(png, HEADER_CHUNK, &chunk))
        return CEL_OK;
    cel_cursor body = cel_cursor_at(chunk.body, 0);
    uint32_t size = cel_take_u32(&body), scramble = cel_take_u32(&body), key = cel_take_u32(&body);
    cel_bytes stored = cel_take(&body, (uint64_t)cel_take_u32(&body) * sizeof(cel_rgba));
    *colors =
        (sheet_colors){(const cel_rgba *)stored.data, CEL_MIN(stored.size / sizeof(cel_rgba), 256)};
    cel_status status =
        cel_ncgr_read(cel_take(&body, cel_cursor_left(&body)), arena, header, error);
    if (status == CEL_ERROR_CORRUPT || scramble > CEL_SCRAMBLE_BACKWARD)
        return CEL_CORRUPT(error, chunk.offset,
                           "the tile file's header in this PNG is damaged; save it again");
    header->data = (cel_bytes){NULL, size};
    header->scramble = (cel_scramble)scramble;
    header->key = key;
    return status;
}

/* Then its indices say more than its colours, of which a palette may hold one twice. */
static bool has_colors_of(const cel_image *picture, const cel_nclr *palette) {
    bool same = picture->indices != NULL;
    for (size_t i = 1; same && i < CEL_MIN(picture->color_count, palette->color_count); i++)
        same = cel_color_narrow(picture->palette[i]) == (palette->colors[i] & 0x7FFF);
    return same;
}

/* The number of a colour, or -1. Of equal colours, `likely` comes first and the transparent one
 * last. */
static int number_of(cel_rgba color, size_t likely, sheet_colors colors) {
    if (!cel_color_is_shown(color))
        return 0;
    if (likely > 0 && likely < colors.count && cel_same_rgb(color, colors.items[likely]))
        return (int)likely;
    for (size_t i = 1; i < colors.count; i++)
        if (cel_same_rgb(color, colors.items[i]))
            return (int)i;
    return cel_same_rgb(color, colors.items[0]) ? 0 : -1;
}

/*
 * Editors reorder a palette or do without one. If the sheet was drawn with all the colours that the
 * picture shows, its pixels get their numbers back.
 */
static cel_status renumber(cel_image *picture, sheet_colors colors, cel_arena *arena,
                           cel_error *error) {
    bool in_order = picture->indices != NULL;
    for (size_t i = 1; in_order && i < CEL_MIN(picture->color_count, colors.count); i++)
        in_order = number_of(picture->palette[i], i, colors) == (int)i;
    if (in_order)
        return CEL_OK;
    cel_image numbered = {
        .width = picture->width, .height = picture->height, .color_count = colors.count};
    CEL_NEW_RAW(arena, numbered.indices, cel_image_area(picture), error);
    CEL_NEED(numbered.palette = cel_duplicate(arena, colors.items, colors.count * sizeof(cel_rgba)),
             error);
    for (size_t at = 0; at < cel_image_area(picture); at++) {
        size_t likely = picture->indices ? picture->indices[at] : at ? numbered.indices[at - 1] : 0;
        int number = number_of(cel_image_color(picture, at), likely, colors);
        if (number < 0)
            return CEL_OK;
        numbered.indices[at] = (uint8_t)number;
    }
    *picture = numbered;
    return CEL_OK;
}

static bool has_numbers(const cel_image *picture, unsigned depth) {
    bool may_exceed = depth == 4 && picture->color_count > 16;
    for (size_t i = 0; picture->indices && may_exceed && i < cel_image_area(picture); i++)
        if (picture->indices[i] > 15)
            return false;
    return picture->indices != NULL;
}

/* A sheet without its chunk or numbers may still be in the greys that it was exported in. */
static cel_status renumber_greys(cel_image *picture, const cel_ncgr *tiles, cel_arena *arena,
                                 cel_error *error) {
    cel_palette *greys;
    CEL_NEW_RAW(arena, greys, 1, error);
    cel_palette_resolve(&(cel_graphics){.tiles = tiles}, greys);
    return renumber(picture, (sheet_colors){greys->colors, 1u << tiles->depth}, arena, error);
}

/* A sheet's last row is filled up, so blank tiles past the original's end are no new data. */
static bool fits_in(const cel_ncgr *drawn, size_t size) {
    size_t row = (size_t)drawn->width * drawn->depth * 8;
    if (size > drawn->data.size || drawn->data.size - size >= row + (size == 0))
        return false;
    for (size_t i = size; i < drawn->data.size; i++)
        if (drawn->data.data[i])
            return false;
    return true;
}

static cel_status merge(const cel_ncgr *drawn, const cel_ncgr *original, cel_ncgr *tiles,
                        cel_error *error) {
    *tiles = *original;
    tiles->data = drawn->data;
    tiles->depth = drawn->depth;
    tiles->linear = drawn->linear;
    if (drawn->depth == original->depth && fits_in(drawn, original->data.size)) {
        tiles->data.size = original->data.size;
    } else if (original->width != 0) {
        tiles->width = tiles->position.width = drawn->width;
        tiles->height = tiles->position.height = drawn->height;
    }
    if (tiles->scramble != CEL_SCRAMBLE_NONE && cel_scramble_key(tiles->data, tiles->scramble) != 0)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "a scrambled picture keeps its key in its %s pixels, so the game needs %u "
                        "of them to stay transparent",
                        tiles->scramble == CEL_SCRAMBLE_FORWARD ? "first" : "last",
                        16 / tiles->depth);
    return CEL_OK;
}

static cel_status from_picture(cel_bytes png, cel_image picture, const cel_ncgr *base,
                               cel_sheet_options options, cel_arena *arena, cel_ncgr *tiles,
                               cel_error *error) {
    cel_ncgr original = {}, drawn;
    sheet_colors colors = {};
    cel_nclr palette;
    CEL_TRY(read_header(png, arena, &original, &colors, error));
    original = base ? *base : original;
    if (!options.palette && colors.count > 0)
        CEL_TRY(renumber(&picture, colors, arena, error));
    else if (!options.palette && base && !has_numbers(&picture, base->depth))
        CEL_TRY(renumber_greys(&picture, base, arena, error));
    if (options.palette && has_colors_of(&picture, options.palette))
        options.palette = NULL;
    if (original.depth == 0)
        return cel_sheet_from_image(&picture, &options, arena, tiles, &palette, error);
    options.depth = options.depth ? options.depth : original.depth;
    options.linear |= original.linear;
    if (!options.palette && !has_numbers(&picture, options.depth))
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the picture is not indexed with at most %u colours, so its pixels have no "
                        "numbers; give the --palette that it was drawn with",
                        1u << options.depth);
    CEL_TRY(cel_sheet_from_image(&picture, &options, arena, &drawn, &palette, error));
    return merge(&drawn, &original, tiles, error);
}

cel_status cel_tiles_from_png(cel_bytes png, const cel_ncgr *base, cel_sheet_options options,
                              cel_arena *arena, cel_ncgr *tiles, cel_error *error) {
    cel_arena scratch = {.limit = arena->limit};
    cel_image picture;
    cel_status status = cel_png_read(png, &scratch, &picture, error);
    if (status == CEL_OK)
        status = from_picture(png, picture, base, options, arena, tiles, error);
    cel_arena_free(&scratch);
    return status;
}
