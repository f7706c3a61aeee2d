/* NCER, to and from the JSON of nitrogfx. */
#include "nitrogfx/json.h"

typedef enum field_kind {
    NUMBER,
    SWITCH,
    COORDINATE,
    COLORS, /* 16 or 256 */
} field_kind;

/* A 16-bit word that is spelled out as an object. */
typedef struct word_format {
    const char *name;
    const char *keys; /* of the fields, in their order */
    struct field {
        const char *key;
        unsigned mask;
        field_kind kind;
    } fields[8];
} word_format;

static const word_format cell_word = {
    "cellAttrs",
    "hFlip|vFlip|hvFlip|boundingRect|boundingSphereRadius",
    {{"hFlip", CEL_CELL_FLIP_X, SWITCH},
     {"vFlip", CEL_CELL_FLIP_Y, SWITCH},
     {"hvFlip", CEL_CELL_FLIP_XY, SWITCH},
     {"boundingRect", CEL_CELL_HAS_BOX, SWITCH},
     {"boundingSphereRadius", CEL_CELL_RADIUS, NUMBER}},
};

static const word_format obj_words[] = {
    {"Attr0",
     "YCoordinate|Rotation|SizeDisable|Mode|Mosaic|Colours|Shape",
     {{"YCoordinate", CEL_ATTR0_Y, COORDINATE},
      {"Rotation", CEL_ATTR0_AFFINE, SWITCH},
      {"SizeDisable", CEL_ATTR0_DOUBLE, SWITCH},
      {"Mode", CEL_ATTR0_MODE, NUMBER},
      {"Mosaic", CEL_ATTR0_MOSAIC, SWITCH},
      {"Colours", CEL_ATTR0_8BPP, COLORS},
      {"Shape", CEL_ATTR0_SHAPE, NUMBER}}},
    {"Attr1",
     "XCoordinate|RotationScaling|Size",
     {{"XCoordinate", CEL_ATTR1_X, COORDINATE},
      {"RotationScaling", CEL_ATTR1_MATRIX, NUMBER},
      {"Size", CEL_ATTR1_SIZE, NUMBER}}},
    {"Attr2",
     "CharName|Priority|Palette",
     {{"CharName", CEL_ATTR2_TILE, NUMBER},
      {"Priority", CEL_ATTR2_PRIORITY, NUMBER},
      {"Palette", CEL_ATTR2_PALETTE, NUMBER}}},
};

static int parse_field(const cel_json *object, const struct field *field) {
    int most = (int)cel_attr_get(UINT16_MAX, field->mask);
    if (field->kind == SWITCH)
        return cel_json_bool_at(object, field->key);
    const cel_json *value = cel_json_find(object, field->key);
    if (field->kind != COLORS)
        return (int)cel_json_int(value, field->kind == COORDINATE ? -most / 2 - 1 : 0, most, 0);
    int64_t colors = cel_json_int(cel_json_need(object, field->key), 16, 256, 16);
    if (colors != 16 && colors != 256)
        cel_json_fail(value, "expected 16 or 256");
    return colors == 256;
}

static uint16_t parse_word(const cel_json *parent, const word_format *format) {
    const cel_json *object = cel_json_object(cel_json_find(parent, format->name), format->keys);
    uint16_t word = 0;
    for (const struct field *field = format->fields; field->key; field++)
        word = cel_attr_set(word, field->mask, parse_field(object, field));
    return word;
}

static void put_word(cel_json_writer *json, const word_format *format, uint16_t word) {
    cel_json_begin_object(json, format->name, CEL_JSON_BLOCK);
    for (const struct field *field = format->fields; field->key; field++) {
        int value = (int)cel_attr_get(word, field->mask), sign = (int)field->mask / 2 + 1;
        if (field->kind == SWITCH)
            cel_json_put_bool(json, field->key, value);
        else if (field->kind == COLORS)
            cel_json_put_int(json, field->key, value ? 256 : 16);
        else
            cel_json_put_int(json, field->key,
                             field->kind == COORDINATE ? (value ^ sign) - sign : value);
    }
    cel_json_end(json);
}

