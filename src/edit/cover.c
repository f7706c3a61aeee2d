/*
 * Lays a grid of 8x8 blocks over the mask, and finds the cheapest way to divide it by straight cuts
 * into parts whose pixels fit one OBJ. Of the 64 grids, those with the fewest blocks in use are
 * tried.
 */
#include "edit/cover.h"

#include <celkit/obj.h>

enum {
    OBJ_SIZES = 12,
    SIDE = 8, /* of a block in pixels, and of the largest OBJ in blocks */
    GRIDS_TRIED = 4,
    LANES = 8,
    NO_FIT = 0x3FFF,
};

typedef int16_t lanes __attribute__((vector_size(LANES * 2), aligned(2), may_alias));

/* What is known of the parts of one size, by the block at their corner. Far edges are negated. */
typedef struct parts {
    int16_t *cost, *left, *top, *minus_right, *minus_bottom;
} parts;

typedef struct grid {
    int x, y; /* of its corner in the mask */
    size_t blocks_used;
} grid;

typedef struct solver {
    const cel_cover_job *job;
    cel_rect box;  /* around the mask's pixels */
    uint8_t *bits; /* the box, a bit for each pixel, with a blank block on each side */
    int bit_stride;
    int count[2], step[2]; /* of blocks, across and down */
    size_t blocks;
    parts sized[SIDE][SIDE]; /* by columns and rows, less one */
    /* The cheapest OBJ for each size in blocks, after an empty one for parts without pixels. */
    struct fit {
        int16_t cost, width, height;
    } fits[1 + (SIDE + 1) * (SIDE + 1)];
    int *along, *across; /* costs of what is left of a strip, and of the grid */
    cel_rect *found;
    size_t found_count;
} solver;

static void list_fits(solver *s) {
    for (size_t i = 1; i < CEL_COUNT_OF(s->fits); i++)
        s->fits[i].cost = NO_FIT;
    for (int code = 0; code < OBJ_SIZES; code++) {
        cel_obj obj = {cel_attr_set(0, CEL_ATTR0_SHAPE, code / 4),
                       cel_attr_set(0, CEL_ATTR1_SIZE, code % 4), 0};
        int width = cel_obj_width(obj), height = cel_obj_height(obj);
        size_t cost =
            cel_round_up((size_t)(width * height / 64), s->job->tile_step) + s->job->obj_weight;
        for (int x = 0; x < width / SIDE; x++)
            for (int at = 1 + x * (SIDE + 1), end = at + height / SIDE; at < end; at++)
                if (cost < (size_t)s->fits[at].cost)
                    s->fits[at] = (struct fit){(int16_t)cost, (int16_t)width, (int16_t)height};
    }
}

static cel_rect box_of(const cel_cover_job *job) {
    int left = job->width, top = job->height, right = 0, bottom = 0;
    for (int y = 0; y < job->height; y++) {
        const uint8_t *row = job->mask + (size_t)y * (size_t)job->width;
        int first = 0, end = job->width;
        while (first < end && !row[first])
            first++;
        while (first < end && !row[end - 1])
            end--;
        if (first == end)
            continue;
        left = CEL_MIN(left, first);
        right = CEL_MAX(right, end);
        top = CEL_MIN(top, y);
        bottom = y + 1;
    }
    return (cel_rect){left, top, right - left, bottom - top};
}

/* A bit for each of four bytes that is not 0. The product gathers their top bits. */
static unsigned bits_of(const uint8_t *bytes) {
    uint32_t four = cel_load32(bytes);
    uint32_t tops = (((four & 0x7F7F7F7F) + 0x7F7F7F7F) | four) & 0x80808080;
    return tops * 0x00204081 >> 28;
}

