#include "os/file.h"
#include "os/folder.h"
#include "os/refresh.h"
#include "support/test.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#else
#define NULL_DEVICE "/dev/null"
#endif

static const char *make_file(const char *name, const char *text) {
    const char *path = test_temp_path(name);
    assert_ok(cel_folder_make(cel_path_folder(&test_arena, path), &test_error));
    assert_ok(cel_file_write(path, test_text(text), &test_error));
    return path;
}

static cel_name_list names_in(const char *folder) {
    cel_name_list names;
    assert_ok(cel_folder_list(test_temp_path(folder), &test_arena, &names, &test_error));
    return names;
}

static const char *real_path(const char *name) {
    const char *real;
    assert_ok(cel_path_real(test_temp_path(name), &test_arena, &real, &test_error));
    return real;
}

TEST(a_failed_output_leaves_the_old_file_alone) {
    const char *path = make_file("a/b/file", "old\r\n\x1A\n");
    cel_output output;
    assert_ok(cel_output_open(&output, path, &test_error));
    assert_ok(cel_output_write(&output, test_text("half"), &test_error));
    assert_int_equal(cel_output_close(&output, CEL_ERROR_IO, &test_error), CEL_ERROR_IO);
    assert_bytes_equal(test_read(path), test_text("old\r\n\x1A\n"));
    assert_int_equal(names_in("a/b").count, 1);
}

TEST(two_writers_of_one_file_do_not_mix) {
    const char *path = test_temp_path("file");
    cel_output slow;
    assert_ok(cel_output_open(&slow, path, &test_error));
    assert_ok(cel_output_write(&slow, test_text("slow"), &test_error));
    make_file("file", "a quick one");
    assert_ok(cel_output_close(&slow, CEL_OK, &test_error));
    assert_bytes_equal(test_read(path), test_text("slow"));
}

TEST(staging_takes_the_place_of_a_leftover) {
    const char *path = test_temp_path("file");
    make_file("file" CEL_STAGED_SUFFIX, "left by a crash");
    assert_ok(cel_file_replace(path, test_text("new"), &test_error));
    assert_bytes_equal(test_read(path), test_text("new"));
    assert_ok(cel_file_stage(path, test_text("never"), &test_error));
    cel_file_unstage(path);
    assert_fails(cel_file_publish(path, &test_error), CEL_ERROR_NOT_FOUND, "cannot write");
    assert_int_equal(names_in("").count, 1);
}

TEST(a_device_is_written_and_read_as_it_is) {
    assert_ok(cel_file_write(NULL_DEVICE, test_text("gone"), &test_error));
    assert_int_equal(cel_path_kind_of(NULL_DEVICE), CEL_PATH_OTHER);
    assert_int_equal(test_read(NULL_DEVICE).size, 0);
#ifndef _WIN32
    cel_bytes content;
    assert_fails(cel_file_read_limited("/dev/zero", 1 << 20, &test_arena, &content, &test_error),
                 CEL_ERROR_LIMIT, "1 MiB");
#endif
}

TEST(parts_of_another_file_are_copied) {
    const char *from = make_file("from", "0123456789"), *to = test_temp_path("to");
    cel_output output;
    assert_ok(cel_output_open(&output, to, &test_error));
    assert_ok(cel_output_copy(&output, from, 2, 3, &test_error));
    assert_ok(cel_output_copy(&output, from, 8, SIZE_MAX, &test_error));
    assert_fails(cel_output_copy(&output, from, 10, 1, &test_error), CEL_ERROR_IO, "cannot read");
    assert_fails(cel_output_copy(&output, from, SIZE_MAX, 1, &test_error), CEL_ERROR_IO,
                 "cannot read");
    assert_fails(cel_output_copy(&output, test_temp_path("none"), 0, 1, &test_error),
                 CEL_ERROR_NOT_FOUND, "cannot read");
    assert_ok(cel_output_close(&output, CEL_OK, &test_error));
    assert_bytes_equal(test_read(to), test_text("23489"));
}

