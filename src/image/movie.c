/* Merges equal frames and works out their delays, for both movie formats. */
#include "image/movie.h"

enum {
    GIF_UNITS_PER_SECOND = 100,
    GIF_SHORTEST_DELAY = 2, /* browsers turn shorter ones into 10 */
};

typedef struct movie_writer {
    cel_movie_file file;
    cel_movie_format format;
    cel_arena scratch;
    /* `pending` may still get longer; `current` is complete and waits to learn what follows it. */
    cel_image previous, current, pending;
    size_t completed, copies;
    uint64_t current_delay;
    uint64_t ticks, units; /* to the end of `pending`, and to the end of `current` */
} movie_writer;

static cel_status write_current(movie_writer *writer, const cel_image *next, cel_error *error) {
    cel_movie_step step = {.previous = writer->completed > 1 ? &writer->previous : NULL,
                           .current = &writer->current};
    /* A delay that is too long for its field is spread over copies of the frame. */
    for (uint64_t parts = (writer->current_delay - 1) / UINT16_MAX + 1; parts; parts--) {
        step.delay = (uint16_t)(writer->current_delay / parts);
        step.next = parts > 1 ? step.current : next;
        writer->current_delay -= step.delay;
        writer->copies += parts > 1;
        CEL_TRY(cel_movie_check_size(writer->copies, cel_image_area(step.current), error));
        cel_arena_mark mark = cel_arena_save(&writer->scratch);
        CEL_TRY(writer->format == CEL_MOVIE_GIF
                    ? cel_gif_add(&writer->file, &step, &writer->scratch, error)
                    : cel_apng_add(&writer->file, &step, error));
        cel_arena_rewind(&writer->scratch, mark);
        step.previous = step.current;
    }
    return CEL_OK;
}

/* Delays follow the running total, so they never drift. A frame whose time is used up is dropped.
 */
static cel_status complete_pending(movie_writer *writer, bool must_show, cel_error *error) {
    bool gif = writer->format == CEL_MOVIE_GIF;
    uint64_t end = writer->ticks;
    if (gif)
        end = (end * GIF_UNITS_PER_SECOND + CEL_TICKS_PER_SECOND / 2) / CEL_TICKS_PER_SECOND;
    if (end <= writer->units && !must_show)
        return CEL_OK;
    if (writer->completed)
        CEL_TRY(write_current(writer, &writer->pending, error));
    end = CEL_MAX(end, writer->units + (gif ? GIF_SHORTEST_DELAY : 1));
    writer->current_delay = end - writer->units;
    writer->units = end;
    writer->completed++;
    cel_image spare = writer->previous;
    writer->previous = writer->current;
    writer->current = writer->pending;
    writer->pending = spare;
    return CEL_OK;
}

static cel_status add_frame(movie_writer *writer, const cel_movie_frame *frame, cel_error *error) {
    const cel_image *image = &frame->image;
    cel_image *pending = &writer->pending;
    bool first = writer->ticks == 0;
    if (frame->ticks == 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a frame must last at least one tick");
    if (!first && (image->width != pending->width || image->height != pending->height ||
                   !image->indices != !pending->indices))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a movie's frames must have one size and kind");
    size_t size = cel_image_size(image);
    if (first || memcmp(cel_image_at(pending, 0, 0), cel_image_at(image, 0, 0), size) != 0) {
        if (!first)
            CEL_TRY(complete_pending(writer, false, error));
        if (!pending->width)
            CEL_TRY(cel_image_new_like(image, image->width, image->height, &writer->scratch,
                                       pending, error));
        memcpy(cel_image_at(pending, 0, 0), cel_image_at(image, 0, 0), size);
    }
    writer->ticks += frame->ticks;
    return CEL_OK;
}

static cel_status write_frames(movie_writer *writer, const cel_movie_source *source,
                               cel_error *error) {
    if (source->frame_count == 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a movie needs at least one frame");
    for (size_t number = 0; number < source->frame_count; number++) {
        cel_movie_frame frame;
        CEL_TRY(source->frame(source->user, number, &frame, error));
        CEL_TRY(add_frame(writer, &frame, error));
    }
    CEL_TRY(complete_pending(writer, source->once, error));
    if (writer->completed == 1) /* a still is never split */
        writer->current_delay = CEL_MIN(writer->current_delay, UINT16_MAX);
    return write_current(writer, NULL, error);
}

cel_status cel_movie_stream(const cel_movie_source *source, cel_movie_format format,
                            cel_png_encoder *encoder, cel_arena *arena, cel_bytes *file,
                            cel_error *error) {
    cel_png_encoder own = {0};
    movie_writer writer = {
        .file = {cel_writer_in(arena), source->once, .apng.encoder = encoder ? encoder : &own},
        .format = format,
        .scratch.limit = arena->limit,
    };
    cel_status status = write_frames(&writer, source, error);
    cel_gif_close(&writer.file);
    cel_png_encoder_free(&own);
    cel_arena_free(&writer.scratch);
    CEL_TRY(status);
    return cel_writer_finish(&writer.file.out, file, error);
}

static cel_status stored_frame(void *frames, size_t number, cel_movie_frame *frame,
                               cel_error *error) {
    (void)error;
    *frame = ((const cel_movie_frame *)frames)[number];
    return CEL_OK;
}

cel_status cel_movie_write(const cel_movie *movie, cel_movie_format format,
                           cel_png_encoder *encoder, cel_arena *arena, cel_bytes *file,
                           cel_error *error) {
    if (movie->frame_count == 1 && format == CEL_MOVIE_APNG)
        return cel_png_write(&movie->frames->image, encoder, arena, file, error);
    cel_movie_source source = {stored_frame, movie->frames, movie->frame_count, movie->once};
    return cel_movie_stream(&source, format, encoder, arena, file, error);
}
