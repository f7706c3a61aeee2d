#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

char *cel_format(cel_arena *arena, const char *format, ...) {
    char brief[256];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(brief, sizeof brief, format, arguments);
    va_end(arguments);
    if (length < sizeof brief)
        return cel_copy_text(arena, brief, length);
    char *text = cel_alloc_raw(arena, length + 1, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

char *cel_copy_text(cel_arena *arena, const char *text, size_t length) {
    char *copy = cel_alloc(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

char *cel_copy_string(cel_arena *arena, const char *text) {
    return cel_copy_text(arena, text, strlen(text));
}

char *cel_fold_case(char *text) {
    for (char *at = text; at && *at; at++) {
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    }
    return text;
}

cel_bytes cel_skip_bom(cel_bytes text) {
    if (text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0)
        return (cel_bytes){text.data + 3, text.size - 3};
    return text;
}

enum {
    LONGEST_WORD = 40
};

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edit distance, where swapping two neighbours is one edit and letter case is free. */
static size_t word_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = CEL_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = CEL_MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = CEL_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void cel_suggestion_offer(cel_suggestion *suggestion, const char *candidate) {
    size_t typed_length = strlen(suggestion->typed), length = strlen(candidate);
    if (typed_length > LONGEST_WORD || length > LONGEST_WORD)
        return;
    size_t distance = word_distance(suggestion->typed, typed_length, candidate, length);
    if (distance <= (length + 2) / 3 && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

void cel_report(const cel_reporter *reporter, cel_level level, const char *format, ...) {
    if (!reporter || !reporter->message)
        return;
    char text[2 * CEL_ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    reporter->message(reporter->user, level, text);
}

void cel_report_error(const cel_reporter *reporter, cel_level level, const cel_error *error) {
    char text[CEL_ERROR_TEXT_SIZE];
    cel_report(reporter, level, "%s", cel_error_text(error, text));
}
