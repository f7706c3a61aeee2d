#include "base/text.h"
#include "gltf/import.h"
#include "gltf/mapping.h"
#include "image/png_attachment.h"

cel_status cel_import_original(const cel_glb *glb, cel_arena *arena, cel_bytes *original,
                               cel_error *error) {
    const cel_json *images = cel_glb_list(glb, "images");
    long file_id, own = -1;
    *original = (cel_bytes){};
    for (size_t i = 0; images && i < images->count && !original->size; i++) {
        const cel_json *image = &images->items[i];
        if (cel_gltf_named_texture(cel_glb_name(image), &file_id) >= 0)
            own = file_id;
        CEL_TRY(cel_png_attachment(cel_glb_view(glb, cel_json_find(image, "bufferView")), arena,
                                   original, error));
        /* A texture that came from a TIM carries that instead. */
        if (cel_tim_matches(*original))
            original->size = 0;
    }
    CEL_TRY(cel_json_status(glb->root));
    if (own >= 0 && !original->size)
        return CEL_FAIL(
            error, CEL_ERROR_REFUSED,
            "the model comes from scene %ld but does not carry it, and its settings and "
            "animations would be lost; name the original with --base",
            own);
    return CEL_OK;
}

/* The texture of this scene that an image or material is named after, or -1. */
static long own_page(const cel_import *job, const cel_json *named) {
    long file_id, page = cel_gltf_named_texture(cel_glb_name(named), &file_id);
    return file_id == job->repaint->scene->file_id && page < (long)job->repaint->pages->count ? page
                                                                                              : -1;
}

static bool has_own_name(const cel_json *named) {
    long file_id;
    return cel_gltf_named_texture(cel_glb_name(named), &file_id) >= 0;
}

/* True when some image of the model stands for that texture in that look. */
static bool is_spoken_for(const cel_import *job, long page, unsigned look) {
    const cel_json *images = cel_glb_list(&job->glb, "images");
    bool found = false;
    for (size_t i = 0; images && i < images->count; i++)
        found |= own_page(job, &images->items[i]) == page &&
                 cel_gltf_named_look(cel_glb_name(&images->items[i])) == look;
    for (size_t i = 0; i < job->image_count; i++)
        found |= job->images[i].page == page && job->images[i].looks >> look & 1;
    return found;
}

static cel_status read_picture(cel_import *job, const cel_json *image, cel_ff9_picture *picture,
                               cel_error *error) {
    if (!image) {
        picture->name = "the white texel for materials without an image";
        CEL_TRY(cel_image_new(1, 1, job->arena, &picture->image, error));
        picture->image.pixels[0] = (cel_rgba){255, 255, 255, 255};
        return CEL_OK;
    }
    CEL_NEED(picture->name =
                 cel_format(job->arena, "the model's image \"%.60s\"", cel_glb_name(image)),
             error);
    cel_bytes png = cel_glb_view(&job->glb, cel_json_find(image, "bufferView"));
    CEL_TRY(cel_json_status(image));
    if (!cel_png_matches(png))
        return CEL_FAIL(
            error, CEL_ERROR_UNSUPPORTED,
            "%s is not a PNG inside the file; save it as PNG, and export as \"glTF Binary (.glb)\"",
            picture->name);
    cel_status status = cel_png_read(png, job->arena, &picture->image, error);
    if (status != CEL_OK)
        cel_error_prefix(error, "%s", picture->name);
    return status;
}

/* Keeps a foreign picture's alpha between two bounds, apart from holes where `least` allows. */
static void bound_alpha(cel_image *image, uint8_t least, uint8_t most) {
    cel_rgba *colors = image->indices ? image->palette : image->pixels;
    for (size_t i = 0; i < (image->indices ? image->color_count : cel_image_area(image)); i++)
        colors[i].a = CEL_CLAMP(colors[i].a, least, most);
}

static cel_status shrink_to_page(cel_import *job, cel_ff9_picture *picture, cel_error *error) {
    int width = picture->image.width, height = picture->image.height;
    if (width <= CEL_PAGE_SIDE && height <= CEL_PAGE_SIDE)
        return CEL_OK;
    int longer = CEL_MAX(width, height);
    CEL_TRY(cel_ff9_resample(&picture->image, CEL_MAX(width * CEL_PAGE_SIDE / longer, 1),
                             CEL_MAX(height * CEL_PAGE_SIDE / longer, 1), job->arena,
                             &picture->image, error));
    cel_report(job->repaint->reporter, CEL_LEVEL_WARNING, "%s: scaled from %d x %d to %d x %d",
               picture->name, width, height, picture->image.width, picture->image.height);
    return CEL_OK;
}

enum {
    ALPHA_OPAQUE,
    ALPHA_MASK,
    ALPHA_BLEND,
};

