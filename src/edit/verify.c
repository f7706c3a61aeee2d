/* Checks the result of the edits as the next reader of the files will see it. */
#include "edit/job.h"

void cel_snapshot_take(cel_snapshot *snapshot, const cel_edit_set *set) {
    snapshot->set =
        (cel_edit_set){set->name, .palette_row = set->palette_row, .sheet_width = set->sheet_width};
    if (set->cells)
        *(snapshot->set.cells = &snapshot->cells) = *set->cells;
    if (set->screen)
        *(snapshot->set.screen = &snapshot->screen) = *set->screen;
    if (set->palette)
        *(snapshot->set.palette = &snapshot->palette) = *set->palette;
    *(snapshot->set.tiles = &snapshot->tiles) = *set->tiles;
}

static bool layout_changed(const cel_edit_set *set, const cel_snapshot *before) {
    return (set->cells && set->cells->cells != before->cells.cells) ||
           (set->screen && set->screen->entries != before->screen.entries);
}

static bool tiles_changed(const cel_edit_set *set, const cel_snapshot *before) {
    return set->tiles->data.data != before->tiles.data.data;
}

/* The two bytes that a game takes its key from. */
static bool key_is_clear(const cel_ncgr *tiles) {
    size_t at = tiles->scramble == CEL_SCRAMBLE_FORWARD ? 0 : tiles->data.size / 2 * 2 - 2;
    return tiles->data.size < 2 || !cel_load16(tiles->data.data + at);
}

static cel_status reread(cel_edit_job *job, const cel_edit_set *set, const cel_snapshot *before,
                         cel_snapshot *after) {
    cel_arena *arena = &job->scratch;
    cel_bytes file;
    cel_snapshot_take(after, set);
    if (set->cells && layout_changed(set, before)) {
        CEL_TRY(cel_ncer_write(set->cells, arena, &file, job->error));
        CEL_TRY(cel_ncer_read(file, arena, &after->cells, job->error));
    } else if (layout_changed(set, before)) {
        CEL_TRY(cel_nscr_write(set->screen, arena, &file, job->error));
        CEL_TRY(cel_nscr_read(file, arena, &after->screen, job->error));
    }
    if (!tiles_changed(set, before))
        return CEL_OK;
    if (set->tiles->scramble && key_is_clear(&before->tiles) && !key_is_clear(set->tiles))
        return CEL_FAIL(
            job->error, CEL_ERROR_REFUSED,
            "the tiles are scrambled, and the game takes the key from the pixels in the "
            "%s corner; leave the 4 outermost of that row transparent",
            set->tiles->scramble == CEL_SCRAMBLE_FORWARD ? "top-left" : "bottom-right");
    CEL_TRY(cel_ncgr_write(set->tiles, arena, &file, job->error));
    return cel_ncgr_read_as(file, set->tiles->scramble, arena, &after->tiles, job->error);
}

/* Finds the first pixel in which two drawings of `row` differ. */
static bool find_difference(const cel_key *a, const cel_key *b, cel_rect row, cel_point *where) {
    if (memcmp(a, b, (size_t)row.width * sizeof *a) == 0)
        return false;
    int x = 0;
    while (a[x] == b[x])
        x++;
    *where = (cel_point){row.x + x, row.y};
    return true;
}

/* The edit that is most likely to have changed a picture, apart from `victim`. */
static const cel_target *find_culprit(const cel_edit_job *job, const cel_edit_set *set, size_t cell,
                                      const cel_target *victim) {
    const cel_target *culprit = NULL;
    int best = 0;
    for (const cel_target *t = job->targets; t < job->targets + job->target_count; t++) {
        int score = 2 * (t->set->tiles == set->tiles);
        if (!cel_set_is_sheet(set) && cel_sets_share_layout(t->set, set))
            score += t->edit->cell == cell ? 3 : 1;
        if (t != victim && score > best) {
            culprit = t;
            best = score;
        }
    }
    return culprit;
}

static cel_status refuse(const cel_edit_job *job, const cel_edit_set *set, size_t cell,
                         const cel_target *victim, cel_point where) {
    const cel_target *culprit = find_culprit(job, set, cell, victim);
    if (!victim) {
        const char *picture = set->cells ? "cell" : "picture";
        return cel_error_in(
            job->error, culprit ? culprit->name : cel_set_name(set),
            CEL_FAIL(job->error, CEL_ERROR_REFUSED,
                     "this would also change %s %zu of %s, which shares its files; keep to the "
                     "picture's own tiles and palette rows",
                     picture, cell, cel_set_name(set)));
    }
    int x = where.x - victim->picture.x, y = where.y - victim->picture.y;
    cel_status status =
        culprit ? CEL_FAIL(job->error, CEL_ERROR_REFUSED,
                           "pixel (%d, %d) conflicts with %s, which is drawn from the same data; "
                           "keep one of the two edits, or make them agree",
                           x, y, culprit->name)
                : CEL_FAIL(job->error, CEL_ERROR_REFUSED,
                           "pixel (%d, %d) would not draw as edited; check that the set has the "
                           "right tiles and palette",
                           x, y);
    return cel_error_in(job->error, victim->name, status);
}

typedef CEL_LIST(const cel_target *) target_list;

