#include "support/test.h"

#include <celkit/draw.h>
#include <celkit/limits.h>
#include <celkit/sprite.h>

/* Cell n is a box of 16 x 8 pixels of value n + 1, to the right of and below the origin. */
static cel_graphics boxes(void) {
    static uint8_t data[4 * 64];
    static cel_obj objs[4];
    static cel_ncer_cell cells[4];
    static cel_ncer bank = {cells, 4};
    static cel_ncgr tiles = {{data, sizeof data}, 4};
    for (size_t i = 0; i < 4; i++) {
        memset(data + 64 * i, 0x11 * (int)(i + 1), 64);
        objs[i] = (cel_obj){0x4000, 0, (uint16_t)(2 * i)};
        cells[i] = (cel_ncer_cell){&objs[i], 1};
    }
    return (cel_graphics){&bank, .tiles = &tiles};
}

static cel_status draw(const cel_graphics *graphics, size_t number, cel_movie *movie) {
    cel_palette palette;
    cel_palette_resolve(graphics, &palette);
    return (graphics->multicells ? cel_draw_multicell_animation : cel_draw_animation)(
        graphics, number, &palette, &test_arena, movie, &test_error);
}

static cel_status play(cel_nanr_sequence sequence, cel_movie *movie) {
    cel_graphics graphics = boxes();
    graphics.animation = &(cel_nanr){&sequence, 1};
    return draw(&graphics, 0, movie);
}

/* "VALUES:TICKS" for each frame, with the value of every 16th pixel of the top row. */
static const char *story(const cel_movie *movie) {
    const char *text = movie->once ? "once" : "loop";
    for (const cel_movie_frame *frame = movie->frames; frame < movie->frames + movie->frame_count;
         frame++) {
        for (int x = 0; x < frame->image.width; x += 16)
            text = cel_format(&test_arena, "%s%s%d", text, x ? "" : " ", frame->image.indices[x]);
        text = cel_format(&test_arena, "%s:%u", text, (unsigned)frame->ticks);
    }
    return text;
}

TEST(every_play_mode_gives_one_pass) {
    cel_nanr_frame frames[] = {{0, 5}, {1, 6}, {3, 0}, {2, 7}, {3, 0}, {9, 2}};
    static const struct {
        size_t count;
        uint16_t start;
        cel_nanr_mode mode;
        const char *story;
    } cases[] = {
        {4, 0, CEL_NANR_LOOP, "loop 1:5 2:6 3:7"},
        {4, 1, CEL_NANR_LOOP, "loop 2:6 3:7"},
        {4, 0, CEL_NANR_ONCE, "once 1:5 2:6 3:7"},
        {5, 0, CEL_NANR_ONCE, "once 1:5 2:6 3:7 4:1"},
        {4, 0, CEL_NANR_PING_PONG_LOOP, "loop 1:5 2:6 3:14 2:6 1:5"},
        {4, 1, CEL_NANR_PING_PONG_ONCE, "once 2:6 3:14 2:6 1:1"},
        {6, 3, CEL_NANR_LOOP, "loop 3:7 0:2"},
        {3, 2, CEL_NANR_LOOP, "loop 4:1"},
        {0, 0, CEL_NANR_LOOP, "loop 0:1"},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_movie movie;
        assert_ok(play((cel_nanr_sequence){frames, cases[i].count, cases[i].start, cases[i].mode},
                       &movie));
        assert_string_equal(story(&movie), cases[i].story);
    }
}

TEST(transforms_keep_the_origin_steady) {
    static const struct {
        cel_nanr_frame frame;
        int width, height, origin_x, origin_y;
    } cases[] = {
        {{0, 1, 0, -5, 3, 4096, 4096}, 16, 8, 5, -3},
        {{0, 1, 0, 0, 0, 8192, 2048}, 32, 4, 0, 0},
        {{0, 1, 0, 0, 0, -4096, 4096}, 16, 8, 16, 0},
        {{0, 1, 0x4000, 0, 0, 4096, 4096}, 8, 16, 8, 0},
        {{0, 1, 0, 0, 0, 0, 4096}, 1, 1, 0, 0},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_nanr_frame frame = cases[i].frame;
        cel_movie movie;
        assert_ok(play((cel_nanr_sequence){&frame, 1, .element = CEL_NANR_TRANSFORM}, &movie));
        const cel_image *image = &movie.frames->image;
        int found[] = {image->width, image->height, movie.origin_x, movie.origin_y};
        assert_memory_equal(found, &cases[i].width, sizeof found);
    }
    cel_movie movie;
    assert_ok(play((cel_nanr_sequence){(cel_nanr_frame[]){{0, 1, .x = -16}, {1, 2, .x = 16}}, 2},
                   &movie));
    assert_string_equal(story(&movie), "loop 100:1 002:2");
}

/* A solid square of 48 x 48, from OBJs of four sizes, every other one mirrored. */
static cel_image transformed_square(cel_nanr_frame frame) {
    static const struct {
        int x, y;
        uint16_t shape, size;
    } parts[] = {{0, 0, 0, 2},   {32, 0, 2, 1},  {40, 0, 2, 1},  {0, 32, 0, 1}, {16, 32, 0, 1},
                 {32, 32, 0, 0}, {40, 32, 0, 0}, {32, 40, 0, 0}, {40, 40, 0, 0}};
    cel_obj objs[CEL_COUNT_OF(parts)];
    for (size_t i = 0; i < CEL_COUNT_OF(parts); i++)
        objs[i] = (cel_obj){(uint16_t)(parts[i].shape << 14 | (parts[i].y + 3)),
                            (uint16_t)(parts[i].size << 14 | i % 2 * 0x3000 | (parts[i].x + 5))};
    uint8_t solid[512];
    memset(solid, 0x11, sizeof solid);
    cel_graphics graphics = boxes();
    graphics.tiles = &(cel_ncgr){.data = {solid, sizeof solid}, .depth = 4};
    graphics.cells = &(cel_ncer){&(cel_ncer_cell){objs, CEL_COUNT_OF(objs)}, 1};
    graphics.animation =
        &(cel_nanr){&(cel_nanr_sequence){&frame, 1, .element = CEL_NANR_TRANSFORM}, 1};
    cel_movie movie;
    assert_ok(draw(&graphics, 0, &movie));
    return movie.frames->image;
}

