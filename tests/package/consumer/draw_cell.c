#include <celkit/celkit.h>
#include <stdio.h>

/* draw_cell CELLS TILES PALETTE OUT.png */
int main(int argc, char **argv) {
    const cel_role roles[] = {CEL_ROLE_CELLS, CEL_ROLE_TILES, CEL_ROLE_PALETTE};
    cel_arena arena = {0};
    cel_error error = {CEL_OK};
    cel_graphics graphics = {0};
    cel_palette palette;
    cel_canvas canvas;
    cel_image image;
    cel_bytes file;
    bool failed = argc != 5;
    for (int i = 0; i < 3 && !failed; i++)
        failed = cel_file_read(argv[i + 1], &arena, &file, &error) ||
                 cel_graphics_read(roles[i], file, &arena, &graphics, &error);
    if (!failed)
        cel_palette_resolve(&graphics, &palette);
    failed = failed || cel_draw_cell(&graphics, 0, &arena, &canvas, &error) ||
             cel_canvas_image(&canvas, &palette, &arena, &image, &error) ||
             cel_png_write(&image, NULL, &arena, &file, &error) ||
             cel_file_write(argv[4], file, &error);
    if (failed)
        fprintf(stderr, "celkit %s: %s\n", cel_version(), error.message);
    cel_arena_free(&arena);
    return failed;
}
