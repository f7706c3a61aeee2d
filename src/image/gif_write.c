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

/* The first frame's colours are the file's. */
static cel_status open_file(cel_movie_file *file, const cel_image *image, const color_table *table,
                            cel_error *error) {
    if (CEL_MAX(image->width, image->height) > UINT16_MAX)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "a GIF has at most 65535 pixels on a side; write a PNG instead");
    GifFileType *gif = file->gif.handle = EGifOpen(&file->out, on_write, NULL);
    CEL_NEED(gif, error);
    EGifSetGifVersion(gif, true);
    GIF_TRY(EGifPutScreenDesc(gif, image->width, image->height, 8, CEL_MAX(table->transparent, 0),
                              &table->map),
            error);
    if (!file->once) {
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
static cel_rect choose_part(cel_movie_file *file, const cel_movie_step *step) {
    cel_rect part = !step->previous     ? cel_image_rect(step->current)
                    : file->gif.cleared ? cel_image_shown(step->current, NULL)
                                        : cel_image_changes(step->previous, step->current);
    /* Not every viewer clears the screen when a loop starts again. */
    bool followed = step->next || (step->previous && !file->once);
    cel_rect vanishing = followed ? cel_image_shown(step->current, step->next) : (cel_rect){0};
    file->gif.cleared = vanishing.width > 0;
    return cel_rect_or_one_pixel(cel_rect_union(part, vanishing));
}

cel_status cel_gif_add(cel_movie_file *file, const cel_movie_step *step, cel_arena *scratch,
                       cel_error *error) {
    cel_rect part = choose_part(file, step);
    cel_image image;
    CEL_TRY(cel_image_crop(step->current, part, scratch, &image, error));
    if (!step->current->indices)
        CEL_TRY(cel_image_reduce(&image, (cel_reduce_options){0}, scratch, &image, error));
    color_table table;
    make_table(&image, &table);
    for (size_t at = 0, area = cel_image_area(&image); at < area; at++)
        image.indices[at] = table.indices[image.indices[at]];
    if (!step->previous)
        CEL_TRY(open_file(file, &image, &table, error));

    GifFileType *gif = file->gif.handle;
    GraphicsControlBlock control = {file->gif.cleared ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                    step->delay, table.transparent};
    GifByteType extension[4];
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension),
                     extension);
    bool own_colors = step->previous && !step->current->indices;
    GIF_TRY(EGifPutImageDesc(gif, part.x, part.y, part.width, part.height, false,
                             own_colors ? &table.map : NULL),
            error);
    GIF_TRY(EGifPutLine(gif, image.indices, (int)cel_image_area(&image)), error);
    return CEL_OK;
}

void cel_gif_close(cel_movie_file *file) {
    if (file->gif.handle)
        EGifCloseFile(file->gif.handle, NULL);
}
