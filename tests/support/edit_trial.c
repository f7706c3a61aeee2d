#include "support/edit_trial.h"

#include "edit/piece.h"

#include <stdio.h>

static cel_canvas draw_numbers(const cel_edit_set *set, size_t cell) {
    cel_graphics graphics = cel_set_graphics(set);
    cel_canvas canvas;
    assert_ok(set->cells    ? cel_draw_cell(&graphics, cell, &test_arena, &canvas, &test_error)
              : set->screen ? cel_draw_screen(&graphics, &test_arena, &canvas, &test_error)
                            : cel_draw_tiles(&graphics, 0, &test_arena, &canvas, &test_error));
    return canvas;
}

test_picture test_draw(const cel_edit_set *set, size_t cell) {
    cel_graphics graphics = cel_set_graphics(set);
    cel_canvas canvas = draw_numbers(set, cell);
    cel_palette palette;
    test_picture picture = {.left = -canvas.origin_x, .top = -canvas.origin_y};
    cel_palette_resolve(&graphics, &palette);
    assert_ok(cel_canvas_image(&canvas, &palette, &test_arena, &picture.image, &test_error));
    assert_ok(cel_image_to_rgba(&picture.image, &test_arena, &picture.image, &test_error));
    return picture;
}

cel_edit test_edit_of(const cel_edit_set *sets, size_t set, size_t cell) {
    test_picture picture = test_draw(&sets[set], cell);
    return (cel_edit){.name = cel_format(&test_arena, "edit of %zu.%zu", set, cell),
                      .set = set,
                      .cell = cell,
                      .picture = picture.image,
                      .origin_x = -picture.left,
                      .origin_y = -picture.top};
}

void test_enlarge(cel_edit *edit, int left, int top, int right, int bottom) {
    cel_image old = edit->picture, *larger = &edit->picture;
    assert_ok(cel_image_new(left + old.width + right, top + old.height + bottom, &test_arena,
                            larger, &test_error));
    for (int y = 0; y < old.height; y++)
        memcpy(&larger->pixels[(top + y) * larger->width + left], &old.pixels[y * old.width],
               (size_t)old.width * sizeof(cel_rgba));
    edit->moves_origin |= left || top;
    edit->origin_x += left;
    edit->origin_y += top;
}

void test_fill(cel_edit *edit, cel_rect rect, cel_rgba color) {
    const cel_image *image = &edit->picture;
    for (int y = rect.y; y < CEL_MIN(rect.y + rect.height, image->height); y++)
        for (int x = rect.x; x < CEL_MIN(rect.x + rect.width, image->width); x++)
            image->pixels[y * image->width + x] = color;
}

cel_rgba test_color(const cel_edit_set *set, unsigned number) {
    cel_graphics graphics = cel_set_graphics(set);
    cel_palette palette;
    cel_palette_resolve(&graphics, &palette);
    return palette.colors[number];
}

/* One of the colours that show in `rect`, or 0. */
static unsigned pick_number(uint64_t *seed, const cel_canvas *canvas, cel_rect rect) {
    unsigned number = 0, seen = 0;
    for (int y = rect.y; y < CEL_MIN(rect.y + rect.height, canvas->height); y++)
        for (int x = rect.x; x < CEL_MIN(rect.x + rect.width, canvas->width); x++)
            if (canvas->pixels[y * canvas->width + x] && test_random(seed) % ++seen == 0)
                number = canvas->pixels[y * canvas->width + x];
    return number;
}

/* A tile of a screen has one palette row, so paint on it stays with the colours that it has. */
static void paint_tiles(uint64_t *seed, const cel_edit_set *set, const cel_canvas *canvas,
                        cel_edit *edit, cel_rect rect, unsigned fallback) {
    for (int y = rect.y / 8 * 8; y < rect.y + rect.height; y += 8)
        for (int x = rect.x / 8 * 8; x < rect.x + rect.width; x += 8) {
            unsigned number = pick_number(seed, canvas, (cel_rect){x, y, 8, 8});
            int left = CEL_MAX(x, rect.x), top = CEL_MAX(y, rect.y);
            cel_rect part = {left, top, CEL_MIN(x + 8, rect.x + rect.width) - left,
                             CEL_MIN(y + 8, rect.y + rect.height) - top};
            test_fill(edit, part, test_color(set, number ? number : fallback));
        }
}

