#include "interchange/nitro_json.h"
#include "interchange/quirks_json.h"

#include <celkit/sprite.h>

#define MODE_NAMES "normal|translucent|window|bitmap"

enum {
    OBJ_SPARE_BITS = 0x0E00, /* of attr1, unless the OBJ is affine */
    UNDEFINED_SHAPE = 3,
    CELL_FLIPS = CEL_CELL_FLIP_X | CEL_CELL_FLIP_Y | CEL_CELL_FLIP_XY,
    CELL_SPARE_BITS = 0xF0C0,
};

static const cel_quirk quirks[] = {
    CEL_QUIRK(cel_ncer, framing, FRAMING),
    CEL_QUIRK(cel_ncer, labels, LABELS),
    CEL_QUIRK(cel_ncer, unpadded, BOOL),
    CEL_QUIRK(cel_ncer, largest_transfer_error, I32),
    {},
};

static const char *const box_keys[] = {"min_x", "min_y", "max_x", "max_y"};

/* The cell as it would be if the JSON gave only its OBJs. */
static cel_ncer_cell measured(const cel_ncer *ncer, const cel_ncer_cell *cell) {
    cel_ncer_cell usual = {.objs = cell->objs, .obj_count = cell->obj_count};
    cel_ncer_measure_cell(&usual, ncer->has_boxes);
    if (ncer->has_transfers)
        usual.transfer_size = (uint32_t)cel_cell_reach(ncer, &usual, &(cel_ncgr){.depth = 4});
    return usual;
}

static void put_obj(cel_json_writer *json, cel_obj obj, bool full) {
    cel_json_begin_object(json, NULL, CEL_JSON_LINE);
    cel_json_put_int(json, "x", cel_obj_x(obj));
    cel_json_put_int(json, "y", cel_obj_y(obj));
    if (cel_attr_get(obj.attr0, CEL_ATTR0_SHAPE) == UNDEFINED_SHAPE) {
        cel_json_put_int(json, "undefined_size", cel_attr_get(obj.attr1, CEL_ATTR1_SIZE));
    } else {
        cel_json_put_int(json, "width", cel_obj_width(obj));
        cel_json_put_int(json, "height", cel_obj_height(obj));
    }
    cel_json_put_int(json, "tile", cel_obj_tile(obj));
    cel_json_put_int_if(json, "palette", cel_obj_palette(obj), full);
    cel_json_put_int_if(json, "priority", cel_obj_priority(obj), full);
    if (full || cel_obj_depth(obj) == 8)
        cel_json_put_int(json, "depth", cel_obj_depth(obj));
    if (full || cel_obj_mode_of(obj) != CEL_OBJ_NORMAL)
        cel_json_put_choice(json, "mode", MODE_NAMES, (int)cel_obj_mode_of(obj));
    cel_json_put_bool_if(json, "mosaic", obj.attr0 & CEL_ATTR0_MOSAIC, full);
    cel_json_put_bool_if(json, "affine", cel_obj_is_affine(obj), full);
    if (cel_obj_is_affine(obj)) {
        cel_json_put_bool_if(json, "double_size", cel_obj_is_doubled(obj), full);
        cel_json_put_int_if(json, "matrix", cel_attr_get(obj.attr1, CEL_ATTR1_MATRIX), full);
    } else {
        cel_json_put_bool_if(json, "flip_x", cel_obj_flips_x(obj), full);
        cel_json_put_bool_if(json, "flip_y", cel_obj_flips_y(obj), full);
        cel_json_put_bool_if(json, "hidden", cel_obj_is_hidden(obj), full);
        cel_json_put_int_if(json, "spare_bits", cel_attr_get(obj.attr1, OBJ_SPARE_BITS), false);
    }
    cel_json_end(json);
}

/* A margin around the OBJs, unlike a fixed box, stays right when they are moved. */
static void put_box(cel_json_writer *json, const cel_ncer_cell *cell, cel_ncer_box usual,
                    bool full) {
    cel_ncer_box box = cell->box;
    if (!full && memcmp(&box, &usual, sizeof box) == 0)
        return;
    bool fixed = full || cell->obj_count == 0;
    cel_ncer_box from = fixed ? (cel_ncer_box){} : usual;
    int values[] = {box.min_x - from.min_x, box.min_y - from.min_y, box.max_x - from.max_x,
                    box.max_y - from.max_y};
    cel_json_begin_object(json, fixed ? "box" : "box_margin", CEL_JSON_LINE);
    for (size_t i = 0; i < CEL_COUNT_OF(values); i++)
        cel_json_put_int_if(json, box_keys[i], values[i], fixed);
    cel_json_end(json);
}

