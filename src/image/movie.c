/* Merges equal frames, works out their delays and shares out the work, for both movie formats. */
#include "image/movie.h"

#include "image/png_chunk.h"
#include "os/lock.h"
#include "os/parallel.h"

enum {
    GIF_UNITS_PER_SECOND = 100,
    GIF_SHORTEST_DELAY = 2, /* browsers turn shorter ones into 10 */
    FRAMES_FOR_A_THREAD = 4,
};

typedef struct node {
    cel_movie_piece piece; /* its picture lasts only as long as the job that cut it */
    cel_bytes bytes;
    struct node *next;
} node;

typedef struct movie_writer {
    const cel_movie_source *source;
    cel_movie_format format;
    cel_png_memo *first_memo, *memos; /* by thread, but for the first */
    cel_lock lock;                    /* guards the rest */
    cel_worker *worker;               /* that holds the lock */
    cel_status status;
    cel_error *error;
    cel_writer out;
    cel_arena scratch;
    node *first, **end;
    uint32_t piece_count;
    bool is_cleared;
    /* `pending` may still get longer; `current` is complete and waits to learn what follows it. */
    cel_image previous, current, pending;
    size_t taken, completed, copies;
    uint64_t current_delay;
    uint64_t ticks, units; /* to the end of `pending`, and to the end of `current` */
} movie_writer;

static cel_status cut_piece(movie_writer *writer, const cel_movie_step *step, uint16_t delay,
                            cel_error *error) {
    bool gif = writer->format == CEL_MOVIE_GIF, once = writer->source->once;
    if (!gif && !step->previous)
        CEL_TRY(cel_png_put_header(&writer->out, step->current, error));
    cel_rect part = gif ? cel_gif_part(step, once, &writer->is_cleared) : cel_apng_part(step);
    node *added;
    CEL_NEW(&writer->worker->kept, added, 1, error);
    added->piece = (cel_movie_piece){.part = part,
                                     .number = writer->piece_count++,
                                     .delay = delay,
                                     .is_last = !step->next,
                                     .once = once,
                                     .is_cleared = writer->is_cleared};
    *writer->end = added;
    writer->end = &added->next;
    return cel_image_crop(step->current, part, &writer->worker->scratch, &added->piece.image,
                          error);
}

