/* Strings and messages. Hosted builds only. */
#ifndef CEL_BASE_TEXT_H
#define CEL_BASE_TEXT_H

#include "base/arena.h"

/* NULL without memory. */
CEL_PRINTF(2) char *cel_format(cel_arena *arena, const char *format, ...);
char *cel_copy_text(cel_arena *arena, const char *text, size_t length);
char *cel_copy_string(cel_arena *arena, const char *text);

/* Turns A to Z into lower case, in place. Gives `text`, which may be NULL. */
char *cel_fold_case(char *text);

/* Drops the byte-order mark that some editors put in front of UTF-8. */
cel_bytes cel_skip_bom(cel_bytes text);

/* Finds what a mistyped word was meant to be: offer each candidate, then read `best`. */
typedef struct cel_suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} cel_suggestion;

void cel_suggestion_offer(cel_suggestion *suggestion, const char *candidate);

/* `reporter` may be NULL. */
CEL_PRINTF(3)
void cel_report(const cel_reporter *reporter, cel_level level, const char *format, ...);
void cel_report_error(const cel_reporter *reporter, cel_level level, const cel_error *error);

static inline const char *cel_plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
