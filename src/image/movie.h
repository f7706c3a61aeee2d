/*
 * Movies are written in two steps: frames are cut into pieces one after another, and the pieces
 * are then compressed on any thread.
 */
#ifndef CEL_IMAGE_MOVIE_H
#define CEL_IMAGE_MOVIE_H

#include "image/png_memo.h"

/*
 * As cel_movie_stream, on several threads; 0 means one for each core. The source is called on any
 * of them, but in order. `memo` serves the first, and may be NULL.
 */
cel_status cel_movie_encode(const cel_movie_source *source, cel_movie_format format,
                            unsigned threads, cel_png_memo *memo, cel_arena *arena, cel_bytes *file,
                            cel_error *error);

/* The frames of a movie that is in memory. */
cel_movie_source cel_movie_frames(const cel_movie *movie);

/* A frame and its neighbours. The file begins where `previous` is NULL and ends where `next` is. */
typedef struct cel_movie_step {
    const cel_image *previous, *current, *next;
} cel_movie_step;

/* What a file stores of one frame. */
typedef struct cel_movie_piece {
    cel_image image; /* of `part` alone */
    cel_rect part;
    uint32_t number;
    uint16_t delay; /* in the format's own unit */
    bool is_last, once;
    bool is_cleared; /* in a GIF, it is taken off the screen before the next */
} cel_movie_piece;

cel_rect cel_apng_part(const cel_movie_step *step);
/* What follows the header and precedes the pieces. */
void cel_apng_put_control(cel_writer *out, uint32_t piece_count, bool once);
cel_status cel_apng_put(const cel_movie_piece *piece, cel_png_memo *memo, cel_writer *out,
                        cel_error *error);

/* `is_cleared` comes as that of the piece before, and leaves as this one's. */
cel_rect cel_gif_part(const cel_movie_step *step, bool once, bool *is_cleared);
/* The first piece brings the header. The picture is used up, and `out`'s arena serves as scratch.
 */
cel_status cel_gif_put(const cel_movie_piece *piece, cel_writer *out, cel_error *error);

#endif
