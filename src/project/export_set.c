/* The pictures and text files of Nitro members. */
#include "project/export_set.h"
#include "base/text.h"
#include "image/movie.h"
#include "pairing/load.h"

#include <celkit/sprite.h>
#include <celkit/text.h>

enum {
    /* Below this confidence, the gallery shows what the other palettes would look like. */
    SURE_ENOUGH = 90
};

typedef struct exporter {
    const cel_set_job *job;
    cel_export *export;
    cel_graphics graphics;
    cel_palette palette;
    cel_arena *arena;
    cel_arena *transient; /* emptied after each file */
} exporter;

static cel_status text_of(const cel_graphics *graphics, unsigned role, cel_arena *arena,
                          cel_bytes *text, cel_error *error) {
    switch (role) {
    case CEL_ROLE_CELLS:
        return cel_ncer_to_json(graphics->cells, arena, text, error);
    case CEL_ROLE_PALETTE:
        return cel_nclr_to_text(graphics->palette, CEL_PALETTE_JASC, arena, text, error);
    case CEL_ROLE_ANIMATION:
        return cel_nanr_to_json(graphics->animation, arena, text, error);
    case CEL_ROLE_MULTICELLS:
        return cel_nmcr_to_json(graphics->multicells, arena, text, error);
    default:
        return cel_nanr_to_json(graphics->multicell_animation, arena, text, error);
    }
}

/* Ends the work on one file. A fault in the member is noted, and the rest of the set goes on. */
static cel_status settle(exporter *exporter, unsigned role, cel_status status, cel_error *error) {
    cel_arena_free(exporter->transient);
    const cel_set_job *job = exporter->job;
    return cel_damage_note(job->damage, job->entry->parts[role].member, status, error);
}

static cel_status read_member(exporter *exporter, unsigned role, cel_error *error) {
    const cel_set_job *job = exporter->job;
    cel_graphics *graphics = &exporter->graphics;
    CEL_TRY(cel_graphics_load(job->source, role, job->entry->parts[role].member, exporter->arena,
                              graphics, error));
    if (job->text_roles >> role & 1) {
        cel_bytes text;
        CEL_TRY(text_of(graphics, role, exporter->transient, &text, error));
        CEL_TRY(exporter->export->put(exporter->export, cel_roles[role].text_file, text, error));
    }
    return cel_notes_require_whole(cel_graphics_notes(role, graphics), error);
}

static cel_status put_canvas(exporter *exporter, const char *name, const cel_canvas *canvas,
                             cel_error *error) {
    cel_image image;
    cel_bytes png;
    CEL_NEED(name, error);
    CEL_TRY(cel_canvas_image(canvas, &exporter->palette, exporter->transient, &image, error));
    cel_writer out = cel_writer_in(exporter->transient);
    CEL_TRY(cel_png_memo_put_file(exporter->job->memo, &image, &out, error));
    CEL_TRY(cel_writer_finish(&out, &png, error));
    return exporter->export->put(exporter->export, name, png, error);
}

static cel_status draw_still(const exporter *exporter, size_t cell, cel_canvas *canvas,
                             cel_error *error) {
    const cel_graphics *graphics = &exporter->graphics;
    if (graphics->cells)
        return cel_draw_cell(graphics, cell, exporter->transient, canvas, error);
    if (graphics->screen)
        return cel_draw_screen(graphics, exporter->transient, canvas, error);
    return cel_draw_tiles(graphics, exporter->job->entry->sheet_width, exporter->transient, canvas,
                          error);
}

static cel_status outline_objs(const cel_ncer_cell *cell, cel_arena *arena,
                               cel_gallery_picture *picture, cel_error *error) {
    cel_rect *boxes;
    CEL_NEW_RAW(arena, boxes, cell->obj_count, error);
    picture->boxes = boxes;
    for (size_t i = 0; i < cell->obj_count; i++) {
        cel_rect rect = cel_obj_picture(cell->objs[i]);
        if (!cel_obj_is_hidden(cell->objs[i]))
            boxes[picture->box_count++] = (cel_rect){
                picture->origin_x + rect.x, picture->origin_y + rect.y, rect.width, rect.height};
    }
    return CEL_OK;
}

static cel_status put_still(exporter *exporter, size_t cell, cel_error *error) {
    const cel_graphics *graphics = &exporter->graphics;
    cel_canvas canvas;
    CEL_TRY(draw_still(exporter, cell, &canvas, error));
    cel_gallery_picture picture = {.file = graphics->screen ? CEL_SCREEN_NAME : CEL_SHEET_NAME,
                                   .width = (uint32_t)canvas.width,
                                   .height = (uint32_t)canvas.height,
                                   .origin_x = canvas.origin_x,
                                   .origin_y = canvas.origin_y};
    if (graphics->cells) {
        picture.file = cel_format(exporter->arena, CEL_CELL_NAME, cell);
        CEL_TRY(outline_objs(&graphics->cells->cells[cell], exporter->arena, &picture, error));
    }
    CEL_TRY(put_canvas(exporter, picture.file, &canvas, error));
    CEL_PUSH(exporter->arena, exporter->export->pictures, picture, error);
    return CEL_OK;
}

