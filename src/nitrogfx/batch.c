/*
 * Lines run in waves. A line goes into the wave after the last one that writes a file of its own,
 * or reads a file that it writes.
 */
#include "base/table.h"
#include "nitrogfx/job.h"
#include "nitrogfx/nitrogfx.h"
#include "os/parallel.h"

#include <stdlib.h>

typedef struct line {
    size_t number;
    cel_gfx_job job;
    cel_name_list read, written;
    uint32_t wave;
    CEL_LIST(const struct line *) sources; /* the lines that write what it reads */
    const char *failure, *warning, *advice;
} line;

typedef struct file_use {
    const line *writer;
    uint32_t read_from, write_from; /* the first waves that may do so */
} file_use;

typedef struct batch {
    cel_arena *arena;
    CEL_LIST(line) lines;
    cel_table written_names;
    cel_table folders, files; /* positions in the two lists below */
    cel_name_list real_folders;
    CEL_LIST(file_use) uses;
    line **order, **wave;
} batch;

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r';
}

/* Splits a line in place. Quotes keep blanks in a word, and # starts a comment. */
static cel_status split(char *text, cel_arena *arena, cel_name_list *words, cel_error *error) {
    words->count = 0;
    for (;;) {
        while (is_blank(*text))
            text++;
        if (!*text || *text == '#')
            return CEL_OK;
        char *end = text, quote = 0;
        CEL_PUSH(arena, *words, text, error);
        for (; *text && (quote || !is_blank(*text)); text++) {
            if (quote ? *text == quote : *text == '"' || *text == '\'')
                quote ^= *text;
            else
                *end++ = *text;
        }
        if (quote)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "the quote %c is not closed", quote);
        text += *text != 0;
        *end = 0;
    }
}

static cel_status note_failure(line *failed, cel_arena *arena, const cel_error *problem,
                               cel_error *error) {
    char text[CEL_ERROR_TEXT_SIZE];
    failed->failure = cel_format(arena, "%s", cel_error_text(problem, text));
    CEL_NEED(failed->failure, error);
    return CEL_OK;
}

static cel_status parse_line(batch *all, char *text, size_t number, cel_name_list *words,
                             cel_error *error) {
    line next = {.number = number};
    cel_error problem;
    cel_status status = split(text, all->arena, words, &problem);
    if (status == CEL_OK && words->count == 0)
        return CEL_OK;
    if (status == CEL_OK)
        status = cel_gfx_parse(words->items, words->count, all->arena, &next.job, &problem);
    if (status == CEL_OK) {
        CEL_TRY(cel_gfx_list_files(&next.job, &next.read, &next.written, error));
    } else {
        CEL_TRY(note_failure(&next, all->arena, &problem, error));
        /* Later lines must not go on with an output that an earlier build left. */
        if (words->count > 1 && next.job.output.text)
            CEL_PUSH(all->arena, next.written, next.job.output.text, error);
    }
    for (size_t i = 0; i < next.written.count; i++) {
        const char *name = cel_path_key(all->arena, cel_path_name(next.written.items[i]));
        CEL_NEED(name, error);
        CEL_TRY(cel_table_set(&all->written_names, name, 0, all->arena, error));
    }
    CEL_PUSH(all->arena, all->lines, next, error);
    return CEL_OK;
}

static cel_status parse_lines(batch *all, cel_bytes text, cel_error *error) {
    text = cel_skip_bom(text);
    if (text.size > 0 && memchr(text.data, 0, text.size))
        return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                        "expected text, found UTF-16 or binary data; save it as UTF-8");
    char *rest = cel_copy_text(all->arena, (const char *)text.data, text.size);
    CEL_NEED(rest, error);
    cel_name_list words = {0};
    for (size_t number = 1; *rest; number++) {
        char *start = rest;
        rest += strcspn(rest, "\n");
        if (*rest)
            *rest++ = 0;
        CEL_TRY(parse_line(all, start, number, &words, error));
    }
    return CEL_OK;
}

