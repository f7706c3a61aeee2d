/* Splits each picture into a plane for each palette row that it needs, and finds equal planes. */
#include "base/table.h"
#include "base/text.h"
#include "make/job.h"

#include <xxhash.h>

enum {
    NO_ROW = 0xFF
};

typedef struct splitter {
    const cel_make_job *job;
    const cel_scheme *scheme;
    cel_arena *arena;
    cel_planes *planes;
    uint16_t rows_with[CEL_NCLR_MOST_COLORS]; /* a bit for each row; all of them for ink 0 */
    uint16_t *left;                           /* the picture's inks that no plane has yet */
    uint16_t *tile_rows;                      /* the rows that have all that is left of each tile */
    uint8_t *scratch;
} splitter;

static void copy_mirrored(uint8_t *end, const uint8_t *from, int count) {
    for (; count >= 8; count -= 8, from += 8)
        cel_store_values(end -= 8, cel_load_values(from, CEL_MAKE_FLIP_X));
    while (count--)
        *--end = *from++;
}

void cel_plane_read(const cel_plane *plane, cel_rect rect, unsigned flip, uint8_t *values) {
    cel_rect part = cel_rect_clip(rect, plane->rect);
    if (part.width != rect.width || part.height != rect.height)
        memset(values, 0, cel_rect_area(rect));
    for (int y = part.y; part.width > 0 && y < part.y + part.height; y++) {
        const uint8_t *from = plane->values + cel_rect_at(plane->rect, part.x, y);
        int row = flip & CEL_MAKE_FLIP_Y ? rect.y + rect.height - 1 - y : y - rect.y;
        uint8_t *to = values + (size_t)row * (size_t)rect.width;
        if (flip & CEL_MAKE_FLIP_X)
            copy_mirrored(to + (rect.x + rect.width - part.x), from, part.width);
        else
            memcpy(to + (part.x - rect.x), from, (size_t)part.width);
    }
}

/* The row that finishes most tiles or, where none finishes one, that has most pixels. */
static unsigned best_row(splitter *s, const cel_inked *picture, bool *by_tiles) {
    size_t tiles[CEL_MAKE_ROWS] = {}, pixels[CEL_MAKE_ROWS] = {};
    *by_tiles = false;
    for (size_t tile = 0; tile < cel_grid_count(picture->grid); tile++) {
        cel_rect area = cel_rect_clip(cel_grid_tile(picture->grid, tile), picture->rect);
        unsigned rows = UINT16_MAX, inks = 0;
        for (int y = area.y; y < area.y + area.height; y++) {
            const uint16_t *line = s->left + cel_rect_at(picture->rect, area.x, y);
            for (int x = 0; x < area.width; x++) {
                rows &= s->rows_with[line[x]];
                inks |= line[x];
            }
        }
        s->tile_rows[tile] = (uint16_t)(inks ? rows : 0);
        *by_tiles |= s->tile_rows[tile] != 0;
        for (unsigned row = 0; row < s->scheme->row_count; row++)
            tiles[row] += s->tile_rows[tile] >> row & 1;
    }
    for (size_t at = 0; !*by_tiles && at < cel_rect_area(picture->rect); at++)
        for (unsigned rows = s->left[at] ? s->rows_with[s->left[at]] : 0; rows; rows &= rows - 1)
            pixels[__builtin_ctz(rows)]++;
    const size_t *scores = *by_tiles ? tiles : pixels;
    unsigned best = 0;
    for (unsigned row = 1; row < s->scheme->row_count; row++)
        best = scores[row] > scores[best] ? row : best;
    return scores[best] ? best : NO_ROW;
}

/* Moves to the row, in `assigned`, the tiles that it finishes or else all pixels that it has. */
static void assign(splitter *s, const cel_inked *picture, unsigned row, bool by_tiles,
                   uint8_t *assigned, cel_rect *box) {
    for (size_t tile = 0; tile < cel_grid_count(picture->grid); tile++) {
        if (by_tiles && !(s->tile_rows[tile] >> row & 1))
            continue;
        cel_rect area = cel_rect_clip(cel_grid_tile(picture->grid, tile), picture->rect);
        for (int y = area.y; y < area.y + area.height; y++) {
            size_t at = cel_rect_at(picture->rect, area.x, y);
            for (int x = area.x; x < area.x + area.width; x++, at++) {
                if (!s->scheme->values[row][s->left[at]])
                    continue;
                s->left[at] = 0;
                assigned[at] = (uint8_t)row;
                if (!cel_rect_holds(*box, x, y))
                    *box = cel_rect_union(*box, (cel_rect){x, y, 1, 1});
            }
        }
    }
}

