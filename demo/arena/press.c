/* Writes the arena's disc image and its cue sheet. */
#include "arena.h"

#include "os/folder.h"

#include <celkit/file.h>

#include <stdio.h>

static cel_status press(const char *bin, const char *cue, cel_arena *arena, cel_error *error) {
    cel_bytes scene, file;
    CEL_TRY(demo_arena_make(arena, &scene, error));
    CEL_TRY(demo_disc_make(&scene, 1, 0, arena, &file, error));
    CEL_TRY(cel_file_write(bin, file, error));
    cel_disc disc = cel_disc_over(file);
    CEL_TRY(cel_cue_for_disc(&disc, cel_path_name(bin), arena, &file, error));
    return cel_file_write(cue, file, error);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s OUT.bin OUT.cue\n", argv[0]);
        return 2;
    }
    cel_arena arena = {};
    cel_error error;
    char text[CEL_ERROR_TEXT_SIZE];
    cel_status status = press(argv[1], argv[2], &arena, &error);
    if (status != CEL_OK)
        fprintf(stderr, "%s\n", cel_error_text(&error, text));
    cel_arena_free(&arena);
    return status != CEL_OK;
}
