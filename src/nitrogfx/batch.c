/* Runs the lines of a batch, wave after wave. */
#include "nitrogfx/nitrogfx.h"
#include "nitrogfx/plan.h"
#include "os/parallel.h"

#include <stdlib.h>

static int compare_waves(const void *a, const void *b) {
    const cel_gfx_line *left = *(cel_gfx_line *const *)a, *right = *(cel_gfx_line *const *)b;
    if (left->wave != right->wave)
        return CEL_COMPARE(left->wave, right->wave);
    return CEL_COMPARE(left, right);
}

static cel_status keep(cel_arena *arena, const char *text, const char **copy, cel_error *error) {
    if (text)
        CEL_NEED(*copy = cel_copy_string(arena, text), error);
    return CEL_OK;
}

static cel_status run_line(void *context, size_t index, cel_worker *worker, cel_error *error) {
    cel_gfx_line *next = ((cel_gfx_line **)context)[index];
    for (size_t i = 0; i < next->sources.count && !next->failure; i++) {
        if (!next->sources.items[i]->failure)
            continue;
        next->failure = cel_format(&worker->kept, "not run, as it needs the output of line %zu",
                                   next->sources.items[i]->number);
        CEL_NEED(next->failure, error);
    }
    if (next->failure)
        return CEL_OK;
    cel_gfx_job *job = &next->job;
    job->arena = &worker->scratch;
    cel_error problem;
    if (cel_gfx_execute(job, &problem) != CEL_OK)
        return cel_gfx_fail_line(next, &worker->kept, &problem, error);
    CEL_TRY(keep(&worker->kept, job->warning, &next->warning, error));
    return keep(&worker->kept, (const char *)job->advice.data, &next->advice, error);
}

static cel_status run_waves(cel_gfx_lines lines, const cel_parallel *how, cel_error *error) {
    cel_gfx_line **order;
    CEL_NEW_RAW(how->arena, order, lines.count, error);
    for (size_t i = 0; i < lines.count; i++)
        order[i] = &lines.items[i];
    qsort(order, lines.count, sizeof(cel_gfx_line *), compare_waves);
    for (size_t first = 0, end = 0; first < lines.count; first = end) {
        while (end < lines.count && order[end]->wave == order[first]->wave)
            end++;
        CEL_TRY(cel_parallel_run(how, end - first, run_line, order + first, error));
    }
    return CEL_OK;
}

cel_status cel_gfx_batch(const char *name, cel_bytes text, unsigned threads,
                         const cel_gfx_console *console, cel_arena *arena, cel_error *error) {
    const cel_reporter *reporter = console->reporter;
    cel_gfx_lines lines;
    CEL_TRY(cel_gfx_plan(text, arena, &lines, error));
    CEL_TRY(run_waves(lines, &(cel_parallel){threads, arena, reporter, "Converting"}, error));
    size_t failures = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const cel_gfx_line *done = &lines.items[i];
        if (done->advice)
            console->print(done->advice);
        if (done->warning)
            cel_report(reporter, CEL_LEVEL_WARNING, "%s: line %zu: %s: %s", name, done->number,
                       done->job.input.text, done->warning);
        if (done->failure)
            cel_report(reporter, CEL_LEVEL_ERROR, "%s: line %zu: %s", name, done->number,
                       done->failure);
        failures += done->failure != NULL;
    }
    if (failures == 0)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_CORRUPT, "%zu of %zu line%s failed", failures, lines.count,
                    cel_plural(lines.count));
}
