/* Stages, over a few generated files in place of the file system. */
#include "fuzz/fuzz.h"
#include "stage/stage.h"
#include "support/figure_loader.h"

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_stage stage;
    CEL_TRY(cel_stage_read(input, arena, &stage, error));
    if (stage.frame_count > 8)
        return CEL_OK;
    cel_stage_options options = {.load = test_figure_loader, .trace = true};
    cel_stage_result result;
    CEL_TRY(cel_stage_play(input, &options, arena, &result, error));
    FUZZ_REQUIRE(cel_png_matches(result.movie) && result.trace.size);
    return CEL_OK;
}
