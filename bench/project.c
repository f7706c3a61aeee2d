/* extract and build, for each kind of source, beside copying what they write. */
#include "support/bench.h"
#include "support/sample_game.h"

#include <celkit/file.h>

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *celkit;

/* A ROM with `set_count` sprites, eight to a packed archive, and noise for the rest of its size. */
static void make_rom(const char *path, size_t set_count, size_t megabytes) {
    enum {
        SETS_EACH = 8,
        NOISE_BYTES = 128 << 10
    };
    size_t archive_count = set_count / SETS_EACH, count = archive_count + megabytes * 8;
    cel_rom_file *files = cel_alloc(&test_arena, count, sizeof *files);
    uint8_t *noise = cel_alloc(&test_arena, NOISE_BYTES + count, 1);
    uint64_t seed = 1;
    for (size_t i = 0; i < NOISE_BYTES + count; i++)
        noise[i] = (uint8_t)test_random(&seed);
    for (size_t i = 0; i < count; i++) {
        cel_bytes members[SETS_EACH * 4], data = {noise + i, NOISE_BYTES};
        for (size_t k = 0; i < archive_count && k < SETS_EACH; k++) {
            sample_set set = sample_set_of(i * SETS_EACH + k);
            memcpy(&members[k * 4], (cel_bytes[]){set.palette, set.tiles, set.cells, set.animation},
                   4 * sizeof *members);
        }
        if (i < archive_count)
            data = sample_packed(CEL_METHOD_LZ10, sample_narc(members, CEL_COUNT_OF(members)));
        files[i] = (cel_rom_file){data, cel_format(&test_arena, "d%zu/f%zu", i / 100, i)};
    }
    assert_ok(cel_file_write(path, sample_rom(files, count), &test_error));
}

/* In a process of its own, or its memory would count towards the peak of every command. */
static void make_rom_apart(const char *path, size_t set_count, size_t megabytes) {
    if (fork() == 0) {
        make_rom(path, set_count, megabytes);
        _exit(0);
    }
    wait(NULL);
}

static void time_extract(const char *source, const char *input) {
    bench_time ours = bench_command("rm -rf p", "%s extract %s -o p", celkit, source);
    bench_time copy = bench_command("rm -rf copy", "cp -r p copy");
    char label[128];
    snprintf(label, sizeof label, "%s (peak %ld MB)", input, ours.peak_kib / 1000);
    bench_row("extract", label, ours.wall, "cp -r of the result", copy.wall);
    bench_shell("rm -rf copy");
}

static void time_build(const char *source, const char *input, const char *picture) {
    if (picture)
        bench_shell("cp p/%s/cell_001.png p/%s/cell_000.png", picture, picture);
    bench_time ours = bench_command("rm -rf built", "%s build p -o built", celkit);
    bench_time copy = bench_command("rm -rf built", "cp -r %s built", source);
    bench_row(picture ? "build, one edit" : "build", input, ours.wall, "cp of the source",
              copy.wall);
}

static cel_status walk(void *path, cel_arena *arena, cel_error *error) {
    cel_source source;
    cel_status status = cel_source_open(path, NULL, arena, &source, error);
    cel_source_close(&source);
    return status;
}

static cel_status read_whole(void *path, cel_arena *arena, cel_error *error) {
    cel_bytes content;
    return cel_file_read(path, arena, &content, error);
}

/* Any argument adds the largest ROM, which takes minutes. */
int main(int argc, char **argv) {
    (void)argv;
    static const struct {
        const char *input;
        size_t sets, megabytes;
    } roms[] = {{"ROM, 8 sprites", 8, 0},
                {"13 MB ROM, 120 sprites", 120, 13},
                {"128 MB ROM, 1,200 sprites", 1200, 128},
                {"512 MB ROM, 12,000 sprites", 12000, 496}};
    celkit = bench_setting("CELKIT");
    const char *data = bench_setting("CELKIT_DATA");
    bench_enter_scratch();
    for (size_t i = 0; i < CEL_COUNT_OF(roms) - (argc < 2); i++) {
        make_rom_apart("game.nds", roms[i].sets, roms[i].megabytes);
        time_extract("game.nds", roms[i].input);
        time_build("game.nds", roms[i].input, "d0/f0/002");
        if (i == 1)
            bench_row("cel_source_open", roms[i].input, bench_call(walk, "game.nds").wall,
                      "reading the file", bench_call(read_whole, "game.nds").wall);
    }
    static const char *const games[][2] = {{"heartgold/files/a/2/1/6", "a real archive"},
                                           {"heartgold", "heartgold, a folder"}};
    for (size_t i = 0; data && i < CEL_COUNT_OF(games); i++) {
        const char *source = cel_format(&test_arena, "%s/games/%s", data, games[i][0]);
        time_extract(source, games[i][1]);
        time_build(source, games[i][1], NULL);
    }
    return 0;
}
