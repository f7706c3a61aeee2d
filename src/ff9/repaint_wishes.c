/* Gathers what the pictures ask for, and what the faces need kept. */
#include "base/text.h"
#include "ff9/motion.h"
#include "ff9/repaint.h"

static void mark_rect(cel_repaint *job, cel_vram_rect rect, cel_halfword_use use) {
    for (int y = 0; y < CEL_MIN(rect.height, CEL_VRAM_HEIGHT); y++) {
        uint8_t *line = job->uses + cel_vram_address(0, rect.y + y);
        /* A rectangle wraps around the right edge. */
        for (int x = (int)cel_vram_address(rect.x, 0), left = CEL_MIN(rect.width, CEL_VRAM_WIDTH),
                 count;
             left > 0; left -= count, x = 0) {
            count = CEL_MIN(left, CEL_VRAM_WIDTH - x);
            for (int i = x; i < x + count; i++)
                line[i] =
                    use == CEL_USE_FREE || line[i] != CEL_USE_FOREIGN ? (uint8_t)use : line[i];
        }
    }
}

/* Put off until it is needed, since most models come back with their pictures unchanged. */
static cel_status prepare(cel_repaint *job, cel_error *error) {
    cel_arena *arena = job->pages->arena;
    CEL_NEED(job->vram = cel_duplicate(arena, job->pages->stored, sizeof(cel_vram)), error);
    CEL_NEW(arena, job->uses, CEL_VRAM_HALFWORDS, error);
    CEL_NEW(arena, job->first_wishes, CEL_VRAM_HALFWORDS / CEL_WISH_RUN, error);
    CEL_NEW(arena, job->last_indices, UINT16_MAX + 1, error);
    CEL_RESERVE(arena, job->wishes.items, job->wishes.capacity, 2 * CEL_PAGE_TEXELS, error);
    CEL_PUSH(arena, job->wishes, (cel_wish){}, error);
    for (size_t i = 0; i < job->scene->tim_count; i++) {
        mark_rect(job, job->scene->tims[i].palette.rect, CEL_USE_FREE);
        mark_rect(job, job->scene->tims[i].pixels.rect, CEL_USE_FREE);
    }
    return CEL_OK;
}

/* As cel_repaint_wish. `through` is the page. */
CEL_INLINE cel_status find_wish(cel_repaint *job, size_t page, cel_page through, uint32_t address,
                                int shift, cel_wish **wish, cel_error *error) {
    uint32_t **run = &job->first_wishes[address / CEL_WISH_RUN];
    if (!*run)
        CEL_NEW(job->pages->arena, *run, CEL_WISH_RUN, error);
    uint32_t *first = *run + address % CEL_WISH_RUN;
    for (uint32_t at = *first; at; at = (*wish)->next) {
        *wish = &job->wishes.items[at];
        if ((*wish)->shift == shift && cel_same_palette(cel_wish_page(job, *wish), through))
            return CEL_OK;
    }
    if (job->wishes.count == job->wishes.capacity)
        CEL_RESERVE(job->pages->arena, job->wishes.items, job->wishes.capacity,
                    job->wishes.count + 1, error);
    *wish = &job->wishes.items[job->wishes.count];
    **wish = (cel_wish){.address = address,
                        .next = *first,
                        .color = cel_page_color(job->vram, through,
                                                cel_page_value(job->vram, through, address, shift)),
                        .page = (uint8_t)page,
                        .shift = (uint8_t)shift};
    *first = (uint32_t)job->wishes.count++;
    return CEL_OK;
}

