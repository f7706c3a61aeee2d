/* libpng does not know APNG, so each frame is handed to it as a PNG of its own. */
#include "image/png_chunk.h"

#include <math.h>

enum {
    DISPOSE_BACKGROUND = 1,
    DISPOSE_PREVIOUS = 2,
};

typedef struct apng_reader {
    cel_arena *arena, scratch;
    uint8_t header[CEL_PNG_HEADER_SIZE];
    cel_bytes palette, alphas;
    cel_png_chunk control; /* the fcTL of the frame being collected */
    cel_writer pixels;     /* its zlib stream */
    cel_image screen;
    double seconds;
    uint64_t ticks;
    size_t stated_frames;
    CEL_LIST(cel_movie_frame) frames;
} apng_reader;

static cel_status decode_frame(apng_reader *reader, cel_arena *arena, cel_image *image,
                               cel_error *error) {
    cel_writer out = cel_writer_in(arena);
    cel_bytes pixels, png;
    CEL_TRY(cel_writer_finish(&reader->pixels, &pixels, error));
    memcpy(reader->header, reader->control.body.data + 4, 8);
    cel_put(&out, CEL_PNG_SIGNATURE, CEL_PNG_SIGNATURE_SIZE);
    cel_png_put_chunk(&out, "IHDR", reader->header, sizeof reader->header);
    if (reader->palette.size)
        cel_png_put_chunk(&out, "PLTE", reader->palette.data, reader->palette.size);
    if (reader->alphas.size)
        cel_png_put_chunk(&out, "tRNS", reader->alphas.data, reader->alphas.size);
    cel_png_put_chunk(&out, "IDAT", pixels.data, pixels.size);
    cel_png_put_chunk(&out, "IEND", NULL, 0);
    CEL_TRY(cel_writer_finish(&out, &png, error));
    cel_status status = cel_png_read(png, arena, image, error);
    if (status != CEL_OK && error)
        error->offset = (int64_t)reader->control.offset;
    return status;
}

static cel_rgba blend(cel_rgba over, cel_rgba under) {
    if (over.a == 0 || over.a == 255)
        return over.a ? over : under;
    int top = over.a * 255, bottom = under.a * (255 - over.a), sum = top + bottom;
    return (cel_rgba){(uint8_t)((over.r * top + under.r * bottom) / sum),
                      (uint8_t)((over.g * top + under.g * bottom) / sum),
                      (uint8_t)((over.b * top + under.b * bottom) / sum), (uint8_t)(sum / 255)};
}

/* Rounds the running total, so that the error of one delay is made up by the next. */
static uint32_t take_delay(apng_reader *reader, const uint8_t *delay) {
    unsigned numerator = cel_load32_big(delay) >> 16, denominator = cel_load32_big(delay) & 0xFFFF;
    reader->seconds += (double)numerator / (denominator ? denominator : 100);
    uint64_t end = (uint64_t)llround(reader->seconds * CEL_TICKS_PER_SECOND);
    uint32_t ticks = end > reader->ticks ? (uint32_t)(end - reader->ticks) : 1;
    reader->ticks += ticks;
    return ticks;
}

static void compose(cel_image *screen, const cel_image *part, const uint8_t *control,
                    cel_image *frame) {
    int left = (int)cel_load32_big(control + 12), top = (int)cel_load32_big(control + 16);
    uint8_t dispose = control[24], blends = control[25];
    cel_image_copy(screen, cel_image_rect(screen), frame, 0, 0);
    for (int y = 0; y < part->height; y++)
        for (int x = 0; x < part->width; x++) {
            int at = (top + y) * screen->width + left + x, from = y * part->width + x;
            cel_rgba color = cel_image_color(part, (size_t)from);
            frame->pixels[at] = blends ? blend(color, screen->pixels[at]) : color;
            if (dispose != DISPOSE_PREVIOUS)
                screen->pixels[at] =
                    dispose == DISPOSE_BACKGROUND ? (cel_rgba){} : frame->pixels[at];
        }
}

