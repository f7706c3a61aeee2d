/* NCGR and raw tiles, to and from PNG. */
#include "image/packed.h"
#include "nitrogfx/pictures.h"

/* In a grey picture index 0 is white. */
static void invert(cel_gfx_pixels pixels, unsigned depth) {
    for (size_t at = 0; at < pixels.count; at++)
        pixels.data[at] ^= (uint8_t)((1u << depth) - 1);
}

static cel_status block_for(const cel_gfx_job *job, size_t columns, size_t rows,
                            cel_gfx_block *block, cel_error *error) {
    *block = (cel_gfx_block){(size_t)job->flags.mwidth, (size_t)job->flags.mheight};
    if (columns % block->columns == 0 && rows % block->rows == 0)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                    "a picture of %zu x %zu tiles does not divide into blocks of %zu x %zu; check "
                    "-mwidth and -mheight",
                    columns, rows, block->columns, block->rows);
}

static size_t pixel_count(const cel_ncgr *source) {
    return source->data.size * (8 / source->depth);
}

/* Fills `pixels` with the indices that the PNG is to have. */
static void unpack(const cel_gfx_flags *flags, const cel_ncgr *source, cel_gfx_pixels pixels) {
    cel_unpack_indices(pixels.data, source->data.data, pixels.count, source->depth, CEL_LOW_FIRST);
    if (!flags->palette)
        invert(pixels, source->depth);
    uint8_t row = (uint8_t)((flags->palindex - 1) << 4);
    if (flags->to_8bpp && source->depth == 4)
        for (size_t at = 0; at < pixels.count; at++)
            pixels.data[at] |= row;
}

static cel_status lay_out(cel_gfx_job *job, const cel_ncgr *source, cel_image *image,
                          cel_error *error) {
    const cel_gfx_flags *flags = &job->flags;
    size_t columns = flags->width ? (size_t)CEL_MAX(flags->width, flags->mwidth)
                                  : (size_t)CEL_MAX(source->width, 1);
    size_t tiles = pixel_count(source) / GFX_TILE_PIXELS;
    size_t rows = CEL_MAX((tiles + columns - 1) / columns, flags->width ? 0u : source->height);
    cel_gfx_block block;
    CEL_TRY(block_for(job, columns, rows, &block, error));
    CEL_TRY(cel_gfx_new_picture(job, 8 * columns, 8 * rows, image->depth, image, error));
    size_t count = source->linear ? CEL_MIN(pixel_count(source), cel_image_area(image))
                                  : tiles * GFX_TILE_PIXELS;
    unpack(flags, source, (cel_gfx_pixels){image->indices, count});
    return source->linear ? CEL_OK : cel_gfx_reorder(job, image, block, true, error);
}

static cel_status lay_out_cells(cel_gfx_job *job, const cel_ncgr *source, cel_image *image,
                                cel_error *error) {
    cel_gfx_pixels pixels = {.count = pixel_count(source)};
    CEL_NEW_RAW(job->arena, pixels.data, pixels.count, error);
    unpack(&job->flags, source, pixels);
    return cel_gfx_draw_cells(job, pixels, source->depth == 8, image, error);
}

static cel_status export_tiles(cel_gfx_job *job, const cel_ncgr *source, cel_error *error) {
    const cel_gfx_flags *flags = &job->flags;
    cel_image image = {.depth = flags->to_8bpp ? 8 : source->depth};
    CEL_TRY((flags->cell ? lay_out_cells : lay_out)(job, source, &image, error));
    cel_rgba colors[256];
    if (flags->palette) {
        CEL_TRY(cel_gfx_load_palette(job, flags->to_8bpp, colors, &image.color_count, error));
        uint8_t highest = 0;
        for (size_t at = 0, area = cel_image_area(&image); at < area; at++)
            highest = CEL_MAX(highest, image.indices[at]);
        image.color_count = CEL_CLAMP(image.color_count, highest + 1u, (size_t)1 << image.depth);
        image.palette = colors;
        image.grey = false;
        colors[0].a = flags->object ? 0 : 255;
    }
    return cel_gfx_emit_png(job, &image, error);
}

cel_status cel_gfx_raw_to_png(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    job->flags.width = CEL_MAX(job->flags.width, 1);
    return export_tiles(job, &(cel_ncgr){.data = input, .depth = job->conversion->variant}, error);
}

