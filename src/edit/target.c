/* Works out which pixels an edit changes. */
#include "edit/job.h"

#include <celkit/limits.h>

cel_status cel_set_draw(const cel_edit_set *set, size_t cell, cel_arena *arena, cel_canvas *canvas,
                        cel_error *error) {
    cel_graphics graphics = cel_set_graphics(set);
    if (set->cells)
        return cel_draw_cell(&graphics, cell, arena, canvas, error);
    if (set->screen)
        return cel_draw_screen(&graphics, arena, canvas, error);
    return cel_draw_tiles(&graphics, set->sheet_width, arena, canvas, error);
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

cel_status cel_target_draw(const cel_target *target, int rows, cel_arena *arena, cel_canvas *canvas,
                           cel_key **keys, cel_error *error) {
    CEL_NEW_RAW(arena, *keys, (size_t)target->rect.width * (size_t)rows, error);
    return cel_set_draw(target->set, target->edit->cell, arena, canvas, error);
}

cel_point cel_edit_corner(const cel_edit_set *set, const cel_edit *edit) {
    cel_canvas extent = {0};
    if (edit->moves_origin)
        return (cel_point){-edit->origin_x, -edit->origin_y};
    if (set->cells && edit->cell < set->cells->cell_count)
        cel_cell_extent(&set->cells->cells[edit->cell], &extent);
    return (cel_point){-extent.origin_x, -extent.origin_y};
}

unsigned cel_target_hint(const cel_target *target, int x, int y) {
    const uint8_t *indices = target->edit->picture.indices;
    return indices && cel_rect_holds(target->picture, x, y)
               ? indices[cel_rect_at(target->picture, x, y)]
               : 0;
}

typedef struct picture_reader {
    cel_target *target;
    const cel_swatch *now;
    const cel_swatch *then; /* the palette that the picture was drawn with */
    cel_key backdrop;       /* what stands for transparency in a picture that cannot have any */
    size_t translucent_count, first_translucent, backdrop_count;
} picture_reader;

/* The key for a pixel that may have changed. */
static cel_key read_pixel(picture_reader *reader, size_t at, cel_rgba color, uint16_t was) {
    const cel_target *target = reader->target;
    if (color.a != 0 && color.a != 255 && !reader->translucent_count++)
        reader->first_translucent = at;
    cel_key key = cel_swatch_key(reader->now, color);
    /* A file with one transparent colour cannot help hiding the opaque pixels of that colour. */
    bool shown = cel_color_is_shown(color);
    if (key == reader->then->keys[was] && (shown || target->edit->picture.color_keyed))
        return reader->now->keys[was];
    if (!shown)
        return CEL_KEY_CLEAR;
    if (key == reader->backdrop &&
        (!was || cel_swatch_find_row(reader->then, target->depth, 0, key) < 0)) {
        reader->backdrop_count++;
        return CEL_KEY_CLEAR;
    }
    if (!target->edit->drawn_with || cel_swatch_find_row(reader->now, target->depth, 0, key) >= 0)
        return key;
    int row = cel_swatch_find_row(reader->then, target->depth, (unsigned)was >> target->depth, key);
    if (row < 0)
        return key;
    int value = cel_swatch_find(reader->then, target->depth, (unsigned)row, key, 0);
    return cel_swatch_at(reader->now, target->depth, (unsigned)row, (unsigned)value);
}

/* Gives the number of pixels that change. */
static size_t read_row(picture_reader *reader, int row) {
    cel_target *target = reader->target;
    const cel_image picture = target->edit->picture;
    const cel_swatch *now = reader->now;
    size_t start = cel_rect_at(target->rect, target->picture.x, target->picture.y + row);
    const uint16_t *numbers = target->numbers + start;
    cel_key *keys = target->keys + start;
    size_t width = (size_t)picture.width, first = (size_t)row * width, changed = 0;
    if (!width)
        return 0;
    if (picture.indices)
        for (size_t x = 0; x < width; x++)
            memcpy(keys + x, &picture.palette[picture.indices[first + x]], sizeof *keys);
    else
        memcpy(keys, picture.pixels + first, width * sizeof *keys);
    /* A partly transparent pixel keeps its alpha here, and so equals no old key. */
    bool grey = now->grey;
    for (size_t x = 0; x < width; x++) {
        uint32_t color = cel_load32((const uint8_t *)(keys + x));
        keys[x] =
            color >> 24 ? (color & 0xFF000000) | cel_key_channels(color, grey) : CEL_KEY_CLEAR;
    }
    for (size_t x = 0; x < width; x++) {
        cel_key was = now->keys[numbers[x]];
        bool stays = keys[x] == was;
        keys[x] = CEL_KEY_KEPT;
        if (stays)
            continue;
        cel_key key =
            read_pixel(reader, first + x, cel_image_color(&picture, first + x), numbers[x]);
        if (key != was) {
            keys[x] = key;
            changed++;
        }
    }
    return changed;
}

/* An editor that drops transparency leaves the colour that the exported picture had under it. */
static cel_status find_backdrop(picture_reader *reader, const cel_canvas *canvas, cel_arena *arena,
                                cel_error *error) {
    cel_image exported;
    CEL_TRY(cel_canvas_image(canvas, &reader->then->palette, arena, &exported, error));
    cel_rgba under = exported.indices ? exported.palette[0] : reader->then->palette.colors[0];
    reader->backdrop = cel_swatch_key(reader->then, under);
    return CEL_OK;
}

static cel_status check_edit(const cel_target *target, cel_error *error) {
    const cel_edit *edit = target->edit;
    if (edit->cell >= cel_picture_count(target->set))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "there is no cell %zu; the set has %zu picture%s", edit->cell,
                        cel_picture_count(target->set), cel_plural(cel_picture_count(target->set)));
    if (edit->moves_origin && !target->set->cells)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "only a cell has an origin that can move");
    if (edit->moves_origin &&
        (edit->origin_x != (int16_t)edit->origin_x || edit->origin_y != (int16_t)edit->origin_y))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "an origin is from -32768 to 32767");
    return CEL_OK;
}