static cel_status prepare(solver *s, cel_arena *arena, cel_error *error) {
    cel_rect box = s->box;
    s->bit_stride = box.width / SIDE + 4;
    CEL_NEW(arena, s->bits, (size_t)(s->bit_stride * (box.height + 3 * SIDE)), error);
    for (int y = 0; y < box.height; y++) {
        const uint8_t *row = s->job->mask + (size_t)(box.y + y) * (size_t)s->job->width + box.x;
        uint8_t *to = s->bits + (y + SIDE) * s->bit_stride + 1;
        int x = 0;
        for (; x + 8 <= box.width; x += 8)
            to[x / 8] = (uint8_t)(bits_of(row + x) | bits_of(row + x + 4) << 4);
        for (; x < box.width; x++)
            to[x / 8] |= (uint8_t)((row[x] != 0) << x % 8);
    }
    s->count[0] = s->step[1] = (box.width + 2 * SIDE - 2) / SIDE;
    s->count[1] = (box.height + 2 * SIDE - 2) / SIDE;
    s->step[0] = 1;
    s->blocks = (size_t)s->count[0] * (size_t)s->count[1];
    /* Parts that leave the grid are worked out like the others, and never used. */
    size_t length = s->blocks + LANES;
    int16_t *table;
    int columns = CEL_MIN(SIDE, s->count[0]), rows = CEL_MIN(SIDE, s->count[1]);
    CEL_NEW(arena, table, length * 5 * (size_t)(columns * rows) + SIDE * (size_t)s->step[1], error);
    for (int column = 0; column < columns; column++)
        for (int row = 0; row < rows; row++, table += 5 * length)
            s->sized[column][row] = (parts){table, table + length, table + 2 * length,
                                            table + 3 * length, table + 4 * length};
    CEL_NEW(arena, s->along, (size_t)CEL_MAX(s->count[0], s->count[1]) + 1, error);
    CEL_NEW(arena, s->across, (size_t)CEL_MAX(s->count[0], s->count[1]) + 1, error);
    CEL_NEW_RAW(arena, s->found, s->blocks, error);
    list_fits(s);
    return CEL_OK;
}

/* Eight pixels of the mask from (x, y), which is less than a block outside the box. */
static unsigned pixels_at(const solver *s, int x, int y) {
    unsigned column = (unsigned)(x - s->box.x + SIDE);
    return cel_load16(s->bits + (y - s->box.y + SIDE) * s->bit_stride + column / 8) >> column % 8 &
           0xFF;
}

/* Moves the few grids with the fewest blocks to the front, in a stable order. */
static void sort_front(grid grids[SIDE * SIDE]) {
    for (int i = 1; i < SIDE * SIDE; i++) {
        grid next = grids[i];
        int at = CEL_MIN(i, GRIDS_TRIED - 1);
        for (; at && next.blocks_used < grids[at - 1].blocks_used; at--)
            grids[at] = grids[at - 1];
        grids[at] = next;
    }
}

static void rank_grids(const solver *s, grid grids[SIDE * SIDE]) {
    const lanes windows = {0xFF00 - 0x10000, 0x7F80, 0x3FC0, 0x1FE0,
                           0x0FF0,           0x07F8, 0x03FC, 0x01FE};
    for (int up = 0; up < SIDE; up++) {
        for (int back = 0; back < SIDE; back++)
            grids[up * SIDE + back] = (grid){s->box.x - back, s->box.y - up, 0};
        for (int row = 0; row < s->count[1]; row++) {
            const uint8_t *bits = s->bits + (SIDE - up + row * SIDE) * s->bit_stride;
            lanes used = {}; /* by how far back the grid starts */
            for (int column = 0; column < s->count[0]; column++) {
                unsigned pair = 0;
#pragma GCC unroll 8
                for (int y = 0; y < SIDE; y++)
                    pair |= cel_load16(bits + y * s->bit_stride + column);
                used -= (windows & (int16_t)pair) != 0;
            }
            for (int back = 0; back < SIDE; back++)
                grids[up * SIDE + back].blocks_used += (size_t)used[back];
        }
    }
    sort_front(grids);
}

/* Edges are measured from the corner of the box. */
static void measure_blocks(solver *s, grid on) {
    const parts *to = &s->sized[0][0];
    for (int at = 0; at < (int)s->blocks; at++) {
        int x = on.x + at % s->count[0] * SIDE, y = on.y + at / s->count[0] * SIDE;
        unsigned columns = 0, rows = 0;
#pragma GCC unroll 8
        for (int i = 0; i < SIDE; i++) {
            unsigned pixels = pixels_at(s, x, y + i);
            columns |= pixels;
            rows |= (unsigned)(pixels != 0) << i;
        }
        x -= s->box.x;
        y -= s->box.y;
        to->left[at] = to->top[at] = to->minus_right[at] = to->minus_bottom[at] = NO_FIT;
        if (!rows)
            continue;
        to->left[at] = (int16_t)CEL_MIN(x + __builtin_ctz(columns), s->job->last_x - s->box.x);
        to->top[at] = (int16_t)CEL_MIN(y + __builtin_ctz(rows), s->job->last_y - s->box.y);
        to->minus_right[at] = (int16_t)(__builtin_clz(columns) - 31 - x);
        to->minus_bottom[at] = (int16_t)(__builtin_clz(rows) - 31 - y);
    }
}

