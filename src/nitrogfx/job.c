/* Chooses the conversion, and reads and writes its files. */
#include "nitrogfx/job.h"

#include "nitrogfx/nitrogfx.h"
#include "os/file.h"
#include "os/refresh.h"

#include <celkit/compress.h>
#include <celkit/limits.h>

#include <strings.h>

static cel_status compress_lz(cel_gfx_job *job, cel_bytes *content, cel_error *error) {
    const cel_gfx_flags *flags = &job->flags;
    cel_compress_options options = {.method = flags->extfmt ? CEL_METHOD_LZ11 : CEL_METHOD_LZ10,
                                    .unpadded = flags->nopad,
                                    .nearest = flags->reverse,
                                    .least_distance = (unsigned)flags->search};
    if (!flags->overflow)
        return cel_compress(*content, &options, job->arena, content, error);
    cel_writer longer = cel_writer_in(job->arena);
    size_t true_size = content->size;
    cel_put_bytes(&longer, *content);
    cel_put_fill(&longer, 0, (size_t)flags->overflow);
    CEL_TRY(cel_writer_finish(&longer, content, error));
    CEL_TRY(cel_compress(*content, &options, job->arena, content, error));
    cel_store32((uint8_t *)content->data, (uint32_t)true_size << 8 | content->data[0]);
    return CEL_OK;
}

static cel_status pack(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    cel_compress_options options = {.method = (cel_method)job->conversion->variant};
    if (job->flags.depth == 8)
        options.method = CEL_METHOD_HUFFMAN8;
    CEL_TRY(options.method == CEL_METHOD_LZ10
                ? compress_lz(job, &input, error)
                : cel_compress(input, &options, job->arena, &input, error));
    return cel_gfx_finish(job, input, error);
}

static cel_status unpack(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    CEL_TRY(cel_decompress(input, job->arena, &input, error));
    return cel_gfx_finish(job, input, error);
}

enum {
    RAW_TO_PNG = GFX_TO_PICTURE,
    PNG_TO_RAW = GFX_FROM_PICTURE | GFX_RAW_OUT,
    JASC_TO_NCLR = GFX_JASC_IN | GFX_JASC_TO_NCLR | GFX_NCLR_OUT,
};