cel_edit test_scribble(uint64_t *seed, const cel_edit_set *sets, size_t index, size_t cell) {
    const cel_edit_set *set = &sets[index];
    cel_edit edit = test_edit_of(sets, index, cell);
    cel_canvas canvas = draw_numbers(set, cell);
    cel_rect whole = {0, 0, canvas.width, canvas.height};
    unsigned usual = pick_number(seed, &canvas, whole);
    bool enlarged = test_between(seed, 0, 2) == 0;
    if (enlarged && set->cells && test_between(seed, 0, 1))
        test_enlarge(&edit, test_between(seed, 0, 20), test_between(seed, 0, 20), 0, 0);
    else if (enlarged)
        test_enlarge(&edit, 0, 0, set->cells || set->screen ? test_between(seed, 0, 24) : 0,
                     test_between(seed, 0, 16));
    for (int strokes = test_between(seed, 1, 4); strokes--;) {
        cel_rect rect = {test_between(seed, 0, edit.picture.width - 1),
                         test_between(seed, 0, edit.picture.height - 1), test_between(seed, 1, 20),
                         test_between(seed, 1, 20)};
        if (enlarged && !strokes) {
            rect.x = edit.moves_origin ? 0 : CEL_MAX(edit.picture.width - rect.width, 0);
            rect.y = edit.moves_origin ? 0 : CEL_MAX(edit.picture.height - rect.height, 0);
        }
        if (!usual || test_between(seed, 0, 2) == 0)
            test_fill(&edit, rect, (cel_rgba){});
        else if (set->cells)
            test_fill(&edit, rect, test_color(set, pick_number(seed, &canvas, whole)));
        else
            paint_tiles(seed, set, &canvas, &edit, rect, usual);
    }
    return edit;
}

static uint32_t shown_at(const test_picture *picture, int x, int y) {
    x -= picture->left;
    y -= picture->top;
    if (x < 0 || y < 0 || x >= picture->image.width || y >= picture->image.height)
        return 0;
    cel_rgba color =
        cel_image_color(&picture->image, (size_t)y * (size_t)picture->image.width + (size_t)x);
    return color.a ? 0x8000u | cel_color_narrow(color) : 0;
}

static void require_within(const test_picture *a, const test_picture *b, size_t set, size_t cell) {
    for (int y = a->top; y < a->top + a->image.height; y++)
        for (int x = a->left; x < a->left + a->image.width; x++)
            if (shown_at(a, x, y) != shown_at(b, x, y))
                fail_msg("picture %zu of set %zu is wrong at (%d, %d)", cell, set, x, y);
}

/* What a set has to show afterwards. A picture that only follows an edit has no pixels. */
static test_picture *expect_pictures(const cel_edit_set *sets, size_t index, const cel_edit *edits,
                                     size_t edit_count) {
    const cel_edit_set *set = &sets[index];
    test_picture *pictures = cel_alloc(&test_arena, cel_picture_count(set), sizeof *pictures);
    for (size_t cell = 0; cell < cel_picture_count(set); cell++) {
        bool follows = false, edited = false;
        pictures[cell] = test_draw(set, cell);
        for (const cel_edit *edit = edits; edit < edits + edit_count; edit++) {
            const cel_edit_set *other = &sets[edit->set];
            bool same = other->cells == set->cells && other->screen == set->screen;
            bool sheet = (!other->cells && !other->screen) || (!set->cells && !set->screen);
            follows |= other->tiles == set->tiles && (sheet || (same && edit->cell == cell));
            if (edit->set != index || edit->cell != cell)
                continue;
            edited = true;
            pictures[cell].image = edit->picture;
            if (edit->moves_origin)
                pictures[cell] = (test_picture){edit->picture, -edit->origin_x, -edit->origin_y};
        }
        if (follows && !edited)
            pictures[cell] = (test_picture){};
    }
    return pictures;
}

static void mark_texels(const cel_texel_layout *layout, int width, int height, cel_bytes data,
                        bool *used) {
    for (int at = 0; at < width * height; at++) {
        uint64_t byte = cel_texel_address(layout, (unsigned)(at % width), (unsigned)(at / width));
        if (byte < data.size)
            used[byte] = true;
    }
}

