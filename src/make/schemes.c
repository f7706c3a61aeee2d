/* Palettes for the inks: a given one, the pictures' own, or rows chosen to suit the pictures. */
#include "make/job.h"

void cel_scheme_from_palette(const cel_make_job *job, const cel_nclr *palette, cel_scheme *scheme) {
    uint16_t colors[CEL_NCLR_MOST_COLORS];
    unsigned size = 1u << scheme->depth;
    size_t count = cel_nclr_resolve(palette, colors);
    count = CEL_MIN(count, size == 256 && palette->extended ? CEL_NCLR_MOST_COLORS : 256);
    for (size_t i = 0; i < count; i++) /* an entry that no pixel can use matches no ink */
        colors[i] =
            i % size && cel_nclr_stored_index(palette, i) >= 0 ? colors[i] & 0x7FFF : 0x8000;
    for (size_t ink = 1; ink < job->ink_count; ink++) {
        /* Where a colour is there twice, a pixel keeps its index if it can. */
        size_t own = job->indexed ? job->ink_indices[ink] : 0;
        bool found = false;
        for (size_t i = 0; i < count; i++) {
            uint8_t *value = &scheme->values[i / size][ink];
            if (colors[i] == job->ink_colors[ink] && (!*value || i % size == own % size)) {
                *value = (uint8_t)(i % size);
                found = true;
            }
        }
        if (!found)
            return;
    }
    scheme->row_count = (unsigned)CEL_MAX((count + size - 1) / size, 1);
    scheme->palette = *palette;
}

static cel_status new_palette(cel_scheme *scheme, unsigned rows, cel_arena *arena,
                              cel_error *error) {
    scheme->row_count = rows;
    scheme->palette = (cel_nclr){.color_count = (size_t)rows << scheme->depth,
                                 .depth = scheme->depth,
                                 .extended = scheme->depth == 8 && rows > 1};
    CEL_NEW(arena, scheme->palette.colors, scheme->palette.color_count, error);
    return CEL_OK;
}

cel_status cel_scheme_from_indices(const cel_make_job *job, cel_arena *arena, cel_scheme *scheme) {
    unsigned size = 1u << scheme->depth, rows = 1;
    for (size_t ink = 1; ink < job->ink_count; ink++) {
        if (job->ink_indices[ink] % size == 0)
            return CEL_OK;
        rows = CEL_MAX(rows, job->ink_indices[ink] / size + 1);
    }
    for (size_t ink = 1; ink < job->ink_count; ink++)
        scheme->values[job->ink_indices[ink] / size][ink] = (uint8_t)(job->ink_indices[ink] % size);
    CEL_TRY(new_palette(scheme, rows, arena, job->error));
    for (size_t i = 0; i < CEL_MIN(scheme->palette.color_count, job->indexed->color_count); i++)
        scheme->palette.colors[i] = cel_color_narrow(job->indexed->palette[i]);
    return CEL_OK;
}

/* The inks of a picture, or of a tile where the picture has too many for a row. */
typedef struct wish {
    uint16_t *inks; /* in order of first use, so that a recoloured copy gets the same values */
    unsigned count, missing; /* from the row that is being filled */
    bool granted;
} wish;

typedef CEL_LIST(uint32_t) wish_numbers;

typedef struct chooser {
    const cel_make_job *job;
    cel_scheme *scheme;
    cel_arena *arena;
    unsigned room; /* in a row */
    CEL_LIST(wish) wishes;
    wish_numbers *wishes_for; /* by ink */
    uint32_t seen_in[CEL_NCLR_MOST_COLORS], areas_seen;
    bool placed[CEL_NCLR_MOST_COLORS];
    size_t unplaced;
    unsigned row, row_used;
} chooser;

