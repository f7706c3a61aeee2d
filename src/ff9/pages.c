#include "ff9/pages.h"

#include "ff9/motion.h"

const char *cel_ff9_look_name(unsigned look) {
    static const char *const names[CEL_FF9_LOOKS] = {"average", "add", "subtract", "quarter",
                                                     "opaque"};
    return names[look];
}

size_t cel_ff9_pages_find(const cel_ff9_pages *pages, cel_page page) {
    size_t number = 0;
    while (number < pages->count && !cel_page_equal(pages->items[number], page))
        number++;
    return number;
}

cel_status cel_ff9_pages_add(cel_ff9_pages *pages, cel_page page, cel_error *error) {
    if (pages->count == CEL_FF9_MOST_PAGES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "the scene has more than the limit of %d textures",
                        CEL_FF9_MOST_PAGES);
    pages->items[pages->count++] = page;
    return CEL_OK;
}

cel_status cel_ff9_pages_list(const cel_ff9_scene *scene, cel_arena *arena, cel_ff9_pages *pages,
                              cel_error *error) {
    *pages = (cel_ff9_pages){.arena = arena, .memo.encoder.fast = true};
    for (size_t g = 0; g < scene->group_count; g++) {
        for (size_t i = 0; i < scene->groups[g].texture_count; i++) {
            cel_page page = cel_ff9_page_of(scene->groups[g].textures[i]);
            if (cel_ff9_pages_find(pages, page) == pages->count)
                CEL_TRY(cel_ff9_pages_add(pages, page, error));
        }
    }
    return CEL_OK;
}

cel_status cel_ff9_pages_open(const cel_ff9_scene *scene, cel_arena *arena, cel_ff9_pages *pages,
                              cel_error *error) {
    CEL_TRY(cel_ff9_pages_list(scene, arena, pages, error));
    CEL_NEW(arena, pages->stored, 1, error);
    cel_ff9_vram_load(scene, pages->stored);
    pages->shown = pages->stored;
    if (scene->animation_count) {
        CEL_NEED(pages->shown = cel_duplicate(arena, pages->stored, sizeof(cel_vram)), error);
        cel_ff9_vram_animate(scene, 0, pages->shown);
    }
    return CEL_OK;
}

void cel_ff9_pages_close(cel_ff9_pages *pages) {
    cel_png_memo_free(&pages->memo);
}

static cel_rgba texel_pixel(uint16_t texel, unsigned look) {
    cel_rgba pixel = cel_texel_widen(texel);
    if (look == CEL_BLEND_NONE || !(texel & CEL_TEXEL_BLENDS))
        return pixel;
    int brightness = CEL_MAX(CEL_MAX(pixel.r, pixel.g), pixel.b);
    int alpha = look == CEL_BLEND_AVERAGE   ? 128
                : look == CEL_BLEND_QUARTER ? brightness / 4
                                            : brightness;
    pixel.a = (uint8_t)CEL_CLAMP(alpha, 1, 254);
    return pixel;
}

uint16_t cel_ff9_pixel_texel(cel_rgba pixel, unsigned look, uint16_t old) {
    if (look != CEL_BLEND_NONE)
        return cel_texel_narrow(pixel, pixel.a < 255);
    return cel_color_is_shown(pixel) ? cel_texel_narrow(pixel, !old || old & CEL_TEXEL_BLENDS) : 0;
}

static void read_indices(const cel_vram *vram, cel_page page, uint8_t *restrict indices) {
    /* Pages start on a multiple of 64 halfwords, so such a run never wraps around. */
    enum {
        RUN = 64
    };
    for (int v = 0; v < CEL_PAGE_SIDE; v++) {
        for (int u = 0; u < CEL_PAGE_SIDE;
             u += RUN << page.packing, indices += RUN << page.packing) {
            const uint16_t *run = vram->halfwords + cel_page_address(page, u, v);
            if (page.packing == 1 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
                memcpy(indices, run, RUN * sizeof *run);
                continue;
            }
            for (int i = 0; i < RUN << page.packing; i++)
                indices[i] = (uint8_t)(run[i >> page.packing] >> cel_page_shift(page, i) &
                                       (page.packing == 1 ? 255 : 15));
        }
    }
}

