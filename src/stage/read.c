/* From a stage's JSON to the runtime's commands. */
#include "base/parse.h"
#include "base/table.h"
#include "base/text.h"
#include "base/writer.h"
#include "stage/stage.h"

#include <celkit/color.h>

#include <math.h>
#include <stdlib.h>

#define ATTRIBUTE_KEYS "hidden|flip_x|flip_y|mosaic|blend|priority|palette"
#define TRANSFORM_KEYS "angle|scale|scale_x|scale_y"
#define SHOWING_KEYS "name|asset|engine|x|y|z|" TRANSFORM_KEYS "|" ATTRIBUTE_KEYS
#define SPAWN_KEYS SHOWING_KEYS "|sequence|speed|cell"
#define PLACE_KEYS SHOWING_KEYS "|width|height|type"

enum {
    MOST_COMMANDS = 100000,
    ROW_VALUES = 6,
};

typedef struct reader {
    cel_stage *stage;
    cel_arena *arena;
    cel_error *error;
    cel_table asset_numbers, actor_numbers;
    cel_stage_step step; /* what the steps of the current entry have in common */
    bool blends;         /* the stage itself makes some sprite translucent */
} reader;

static int coordinate(const cel_json *value) {
    return (int)cel_json_int(value, INT16_MIN, INT16_MAX, 0);
}

static int32_t halfword(const cel_json *value) {
    return (int32_t)cel_json_int(value, 0, UINT16_MAX, 0);
}

static int32_t fixed(double value, double unit) {
    return (int32_t)lround(value * unit);
}

static cel_key key_of(const cel_json *value) {
    return (cel_key){cel_json_text(value, NULL), 0};
}

static unsigned engine_flag(const cel_json *entry) {
    return cel_json_choice(cel_json_find(entry, "engine"), "main|sub", 0) ? CEL_SPRITE_SUB : 0;
}

static cel_status add(reader *r, cel_opcode opcode, int32_t a, int32_t b, int32_t c, int32_t d) {
    cel_stage_step step = r->step;
    step.command = (cel_command){(uint16_t)opcode, step.command.actor, {a, b, c, d}};
    r->blends |= opcode == CEL_OP_WRITE && a == 0 &&
                 cel_attr_get((uint16_t)(b & c), CEL_ATTR0_MODE) == CEL_OBJ_TRANSLUCENT;
    step.position = r->stage->steps.count;
    CEL_PUSH(r->arena, r->stage->steps, step, r->error);
    return CEL_OK;
}

static cel_status add_attributes(reader *r, const cel_json *entry) {
    static const struct {
        const char *key;
        int32_t word, mask, most; /* 0 for a switch */
    } fields[] = {
        {"hidden", 0, CEL_ATTR0_DOUBLE, 0},    {"mosaic", 0, CEL_ATTR0_MOSAIC, 0},
        {"blend", 0, CEL_ATTR0_MODE, 0},       {"flip_x", 1, CEL_ATTR1_FLIP_X, 0},
        {"flip_y", 1, CEL_ATTR1_FLIP_Y, 0},    {"priority", 2, CEL_ATTR2_PRIORITY, 3},
        {"palette", 2, CEL_ATTR2_PALETTE, 15},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(fields); i++) {
        const cel_json *given = cel_json_find(entry, fields[i].key);
        int value = fields[i].most ? (int)cel_json_int(given, 0, fields[i].most, 0)
                                   : cel_json_bool(given, false);
        if (given)
            CEL_TRY(add(r, CEL_OP_WRITE, fields[i].word, fields[i].mask,
                        cel_attr_set(0, (unsigned)fields[i].mask, value), 0));
    }
    return CEL_OK;
}

static cel_status add_transform(reader *r, const cel_json *entry) {
    double angle = cel_json_real(cel_json_find(entry, "angle"), -360000, 360000, 0);
    double scale = cel_json_real(cel_json_find(entry, "scale"), -256, 256, 1);
    double scale_x = cel_json_real(cel_json_find(entry, "scale_x"), -256, 256, scale);
    double scale_y = cel_json_real(cel_json_find(entry, "scale_y"), -256, 256, scale);
    return add(r, CEL_OP_TRANSFORM, fixed(angle / 360, 65536), fixed(scale_x, CEL_ONE),
               fixed(scale_y, CEL_ONE), 0);
}

