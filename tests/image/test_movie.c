#include "image/movie.h"
#include "image/png_chunk.h"
#include "support/test.h"

#include <celkit/file.h>

#include <gif_lib.h>

static cel_rgba palette[] = {{}, {255, 0, 0, 255}, {0, 0, 0, 0}, {1, 2, 3, 255}, {0, 99, 0, 255}};

/* Each frame repaints a random box of the one before, or nothing. */
static cel_movie random_movie(uint64_t seed, int shortest) {
    int width = test_between(&seed, 1, 20), height = test_between(&seed, 1, 20);
    cel_movie movie = {.frame_count = (size_t)test_between(&seed, 1, 12), .once = seed & 2};
    movie.frames = cel_alloc(&test_arena, movie.frame_count, sizeof *movie.frames);
    uint8_t indices[20 * 20] = {};
    bool rgba = test_random(&seed) % 2;
    for (size_t i = 0; i < movie.frame_count; i++) {
        int left = test_between(&seed, 0, width), right = test_between(&seed, left, width);
        int top = test_between(&seed, 0, height - 1), index = test_between(&seed, 0, 4);
        for (int y = test_between(&seed, top, height - 1); y >= top; y--)
            memset(indices + y * width + left, index, (size_t)(right - left));
        cel_image *image = &movie.frames[i].image;
        *image = (cel_image){width, height, cel_duplicate(&test_arena, indices, sizeof indices),
                             .palette = palette, .color_count = CEL_COUNT_OF(palette)};
        if (rgba)
            assert_ok(cel_image_to_rgba(image, &test_arena, image, &test_error));
        movie.frames[i].ticks = (uint32_t)test_between(&seed, shortest, 9);
    }
    return movie;
}

static cel_bytes write_movie(const cel_movie *movie, cel_movie_format format) {
    cel_bytes file;
    assert_ok(cel_movie_write(movie, format, NULL, &test_arena, &file, &test_error));
    return file;
}

/* Plays a GIF as browsers do. The ticks of the result are hundredths of a second. */
static cel_movie read_gif(cel_bytes file) {
    const char *path = test_temp_path("movie.gif");
    assert_ok(cel_file_write(path, file, &test_error));
    GifFileType *gif = DGifOpenFileName(path, NULL);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    cel_movie movie = {.frame_count = (size_t)gif->ImageCount,
                       .once = gif->SavedImages->ExtensionBlockCount == 1};
    movie.frames = cel_alloc(&test_arena, movie.frame_count, sizeof *movie.frames);
    cel_image screen;
    assert_ok(cel_image_new(gif->SWidth, gif->SHeight, &test_arena, &screen, &test_error));
    for (int i = 0; i < gif->ImageCount; i++) {
        const GifImageDesc *box = &gif->SavedImages[i].ImageDesc;
        const GifColorType *colors = (box->ColorMap ? box->ColorMap : gif->SColorMap)->Colors;
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, i, &control);
        assert_true(control.DelayTime >= 2);
        movie.frames[i].ticks = (uint32_t)control.DelayTime;
        cel_image *frame = &movie.frames[i].image;
        assert_ok(
            cel_image_crop(&screen, cel_image_rect(&screen), &test_arena, frame, &test_error));
        for (int n = 0; n < box->Width * box->Height; n++) {
            int at = (box->Top + n / box->Width) * screen.width + box->Left + n % box->Width;
            int index = gif->SavedImages[i].RasterBits[n];
            if (index != control.TransparentColor)
                frame->pixels[at] =
                    (cel_rgba){colors[index].Red, colors[index].Green, colors[index].Blue, 255};
            screen.pixels[at] =
                control.DisposalMode == DISPOSE_BACKGROUND ? (cel_rgba){} : frame->pixels[at];
        }
    }
    DGifCloseFile(gif, NULL);
    return movie;
}

static uint64_t length_of(const cel_movie *movie) {
    uint64_t ticks = 0;
    for (size_t i = 0; i < movie->frame_count; i++)
        ticks += movie->frames[i].ticks;
    return ticks;
}

static const cel_image *shown_at(const cel_movie *movie, uint64_t time) {
    size_t i = 0;
    for (; i + 1 < movie->frame_count && time >= movie->frames[i].ticks; i++)
        time -= movie->frames[i].ticks;
    return &movie->frames[i].image;
}

