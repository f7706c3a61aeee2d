/* The aligned allocator: first fit, over a list of the allocations in address order. */
#include "runtime/runtime.h"

typedef struct cel_pool_header {
    struct cel_pool_header *next;
    uint8_t *end;
} header;

void *cel_runtime_alloc(cel_runtime *runtime, size_t size, size_t alignment) {
    if (!alignment || (alignment & (alignment - 1)))
        return NULL;
    alignment = CEL_MAX(alignment, _Alignof(header));
    uint8_t *gap = runtime->pool.start;
    for (header **link = &runtime->pool.first;; link = &(*link)->next) {
        size_t room = (size_t)((*link ? (uint8_t *)*link : runtime->pool.end) - gap);
        size_t lead = sizeof(header) + ((0 - (uintptr_t)gap - sizeof(header)) & (alignment - 1));
        if (lead <= room && size <= room - lead) {
            header *added = (header *)(gap + lead) - 1;
            *added = (header){*link, gap + lead + size};
            *link = added;
            return added + 1;
        }
        if (!*link)
            break;
        gap = (*link)->end;
    }
    runtime->shortage = CEL_SHORT_OF_POOL;
    return NULL;
}

cel_status cel_runtime_free(cel_runtime *runtime, void *memory) {
    for (header **link = &runtime->pool.first; *link; link = &(*link)->next) {
        if (*link + 1 == memory) {
            *link = (*link)->next;
            return CEL_OK;
        }
    }
    return CEL_ERROR_STALE;
}
