#include "image/packed.h"
#include "image/png_chunk.h"

#include <png.h>
#include <stdlib.h>

typedef struct png_reader {
    cel_cursor cursor;
    const cel_png_inflated *source; /* NULL to read only the header */
    cel_error *error;
    bool out_of_memory;
} png_reader;

bool cel_png_matches(cel_bytes file) {
    return file.size >= CEL_PNG_SIGNATURE_SIZE &&
           memcmp(file.data, CEL_PNG_SIGNATURE, CEL_PNG_SIGNATURE_SIZE) == 0;
}

static void on_error(png_structp png, png_const_charp message) {
    png_reader *reader = png_get_error_ptr(png);
    size_t last = reader->source ? reader->source->pixels_at : SIZE_MAX;
    (void)CEL_CORRUPT(reader->error, CEL_MIN(reader->cursor.at, last),
                      "the PNG is damaged (%s); save it again", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp, png_const_charp) {
}

/* libpng would go on without a chunk that it has no memory for. */
static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    void *memory = malloc(size);
    ((png_reader *)png_get_mem_ptr(png))->out_of_memory |= !memory;
    return memory;
}

static void on_read(png_structp png, png_bytep into, size_t size) {
    png_reader *reader = png_get_io_ptr(png);
    cel_bytes bytes = cel_take(&reader->cursor, size);
    if (reader->cursor.overrun)
        png_error(png, "cut short");
    memcpy(into, bytes.data, size);
}

/* Fills all 256 entries, since files exist whose indices pass their palette. */
static void read_palette(png_structp png, png_infop info, cel_image *image) {
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    png_color_16p key = NULL;
    int count = 1 << image->depth, alpha_count = 0;
    png_get_tRNS(png, info, &alphas, &alpha_count, &key);
    if (!image->grey)
        png_get_PLTE(png, info, &colors, &count);
    for (int i = 0; i < 256; i++)
        image->palette[i] = (cel_rgba){.a = 255};
    for (int i = 0; i < count; i++) {
        if (colors) {
            image->palette[i] = (cel_rgba){colors[i].red, colors[i].green, colors[i].blue,
                                           i < alpha_count ? alphas[i] : 255};
        } else {
            uint8_t level = (uint8_t)(i * 255 / ((1 << image->depth) - 1));
            image->palette[i] = (cel_rgba){level, level, level, key && key->gray == i ? 0 : 255};
        }
    }
    image->color_count = (size_t)count;
}

/* Several times as fast as libpng's own unpacking. RGBA passes through as bytes. */
static void store_rows(cel_image *image, int top, int count, const uint8_t *packed, size_t stride) {
    size_t size = (size_t)image->width * cel_image_pixel_size(image);
    uint8_t *row = cel_image_at(image, 0, top);
    for (int y = 0; y < count; y++, row += size, packed += stride)
        cel_unpack_indices(row, packed, size, image->depth, CEL_HIGH_FIRST);
}

static void cover_stray_indices(cel_image *image) {
    if (image->color_count >= 1u << image->depth)
        return;
    uint8_t highest = 0;
    for (size_t at = 0, area = cel_image_area(image); at < area; at++)
        highest = CEL_MAX(highest, image->indices[at]);
    image->color_count = CEL_MAX(image->color_count, highest + 1u);
}

static cel_status decode_rows(png_structp png, png_infop info, cel_arena *arena, cel_image *image,
                              cel_error *error) {
    int passes = png_set_interlace_handling(png);
    uint8_t *packed = NULL;
    if (!image->indices) {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    } else if (image->depth < 8 && passes == 1) {
        CEL_NEW(arena, packed, (size_t)image->width, error);
    } else {
        png_set_packing(png);
    }
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++) {
            png_read_row(png, packed ? packed : cel_image_at(image, 0, y), NULL);
            if (packed)
                store_rows(image, y, 1, packed, 0);
        }
    return CEL_OK;
}

static cel_status read_header(png_structp png, png_infop info, cel_arena *arena, cel_image *image,
                              cel_error *error) {
    png_read_info(png, info);
    *image = (cel_image){(int)png_get_image_width(png, info), (int)png_get_image_height(png, info),
                         .depth = png_get_bit_depth(png, info)};
    int type = png_get_color_type(png, info);
    image->grey = type == PNG_COLOR_TYPE_GRAY && image->depth <= 8;
    bool has_trns = png_get_valid(png, info, PNG_INFO_tRNS);
    image->lacks_alpha = !(type & PNG_COLOR_MASK_ALPHA) && !has_trns;
    image->color_keyed = has_trns && type != PNG_COLOR_TYPE_PALETTE;
    if (image->grey || type == PNG_COLOR_TYPE_PALETTE) {
        CEL_NEW_RAW(arena, image->palette, 256, error);
        read_palette(png, info, image);
    }
    return CEL_OK;
}

static cel_status read_pixels(png_structp png, png_infop info, const cel_png_inflated *source,
                              cel_arena *arena, cel_image *image, cel_error *error) {
    if (image->palette)
        image->indices = source->picture;
    else
        image->pixels = (cel_rgba *)source->picture;
    if (source->plain_rows)
        store_rows(image, 0, image->height, source->plain_rows, source->stride);
    else
        CEL_TRY(decode_rows(png, info, arena, image, error));
    if (image->indices)
        cover_stray_indices(image);
    return CEL_OK;
}

static cel_status decode_guarded(png_structp png, png_infop info, png_reader *reader,
                                 cel_arena *arena, cel_image *image) {
    if (setjmp(png_jmpbuf(png)))
        return CEL_ERROR_CORRUPT;
    png_set_read_fn(png, reader, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    if (reader->source)
        png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    /* Skips every chunk but IHDR, PLTE, tRNS, IDAT and IEND. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_check_for_invalid_index(png, 0);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    CEL_TRY(read_header(png, info, arena, image, reader->error));
    return reader->source ? read_pixels(png, info, reader->source, arena, image, reader->error)
                          : CEL_OK;
}

static cel_status decode(cel_bytes file, const cel_png_inflated *source, cel_arena *arena,
                         cel_image *image, cel_error *error) {
    png_reader reader = {cel_cursor_at(file, 0), source, error, false};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning,
                                               &reader, on_allocate, NULL);
    png_infop info = png_create_info_struct(png);
    cel_status status = info ? decode_guarded(png, info, &reader, arena, image) : CEL_ERROR_MEMORY;
    png_destroy_read_struct(&png, &info, NULL);
    CEL_NEED(!reader.out_of_memory, error);
    return status;
}

static cel_status check_signature(cel_bytes file, cel_error *error) {
    if (!cel_png_matches(file))
        return CEL_CORRUPT(error, 0, "expected a PNG signature; save the picture as PNG");
    return CEL_OK;
}

cel_status cel_png_read_header(cel_bytes file, cel_arena *arena, cel_image *image,
                               cel_error *error) {
    CEL_TRY(check_signature(file, error));
    return decode(file, NULL, arena, image, error);
}

cel_status cel_png_read(cel_bytes file, cel_arena *arena, cel_image *image, cel_error *error) {
    CEL_TRY(check_signature(file, error));
    cel_arena scratch = {.limit = arena->limit};
    cel_png_inflated source;
    cel_status status = cel_png_inflate(file, arena, &scratch, &source, error);
    if (status == CEL_OK)
        status = decode(source.file, &source, arena, image, error);
    cel_arena_free(&scratch);
    return status;
}
