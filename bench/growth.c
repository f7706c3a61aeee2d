/* Ten times the input, in the dimensions that files grow in; and a second core on the largest. */
#include "base/writer.h"
#include "os/folder.h"
#include "support/bench.h"
#include "support/figure.h"
#include "support/nitro_samples.h"
#include "support/sample_game.h"
#include "support/scene.h"

#include <celkit/file.h>

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define NEW(type, count) ((type *)cel_alloc(&test_arena, count, sizeof(type)))
#define TEXT(...) cel_format(&test_arena, __VA_ARGS__)

static uint64_t seed = 1;

static void save(const char *path, cel_bytes content) {
    assert_ok(cel_folder_make(cel_path_folder(&test_arena, path), &test_error));
    assert_ok(cel_file_write(path, content, &test_error));
}

/* The tiles, palette, cells and animation of one figure after another. */
static cel_bytes member(size_t number) {
    return test_figure_file("GPEA"[number % 4], (unsigned)(number / 4), &test_arena);
}

static const char *name_of(size_t number) {
    return TEXT("unit_%zx.%c", number / 4 * 40503, "GPEA"[number % 4]);
}

static void make_archive(size_t count) {
    save("in", test_figure_archive("GPEA", 0, count / 4, &test_arena));
}

static void make_folder(size_t count) {
    for (size_t i = 0; i < count; i++)
        save(TEXT("in/%s", name_of(i)), member(i));
}

static void make_rom(size_t count) {
    cel_rom_file *files = NEW(cel_rom_file, count);
    for (size_t i = 0; i < count; i++)
        files[i] = (cel_rom_file){sample_packed(CEL_METHOD_LZ10, member(i)),
                                  TEXT("d%zu/%s", i / 16, name_of(i))};
    save("in", sample_rom(files, count));
}

static void make_bundle(size_t count) {
    cel_writer out = cel_writer_in(&test_arena);
    for (size_t i = 0; i < count; i++)
        cel_put_bytes(&out, sample_packed(CEL_METHOD_LZ10, member(i)));
    save("in", (cel_bytes){out.data, out.size});
}

/* Each has 25 figures and 4 MB of something else. */
static void make_packed_archives(size_t count) {
    enum {
        MEMBERS = 101,
        OTHER_BYTES = 4 << 20
    };
    uint8_t *other = NEW(uint8_t, OTHER_BYTES);
    for (size_t i = 0; i < OTHER_BYTES; i++)
        other[i] = i % 16 < 4 ? (uint8_t)test_random(&seed) : other[i - 4];
    cel_rom_file *files = NEW(cel_rom_file, count);
    for (size_t i = 0; i < count; i++) {
        cel_bytes members[MEMBERS] = {{other, OTHER_BYTES}};
        for (size_t k = 1; k < MEMBERS; k++)
            members[k] = member(i * (MEMBERS - 1) + k - 1);
        files[i] = (cel_rom_file){sample_packed(CEL_METHOD_LZ10, sample_narc(members, MEMBERS)),
                                  TEXT("%zu.carc", i)};
    }
    save("in", sample_rom(files, count));
}

static void save_bank(size_t cell_count, size_t obj_count) {
    cel_ncer bank = {NEW(cel_ncer_cell, cell_count), .cell_count = cell_count};
    for (cel_ncer_cell *cell = bank.cells; cell < bank.cells + cell_count; cell++) {
        *cell = (cel_ncer_cell){.objs = NEW(cel_obj, obj_count), .obj_count = obj_count};
        for (size_t i = 0; i < obj_count; i++) {
            uint32_t bits = test_random(&seed);
            cell->objs[i] = (cel_obj){bits & 31, 0x4000 | (bits >> 8 & 31), bits >> 16 & 0x3C};
        }
    }
    cel_bytes file;
    assert_ok(cel_ncer_write(&bank, &test_arena, &file, &test_error));
    save("in/a.ncer", file);
    save("in/a.ncgr", test_figure_file('G', 1, &test_arena));
    save("in/a.nclr", test_figure_file('P', 1, &test_arena));
}

static void save_animation(size_t sequence_count, size_t frame_count) {
    enum {
        CELLS = 50
    };
    save_bank(CELLS, 2);
    cel_nanr animation = {NEW(cel_nanr_sequence, sequence_count), .sequence_count = sequence_count};
    for (size_t i = 0; i < sequence_count; i++) {
        cel_nanr_frame *frames = NEW(cel_nanr_frame, frame_count);
        for (size_t k = 0; k < frame_count; k++)
            frames[k] = (cel_nanr_frame){test_random(&seed) % CELLS, 1, .x = (int16_t)(k % 7)};
        animation.sequences[i] = (cel_nanr_sequence){frames, .frame_count = frame_count};
    }
    cel_bytes file;
    assert_ok(cel_nanr_write(&animation, &test_arena, &file, &test_error));
    save("in/a.nanr", file);
}

static void save_multicell(size_t node_count, size_t frame_count) {
    save_animation(1, frame_count);
    cel_nmcr_cell figure = {NEW(cel_nmcr_node, node_count), .node_count = node_count};
    for (size_t i = 0; i < node_count; i++)
        figure.nodes[i] = (cel_nmcr_node){.x = (int16_t)(i % 50), .player = (uint8_t)i};
    cel_bytes file;
    assert_ok(
        cel_nmcr_write(&(cel_nmcr){&figure, .cell_count = 1}, &test_arena, &file, &test_error));
    save("in/a.nmcr", file);
}

static void make_cells(size_t count) {
    save_bank(count, 4);
}

