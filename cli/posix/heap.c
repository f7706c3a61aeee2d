/* Page faults on fresh memory cost a short job more than its work. */
#include "heap.h"

#include <stdint.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>

enum {
    PROBE_BYTES = 4 << 10,
    SMALL_JOB_BYTES = 128 << 10, /* too few to pay for clearing a huge page */
    HUGE_PAGE_BYTES = 2 << 20,
    GROWTH_BYTES = 32 << 20,
};

/* A block that is never touched takes the heap's top to just below the first huge page. */
static void *start_huge_pages(void) {
    uint8_t *top = malloc(PROBE_BYTES);
    size_t gap = HUGE_PAGE_BYTES + (0 - (uintptr_t)top - SMALL_JOB_BYTES) % HUGE_PAGE_BYTES;
    free(top);
    uint8_t *filler = malloc(gap);
    if (filler)
        madvise(filler + gap + SMALL_JOB_BYTES, GROWTH_BYTES - HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    return filler;
}

void *cli_heap_prepare(void) {
    /* Else the memory of each job goes back to the kernel, and the next job faults it in again. */
    mallopt(M_TRIM_THRESHOLD, 2 * GROWTH_BYTES);
    mallopt(M_MMAP_THRESHOLD, GROWTH_BYTES / 2);
    mallopt(M_TOP_PAD, GROWTH_BYTES);
    /* Freeing a large JSON tree is slow when its nodes wait in the fast bins. */
    mallopt(M_MXFAST, 0);
    return start_huge_pages();
}
#else
void *cli_heap_prepare(void) {
    return NULL;
}
#endif
