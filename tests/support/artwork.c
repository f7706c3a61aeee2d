#include "support/artwork.h"

#include "edit/job.h"
#include "image/image.h"
#include "support/test.h"

#include <celkit/file.h>
#include <celkit/source.h>

static void paint_blob(uint64_t texture, int colors, bool mirrored, cel_image *image, int left,
                       int top) {
    int width = test_between(&texture, 1, image->width),
        height = test_between(&texture, 1, image->height);
    int first = test_between(&texture, 0, CEL_MAX(colors - 15, 0));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double dx = (2.0 * x + 1) / width - 1, dy = (2.0 * y + 1) / height - 1;
            int color = first + test_between(&texture, 0, CEL_MIN(colors, 15) - 1);
            int to_x = left - width / 2 + (mirrored ? width - 1 - x : x),
                to_y = top - height / 2 + y;
            if (dx * dx + dy * dy <= 1 && cel_rect_holds(cel_image_rect(image), to_x, to_y))
                image->pixels[to_y * image->width + to_x] = cel_color_widen(color * 7);
        }
}

cel_status test_art_generate(uint64_t *seed, test_art_shape shape, cel_arena *arena,
                             cel_artwork *art, cel_error *error) {
    *art = (cel_artwork){.picture_count = shape.pictures};
    CEL_NEW(arena, art->pictures, art->picture_count, error);
    uint64_t family = test_random(seed);
    for (cel_artwork_picture *picture = art->pictures; picture < art->pictures + shape.pictures;
         picture++) {
        CEL_TRY(cel_image_new(shape.width, shape.height, arena, &picture->image, error));
        picture->origin_x = CEL_MIN(shape.width / 2, 256);
        picture->origin_y = CEL_MIN(shape.height / 2, 128);
        for (int blobs = test_between(seed, 1, 3); blobs--;) {
            uint64_t texture = family + test_between(seed, 0, shape.pictures);
            bool mirrored = test_random(seed) & 1;
            int x = test_between(seed, shape.width / 4, shape.width * 3 / 4);
            paint_blob(texture, shape.colors, mirrored, &picture->image, x,
                       test_between(seed, shape.height / 4, shape.height * 3 / 4));
        }
    }
    return CEL_OK;
}

size_t test_count_objs(const cel_ncer *cells) {
    size_t count = 0;
    for (size_t i = 0; i < cells->cell_count; i++)
        count += cells->cells[i].obj_count;
    return count;
}

static cel_status draw_cells(const cel_bytes files[3], cel_arena *arena, test_true_set *set,
                             cel_error *error) {
    cel_ncer cells;
    cel_ncgr tiles;
    cel_nclr colors;
    CEL_TRY(cel_ncer_read(files[0], arena, &cells, error));
    CEL_TRY(cel_ncgr_read(files[1], arena, &tiles, error));
    CEL_TRY(cel_nclr_read(files[2], arena, &colors, error));
    set->tile_bytes = tiles.data.size;
    set->objs = test_count_objs(&cells);
    set->art.picture_count = cells.cell_count;
    cel_graphics graphics = {.cells = &cells, .tiles = &tiles, .palette = &colors};
    cel_palette palette;
    cel_palette_resolve(&graphics, &palette);
    CEL_NEW(arena, set->art.pictures, cells.cell_count, error);
    for (size_t i = 0; i < cells.cell_count; i++) {
        cel_canvas canvas;
        cel_artwork_picture *picture = &set->art.pictures[i];
        CEL_TRY(cel_draw_cell(&graphics, i, arena, &canvas, error));
        CEL_TRY(cel_canvas_image(&canvas, &palette, arena, &picture->image, error));
        picture->origin_x = canvas.origin_x;
        picture->origin_y = canvas.origin_y;
    }
    return CEL_OK;
}

static cel_status load_set(const char *data_folder, const char *line, cel_arena *arena,
                           test_true_set *set, cel_error *error) {
    cel_bytes files[3];
    for (int i = 0; i < 3; i++, line += strcspn(line, "\t") + 1) {
        const char *path =
            cel_format(arena, "%s/games/%.*s", data_folder, (int)strcspn(line, "\t"), line);
        cel_input input;
        cel_status status = cel_input_open(path, CEL_KIND_UNKNOWN, arena, &input, error);
        if (status == CEL_OK)
            files[i] = (cel_bytes){cel_duplicate(arena, input.content.data, input.content.size),
                                   input.content.size};
        cel_input_close(&input);
        CEL_TRY(status);
        set->name = i ? set->name : path;
    }
    return draw_cells(files, arena, set, error);
}

cel_status test_true_sets_load(const char *data_folder, cel_arena *arena, test_true_set **sets,
                               size_t *count, cel_error *error) {
    cel_bytes text;
    CEL_TRY(cel_file_read(cel_format(arena, "%s/true-sets.tsv", data_folder), arena, &text, error));
    CEL_LIST(test_true_set) list = {};
    for (const char *line = (const char *)text.data; (line = strchr(line, '\n')) && *++line;) {
        test_true_set set = {};
        CEL_TRY(load_set(data_folder, line, arena, &set, error));
        CEL_PUSH(arena, list, set, error);
    }
    *sets = list.items;
    *count = list.count;
    return CEL_OK;
}

static cel_rect area_of(const cel_artwork_picture *picture) {
    return (cel_rect){-picture->origin_x, -picture->origin_y, picture->image.width,
                      picture->image.height};
}

/* -1 where it is transparent. */
static int color_at(const cel_artwork_picture *picture, int x, int y) {
    if (!cel_rect_holds(area_of(picture), x, y))
        return -1;
    cel_rgba color = cel_image_color(&picture->image, cel_rect_at(area_of(picture), x, y));
    return cel_color_is_shown(color) ? cel_color_narrow(color) : -1;
}

cel_status test_made_check(const cel_artwork *art, const cel_made *made, cel_arena *arena,
                           cel_error *error) {
    cel_bytes files[3];
    CEL_TRY(cel_ncer_write(&made->cells, arena, &files[0], error));
    CEL_TRY(cel_ncgr_write(&made->tiles, arena, &files[1], error));
    CEL_TRY(cel_nclr_write(&made->palette, arena, &files[2], error));
    test_true_set drawn = {};
    CEL_TRY(draw_cells(files, arena, &drawn, error));
    if (drawn.art.picture_count != art->picture_count)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT, "there are %zu cells", drawn.art.picture_count);
    for (size_t i = 0; i < art->picture_count; i++) {
        const cel_artwork_picture *wanted = &art->pictures[i], *got = &drawn.art.pictures[i];
        cel_rect both = cel_rect_union(area_of(wanted), area_of(got));
        for (int y = both.y; y < both.y + both.height; y++)
            for (int x = both.x; x < both.x + both.width; x++)
                if (color_at(wanted, x, y) != color_at(got, x, y))
                    return CEL_FAIL(error, CEL_ERROR_CORRUPT, "cell %zu differs at (%d, %d)", i, x,
                                    y);
    }
    return CEL_OK;
}
