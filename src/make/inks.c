/* Trims the pictures and numbers their colours. */
#include "base/text.h"
#include "image/image.h"
#include "make/job.h"

enum {
    COLORS = 0x8000
};

typedef struct inker {
    cel_make_job *job;
    cel_arena *arena;
    /* An ink for each palette index when the pictures share a palette, else for each colour. */
    uint16_t ink_of[COLORS], ink_of_color[COLORS];
    cel_rgba allowed[CEL_NCLR_MOST_COLORS]; /* none means any */
    size_t allowed_count;
} inker;

cel_status cel_make_blame(const cel_make_job *job, size_t picture, cel_status status) {
    const char *name = job->art->pictures[picture].name;
    if (name)
        return cel_error_in(job->error, name, status);
    if (status != CEL_OK)
        cel_error_prefix(job->error, "picture %zu", picture);
    return status;
}

static bool shows(const cel_image *image, size_t at) {
    return cel_color_is_shown(cel_image_color(image, at));
}

static const cel_image *shared_palette(const cel_artwork *art) {
    const cel_image *first = &art->pictures[0].image;
    for (size_t i = 0; i < art->picture_count; i++) {
        const cel_image *image = &art->pictures[i].image;
        if (!image->indices || image->grey || image->color_count != first->color_count ||
            memcmp(image->palette, first->palette, first->color_count * sizeof(cel_rgba)) != 0)
            return NULL;
    }
    return first;
}

static cel_status trim(const cel_make_job *job, const cel_artwork_picture *picture,
                       cel_inked *inked) {
    const cel_image *image = &picture->image;
    cel_rect box = {};
    for (int y = 0; y < image->height; y++) {
        size_t row = (size_t)y * (size_t)image->width;
        int first = 0, end = image->width;
        while (first < end && !shows(image, row + (size_t)first))
            first++;
        while (first < end && !shows(image, row + (size_t)end - 1))
            end--;
        box = cel_rect_union(box, (cel_rect){first, y, end - first, 1});
    }
    if (!box.width)
        return CEL_OK;
    cel_rect rect = {box.x - picture->origin_x, box.y - picture->origin_y, box.width, box.height};
    int right = rect.x + rect.width - 1, bottom = rect.y + rect.height - 1;
    if (rect.x < CEL_MAKE_FIRST_X || right >= CEL_MAKE_LAST_X + CEL_MAKE_OBJ_SIDE ||
        rect.y < CEL_MAKE_FIRST_Y || bottom >= CEL_MAKE_LAST_Y + CEL_MAKE_OBJ_SIDE)
        return CEL_FAIL(
            job->error, CEL_ERROR_REFUSED,
            "the picture reaches from (%d, %d) to (%d, %d) around its origin, and a cell "
            "only from (-256, -128) to (318, 190); move the origin or split the picture",
            rect.x, rect.y, right, bottom);
    inked->rect = rect;
    inked->grid = cel_grid_around(rect, -picture->origin_x, -picture->origin_y);
    return CEL_OK;
}

/* The colours that a pixel value can select: entry 0 of a row is transparent. */
static void allow_palette(inker *in) {
    const cel_make_options *options = &in->job->options;
    uint16_t colors[CEL_NCLR_MOST_COLORS];
    size_t count = cel_nclr_resolve(options->palette, colors);
    if (options->depth == 4 || !options->palette->extended)
        count = CEL_MIN(count, 256);
    for (size_t i = 0; i < count; i++)
        if (i % (options->depth == 4 ? 16 : 256) && cel_nclr_stored_index(options->palette, i) >= 0)
            in->allowed[in->allowed_count++] = cel_color_widen(colors[i]);
}

