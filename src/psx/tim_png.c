/* TIM pictures to PNG and back. */
#include "base/text.h"
#include "image/image.h"
#include "image/png_attachment.h"
#include "psx/palette.h"
#include "psx/vram.h"

/* A TIM of mixed depth is shown as the halfwords that it is. */
static size_t bits_of(const cel_tim *tim) {
    static const uint8_t bits[CEL_TIM_DEPTH + 1] = {4, 8, 16, 24, 16, 16, 16, 16};
    return bits[tim->flags & CEL_TIM_DEPTH];
}

int cel_tim_width(const cel_tim *tim) {
    return tim->pixels.rect.width * 16 / (int)bits_of(tim);
}

static size_t palette_size(const cel_tim *tim) {
    return CEL_MIN(tim->palette.data.size / 2, (size_t)1 << CEL_MIN(bits_of(tim), 8));
}

/* Where pixel number `at` begins, in bits. Rows of 24-bit pixels may end in a spare byte. */
static uint64_t bit_offset(const cel_tim *tim, size_t at) {
    size_t width = (size_t)cel_tim_width(tim);
    if (bits_of(tim) != 24)
        return (uint64_t)at * bits_of(tim);
    return (uint64_t)(at / width) * (size_t)tim->pixels.rect.width * 16 + at % width * 24;
}

static uint32_t get_value(const cel_tim *tim, size_t at) {
    uint64_t offset = bit_offset(tim, at);
    const uint8_t *bytes = tim->pixels.data.data + offset / 8;
    switch (bits_of(tim)) {
    case 4:
        return *bytes >> offset % 8 & 15;
    case 8:
        return *bytes;
    case 16:
        return cel_load16(bytes);
    default:
        return cel_load16(bytes) | (uint32_t)bytes[2] << 16;
    }
}

/* `data` is the TIM's own pixel data. */
static void set_value(const cel_tim *tim, uint8_t *data, size_t at, uint32_t value) {
    uint64_t offset = bit_offset(tim, at);
    uint8_t *bytes = data + offset / 8;
    if (bits_of(tim) == 4)
        *bytes = (uint8_t)((*bytes & 0xF0u >> offset % 8) | value << offset % 8);
    for (size_t i = 0; i < bits_of(tim) / 8; i++)
        bytes[i] = (uint8_t)(value >> i * 8);
}

static cel_rgba color_of(const cel_tim *tim, uint32_t value) {
    if (bits_of(tim) == 24)
        return (cel_rgba){(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16), 255};
    if (bits_of(tim) == 16)
        return cel_texel_widen((uint16_t)value);
    if (palette_size(tim) == 0) {
        uint8_t grey = (uint8_t)(bits_of(tim) == 4 ? value * 17 : value);
        return (cel_rgba){grey, grey, grey, 255};
    }
    return cel_texel_widen(
        value < palette_size(tim) ? cel_load16(tim->palette.data.data + value * 2) : 0);
}

cel_status cel_tim_draw(const cel_tim *tim, cel_arena *arena, cel_image *image, cel_error *error) {
    *image = (cel_image){.width = cel_tim_width(tim), .height = tim->pixels.rect.height};
    CEL_TRY(cel_image_check_size(image->width, image->height, error));
    size_t area = cel_image_area(image);
    if (bits_of(tim) > 8) {
        CEL_NEW_RAW(arena, image->pixels, area, error);
        for (size_t at = 0; at < area; at++)
            image->pixels[at] = color_of(tim, get_value(tim, at));
        return CEL_OK;
    }
    image->color_count = 1u << bits_of(tim);
    CEL_NEW_RAW(arena, image->palette, image->color_count, error);
    CEL_NEW_RAW(arena, image->indices, area, error);
    for (uint32_t i = 0; i < image->color_count; i++)
        image->palette[i] = color_of(tim, i);
    for (size_t at = 0; at < area; at++)
        image->indices[at] = (uint8_t)get_value(tim, at);
    return CEL_OK;
}

