#include "support/figure_loader.h"

#include "support/figure.h"
#include "support/test.h"

#include <celkit/compress.h>

static const char letters[] = "EGSTPAMN?Z";
static cel_bytes files[sizeof letters - 1];

[[gnu::constructor]] static void make_files(void) {
    static uint8_t memory[1 << 16];
    cel_arena scratch = {}, kept = cel_arena_over(memory, sizeof memory);
    for (size_t i = 0; letters[i]; i++) {
        cel_bytes file = test_figure_file(letters[i], 2, &scratch);
        if (letters[i] == 'Z')
            assert_ok(cel_compress(test_figure_archive("GPEA", 2, 1, &scratch),
                                   &(cel_compress_options){}, &scratch, &file, &test_error));
        files[i] = (cel_bytes){cel_duplicate(&kept, file.data, file.size), file.size};
    }
    cel_arena_free(&scratch);
}

cel_status test_figure_loader(void *user, const char *path, cel_arena *, cel_bytes *file,
                              cel_error *error) {
    const char *letter = strlen(path) == 1 ? strchr(letters, *path) : NULL;
    if (user)
        ++*(int *)user;
    if (!letter)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "no such file");
    *file = files[letter - letters];
    return CEL_OK;
}