/* The bytes of a tile file that some picture reads. */
static bool *find_used(const cel_edit_set *sets, size_t set_count, const cel_ncgr *tiles) {
    bool *used = cel_alloc(&test_arena, tiles->data.size, sizeof *used);
    for (const cel_edit_set *set = sets; set < sets + set_count; set++) {
        if (set->tiles != tiles)
            continue;
        if (!set->cells && (!set->screen || tiles->linear))
            memset(used, true, tiles->data.size);
        for (int i = 0; set->screen && i < set->screen->width * set->screen->height; i++) {
            uint64_t tile = set->screen->entries[i] & CEL_NSCR_TILE;
            cel_texel_layout layout = {tile * tiles->depth * 8, tiles->depth,
                                       .depth = tiles->depth};
            mark_texels(&layout, 8, 8, tiles->data, used);
        }
        for (size_t i = 0; set->cells && i < set->cells->cell_count; i++) {
            const cel_ncer_cell *cell = &set->cells->cells[i];
            for (size_t k = 0; k < cell->obj_count; k++) {
                const cel_obj *obj = &cell->objs[k];
                cel_texel_layout layout = cel_obj_layout(*obj, set->cells, cell, tiles);
                mark_texels(&layout, cel_obj_width(*obj), cel_obj_height(*obj), tiles->data, used);
            }
        }
    }
    return used;
}

/* What the console needs of a changed cell, beyond its picture. */
static void require_sound_cell(const cel_edit_set *set, const cel_ncer_cell *old, size_t index) {
    const cel_ncer_cell *cell = &set->cells->cells[index];
    if (cell->objs == old->objs)
        return;
    assert_true(cell->obj_count <= CEL_MAX(old->obj_count, 128));
    if (set->cells->has_transfers && cell->transfer_offset != old->transfer_offset)
        assert_true(cel_cell_reach(set->cells, cell, set->tiles) <=
                    (uint64_t)cell->transfer_offset + cell->transfer_size);
    if (cell->obj_count <= old->obj_count)
        return;
    cel_ncer_cell measured = *cell;
    cel_ncer_measure_cell(&measured, true);
    assert_true((cell->attributes & CEL_CELL_RADIUS) >= (measured.attributes & CEL_CELL_RADIUS));
    if (set->cells->has_boxes)
        assert_true(cell->box.min_x <= measured.box.min_x &&
                    cell->box.min_y <= measured.box.min_y &&
                    cell->box.max_x >= measured.box.max_x && cell->box.max_y >= measured.box.max_y);
}

typedef struct record {
    test_picture *pictures;
    const cel_ncer_cell *cells;
    const uint16_t *entries;
    cel_bytes data;
    bool *used;
} record;

static void require_result(const cel_edit_set *set, size_t index, const record *before) {
    for (size_t cell = 0; cell < cel_picture_count(set); cell++) {
        test_picture now = test_draw(set, cell);
        if (set->cells)
            require_sound_cell(set, &before->cells[cell], cell);
        /* A sheet without a shape is laid out anew when it grows. */
        bool reshaped = !set->cells && !set->screen && !set->tiles->width &&
                        set->tiles->data.size != before->data.size;
        if (!before->pictures[cell].image.width || reshaped)
            continue;
        require_within(&now, &before->pictures[cell], index, cell);
        require_within(&before->pictures[cell], &now, index, cell);
    }
    assert_true(set->tiles->data.size >= before->data.size);
    /* Where tile numbers may have run out, filler of one colour is fair game. */
    for (size_t at = 0; before->data.size < 0x4000 && at < before->data.size; at++)
        if (!before->used[at] && before->data.data[at])
            assert_int_equal(set->tiles->data.data[at], before->data.data[at]);
}

cel_status test_edit_trial(const cel_edit_set *sets, size_t set_count, const cel_edit *edits,
                           size_t edit_count, const cel_edit_options *options) {
    record *before = cel_alloc(&test_arena, set_count, sizeof *before);
    for (size_t i = 0; i < set_count; i++)
        before[i] = (record){expect_pictures(sets, i, edits, edit_count),
                             sets[i].cells ? sets[i].cells->cells : NULL,
                             sets[i].screen ? sets[i].screen->entries : NULL, sets[i].tiles->data,
                             find_used(sets, set_count, sets[i].tiles)};
    cel_status status =
        cel_edit_pictures(sets, set_count, edits, edit_count, options, &test_arena, &test_error);
    for (size_t i = 0; i < set_count; i++)
        if (status == CEL_OK)
            require_result(&sets[i], i, &before[i]);
        else
            assert_true(sets[i].tiles->data.data == before[i].data.data &&
                        (!sets[i].cells || sets[i].cells->cells == before[i].cells) &&
                        (!sets[i].screen || sets[i].screen->entries == before[i].entries));
    return status;
}

