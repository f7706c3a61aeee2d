/* Times are CPU times. The peer is NITROGFX; without it, the floor is copying the input. */
#include "support/bench.h"
#include "support/textures.h"

#include <celkit/file.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    HUGE_TILES = 38400
};

static const char *celkit, *nitrogfx;

static void time_run(const char *input, const char *output, const char *flags, const char *size) {
    const char *clear = cel_format(&test_arena, "rm -f %s", output);
    bench_time theirs = nitrogfx
                            ? bench_command(clear, "%s %s %s %s", nitrogfx, input, output, flags)
                            : bench_command(clear, "cp %s %s", input, output);
    bench_time ours = bench_command(clear, "%s nitrogfx %s %s %s", celkit, input, output, flags);
    bench_row(cel_format(&test_arena, "nitrogfx, %s to %s%s", strchr(input, '.') + 1,
                         strchr(output, '.') + 1, strstr(flags, "-cell") ? " with -cell" : ""),
              size, ours.cpu, nitrogfx ? "nitrogfx" : "cp", theirs.cpu);
}

static void time_tiles(int tiles, int width) {
    const char *size = cel_format(&test_arena, "%d tiles", tiles);
    cel_file_write("a.4bpp", test_texture_bytes(TEXTURE_TILES, 32 * (size_t)tiles, 0), NULL);
    bench_shell("%s nitrogfx a.4bpp a.png -width %d -palette a.gbapal", celkit, width);
    time_run("a.png", "a.NCGR", "", size);
    time_run("a.png", "a.NCGR.lz", "", size);
    time_run("a.NCGR", "b.png", "", size);
}

/* The rarer conversions, from the tiles that time_tiles has made. */
static void time_raw(int tiles) {
    const char *size = cel_format(&test_arena, "%d KiB", tiles / 32);
    bench_shell("cp a.4bpp a.1bpp && cp a.4bpp a.8bpp");
    time_run("a.1bpp", "b.png", "-width 32", size);
    time_run("b.png", "b.1bpp", "", size);
    time_run("a.8bpp", "b.png", "-width 32 -palette a.gbapal", size);
    time_run("b.png", "b.8bpp", "", size);
    time_run("b.png", "b.NCLR", "", size);
    if (nitrogfx) {
        bench_shell("%s a.8bpp b.png -width 32", nitrogfx);
        time_run("b.png", "b.8bpp", "", cel_format(&test_arena, "%s, grey and filtered", size));
    }
    time_run("a.4bpp", "a.4bpp.rl", "", size);
    time_run("a.NCGR.lz", "b.NCGR", "", size);
}

static FILE *new_json(void) {
    FILE *text = fopen("a.json", "w");
    if (!text) {
        perror("a.json");
        exit(1);
    }
    return text;
}

/* Writes `head`, a list of `count` numbers from 1 to `most`, and `tail`. */
static void write_numbers(const char *head, int count, int most, const char *tail) {
    FILE *text = new_json();
    for (int i = 0; i < count; i++)
        fprintf(text, "%s%d", i ? ", " : head, 1 + i * 7 % most);
    fputs(tail, text);
    fclose(text);
}

static void time_font_and_screen(void) {
    write_numbers("{\"maxGlyphWidth\": 16, \"maxGlyphHeight\": 16, \"glyphWidths\": [", 512, 16,
                  "]}");
    bench_shell("head -c 16384 a.4bpp >a.1bpp && %s nitrogfx a.1bpp a.png -width 32 && "
                "%s nitrogfx a.png a.NFGR -metadata a.json",
                celkit, celkit);
    time_run("a.NFGR", "b.png", "-metadata b.json", "512 glyphs");
    time_run("b.png", "b.NFGR", "-metadata b.json", "512 glyphs");
    write_numbers("{\"width\": 32, \"height\": 24, \"tilesets\": [{\"firstgid\": 1}], \"layers\": "
                  "[{\"data\": [",
                  32 * 24, 500, "]}]}");
    time_run("a.json", "a.NSCR", "", "32 x 24 tiles");
}