typedef struct set_check {
    const cel_edit_set *set;
    const cel_snapshot *before;
    cel_snapshot after;
    cel_swatch old_swatch, new_swatch;
    const cel_target *first; /* of the targets with the set's tiles */
    bool follows_sheet;      /* one of those is a sheet, which may change any picture */
    target_list *targets;    /* for each picture, those that are meant to change it */
} set_check;

/* The new picture may reach past the target, where it has to be clear. */
static cel_status check_target(cel_edit_job *job, const set_check *check, const cel_target *target,
                               const cel_canvas *canvas) {
    cel_rect rect = cel_rect_union(cel_canvas_rect(canvas), target->rect), part = target->rect;
    cel_key *wanted, *shown;
    cel_point where;
    CEL_NEW(&job->scratch, wanted, (size_t)rect.width, job->error);
    CEL_NEW_RAW(&job->scratch, shown, (size_t)rect.width, job->error);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        size_t size = (size_t)part.width * sizeof *wanted;
        if (cel_rect_holds(part, part.x, y))
            memcpy(wanted + (part.x - rect.x), target->keys + cel_rect_at(part, part.x, y), size);
        else
            memset(wanted, 0, (size_t)rect.width * sizeof *wanted);
        cel_canvas_keys(canvas, &check->new_swatch, cel_rect_row(rect, y), shown);
        if (find_difference(wanted, shown, cel_rect_row(rect, y), &where))
            return refuse(job, check->set, target->edit->cell, target, where);
    }
    return CEL_OK;
}

static cel_status check_unchanged(cel_edit_job *job, set_check *check, size_t cell,
                                  const cel_canvas *canvas) {
    cel_canvas old;
    cel_key *wanted, *shown;
    cel_point where;
    CEL_TRY(cel_set_draw(&check->before->set, cell, &job->scratch, &old, job->error));
    if (!check->old_swatch.set)
        cel_swatch_load(&check->old_swatch, &check->before->set, NULL);
    cel_rect rect = cel_rect_union(cel_canvas_rect(canvas), cel_canvas_rect(&old));
    CEL_NEW_RAW(&job->scratch, wanted, (size_t)rect.width, job->error);
    CEL_NEW_RAW(&job->scratch, shown, (size_t)rect.width, job->error);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        cel_canvas_keys(&old, &check->old_swatch, cel_rect_row(rect, y), wanted);
        cel_canvas_keys(canvas, &check->new_swatch, cel_rect_row(rect, y), shown);
        if (find_difference(wanted, shown, cel_rect_row(rect, y), &where))
            return refuse(job, check->set, cell, NULL, where);
    }
    return CEL_OK;
}

static cel_status check_picture(cel_edit_job *job, set_check *check, size_t cell) {
    const cel_edit_set *set = check->set;
    cel_canvas canvas;
    /* A sheet without a shape would be laid out anew once it has grown. */
    cel_graphics sheet = cel_set_graphics(&check->after.set);
    CEL_TRY(cel_set_is_sheet(set)
                ? cel_draw_tiles(&sheet, cel_set_sheet_width(&check->before->set), &job->scratch,
                                 &canvas, job->error)
                : cel_set_draw(&check->after.set, cell, &job->scratch, &canvas, job->error));
    for (size_t i = 0; i < check->targets[cell].count; i++)
        if (check->targets[cell].items[i]->set == set)
            CEL_TRY(check_target(job, check, check->targets[cell].items[i], &canvas));
    bool follows = cel_set_is_sheet(set) || check->follows_sheet || check->targets[cell].count;
    return follows ? CEL_OK : check_unchanged(job, check, cell, &canvas);
}

static cel_status sort_targets(cel_edit_job *job, set_check *check) {
    check->first = NULL;
    check->follows_sheet = false;
    CEL_NEW(&job->scratch, check->targets, cel_picture_count(check->set), job->error);
    for (const cel_target *t = job->targets; t < job->targets + job->target_count; t++) {
        if (t->set->tiles != check->set->tiles)
            continue;
        check->first = check->first ? check->first : t;
        check->follows_sheet |= cel_set_is_sheet(t->set);
        if (cel_sets_share_layout(t->set, check->set))
            CEL_PUSH(&job->scratch, check->targets[t->edit->cell], t, job->error);
    }
    return CEL_OK;
}

static cel_status check_set(cel_edit_job *job, const cel_edit_set *set,
                            const cel_snapshot *before) {
    set_check check;
    check.set = set;
    check.before = before;
    check.old_swatch.set = NULL;
    CEL_TRY(sort_targets(job, &check));
    if (!check.first && !layout_changed(set, before) && !tiles_changed(set, before))
        return CEL_OK;
    const char *name = check.first ? check.first->name : cel_set_name(set);
    CEL_TRY(cel_error_in(job->error, name, reread(job, set, before, &check.after)));
    cel_swatch_load(&check.new_swatch, &check.after.set, NULL);
    for (size_t cell = 0; cell < cel_picture_count(set); cell++) {
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        CEL_TRY(check_picture(job, &check, cell));
        cel_arena_rewind(&job->scratch, mark);
    }
    return CEL_OK;
}

cel_status cel_edit_verify(cel_edit_job *job, const cel_snapshot *before) {
    for (size_t i = 0; i < job->set_count; i++) {
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        CEL_TRY(check_set(job, &job->sets[i], &before[i]));
        cel_arena_rewind(&job->scratch, mark);
    }
    return CEL_OK;
}
