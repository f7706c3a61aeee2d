/* Checks the result of the edits as the next reader of the files will see it. */
#include "edit/job.h"

/* The two bytes that a game takes its key from. */
static bool key_is_clear(const cel_ncgr *tiles) {
    size_t at = tiles->scramble == CEL_SCRAMBLE_FORWARD ? 0 : tiles->data.size / 2 * 2 - 2;
    return tiles->data.size < 2 || !cel_load16(tiles->data.data + at);
}

static cel_status reread(cel_edit_job *job, const cel_edit_set *set, const cel_edit_set *original,
                         cel_snapshot *after) {
    const cel_edit_set *base = cel_base_of(job, set);
    cel_arena *arena = &job->scratch;
    cel_bytes file;
    cel_snapshot_take(after, set);
    if (set->cells && cel_layout_differs(set, original)) {
        CEL_TRY(cel_ncer_write(set->cells, arena, &file, job->error));
        CEL_TRY(cel_ncer_read(file, arena, &after->cells, job->error));
    } else if (cel_layout_differs(set, original)) {
        CEL_TRY(cel_nscr_write(set->screen, arena, &file, job->error));
        CEL_TRY(cel_nscr_read(file, arena, &after->screen, job->error));
    }
    if (!cel_tiles_differ(set, base))
        return CEL_OK;
    if (set->tiles->scramble && key_is_clear(base->tiles) && !key_is_clear(set->tiles))
        return CEL_FAIL(
            job->error, CEL_ERROR_REFUSED,
            "the tiles are scrambled, and the game takes the key from the pixels in the "
            "%s corner; leave the 4 outermost of that row transparent",
            set->tiles->scramble == CEL_SCRAMBLE_FORWARD ? "top-left" : "bottom-right");
    CEL_TRY(cel_ncgr_write(set->tiles, arena, &file, job->error));
    return cel_ncgr_read_as(file, set->tiles->scramble, arena, &after->tiles, job->error);
}

