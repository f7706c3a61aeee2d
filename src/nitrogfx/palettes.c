/* NCLR, raw and JASC palettes, and the palette of a PNG. */
#include "image/image.h"
#include "interchange/palette_text.h"
#include "nitrogfx/pictures.h"

enum {
    BANK_COLORS = 256,
    BANKS = CEL_NCLR_MOST_COLORS / BANK_COLORS,
    BIT_15 = 0x8000,
};

/* nitrogfx rounds down, where the rest of celkit repeats the top bits. */
static void widen(const uint16_t *colors, size_t count, cel_rgba *wide) {
    for (size_t i = 0; i < count; i++)
        wide[i] = (cel_rgba){(uint8_t)((colors[i] & 31) * 255 / 31),
                             (uint8_t)((colors[i] >> 5 & 31) * 255 / 31),
                             (uint8_t)((colors[i] >> 10 & 31) * 255 / 31), 255};
}

static cel_status read_raw(cel_gfx_job *job, cel_bytes file, cel_nclr *palette, cel_error *error) {
    if (file.size % 2 || file.size == 0)
        return CEL_CORRUPT(error, file.size, "expected colours of 2 bytes each, found %zu bytes",
                           file.size);
    *palette = (cel_nclr){.color_count = file.size / 2};
    CEL_NEW_RAW(job->arena, palette->colors, palette->color_count, error);
    for (size_t i = 0; i < palette->color_count; i++)
        palette->colors[i] = cel_load16(file.data + 2 * i);
    return CEL_OK;
}

/* The colours of a PNG or JASC file, with the depth that they suggest. */
static cel_status read_source(cel_gfx_job *job, cel_bytes file, bool png, cel_nclr *palette,
                              cel_error *error) {
    cel_image image = {.depth = 4};
    if (png)
        CEL_TRY(cel_png_read_header(file, job->arena, &image, error));
    else
        CEL_TRY(cel_palette_text_read(file, job->arena, &image.palette, &image.color_count, error));
    if (png && (!image.palette || image.grey))
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                        "the PNG has no palette; save it with indexed colours");
    *palette = (cel_nclr){.color_count = image.color_count, .depth = image.depth == 4 ? 4 : 8};
    CEL_NEW_RAW(job->arena, palette->colors, palette->color_count, error);
    for (size_t i = 0; i < palette->color_count; i++) {
        cel_rgba color = image.palette[i];
        palette->colors[i] = cel_color_narrow(color);
        if (!png && i >= 16 && (color.r | color.g | color.b))
            palette->depth = 8;
    }
    return CEL_OK;
}

static cel_status read_nclr(cel_gfx_job *job, cel_bytes file, cel_nclr *nclr, cel_error *error) {
    CEL_TRY(cel_nclr_read(file, job->arena, nclr, error));
    return cel_notes_require_whole(nclr->notes, error);
}

static void advise(cel_gfx_job *job, const cel_nclr *nclr, size_t shown_colors) {
    cel_writer *advice = &job->advice;
    cel_put_text(advice, "Suggested NCLR options: ");
    if (nclr->quirks.depth_high & 0xFF)
        cel_put_format(advice, "-comp %d ", nclr->quirks.depth_high & 0xFF);
    cel_put_text(advice, nclr->quirks.early_tag ? "-ncpr " : "");
    cel_put_text(advice, shown_colors < BANK_COLORS ? "-nopad " : "");
    cel_put_text(advice, nclr->quirks.length_from ? "-invertsize " : "");
    cel_put_text(advice, nclr->has_slots ? "-pcmp " : "");
    if (nclr->extended && shown_colors >= BANK_COLORS)
        cel_put_format(advice, "-extended %zu ", shown_colors / BANK_COLORS);
    cel_put_format(advice, "-bitdepth %u \n",
                   job->flags.bitdepth ? (unsigned)job->flags.bitdepth : nclr->depth);
}

