/* Runs a fuzz target on each stored input: whole, cut at every length, and short of memory. */
#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

cel_status fuzz_run(cel_bytes input);

/* The allocation that brings this to zero fails. */
static atomic_long allocations_left;

static bool allocation_fails(void) {
    if (atomic_fetch_sub(&allocations_left, 1) != 1)
        return false;
    errno = ENOMEM;
    return true;
}

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    return allocation_fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return allocation_fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    return allocation_fails() ? NULL : __real_realloc(memory, size);
}

static void cut_at_every_length(cel_bytes input) {
    for (size_t size = 0; size < input.size; size++) {
        /* An exact copy lets AddressSanitizer see a read past the cut. */
        uint8_t *copy = malloc(size ? size : 1);
        memcpy(copy, input.data, size);
        fuzz_run((cel_bytes){copy, size});
        free(copy);
    }
}

static bool fail_every_allocation(const char *name, cel_bytes input) {
    for (long failing = 1;; failing++) {
        allocations_left = failing;
        cel_status status = fuzz_run(input);
        if (atomic_exchange(&allocations_left, 0) > 0)
            return true;
        if (status == CEL_OK) {
            printf("%s: allocation %ld failed and no error came back\n", name, failing);
            return false;
        }
    }
}

int main(int argc, char **argv) {
    cel_arena arena = {};
    cel_name_list names;
    if (argc != 2 || cel_folder_list(argv[1], &arena, &names, NULL) != CEL_OK) {
        fprintf(stderr, "usage: %s CORPUS_FOLDER\n", argv[0]);
        return 2;
    }
    size_t accepted = 0;
    bool passed = true;
    for (size_t i = 0; i < names.count && passed; i++) {
        const char *path = cel_format(&arena, "%s/%s", argv[1], names.items[i]);
        cel_bytes input;
        if (cel_file_read(path, &arena, &input, NULL) != CEL_OK)
            abort();
        accepted += fuzz_run(input) == CEL_OK;
        cut_at_every_length(input);
        passed = fail_every_allocation(path, input);
    }
    printf("%zu inputs, %zu accepted\n", names.count, accepted);
    cel_arena_free(&arena);
    return passed && accepted > 0 ? 0 : 1;
}
