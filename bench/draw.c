/* Drawing and the picture formats, on the demo's files, made smaller and larger. */
#include "draw/draw.h"
#include "os/folder.h"
#include "support/bench.h"

#include <celkit/file.h>
#include <celkit/set.h>
#include <celkit/sheet.h>

#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct subject {
    const char *name;
    cel_graphics graphics;
    cel_palette palette;
    cel_movie movie;
    cel_bytes rows; /* all frames at the depth that their PNG has */
    cel_bytes png, deflated;
} subject;

static cel_png_encoder encoder;
static struct libdeflate_compressor *compressor;
static struct libdeflate_decompressor *decompressor;
static const char *celkit;

static cel_status draw(const subject *subject, cel_arena *arena, cel_movie *movie,
                       cel_error *error) {
    const cel_graphics *graphics = &subject->graphics;
    if (graphics->multicells)
        return cel_draw_multicell_animation(graphics, 0, &subject->palette, arena, movie, error);
    if (graphics->animation)
        return cel_draw_animation(graphics, 0, &subject->palette, arena, movie, error);
    cel_canvas canvas;
    CEL_TRY(graphics->cells    ? cel_draw_cell(graphics, 0, arena, &canvas, error)
            : graphics->screen ? cel_draw_screen(graphics, arena, &canvas, error)
                               : cel_draw_tiles(graphics, 0, arena, &canvas, error));
    return cel_canvas_movie(&canvas, &subject->palette, arena, movie, error);
}

static cel_status draw_png(void *subject, cel_arena *arena, cel_error *error) {
    cel_movie movie;
    CEL_TRY(draw(subject, arena, &movie, error));
    return cel_movie_write(&movie, CEL_MOVIE_APNG, &encoder, arena, &(cel_bytes){}, error);
}

static cel_status draw_gif(void *subject, cel_arena *arena, cel_error *error) {
    cel_movie movie;
    CEL_TRY(draw(subject, arena, &movie, error));
    return cel_movie_write(&movie, CEL_MOVIE_GIF, NULL, arena, &(cel_bytes){}, error);
}

static cel_status draw_sheet(void *subject, cel_arena *arena, cel_error *error) {
    cel_clip clip = {"clip"};
    cel_image image;
    cel_bytes file;
    CEL_TRY(draw(subject, arena, &clip.movie, error));
    CEL_TRY(cel_sheet_pack(&clip, 1, "sheet.png", arena, &image, &file, error));
    return cel_png_write(&image, &encoder, arena, &file, error);
}

static cel_status read_png(void *context, cel_arena *arena, cel_error *error) {
    return cel_png_read(((subject *)context)->png, arena, &(cel_image){}, error);
}

static cel_status deflate_frames(void *context, cel_arena *arena, cel_error *error) {
    subject *subject = context;
    size_t size = subject->rows.size / subject->movie.frame_count;
    uint8_t *out;
    CEL_NEW_RAW(arena, out, size + 1024, error);
    for (size_t at = 0; at < subject->rows.size; at += size)
        subject->deflated =
            (cel_bytes){out, libdeflate_zlib_compress(compressor, subject->rows.data + at, size,
                                                      out, size + 1024)};
    return CEL_OK;
}

static cel_status inflate_frame(void *context, cel_arena *arena, cel_error *error) {
    subject *subject = context;
    uint8_t *out;
    CEL_NEW_RAW(arena, out, subject->rows.size, error);
    if (libdeflate_zlib_decompress(decompressor, subject->deflated.data, subject->deflated.size,
                                   out, subject->rows.size, NULL))
        return CEL_CORRUPT(error, 0, "the stream does not inflate");
    return CEL_OK;
}

static cel_status prepare(subject *subject, cel_arena *arena, cel_error *error) {
    cel_palette_resolve(&subject->graphics, &subject->palette);
    CEL_TRY(draw(subject, arena, &subject->movie, error));
    CEL_NEED(subject->movie.frames, error);
    const cel_image *first = &subject->movie.frames->image;
    size_t area = cel_image_area(first), halved = first->color_count <= 16;
    size_t size = (area + halved) >> halved;
    uint8_t *rows;
    CEL_NEW(arena, rows, size * subject->movie.frame_count, error);
    for (size_t i = 0; i < subject->movie.frame_count; i++)
        for (size_t at = 0; at < area; at++)
            rows[i * size + (at >> halved)] |=
                (uint8_t)(subject->movie.frames[i].image.indices[at] << 4 * (at & halved));
    subject->rows = (cel_bytes){rows, size * subject->movie.frame_count};
    return cel_png_write(first, NULL, arena, &subject->png, error);
}

