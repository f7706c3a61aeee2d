/* extract and build, for each kind of source, beside copying what they write; and pairing.
 * Peers: NDSTOOL and NITROARC. */
#include "support/bench.h"
#include "support/figure.h"
#include "support/sample_game.h"

#include <celkit/file.h>
#include <celkit/narc.h>
#include <celkit/pairing.h>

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

static double time_extract(const char *source, const char *input) {
    bench_time ours = bench_command("rm -rf p", "%s extract %s -o p", celkit, source);
    bench_time copy = bench_command("rm -rf copy", "cp -r p copy");
    char label[128];
    snprintf(label, sizeof label, "%s (peak %ld MB with mapped files)", input,
             ours.peak_kib / 1000);
    bench_row("extract", label, ours.wall, "cp -r of the result", copy.wall);
    bench_shell("rm -rf copy");
    return ours.wall;
}

/* A program that packs the same source from its unpacked files. `name` is NULL without one. */
typedef struct packer {
    const char *name;
    double seconds;
} packer;

static packer time_ndstool(const char *rom) {
    const char *ndstool = bench_setting("NDSTOOL"), *parts = "-9 arm9.bin -7 arm7.bin -d files";
    if (!ndstool)
        return (packer){};
    bench_shell("rm -rf files; %s -x %s %s >/dev/null", ndstool, rom, parts);
    double seconds = bench_command("rm -rf built", "%s -c built %s", ndstool, parts).wall;
    bench_shell("rm -rf files");
    return (packer){"ndstool -c", seconds};
}

static packer time_nitroarc(const char *archive) {
    const char *nitroarc = bench_setting("NITROARC");
    if (!nitroarc)
        return (packer){};
    bench_shell("rm -rf a.narc*; cp %s a.narc; %s -xf a.narc", archive, nitroarc);
    return (packer){"nitroarc -c",
                    bench_command("rm -rf built", "%s -cf built a.narc.d", nitroarc).wall};
}

static void time_build(const char *source, const char *input, const char *picture, packer peer) {
    if (picture)
        bench_shell("cp p/%s/cell_001.png p/%s/cell_000.png", picture, picture);
    bench_time ours = bench_command("rm -rf built", "%s build p -o built", celkit);
    bench_time copy = bench_command("rm -rf built", "cp -r %s built", source);
    const char *job = picture ? "build, one edit" : "build";
    bench_row(job, input, ours.wall, "cp of the source", copy.wall);
    if (peer.name)
        bench_row(job, input, ours.wall, peer.name, peer.seconds);
}

static void time_cores(const char *job, const char *input, const char *arguments) {
    bench_row(job, input, bench_command("rm -rf built", "%s %s", celkit, arguments).wall,
              "the same with -j 1",
              bench_command("rm -rf built", "%s %s -j 1", celkit, arguments).wall);
}

