/* example-host demo.nds OUT.gif: runs a scene on the host model and records both screens. */
#include "scene.h"

#include <celkit/file.h>
#include <celkit/image.h>
#include <celkit/machine.h>

#include <stdio.h>

enum {
    FRAMES = 512
};

static cel_machine *machine;
static cel_runtime *runtime;

static cel_status next_frame(void *, size_t, cel_movie_frame *frame, cel_error *error) {
    static cel_rgba pixels[2 * CEL_DISPLAY_PIXELS];
    cel_status status = scene_step(0);
    if (status != CEL_OK)
        *error = (cel_error){status, CEL_NO_OFFSET, "", "the scene failed"};
    cel_machine_vblank(machine);
    cel_runtime_vblank(runtime);
    cel_machine_draw_frame(machine, pixels, pixels + CEL_DISPLAY_PIXELS);
    *frame = (cel_movie_frame){{CEL_DISPLAY_WIDTH, 2 * CEL_DISPLAY_HEIGHT, .pixels = pixels}, 1};
    return status;
}

static void print_hazard(void *, cel_level, const char *text) {
    fprintf(stderr, "on a console: %s\n", text);
}

static cel_status record(char **paths, cel_arena *arena, cel_arena *output, cel_error *error) {
    cel_bytes data, movie;
    TRY(cel_file_read(paths[0], arena, &data, error));
    TRY(cel_machine_create(arena, &machine, error));
    machine->reporter.message = print_hazard;
    cel_port port = cel_port_host(machine);
    TRY(scene_start(&port, data, arena, &runtime, error));
    cel_movie_source source = {.frame = next_frame, .frame_count = FRAMES};
    TRY(cel_movie_stream(&source, CEL_MOVIE_GIF, NULL, output, &movie, error));
    return cel_file_write(paths[1], movie, error);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s demo.nds OUT.gif\n", argv[0]);
        return 2;
    }
    cel_arena arena = {}, output = {};
    cel_error error = {.offset = CEL_NO_OFFSET, .message = "the scene failed"};
    char text[CEL_ERROR_TEXT_SIZE];
    cel_status status = record(argv + 1, &arena, &output, &error);
    if (status != CEL_OK)
        fprintf(stderr, "%s\n", cel_error_text(&error, text));
    cel_arena_free(&arena);
    cel_arena_free(&output);
    return status != CEL_OK;
}