static void assert_same_picture(const cel_image *ours, const cel_image *read) {
    cel_image rgba;
    assert_ok(cel_image_to_rgba(ours, &test_arena, &rgba, &test_error));
    assert_int_equal(rgba.width, read->width);
    assert_memory_equal(rgba.pixels, read->pixels, cel_image_size(&rgba));
}

TEST(an_apng_shows_the_same_at_every_tick) {
    for (uint64_t seed = 1; seed <= 300; seed++) {
        cel_movie movie = random_movie(seed, 1), read;
        assert_ok(
            cel_apng_read(write_movie(&movie, CEL_MOVIE_APNG), &test_arena, &read, &test_error));
        assert_true(read.frame_count == 1 ||
                    (length_of(&read) == length_of(&movie) && read.once == movie.once));
        for (uint64_t tick = 0; tick < length_of(&movie); tick++)
            assert_same_picture(shown_at(&movie, tick), shown_at(&read, tick));
    }
}

TEST(a_gif_shows_the_same_in_the_middle_of_every_frame) {
    for (uint64_t seed = 1; seed <= 300; seed++) {
        cel_movie movie = random_movie(seed, 2);
        cel_movie read = read_gif(write_movie(&movie, CEL_MOVIE_GIF));
        assert_int_equal(read.once, movie.once);
        assert_int_equal(length_of(&read), (length_of(&movie) * 100 + 30) / 60);
        for (uint64_t i = 0, start = 0; i < movie.frame_count; start += movie.frames[i++].ticks)
            assert_same_picture(&movie.frames[i].image,
                                shown_at(&read, (2 * start + movie.frames[i].ticks) * 50 / 60));
    }
}

static cel_movie flicker(size_t count, uint32_t ticks) {
    static uint8_t indices[] = {1, 3, 4};
    cel_movie movie = {cel_alloc(&test_arena, count, sizeof *movie.frames), count};
    for (size_t i = 0; i < count; i++)
        movie.frames[i] = (cel_movie_frame){{1, 1, &indices[i % 3], NULL, palette, 5}, ticks};
    return movie;
}

TEST(a_gif_of_single_ticks_keeps_time) {
    cel_movie movie = flicker(600, 1), read = read_gif(write_movie(&movie, CEL_MOVIE_GIF));
    assert_int_equal(length_of(&read), 1000);
    assert_int_equal(read.frame_count, 500);
}

TEST(equal_frames_merge_and_long_ones_split) {
    cel_movie movie = flicker(3, 60000), read;
    movie.frames[1].image = movie.frames[0].image;
    assert_ok(cel_apng_read(write_movie(&movie, CEL_MOVIE_APNG), &test_arena, &read, &test_error));
    assert_int_equal(length_of(&read), 180000);
    read = read_gif(write_movie(&movie, CEL_MOVIE_GIF));
    assert_int_equal(length_of(&read), 300000);

    movie.frame_count = 2;
    movie.frames[0].ticks = 1;
    cel_bytes still;
    assert_ok(cel_png_write(&movie.frames->image, NULL, &test_arena, &still, &test_error));
    assert_bytes_equal(write_movie(&movie, CEL_MOVIE_APNG), still);
    movie.frames[0].ticks = 60000;
    assert_bytes_equal(write_movie(&movie, CEL_MOVIE_APNG), still);
}

/* Overwrites the end of the body of the nth chunk with this tag. */
static void patch(cel_bytes file, const char *tag, int nth, const char *tail, size_t size) {
    cel_cursor cursor = cel_cursor_at(file, CEL_PNG_SIGNATURE_SIZE);
    cel_png_chunk chunk;
    do
        assert_ok(cel_png_take_chunk(&cursor, &chunk, &test_error));
    while (!cel_png_chunk_is(&chunk, tag) || nth--);
    cel_writer out = {NULL, (uint8_t *)file.data, (size_t)cursor.at - 4 - size, file.size};
    cel_put(&out, tail, size);
    cel_png_chunk_end(&out, chunk.offset);
}

