/* Real cells against the pictures that an emulator drew of them. */
#include "image/image.h"
#include "support/test.h"

#include <celkit/set.h>

#include <stdio.h>

static void read_role(cel_role role, const char *name, cel_graphics *graphics) {
    const char *path = cel_format(&test_arena, "%s/%s", test_data_path("games"), name);
    cel_input input;
    assert_ok(cel_input_open(path, CEL_KIND_UNKNOWN, &test_arena, &input, &test_error));
    cel_bytes file = {cel_duplicate(&test_arena, input.content.data, input.content.size),
                      input.content.size};
    cel_input_close(&input);
    assert_ok(cel_graphics_read(role, file, &test_arena, graphics, &test_error));
}

static bool looks_like(const cel_image *ours, const cel_image *theirs) {
    cel_image shown;
    assert_ok(cel_image_crop(ours, cel_image_shown(ours, NULL), &test_arena, &shown, &test_error));
    if (shown.width != theirs->width || shown.height != theirs->height)
        return false;
    for (size_t at = 0; at < cel_image_area(theirs); at++) {
        cel_rgba a = cel_image_color(&shown, at), b = cel_image_color(theirs, at);
        if (a.a != b.a || (a.a && cel_color_distance(a, b)))
            return false;
    }
    return true;
}

TEST(all_match) {
    const char *line = (const char *)test_read(test_data_path("cells/INDEX.tsv")).data;
    size_t matched = 0;
    while ((line = strchr(line, '\n')) && *++line) {
        char picture[64], cells[256], tiles[256], colors[256], cell[16];
        assert_int_equal(sscanf(line, "%63[^\t]\t%255[^\t]\t%255[^\t]\t%255[^\t]\t%15s", picture,
                                cells, tiles, colors, cell),
                         5);
        cel_graphics graphics = {};
        read_role(CEL_ROLE_CELLS, cells, &graphics);
        read_role(CEL_ROLE_TILES, tiles, &graphics);
        read_role(CEL_ROLE_PALETTE, colors, &graphics);
        cel_canvas canvas;
        cel_palette palette;
        cel_image ours, theirs;
        assert_ok(
            cel_draw_cell(&graphics, strtoul(cell, NULL, 10), &test_arena, &canvas, &test_error));
        cel_palette_resolve(&graphics, &palette);
        assert_ok(cel_canvas_image(&canvas, &palette, &test_arena, &ours, &test_error));
        cel_bytes png = test_read(test_data_path(cel_format(&test_arena, "cells/%s", picture)));
        assert_ok(cel_png_read(png, &test_arena, &theirs, &test_error));
        if (looks_like(&ours, &theirs))
            matched++;
        else
            print_error("%s differs\n", picture);
    }
    assert_int_equal(matched, 60);
}

TEST_MAIN(TEST_CASE(all_match))
