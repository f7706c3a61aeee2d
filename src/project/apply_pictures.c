/* Finds the pictures that really changed and all users of their files, and edits them together. */
#include "edit/piece.h"
#include "project/apply_state.h"

static const cel_role drawn_roles[] = {CEL_ROLE_CELLS, CEL_ROLE_SCREEN, CEL_ROLE_TILES,
                                       CEL_ROLE_PALETTE};

/* The files were read into an arena, so they may be changed. */
static cel_edit_set editable(const cel_apply_job *job, size_t index, const cel_graphics *files) {
    return (cel_edit_set){job->set_names[index],      (cel_ncer *)files->cells,
                          (cel_nscr *)files->screen,  (cel_ncgr *)files->tiles,
                          (cel_nclr *)files->palette, job->sets[index].palette_row};
}

/* A set as the source has it, which is how its pictures were drawn. */
static cel_status load_original(const cel_apply_job *job, size_t index, cel_arena *arena,
                                cel_edit_set *set, cel_error *error) {
    cel_graphics files = {0};
    for (size_t i = 0; i < CEL_COUNT_OF(drawn_roles); i++) {
        const cel_choice *choice = &job->sets[index].roles[drawn_roles[i]];
        if (choice->present)
            CEL_TRY(cel_graphics_load(job->source, drawn_roles[i], choice->member, arena, &files,
                                      error));
    }
    if (!files.tiles)
        return CEL_FAIL(error, CEL_ERROR_REFUSED, "its set has no tiles; name them in celkit.json");
    *set = editable(job, index, &files);
    return CEL_OK;
}

static cel_status read_edit(const cel_changed_picture *picture, cel_arena *arena, cel_edit *edit,
                            cel_error *error) {
    *edit = (cel_edit){.name = picture->path,
                       .cell = picture->cell,
                       .moves_origin = picture->moves_origin,
                       .origin_x = picture->origin_x,
                       .origin_y = picture->origin_y};
    return cel_png_read(picture->png, arena, &edit->picture, error);
}

typedef struct comparison {
    const cel_apply_job *job;
    CEL_LIST(size_t) runs; /* where the pictures of another set start */
    bool *differs;
} comparison;

static cel_status compare_picture(const cel_changed_picture *picture, const cel_edit_set *set,
                                  cel_arena *arena, bool *differs, cel_error *error) {
    cel_arena_mark mark = cel_arena_save(arena);
    cel_edit edit;
    CEL_TRY(read_edit(picture, arena, &edit, error));
    *differs = set->cells && picture->cell >= set->cells->cell_count;
    if (!*differs)
        CEL_TRY(cel_edit_differs(set, &edit, arena, differs, error));
    cel_arena_rewind(arena, mark);
    return CEL_OK;
}

static cel_status compare_run(void *context, size_t run, cel_worker *worker, cel_error *error) {
    const comparison *all = context;
    const cel_changed_picture *pictures = all->job->pictures;
    size_t first = all->runs.items[run];
    cel_edit_set set;
    CEL_TRY(
        cel_error_in(error, pictures[first].path,
                     load_original(all->job, pictures[first].set, &worker->scratch, &set, error)));
    for (size_t i = first; i < all->job->picture_count && pictures[i].set == pictures[first].set;
         i++)
        CEL_TRY(cel_error_in(
            error, pictures[i].path,
            compare_picture(&pictures[i], &set, &worker->scratch, &all->differs[i], error)));
    return CEL_OK;
}

static cel_status find_edited(const cel_apply_state *state, bool **differs) {
    const cel_apply_job *job = state->job;
    comparison all = {.job = job};
    CEL_NEW(state->arena, all.differs, job->picture_count, state->error);
    for (size_t i = 0; i < job->picture_count; i++)
        if (!i || job->pictures[i].set != job->pictures[i - 1].set)
            CEL_PUSH(state->arena, all.runs, i, state->error);
    *differs = all.differs;
    cel_parallel how = cel_apply_parallel(state, "reading pictures");
    return cel_parallel_run(&how, all.runs.count, compare_run, &all, state->error);
}

/* A cell that both its picture and the JSON change. The picture is applied to its old OBJs. */
typedef struct stand_in {
    cel_ncer *bank;
    size_t cell;
    cel_ncer_cell old, from_json;
    const char *picture_path, *text_path;
} stand_in;

typedef struct open_member {
    cel_graphics files;  /* holds the member in the place of its role */
    const void *content; /* what its struct pointed to before the edits */
} open_member;

typedef struct workbench {
    cel_apply_state *state;
    bool *wanted;         /* by member: all its users are needed */
    open_member **opened; /* by member */
    size_t *positions;    /* by set of the job: one past its position in `sets` */
    CEL_LIST(cel_edit_set) sets;
    CEL_LIST(cel_edit) edits;
    CEL_LIST(stand_in) stand_ins;
} workbench;