static cel_status add_play(reader *r, const cel_json *entry) {
    const cel_json *sequence = cel_json_find(entry, "sequence");
    r->step.label = sequence && sequence->type == CEL_JSON_TEXT ? sequence->text : NULL;
    double speed = cel_json_real(cel_json_find(entry, "speed"), 0, 255, 1);
    return add(r, CEL_OP_PLAY, r->step.label ? 0 : halfword(sequence), fixed(speed, 256), 0, 0);
}

static cel_status add_actor(reader *r, const cel_json *entry, const char *name) {
    CEL_NEED(name, r->error);
    uint32_t number = cel_table_get(&r->actor_numbers, name);
    if (number == CEL_TABLE_ABSENT) {
        number = (uint32_t)r->stage->actors.count;
        if (number == CEL_MOST_SLOTS) {
            cel_json_fail(entry, "a stage has room for %d names", CEL_MOST_SLOTS);
            return cel_json_status(entry);
        }
        CEL_TRY(cel_table_set(&r->actor_numbers, name, number, r->arena, r->error));
        CEL_PUSH(r->arena, r->stage->actors, name, r->error);
    }
    r->step.command.actor = (uint16_t)number;
    return CEL_OK;
}

static uint32_t look_up(const cel_table *numbers, const cel_json *value, const char *noun) {
    uint32_t number = cel_table_get(numbers, cel_json_text(value, ""));
    if (number == CEL_TABLE_ABSENT)
        cel_json_fail(value, "there is no %s named \"%s\"", noun, cel_json_text(value, ""));
    return number;
}

static cel_status add_picture(reader *r, const cel_json *entry, size_t asset) {
    static const unsigned types[] = {CEL_PLACE_OBJ, CEL_PLACE_BG, CEL_PLACE_OBJ | CEL_PLACE_BLEND};
    cel_placement placement = {
        .x = coordinate(cel_json_find(entry, "x")),
        .y = coordinate(cel_json_find(entry, "y")),
        .type = types[cel_json_choice(cel_json_find(entry, "type"), "obj|bg|blend", 0)],
        .flags = engine_flag(entry),
    };
    placement.width = (int)cel_json_int(cel_json_need(entry, "width"), 1, CEL_MOST_PLACED_SIDE, 1);
    placement.height =
        (int)cel_json_int(cel_json_need(entry, "height"), 1, CEL_MOST_PLACED_SIDE, 1);
    r->blends |= placement.type & CEL_PLACE_BLEND;
    CEL_PUSH(r->arena, r->stage->pictures, ((cel_stage_picture){asset, placement}), r->error);
    return add(r, CEL_OP_PLACE, (int32_t)r->stage->pictures.count - 1, 0, 0, 0);
}

/* A spawn or a place, and all that the entry sets with it. */
static cel_status add_showing(reader *r, const cel_json *entry, bool places) {
    const cel_json *asset_name = cel_json_need(entry, "asset"),
                   *name = cel_json_find(entry, "name");
    uint32_t asset = look_up(&r->asset_numbers, asset_name, "asset");
    CEL_TRY(cel_json_status(entry));
    CEL_TRY(
        add_actor(r, entry,
                  name ? cel_json_text(name, "")
                       : cel_format(r->arena, "%s#%zu", asset_name->text, r->stage->actors.count)));
    if (places) {
        CEL_TRY(add_picture(r, entry, asset));
    } else {
        if (!r->stage->assets.items[asset].cells.path)
            cel_json_fail(asset_name, "the asset has no cells; place it with a width and a height");
        int x = coordinate(cel_json_find(entry, "x")), y = coordinate(cel_json_find(entry, "y"));
        CEL_TRY(add(r, CEL_OP_SPAWN, (int32_t)asset, x, y, (int32_t)engine_flag(entry)));
    }
    CEL_TRY(add(r, CEL_OP_ORDER, coordinate(cel_json_find(entry, "z")), 0, 0, 0));
    CEL_TRY(add_transform(r, entry));
    CEL_TRY(add_attributes(r, entry));
    const cel_json *cell = cel_json_find(entry, "cell");
    bool plays = cel_json_find(entry, "sequence") || cel_json_find(entry, "speed");
    if (plays)
        cel_json_fail(cell, "a sprite shows a cell or plays a sequence, not both");
    if (cell)
        return add(r, CEL_OP_CELL, halfword(cell), 0, 0, 0);
    return plays ? add_play(r, entry) : CEL_OK;
}

