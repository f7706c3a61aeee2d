/* Picture edits through the C API and through build, beside drawing and copying alone. */
#include "support/bench.h"
#include "support/edit_trial.h"

#include "edit/job.h"

#include <celkit/file.h>
#include <celkit/set.h>

static const cel_rgba new_color = {8, 248, 8, 255};

typedef struct workload {
    cel_edit_set *sets;
    size_t set_count;
    cel_edit *edits;
    size_t edit_count;
    cel_color_rule colors;
    cel_status outcome;
} workload;

/* 64 x 16 labels of four OBJs, of which the first is the same in all. */
static cel_edit_set make_labels(size_t count) {
    uint64_t seed = 1;
    cel_obj *objs = cel_alloc(&test_arena, count * 4, sizeof *objs);
    size_t *obj_counts = cel_alloc(&test_arena, count, sizeof *obj_counts);
    for (unsigned i = 0; i < count * 4; i++) {
        objs[i] = test_obj_at((int)(i % 4 * 16), 0, 16, 16, i % 4 ? i : 0, 0);
        obj_counts[i / 4] = 4;
    }
    return (cel_edit_set){"labels", test_bank(CEL_MAPPING_1D_128, objs, obj_counts, count), NULL,
                          test_noise_tiles(&seed, count * 512, 4), test_distinct_palette(16)};
}

static cel_edit_set make_screen(uint16_t width, uint16_t height) {
    uint64_t seed = 1;
    cel_nscr screen = {cel_alloc(&test_arena, (size_t)width * height, 2), width, height};
    for (size_t i = 0; i < (size_t)width * height; i++)
        screen.entries[i] = (uint16_t)(test_random(&seed) % 512);
    return (cel_edit_set){"screen", NULL, cel_duplicate(&test_arena, &screen, sizeof screen),
                          test_noise_tiles(&seed, 512 * 32, 4), test_distinct_palette(16)};
}

static workload new_workload(size_t set_count, size_t edit_count, cel_color_rule colors) {
    return (workload){cel_alloc(&test_arena, set_count, sizeof(cel_edit_set)),
                      set_count,
                      cel_alloc(&test_arena, edit_count, sizeof(cel_edit)),
                      edit_count,
                      colors,
                      CEL_OK};
}

/* Every picture gets a bar from its left edge; on a label it runs past the right one. */
static workload make_workload(cel_edit_set set, cel_color_rule colors) {
    workload work = new_workload(1, cel_picture_count(&set), colors);
    *work.sets = set;
    for (size_t i = 0; i < work.edit_count; i++) {
        work.edits[i] = test_edit_of(&set, 0, i);
        test_enlarge(&work.edits[i], 0, 0, set.cells ? 16 : 0, 0);
        cel_rgba ink = colors ? new_color : test_color(&set, 1 + i % 15);
        test_fill(&work.edits[i], (cel_rect){0, 2 + (int)i / 15, 256, 6}, ink);
    }
    return work;
}

static cel_status apply(void *context, cel_arena *arena, cel_error *error) {
    const workload *work = context;
    cel_snapshot *old;
    CEL_NEW_RAW(arena, old, work->set_count, error);
    for (size_t i = 0; i < work->set_count; i++)
        cel_snapshot_take(&old[i], &work->sets[i]);
    cel_status status =
        cel_edit_pictures(work->sets, work->set_count, work->edits, work->edit_count,
                          &(cel_edit_options){work->colors}, arena, error);
    for (size_t i = 0; i < work->set_count; i++)
        cel_snapshot_restore(&old[i], &work->sets[i]);
    if (status == CEL_OK && work->outcome != CEL_OK)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "the edits were to be refused");
    return status == work->outcome ? CEL_OK : status;
}

