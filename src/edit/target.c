/* Works out which pixels an edit changes. */
#include "edit/job.h"

#include <celkit/limits.h>

cel_point cel_edit_corner(const cel_edit_set *set, const cel_edit *edit) {
    cel_canvas extent = {};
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

typedef struct comparison {
    cel_target *target;
    const cel_swatch *now;
    const cel_swatch *then;  /* the palette that the picture was drawn with */
    cel_key backdrop;        /* what stands for transparency in a picture that cannot have any */
    cel_canvas canvas;       /* the old picture */
    const uint16_t *numbers; /* of the target's `rect` */
    cel_key *lines;          /* room for two lines of it */
    cel_arena *arena;
    cel_error *error;
    size_t translucent_count, first_translucent, backdrop_count;
} comparison;

/* The key for a pixel that may have changed. */
static cel_key read_pixel(comparison *c, size_t at, cel_rgba color, uint16_t was) {
    const cel_target *target = c->target;
    if (color.a != 0 && color.a != 255 && !c->translucent_count++)
        c->first_translucent = at;
    cel_key key = cel_swatch_key(c->now, color);
    /* A file with one transparent colour cannot help hiding the opaque pixels of that colour. */
    bool shown = cel_color_is_shown(color);
    if (key == c->then->keys[was] && (shown || target->edit->picture.color_keyed))
        return c->now->keys[was];
    if (!shown)
        return CEL_KEY_CLEAR;
    if (key == c->backdrop && (!was || cel_swatch_find_row(c->then, target->depth, 0, key) < 0)) {
        c->backdrop_count++;
        return CEL_KEY_CLEAR;
    }
    if (!target->edit->drawn_with || cel_swatch_find_row(c->now, target->depth, 0, key) >= 0)
        return key;
    int row = cel_swatch_find_row(c->then, target->depth, (unsigned)was >> target->depth, key);
    if (row < 0)
        return key;
    int value = cel_swatch_find(c->then, target->depth, (unsigned)row, key, 0);
    return cel_swatch_at(c->now, target->depth, (unsigned)row, (unsigned)value);
}

/* A partly transparent pixel keeps its alpha here, and so equals no old key. */
static void read_keys(const cel_image *picture, int row, bool grey, cel_key *keys) {
    size_t width = (size_t)picture->width, first = (size_t)row * width;
    const cel_rgba *colors = picture->indices ? (const cel_rgba *)keys : picture->pixels + first;
    for (size_t x = 0; picture->indices && x < width; x++)
        memcpy(keys + x, &picture->palette[picture->indices[first + x]], sizeof *keys);
    for (size_t x = 0; x < width; x++) {
        uint32_t color = cel_load32((const uint8_t *)(colors + x));
        keys[x] =
            color >> 24 ? (color & 0xFF000000) | cel_key_channels(color, grey) : CEL_KEY_CLEAR;
    }
}

/* Whether read_pixel would make nothing else of the key, whatever it is painted over. */
static bool is_literal(const comparison *c, cel_key key) {
    const cel_edit *edit = c->target->edit;
    return key == CEL_KEY_CLEAR ? !edit->picture.color_keyed
                                : key >> 24 == 0xFF && key != c->backdrop && !edit->drawn_with;
}

/* Adds the strokes of a line. Old pixels that the picture does not cover are erased. */
static cel_status compare_line(comparison *c, int y) {
    cel_target *target = c->target;
    cel_rect rect = target->rect, picture = target->picture;
    const uint16_t *numbers = c->numbers + cel_rect_at(rect, rect.x, y);
    cel_key *keys = c->lines, *old = keys + rect.width;
    bool has_picture = cel_rect_holds(picture, picture.x, y);
    if (!has_picture || picture.width != rect.width)
        memset(keys, 0, (size_t)rect.width * sizeof *keys);
    if (has_picture)
        read_keys(&target->edit->picture, y - picture.y, c->now->grey, keys + (picture.x - rect.x));
    cel_canvas_keys(&c->canvas, c->now, cel_rect_row(rect, y), old);
    if (memcmp(keys, old, (size_t)rect.width * sizeof *keys) == 0)
        return CEL_OK;
    for (int x = 0, end; x < rect.width; x = end) {
        cel_key key = keys[x];
        end = x + 1;
        if (key == old[x])
            continue;
        if (is_literal(c, key)) {
            for (int last = CEL_MIN(rect.width, x + UINT16_MAX);
                 end < last && keys[end] == key && old[end] != key;)
                end++;
        } else if (cel_rect_holds(picture, rect.x + x, y)) {
            size_t at = cel_rect_at(picture, rect.x + x, y);
            key = read_pixel(c, at, cel_image_color(&target->edit->picture, at), numbers[x]);
            if (key == old[x])
                continue;
        }
        cel_stroke stroke = {rect.x + x, y, key, .length = (uint16_t)(end - x)};
        CEL_TRY(cel_strokes_add(&target->strokes, stroke, c->arena, c->error));
        target->change_count += stroke.length;
    }
    return CEL_OK;
}

/* An editor that drops transparency leaves the colour that the exported picture had under it. */
static cel_status find_backdrop(comparison *c) {
    cel_image exported;
    CEL_TRY(cel_canvas_image(&c->canvas, &c->then->palette, c->arena, &exported, c->error));
    cel_rgba under = exported.indices ? exported.palette[0] : c->then->palette.colors[0];
    c->backdrop = cel_swatch_key(c->then, under);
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

/* False when no OBJ of the cell shows. */
static bool find_largest(const cel_ncer_cell *cell, cel_obj *largest) {
    int most = 0;
    for (size_t i = 0; i < cell->obj_count; i++) {
        int area = cel_obj_width(cell->objs[i]) * cel_obj_height(cell->objs[i]);
        if (area > most && cel_obj_shows(cell->objs[i])) {
            most = area;
            *largest = cell->objs[i];
        }
    }
    return most > 0;
}

/* The OBJ that shows most of the cell or, in an empty cell, of the last one before it that has one.
 */
static cel_obj choose_model(cel_picture_reader *reader, const cel_edit_set *set, size_t cell) {
    const cel_ncer *bank = set->cells;
    cel_obj model = {.attr0 = set->tiles->depth == 8 ? CEL_ATTR0_8BPP : 0};
    if (find_largest(&bank->cells[cell], &model))
        return model;
    for (size_t turn = 1; turn < bank->cell_count; turn++) {
        const cel_ncer_cell *other =
            &bank->cells[(cell + bank->cell_count - turn) % bank->cell_count];
        bool known = other == reader->empty_cell && set == reader->empty_set;
        model = known ? reader->empty_model : model;
        if (known || find_largest(other, &model))
            break;
    }
    reader->empty_set = set;
    reader->empty_cell = &bank->cells[cell];
    return reader->empty_model = model;
}

static cel_status lay_out(cel_target *target, cel_picture_reader *reader, const cel_canvas *canvas,
                          cel_error *error) {
    const cel_image *picture = &target->edit->picture;
    target->picture =
        (cel_rect){target->corner.x, target->corner.y, picture->width, picture->height};
    target->rect = cel_rect_union(cel_canvas_rect(canvas), target->picture);
    target->depth = canvas->depth;
    if (target->set->cells) {
        target->model = choose_model(reader, target->set, target->edit->cell);
        target->depth = cel_obj_depth(target->model);
    } else {
        target->rect.width = (int)cel_round_up((size_t)target->rect.width, 8);
        target->rect.height = (int)cel_round_up((size_t)target->rect.height, 8);
    }
    if ((uint64_t)target->rect.width * (uint64_t)target->rect.height > CEL_LIMIT_PICTURE_PIXELS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "the old and the new picture span %d x %d pixels",
                        target->rect.width, target->rect.height);
    return CEL_OK;
}

static cel_status find_used(comparison *c) {
    uint8_t used[CEL_NCLR_MOST_COLORS], *bits;
    const cel_nclr *palette = c->target->set->palette;
    size_t count = palette && palette->extended ? CEL_NCLR_MOST_COLORS : 256;
    memset(used, 0, count);
    const uint16_t *numbers = c->canvas.pixels;
#pragma GCC unroll 8
    for (size_t i = 0, area = cel_canvas_area(&c->canvas); i < area; i++)
        used[numbers[i]] = 1;
    CEL_NEW_RAW(c->arena, bits, count / 8, c->error);
    /* The product gathers a bit from each of four bytes. */
    for (size_t i = 0; i < count; i += 8)
        bits[i / 8] = (uint8_t)(cel_load32(used + i) * 0x01020408 >> 24 |
                                cel_load32(used + i + 4) * 0x10204080 >> 24);
    c->target->used = (cel_bytes){bits, count / 8};
    return CEL_OK;
}

/* The pixels that are erased because the picture does not cover them. */
static size_t count_cropped(const cel_target *target) {
    size_t count = target->change_count;
    CEL_EACH_STROKE (target->strokes, stroke) {
        cel_rect part = cel_rect_clip(cel_stroke_rect(stroke), target->picture);
        count -= part.width > 0 && part.height > 0 ? (size_t)part.width : 0;
    }
    return count;
}

/* The clear pixels that got a colour, unless some stay clear. */
static size_t count_filled(const comparison *c) {
    const cel_target *target = c->target;
    size_t clear = 0, filled = 0;
    for (size_t at = 0; at < cel_rect_area(target->rect); at++)
        clear += !c->numbers[at];
    CEL_EACH_STROKE (target->strokes, stroke) {
        for (int x = stroke->x; x < stroke->x + stroke->length; x++)
            filled += !c->numbers[cel_rect_at(target->rect, x, stroke->y)];
    }
    return filled == clear ? filled : 0;
}

static void warn(const comparison *c, const cel_reporter *reporter) {
    const cel_target *target = c->target;
    size_t width = (size_t)target->picture.width;
    cel_rgba backdrop = cel_key_color(c->backdrop);
    if (c->translucent_count)
        cel_report(reporter, CEL_LEVEL_WARNING,
                   "%s: %zu partly transparent pixel%s, the first at (%zu, %zu), became either "
                   "opaque or clear",
                   target->name, c->translucent_count, cel_plural(c->translucent_count),
                   c->first_translucent % width, c->first_translucent / width);
    if (c->backdrop_count)
        cel_report(reporter, CEL_LEVEL_INFO,
                   "%s: the picture has no transparency, so #%02X%02X%02X stands for it",
                   target->name, backdrop.r, backdrop.g, backdrop.b);
    size_t filled = target->edit->picture.lacks_alpha ? count_filled(c) : 0;
    if (filled)
        cel_report(reporter, CEL_LEVEL_WARNING,
                   "%s: the picture has no transparency, so %zu clear pixel%s became opaque",
                   target->name, filled, cel_plural(filled));
    size_t cropped = count_cropped(target);
    if (cropped)
        cel_report(reporter, CEL_LEVEL_WARNING,
                   "%s: erased %zu pixel%s that the picture no longer covers", target->name,
                   cropped, cel_plural(cropped));
}

static cel_status prepare(comparison *c, cel_picture_reader *reader) {
    cel_canvas *canvas = &c->canvas;
    cel_target *target = c->target;
    const cel_edit_set *set = target->set;
    CEL_TRY(check_edit(target, c->error));
    CEL_TRY(cel_set_draw(set, target->edit->cell, c->arena, canvas, c->error));
    CEL_TRY(lay_out(target, reader, canvas, c->error));
    CEL_TRY(cel_canvas_numbers(canvas, target->rect, c->arena, &c->numbers, c->error));
    CEL_NEW_RAW(c->arena, c->lines, 2 * (size_t)target->rect.width, c->error);
    CEL_TRY(find_used(c));
    cel_swatch_offer(&reader->swatch, set, set, target->used);
    c->now = c->then = &reader->swatch;
    if (target->edit->drawn_with) {
        cel_nclr old_palette = *target->edit->drawn_with;
        cel_edit_set old = *set;
        old.palette = &old_palette;
        cel_swatch_offer(&reader->old_swatch, set, &old, target->used);
        c->then = &reader->old_swatch;
    }
    return target->edit->picture.lacks_alpha ? find_backdrop(c) : CEL_OK;
}

/* A screen's size is part of its content. */
static bool resizes_screen(const comparison *c) {
    return c->target->set->screen && cel_rect_area(c->target->rect) != cel_canvas_area(&c->canvas);
}

cel_status cel_target_make(cel_target *target, cel_picture_reader *reader,
                           const cel_reporter *reporter, cel_arena *arena, const uint16_t **numbers,
                           cel_error *error) {
    comparison c = {target, .arena = arena, .error = error};
    CEL_TRY(prepare(&c, reader));
    for (int y = 0; y < target->rect.height; y++)
        CEL_TRY(compare_line(&c, target->rect.y + y));
    if (reporter && (target->change_count || resizes_screen(&c)))
        warn(&c, reporter);
    target->change_count += resizes_screen(&c);
    *numbers = c.numbers;
    return CEL_OK;
}

void cel_reader_init(cel_picture_reader *reader) {
    reader->swatch.set = reader->old_swatch.set = NULL;
    reader->empty_set = NULL;
    reader->empty_cell = NULL;
    reader->empty_model = (cel_obj){};
}

cel_status cel_reader_differs(cel_picture_reader *reader, const cel_edit_set *set,
                              const cel_edit *edit, cel_arena *arena, bool *differs,
                              cel_error *error) {
    cel_arena_mark mark = cel_arena_save(arena);
    cel_target target = {.edit = edit, .set = set, .corner = cel_edit_corner(set, edit)};
    comparison c = {&target, .arena = arena, .error = error};
    cel_status status = prepare(&c, reader);
    for (int y = 0; status == CEL_OK && y < target.rect.height && !target.change_count; y++)
        status = compare_line(&c, target.rect.y + y);
    *differs = status == CEL_OK && (target.change_count || resizes_screen(&c));
    cel_arena_rewind(arena, mark);
    return status;
}

cel_status cel_edit_differs(const cel_edit_set *set, const cel_edit *edit, cel_arena *arena,
                            bool *differs, cel_error *error) {
    cel_picture_reader reader;
    cel_reader_init(&reader);
    return cel_reader_differs(&reader, set, edit, arena, differs, error);
}
