/* Battle scenes, TIMs and discs. No other program does these jobs from a command line. */
#include "arena/arena.h"
#include "os/file.h"
#include "support/bench.h"
#include "support/scene.h"

#include <stdio.h>

enum {
    RETAIL_SCENES = 163,
    RETAIL_SECTORS = 298000,
};

typedef struct subject {
    const char *name;
    cel_ff9_scene scene;
    cel_bytes glb, texture;
} subject;

static cel_status read_and_write(void *context, cel_arena *arena, cel_error *error) {
    cel_ff9_scene scene;
    cel_bytes file;
    CEL_TRY(cel_ff9_scene_read(((subject *)context)->scene.stored, arena, &scene, error));
    return cel_ff9_scene_write(&scene, arena, &file, error);
}

static cel_status copy_twice(void *context, cel_arena *arena, cel_error *error) {
    cel_bytes file = ((subject *)context)->scene.stored;
    CEL_NEED(cel_duplicate(arena, file.data, file.size) &&
                 cel_duplicate(arena, file.data, file.size),
             error);
    return CEL_OK;
}

static cel_status draw(void *context, cel_arena *arena, cel_error *error) {
    cel_image image;
    return cel_ff9_draw(&((subject *)context)->scene, NULL, arena, &image, error);
}

static cel_status write_glb(void *context, cel_arena *arena, cel_error *error) {
    cel_bytes file;
    return cel_glb_write(&((subject *)context)->scene, arena, &file, error);
}

static cel_status apply_glb(void *context, cel_arena *arena, cel_error *error) {
    cel_bytes file;
    return cel_ff9_apply(&(cel_ff9_edit){.glb = ((subject *)context)->glb}, arena, &file, error);
}

static cel_status write_png(void *context, cel_arena *arena, cel_error *error) {
    cel_bytes file;
    return cel_png_write(context, NULL, arena, &file, error);
}

/* The floor for a job that has to decode each of the scene's textures. */
static cel_status read_textures(void *context, cel_arena *arena, cel_error *error) {
    const subject *each = context;
    cel_image image;
    for (size_t i = 0; i < each->scene.groups[0].texture_count; i++)
        CEL_TRY(cel_png_read(each->texture, arena, &image, error));
    return CEL_OK;
}

static void save(const char *path, cel_bytes content) {
    assert_ok(cel_file_write(path, content, &test_error));
}

static void time_calls(subject *each) {
    cel_image picture, pixels = {768, 256, .grey = true, .depth = 8};
    cel_bytes *textures, stored = each->scene.tims[1].pixels.data;
    size_t count;
    assert_ok(cel_glb_write(&each->scene, &test_arena, &each->glb, &test_error));
    assert_ok(cel_ff9_textures_write(&each->scene, &test_arena, &textures, &count, &test_error));
    assert_ok(cel_ff9_draw(&each->scene, NULL, &test_arena, &picture, &test_error));
    each->texture = textures[0];
    pixels.indices = memcpy(test_scene_alloc(768, 256), stored.data, stored.size);
    bench_row("cel_ff9_scene_read and _write", each->name, bench_call(read_and_write, each).cpu,
              "memcpy, twice", bench_call(copy_twice, each).cpu);
    bench_row("cel_ff9_draw", each->name, bench_call(draw, each).cpu, "the picture's PNG",
              bench_call(write_png, &picture).cpu);
    bench_row("cel_glb_write", each->name, bench_call(write_glb, each).cpu, "three pages' PNG",
              bench_call(write_png, &pixels).cpu);
    bench_row("cel_ff9_apply", each->name, bench_call(apply_glb, each).cpu,
              "libpng on its textures", bench_call(read_textures, each).cpu);
}

