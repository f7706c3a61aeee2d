/* Edits of pictures that are grids of tiles: screens and sheets. */
#include "edit/tile_store.h"

enum {
    LONGEST_SCREEN_SIDE = 8191 /* in tiles */
};

typedef struct block {
    cel_piece piece;
    uint32_t content[16];
    bool is_new;  /* outside the old screen */
    bool waiting; /* its tile has to change */
} block;

/* A line of blocks of the target's picture. */
typedef struct band {
    const cel_target *target;
    const cel_swatch *swatch;
    cel_goal goal;
    bool only_strokes; /* no other pixel needs paint */
    cel_rect rect;
    cel_key *wanted;
} band;

/* The band is at least `width` pixels wide. */
static cel_status open_band(band *line, cel_edit_job *job, const cel_target *target, int width) {
    *line = (band){target, cel_target_swatch(job, target),
                   .only_strokes = cel_set_is_as_base(job, target->set),
                   .rect = {0, 0, CEL_MAX(target->rect.width, width), 8}};
    CEL_NEW_RAW(&job->scratch, line->wanted, cel_rect_area(line->rect), job->error);
    return cel_goal_open(job, target, &job->scratch, &line->goal);
}

/* False when the band can stay as it is, unless it `has_new` blocks. */
static bool move_band(band *line, int top, bool has_new) {
    line->rect.y = top;
    if (line->only_strokes && !has_new && !cel_strokes_within(line->goal.strokes, line->rect).count)
        return false;
    cel_goal_keys(&line->goal, line->rect, line->wanted);
    return true;
}

/* `shown` has the keys of the band as it is now. */
static bool block_differs(const band *line, const cel_key *shown, int left) {
    for (size_t at = (size_t)left; at < cel_rect_area(line->rect); at += (size_t)line->rect.width)
        if (memcmp(line->wanted + at, shown + at, 8 * sizeof *shown) != 0)
            return true;
    return false;
}

static bool is_blank(const band *line, int left) {
    for (int i = 0; i < 64; i++)
        if (line->wanted[i / 8 * line->rect.width + left + i % 8] != CEL_KEY_CLEAR)
            return false;
    return true;
}

/* Brings the block's content and row in line with the target. */
static void paint_block(block *painted, const band *line) {
    const cel_target *target = line->target;
    const cel_swatch *swatch = line->swatch;
    cel_piece *piece = &painted->piece;
    unsigned old_row = piece->row, depth = piece->depth;
    /* Any row suits a blank block, and another tile file under this screen may need the one it has.
     */
    if (target->block_rows && (painted->is_new || !is_blank(line, piece->rect.x)))
        piece->row =
            target->block_rows[piece->rect.y / 8 * (target->rect.width / 8) + piece->rect.x / 8];
    for (int y = piece->rect.y; y < piece->rect.y + 8; y++)
        for (int x = piece->rect.x; x < piece->rect.x + 8; x++) {
            cel_key key = line->wanted[cel_rect_at(line->rect, x, y)];
            unsigned texel = cel_piece_texel(piece, x, y);
            unsigned old = cel_texel_get(painted->content, depth, texel);
            if (piece->row == old_row && cel_swatch_at(swatch, depth, old_row, old) == key)
                continue;
            /* In another row the old value comes first, so that a recoloured tile is the same. */
            unsigned hint = piece->row == old_row ? cel_target_hint(target, x, y) : old;
            int value = cel_swatch_find(swatch, depth, piece->row, key, hint);
            if (value >= 0 && (unsigned)value != old) {
                cel_texel_set(painted->content, depth, texel, (unsigned)value);
                painted->waiting = true;
            }
        }
}

static uint16_t entry_of(const cel_piece *piece) {
    int flips = (piece->flip_x ? CEL_NSCR_FLIP_X : 0) | (piece->flip_y ? CEL_NSCR_FLIP_Y : 0);
    return cel_attr_set((uint16_t)((int)piece->tile | flips), CEL_NSCR_PALETTE, (int)piece->row);
}

typedef struct screen_edit {
    cel_tile_store store;
    cel_nscr screen;
    CEL_LIST(block) blocks; /* those that are waiting */
} screen_edit;

