/* Loading PNG frames, APNGs and Aseprite sheets. */
#include "image/image.h"
#include "os/folder.h"
#include "support/test.h"

#include <celkit/file.h>
#include <celkit/make.h>

static cel_artwork art;

static void save(const char *name, cel_bytes content) {
    assert_ok(cel_file_write(test_temp_path(name), content, &test_error));
}

static cel_image picture(int width, int red) {
    cel_image image;
    assert_ok(cel_image_new(width, 8, &test_arena, &image, &test_error));
    for (int at = 0; at < width * 8; at++)
        image.pixels[at] = (cel_rgba){red + at % width, 0, 0, 255};
    return image;
}

static void save_png(const char *name, int width, int red) {
    cel_image image = picture(width, red);
    cel_bytes png;
    assert_ok(cel_png_write(&image, NULL, &test_arena, &png, &test_error));
    save(name, png);
}

/* `names` are separated by spaces. */
static cel_status load(const char *names, const cel_artwork_options *options) {
    const char *paths[16];
    size_t count = 0;
    for (char *name = strtok(cel_format(&test_arena, "%s", names), " "); name;
         name = strtok(NULL, " "))
        paths[count++] = test_temp_path(name);
    return cel_artwork_load(paths, count, options, &test_arena, &art, &test_error);
}

/* Each sequence as name/mode, then each frame as the red of its first pixel and its ticks. */
static void expect_sequences(const char *wanted) {
    const char *text = "";
    for (size_t i = 0; i < art.animation.sequence_count; i++) {
        const cel_nanr_sequence *sequence = &art.animation.sequences[i];
        text = cel_format(&test_arena, "%s%s%s/%d", text, i ? " " : "",
                          art.animation.labels.names[i], sequence->mode);
        for (const cel_nanr_frame *frame = sequence->frames;
             frame < sequence->frames + sequence->frame_count; frame++)
            text = cel_format(&test_arena, "%s %d:%d", text,
                              cel_image_color(&art.pictures[frame->index].image, 0).r,
                              frame->duration);
    }
    assert_string_equal(text, wanted);
}

static void expect_origin(size_t number, int x, int y) {
    assert_int_equal(art.pictures[number].origin_x, x);
    assert_int_equal(art.pictures[number].origin_y, y);
}

TEST(numbered_pictures_make_sequences) {
    assert_ok(cel_folder_make(test_temp_path("run"), &test_error));
    assert_fails(load("run", NULL), CEL_ERROR_NOT_FOUND, "no PNG files");
    const char *names[] = {"run/1.png",   "run/2.PNG",  "run/10.png", "walk_2.png",
                           "walk_10.png", "walk_9.png", "idle.png"};
    for (int i = 0; i < 7; i++)
        save_png(names[i], 6, i);
    save("run/._1.png", test_text("a resource fork"));
    assert_ok(load("run idle.png walk_10.png walk_2.png walk_9.png", NULL));
    expect_sequences("run/2 0:6 1:6 2:6 idle/2 6:6 walk/2 3:6 5:6 4:6");
    expect_origin(0, 3, 4);
    assert_ok(load("walk_10.png walk_9.png walk_2.png",
                   &(cel_artwork_options){CEL_ORIGIN_BOTTOM, .ticks = 2}));
    expect_sequences("walk/2 4:2 5:2 3:2");
    expect_origin(0, 3, 8);
}

TEST(an_apng_brings_its_timing) {
    cel_movie_frame frames[] = {{picture(8, 1), 3}, {picture(8, 2), 40}};
    cel_bytes file;
    assert_ok(cel_movie_write(&(cel_movie){frames, 2, true}, CEL_MOVIE_APNG, NULL, &test_arena,
                              &file, &test_error));
    save("hit1.png", file);
    assert_ok(load("hit1.png", &(cel_artwork_options){CEL_ORIGIN_AT, -3, 9}));
    expect_sequences("hit1/1 1:3 2:40");
    expect_origin(1, -3, 9);
}

/* Single quotes stand for double ones. */
static cel_status load_sheet(const char *frames, const char *meta,
                             const cel_artwork_options *options) {
    char *text = cel_format(&test_arena,
                            "\xEF\xBB\xBF{'frames': %s, 'meta': {'image': 'C:\\\\art\\\\s.png'%s}}",
                            frames, meta);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    save("s.json", test_text(text));
    save_png("s.png", 24, 0);
    return load("s.png s.json", options);
}

#define FRAME(x, more) "{'frame': {'x': " #x ", 'y': 0, 'w': 8, 'h': 8}" more "}"
#define TIMED(x) FRAME(x, ", 'duration': 40")
#define THREE "[" TIMED(0) ", " TIMED(8) ", " TIMED(16) "]"
#define TAG(more) ", 'frameTags': [{'name': 't', 'from': 0, 'to': 2" more "}]"