static void put_attributes(cel_json_writer *json, uint16_t own, uint16_t usual, bool full) {
    int radius = own & CEL_CELL_RADIUS, margin = radius - (usual & CEL_CELL_RADIUS);
    if (full || (radius == 0 && margin != 0))
        cel_json_put_int(json, "radius", 4 * radius);
    else
        cel_json_put_int_if(json, "radius_margin", 4 * margin, false);
    if (full || (own ^ usual) & CELL_FLIPS)
        cel_json_put_int(json, "flip_flags", cel_attr_get(own, CELL_FLIPS));
    if (full || (own ^ usual) & CEL_CELL_HAS_BOX)
        cel_json_put_bool(json, "box_flag", own & CEL_CELL_HAS_BOX);
    cel_json_put_int_if(json, "spare_bits", own & CELL_SPARE_BITS, false);
}

void cel_ncer_put_json(cel_json_writer *json, const cel_ncer *ncer, cel_detail detail) {
    bool full = detail == CEL_DETAIL_FULL;
    cel_json_put_choice(json, "mapping", CEL_MAPPING_NAMES, (int)ncer->mapping);
    cel_json_put_bool_if(json, "boxes", ncer->has_boxes, full);
    cel_json_put_bool_if(json, "transfers", ncer->has_transfers, full);
    cel_json_put_bool_if(json, "user_values", ncer->has_user_values, full);
    cel_json_begin_array(json, "cells", CEL_JSON_BLOCK);
    for (size_t i = 0; i < ncer->cell_count; i++) {
        const cel_ncer_cell *cell = &ncer->cells[i], usual = measured(ncer, cell);
        cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
        put_attributes(json, cell->attributes, usual.attributes, full);
        if (ncer->has_boxes)
            put_box(json, cell, usual.box, full);
        if (ncer->has_transfers)
            cel_json_put_int(json, "transfer_offset", cell->transfer_offset);
        if (ncer->has_transfers && (full || cell->transfer_size != usual.transfer_size))
            cel_json_put_int(json, "transfer_size", cell->transfer_size);
        if (ncer->has_user_values)
            cel_json_put_int(json, "user_value", cell->user_value);
        cel_json_begin_array(json, "objs", CEL_JSON_BLOCK);
        for (size_t j = 0; j < cell->obj_count; j++)
            put_obj(json, cell->objs[j], full);
        cel_json_end(json);
        cel_json_end(json);
    }
    cel_json_end(json);
    cel_labels_put_json(json, &ncer->labels);
    cel_quirks_put_json(json, quirks, ncer);
}

/* The bits of an attribute word that a number or a switch stands for; 0 when it is absent. */
static unsigned number_bits(const cel_json *value, unsigned mask) {
    return cel_attr_set(0, mask, (int)cel_json_int(value, 0, cel_attr_get(UINT16_MAX, mask), 0));
}

static unsigned switch_bits(const cel_json *value, unsigned mask) {
    return cel_json_bool(value, false) ? mask : 0;
}

static void get_size(const cel_json *value, cel_obj *obj) {
    const cel_json *undefined = cel_json_find(value, "undefined_size");
    if (undefined && !cel_json_find(value, "width") && !cel_json_find(value, "height")) {
        obj->attr0 |= CEL_ATTR0_SHAPE;
        obj->attr1 |= (uint16_t)number_bits(undefined, CEL_ATTR1_SIZE);
        return;
    }
    cel_json_fail(undefined, "this cannot go with a width or height");
    int width = (int)cel_json_int(cel_json_need(value, "width"), 8, 64, 8);
    int height = (int)cel_json_int(cel_json_need(value, "height"), 8, 64, 8);
    if (!cel_obj_set_size(obj, width, height))
        cel_json_fail(value,
                      "no OBJ is %dx%d; the sizes are 8x8, 16x16, 32x32, 64x64, and either way "
                      "round 16x8, 32x8, 32x16 and 64x32",
                      width, height);
}

