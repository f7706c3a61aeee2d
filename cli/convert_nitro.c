/* The Nitro rows of the convert command. */
#include "conversion.h"

#include "interchange/nclr_text.h"
#include "interchange/tiles_png.h"
#include "os/path.h"
#include "source/inspect.h"

static cel_status require_whole(const cli_conversion *job, const cel_note *notes,
                                cel_error *error) {
    return cli_value(job->call, "salvage") ? CEL_OK : cel_notes_require_whole(notes, error);
}

cel_status cli_nitro_to_json(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    const cel_note *notes;
    CEL_TRY(cel_inspect(job->kind, job->content, NULL, job->call->arena, &notes, error));
    for (; notes; notes = notes->next)
        if (notes->text == cel_rewrite_note)
            cel_report(&job->call->reporter, CEL_LEVEL_WARNING, "%s: byte 0x%zX: %s",
                       job->call->operands[0], notes->offset, notes->text);
    return cel_file_to_json(job->content, job->call->arena, file, error);
}

cel_status cli_nitro_from_json(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    CEL_TRY(cel_file_from_json(job->content, job->call->arena, file, error));
    cel_kind made = cel_recognize(*file, NULL);
    if (job->kind != CEL_KIND_UNKNOWN && job->kind != made)
        return CEL_FAIL(error, CEL_ERROR_REFUSED, "this describes an %s file, but the output is %s",
                        cel_kind_name(made), cel_kind_name(job->kind));
    return CEL_OK;
}

static cel_status read_tiles(const cli_conversion *job, cel_bytes content, cel_ncgr *tiles,
                             cel_error *error) {
    int scramble = -1;
    CEL_TRY(cli_choice(job->call, "scramble", &scramble, error));
    CEL_TRY(scramble < 0 ? cel_ncgr_read(content, job->call->arena, tiles, error)
                         : cel_ncgr_read_as(content, (cel_scramble)scramble, job->call->arena,
                                            tiles, error));
    return require_whole(job, tiles->notes, error);
}

cel_status cli_tiles_to_png(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    int width = 0;
    cel_ncgr tiles;
    cel_nclr *palette;
    CEL_TRY(cli_integer(job->call, "width", 1, UINT16_MAX / 8, &width, error));
    CEL_TRY(read_tiles(job, job->content, &tiles, error));
    CEL_TRY(cli_open_palette(job->call, &palette, error));
    return cel_tiles_to_png(&tiles, palette, (unsigned)width, job->call->arena, file, error);
}

/* 4, 8, or 0 when there is no --depth. */
static cel_status chosen_depth(const cli_conversion *job, unsigned *depth, cel_error *error) {
    int choice = -1;
    CEL_TRY(cli_choice(job->call, "depth", &choice, error));
    *depth = 4 * (unsigned)(choice + 1);
    return CEL_OK;
}

static cel_status sheet_options(const cli_conversion *job, cel_sheet_options *options,
                                cel_error *error) {
    int colors = CEL_COLORS_EXACT;
    CEL_TRY(cli_choice(job->call, "colors", &colors, error));
    *options = (cel_sheet_options){.colors = (cel_color_rule)colors,
                                   .linear = cel_path_has_extension(job->output, "ncbr")};
    return chosen_depth(job, &options->depth, error);
}

/* Image editors drop the header that a sheet carries. A file of the same size still has it. */
static bool redraws_replaced(const cli_conversion *job, cel_sheet_options options,
                             cel_ncgr *tiles) {
    cel_ncgr old;
    return job->replaced.kind && !cel_tiles_png_has_header(job->content) &&
           read_tiles(job, job->replaced.content, &old, NULL) == CEL_OK &&
           cel_tiles_from_png(job->content, &old, options, job->call->arena, tiles, NULL) ==
               CEL_OK &&
           tiles->data.size == old.data.size;
}

cel_status cli_tiles_from_png(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    cel_sheet_options options;
    cel_ncgr base, tiles;
    cel_nclr *palette;
    CEL_TRY(sheet_options(job, &options, error));
    CEL_TRY(cli_open_palette(job->call, &palette, error));
    if (palette && options.colors == CEL_COLORS_FIT)
        return CLI_MISUSE(job->call, error, "--colors fit makes its own palette; drop --palette");
    options.palette = palette;
    if (job->base.kind)
        CEL_TRY(cel_error_in(error, cli_value(job->call, "base"),
                             read_tiles(job, job->base.content, &base, error)));
    if (!redraws_replaced(job, options, &tiles))
        CEL_TRY(cel_tiles_from_png(job->content, job->base.kind ? &base : NULL, options,
                                   job->call->arena, &tiles, error));
    return cel_ncgr_write(&tiles, job->call->arena, file, error);
}

static cel_status read_palette(const cli_conversion *job, cel_bytes content, cel_nclr *palette,
                               cel_error *error) {
    CEL_TRY(cel_nclr_read(content, job->call->arena, palette, error));
    return require_whole(job, palette->notes, error);
}

static bool moves_colors(const cel_nclr *palette) {
    for (size_t i = 0; i < palette->slot_count; i++)
        if (palette->slots[i] != i)
            return true;
    return false;
}

cel_status cli_palette_to_text(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    cel_nclr palette;
    CEL_TRY(read_palette(job, job->content, &palette, error));
    if (job->form == CLI_FORM_JASC && moves_colors(&palette))
        cel_report(&job->call->reporter, CEL_LEVEL_WARNING,
                   "%s: JASC cannot tell which slots these colours go into; use .gpl, or convert "
                   "back over this file or with it as --base",
                   job->call->operands[0]);
    return cel_nclr_to_text(&palette,
                            job->form == CLI_FORM_GIMP ? CEL_PALETTE_GIMP : CEL_PALETTE_JASC,
                            job->call->arena, file, error);
}

/* Writes the colours of `made` with all else from the original, if there is one. */
static cel_status write_palette(const cli_conversion *job, cel_nclr made, bool has_header,
                                cel_bytes *file, cel_error *error) {
    cel_nclr original = {};
    unsigned depth;
    CEL_TRY(chosen_depth(job, &depth, error));
    bool replaces = job->replaced.kind && !has_header &&
                    read_palette(job, job->replaced.content, &original, NULL) == CEL_OK &&
                    original.color_count == made.color_count;
    if (job->base.kind)
        CEL_TRY(cel_error_in(error, cli_value(job->call, "base"),
                             read_palette(job, job->base.content, &original, error)));
    if (job->base.kind || replaces) {
        CEL_TRY(cel_nclr_take_colors(&original, &made, error));
        made = original;
    }
    made.depth = depth ? depth : made.depth;
    return cel_nclr_write(&made, job->call->arena, file, error);
}

cel_status cli_palette_from_text(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    cel_nclr made = {};
    CEL_TRY(cel_nclr_apply_text(job->content, job->call->arena, &made, error));
    return write_palette(job, made, cel_nclr_text_has_header(job->content), file, error);
}

/* The palette that goes with the tiles that the same picture gives. */
cel_status cli_palette_from_png(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    cel_sheet_options options;
    cel_image picture;
    cel_ncgr tiles;
    cel_nclr palette;
    CEL_TRY(sheet_options(job, &options, error));
    CEL_TRY(cel_png_read(job->content, job->call->arena, &picture, error));
    CEL_TRY(cel_sheet_from_image(&picture, &options, job->call->arena, &tiles, &palette, error));
    return write_palette(job, palette, false, file, error);
}
