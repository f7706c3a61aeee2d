#include "support/console.h"
#include "support/figure_loader.h"
#include "support/random_art.h"

#include <celkit/draw.h>

TEST(files_are_loaded_once) {
    int loads = 0;
    cel_cache cache = {test_figure_loader, &loads, &test_arena};
    const cel_content *cells, *again, *bytes;
    char path[] = "Z";
    assert_ok(cel_cache_get(&cache, (cel_key){path, 2}, CEL_CONTENT_NCER, &cells, &test_error));
    path[0] = 'E';
    assert_ok(cel_cache_get(&cache, (cel_key){"Z", 2}, CEL_CONTENT_NCER, &again, &test_error));
    assert_ok(cel_cache_get(&cache, (cel_key){"Z", 1}, CEL_CONTENT_BYTES, &bytes, &test_error));
    assert_true(cells == again && cells->ncer.cell_count == 3 && cel_nclr_matches(bytes->bytes));
    assert_int_equal(loads, 1);

    assert_fails(cel_cache_get(&cache, (cel_key){"Z", 4}, CEL_CONTENT_NCER, &cells, &test_error),
                 CEL_ERROR_NOT_FOUND, "no entry 4");
    assert_fails(cel_cache_get(&cache, (cel_key){"E", 1}, CEL_CONTENT_NCER, &cells, &test_error),
                 CEL_ERROR_NOT_FOUND, "no entry 1");
    assert_fails(cel_cache_get(&cache, (cel_key){"P"}, CEL_CONTENT_NCER, &cells, &test_error),
                 CEL_ERROR_CORRUPT, "");
    assert_string_equal(test_error.where, "P");
    assert_fails(cel_cache_get(&cache, (cel_key){}, CEL_CONTENT_NCER, &cells, &test_error),
                 CEL_ERROR_ARGUMENT, "a path");
}

static cel_status load_palette(void *user, const char *, cel_arena *arena, cel_bytes *file,
                               cel_error *error) {
    return test_figure_loader(user, "P", arena, file, error);
}

TEST(many_files_are_each_found_again) {
    enum {
        COUNT = 500
    };
    int loads = 0;
    cel_cache cache = {load_palette, &loads, &test_arena};
    const cel_content *contents[2][COUNT];
    for (int i = 0; i < 2 * COUNT; i++) {
        cel_key key = {cel_format(&test_arena, "P%d", i % COUNT), 0};
        assert_ok(cel_cache_get(&cache, key, CEL_CONTENT_NCLR, &contents[i / COUNT][i % COUNT],
                                &test_error));
    }
    assert_memory_equal(contents[0], contents[1], sizeof contents[0]);
    assert_int_equal(loads, COUNT);
}

TEST(equal_keys_give_the_same_art) {
    cel_runtime *runtime = console_start((cel_runtime_options){})->runtime;
    cel_cache cache = {test_figure_loader, NULL, &test_arena};
    cel_art_keys keys[] = {{{"E"}, {"G"}, {"P"}},
                           {{"Z", 2}, {"G"}, {"P"}},
                           {{"E"}, {"G"}, {"Z", 1}},
                           {{"E"}, {"G"}, {"P"}, .stream = true},
                           {{"E"}, {"G"}, {"P"}, {"A"}},
                           {{"E"}, {"G"}, {"P"}, {"A"}, {"M"}},
                           {{"E"}, {"G"}, {"P"}, {"A"}, {"M"}, {"N"}}};
    cel_art *arts[CEL_COUNT_OF(keys)], *again;
    for (size_t i = 0; i < CEL_COUNT_OF(keys); i++)
        assert_ok(cel_cache_art(&cache, runtime, &keys[i], &arts[i], &test_error));
    for (size_t i = 0; i < CEL_COUNT_OF(keys); i++) {
        assert_ok(cel_cache_art(&cache, runtime, &keys[i], &again, &test_error));
        for (size_t other = 0; other < CEL_COUNT_OF(keys); other++)
            assert_int_equal(again == arts[other], i == other);
    }
}

