/* The pieces that options and text files are read with. Hosted builds only. */
#ifndef CEL_BASE_PARSE_H
#define CEL_BASE_PARSE_H

#include <celkit/base.h>
#include <celkit/color.h>

/* Unlike those of <ctype.h>, these are the same in every locale. */
static inline bool cel_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool cel_is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Whether all of `text` is `count` whole numbers from `low` to `high`, as in "320x240". */
bool cel_parse_numbers(const char *text, char separator, size_t count, int low, int high,
                       int *numbers);

static inline bool cel_parse_number(const char *text, int low, int high, int *number) {
    return cel_parse_numbers(text, '\0', 1, low, high, number);
}

/* Whether all of `text` is "RRGGBB". The colour is opaque. */
bool cel_parse_color(const char *text, cel_rgba *color);

/* The position of `word` among "a|b|c", in any letter case, or -1. */
int cel_parse_choice(const char *word, const char *choices);

/* Takes the next line off `text`, and gives it without its LF, CRLF or CR. False at the end. */
static inline bool cel_take_line(cel_bytes *text, cel_bytes *line) {
    if (text->size == 0)
        return false;
    const uint8_t *at = text->data, *end = at + text->size;
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    *line = (cel_bytes){text->data, (size_t)(at - text->data)};
    if (at < end)
        at += at[0] == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
    *text = (cel_bytes){at, (size_t)(end - at)};
    return true;
}

#endif
