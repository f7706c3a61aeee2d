#include "fuzz.h"
#include "image/png_chunk.h"

/* Otherwise hardly any changed input would get past the checksums. */
static cel_status mend_checksums(cel_bytes *file, cel_arena *arena, cel_error *error) {
    uint8_t *copy = cel_duplicate(arena, file->data, file->size);
    CEL_NEED(copy, error);
    for (uint64_t at = CEL_PNG_SIGNATURE_SIZE, end; at + 12 <= file->size; at = end + 4) {
        end = at + 8 + cel_load32_big(copy + at);
        if (end + 4 <= file->size)
            cel_png_chunk_end(&(cel_writer){NULL, copy, (size_t)end, file->size + 1}, (size_t)at);
    }
    file->data = copy;
    return CEL_OK;
}

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    arena->limit = 16u << 20;
    cel_movie movie, again;
    cel_image image;
    cel_bytes file;
    CEL_TRY(mend_checksums(&input, arena, error));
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