static void make_objs(size_t count) {
    save_bank(4, count);
}

static void make_sequences(size_t count) {
    save_animation(count, 3);
}

static void make_frames(size_t count) {
    save_animation(1, count);
}

static void make_nodes(size_t count) {
    save_multicell(count, 10);
}

static void make_node_frames(size_t count) {
    save_multicell(8, count);
}

/* A model in which every face has moved, so that none is found in its old place. */
static void make_model(size_t count) {
    cel_ff9_scene scene = test_scene_random((test_scene_plan){1, 1, 1, 1, count, 2, .plain = true});
    cel_ff9_object *object = scene.groups->objects;
    for (size_t i = 0; i < object->vertex_count; i++)
        object->vertices[i].y--;
    cel_bytes model;
    assert_ok(cel_glb_write(&scene, &test_arena, &model, &test_error));
    save("in", model);
}

/* The assets are members of one archive, and all but a few sprites wait off the screen. */
static void make_stage(size_t count) {
    cel_writer assets = cel_writer_in(&test_arena), placements = assets;
    save("in/a", test_figure_archive("GPE", 0, count, &test_arena));
    for (size_t i = 0; i < count; i++) {
        cel_put_format(
            &assets,
            "%s\"%zu\": {\"tiles\": \"a#%zu\", \"palette\": \"a#%zu\", \"cells\": \"a#%zu\"}",
            i ? "," : "", i, 3 * i, 3 * i + 1, 3 * i + 2);
        cel_put_format(&placements, "%s{\"asset\": \"%zu\", \"x\": %zu, \"y\": 90}", i ? "," : "",
                       i % 8, i < 8 ? i * 32 : 1000);
    }
    save(
        "in/stage.json",
        test_text(TEXT("{\"format\": 1, \"frames\": 2, \"assets\": {%.*s}, \"placements\": [%.*s]}",
                       (int)assets.size, assets.data, (int)placements.size, placements.data)));
}

typedef struct job {
    const char *name, *arguments, *prepare;
} job;

static const job check = {"check", "check in", NULL},
                 extract = {"extract", "extract in -o p", "rm -rf p"},
                 again = {"extract again", "extract in -o p", NULL},
                 build = {"build", "build p -o out", "rm -rf out"},
                 reencode = {"build --reencode", "build p -o out --reencode", "rm -rf out"},
                 sheet = {"render --sheet", "render in/a.ncer --sheet a.json -o a.png", NULL},
                 gif = {"render to GIF", "render in/a.nanr -o a.gif", NULL},
                 multicell = {"render", "render in/a.nmcr -o a.png", NULL},
                 import = {"convert GLB to scene", "convert in a.db", NULL},
                 play = {"play", "play in/stage.json -o a.png", NULL};

enum {
    MOST_JOBS = 4
};

static const struct dimension {
    const char *name;
    void (*make)(size_t count);
    size_t count;
    const job *jobs[MOST_JOBS];
    bool is_bulk;
} dimensions[] = {
    {"members of an archive", make_archive, 20000, {&check, &extract, &build}},
    {"files of a folder", make_folder, 10000, {&extract, &build}},
    {"packed files of a ROM", make_rom, 10000, {&check, &extract, &again, &reencode}, true},
    {"packed files in a bundle", make_bundle, 20000, {&check}},
    {"packed archives of 4 MB", make_packed_archives, 30, {&extract, &reencode}, true},
    {"cells", make_cells, 5000, {&extract, &reencode}},
    {"OBJs in each cell", make_objs, 30000, {&extract}},
    {"sequences", make_sequences, 5000, {&extract, &sheet}},
    {"frames", make_frames, 10000, {&gif}},
    {"nodes of a multi-cell", make_nodes, 20000, {&multicell}},
    {"frames of each node", make_node_frames, 3500, {&multicell}},
    {"moved faces", make_model, 1000, {&import}},
    {"sprites and assets", make_stage, 4000, {&play}},
};

static bench_time time_job(const job *each, const char *options) {
    return bench_command(each->prepare, "%s %s%s", bench_setting("CELKIT"), each->arguments,
                         options);
}

/* The input is made by another process, so that this one stays small and starts others quickly. */
static void time_jobs(const struct dimension *dimension, size_t count, bench_time *times) {
    bench_shell("rm -rf in");
    if (fork() == 0) {
        dimension->make(count);
        _exit(0);
    }
    wait(NULL);
    for (size_t i = 0; i < MOST_JOBS && dimension->jobs[i]; i++)
        times[i] = time_job(dimension->jobs[i], "");
}

static void time_dimension(const struct dimension *dimension) {
    bench_time small[MOST_JOBS] = {}, large[MOST_JOBS] = {};
    time_jobs(dimension, dimension->count / 10, small);
    time_jobs(dimension, dimension->count, large);
    const char *input = TEXT("%zu %s", dimension->count, dimension->name);
    for (size_t i = 0; i < MOST_JOBS && dimension->jobs[i]; i++) {
        const job *each = dimension->jobs[i];
        bench_row(TEXT("%s (CPU)", each->name), input, large[i].cpu, "a tenth of them",
                  small[i].cpu);
        if (dimension->is_bulk)
            bench_row(each->name, input, large[i].wall, "the same with -j 1",
                      time_job(each, " -j 1").wall);
    }
}

int main(void) {
    bench_enter_scratch();
    for (size_t i = 0; i < CEL_COUNT_OF(dimensions); i++)
        time_dimension(&dimensions[i]);
    return 0;
}