TEST(a_mapping_outlasts_its_release_and_an_attempt_to_replace_the_file) {
    const char *path = test_temp_path("large");
    cel_bytes large = {memset(cel_alloc(&test_arena, 1 << 20, 1), 7, 1 << 20), 1 << 20};
    assert_ok(cel_file_write(path, large, &test_error));
    cel_bytes content, mapping;
    assert_ok(cel_file_view(path, &test_arena, &content, &mapping, &test_error));
    assert_int_equal(mapping.size, large.size);
#ifdef _WIN32
    assert_fails(cel_file_write(path, test_text("new"), &test_error), CEL_ERROR_IO, "in use");
#else
    make_file("large", "new");
#endif
    cel_file_release(mapping);
    assert_bytes_equal(content, large);
    cel_file_unmap(mapping);
    assert_int_equal(names_in("").count, 1);
}

TEST(refreshing_only_dates_a_file_that_holds_the_content) {
    const char *path = make_file("file", "same");
    assert_int_equal(utime(path, &(struct utimbuf){1000000, 1000000}), 0);
    assert_false(cel_file_refresh(path, test_text("some")));
    assert_false(cel_file_refresh(path, test_text("sam")));
    assert_false(cel_file_refresh(test_temp_path("none"), test_text("")));
    struct stat info;
    assert_true(stat(path, &info) == 0 && info.st_mtime == 1000000);
    assert_true(cel_file_refresh(path, test_text("same")));
    assert_true(stat(path, &info) == 0 && info.st_mtime > 1000000);
}

TEST(a_failure_names_its_cause) {
    const char *file = make_file("folder/file", "12345"), *folder = test_temp_path("folder");
    const char *too_long = cel_format(&test_arena, "%s/%05000d", folder, 0);
    cel_bytes content;
    cel_name_list names;
    assert_fails(cel_file_read(test_temp_path("none"), &test_arena, &content, &test_error),
                 CEL_ERROR_NOT_FOUND, "cannot read: No such file");
    assert_fails(cel_file_read(folder, &test_arena, &content, &test_error), CEL_ERROR_IO,
                 "Is a directory");
    assert_fails(cel_file_read_limited(file, 4, &test_arena, &content, &test_error),
                 CEL_ERROR_LIMIT, "limit");
    assert_fails(cel_file_write(folder, test_text(""), &test_error), CEL_ERROR_IO,
                 "Is a directory");
    assert_fails(cel_file_write(too_long, test_text(""), &test_error), CEL_ERROR_IO, "too long");
    assert_fails(cel_folder_make(too_long, &test_error), CEL_ERROR_IO, "too long");
    assert_fails(cel_folder_make(file, &test_error), CEL_ERROR_IO, "exists");
    assert_fails(cel_folder_list(test_temp_path("none"), &test_arena, &names, &test_error),
                 CEL_ERROR_NOT_FOUND, "cannot list");
}

TEST(causes_that_are_common_on_windows_are_put_plainly) {
    errno = EBUSY;
    assert_fails(cel_os_failure("write", "a", &test_error), CEL_ERROR_IO, "close what has it open");
    errno = EILSEQ;
    assert_fails(cel_os_failure("write", "a", &test_error), CEL_ERROR_IO, "not allowed in names");
}

TEST(what_is_in_the_way_is_left_alone) {
    const char *inner = make_file("file" CEL_STAGED_SUFFIX "/inner", ""), *real;
    assert_fails(cel_file_stage(test_temp_path("file"), test_text(""), &test_error), CEL_ERROR_IO,
                 "cannot write");
    assert_int_equal(cel_path_kind_of(inner), CEL_PATH_FILE);
    assert_fails(
        cel_path_real(cel_format(&test_arena, "%05000d", 0), &test_arena, &real, &test_error),
        CEL_ERROR_IO, "too long");
    assert_fails(cel_folder_make("", &test_error), CEL_ERROR_NOT_FOUND, "cannot create");
}

