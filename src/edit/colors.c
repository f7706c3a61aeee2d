/* Decides which palette row gives each changed pixel its colour. */
#include "edit/job.h"

static bool is_paint(cel_key key) {
    return key > CEL_KEY_KEPT;
}

static cel_point picture_pixel(const cel_target *target, const cel_stroke *stroke) {
    return (cel_point){stroke->x - target->picture.x, stroke->y - target->picture.y};
}

/* A target whose strokes are being replaced by ones with rows. */
typedef struct chooser {
    cel_edit_job *job;
    cel_target *target;
    const cel_swatch *swatch;
    const uint16_t *numbers;
    cel_strokes chosen;
} chooser;

static cel_status choose(chooser *c, cel_stroke stroke) {
    return cel_strokes_add(&c->chosen, stroke, &c->job->scratch, c->job->error);
}

static cel_status refuse_color(const chooser *c, const cel_stroke *stroke, size_t count) {
    const cel_target *target = c->target;
    const cel_swatch *swatch = c->swatch;
    const cel_image *picture = &target->edit->picture;
    cel_point pixel = picture_pixel(target, stroke);
    cel_rgba color = cel_image_color(picture, cel_rect_at(target->picture, stroke->x, stroke->y));
    unsigned start = cel_swatch_row_start(swatch, target->depth, stroke->row);
    const char *reason = "is not in the palette";
    if (cel_swatch_find_row(swatch, target->depth, 0, stroke->key) >= 0)
        reason = "shares no palette row with the other colours of its 8x8 tile";
    else if (cel_swatch_key(swatch, swatch->palette.colors[start]) == stroke->key)
        reason = "is in the palette only as the transparent entry";
    else if (picture->lacks_alpha && !c->numbers[cel_rect_at(target->rect, stroke->x, stroke->y)])
        reason = "is not in the palette (was the transparency lost on saving?)";
    cel_rgba near =
        cel_key_color(cel_swatch_nearest(swatch, target->depth, stroke->row, stroke->key));
    return CEL_FAIL(c->job->error, CEL_ERROR_REFUSED,
                    "pixel (%d, %d): the colour #%02X%02X%02X (%d, %d, %d) %s; the nearest is "
                    "#%02X%02X%02X. Repaint the %zu pixel%s like this, or use --colors nearest to "
                    "map the colours or --colors fit to rebuild the palette",
                    pixel.x, pixel.y, color.r, color.g, color.b, color.r, color.g, color.b, reason,
                    near.r, near.g, near.b, count, cel_plural(count));
}

/* Whether every pixel has the model's row for its home, as in most cells. */
static bool has_one_home(const cel_target *target) {
    const cel_ncer_cell *cell = &target->set->cells->cells[target->edit->cell];
    unsigned row = cel_obj_palette(target->model);
    for (size_t i = 0; i < cell->obj_count; i++)
        if (cel_obj_palette(cell->objs[i]) != row || cel_obj_depth(cell->objs[i]) != target->depth)
            return false;
    return target->depth == 4 || row == 0;
}

/* A pixel's home is the row of the OBJ that shows it or, failing that, of one that covers it. */
static cel_status split_by_homes(chooser *c) {
    const cel_target *target = c->target;
    size_t cell = target->edit->cell;
    uint8_t *covering;
    CEL_NEW_RAW(&c->job->scratch, covering, cel_rect_area(target->rect), c->job->error);
    memset(covering, (int)cel_obj_palette(target->model), cel_rect_area(target->rect));
    for (size_t i = cel_piece_count(target->set, cell); i-- > 0;) {
        cel_piece piece = cel_piece_at(target->set, cell, i);
        for (int y = 0; piece.shows && y < piece.rect.height; y++)
            memset(covering + cel_rect_at(target->rect, piece.rect.x, piece.rect.y + y),
                   (int)piece.row, (size_t)piece.rect.width);
    }
    CEL_EACH_STROKE (target->strokes, stroke) {
        size_t at = cel_rect_at(target->rect, stroke->x, stroke->y);
        for (int x = stroke->x; x < stroke->x + stroke->length; x++, at++) {
            uint8_t home =
                c->numbers[at] ? (uint8_t)(c->numbers[at] >> target->depth) : covering[at];
            CEL_TRY(choose(c, (cel_stroke){x, stroke->y, stroke->key, 1, .row = home}));
        }
    }
    return CEL_OK;
}