static inline lanes least(lanes a, lanes b) {
    for (int i = 0; i < LANES; i++)
        a[i] = (int16_t)CEL_MIN(a[i], b[i]);
    return a;
}

static inline lanes load(const int16_t *at) {
    return *(const lanes *)at;
}

static inline void take_least(int16_t *to, const int16_t *from, int next, size_t at) {
    *(lanes *)(to + at) = least(load(from + at), load(from + at + next));
}

static inline lanes blocks_between(const int16_t *near, const int16_t *minus_far) {
    lanes blocks = (-load(minus_far) - load(near)) >> 3;
    return least(blocks & (blocks >= 0), (lanes){} + SIDE);
}

/* Positions in `fits`, for the parts from `at` on. */
static inline lanes size_codes(const parts *of, size_t at) {
    lanes columns = blocks_between(of->left + at, of->minus_right + at);
    lanes rows = blocks_between(of->top + at, of->minus_bottom + at);
    return (1 + columns * (SIDE + 1) + rows) & (load(of->left + at) != NO_FIT);
}

static void price_parts(solver *s, int columns, int rows) {
    const parts to = s->sized[columns - 1][rows - 1];
    size_t count = s->blocks - (size_t)((rows - 1) * s->step[1] + columns - 1);
    if (columns > 1 || rows > 1) {
        const parts half = columns > 1 ? s->sized[columns - 2][rows - 1] : s->sized[0][rows - 2];
        int next = s->step[columns == 1];
        for (size_t at = 0; at < count; at += LANES) {
            take_least(to.left, half.left, next, at);
            take_least(to.top, half.top, next, at);
            take_least(to.minus_right, half.minus_right, next, at);
            take_least(to.minus_bottom, half.minus_bottom, next, at);
        }
    }
    const int16_t *halves[2 * SIDE][2]; /* the costs on both sides of each cut */
    int cuts = 0;
    for (int cut = 1; cut < columns; cut++, cuts++) {
        halves[cuts][0] = s->sized[cut - 1][rows - 1].cost;
        halves[cuts][1] = s->sized[columns - cut - 1][rows - 1].cost + cut;
    }
    for (int cut = 1; cut < rows; cut++, cuts++) {
        halves[cuts][0] = s->sized[columns - 1][cut - 1].cost;
        halves[cuts][1] = s->sized[columns - 1][rows - cut - 1].cost + cut * s->step[1];
    }
    for (size_t at = 0; at < count; at += LANES) {
        lanes sizes = size_codes(&to, at), cost = {};
#pragma GCC unroll 8
        for (int i = 0; i < LANES; i++)
            cost[i] = s->fits[(uint16_t)sizes[i]].cost;
        for (int i = 0; i < cuts; i++)
            cost = least(cost, load(halves[i][0] + at) + load(halves[i][1] + at));
        *(lanes *)(to.cost + at) = cost;
    }
}

/* The parts that are `length` blocks along `axis`, and `breadth` the other way. */
static const parts *parts_of(const solver *s, int axis, int length, int breadth) {
    return axis ? &s->sized[breadth - 1][length - 1] : &s->sized[length - 1][breadth - 1];
}

static void emit_part(solver *s, int at, int axis, int length, int breadth) {
    const parts *part = parts_of(s, axis, length, breadth);
    struct fit whole = s->fits[size_codes(part, (size_t)at)[0]];
    if (whole.cost == part->cost[at]) {
        if (whole.cost)
            s->found[s->found_count++] = (cel_rect){
                s->box.x + part->left[at], s->box.y + part->top[at], whole.width, whole.height};
        return;
    }
    for (int cut = 1; cut < length; cut++) {
        int rest = at + cut * s->step[axis];
        if (parts_of(s, axis, cut, breadth)->cost[at] +
                parts_of(s, axis, length - cut, breadth)->cost[rest] ==
            part->cost[at]) {
            emit_part(s, at, axis, cut, breadth);
            emit_part(s, rest, axis, length - cut, breadth);
            return;
        }
    }
    emit_part(s, at, !axis, breadth, length);
}

