/* The steps of cel_edit_pictures, and its report. */
#include "edit/job.h"

static cel_status take_snapshots(cel_edit_job *job, cel_snapshot **snapshots) {
    CEL_NEW(&job->scratch, *snapshots, job->set_count, job->error);
    for (size_t i = 0; i < job->set_count; i++)
        cel_snapshot_take(&(*snapshots)[i], &job->sets[i]);
    return CEL_OK;
}

static void restore(const cel_edit_set *set, const cel_snapshot *snapshot) {
    if (set->cells)
        *set->cells = snapshot->cells;
    if (set->screen)
        *set->screen = snapshot->screen;
    if (set->palette)
        *set->palette = snapshot->palette;
    *set->tiles = snapshot->tiles;
}

static cel_status list_targets(cel_edit_job *job, const cel_edit *edits, size_t count,
                               const cel_snapshot *original) {
    CEL_NEW(&job->scratch, job->targets, count, job->error);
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
        cel_target target = job->targets[i];
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        cel_status status =
            cel_target_make(&target, job->swatch, job->options.reporter, &job->scratch, job->error);
        if (status == CEL_OK && !target.change_count && !target.edit->moves_origin) {
            cel_arena_rewind(&job->scratch, mark);
            continue;
        }
        if (status == CEL_OK)
            status = cel_colors_choose_rows(job, &target);
        CEL_TRY(cel_error_in(job->error, target.name, status));
        job->targets[job->target_count++] = target;
    }
    return CEL_OK;
}

/* Edits the first target's cell together with all other cells of the same bank and tiles. */
static cel_status edit_bank(cel_edit_job *job, cel_target *first) {
    CEL_LIST(cel_target *) group = {0};
    bool *taken;
    CEL_NEW(&job->scratch, taken, first->set->cells->cell_count, job->error);
    for (cel_target *target = first; target < job->targets + job->target_count; target++)
        if (!target->done && cel_sets_are_variants(target->set, first->set) &&
            !taken[target->edit->cell]) {
            taken[target->edit->cell] = target->done = true;
            CEL_PUSH(&job->scratch, group, target, job->error);
        }
    return cel_cells_edit(job, group.items, group.count);
}

static cel_status edit_all(cel_edit_job *job) {
    for (cel_target *target = job->targets; target < job->targets + job->target_count; target++) {
        if (target->done)
            continue;
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        cel_status status = target->set->cells    ? edit_bank(job, target)
                            : target->set->screen ? cel_screen_edit(job, target)
                                                  : cel_sheet_edit(job, target);
        CEL_TRY(cel_error_in(job->error, target->name, status));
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
    for (const cel_edit_set *set = job->sets; set < job->sets + job->set_count; set++)
        if (set->name != target->set->name && cel_sets_are_variants(set, target->set)) {
            cel_report(job->options.reporter, CEL_LEVEL_INFO,
                       "%s: the same picture in other palettes, as in %s, changes with it",
                       target->name, cel_set_name(set));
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
        bool reported = tiles->data.size == original[i].tiles.data.size;
        for (size_t k = 0; !reported && k < i; k++)
            reported = job->sets[k].tiles == tiles;
        if (!reported)
            cel_report(reporter, CEL_LEVEL_INFO,
                       "%s: tile memory grew from %zu to %zu bytes (+%zu)",
                       cel_set_name(&job->sets[i]), original[i].tiles.data.size, tiles->data.size,
                       tiles->data.size - original[i].tiles.data.size);
    }
}

static cel_status run(cel_edit_job *job, const cel_edit *edits, size_t count,
                      const cel_snapshot *original) {
    const cel_snapshot *before = original;
    CEL_TRY(list_targets(job, edits, count, original));
    if (job->options.colors == CEL_COLORS_FIT) {
        cel_snapshot *fitted;
        CEL_TRY(cel_palettes_fit(job));
        CEL_TRY(take_snapshots(job, &fitted));
        before = fitted;
    }
    for (cel_target *target = job->targets; target < job->targets + job->target_count; target++)
        CEL_TRY(cel_error_in(job->error, target->name, cel_colors_settle(job, target)));
    CEL_TRY(edit_all(job));
    CEL_TRY(cel_edit_verify(job, before));
    report(job, original);
    return CEL_OK;
}

cel_status cel_edit_pictures(const cel_edit_set *sets, size_t set_count, const cel_edit *edits,
                             size_t edit_count, const cel_edit_options *options, cel_arena *arena,
                             cel_error *error) {
    cel_swatch swatch;
    swatch.set = NULL;
    cel_edit_job job = {.sets = sets,
                        .set_count = set_count,
                        .options = options ? *options : (cel_edit_options){0},
                        .arena = arena,
                        .scratch = {.limit = arena->limit},
                        .swatch = &swatch,
                        .error = error};
    cel_snapshot *original = NULL;
    cel_status status = take_snapshots(&job, &original);
    if (status == CEL_OK)
        status = run(&job, edits, edit_count, original);
    for (size_t i = 0; status != CEL_OK && original && i < set_count; i++)
        restore(&sets[i], &original[i]);
    cel_arena_free(&job.scratch);
    if (status == CEL_ERROR_FULL) {
        status = CEL_ERROR_REFUSED;
        if (error)
            error->status = status;
    }
    return status;
}
