/* Sheets without a description: frames of one size, with a sequence in each row. */
#include "base/text.h"
#include "image/image.h"
#include "interchange/art.h"

/* The width of a row without the blank that ends it. */
static int drawn_width(const cel_image *sheet, int top, int height) {
    int width = 0;
    for (int y = top; y < top + height; y++) {
        size_t line = (size_t)y * (size_t)sheet->width;
        for (int x = sheet->width; x > width; x--)
            if (cel_color_is_shown(cel_image_color(sheet, line + (size_t)x - 1)))
                width = x;
    }
    return width;
}

static cel_status add_frame(cel_artwork_builder *art, const cel_image *sheet, const char *path,
                            cel_rect frame) {
    cel_image image;
    CEL_TRY(cel_image_crop(sheet, frame, art->arena, &image, art->error));
    const char *name = cel_format(art->arena, "%s, frame at (%d, %d)", path, frame.x, frame.y);
    return cel_artwork_add_shown(art, image, name, art->options.ticks);
}

cel_status cel_artwork_add_grid(cel_artwork_builder *art, const cel_image *sheet, const char *path,
                                const char *stem) {
    int width = art->options.frame_width, height = art->options.frame_height;
    if (width < 1 || height < 1 || sheet->width % width || sheet->height % height)
        return CEL_FAIL(art->error, CEL_ERROR_REFUSED,
                        "%d x %d pixels do not divide into frames of %d x %d; correct --frame, or "
                        "export the sheet without margins",
                        sheet->width, sheet->height, width, height);
    bool is_strip = sheet->width == width || sheet->height == height;
    size_t first = art->pictures.count;
    for (int y = 0; y < sheet->height; y += height) {
        int drawn = drawn_width(sheet, y, height);
        if (drawn && (!is_strip || art->pictures.count == first)) {
            const char *name = is_strip ? stem : cel_format(art->arena, "%s_%d", stem, y / height);
            CEL_NEED(name, art->error);
            CEL_TRY(cel_artwork_add_sequence(art, name, CEL_NANR_LOOP));
        }
        for (int x = 0; x < drawn; x += width)
            CEL_TRY(add_frame(art, sheet, path, (cel_rect){x, y, width, height}));
    }
    if (art->pictures.count == first)
        return CEL_FAIL(art->error, CEL_ERROR_REFUSED, "all its frames are blank");
    return CEL_OK;
}
