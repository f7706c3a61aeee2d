#include "windows/words.h"

#include "base/text.h"
#include "os/windows/native.h"

#include <ctype.h>

static bool matches(const char *pattern, const char *name) {
    const char *star = NULL, *starred = NULL;
    while (*name) {
        if (*pattern == '*') {
            star = ++pattern;
            starred = name;
        } else if (*pattern == '?') {
            pattern++;
            while ((*++name & 0xC0) == 0x80) {
            }
        } else if (tolower((uint8_t)*pattern) == tolower((uint8_t)*name)) {
            pattern++, name++;
        } else if (star) {
            pattern = star;
            name = ++starred;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

/* As in a POSIX shell, matches come in order, and a pattern without any stays as it is. */
static cel_status expand(const char *word, cel_arena *arena, cel_name_list *words,
                         cel_error *error) {
    const char *pattern = cel_path_name(word), *folder = cel_path_folder(arena, word);
    CEL_NEED(folder, error);
    cel_name_list names = {};
    if (strpbrk(pattern, "*?") && cel_path_kind_of(folder) == CEL_PATH_FOLDER)
        CEL_TRY(cel_folder_list(folder, arena, &names, error));
    size_t before = words->count;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if ((*name == '.' && *pattern != '.') || !matches(pattern, name))
            continue;
        CEL_NEED(name = cel_format(arena, "%.*s%s", (int)(pattern - word), word, name), error);
        CEL_PUSH(arena, *words, name, error);
    }
    if (words->count == before)
        CEL_PUSH(arena, *words, word, error);
    return CEL_OK;
}

/*
 * Cuts the first word off `*line`. A backslash becomes a slash and never escapes a quote, since no
 * name can hold one. So "my game\", as PowerShell completes a folder, ends where it seems to.
 */
static const char *take_word(char **line) {
    char *word = *line, *end = word, *at = word;
    for (bool quoted = false; *at && (quoted || !isblank((uint8_t)*at)); at++) {
        if (*at == '"')
            quoted = !quoted;
        else if (*at == '\\')
            *end++ = '/';
        else
            *end++ = *at;
    }
    *line = at + strspn(at, " \t");
    *end = '\0';
    return word;
}

cel_status cli_command_words(cel_arena *arena, cel_name_list *words, cel_error *error) {
    const wchar_t *wide = GetCommandLineW();
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *line;
    CEL_NEW(arena, line, (size_t)size + 1, error);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, line, size, NULL, NULL);
    *words = (cel_name_list){};
    while (*line)
        CEL_TRY(expand(take_word(&line), arena, words, error));
    CEL_PUSH(arena, *words, NULL, error);
    return CEL_OK;
}