static int alpha_mode(const cel_json *material) {
    return cel_json_choice(cel_json_find(material, "alphaMode"), "OPAQUE|MASK|BLEND", ALPHA_OPAQUE);
}

/* The material's name decides, unless a custom property was set to other than it began as. */
static uint8_t look_of(const cel_json *material, unsigned first) {
    const cel_json *extras = cel_json_find(material, "extras");
    if (extras && extras->type == CEL_JSON_OBJECT) {
        unsigned set = (unsigned)cel_json_choice(cel_json_find(extras, "blend"),
                                                 "average|add|subtract|quarter|opaque", (int)first);
        if (set != first)
            return (uint8_t)set;
    }
    unsigned named = cel_gltf_named_look(cel_glb_name(material));
    if (named != CEL_BLEND_NONE || alpha_mode(material) != ALPHA_BLEND)
        return (uint8_t)named;
    return (uint8_t)(first == CEL_BLEND_NONE ? CEL_BLEND_AVERAGE : first);
}

static bool is_black(const double color[4]) {
    return color[0] + color[1] + color[2] == 0;
}

/* Finds which of the scene's textures an image is, by its name or else its content; -1 for none. */
static cel_status identify(cel_import *job, const double color[4], cel_import_image *image,
                           long *page, cel_error *error) {
    cel_ff9_pages *pages = job->repaint->pages;
    unsigned look = cel_gltf_named_look(cel_glb_name(image->json));
    *page = own_page(job, image->json);
    if (*page < 0) {
        size_t number;
        CEL_TRY(cel_ff9_page_identify(pages, &image->picture.image, &number, &look, error));
        *page = number < pages->count ? (long)number : -1;
        look = look == CEL_BLEND_ADD && is_black(color) ? CEL_BLEND_SUBTRACT : look;
    }
    image->own = *page >= 0 || has_own_name(image->json);
    image->first_look = image->own ? (uint8_t)look : CEL_BLEND_NONE;
    image->picture.look = image->first_look;
    return CEL_OK;
}

/* In one of the scene's materials it repaints that texture, unless the old image is still in use.
 */
static cel_status take_foreign(cel_import *job, const cel_json *material, const double color[4],
                               cel_import_image *image, cel_error *error) {
    cel_ff9_picture *picture = &image->picture;
    picture->look = look_of(material, image->first_look);
    if (picture->look == CEL_BLEND_NONE)
        bound_alpha(&picture->image, alpha_mode(material) == ALPHA_OPAQUE ? 255 : 0, 255);
    else if (color[3] < 1 || cel_gltf_named_look(cel_glb_name(material)) != CEL_BLEND_NONE)
        bound_alpha(&picture->image, 0, 254);
    long page = image->json ? own_page(job, material) : -1;
    image->replaces = page >= 0 && !is_spoken_for(job, page, picture->look);
    image->page =
        (uint8_t)(image->replaces ? (size_t)page : CEL_FF9_MOST_PAGES + job->new_image_count++);
    return image->replaces ? CEL_OK : shrink_to_page(job, picture, error);
}

static cel_status add_image(cel_import *job, const cel_json *image, const cel_json *material,
                            const double color[4], cel_error *error) {
    if (job->image_count == CEL_COUNT_OF(job->images) || job->new_image_count == CEL_FF9_MOST_PAGES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "the model has more than the limit of %d textures",
                        CEL_FF9_MOST_PAGES);
    cel_import_image added = {.json = image};
    long page;
    CEL_TRY(read_picture(job, image, &added.picture, error));
    CEL_TRY(identify(job, color, &added, &page, error));
    added.page = (uint8_t)page;
    CEL_TRY(page < 0 ? take_foreign(job, material, color, &added, error)
                     : cel_repaint_compare(job->repaint, &added.picture, added.page,
                                           job->repaint->pages->shown, error));
    job->images[job->image_count++] = added;
    return CEL_OK;
}

