#include "image/png_memo.h"

#include "image/png_chunk.h"

#include <xxhash.h>

enum {
    MOST_BYTES = 2 << 20,
    KEY_LENGTH = sizeof(XXH128_canonical_t),
};

/* The top bits make the hash a text. The other 112 are still too many to meet by chance. */
static void make_key(const cel_image *image, char key[KEY_LENGTH + 1]) {
    const size_t shape[] = {(size_t)image->width, (size_t)image->height, image->color_count,
                            image->depth, image->grey};
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash,
                             XXH3_128bits_withSeed(cel_image_at(image, 0, 0), cel_image_size(image),
                                                   XXH3_64bits(shape, sizeof shape)));
    for (size_t i = 0; i < KEY_LENGTH; i++)
        key[i] = (char)(hash.digest[i] | 0x80);
    key[KEY_LENGTH] = '\0';
}

static cel_status remember(cel_png_memo *memo, const char *key, cel_bytes stream,
                           cel_error *error) {
    if (memo->arena.held + stream.size > MOST_BYTES)
        cel_png_memo_forget(memo);
    CEL_NEED(key = cel_duplicate(&memo->arena, key, KEY_LENGTH + 1), error);
    CEL_NEED(stream.data = cel_duplicate(&memo->arena, stream.data, stream.size), error);
    CEL_PUSH(&memo->arena, memo->streams, stream, error);
    return cel_table_set(&memo->numbers, key, (uint32_t)memo->streams.count - 1, &memo->arena,
                         error);
}

cel_status cel_png_memo_put(cel_png_memo *memo, const cel_image *image, cel_writer *out,
                            cel_error *error) {
    char key[KEY_LENGTH + 1];
    make_key(image, key);
    uint32_t number = cel_table_get(&memo->numbers, key);
    if (number != CEL_TABLE_ABSENT) {
        cel_put_bytes(out, memo->streams.items[number]);
        return CEL_OK;
    }
    size_t start = out->size;
    CEL_TRY(cel_png_put_pixels(out, image, cel_image_rect(image), &memo->encoder, error));
    cel_bytes stream = {out->data + start, out->size - start};
    return stream.size < MOST_BYTES ? remember(memo, key, stream, error) : CEL_OK;
}

cel_status cel_png_memo_put_file(cel_png_memo *memo, const cel_image *image, cel_writer *out,
                                 cel_error *error) {
    CEL_TRY(cel_png_put_header(out, image, error));
    size_t start = cel_png_chunk_begin(out, "IDAT");
    CEL_TRY(cel_png_memo_put(memo, image, out, error));
    cel_png_chunk_end(out, start);
    cel_png_put_chunk(out, "IEND", NULL, 0);
    return CEL_OK;
}

void cel_png_memo_forget(cel_png_memo *memo) {
    cel_arena_free(&memo->arena);
    *memo = (cel_png_memo){.encoder = memo->encoder};
}

void cel_png_memo_free(cel_png_memo *memo) {
    cel_png_memo_forget(memo);
    cel_png_encoder_free(&memo->encoder);
}