static void set_entry(screen_edit *edit, const cel_piece *piece) {
    edit->screen.entries[piece->rect.y / 8 * edit->screen.width + piece->rect.x / 8] =
        entry_of(piece);
}

static cel_status paint_band(screen_edit *edit, const band *line, const cel_key *shown) {
    const cel_target *target = line->target;
    const cel_nscr *old = target->set->screen;
    cel_edit_job *job = edit->store.job;
    for (int x = 0, y = line->rect.y / 8; x < edit->screen.width; x++) {
        bool is_new = x >= old->width || y >= old->height;
        /* An earlier edit may have made the screen larger than this one's picture. */
        bool in_target = cel_rect_holds(target->rect, x * 8, y * 8);
        if (!is_new && !(in_target && block_differs(line, shown, x * 8)))
            continue;
        block painted = {{.rect = {x * 8, y * 8, 8, 8}, .depth = target->depth},
                         .is_new = is_new,
                         .waiting = is_new};
        if (!is_new) {
            painted.piece = cel_piece_at(target->set, 0, (size_t)y * old->width + (size_t)x);
            cel_piece_read(&painted.piece, target->set->tiles, painted.content);
        }
        if (in_target)
            paint_block(&painted, line);
        set_entry(edit, &painted.piece);
        if (painted.waiting)
            CEL_PUSH(&job->scratch, edit->blocks, painted, job->error);
        if (painted.waiting && !is_new)
            cel_layer_release(&edit->store.layers[0], &painted.piece);
    }
    return CEL_OK;
}

static cel_status paint_screen(screen_edit *edit, cel_edit_job *job, const cel_target *target) {
    const cel_nscr *old = target->set->screen;
    band line;
    cel_key *shown;
    CEL_TRY(open_band(&line, job, target, 0));
    CEL_NEW_RAW(&job->scratch, shown, cel_rect_area(line.rect), job->error);
    cel_canvas canvas = line.goal.base;
    if (!line.only_strokes)
        CEL_TRY(cel_set_draw(target->set, 0, &job->scratch, &canvas, job->error));
    for (int y = 0; y < edit->screen.height; y++) {
        if (y < old->height && old->width)
            memcpy(edit->screen.entries + y * edit->screen.width, old->entries + y * old->width,
                   old->width * sizeof *old->entries);
        if (!move_band(&line, y * 8, y >= old->height || edit->screen.width > old->width))
            continue;
        cel_canvas_keys(&canvas, line.swatch, line.rect, shown);
        CEL_TRY(paint_band(edit, &line, shown));
    }
    return CEL_OK;
}

static unsigned tile_numbers(const screen_edit *edit) {
    return edit->screen.kind == CEL_NSCR_AFFINE ? 256 : CEL_TILE_NUMBERS;
}

/* Frees tiles by pointing each entry that has its tile at the first tile that looks the same. */
static cel_status merge_copies(screen_edit *edit) {
    cel_layer *layer = &edit->store.layers[0];
    cel_edit_set set = {.screen = &edit->screen, .tiles = layer->set->tiles};
    size_t next_block = 0;
    for (size_t i = 0; i < cel_piece_count(&set, 0); i++) {
        cel_piece piece = cel_piece_at(&set, 0, i);
        const block *own = next_block < edit->blocks.count ? &edit->blocks.items[next_block] : NULL;
        if (own && cel_rect_holds(own->piece.rect, piece.rect.x, piece.rect.y)) {
            next_block++;
            continue;
        }
        uint32_t content[16];
        bool placed;
        cel_piece_read(&piece, set.tiles, content);
        cel_layer_release(layer, &piece);
        CEL_TRY(cel_place_on_copy(&edit->store, &piece, content, tile_numbers(edit), &placed));
        if (!placed)
            CEL_TRY(cel_layer_claim(&edit->store, layer, &piece));
        set_entry(edit, &piece);
    }
    return CEL_OK;
}

/* All blocks go through one pass before the next, so that none takes a tile that another wants. */
typedef enum pass {
    PASS_COPIES,
    PASS_OWN_TILES,
    PASS_ANYWHERE,
} pass;

