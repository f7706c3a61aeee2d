#include "fuzz.h"

#include "os/folder.h"
#include "source/recognize.h"
#include "source/repack.h"

#include <celkit/file.h>

/* Loads every member, and sends a longer one back up through its containers. */
static cel_status change(const cel_source *source, cel_arena *arena, cel_error *error) {
    cel_repacking repacking;
    CEL_TRY(cel_repacking_begin(source, arena, &repacking, error));
    for (uint32_t i = 0; i < CEL_MIN(source->member_count, 64); i++) {
        cel_bytes content;
        FUZZ_REQUIRE(cel_source_find(source, source->members[i].reference) == i);
        CEL_TRY(cel_source_load(source, i, arena, &content, error));
        if (!cel_kind_is_nitro(source->members[i].kind))
            continue;
        uint8_t *longer;
        CEL_NEW(arena, longer, content.size + 4, error);
        memcpy(longer, content.data, content.size);
        cel_repacking_replace(&repacking, i, (cel_bytes){longer, content.size + 4});
    }
    return cel_repacking_finish(&repacking, error);
}

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    /* A TMPDIR in memory makes this many times faster. */
    const char *temporary = getenv("TMPDIR");
    char folder[1024], path[sizeof folder + 2];
    snprintf(folder, sizeof folder, "%s/celkit-fuzz-XXXXXX", temporary ? temporary : "/tmp");
    FUZZ_REQUIRE(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/a", folder);
    FUZZ_REQUIRE(cel_file_write(path, input, error) == CEL_OK);
    cel_source source;
    cel_status status =
        cel_source_open(path, &(cel_source_options){.threads = 1}, arena, &source, error);
    if (status == CEL_OK)
        status = change(&source, arena, error);
    cel_source_close(&source);
    cel_path_remove(path);
    cel_path_remove(folder);
    return status;
}
