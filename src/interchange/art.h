/* Collects the pictures and sequences of a cel_artwork. */
#ifndef CEL_INTERCHANGE_ART_H
#define CEL_INTERCHANGE_ART_H

#include "interchange/json.h"

#include <celkit/make.h>

typedef struct cel_artwork_builder {
    cel_artwork_options options;
    cel_arena *arena;
    cel_error *error;
    CEL_LIST(cel_artwork_picture) pictures;
    CEL_LIST(cel_nanr_sequence) sequences;
    CEL_LIST(const char *) names;
    CEL_LIST(cel_nanr_frame) frames; /* of all sequences, in order */
    uint64_t pixels;
} cel_artwork_builder;

/* The picture's origin counts only `with_pivot`, and when the options name none. */
cel_status cel_artwork_add_picture(cel_artwork_builder *art, cel_artwork_picture picture,
                                   bool with_pivot);
cel_status cel_artwork_add_sequence(cel_artwork_builder *art, const char *name, cel_nanr_mode mode);
/* To the last sequence. */
cel_status cel_artwork_add_frame(cel_artwork_builder *art, size_t picture, uint32_t ticks);
/* Adds a picture, and a frame that shows it. A NULL `name` is taken for lack of memory. */
cel_status cel_artwork_add_shown(cel_artwork_builder *art, cel_image image, const char *name,
                                 uint32_t ticks);
cel_artwork cel_artwork_finish(cel_artwork_builder *art);

/* Cuts a picture into frames of the size that the options give. */
cel_status cel_artwork_add_grid(cel_artwork_builder *art, const cel_image *sheet, const char *path,
                                const char *stem);

/* Gives the file name of the sheet's picture, relative to the JSON. */
cel_status cel_aseprite_image_name(const cel_json *root, const char **name);
/* `untagged` names the one sequence of a sheet without tags. */
cel_status cel_aseprite_add(cel_artwork_builder *art, const cel_json *root, const cel_image *sheet,
                            const char *path, const char *untagged);

#endif
