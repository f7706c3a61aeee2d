/* Gathers what the pictures ask for, and what the faces need kept. */
#include "base/text.h"
#include "ff9/motion.h"
#include "ff9/repaint.h"

#include <math.h>

static void mark_rect(cel_repaint *job, cel_vram_rect rect, cel_halfword_use use) {
    for (int y = 0; y < CEL_MIN(rect.height, CEL_VRAM_HEIGHT); y++) {
        for (int x = 0; x < CEL_MIN(rect.width, CEL_VRAM_WIDTH); x++) {
            uint8_t *marked = &job->uses[cel_vram_address(rect.x + x, rect.y + y)];
            if (use == CEL_USE_FREE || *marked != CEL_USE_FOREIGN)
                *marked = (uint8_t)use;
        }
    }
}

/* Put off until it is needed, since most models come back with their pictures unchanged. */
static cel_status prepare(cel_repaint *job, cel_error *error) {
    cel_arena *arena = job->pages->arena;
    if (job->vram)
        return CEL_OK;
    CEL_NEED(job->vram = cel_duplicate(arena, job->pages->stored, sizeof(cel_vram)), error);
    CEL_NEW(arena, job->uses, CEL_VRAM_HALFWORDS, error);
    CEL_NEW(arena, job->first_wishes, CEL_VRAM_HALFWORDS, error);
    CEL_NEW(arena, job->last_indices, UINT16_MAX + 1, error);
    CEL_PUSH(arena, job->wishes, (cel_wish){0}, error);
    for (size_t i = 0; i < job->scene->tim_count; i++) {
        mark_rect(job, job->scene->tims[i].palette.rect, CEL_USE_FREE);
        mark_rect(job, job->scene->tims[i].pixels.rect, CEL_USE_FREE);
    }
    return CEL_OK;
}

cel_status cel_repaint_wish(cel_repaint *job, size_t page, uint32_t address, int shift,
                            cel_wish **wish, cel_error *error) {
    CEL_TRY(prepare(job, error));
    cel_page through = job->pages->items[page];
    for (uint32_t at = job->first_wishes[address]; at; at = (*wish)->next) {
        *wish = &job->wishes.items[at];
        if ((*wish)->shift == shift && cel_same_palette(cel_wish_page(job, *wish), through))
            return CEL_OK;
    }
    cel_wish added = {.address = address,
                      .next = job->first_wishes[address],
                      .color = cel_page_color(job->vram, through,
                                              cel_page_value(job->vram, through, address, shift)),
                      .page = (uint8_t)page,
                      .shift = (uint8_t)shift};
    job->first_wishes[address] = (uint32_t)job->wishes.count;
    CEL_PUSH(job->pages->arena, job->wishes, added, error);
    *wish = &job->wishes.items[job->wishes.count - 1];
    return CEL_OK;
}

cel_status cel_repaint_add_source(cel_repaint *job, const char *name, cel_error *error) {
    CEL_PUSH(job->pages->arena, job->sources, name, error);
    return CEL_OK;
}

static cel_rgba mean_color(const cel_image *image, size_t left, size_t top, size_t right,
                           size_t bottom) {
    uint64_t red = 0, green = 0, blue = 0, alpha = 0, count = 0;
    for (size_t y = top; y < CEL_MAX(bottom, top + 1); y++) {
        for (size_t x = left; x < CEL_MAX(right, left + 1); x++, count++) {
            cel_rgba pixel = cel_image_color(image, y * (size_t)image->width + x);
            red += (uint64_t)pixel.r * pixel.a;
            green += (uint64_t)pixel.g * pixel.a;
            blue += (uint64_t)pixel.b * pixel.a;
            alpha += pixel.a;
        }
    }
    if (alpha == 0)
        return (cel_rgba){0};
    return (cel_rgba){(uint8_t)(red / alpha), (uint8_t)(green / alpha), (uint8_t)(blue / alpha),
                      (uint8_t)(alpha / count)};
}

cel_status cel_ff9_resample(const cel_image *image, int width, int height, cel_arena *arena,
                            cel_image *result, cel_error *error) {
    cel_image from = *image;
    *result = from;
    if (from.width == width && from.height == height)
        return CEL_OK;
    CEL_TRY(cel_image_new(width, height, arena, result, error));
    cel_rgba *pixel = result->pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            *pixel++ = mean_color(
                &from, (size_t)(x * from.width / width), (size_t)(y * from.height / height),
                (size_t)((x + 1) * from.width / width), (size_t)((y + 1) * from.height / height));
    }
    return CEL_OK;
}