static cel_status choose_cell_rows(chooser *c) {
    cel_target *target = c->target;
    if (has_one_home(target)) {
        c->chosen = target->strokes;
        CEL_EACH_STROKE (c->chosen, stroke) {
            stroke->row = (uint8_t)cel_obj_palette(target->model);
        }
    } else {
        CEL_TRY(split_by_homes(c));
    }
    CEL_EACH_STROKE (c->chosen, stroke) {
        int row = cel_swatch_find_row(c->swatch, target->depth, stroke->row, stroke->key);
        if (row >= 0 && row != stroke->row) {
            stroke->row = (uint8_t)row;
            target->changes_rows = true;
        }
    }
    return CEL_OK;
}

/* An 8x8 block of a screen, and the row that it has. */
typedef struct block_search {
    const cel_target *target;
    const cel_swatch *swatch;
    const uint16_t *numbers; /* from its corner on, in lines as wide as the target */
    cel_key *keys;           /* the same; CEL_KEY_KEPT where there is no stroke */
    unsigned home;
} block_search;

/* How badly a row draws the block; UINT64_MAX if it alters a kept pixel or, with `exact`, any. */
static uint64_t block_error(const block_search *block, unsigned row, bool exact) {
    const cel_target *target = block->target;
    uint64_t sum = 0;
    cel_key found = CEL_KEY_CLEAR;
    for (size_t i = 0; i < 64; i++) {
        size_t at = i / 8 * (size_t)target->rect.width + i % 8;
        bool kept = block->keys[at] == CEL_KEY_KEPT;
        if (kept && row == block->home)
            continue;
        cel_key key = kept ? block->swatch->keys[block->numbers[at]] : block->keys[at];
        if (key == found || cel_swatch_find(block->swatch, target->depth, row, key, 0) >= 0) {
            found = key;
            continue;
        }
        cel_key nearest =
            kept || exact ? 0 : cel_swatch_nearest(block->swatch, target->depth, row, key);
        if (!nearest)
            return UINT64_MAX;
        sum += cel_color_distance(cel_key_color(key), cel_key_color(nearest));
    }
    return sum;
}

/* Of the rows in `candidates`, the best one; -1 if none will do. */
static int best_row(const block_search *block, unsigned candidates, bool exact) {
    int best = -1;
    uint64_t least = UINT64_MAX;
    unsigned count = cel_swatch_row_count(block->swatch, block->target->depth);
    for (unsigned turn = 0; least && turn < count; turn++) {
        unsigned row = (block->home + turn) % 16;
        uint64_t sum = candidates >> row & 1 ? block_error(block, row, exact) : UINT64_MAX;
        if (sum < least) {
            least = sum;
            best = (int)row;
        }
    }
    return best;
}

static bool has_paint(const block_search *block) {
    cel_key all = 0;
    for (size_t line = 0; line < 8; line++)
        for (size_t x = 0; x < 8; x++)
            all |= block->keys[line * (size_t)block->target->rect.width + x];
    return is_paint(all);
}

/* A row that the screen does not use yet may not be loaded with it, so it has to match exactly. */
static uint8_t choose_block_row(const block_search *block, unsigned used_rows) {
    int found = has_paint(block) ? best_row(block, used_rows, true) : (int)block->home;
    found = found < 0 ? best_row(block, ~used_rows, true) : found;
    found = found < 0 ? best_row(block, used_rows, false) : found;
    unsigned best = found < 0 ? block->home : (unsigned)found;
    /* In another row, all its pixels are painted. */
    for (size_t i = 0; best != block->home && i < 64; i++) {
        size_t at = i / 8 * (size_t)block->target->rect.width + i % 8;
        if (block->keys[at] == CEL_KEY_KEPT)
            block->keys[at] = block->swatch->keys[block->numbers[at]];
    }
    return (uint8_t)best;
}