static const void *content_of(const cel_graphics *files) {
    return files->cells    ? (const void *)files->cells->cells
           : files->screen ? (const void *)files->screen->entries
           : files->tiles  ? (const void *)files->tiles->data.data
                           : (const void *)files->palette->colors;
}

static cel_status open_set(workbench *bench, size_t index) {
    const cel_apply_state *state = bench->state;
    cel_graphics files = {0};
    for (size_t i = 0; i < CEL_COUNT_OF(drawn_roles); i++) {
        const cel_choice *choice = &state->job->sets[index].roles[drawn_roles[i]];
        if (!choice->present)
            continue;
        open_member *member = bench->opened[choice->member];
        if (!member) {
            CEL_NEW(state->arena, member, 1, state->error);
            CEL_TRY(cel_apply_load(state, drawn_roles[i], choice->member, state->arena,
                                   &member->files, state->error));
            member->content = content_of(&member->files);
            bench->opened[choice->member] = member;
        }
        files.cells = files.cells ? files.cells : member->files.cells;
        files.screen = files.screen ? files.screen : member->files.screen;
        files.tiles = files.tiles ? files.tiles : member->files.tiles;
        files.palette = member->files.palette;
    }
    CEL_PUSH(state->arena, bench->sets, editable(state->job, index, &files), state->error);
    bench->positions[index] = bench->sets.count;
    return CEL_OK;
}

static bool uses_wanted(const workbench *bench, const cel_set *set) {
    for (size_t i = 0; i < CEL_COUNT_OF(drawn_roles); i++)
        if (set->roles[drawn_roles[i]].present && bench->wanted[set->roles[drawn_roles[i]].member])
            return set->roles[CEL_ROLE_TILES].present;
    return false;
}

/* An edit can change the tiles of any set that shares a file with it, and so concerns their users.
 */
static cel_status open_users(workbench *bench, const bool *differs) {
    const cel_apply_job *job = bench->state->job;
    size_t shared_roles = CEL_COUNT_OF(drawn_roles) - (job->options.colors != CEL_COLORS_FIT);
    for (size_t i = 0; i < job->picture_count; i++)
        for (size_t k = 0; differs[i] && k < shared_roles; k++) {
            const cel_choice *choice = &job->sets[job->pictures[i].set].roles[drawn_roles[k]];
            if (choice->present)
                bench->wanted[choice->member] = true;
        }
    for (size_t i = 0; i < job->set_count; i++)
        if (uses_wanted(bench, &job->sets[i]))
            bench->wanted[job->sets[i].roles[CEL_ROLE_TILES].member] = true;
    for (size_t i = 0; i < job->set_count; i++) {
        cel_status status = uses_wanted(bench, &job->sets[i]) ? open_set(bench, i) : CEL_OK;
        /* A set that cannot be read has no picture to keep. */
        if (status != CEL_ERROR_CORRUPT && status != CEL_ERROR_UNSUPPORTED)
            CEL_TRY(status);
    }
    return CEL_OK;
}

static bool same_objs(const cel_ncer_cell *a, const cel_ncer_cell *b) {
    return a->obj_count == b->obj_count && a->transfer_offset == b->transfer_offset &&
           (!a->obj_count || memcmp(a->objs, b->objs, a->obj_count * sizeof *a->objs) == 0);
}

static cel_status refuse_both(cel_error *error, const char *picture_path, const char *text_path) {
    return cel_error_in(
        error, picture_path,
        CEL_FAIL(error, CEL_ERROR_REFUSED,
                 "this conflicts with %s, which changes the same cell's OBJs; build "
                 "with one of the two edits, and extract the result for the other",
                 text_path));
}

/* Whether the JSON leaves the cell looking as it did, as it does when it adds blank OBJs. */
static cel_status draws_as_before(const cel_edit_set *old, const cel_edit_set *set, size_t cell,
                                  cel_arena *arena, cel_edit *as_before, bool *same,
                                  cel_error *error) {
    cel_graphics files = cel_set_graphics(set);
    files.cells = old->cells;
    cel_canvas canvas;
    cel_palette palette;
    bool differs;
    CEL_TRY(cel_draw_cell(&files, cell, arena, &canvas, error));
    *as_before = (cel_edit){.cell = cell,
                            .moves_origin = true,
                            .origin_x = canvas.origin_x,
                            .origin_y = canvas.origin_y};
    cel_palette_resolve(&files, &palette);
    CEL_TRY(cel_canvas_image(&canvas, &palette, arena, &as_before->picture, error));
    CEL_TRY(cel_edit_differs(set, as_before, arena, &differs, error));
    *same = !differs;
    return CEL_OK;
}

