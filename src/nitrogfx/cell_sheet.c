/*
 * The sheet of -cell. Projects keep such sheets as their source, so each oddity of nitrogfx's
 * layout is part of the format, and nothing here goes through the real drawing code.
 */
#include "nitrogfx/json.h"
#include "nitrogfx/pictures.h"

#include <celkit/limits.h>
#include <celkit/sprite.h>

#include <stdlib.h>

typedef struct piece {
    size_t cell;
    uint64_t offset; /* of its data, in bytes */
    bool repeated;   /* an earlier piece has the same offset */
    int64_t x, y;
    int width, height;
    bool flip_x, flip_y;
    uint8_t added; /* to each index */
} piece;

typedef struct layout {
    CEL_LIST(piece) pieces;
    int64_t width, height;
    size_t pixel_count;       /* of the distinct pieces */
    unsigned pixels_per_byte; /* of an offset */
} layout;

static int snapped(const cel_gfx_job *job, int value) {
    int rest = job->flags.nosnap ? 0 : value % 8;
    return value - rest + (rest < 4 ? 0 : 8);
}

static cel_rect box_of(const cel_gfx_job *job, const cel_ncer_cell *cell, bool has_boxes) {
    cel_ncer_box bounds = cell->box;
    if (!has_boxes || !(cell->attributes & CEL_CELL_HAS_BOX)) {
        bounds = (cel_ncer_box){INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN};
        for (const cel_obj *obj = cell->objs; obj < cell->objs + cell->obj_count; obj++) {
            int x = cel_obj_x(*obj), y = cel_obj_y(*obj);
            bounds =
                (cel_ncer_box){(int16_t)CEL_MIN(bounds.min_x, x), (int16_t)CEL_MIN(bounds.min_y, y),
                               (int16_t)CEL_MAX(bounds.max_x, x + cel_obj_width(*obj)),
                               (int16_t)CEL_MAX(bounds.max_y, y + cel_obj_height(*obj))};
        }
    }
    return (cel_rect){bounds.min_x, bounds.min_y, snapped(job, bounds.max_x - bounds.min_x),
                      snapped(job, bounds.max_y - bounds.min_y)};
}

static int compare_offsets(const void *a, const void *b) {
    const piece *left = *(piece *const *)a, *right = *(piece *const *)b;
    if (left->offset != right->offset)
        return CEL_COMPARE(left->offset, right->offset);
    return CEL_COMPARE(left, right);
}

static cel_status mark_repeats(cel_gfx_job *job, layout *sheet, cel_error *error) {
    size_t count = sheet->pieces.count;
    piece **sorted;
    CEL_NEW_RAW(job->arena, sorted, count, error);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &sheet->pieces.items[i];
    qsort(sorted, count, sizeof(piece *), compare_offsets);
    for (size_t i = 0; i < count; i++)
        sorted[i]->repeated = i > 0 && sorted[i]->offset == sorted[i - 1]->offset;
    return CEL_OK;
}

/* Positions are within the cell's box for now. */
static cel_status list_pieces(cel_gfx_job *job, const cel_ncer *ncer, layout *sheet,
                              cel_error *error) {
    for (size_t i = 0; i < ncer->cell_count; i++) {
        const cel_ncer_cell *cell = &ncer->cells[i];
        if (cell->obj_count == 0)
            continue;
        cel_rect bounds = box_of(job, cell, ncer->has_boxes);
        for (const cel_obj *obj = cell->objs; obj < cell->objs + cell->obj_count; obj++) {
            piece next = {
                .cell = i,
                .offset = ncer->has_transfers ? cell->transfer_offset : 0,
                .x = snapped(job, cel_obj_x(*obj) - bounds.x),
                .y = snapped(job, cel_obj_y(*obj) - bounds.y),
                .width = cel_obj_width(*obj),
                .height = cel_obj_height(*obj),
                .flip_x = cell->attributes & CEL_CELL_FLIP_X && obj->attr1 & CEL_ATTR1_FLIP_X,
                .flip_y = cell->attributes & CEL_CELL_FLIP_Y && obj->attr1 & CEL_ATTR1_FLIP_Y,
                .added = (uint8_t)(job->flags.to_8bpp ? 16 * cel_obj_palette(cell->objs[0]) : 0)};
            if (ncer->mapping != CEL_MAPPING_2D)
                next.offset += (uint64_t)cel_obj_tile(*obj) * cel_mapping_step(ncer->mapping);
            else if (cel_obj_tile(*obj) != 0)
                job->warning = "a -cell sheet cannot hold 2D-mapped cells, and every OBJ was "
                               "taken to start at tile 0; convert without -cell to keep all tiles";
            CEL_PUSH(job->arena, sheet->pieces, next, error);
        }
    }
    return mark_repeats(job, sheet, error);
}

