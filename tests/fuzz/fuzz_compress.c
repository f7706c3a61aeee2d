#include "fuzz.h"

#include <celkit/compress.h>

enum {
    MOST_CONTENT = 1 << 16
};

static cel_status unpack(cel_bytes file, bool backward, cel_packing *packing, cel_arena *arena,
                         cel_bytes *content, cel_error *error) {
    CEL_TRY(backward ? cel_packing_read_backward(file, packing, error)
                     : cel_packing_read(file, packing, error));
    return cel_unpack(packing, arena, content, error);
}

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_packing packing;
    bool backward = cel_packing_read_backward(input, &packing, NULL) == CEL_OK;
    cel_bytes content, file, back;
    CEL_TRY(unpack(input, backward, &packing, arena, &content, error));
    content.size = CEL_MIN(content.size, MOST_CONTENT);
    CEL_TRY(cel_repack(&packing, content, input.size % 2, arena, &file, error));
    cel_compress_options options = {.method = packing.method, .best = input.size % 2 == 0};
    CEL_TRY(cel_compress(content, &options, arena, &file, error));
    cel_status status = unpack(file, backward, &packing, arena, &back, error);
    FUZZ_REQUIRE(status == CEL_ERROR_MEMORY ||
                 (status == CEL_OK && cel_bytes_equal(back, content)));
    return status;
}