TEST(apngs_of_other_programs_blend_and_dispose) {
    cel_rgba colors[] = {{200, 0, 0, 255}, {0, 0, 100, 128}, {}};
    static const struct {
        const char *timing; /* of the second frame: 1/4 s, then its disposal and blending */
        cel_rgba third;
    } cases[] = {{"\0\31\0\0\0\1", {99, 0, 50, 255}},
                 {"\0\1\0\4\1\1", {}},
                 {"\0\372\3\350\2\1", {200, 0, 0, 255}}};
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_movie movie = flicker(3, 1);
        for (size_t n = 0; n < 3; n++)
            movie.frames[n].image = (cel_image){1, 1, .pixels = &colors[n]};
        cel_bytes file = write_movie(&movie, CEL_MOVIE_APNG);
        patch(file, "fcTL", 1, cases[i].timing, 6);
        patch(file, "fcTL", 2, "\1", 1);
        assert_ok(cel_apng_read(file, &test_arena, &movie, &test_error));
        assert_int_equal(movie.frames[1].ticks, 15);
        assert_memory_equal(movie.frames[1].image.pixels, &cases[0].third, 4);
        assert_memory_equal(movie.frames[2].image.pixels, &cases[i].third, 4);
    }
}

TEST(blending_keeps_opaque_pixels_and_tiny_delays_last_a_tick) {
    cel_movie movie = flicker(2, 1), read;
    cel_bytes file = write_movie(&movie, CEL_MOVIE_APNG);
    patch(file, "fcTL", 1, "\0\0\0\0\0\1", 6);
    assert_ok(cel_apng_read(file, &test_arena, &read, &test_error));
    assert_int_equal(read.frames[1].ticks, 1);
    assert_same_picture(&movie.frames[1].image, &read.frames[1].image);
}

/* Each chunk of the animation in turn is left without a body. */
TEST(empty_chunks_are_refused) {
    cel_movie movie = flicker(2, 1), read;
    cel_bytes file = write_movie(&movie, CEL_MOVIE_APNG);
    static const char *const tags[] = {"acTL", "fcTL", "fdAT"};
    for (size_t i = 0; i < CEL_COUNT_OF(tags); i++) {
        cel_writer out = cel_writer_in(&test_arena);
        cel_put(&out, file.data, CEL_PNG_SIGNATURE_SIZE);
        for (cel_cursor cursor = cel_cursor_at(file, out.size); cel_cursor_left(&cursor);) {
            cel_png_chunk chunk;
            assert_ok(cel_png_take_chunk(&cursor, &chunk, &test_error));
            cel_png_put_chunk(&out, (const char *)chunk.tag, chunk.body.data,
                              cel_png_chunk_is(&chunk, tags[i]) ? 0 : chunk.body.size);
        }
        assert_int_equal(cel_apng_read((cel_bytes){out.data, out.size}, &test_arena, &read, NULL),
                         CEL_ERROR_CORRUPT);
    }
}

TEST(bad_apngs_are_refused) {
    cel_movie movie = flicker(2, 1), read;
    static const struct {
        const char *tag, *tail;
        size_t size;
        const char *words;
    } cases[] = {{"acTL", "\3\0\0\0\0", 5, "expected 3 frames"},
                 {"acTL", "\1\0\0\0\0\0\0", 7, "limit"},
                 {"fcTL", "\1\0\1\0\1\0\0", 7, "within the picture"},
                 {"fcTL", "\1\0\0\0\0\0\1\0\1\0\0", 11, "within the picture"},
                 {"fdAT", "\377\377\377\377\377\377\377\377\377\377\377", 11, "damaged"}};
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_bytes file = write_movie(&movie, CEL_MOVIE_APNG);
        patch(file, cases[i].tag, 0, cases[i].tail, cases[i].size);
        assert_int_not_equal(cel_apng_read(file, &test_arena, &read, &test_error), CEL_OK);
        assert_non_null(strstr(test_error.message, cases[i].words));
    }
}