/* Affine and plain OBJs give different meanings to the same bits. */
static void get_transform(const cel_json *value, cel_obj *obj) {
    static const struct {
        const char *key;
        bool affine, is_switch, in_attr0;
        unsigned mask;
    } fields[] = {
        {"double_size", true, true, true, CEL_ATTR0_DOUBLE},
        {"matrix", true, false, false, CEL_ATTR1_MATRIX},
        {"hidden", false, true, true, CEL_ATTR0_DOUBLE},
        {"flip_x", false, true, false, CEL_ATTR1_FLIP_X},
        {"flip_y", false, true, false, CEL_ATTR1_FLIP_Y},
        {"spare_bits", false, false, false, OBJ_SPARE_BITS},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(fields); i++) {
        const cel_json *field = cel_json_find(value, fields[i].key);
        unsigned bits = (fields[i].is_switch ? switch_bits : number_bits)(field, fields[i].mask);
        if (bits && fields[i].affine != cel_obj_is_affine(*obj))
            cel_json_fail(field, "this needs \"affine\" to be %s",
                          fields[i].affine ? "true" : "false");
        *(fields[i].in_attr0 ? &obj->attr0 : &obj->attr1) |= (uint16_t)bits;
    }
}

static cel_obj get_obj(const cel_json *value) {
    value =
        cel_json_object(value, "x|y|width|height|tile|palette|priority|depth|mode|flip_x|flip_y|"
                               "affine|double_size|matrix|mosaic|hidden|spare_bits|"
                               "undefined_size");
    int x = (int)cel_json_int(cel_json_need(value, "x"), -256, 255, 0);
    int y = (int)cel_json_int(cel_json_need(value, "y"), -128, 127, 0);
    const cel_json *depth = cel_json_find(value, "depth");
    int64_t bits = cel_json_int(depth, INT32_MIN, INT32_MAX, 4);
    if (bits != 4 && bits != 8)
        cel_json_fail(depth, "expected 4 or 8 bits per pixel, found %d", (int)bits);
    unsigned attr0 = bits == 8 ? CEL_ATTR0_8BPP : 0;
    attr0 |= switch_bits(cel_json_find(value, "affine"), CEL_ATTR0_AFFINE);
    attr0 |= switch_bits(cel_json_find(value, "mosaic"), CEL_ATTR0_MOSAIC);
    attr0 |= cel_attr_set(0, CEL_ATTR0_MODE,
                          cel_json_choice(cel_json_find(value, "mode"), MODE_NAMES, 0));
    unsigned attr2 = number_bits(cel_json_need(value, "tile"), CEL_ATTR2_TILE);
    attr2 |= number_bits(cel_json_find(value, "priority"), CEL_ATTR2_PRIORITY);
    attr2 |= number_bits(cel_json_find(value, "palette"), CEL_ATTR2_PALETTE);
    cel_obj obj = {cel_attr_set((uint16_t)attr0, CEL_ATTR0_Y, y), cel_attr_set(0, CEL_ATTR1_X, x),
                   (uint16_t)attr2};
    get_size(value, &obj);
    get_transform(value, &obj);
    return obj;
}

static void get_box(const cel_json *value, const cel_ncer *ncer, cel_ncer_box *box) {
    const cel_json *fixed = cel_json_find_with(value, "box", ncer->has_boxes, "boxes");
    const cel_json *margin = cel_json_find_with(value, "box_margin", ncer->has_boxes, "boxes");
    if (fixed)
        cel_json_fail(margin, "give either this or \"box\"");
    const cel_json *given = cel_json_object(fixed ? fixed : margin, "min_x|min_y|max_x|max_y");
    int16_t *sides[] = {&box->min_x, &box->min_y, &box->max_x, &box->max_y};
    for (size_t i = 0; given && i < CEL_COUNT_OF(sides); i++) {
        int from = fixed ? 0 : *sides[i];
        const cel_json *side = (fixed ? cel_json_need : cel_json_find)(given, box_keys[i]);
        *sides[i] = (int16_t)(from + cel_json_int(side, INT16_MIN - from, INT16_MAX - from, 0));
    }
}