static cel_status add_write(reader *r, const cel_json *entry) {
    size_t earlier = r->stage->steps.count;
    CEL_TRY(add_attributes(r, entry));
    if (!cel_json_find(entry, "word") && !cel_json_find(entry, "mask") &&
        !cel_json_find(entry, "value")) {
        if (r->stage->steps.count == earlier)
            cel_json_fail(entry, "there is nothing to write; add a key such as \"hidden\"");
        return CEL_OK;
    }
    int32_t word = (int32_t)cel_json_int(cel_json_need(entry, "word"), 0, 2, 0);
    int32_t mask = halfword(cel_json_need(entry, "mask"));
    return add(r, CEL_OP_WRITE, word, mask, halfword(cel_json_need(entry, "value")), 0);
}

static cel_status add_change(reader *r, const cel_json *entry, cel_opcode opcode) {
    if (opcode != CEL_OP_COMPACT)
        r->step.command.actor =
            (uint16_t)look_up(&r->actor_numbers, cel_json_need(entry, "name"), "placement");
    r->step.duration =
        (unsigned)cel_json_int(cel_json_find(entry, "over"), 0, CEL_STAGE_MOST_FRAMES, 0);
    switch (opcode) {
    case CEL_OP_MOVE: {
        int x = coordinate(cel_json_need(entry, "x"));
        return add(r, opcode, x, coordinate(cel_json_need(entry, "y")), 0, 0);
    }
    case CEL_OP_ORDER:
        return add(r, opcode, coordinate(cel_json_need(entry, "z")), 0, 0, 0);
    case CEL_OP_TRANSFORM:
        return add_transform(r, entry);
    case CEL_OP_PLAY:
        cel_json_need(entry, "sequence");
        return add_play(r, entry);
    case CEL_OP_CELL:
        return add(r, opcode, halfword(cel_json_need(entry, "cell")), 0, 0, 0);
    case CEL_OP_WRITE:
        return add_write(r, entry);
    default:
        return add(r, opcode, 0, 0, 0, 0);
    }
}

/* Those that show a sprite are read first, so that the others may name it from anywhere. */
static cel_status read_commands(reader *r, const cel_json *list, bool showing) {
    static const char *const keys[CEL_OP_COUNT] = {
        [CEL_OP_SPAWN] = "at|do|" SPAWN_KEYS,
        [CEL_OP_PLACE] = "at|do|" PLACE_KEYS,
        [CEL_OP_REMOVE] = "at|do|name",
        [CEL_OP_MOVE] = "at|do|name|x|y|over",
        [CEL_OP_ORDER] = "at|do|name|z",
        [CEL_OP_TRANSFORM] = "at|do|name|over|" TRANSFORM_KEYS,
        [CEL_OP_PLAY] = "at|do|name|sequence|speed",
        [CEL_OP_CELL] = "at|do|name|cell",
        [CEL_OP_WRITE] = "at|do|name|word|mask|value|" ATTRIBUTE_KEYS,
        [CEL_OP_COMPACT] = "at|do",
    };
    for (size_t i = 0, count = cel_json_array(list, 0, MOST_COMMANDS); i < count; i++) {
        const cel_json *entry = cel_json_object(&list->items[i], NULL);
        cel_opcode opcode = (cel_opcode)cel_json_choice(
            cel_json_need(entry, "do"),
            "spawn|place|remove|move|order|transform|play|cell|write|compact", 0);
        if (showing != (opcode <= CEL_OP_PLACE))
            continue;
        cel_json_object(entry, keys[opcode]);
        r->step = (cel_stage_step){.place = entry};
        r->step.frame =
            (unsigned)cel_json_int(cel_json_need(entry, "at"), 0, r->stage->frame_count - 1, 0);
        CEL_TRY(cel_json_status(list));
        CEL_TRY(showing ? add_showing(r, entry, opcode == CEL_OP_PLACE)
                        : add_change(r, entry, opcode));
    }
    return CEL_OK;
}

