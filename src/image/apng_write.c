#include "image/movie.h"
#include "image/png_chunk.h"

static void put_animation_control(cel_movie_file *file, cel_writer *out) {
    size_t start = cel_png_chunk_begin(out, "acTL");
    cel_put_u32_big(out, file->apng.frames);
    cel_put_u32_big(out, file->once);
    cel_png_chunk_end(out, start);
}

/* The frame replaces `part`, transparent pixels included, and stays on the screen. */
static void put_frame_control(cel_movie_file *file, cel_rect part, uint16_t delay) {
    cel_writer *out = &file->out;
    size_t start = cel_png_chunk_begin(out, "fcTL");
    cel_put_u32_big(out, file->apng.chunks++);
    const int box[] = {part.width, part.height, part.x, part.y};
    for (size_t i = 0; i < CEL_COUNT_OF(box); i++)
        cel_put_u32_big(out, (uint32_t)box[i]);
    cel_put_u32_big(out, (uint32_t)delay << 16 | CEL_TICKS_PER_SECOND);
    cel_put_u16(out, 0);
    cel_png_chunk_end(out, start);
    file->apng.frames++;
}

cel_status cel_apng_add(cel_movie_file *file, const cel_movie_step *step, cel_error *error) {
    cel_writer *out = &file->out;
    bool animated = step->previous || step->next;
    cel_rect part = cel_image_rect(step->current);
    if (step->previous) {
        part = cel_rect_or_one_pixel(cel_image_changes(step->previous, step->current));
    } else {
        CEL_TRY(cel_png_put_header(out, step->current, error));
        file->apng.control_at = out->size;
        if (animated)
            put_animation_control(file, out);
    }
    if (animated)
        put_frame_control(file, part, step->delay);
    size_t start = cel_png_chunk_begin(out, step->previous ? "fdAT" : "IDAT");
    if (step->previous)
        cel_put_u32_big(out, file->apng.chunks++);
    CEL_TRY(cel_png_put_pixels(out, step->current, part, file->apng.encoder, error));
    cel_png_chunk_end(out, start);
    if (step->next)
        return CEL_OK;
    if (animated) {
        /* Only now is the number of frames known. */
        cel_writer earlier = *out;
        earlier.size = file->apng.control_at;
        put_animation_control(file, &earlier);
    }
    cel_png_put_chunk(out, "IEND", NULL, 0);
    return CEL_OK;
}