cel_status cel_tim_to_png(const cel_tim *tim, cel_arena *arena, cel_bytes *png, cel_error *error) {
    cel_image image;
    CEL_TRY(cel_tim_draw(tim, arena, &image, error));
    /* The attachment is the TIM without what the picture says. */
    cel_tim rest = *tim;
    uint8_t *blank = cel_duplicate(arena, tim->pixels.data.data, tim->pixels.data.size);
    CEL_NEED(rest.pixels.data.data = blank, error);
    for (size_t at = 0; at < cel_image_area(&image); at++)
        set_value(tim, blank, at, bits_of(tim) == 16 ? get_value(tim, at) & CEL_TEXEL_BLENDS : 0);
    cel_bytes attachment;
    CEL_TRY(cel_tim_write(&rest, arena, &attachment, error));
    CEL_TRY(cel_png_write(&image, NULL, arena, png, error));
    cel_writer out = cel_writer_in(arena);
    cel_put_bytes(&out, *png);
    CEL_TRY(cel_png_attach(attachment, &out, error));
    return cel_writer_finish(&out, png, error);
}

typedef struct painting {
    cel_image image;
    cel_tim *tim;
    uint8_t *data;
    bool has_old_pixels;
    const cel_reporter *reporter;
    cel_arena *arena;
} painting;

static uint16_t texel_at(const cel_image *image, size_t at, bool blends) {
    cel_rgba pixel = cel_image_color(image, at);
    return cel_color_is_shown(pixel) ? cel_texel_narrow(pixel, blends) : 0;
}

/* A picture does not show the blend bit, so texels are compared without it. */
static uint16_t as_shown(uint16_t texel) {
    return texel & CEL_TEXEL_COLOR ? texel & CEL_TEXEL_COLOR : texel;
}

static void paint_direct(const painting *job) {
    size_t bits = bits_of(job->tim);
    for (size_t at = 0; at < cel_image_area(&job->image); at++) {
        cel_rgba pixel = cel_image_color(&job->image, at);
        uint32_t value = bits == 16
                             ? texel_at(&job->image, at, get_value(job->tim, at) & CEL_TEXEL_BLENDS)
                         : bits == 24 ? pixel.r | (uint32_t)pixel.g << 8 | (uint32_t)pixel.b << 16
                                      : (uint32_t)pixel.g >> (8 - bits);
        set_value(job->tim, job->data, at, value);
    }
}

typedef struct entries {
    uint16_t colors[256];
    bool used[256];
    size_t count;
    uint16_t *numbers; /* for each texel as shown, an entry that has it, plus one */
} entries;

/* The index that a pixel had, in the TIM or else in the PNG. */
static size_t former_index(const painting *job, size_t at) {
    return job->has_old_pixels  ? get_value(job->tim, at)
           : job->image.indices ? job->image.indices[at]
                                : 0;
}

static bool find_entry(const painting *job, const entries *palette, size_t at, size_t *index) {
    uint16_t texel = texel_at(&job->image, at, false);
    *index = former_index(job, at);
    if (as_shown(palette->colors[*index]) != texel || *index >> bits_of(job->tim))
        *index = palette->numbers[texel] - 1u;
    return *index < 256;
}

/* Gives new colours the entries that no pixel needs any more. False when there are too few. */
static bool extend_palette(const painting *job, entries *palette) {
    size_t area = cel_image_area(&job->image), index;
    for (size_t i = palette->count; i-- > 0;)
        palette->numbers[as_shown(palette->colors[i])] = (uint16_t)(i + 1);
    for (size_t at = 0; at < area; at++) {
        if (find_entry(job, palette, at, &index))
            palette->used[index] = true;
    }
    for (size_t at = 0; at < area; at++) {
        if (find_entry(job, palette, at, &index))
            continue;
        index = former_index(job, at);
        for (size_t other = 0; index >= palette->count || palette->used[index]; index = other++) {
            if (other == palette->count)
                return false;
        }
        palette->colors[index] =
            texel_at(&job->image, at, palette->colors[index] > CEL_TEXEL_BLENDS);
        palette->numbers[as_shown(palette->colors[index])] = (uint16_t)(index + 1);
        palette->used[index] = true;
    }
    return true;
}

static cel_status reduce_palette(const painting *job, entries *palette, cel_error *error) {
    if (job->tim->palette.data.size > palette->count * 2)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the picture has more than %zu colours, and a new palette would garble the "
                        "TIM's other palettes; use fewer colours",
                        palette->count);
    size_t area = cel_image_area(&job->image), count;
    uint16_t *texels;
    CEL_NEW_RAW(job->arena, texels, area, error);
    bool blends = palette->colors[palette->count / 2] > CEL_TEXEL_BLENDS;
    for (size_t at = 0; at < area; at++)
        texels[at] = texel_at(&job->image, at, blends);
    CEL_TRY(cel_texels_reduce(texels, area, palette->count, job->arena, palette->colors, &count,
                              error));
    memset(palette->numbers, 0, (UINT16_MAX + 1) * sizeof *palette->numbers);
    for (size_t at = 0; at < area; at++) {
        uint16_t *number = &palette->numbers[as_shown(texels[at])];
        uint32_t lowest = *number ? 0 : UINT32_MAX;
        for (size_t i = 0; i < CEL_MAX(count, 1) && lowest > 0; i++) {
            uint32_t distance = cel_texel_distance(palette->colors[i], texels[at], false);
            *number = distance < lowest ? (uint16_t)(i + 1) : *number;
            lowest = CEL_MIN(lowest, distance);
        }
    }
    cel_report(job->reporter, CEL_LEVEL_WARNING, "the picture was reduced to the TIM's %zu colours",
               palette->count);
    return CEL_OK;
}