/* The cost of the strip that starts at block `start` and runs along `axis`. */
static int cut_strip(solver *s, int axis, int start, int breadth, bool emit) {
    int count = s->count[axis], step = s->step[axis], *rest = s->along;
    if (count <= SIDE && !emit)
        return parts_of(s, axis, count, breadth)->cost[start];
    const int16_t *costs[SIDE + 1];
    for (int length = 1; length <= CEL_MIN(SIDE, count); length++)
        costs[length] = parts_of(s, axis, length, breadth)->cost + start;
    rest[count] = 0;
    /* What is left of the strip is priced already, while it is short enough to be a part. */
    for (int length = 1; length <= CEL_MIN(SIDE, count); length++)
        rest[count - length] = costs[length][(count - length) * step];
    for (int i = count - SIDE - 1; i >= 0; i--) {
        int best = INT32_MAX;
        for (int length = SIDE; length; length--)
            best = CEL_MIN(best, costs[length][i * step] + rest[i + length]);
        rest[i] = best;
    }
    for (int i = 0, length; emit && i < count; i += length) {
        for (length = CEL_MIN(SIDE, count - i);
             costs[length][i * step] + rest[i + length] != rest[i];)
            length--;
        emit_part(s, start + i * step, axis, length, breadth);
    }
    return rest[0];
}

/* Divides the grid into strips along `axis`, and keeps the result if it costs less than `*best`. */
static void cut_grid(solver *s, int axis, int *best) {
    int count = s->count[!axis], step = s->step[!axis], *rest = s->across;
    rest[count] = 0;
    for (int i = count; i--;) {
        rest[i] = INT32_MAX;
        for (int breadth = CEL_MIN(SIDE, count - i); breadth; breadth--) {
            int cost = cut_strip(s, axis, i * step, breadth, false) + rest[i + breadth];
            rest[i] = CEL_MIN(rest[i], cost);
        }
    }
    if (rest[0] >= *best)
        return;
    *best = rest[0];
    s->found_count = 0;
    for (int i = 0, breadth; i < count; i += breadth) {
        for (breadth = CEL_MIN(SIDE, count - i);
             cut_strip(s, axis, i * step, breadth, false) + rest[i + breadth] != rest[i];)
            breadth--;
        cut_strip(s, axis, i * step, breadth, true);
    }
}

static void try_grid(solver *s, grid on, int *best) {
    measure_blocks(s, on);
    for (int rows = 1; rows <= CEL_MIN(SIDE, s->count[1]); rows++)
        for (int columns = 1; columns <= CEL_MIN(SIDE, s->count[0]); columns++)
            price_parts(s, columns, rows);
    cut_grid(s, 0, best);
    cut_grid(s, 1, best);
}

/* No cover with two OBJs or more costs less. */
static int least_for_several(const solver *s) {
    int pixels = 0;
    for (int i = 0; i < s->bit_stride * s->box.height; i++)
        pixels += __builtin_popcount(s->bits[SIDE * s->bit_stride + i]);
    return 2 * (int)s->job->obj_weight + CEL_MAX((pixels + 63) / 64, 2 * (int)s->job->tile_step);
}

static cel_status solve(solver *s, cel_arena *arena, cel_error *error) {
    CEL_TRY(prepare(s, arena, error));
    /* The grid at the box's corner suits art that was drawn in tiles, and finds any single OBJ. */
    int best = INT32_MAX;
    try_grid(s, (grid){s->box.x, s->box.y, 0}, &best);
    if (s->found_count <= 2 && best <= least_for_several(s))
        return CEL_OK;
    grid grids[SIDE * SIDE];
    rank_grids(s, grids);
    for (int i = 0; i < GRIDS_TRIED - 1; i++)
        if (grids[i].x != s->box.x || grids[i].y != s->box.y)
            try_grid(s, grids[i], &best);
    return CEL_OK;
}

cel_status cel_cover(const cel_cover_job *job, cel_arena *arena, cel_cover_rects *rects,
                     cel_error *error) {
    solver s = {.job = job, .box = box_of(job)};
    *rects = (cel_cover_rects){};
    if (s.box.width <= 0)
        return CEL_OK;
    if (s.box.x + s.box.width > job->last_x + SIDE * SIDE ||
        s.box.y + s.box.height > job->last_y + SIDE * SIDE)
        return CEL_FAIL(error, CEL_ERROR_REFUSED, "a pixel is too far from the origin for an OBJ");
    CEL_TRY(solve(&s, arena, error));
    *rects = (cel_cover_rects){s.found, s.found_count};
    return CEL_OK;
}