static void advise(cel_gfx_job *job, const cel_ncgr *ncgr, cel_bytes file) {
    const cel_gfx_flags *flags = &job->flags;
    cel_writer *advice = &job->advice;
    cel_put_text(advice, "Suggested NCGR options: ");
    if (flags->to_8bpp)
        cel_put_text(advice, "-convertTo4Bpp ");
    else
        cel_put_format(advice, "-bitdepth %u ", ncgr->depth);
    cel_put_text(advice, file.data[6] == 1 ? "-version101 " : "");
    cel_put_text(advice, ncgr->width || ncgr->height ? "" : "-clobbersize ");
    cel_put_text(advice, ncgr->has_position ? "-sopc " : "");
    if (ncgr->mapping_word >> 20)
        cel_put_format(advice, "-mappingtype %u ", cel_mapping_step(cel_ncgr_mapping(ncgr)));
    static const char *const layouts[2][3] = {{"", "-encodefronttoback ", "-encodebacktofront "},
                                              {"-scan ", "-scanfronttoback ", "-scanned "}};
    cel_put_text(advice, layouts[ncgr->linear][flags->scramble]);
    cel_put_text(advice, ncgr->for_transfer ? "-vram " : "");
    if (flags->width && ncgr->width)
        cel_put_format(advice, "-width %u ", ncgr->width);
    cel_put_text(advice, "\n");
}

cel_status cel_gfx_ncgr_to_png(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    cel_ncgr ncgr;
    CEL_TRY(cel_ncgr_read_as(input, (cel_scramble)job->flags.scramble, job->arena, &ncgr, error));
    CEL_TRY(cel_notes_require_whole(ncgr.notes, error));
    CEL_TRY(export_tiles(job, &ncgr, error));
    if (job->flags.verbose)
        advise(job, &ncgr, input);
    if (!ncgr.scramble)
        return CEL_OK;
    /* The key file holds the generator's state after the last word. */
    uint8_t *key;
    CEL_NEW_RAW(job->arena, key, 4, error);
    cel_store32(key, cel_scramble_advance(ncgr.key, (int64_t)ncgr.data.size / 2));
    return cel_gfx_emit(job, cel_gfx_key_path(job, job->output), (cel_bytes){key, 4}, error);
}

typedef struct imported {
    cel_gfx_pixels pixels;
    size_t columns, rows;
    unsigned depth;
} imported;

static cel_status cut_tiles(cel_gfx_job *job, cel_image *image, imported *tiles, cel_error *error) {
    if (image->width % 8 || image->height % 8)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the picture is %d x %d pixels; both must be multiples of 8", image->width,
                        image->height);
    tiles->columns = (size_t)image->width / 8;
    tiles->rows = (size_t)image->height / 8;
    tiles->pixels = (cel_gfx_pixels){image->indices, cel_image_area(image)};
    cel_gfx_block block;
    CEL_TRY(block_for(job, tiles->columns, tiles->rows, &block, error));
    return job->flags.scan ? CEL_OK : cel_gfx_reorder(job, image, block, false, error);
}

static cel_status import_tiles(cel_gfx_job *job, cel_bytes file, imported *tiles,
                               cel_error *error) {
    const cel_gfx_flags *flags = &job->flags;
    cel_image image;
    CEL_TRY(cel_gfx_load_png(job, file, flags->to_4bpp ? 8 : tiles->depth, &image, error));
    if (flags->cell) {
        CEL_TRY(cel_gfx_cut_cells(job, &image, tiles->depth == 8, &tiles->pixels, error));
        tiles->columns = 1;
        tiles->rows = tiles->pixels.count / GFX_TILE_PIXELS;
    } else {
        CEL_TRY(cut_tiles(job, &image, tiles, error));
    }
    if (image.grey)
        invert(tiles->pixels, tiles->depth);
    size_t present = tiles->columns * tiles->rows;
    size_t count = flags->num_tiles ? (size_t)flags->num_tiles : present;
    if (count > present)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "-num_tiles is %zu, but the picture has only %zu", count, present);
    tiles->pixels.count = count * GFX_TILE_PIXELS;
    if (!flags->width)
        return CEL_OK;
    tiles->columns = (size_t)flags->width;
    tiles->rows = count / tiles->columns;
    if (count % tiles->columns)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%zu tiles do not fill rows of -width %d", count,
                        flags->width);
    return CEL_OK;
}

static cel_status emit_header(cel_gfx_job *job, cel_bytes data, cel_error *error) {
    const char *symbol = job->flags.embed;
    cel_writer text = cel_writer_in(job->arena);
    cel_put_format(&text,
                   "#ifndef GUARD_EMBEDDABLE_%s_H\n#define GUARD_EMBEDDABLE_%s_H\n\n"
                   "__attribute__((aligned(4))) const u8 %s[] = {\n",
                   symbol, symbol, symbol);
    for (size_t i = 0; i < data.size; i++) {
        char item[] = "    0x00,\n";
        item[6] = "0123456789ABCDEF"[data.data[i] >> 4];
        item[7] = "0123456789ABCDEF"[data.data[i] & 15];
        cel_put(&text, item, sizeof item - 1);
    }
    cel_put_format(&text, "};\n\n#endif // GUARD_EMBEDDABLE_%s_H\n", symbol);
    CEL_TRY(cel_writer_finish(&text, &data, error));
    return cel_gfx_emit(job, cel_gfx_header_path(job), data, error);
}