/* The first row that fits is taken. A row without a function is refused by name. */
static const cel_gfx_conversion conversions[] = {
    {"png", "NCGR", cel_gfx_png_to_ncgr, GFX_FROM_PICTURE | GFX_NCGR_OUT, 0},
    {"NCGR", "png", cel_gfx_ncgr_to_png, GFX_TO_PICTURE | GFX_NCGR_IN, 0},
    {"pal", "NCLR", cel_gfx_to_nclr, JASC_TO_NCLR, 0},
    {"png", "NCLR", cel_gfx_to_nclr, GFX_PNG_TO_NCLR | GFX_NCLR_OUT, 0},
    {"NCLR", "pal", cel_gfx_nclr_to_jasc, GFX_NCLR_IN, 0},
    {"NCPR", "pal", cel_gfx_nclr_to_jasc, GFX_NCLR_IN, 0},
    {"json", "NCER", cel_gfx_json_to_ncer, 0, 0},
    {"json", "NANR", cel_gfx_json_to_nanr, 0, 0},
    {"json", "NMAR", cel_gfx_json_to_nanr, 0, true},
    {"json", "NSCR", cel_gfx_json_to_nscr, GFX_SCREEN, 0},
    {"NCER", "json", cel_gfx_ncer_to_json, 0, 0},
    {"NANR", "json", cel_gfx_nanr_to_json, 0, 0},
    {"NMAR", "json", cel_gfx_nanr_to_json, 0, 0},
    {"png", "1bpp", cel_gfx_png_to_raw, PNG_TO_RAW, 1},
    {"png", "4bpp", cel_gfx_png_to_raw, PNG_TO_RAW, 4},
    {"png", "8bpp", cel_gfx_png_to_raw, PNG_TO_RAW, 8},
    {"png", "nbfc", cel_gfx_png_to_raw, PNG_TO_RAW, 4},
    {"1bpp", "png", cel_gfx_raw_to_png, RAW_TO_PNG, 1},
    {"4bpp", "png", cel_gfx_raw_to_png, RAW_TO_PNG, 4},
    {"8bpp", "png", cel_gfx_raw_to_png, RAW_TO_PNG, 8},
    {"nbfc", "png", cel_gfx_raw_to_png, RAW_TO_PNG, 4},
    {"png", "gbapal", cel_gfx_to_raw_palette, 0, 0},
    {"png", "nbfp", cel_gfx_to_raw_palette, 0, 0},
    {"pal", "gbapal", cel_gfx_to_raw_palette, GFX_JASC_IN, 0},
    {"gbapal", "pal", cel_gfx_raw_to_jasc, 0, 0},
    {"png", "NFGR", cel_gfx_png_to_font, GFX_FONT, 0},
    {"NFGR", "png", cel_gfx_font_to_png, GFX_FONT, 0},
    {"png", "latfont", NULL, 0, 0},
    {"png", "hwjpnfont", NULL, 0, 0},
    {"png", "fwjpnfont", NULL, 0, 0},
    {"latfont", "png", NULL, 0, 0},
    {"hwjpnfont", "png", NULL, 0, 0},
    {"fwjpnfont", "png", NULL, 0, 0},
    {NULL, "huff", pack, GFX_HUFFMAN_OUT, CEL_METHOD_HUFFMAN4},
    {NULL, "lz", pack, GFX_LZ_OUT, CEL_METHOD_LZ10},
    {"huff", NULL, unpack, 0, 0},
    {"lz", NULL, unpack, 0, 0},
    {NULL, "rl", pack, 0, CEL_METHOD_RLE},
    {"rl", NULL, unpack, 0, 0},
};

/* A path's extension, and for a name that ends in ".lz" the one before it. */
typedef struct extensions {
    const char *last, *inner;
    size_t inner_length;
} extensions;

static extensions extensions_of(const char *path) {
    extensions found = {.last = cel_path_extension(path)};
    found.inner = found.last;
    found.inner_length = strlen(found.last);
    if (strcasecmp(found.last, "lz") != 0)
        return found;
    for (const char *at = cel_path_name(path); at < found.last - 1; at++)
        if (*at == '.')
            found = (extensions){found.last, at + 1, (size_t)(found.last - at - 2)};
    return found;
}

static bool fits(const char *wanted, extensions found, bool through_lz) {
    if (!wanted)
        return true;
    if (!through_lz)
        return strcasecmp(wanted, found.last) == 0;
    return strlen(wanted) == found.inner_length &&
           strncasecmp(wanted, found.inner, found.inner_length) == 0;
}

/* As in nitrogfx, ".lz" combines with the conversion of these formats only. */
static bool combines_with_lz(const char *extension) {
    return extension && strstr("NCGR NCER NANR", extension);
}

static cel_gfx_path path_of(const char *text, extensions found) {
    return (cel_gfx_path){text,
                          (int)(*found.inner ? (size_t)(found.inner - 1 - text) : strlen(text))};
}

