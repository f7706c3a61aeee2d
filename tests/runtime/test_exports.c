/* Cells and animations look the same through the runtime as in exported pictures. */
#include "os/folder.h"
#include "support/console.h"
#include "support/random_art.h"

#include <celkit/assets.h>
#include <celkit/draw.h>
#include <celkit/source.h>

#include <stdio.h>

static struct {
    size_t compared, with_pixels, too_large;
} counts;

typedef struct trial {
    const char *name;
    test_console *console;
    cel_sprite sprite;
    size_t most_frames; /* of each sequence */
} trial;

/* The picture's middle is put at the screen's, and what falls outside is not compared. */
static void compare(const trial *t, const cel_image *image, int origin_x, int origin_y) {
    int left = (CEL_DISPLAY_WIDTH - image->width) / 2,
        top = (CEL_DISPLAY_HEIGHT - image->height) / 2;
    cel_runtime *runtime = t->console->runtime;
    assert_int_equal(cel_sprite_move(runtime, t->sprite, left + origin_x, top + origin_y), CEL_OK);
    if (cel_runtime_commit(runtime) != CEL_OK) {
        assert_in_range(cel_runtime_usage(runtime).shortage, CEL_SHORT_OF_ENTRIES,
                        CEL_SHORT_OF_MATRICES);
        counts.too_large++;
        return;
    }
    console_show(t->console);
    static uint16_t expected[CEL_DISPLAY_HEIGHT][CEL_DISPLAY_WIDTH];
    for (size_t i = 0; i < CEL_DISPLAY_PIXELS; i++)
        ((uint16_t *)expected)[i] = CONSOLE_BACKDROP;
    bool any = false;
    for (int y = CEL_MAX(top, 0); y < CEL_MIN(top + image->height, CEL_DISPLAY_HEIGHT); y++) {
        for (int x = CEL_MAX(left, 0); x < CEL_MIN(left + image->width, CEL_DISPLAY_WIDTH); x++) {
            cel_rgba color = cel_image_color(image, (size_t)((y - top) * image->width + x - left));
            expected[y][x] = color.a ? cel_color_narrow(color) : CONSOLE_BACKDROP;
            any |= color.a;
        }
    }
    if (memcmp(expected, t->console->screens[0], sizeof expected) != 0)
        fail_msg("%s differs from its export", t->name);
    counts.compared++;
    counts.with_pixels += any;
}

static void compare_movie(const trial *t, unsigned sequence, const cel_movie *movie) {
    cel_runtime *runtime = t->console->runtime;
    assert_int_equal(cel_sprite_play(runtime, t->sprite, sequence), CEL_OK);
    size_t stride = 1 + movie->frame_count / t->most_frames;
    for (size_t i = 0; i < movie->frame_count; i++) {
        /* At a frame's first tick or its last, in turn. */
        uint16_t ticks = (uint16_t)movie->frames[i].ticks, early = i % 2 ? ticks - 1 : 0;
        cel_runtime_tick(runtime, early);
        if (i % stride == 0)
            compare(t, &movie->frames[i].image, movie->origin_x, movie->origin_y);
        cel_runtime_tick(runtime, ticks - early);
    }
}

static void compare_set(trial t, const cel_art_files *files) {
    cel_graphics graphics = {.cells = files->cells,
                             .tiles = files->tiles,
                             .palette = files->palette,
                             .animation = files->animation,
                             .multicells = files->multicells,
                             .multicell_animation = files->multicell_animation};
    static cel_palette palette;
    cel_palette_resolve(&graphics, &palette);
    cel_art *art;
    cel_arena arena = {};
    cel_runtime *runtime = t.console->runtime;
    assert_ok(cel_art_create(runtime, files, &arena, &art, &test_error));
    assert_int_equal(cel_sprite_create(runtime, art, 0, 0, 0, &t.sprite), CEL_OK);

    for (unsigned cell = 0; cell < files->cells->cell_count;
         cell += 1 + (unsigned)files->cells->cell_count / 12) {
        cel_canvas canvas;
        cel_image image;
        assert_ok(cel_draw_cell(&graphics, cell, &arena, &canvas, &test_error));
        assert_ok(cel_canvas_image(&canvas, &palette, &arena, &image, &test_error));
        assert_int_equal(cel_sprite_show_cell(runtime, t.sprite, cell), CEL_OK);
        compare(&t, &image, canvas.origin_x, canvas.origin_y);
    }
    for (unsigned sequence = 0;
         sequence < 8 && cel_sprite_play(runtime, t.sprite, sequence) == CEL_OK; sequence++) {
        cel_movie movie;
        assert_ok((files->multicells ? cel_draw_multicell_animation : cel_draw_animation)(
            &graphics, sequence, &palette, &arena, &movie, &test_error));
        compare_movie(&t, sequence, &movie);
    }
    assert_int_equal(cel_sprite_destroy(runtime, t.sprite), CEL_OK);
    cel_arena_free(&arena);
}