static cel_status allow_reduced(inker *in) {
    const cel_make_job *job = in->job;
    cel_arena_mark mark = cel_arena_save(in->arena);
    size_t room = 0, count = 0;
    for (size_t i = 0; i < job->art->picture_count; i++)
        room += cel_rect_area(job->pictures[i].rect);
    cel_rgba *pixels;
    CEL_NEW_RAW(in->arena, pixels, room, job->error);
    for (size_t i = 0; i < job->art->picture_count; i++) {
        const cel_image *image = &job->art->pictures[i].image;
        for (size_t at = 0; at < cel_image_area(image); at++)
            if (shows(image, at))
                pixels[count++] = cel_image_color(image, at);
    }
    cel_reduce_options how = {job->options.most_colors, true};
    CEL_TRY(cel_colors_reduce(pixels, count, how, in->arena, in->allowed, &in->allowed_count,
                              job->error));
    cel_arena_rewind(in->arena, mark);
    return CEL_OK;
}

static cel_status new_ink(inker *in, cel_rgba color, unsigned key, int x, int y) {
    cel_make_job *job = in->job;
    uint16_t own = cel_color_narrow(color), used = own;
    if (in->allowed_count)
        used = cel_color_narrow(
            in->allowed[cel_color_nearest(in->allowed, in->allowed_count, cel_color_widen(own))]);
    if (job->options.palette && (!in->allowed_count || (used != own && !job->options.nearest)))
        return CEL_FAIL(
            job->error, CEL_ERROR_REFUSED,
            "pixel (%d, %d) is #%02X%02X%02X, which the palette lacks (the first entry of "
            "a row is transparent); change it, or use --colors nearest",
            x, y, color.r, color.g, color.b);
    if (!job->indexed && in->ink_of_color[used]) {
        in->ink_of[key] = in->ink_of_color[used];
        return CEL_OK;
    }
    if (job->ink_count > CEL_MAKE_ROWS * 255)
        return CEL_FAIL(job->error, CEL_ERROR_REFUSED,
                        "at pixel (%d, %d) the art has more than the %d colours that the console "
                        "holds; use --reduce",
                        x, y, CEL_MAKE_ROWS * 255);
    in->ink_of[key] = in->ink_of_color[used] = (uint16_t)job->ink_count;
    job->ink_indices[job->ink_count] = (uint8_t)key;
    job->ink_colors[job->ink_count++] = used;
    return CEL_OK;
}

static cel_status ink_picture(inker *in, const cel_artwork_picture *picture, cel_inked *inked) {
    const cel_make_job *job = in->job;
    const cel_image image = picture->image;
    bool indexed = job->indexed;
    cel_rect box = inked->rect;
    box.x += picture->origin_x;
    box.y += picture->origin_y;
    CEL_NEW(in->arena, inked->inks, cel_rect_area(box), job->error);
    uint16_t *to = inked->inks;
    for (int y = box.y; y < box.y + box.height; y++) {
        size_t at = cel_rect_at(cel_image_rect(&image), box.x, y);
        for (int x = box.x; x < box.x + box.width; x++, to++, at++) {
            cel_rgba color = cel_image_color(&image, at);
            if (!cel_color_is_shown(color))
                continue;
            unsigned key = indexed ? image.indices[at] : cel_color_narrow(color);
            if (!in->ink_of[key])
                CEL_TRY(new_ink(in, color, key, x, y));
            *to = in->ink_of[key];
        }
    }
    return CEL_OK;
}

cel_status cel_make_inks(cel_make_job *job, cel_arena *arena) {
    const cel_artwork *art = job->art;
    inker *in;
    CEL_NEW(arena, in, 1, job->error);
    in->job = job;
    in->arena = arena;
    job->ink_count = 1;
    job->indexed = job->options.most_colors ? NULL : shared_palette(art);
    CEL_NEW(arena, job->pictures, art->picture_count, job->error);
    for (size_t i = 0; i < art->picture_count; i++)
        CEL_TRY(cel_make_blame(job, i, trim(job, &art->pictures[i], &job->pictures[i])));
    if (job->options.palette)
        allow_palette(in);
    else if (job->options.most_colors)
        CEL_TRY(allow_reduced(in));
    for (size_t i = 0; i < art->picture_count; i++)
        CEL_TRY(cel_make_blame(job, i, ink_picture(in, &art->pictures[i], &job->pictures[i])));
    return CEL_OK;
}
