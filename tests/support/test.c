#include "support/test.h"

#include "os/file.h"
#include "os/folder.h"

#include <stdio.h>
#include <unistd.h>

cel_arena test_arena;
cel_error test_error;
static char temp_folder[4096];

int test_clean_up(void **) {
    if (temp_folder[0])
        cel_path_remove_all(temp_folder);
    temp_folder[0] = '\0';
    cel_arena_free(&test_arena);
    test_error = (cel_error){};
    return 0;
}

void test_fail_with_error(const char *call, const char *file, int line) {
    char text[CEL_ERROR_TEXT_SIZE];
    print_error("%s\n  gave: %s\n", call, cel_error_text(&test_error, text));
    _fail(file, line);
    abort();
}

void test_compare_bytes(cel_bytes a, cel_bytes b, const char *file, int line) {
    size_t same = 0;
    while (same < a.size && same < b.size && a.data[same] == b.data[same])
        same++;
    if (same == a.size && same == b.size)
        return;
    print_error("%zu and %zu bytes, which differ from byte 0x%zX\n", a.size, b.size, same);
    _fail(file, line);
}

static const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value ? value : otherwise;
}

const char *test_data_path(const char *relative) {
    const char *path =
        cel_format(&test_arena, "%s/%s", setting("CELKIT_DATA", "../shared/data"), relative);
    if (cel_path_kind_of(setting("CELKIT_DATA", "../shared/data")) != CEL_PATH_FOLDER)
        skip();
    return path;
}

const char *test_source_path(const char *relative) {
    return cel_format(&test_arena, "%s/%s", setting("CELKIT_SOURCE", "."), relative);
}

const char *test_temp_path(const char *relative) {
    if (!temp_folder[0]) {
        const char *parent = setting("TMPDIR", "/tmp");
        unsigned attempt = 0;
        do
            snprintf(temp_folder, sizeof temp_folder, "%s/celkit-%d-%u", parent, getpid(),
                     attempt++);
        while (cel_path_kind_of(temp_folder) != CEL_PATH_MISSING);
        assert_ok(cel_folder_make(temp_folder, &test_error));
    }
    return cel_format(&test_arena, "%s/%s", temp_folder, relative);
}

cel_bytes test_read(const char *path) {
    cel_bytes content;
    assert_ok(cel_file_read(path, &test_arena, &content, &test_error));
    return content;
}

cel_bytes test_text(const char *text) {
    return (cel_bytes){(const uint8_t *)text, strlen(text)};
}

uint32_t test_random(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15u;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBu;
    return (uint32_t)(mixed >> 32);
}

int test_between(uint64_t *state, int low, int high) {
    return low + (int)(test_random(state) % (uint32_t)(high - low + 1));
}
