#include "image/movie.h"
#include "image/png_chunk.h"

cel_rect cel_apng_part(const cel_movie_step *step) {
    return step->previous ? cel_rect_or_one_pixel(cel_image_changes(step->previous, step->current))
                          : cel_image_rect(step->current);
}

void cel_apng_put_control(cel_writer *out, uint32_t piece_count, bool once) {
    if (piece_count == 1)
        return;
    size_t start = cel_png_chunk_begin(out, "acTL");
    cel_put_u32_big(out, piece_count);
    cel_put_u32_big(out, once);
    cel_png_chunk_end(out, start);
}

/* The frame replaces its part, transparent pixels included, and stays on the screen. */
static void put_frame_control(const cel_movie_piece *piece, cel_writer *out) {
    size_t start = cel_png_chunk_begin(out, "fcTL");
    /* These and the fdAT chunks are counted together, and the first frame has none of those. */
    cel_put_u32_big(out, piece->number ? 2 * piece->number - 1 : 0);
    const int box[] = {piece->part.width, piece->part.height, piece->part.x, piece->part.y};
    for (size_t i = 0; i < CEL_COUNT_OF(box); i++)
        cel_put_u32_big(out, (uint32_t)box[i]);
    cel_put_u32_big(out, (uint32_t)piece->delay << 16 | CEL_TICKS_PER_SECOND);
    cel_put_u16(out, 0);
    cel_png_chunk_end(out, start);
}

cel_status cel_apng_put(const cel_movie_piece *piece, cel_png_memo *memo, cel_writer *out,
                        cel_error *error) {
    if (piece->number > 0 || !piece->is_last)
        put_frame_control(piece, out);
    size_t start = cel_png_chunk_begin(out, piece->number ? "fdAT" : "IDAT");
    if (piece->number)
        cel_put_u32_big(out, 2 * piece->number);
    CEL_TRY(cel_png_memo_put(memo, &piece->image, out, error));
    cel_png_chunk_end(out, start);
    if (piece->is_last)
        cel_png_put_chunk(out, "IEND", NULL, 0);
    return CEL_OK;
}