static cel_status save(const cel_graphics *graphics, cel_arena *arena, cel_error *error) {
    cel_bytes file;
#define SAVE(member, write, name)                                                                  \
    if (graphics->member) {                                                                        \
        CEL_TRY(write(graphics->member, arena, &file, error));                                     \
        CEL_TRY(cel_file_write(name, file, error));                                                \
    }
    SAVE(cells, cel_ncer_write, "a.NCER")
    SAVE(screen, cel_nscr_write, "a.NSCR")
    SAVE(tiles, cel_ncgr_write, "a.NCGR")
    SAVE(palette, cel_nclr_write, "a.NCLR")
    SAVE(animation, cel_nanr_write, "a.NANR")
    SAVE(multicells, cel_nmcr_write, "a.NMCR")
    SAVE(multicell_animation, cel_nanr_write, "a.NMAR")
    return CEL_OK;
}

static void time_command(const subject *subject, const char *job, double deflate) {
    const cel_graphics *graphics = &subject->graphics;
    const char *inputs = graphics->multicells
                             ? "a.NMAR --multicells a.NMCR -a a.NANR --cells a.NCER -t a.NCGR"
                         : graphics->animation ? "a.NCER -a a.NANR -t a.NCGR"
                         : graphics->cells     ? "a.NCER -t a.NCGR"
                         : graphics->screen    ? "a.NSCR -t a.NCGR"
                                               : "a.NCGR";
    double ours = bench_command(NULL, "%s render %s -p a.NCLR -o a.png", celkit, inputs).cpu;
    const char *peer = graphics->cells || graphics->screen ? NULL : bench_setting("NITROGFX");
    if (peer)
        bench_row(job, subject->name, ours, "nitrogfx",
                  bench_command(NULL, "%s a.NCGR b.png -palette a.NCLR", peer).cpu);
    else
        bench_row(job, subject->name, ours, "cp + deflate",
                  bench_command(NULL, "cp a.png b.png").cpu + deflate);
}

static cel_status time_subject(const char *what, const char *name, cel_graphics graphics,
                               cel_arena *arena, cel_error *error) {
    subject subject = {name, graphics};
    CEL_TRY(prepare(&subject, arena, error));
    CEL_TRY(save(&graphics, arena, error));
    double deflate = bench_call(deflate_frames, &subject).cpu;
    char job[64];
    snprintf(job, sizeof job, "`render` %s", what);
    time_command(&subject, job, deflate);
    snprintf(job, sizeof job, "API: %s to PNG", what);
    bench_row(job, name, bench_call(draw_png, &subject).cpu, "deflate", deflate);
    if (graphics.animation) {
        bench_row("API: animation to GIF", name, bench_call(draw_gif, &subject).cpu, "deflate",
                  deflate);
        bench_row("API: animation to sheet", name, bench_call(draw_sheet, &subject).cpu, "deflate",
                  deflate);
    } else if (graphics.screen) {
        CEL_TRY(deflate_frames(&subject, arena, error));
        bench_row("API: read PNG", name, bench_call(read_png, &subject).cpu, "inflate",
                  bench_call(inflate_frame, &subject).cpu);
    }
    return CEL_OK;
}

/* Reads the demo's files of the `count` roles from `first`. */
static cel_status load(const char *name, cel_role first, unsigned count, cel_arena *arena,
                       cel_graphics *graphics, cel_error *error) {
    for (cel_role role = first; role < first + count; role++) {
        const char *path = cel_format(arena, "%s/demo/files/%s.%s", cel_path_folder(arena, celkit),
                                      name, cel_kind_name(cel_role_kind(role)));
        cel_bytes file;
        CEL_TRY(cel_file_read(path, arena, &file, error));
        CEL_TRY(cel_graphics_read(role, file, arena, graphics, error));
    }
    return CEL_OK;
}

static void *tenfold(const void *items, size_t size, cel_arena *arena) {
    uint8_t *copies = cel_alloc(arena, 10, size);
    for (size_t i = 0; copies && i < 10; i++)
        memcpy(copies + i * size, items, size);
    return copies;
}

static cel_status time_backgrounds(cel_arena *arena, cel_error *error) {
    cel_graphics graphics = {};
    CEL_TRY(load("meadow", CEL_ROLE_SCREEN, 3, arena, &graphics, error));
    cel_nscr screen = *graphics.screen;
    cel_ncgr tiles = *graphics.tiles;
    size_t usual_rows = tiles.height;
    CEL_NEED(screen.entries = tenfold(screen.entries, sizeof(uint16_t[24][32]), arena), error);
    uint8_t *data = tenfold(tiles.data.data, tiles.data.size, arena);
    CEL_NEED(data, error);
    /* Exact copies would make deflating too easy. */
    for (size_t at = 0; at < 10 * tiles.data.size; at++)
        data[at] ^= (uint8_t)(at / tiles.data.size * 0x11);
    tiles.data.data = data;
    const size_t screen_rows[] = {1, 24, 240}, sheet_rows[] = {1, usual_rows, 10 * usual_rows};
    graphics.screen = &screen;
    for (size_t i = 0; i < 3; i++) {
        screen.height = (uint16_t)screen_rows[i];
        CEL_TRY(time_subject("screen", cel_format(arena, "256 x %d", 8 * screen.height), graphics,
                             arena, error));
    }
    graphics = (cel_graphics){.tiles = &tiles, .palette = graphics.palette};
    for (size_t i = 0; i < 3; i++) {
        tiles.height = (uint16_t)sheet_rows[i];
        tiles.data.size = sheet_rows[i] * 1024;
        CEL_TRY(time_subject("tiles", cel_format(arena, "%d KiB", tiles.height), graphics, arena,
                             error));
    }
    return CEL_OK;
}

