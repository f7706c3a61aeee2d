/* One run, and what its conversion may ask for. */
#ifndef CEL_NITROGFX_JOB_H
#define CEL_NITROGFX_JOB_H

#include "base/text.h"
#include "base/writer.h"
#include "os/folder.h"

#include <celkit/ncgr.h>

/* A conversion accepts the flags of some of these groups. */
enum {
    GFX_TO_PICTURE = 1 << 0,
    GFX_FROM_PICTURE = 1 << 1,
    GFX_NCGR_IN = 1 << 2,
    GFX_NCGR_OUT = 1 << 3,
    GFX_RAW_OUT = 1 << 4,
    GFX_NCLR_IN = 1 << 5,
    GFX_NCLR_OUT = 1 << 6,
    GFX_PNG_TO_NCLR = 1 << 7,
    GFX_JASC_IN = 1 << 8,
    GFX_JASC_TO_NCLR = 1 << 9,
    GFX_SCREEN = 1 << 10,
    GFX_FONT = 1 << 11,
    GFX_LZ_OUT = 1 << 12,
    GFX_HUFFMAN_OUT = 1 << 13,
};

/* Zero stands for a flag that was not given. */
typedef struct cel_gfx_flags {
    const char *palette, *cell, *metadata, *embed;
    int palindex, width, mwidth, mheight, num_tiles, bitdepth, mappingtype, rotate;
    int comp, start, num_colors, extended, paddingtype, search, overflow, depth;
    int scramble; /* a cel_scramble */
    bool object, nosnap, noskip, to_8bpp, to_4bpp, handleempty, verbose, subscreen;
    bool clobbersize, version101, sopc, scan, vram, nobyteorder, wrongsize;
    bool nopad, invertsize, pcmp, ir, ncpr, extfmt, reverse;
} cel_gfx_flags;

/* A path, with the length of what stands before its extension and any ".lz". */
typedef struct cel_gfx_path {
    const char *text;
    int stem;
} cel_gfx_path;

typedef struct cel_gfx_output {
    const char *path;
    cel_bytes content;
    bool removed; /* a file from an earlier run that no longer applies */
} cel_gfx_output;

typedef struct cel_gfx_job {
    cel_gfx_path input, output;
    cel_gfx_flags flags;
    const struct cel_gfx_conversion *conversion;
    unsigned groups;
    bool packed_input, packed_output; /* by ".lz" after the conversion's own extension */
    cel_arena *arena;
    /* cel_file_read, unless the files beside the input are to come from elsewhere. */
    cel_status (*read)(const char *path, cel_arena *arena, cel_bytes *content, cel_error *error);
    CEL_LIST(cel_gfx_output) outputs; /* written once the conversion has succeeded */
    cel_writer advice;                /* for -verbose */
    const char *warning;
} cel_gfx_job;

/* `input` is the input file's content, unpacked. It is gone before the outputs are written. */
typedef cel_status cel_gfx_convert(cel_gfx_job *job, cel_bytes input, cel_error *error);

typedef struct cel_gfx_conversion {
    const char *from, *to; /* extensions; NULL is any */
    cel_gfx_convert *convert;
    unsigned groups;
    unsigned variant; /* tells apart conversions that share a function */
} cel_gfx_conversion;

/* Touches no file. */
cel_status cel_gfx_parse(const char **words, size_t count, cel_arena *arena, cel_gfx_job *job,
                         cel_error *error);
cel_status cel_gfx_parse_flags(cel_gfx_job *job, const char **words, size_t count,
                               cel_error *error);

/* Fills `outputs` from the input file's content. */
cel_status cel_gfx_convert_content(cel_gfx_job *job, cel_bytes input, cel_error *error);

/* Reads, converts and writes. */
cel_status cel_gfx_execute(cel_gfx_job *job, cel_error *error);

/* Every file that the job may read, and may write. */
cel_status cel_gfx_list_files(const cel_gfx_job *job, cel_name_list *read, cel_name_list *written,
                              cel_error *error);

/* The files that go with a path. These give NULL without memory. */
const char *cel_gfx_key_path(const cel_gfx_job *job, cel_gfx_path picture);
const char *cel_gfx_bit15_path(const cel_gfx_job *job, const char *palette);
const char *cel_gfx_header_path(const cel_gfx_job *job);
const char *cel_gfx_turned_path(const cel_gfx_job *job, int degrees);
const char *cel_gfx_bank_input_path(const cel_gfx_job *job, int bank);
const char *cel_gfx_bank_output_path(const cel_gfx_job *job, int bank);

/* Both take NULL for a path that there was no memory for. */
cel_status cel_gfx_read(cel_gfx_job *job, const char *path, cel_bytes *content, cel_error *error);
cel_status cel_gfx_emit(cel_gfx_job *job, const char *path, cel_bytes content, cel_error *error);

/* Emits the job's own output. */
static inline cel_status cel_gfx_finish(cel_gfx_job *job, cel_bytes content, cel_error *error) {
    return cel_gfx_emit(job, job->output.text, content, error);
}

cel_gfx_convert cel_gfx_ncgr_to_png, cel_gfx_png_to_ncgr, cel_gfx_raw_to_png, cel_gfx_png_to_raw;
cel_gfx_convert cel_gfx_to_nclr, cel_gfx_to_raw_palette, cel_gfx_nclr_to_jasc, cel_gfx_raw_to_jasc;
cel_gfx_convert cel_gfx_ncer_to_json, cel_gfx_json_to_ncer, cel_gfx_nanr_to_json;
cel_gfx_convert cel_gfx_json_to_nanr, cel_gfx_json_to_nscr, cel_gfx_font_to_png;
cel_gfx_convert cel_gfx_png_to_font;

#endif
