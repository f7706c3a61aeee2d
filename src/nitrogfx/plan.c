/*
 * A line goes into the wave after the last one that writes a file of its own, or reads a file that
 * it writes.
 */
#include "nitrogfx/plan.h"

#include "base/parse.h"
#include "base/table.h"

#include <celkit/limits.h>

typedef struct file_use {
    const cel_gfx_line *writer;
    uint32_t read_from, write_from; /* the first waves that may do so */
} file_use;

typedef struct batch {
    cel_arena *arena;
    cel_gfx_lines lines;
    cel_table written_names;
    cel_table folders, files; /* positions in the two lists below */
    cel_name_list real_folders;
    CEL_LIST(file_use) uses;
} batch;

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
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
                quote = (char)(quote ? 0 : *text);
            else
                *end++ = *text;
        }
        if (quote)
            return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "the quote %c is not closed", quote);
        text += *text != 0;
        *end = 0;
    }
}

cel_status cel_gfx_fail_line(cel_gfx_line *line, cel_arena *arena, const cel_error *problem,
                             cel_error *error) {
    char text[CEL_ERROR_TEXT_SIZE];
    line->failure = cel_copy_string(arena, cel_error_text(problem, text));
    CEL_NEED(line->failure, error);
    return CEL_OK;
}

static cel_status parse_line(batch *all, char *text, size_t number, cel_name_list *words,
                             cel_error *error) {
    cel_gfx_line next = {.number = number};
    cel_error problem;
    cel_status status = split(text, all->arena, words, &problem);
    if (status == CEL_OK && words->count == 0)
        return CEL_OK;
    if (status == CEL_OK)
        status = cel_gfx_parse(words->items, words->count, all->arena, &next.job, &problem);
    CEL_NEED(status != CEL_ERROR_MEMORY, error);
    if (status == CEL_OK) {
        CEL_TRY(cel_gfx_list_files(&next.job, &next.read, &next.written, error));
    } else {
        CEL_TRY(cel_gfx_fail_line(&next, all->arena, &problem, error));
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
    char *copy = cel_copy_text(all->arena, (const char *)text.data, text.size);
    CEL_NEED(copy, error);
    cel_bytes line;
    size_t count = 0;
    for (cel_bytes rest = text; cel_take_line(&rest, &line);)
        count++;
    if (count > CEL_LIMIT_MEMBERS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "a batch may have %u lines; split it",
                        CEL_LIMIT_MEMBERS);
    CEL_RESERVE(all->arena, all->lines.items, all->lines.capacity, count, error);
    cel_name_list words = {};
    cel_bytes rest = text;
    for (size_t number = 1; cel_take_line(&rest, &line); number++) {
        char *start = copy + (line.data - text.data);
        start[line.size] = 0;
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
        CEL_PUSH(all->arena, all->uses, (file_use){}, error);
        CEL_TRY(cel_table_set(&all->files, key, at, all->arena, error));
    }
    *use = &all->uses.items[at];
    return CEL_OK;
}

/* Runs twice for each line: to find its wave, and then to enter that for later lines. */
static cel_status visit_files(batch *all, cel_gfx_line *next, bool entering, cel_error *error) {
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

cel_status cel_gfx_plan(cel_bytes text, cel_arena *arena, cel_gfx_lines *lines, cel_error *error) {
    batch all = {.arena = arena};
    CEL_TRY(parse_lines(&all, text, error));
    for (size_t i = 0; i < all.lines.count; i++) {
        CEL_TRY(visit_files(&all, &all.lines.items[i], false, error));
        CEL_TRY(visit_files(&all, &all.lines.items[i], true, error));
    }
    *lines = all.lines;
    return CEL_OK;
}