/* Drops the skipped pieces and stacks the cells, with one row between them. */
static void stack_cells(const cel_gfx_job *job, const cel_ncer *ncer, layout *sheet) {
    piece *next = sheet->pieces.items, *kept = next;
    sheet->height = -1;
    for (size_t i = 0; i < ncer->cell_count; i++) {
        if (ncer->cells[i].obj_count == 0)
            continue;
        const piece *first = kept;
        for (const piece *end = next + ncer->cells[i].obj_count; next < end; next++) {
            next->y += sheet->height + 1;
            sheet->pixel_count += next->repeated ? 0 : (size_t)(next->width * next->height);
            if (!next->repeated || job->flags.noskip)
                *kept++ = *next;
        }
        cel_rect bounds = box_of(job, &ncer->cells[i], ncer->has_boxes);
        sheet->width = CEL_MAX(sheet->width, bounds.width);
        sheet->height += kept > first ? bounds.height + 1 : 0;
    }
    sheet->pieces.count = (size_t)(kept - sheet->pieces.items);
}

static uint64_t end_of(const layout *sheet, const piece *part) {
    return part->offset * sheet->pixels_per_byte + (uint64_t)(part->width * part->height);
}

static cel_status plan(cel_gfx_job *job, bool true_8bpp, layout *sheet, cel_error *error) {
    cel_bytes file;
    cel_ncer ncer;
    CEL_TRY(cel_gfx_read(job, job->flags.cell, &file, error));
    CEL_TRY(cel_path_has_extension(job->flags.cell, "json")
                ? cel_gfx_parse_cells(job, file, &ncer, error)
                : cel_gfx_read_cells(job, file, &ncer, error));
    *sheet = (layout){.pixels_per_byte = 2};
    CEL_TRY(list_pieces(job, &ncer, sheet, error));
    if (sheet->pieces.count > 0)
        stack_cells(job, &ncer, sheet);
    if (sheet->width < 1 || sheet->height < 1)
        return CEL_FAIL(error, CEL_ERROR_REFUSED, "no cell has both an OBJ and a box to lay out");
    if (sheet->pieces.count > CEL_LIMIT_PICTURE_PIXELS / 256)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "a sheet may have %u OBJs",
                        CEL_LIMIT_PICTURE_PIXELS / 256);
    /* nitrogfx doubles the offsets of 8-bit data too, which is kept where it stays in the data. */
    for (size_t i = 0; true_8bpp && i < sheet->pieces.count; i++)
        if (end_of(sheet, &sheet->pieces.items[i]) > sheet->pixel_count)
            sheet->pixels_per_byte = 1;
    return CEL_OK;
}