TEST(tags_become_sequences) {
    static const char *const cases[][2] = {
        {"", "s/2 0:2 8:3 16:2"},
        {TAG(", 'direction': 'reverse', 'repeat': '1'"), "t/1 16:2 8:3 0:2"},
        {TAG(", 'direction': 'pingpong'"), "t/4 0:2 8:3 16:2"},
        {TAG(", 'direction': 'pingpong_reverse', 'repeat': '2'"), "t/1 16:2 8:3 0:2 8:3 16:2"},
        {TAG(", 'repeat': 2"), "t/1 0:2 8:3 16:2 0:3 8:2 16:2"},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        assert_ok(load_sheet(THREE, cases[i][0], NULL));
        expect_sequences(cases[i][1]);
        assert_int_equal(art.picture_count, 3);
    }
}

TEST(trimmed_frames_keep_their_place) {
    const char *trimmed = "{'a': {'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 8}, "
                          "'spriteSourceSize': {'x': 5, 'y': 20, 'w': 8, 'h': 8}, "
                          "'sourceSize': {'w': 32, 'h': 32}}, "
                          "'b': {'frame': {'x': 8, 'y': 0, 'w': 8, 'h': 8}, "
                          "'pivot': {'x': 0.25, 'y': 1}}}";
    assert_ok(load_sheet(trimmed, "", NULL));
    expect_sequences("s/2 0:6 8:6");
    expect_origin(0, 11, -4);
    expect_origin(1, 2, 8);
    const char *slices = ", 'slices': [{'name': 'box', 'keys': [{'frame': 0}]}, "
                         "{'name': 'hand', 'keys': [{'frame': 0, 'bounds': {'x': 0, 'y': 0}, "
                         "'pivot': {'x': 0, 'y': 0}}]}, "
                         "{'name': 'origin', 'keys': [{'frame': 0, 'bounds': {'x': 4, 'y': 30}, "
                         "'pivot': {'x': 2, 'y': 1}}, "
                         "{'frame': 1, 'bounds': {'x': 0, 'y': 0}, 'pivot': {'x': 7, 'y': 7}}]}]";
    assert_ok(load_sheet(trimmed, slices, NULL));
    expect_origin(0, 1, 11);
    expect_origin(1, 7, 7);
    assert_ok(load_sheet(trimmed, slices, &(cel_artwork_options){CEL_ORIGIN_CENTER}));
    expect_origin(0, 11, -4);
}

TEST(faults_in_a_sheet_are_named) {
    static const char *const cases[][3] = {
        {"[]", "", "frames"},
        {"{}", "", "frames"},
        {"[" FRAME(17, "") "]", "", "frames[0].frame.w"},
        {"[" FRAME(0, ", 'rotated': true") "]", "", "without rotation"},
        {"[" FRAME(0, ", 'duration': -1") "]", "", "frames[0].duration"},
        {"[" TIMED(0) "]", TAG(""), "frameTags[0].to"},
        {THREE, TAG(", 'direction': 'pingpon'"), "pingpong"},
        {THREE, TAG(", 'repeat': 'x'"), "frameTags[0].repeat"},
        {THREE, TAG(", 'repeat': '65535'"), "65535 frames"},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        assert_int_not_equal(load_sheet(cases[i][0], cases[i][1], NULL), CEL_OK);
        if (!strstr(test_error.message, cases[i][2]) || !strstr(test_error.where, "s.json"))
            fail_msg("case %zu: %s: %s", i, test_error.where, test_error.message);
    }
    cel_path_remove(test_temp_path("s.png"));
    assert_fails(load("s.json", NULL), CEL_ERROR_NOT_FOUND, "meta.image");
    save("a.gif", test_text("GIF89a"));
    assert_fails(load("a.gif", NULL), CEL_ERROR_CORRUPT, "expected a PNG");
}

/* Loads and makes with one more allocation's worth of memory each time, until it is enough. */
static void starve(const char *name, cel_artwork_options options, cel_make_options how) {
    static uint8_t memory[1 << 18];
    const char *path = test_temp_path(name);
    cel_status status = CEL_ERROR_MEMORY;
    for (size_t size = 0; status == CEL_ERROR_MEMORY && size <= sizeof memory; size += 16) {
        cel_arena arena = cel_arena_over(memory, size);
        cel_made made;
        status = cel_artwork_load(&path, 1, &options, &arena, &art, &test_error);
        if (status == CEL_OK)
            status = cel_make(&art, &how, &arena, &made, &test_error);
    }
    assert_ok(status);
}

TEST(a_lack_of_memory_is_an_error) {
    assert_ok(cel_folder_make(test_temp_path("frames"), &test_error));
    save_png("frames/1.png", 16, 0);
    save_png("frames/10.png", 16, 100);
    save_png("frames/2.png", 16, 200);
    save("frames/notes.txt", test_text("not art"));
    starve("frames", (cel_artwork_options){}, (cel_make_options){.most_colors = 4});
    starve("frames/1.png", (cel_artwork_options){.frame_width = 8, .frame_height = 4},
           (cel_make_options){.transfer = true});
    assert_ok(load_sheet(THREE, "", NULL));
    starve("s.json", (cel_artwork_options){}, (cel_make_options){});
}

TEST_MAIN(TEST_CASE(numbered_pictures_make_sequences), TEST_CASE(an_apng_brings_its_timing),
          TEST_CASE(tags_become_sequences), TEST_CASE(trimmed_frames_keep_their_place),
          TEST_CASE(faults_in_a_sheet_are_named), TEST_CASE(a_lack_of_memory_is_an_error))
