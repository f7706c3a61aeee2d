#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>

/*
 * Each target defines this: parse the input, then draw and write what was accepted. Running out of
 * memory anywhere must come back as a status.
 */
static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error);

#define FUZZ_REQUIRE(condition)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);                \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

cel_status fuzz_run(cel_bytes input) {
    cel_arena arena = {.limit = 256u << 20};
    cel_error error = {};
    cel_status status = fuzz_one(input, &arena, &error);
    FUZZ_REQUIRE(status == CEL_OK || (error.status == status && error.message[0]));
    cel_arena_free(&arena);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_run((cel_bytes){data, size});
    return 0;
}

#endif
