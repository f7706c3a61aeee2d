/*
 * The first byte picks a run, or the planning of a batch. The next two give the size of the input,
 * and what follows that stands for every other file that the run reads. Nothing is written.
 */
#include "base/cursor.h"
#include "fuzz.h"
#include "nitrogfx/plan.h"

static const char *const runs[][7] = {
    {"a.json", "b.NCER"},
    {"a.json", "b.NANR.lz", "-overflow", "3"},
    {"a.json", "b.NSCR"},
    {"a.NCER", "b.json"},
    {"a.NANR", "b.json"},
    {"a.NCLR", "b.pal", "-verbose"},
    {"a.NCGR", "b.png", "-encodefronttoback", "-verbose"},
    {"a.NFGR", "b.png", "-metadata", "b.json"},
    {"a.png", "b.NCGR", "-rotate", "90", "-scanned"},
    {"a.png", "b.NCLR", "-ir", "-pcmp"},
    {"a.NCGR.lz", "b.png", "-cell", "a.NCER", "-nosnap", "-convertTo8Bpp"},
    {"a.png", "b.NCGR", "-cell", "-preservepath", "-noskip"},
    {"a.NCGR", "b.png", "-palette", "a.NCLR", "-verbose"},
    {"a.png", "b.4bpp", "-palette", "a.gbapal", "-embed", "b"},
    {"a.png", "b.NFGR", "-metadata", "a.json"},
    {"a_0.pal", "b.NCLR", "-extended", "2"},
    {"a.pal", "b.gbapal", "-num_colors", "3"},
};

static cel_bytes other_file;

static cel_status read_other(const char *path, cel_arena *, cel_bytes *content, cel_error *error) {
    if (strstr(path, "_") && strstr(path, ".bit15"))
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "banks come without bit 15");
    *content = other_file;
    return CEL_OK;
}

static cel_status plan(cel_bytes text, cel_arena *arena, cel_error *error) {
    cel_gfx_lines lines;
    CEL_TRY(cel_gfx_plan(text, arena, &lines, error));
    for (const cel_gfx_line *line = lines.items; lines.count-- > 0; line++)
        for (size_t i = 0; i < line->sources.count; i++)
            FUZZ_REQUIRE(line->sources.items[i]->wave < line->wave);
    return CEL_OK;
}

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_cursor cursor = cel_cursor_at(input, 0);
    size_t kind = cel_take_u8(&cursor) % (CEL_COUNT_OF(runs) + 1), size = cel_take_u16(&cursor);
    CEL_TRY(cel_cursor_check(&cursor, "the header", error));
    input = cel_take(&cursor, CEL_MIN(size, cel_cursor_left(&cursor)));
    other_file = cel_take(&cursor, cel_cursor_left(&cursor));
    if (kind == CEL_COUNT_OF(runs))
        return plan(input, arena, error);
    size_t count = 0;
    while (runs[kind][count])
        count++;
    cel_gfx_job job;
    CEL_TRY(cel_gfx_parse((const char **)runs[kind], count, arena, &job, error));
    job.read = read_other;
    return cel_gfx_convert_content(&job, input, error);
}
