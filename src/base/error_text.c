/* The wording of errors. Hosted builds only. */
#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void cel_error_format(cel_error *error, cel_status status, int64_t offset, const char *format,
                      ...) {
    if (!error)
        return;
    cel_error_set(error, status, offset);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void cel_error_prefix(cel_error *error, const char *format, ...) {
    if (!error)
        return;
    char prefix[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    char joined[sizeof prefix + 2 + sizeof error->message];
    snprintf(joined, sizeof joined, "%s: %s", prefix, error->message);
    memcpy(error->message, joined, sizeof error->message - 1);
    error->message[sizeof error->message - 1] = '\0';
}

const char *cel_error_text(const cel_error *error, char text[CEL_ERROR_TEXT_SIZE]) {
    char offset[32] = "";
    if (error->offset != CEL_NO_OFFSET)
        snprintf(offset, sizeof offset, "byte 0x%" PRIX64 ": ", (uint64_t)error->offset);
    snprintf(text, CEL_ERROR_TEXT_SIZE, "%s%s%s%s", error->where, error->where[0] ? ": " : "",
             offset, error->message);
    return text;
}
