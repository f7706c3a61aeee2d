/* The one way to fail: `return CEL_FAIL(...)`, and CEL_TRY to pass a failure up. */
#ifndef CEL_BASE_ERROR_H
#define CEL_BASE_ERROR_H

#include "base/util.h"

#define CEL_TRY(call)                                                                              \
    do {                                                                                           \
        cel_status cel_tried = (call);                                                             \
        if (cel_tried != CEL_OK)                                                                   \
            return cel_tried;                                                                      \
    } while (0)

/* These evaluate to `status`. A message says what was expected, what was found and what to do. */
#define CEL_FAIL(error, status, ...) CEL_FAIL_AT(error, status, CEL_NO_OFFSET, __VA_ARGS__)
#define CEL_CORRUPT(error, offset, ...) CEL_FAIL_AT(error, CEL_ERROR_CORRUPT, offset, __VA_ARGS__)
#define CEL_NO_MEMORY(error) CEL_FAIL(error, CEL_ERROR_MEMORY, "out of memory")

#if __STDC_HOSTED__
#define CEL_FAIL_AT(error, status, offset, ...)                                                    \
    (cel_error_format(error, status, (int64_t)(offset), __VA_ARGS__), (status))
#else
/* The console has no use for the text: it is type-checked, then left out of the program. */
#define CEL_FAIL_AT(error, status, offset, ...)                                                    \
    ((void)sizeof(cel_error_format(error, status, 0, __VA_ARGS__), 0),                             \
     cel_error_set(error, status, (int64_t)(offset)), (status))
#endif

void cel_error_set(cel_error *error, cel_status status, int64_t offset);
CEL_PRINTF(4)
void cel_error_format(cel_error *error, cel_status status, int64_t offset, const char *format, ...);

void cel_error_set_where(cel_error *error, const char *where);

/* Passes `status` through. A failure that names no file yet is given `where`. */
static inline cel_status cel_error_in(cel_error *error, const char *where, cel_status status) {
    if (status != CEL_OK)
        cel_error_set_where(error, where);
    return status;
}

/* Puts context, such as "cell 3", in front of the message. */
CEL_PRINTF(2) void cel_error_prefix(cel_error *error, const char *format, ...);

#endif
