#include "input.h"

#include "os/file.h"

#include <celkit/compress.h>

static cel_status unpack(cli_call *call, cel_bytes file, cel_bytes *content, cel_error *error) {
    cel_packing packing;
    CEL_TRY(cli_value(call, "blz") ? cel_packing_read_backward(file, &packing, error)
                                   : cel_packing_read(file, &packing, error));
    CEL_TRY(cel_unpack(&packing, call->arena, content, error));
    if (!cel_packing_fits(&packing))
        cel_report(&call->reporter, CEL_LEVEL_WARNING,
                   "%s: the stream ends at byte 0x%zX; the %zu bytes after it were left out",
                   call->operands[0], file.size - packing.padding.size, packing.padding.size);
    return CEL_OK;
}

static cel_status run(cli_call *call, cel_error *error) {
    cel_bytes file, mapping, content;
    CEL_TRY(cli_open_stored(call, call->operands[0], &file, &mapping, error));
    CEL_TRY(cel_error_in(error, call->operands[0], unpack(call, file, &content, error)));
    cel_file_unmap(mapping);
    return cel_file_write(cli_value(call, "output"), content, error);
}

const cli_command cli_decompress = {
    .name = "decompress",
    .summary = "unpack an LZ10, LZ11, Huffman or RLE file",
    .usage = "INPUT -o OUTPUT",
    .details = "The method, and a short wrapper such as LZ77 in front of the stream, are "
               "recognised by content.",
    .example = "celkit decompress game.nds#data/menu.narc#3 -o menu.NCGR",
    .options =
        {
            {"output", 'o', "FILE", "the file to write", true},
            {"blz", 0, NULL, "take the input as the backward LZ of a ROM overlay", false},
        },
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
