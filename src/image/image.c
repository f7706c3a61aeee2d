#include "image/image.h"

#include <celkit/limits.h>

cel_status cel_image_check_size(int64_t width, int64_t height, cel_error *error) {
    if (width < 1 || height < 1)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a picture of %lld x %lld pixels is empty",
                        (long long)width, (long long)height);
    if (CEL_MAX(width, height) > CEL_LIMIT_PICTURE_SIDE ||
        width * height > CEL_LIMIT_PICTURE_PIXELS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "a picture of %lld x %lld pixels is past the limit of %u on a side and %u "
                        "in all",
                        (long long)width, (long long)height, CEL_LIMIT_PICTURE_SIDE,
                        CEL_LIMIT_PICTURE_PIXELS);
    return CEL_OK;
}

cel_status cel_movie_check_size(uint64_t frame_count, uint64_t frame_area, cel_error *error) {
    if (frame_count > CEL_LIMIT_ANIMATION_FRAMES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "the animation is past the limit of %u frames",
                        CEL_LIMIT_ANIMATION_FRAMES);
    if (frame_count * frame_area > CEL_LIMIT_ANIMATION_PIXELS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "%llu frames of %llu pixels are past an animation's limit of %u pixels",
                        (unsigned long long)frame_count, (unsigned long long)frame_area,
                        CEL_LIMIT_ANIMATION_PIXELS);
    return CEL_OK;
}

cel_status cel_image_new_like(const cel_image *model, int width, int height, cel_arena *arena,
                              cel_image *image, cel_error *error) {
    CEL_TRY(cel_image_check_size(width, height, error));
    *image = *model;
    image->width = width;
    image->height = height;
    if (image->indices)
        CEL_NEW(arena, image->indices, cel_image_area(image), error);
    else
        CEL_NEW(arena, image->pixels, cel_image_area(image), error);
    return CEL_OK;
}

cel_status cel_image_new(int width, int height, cel_arena *arena, cel_image *image,
                         cel_error *error) {
    return cel_image_new_like(&(cel_image){}, width, height, arena, image, error);
}

cel_status cel_image_to_rgba(const cel_image *image, cel_arena *arena, cel_image *rgba,
                             cel_error *error) {
    cel_image wide = *image;
    if (image->indices) {
        CEL_TRY(cel_image_new(image->width, image->height, arena, &wide, error));
        for (size_t at = 0, area = cel_image_area(image); at < area; at++)
            wide.pixels[at] = image->palette[image->indices[at]];
    }
    *rgba = wide;
    return CEL_OK;
}

void cel_image_copy(const cel_image *from, cel_rect part, cel_image *to, int x, int y) {
    size_t size = (size_t)part.width * cel_image_pixel_size(from);
    for (int row = 0; row < part.height; row++)
        memcpy(cel_image_at(to, x, y + row), cel_image_at(from, part.x, part.y + row), size);
}

cel_status cel_image_crop(const cel_image *image, cel_rect part, cel_arena *arena,
                          cel_image *cropped, cel_error *error) {
    CEL_TRY(cel_image_new_like(image, part.width, part.height, arena, cropped, error));
    cel_image_copy(image, part, cropped, 0, 0);
    return CEL_OK;
}

cel_rect cel_image_changes(const cel_image *before, const cel_image *after) {
    size_t unit = cel_image_pixel_size(after), size = (size_t)after->width * unit;
    size_t left = size, right = 0;
    int top = -1, bottom = 0;
    for (int y = 0; y < after->height; y++) {
        const uint8_t *old = cel_image_at(before, 0, y), *new = cel_image_at(after, 0, y);
        if (memcmp(old, new, size) == 0)
            continue;
        top = top < 0 ? y : top;
        bottom = y + 1;
        if (memcmp(old, new, left) != 0)
            for (left = 0; old[left] == new[left];)
                left++;
        if (memcmp(old + right, new + right, size - right) != 0)
            for (right = size; old[right - 1] == new[right - 1];)
                right--;
    }
    if (top < 0)
        return (cel_rect){};
    int x = (int)(left / unit);
    return (cel_rect){x, top, (int)((right + unit - 1) / unit) - x, bottom - top};
}

static bool shows_alone(const cel_image *image, const cel_image *other, size_t at) {
    return cel_color_is_shown(cel_image_color(image, at)) &&
           !(other && cel_color_is_shown(cel_image_color(other, at)));
}

cel_rect cel_image_shown(const cel_image *image, const cel_image *other) {
    cel_rect box = {};
    for (int y = 0; y < image->height; y++) {
        size_t row = (size_t)y * (size_t)image->width;
        int left = 0, right = image->width;
        while (left < right && !shows_alone(image, other, row + (size_t)left))
            left++;
        while (left < right && !shows_alone(image, other, row + (size_t)right - 1))
            right--;
        box = cel_rect_union(box, (cel_rect){left, y, right - left, 1});
    }
    return box;
}
