/* Finds room for new textures, inside the TIMs only: the rest of video memory is the game's. */
#include "ff9/repaint.h"

enum {
    PAGE_STEP = 64,
    PAGE_HALFWORDS = CEL_PAGE_SIDE / 2,
    PALETTE_STEP = 16,
};

/* A palette starts on a multiple of 16, and texels must lie within one page. */
static bool may_start(cel_vram_rect room, bool palette) {
    return palette ? room.x % PALETTE_STEP == 0
                   : room.x % PAGE_STEP + room.width <= PAGE_HALFWORDS &&
                         room.y % CEL_PAGE_SIDE + room.height <= CEL_PAGE_SIDE;
}

static bool find_in(const cel_repaint *job, cel_vram_rect block, bool palette,
                    cel_vram_rect *room) {
    uint16_t free_above[CEL_VRAM_WIDTH] = {};
    for (int y = block.y; y < CEL_MIN(block.y + block.height, CEL_VRAM_HEIGHT); y++) {
        for (int x = block.x, run = 0; x < CEL_MIN(block.x + block.width, CEL_VRAM_WIDTH); x++) {
            free_above[x] =
                job->uses[cel_vram_address(x, y)] == CEL_USE_FREE ? free_above[x] + 1 : 0;
            run = free_above[x] >= room->height ? run + 1 : 0;
            room->x = x - room->width + 1;
            room->y = y - room->height + 1;
            if (run >= room->width && may_start(*room, palette))
                return true;
        }
    }
    return false;
}

/* Palettes try the low blocks first, since those are the palettes' own; texels try them last. */
static bool find_room(const cel_repaint *job, bool palette, cel_vram_rect *room) {
    bool found = false;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < job->scene->tim_count * 2 && !found; i++) {
            const cel_tim *tim = &job->scene->tims[i / 2];
            cel_vram_rect block = i % 2 ? tim->palette.rect : tim->pixels.rect;
            found = (pass || (block.height <= 32) == palette) && find_in(job, block, palette, room);
        }
    }
    return found;
}

static bool claim(cel_repaint *job, bool palette, cel_vram_rect *room) {
    bool found = find_room(job, palette, room);
    for (int y = 0; found && y < room->height; y++)
        memset(job->uses + cel_vram_address(room->x, room->y + y),
               palette ? CEL_USE_SPARE_COLOR : CEL_USE_TEXELS, (size_t)room->width);
    return found;
}

#define OTHER_WAYS "stop using another texture, or use one of the scene's own materials"

static cel_vram_rect halfwords_for(int width, int height) {
    return (cel_vram_rect){.width = (width + 1) / 2, .height = height};
}

static cel_status no_room(const cel_repaint *job, const char *name, cel_vram_rect area,
                          cel_error *error) {
    enum {
        STEPS = 32
    };
    int width = 0, height = 0, step = STEPS;
    while (--step > 0) {
        width = CEL_MAX(area.width * step / STEPS, 1);
        height = CEL_MAX(area.height * step / STEPS, 1);
        cel_vram_rect room = halfwords_for(width, height);
        if (find_room(job, false, &room))
            break;
    }
    if (step == 0)
        return CEL_FAIL(
            error, CEL_ERROR_REFUSED,
            "%s needs %d x %d texels, and the scene's video memory is full; " OTHER_WAYS, name,
            area.width, area.height);
    return CEL_FAIL(error, CEL_ERROR_REFUSED,
                    "%s needs %d x %d texels, %d over the %d x %d that fit in the scene's video "
                    "memory; shrink it to that, " OTHER_WAYS,
                    name, area.width, area.height, area.width * area.height - width * height, width,
                    height);
}

static uint16_t texel_at(const cel_ff9_picture *picture, cel_vram_rect area, int at) {
    int x = area.x + at % area.width, y = area.y + at / area.width;
    return cel_ff9_pixel_texel(
        cel_image_color(&picture->image, (size_t)y * (size_t)picture->image.width + (size_t)x),
        picture->look, 0);
}

static int count_colors(const cel_ff9_picture *picture, cel_vram_rect area) {
    uint8_t found[(UINT16_MAX + 1) / 8] = {};
    int count = 0;
    for (int at = 0; at < area.width * area.height; at++) {
        uint16_t texel = texel_at(picture, area, at);
        count += !(found[texel / 8] >> texel % 8 & 1);
        found[texel / 8] |= (uint8_t)(1 << texel % 8);
    }
    return count;
}

cel_status cel_repaint_place(cel_repaint *job, const cel_ff9_picture *picture, cel_vram_rect area,
                             size_t *number, cel_ff9_point *corner, cel_error *error) {
    cel_vram_rect texels = halfwords_for(area.width, area.height);
    cel_vram_rect colors = {.width = count_colors(picture, area), .height = 1};
    colors.width = CEL_MIN(colors.width, 256);
    if (!claim(job, false, &texels))
        return no_room(job, picture->name, area, error);
    while (!claim(job, true, &colors)) {
        if (colors.width <= PALETTE_STEP)
            return CEL_FAIL(error, CEL_ERROR_REFUSED,
                            "%s needs room for a palette, and the scene's video memory "
                            "has none; " OTHER_WAYS,
                            picture->name);
        colors.width = CEL_MAX(colors.width - PALETTE_STEP, PALETTE_STEP);
    }
    cel_page page = {texels.x - texels.x % PAGE_STEP, texels.y - texels.y % CEL_PAGE_SIDE, 1,
                     colors.x, colors.y};
    *corner = (cel_ff9_point){(int16_t)((texels.x - page.x) * 2), (int16_t)(texels.y - page.y)};
    /* It may have landed exactly on a texture that is no longer used. */
    *number = cel_ff9_pages_find(job->pages, page);
    if (*number == job->pages->count)
        CEL_TRY(cel_ff9_pages_add(job->pages, page, error));
    job->palette_room[*number] = (uint16_t)colors.width;
    CEL_TRY(cel_repaint_add_source(job, picture->name, error));
    for (int at = 0; at < area.width * area.height; at++) {
        int u = corner->x + at % area.width, v = corner->y + at / area.width;
        cel_wish *wish;
        CEL_TRY(cel_repaint_wish(job, *number, cel_page_address(page, u, v),
                                 cel_page_shift(page, u), &wish, error));
        wish->color = texel_at(picture, area, at);
        wish->source = (uint16_t)job->sources.count;
        wish->page = (uint8_t)*number;
        wish->seen = true;
        wish->blended = picture->look != CEL_BLEND_NONE;
    }
    return CEL_OK;
}