/* The OBJ that shows most of the cell or, in an empty cell, of the first cell that has one. */
static cel_obj choose_model(const cel_edit_set *set, size_t cell) {
    cel_obj model = {.attr0 = set->tiles->depth == 8 ? CEL_ATTR0_8BPP : 0};
    size_t largest = 0;
    for (size_t turn = 0; !largest && turn < set->cells->cell_count; turn++) {
        size_t other = (cell + set->cells->cell_count - turn) % set->cells->cell_count;
        for (size_t i = 0; i < cel_piece_count(set, other); i++) {
            cel_piece piece = cel_piece_at(set, other, i);
            if (piece.shows && cel_rect_area(piece.rect) > largest) {
                largest = cel_rect_area(piece.rect);
                model = piece.obj;
            }
        }
    }
    return model;
}

static cel_status lay_out(cel_target *target, const cel_canvas *canvas, cel_arena *arena,
                          cel_error *error) {
    const cel_image *picture = &target->edit->picture;
    target->picture =
        (cel_rect){target->corner.x, target->corner.y, picture->width, picture->height};
    target->rect = cel_rect_union(cel_canvas_rect(canvas), target->picture);
    target->depth = canvas->depth;
    if (target->set->cells) {
        target->model = choose_model(target->set, target->edit->cell);
        target->depth = cel_obj_depth(target->model);
    } else {
        target->rect.width = (int)cel_round_up((size_t)target->rect.width, 8);
        target->rect.height = (int)cel_round_up((size_t)target->rect.height, 8);
    }
    if ((uint64_t)target->rect.width * (uint64_t)target->rect.height > CEL_LIMIT_PICTURE_PIXELS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "the old and the new picture span %d x %d pixels",
                        target->rect.width, target->rect.height);
    CEL_NEW_RAW(arena, target->keys, cel_rect_area(target->rect), error);
    CEL_NEW(arena, target->numbers, cel_rect_area(target->rect), error);
    cel_rect old = cel_canvas_rect(canvas);
    for (int y = old.y; y < old.y + old.height; y++)
        memcpy(target->numbers + cel_rect_at(target->rect, old.x, y),
               canvas->pixels + cel_rect_at(old, old.x, y), (size_t)old.width * sizeof(uint16_t));
    bool used[CEL_NCLR_MOST_COLORS] = {0};
    const uint16_t *numbers = canvas->pixels;
#pragma GCC unroll 4
    for (size_t i = 0, area = cel_rect_area(old); i < area; i++)
        used[numbers[i]] = true;
    for (unsigned number = 0; number < (canvas->depth == 8 ? CEL_NCLR_MOST_COLORS : 256); number++)
        if (used[number])
            cel_number_set_add(&target->used, number);
    return CEL_OK;
}

