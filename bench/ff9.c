/* Battle scenes, TIMs and discs. No other program does these jobs from a command line. */
#include "arena/arena.h"
#include "gltf/import.h"
#include "os/file.h"
#include "os/folder.h"
#include "support/bench.h"
#include "support/scene.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    RETAIL_SCENES = 163,
    SECTORS_FOR_EACH = 1828, /* of the disc, for each scene on it */
    TURN_FRAMES = 120,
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

/* What any reader of the model has to do. */
static cel_status decode_glb(void *context, cel_arena *arena, cel_error *error) {
    cel_glb glb;
    cel_bytes original;
    CEL_TRY(cel_glb_read(((subject *)context)->glb, arena, &glb, error));
    const cel_json *images = cel_glb_list(&glb, "images");
    for (size_t i = 0; i < images->count; i++) {
        cel_image image;
        CEL_TRY(cel_png_read(cel_glb_view(&glb, cel_json_find(&images->items[i], "bufferView")),
                             arena, &image, error));
    }
    return cel_import_original(&glb, arena, &original, error);
}

static void save(const char *path, cel_bytes content) {
    assert_ok(cel_file_write(path, content, &test_error));
}

static void time_calls(subject *each) {
    cel_image picture, pixels = {768, 256, .grey = true, .depth = 8};
    cel_bytes stored = each->scene.tims[1].pixels.data;
    assert_ok(cel_glb_write(&each->scene, &test_arena, &each->glb, &test_error));
    assert_ok(cel_ff9_draw(&each->scene, NULL, &test_arena, &picture, &test_error));
    pixels.indices = memcpy(test_scene_alloc(768, 256), stored.data, stored.size);
    bench_row("cel_ff9_scene_read and _write", each->name, bench_call(read_and_write, each).cpu,
              "memcpy, twice", bench_call(copy_twice, each).cpu);
    bench_row("cel_ff9_draw", each->name, bench_call(draw, each).cpu, "the picture's PNG",
              bench_call(write_png, &picture).cpu);
    bench_row("cel_glb_write", each->name, bench_call(write_glb, each).cpu, "three pages' PNG",
              bench_call(write_png, &pixels).cpu);
    bench_row("cel_ff9_apply", each->name, bench_call(apply_glb, each).cpu,
              "decoding its JSON and PNGs", bench_call(decode_glb, each).cpu);
}

static void time_commands(const char *celkit, const subject *each) {
    static const char *const jobs[][2] = {
        {"info", "info scene.db"},
        {"check", "check scene.db"},
        {"convert scene to GLB", "convert scene.db scene.glb"},
        {"convert GLB to scene", "convert scene.glb back.db"},
        {"convert scene to OBJ", "convert scene.db scene.obj"},
        {"render scene", "render scene.db -o scene.png"},
    };
    save("scene.db", each->scene.stored);
    double gzip = bench_command(NULL, "gzip -1kf scene.db").cpu;
    for (size_t i = 0; i < CEL_COUNT_OF(jobs); i++)
        bench_row(jobs[i][0], each->name, bench_command(NULL, "%s %s", celkit, jobs[i][1]).cpu,
                  "gzip -1", gzip);
}

static cel_status repaint(void *context, cel_arena *arena, cel_error *error) {
    const subject *each = context;
    cel_ff9_texture_edit texture = {"photo", 1, each->texture};
    cel_bytes file;
    return cel_ff9_apply(
        &(cel_ff9_edit){.base = each->scene.stored, .textures = &texture, .texture_count = 1},
        arena, &file, error);
}

static cel_status reduce_colors(void *context, cel_arena *arena, cel_error *error) {
    cel_image image;
    cel_rgba palette[256];
    size_t count;
    CEL_TRY(cel_png_read(((subject *)context)->texture, arena, &image, error));
    return cel_colors_reduce(image.pixels, cel_image_area(&image), (cel_reduce_options){256, true},
                             arena, palette, &count, error);
}

static cel_status film(void *context, cel_arena *arena, cel_error *error) {
    cel_bytes file;
    return cel_ff9_film(&((subject *)context)->scene, &(cel_ff9_view){.spin = 1.0 / TURN_FRAMES},
                        TURN_FRAMES, CEL_MOVIE_APNG, arena, &file, error);
}