static uint16_t get_attributes(const cel_json *value, uint16_t usual) {
    const cel_json *fixed = cel_json_find(value, "radius");
    const cel_json *margin = cel_json_find(value, "radius_margin");
    if (fixed)
        cel_json_fail(margin, "give either this or \"radius\"");
    const cel_json *given = fixed ? fixed : margin;
    int pixels = (int)cel_json_int(given, fixed ? 0 : -4 * CEL_CELL_RADIUS, 4 * CEL_CELL_RADIUS, 0);
    if (pixels % 4 != 0)
        cel_json_fail(given, "expected a multiple of 4, found %d", pixels);
    int radius = (fixed ? 0 : usual & CEL_CELL_RADIUS) + pixels / 4;
    int flips = (int)cel_json_int(cel_json_find(value, "flip_flags"), 0, 7,
                                  cel_attr_get(usual, CELL_FLIPS));
    bool box_flag = cel_json_bool(cel_json_find(value, "box_flag"), usual & CEL_CELL_HAS_BOX);
    int spare = cel_json_int_at(value, "spare_bits", 0, UINT16_MAX);
    if (spare & ~CELL_SPARE_BITS)
        cel_json_fail(cel_json_find(value, "spare_bits"), "only bits 6, 7 and 12 to 15 are spare");
    return (uint16_t)(CEL_CLAMP(radius, 0, CEL_CELL_RADIUS) | cel_attr_set(0, CELL_FLIPS, flips) |
                      (box_flag ? CEL_CELL_HAS_BOX : 0) | spare);
}

static cel_status get_cell(const cel_json *value, const cel_ncer *ncer, cel_arena *arena,
                           cel_ncer_cell *cell, cel_error *error) {
    value = cel_json_object(value, "objs|box|box_margin|radius|radius_margin|transfer_offset|"
                                   "transfer_size|user_value|flip_flags|box_flag|spare_bits");
    const cel_json *objs = cel_json_need(value, "objs");
    cell->obj_count = cel_json_array(objs, 0, UINT16_MAX);
    CEL_NEW_RAW(arena, cell->objs, cell->obj_count, error);
    for (size_t i = 0; i < cell->obj_count; i++)
        cell->objs[i] = get_obj(&objs->items[i]);
    *cell = measured(ncer, cell);
    cell->attributes = get_attributes(value, cell->attributes);
    get_box(value, ncer, &cell->box);
    const cel_json *offset = ncer->has_transfers
                                 ? cel_json_need(value, "transfer_offset")
                                 : cel_json_find_with(value, "transfer_offset", false, "transfers");
    const cel_json *size =
        cel_json_find_with(value, "transfer_size", ncer->has_transfers, "transfers");
    cell->transfer_offset = (uint32_t)cel_json_int(offset, 0, UINT32_MAX, 0);
    cell->transfer_size = (uint32_t)cel_json_int(size, 0, UINT32_MAX, cell->transfer_size);
    cell->user_value = cel_user_value_get_json(value, ncer->has_user_values);
    if (!ncer->has_boxes)
        cell->box = (cel_ncer_box){};
    return CEL_OK;
}

cel_status cel_ncer_get_json(const cel_json *root, cel_arena *arena, cel_ncer *ncer,
                             cel_error *error) {
    *ncer = (cel_ncer){};
    cel_json_object(root, "format|type|mapping|boxes|transfers|user_values|cells|labels|quirks");
    ncer->mapping =
        (cel_mapping)cel_json_choice(cel_json_need(root, "mapping"), CEL_MAPPING_NAMES, 0);
    ncer->has_boxes = cel_json_bool_at(root, "boxes");
    ncer->has_transfers = cel_json_bool_at(root, "transfers");
    ncer->has_user_values = cel_json_bool_at(root, "user_values");
    const cel_json *cells = cel_json_need(root, "cells");
    ncer->cell_count = cel_json_array(cells, 0, UINT16_MAX);
    CEL_NEW(arena, ncer->cells, ncer->cell_count, error);
    for (size_t i = 0; i < ncer->cell_count; i++)
        CEL_TRY(get_cell(&cells->items[i], ncer, arena, &ncer->cells[i], error));
    CEL_TRY(cel_labels_get_json(root, arena, &ncer->labels, error));
    cel_quirks_get_json(root, quirks, ncer);
    return cel_json_status(root);
}
