/* Stages, and the runtime's own work in a frame. The ARM9's figures come from console.cycles. */
#include "base/writer.h"
#include "support/bench.h"
#include "support/figure_loader.h"

#include <celkit/file.h>
#include <celkit/machine.h>
#include <celkit/stage.h>

#include <stdio.h>
#include <stdlib.h>

static cel_arena kept;

static void require(cel_status status) {
    if (status != CEL_OK) {
        fprintf(stderr, "setting up failed: %s\n", cel_status_text(status));
        exit(1);
    }
}

typedef struct scene {
    cel_bytes text;
    cel_stage_options options;
    cel_movie movie;
} scene;

/* Eight animated figures that wander over both screens, in front of backgrounds. */
static cel_bytes write_stage(int frames) {
    static const char background[] =
        "{\"background\": {\"screen\": \"S\", \"tiles\": \"T\", \"palette\": \"P\"}}";
    cel_writer text = cel_writer_in(&kept);
    cel_put_format(
        &text,
        "{\"format\": 1, \"frames\": %d, \"main\": %s, \"sub\": %s, \"assets\": {\"a\": "
        "{\"cells\": \"E\", \"tiles\": \"G\", \"palette\": \"P\", \"animation\": \"A\"}}, "
        "\"commands\": [",
        frames, background, background);
    for (int i = 0; i < 8; i++) {
        cel_put_format(&text,
                       "%s{\"at\": 0, \"do\": \"spawn\", \"name\": \"%d\", \"asset\": \"a\", "
                       "\"engine\": \"%s\", \"x\": %d, \"y\": %d}",
                       i ? "," : "", i, i % 2 ? "sub" : "main", 240 - i * 30, 20 + i * 20);
        for (int at = 0; at < frames; at += 30)
            cel_put_format(&text,
                           ",{\"at\": %d, \"do\": \"move\", \"name\": \"%d\", \"x\": %d, \"y\": "
                           "%d, \"over\": %d}",
                           at, i, (at * 7 + i * 53) % 256, (at * 3 + i * 71) % 192, 30);
    }
    cel_put_text(&text, "]}");
    cel_bytes result;
    require(cel_writer_finish(&text, &result, NULL));
    return result;
}

static cel_status play(void *context, cel_arena *arena, cel_error *error) {
    const scene *s = context;
    return cel_stage_play(s->text, &s->options, arena, &(cel_stage_result){}, error);
}

static cel_status write_movie(void *context, cel_arena *arena, cel_error *error) {
    const scene *s = context;
    return cel_movie_write(&s->movie, s->options.format, NULL, arena, &(cel_bytes){}, error);
}

static void time_stage(int frames) {
    scene s = {write_stage(frames), {.load = test_figure_loader}};
    cel_arena arena = {};
    cel_stage_result result;
    require(cel_stage_play(s.text, &s.options, &arena, &result, NULL));
    require(cel_apng_read(result.movie, &arena, &s.movie, NULL));
    require(cel_file_write("stage.json", s.text, NULL));
    const char *input = cel_format(&kept, "%d frame%s", frames, cel_plural((size_t)frames));
    const char *floor_name = "writing the finished frames", *celkit = bench_setting("CELKIT");
    for (int gif = 0; gif < 2; gif++) {
        s.options.format = gif ? CEL_MOVIE_GIF : CEL_MOVIE_APNG;
        double least = bench_call(write_movie, &s).cpu;
        bench_row(gif ? "cel_stage_play, GIF" : "cel_stage_play, APNG", input,
                  bench_call(play, &s).cpu, floor_name, least);
        if (celkit)
            bench_row(
                gif ? "play to GIF" : "play to APNG", input,
                bench_command(NULL, "%s play stage.json -o out.%s", celkit, gif ? "gif" : "png")
                    .cpu,
                floor_name, least);
    }
    cel_arena_free(&arena);
}

static void time_cores(const char *celkit, const char *job, const char *output) {
    bench_row(job, "300 frames",
              bench_command(NULL, "%s play stage.json -o %s", celkit, output).wall,
              "the same with -j 1",
              bench_command(NULL, "%s play stage.json -o %s -j 1", celkit, output).wall);
}

typedef struct crowd {
    cel_machine *machine;
    cel_runtime *runtime;
    cel_sprite sprites[CEL_MOST_SLOTS];
    int count, frame;
} crowd;

/* At most 32 of them, which take 128 entries, are on screen. */
static cel_status run_frame(void *context, cel_arena *, cel_error *) {
    crowd *c = context;
    c->frame++;
    cel_runtime_tick(c->runtime, 1);
    for (int i = 0; i < c->count; i++)
        CEL_TRY(cel_sprite_move(c->runtime, c->sprites[i], 20 + (i * 7 + c->frame) % 200,
                                30 + i % 32 * 4 + i / 32 * 200));
    CEL_TRY(cel_runtime_commit(c->runtime));
    cel_machine_vblank(c->machine);
    cel_runtime_vblank(c->runtime);
    return CEL_OK;
}

static cel_status send_oam(void *context, cel_arena *, cel_error *) {
    const crowd *c = context;
    cel_port port = cel_port_host(c->machine);
    cel_machine_vblank(c->machine);
    return cel_load_main_oam(&port, cel_runtime_shadow(c->runtime, CEL_ENGINE_MAIN), 0, 1024);
}

static void time_crowd(int count) {
    static crowd c;
    cel_cache cache = {test_figure_loader, NULL, &kept};
    cel_art *art;
    require(cel_machine_create(&kept, &c.machine, NULL));
    cel_runtime_options options = {cel_port_host(c.machine), .slot_count = (unsigned)count};
    require(cel_runtime_create(&options, &kept, &c.runtime, NULL));
    require(
        cel_cache_art(&cache, c.runtime, &(cel_art_keys){{"E"}, {"G"}, {"P"}, {"A"}}, &art, NULL));
    for (c.count = 0; c.count < count; c.count++)
        require(cel_sprite_create(c.runtime, art, 0, 0, 0, &c.sprites[c.count]));
    double ours = bench_call(run_frame, &c).cpu;
    bench_row("a runtime frame on the host", cel_format(&kept, "%d sprites of 4 OBJs", count), ours,
              "the model's DMA of one OAM", bench_call(send_oam, &c).cpu);
}

int main(void) {
    bench_enter_scratch();
    for (char name[] = "EGPAST", *letter = name; *letter; letter++) {
        cel_bytes file;
        require(test_figure_loader(NULL, (char[]){*letter, 0}, &kept, &file, NULL));
        require(cel_file_write((char[]){*letter, 0}, file, NULL));
    }
    time_stage(1);
    time_stage(30);
    time_stage(300);
    if (bench_setting("CELKIT")) {
        time_cores(bench_setting("CELKIT"), "play to APNG", "out.png");
        time_cores(bench_setting("CELKIT"), "play to GIF", "out.gif");
    }
    time_crowd(3);
    time_crowd(32);
    time_crowd(320);
    cel_arena_free(&kept);
    return 0;
}