/* Where the halfword that is shown at `address` on the first frame is stored. */
static uint32_t first_picture_address(const cel_ff9_scene *scene, uint32_t address) {
    for (size_t i = scene->animation_count; i-- > 0;) {
        const cel_ff9_animation *animation = &scene->animations[i];
        for (size_t w = animation->window_count; cel_ff9_is_flip_book(animation) && w-- > 0;) {
            const cel_ff9_window *window = &animation->windows[w];
            int x = (int)(address % CEL_VRAM_WIDTH) - window->rect.x;
            int y = (int)(address / CEL_VRAM_WIDTH) - window->rect.y;
            if (x >= 0 && x < window->rect.width && y >= 0 && y < window->rect.height)
                address = cel_vram_address(window->sources[0].x + x, window->sources[0].y + y);
        }
    }
    return address;
}

static bool same_but_for_blend_bit(uint16_t a, uint16_t b) {
    return a == b || (a && b && (a ^ b) == CEL_TEXEL_BLENDS);
}

cel_status cel_repaint_compare(cel_repaint *job, const cel_ff9_picture *picture, size_t page,
                               const cel_vram *vram, cel_error *error) {
    cel_image image;
    CEL_TRY(cel_ff9_resample(&picture->image, CEL_PAGE_SIDE, CEL_PAGE_SIDE, job->pages->arena,
                             &image, error));
    if (picture->image.width != CEL_PAGE_SIDE || picture->image.height != CEL_PAGE_SIDE)
        cel_report(job->reporter, CEL_LEVEL_WARNING,
                   "%s: scaled from %d x %d to a texture's 256 x 256", picture->name,
                   picture->image.width, picture->image.height);
    bool unedited;
    CEL_TRY(
        cel_ff9_page_is_unedited(job->pages, page, vram, picture->look, &image, &unedited, error));
    if (unedited)
        return CEL_OK;
    CEL_TRY(cel_repaint_add_source(job, picture->name, error));
    cel_page through = job->pages->items[page];
    for (int at = 0; at < CEL_PAGE_TEXELS; at++) {
        int u = at % CEL_PAGE_SIDE, v = at / CEL_PAGE_SIDE;
        uint16_t old = cel_page_texel(vram, through, u, v);
        uint16_t color =
            cel_ff9_pixel_texel(cel_image_color(&image, (size_t)at), picture->look, old);
        if (color == old || (picture->mask && !picture->mask[at]))
            continue;
        uint32_t address = cel_page_address(through, u, v);
        if (vram != job->pages->stored)
            address = first_picture_address(job->scene, address);
        cel_wish *wish;
        CEL_TRY(cel_repaint_wish(job, page, address, cel_page_shift(through, u), &wish, error));
        if (wish->source && !same_but_for_blend_bit(wish->color, color))
            return CEL_FAIL(error, CEL_ERROR_REFUSED,
                            "pixel (%d, %d) of %s is the same texel as one of %s, and they were "
                            "changed in different ways; make the edit in only one of them",
                            u, v, picture->name, job->sources.items[wish->source - 1]);
        if (!wish->source || picture->look != CEL_BLEND_NONE)
            wish->color = color;
        wish->source = (uint16_t)job->sources.count;
        wish->page = (uint8_t)page;
    }
    return CEL_OK;
}

/* Marks every texel that rounding a point of the triangle can give. */
static void cover(const cel_ff9_triangle *triangle, uint8_t *texels) {
    const cel_ff9_spot *corners = triangle->corners;
    uint8_t marks = (uint8_t)(1 << triangle->surface.look);
    for (int v = CEL_MIN(CEL_MIN(corners[0].v, corners[1].v), corners[2].v); v < CEL_PAGE_SIDE;
         v++) {
        double left = CEL_PAGE_SIDE, right = -1;
#pragma GCC unroll 6
        for (size_t c = 0; c < 6; c++) {
            /* Each edge is taken both ways, and gives the end of its part within this row. */
            cel_ff9_spot from = corners[c % 3], to = corners[(c + 1 + c / 3) % 3];
            if (v < CEL_MIN(from.v, to.v) || v > CEL_MAX(from.v, to.v))
                continue;
            double way =
                from.v == v ? 0 : (fabs((double)v - from.v) - 0.5) / fabs((double)to.v - from.v);
            double u = from.u + (to.u - from.u) * way;
            left = CEL_MIN(left, u);
            right = CEL_MAX(right, u);
        }
        if (right < 0)
            break;
        for (int u = (int)(left + 0.49); u <= (int)(right + 0.51); u++)
            texels[v * CEL_PAGE_SIDE + u] |= marks;
    }
}