static cel_status time_sprites(cel_arena *arena, cel_error *error) {
    cel_graphics dragon = {}, coin = {};
    CEL_TRY(load("dragon", CEL_ROLE_CELLS, 1, arena, &dragon, error));
    CEL_TRY(load("dragon", CEL_ROLE_TILES, 5, arena, &dragon, error));
    CEL_TRY(load("items", CEL_ROLE_CELLS, 1, arena, &coin, error));
    CEL_TRY(load("items", CEL_ROLE_TILES, 3, arena, &coin, error));
    cel_obj objs[40];
    for (int i = 0; i < 40; i++)
        objs[i] = (cel_obj){(uint16_t)(i / 8 * 24), (uint16_t)(0x8000 + i % 8 * 32),
                            (uint16_t)(i % 10 * 16)};
    static const size_t counts[] = {1, 4, 40};
    for (size_t i = 0; i < 3; i++) {
        cel_ncer bank = {&(cel_ncer_cell){objs, counts[i]}, 1};
        CEL_TRY(
            time_subject("cell", cel_format(arena, "%zu OBJ%s", counts[i], cel_plural(counts[i])),
                         (cel_graphics){&bank, NULL, dragon.tiles, dragon.palette}, arena, error));
    }
    CEL_TRY(time_subject("animation", "4 frames of a coin", coin, arena, error));
    CEL_TRY(time_subject("animation", "a multi-cell loop", dragon, arena, error));
    cel_nanr_sequence *flight = dragon.multicell_animation->sequences;
    CEL_NEED(flight->frames =
                 tenfold(flight->frames, flight->frame_count * sizeof *flight->frames, arena),
             error);
    flight->frame_count *= 10;
    return time_subject("animation", "ten multi-cell loops", dragon, arena, error);
}

static cel_status reduce(void *image, cel_arena *arena, cel_error *error) {
    return cel_image_reduce(image, (cel_reduce_options){}, arena, &(cel_image){}, error);
}

/* Gradients under noise, which fill thousands of the 15-bit colours as a photograph does. */
static cel_status time_reduction(int width, int height, cel_arena *arena, cel_error *error) {
    cel_image image;
    CEL_TRY(cel_image_new(width, height, arena, &image, error));
    uint32_t noise = 1;
    for (int at = 0; at < width * height; at++) {
        int x = at % width * 224 / width, y = at / width * 224 / height;
        noise = noise * 1664525 + 1013904223;
        image.pixels[at] =
            (cel_rgba){(uint8_t)(x + (int)(noise >> 27)), (uint8_t)(y + (int)(noise >> 22 & 31)),
                       (uint8_t)(x * y / 224 + (int)(noise >> 17 & 31)), 255};
    }
    subject floor = {.movie.frame_count = 1,
                     .rows = {(uint8_t *)image.pixels, cel_image_size(&image)}};
    bench_row("API: reduce to 255 colours", cel_format(arena, "%d x %d", width, height),
              bench_call(reduce, &image).cpu, "deflate", bench_call(deflate_frames, &floor).cpu);
    return CEL_OK;
}

static cel_status time_all(cel_arena *arena, cel_error *error) {
    CEL_TRY(time_sprites(arena, error));
    CEL_TRY(time_backgrounds(arena, error));
    CEL_TRY(time_reduction(32, 32, arena, error));
    CEL_TRY(time_reduction(256, 192, arena, error));
    return time_reduction(256, 1920, arena, error);
}

int main(void) {
    cel_arena arena = {};
    cel_error error;
    char text[CEL_ERROR_TEXT_SIZE];
    const char *program = bench_setting("CELKIT");
    celkit = realpath(program ? program : "build/celkit", NULL);
    if (!celkit) {
        fprintf(stderr, "set CELKIT to the program's path\n");
        return 2;
    }
    bench_enter_scratch();
    compressor = libdeflate_alloc_compressor(6);
    decompressor = libdeflate_alloc_decompressor();
    if (time_all(&arena, &error) != CEL_OK) {
        fprintf(stderr, "%s\n", cel_error_text(&error, text));
        return 1;
    }
    return 0;
}
