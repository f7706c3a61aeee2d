#include "fuzz.h"

#include <celkit/psx.h>

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_tim tim;
    cel_bytes file;
    cel_tim_matches(input);
    CEL_TRY(cel_tim_read(input, &tim, error));
    CEL_TRY(cel_tim_write(&tim, arena, &file, error));
    FUZZ_REQUIRE(cel_bytes_equal(file, input));
    CEL_TRY(cel_tim_to_png(&tim, arena, &file, error));
    CEL_TRY(cel_tim_from_png(file, NULL, NULL, arena, &tim, error));
    CEL_TRY(cel_tim_write(&tim, arena, &file, error));
    FUZZ_REQUIRE(cel_bytes_equal(file, input));
    return CEL_OK;
}
