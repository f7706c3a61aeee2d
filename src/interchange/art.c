#include "interchange/art.h"

#include "image/image.h"

cel_status cel_artwork_add_picture(cel_artwork_builder *art, cel_artwork_picture picture,
                                   bool with_pivot) {
    const cel_artwork_options *options = &art->options;
    size_t count = art->pictures.count + 1;
    art->pixels += cel_image_area(&picture.image);
    CEL_TRY(cel_movie_check_size(count, art->pixels / count, art->error));
    if (options->origin == CEL_ORIGIN_AT) {
        picture.origin_x = options->origin_x;
        picture.origin_y = options->origin_y;
    } else if (options->origin != CEL_ORIGIN_AUTO || !with_pivot) {
        picture.origin_x = picture.image.width / 2;
        picture.origin_y = picture.image.height / (options->origin == CEL_ORIGIN_BOTTOM ? 1 : 2);
    }
    CEL_PUSH(art->arena, art->pictures, picture, art->error);
    return CEL_OK;
}

cel_status cel_artwork_add_sequence(cel_artwork_builder *art, const char *name,
                                    cel_nanr_mode mode) {
    CEL_PUSH(art->arena, art->sequences, ((cel_nanr_sequence){.mode = mode}), art->error);
    CEL_PUSH(art->arena, art->names, name, art->error);
    return CEL_OK;
}

cel_status cel_artwork_add_frame(cel_artwork_builder *art, size_t picture, uint32_t ticks) {
    if (ticks > UINT16_MAX)
        return CEL_FAIL(art->error, CEL_ERROR_REFUSED,
                        "a frame lasts %lu ticks of 1/60 s, and an NANR allows %d",
                        (unsigned long)ticks, UINT16_MAX);
    if (art->frames.count == UINT16_MAX)
        return CEL_FAIL(art->error, CEL_ERROR_REFUSED,
                        "the sequences have more than the %d frames that an NANR allows",
                        UINT16_MAX);
    cel_nanr_frame frame = {.index = (uint16_t)picture,
                            .duration = (uint16_t)ticks,
                            .scale_x = CEL_NANR_UNIT_SCALE,
                            .scale_y = CEL_NANR_UNIT_SCALE};
    CEL_PUSH(art->arena, art->frames, frame, art->error);
    art->sequences.items[art->sequences.count - 1].frame_count++;
    return CEL_OK;
}

cel_status cel_artwork_add_shown(cel_artwork_builder *art, cel_image image, const char *name,
                                 uint32_t ticks) {
    CEL_NEED(name, art->error);
    CEL_TRY(
        cel_artwork_add_picture(art, (cel_artwork_picture){.image = image, .name = name}, false));
    return cel_artwork_add_frame(art, art->pictures.count - 1, ticks);
}

cel_artwork cel_artwork_finish(cel_artwork_builder *art) {
    for (size_t i = 0, first = 0; i < art->sequences.count;
         first += art->sequences.items[i++].frame_count)
        art->sequences.items[i].frames = art->frames.items + first;
    cel_nanr animation = {.sequences = art->sequences.items,
                          .sequence_count = art->sequences.count,
                          .labels = {art->names.items, art->names.count}};
    return (cel_artwork){art->pictures.items, art->pictures.count, animation};
}