static cel_status parse_cell(cel_gfx_job *job, const cel_json *object, cel_ncer_cell *cell,
                             cel_error *error) {
    cel_json_object(object, "cellAttrs|maxX|maxY|minX|minY|oamCount|OAM");
    cell->attributes = parse_word(object, &cell_word);
    cell->box = (cel_ncer_box){
        (int16_t)cel_gfx_half(object, "minX"), (int16_t)cel_gfx_half(object, "minY"),
        (int16_t)cel_gfx_half(object, "maxX"), (int16_t)cel_gfx_half(object, "maxY")};
    const cel_json *objs = cel_gfx_counted(object, "OAM", "oamCount", &cell->obj_count);
    CEL_NEW_RAW(job->arena, cell->objs, cell->obj_count, error);
    for (size_t i = 0; i < cell->obj_count; i++) {
        const cel_json *obj = cel_json_object(&objs[i], "Attr0|Attr1|Attr2");
        cell->objs[i].attr0 = parse_word(obj, &obj_words[0]);
        cell->objs[i].attr1 = parse_word(obj, &obj_words[1]);
        cell->objs[i].attr2 = parse_word(obj, &obj_words[2]);
    }
    return CEL_OK;
}

static void parse_transfers(const cel_json *root, cel_ncer *ncer) {
    const cel_json *transfers = cel_gfx_items(root, "transferData", ncer->cell_count);
    for (size_t i = 0; transfers && i < ncer->cell_count; i++) {
        const cel_json *transfer = cel_json_object(&transfers[i], "offset|size");
        ncer->cells[i].transfer_offset = cel_gfx_word(transfer, "offset");
        ncer->cells[i].transfer_size = cel_gfx_word(transfer, "size");
    }
    ncer->quirks.largest_transfer_error =
        (int32_t)(cel_gfx_word(root, "vramTransferMaxSize") - cel_ncer_largest_transfer(ncer));
}

cel_status cel_gfx_parse_cells(cel_gfx_job *job, cel_bytes text, cel_ncer *ncer, cel_error *error) {
    const cel_json *root;
    CEL_TRY(cel_json_load(text, job->arena, &root, error));
    /* Older versions of nitrogfx wrote the two image sizes. */
    cel_json_object(root, "dontPadKbec|extended|vramTransferEnabled|ucatEnabled|cellCount|"
                          "mappingType|cells|vramTransferMaxSize|transferData|cellAttributes|"
                          "imageHeight|imageWidth|" GFX_LABEL_KEYS);
    cel_json_need(root, "cells");
    *ncer = (cel_ncer){.mapping =
                           (cel_mapping)cel_json_int(cel_json_find(root, "mappingType"), 0, 4, 0),
                       .has_boxes = cel_json_bool_at(root, "extended"),
                       .has_transfers = cel_json_bool_at(root, "vramTransferEnabled"),
                       .has_user_values = cel_json_bool_at(root, "ucatEnabled"),
                       .quirks.unpadded = cel_json_bool_at(root, "dontPadKbec")};
    const cel_json *cells = cel_gfx_counted(root, "cells", "cellCount", &ncer->cell_count);
    CEL_NEW(job->arena, ncer->cells, ncer->cell_count, error);
    for (size_t i = 0; i < ncer->cell_count; i++)
        CEL_TRY(parse_cell(job, &cells[i], &ncer->cells[i], error));
    if (ncer->has_transfers)
        parse_transfers(root, ncer);
    const cel_json *values =
        ncer->has_user_values ? cel_gfx_items(root, "cellAttributes", ncer->cell_count) : NULL;
    for (size_t i = 0; values && i < ncer->cell_count; i++)
        ncer->cells[i].user_value = cel_gfx_bits(&values[i], 32);
    CEL_TRY(cel_gfx_parse_labels(job, root, &ncer->labels, &ncer->quirks.labels, error));
    return cel_json_status(root);
}