static test_console *start(unsigned tile_step) {
    memset(&counts, 0, sizeof counts);
    return console_start((cel_runtime_options){
        .tile_step = tile_step, .engines = {{.extended_palettes = true}, {.unused = true}}});
}

static void report(size_t least) {
    printf("%zu pictures equal, %zu of them not empty; %zu need more than the hardware has\n",
           counts.compared, counts.with_pixels, counts.too_large);
    assert_in_range(counts.with_pixels, least, SIZE_MAX);
    assert_in_range(counts.too_large, 0, counts.compared / 20);
}

TEST(generated_sets) {
    for (unsigned step = 32; step <= 256; step *= 2) {
        test_console *console = start(step);
        for (uint64_t number = 0; number < 60; number++) {
            uint64_t seed = step * 1000 + number;
            const char *name = cel_format(&test_arena, "seed %u", (unsigned)seed);
            cel_art_files files = random_art(
                &seed, RANDOM_8BPP | RANDOM_TRANSFORMS | RANDOM_MULTI_CELLS, &test_arena);
            compare_set((trial){name, console, .most_frames = 12}, &files);
        }
        report(400);
    }
}

static cel_status load_game_file(void *user, const char *path, cel_arena *arena, cel_bytes *file,
                                 cel_error *error) {
    cel_input input;
    cel_status status = cel_input_open(cel_format(arena, "%s/%s", (const char *)user, path),
                                       CEL_KIND_UNKNOWN, arena, &input, error);
    if (status == CEL_OK)
        *file = (cel_bytes){cel_duplicate(arena, input.content.data, input.content.size),
                            input.content.size};
    cel_input_close(&input);
    return status;
}

static const void *game_file(const char *path, cel_content_kind kind) {
    cel_cache cache = {load_game_file, (void *)test_data_path("games"), &test_arena};
    const cel_content *content = NULL;
    cel_cache_get(&cache, (cel_key){path}, kind, &content, NULL);
    return content;
}

TEST(real_sets) {
    char *rest = (char *)test_read(test_data_path("true-sets.tsv")).data;
    test_console *console = start(0);
    strsep(&rest, "\n");
    size_t sets = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line; sets++) {
        const char *name = strsep(&line, "\t");
        cel_art_files files = {.cells = game_file(name, CEL_CONTENT_NCER)};
        files.tiles = game_file(strsep(&line, "\t"), CEL_CONTENT_NCGR);
        files.palette = game_file(strsep(&line, "\t"), CEL_CONTENT_NCLR);
        const char *animation = strsep(&line, "\t");
        files.animation = strlen(animation) > 1 ? game_file(animation, CEL_CONTENT_NANR) : NULL;
        compare_set((trial){name, console, .most_frames = 8}, &files);
    }
    assert_in_range(sets, 150, SIZE_MAX);
    report(1000);
}

static const void *creature_file(const char *stem, unsigned member, cel_content_kind kind) {
    return game_file(cel_format(&test_arena, "white2-battle/%s%08u.bin", stem, member), kind);
}

TEST(real_multicells) {
    cel_name_list names;
    assert_ok(
        cel_folder_list(test_data_path("games/white2-battle"), &test_arena, &names, &test_error));
    test_console *console = start(0);
    for (size_t i = 0; i < names.count; i++) {
        size_t digits = strlen(names.items[i]) - strlen("00000000.bin");
        unsigned member = (unsigned)strtoul(names.items[i] + digits, NULL, 10);
        const char *stem = cel_copy_text(&test_arena, names.items[i], digits);
        if (member % 20 != 4 && member % 20 != 13)
            continue;
        cel_art_files files = {creature_file(stem, member, CEL_CONTENT_NCER),
                               creature_file(stem, member - 2, CEL_CONTENT_NCGR),
                               creature_file(stem, member / 20 * 20 + 18, CEL_CONTENT_NCLR),
                               creature_file(stem, member + 1, CEL_CONTENT_NANR),
                               creature_file(stem, member + 2, CEL_CONTENT_NMCR),
                               creature_file(stem, member + 3, CEL_CONTENT_NANR)};
        if (files.cells && files.tiles && files.palette && files.animation && files.multicells)
            compare_set((trial){names.items[i], console, .most_frames = 40}, &files);
    }
    report(300);
}

TEST_MAIN(TEST_CASE(generated_sets), TEST_CASE(real_sets), TEST_CASE(real_multicells))