/* An edit cannot do without drawing each picture before and after. */
static cel_status draw_twice(void *context, cel_arena *arena, cel_error *error) {
    const workload *work = context;
    cel_graphics graphics = cel_set_graphics(work->sets);
    cel_palette palette;
    cel_palette_resolve(&graphics, &palette);
    for (size_t i = 0; i < work->edit_count * 2; i++) {
        cel_canvas canvas;
        cel_image image;
        cel_arena_mark mark = cel_arena_save(arena);
        CEL_TRY(cel_set_draw(work->sets, i / 2, arena, &canvas, error));
        CEL_TRY(cel_canvas_image(&canvas, &palette, arena, &image, error));
        CEL_TRY(cel_image_to_rgba(&image, arena, &image, error));
        cel_arena_rewind(arena, mark);
    }
    return CEL_OK;
}

static void time_call(const char *job, const char *input, cel_edit_set set, cel_color_rule colors) {
    workload work = make_workload(set, colors);
    bench_row(job, input, bench_call(apply, &work).cpu, "drawing twice",
              bench_call(draw_twice, &work).cpu);
}

static void time_build(const char *input, size_t count) {
    workload work = make_workload(make_labels(count), CEL_COLORS_EXACT);
    const char *celkit = bench_setting("CELKIT");
    cel_bytes files[3];
    assert_ok(cel_ncer_write(work.sets->cells, &test_arena, &files[0], &test_error));
    assert_ok(cel_ncgr_write(work.sets->tiles, &test_arena, &files[1], &test_error));
    assert_ok(cel_nclr_write(work.sets->palette, &test_arena, &files[2], &test_error));
    bench_shell("rm -rf game project && mkdir game");
    const char *paths[] = {"game/labels.ncer", "game/labels.ncgr", "game/labels.nclr"};
    for (size_t i = 0; i < 3; i++)
        assert_ok(cel_file_write(paths[i], files[i], &test_error));
    bench_shell("%s extract game -o project >/dev/null 2>&1", celkit);
    for (size_t i = 0; i < count; i++) {
        cel_bytes png;
        assert_ok(cel_png_write(&work.edits[i].picture, NULL, &test_arena, &png, &test_error));
        assert_ok(cel_file_write(cel_format(&test_arena, "project/labels/cell_%03zu.png", i), png,
                                 &test_error));
    }
    bench_row("build, every label wider", input,
              bench_command("rm -rf out", "%s build project -o out", celkit).cpu, "cp -r of both",
              bench_command("rm -rf out; mkdir out", "cp -r game project out").cpu);
}

static workload full_bank(size_t count) {
    workload work = new_workload(1, count, CEL_COLORS_EXACT);
    work.edits = test_full_bank(count, work.sets);
    return work;
}

static workload overfull_bank(size_t count) {
    workload work = full_bank(count);
    test_fill(&work.edits[count - 1], (cel_rect){16, 0, 32, 8}, test_color(work.sets, 1));
    work.outcome = CEL_ERROR_REFUSED;
    return work;
}

/* One cell, with another picture all over it. */
static workload many_objs(size_t count) {
    uint64_t seed = 1;
    workload work = new_workload(1, 1, CEL_COLORS_EXACT);
    cel_obj *objs = cel_alloc(&test_arena, count, sizeof *objs);
    for (int i = 0; i < (int)count; i++)
        objs[i] = test_obj_at(i % 12 * 16, i / 12 * 16 - 64, 16, 16, (unsigned)i * 4, 0);
    *work.sets = (cel_edit_set){"cell", test_bank(CEL_MAPPING_1D_32, objs, &count, 1), NULL,
                                test_noise_tiles(&seed, count * 128, 4), test_distinct_palette(16)};
    *work.edits = test_edit_of(work.sets, 0, 0);
    work.sets->tiles = test_noise_tiles(&seed, count * 128, 4);
    return work;
}

