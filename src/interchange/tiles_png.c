#include "interchange/tiles_png.h"

#include "image/png_chunk.h"
#include "nitro/scramble.h"

/* Its body is the data length, the scrambling and its key, then the NCGR without its pixels. */
#define HEADER_CHUNK "ncGr"

enum {
    END_CHUNK_SIZE = 12
};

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
    cel_writer_reserve(&out, plain.size + header.size + 32);
    cel_put(&out, plain.data, plain.size - END_CHUNK_SIZE);
    size_t start = cel_png_chunk_begin(&out, HEADER_CHUNK);
    cel_put_u32(&out, tiles->data.size);
    cel_put_u32(&out, tiles->scramble);
    cel_put_u32(&out, tiles->key);
    cel_put_bytes(&out, header);
    cel_png_chunk_end(&out, start);
    cel_put(&out, plain.data + plain.size - END_CHUNK_SIZE, END_CHUNK_SIZE);
    return cel_writer_finish(&out, png, error);
}

static bool find_header(cel_bytes png, cel_png_chunk *chunk) {
    cel_cursor cursor = cel_cursor_at(png, CEL_PNG_SIGNATURE_SIZE);
    while (cel_png_take_chunk(&cursor, chunk, NULL) == CEL_OK && !cel_png_chunk_is(chunk, "IEND"))
        if (cel_png_chunk_is(chunk, HEADER_CHUNK))
            return true;
    return false;
}

bool cel_tiles_png_has_header(cel_bytes png) {
    return find_header(png, &(cel_png_chunk){0});
}

/* Leaves `header->depth` 0 when there is no such chunk. The data has a size and no bytes. */
static cel_status read_header(cel_bytes png, cel_arena *arena, cel_ncgr *header, cel_error *error) {
    cel_png_chunk chunk;
    if (!find_header(png, &chunk))
        return CEL_OK;
    cel_cursor body = cel_cursor_at(chunk.body, 0);
    uint32_t size = cel_take_u32(&body), scramble = cel_take_u32(&body), key = cel_take_u32(&body);
    cel_status status =
        cel_ncgr_read(cel_take(&body, cel_cursor_left(&body)), arena, header, error);
    if (status == CEL_ERROR_CORRUPT || scramble > CEL_SCRAMBLE_BACKWARD)
        return CEL_CORRUPT(error, chunk.offset,
                           "the tile file's header in this PNG is damaged; give --base");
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

cel_status cel_tiles_from_png(cel_bytes png, const cel_ncgr *base, cel_sheet_options options,
                              cel_arena *arena, cel_ncgr *tiles, cel_error *error) {
    cel_image picture;
    cel_ncgr original = base ? *base : (cel_ncgr){0}, drawn;
    cel_nclr palette;
    CEL_TRY(cel_png_read(png, arena, &picture, error));
    if (!base)
        CEL_TRY(read_header(png, arena, &original, error));
    if (options.palette && has_colors_of(&picture, options.palette))
        options.palette = NULL;
    if (original.depth == 0)
        return cel_sheet_from_image(&picture, &options, arena, tiles, &palette, error);
    options.depth = options.depth ? options.depth : original.depth;
    options.linear |= original.linear;
    bool numbered = picture.indices != NULL;
    bool may_exceed = options.depth == 4 && picture.color_count > 16;
    for (size_t i = 0; numbered && may_exceed && i < cel_image_area(&picture); i++)
        numbered = picture.indices[i] < 16;
    if (!options.palette && !numbered)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the picture is not indexed with at most %u colours, so its pixels have no "
                        "numbers; give the --palette that it was drawn with",
                        1u << options.depth);
    CEL_TRY(cel_sheet_from_image(&picture, &options, arena, &drawn, &palette, error));
    return merge(&drawn, &original, tiles, error);
}