static void time_commands(const char *celkit, const subject *each) {
    static const char *const jobs[][2] = {
        {"info", "info scene.db"},
        {"check", "check scene.db"},
        {"convert scene to GLB", "convert scene.db scene.glb"},
        {"convert GLB to scene", "convert scene.glb back.db"},
        {"convert scene to OBJ", "convert scene.db scene.obj"},
        {"render scene", "render scene.db -o scene.png"},
        {"convert TIM to PNG", "convert pixels.tim pixels.png"},
        {"convert PNG to TIM", "convert pixels.png back.tim"},
    };
    cel_bytes tim;
    assert_ok(cel_tim_write(&each->scene.tims[1], &test_arena, &tim, &test_error));
    save("pixels.tim", tim);
    save("scene.db", each->scene.stored);
    double gzip = bench_command(NULL, "gzip -1kf scene.db").cpu;
    for (size_t i = 0; i < CEL_COUNT_OF(jobs); i++)
        bench_row(jobs[i][0], each->name, bench_command(NULL, "%s %s", celkit, jobs[i][1]).cpu,
                  "gzip -1", gzip);
}

/* The scenes are followed by noise, so that no file system can store the image as a hole. */
static void make_disc(size_t count, size_t sectors) {
    cel_bytes scenes[RETAIL_SCENES], image;
    size_t filler = sectors;
    for (size_t i = 0; i < count; i++) {
        test_scene_plan plan = {i, (uint16_t)i, 1, 10, 90 - i % 59, 16 - i % 13, .plain = i % 8};
        scenes[i] = test_scene_random(plan).stored;
        filler -= scenes[i].size / CEL_SECTOR_BYTES;
    }
    assert_ok(demo_disc_make(scenes, count, filler, &test_arena, &image, &test_error));
    cel_output output;
    assert_ok(cel_output_open(&output, "disc.bin", &test_error));
    assert_ok(cel_output_write(&output, image, &test_error));
    for (size_t left = filler * CEL_RAW_SECTOR_BYTES; left > 0; left -= image.size) {
        image.size = CEL_MIN(image.size, left);
        assert_ok(cel_output_write(&output, image, &test_error));
    }
    assert_ok(cel_output_close(&output, CEL_OK, &test_error));
    /* A command's peak memory starts from that of the process which started it. */
    cel_arena_free(&test_arena);
}

static void time_disc(const char *celkit, size_t count, size_t sectors) {
    char name[80];
    make_disc(count, sectors);
    double copy = bench_command("rm -f copy.bin", "cp --reflink=never disc.bin copy.bin").wall;
    bench_time extract =
        bench_command("rm -rf copy.bin project", "%s extract disc.bin -o project", celkit);
    snprintf(name, sizeof name, "%zu MB disc, %zu scenes", sectors * CEL_RAW_SECTOR_BYTES / 1000000,
             count);
    bench_row(cel_format(&test_arena, "extract (peak %ld MiB)", extract.peak_kib / 1024), name,
              extract.wall, "cp", copy);
    bench_row("check", name, bench_command(NULL, "%s check disc.bin", celkit).wall, "cp", copy);
    bench_time build =
        bench_command("rm -f copy.bin", "%s build project -o copy.bin --reencode", celkit);
    bench_row(cel_format(&test_arena, "build --reencode (peak %ld MiB)", build.peak_kib / 1024),
              name, build.wall, "cp", copy);
    bench_shell("rm -rf copy.bin project");
}

/* With the argument "disc", only leaves the retail-size disc.bin in the current folder. */
int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "disc") == 0) {
        make_disc(RETAIL_SCENES, RETAIL_SECTORS);
        return 0;
    }
    const char *celkit = bench_setting("CELKIT");
    bench_enter_scratch();
    subject subjects[] = {
        {"scene of 1 face", test_scene_tiny()},
        {"scene of 90 random faces",
         test_scene_random((test_scene_plan){1, 1, 1, 3, 30, 2, .plain = true})},
        {"the demo's arena", test_scene_arena()},
        {"scene of 900 random faces",
         test_scene_random((test_scene_plan){2, 1, 1, 10, 90, 16, .plain = true})},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(subjects); i++) {
        time_calls(&subjects[i]);
        if (celkit)
            time_commands(celkit, &subjects[i]);
    }
    if (celkit) {
        time_disc(celkit, RETAIL_SCENES / 10, RETAIL_SECTORS / 10);
        time_disc(celkit, RETAIL_SCENES, RETAIL_SECTORS);
    }
    return 0;
}
