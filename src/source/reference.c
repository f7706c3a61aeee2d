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

char *cel_reference_inside(cel_arena *arena, const char *container, const char *step) {
    size_t length = strlen(container), step_size = strlen(step) + 1;
    char *reference = cel_alloc_raw(arena, length + 1 + step_size, 1);
    if (!reference)
        return NULL;
    memcpy(reference, container, length + 1);
    reference[length] = '#';
    memcpy(reference + length + 1, step, step_size);
    return reference;
}

char *cel_reference_numbered(cel_arena *arena, const char *container, uint32_t number) {
    char digits[sizeof "4294967295"] = "", *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    return cel_reference_inside(arena, container, first);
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