static void time_long_calls(subject each) {
    cel_image picture;
    assert_ok(
        cel_ff9_draw(&each.scene, &(cel_ff9_view){256, 256}, &test_arena, &picture, &test_error));
    assert_ok(cel_png_write(&picture, NULL, &test_arena, &each.texture, &test_error));
    bench_row("cel_ff9_apply, a full-colour texture", each.name, bench_call(repaint, &each).cpu,
              "reading and reducing it", bench_call(reduce_colors, &each).cpu);
    assert_ok(cel_ff9_draw(&each.scene, NULL, &test_arena, &picture, &test_error));
    bench_row("cel_ff9_film, a turntable", each.name, bench_call(film, &each).cpu,
              "each frame's PNG", TURN_FRAMES * bench_call(write_png, &picture).cpu);
}

/* The grainy texels of `scene`, as a 16-bit picture of that height. */
static void time_tim(const char *celkit, const cel_ff9_scene *scene, int height) {
    cel_tim tim = scene->tims[1];
    tim.pixels.data.size = tim.pixels.data.size / (size_t)tim.pixels.rect.height * (size_t)height;
    tim.pixels.rect.height = height;
    cel_bytes file;
    assert_ok(cel_tim_write(&tim, &test_arena, &file, &test_error));
    save("a.tim", file);
    const char *name = cel_format(&test_arena, "TIM of %d x %d", cel_tim_width(&tim), height);
    double gzip = bench_command(NULL, "gzip -1kf a.tim").cpu;
    bench_row("convert TIM to PNG", name, bench_command(NULL, "%s convert a.tim a.png", celkit).cpu,
              "gzip -1", gzip);
    bench_row("convert PNG to TIM", name, bench_command(NULL, "%s convert a.png b.tim", celkit).cpu,
              "gzip -1", gzip);
}

/* The scenes are followed by noise, so that no file system can store the image as a hole. */
static void make_disc(size_t count) {
    cel_bytes scenes[RETAIL_SCENES], image;
    size_t filler = count * SECTORS_FOR_EACH;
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
}

/* A command's peak memory starts from that of its parent, so another process makes the disc. */
static void time_disc(const char *celkit, const char *self, size_t count) {
    char name[80];
    bench_shell("'%s' disc %zu", self, count);
    double copy = bench_command("rm -f copy.bin", "cp --reflink=never disc.bin copy.bin").wall;
    bench_time extract =
        bench_command("rm -rf copy.bin project", "%s extract disc.bin -o project", celkit);
    snprintf(name, sizeof name, "%zu MB disc, %zu scenes",
             count * SECTORS_FOR_EACH * CEL_RAW_SECTOR_BYTES / 1000000, count);
    bench_row(cel_format(&test_arena, "extract (peak %ld MiB)", extract.peak_kib / 1024), name,
              extract.wall, "cp", copy);
    double check = bench_command(NULL, "%s check disc.bin", celkit).wall;
    bench_row("check", name, check, "cp", copy);
    if (count == RETAIL_SCENES) {
        bench_row(
            "extract", name, extract.wall, "the same with -j 1",
            bench_command("rm -rf project", "%s extract disc.bin -o project -j 1", celkit).wall);
        bench_row("check", name, check, "the same with -j 1",
                  bench_command(NULL, "%s check disc.bin -j 1", celkit).wall);
    }
    bench_time build =
        bench_command("rm -f copy.bin", "%s build project -o copy.bin --reencode", celkit);
    bench_row(cel_format(&test_arena, "build --reencode (peak %ld MiB)", build.peak_kib / 1024),
              name, build.wall, "cp", copy);
    bench_shell("rm -rf copy.bin project");
}

/* With the arguments "disc COUNT", only leaves disc.bin in the current folder. */
int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "disc") == 0) {
        size_t count = strtoul(argv[2], NULL, 10);
        make_disc(CEL_MIN(count, RETAIL_SCENES));
        return 0;
    }
    const char *celkit = bench_setting("CELKIT"), *self;
    assert_ok(cel_path_real(argv[0], &test_arena, &self, &test_error));
    bench_enter_scratch();
    if (celkit) {
        time_disc(celkit, self, RETAIL_SCENES / 10);
        time_disc(celkit, self, RETAIL_SCENES);
    }
    subject subjects[] = {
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
    time_long_calls(subjects[1]);
    if (celkit) {
        const char *turntable = "render scene.db --turntable -o scene.png";
        save("scene.db", subjects[1].scene.stored);
        bench_row("render --turntable", subjects[1].name,
                  bench_command(NULL, "%s %s", celkit, turntable).wall, "the same with -j 1",
                  bench_command(NULL, "%s %s -j 1", celkit, turntable).wall);
        time_tim(celkit, &subjects[2].scene, 25);
        time_tim(celkit, &subjects[2].scene, 250);
    }
    return 0;
}
