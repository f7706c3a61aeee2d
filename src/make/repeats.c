/*
 * Finds chips that occur several times, flipped or not. Each plane gets the grid of tiles on which
 * it has most in common with the planes before it; OBJ-sized windows on the grids are then compared
 * by hash. A false match costs tiles but no pixel, as chips are copied from their own plane.
 */
#include "make/job.h"

#include <stdlib.h>

enum {
    OBJ_SIZES = 12,
    PASSES = 8,
    GAIN_UNIT = 32, /* gains are in these parts of a tile */
};

typedef struct tile {
    uint64_t hashes[CEL_MAKE_FLIPS]; /* all 0 when it is blank */
    uint32_t stamp;                  /* of the last window that was tried on it */
    bool taken, repeats;
} tile;

/* A plane's tiles, with a blank one on each side. */
typedef struct board {
    size_t plane;
    cel_rect grid;
    tile *tiles;
} board;

typedef struct window {
    uint64_t hash;
    uint32_t board;
    uint8_t column, row, columns, rows;
} window;

/* Windows with one content. */
typedef struct family {
    const window *first, *end;
    size_t order; /* settles a tie */
    int64_t gain;
} family;

/* What holds for every recipe that has no use for windows with fewer than `least_tiles`. */
typedef struct cel_repeats {
    CEL_LIST(board) boards;
    CEL_LIST(family) families; /* of two or more */
    int least_tiles;
} cel_repeats;

typedef struct finder {
    const cel_recipe *recipe;
    const cel_planes *planes;
    cel_repeats *known;
    cel_cut *cuts;
    cel_arena *arena, scratch;
    cel_error *error;
    CEL_LIST(window) windows;
    CEL_LIST(family) families; /* that gain something */
    uint8_t *sightings;        /* of tiles, up to 2, by some bits of their hash; four in a byte */
    size_t sighting_mask;
    uint32_t stamp;
} finder;

