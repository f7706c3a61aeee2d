#include "os/path.h"
#include "support/test.h"

typedef struct parts {
    const char *path, *folder, *name;
    bool is_absolute;
} parts;

TEST(a_path_splits_into_folder_and_name) {
    static const parts cases[] = {
        {"", ".", "", false},
        {"a", ".", "a", false},
        {"a/b.c", "a", "b.c", false},
        {"a/b/", "a/b", "", false},
        {"/", "/", "", true},
        {"/a", "/", "a", true},
#ifdef _WIN32
        {"a\\b/c\\d", "a\\b/c", "d", false},
        {"C:\\a", "C:\\", "a", true},
        {"c:a", "c:", "a", true},
        {"C:/", "C:/", "", true},
        {"\\\\server\\share\\a", "\\\\server\\share\\", "a", true},
        {"//server/share", "//server/share", "", true},
        {"//server", "//server", "", true},
        {"\\\\?\\C:\\a", "\\\\?\\C:\\", "a", true},
#else
        {"C:\\a", ".", "C:\\a", false},
#endif
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        assert_string_equal(cel_path_folder(&test_arena, cases[i].path), cases[i].folder);
        assert_string_equal(cel_path_name(cases[i].path), cases[i].name);
        assert_int_equal(cel_path_is_absolute(cases[i].path), cases[i].is_absolute);
    }
    assert_true(cel_path_has_extension("a.b/c.d.PNG", "png"));
    assert_string_equal(cel_path_extension("a.b/c"), "");
}

TEST(joining_and_trimming_keep_one_separator) {
    assert_string_equal(cel_path_join(&test_arena, "a", "b"), "a/b");
    assert_string_equal(cel_path_join(&test_arena, "/", "b"), "/b");
    assert_string_equal(cel_path_join(&test_arena, "", "b"), "b");
    assert_string_equal(cel_path_join(&test_arena, "a", ""), "a");
    assert_string_equal(cel_path_join(&test_arena, "ab:", "c"), "ab:/c");
    assert_string_equal(cel_path_trim(&test_arena, "a/b//"), "a/b");
    assert_string_equal(cel_path_trim(&test_arena, "/"), "/");
#ifdef _WIN32
    assert_string_equal(cel_path_join(&test_arena, "C:", "b"), "C:b");
    assert_string_equal(cel_path_join(&test_arena, "a\\", "b"), "a\\b");
    assert_string_equal(cel_path_trim(&test_arena, "C:\\\\"), "C:\\");
    assert_string_equal(cel_path_key(&test_arena, "A/b.NCGR"), "a/b.ncgr");
#else
    assert_string_equal(cel_path_key(&test_arena, "A/b.NCGR"), "A/b.NCGR");
#endif
}

TEST(the_way_between_paths_goes_by_whole_names) {
    assert_string_equal(cel_path_relative(&test_arena, "/a/game", "/a/game.nds"), "../game.nds");
    assert_string_equal(cel_path_relative(&test_arena, "/a/b", "/c"), "../../c");
    assert_string_equal(cel_path_relative(&test_arena, "/a/b", "/a"), "..");
    assert_string_equal(cel_path_relative(&test_arena, "/a", "C:/b"), "C:/b");
    assert_string_equal(cel_path_relative(&test_arena, "/a", "/a/b/c"), "b/c");
#ifdef _WIN32
    assert_string_equal(cel_path_relative(&test_arena, "C:/a", "C:/b"), "../b");
    assert_string_equal(cel_path_relative(&test_arena, "C:/a", "D:/b"), "D:/b");
    assert_string_equal(cel_path_relative(&test_arena, "//s/one/a", "//s/two/b"), "//s/two/b");
#endif
    cel_arena full = cel_arena_over(NULL, 0);
    assert_null(cel_path_relative(&full, "/a/b", "/c"));
}

TEST_MAIN(TEST_CASE(a_path_splits_into_folder_and_name),
          TEST_CASE(joining_and_trimming_keep_one_separator),
          TEST_CASE(the_way_between_paths_goes_by_whole_names))
