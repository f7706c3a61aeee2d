/* make, beside the floor of reading its pictures and deflating them again. */
#include "os/folder.h"
#include "support/artwork.h"
#include "support/bench.h"

#include <celkit/file.h>

#include <stdio.h>

#define FLOOR "PNG read and write"

typedef struct workload {
    const cel_artwork *arts;
    size_t count;
    CEL_LIST(cel_bytes) pngs;
} workload;

static cel_status make_all(void *context, cel_arena *arena, cel_error *error) {
    const workload *work = context;
    cel_made made;
    for (size_t i = 0; i < work->count; i++)
        CEL_TRY(cel_make(&work->arts[i], &(cel_make_options){.threads = 1}, arena, &made, error));
    return CEL_OK;
}

static cel_status recode_all(void *context, cel_arena *arena, cel_error *error) {
    const workload *work = context;
    cel_png_encoder encoder = {};
    cel_image image;
    cel_bytes file;
    for (size_t i = 0; i < work->pngs.count; i++) {
        CEL_TRY(cel_png_read(work->pngs.items[i], arena, &image, error));
        CEL_TRY(cel_png_write(&image, &encoder, arena, &file, error));
    }
    cel_png_encoder_free(&encoder);
    return CEL_OK;
}

static cel_status add_rows(const char *input, workload work, cel_arena *arena, cel_error *error) {
    for (const cel_artwork *art = work.arts; art < work.arts + work.count; art++)
        for (size_t i = 0; i < art->picture_count; i++) {
            cel_bytes png;
            CEL_TRY(cel_png_write(&art->pictures[i].image, NULL, arena, &png, error));
            CEL_PUSH(arena, work.pngs, png, error);
        }
    double floor = bench_call(recode_all, &work).cpu;
    bench_row("cel_make", input, bench_call(make_all, &work).cpu, FLOOR, floor);
    if (work.count > 1 || !bench_setting("CELKIT"))
        return CEL_OK;
    bench_shell("rm -rf art && mkdir art");
    for (size_t i = 0; i < work.pngs.count; i++)
        CEL_TRY(cel_file_write(cel_format(arena, "art/%zu.png", i), work.pngs.items[i], error));
    double started = bench_command(NULL, "cp art/0.png copy.png").cpu;
    bench_row("celkit make", input,
              bench_command(NULL, "%s make art -o made", bench_setting("CELKIT")).cpu,
              FLOOR ", and cp", floor + started);
    return CEL_OK;
}

static cel_status run(cel_arena *arena, cel_error *error) {
    static const test_art_shape shapes[] = {
        {1, 16, 16, 15}, {12, 64, 64, 15}, {120, 64, 64, 15}, {12, 64, 64, 60}, {1, 256, 192, 60}};
    for (size_t i = 0; i < CEL_COUNT_OF(shapes); i++) {
        cel_artwork art;
        uint64_t seed = 1;
        test_art_shape shape = shapes[i];
        CEL_TRY(test_art_generate(&seed, shape, arena, &art, error));
        const char *input = cel_format(arena, "%d of %d×%d, %d colours", shape.pictures,
                                       shape.width, shape.height, shape.colors);
        CEL_TRY(add_rows(input, (workload){&art, .count = 1}, arena, error));
    }
    const char *data = bench_setting("CELKIT_DATA");
    if (!data || cel_path_kind_of(data) != CEL_PATH_FOLDER)
        return CEL_OK;
    test_true_set *sets;
    cel_artwork *arts;
    size_t count;
    CEL_TRY(test_true_sets_load(data, arena, &sets, &count, error));
    CEL_NEW(arena, arts, count, error);
    for (size_t i = 0; i < count; i++)
        arts[i] = sets[i].art;
    return add_rows(cel_format(arena, "%zu real sets", count), (workload){arts, .count = count},
                    arena, error);
}

int main(void) {
    cel_arena arena = {};
    cel_error error;
    char text[CEL_ERROR_TEXT_SIZE];
    bench_enter_scratch();
    cel_status status = run(&arena, &error);
    if (status != CEL_OK)
        fprintf(stderr, "%s\n", cel_error_text(&error, text));
    cel_arena_free(&arena);
    return status != CEL_OK;
}
