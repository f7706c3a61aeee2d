/* The steps of cel_edit_pictures, and its report. */
#include "edit/job.h"

static void take_snapshots(const cel_edit_job *job, cel_snapshot *snapshots) {
    for (size_t i = 0; i < job->set_count; i++)
        cel_snapshot_take(&snapshots[i], &job->sets[i]);
}

/* Adds the target to the job, unless it changes nothing. */
static cel_status add_target(cel_edit_job *job, cel_target target) {
    const uint16_t *numbers;
    CEL_TRY(cel_target_make(&target, job->reader, job->options.reporter, &job->scratch, &numbers,
                            job->error));
    if (!target.change_count && !target.edit->moves_origin)
        return CEL_OK;
    CEL_TRY(cel_colors_choose_rows(job, &target, numbers));
    cel_strokes *strokes = &target.strokes;
    strokes->capacity = strokes->count;
    CEL_NEED(strokes->items =
                 cel_duplicate(&job->lasting, strokes->items, strokes->count * sizeof(cel_stroke)),
             job->error);
    CEL_NEED(target.used.data = cel_duplicate(&job->lasting, target.used.data, target.used.size),
             job->error);
    cel_target *added = &job->targets[job->target_count++];
    *added = target;
    for (cel_bond bond = 0; bond < CEL_BONDS; bond++)
        CEL_PUSH(&job->lasting, cel_group_of(job, target.set, bond)->targets, added, job->error);
    return CEL_OK;
}

static cel_status list_targets(cel_edit_job *job, const cel_edit *edits, size_t count,
                               const cel_snapshot *original) {
    CEL_NEW_RAW(&job->lasting, job->targets, count, job->error);
    for (size_t i = 0; i < count; i++) {
        if (edits[i].set >= job->set_count)
            return CEL_FAIL(job->error, CEL_ERROR_ARGUMENT, "there is no set %zu", edits[i].set);
        const cel_edit_set *set = &job->sets[edits[i].set];
        job->targets[i] = (cel_target){.edit = &edits[i],
                                       .set = set,
                                       .name = edits[i].name ? edits[i].name : cel_set_name(set),
                                       .corner = cel_edit_corner(set, &edits[i])};
    }
    for (cel_target *target = job->targets; target < job->targets + count; target++)
        if (target->edit->moves_origin)
            CEL_TRY(
                cel_error_in(job->error, target->name,
                             cel_origin_follow(job, target, &original[target->edit->set].cells)));

    for (size_t i = 0; i < count; i++) {
        const char *name = job->targets[i].name;
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        CEL_TRY(cel_error_in(job->error, name, add_target(job, job->targets[i])));
        cel_arena_rewind(&job->scratch, mark);
    }
    return CEL_OK;
}

/* The cells of one bank and tile file are edited together; a cell's second edit, in a second batch.
 */
static cel_status form_batches(cel_edit_job *job, const cel_target_list *targets) {
    size_t *edit_counts;
    cel_target_list *batches;
    CEL_NEW(&job->scratch, edit_counts, targets->items[0]->set->cells->cell_count, job->error);
    CEL_NEW(&job->lasting, batches, targets->count, job->error);
    for (size_t i = 0; i < targets->count; i++) {
        cel_target *target = targets->items[i];
        target->batch = &batches[edit_counts[target->edit->cell]++];
        CEL_PUSH(&job->lasting, *target->batch, target, job->error);
    }
    return CEL_OK;
}

static cel_status edit_target(cel_edit_job *job, const cel_target *target) {
    const cel_edit_set *set = target->set;
    if (!set->cells)
        return set->screen ? cel_screen_edit(job, target) : cel_sheet_edit(job, target);
    if (!target->batch)
        CEL_TRY(form_batches(job, &cel_group_of(job, set, CEL_SAME_LAYOUT_AND_TILES)->targets));
    bool leads = target->batch && target->batch->items[0] == target;
    return leads ? cel_cells_edit(job, target->batch) : CEL_OK;
}

static cel_status edit_all(cel_edit_job *job) {
    for (cel_target *target = job->targets; target < job->targets + job->target_count; target++) {
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        CEL_TRY(cel_error_in(job->error, target->name, edit_target(job, target)));
        cel_arena_rewind(&job->scratch, mark);
    }
    return CEL_OK;
}

