/*
 * Writes PNG pixels, and compresses each picture only once: animations repeat their frames and
 * cells, and many pictures differ only in their palette.
 */
#ifndef CEL_IMAGE_PNG_MEMO_H
#define CEL_IMAGE_PNG_MEMO_H

#include "base/table.h"
#include "base/writer.h"
#include "image/image.h"

/* Zeroed means empty. For one thread at a time. */
typedef struct cel_png_memo {
    cel_png_encoder encoder;
    cel_arena arena;
    cel_table numbers; /* in `streams`, by a hash of the pixels */
    CEL_LIST(cel_bytes) streams;
} cel_png_memo;

/* As cel_png_put_pixels, for the whole picture. */
cel_status cel_png_memo_put(cel_png_memo *memo, const cel_image *image, cel_writer *out,
                            cel_error *error);

/* Appends a whole PNG file. */
cel_status cel_png_memo_put_file(cel_png_memo *memo, const cel_image *image, cel_writer *out,
                                 cel_error *error);

/* Frees what it remembers, and leaves its encoder. */
void cel_png_memo_forget(cel_png_memo *memo);
void cel_png_memo_free(cel_png_memo *memo);

#endif
