#include "fuzz.h"

#include <celkit/image.h>

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    arena->limit = 16u << 20;
    cel_movie movie, again;
    cel_image image;
    cel_bytes file;
    CEL_TRY(cel_png_read(input, arena, &image, error));
    CEL_TRY(cel_png_write(&image, NULL, arena, &file, error));
    CEL_TRY(cel_apng_read(input, arena, &movie, error));
    CEL_TRY(cel_movie_write(&movie, CEL_MOVIE_GIF, NULL, arena, &file, error));
    CEL_TRY(cel_movie_write(&movie, CEL_MOVIE_APNG, NULL, arena, &file, error));
    cel_status status = cel_apng_read(file, arena, &again, error);
    FUZZ_REQUIRE(status != CEL_ERROR_CORRUPT);
    CEL_TRY(status);
    FUZZ_REQUIRE(memcmp(movie.frames[movie.frame_count - 1].image.pixels,
                        again.frames[again.frame_count - 1].image.pixels,
                        cel_image_area(&image) * sizeof(cel_rgba)) == 0);
    return CEL_OK;
}