cel_status cel_import_material(cel_import *job, const cel_json *material, cel_import_paint *paint,
                               cel_error *error) {
    const cel_json *shading = cel_json_find(material, "pbrMetallicRoughness");
    const cel_json *use = cel_json_find(shading, "baseColorTexture");
    const cel_json *texture = cel_glb_follow(&job->glb, "textures", cel_json_need(use, "index"));
    const cel_json *image = cel_glb_follow(&job->glb, "images", cel_json_need(texture, "source"));
    const cel_json *transform =
        cel_json_find(cel_json_find(use, "extensions"), "KHR_texture_transform");
    *paint = (cel_import_paint){
        .textured = image,
        .color = {1, 1, 1, 1},
        .uv_set = (size_t)cel_json_int(cel_json_find(use, "texCoord"), 0, 9, 0),
        .uv_scale = {1, 1},
        .uv_rotation = cel_json_real(cel_json_find(transform, "rotation"), -1e9, 1e9, 0)};
    cel_glb_numbers(cel_json_find(transform, "offset"), paint->uv_offset, 2);
    cel_glb_numbers(cel_json_find(transform, "scale"), paint->uv_scale, 2);
    cel_glb_numbers(cel_json_find(shading, "baseColorFactor"), paint->color, 4);
    CEL_TRY(cel_json_status(job->glb.root));

    size_t number = 0;
    while (number < job->image_count && job->images[number].json != image)
        number++;
    if (number == job->image_count)
        CEL_TRY(add_image(job, image, material, paint->color, error));
    cel_import_image *found = &job->images[number];
    paint->look = look_of(material, found->first_look);
    paint->own = found->own || has_own_name(material);
    found->looks |= (uint8_t)(1 << paint->look);
    /* This black only imitates subtraction. */
    if ((paint->look == CEL_BLEND_SUBTRACT || found->first_look == CEL_BLEND_SUBTRACT) &&
        is_black(paint->color))
        paint->color[0] = paint->color[1] = paint->color[2] = 1;
    bool is_new = found->page >= CEL_FF9_MOST_PAGES;
    paint->page = found->page;
    paint->width = is_new ? found->picture.image.width : CEL_PAGE_SIDE;
    paint->height = is_new ? found->picture.image.height : CEL_PAGE_SIDE;
    return CEL_OK;
}

cel_status cel_import_replacements(cel_import *job, cel_error *error) {
    for (cel_import_image *image = job->images; image < job->images + job->image_count; image++) {
        if (!image->replaces)
            continue;
        /* The rest of the page may be other materials' texels, or a flip-book's pictures. */
        uint8_t *mask;
        CEL_NEW_RAW(job->arena, mask, CEL_PAGE_TEXELS, error);
        cel_ff9_page_cover(&job->parts, image->page, mask);
        for (size_t at = 0; at < CEL_PAGE_TEXELS; at++)
            mask[at] &= image->looks;
        image->picture.mask = mask;
        CEL_TRY(cel_repaint_compare(job->repaint, &image->picture, image->page,
                                    job->repaint->pages->shown, error));
    }
    return CEL_OK;
}

/* The part of a new image that its triangles use. */
static cel_vram_rect used_area(const cel_import *job, size_t page) {
    int left = CEL_PAGE_SIDE, top = CEL_PAGE_SIDE, right = -1, bottom = -1;
    for (const cel_ff9_part *part = job->parts.items; part < job->parts.items + job->parts.count;
         part++) {
        for (size_t i = 0; i < part->triangle_count * 3; i++) {
            cel_ff9_spot corner = part->triangles[i / 3].corners[i % 3];
            if (part->triangles[i / 3].surface.page != page)
                continue;
            left = CEL_MIN(left, corner.u);
            top = CEL_MIN(top, corner.v);
            right = CEL_MAX(right, corner.u);
            bottom = CEL_MAX(bottom, corner.v);
        }
    }
    return (cel_vram_rect){left, top, right - left + 1, bottom - top + 1};
}

static cel_status place_image(cel_import *job, cel_import_image *image, cel_vram_rect area,
                              cel_error *error) {
    size_t page;
    cel_ff9_point corner;
    CEL_TRY(cel_repaint_place(job->repaint, &image->picture, area, &page, &corner, error));
    for (const cel_ff9_part *part = job->parts.items; part < job->parts.items + job->parts.count;
         part++) {
        for (cel_ff9_triangle *each = part->triangles;
             each < part->triangles + part->triangle_count; each++) {
            if (each->surface.page != image->page)
                continue;
            each->surface.page = (uint8_t)page;
            for (size_t c = 0; c < 3; c++) {
                each->corners[c].u = (uint8_t)(each->corners[c].u - area.x + corner.x);
                each->corners[c].v = (uint8_t)(each->corners[c].v - area.y + corner.y);
            }
        }
    }
    image->page = (uint8_t)page;
    return CEL_OK;
}

cel_status cel_import_place(cel_import *job, cel_error *error) {
    /* The largest goes first, while the free space is still in one piece. */
    for (;;) {
        cel_import_image *largest = NULL;
        cel_vram_rect most = {};
        for (cel_import_image *image = job->images; image < job->images + job->image_count;
             image++) {
            cel_vram_rect area =
                image->page < CEL_FF9_MOST_PAGES ? (cel_vram_rect){} : used_area(job, image->page);
            if (area.width > 0 && area.width * area.height > most.width * most.height) {
                largest = image;
                most = area;
            }
        }
        if (!largest)
            return CEL_OK;
        CEL_TRY(place_image(job, largest, most, error));
    }
}
