/* Decides which palette row gives each changed pixel its colour. */
#include "edit/job.h"

static bool is_paint(cel_key key) {
    return key > CEL_KEY_KEPT;
}

/* Painted pixels that follow each other, with one key and one row. */
typedef struct run {
    size_t start, end;
} run;

static bool next_run(const cel_target *target, run *paint) {
    const cel_key *keys = target->keys;
    const uint8_t *rows = target->rows;
    size_t area = cel_rect_area(target->rect), start = paint->end;
    while (start + 4 <= area &&
           !is_paint(keys[start] | keys[start + 1] | keys[start + 2] | keys[start + 3]))
        start += 4;
    while (start < area && !is_paint(keys[start]))
        start++;
    size_t end = start;
    while (end < area && keys[end] == keys[start] && rows[end] == rows[start])
        end++;
    *paint = (run){start, end};
    return start < area;
}

static cel_point picture_pixel(const cel_target *target, size_t at) {
    size_t width = (size_t)target->rect.width;
    return (cel_point){(int)(at % width) + target->rect.x - target->picture.x,
                       (int)(at / width) + target->rect.y - target->picture.y};
}

static cel_status refuse_color(const cel_target *target, const cel_swatch *swatch, size_t at,
                               size_t count, cel_error *error) {
    cel_point pixel = picture_pixel(target, at);
    cel_rgba color = cel_image_color(
        &target->edit->picture, (size_t)pixel.y * (size_t)target->picture.width + (size_t)pixel.x);
    unsigned start = cel_swatch_row_start(swatch, target->depth, target->rows[at]);
    const char *reason = "is not in the palette";
    if (cel_swatch_find_row(swatch, target->depth, 0, target->keys[at]) >= 0)
        reason = "shares no palette row with the other colours of its 8x8 tile";
    else if (cel_swatch_key(swatch, swatch->palette.colors[start]) == target->keys[at])
        reason = "is in the palette only as the transparent entry";
    else if (target->edit->picture.lacks_alpha && !target->numbers[at])
        reason = "is not in the palette (was the transparency lost on saving?)";
    cel_rgba near = cel_key_color(
        cel_swatch_nearest(swatch, target->depth, target->rows[at], target->keys[at]));
    return CEL_FAIL(error, CEL_ERROR_REFUSED,
                    "pixel (%d, %d): the colour #%02X%02X%02X (%d, %d, %d) %s; the nearest is "
                    "#%02X%02X%02X. Repaint the %zu pixel%s like this, or use --colors nearest to "
                    "map the colours or --colors fit to rebuild the palette",
                    pixel.x, pixel.y, color.r, color.g, color.b, color.r, color.g, color.b, reason,
                    near.r, near.g, near.b, count, cel_plural(count));
}

/* A pixel's home is the row of the OBJ that shows it or, failing that, of one that covers it. */
static void choose_cell_rows(cel_target *target, const cel_swatch *swatch) {
    size_t area = cel_rect_area(target->rect), cell = target->edit->cell;
    memset(target->rows, (int)cel_obj_palette(target->model), area);
    for (size_t i = cel_piece_count(target->set, cell); i-- > 0;) {
        cel_piece piece = cel_piece_at(target->set, cell, i);
        for (int y = 0; piece.shows && y < piece.rect.height; y++)
            memset(target->rows + cel_rect_at(target->rect, piece.rect.x, piece.rect.y + y),
                   (int)piece.row, (size_t)piece.rect.width);
    }
    uint8_t *rows = target->rows;
    const uint16_t *numbers = target->numbers;
    const cel_key *keys = target->keys;
    unsigned depth = target->depth;
    for (size_t at = 0; at < area; at++) {
        uint8_t covering = rows[at], showing = (uint8_t)(numbers[at] >> depth);
        rows[at] = numbers[at] ? showing : covering;
    }
    for (run paint = {0}; next_run(target, &paint);) {
        int row = cel_swatch_find_row(swatch, depth, rows[paint.start], keys[paint.start]);
        if (row >= 0 && row != rows[paint.start]) {
            memset(rows + paint.start, row, paint.end - paint.start);
            target->changes_rows = true;
        }
    }
}

/* An 8x8 block of a screen, and the row that it has. */
typedef struct block_search {
    cel_target *target;
    const cel_swatch *swatch;
    size_t corner;
    unsigned home;
} block_search;