/* Each set differs from the first in one file, and gets the same bar. */
static workload many_sets(size_t count, cel_edit_set set, cel_role own, cel_color_rule colors) {
    uint64_t seed = 2;
    workload work = new_workload(count, count, colors);
    for (size_t i = 0; i < count; i++) {
        if (own == CEL_ROLE_SCREEN)
            set.screen = cel_duplicate(&test_arena, set.screen, sizeof *set.screen);
        else
            set.tiles = test_noise_tiles(&seed, set.tiles->data.size, 4);
        if (colors == CEL_COLORS_FIT)
            set.palette = test_distinct_palette(16);
        work.sets[i] = set;
        work.edits[i] = test_edit_of(work.sets, i, 0);
        test_fill(&work.edits[i], (cel_rect){16, 2, 16, 6},
                  colors ? new_color : test_color(&set, 1));
    }
    return work;
}

static workload many_screens(size_t count) {
    return many_sets(count, make_screen(32, 24), CEL_ROLE_SCREEN, CEL_COLORS_EXACT);
}

static workload many_palettes(size_t count) {
    return many_sets(count, make_screen(32, 24), CEL_ROLE_SCREEN, CEL_COLORS_FIT);
}

static workload many_tile_files(size_t count) {
    return many_sets(count, make_labels(1), CEL_ROLE_TILES, CEL_COLORS_EXACT);
}

static workload many_colors(size_t count) {
    uint64_t seed = 1;
    workload work = new_workload(1, 1, CEL_COLORS_FIT);
    *work.sets = (cel_edit_set){"sheet", .tiles = test_noise_tiles(&seed, 64 * 64, 8),
                                .palette = test_distinct_palette(256)};
    *work.edits = test_edit_of(work.sets, 0, 0);
    for (size_t i = 0; i < count; i++)
        work.edits->picture.pixels[i] = cel_color_widen((uint16_t)test_random(&seed));
    return work;
}

static void time_growth(void) {
    static const struct {
        const char *job, *things;
        workload (*make)(size_t count);
        size_t count;
    } rows[] = {{"out of tile numbers", "edited cells", full_bank, 400},
                {"out of tile numbers and refused", "edited cells", overfull_bank, 400},
                {"one cell redrawn", "OBJs", many_objs, 120},
                {"one tile file", "edited screens", many_screens, 400},
                {"one tile file, fitting a colour", "screens and palettes", many_palettes, 400},
                {"one bank", "edited tile files", many_tile_files, 1000},
                {"fitting into a full palette", "colours", many_colors, 250}};
    for (size_t i = 0; i < CEL_COUNT_OF(rows); i++) {
        workload small = rows[i].make(rows[i].count / 10), large = rows[i].make(rows[i].count);
        bench_row(cel_format(&test_arena, "cel_edit_pictures, %s", rows[i].job),
                  cel_format(&test_arena, "%zu %s", rows[i].count, rows[i].things),
                  bench_call(apply, &large).cpu, "a tenth as many", bench_call(apply, &small).cpu);
    }
}

int main(void) {
    bench_enter_scratch();
    static const struct {
        const char *labels, *screen;
        size_t count;
        uint16_t width, height;
    } sizes[] = {{"1 label", "32 x 32 pixels", 1, 4, 4},
                 {"15 labels", "256 x 192 pixels", 15, 32, 24},
                 {"150 labels", "1024 x 480 pixels", 150, 128, 60}};
    for (size_t i = 0; i < CEL_COUNT_OF(sizes); i++) {
        time_call("cel_edit_pictures, every label wider", sizes[i].labels,
                  make_labels(sizes[i].count), CEL_COLORS_EXACT);
        time_call("cel_edit_pictures, fitting a colour", sizes[i].labels,
                  make_labels(sizes[i].count), CEL_COLORS_FIT);
        time_call("cel_edit_pictures, a screen", sizes[i].screen,
                  make_screen(sizes[i].width, sizes[i].height), CEL_COLORS_EXACT);
        time_build(sizes[i].labels, sizes[i].count);
    }
    time_growth();
    cel_arena_free(&test_arena);
    return 0;
}
