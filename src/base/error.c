#include "base/error.h"

const char *cel_version(void) {
    return CEL_VERSION;
}

const char *cel_status_text(cel_status status) {
    static const char *const texts[] = {
        [CEL_OK] = "done",
        [CEL_ERROR_CORRUPT] = "corrupt input",
        [CEL_ERROR_UNSUPPORTED] = "unsupported input",
        [CEL_ERROR_LIMIT] = "past a limit",
        [CEL_ERROR_MEMORY] = "out of memory",
        [CEL_ERROR_IO] = "cannot read or write",
        [CEL_ERROR_NOT_FOUND] = "not found",
        [CEL_ERROR_ARGUMENT] = "bad argument",
        [CEL_ERROR_REFUSED] = "refused",
        [CEL_ERROR_FULL] = "no room",
        [CEL_ERROR_STALE] = "stale handle",
    };
    return (size_t)status < CEL_COUNT_OF(texts) ? texts[status] : "unknown status";
}

void cel_error_set(cel_error *error, cel_status status, int64_t offset) {
    if (!error)
        return;
    error->status = status;
    error->offset = offset;
    error->where[0] = '\0';
    error->message[0] = '\0';
}

void cel_error_set_where(cel_error *error, const char *where) {
    if (!error || error->where[0])
        return;
    size_t length = 0;
    for (; where[length] && length + 1 < sizeof error->where; length++)
        error->where[length] = where[length];
    error->where[length] = '\0';
}
