#include "support/bench.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    FEWEST_RUNS = 3,
    LINE_SIZE = 8192,
};
constexpr double seconds_for_each = 0.15;
constexpr double shortest_batch = 0.001;

static double clock_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

[[noreturn]] static void give_up(const char *what) {
    fprintf(stderr, "benchmark failed: %s\n", what);
    exit(1);
}

static void keep_best(bench_time *best, bench_time run) {
    best->wall = CEL_MIN(best->wall, run.wall);
    best->cpu = CEL_MIN(best->cpu, run.cpu);
    best->peak_kib = CEL_MAX(best->peak_kib, run.peak_kib);
}

bench_time bench_call(bench_function *run, void *context) {
    bench_time best = {1e9, 1e9, 0};
    double end = clock_seconds(CLOCK_MONOTONIC) + seconds_for_each;
    cel_error error;
    char text[CEL_ERROR_TEXT_SIZE];
    for (int runs = 0, batch = 1; runs < FEWEST_RUNS || clock_seconds(CLOCK_MONOTONIC) < end;
         runs++) {
        double cpu = clock_seconds(CLOCK_PROCESS_CPUTIME_ID), wall = clock_seconds(CLOCK_MONOTONIC);
        for (int i = 0; i < batch; i++) {
            cel_arena arena = {};
            if (run(context, &arena, &error) != CEL_OK)
                give_up(cel_error_text(&error, text));
            cel_arena_free(&arena);
        }
        wall = clock_seconds(CLOCK_MONOTONIC) - wall;
        cpu = clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu;
        keep_best(&best, (bench_time){wall / batch, cpu / batch, 0});
        if (wall < shortest_batch)
            batch *= 2;
    }
    return best;
}

static bench_time run_once(char **words, const char *line) {
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);
    double start = clock_seconds(CLOCK_MONOTONIC);
    pid_t child;
    int status;
    struct rusage usage;
    if (!words[0] || posix_spawnp(&child, words[0], &quiet, NULL, words, environ) != 0 ||
        wait4(child, &status, 0, &usage) < 0 || status != 0)
        give_up(line);
    double wall = clock_seconds(CLOCK_MONOTONIC) - start;
    posix_spawn_file_actions_destroy(&quiet);
    double cpu = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                 (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
    return (bench_time){wall, cpu, usage.ru_maxrss};
}

bench_time bench_command(const char *prepare, const char *format, ...) {
    char line[LINE_SIZE], split[LINE_SIZE], *words[LINE_SIZE / 2 + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    memcpy(split, line, sizeof split);
    size_t count = 0;
    while ((words[count] = strtok(count ? NULL : split, " ")))
        count++;
    bench_time best = {1e9, 1e9, 0};
    double end = clock_seconds(CLOCK_MONOTONIC) + seconds_for_each;
    for (int runs = 0; runs < FEWEST_RUNS || clock_seconds(CLOCK_MONOTONIC) < end; runs++) {
        if (prepare)
            bench_shell("%s", prepare);
        keep_best(&best, run_once(words, line));
    }
    return best;
}

void bench_shell(const char *format, ...) {
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (system(line) != 0)
        give_up(line);
}

const char *bench_setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static char scratch[4096];

static void remove_scratch(void) {
    char line[sizeof scratch * 2 + 64];
    snprintf(line, sizeof line, "chmod -R u+w '%s'; rm -rf '%s'", scratch, scratch);
    if (system(line) != 0)
        fprintf(stderr, "could not remove %s\n", scratch);
}

void bench_enter_scratch(void) {
    const char *parent = bench_setting("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/celkit-bench-XXXXXX", parent ? parent : "/tmp");
    if (!mkdtemp(scratch) || chdir(scratch) != 0)
        give_up(scratch);
    atexit(remove_scratch);
}

void bench_row(const char *job, const char *input, double ours, const char *other, double theirs) {
    printf("%s\t%s\t%g\t%s\t%g\n", job, input, ours, other, theirs);
    fflush(stdout);
}
