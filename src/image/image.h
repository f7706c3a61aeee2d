#ifndef CEL_IMAGE_IMAGE_H
#define CEL_IMAGE_IMAGE_H

#include "base/arena.h"

#include <celkit/image.h>
#include <celkit/sprite.h>

/* Refuses an empty picture, and one past the limits. */
cel_status cel_image_check_size(int64_t width, int64_t height, cel_error *error);

/* As cel_png_read, without the pixels and with the palette as it is stored. */
cel_status cel_png_read_header(cel_bytes file, cel_arena *arena, cel_image *image,
                               cel_error *error);

/* Refuses a movie past the limits. */
cel_status cel_movie_check_size(uint64_t frame_count, uint64_t frame_area, cel_error *error);

static inline bool cel_same_rgb(cel_rgba a, cel_rgba b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static inline cel_rect cel_image_rect(const cel_image *image) {
    return (cel_rect){0, 0, image->width, image->height};
}

static inline size_t cel_image_pixel_size(const cel_image *image) {
    return image->indices ? 1 : sizeof(cel_rgba);
}

/* File formats have no empty frames. */
static inline cel_rect cel_rect_or_one_pixel(cel_rect rect) {
    return rect.width ? rect : (cel_rect){0, 0, 1, 1};
}

static inline size_t cel_image_size(const cel_image *image) {
    return cel_image_area(image) * cel_image_pixel_size(image);
}

/* The bytes of the pixel at (x, y), whichever kind it is. */
static inline uint8_t *cel_image_at(const cel_image *image, int x, int y) {
    size_t at = (size_t)y * (size_t)image->width + (size_t)x;
    return image->indices ? image->indices + at : (uint8_t *)(image->pixels + at);
}

/* A picture of the same kind and palette as `model`, with all its bytes zero. */
cel_status cel_image_new_like(const cel_image *model, int width, int height, cel_arena *arena,
                              cel_image *image, cel_error *error);

/* Copies `part` of one picture to (x, y) of another of the same kind. */
void cel_image_copy(const cel_image *from, cel_rect part, cel_image *to, int x, int y);

cel_status cel_image_crop(const cel_image *image, cel_rect part, cel_arena *arena,
                          cel_image *cropped, cel_error *error);

/* The box around the pixels whose bytes differ, in two pictures of one kind and size. */
cel_rect cel_image_changes(const cel_image *before, const cel_image *after);

/* The box around the pixels that `image` shows and `other`, unless it is NULL, does not. */
cel_rect cel_image_shown(const cel_image *image, const cel_image *other);

#endif