cel_status cel_gfx_png_to_raw(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    imported tiles = {.depth = job->conversion->variant};
    CEL_TRY(import_tiles(job, input, &tiles, error));
    cel_bytes data = cel_gfx_pack(tiles.pixels, tiles.depth);
    CEL_TRY(cel_gfx_finish(job, data, error));
    return job->flags.embed ? emit_header(job, data, error) : CEL_OK;
}

static cel_status read_key(cel_gfx_job *job, cel_ncgr *ncgr, cel_error *error) {
    const char *path = cel_gfx_key_path(job, job->input);
    cel_bytes key;
    CEL_TRY(cel_gfx_read(job, path, &key, error));
    if (key.size < 4)
        return cel_error_in(error, path, CEL_CORRUPT(error, 0, "expected a key of 4 bytes"));
    ncgr->key = cel_scramble_advance(cel_load32(key.data), -(int64_t)(ncgr->data.size / 2));
    return CEL_OK;
}

static cel_status emit_ncgr(cel_gfx_job *job, const char *path, const imported *tiles,
                            cel_error *error) {
    const cel_gfx_flags *flags = &job->flags;
    if ((!flags->clobbersize || flags->sopc) && tiles->rows >= UINT16_MAX)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "%zu rows of tiles do not fit the header; use -clobbersize or -width",
                        tiles->rows);
    uint16_t width = (uint16_t)tiles->columns, height = (uint16_t)tiles->rows;
    int size_error = flags->wrongsize ? -8 : 0;
    uint32_t mapping =
        flags->mappingtype ? (uint32_t)__builtin_ctz((unsigned)flags->mappingtype / 32) : 0;
    cel_ncgr ncgr = {.depth = tiles->depth,
                     .width = flags->clobbersize ? 0 : width,
                     .height = flags->clobbersize ? 0 : height,
                     .mapping_word = mapping << 20 | (flags->clobbersize ? 0x10 : 0),
                     .linear = flags->scan,
                     .for_transfer = flags->vram,
                     .scramble = (cel_scramble)flags->scramble,
                     .has_position = flags->sopc,
                     .position = {0, 0, width, height},
                     .quirks.framing = {.version = flags->version101 ? 0x101 : 0x100,
                                        .zero_byte_order = flags->nobyteorder,
                                        .file_length_error = size_error,
                                        .section_length_error = size_error}};
    cel_gfx_pixels pixels = tiles->pixels;
    if (flags->rotate)
        CEL_NEED(pixels.data = cel_duplicate(job->arena, pixels.data, pixels.count), error);
    ncgr.data = cel_gfx_pack(pixels, tiles->depth);
    if (ncgr.scramble)
        CEL_TRY(read_key(job, &ncgr, error));
    cel_bytes file;
    CEL_TRY(cel_ncgr_write(&ncgr, job->arena, &file, error));
    return cel_gfx_emit(job, path, file, error);
}

static size_t position_of(size_t x, size_t y, size_t columns, bool linear) {
    return linear ? 8 * columns * y + x
                  : (y / 8 * columns + x / 8) * GFX_TILE_PIXELS + y % 8 * 8 + x % 8;
}

static cel_status turn_clockwise(cel_gfx_job *job, imported *tiles, cel_error *error) {
    const imported old = *tiles;
    if (old.columns * old.rows * GFX_TILE_PIXELS != old.pixels.count)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "-rotate with -num_tiles also needs -width");
    tiles->columns = old.rows;
    tiles->rows = old.columns;
    CEL_NEW_RAW(job->arena, tiles->pixels.data, old.pixels.count, error);
    bool linear = job->flags.scan;
    for (size_t y = 0; y < 8 * old.rows; y++)
        for (size_t x = 0; x < 8 * old.columns; x++)
            tiles->pixels.data[position_of(8 * old.rows - 1 - y, x, old.rows, linear)] =
                old.pixels.data[position_of(x, y, old.columns, linear)];
    return CEL_OK;
}

cel_status cel_gfx_png_to_ncgr(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    imported tiles = {.depth = job->flags.bitdepth == 8 && !job->flags.to_4bpp ? 8 : 4};
    CEL_TRY(import_tiles(job, input, &tiles, error));
    CEL_TRY(emit_ncgr(job, job->output.text, &tiles, error));
    if (job->flags.rotate && tiles.depth == 8) {
        job->warning = "-rotate has no effect on 8-bit data, as in nitrogfx";
        return CEL_OK;
    }
    for (int degrees = 90; degrees <= job->flags.rotate; degrees += 90) {
        CEL_TRY(turn_clockwise(job, &tiles, error));
        CEL_TRY(emit_ncgr(job, cel_gfx_turned_path(job, degrees), &tiles, error));
    }
    return CEL_OK;
}