/* Erases, and counts, the old pixels that the picture does not cover. */
static size_t erase_outside(cel_target *target) {
    size_t at = 0, count = 0;
    cel_rect rect = target->rect;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++, at++)
            if (!cel_rect_holds(target->picture, x, y)) {
                target->keys[at] = target->numbers[at] ? CEL_KEY_CLEAR : CEL_KEY_KEPT;
                count += target->numbers[at] != 0;
            }
    return count;
}

/* The clear pixels that got a colour, unless some stay clear. */
static size_t count_filled(const cel_target *target) {
    size_t count = 0;
    for (size_t at = 0; at < cel_rect_area(target->rect); at++) {
        if (target->numbers[at])
            continue;
        if (target->keys[at] == CEL_KEY_KEPT)
            return 0;
        count++;
    }
    return count;
}

static void warn(const picture_reader *reader, size_t cropped, const cel_reporter *reporter) {
    const cel_target *target = reader->target;
    size_t width = (size_t)target->picture.width;
    cel_rgba backdrop = cel_key_color(reader->backdrop);
    if (reader->translucent_count)
        cel_report(reporter, CEL_LEVEL_WARNING,
                   "%s: %zu partly transparent pixel%s, the first at (%zu, %zu), became either "
                   "opaque or clear",
                   target->name, reader->translucent_count, cel_plural(reader->translucent_count),
                   reader->first_translucent % width, reader->first_translucent / width);
    if (reader->backdrop_count)
        cel_report(reporter, CEL_LEVEL_INFO,
                   "%s: the picture has no transparency, so #%02X%02X%02X stands for it",
                   target->name, backdrop.r, backdrop.g, backdrop.b);
    size_t filled = target->edit->picture.lacks_alpha ? count_filled(target) : 0;
    if (filled)
        cel_report(reporter, CEL_LEVEL_WARNING,
                   "%s: the picture has no transparency, so %zu clear pixel%s became opaque",
                   target->name, filled, cel_plural(filled));
    if (cropped)
        cel_report(reporter, CEL_LEVEL_WARNING,
                   "%s: erased %zu pixel%s that the picture no longer covers", target->name,
                   cropped, cel_plural(cropped));
}

/* `brief` holds what the target does not keep. */
static cel_status make_target(cel_target *target, cel_swatch *swatch, const cel_reporter *reporter,
                              cel_arena *arena, cel_arena *brief, cel_error *error) {
    cel_canvas canvas;
    CEL_TRY(check_edit(target, error));
    CEL_TRY(cel_set_draw(target->set, target->edit->cell, brief, &canvas, error));
    CEL_TRY(lay_out(target, &canvas, arena, error));

    cel_swatch_reload(swatch, target->set, &target->used);
    picture_reader reader = {target, swatch, swatch, .backdrop = CEL_KEY_CLEAR};
    cel_swatch then;
    if (target->edit->drawn_with) {
        cel_nclr old_palette = *target->edit->drawn_with;
        cel_edit_set old = *target->set;
        old.palette = &old_palette;
        cel_swatch_load(&then, &old, &target->used);
        reader.then = &then;
    }
    if (target->edit->picture.lacks_alpha)
        CEL_TRY(find_backdrop(&reader, &canvas, brief, error));

    cel_rect rect = target->rect;
    size_t cropped = 0, changed = 0;
    for (int row = 0; row < target->picture.height; row++)
        changed += read_row(&reader, row);
    if (cel_rect_area(rect) != cel_rect_area(target->picture))
        cropped = erase_outside(target);
    target->change_count = changed + cropped;
    /* A screen's size is part of its content. */
    if (target->set->screen && cel_rect_area(rect) != cel_rect_area(cel_canvas_rect(&canvas)))
        target->change_count++;
    if (target->change_count && reporter)
        warn(&reader, cropped, reporter);
    return CEL_OK;
}

cel_status cel_target_make(cel_target *target, cel_swatch *swatch, const cel_reporter *reporter,
                           cel_arena *arena, cel_error *error) {
    cel_arena brief = {.limit = arena->limit};
    cel_status status = make_target(target, swatch, reporter, arena, &brief, error);
    cel_arena_free(&brief);
    return status;
}

cel_status cel_edit_differs(const cel_edit_set *set, const cel_edit *edit, cel_arena *arena,
                            bool *differs, cel_error *error) {
    cel_arena_mark mark = cel_arena_save(arena);
    cel_target target = {.edit = edit, .set = set, .corner = cel_edit_corner(set, edit)};
    cel_swatch swatch;
    swatch.set = NULL;
    cel_status status = make_target(&target, &swatch, NULL, arena, arena, error);
    cel_arena_rewind(arena, mark);
    *differs = target.change_count != 0;
    return status;
}
