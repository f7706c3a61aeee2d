/* The first byte picks a conversion, which runs in memory on the rest. */
#include "fuzz.h"
#include "nitrogfx/job.h"

static const char *const runs[][5] = {
    {"a.json", "b.NCER"},
    {"a.json", "b.NANR.lz"},
    {"a.json", "b.NSCR"},
    {"a.NCER", "b.json"},
    {"a.NANR", "b.json"},
    {"a.NCLR", "b.pal", "-verbose"},
    {"a.NCGR", "b.png", "-encodefronttoback", "-verbose"},
    {"a.NFGR", "b.png", "-metadata", "b.json"},
    {"a.png", "b.NCGR", "-rotate", "90"},
    {"a.png", "b.NCLR", "-ir", "-pcmp"},
};

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    if (input.size == 0)
        return CEL_CORRUPT(error, 0, "empty");
    const char *const *words = runs[input.data[0] % CEL_COUNT_OF(runs)];
    size_t count = 0;
    while (words[count])
        count++;
    cel_gfx_job job;
    CEL_TRY(cel_gfx_parse((const char **)words, count, arena, &job, error));
    return cel_gfx_convert_content(&job, (cel_bytes){input.data + 1, input.size - 1}, error);
}