/* Relates a picture, which was drawn from the old cell bank, to the one that the JSON gives. */
static cel_status reconcile(workbench *bench, const cel_edit_set *old, const char *text_path,
                            cel_edit *edit) {
    cel_arena *arena = bench->state->arena;
    cel_error *error = bench->state->error;
    const cel_edit_set *set = &bench->sets.items[edit->set];
    if (edit->cell >= old->cells->cell_count)
        return CEL_OK;
    if (edit->cell >= set->cells->cell_count || set->cells->mapping != old->cells->mapping)
        return refuse_both(error, edit->name, text_path);
    stand_in both = {
        set->cells, edit->cell, old->cells->cells[edit->cell], set->cells->cells[edit->cell],
        edit->name, text_path};
    bool differs, same;
    cel_edit as_before;
    if (same_objs(&both.old, &both.from_json))
        return CEL_OK;
    CEL_TRY(cel_edit_differs(set, edit, arena, &differs, error));
    CEL_TRY(draws_as_before(old, set, edit->cell, arena, &as_before, &same, error));
    if (differs && !same) {
        CEL_PUSH(arena, bench->stand_ins, both, error);
        set->cells->cells[edit->cell] = both.old;
    } else if (differs && !edit->moves_origin) {
        edit->moves_origin = true;
        edit->origin_x = as_before.origin_x;
        edit->origin_y = as_before.origin_y;
    }
    return CEL_OK;
}

static const char *text_path_of(const cel_apply_state *state, size_t set, cel_role role) {
    const cel_choice *choice = &state->job->sets[set].roles[role];
    return choice->present ? state->changes[choice->member].text_path : NULL;
}

static cel_status add_edit(workbench *bench, const cel_changed_picture *picture) {
    const cel_apply_state *state = bench->state;
    const char *cells_path = text_path_of(state, picture->set, CEL_ROLE_CELLS);
    const char *palette_path = text_path_of(state, picture->set, CEL_ROLE_PALETTE);
    cel_edit edit;
    cel_edit_set old;
    CEL_TRY(read_edit(picture, state->arena, &edit, state->error));
    edit.set = bench->positions[picture->set] - 1;
    if (cells_path || palette_path)
        CEL_TRY(load_original(state->job, picture->set, state->arena, &old, state->error));
    if (palette_path)
        edit.drawn_with = old.palette;
    if (cells_path)
        CEL_TRY(reconcile(bench, &old, cells_path, &edit));
    CEL_PUSH(state->arena, bench->edits, edit, state->error);
    return CEL_OK;
}

static cel_status write_changed(workbench *bench) {
    cel_apply_state *state = bench->state;
    for (size_t i = 0; i < bench->stand_ins.count; i++) {
        const stand_in *both = &bench->stand_ins.items[i];
        if (!same_objs(&both->old, &both->bank->cells[both->cell]))
            return refuse_both(state->error, both->picture_path, both->text_path);
        both->bank->cells[both->cell] = both->from_json;
    }
    for (size_t i = 0; i < state->job->source->member_count; i++) {
        const open_member *member = bench->opened[i];
        if (!member || content_of(&member->files) == member->content)
            continue;
        cel_role role = member->files.cells    ? CEL_ROLE_CELLS
                        : member->files.screen ? CEL_ROLE_SCREEN
                        : member->files.tiles  ? CEL_ROLE_TILES
                                               : CEL_ROLE_PALETTE;
        CEL_TRY(cel_error_in(state->error, state->job->source->members[i].reference,
                             cel_apply_write(role, &member->files, state->arena,
                                             &state->changes[i].content, state->error)));
    }
    return CEL_OK;
}

cel_status cel_apply_pictures(cel_apply_state *state) {
    const cel_apply_job *job = state->job;
    workbench bench = {.state = state};
    bool *differs;
    CEL_TRY(find_edited(state, &differs));
    CEL_NEW(state->arena, bench.wanted, job->source->member_count, state->error);
    CEL_NEW(state->arena, bench.opened, job->source->member_count, state->error);
    CEL_NEW(state->arena, bench.positions, job->set_count, state->error);
    CEL_TRY(open_users(&bench, differs));
    for (size_t i = 0; i < job->picture_count; i++)
        if (differs[i])
            CEL_TRY(cel_error_in(state->error, job->pictures[i].path,
                                 add_edit(&bench, &job->pictures[i])));
    CEL_TRY(cel_edit_pictures(bench.sets.items, bench.sets.count, bench.edits.items,
                              bench.edits.count, &job->options, state->arena, state->error));
    return write_changed(&bench);
}