cel_status cel_gfx_json_to_ncer(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    cel_ncer ncer;
    CEL_TRY(cel_gfx_parse_cells(job, input, &ncer, error));
    CEL_TRY(cel_ncer_write(&ncer, job->arena, &input, error));
    return cel_gfx_finish(job, input, error);
}

cel_status cel_gfx_read_cells(cel_gfx_job *job, cel_bytes file, cel_ncer *ncer, cel_error *error) {
    CEL_TRY(cel_ncer_read(file, job->arena, ncer, error));
    return cel_notes_require_whole(ncer->notes, error);
}

static void put_cell(cel_json_writer *json, const cel_ncer_cell *cell, bool has_box) {
    cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
    put_word(json, &cell_word, cell->attributes);
    if (has_box) {
        cel_json_put_int(json, "maxX", cell->box.max_x);
        cel_json_put_int(json, "maxY", cell->box.max_y);
        cel_json_put_int(json, "minX", cell->box.min_x);
        cel_json_put_int(json, "minY", cell->box.min_y);
    }
    cel_json_put_int(json, "oamCount", (int64_t)cell->obj_count);
    cel_json_begin_array(json, "OAM", CEL_JSON_BLOCK);
    for (size_t i = 0; i < cell->obj_count; i++) {
        cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
        put_word(json, &obj_words[0], cell->objs[i].attr0);
        put_word(json, &obj_words[1], cell->objs[i].attr1);
        put_word(json, &obj_words[2], cell->objs[i].attr2);
        cel_json_end(json);
    }
    cel_json_end(json);
    cel_json_end(json);
}

static void put_transfers(cel_json_writer *json, const cel_ncer *ncer) {
    cel_json_put_int(json, "vramTransferMaxSize",
                     cel_ncer_largest_transfer(ncer) +
                         (uint32_t)ncer->quirks.largest_transfer_error);
    cel_json_begin_array(json, "transferData", CEL_JSON_BLOCK);
    for (size_t i = 0; i < ncer->cell_count; i++) {
        cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
        cel_json_put_int(json, "offset", ncer->cells[i].transfer_offset);
        cel_json_put_int(json, "size", ncer->cells[i].transfer_size);
        cel_json_end(json);
    }
    cel_json_end(json);
}

cel_status cel_gfx_ncer_to_json(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    cel_ncer ncer;
    CEL_TRY(cel_gfx_read_cells(job, input, &ncer, error));
    cel_json_writer json = cel_gfx_begin_json(job);
    cel_json_put_bool(&json, "labelEnabled", cel_gfx_has_labels(&ncer.labels, &ncer.quirks.labels));
    cel_json_put_bool(&json, "dontPadKbec", ncer.quirks.unpadded);
    cel_json_put_bool(&json, "extended", ncer.has_boxes);
    cel_json_put_bool(&json, "vramTransferEnabled", ncer.has_transfers);
    cel_json_put_bool(&json, "ucatEnabled", ncer.has_user_values);
    cel_json_put_int(&json, "cellCount", (int64_t)ncer.cell_count);
    cel_json_put_int(&json, "mappingType", ncer.mapping);
    cel_json_begin_array(&json, "cells", CEL_JSON_BLOCK);
    for (size_t i = 0; i < ncer.cell_count; i++)
        put_cell(&json, &ncer.cells[i], ncer.has_boxes);
    cel_json_end(&json);
    cel_gfx_put_labels(&json, &ncer.labels, &ncer.quirks.labels, ncer.mapping == CEL_MAPPING_2D);
    if (ncer.has_transfers)
        put_transfers(&json, &ncer);
    if (ncer.has_user_values)
        cel_json_begin_array(&json, "cellAttributes", CEL_JSON_BLOCK);
    for (size_t i = 0; ncer.has_user_values && i < ncer.cell_count; i++)
        cel_json_put_int(&json, NULL, (int32_t)ncer.cells[i].user_value);
    return cel_gfx_emit_json(job, job->output.text, &json, error);
}
