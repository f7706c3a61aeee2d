#include "os/file.h"
#include "os/folder.h"
#include "os/parallel.h"
#include "support/test.h"

TEST(a_failed_output_leaves_the_old_file_alone) {
    assert_ok(cel_folder_make(test_temp_path("a/b"), &test_error));
    const char *path = test_temp_path("a/b/file");
    assert_ok(cel_file_write(path, test_text("old"), &test_error));
    cel_output output;
    assert_ok(cel_output_open(&output, path, &test_error));
    assert_ok(cel_output_write(&output, test_text("half"), &test_error));
    assert_int_equal(cel_output_close(&output, CEL_ERROR_IO, &test_error), CEL_ERROR_IO);
    assert_bytes_equal(test_read(path), test_text("old"));
    cel_name_list names;
    assert_ok(cel_folder_list(test_temp_path("a/b"), &test_arena, &names, &test_error));
    assert_int_equal(names.count, 1);
}

TEST(reading_names_the_cause) {
    cel_bytes content;
    assert_fails(cel_file_read(test_temp_path("none"), &test_arena, &content, &test_error),
                 CEL_ERROR_NOT_FOUND, "cannot read");
    assert_fails(cel_file_read_limited("/dev/zero", 1 << 20, &test_arena, &content, &test_error),
                 CEL_ERROR_LIMIT, "1 MiB");
}

static cel_status spell(void *context, size_t index, cel_worker *worker, cel_error *error) {
    if (index >= 500)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT, "job %zu", index);
    ((char **)context)[index] = cel_format(&worker->kept, "%zu", index);
    return CEL_OK;
}

TEST(the_lowest_failure_is_reported_at_any_thread_count) {
    for (unsigned threads = 0; threads < 6; threads++) {
        char *words[500] = {0};
        cel_parallel how = {.threads = threads, .arena = &test_arena};
        assert_fails(cel_parallel_run(&how, 1000, spell, words, &test_error), CEL_ERROR_CORRUPT,
                     "job 500");
        for (int i = 0; i < 500; i++)
            assert_int_equal(atoi(words[i]), i);
    }
}

TEST_MAIN(TEST_CASE(a_failed_output_leaves_the_old_file_alone), TEST_CASE(reading_names_the_cause),
          TEST_CASE(the_lowest_failure_is_reported_at_any_thread_count))