cel_status cel_gfx_load_palette(cel_gfx_job *job, bool whole, cel_rgba colors[256], size_t *count,
                                cel_error *error) {
    const char *path = job->flags.palette;
    cel_bytes file;
    cel_nclr palette;
    CEL_TRY(cel_gfx_read(job, path, &file, error));
    bool png = cel_png_matches(file), nclr = cel_nclr_matches(file);
    bool source = png || cel_path_has_extension(path, "pal");
    CEL_TRY(cel_error_in(error, path,
                         nclr     ? read_nclr(job, file, &palette, error)
                         : source ? read_source(job, file, png, &palette, error)
                                  : read_raw(job, file, &palette, error)));
    size_t first = whole ? 0 : 16 * (size_t)(job->flags.palindex - 1);
    if (first >= palette.color_count)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s has %zu colours, so there is no row %d",
                        path, palette.color_count, job->flags.palindex);
    *count = CEL_MIN(palette.color_count - first, BANK_COLORS);
    uint16_t shown[BANK_COLORS] = {};
    memcpy(shown, palette.colors + first, *count * sizeof *shown);
    widen(shown, BANK_COLORS, colors);
    if (nclr && job->groups & GFX_TO_PICTURE)
        *count = palette.depth == 4 && !whole ? 16 : BANK_COLORS;
    if (nclr && job->flags.verbose)
        advise(job, &palette, whole ? CEL_MAX(palette.color_count, *count) : *count);
    return CEL_OK;
}

/* JASC has no place for bit 15, so a file beside it has a 0 or 1 for each colour. */
static cel_status emit_bit15(cel_gfx_job *job, const char *path, const uint16_t *colors,
                             size_t count, cel_error *error) {
    cel_writer text = cel_writer_in(job->arena);
    unsigned any = 0;
    for (size_t i = 0; i < count; i++) {
        any |= colors[i] & BIT_15;
        cel_put_u8(&text, colors[i] & BIT_15 ? '1' : '0');
        cel_put(&text, "\n", i % 16 == 15 || i + 1 == count);
    }
    cel_bytes content;
    CEL_TRY(cel_writer_finish(&text, &content, error));
    CEL_TRY(cel_gfx_emit(job, cel_gfx_bit15_path(job, path), content, error));
    job->outputs.items[job->outputs.count - 1].removed = !any;
    return CEL_OK;
}

static cel_status apply_bit15(cel_gfx_job *job, const char *palette_path, cel_nclr *palette,
                              cel_error *error) {
    const char *path = cel_gfx_bit15_path(job, palette_path);
    cel_bytes text;
    cel_status status = cel_gfx_read(job, path, &text, error);
    if (status != CEL_OK)
        return status == CEL_ERROR_NOT_FOUND ? CEL_OK : status;
    text = cel_skip_bom(text);
    for (size_t at = 0, color = 0; at < text.size; at++) {
        uint8_t digit = text.data[at];
        if (!digit || !strchr("01 \t\r\n", digit))
            return cel_error_in(error, path,
                                CEL_CORRUPT(error, at, "expected a 0 or 1 for each colour"));
        if (digit >= '0' && color < palette->color_count)
            palette->colors[color++] |= digit == '1' ? BIT_15 : 0;
    }
    return CEL_OK;
}

static cel_status emit_jasc(cel_gfx_job *job, const char *path, const uint16_t *colors,
                            size_t count, cel_error *error) {
    cel_rgba *wide;
    cel_bytes text;
    CEL_NEW_RAW(job->arena, wide, count, error);
    widen(colors, count, wide);
    CEL_TRY(cel_jasc_write(wide, count, job->arena, &text, error));
    CEL_TRY(cel_gfx_emit(job, path, text, error));
    return emit_bit15(job, path, colors, count, error);
}

cel_status cel_gfx_raw_to_jasc(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    cel_nclr palette;
    CEL_TRY(read_raw(job, input, &palette, error));
    return emit_jasc(job, job->output.text, palette.colors, palette.color_count, error);
}

cel_status cel_gfx_nclr_to_jasc(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    cel_nclr nclr;
    CEL_TRY(read_nclr(job, input, &nclr, error));
    if (job->flags.verbose)
        advise(job, &nclr, nclr.color_count);
    size_t count = nclr.color_count;
    if (!nclr.extended || count < BANK_COLORS || count > CEL_NCLR_MOST_COLORS)
        return emit_jasc(job, job->output.text, nclr.colors, count, error);
    for (size_t first = 0; first < count; first += BANK_COLORS)
        CEL_TRY(emit_jasc(job, cel_gfx_bank_output_path(job, (int)(first / BANK_COLORS)),
                          nclr.colors + first, CEL_MIN(count - first, BANK_COLORS), error));
    return CEL_OK;
}

static cel_status read_bank(cel_gfx_job *job, const char *path, cel_bytes file, cel_nclr *palette,
                            cel_error *error) {
    bool png = !(job->groups & GFX_JASC_IN);
    CEL_TRY(cel_error_in(error, path, read_source(job, file, png, palette, error)));
    return png ? CEL_OK : apply_bit15(job, path, palette, error);
}