static cel_status write_current(movie_writer *writer, const cel_image *next, cel_error *error) {
    cel_movie_step step = {.previous = writer->completed > 1 ? &writer->previous : NULL,
                           .current = &writer->current};
    /* A delay that is too long for its field is spread over copies of the frame. */
    for (uint64_t parts = (writer->current_delay - 1) / UINT16_MAX + 1; parts; parts--) {
        uint16_t delay = (uint16_t)(writer->current_delay / parts);
        step.next = parts > 1 ? step.current : next;
        writer->current_delay -= delay;
        writer->copies += parts > 1;
        CEL_TRY(cel_movie_check_size(writer->copies, cel_image_area(step.current), error));
        CEL_TRY(cut_piece(writer, &step, delay, error));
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

static cel_status take_frame(movie_writer *writer, cel_error *error) {
    const cel_movie_source *source = writer->source;
    cel_movie_frame frame;
    CEL_TRY(source->frame(source->user, writer->taken++, &frame, error));
    CEL_TRY(add_frame(writer, &frame, error));
    if (writer->taken < source->frame_count)
        return CEL_OK;
    CEL_TRY(complete_pending(writer, source->once, error));
    if (writer->completed == 1) /* a still is never split */
        writer->current_delay = CEL_MIN(writer->current_delay, UINT16_MAX);
    return write_current(writer, NULL, error);
}

static cel_status compress(const movie_writer *writer, node *each, cel_worker *worker,
                           cel_error *error) {
    cel_png_memo *memo = worker->number ? &writer->memos[worker->number] : writer->first_memo;
    cel_writer out = cel_writer_in(&worker->scratch);
    CEL_TRY(writer->format == CEL_MOVIE_GIF ? cel_gif_put(&each->piece, &out, error)
                                            : cel_apng_put(&each->piece, memo, &out, error));
    CEL_TRY(cel_writer_finish(&out, &each->bytes, error));
    CEL_NEED(each->bytes.data = cel_duplicate(&worker->kept, out.data, out.size), error);
    return CEL_OK;
}

/* Takes whichever frame is next, and compresses the pieces that this completes. */
static cel_status work(void *context, size_t, cel_worker *worker, cel_error *error) {
    movie_writer *writer = context;
    cel_lock_take(&writer->lock);
    node **start = writer->end;
    uint32_t earlier = writer->piece_count;
    writer->worker = worker;
    if (writer->status == CEL_OK)
        writer->status = take_frame(writer, writer->error);
    cel_status status = writer->status;
    uint32_t count = writer->piece_count - earlier;
    cel_lock_release(&writer->lock);
    CEL_TRY(status);
    for (node **at = start; count > 0; count--, at = &(*at)->next)
        CEL_TRY(compress(writer, *at, worker, error));
    return CEL_OK;
}

static cel_status write_frames(movie_writer *writer, unsigned threads, cel_arena *pieces,
                               cel_bytes *file, cel_error *error) {
    const cel_movie_source *source = writer->source;
    if (source->frame_count == 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a movie needs at least one frame");
    cel_error failure;
    cel_status status = cel_parallel_run(&(cel_parallel){threads, .arena = pieces},
                                         source->frame_count, work, writer, &failure);
    /* A source may report to the caller's error on its own, so that must be left as it is. */
    CEL_TRY(writer->status);
    if (status != CEL_OK && error)
        *error = failure;
    CEL_TRY(status);
    if (writer->format == CEL_MOVIE_APNG)
        cel_apng_put_control(&writer->out, writer->piece_count, source->once);
    size_t size = 0;
    for (const node *each = writer->first; each; each = each->next)
        size += each->bytes.size;
    cel_writer_reserve(&writer->out, size);
    for (const node *each = writer->first; each; each = each->next)
        cel_put_bytes(&writer->out, each->bytes);
    return cel_writer_finish(&writer->out, file, error);
}

cel_status cel_movie_encode(const cel_movie_source *source, cel_movie_format format,
                            unsigned threads, cel_png_memo *memo, cel_arena *arena, cel_bytes *file,
                            cel_error *error) {
    size_t most_threads = CEL_MAX(source->frame_count / FRAMES_FOR_A_THREAD, 1);
    threads = cel_thread_count(threads);
    threads = (unsigned)CEL_MIN(threads, most_threads);
    movie_writer writer = {.source = source,
                           .format = format,
                           .lock = CEL_LOCK_FREE,
                           .error = error,
                           .out = cel_writer_in(arena),
                           .scratch.limit = arena->limit,
                           .end = &writer.first};
    cel_arena pieces = {};
    CEL_NEW(&pieces, writer.memos, threads, error);
    writer.first_memo = memo ? memo : writer.memos;
    cel_status status = write_frames(&writer, threads, &pieces, file, error);
    for (unsigned i = 0; i < threads; i++)
        cel_png_memo_free(&writer.memos[i]);
    cel_arena_free(&pieces);
    cel_arena_free(&writer.scratch);
    return status;
}

cel_status cel_movie_stream(const cel_movie_source *source, cel_movie_format format,
                            cel_png_encoder *encoder, cel_arena *arena, cel_bytes *file,
                            cel_error *error) {
    if (!encoder)
        return cel_movie_encode(source, format, 1, NULL, arena, file, error);
    cel_png_memo memo = {.encoder = *encoder};
    cel_status status = cel_movie_encode(source, format, 1, &memo, arena, file, error);
    cel_png_memo_forget(&memo);
    *encoder = memo.encoder;
    return status;
}

static cel_status stored_frame(void *frames, size_t number, cel_movie_frame *frame, cel_error *) {
    *frame = ((const cel_movie_frame *)frames)[number];
    return CEL_OK;
}

cel_movie_source cel_movie_frames(const cel_movie *movie) {
    return (cel_movie_source){stored_frame, movie->frames, movie->frame_count, movie->once};
}

cel_status cel_movie_write(const cel_movie *movie, cel_movie_format format,
                           cel_png_encoder *encoder, cel_arena *arena, cel_bytes *file,
                           cel_error *error) {
    if (movie->frame_count == 1 && format == CEL_MOVIE_APNG)
        return cel_png_write(&movie->frames->image, encoder, arena, file, error);
    cel_movie_source source = cel_movie_frames(movie);
    return cel_movie_stream(&source, format, encoder, arena, file, error);
}
