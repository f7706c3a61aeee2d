/*
 * Cells, screens, tile sheets and animations as pictures. A still takes two steps: cel_draw_* gives
 * colour numbers, which need no palette, and cel_canvas_image colours them.
 */
#ifndef CELKIT_DRAW_H
#define CELKIT_DRAW_H

#include <celkit/image.h>
#include <celkit/nanr.h>
#include <celkit/ncer.h>
#include <celkit/ncgr.h>
#include <celkit/nclr.h>
#include <celkit/nmcr.h>
#include <celkit/nscr.h>

CEL_BEGIN_DECLS

/* Files that belong together. Every call needs `tiles`; members that it does not use may be NULL.
 */
typedef struct cel_graphics {
    const cel_ncer *cells;
    const cel_nscr *screen;
    const cel_ncgr *tiles;
    const cel_nclr *palette; /* NULL draws in grey */
    const cel_nanr *animation;
    const cel_nmcr *multicells;
    const cel_nanr *multicell_animation;
    unsigned palette_row; /* 0 to 15: the 16-colour slot that stands in as slot 0, at 4 bits */
} cel_graphics;

/*
 * Colour numbers, row by row. 0 is transparent. Otherwise a number is slot * 16 + value at 4 bits,
 * and at 8 bits the value, plus slot * 256 when the palette is extended.
 */
typedef struct cel_canvas {
    uint16_t *pixels;
    int width, height;
    int origin_x, origin_y; /* the pixel at a cell's (0, 0); may lie outside */
    unsigned depth;         /* 4, or 8 if any part has 8 bits per pixel */
} cel_canvas;

/*
 * Just covers the OBJs that show, without the margin of double-size ones. Translucent OBJs are
 * opaque, window OBJs are left out, and missing tiles are transparent. A cell with nothing to show
 * gives 8 x 8 transparent pixels with the origin at their corner.
 */
CEL_API cel_status cel_draw_cell(const cel_graphics *graphics, size_t cell, cel_arena *arena,
                                 cel_canvas *canvas, cel_error *error);

/* The size, origin and depth that cel_draw_cell gives, without pixels. False if nothing shows. */
CEL_API bool cel_cell_extent(const cel_ncer_cell *cell, cel_canvas *extent);

/* The depth is that of the tiles. */
CEL_API cel_status cel_draw_screen(const cel_graphics *graphics, cel_arena *arena,
                                   cel_canvas *canvas, cel_error *error);

/*
 * All the data of the tile file in palette slot 0, `width` tiles across (0 means cel_sheet_width).
 * Tiles run left to right; linear data is one raster. The last row is filled up with transparency.
 */
CEL_API cel_status cel_draw_tiles(const cel_graphics *graphics, unsigned width, cel_arena *arena,
                                  cel_canvas *canvas, cel_error *error);

/* The file's own width in tiles or, when it has none, one that suits its length. */
CEL_API unsigned cel_sheet_width(const cel_ncgr *tiles);

/* What each colour number of a set looks like. */
typedef struct cel_palette {
    size_t count; /* 256, or CEL_NCLR_MOST_COLORS where 8-bit pixels have an extended palette */
    cel_rgba colors[CEL_NCLR_MOST_COLORS]; /* all opaque */
    int16_t stored[CEL_NCLR_MOST_COLORS];  /* the position in the NCLR's colours, or -1 */
} cel_palette;

/*
 * Applies PCMP. Games also load palettes into slots that no file names, so a slot that the cells or
 * the screen use and the file does not give takes the file's colours, from its start. Several
 * colour numbers can thus show one stored colour.
 */
CEL_API void cel_palette_resolve(const cel_graphics *graphics, cel_palette *palette);

/*
 * Indexed, with index 0 transparent, unless it shows more than 255 colour numbers. A canvas that
 * uses one slot gets that slot's colours, with the game's pixel values as indices; one that uses
 * several 16-colour slots has its colour numbers as indices.
 */
CEL_API cel_status cel_canvas_image(const cel_canvas *canvas, const cel_palette *palette,
                                    cel_arena *arena, cel_image *image, cel_error *error);

/*
 * One pass through a sequence of `animation`, cropped to what its frames show together. Frames that
 * name a missing cell are empty.
 */
CEL_API cel_status cel_draw_animation(const cel_graphics *graphics, size_t sequence,
                                      const cel_palette *palette, cel_arena *arena,
                                      cel_movie *movie, cel_error *error);

/*
 * The same for a sequence of `multicell_animation`, which also needs `multicells` and `animation`.
 * Without a `multicell_animation`, `sequence` names a multi-cell, and its nodes play on their own.
 */
CEL_API cel_status cel_draw_multicell_animation(const cel_graphics *graphics, size_t sequence,
                                                const cel_palette *palette, cel_arena *arena,
                                                cel_movie *movie, cel_error *error);

CEL_END_DECLS

#endif