cel_status cel_repaint_wish(cel_repaint *job, size_t page, uint32_t address, int shift,
                            cel_wish **wish, cel_error *error) {
    return find_wish(job, page, job->pages->items[page], address, shift, wish, error);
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
        return (cel_rgba){};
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
    job->painted[page] = true;
    const cel_page through = job->pages->items[page];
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
        if (!job->vram)
            CEL_TRY(prepare(job, error));
        CEL_TRY(find_wish(job, page, through, address, cel_page_shift(through, u), &wish, error));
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

/* How far a triangle reaches on each line. */
typedef struct outline {
    double left[CEL_PAGE_SIDE], right[CEL_PAGE_SIDE];
} outline;

static inline void reach(outline *lines, int v, double u) {
    lines->left[v] = CEL_MIN(lines->left[v], u);
    lines->right[v] = CEL_MAX(lines->right[v], u);
}

/* An edge passes from each line to the next halfway between them. */
static void trace(outline *lines, cel_ff9_spot top, cel_ff9_spot bottom) {
    int height = bottom.v - top.v;
    reach(lines, top.v, top.u);
    reach(lines, bottom.v, bottom.u);
    for (int i = 0; i < height; i++) {
        double u = top.u + (bottom.u - top.u) * ((i + 0.5) / height);
        reach(lines, top.v + i, u);
        reach(lines, top.v + i + 1, u);
    }
}

/* Marks every texel that rounding a point of the triangle can give. */
static void cover(const cel_ff9_triangle *triangle, uint8_t *texels) {
    const cel_ff9_spot *corners = triangle->corners;
    int top = CEL_MIN(CEL_MIN(corners[0].v, corners[1].v), corners[2].v);
    int bottom = CEL_MAX(CEL_MAX(corners[0].v, corners[1].v), corners[2].v);
    outline lines;
    for (int v = top; v <= bottom; v++) {
        lines.left[v] = CEL_PAGE_SIDE;
        lines.right[v] = -1;
    }
    for (size_t c = 0; c < 3; c++) {
        cel_ff9_spot from = corners[c], to = corners[(c + 1) % 3];
        trace(&lines, from.v < to.v ? from : to, from.v < to.v ? to : from);
    }
    uint8_t marks = (uint8_t)(1 << triangle->surface.look);
    for (int v = top; v <= bottom; v++)
        for (int u = (int)(lines.left[v] + 0.49), last = (int)(lines.right[v] + 0.51); u <= last;
             u++)
            texels[v * CEL_PAGE_SIDE + u] |= marks;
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

CEL_INLINE cel_status see(cel_repaint *job, size_t page, cel_page through, uint32_t address,
                          int shift, bool blended, cel_error *error) {
    cel_wish *wish;
    CEL_TRY(find_wish(job, page, through, address, shift, &wish, error));
    wish->seen = true;
    wish->blended |= blended;
    if (job->uses[address] != CEL_USE_FOREIGN)
        job->uses[address] = CEL_USE_TEXELS;
    return CEL_OK;
}

typedef struct page_survey {
    size_t number;
    bool is_painted; /* some picture changes a texel of its palette */
    uint8_t *looks;
    bool leads_to[256];
    bool stands_for[256][2]; /* by index and blending: a wish keeps the entry for all such texels */
} page_survey;

/*
 * Under a palette that is not painted, a texel matters only for keeping its entry, unless something
 * else lies in its halfword. So one wish serves all the others with its index.
 */
static cel_status survey_line(cel_repaint *job, page_survey *page, int v, cel_error *error) {
    const cel_page through = job->pages->items[page->number];
    const uint8_t *looks = page->looks + v * CEL_PAGE_SIDE;
    int bits = cel_page_bits(through);
    for (int x = 0; x < CEL_PAGE_SIDE >> through.packing; x++) {
        uint32_t address = cel_vram_address(through.x + x, through.y + v);
        bool is_apart = !page->is_painted && job->uses[address] == CEL_USE_FREE &&
                        !cel_first_wish(job, address);
        unsigned values = job->vram->halfwords[address];
        for (int shift = 0; shift < 16; shift += bits, looks++) {
            uint8_t index = (uint8_t)(values >> shift & ((1u << bits) - 1));
            bool blended = *looks != 1 << CEL_BLEND_NONE;
            page->leads_to[index] = true;
            if (!*looks)
                continue;
            if (is_apart && page->stands_for[index][blended]) {
                job->uses[address] = CEL_USE_TEXELS;
                continue;
            }
            page->stands_for[index][blended] |= is_apart;
            CEL_TRY(see(job, page->number, through, address, shift, blended, error));
        }
    }
    return CEL_OK;
}

static cel_status survey_page(cel_repaint *job, const cel_ff9_parts *parts, page_survey page,
                              cel_error *error) {
    if (!cel_ff9_page_cover(parts, page.number, page.looks))
        return CEL_OK;
    for (int v = 0; v < CEL_PAGE_SIDE; v++)
        CEL_TRY(survey_line(job, &page, v, error));
    cel_page through = job->pages->items[page.number];
    for (int index = 0; through.packing && index < 256; index++) {
        uint8_t *entry = &job->uses[cel_page_entry(through, index)];
        if (page.leads_to[index] && *entry == CEL_USE_FREE)
            *entry = CEL_USE_SPARE_COLOR;
    }
    return CEL_OK;
}

/* What faces see at `shown` they will also see of `stored`, once an animation has moved it. */
static cel_status see_also(cel_repaint *job, uint32_t shown, uint32_t stored, cel_error *error) {
    for (uint32_t at = cel_first_wish(job, shown); at; at = job->wishes.items[at].next) {
        cel_wish wish = job->wishes.items[at];
        if (wish.seen)
            CEL_TRY(see(job, wish.page, cel_wish_page(job, &wish), stored, wish.shift, wish.blended,
                        error));
    }
    return CEL_OK;
}

static void mark_window(cel_repaint *job, const cel_ff9_animation *animation,
                        const cel_ff9_window *window) {
    cel_vram_rect rect = window->rect;
    for (size_t i = 0; cel_ff9_is_flip_book(animation) && i < animation->picture_count; i++) {
        cel_ff9_point source = window->sources[i];
        mark_rect(job, (cel_vram_rect){source.x, source.y, rect.width, rect.height},
                  CEL_USE_TEXELS);
    }
    if (animation->flags & CEL_FF9_SCROLL) {
        /* The game uses the rows above as scratch space. */
        int scratch = CEL_MAX(animation->speed + 4095, 0) / 4096;
        rect.y -= scratch;
        rect.height += scratch;
    }
    mark_rect(job, rect, CEL_USE_TEXELS);
}

static cel_status survey_window(cel_repaint *job, const cel_ff9_animation *animation,
                                const cel_ff9_window *window, cel_error *error) {
    cel_vram_rect rect = window->rect;
    for (size_t i = 0; cel_ff9_is_flip_book(animation) && i < animation->picture_count; i++) {
        cel_ff9_point source = window->sources[i];
        for (int at = 0; at < rect.width * rect.height; at++) {
            int x = at % rect.width, y = at / rect.width;
            CEL_TRY(see_also(job, cel_vram_address(rect.x + x, rect.y + y),
                             cel_vram_address(source.x + x, source.y + y), error));
        }
    }
    /* Twice around carries every row to every other. */
    for (int at = 0; animation->flags & CEL_FF9_SCROLL && at < rect.width * rect.height * 2; at++) {
        int x = rect.x + at % rect.width, y = at / rect.width;
        CEL_TRY(see_also(job, cel_vram_address(x, rect.y + y % rect.height),
                         cel_vram_address(x, rect.y + (y + 1) % rect.height), error));
    }
    return CEL_OK;
}

static bool is_painted(const cel_repaint *job, size_t page) {
    for (size_t other = 0; other < job->pages->count; other++)
        if (job->painted[other] &&
            cel_same_palette(job->pages->items[page], job->pages->items[other]))
            return true;
    return false;
}

/* Animations and painted palettes go first, so that the other pages see where they meet them. */
cel_status cel_repaint_survey(cel_repaint *job, const cel_ff9_parts *parts, cel_error *error) {
    if (!job->vram)
        CEL_TRY(prepare(job, error));
    const cel_ff9_animation *animations = job->scene->animations;
    for (size_t i = 0; i < job->scene->animation_count; i++)
        for (size_t w = 0; w < animations[i].window_count; w++)
            mark_window(job, &animations[i], &animations[i].windows[w]);
    uint8_t *looks;
    CEL_NEW_RAW(job->pages->arena, looks, CEL_PAGE_TEXELS, error);
    for (int painted = 1; painted >= 0; painted--)
        for (size_t page = 0; page < job->pages->count; page++)
            if (is_painted(job, page) == painted)
                CEL_TRY(
                    survey_page(job, parts, (page_survey){page, painted, .looks = looks}, error));
    for (size_t i = 0; i < job->scene->animation_count; i++)
        for (size_t w = 0; w < animations[i].window_count; w++)
            CEL_TRY(survey_window(job, &animations[i], &animations[i].windows[w], error));
    return CEL_OK;
}
