/* frame SNAPSHOT COUNT: draws the snapshot COUNT times, and prints the nanoseconds for a frame. */
#include "base/util.h"

#include <celkit/engine.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    BATCH = 10
};

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

int main(int argc, char **argv) {
    if (argc == 1)
        return 0; /* the table takes its rows from bench/video.c */
    long count = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (count < 1) {
        fprintf(stderr, "usage: frame SNAPSHOT COUNT\n");
        return 2;
    }
    cel_arena arena = {};
    cel_engine *engine;
    cel_error error;
    char text[CEL_ERROR_TEXT_SIZE];
    if (cel_snapshot_read(argv[1], &arena, &engine, &error) != CEL_OK) {
        fprintf(stderr, "%s\n", cel_error_text(&error, text));
        return 1;
    }
    static cel_rgba pixels[CEL_DISPLAY_PIXELS];
    double best = 1e18;
    for (long done = 0; done < count; done += BATCH) {
        long frames = CEL_MIN(BATCH, count - done);
        double start = nanoseconds();
        for (long i = 0; i < frames; i++)
            cel_engine_draw_frame(engine, pixels);
        double each = (nanoseconds() - start) / (double)frames;
        best = CEL_MIN(best, each);
    }
    printf("nanoseconds of CPU time for a frame, in the fastest batch of %d:\n%.0f\n", BATCH, best);
    cel_arena_free(&arena);
    return 0;
}
