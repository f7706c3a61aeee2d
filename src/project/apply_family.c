/* Edits the pictures of sets that share files, together. */
#include "base/table.h"
#include "edit/job.h"
#include "pairing/load.h"
#include "project/apply_state.h"

#include <celkit/file.h>

/* The files were read into an arena, so they may be changed. */
static cel_edit_set editable(const cel_apply_job *job, size_t index, const cel_graphics *files) {
    return (cel_edit_set){job->set_names[index],       (cel_ncer *)files->cells,
                          (cel_nscr *)files->screen,   (cel_ncgr *)files->tiles,
                          (cel_nclr *)files->palette,  job->sets[index].palette_row,
                          job->sets[index].sheet_width};
}

/* A set as the source has it, which is how its pictures were drawn. */
static cel_status load_original(const cel_apply_job *job, size_t index, cel_arena *arena,
                                cel_edit_set *set, cel_error *error) {
    cel_graphics files = {};
    for (cel_role role = 0; role <= CEL_ROLE_PALETTE; role++) {
        const cel_choice *choice = &job->sets[index].roles[role];
        if (choice->present)
            CEL_TRY(cel_graphics_load(job->source, role, choice->member, arena, &files, error));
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
    cel_bytes png;
    CEL_TRY(cel_file_read(picture->path, arena, &png, error));
    return cel_png_read(png, arena, &edit->picture, error);
}

cel_status cel_apply_compare(const cel_apply_job *job, size_t first, cel_arena *arena,
                             bool *differs, cel_error *error) {
    const cel_changed_picture *pictures = job->pictures;
    cel_edit_set set;
    CEL_TRY(cel_error_in(error, pictures[first].path,
                         load_original(job, pictures[first].set, arena, &set, error)));
    cel_picture_reader reader;
    cel_reader_init(&reader);
    for (size_t i = first; i < job->picture_count && pictures[i].set == pictures[first].set; i++) {
        cel_arena_mark mark = cel_arena_save(arena);
        cel_edit edit;
        cel_status status = read_edit(&pictures[i], arena, &edit, error);
        differs[i] = set.cells && edit.cell >= set.cells->cell_count;
        if (status == CEL_OK && !differs[i])
            status = cel_reader_differs(&reader, &set, &edit, arena, &differs[i], error);
        CEL_TRY(cel_error_in(error, pictures[i].path, status));
        cel_arena_rewind(arena, mark);
    }
    return CEL_OK;
}

/* A cell that both its picture and the JSON change. The picture is applied to its old OBJs. */
typedef struct stand_in {
    cel_ncer *bank;
    size_t cell;
    cel_ncer_cell old, from_json;
    const char *picture_path, *text_path;
} stand_in;

typedef struct open_member {
    uint32_t member;
    cel_role role;
    cel_graphics files;  /* holds the member in the place of its role */
    const void *content; /* what its struct pointed to before the edits */
} open_member;

typedef struct workbench {
    const cel_apply_state *state;
    cel_table by_reference; /* positions in `members` */
    open_member *members;   /* with room for all */
    size_t member_count;
    cel_edit_set *sets;
    size_t set_count;
    CEL_LIST(cel_edit) edits;
    CEL_LIST(stand_in) stand_ins;
    cel_edit_set *originals; /* for each set; without tiles until a picture needs it */
    cel_picture_reader *reader;
    cel_swatch *old_colors; /* those that the old cells had */
} workbench;

static const void *content_of(const cel_graphics *files) {
    return files->cells    ? (const void *)files->cells->cells
           : files->screen ? (const void *)files->screen->entries
           : files->tiles  ? (const void *)files->tiles->data.data
                           : (const void *)files->palette->colors;
}

/* Each member is read once, since sets that share it must point to the same struct. */
static cel_status open_file(workbench *bench, cel_role role, uint32_t member, cel_graphics *files) {
    const cel_apply_state *state = bench->state;
    const char *reference = state->job->source->members[member].reference;
    if (!cel_table_has(&bench->by_reference, reference)) {
        open_member opened = {member, .role = role};
        CEL_TRY(cel_apply_load(state, role, member, state->arena, &opened.files, state->error));
        opened.content = content_of(&opened.files);
        CEL_TRY(cel_table_set(&bench->by_reference, reference, (uint32_t)bench->member_count,
                              state->arena, state->error));
        bench->members[bench->member_count++] = opened;
    }
    const cel_graphics *own = &bench->members[cel_table_get(&bench->by_reference, reference)].files;
    files->cells = own->cells ? own->cells : files->cells;
    files->screen = own->screen ? own->screen : files->screen;
    files->tiles = own->tiles ? own->tiles : files->tiles;
    files->palette = own->palette ? own->palette : files->palette;
    return CEL_OK;
}

static cel_status open_set(workbench *bench, size_t index) {
    const cel_apply_state *state = bench->state;
    cel_graphics files = {};
    for (cel_role role = 0; role <= CEL_ROLE_PALETTE; role++) {
        const cel_choice *choice = &state->job->sets[index].roles[role];
        if (choice->present)
            CEL_TRY(open_file(bench, role, choice->member, &files));
    }
    bench->sets[bench->set_count++] = editable(state->job, index, &files);
    return CEL_OK;
}

static bool same_objs(const cel_ncer_cell *a, const cel_ncer_cell *b) {
    return a->obj_count == b->obj_count && a->transfer_offset == b->transfer_offset &&
           (!a->obj_count || memcmp(a->objs, b->objs, a->obj_count * sizeof *a->objs) == 0);
}

/* A bit for each palette row that the cell's OBJs have, at either depth. */
static uint32_t rows_of(const cel_ncer_cell *cell) {
    uint32_t rows = 0;
    for (size_t i = 0; i < cell->obj_count; i++)
        if (cel_obj_shows(cell->objs[i]))
            rows |= 1u << (cel_obj_palette(cell->objs[i]) + (cel_obj_depth(cell->objs[i]) - 4) * 4);
    return rows;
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
static cel_status draws_as_before(const workbench *bench, const cel_edit_set *old,
                                  const cel_edit_set *set, size_t cell, cel_edit *as_before,
                                  bool *same) {
    cel_arena *arena = bench->state->arena;
    cel_error *error = bench->state->error;
    cel_edit_set files = *set;
    files.cells = old->cells;
    cel_canvas canvas;
    bool differs;
    CEL_TRY(cel_set_draw(&files, cell, arena, &canvas, error));
    *as_before = (cel_edit){.cell = cell,
                            .moves_origin = true,
                            .origin_x = canvas.origin_x,
                            .origin_y = canvas.origin_y};
    cel_swatch_load(bench->old_colors, set, &files);
    CEL_TRY(
        cel_canvas_image(&canvas, &bench->old_colors->palette, arena, &as_before->picture, error));
    CEL_TRY(cel_reader_differs(bench->reader, set, as_before, arena, &differs, error));
    *same = !differs;
    return CEL_OK;
}

/* Relates a picture, which was drawn from the old cell bank, to the one that the JSON gives. */
static cel_status reconcile(workbench *bench, const cel_edit_set *old, const char *text_path,
                            cel_edit *edit) {
    cel_arena *arena = bench->state->arena;
    cel_error *error = bench->state->error;
    const cel_edit_set *set = &bench->sets[edit->set];
    if (edit->cell >= old->cells->cell_count)
        return CEL_OK;
    if (set->cells->mapping != old->cells->mapping)
        return refuse_both(error, edit->name, text_path);
    stand_in both = {
        set->cells, edit->cell, old->cells->cells[edit->cell], set->cells->cells[edit->cell],
        edit->name, text_path};
    bool differs, same;
    cel_edit as_before;
    if (same_objs(&both.old, &both.from_json))
        return CEL_OK;
    CEL_TRY(cel_reader_differs(bench->reader, set, edit, arena, &differs, error));
    CEL_TRY(draws_as_before(bench, old, set, edit->cell, &as_before, &same));
    /* A cell that only moved takes its picture along. */
    bool reshaped;
    cel_edit moved = {.cell = edit->cell, .picture = as_before.picture};
    CEL_TRY(cel_reader_differs(bench->reader, set, &moved, arena, &reshaped, error));
    if (!same && !reshaped)
        return CEL_OK;
    if (differs && !same) {
        CEL_PUSH(arena, bench->stand_ins, both, error);
        set->cells->cells[edit->cell] = both.old;
        /* The rows in use decide how the palette is read, and the reader cannot see this change. */
        if (rows_of(&both.old) != rows_of(&both.from_json))
            cel_reader_init(bench->reader);
    } else if (differs && !edit->moves_origin) {
        edit->moves_origin = true;
        edit->origin_x = as_before.origin_x;
        edit->origin_y = as_before.origin_y;
    }
    return CEL_OK;
}

static cel_status add_edit(workbench *bench, const cel_changed_picture *picture, size_t position) {
    const cel_apply_state *state = bench->state;
    const char *cells_path = cel_apply_text_path(state, picture->set, CEL_ROLE_CELLS);
    const char *palette_path = cel_apply_text_path(state, picture->set, CEL_ROLE_PALETTE);
    cel_edit edit;
    cel_edit_set *old = &bench->originals[position];
    CEL_TRY(read_edit(picture, state->arena, &edit, state->error));
    edit.set = position;
    const cel_ncer *bank = bench->sets[position].cells;
    if (bank && edit.cell >= bank->cell_count)
        return CEL_FAIL(
            state->error, CEL_ERROR_REFUSED,
            "there is no cell %zu, as the bank has only %zu, counted from 0; to add one, "
            "append {\"objs\": []} to the cells in cells.json",
            edit.cell, bank->cell_count);
    if ((cells_path || palette_path) && !old->tiles)
        CEL_TRY(load_original(state->job, picture->set, state->arena, old, state->error));
    if (palette_path)
        edit.drawn_with = old->palette;
    if (cells_path && bank && old->cells)
        CEL_TRY(reconcile(bench, old, cells_path, &edit));
    CEL_PUSH(state->arena, bench->edits, edit, state->error);
    return CEL_OK;
}

static cel_status write_changed(workbench *bench, cel_arena *kept) {
    const cel_apply_state *state = bench->state;
    for (size_t i = 0; i < bench->stand_ins.count; i++) {
        const stand_in *both = &bench->stand_ins.items[i];
        if (!same_objs(&both->old, &both->bank->cells[both->cell]))
            return refuse_both(state->error, both->picture_path, both->text_path);
        both->bank->cells[both->cell] = both->from_json;
    }
    for (size_t i = 0; i < bench->member_count; i++) {
        const open_member *opened = &bench->members[i];
        if (content_of(&opened->files) != opened->content)
            CEL_TRY(cel_error_in(
                state->error, state->job->source->members[opened->member].reference,
                cel_graphics_write(opened->role, &opened->files, kept,
                                   &state->changes[opened->member].content, state->error)));
    }
    return CEL_OK;
}

cel_status cel_apply_family(const cel_apply_state *state, const cel_family *family,
                            const cel_edit_options *options, cel_arena *kept) {
    const cel_apply_job *job = state->job;
    workbench bench = {.state = state};
    CEL_NEW(state->arena, bench.originals, family->sets.count, state->error);
    CEL_NEW_RAW(state->arena, bench.reader, 1, state->error);
    CEL_NEW_RAW(state->arena, bench.old_colors, 1, state->error);
    cel_reader_init(bench.reader);
    bench.old_colors->set = NULL;
    size_t *positions; /* of the family's sets on the bench */
    CEL_NEW(state->arena, positions, family->sets.count, state->error);
    CEL_NEW(state->arena, bench.sets, family->sets.count, state->error);
    CEL_NEW(state->arena, bench.members, family->sets.count * (CEL_ROLE_PALETTE + 1), state->error);
    for (size_t i = 0; i < family->sets.count; i++) {
        positions[i] = bench.set_count;
        cel_status status = open_set(&bench, family->sets.items[i]);
        /* A set that cannot be read has no picture to keep. */
        if (status != CEL_ERROR_CORRUPT && status != CEL_ERROR_UNSUPPORTED)
            CEL_TRY(status);
    }
    for (size_t i = 0, at = 0; i < family->pictures.count; i++) {
        const cel_changed_picture *picture = &job->pictures[family->pictures.items[i]];
        while (family->sets.items[at] != picture->set)
            at = family->sets.items[at] < picture->set ? at + 1 : at - 1;
        CEL_TRY(
            cel_error_in(state->error, picture->path, add_edit(&bench, picture, positions[at])));
    }
    CEL_TRY(cel_edit_pictures(bench.sets, bench.set_count, bench.edits.items, bench.edits.count,
                              options, state->arena, state->error));
    return write_changed(&bench, kept);
}
