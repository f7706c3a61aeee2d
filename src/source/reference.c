#include "source/reference.h"

#include "base/text.h"
#include "base/utf8.h"
#include "os/folder.h"

#include <stdio.h>

char *cel_reference_escape(cel_arena *arena, const char *name) {
    /* Some Shift-JIS pairs are UTF-8 by chance, so a name is judged as a whole. */
    bool is_text = cel_is_utf8(name);
    char *escaped = cel_alloc_raw(arena, strlen(name) + 1, 3), *out = escaped;
    if (!escaped)
        return NULL;
    for (const char *at = name; *at; at++) {
        uint8_t byte = (uint8_t)*at;
        if (byte < ' ' || byte == 0x7F || byte == '#' || byte == '%' ||
            (byte == '@' && at == name) || (byte > 0x7F && !is_text))
            out += snprintf(out, 4, "%%%02X", byte);
        else
            *out++ = *at;
    }
    *out = '\0';
    return escaped;
}

cel_status cel_reference_split(const char *text, cel_arena *arena, const char **path,
                               const char **inside, cel_error *error) {
    *path = text;
    *inside = "";
    if (!strchr(text, '#'))
        return CEL_OK;
    char *start = cel_copy_string(arena, text);
    CEL_NEED(start, error);
    for (char *mark; cel_path_kind_of(start) == CEL_PATH_MISSING && (mark = strrchr(start, '#'));) {
        *mark = '\0';
        *inside = text + (mark - start) + 1;
    }
    *path = start;
    return CEL_OK;
}
