#include "input.h"

#include "os/file.h"

#include <celkit/compress.h>

static cel_status run(cli_call *call, cel_error *error) {
    int format = 0;
    CEL_TRY(cli_choice(call, "format", &format, error));
    cel_compress_options options = {.method = (cel_method)(CEL_METHOD_LZ10 + format),
                                    .best = cli_value(call, "best") != NULL,
                                    .unpadded = cli_value(call, "no-padding") != NULL};
    const char *path = call->operands[0];
    cel_bytes content, mapping, stream;
    CEL_TRY(cli_open_stored(call, path, &content, &mapping, error));
    CEL_TRY(
        cel_error_in(error, path, cel_compress(content, &options, call->arena, &stream, error)));
    cel_file_unmap(mapping);
    return cel_file_write(cli_value(call, "output"), stream, error);
}

const cli_command cli_compress = {
    .name = "compress",
    .summary = "pack a file the way DS games do",
    .usage = "INPUT -o OUTPUT [--format FORMAT] [--best]",
    .details = "LZ streams come out as the games' own tools wrote them, and can be unpacked "
               "straight into video memory. blz is the backward LZ of ROM overlays.",
    .example = "celkit compress title.NCGR --format lz11 -o title.NCGR.lz",
    .options =
        {
            {"output", 'o', "FILE", "the file to write", true},
            {"format", 'f', "lz10|lz11|huffman4|huffman8|rle|blz", "the method (default: lz10)",
             false},
            {"best", 0, NULL, "search for the smallest LZ stream, without padding", false},
            {"no-padding", 0, NULL, "do not fill the stream up to a multiple of 4 bytes", false},
        },
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