static cel_status split(splitter *s, size_t number) {
    const cel_inked *picture = &s->job->pictures[number];
    size_t area = cel_rect_area(picture->rect);
    cel_rect boxes[CEL_MAKE_ROWS] = {};
    unsigned common = s->scheme->row_count > 1 ? UINT16_MAX : 1;
    for (size_t at = 0; s->scheme->row_count > 1 && at < area; at++)
        common &= s->rows_with[picture->inks[at]];
    memset(s->scratch, common ? __builtin_ctz(common) : NO_ROW, area);
    if (common) {
        boxes[__builtin_ctz(common)] = picture->rect;
    } else {
        memcpy(s->left, picture->inks, area * sizeof *s->left);
        bool by_tiles;
        for (unsigned row; (row = best_row(s, picture, &by_tiles)) != NO_ROW;)
            assign(s, picture, row, by_tiles, s->scratch, &boxes[row]);
    }
    for (unsigned row = 0; row < s->scheme->row_count; row++) {
        cel_rect box = boxes[row];
        if (!box.width)
            continue;
        cel_plane plane = {.picture = number,
                           .row = row,
                           .rect = box,
                           .grid = cel_grid_around(box, picture->grid.x, picture->grid.y)};
        CEL_NEW_RAW(s->arena, plane.values, cel_rect_area(box), s->job->error);
        uint8_t *to = plane.values;
        const uint8_t *values = s->scheme->values[row];
        for (int y = box.y; y < box.y + box.height; y++, to += box.width) {
            size_t start = cel_rect_at(picture->rect, box.x, y);
            const uint16_t *inks = picture->inks + start;
            const uint8_t *assigned = s->scratch + start;
            for (int x = 0; x < box.width; x++)
                to[x] = assigned[x] == row ? values[inks[x]] : 0;
        }
        CEL_PUSH(s->arena, *s->planes, plane, s->job->error);
    }
    return CEL_OK;
}

/* Whether any OBJ that meets the plane starts where OBJs can, so that its chips may move. */
static bool is_central(cel_rect rect) {
    return rect.x >= CEL_MAKE_FIRST_X + CEL_MAKE_OBJ_SIDE &&
           rect.x + rect.width <= CEL_MAKE_LAST_X &&
           rect.y >= CEL_MAKE_FIRST_Y + CEL_MAKE_OBJ_SIDE &&
           rect.y + rect.height <= CEL_MAKE_LAST_Y;
}

static cel_status find_twins(splitter *s) {
    cel_table known = {};
    for (size_t i = 0; i < s->planes->count; i++) {
        cel_plane *plane = &s->planes->items[i];
        size_t area = cel_rect_area(plane->rect);
        const char *key = NULL;
        for (unsigned flip = CEL_MAKE_FLIPS; flip--;) {
            cel_plane_read(plane, plane->rect, flip, s->scratch);
            key = cel_format(s->arena, "%dx%d %llx", plane->rect.width, plane->rect.height,
                             (unsigned long long)XXH3_64bits(s->scratch, area));
            CEL_NEED(key, s->job->error);
            uint32_t found = cel_table_get(&known, key);
            const cel_plane *other = found == CEL_TABLE_ABSENT ? NULL : &s->planes->items[found];
            bool in_place =
                other && !flip && other->rect.x == plane->rect.x && other->rect.y == plane->rect.y;
            if (other && (in_place || is_central(plane->rect)) &&
                memcmp(other->values, s->scratch, area) == 0) {
                plane->twin = other;
                plane->twin_flip = flip;
            }
        }
        if (!plane->twin)
            CEL_TRY(cel_table_set(&known, key, (uint32_t)i, s->arena, s->job->error));
    }
    return CEL_OK;
}

cel_status cel_make_planes(const cel_make_job *job, const cel_scheme *scheme, cel_arena *arena,
                           cel_planes *planes) {
    splitter s = {job, scheme, arena, planes, .rows_with = {UINT16_MAX}};
    for (unsigned row = 0; row < scheme->row_count; row++)
        for (size_t ink = 1; ink < job->ink_count; ink++)
            s.rows_with[ink] |= (uint16_t)((scheme->values[row][ink] != 0) << row);
    *planes = (cel_planes){.arena = arena};
    size_t largest = 0;
    for (size_t i = 0; i < job->art->picture_count; i++)
        largest = CEL_MAX(largest, cel_rect_area(job->pictures[i].grid));
    CEL_NEW_RAW(arena, s.left, largest, job->error);
    CEL_NEW_RAW(arena, s.tile_rows, largest / 64, job->error);
    CEL_NEW_RAW(arena, s.scratch, largest, job->error);
    for (size_t i = 0; i < job->art->picture_count; i++)
        CEL_TRY(split(&s, i));
    return find_twins(&s);
}
