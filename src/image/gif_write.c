#include "image/movie.h"

#include <gif_lib.h>

/* With a sound picture, giflib fails only when it or the output has no memory. */
#define GIF_TRY(call, error) CEL_NEED((call) == GIF_OK, error)

typedef struct color_table {
    GifColorType colors[256];
    ColorMapObject map;
    int transparent;      /* or NO_TRANSPARENT_COLOR */
    uint8_t indices[256]; /* GIF has one transparent index; all others become that one */
} color_table;

static void make_table(const cel_image *image, color_table *table) {
    *table =
        (color_table){.map = {2, 1, false, table->colors}, .transparent = NO_TRANSPARENT_COLOR};
    for (; (size_t)table->map.ColorCount < image->color_count; table->map.BitsPerPixel++)
        table->map.ColorCount *= 2;
    for (int i = 0; i < (int)image->color_count; i++) {
        cel_rgba color = image->palette[i];
        table->colors[i] = (GifColorType){color.r, color.g, color.b};
        if (!cel_color_is_shown(color) && table->transparent == NO_TRANSPARENT_COLOR)
            table->transparent = i;
        table->indices[i] = (uint8_t)(cel_color_is_shown(color) ? i : table->transparent);
    }
}

static int on_write(GifFileType *gif, const GifByteType *bytes, int size) {
    cel_writer *out = gif->UserData;
    cel_put(out, bytes, (size_t)size);
    return out->failed ? 0 : size;
}

static cel_status put_header(GifFileType *gif, const cel_image *image, const color_table *table,
                             bool once, cel_error *error) {
    if (CEL_MAX(image->width, image->height) > UINT16_MAX)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "a GIF has at most 65535 pixels on a side; write a PNG instead");
    EGifSetGifVersion(gif, true);
    GIF_TRY(EGifPutScreenDesc(gif, image->width, image->height, 8, CEL_MAX(table->transparent, 0),
                              &table->map),
            error);
    if (!once) {
        static const uint8_t forever[] = {1, 0, 0};
        EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
        EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0");
        EGifPutExtensionBlock(gif, sizeof forever, forever);
        EGifPutExtensionTrailer(gif);
    }
    return CEL_OK;
}

/*
 * A GIF frame cannot make a pixel transparent. Where the next frame needs that, this one covers
 * those pixels and is cleared afterwards, and the next one draws all that it shows.
 */
cel_rect cel_gif_part(const cel_movie_step *step, bool once, bool *is_cleared) {
    cel_rect part = !step->previous ? cel_image_rect(step->current)
                    : *is_cleared   ? cel_image_shown(step->current, NULL)
                                    : cel_image_changes(step->previous, step->current);
    /* Not every viewer clears the screen when a loop starts again. */
    bool followed = step->next || (step->previous && !once);
    cel_rect vanishing = followed ? cel_image_shown(step->current, step->next) : (cel_rect){};
    *is_cleared = vanishing.width > 0;
    return cel_rect_or_one_pixel(cel_rect_union(part, vanishing));
}

/* The first frame's colours are the file's. */
static cel_status put_frame(GifFileType *gif, const cel_movie_piece *piece, cel_image image,
                            cel_error *error) {
    color_table table;
    make_table(&image, &table);
    for (size_t at = 0, area = cel_image_area(&image); at < area; at++)
        image.indices[at] = table.indices[image.indices[at]];
    cel_writer *out = gif->UserData;
    size_t start = out->size;
    CEL_TRY(put_header(gif, &image, &table, piece->once, error));
    if (piece->number > 0)
        out->size = start;

    GraphicsControlBlock control = {piece->is_cleared ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                    piece->delay, table.transparent};
    GifByteType extension[4];
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension),
                     extension);
    bool own_colors = piece->number > 0 && !piece->image.indices;
    cel_rect part = piece->part;
    GIF_TRY(EGifPutImageDesc(gif, part.x, part.y, part.width, part.height, false,
                             own_colors ? &table.map : NULL),
            error);
    GIF_TRY(EGifPutLine(gif, image.indices, (int)cel_image_area(&image)), error);
    return CEL_OK;
}

/* giflib writes only whole files, so each piece is one, less the header or the end. */
cel_status cel_gif_put(const cel_movie_piece *piece, cel_writer *out, cel_error *error) {
    cel_image image = piece->image;
    if (!image.indices)
        CEL_TRY(cel_image_reduce(&piece->image, (cel_reduce_options){}, out->arena, &image, error));
    GifFileType *gif = EGifOpen(out, on_write, NULL);
    CEL_NEED(gif, error);
    cel_status status = put_frame(gif, piece, image, error);
    size_t end = out->size;
    EGifCloseFile(gif, NULL);
    if (!piece->is_last)
        out->size = end;
    return status;
}