static cel_status paint_indexed(const painting *job, cel_error *error) {
    cel_bytes *stored = &job->tim->palette.data;
    entries palette = {.count = palette_size(job->tim)};
    CEL_NEW(job->arena, palette.numbers, UINT16_MAX + 1, error);
    for (size_t i = 0; i < palette.count; i++)
        palette.colors[i] = cel_load16(stored->data + i * 2);
    if (!extend_palette(job, &palette))
        CEL_TRY(reduce_palette(job, &palette, error));
    for (size_t at = 0, index; at < cel_image_area(&job->image); at++) {
        find_entry(job, &palette, at, &index);
        set_value(job->tim, job->data, at, (uint32_t)index);
    }
    uint8_t *colors = cel_duplicate(job->arena, stored->data, stored->size);
    CEL_NEED(stored->data = colors, error);
    for (size_t i = 0; i < palette.count; i++)
        cel_store16(colors + i * 2, palette.colors[i]);
    return CEL_OK;
}

/* The smallest depth that holds the picture, beside the usual frame buffers. */
static cel_tim new_tim(const cel_image *image) {
    static const uint8_t no_colors[512];
    size_t count = image->indices ? image->color_count : SIZE_MAX;
    int colors = count <= 16 && image->width % 4 == 0    ? 16
                 : count <= 256 && image->width % 2 == 0 ? 256
                                                         : 0;
    cel_tim tim = {.flags = colors ? CEL_TIM_HAS_PALETTE | (colors == 256) : 2,
                   .pixels.rect.x = 640};
    if (colors)
        tim.palette = (cel_tim_block){{0, 480, colors, 1}, {no_colors, (size_t)colors * 2}, 0};
    return tim;
}

static cel_status resize(painting *job, cel_error *error) {
    cel_tim_block *block = &job->tim->pixels;
    int bits = (int)bits_of(job->tim), width = job->image.width, height = job->image.height;
    if (bits < 16 && width % (16 / bits))
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the width of a %d-bit TIM is a multiple of %d, not %d", bits, 16 / bits,
                        width);
    block->rect.width = (width * bits + 15) / 16;
    block->rect.height = height;
    if (block->rect.width > CEL_VRAM_WIDTH || height > CEL_VRAM_HEIGHT)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the picture is %d x %d, but video memory holds %d x %d pixels of %d bits",
                        width, height, CEL_VRAM_WIDTH * 16 / bits, CEL_VRAM_HEIGHT, bits);
    block->data.size = (size_t)(block->rect.width * height) * 2;
    job->has_old_pixels = false;
    CEL_NEW(job->arena, job->data, block->data.size, error);
    return CEL_OK;
}

cel_status cel_tim_from_png(cel_bytes png, const cel_tim *base, const cel_reporter *reporter,
                            cel_arena *arena, cel_tim *tim, cel_error *error) {
    painting job = {.tim = tim, .has_old_pixels = base, .reporter = reporter, .arena = arena};
    CEL_TRY(cel_png_read(png, arena, &job.image, error));
    *tim = base ? *base : new_tim(&job.image);
    cel_bytes attachment = {};
    if (!base)
        CEL_TRY(cel_png_attachment(png, arena, &attachment, error));
    if (attachment.size)
        CEL_TRY(cel_tim_read(attachment, tim, error));
    if (job.image.width != cel_tim_width(tim) || job.image.height != tim->pixels.rect.height)
        CEL_TRY(resize(&job, error));
    else
        CEL_NEED(job.data = cel_duplicate(arena, tim->pixels.data.data, tim->pixels.data.size),
                 error);
    tim->pixels.data.data = job.data;
    if (bits_of(tim) <= 8 && palette_size(tim) > 0)
        return paint_indexed(&job, error);
    paint_direct(&job);
    return CEL_OK;
}
