/* Cue sheets, archives, and discs without their 16 blank sectors. */
#include "fuzz.h"

#include "base/writer.h"
#include "interchange/ff9_inspect.h"
#include "psx/sector.h"

#include <celkit/ff9.h>

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    if (cel_cue_matches(input)) {
        cel_cue cue;
        CEL_TRY(cel_cue_read(input, arena, &cue, error));
        return cel_cue_write(&cue, arena, &input, error);
    }
    if (!cel_ff9_archive_matches(input)) {
        cel_writer out = cel_writer_in(arena);
        bool raw = cel_disc_over(input).raw;
        cel_put(&out, cel_sector_sync, raw ? sizeof cel_sector_sync : 0);
        cel_put_fill(&out, 0,
                     (size_t)16 * (raw ? CEL_RAW_SECTOR_BYTES : CEL_SECTOR_BYTES) - out.size);
        cel_put_bytes(&out, input);
        CEL_TRY(cel_writer_finish(&out, &input, error));
    }
    cel_ff9_archive archive;
    CEL_TRY(cel_ff9_archive_read(input, arena, &archive, error));
    for (const cel_ff9_file *file = archive.files; file < archive.files + archive.file_count;
         file++) {
        cel_bytes content;
        cel_patch patch;
        CEL_TRY(
            cel_disc_read(&archive.disc, file->sector, file->sector_count, arena, &content, error));
        content.size /= 2;
        CEL_TRY(cel_ff9_archive_patch(&archive, file, content, arena, &patch, error));
        FUZZ_REQUIRE(patch.offset + patch.bytes.size <= input.size);
    }
    return cel_disc_inspect(input, NULL, arena, NULL, error);
}