/* How badly a row draws the block; UINT64_MAX if it alters a kept pixel or, with `exact`, any. */
static uint64_t block_error(const block_search *block, unsigned row, bool exact) {
    const cel_target *target = block->target;
    uint64_t sum = 0;
    for (size_t i = 0; i < 64; i++) {
        size_t at = block->corner + i / 8 * (size_t)target->rect.width + i % 8;
        bool kept = target->keys[at] == CEL_KEY_KEPT;
        cel_key key = kept ? block->swatch->keys[target->numbers[at]] : target->keys[at];
        if ((kept && row == block->home) ||
            cel_swatch_find(block->swatch, target->depth, row, key, 0) >= 0)
            continue;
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

static bool has_paint(const cel_target *target, size_t corner) {
    cel_key all = 0;
    for (size_t line = 0; line < 8; line++)
        for (size_t x = 0; x < 8; x++)
            all |= target->keys[corner + line * (size_t)target->rect.width + x];
    return is_paint(all);
}

/* A row that the screen does not use yet may not be loaded with it, so it has to match exactly. */
static void choose_block_row(cel_target *target, const cel_swatch *swatch, size_t corner,
                             unsigned home, unsigned used_rows) {
    block_search block = {target, swatch, corner, home};
    int found = has_paint(target, corner) ? best_row(&block, used_rows, true) : (int)home;
    found = found < 0 ? best_row(&block, ~used_rows, true) : found;
    found = found < 0 ? best_row(&block, used_rows, false) : found;
    unsigned best = found < 0 ? home : (unsigned)found;
    for (size_t line = 0; line < 8; line++) {
        size_t start = corner + line * (size_t)target->rect.width;
        memset(target->rows + start, (int)best, 8);
        for (size_t at = start; best != home && at < start + 8; at++)
            if (target->keys[at] == CEL_KEY_KEPT)
                target->keys[at] = swatch->keys[target->numbers[at]];
    }
}

static void choose_screen_rows(cel_target *target, const cel_swatch *swatch) {
    const cel_nscr *screen = target->set->screen;
    size_t uses[16] = {0};
    unsigned used_rows = 0, usual = 0;
    for (size_t i = 0; i < cel_piece_count(target->set, 0); i++) {
        unsigned row = cel_attr_get(screen->entries[i], CEL_NSCR_PALETTE);
        used_rows |= 1u << row;
        usual = ++uses[row] > uses[usual] ? row : usual;
    }
    for (int y = 0; y < target->rect.height / 8; y++)
        for (int x = 0; x < target->rect.width / 8; x++) {
            unsigned home = usual;
            if (x < screen->width && y < screen->height)
                home = cel_attr_get(screen->entries[y * screen->width + x], CEL_NSCR_PALETTE);
            choose_block_row(target, swatch, cel_rect_at(target->rect, x * 8, y * 8), home,
                             used_rows);
        }
}

cel_status cel_colors_choose_rows(cel_edit_job *job, cel_target *target) {
    const cel_swatch *swatch = cel_target_swatch(job, target);
    size_t area = cel_rect_area(target->rect);
    CEL_NEW(&job->scratch, target->rows, area, job->error);
    if (target->set->cells)
        choose_cell_rows(target, swatch);
    else if (target->set->screen)
        choose_screen_rows(target, swatch);

    size_t missing = 0, first = 0;
    for (run paint = {0}; next_run(target, &paint);) {
        unsigned row = target->rows[paint.start];
        if (cel_swatch_find(swatch, target->depth, row, target->keys[paint.start], 0) >= 0)
            continue;
        first = missing ? first : paint.start;
        missing += paint.end - paint.start;
        target->lacking_rows |= 1u << row;
    }
    if (missing && job->options.colors == CEL_COLORS_EXACT)
        return refuse_color(target, swatch, first, missing, job->error);
    return CEL_OK;
}

static cel_status map_to_nearest(cel_edit_job *job, cel_target *target) {
    const cel_swatch *swatch = cel_target_swatch(job, target);
    size_t mapped = 0;
    for (run paint = {0}; next_run(target, &paint);) {
        size_t at = paint.start;
        cel_key key = cel_swatch_nearest(swatch, target->depth, target->rows[at], target->keys[at]);
        mapped += key != target->keys[at] ? paint.end - at : 0;
        for (size_t i = at; i < paint.end; i++)
            target->keys[i] = key;
        if (key != CEL_KEY_CLEAR)
            continue;
        cel_point pixel = picture_pixel(target, at);
        return CEL_FAIL(
            job->error, CEL_ERROR_REFUSED,
            "pixel (%d, %d): the palette has no row %d; pair the set with the right palette",
            pixel.x, pixel.y, target->rows[at]);
    }
    if (mapped)
        cel_report(job->options.reporter, CEL_LEVEL_INFO, "%s: %zu pixel%s took the nearest colour",
                   target->name, mapped, cel_plural(mapped));
    return CEL_OK;
}

cel_status cel_colors_settle(cel_edit_job *job, cel_target *target) {
    if (target->lacking_rows || job->options.colors == CEL_COLORS_FIT)
        CEL_TRY(map_to_nearest(job, target));
    cel_arena_mark mark = cel_arena_save(&job->scratch);
    cel_canvas canvas;
    cel_key *shown, *keys = target->keys;
    cel_rect rect = target->rect;
    CEL_TRY(cel_target_draw(target, 1, &job->scratch, &canvas, &shown, job->error));
    const cel_swatch *swatch = cel_target_swatch(job, target);
    for (int y = rect.y; y < rect.y + rect.height; y++, keys += rect.width) {
        cel_canvas_keys(&canvas, swatch, cel_rect_row(rect, y), shown);
        for (int x = 0; x < rect.width; x++) {
            cel_key key = keys[x], old = shown[x];
            keys[x] = key == CEL_KEY_KEPT ? old : key;
        }
    }
    cel_arena_rewind(&job->scratch, mark);
    return CEL_OK;
}