static cel_status read_placements(reader *r, const cel_json *list) {
    for (size_t i = 0, count = cel_json_array(list, 0, CEL_MOST_SLOTS); i < count; i++) {
        const cel_json *entry = cel_json_object(&list->items[i], NULL);
        bool places = cel_json_find(entry, "width") || cel_json_find(entry, "height");
        cel_json_object(entry, places ? PLACE_KEYS : SPAWN_KEYS);
        CEL_TRY(cel_json_status(list));
        r->step = (cel_stage_step){.place = entry};
        size_t named = r->stage->actors.count;
        CEL_TRY(add_showing(r, entry, places));
        if (r->stage->actors.count == named)
            cel_json_fail(entry, "another placement is named \"%s\" too",
                          r->stage->actors.items[r->step.command.actor]);
    }
    return CEL_OK;
}

static cel_status read_table(reader *r, const cel_json *entry) {
    cel_json_object(entry, "name|archive|engine|rows");
    const char *name = cel_json_text(cel_json_need(entry, "name"), "");
    cel_stage_table table = {.first_actor = r->stage->actors.count};
    table.table.archive = cel_json_text(cel_json_need(entry, "archive"), NULL);
    table.table.flags = engine_flag(entry);
    const cel_json *rows = cel_json_need(entry, "rows");
    cel_writer bytes = cel_writer_in(r->arena);
    for (size_t i = 0, count = cel_json_array(rows, 0, CEL_MOST_SLOTS); i < count; i++) {
        const cel_json *row = &rows->items[i];
        uint16_t values[ROW_VALUES] = {};
        for (size_t n = 0, given = cel_json_array(row, ROW_VALUES, ROW_VALUES); n < given; n++) {
            values[n] = (uint16_t)(n < 4 ? halfword(&row->items[n]) : coordinate(&row->items[n]));
            cel_put_u16(&bytes, values[n]);
        }
        const char *archive = table.table.archive;
        cel_art_keys keys = {.tiles = {archive, values[0]},
                             .palette = {archive, values[1]},
                             .cells = {archive, values[2]},
                             .animation = {values[3] ? archive : NULL, values[3]}};
        CEL_PUSH(r->arena, r->stage->rows, keys, r->error);
        CEL_TRY(add_actor(r, row, cel_format(r->arena, "%s[%zu]", name, i)));
        if (r->step.command.actor != table.first_actor + i)
            cel_json_fail(entry, "another table is named \"%s\" too", name);
    }
    CEL_TRY(cel_writer_finish(&bytes, &table.table.rows, r->error));
    CEL_PUSH(r->arena, r->stage->tables, table, r->error);
    return CEL_OK;
}

static cel_status read_assets(reader *r, const cel_json *assets) {
    for (uint32_t i = 0; cel_json_object(assets, NULL) && i < assets->count; i++) {
        const cel_json *entry =
            cel_json_object(&assets->items[i],
                            "cells|tiles|palette|animation|multicells|multicell_animation|stream");
        cel_art_keys keys = {.tiles = key_of(cel_json_need(entry, "tiles"))};
        keys.palette = key_of(cel_json_need(entry, "palette"));
        /* Each of these needs the one that follows. */
        keys.multicell_animation = key_of(cel_json_find(entry, "multicell_animation"));
        keys.multicells = key_of(
            (keys.multicell_animation.path ? cel_json_need : cel_json_find)(entry, "multicells"));
        keys.animation =
            key_of((keys.multicells.path ? cel_json_need : cel_json_find)(entry, "animation"));
        keys.cells = key_of((keys.animation.path ? cel_json_need : cel_json_find)(entry, "cells"));
        keys.stream = cel_json_bool_at(entry, "stream");
        CEL_TRY(cel_table_set(&r->asset_numbers, assets->items[i].key, i, r->arena, r->error));
        CEL_PUSH(r->arena, r->stage->assets, keys, r->error);
    }
    return CEL_OK;
}

