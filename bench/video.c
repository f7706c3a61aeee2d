/* Frames of the 2D engine, beside the program in MELONDS_FRAME, which takes SNAPSHOT COUNT. */
#include "os/folder.h"
#include "support/bench.h"
#include "support/snapshot.h"
#include "video/engine.h"

#include <celkit/file.h>
#include <celkit/machine.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    FAMILY_SIZE = 8,
    PEER_FRAMES = 100,
};

static cel_arena arena;
static cel_error error;
static cel_rgba pixels[2][CEL_DISPLAY_PIXELS];

static void check(cel_status status) {
    char text[CEL_ERROR_TEXT_SIZE];
    if (status == CEL_OK)
        return;
    fprintf(stderr, "%s\n", cel_error_text(&error, text));
    exit(1);
}

#define JOB(name)                                                                                  \
    static cel_status name(void *context, cel_arena *, [[maybe_unused]] cel_error *failure)

JOB(whole_frame) {
    cel_engine_draw_frame(context, pixels[0]);
    return CEL_OK;
}

JOB(baseline_frame) {
    cel_engine_draw_frame_with(&cel_kernels_baseline, context, pixels[0]);
    return CEL_OK;
}

JOB(frame_by_lines) {
    for (unsigned y = 0; y < CEL_DISPLAY_HEIGHT; y++)
        cel_engine_draw_line(context, y, pixels[0] + y * CEL_DISPLAY_WIDTH);
    return CEL_OK;
}

JOB(machine_frame) {
    cel_machine *machine = context;
    static uint32_t shadow[256];
    memcpy(shadow, machine->main.oam, sizeof shadow);
    cel_machine_vblank(machine);
    CEL_TRY(cel_machine_clean(machine, shadow, sizeof shadow, failure));
    cel_machine_dma(machine, shadow, 0x07000000, 0x84000100);
    cel_machine_draw_frame(machine, pixels[0], NULL);
    return CEL_OK;
}

JOB(copy_frame) {
    memcpy(pixels[0], context, sizeof pixels[0]);
    return CEL_OK;
}

static const char *other_name(void) {
    return bench_setting("MELONDS_FRAME") ? "melonDS" : "memcpy of the frame";
}

static double other_seconds(const char *folder) {
    const char *peer = bench_setting("MELONDS_FRAME");
    if (!peer)
        return bench_call(copy_frame, pixels[1]).cpu;
    bench_shell("'%s' '%s' %d | tail -n 1 >nanoseconds", peer, folder, PEER_FRAMES);
    cel_bytes text;
    check(cel_file_read("nanoseconds", &arena, &text, &error));
    return strtod((const char *)text.data, NULL) * 1e-9;
}

static cel_engine *load(const char *folder) {
    cel_engine *engine;
    check(cel_snapshot_read(folder, &arena, &engine, &error));
    return engine;
}

static void scene_row(const char *job, bench_function *run, const char *frames, const char *name) {
    const char *folder = cel_format(&arena, "%s/%s", frames, name);
    bench_row(job, name, bench_call(run, load(folder)).cpu, other_name(), other_seconds(folder));
}

/* The member with the worst ratio stands for its family. */
static void family_row(const char *frames, const char *family) {
    double ours = 0, theirs = 1;
    for (int i = 0; i < FAMILY_SIZE; i++) {
        const char *folder = cel_format(&arena, "%s/%s-%d", frames, family, i);
        double own = bench_call(whole_frame, load(folder)).cpu, other = other_seconds(folder);
        if (own / other > ours / theirs) {
            ours = own;
            theirs = other;
        }
    }
    bench_row("frame", cel_format(&arena, "%s, worst of %d", family, FAMILY_SIZE), ours,
              other_name(), theirs);
}

static void machine_row(const char *frames, const char *name) {
    const char *folder = cel_format(&arena, "%s/%s", frames, name);
    cel_machine *machine;
    check(cel_machine_create(&arena, &machine, &error));
    machine->main = *load(folder);
    bench_row("frame with OAM DMA and hazard checks", name, bench_call(machine_frame, machine).cpu,
              other_name(), other_seconds(folder));
}

static void generate_family(const char *family) {
    static cel_engine engine;
    uint64_t seed = 1;
    test_engine_fill(&seed, &engine);
    for (int i = 0; i < FAMILY_SIZE; i++) {
        test_engine_arrange(&seed, &engine);
        check(test_snapshot_write(&engine, cel_format(&arena, "%s-%d", family, i), &error));
    }
}

int main(void) {
    static const char *const scenes[] = {"bench-typical", "bench-affine", "bench-full",
                                         "bench-worst"};
    const char *data = bench_setting("CELKIT_DATA");
    const char *frames = cel_format(&arena, "%s/frames", data ? data : "");
    bench_enter_scratch();
    if (data && cel_path_kind_of(frames) == CEL_PATH_FOLDER) {
        for (size_t i = 0; i < CEL_COUNT_OF(scenes); i++)
            scene_row("frame", whole_frame, frames, scenes[i]);
        family_row(frames, "bg");
        family_row(frames, "mixed");
        scene_row("frame without AVX2", baseline_frame, frames, scenes[0]);
        scene_row("frame without AVX2", baseline_frame, frames, scenes[1]);
        scene_row("frame, a line at a time", frame_by_lines, frames, scenes[0]);
        scene_row("frame, a line at a time", frame_by_lines, frames, scenes[1]);
        machine_row(frames, scenes[0]);
    }
    generate_family("generated");
    family_row(".", "generated");
    cel_arena_free(&arena);
    return 0;
}
