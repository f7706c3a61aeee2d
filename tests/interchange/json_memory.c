/* Gives jansson an allocator that the sweeps do not make fail, as it would abort or drop text. */
#include "base/util.h"

#include <jansson.h>
#include <stdlib.h>

static void *allocate_unswept(size_t size) {
    size_t alignment = alignof(max_align_t);
    return aligned_alloc(alignment, cel_round_up(size, alignment));
}

[[gnu::constructor]] static void spare_jansson(void) {
    json_set_alloc_funcs(allocate_unswept, free);
}
