/* A new tile file from a picture. */
#include "edit/piece.h"

#include "base/text.h"

static cel_status make_indexed(const cel_image *picture, const cel_sheet_options *options,
                               cel_arena *arena, cel_image *indexed, cel_error *error) {
    size_t most = options->depth == 4 ? 15 : 255;
    CEL_TRY(cel_image_reduce(picture, (cel_reduce_options){most, true}, arena, indexed, error));
    for (size_t at = 0; options->colors == CEL_COLORS_EXACT && at < cel_image_area(picture); at++) {
        cel_rgba color = cel_image_color(picture, at);
        if (cel_color_is_shown(color) &&
            cel_color_narrow(color) != cel_color_narrow(cel_image_color(indexed, at)))
            return CEL_FAIL(error, CEL_ERROR_REFUSED,
                            "the picture has more than the %zu colours that fit, such as "
                            "#%02X%02X%02X at pixel (%zu, %zu); use fewer, or --colors fit",
                            most, color.r, color.g, color.b, at % (size_t)picture->width,
                            at / (size_t)picture->width);
    }
    return CEL_OK;
}

/* Whether the indices can be the pixel values: they fit, and only index 0 is transparent. */
static bool keeps_indices(const cel_image *picture, unsigned depth) {
    if (!picture->indices)
        return false;
    for (size_t i = 1; i < picture->color_count; i++) {
        bool fits = (depth != 4 || i < 16) && cel_color_is_shown(picture->palette[i]);
        if (!fits && memchr(picture->indices, (int)i, cel_image_area(picture)))
            return false;
    }
    return true;
}

static cel_status make_palette(const cel_image *indexed, unsigned depth, cel_arena *arena,
                               cel_nclr *palette, cel_error *error) {
    *palette = (cel_nclr){.color_count = 1u << depth, .depth = depth};
    CEL_NEW(arena, palette->colors, palette->color_count, error);
    for (size_t i = 0; i < CEL_MIN(indexed->color_count, palette->color_count); i++)
        palette->colors[i] = cel_color_narrow(indexed->palette[i]);
    return CEL_OK;
}

/* Four values below 16, the first in the lowest bits. */
static uint32_t pack_nibbles(const uint8_t *values) {
    uint32_t pairs = cel_load32(values) | cel_load32(values) >> 4;
    return (pairs & 0xFF) | (pairs >> 8 & 0xFF00);
}

static void pack(const cel_image *indexed, const cel_ncgr *tiles, uint8_t *data) {
    const uint8_t *index = indexed->indices;
    cel_texel_layout layout = cel_sheet_layout(tiles, tiles->width, 0);
    for (unsigned y = 0, width = (unsigned)indexed->width; y < (unsigned)indexed->height; y++) {
        uint8_t *row = data + cel_texel_address(&layout, 0, y);
        for (unsigned x = 0; x < width; x += 8, index += 8, row += layout.tile_step) {
            if (layout.depth == 8)
                memcpy(row, index, 8);
            else
                cel_store32(row, pack_nibbles(index) | pack_nibbles(index + 4) << 16);
        }
    }
}

static cel_status make_blank(const cel_image *picture, unsigned depth, bool linear,
                             cel_arena *arena, cel_ncgr *tiles, uint8_t **data, cel_error *error) {
    size_t size = cel_image_area(picture) * depth / 8;
    CEL_NEW(arena, *data, size, error);
    *tiles = (cel_ncgr){.data = {*data, size},
                        .depth = depth,
                        .width = (uint16_t)(picture->width / 8),
                        .height = (uint16_t)(picture->height / 8),
                        .linear = linear};
    return CEL_OK;
}

static cel_status draw_with_palette(const cel_image *picture, const cel_sheet_options *options,
                                    cel_arena *arena, cel_ncgr *tiles, cel_nclr *palette,
                                    cel_error *error) {
    cel_edit_set set = {"", .tiles = tiles, .palette = palette};
    cel_edit edit = {.picture = *picture};
    cel_status status = CEL_ERROR_REFUSED;
    unsigned last = options->depth ? options->depth : options->palette->color_count > 16 ? 8 : 4;
    for (unsigned depth = options->depth ? last : 4; status == CEL_ERROR_REFUSED && depth <= last;
         depth += 4) {
        uint8_t *data;
        cel_edit_options rules = {.colors = depth == last ? options->colors : CEL_COLORS_EXACT};
        *palette = *options->palette;
        CEL_TRY(make_blank(picture, depth, options->linear, arena, tiles, &data, error));
        status = cel_edit_pictures(&set, 1, &edit, 1, &rules, arena, error);
    }
    return status;
}

cel_status cel_sheet_from_image(const cel_image *picture, const cel_sheet_options *options,
                                cel_arena *arena, cel_ncgr *tiles, cel_nclr *palette,
                                cel_error *error) {
    cel_sheet_options chosen = options ? *options : (cel_sheet_options){};
    if (chosen.depth != 0 && chosen.depth != 4 && chosen.depth != 8)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "tiles have 4 or 8 bits per pixel");
    if (picture->width % 8 || picture->height % 8)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the picture is %d x %d pixels, but tiles need multiples of 8; enlarge its "
                        "canvas",
                        picture->width, picture->height);
    if (chosen.palette)
        return draw_with_palette(picture, &chosen, arena, tiles, palette, error);
    cel_image indexed = *picture;
    if (!keeps_indices(picture, chosen.depth))
        CEL_TRY(make_indexed(picture, &chosen, arena, &indexed, error));
    unsigned depth = chosen.depth ? chosen.depth : indexed.color_count > 16 ? 8 : 4;
    uint8_t *data;
    CEL_TRY(make_blank(picture, depth, chosen.linear, arena, tiles, &data, error));
    pack(&indexed, tiles, data);
    return make_palette(&indexed, depth, arena, palette, error);
}