TEST(a_table_is_shown_whole_or_not_at_all) {
    test_console *console = console_start((cel_runtime_options){});
    cel_cache cache = {test_figure_loader, NULL, &test_arena};
    cel_placement_row rows[] = {{0, 1, 2, 3, 40, 50}, {0, 1, 2, 0, -5, 0}, {}, {9, 9, 9}};
    cel_placement_table table = {"Z", {(const uint8_t *)rows, sizeof rows}, CEL_SPRITE_SUB};
    cel_sprite sprites[3];
    size_t count;
#define SHOW(capacity)                                                                             \
    cel_placement_table_show(&cache, console->runtime, &table, sprites, capacity, &count,          \
                             &test_error)
    assert_fails(SHOW(1), CEL_ERROR_FULL, "row 1");
    table.rows.size = 20;
    assert_fails(SHOW(3), CEL_ERROR_CORRUPT, "cut short");
    assert_int_equal(count + cel_runtime_usage(console->runtime).slots, 0);
    table.rows.size = sizeof rows;
    assert_ok(SHOW(3));
    assert_int_equal(count, 2);
    console_show(console);
    assert_true(console->screens[1][50][40] != CONSOLE_BACKDROP &&
                console->screens[1][0][0] != CONSOLE_BACKDROP);
}

static cel_status load_by_digit(void *files, const char *path, cel_arena *, cel_bytes *file,
                                cel_error *) {
    *file = ((const cel_bytes *)files)[*path - '0'];
    return CEL_OK;
}

TEST(backgrounds_look_as_exported) {
    for (uint64_t number = 0, seed = 0; number < 12; number++) {
        cel_ncgr *tiles = random_tiles(&seed, 2048, number % 2 ? 8 : 4, &test_arena);
        tiles->linear = number == 8;
        cel_nscr screen = {cel_alloc(&test_arena, 80 * 80, 2),
                           number == 9  ? 80
                           : number & 2 ? 64
                                        : 20,
                           number == 10 ? 65
                           : number & 4 ? 40
                                        : 24};
        for (size_t i = 0; i < (size_t)screen.width * screen.height; i++)
            screen.entries[i] = (uint16_t)test_random(&seed) & 0x3C1F;
        cel_nclr palette = *random_palette(&seed, 256, &test_arena);
        palette.extended = number == 11;
        cel_graphics graphics = {.screen = &screen, .tiles = tiles, .palette = &palette};
        cel_bytes files[3];
        assert_ok(cel_nscr_write(&screen, &test_arena, &files[0], &test_error));
        assert_ok(cel_ncgr_write(tiles, &test_arena, &files[1], &test_error));
        assert_ok(cel_nclr_write(graphics.palette, &test_arena, &files[2], &test_error));

        test_console *console = console_start((cel_runtime_options){});
        cel_cache cache = {load_by_digit, files, &test_arena};
        cel_port port = cel_port_host(console->machine);
        cel_engine_id engine = number % 3 == 0;
        cel_status status = cel_background_show(
            &cache, &port, engine, &(cel_background_keys){{"0"}, {"1"}, {"2"}}, &test_error);
        assert_int_equal(status, number < 8 ? CEL_OK : CEL_ERROR_UNSUPPORTED);
        /* Scrolled, so that all four blocks of the map show. */
        cel_machine_store(console->machine, cel_register(engine, 0x10),
                          (number & 2 ? 100 : 0) | (number & 4 ? 100 << 16 : 0), 4);
        console_vblank(console);
        cel_canvas canvas;
        assert_ok(cel_draw_screen(&graphics, &test_arena, &canvas, &test_error));
        for (int i = 0; i < CEL_DISPLAY_PIXELS && status == CEL_OK; i++) {
            int x = (i % 256 + (number & 2 ? 100 : 0)) % canvas.width,
                y = i / 256 + (number & 4 ? 100 : 0);
            assert_int_equal(console->screens[engine][i / 256][i % 256],
                             graphics.palette->colors[canvas.pixels[y * canvas.width + x]] &
                                 0x7FFF);
        }
    }
}

TEST_MAIN(TEST_CASE(files_are_loaded_once), TEST_CASE(many_files_are_each_found_again),
          TEST_CASE(equal_keys_give_the_same_art), TEST_CASE(a_table_is_shown_whole_or_not_at_all),
          TEST_CASE(backgrounds_look_as_exported))