static uint64_t mix(uint64_t hash, uint64_t next) {
    hash = (hash + next) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

static inline uint64_t hash_tile(const uint8_t *values, size_t stride, unsigned flip) {
    uint64_t hash = 0;
#pragma GCC unroll 8
    for (size_t y = 0; y < 8; y++)
        hash = mix(hash,
                   cel_load_values(values + (flip & CEL_MAKE_FLIP_Y ? 7 - y : y) * stride, flip));
    return hash;
}

static unsigned sightings_of(const finder *f, uint64_t hash) {
    size_t slot = hash >> 24 & f->sighting_mask;
    return f->sightings[slot / 4] >> slot % 4 * 2 & 3;
}

static void add_sighting(finder *f, uint64_t hash) {
    size_t slot = hash >> 24 & f->sighting_mask;
    f->sightings[slot / 4] += (uint8_t)((sightings_of(f, hash) < 2) << slot % 4 * 2);
}

/* Tiles whose rows are all alike fit many grids, and so have no vote. */
static cel_rect choose_grid(const finder *f, const cel_plane *plane) {
    size_t votes[8][8] = {}, stride = (size_t)plane->rect.width;
    for (int y = 0; y + 8 <= plane->rect.height; y++)
        for (int x = 0; x + 8 <= plane->rect.width; x++) {
            const uint8_t *values = plane->values + (size_t)y * stride + x;
            if (memcmp(values, values + 7 * stride, 8) != 0)
                votes[y % 8][x % 8] += sightings_of(f, hash_tile(values, stride, 0)) != 0;
        }
    int best_x = (plane->grid.x - plane->rect.x) & 7, best_y = (plane->grid.y - plane->rect.y) & 7;
    votes[best_y][best_x] += 2 + cel_grid_count(plane->grid) / 32;
    for (int i = 0; i < 64; i++)
        if (votes[i / 8][i % 8] > votes[best_y][best_x]) {
            best_x = i % 8;
            best_y = i / 8;
        }
    return cel_grid_around(plane->rect, plane->rect.x + best_x, plane->rect.y + best_y);
}

static cel_status add_board(finder *f, size_t number, bool is_first) {
    const cel_plane *plane = &f->planes->items[number];
    cel_rect grid = is_first ? plane->grid : choose_grid(f, plane);
    board added = {number, .grid = {grid.x - 8, grid.y - 8, grid.width + 16, grid.height + 16}};
    CEL_NEW(f->planes->arena, added.tiles, cel_grid_count(added.grid), f->error);
    cel_arena_mark mark = cel_arena_save(&f->scratch);
    uint8_t *all;
    CEL_NEW_RAW(&f->scratch, all, cel_rect_area(grid), f->error);
    cel_plane_read(plane, grid, 0, all);
    for (size_t i = 0; i < cel_grid_count(grid); i++) {
        cel_rect at = cel_grid_tile(grid, i);
        const uint8_t *values = all + cel_rect_at(grid, at.x, at.y);
        int column = (at.x - added.grid.x) / 8, row = (at.y - added.grid.y) / 8;
        uint64_t *hashes = added.tiles[row * (added.grid.width / 8) + column].hashes;
        for (unsigned flip = 0; flip < CEL_MAKE_FLIPS && (!flip || hashes[0]); flip++) {
            hashes[flip] = hash_tile(values, (size_t)grid.width, flip);
            bool counted = flip && (hashes[flip] == hashes[0] || hashes[flip] == hashes[flip - 1] ||
                                    (flip == 3 && hashes[3] == hashes[1]));
            if (hashes[0] && !counted)
                add_sighting(f, hashes[flip]);
        }
    }
    cel_arena_rewind(&f->scratch, mark);
    CEL_PUSH(f->planes->arena, f->known->boards, added, f->error);
    return CEL_OK;
}

static tile *tile_of(const finder *f, const window *in, int column, int row) {
    const board *on = &f->known->boards.items[in->board];
    return &on->tiles[(in->row + row) * (on->grid.width / 8) + in->column + column];
}

static cel_rect rect_of(const finder *f, const window *of) {
    cel_rect grid = f->known->boards.items[of->board].grid;
    return (cel_rect){grid.x + of->column * 8, grid.y + of->row * 8, of->columns * 8, of->rows * 8};
}

/* The tiles that are not blank; 0 if one of them occurs nowhere else. */
static int count_repeating(const finder *f, const window *in) {
    int count = 0;
    for (int y = 0; y < in->rows; y++)
        for (const tile *t = tile_of(f, in, 0, y), *end = t + in->columns; t < end; t++) {
            if (t->hashes[0] && !t->repeats)
                return 0;
            count += t->hashes[0] != 0;
        }
    return count;
}

static uint64_t hash_window(const finder *f, const window *in) {
    uint64_t least = UINT64_MAX;
    for (unsigned flip = 0; flip < CEL_MAKE_FLIPS; flip++) {
        uint64_t hash = (uint64_t)in->columns << 8 | in->rows;
        for (int y = 0; y < in->rows; y++) {
            const tile *row = tile_of(f, in, 0, flip & CEL_MAKE_FLIP_Y ? in->rows - 1 - y : y);
            for (int x = 0; x < in->columns; x++)
                hash =
                    mix(hash, row[flip & CEL_MAKE_FLIP_X ? in->columns - 1 - x : x].hashes[flip]);
        }
        least = CEL_MIN(least, hash);
    }
    return least;
}

/* What one use of a window saves, against covering its tiles afresh. */
static int64_t saving(const cel_recipe *recipe, int tiles) {
    int64_t weight = recipe->obj_weight;
    return tiles * (GAIN_UNIT + weight) - weight * recipe->repeat_price * GAIN_UNIT / 2;
}

static cel_status list_windows(finder *f, uint32_t number) {
    const board *on = &f->known->boards.items[number];
    for (size_t i = 0; i < cel_grid_count(on->grid); i++)
        on->tiles[i].repeats = sightings_of(f, on->tiles[i].hashes[0]) > 1;
    for (int code = 0; code < OBJ_SIZES; code++) {
        cel_obj obj = {cel_attr_set(0, CEL_ATTR0_SHAPE, code / 4),
                       cel_attr_set(0, CEL_ATTR1_SIZE, code % 4), 0};
        window w = {
            0, number, 0, 0, (uint8_t)(cel_obj_width(obj) / 8), (uint8_t)(cel_obj_height(obj) / 8)};
        if (w.columns * w.rows < f->known->least_tiles)
            continue;
        for (w.row = 0; w.row + w.rows <= on->grid.height / 8; w.row++)
            for (w.column = 0; w.column + w.columns <= on->grid.width / 8; w.column++) {
                cel_rect rect = rect_of(f, &w);
                int tiles = count_repeating(f, &w);
                if (tiles * 2 <= w.columns * w.rows || tiles < f->known->least_tiles ||
                    rect.x < CEL_MAKE_FIRST_X || rect.x > CEL_MAKE_LAST_X ||
                    rect.y < CEL_MAKE_FIRST_Y || rect.y > CEL_MAKE_LAST_Y)
                    continue;
                w.hash = hash_window(f, &w);
                CEL_PUSH(&f->scratch, f->windows, w, f->error);
            }
    }
    return CEL_OK;
}

/* Stamps the window's tiles, unless one is taken or has this stamp already. */
static bool claim(const finder *f, const window *w, bool take) {
    for (int pass = 0; pass < 2; pass++)
        for (int y = 0; y < w->rows; y++)
            for (tile *t = tile_of(f, w, 0, y), *end = t + w->columns; t < end; t++) {
                if (!pass && t->hashes[0] && (t->taken || t->stamp == f->stamp))
                    return false;
                if (pass) {
                    t->stamp = f->stamp;
                    t->taken |= take;
                }
            }
    return true;
}

static int64_t gain_of(finder *f, const family *of) {
    int64_t uses = 0;
    f->stamp++;
    for (const window *w = of->first; w < of->end; w++)
        uses += claim(f, w, false);
    size_t size = cel_round_up((size_t)of->first->columns * of->first->rows, f->recipe->tile_step);
    return uses < 2 ? 0
                    : uses * saving(f->recipe, count_repeating(f, of->first)) -
                          (int64_t)size * GAIN_UNIT;
}

static cel_status take_family(finder *f, const family *of) {
    f->stamp++;
    for (const window *w = of->first; w < of->end; w++)
        if (claim(f, w, true))
            CEL_TRY(cel_cut_take(&f->cuts[f->known->boards.items[w->board].plane], rect_of(f, w),
                                 f->arena, f->error));
    return CEL_OK;
}

static int by_hash(const void *left, const void *right) {
    const window *a = left, *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    if (a->board != b->board)
        return a->board < b->board ? -1 : 1;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static int by_gain(const void *left, const void *right) {
    const family *a = left, *b = right;
    return a->gain != b->gain ? (a->gain > b->gain ? -1 : 1) : a->order < b->order ? -1 : 1;
}

/* The best go first. One that has lost much of its gain to them waits for the next pass. */
static cel_status take_best(finder *f) {
    for (int pass = 1; pass <= PASSES && f->families.count; pass++) {
        qsort(f->families.items, f->families.count, sizeof(family), by_gain);
        size_t waiting = 0;
        for (size_t i = 0; i < f->families.count; i++) {
            family next = f->families.items[i];
            int64_t expected = next.gain;
            next.gain = gain_of(f, &next);
            if (next.gain > 0 && (next.gain * 4 >= expected * 3 || pass == PASSES))
                CEL_TRY(take_family(f, &next));
            else if (next.gain > 0)
                f->families.items[waiting++] = next;
        }
        f->families.count = waiting;
    }
    return CEL_OK;
}

static cel_status list_families(finder *f) {
    if (!f->windows.count)
        return CEL_OK;
    qsort(f->windows.items, f->windows.count, sizeof(window), by_hash);
    const window *first =
        cel_duplicate(f->planes->arena, f->windows.items, f->windows.count * sizeof(window));
    CEL_NEED(first, f->error);
    const window *last = first + f->windows.count;
    for (family next = {first, first, 0, 0}; next.first < last; next.first = next.end) {
        while (next.end < last && next.end->hash == next.first->hash)
            next.end++;
        next.order = f->known->families.count;
        if (next.end - next.first > 1)
            CEL_PUSH(f->planes->arena, f->known->families, next, f->error);
    }
    return CEL_OK;
}

/* Adds what repeats among the planes from `first` to before `end`. */
static cel_status survey(finder *f, size_t first, size_t end) {
    const cel_plane *planes = f->planes->items;
    size_t tiles = 0, slots = 1024, first_board = f->known->boards.count;
    for (size_t i = first; i < end; i++)
        tiles += planes[i].twin ? 0 : cel_grid_count(planes[i].grid);
    while (slots < tiles * 128 && slots < 1u << 24)
        slots *= 2;
    CEL_NEW(&f->scratch, f->sightings, slots / 4, f->error);
    f->sighting_mask = slots - 1;
    for (size_t i = first; i < end; i++)
        if (!planes[i].twin)
            CEL_TRY(add_board(f, i, f->known->boards.count == first_board));
    for (size_t i = first_board; i < f->known->boards.count; i++)
        CEL_TRY(list_windows(f, (uint32_t)i));
    CEL_TRY(list_families(f));
    memset(&f->windows, 0, sizeof f->windows);
    cel_arena_free(&f->scratch);
    return CEL_OK;
}

/* With transfers, a cell shares tiles only with itself. */
static cel_status survey_all(finder *f, bool transfer) {
    const cel_plane *planes = f->planes->items;
    for (size_t first = 0, end; first < f->planes->count; first = end) {
        for (end = first + 1; end < f->planes->count; end++)
            if (transfer && planes[end].picture != planes[first].picture)
                break;
        CEL_TRY(survey(f, first, end));
    }
    return CEL_OK;
}

static cel_status find(finder *f, bool transfer) {
    int least_tiles = 1;
    while (saving(f->recipe, least_tiles) <= 0)
        least_tiles++;
    if (!f->known->least_tiles || least_tiles < f->known->least_tiles) {
        *f->known = (cel_repeats){.least_tiles = least_tiles};
        CEL_TRY(survey_all(f, transfer));
    }
    for (size_t i = 0; i < f->known->boards.count; i++)
        for (size_t k = 0; k < cel_grid_count(f->known->boards.items[i].grid); k++) {
            tile *t = &f->known->boards.items[i].tiles[k];
            t->stamp = 0;
            t->taken = false;
        }
    for (size_t i = 0; i < f->known->families.count; i++) {
        family next = f->known->families.items[i];
        if ((next.gain = gain_of(f, &next)) > 0)
            CEL_PUSH(&f->scratch, f->families, next, f->error);
    }
    return take_best(f);
}

cel_status cel_take_repeats(const cel_make_job *job, const cel_recipe *recipe, cel_planes *planes,
                            cel_cut *cuts, cel_arena *arena) {
    if (!planes->repeats)
        CEL_NEW(planes->arena, planes->repeats, 1, job->error);
    finder f = {
        recipe, planes, planes->repeats, cuts, arena, {.limit = arena->limit}, .error = job->error};
    cel_status status = find(&f, job->options.transfer);
    cel_arena_free(&f.scratch);
    return status;
}