TEST(bad_movies_are_refused) {
    cel_bytes file;
    cel_movie movie = flicker(2, 0);
#define WRITE cel_movie_write(&movie, CEL_MOVIE_GIF, NULL, &test_arena, &file, &test_error)
    assert_fails(WRITE, CEL_ERROR_ARGUMENT, "one tick");
    movie = flicker(2, 1);
    assert_ok(cel_image_new(65536, 1, &test_arena, &movie.frames->image, &test_error));
    assert_fails(WRITE, CEL_ERROR_ARGUMENT, "one size");
    movie.frame_count = 1;
    assert_fails(WRITE, CEL_ERROR_LIMIT, "65535");
    movie.frame_count = 0;
    assert_fails(WRITE, CEL_ERROR_ARGUMENT, "one frame");
}

TEST(threads_and_a_used_memo_leave_the_file_the_same) {
    cel_png_memo memo = {};
    for (uint64_t seed = 0; seed < 200; seed++) {
        cel_movie movie = random_movie(seed / 2, 1);
        cel_movie_source source = cel_movie_frames(&movie);
        cel_movie_format format = seed % 2 ? CEL_MOVIE_GIF : CEL_MOVIE_APNG;
        cel_bytes file;
        assert_ok(cel_movie_encode(&source, format, 3, &memo, &test_arena, &file, &test_error));
        assert_bytes_equal(file, write_movie(&movie, format));
    }
    cel_png_memo_free(&memo);
}

static cel_status fail_at_ten(void *calls, size_t number, cel_movie_frame *frame,
                              cel_error *error) {
    static cel_rgba pixel;
    pixel.r = (uint8_t)number;
    *frame = (cel_movie_frame){{1, 1, .pixels = &pixel}, 1};
    if ((*(size_t *)calls)++ != number || number == 10)
        return CEL_FAIL(error, CEL_ERROR_FULL, "frame %zu", number);
    return CEL_OK;
}

TEST(a_source_is_called_in_order_and_not_after_it_failed) {
    size_t calls = 0;
    cel_movie_source source = {fail_at_ten, &calls, .frame_count = 99};
    assert_fails(cel_movie_encode(&source, CEL_MOVIE_APNG, 4, NULL, &test_arena, &(cel_bytes){},
                                  &test_error),
                 CEL_ERROR_FULL, "frame 10");
    assert_int_equal(calls, 11);
}

TEST(a_memo_tells_shapes_apart_and_forgets_when_it_is_full) {
    enum {
        AREA = 1 << 18
    };
    cel_rgba colors[256] = {{}};
    uint8_t *indices = cel_alloc(&test_arena, AREA, 1);
    cel_png_memo memo = {};
    for (uint64_t round = 0, seed = 1; round < 48; round++) {
        for (size_t i = 0; round % 8 == 0 && i < AREA; i++)
            indices[i] = test_random(&seed) % 16;
        int width = round & 1 ? 256 : 512;
        colors[1].r = (uint8_t)round;
        cel_image image = {width, AREA / width, indices, .palette = colors,
                           .color_count = round & 2 ? 16 : 256};
        cel_writer out = cel_writer_in(&test_arena);
        cel_bytes file;
        assert_ok(cel_png_memo_put_file(&memo, &image, &out, &test_error));
        assert_ok(cel_png_write(&image, NULL, &test_arena, &file, &test_error));
        assert_bytes_equal(((cel_bytes){out.data, out.size}), file);
    }
    assert_in_range(memo.streams.count, 1, 23);
    cel_png_memo_free(&memo);
}

TEST_MAIN(TEST_CASE(threads_and_a_used_memo_leave_the_file_the_same),
          TEST_CASE(a_source_is_called_in_order_and_not_after_it_failed),
          TEST_CASE(a_memo_tells_shapes_apart_and_forgets_when_it_is_full),
          TEST_CASE(an_apng_shows_the_same_at_every_tick),
          TEST_CASE(a_gif_shows_the_same_in_the_middle_of_every_frame),
          TEST_CASE(a_gif_of_single_ticks_keeps_time),
          TEST_CASE(equal_frames_merge_and_long_ones_split),
          TEST_CASE(apngs_of_other_programs_blend_and_dispose),
          TEST_CASE(blending_keeps_opaque_pixels_and_tiny_delays_last_a_tick),
          TEST_CASE(empty_chunks_are_refused), TEST_CASE(bad_apngs_are_refused),
          TEST_CASE(bad_movies_are_refused))