/* Eight pixels from `at` on. A piece that leaves the sheet sideways goes on in the next row. */
static inline void move_row(const cel_image *image, int64_t at, const piece *part, uint8_t *row,
                            bool into_picture) {
    int64_t area = (int64_t)cel_image_area(image);
    if (!part->flip_x && !part->added && at >= 0 && at + 8 <= area) {
        uint8_t *pixels = image->indices + at;
        memcpy(into_picture ? pixels : row, into_picture ? row : pixels, 8);
        return;
    }
    for (int x = 0; x < 8; x++) {
        int64_t pixel = at + (part->flip_x ? 7 - x : x);
        if (pixel >= 0 && pixel < area && into_picture)
            image->indices[pixel] = (uint8_t)(row[x] + part->added);
        else if (pixel >= 0 && pixel < area)
            row[x] = image->indices[pixel];
    }
}

static void move_piece(const layout *sheet, const piece *part, const cel_image *image,
                       bool wide_pixels, cel_gfx_pixels tiles, bool into_picture) {
    /* 4-bit pieces start on a whole byte, and mirrored 8-bit ones lie a pixel to the right. */
    int64_t left = wide_pixels ? part->x + part->flip_x : part->x / 2 * 2;
    uint64_t at = part->offset * sheet->pixels_per_byte;
    for (int top = 0; top < part->height; top += 8)
        for (int x = 0; x < part->width; x += 8)
            for (int y = top; y < top + 8 && at + 8 <= tiles.count; y++, at += 8) {
                int64_t row = part->y + (part->flip_y ? part->height - 1 - y : y);
                int64_t column = left + (part->flip_x ? part->width - 8 - x : x);
                move_row(image, row * image->width + column, part, tiles.data + at, into_picture);
            }
}

cel_status cel_gfx_draw_cells(cel_gfx_job *job, cel_gfx_pixels tiles, bool true_8bpp,
                              cel_image *image, cel_error *error) {
    layout sheet;
    CEL_TRY(cel_error_in(error, job->flags.cell, plan(job, true_8bpp, &sheet, error)));
    CEL_TRY(cel_gfx_new_picture(job, (size_t)sheet.width, (size_t)sheet.height, image->depth, image,
                                error));
    memset(image->indices, (1 << image->depth) - 1, cel_image_area(image));
    for (const piece *part = sheet.pieces.items; part < sheet.pieces.items + sheet.pieces.count;
         part++) {
        if (end_of(&sheet, part) > tiles.count)
            return CEL_FAIL(error, CEL_ERROR_REFUSED,
                            "cell %zu of %s needs more than these %zu tiles; check that the files "
                            "belong together",
                            part->cell, job->flags.cell, tiles.count / GFX_TILE_PIXELS);
        move_piece(&sheet, part, image, image->depth == 8, tiles, true);
    }
    return CEL_OK;
}

cel_status cel_gfx_cut_cells(cel_gfx_job *job, const cel_image *image, bool true_8bpp,
                             cel_gfx_pixels *tiles, cel_error *error) {
    layout sheet;
    CEL_TRY(cel_error_in(error, job->flags.cell, plan(job, true_8bpp, &sheet, error)));
    if (image->width < sheet.width || image->height < sheet.height)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "the picture is %d x %d pixels, but the cells of %s need %lld x %lld",
                        image->width, image->height, job->flags.cell, (long long)sheet.width,
                        (long long)sheet.height);
    tiles->count = sheet.pixel_count;
    CEL_NEW_RAW(job->arena, tiles->data, tiles->count, error);
    memset(tiles->data, 0xFF, tiles->count);
    for (const piece *part = sheet.pieces.items; part < sheet.pieces.items + sheet.pieces.count;
         part++) {
        if (end_of(&sheet, part) > tiles->count)
            job->warning = "the cells leave gaps between their tiles, so the last tiles were cut "
                           "off, as in nitrogfx; convert without -cell to keep all tiles";
        if (part->y < 0 || part->y + part->height > image->height)
            job->warning =
                "an OBJ lies outside its cell's box and leaves the sheet, so some of its "
                "pixels are unknown; convert without -cell to keep them";
        move_piece(&sheet, part, image, true_8bpp || job->flags.to_4bpp, *tiles, false);
    }
    return CEL_OK;
}