cel_obj test_obj_at(int x, int y, int width, int height, unsigned tile, unsigned row) {
    cel_obj obj = {cel_attr_set(0, CEL_ATTR0_Y, y), cel_attr_set(0, CEL_ATTR1_X, x),
                   cel_attr_set((uint16_t)tile, CEL_ATTR2_PALETTE, (int)row)};
    assert_true(cel_obj_set_size(&obj, width, height));
    return obj;
}

cel_ncgr *test_noise_tiles(uint64_t *seed, size_t bytes, unsigned depth) {
    cel_ncgr *tiles = cel_alloc(&test_arena, 1, sizeof *tiles);
    uint8_t *data = cel_alloc(&test_arena, bytes, 1);
    for (size_t i = 0; i < bytes; i++)
        data[i] = test_random(seed) % 3 ? (uint8_t)test_random(seed) : 0;
    *tiles = (cel_ncgr){.data = {data, bytes}, .depth = depth};
    return tiles;
}

cel_nclr *test_distinct_palette(size_t color_count) {
    cel_nclr *palette = cel_alloc(&test_arena, 1, sizeof *palette);
    *palette = (cel_nclr){cel_alloc(&test_arena, color_count, 2), color_count,
                          .depth = color_count > 256 ? 8 : 4, .extended = color_count > 256};
    for (size_t i = 0; i < color_count; i++)
        palette->colors[i] = (uint16_t)(i * 2731 % 0x8000);
    return palette;
}

cel_ncer *test_bank(cel_mapping mapping, const cel_obj *objs, const size_t *obj_counts,
                    size_t cell_count) {
    cel_ncer *bank = cel_alloc(&test_arena, 1, sizeof *bank);
    *bank = (cel_ncer){cel_alloc(&test_arena, cell_count, sizeof *bank->cells), cell_count, mapping,
                       .has_boxes = true};
    for (size_t i = 0; i < cell_count; objs += obj_counts[i++]) {
        bank->cells[i].objs = cel_duplicate(&test_arena, objs, obj_counts[i] * sizeof *objs);
        bank->cells[i].obj_count = obj_counts[i];
        cel_ncer_measure_cell(&bank->cells[i], true);
    }
    return bank;
}

cel_ncgr *test_flat_tiles(const char *values) {
    size_t count = strlen(values);
    uint8_t *data = cel_alloc(&test_arena, count, 32);
    for (size_t i = 0; i < count; i++)
        memset(data + i * 32, (values[i] > '9' ? values[i] - 'A' + 10 : values[i] - '0') * 17, 32);
    cel_ncgr tiles = {.data = {data, count * 32}, .depth = 4};
    return cel_duplicate(&test_arena, &tiles, sizeof tiles);
}

cel_edit *test_full_bank(size_t cell_count, cel_edit_set *set) {
    uint64_t seed = 1;
    cel_ncgr *tiles = test_noise_tiles(&seed, 1024 * 32, 4);
    cel_obj *objs = cel_alloc(&test_arena, cell_count, sizeof *objs);
    size_t *obj_counts = cel_alloc(&test_arena, cell_count, sizeof *obj_counts);
    for (size_t i = 0; i < cell_count; i++) {
        objs[i] = test_obj_at(0, 0, 16, 8, (unsigned)i * 2, 0);
        obj_counts[i] = 1;
        memset((uint8_t *)tiles->data.data + i * 64 + 32, 0, 32);
    }
    *set = (cel_edit_set){"bank", test_bank(CEL_MAPPING_1D_32, objs, obj_counts, cell_count), NULL,
                          tiles, test_distinct_palette(16)};
    cel_edit *edits = cel_alloc(&test_arena, cell_count, sizeof *edits);
    for (size_t i = 0; i < cell_count; i++) {
        edits[i] = test_edit_of(set, 0, i);
        test_enlarge(&edits[i], 0, 0, 48, 0);
        for (int at = 0; at < 64; at++)
            test_fill(&edits[i], (cel_rect){56 + at % 8, at / 8, 1, 1},
                      test_color(set, 1 + test_random(&seed) % 15));
    }
    return edits;
}

static void collect(void *user, cel_level, const char *text) {
    test_messages *messages = user;
    size_t length = strlen(messages->text);
    snprintf(messages->text + length, sizeof messages->text - length, "%s\n", text);
}

const cel_reporter *test_listen(test_messages *messages) {
    *messages = (test_messages){{collect, NULL, messages}};
    return &messages->reporter;
}
