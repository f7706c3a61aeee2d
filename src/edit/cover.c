#include "edit/cover.h"

#include <celkit/obj.h>

enum {
    OBJ_SIZES = 12,
    LONGEST_SIDE = 8 /* in tiles */
};

/* The mask in 8x8 blocks, from the corner of its pixels. */
typedef struct block_grid {
    uint8_t *wanted;
    int left, top, columns, rows;
    int last_column, last_row;
} block_grid;

typedef struct block_rect {
    int column, row, columns, rows;
} block_rect;

/* Where a grid starts so that it holds `first` and, if that matters, has a line at `last_start`. */
static int grid_start(int first, int last, int last_start) {
    return last <= last_start ? first : first - ((first - last_start) % 8 + 8) % 8;
}

static cel_status find_blocks(const cel_cover_job *job, cel_arena *arena, block_grid *grid,
                              cel_error *error) {
    int left = job->width, top = job->height, right = -1, bottom = -1;
    for (int y = 0; y < job->height; y++)
        for (int x = 0; x < job->width; x++)
            if (job->mask[y * job->width + x]) {
                left = CEL_MIN(left, x);
                right = CEL_MAX(right, x);
                top = CEL_MIN(top, y);
                bottom = y;
            }
    if (right < 0)
        return CEL_OK;
    grid->left = grid_start(CEL_MIN(left, job->last_x), right, job->last_x);
    grid->top = grid_start(CEL_MIN(top, job->last_y), bottom, job->last_y);
    grid->columns = (right - grid->left) / 8 + 1;
    grid->rows = (bottom - grid->top) / 8 + 1;
    grid->last_column = (job->last_x - grid->left) / 8;
    grid->last_row = (job->last_y - grid->top) / 8;
    if (grid->columns > grid->last_column + LONGEST_SIDE ||
        grid->rows > grid->last_row + LONGEST_SIDE)
        return CEL_FAIL(error, CEL_ERROR_REFUSED, "a pixel is too far from the origin for an OBJ");
    CEL_NEW(arena, grid->wanted, (size_t)grid->columns * (size_t)grid->rows, error);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++)
            if (job->mask[y * job->width + x])
                grid->wanted[(y - grid->top) / 8 * grid->columns + (x - grid->left) / 8] = 1;
    return CEL_OK;
}

/* Counts the wanted blocks in `rect`, and with `clear` marks them as covered. */
static size_t take_blocks(block_grid *grid, block_rect rect, bool clear) {
    size_t count = 0;
    for (int y = rect.row; y < CEL_MIN(rect.row + rect.rows, grid->rows); y++)
        for (int x = rect.column; x < CEL_MIN(rect.column + rect.columns, grid->columns); x++) {
            count += grid->wanted[y * grid->columns + x];
            if (clear)
                grid->wanted[y * grid->columns + x] = 0;
        }
    return count;
}

/* Of the OBJs that hold this block in their top row, the one that covers most for its cost. */
static block_rect best_rect(const cel_cover_job *job, block_grid *grid, int column, int row) {
    block_rect best = {0};
    size_t best_gain = 0, best_cost = 1;
    for (int code = 0; code < OBJ_SIZES; code++) {
        cel_obj obj = {cel_attr_set(0, CEL_ATTR0_SHAPE, code / 4),
                       cel_attr_set(0, CEL_ATTR1_SIZE, code % 4), 0};
        block_rect rect = {CEL_MIN(column, grid->last_column), CEL_MIN(row, grid->last_row),
                           cel_obj_width(obj) / 8, cel_obj_height(obj) / 8};
        size_t tiles = (size_t)rect.columns * (size_t)rect.rows;
        size_t cost = cel_round_up(tiles, job->tile_step) + job->obj_weight;
        if (rect.row + rect.rows <= row)
            continue;
        for (; rect.column >= 0 && rect.column + rect.columns > column; rect.column--) {
            size_t gain = take_blocks(grid, rect, false);
            if (gain * best_cost > best_gain * cost) {
                best = rect;
                best_gain = gain;
                best_cost = cost;
            }
        }
    }
    return best;
}

cel_status cel_cover(const cel_cover_job *job, cel_arena *arena, cel_cover_rects *rects,
                     cel_error *error) {
    block_grid grid = {0};
    CEL_TRY(find_blocks(job, arena, &grid, error));
    for (int row = 0; row < grid.rows; row++)
        for (int column = 0; column < grid.columns; column++) {
            if (!grid.wanted[row * grid.columns + column])
                continue;
            block_rect best = best_rect(job, &grid, column, row);
            take_blocks(&grid, best, true);
            cel_cover_rect rect = {grid.left + best.column * 8, grid.top + best.row * 8,
                                   best.columns * 8, best.rows * 8};
            CEL_PUSH(arena, *rects, rect, error);
        }
    return CEL_OK;
}
