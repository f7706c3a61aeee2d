/* Page faults on fresh memory cost a short job more than its work. */
#include "heap.h"

#include <stdint.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>

enum {
    PROBE_BYTES = 8 << 10,
    /* Too few to pay for a huge page, which a virtual machine may have to fetch from its host. */
    SMALL_JOB_BYTES = 1 << 20,
    HUGE_PAGE_BYTES = 2 << 20,
    HEAP_BYTES = 32 << 20,
    USUAL_PAD_BYTES = 128 << 10,
};

/* From the heap's top to the next place for a small job. Asking makes a full heap grow. */
static size_t distance_to_place(void) {
    void *volatile probe = malloc(PROBE_BYTES);
    size_t distance = (0 - (uintptr_t)probe - SMALL_JOB_BYTES) % HUGE_PAGE_BYTES;
    free(probe);
    return distance;
}

/*
 * A block that is never touched takes the top to just below the first huge page. The heap ends
 * there at first, or a system that always uses huge pages would give one to a small job too.
 */
static void *start_huge_pages(void) {
    size_t gap = HUGE_PAGE_BYTES + distance_to_place();
    mallopt(M_TOP_PAD, 0);
    uint8_t *filler = malloc(gap);
    mallopt(M_TOP_PAD, HEAP_BYTES);
    distance_to_place();
    if (filler)
        madvise(filler + gap + SMALL_JOB_BYTES, HEAP_BYTES - HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    mallopt(M_TOP_PAD, USUAL_PAD_BYTES);
    return filler;
}

void *cli_heap_prepare(void) {
    /* Else the memory of each job goes back to the kernel, and the next job faults it in again. */
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP_BYTES);
    mallopt(M_MMAP_THRESHOLD, HEAP_BYTES / 2);
    /* Freeing a large JSON tree is slow when its nodes wait in the fast bins. */
    mallopt(M_MXFAST, 0);
    return start_huge_pages();
}
#else
void *cli_heap_prepare(void) {
    return NULL;
}
#endif
