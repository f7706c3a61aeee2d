#include "os/parallel.h"
#include "support/test.h"

static cel_status spell(void *context, size_t index, cel_worker *worker, cel_error *error) {
    if (index >= 500)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT, "job %zu", index);
    ((char **)context)[index] = cel_format(&worker->kept, "%zu", index);
    return CEL_OK;
}

TEST(the_lowest_failure_is_reported_at_any_thread_count) {
    for (unsigned threads = 0; threads < 6; threads++) {
        char *words[500] = {};
        cel_parallel how = {.threads = threads, .arena = &test_arena};
        assert_fails(cel_parallel_run(&how, 1000, spell, words, &test_error), CEL_ERROR_CORRUPT,
                     "job 500");
        for (int i = 0; i < 500; i++)
            assert_int_equal(strtol(words[i], NULL, 10), i);
        assert_int_equal(cel_parallel_run(&how, 1000, spell, words, NULL), CEL_ERROR_CORRUPT);
    }
}

static void count_progress(void *user, const char *stage, size_t done, size_t total) {
    size_t *seen = user;
    *seen += done == *seen + 1 && total == 300 && strcmp(stage, "Spelling") == 0;
}

TEST(progress_counts_each_job_in_order) {
    size_t seen = 0;
    char *words[300];
    cel_reporter reporter = {.progress = count_progress, .user = &seen};
    cel_parallel how = {1000, NULL, &reporter, "Spelling"};
    assert_ok(cel_parallel_run(&how, CEL_COUNT_OF(words), spell, words, NULL));
    assert_int_equal(seen, CEL_COUNT_OF(words));
}

TEST_MAIN(TEST_CASE(the_lowest_failure_is_reported_at_any_thread_count),
          TEST_CASE(progress_counts_each_job_in_order))