static cel_status load_indices(cel_ff9_pages *pages, const cel_vram *vram, cel_page page,
                               cel_error *error) {
    if (!pages->spare_indices)
        CEL_NEW_RAW(pages->arena, pages->spare_indices, CEL_PAGE_TEXELS, error);
    read_indices(vram, page, pages->spare_indices);
    return CEL_OK;
}

cel_status cel_ff9_page_is_unedited(cel_ff9_pages *pages, size_t number, const cel_vram *vram,
                                    unsigned look, const cel_image *image, bool *matches,
                                    cel_error *error) {
    cel_page page = pages->items[number];
    *matches = image->indices && page.packing;
    for (size_t i = 0; *matches && i < image->color_count; i++) {
        uint16_t texel = cel_page_color(vram, page, (int)i);
        *matches = cel_ff9_pixel_texel(image->palette[i], look, texel) == texel;
    }
    if (*matches) {
        CEL_TRY(load_indices(pages, vram, page, error));
        *matches = memcmp(image->indices, pages->spare_indices, CEL_PAGE_TEXELS) == 0;
    }
    return CEL_OK;
}

static bool has_alphas(const cel_image *image, const cel_vram *vram, cel_page page, unsigned look) {
    for (size_t i = 0; i < image->color_count; i++) {
        if (image->palette[i].a != texel_pixel(cel_page_color(vram, page, (int)i), look).a)
            return false;
    }
    return true;
}

cel_status cel_ff9_page_identify(cel_ff9_pages *pages, const cel_image *image, size_t *number,
                                 unsigned *look, cel_error *error) {
    static const uint8_t looks[] = {CEL_BLEND_NONE, CEL_BLEND_AVERAGE, CEL_BLEND_ADD,
                                    CEL_BLEND_QUARTER};
    bool is_page =
        image->indices && image->width == CEL_PAGE_SIDE && image->height == CEL_PAGE_SIDE;
    for (size_t i = 0; is_page && i < pages->count * CEL_COUNT_OF(looks); i++) {
        unsigned tried = looks[i % CEL_COUNT_OF(looks)];
        bool matches = false;
        *number = i / CEL_COUNT_OF(looks);
        if (has_alphas(image, pages->shown, pages->items[*number], tried))
            CEL_TRY(cel_ff9_page_is_unedited(pages, *number, pages->shown, tried, image, &matches,
                                             error));
        if (matches) {
            *look = tried;
            return CEL_OK;
        }
    }
    *number = pages->count;
    return CEL_OK;
}

cel_status cel_ff9_page_put(cel_ff9_pages *pages, size_t number, const cel_vram *vram,
                            unsigned look, cel_writer *out, cel_error *error) {
    cel_page page = pages->items[number];
    cel_image image = {.width = CEL_PAGE_SIDE, .height = CEL_PAGE_SIDE};
    if (page.packing == 0) {
        CEL_NEW_RAW(pages->arena, image.pixels, CEL_PAGE_TEXELS, error);
        for (int at = 0; at < CEL_PAGE_TEXELS; at++)
            image.pixels[at] = texel_pixel(
                cel_page_texel(vram, page, at % CEL_PAGE_SIDE, at / CEL_PAGE_SIDE), look);
        return cel_png_memo_put_file(&pages->memo, &image, out, error);
    }
    cel_rgba palette[256];
    image.palette = palette;
    image.color_count = 1u << cel_page_bits(page);
    for (size_t i = 0; i < image.color_count; i++)
        palette[i] = texel_pixel(cel_page_color(vram, page, (int)i), look);
    CEL_TRY(load_indices(pages, vram, page, error));
    image.indices = pages->spare_indices;
    return cel_png_memo_put_file(&pages->memo, &image, out, error);
}

cel_status cel_ff9_texture_png(cel_ff9_pages *pages, size_t number, cel_writer *out, cel_bytes *png,
                               cel_error *error) {
    out->size = 0;
    CEL_TRY(cel_ff9_page_put(pages, number, pages->stored, CEL_BLEND_NONE, out, error));
    return cel_writer_finish(out, png, error);
}
