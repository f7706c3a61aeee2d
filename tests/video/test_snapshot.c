#include "support/snapshot.h"
#include "support/test.h"

#include <celkit/file.h>

#include <stdio.h>

static cel_engine *write_random(const char *folder) {
    cel_engine *engine = cel_alloc(&test_arena, 1, sizeof *engine);
    uint64_t seed = 7;
    test_engine_fill(&seed, engine);
    test_engine_arrange(&seed, engine);
    assert_ok(test_snapshot_write(engine, folder, &test_error));
    return engine;
}

static void replace(const char *name, const void *bytes, size_t size) {
    assert_ok(cel_file_write(test_temp_path(name), (cel_bytes){bytes, size}, &test_error));
}

TEST(short_and_absent_files_are_zeros) {
    const char *folder = test_temp_path("s");
    assert_false(cel_is_snapshot(folder));
    cel_engine *wanted = write_random(folder), *read;
    assert_true(cel_is_snapshot(folder));
    replace("s/obj.bin", wanted->obj_vram, 3);
    memset(wanted->obj_vram + 3, 0, sizeof wanted->obj_vram - 3);
    remove(test_temp_path("s/bgext.bin"));
    memset(wanted->bg_extended, 0, sizeof wanted->bg_extended);
    assert_ok(cel_snapshot_read(folder, &test_arena, &read, &test_error));
    assert_memory_equal(read, wanted, sizeof *read);
}

TEST(bad_files_are_named) {
    const char *folder = test_temp_path("s");
    cel_engine *engine = write_random(folder);
    replace("s/pal.bin", engine->obj_vram, 2048);
    assert_fails(cel_snapshot_read(folder, &test_arena, &engine, &test_error), CEL_ERROR_CORRUPT,
                 "1024");
    assert_non_null(strstr(test_error.where, "pal.bin"));
    remove(test_temp_path("s/oam.bin"));
    assert_int_equal(cel_snapshot_read(folder, &test_arena, &engine, &test_error),
                     CEL_ERROR_NOT_FOUND);
    assert_non_null(strstr(test_error.where, "oam.bin"));
}

TEST(what_is_not_modelled_is_refused) {
    static const struct {
        uint32_t control;
        const char *words;
    } cases[] = {
        {0x20000, "shows VRAM"}, {0x10108, "3D"}, {0x10801, "affine"}, {0x10405, "affine"},
        {0x10701, NULL},         {0x10208, NULL}, {0x00108, NULL},     {0x10188, NULL},
    };
    const char *folder = test_temp_path("s");
    cel_engine *engine = write_random(folder);
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        replace("s/io.bin", &cases[i].control, 4);
        cel_status status = cel_snapshot_read(folder, &test_arena, &engine, &test_error);
        assert_int_equal(status, cases[i].words ? CEL_ERROR_UNSUPPORTED : CEL_OK);
        assert_true(!cases[i].words || strstr(test_error.message, cases[i].words));
    }
}

TEST_MAIN(TEST_CASE(short_and_absent_files_are_zeros), TEST_CASE(bad_files_are_named),
          TEST_CASE(what_is_not_modelled_is_refused))
