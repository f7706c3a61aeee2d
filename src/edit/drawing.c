/* The pictures of a set, as the steps of an edit look at them. */
#include "edit/job.h"

cel_status cel_set_draw(const cel_edit_set *set, size_t cell, cel_arena *arena, cel_canvas *canvas,
                        cel_error *error) {
    cel_graphics graphics = cel_set_graphics(set);
    if (set->cells)
        return cel_draw_cell(&graphics, cell, arena, canvas, error);
    if (set->screen)
        return cel_draw_screen(&graphics, arena, canvas, error);
    return cel_draw_tiles(&graphics, set->sheet_width, arena, canvas, error);
}

cel_status cel_canvas_numbers(const cel_canvas *canvas, cel_rect rect, cel_arena *arena,
                              const uint16_t **numbers, cel_error *error) {
    cel_rect drawn = cel_canvas_rect(canvas), part = cel_rect_clip(drawn, rect);
    *numbers = canvas->pixels;
    if (memcmp(&drawn, &rect, sizeof rect) == 0)
        return CEL_OK;
    uint16_t *copy;
    CEL_NEW(arena, copy, cel_rect_area(rect), error);
    for (int y = part.y; part.width > 0 && y < part.y + part.height; y++)
        memcpy(copy + cel_rect_at(rect, part.x, y), canvas->pixels + cel_rect_at(drawn, part.x, y),
               (size_t)part.width * sizeof *copy);
    *numbers = copy;
    return CEL_OK;
}

void cel_canvas_keys(const cel_canvas *canvas, const cel_swatch *swatch, cel_rect rect,
                     cel_key *keys) {
    cel_rect drawn = cel_canvas_rect(canvas), part = cel_rect_clip(drawn, rect);
    if (part.width != rect.width || part.height != rect.height)
        memset(keys, 0, cel_rect_area(rect) * sizeof *keys);
    for (int y = part.y; part.width > 0 && y < part.y + part.height; y++) {
        const uint16_t *numbers = canvas->pixels + cel_rect_at(drawn, part.x, y);
        cel_key *row = keys + cel_rect_at(rect, part.x, y);
#pragma GCC unroll 4
        for (int x = 0; x < part.width; x++)
            row[x] = swatch->keys[numbers[x]];
    }
}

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

void cel_snapshot_restore(const cel_snapshot *snapshot, const cel_edit_set *set) {
    if (set->cells)
        *set->cells = snapshot->cells;
    if (set->screen)
        *set->screen = snapshot->screen;
    if (set->palette)
        *set->palette = snapshot->palette;
    *set->tiles = snapshot->tiles;
}

const cel_swatch *cel_base_swatch(cel_edit_job *job, const cel_edit_set *set) {
    const cel_edit_set *base = cel_base_of(job, set);
    cel_picture_reader *reader = job->reader;
    if (cel_swatch_is_of(&reader->swatch, set, base))
        return &reader->swatch;
    cel_swatch_load(&reader->old_swatch, set, base);
    return &reader->old_swatch;
}

cel_status cel_goal_open(cel_edit_job *job, const cel_target *target, cel_arena *arena,
                         cel_goal *goal) {
    goal->strokes = target->strokes;
    goal->swatch = cel_base_swatch(job, target->set);
    return cel_set_draw(cel_base_of(job, target->set), target->edit->cell, arena, &goal->base,
                        job->error);
}

void cel_goal_keys(const cel_goal *goal, cel_rect rect, cel_key *keys) {
    cel_canvas_keys(&goal->base, goal->swatch, rect, keys);
    cel_strokes_paint(cel_strokes_within(goal->strokes, rect), rect, keys);
}