static cel_status put_preview(exporter *exporter, bool multi, size_t sequence, cel_error *error) {
    const cel_graphics *graphics = &exporter->graphics;
    const cel_nanr *animation = multi ? graphics->multicell_animation : graphics->animation;
    cel_movie movie;
    cel_bytes png;
    CEL_TRY((multi ? cel_draw_multicell_animation : cel_draw_animation)(
        graphics, sequence, &exporter->palette, exporter->transient, &movie, error));
    cel_movie_source frames = cel_movie_frames(&movie);
    CEL_TRY(cel_movie_encode(&frames, CEL_MOVIE_APNG, 1, exporter->job->memo, exporter->transient,
                             &png, error));
    cel_gallery_picture picture = {
        .file = cel_format(exporter->arena, "preview%s_%03zu.png", multi ? "_multi" : "", sequence),
        .width = (uint32_t)movie.frames[0].image.width,
        .height = (uint32_t)movie.frames[0].image.height,
        .origin_x = movie.origin_x,
        .origin_y = movie.origin_y,
        .is_animation = true};
    CEL_NEED(picture.file, error);
    if (animation && sequence < animation->labels.count)
        picture.label = animation->labels.names[sequence];
    CEL_PUSH(exporter->arena, exporter->export->pictures, picture, error);
    return exporter->export->put(exporter->export, picture.file, png, error);
}

static cel_status put_previews(exporter *exporter, cel_error *error) {
    const cel_graphics *graphics = &exporter->graphics;
    if (!graphics->cells || !graphics->animation)
        return CEL_OK;
    const cel_nanr *whole = graphics->multicell_animation;
    size_t count = !graphics->multicells ? 0
                   : whole               ? whole->sequence_count
                                         : graphics->multicells->cell_count;
    for (size_t i = 0; i < count; i++)
        CEL_TRY(
            settle(exporter, CEL_ROLE_MULTICELLS, put_preview(exporter, true, i, error), error));
    for (size_t i = 0; i < graphics->animation->sequence_count; i++)
        CEL_TRY(
            settle(exporter, CEL_ROLE_ANIMATION, put_preview(exporter, false, i, error), error));
    return CEL_OK;
}

static size_t largest_picture(const cel_export *export, size_t still_count) {
    size_t best = 0;
    const cel_gallery_picture *pictures = export->pictures.items;
    for (size_t i = 0; i < still_count; i++) {
        if (pictures[i].width * pictures[i].height > pictures[best].width * pictures[best].height)
            best = i;
    }
    return best;
}

static cel_status put_candidate(exporter *exporter, size_t cell, cel_gallery_candidate *candidate,
                                cel_error *error) {
    const cel_source *source = exporter->job->source;
    cel_graphics other = exporter->graphics;
    other.palette_row = 0;
    cel_canvas canvas;
    CEL_TRY(cel_graphics_load(source, CEL_ROLE_PALETTE,
                              cel_source_find(source, candidate->reference), exporter->transient,
                              &other, error));
    cel_palette_resolve(&other, &exporter->palette);
    CEL_TRY(draw_still(exporter, cell, &canvas, error));
    const char *name = cel_format(exporter->arena, "preview_palette_%zu.png",
                                  exporter->export->candidates.count + 1);
    CEL_TRY(put_canvas(exporter, name, &canvas, error));
    candidate->file = name;
    return CEL_OK;
}

static cel_status put_candidates(exporter *exporter, size_t cell, cel_error *error) {
    const cel_entry_part *part = &exporter->job->entry->parts[CEL_ROLE_PALETTE];
    for (size_t i = 0; i < part->runner_up_count; i++) {
        cel_gallery_candidate candidate = {.reference = part->runners_up[i]};
        if (part->reference && strcmp(candidate.reference, part->reference) == 0)
            continue;
        cel_status status = CEL_OK;
        if (part->confidence < SURE_ENOUGH && !part->corrected)
            status = put_candidate(exporter, cell, &candidate, error);
        if (cel_status_is_fatal(status))
            return status;
        CEL_PUSH(exporter->arena, exporter->export->candidates, candidate, error);
    }
    return CEL_OK;
}

static cel_status export_set(exporter *exporter, cel_error *error) {
    const cel_entry *entry = exporter->job->entry;
    const cel_graphics *graphics = &exporter->graphics;
    for (unsigned role = 0; role < CEL_ROLE_COUNT; role++) {
        if (entry->parts[role].reference)
            CEL_TRY(settle(exporter, role, read_member(exporter, role, error), error));
    }
    unsigned subject = cel_entry_subject(entry);
    if (entry->section == CEL_SECTION_OTHERS || !graphics->tiles ||
        (subject != CEL_ROLE_TILES && !graphics->cells && !graphics->screen))
        return CEL_OK;
    cel_palette_resolve(graphics, &exporter->palette);
    size_t count = graphics->cells ? graphics->cells->cell_count : 1;
    for (size_t i = 0; i < count; i++)
        CEL_TRY(settle(exporter, subject, put_still(exporter, i, error), error));
    size_t drawn = exporter->export->pictures.count;
    CEL_TRY(put_previews(exporter, error));
    if (drawn == 0)
        return CEL_OK;
    return put_candidates(exporter, largest_picture(exporter->export, drawn), error);
}

cel_status cel_set_export(const cel_set_job *job, cel_arena *arena, cel_export *export,
                          cel_error *error) {
    cel_arena transient = {};
    exporter exporter = {.job = job, .export = export, .arena = arena, .transient = &transient};
    exporter.graphics.palette_row = job->entry->palette_row;
    cel_status status = export_set(&exporter, error);
    cel_arena_free(&transient);
    return status;
}