/* `*fits` is false, and nothing is added, when the area has more inks than a row. */
static cel_status add_wish(chooser *c, const cel_inked *picture, cel_rect area, bool *fits) {
    uint16_t inks[256];
    unsigned count = 0;
    c->areas_seen++;
    *fits = false;
    area = cel_rect_clip(area, picture->rect);
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint16_t *row = picture->inks + cel_rect_at(picture->rect, area.x, y);
        for (int x = 0; x < area.width; x++) {
            if (!row[x] || c->seen_in[row[x]] == c->areas_seen)
                continue;
            if (count == c->room)
                return CEL_OK;
            c->seen_in[row[x]] = c->areas_seen;
            inks[count++] = row[x];
        }
    }
    *fits = true;
    if (!count)
        return CEL_OK;
    wish added = {cel_duplicate(c->arena, inks, count * sizeof *inks), .count = count};
    CEL_NEED(added.inks, c->job->error);
    for (unsigned i = 0; i < count; i++)
        CEL_PUSH(c->arena, c->wishes_for[inks[i]], (uint32_t)c->wishes.count, c->job->error);
    CEL_PUSH(c->arena, c->wishes, added, c->job->error);
    return CEL_OK;
}

static void add_ink(chooser *c, size_t ink) {
    if (c->scheme->values[c->row][ink])
        return;
    c->scheme->values[c->row][ink] = (uint8_t)++c->row_used;
    c->unplaced -= !c->placed[ink];
    c->placed[ink] = true;
    for (size_t i = 0; i < c->wishes_for[ink].count; i++)
        c->wishes.items[c->wishes_for[ink].items[i]].missing--;
}

/* Whether the inks that no row has would still find room. */
static bool can_afford(const chooser *c, const wish *wanted) {
    size_t unplaced = c->unplaced;
    for (unsigned i = 0; i < wanted->count; i++)
        unplaced -= !c->placed[wanted->inks[i]];
    return unplaced + c->row_used + wanted->missing <= (CEL_MAKE_ROWS - c->row) * c->room;
}

/* A row starts with the largest wish, and goes on with those that it nearly grants. */
static const wish *next_wish(chooser *c) {
    const wish *best = NULL;
    for (wish *w = c->wishes.items; w < c->wishes.items + c->wishes.count; w++) {
        w->granted |= !w->missing;
        if (w->granted || c->row_used + w->missing > c->room)
            continue;
        bool better = !best || (c->row_used ? w->missing * best->count < best->missing * w->count
                                            : w->count > best->count);
        if (better && can_afford(c, w))
            best = w;
    }
    return best;
}

static void fill_row(chooser *c) {
    c->row_used = 0;
    for (size_t i = 0; i < c->wishes.count; i++)
        c->wishes.items[i].missing = c->wishes.items[i].count;
    for (const wish *w; c->wishes.count && (w = next_wish(c));)
        for (unsigned i = 0; i < w->count; i++)
            add_ink(c, w->inks[i]);
    /* Inks that no wish will bring in are drawn by OBJs that overlap. */
    bool only_leftovers = !c->row_used;
    for (size_t ink = 1; ink < c->job->ink_count && c->row_used < c->room; ink++)
        if (!c->placed[ink] &&
            (only_leftovers || c->unplaced > (CEL_MAKE_ROWS - 1 - c->row) * c->room))
            add_ink(c, ink);
}

cel_status cel_scheme_choose(const cel_make_job *job, cel_arena *arena, cel_scheme *scheme) {
    chooser *c;
    CEL_NEW(arena, c, 1, job->error);
    CEL_NEW(arena, c->wishes_for, job->ink_count, job->error);
    c->job = job;
    c->scheme = scheme;
    c->arena = arena;
    c->room = (1u << scheme->depth) - 1;
    c->unplaced = job->ink_count - 1;
    if (c->unplaced > CEL_MAKE_ROWS * c->room)
        return CEL_OK;
    for (size_t i = 0; i < job->art->picture_count && c->unplaced > c->room; i++) {
        const cel_inked *picture = &job->pictures[i];
        bool whole, fits;
        CEL_TRY(add_wish(c, picture, picture->rect, &whole));
        for (size_t tile = 0; !whole && tile < cel_grid_count(picture->grid); tile++)
            CEL_TRY(add_wish(c, picture, cel_grid_tile(picture->grid, tile), &fits));
    }
    for (; c->row < CEL_MAKE_ROWS; c->row++) {
        fill_row(c);
        if (!c->row_used)
            break;
    }
    CEL_TRY(new_palette(scheme, CEL_MAX(c->row, 1), arena, job->error));
    for (unsigned row = 0; row < c->row; row++)
        for (size_t ink = 1; ink < job->ink_count; ink++)
            if (scheme->values[row][ink])
                scheme->palette.colors[(row << scheme->depth) + scheme->values[row][ink]] =
                    job->ink_colors[ink];
    return CEL_OK;
}