/* Each cell is a row of four OBJs with four tiles each, which time_tiles has made. */
static void time_cells(int cells) {
    FILE *text = new_json();
    fputs("{\"mappingType\": 2, \"cells\": [{\"OAM\": [", text);
    for (int i = 0; i < 4 * cells; i++) {
        if (i > 0)
            fputs(i % 4 ? "," : "]}, {\"OAM\": [", text);
        fprintf(text,
                "{\"Attr0\": {\"Colours\": 16}, \"Attr1\": {\"XCoordinate\": %d, \"Size\": 1},"
                "\"Attr2\": {\"CharName\": %d}}",
                i % 4 * 16, i);
    }
    fputs("]}]}", text);
    fclose(text);
    bench_shell("%s nitrogfx a.json a.NCER", celkit);
    const char *size = cel_format(&test_arena, "%d OBJs", 4 * cells);
    time_run("a.NCER", "b.json", "", size);
    time_run("b.json", "b.NCER", "", size);
    time_run("a.NCGR", "b.png", "-cell a.NCER", size);
    time_run("b.png", "b.NCGR", "-cell a.NCER", size);
}

/* Each sequence has four frames of its own. */
static void time_animation(int sequences) {
    FILE *text = new_json();
    fputs("{\"sequences\": [", text);
    for (int i = 0; i < sequences; i++) {
        fprintf(text, "%s{\"animationType\": 1, \"playbackMode\": 2, \"frameData\": [",
                i ? "," : "");
        for (int j = 0; j < 4; j++)
            fprintf(text, "{\"frameDelay\": 4, \"resultId\": %d}%s", 4 * i + j, j < 3 ? "," : "]}");
    }
    fputs("], \"animationResults\": [", text);
    for (int i = 0; i < 4 * sequences; i++)
        fprintf(text, "%s{\"index\": %d}", i ? "," : "", i);
    fputs("]}", text);
    fclose(text);
    bench_shell("%s nitrogfx a.json a.NANR", celkit);
    const char *size = cel_format(&test_arena, "%d frames", 4 * sequences);
    time_run("a.NANR", "b.json", "", size);
    time_run("b.json", "b.NANR", "", size);
}

static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

/* Runs once, as that takes seconds. */
static double time_build(const char *command) {
    bench_shell("find build/res -type f -delete");
    double start = children_seconds();
    bench_shell("cd build && %s <jobs.txt", command);
    return children_seconds() - start;
}

static void time_builds(const char *data) {
    const char *input = "pokeplatinum, 7185 runs";
    bench_shell("tar xf %s/nitrogfx/pokeplatinum.tar.xz", data);
    double batch = time_build(cel_format(&test_arena, "%s nitrogfx --batch -", celkit));
    double single = time_build(cel_format(&test_arena, "xargs -L 1 %s nitrogfx", celkit));
    double theirs =
        nitrogfx ? time_build(cel_format(&test_arena, "xargs -L 1 %s", nitrogfx)) : single;
    bench_row("nitrogfx --batch", input, batch, nitrogfx ? "nitrogfx" : "single runs", theirs);
    if (nitrogfx)
        bench_row("nitrogfx, single runs", input, single, "nitrogfx", theirs);
    if (chdir("build") != 0)
        exit(1);
    const char *clear = "find res -type f -delete";
    bench_row("nitrogfx --batch -j 2, wall time", input,
              bench_command(clear, "%s nitrogfx --batch jobs.txt -j 2", celkit).wall, "-j 1",
              bench_command(clear, "%s nitrogfx --batch jobs.txt -j 1", celkit).wall);
}

int main(void) {
    celkit = bench_setting("CELKIT");
    nitrogfx = bench_setting("NITROGFX");
    if (!celkit)
        return 1;
    bench_enter_scratch();
    cel_file_write("a.gbapal", test_texture_bytes(TEXTURE_SPARSE, 512, 0), NULL);
    bench_shell("%s nitrogfx a.gbapal a.pal", celkit);
    time_run("a.pal", "a.NCLR", "", "256 colours");
    time_run("a.NCLR", "b.pal", "", "256 colours");
    static const int scales[] = {1, 24, 240};
    for (size_t i = 0; i < CEL_COUNT_OF(scales); i++) {
        time_tiles(16 * scales[i], 1);
        time_cells(scales[i]);
        time_animation(scales[i]);
    }
    time_tiles(HUGE_TILES, 32);
    time_raw(HUGE_TILES);
    time_font_and_screen();
    if (bench_setting("CELKIT_DATA"))
        time_builds(bench_setting("CELKIT_DATA"));
    return 0;
}
