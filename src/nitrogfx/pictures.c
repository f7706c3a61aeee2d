#include "nitrogfx/pictures.h"

#include "image/image.h"
#include "image/packed.h"

/* Gives each pixel the index of its colour in -palette. */
static cel_status match_colors(cel_gfx_job *job, unsigned depth, cel_image *image,
                               cel_error *error) {
    cel_rgba colors[256];
    size_t count, area = cel_image_area(image);
    CEL_TRY(cel_gfx_load_palette(job, false, colors, &count, error));
    count = CEL_MIN(count, (size_t)1 << depth);
    uint16_t *numbers; /* one more than the index, by 15-bit colour */
    uint8_t *indices;
    CEL_NEW(job->arena, numbers, 0x8000, error);
    CEL_NEW_RAW(job->arena, indices, area, error);
    for (size_t i = count; i > 0; i--) {
        uint16_t *number = &numbers[cel_color_narrow(colors[i - 1])];
        /* Where the picture marks what is transparent, shown pixels avoid index 0. */
        if (i > 1 || !*number || image->lacks_alpha)
            *number = (uint16_t)i;
    }
    for (size_t at = 0; at < area; at++) {
        cel_rgba color = cel_image_color(image, at);
        uint16_t narrow = cel_color_narrow(color);
        size_t own = image->indices ? image->indices[at] : count;
        if (!cel_color_is_shown(color))
            indices[at] = 0;
        else if (own < count && cel_color_narrow(colors[own]) == narrow)
            indices[at] = (uint8_t)own;
        else if (numbers[narrow])
            indices[at] = (uint8_t)(numbers[narrow] - 1);
        else
            return CEL_FAIL(error, CEL_ERROR_REFUSED,
                            "pixel (%zu, %zu) has the colour #%02X%02X%02X, which is not among the "
                            "%zu of %s",
                            at % (size_t)image->width, at / (size_t)image->width, color.r, color.g,
                            color.b, count, job->flags.palette);
    }
    *image = (cel_image){image->width, image->height, indices, .depth = depth};
    return CEL_OK;
}

/* Editors save a grey picture of few levels with 8 bits, spreading the levels evenly. */
static void narrow_grey(cel_image *image, unsigned depth) {
    unsigned step = 255 / ((1u << depth) - 1);
    size_t area = cel_image_area(image);
    for (size_t at = 0; at < area; at++)
        if (image->indices[at] % step)
            return;
    for (size_t at = 0; at < area; at++)
        image->indices[at] = (uint8_t)(image->indices[at] / step);
}

cel_status cel_gfx_load_png(cel_gfx_job *job, cel_bytes file, unsigned depth, cel_image *image,
                            cel_error *error) {
    CEL_TRY(cel_png_read(file, job->arena, image, error));
    if (job->flags.palette)
        return match_colors(job, job->flags.to_4bpp ? 8 : depth, image, error);
    if (!image->indices)
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                        "expected an indexed or greyscale PNG; save it as one%s",
                        job->groups & GFX_FONT ? "" : ", or name its colours with -palette FILE");
    if (image->depth <= depth)
        return CEL_OK;
    if (image->grey && image->depth == 8)
        narrow_grey(image, depth);
    for (size_t at = 0, area = cel_image_area(image); at < area; at++)
        if (image->indices[at] >> depth)
            return CEL_FAIL(error, CEL_ERROR_REFUSED,
                            "pixel (%zu, %zu) has index %u, but %u bits hold at most %u%s",
                            at % (size_t)image->width, at / (size_t)image->width,
                            image->indices[at], depth, (1u << depth) - 1,
                            job->groups & GFX_NCGR_OUT ? "; add -bitdepth 8 or -convertTo4Bpp"
                                                       : "");
    return CEL_OK;
}

cel_status cel_gfx_new_picture(cel_gfx_job *job, size_t width, size_t height, unsigned depth,
                               cel_image *image, cel_error *error) {
    if (width == 0 || height == 0)
        return CEL_FAIL(error, CEL_ERROR_REFUSED, "there are no pixels to make a picture of");
    CEL_TRY(cel_image_check_size((int64_t)width, (int64_t)height, error));
    *image = (cel_image){(int)width, (int)height, .depth = depth, .grey = true};
    CEL_NEW(job->arena, image->indices, width * height, error);
    return CEL_OK;
}

cel_status cel_gfx_emit_png(cel_gfx_job *job, const cel_image *image, cel_error *error) {
    cel_bytes file;
    CEL_TRY(cel_png_write(image, NULL, job->arena, &file, error));
    return cel_gfx_finish(job, file, error);
}

cel_status cel_gfx_unpack(cel_gfx_job *job, cel_bytes data, unsigned depth, cel_gfx_pixels *pixels,
                          cel_error *error) {
    pixels->count = data.size * (8 / depth);
    CEL_NEW_RAW(job->arena, pixels->data, pixels->count, error);
    cel_unpack_indices(pixels->data, data.data, pixels->count, depth, CEL_LOW_FIRST);
    return CEL_OK;
}

cel_status cel_gfx_pack(cel_gfx_job *job, cel_gfx_pixels pixels, unsigned depth, cel_bytes *data,
                        cel_error *error) {
    *data = (cel_bytes){pixels.data, pixels.count / (8 / depth)};
    if (depth == 8)
        return CEL_OK;
    uint8_t *packed;
    CEL_NEW_RAW(job->arena, packed, data->size, error);
    cel_pack_indices(packed, pixels.data, data->size * (8 / depth), depth, CEL_LOW_FIRST);
    data->data = packed;
    return CEL_OK;
}

void cel_gfx_move_tiles(cel_image *image, cel_gfx_block block, cel_gfx_pixels tiles,
                        bool into_picture) {
    size_t width = (size_t)image->width, left = 0, top = 0, column = 0, row = 0;
    for (size_t at = 0; at + GFX_TILE_PIXELS <= tiles.count; at += GFX_TILE_PIXELS) {
        uint8_t *corner = image->indices + 8 * ((top + row) * width + left + column);
        for (size_t y = 0; y < 8; y++) {
            uint8_t *in_tile = tiles.data + at + 8 * y, *in_picture = corner + y * width;
            memcpy(into_picture ? in_picture : in_tile, into_picture ? in_tile : in_picture, 8);
        }
        if (++column < block.columns)
            continue;
        column = 0;
        if (++row < block.rows)
            continue;
        row = 0;
        left += block.columns;
        if (8 * left == width) {
            left = 0;
            top += block.rows;
        }
    }
}