/* Transparent pixels that lie at least `margin` inside the picture. */
static int count_gaps(const cel_image *image, int margin) {
    int gaps = 0;
    for (int y = margin; y < image->height - margin; y++)
        for (int x = margin; x < image->width - margin; x++)
            gaps += !image->indices[y * image->width + x];
    return gaps;
}

TEST(scaled_objs_leave_no_cracks) {
    for (int32_t scale = 1244; scale < 7680; scale += 7) {
        cel_image image = transformed_square(
            (cel_nanr_frame){0, 1, .scale_x = scale % 2 ? scale : -scale, .scale_y = 8924 - scale});
        assert_int_equal(count_gaps(&image, 2), 0);
    }
}

TEST(turned_objs_leave_few_pinholes) {
    int gaps = 0;
    for (uint16_t angle = 10; angle <= 2000; angle += 10) {
        cel_image image = transformed_square(
            (cel_nanr_frame){0, 1, .angle = angle, .scale_x = CEL_ONE, .scale_y = CEL_ONE});
        gaps += count_gaps(&image, 11);
    }
    assert_in_range(gaps, 0, 100); /* of 1,868 without the overlap */
}

TEST(multicells_play_until_their_parts_are_back_in_step) {
    cel_nanr_sequence parts[] = {{(cel_nanr_frame[]){{0, 1}, {1, 1}}, 2},
                                 {(cel_nanr_frame[]){{2, 1}, {3, 2}}, 2},
                                 {(cel_nanr_frame[]){{2, 1}, {3, 2}}, 2, .mode = CEL_NANR_ONCE}};
    cel_nmcr_cell figures[] = {{(cel_nmcr_node[]){{}, {1, 16}, {1}, {7}}, 4},
                               {(cel_nmcr_node[]){{1, .rule = CEL_NMCR_CONTINUE}}, 1},
                               {(cel_nmcr_node[]){{2}}, 1}};
    cel_nanr_sequence moves[] = {{(cel_nanr_frame[]){{0, 2}, {8, 1}}, 2},
                                 {(cel_nanr_frame[]){{1, 2}}, 1}};
    cel_graphics graphics = boxes();
    graphics.animation = &(cel_nanr){parts, 3};
    graphics.multicells = &(cel_nmcr){figures, 3};
    cel_movie movie;
    assert_ok(draw(&graphics, 0, &movie));
    assert_string_equal(story(&movie), "loop 13:1 24:1 14:1 23:1 14:1 24:1");
    assert_ok(draw(&graphics, 2, &movie));
    assert_string_equal(story(&movie), "once 3:1 4:2");
    assert_fails(draw(&graphics, 3, &movie), CEL_ERROR_NOT_FOUND, "no multi-cell 3");
    graphics.multicell_animation = &(cel_nanr){moves, 2};
    assert_ok(draw(&graphics, 0, &movie));
    assert_string_equal(story(&movie), "loop 13:1 24:1 00:1");
    assert_ok(draw(&graphics, 1, &movie));
    assert_string_equal(story(&movie), "loop 3:1 4:2 3:1 4:2");
    assert_fails(draw(&graphics, 2, &movie), CEL_ERROR_NOT_FOUND, "no sequence 2");
}

TEST(animations_past_the_limits_are_refused) {
    static cel_nanr_frame frames[CEL_LIMIT_ANIMATION_FRAMES + 1];
    for (size_t i = 0; i < CEL_COUNT_OF(frames); i++)
        frames[i] = (cel_nanr_frame){0, 1, .x = i % 2 ? 4000 : 0, .y = i % 2 ? 4000 : 0};
    cel_movie movie;
    assert_fails(play((cel_nanr_sequence){frames, CEL_COUNT_OF(frames)}, &movie), CEL_ERROR_LIMIT,
                 "16384 frames");
    assert_fails(play((cel_nanr_sequence){frames, 100}, &movie), CEL_ERROR_LIMIT, "100 frames of");

    cel_graphics graphics = boxes();
    graphics.animation = &(cel_nanr){&(cel_nanr_sequence){frames, CEL_COUNT_OF(frames)}, 1};
    cel_nmcr_cell crowd = {cel_alloc(&test_arena, 40000, sizeof *crowd.nodes), 40000};
    graphics.multicells = &(cel_nmcr){&crowd, 1};
    assert_fails(draw(&graphics, 0, &movie), CEL_ERROR_LIMIT, "pixels drawn");
}

TEST_MAIN(TEST_CASE(every_play_mode_gives_one_pass), TEST_CASE(transforms_keep_the_origin_steady),
          TEST_CASE(scaled_objs_leave_no_cracks), TEST_CASE(turned_objs_leave_few_pinholes),
          TEST_CASE(multicells_play_until_their_parts_are_back_in_step),
          TEST_CASE(animations_past_the_limits_are_refused))
