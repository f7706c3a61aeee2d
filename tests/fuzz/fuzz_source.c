#include "fuzz.h"

#include "os/folder.h"
#include "source/inspect.h"
#include "source/recognize.h"
#include "source/repack.h"

#include <celkit/file.h>

/* Loads every member, and sends another back up through its containers: longer, if it may be. */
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
        uint32_t parent = source->members[i].parent;
        bool fixed = parent != CEL_NO_MEMBER && source->members[parent].kind == CEL_KIND_BUNDLE;
        longer[content.size / 2] ^= fixed;
        cel_repacking_replace(&repacking, i, (cel_bytes){longer, content.size + (fixed ? 0 : 4)});
    }
    return cel_repacking_finish(&repacking, error);
}

static cel_status describe(const char *path, cel_arena *arena, cel_error *error) {
    cel_input input;
    const cel_note *notes;
    cel_json_writer json = cel_json_writer_in(arena, CEL_JSON_OUTLINE);
    cel_json_begin_object(&json, NULL, CEL_JSON_BLOCK);
    cel_status status = cel_input_open(path, CEL_KIND_UNKNOWN, arena, &input, error);
    if (status == CEL_OK)
        status = cel_describe(path, &input, &json, arena, &notes, error);
    cel_input_close(&input);
    CEL_TRY(status);
    return cel_json_finish(&json, &(cel_bytes){}, error);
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
    if (status == CEL_OK)
        status = describe(path, arena, error);
    if (status == CEL_OK)
        status = cel_check_members(path, &(cel_source_options){.threads = 1}, arena,
                                   &(cel_verdicts){}, error);
    cel_path_remove(path);
    cel_path_remove(folder);
    return status;
}
