#ifndef CEL_BASE_UTF8_H
#define CEL_BASE_UTF8_H

#include "base/util.h"

/* The length of the well-formed character that zero-terminated `text` starts with, or 0. */
static inline size_t cel_utf8_length(const char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *at = (const uint8_t *)text;
    if (at[0] < 0xC0 || at[0] > 0xF4)
        return at[0] < 0x80;
    size_t length = 2u + (at[0] >= 0xE0) + (at[0] >= 0xF0);
    uint32_t code = at[0] & 0x7Fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3Fu);
    }
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length
                                                                                         : 0;
}

static inline bool cel_is_utf8(const char *text) {
    for (size_t length; *text && (length = cel_utf8_length(text));)
        text += length;
    return *text == '\0';
}

#endif