static int read_color(const cel_json *value) {
    const char *text = cel_json_text(value, NULL);
    if (!text)
        return -1;
    cel_rgba color;
    if (text[0] != '#' || !cel_parse_color(text + 1, &color)) {
        cel_json_fail(value, "expected a colour such as \"#3060C0\"");
        return -1;
    }
    return cel_color_narrow(color);
}

static cel_stage_engine read_engine(const cel_json *value, bool blends) {
    const cel_json *entry = cel_json_object(value, "backdrop|background|opacity|mosaic");
    const cel_json *files =
        cel_json_object(cel_json_find(entry, "background"), "screen|tiles|palette");
    cel_stage_engine engine = {.backdrop = read_color(cel_json_find(entry, "backdrop"))};
    engine.background.screen = key_of(cel_json_need(files, "screen"));
    engine.background.tiles = key_of(cel_json_need(files, "tiles"));
    engine.background.palette = key_of(cel_json_need(files, "palette"));
    /* OBJs that only their file calls translucent look as they do in exports. */
    int64_t opacity = cel_json_int(cel_json_find(entry, "opacity"), 0, 16, blends ? 8 : 16);
    engine.blend = (uint16_t)(opacity | (16 - opacity) << 8);
    engine.mosaic =
        (uint16_t)((cel_json_int(cel_json_find(entry, "mosaic"), 1, 16, 1) - 1) * 0x1100);
    return engine;
}

static cel_runtime_options read_options(const cel_json *value) {
    const cel_json *entry = cel_json_object(value, "tile_step|budget|drop_excess");
    const cel_json *step = cel_json_find(entry, "tile_step");
    cel_runtime_options options = {.tile_step = (unsigned)cel_json_int(step, 32, 256, 128)};
    if (options.tile_step & (options.tile_step - 1))
        cel_json_fail(step, "expected 32, 64, 128 or 256");
    options.budget = (uint32_t)cel_json_int(cel_json_find(entry, "budget"), 4096, 110000, 0);
    options.drop_excess = cel_json_bool_at(entry, "drop_excess");
    return options;
}

/* Entries of one array lie in order, and all placements are added before any command. */
static int compare_steps(const void *left, const void *right) {
    const cel_stage_step *a = left, *b = right;
    if (a->frame != b->frame)
        return CEL_COMPARE(a->frame, b->frame);
    if (a->place->parent == b->place->parent && a->place != b->place)
        return CEL_COMPARE(a->place, b->place);
    return CEL_COMPARE(a->position, b->position);
}

cel_status cel_stage_read(cel_bytes text, cel_arena *arena, cel_stage *stage, cel_error *error) {
    const cel_json *root;
    CEL_TRY(cel_json_load(text, arena, &root, error));
    cel_json_format(root, 1);
    cel_json_object(root, "format|frames|runtime|main|sub|assets|tables|placements|commands");
    *stage = (cel_stage){.options = read_options(cel_json_find(root, "runtime"))};
    stage->frame_count =
        (unsigned)cel_json_int(cel_json_need(root, "frames"), 1, CEL_STAGE_MOST_FRAMES, 1);

    reader r = {.stage = stage, .arena = arena, .error = error};
    CEL_TRY(read_assets(&r, cel_json_find(root, "assets")));
    const cel_json *tables = cel_json_find(root, "tables");
    for (size_t i = 0, count = cel_json_array(tables, 0, CEL_MOST_SLOTS); i < count; i++)
        CEL_TRY(read_table(&r, &tables->items[i]));
    CEL_TRY(read_placements(&r, cel_json_find(root, "placements")));
    CEL_TRY(read_commands(&r, cel_json_find(root, "commands"), true));
    CEL_TRY(read_commands(&r, cel_json_find(root, "commands"), false));
    stage->engines[CEL_ENGINE_MAIN] = read_engine(cel_json_find(root, "main"), r.blends);
    stage->engines[CEL_ENGINE_SUB] = read_engine(cel_json_find(root, "sub"), r.blends);
    if (stage->steps.count)
        qsort(stage->steps.items, stage->steps.count, sizeof(cel_stage_step), compare_steps);
    return cel_json_status(root);
}