/* Added colours are black. */
static cel_status resize(cel_gfx_job *job, cel_nclr *palette, size_t count, cel_error *error) {
    uint16_t *colors;
    CEL_NEW(job->arena, colors, count, error);
    memcpy(colors, palette->colors, CEL_MIN(count, palette->color_count) * sizeof *colors);
    palette->colors = colors;
    palette->color_count = count;
    return CEL_OK;
}

static cel_status add_banks(cel_gfx_job *job, cel_nclr *palette, cel_error *error) {
    const cel_gfx_flags *flags = &job->flags;
    size_t each = palette->color_count;
    int banks = flags->nopad ? flags->extended : BANKS;
    CEL_TRY(resize(job, palette, each * (size_t)banks, error));
    for (int bank = 1; bank < flags->extended; bank++) {
        const char *path = cel_gfx_bank_input_path(job, bank);
        cel_bytes file;
        cel_nclr part;
        CEL_TRY(cel_gfx_read(job, path, &file, error));
        CEL_TRY(read_bank(job, path, file, &part, error));
        if (part.color_count != each)
            return CEL_FAIL(error, CEL_ERROR_REFUSED, "it has %zu colours, but %s has %zu", each,
                            path, part.color_count);
        memcpy(palette->colors + each * (size_t)bank, part.colors, each * sizeof *part.colors);
        palette->depth = part.depth;
    }
    /* Red rises by twice the bank's number at each step, and green on every eighth overflow. */
    for (size_t at = each * (size_t)flags->extended;
         flags->paddingtype && at < palette->color_count; at++) {
        size_t sum = 2 * (at / each) * (at % each);
        palette->colors[at] = (uint16_t)(sum % 32 | sum / 256 % 32 << 5);
    }
    return CEL_OK;
}

static cel_status read_input(cel_gfx_job *job, cel_bytes input, cel_nclr *palette,
                             cel_error *error) {
    CEL_TRY(read_bank(job, job->input.text, input, palette, error));
    if (job->flags.extended)
        CEL_TRY(add_banks(job, palette, error));
    return job->flags.num_colors ? resize(job, palette, (size_t)job->flags.num_colors, error)
                                 : CEL_OK;
}

cel_status cel_gfx_to_raw_palette(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    cel_nclr palette;
    CEL_TRY(read_input(job, input, &palette, error));
    cel_writer file = cel_writer_in(job->arena);
    for (size_t i = 0; i < palette.color_count; i++)
        cel_put_u16(&file, palette.colors[i]);
    CEL_TRY(cel_writer_finish(&file, &input, error));
    return cel_gfx_finish(job, input, error);
}

static cel_status add_slots(cel_gfx_job *job, cel_nclr *nclr, cel_error *error) {
    nclr->has_slots = true;
    nclr->slot_count = nclr->color_count / (job->flags.bitdepth == 4 ? 16 : BANK_COLORS);
    if (nclr->slot_count == 0)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "-pcmp needs 256 colours, or 16 with -bitdepth 4, but there are %zu",
                        nclr->color_count);
    CEL_NEW_RAW(job->arena, nclr->slots, nclr->slot_count, error);
    for (size_t i = 0; i < nclr->slot_count; i++)
        nclr->slots[i] = (uint16_t)((size_t)job->flags.start + i);
    return CEL_OK;
}

cel_status cel_gfx_to_nclr(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    const cel_gfx_flags *flags = &job->flags;
    cel_nclr nclr;
    CEL_TRY(read_input(job, input, &nclr, error));
    if (!flags->nopad && !flags->extended && nclr.color_count < BANK_COLORS)
        CEL_TRY(resize(job, &nclr, BANK_COLORS, error));
    if (flags->ir && nclr.color_count > 0)
        nclr.colors[nclr.color_count - 1] = 'I' | 'R' << 8;
    if (flags->pcmp)
        CEL_TRY(add_slots(job, &nclr, error));
    if (flags->to_4bpp || flags->bitdepth)
        nclr.depth = flags->to_4bpp ? 4 : (unsigned)flags->bitdepth;
    nclr.extended = flags->extended > 0;
    nclr.quirks.depth_high = (uint16_t)flags->comp;
    nclr.quirks.length_from = flags->invertsize ? 0x200 : 0;
    nclr.quirks.early_tag = flags->ncpr;
    if (flags->ncpr)
        nclr.quirks.framing = (cel_nitro_framing){
            .zero_byte_order = true, .file_length_error = -8, .section_length_error = -8};
    CEL_TRY(cel_nclr_write(&nclr, job->arena, &input, error));
    return cel_gfx_finish(job, input, error);
}