bool cel_ff9_page_cover(const cel_ff9_parts *parts, size_t page, uint8_t looks[CEL_PAGE_TEXELS]) {
    memset(looks, 0, CEL_PAGE_TEXELS);
    bool used = false;
    for (size_t p = 0; p < parts->count; p++) {
        for (size_t i = 0; i < parts->items[p].triangle_count; i++) {
            const cel_ff9_triangle *triangle = &parts->items[p].triangles[i];
            if (triangle->surface.page == page) {
                cover(triangle, looks);
                used = true;
            }
        }
    }
    return used;
}

static cel_status see(cel_repaint *job, size_t page, uint32_t address, int shift, bool blended,
                      cel_error *error) {
    cel_wish *wish;
    CEL_TRY(cel_repaint_wish(job, page, address, shift, &wish, error));
    wish->seen = true;
    wish->blended |= blended;
    if (job->uses[address] != CEL_USE_FOREIGN)
        job->uses[address] = CEL_USE_TEXELS;
    return CEL_OK;
}

static cel_status survey_page(cel_repaint *job, const cel_ff9_parts *parts, size_t page,
                              uint8_t *texels, cel_error *error) {
    bool used = cel_ff9_page_cover(parts, page, texels);
    cel_page through = job->pages->items[page];
    for (int at = 0; used && at < CEL_PAGE_TEXELS; at++) {
        int u = at % CEL_PAGE_SIDE, shift = cel_page_shift(through, u);
        uint32_t address = cel_page_address(through, u, at / CEL_PAGE_SIDE);
        if (texels[at])
            CEL_TRY(see(job, page, address, shift, texels[at] != 1 << CEL_BLEND_NONE, error));
        uint8_t *entry =
            &job->uses[cel_page_entry(through, cel_page_value(job->vram, through, address, shift))];
        if (through.packing && *entry == CEL_USE_FREE)
            *entry = CEL_USE_SPARE_COLOR;
    }
    return CEL_OK;
}

/* What faces see at `shown` they will also see of `stored`, once an animation has moved it. */
static cel_status see_also(cel_repaint *job, uint32_t shown, uint32_t stored, cel_error *error) {
    for (uint32_t at = job->first_wishes[shown]; at; at = job->wishes.items[at].next) {
        cel_wish wish = job->wishes.items[at];
        if (wish.seen)
            CEL_TRY(see(job, wish.page, stored, wish.shift, wish.blended, error));
    }
    return CEL_OK;
}

static cel_status survey_window(cel_repaint *job, const cel_ff9_animation *animation,
                                const cel_ff9_window *window, cel_error *error) {
    cel_vram_rect rect = window->rect;
    for (size_t i = 0; cel_ff9_is_flip_book(animation) && i < animation->picture_count; i++) {
        cel_ff9_point source = window->sources[i];
        mark_rect(job, (cel_vram_rect){source.x, source.y, rect.width, rect.height},
                  CEL_USE_TEXELS);
        for (int at = 0; at < rect.width * rect.height; at++) {
            int x = at % rect.width, y = at / rect.width;
            CEL_TRY(see_also(job, cel_vram_address(rect.x + x, rect.y + y),
                             cel_vram_address(source.x + x, source.y + y), error));
        }
    }
    if (animation->flags & CEL_FF9_SCROLL) {
        /* Twice around carries every row to every other. */
        for (int at = 0; at < rect.width * rect.height * 2; at++) {
            int x = rect.x + at % rect.width, y = at / rect.width;
            CEL_TRY(see_also(job, cel_vram_address(x, rect.y + y % rect.height),
                             cel_vram_address(x, rect.y + (y + 1) % rect.height), error));
        }
        /* The game uses the rows above as scratch space. */
        int scratch = CEL_MAX(animation->speed + 4095, 0) / 4096;
        rect.y -= scratch;
        rect.height += scratch;
    }
    mark_rect(job, rect, CEL_USE_TEXELS);
    return CEL_OK;
}

cel_status cel_repaint_survey(cel_repaint *job, const cel_ff9_parts *parts, cel_error *error) {
    CEL_TRY(prepare(job, error));
    uint8_t *texels;
    CEL_NEW_RAW(job->pages->arena, texels, CEL_PAGE_TEXELS, error);
    for (size_t page = 0; page < job->pages->count; page++)
        CEL_TRY(survey_page(job, parts, page, texels, error));
    for (size_t i = 0; i < job->scene->animation_count; i++) {
        const cel_ff9_animation *animation = &job->scene->animations[i];
        for (size_t w = 0; w < animation->window_count; w++)
            CEL_TRY(survey_window(job, animation, &animation->windows[w], error));
    }
    return CEL_OK;
}