cel_status cel_gfx_parse(const char **words, size_t count, cel_arena *arena, cel_gfx_job *job,
                         cel_error *error) {
    *job = (cel_gfx_job){.arena = arena, .read = cel_file_read};
    if (count < 2)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected INPUT OUTPUT [FLAGS]");
    extensions from = extensions_of(words[0]), to = extensions_of(words[1]);
    job->input = path_of(words[0], from);
    job->output = path_of(words[1], to);
    for (const cel_gfx_conversion *row = conversions; row < conversions + CEL_COUNT_OF(conversions);
         row++) {
        job->packed_input = from.inner != from.last && combines_with_lz(row->from);
        job->packed_output = to.inner != to.last && combines_with_lz(row->to);
        if (!fits(row->to, to, job->packed_output) || !fits(row->from, from, job->packed_input))
            continue;
        if (!row->convert)
            return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                            "%s is a Game Boy Advance font format, which celkit does not convert; "
                            "use gbagfx",
                            strcmp(row->from, "png") ? row->from : row->to);
        job->conversion = row;
        job->groups = row->groups | (job->packed_output ? GFX_LZ_OUT : 0);
        return cel_gfx_parse_flags(job, words + 2, count - 2, error);
    }
    return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                    "there is no conversion from '%s' to '%s'; the extensions choose it", words[0],
                    words[1]);
}

cel_status cel_gfx_read(cel_gfx_job *job, const char *path, cel_bytes *content, cel_error *error) {
    CEL_NEED(path, error);
    return job->read(path, job->arena, content, error);
}

cel_status cel_gfx_emit(cel_gfx_job *job, const char *path, cel_bytes content, cel_error *error) {
    CEL_NEED(path, error);
    if (job->packed_output)
        CEL_TRY(compress_lz(job, &content, error));
    CEL_PUSH(job->arena, job->outputs, ((cel_gfx_output){path, content, false}), error);
    return CEL_OK;
}

cel_status cel_gfx_convert_content(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    if (input.size == 0 && job->flags.handleempty) {
        job->packed_output = false;
        return cel_gfx_finish(job, input, error);
    }
    if (job->packed_input)
        CEL_TRY(cel_decompress(input, job->arena, &input, error));
    job->advice = cel_writer_in(job->arena);
    CEL_TRY(job->conversion->convert(job, input, error));
    return job->flags.verbose ? cel_writer_finish(&job->advice, &input, error) : CEL_OK;
}

/* No output takes its name until all have been written. */
static cel_status write_outputs(const cel_gfx_output *outputs, size_t count, cel_error *error) {
    if (count == 0)
        return CEL_OK;
    if (outputs->removed) {
        CEL_TRY(write_outputs(outputs + 1, count - 1, error));
        cel_path_remove(outputs->path);
        return CEL_OK;
    }
    cel_output file;
    CEL_TRY(cel_output_open(&file, outputs->path, error));
    cel_status status = cel_output_write(&file, outputs->content, error);
    if (status == CEL_OK)
        status = write_outputs(outputs + 1, count - 1, error);
    return cel_output_close(&file, status, error);
}

cel_status cel_gfx_execute(cel_gfx_job *job, cel_error *error) {
    cel_bytes input = {}, mapping;
    bool may_be_missing = job->flags.handleempty && job->groups & GFX_NCGR_OUT;
    cel_status status = cel_file_view_limited(job->input.text, CEL_LIMIT_FILE_BYTES, job->arena,
                                              &input, &mapping, error);
    if (status != CEL_OK && (status != CEL_ERROR_NOT_FOUND || !may_be_missing))
        return status;
    status = cel_gfx_convert_content(job, input, error);
    cel_file_unmap(mapping);
    CEL_TRY(cel_error_in(error, job->input.text, status));
    const cel_gfx_output *outputs = job->outputs.items;
    if (job->outputs.count == 1 && cel_file_refresh(outputs->path, outputs->content))
        return CEL_OK;
    return write_outputs(outputs, job->outputs.count, error);
}

cel_status cel_gfx_run(const char **words, size_t count, const cel_gfx_console *console,
                       cel_arena *arena, cel_error *error) {
    cel_gfx_job job;
    CEL_TRY(cel_gfx_parse(words, count, arena, &job, error));
    CEL_TRY(cel_gfx_execute(&job, error));
    if (job.advice.size)
        console->print((const char *)job.advice.data);
    if (job.warning)
        cel_report(console->reporter, CEL_LEVEL_WARNING, "%s: %s", job.input.text, job.warning);
    return CEL_OK;
}