/* `band` is a line of blocks, whose `rows` hold their homes so far. `keys` has room for it. */
static cel_status choose_band_rows(chooser *c, cel_rect band, uint8_t *rows, unsigned used_rows,
                                   cel_key *keys) {
    const cel_target *target = c->target;
    cel_strokes strokes = cel_strokes_within(target->strokes, band);
    if (!strokes.count)
        return CEL_OK;
    for (size_t at = 0; at < cel_rect_area(band); at++)
        keys[at] = CEL_KEY_KEPT;
    cel_strokes_paint(strokes, band, keys);
    for (int x = 0; x < band.width; x += 8) {
        const uint16_t *numbers = c->numbers + cel_rect_at(target->rect, x, band.y);
        block_search block = {target, c->swatch, numbers, keys + x, rows[x / 8]};
        rows[x / 8] = choose_block_row(&block, used_rows);
    }
    for (int y = band.y; y < band.y + band.height; y++, keys += band.width)
        for (int x = 0, end; x < band.width; x = end) {
            for (end = x + 1; end % 8 && keys[end] == keys[x];)
                end++;
            if (keys[x] != CEL_KEY_KEPT)
                CEL_TRY(choose(
                    c, (cel_stroke){x, y, keys[x], (uint16_t)(end - x), .row = rows[x / 8]}));
        }
    return CEL_OK;
}

static cel_status choose_screen_rows(chooser *c) {
    cel_target *target = c->target;
    const cel_nscr *screen = target->set->screen;
    size_t uses[16] = {};
    unsigned used_rows = 0, usual = 0;
    for (size_t i = 0, count = cel_piece_count(target->set, 0); i < count; i++) {
        unsigned row = cel_attr_get(screen->entries[i], CEL_NSCR_PALETTE);
        used_rows |= 1u << row;
        usual = ++uses[row] > uses[usual] ? row : usual;
    }
    int columns = target->rect.width / 8;
    cel_key *keys;
    CEL_NEW_RAW(&c->job->scratch, keys, (size_t)columns * 64, c->job->error);
    CEL_NEW_RAW(&c->job->lasting, target->block_rows, cel_rect_area(target->rect) / 64,
                c->job->error);
    for (int y = 0; y < target->rect.height / 8; y++) {
        uint8_t *rows = target->block_rows + y * columns;
        memset(rows, (int)usual, (size_t)columns);
        for (int x = 0; y < screen->height && x < screen->width; x++)
            rows[x] =
                (uint8_t)cel_attr_get(screen->entries[y * screen->width + x], CEL_NSCR_PALETTE);
        CEL_TRY(choose_band_rows(c, (cel_rect){0, y * 8, columns * 8, 8}, rows, used_rows, keys));
    }
    return CEL_OK;
}

cel_status cel_colors_choose_rows(cel_edit_job *job, cel_target *target, const uint16_t *numbers) {
    chooser c = {job, target, cel_target_swatch(job, target), .numbers = numbers};
    if (!cel_set_is_sheet(target->set)) {
        CEL_TRY(target->set->cells ? choose_cell_rows(&c) : choose_screen_rows(&c));
        target->strokes = c.chosen;
    }
    size_t missing = 0;
    const cel_stroke *first = NULL;
    CEL_EACH_STROKE (target->strokes, stroke) {
        if (cel_swatch_find(c.swatch, target->depth, stroke->row, stroke->key, 0) >= 0)
            continue;
        first = first ? first : stroke;
        missing += stroke->length;
        target->lacking_rows |= 1u << stroke->row % 16;
    }
    if (first && job->options.colors == CEL_COLORS_EXACT)
        return refuse_color(&c, first, missing);
    return CEL_OK;
}

cel_status cel_colors_settle(cel_edit_job *job, cel_target *target) {
    if (!target->lacking_rows && job->options.colors != CEL_COLORS_FIT)
        return CEL_OK;
    const cel_swatch *swatch = cel_target_swatch(job, target);
    size_t mapped = 0;
    CEL_EACH_STROKE (target->strokes, stroke) {
        if (!is_paint(stroke->key))
            continue;
        cel_key key = cel_swatch_nearest(swatch, target->depth, stroke->row, stroke->key);
        mapped += key != stroke->key ? stroke->length : 0;
        stroke->key = key;
        if (key != CEL_KEY_CLEAR)
            continue;
        cel_point pixel = picture_pixel(target, stroke);
        return CEL_FAIL(
            job->error, CEL_ERROR_REFUSED,
            "pixel (%d, %d): the palette has no row %d; pair the set with the right palette",
            pixel.x, pixel.y, stroke->row);
    }
    if (mapped)
        cel_report(job->options.reporter, CEL_LEVEL_INFO, "%s: %zu pixel%s took the nearest colour",
                   target->name, mapped, cel_plural(mapped));
    return CEL_OK;
}