/* Different spellings of a path, and links to its folder, lead to one entry. */
static cel_status find_use(batch *all, const char *path, file_use **use, cel_error *error) {
    const char *folder = cel_path_folder(all->arena, path);
    CEL_NEED(folder, error);
    uint32_t at = cel_table_get(&all->folders, folder);
    if (at == CEL_TABLE_ABSENT) {
        const char *real;
        cel_status status = cel_path_real(folder, all->arena, &real, error);
        CEL_NEED(status != CEL_ERROR_MEMORY, error);
        at = (uint32_t)all->real_folders.count;
        CEL_PUSH(all->arena, all->real_folders, status == CEL_OK ? real : folder, error);
        CEL_TRY(cel_table_set(&all->folders, folder, at, all->arena, error));
    }
    const char *key = cel_path_join(all->arena, all->real_folders.items[at], cel_path_name(path));
    CEL_NEED(key && (key = cel_path_key(all->arena, key)), error);
    at = cel_table_get(&all->files, key);
    if (at == CEL_TABLE_ABSENT) {
        at = (uint32_t)all->uses.count;
        CEL_PUSH(all->arena, all->uses, (file_use){0}, error);
        CEL_TRY(cel_table_set(&all->files, key, at, all->arena, error));
    }
    *use = &all->uses.items[at];
    return CEL_OK;
}

/* Runs twice for each line: to find its wave, and then to enter that for later lines. */
static cel_status visit_files(batch *all, line *next, bool entering, cel_error *error) {
    file_use *use;
    for (size_t i = 0; i < next->read.count; i++) {
        const char *name = cel_path_key(all->arena, cel_path_name(next->read.items[i]));
        CEL_NEED(name, error);
        if (!cel_table_has(&all->written_names, name))
            continue;
        CEL_TRY(find_use(all, next->read.items[i], &use, error));
        next->wave = CEL_MAX(next->wave, use->read_from);
        if (entering)
            use->write_from = CEL_MAX(use->write_from, next->wave + 1);
        else if (use->writer)
            CEL_PUSH(all->arena, next->sources, use->writer, error);
    }
    for (size_t i = 0; i < next->written.count; i++) {
        CEL_TRY(find_use(all, next->written.items[i], &use, error));
        if (entering)
            *use = (file_use){next, next->wave + 1, next->wave + 1};
        else
            next->wave = CEL_MAX(next->wave, use->write_from);
    }
    return CEL_OK;
}

static int compare_waves(const void *a, const void *b) {
    const line *left = *(line *const *)a, *right = *(line *const *)b;
    if (left->wave != right->wave)
        return left->wave < right->wave ? -1 : 1;
    return (left > right) - (left < right);
}

static cel_status keep(cel_arena *arena, const char *text, const char **copy, cel_error *error) {
    if (text)
        CEL_NEED(*copy = cel_copy_text(arena, text, strlen(text)), error);
    return CEL_OK;
}

static cel_status run_line(void *context, size_t index, cel_worker *worker, cel_error *error) {
    line *next = ((batch *)context)->wave[index];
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
        return note_failure(next, &worker->kept, &problem, error);
    CEL_TRY(keep(&worker->kept, job->warning, &next->warning, error));
    return keep(&worker->kept, (const char *)job->advice.data, &next->advice, error);
}

static cel_status run_waves(batch *all, const cel_parallel *how, cel_error *error) {
    size_t count = all->lines.count;
    CEL_NEW_RAW(all->arena, all->order, count, error);
    for (size_t i = 0; i < count; i++) {
        all->order[i] = &all->lines.items[i];
        CEL_TRY(visit_files(all, all->order[i], false, error));
        CEL_TRY(visit_files(all, all->order[i], true, error));
    }
    qsort(all->order, count, sizeof(line *), compare_waves);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && all->order[end]->wave == all->order[first]->wave)
            end++;
        all->wave = all->order + first;
        CEL_TRY(cel_parallel_run(how, end - first, run_line, all, error));
    }
    return CEL_OK;
}

cel_status cel_gfx_batch(const char *name, cel_bytes text, unsigned threads,
                         const cel_gfx_console *console, cel_arena *arena, cel_error *error) {
    const cel_reporter *reporter = console->reporter;
    batch all = {.arena = arena};
    CEL_TRY(parse_lines(&all, text, error));
    CEL_TRY(run_waves(&all, &(cel_parallel){threads, arena, reporter, "converting"}, error));
    size_t failures = 0;
    for (size_t i = 0; i < all.lines.count; i++) {
        const line *done = &all.lines.items[i];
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
    return CEL_FAIL(error, CEL_ERROR_CORRUPT, "%zu of %zu line%s failed", failures, all.lines.count,
                    cel_plural(all.lines.count));
}
