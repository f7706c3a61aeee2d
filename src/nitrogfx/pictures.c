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

cel_bytes cel_gfx_pack(cel_gfx_pixels pixels, unsigned depth) {
    uint8_t piece[1024];
    size_t per_byte = 8 / depth, size = pixels.count / per_byte;
    for (size_t at = 0; depth < 8 && at < size; at += sizeof piece) {
        size_t count = CEL_MIN(sizeof piece, size - at);
        cel_pack_indices(piece, pixels.data + at * per_byte, count * per_byte, depth,
                         CEL_LOW_FIRST);
        memcpy(pixels.data + at, piece, count);
    }
    return (cel_bytes){pixels.data, size};
}

static inline void move_tile(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step) {
#pragma GCC unroll 8
    for (size_t y = 0; y < 8; y++)
        memcpy(to + y * to_step, from + y * from_step, 8);
}

/* A row of blocks takes the same bytes as a picture and as tiles. */
static void move_band(uint8_t *to, const uint8_t *from, size_t width, cel_gfx_block block,
                      bool into_picture) {
    size_t tile = 0;
    for (size_t left = 0; left < width; left += 8 * block.columns)
        for (size_t y = 0; y < 8 * block.rows; y += 8)
            for (size_t x = left; x < left + 8 * block.columns; x += 8, tile += GFX_TILE_PIXELS) {
                if (into_picture)
                    move_tile(to + y * width + x, width, from + tile, 8);
                else
                    move_tile(to + tile, 8, from + y * width + x, width);
            }
}

cel_status cel_gfx_reorder(cel_gfx_job *job, cel_image *image, cel_gfx_block block,
                           bool into_picture, cel_error *error) {
    size_t width = (size_t)image->width, band = width * 8 * block.rows;
    uint8_t *copy;
    CEL_NEW_RAW(job->arena, copy, band, error);
    for (size_t at = 0; at < cel_image_area(image); at += band)
        move_band(image->indices + at, memcpy(copy, image->indices + at, band), width, block,
                  into_picture);
    return CEL_OK;
}