static void report_cell(const cel_reporter *reporter, const cel_target *target,
                        const cel_ncer *old_bank) {
    const cel_ncer_cell *old = &old_bank->cells[target->edit->cell];
    const cel_ncer_cell *cell = &target->set->cells->cells[target->edit->cell];
    if (target->tactic == CEL_TACTIC_RECUT)
        cel_report(reporter, CEL_LEVEL_WARNING,
                   "%s: to fit the hardware, the cell was cut into OBJs anew, without its hidden "
                   "pixels",
                   target->name);
    if (cell->obj_count != old->obj_count)
        cel_report(reporter, CEL_LEVEL_INFO, "%s: the OBJ count went from %zu to %zu", target->name,
                   old->obj_count, cell->obj_count);
    if (old_bank->has_transfers && cell->transfer_size > old->transfer_size)
        cel_report(reporter, CEL_LEVEL_INFO, "%s: the VRAM transfer grew from %u to %u bytes",
                   target->name, (unsigned)old->transfer_size, (unsigned)cell->transfer_size);
}

static void report_variants(const cel_edit_job *job, const cel_target *target) {
    const cel_group *variants = cel_group_of(job, target->set, CEL_SAME_LAYOUT_AND_TILES);
    for (size_t i = 0; i < variants->set_count; i++)
        if (variants->sets[i]->name != target->set->name) {
            cel_report(job->options.reporter, CEL_LEVEL_INFO,
                       "%s: the same picture in other palettes, as in %s, changes with it",
                       target->name, cel_set_name(variants->sets[i]));
            return;
        }
}

static void report(const cel_edit_job *job, const cel_snapshot *original) {
    const cel_reporter *reporter = job->options.reporter;
    for (const cel_target *target = job->targets; target < job->targets + job->target_count;
         target++) {
        const cel_snapshot *old = &original[target->edit->set];
        const cel_nscr *screen = target->set->screen;
        report_variants(job, target);
        if (target->set->cells)
            report_cell(reporter, target, &old->cells);
        else if (screen &&
                 (screen->width != old->screen.width || screen->height != old->screen.height))
            cel_report(reporter, CEL_LEVEL_WARNING,
                       "%s: the screen grew from %d x %d to %d x %d tiles; the game has to expect "
                       "that size",
                       target->name, old->screen.width, old->screen.height, screen->width,
                       screen->height);
    }
    for (size_t i = 0; i < job->set_count; i++) {
        const cel_ncgr *tiles = job->sets[i].tiles;
        if (tiles->data.size != original[i].tiles.data.size &&
            cel_set_leads(job, &job->sets[i], CEL_SAME_TILES))
            cel_report(reporter, CEL_LEVEL_INFO,
                       "%s: tile memory grew from %zu to %zu bytes (+%zu)",
                       cel_set_name(&job->sets[i]), original[i].tiles.data.size, tiles->data.size,
                       tiles->data.size - original[i].tiles.data.size);
    }
}

static cel_status run(cel_edit_job *job, const cel_edit *edits, size_t count,
                      const cel_snapshot *original) {
    CEL_TRY(cel_bonds_find(job->sets, job->set_count, &job->lasting, &job->bonds, job->error));
    /* Coming first, this keeps a block in the scratch arena for the steps to reuse. */
    CEL_NEW_RAW(&job->scratch, job->bases, job->set_count, job->error);
    CEL_TRY(list_targets(job, edits, count, original));
    take_snapshots(job, job->bases);
    if (job->options.colors == CEL_COLORS_FIT) {
        CEL_TRY(cel_palettes_fit(job));
        take_snapshots(job, job->bases);
    }
    for (cel_target *target = job->targets; target < job->targets + job->target_count; target++)
        CEL_TRY(cel_error_in(job->error, target->name, cel_colors_settle(job, target)));
    CEL_TRY(edit_all(job));
    CEL_TRY(cel_edit_verify(job, original));
    report(job, original);
    return CEL_OK;
}

cel_status cel_edit_pictures(const cel_edit_set *sets, size_t set_count, const cel_edit *edits,
                             size_t edit_count, const cel_edit_options *options, cel_arena *arena,
                             cel_error *error) {
    cel_picture_reader reader;
    cel_reader_init(&reader);
    cel_edit_job job = {.sets = sets,
                        .set_count = set_count,
                        .options = options ? *options : (cel_edit_options){},
                        .arena = arena,
                        .lasting = {.limit = arena->limit},
                        .scratch = {.limit = arena->limit},
                        .reader = &reader,
                        .error = error};
    cel_snapshot *original = cel_alloc_raw(&job.lasting, set_count, sizeof *original);
    CEL_NEED(original, error);
    take_snapshots(&job, original);
    cel_status status = run(&job, edits, edit_count, original);
    for (size_t i = 0; status != CEL_OK && i < set_count; i++)
        cel_snapshot_restore(&original[i], &sets[i]);
    cel_arena_free(&job.lasting);
    cel_arena_free(&job.scratch);
    if (status == CEL_ERROR_FULL) {
        status = CEL_ERROR_REFUSED;
        if (error)
            error->status = status;
    }
    return status;
}