static cel_status place_blocks(screen_edit *edit, pass now) {
    cel_tile_store *store = &edit->store;
    bool alone = store->alone;
    size_t old_tiles = cel_ncgr_tile_count(store->layers[0].set->tiles);
    for (size_t i = 0; i < edit->blocks.count; i++) {
        block *next = &edit->blocks.items[i];
        bool placed = !next->waiting;
        if (!placed && alone && (now == PASS_COPIES || store->layers[0].changed))
            CEL_TRY(
                cel_place_on_copy(store, &next->piece, next->content, tile_numbers(edit), &placed));
        if (!placed && now == PASS_OWN_TILES && !next->is_new &&
            (!alone || next->piece.tile < old_tiles))
            CEL_TRY(cel_place_here(store, &next->piece, next->content, &placed));
        if (!placed && now == PASS_ANYWHERE)
            CEL_TRY(cel_place_anywhere(store, &next->piece, next->content, next->is_new,
                                       tile_numbers(edit)));
        next->waiting = !placed && now != PASS_ANYWHERE;
        set_entry(edit, &next->piece);
    }
    return CEL_OK;
}

cel_status cel_screen_edit(cel_edit_job *job, const cel_target *target) {
    cel_nscr *screen = target->set->screen;
    int width = CEL_MAX(target->rect.width / 8, screen->width);
    int height = CEL_MAX(target->rect.height / 8, screen->height);
    if (CEL_MAX(width, height) > LONGEST_SCREEN_SIDE)
        return CEL_FAIL(job->error, CEL_ERROR_REFUSED, "a screen has at most %d pixels on a side",
                        LONGEST_SCREEN_SIDE * 8);
    screen_edit edit = {.screen = *screen};
    edit.screen.width = (uint16_t)width;
    edit.screen.height = (uint16_t)height;
    size_t count = (size_t)width * (size_t)height;
    CEL_NEW(job->arena, edit.screen.entries, count, job->error);
    CEL_TRY(cel_tile_store_open(&edit.store, job, target->set));
    CEL_TRY(paint_screen(&edit, job, target));
    CEL_TRY(place_blocks(&edit, PASS_COPIES));
    CEL_TRY(place_blocks(&edit, PASS_OWN_TILES));
    cel_status status = place_blocks(&edit, PASS_ANYWHERE);
    if (status == CEL_ERROR_FULL && edit.store.alone) {
        CEL_TRY(merge_copies(&edit));
        status = place_blocks(&edit, PASS_ANYWHERE);
    }
    CEL_TRY(status);
    CEL_TRY(cel_tile_store_check(&edit.store));
    if (count != cel_piece_count(target->set, 0) ||
        memcmp(edit.screen.entries, screen->entries, count * sizeof *screen->entries) != 0)
        *screen = edit.screen;
    return cel_tile_store_commit(&edit.store);
}

cel_status cel_sheet_edit(cel_edit_job *job, const cel_target *target) {
    const cel_edit_set *set = target->set;
    int width = (int)cel_set_sheet_width(set) * 8;
    CEL_EACH_STROKE (target->strokes, stroke) {
        if (stroke->x + stroke->length > width)
            return CEL_FAIL(job->error, CEL_ERROR_REFUSED,
                            "pixel (%d, %d): a sheet wider than %d pixels would renumber its "
                            "tiles; add rows at the bottom instead",
                            CEL_MAX(stroke->x, width), stroke->y, width);
    }
    cel_tile_store store;
    band line;
    CEL_TRY(cel_tile_store_open(&store, job, set));
    CEL_TRY(open_band(&line, job, target, width));
    size_t columns = (size_t)width / 8;
    for (int y = 0; y < target->rect.height; y += 8) {
        if (!move_band(&line, y, false))
            continue;
        for (size_t column = 0; column < columns; column++) {
            block painted = {.piece = cel_piece_at(set, 0, (size_t)y / 8 * columns + column)};
            cel_piece_read(&painted.piece, set->tiles, painted.content);
            paint_block(&painted, &line);
            if (painted.waiting)
                CEL_TRY(cel_layer_write(&store, &store.layers[0], &painted.piece, painted.content));
        }
    }
    return cel_tile_store_commit(&store);
}
