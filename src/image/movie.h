/* What the movie writer hands to each file format. */
#ifndef CEL_IMAGE_MOVIE_H
#define CEL_IMAGE_MOVIE_H

#include "base/writer.h"
#include "image/image.h"

/* A frame and its neighbours. The file begins where `previous` is NULL and ends where `next` is. */
typedef struct cel_movie_step {
    const cel_image *previous, *current, *next;
    uint16_t delay; /* in the format's own unit */
} cel_movie_step;

typedef struct cel_movie_file {
    cel_writer out;
    bool once;
    struct {
        cel_png_encoder *encoder;
        uint32_t frames, chunks;
        size_t control_at;
    } apng;
    struct {
        struct GifFileType *handle;
        bool cleared; /* the last frame is taken off the screen before the next */
    } gif;
} cel_movie_file;

cel_status cel_apng_add(cel_movie_file *file, const cel_movie_step *step, cel_error *error);

/* `scratch` is left to the caller to rewind. End with cel_gif_close, after a failure too. */
cel_status cel_gif_add(cel_movie_file *file, const cel_movie_step *step, cel_arena *scratch,
                       cel_error *error);
void cel_gif_close(cel_movie_file *file);

#endif