/* The edit that is most likely to have changed a picture, apart from `victim`. */
static const cel_target *find_culprit(const cel_edit_job *job, const cel_edit_set *set, size_t cell,
                                      const cel_target *victim) {
    const cel_target *culprit = NULL;
    int best = 0;
    for (const cel_target *t = job->targets; t < job->targets + job->target_count; t++) {
        int score = 2 * (t->set->tiles == set->tiles);
        if (!cel_set_is_sheet(set) && t->set->cells == set->cells && t->set->screen == set->screen)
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

typedef struct set_check {
    const cel_edit_set *set;
    cel_snapshot after;
    const cel_swatch *old_swatch;
    cel_swatch new_swatch;
    bool same_keys;
    const bool *follows;      /* for each picture: an edit of any set is meant to change it */
    cel_target_list *targets; /* for each picture, the set's own */
} set_check;

/* The first of the pixels from `at` to `end` that looks different now, or else `end`. */
static size_t find_change(const set_check *check, const uint16_t *old, const uint16_t *now,
                          size_t at, size_t end) {
    if (check->same_keys && memcmp(old + at, now + at, (end - at) * sizeof *old) == 0)
        return end;
    while (at < end && check->old_swatch->keys[old[at]] == check->new_swatch.keys[now[at]])
        at++;
    return at;
}

/* The first pixel of `rect` that is not the old one under the strokes, or else the area. */
static size_t find_fault(const set_check *check, const uint16_t *old, const uint16_t *now,
                         cel_rect rect, cel_strokes strokes) {
    size_t at = 0;
    CEL_EACH_STROKE (strokes, stroke) {
        size_t start = cel_rect_at(rect, stroke->x, stroke->y), end = start + stroke->length;
        at = at < start ? find_change(check, old, now, at, start) : at;
        if (at < start)
            return at;
        for (; at < end; at++)
            if (check->new_swatch.keys[now[at]] != stroke->key)
                return at;
    }
    return find_change(check, old, now, at, cel_rect_area(rect));
}

/* Without a target, the picture has to be as it was. */
static cel_status check_picture(cel_edit_job *job, const set_check *check, size_t cell,
                                const cel_target *target) {
    const cel_edit_set *base = cel_base_of(job, check->set);
    cel_arena *arena = &job->scratch;
    cel_arena_mark mark = cel_arena_save(arena);
    cel_canvas old, now;
    cel_edit_set after = check->after.set;
    /* A sheet without a shape would be laid out anew once it has grown. */
    if (cel_set_is_sheet(base))
        after.sheet_width = cel_set_sheet_width(base);
    CEL_TRY(cel_set_draw(base, cell, arena, &old, job->error));
    CEL_TRY(cel_set_draw(&after, cell, arena, &now, job->error));
    cel_rect rect =
        cel_rect_union(cel_canvas_rect(&now), target ? target->rect : cel_canvas_rect(&old));
    const uint16_t *old_numbers, *numbers;
    CEL_TRY(cel_canvas_numbers(&old, rect, arena, &old_numbers, job->error));
    CEL_TRY(cel_canvas_numbers(&now, rect, arena, &numbers, job->error));
    size_t at =
        find_fault(check, old_numbers, numbers, rect, target ? target->strokes : (cel_strokes){});
    cel_arena_rewind(arena, mark);
    if (at == cel_rect_area(rect))
        return CEL_OK;
    cel_point where = {rect.x + (int)(at % (size_t)rect.width),
                       rect.y + (int)(at / (size_t)rect.width)};
    return refuse(job, check->set, cell, target, where);
}

static cel_status check_pictures(cel_edit_job *job, set_check *check) {
    const cel_target_list *own = &cel_group_of(job, check->set, CEL_SAME_SET)->targets;
    size_t count = cel_picture_count(check->set);
    CEL_NEW(&job->scratch, check->targets, count, job->error);
    for (size_t i = 0; i < own->count; i++)
        CEL_PUSH(&job->scratch, check->targets[own->items[i]->edit->cell], own->items[i],
                 job->error);
    for (size_t cell = 0; cell < count; cell++) {
        for (size_t i = 0; i < check->targets[cell].count; i++)
            CEL_TRY(check_picture(job, check, cell, check->targets[cell].items[i]));
        if (!check->follows[cell])
            CEL_TRY(check_picture(job, check, cell, NULL));
    }
    return CEL_OK;
}

static cel_status check_set(cel_edit_job *job, const cel_edit_set *set,
                            const cel_edit_set *original, const bool *follows) {
    const cel_target_list *of_tiles = &cel_group_of(job, set, CEL_SAME_TILES)->targets;
    if (!of_tiles->count && !cel_layout_differs(set, original) &&
        !cel_tiles_differ(set, cel_base_of(job, set)))
        return CEL_OK;
    set_check check;
    check.set = set;
    check.follows = follows;
    check.new_swatch.set = NULL;
    const char *name = of_tiles->count ? of_tiles->items[0]->name : cel_set_name(set);
    CEL_TRY(cel_error_in(job->error, name, reread(job, set, original, &check.after)));
    check.old_swatch = cel_base_swatch(job, set);
    cel_swatch_load(&check.new_swatch, set, &check.after.set);
    size_t count = check.new_swatch.palette.count;
    check.same_keys =
        count == check.old_swatch->palette.count &&
        memcmp(check.old_swatch->keys, check.new_swatch.keys, count * sizeof(cel_key)) == 0;
    return check_pictures(job, &check);
}

/* Notes the pictures that may change, for each group of variants. */
static cel_status find_followers(cel_edit_job *job, bool **follows) {
    bool *has_sheet_edit; /* for each tile file */
    CEL_NEW(&job->scratch, has_sheet_edit, job->set_count, job->error);
    for (const cel_target *t = job->targets; t < job->targets + job->target_count; t++)
        has_sheet_edit[cel_group_number(job, t->set, CEL_SAME_TILES)] |= cel_set_is_sheet(t->set);
    for (size_t i = 0; i < job->set_count; i++) {
        const cel_edit_set *set = &job->sets[i];
        if (!cel_set_leads(job, set, CEL_SAME_LAYOUT_AND_TILES))
            continue;
        bool all =
            cel_set_is_sheet(set) || has_sheet_edit[cel_group_number(job, set, CEL_SAME_TILES)];
        CEL_NEW_RAW(&job->scratch, follows[i], cel_picture_count(set), job->error);
        memset(follows[i], all, cel_picture_count(set));
    }
    for (const cel_target *t = job->targets; t < job->targets + job->target_count; t++)
        follows[cel_group_number(job, t->set, CEL_SAME_LAYOUT_AND_TILES)][t->edit->cell] = true;
    return CEL_OK;
}

cel_status cel_edit_verify(cel_edit_job *job, const cel_snapshot *original) {
    bool **follows;
    CEL_NEW(&job->scratch, follows, job->set_count, job->error);
    CEL_TRY(find_followers(job, follows));
    for (size_t i = 0; i < job->set_count; i++) {
        const cel_edit_set *set = &job->sets[i];
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        CEL_TRY(check_set(job, set, &original[i].set,
                          follows[cel_group_number(job, set, CEL_SAME_LAYOUT_AND_TILES)]));
        cel_arena_rewind(&job->scratch, mark);
    }
    return CEL_OK;
}