TEST(names_come_in_byte_order) {
    static const char *const sorted[] = {"Z", "a", "é", "猫", "🐉"};
    for (size_t i = CEL_COUNT_OF(sorted); i-- > 0;)
        make_file(sorted[i], "");
    cel_name_list names = names_in("");
    assert_int_equal(names.count, CEL_COUNT_OF(sorted));
    for (size_t i = 0; i < names.count; i++)
        assert_string_equal(names.items[i], sorted[i]);
}

TEST(a_folder_with_a_folder_in_it_has_more_than_files) {
    make_file("outer/file", "");
    make_file("outer/inner/file", "");
    cel_name_list names;
    bool only_files = true;
    assert_ok(cel_folder_survey(real_path("outer"), &test_arena, &names, &only_files, &test_error));
    assert_int_equal(names.count, 2);
    assert_false(only_files);
}

TEST(a_real_path_need_not_exist) {
    make_file("a/file", "");
    assert_string_equal(real_path("a/none/../new/./b/"),
                        cel_path_join(&test_arena, real_path("a"), "new/b"));
    assert_true(cel_path_is_within(real_path("a/new/b"), real_path("a")));
    assert_false(cel_path_is_within(real_path("ab"), real_path("a")));
    assert_false(cel_path_is_same(test_temp_path("none"), test_temp_path("other")));
}

TEST(one_place_is_known_under_another_name) {
    make_file("a/file", "");
#ifndef _WIN32
    assert_int_equal(symlink("a", test_temp_path("A")), 0);
#endif
    assert_true(cel_path_is_same(test_temp_path("A/file"), test_temp_path("a/file")));
    assert_true(cel_path_is_within(test_temp_path("A/new/b"), test_temp_path("a")));
    assert_string_equal(real_path("missing/../A/file"), real_path("a/file"));
}

TEST(a_path_of_thousands_of_parts_does_not_exhaust_the_stack) {
    char deep[40001] = "";
    const char *real;
    memset(deep, '/', sizeof deep - 1);
    deep[0] = 'a';
    assert_fails(cel_path_real(deep, &test_arena, &real, &test_error), CEL_ERROR_IO, "too long");
    deep[3000] = '\0';
    assert_string_equal(real_path(deep), real_path("a"));
}

TEST(removing_a_folder_stays_inside_it) {
    const char *kept = make_file("kept/file", "");
    make_file("gone/a/b/file", "");
#ifndef _WIN32
    assert_int_equal(symlink("../kept", test_temp_path("gone/link")), 0);
#endif
    cel_path_remove_all(test_temp_path("gone"));
    assert_int_equal(names_in("").count, 1);
    assert_int_equal(cel_path_kind_of(kept), CEL_PATH_FILE);
}

TEST_MAIN(TEST_CASE(a_failed_output_leaves_the_old_file_alone),
          TEST_CASE(two_writers_of_one_file_do_not_mix),
          TEST_CASE(staging_takes_the_place_of_a_leftover),
          TEST_CASE(a_device_is_written_and_read_as_it_is),
          TEST_CASE(parts_of_another_file_are_copied),
          TEST_CASE(a_mapping_outlasts_its_release_and_an_attempt_to_replace_the_file),
          TEST_CASE(refreshing_only_dates_a_file_that_holds_the_content),
          TEST_CASE(a_failure_names_its_cause),
          TEST_CASE(causes_that_are_common_on_windows_are_put_plainly),
          TEST_CASE(what_is_in_the_way_is_left_alone), TEST_CASE(names_come_in_byte_order),
          TEST_CASE(a_folder_with_a_folder_in_it_has_more_than_files),
          TEST_CASE(a_real_path_need_not_exist), TEST_CASE(one_place_is_known_under_another_name),
          TEST_CASE(a_path_of_thousands_of_parts_does_not_exhaust_the_stack),
          TEST_CASE(removing_a_folder_stays_inside_it))
