/* The JSON of a sheet over a fixed picture, made into cells that have to show its frames. */
#include "fuzz/fuzz.h"
#include "image/image.h"
#include "interchange/art.h"
#include "support/artwork.h"

enum {
    SIDE = 48
};

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    const cel_json *root;
    const char *name;
    CEL_TRY(cel_json_load(input, arena, &root, error));
    CEL_TRY(cel_aseprite_image_name(root, &name));
    cel_image sheet;
    CEL_TRY(cel_image_new(SIDE, SIDE, arena, &sheet, error));
    for (int y = 0; y < SIDE; y++)
        for (int x = y / 2; x < SIDE; x++)
            sheet.pixels[y * SIDE + x] = cel_color_widen(x * y % 4 + y / 8 * 4);
    cel_artwork_builder builder = {.options.ticks = 1, .arena = arena, .error = error};
    CEL_TRY(cel_aseprite_add(&builder, root, &sheet, "sheet.json", "sheet"));
    cel_artwork art = cel_artwork_finish(&builder);

    size_t choice = strlen(name);
    cel_make_options options = {
        .has_mapping = true, .mapping = choice % 5, .transfer = choice % 5 == 1, .threads = 1};
    cel_made made;
    cel_bytes animation;
    CEL_TRY(cel_make(&art, &options, arena, &made, error));
    CEL_TRY(cel_nanr_write(&made.animation, arena, &animation, error));
    cel_status status = test_made_check(&art, &made, arena, error);
    FUZZ_REQUIRE(status != CEL_ERROR_CORRUPT);
    return status;
}
