/* cmocka, and what most tests need beside it. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include "base/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* Both belong to the running test; the arena is freed when it ends. */
extern cel_arena test_arena;
extern cel_error test_error;

#define TEST(name) static void name(void **)
#define TEST_CASE(name) cmocka_unit_test_teardown(name, test_clean_up)
#define TEST_MAIN(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL) != 0;                                     \
    }

int test_clean_up(void **state);
[[noreturn]] void test_fail_with_error(const char *call, const char *file, int line);

/* `call` is given &test_error. */
#define assert_ok(call)                                                                            \
    ((call) == CEL_OK ? (void)0 : test_fail_with_error(#call, __FILE__, __LINE__))
#define assert_fails(call, status, words)                                                          \
    ((call) == (status) && strstr(test_error.message, words)                                       \
         ? (void)0                                                                                 \
         : test_fail_with_error("expected '" words "' from " #call, __FILE__, __LINE__))
#define assert_bytes_equal(a, b) test_compare_bytes(a, b, __FILE__, __LINE__)

void test_compare_bytes(cel_bytes a, cel_bytes b, const char *file, int line);

/* A path below the reference data. Skips the test where that is absent. */
const char *test_data_path(const char *relative);
/* A path below the checkout. */
const char *test_source_path(const char *relative);
/* A path in an empty folder that is removed when the test ends. */
const char *test_temp_path(const char *relative);

cel_bytes test_read(const char *path);
cel_bytes test_text(const char *text);

/* Seeded: the same state gives the same numbers everywhere. */
uint32_t test_random(uint64_t *state);
/* From `low` to `high`, both included. */
int test_between(uint64_t *state, int low, int high);

#endif