static void time_many_edits(void) {
    make_rom_apart("game.nds", 2400, 0);
    bench_shell("rm -rf p; %s extract game.nds -o p >/dev/null; for set in p/d*/f*/*; do "
                "ln -f $set/cell_001.png $set/cell_000.png; done",
                celkit);
    time_cores("build, every sprite edited", "ROM, 2,400 sprites", "build p -o built");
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

static void time_roms(void) {
    static const struct {
        const char *input;
        size_t sets, megabytes;
    } roms[] = {{"ROM, 8 sprites", 8, 0},
                {"51 MB ROM, 240 sprites", 240, 51},
                {"128 MB ROM, 600 sprites", 600, 127},
                {"512 MB ROM, 2,400 sprites", 2400, 508}};
    for (size_t i = 0; i < CEL_COUNT_OF(roms); i++) {
        make_rom_apart("game.nds", roms[i].sets, roms[i].megabytes);
        time_extract("game.nds", roms[i].input);
        time_build("game.nds", roms[i].input, "d0/f0/002", time_ndstool("game.nds"));
    }
    bench_shell("rm -rf game.nds built");
}

static void time_games(const char *data) {
    static const char *const games[][2] = {
        {"heartgold/files/data/ug_hero.NCER", "one file, with partners beside it"},
        {"heartgold/files/a/2/1/6", "a real archive"},
        {"heartgold", "heartgold, a folder"}};
    for (size_t i = 0; i < CEL_COUNT_OF(games); i++) {
        const char *source = cel_format(&test_arena, "%s/games/%s", data, games[i][0]);
        double seconds = time_extract(source, games[i][1]);
        time_build(source, games[i][1], NULL, i == 1 ? time_nitroarc(source) : (packer){});
        if (i + 1 < CEL_COUNT_OF(games))
            continue;
        bench_row("extract", games[i][1], seconds, "the same with -j 1",
                  bench_command("rm -rf p", "%s extract %s -o p -j 1", celkit, source).wall);
        time_cores("check", games[i][1], cel_format(&test_arena, "check %s", source));
        time_cores("build --reencode", games[i][1], "build p -o built --reencode");
    }
}

static cel_status pair(void *source, cel_arena *arena, cel_error *error) {
    cel_pairing pairing;
    return cel_pair(source, NULL, arena, &pairing, error);
}

/* How generated figures are laid out. The letters are those of test_figure_file. */
typedef struct layout {
    const char *name, *letters;
    bool by_kind, as_folder;
} layout;

static void make_figures(const layout *layout, size_t count) {
    size_t kinds = strlen(layout->letters), each = count / kinds;
    cel_arena arena = {};
    cel_narc narc = {.member_count = count,
                     .members = cel_alloc(&arena, count, sizeof *narc.members)};
    bench_shell("rm -rf figures%s", layout->as_folder ? "; mkdir figures" : "");
    for (size_t i = 0; i < count; i++) {
        char letter = layout->letters[layout->by_kind ? i / each : i % kinds];
        unsigned id = (unsigned)(layout->by_kind ? i % each : i / kinds);
        cel_bytes file = narc.members[i].data = test_figure_file(letter, id, &arena);
        if (layout->as_folder)
            assert_ok(
                cel_file_write(cel_format(&arena, "figures/unit_%x_idle.%c", id * 40503u, letter),
                               file, &test_error));
    }
    cel_bytes file;
    if (!layout->as_folder) {
        assert_ok(cel_narc_write(&narc, &arena, &file, &test_error));
        assert_ok(cel_file_write("figures", file, &test_error));
    }
    cel_arena_free(&arena);
}

static double time_pairing(const layout *layout, size_t count) {
    make_figures(layout, count);
    cel_arena arena = {};
    cel_source source;
    assert_ok(cel_source_open("figures", NULL, &arena, &source, &test_error));
    double seconds = bench_call(pair, &source).cpu;
    cel_source_close(&source);
    cel_arena_free(&arena);
    return seconds;
}

int main(void) {
    static const layout layouts[] = {{"an archive, set by set", "GPEA", false, false},
                                     {"an archive, sorted by kind", "GPEST", true, false},
                                     {"a folder, with names", "GPEA", false, true}};
    celkit = bench_setting("CELKIT");
    bench_enter_scratch();
    time_roms();
    time_many_edits();
    if (bench_setting("CELKIT_DATA"))
        time_games(bench_setting("CELKIT_DATA"));
    for (size_t i = 0; i < CEL_COUNT_OF(layouts); i++)
        bench_row(
            "cel_pair, CPU time", cel_format(&test_arena, "50,000 members of %s", layouts[i].name),
            time_pairing(&layouts[i], 50000), "5,000 members", time_pairing(&layouts[i], 5000));
    make_rom_apart("game.nds", 240, 51);
    bench_row("cel_source_open", "51 MB ROM, 240 sprites", bench_call(walk, "game.nds").wall,
              "reading the file", bench_call(read_whole, "game.nds").wall);
    return 0;
}