static cel_status finish_frame(apng_reader *reader, cel_error *error) {
    if (!reader->control.tag)
        return CEL_OK;
    const uint8_t *control = reader->control.body.data;
    cel_image *screen = &reader->screen;
    if (reader->control.body.size != CEL_PNG_FRAME_CONTROL_SIZE ||
        (int64_t)cel_load32_big(control + 4) + cel_load32_big(control + 12) > screen->width ||
        (int64_t)cel_load32_big(control + 8) + cel_load32_big(control + 16) > screen->height)
        return CEL_CORRUPT(error, reader->control.offset,
                           "frame %zu does not lie within the picture; save it again",
                           reader->frames.count);
    CEL_TRY(cel_movie_check_size(reader->frames.count + 1, cel_image_area(screen), error));
    cel_movie_frame frame = {.ticks = take_delay(reader, control + 20)};
    CEL_TRY(cel_image_new(screen->width, screen->height, reader->arena, &frame.image, error));
    CEL_PUSH(reader->arena, reader->frames, frame, error);

    cel_arena_mark mark = cel_arena_save(reader->arena);
    cel_image part;
    CEL_TRY(decode_frame(reader, reader->arena, &part, error));
    compose(screen, &part, control, &frame.image);
    cel_arena_rewind(reader->arena, mark);
    reader->pixels.size = 0;
    return CEL_OK;
}

static cel_status read_chunk(apng_reader *reader, const cel_png_chunk *chunk, cel_movie *movie,
                             cel_error *error) {
    cel_bytes body = chunk->body;
    if (cel_png_chunk_is(chunk, "IHDR") && body.size == CEL_PNG_HEADER_SIZE) {
        memcpy(reader->header, body.data, body.size);
    } else if (cel_png_chunk_is(chunk, "PLTE")) {
        reader->palette = body;
    } else if (cel_png_chunk_is(chunk, "tRNS")) {
        reader->alphas = body;
    } else if (cel_png_chunk_is(chunk, "acTL") && body.size == 8) {
        reader->stated_frames = cel_load32_big(body.data);
        movie->once = cel_load32_big(body.data + 4) != 0;
        return cel_movie_check_size(reader->stated_frames, cel_image_area(&reader->screen), error);
    } else if (cel_png_chunk_is(chunk, "fcTL") || cel_png_chunk_is(chunk, "IEND")) {
        CEL_TRY(finish_frame(reader, error));
        reader->control = *chunk;
    } else if (cel_png_chunk_is(chunk, "IDAT") && reader->control.tag) {
        cel_put_bytes(&reader->pixels, body);
    } else if (cel_png_chunk_is(chunk, "fdAT") && body.size > 4) {
        cel_put(&reader->pixels, body.data + 4, body.size - 4);
    }
    return CEL_OK;
}

static cel_status read_frames(apng_reader *reader, cel_bytes file, cel_movie *movie,
                              cel_error *error) {
    cel_movie_frame still = {.ticks = 1};
    CEL_TRY(cel_png_read(file, reader->arena, &still.image, error));
    CEL_TRY(cel_image_new(still.image.width, still.image.height, &reader->scratch, &reader->screen,
                          error));
    reader->pixels = cel_writer_in(&reader->scratch);
    cel_cursor cursor = cel_cursor_at(file, CEL_PNG_SIGNATURE_SIZE);
    cel_png_chunk chunk;
    do {
        CEL_TRY(cel_png_take_chunk(&cursor, &chunk, error));
        CEL_TRY(read_chunk(reader, &chunk, movie, error));
    } while (!cel_png_chunk_is(&chunk, "IEND"));
    if (reader->frames.count != reader->stated_frames)
        return CEL_CORRUPT(error, chunk.offset, "expected %zu frames but found %zu; save it again",
                           reader->stated_frames, reader->frames.count);
    if (reader->frames.count == 0) {
        CEL_TRY(cel_image_to_rgba(&still.image, reader->arena, &still.image, error));
        CEL_PUSH(reader->arena, reader->frames, still, error);
    }
    movie->frames = reader->frames.items;
    movie->frame_count = reader->frames.count;
    return CEL_OK;
}

cel_status cel_apng_read(cel_bytes file, cel_arena *arena, cel_movie *movie, cel_error *error) {
    apng_reader reader = {.arena = arena, .scratch.limit = arena->limit};
    *movie = (cel_movie){};
    cel_status status = read_frames(&reader, file, movie, error);
    cel_arena_free(&reader.scratch);
    return status;
}
