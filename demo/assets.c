/* The demo's sprites and screens, stored in as many of the ways that games use as will fit. */
#include "demo.h"

#define COUNT(type, ...) (sizeof((type[]){__VA_ARGS__}) / sizeof(type))
#define LIST(type, ...) (type[]){__VA_ARGS__}, COUNT(type, __VA_ARGS__)
#define NAMES(...) .labels = {LIST(const char *, __VA_ARGS__)}
#define SEQUENCES(...) LIST(cel_nanr_sequence, __VA_ARGS__)
#define PLAY(how, ...) {LIST(cel_nanr_frame, __VA_ARGS__), .mode = CEL_NANR_##how}

/* Degrees are clockwise, and sizes are in percent. */
#define ANGLE(degrees) (uint16_t)(65536 * (degrees) / 360)
#define SCALE(percent) (CEL_NANR_UNIT_SCALE * (percent) / 100)
#define POSE(cell, ticks, down, degrees, wide, tall)                                               \
    {cell, ticks, ANGLE(degrees), 0, down, SCALE(wide), SCALE(tall), .copy = 0}
#define MOVED(cell, ticks, down) POSE(cell, ticks, down, 0, 100, 100)
#define SHOW(cell, ticks) MOVED(cell, ticks, 0)

/* A joint that eases from one angle to another and back, in 48 ticks. */
#define TURNED(cell, from, to, percent)                                                            \
    POSE(cell, 4, 0, (from) + ((to) - (from)) * (percent) / 100, 100, 100)
#define SWING(cell, from, to)                                                                      \
    PLAY(PING_PONG_LOOP, TURNED(cell, from, to, 0), TURNED(cell, from, to, 13),                    \
         TURNED(cell, from, to, 37), TURNED(cell, from, to, 63), TURNED(cell, from, to, 87),       \
         TURNED(cell, from, to, 100))

static const cel_nanr walker = {
    SEQUENCES(PLAY(LOOP, SHOW(0, 30), SHOW(1, 30)),
              PLAY(LOOP, SHOW(2, 8), SHOW(3, 8), SHOW(4, 8), SHOW(5, 8)),
              PLAY(PING_PONG_LOOP, SHOW(1, 8), MOVED(2, 3, -5), MOVED(2, 3, -9), MOVED(2, 4, -11))),
    NAMES("idle", "walk", "jump"),
};

static const cel_nanr slime = {
    SEQUENCES(PLAY(LOOP, SHOW(0, 24), SHOW(1, 12), SHOW(0, 24), SHOW(3, 12)),
              PLAY(PING_PONG_LOOP, SHOW(1, 8), MOVED(2, 3, -3), MOVED(2, 3, -8), MOVED(0, 5, -12)),
              PLAY(ONCE, SHOW(0, 20), POSE(3, 4, 0, 0, 110, 85), POSE(3, 4, 0, 0, 125, 65),
                   POSE(3, 20, 0, 0, 140, 50))),
    NAMES("idle", "hop", "squash"),
};

static const cel_nanr items = {
    SEQUENCES(
        PLAY(LOOP, SHOW(0, 10), SHOW(1, 6), SHOW(2, 6), SHOW(3, 6)),
        PLAY(PING_PONG_LOOP, SHOW(4, 10), MOVED(4, 6, -1), MOVED(4, 10, -2)),
        PLAY(LOOP, SHOW(5, 36), POSE(5, 6, 1, 0, 125, 125), SHOW(5, 6), POSE(5, 6, 1, 0, 125, 125)),
        SWING(6, -12, 12), PLAY(ONCE, SHOW(7, 1))),
    NAMES("coin", "gem", "heart", "potion", "key"),
};

static const cel_nanr menu = {
    SEQUENCES(PLAY(LOOP, SHOW(0, 30), MOVED(0, 30, -1)), PLAY(ONCE, SHOW(1, 1)),
              PLAY(ONCE, SHOW(2, 1))),
    NAMES("start", "options", "quit"),
};

/* Three heads, the body, two wings, the tail, two legs and an arm, each with its joint. */
static const int dragon_joints[][2] = {{19, 21}, {19, 21}, {19, 21}, {16, 18}, {4, 28},
                                       {4, 28},  {6, 22},  {17, 15}, {17, 15}, {16, 16}};

static const cel_nanr dragon_parts = {
    SEQUENCES(PLAY(LOOP, SHOW(0, 20), MOVED(0, 24, 1), SHOW(0, 40), SHOW(1, 12)), SWING(2, 6, 22),
              SWING(9, 10, -20), SWING(7, -18, -2), SWING(4, -12, 50), PLAY(LOOP, SHOW(3, 48)),
              SWING(6, 34, 6), SWING(8, -6, -22), SWING(5, -36, 24)),
    NAMES("head", "head_roaring", "arm", "leg", "wing", "body", "tail", "far_leg", "far_wing"),
};

#define NODE(part, right, down) {part, right, down, CEL_NMCR_CONTINUE, .player = (part)}
#define DRAGON(head)                                                                               \
    {LIST(cel_nmcr_node, NODE(head, -4, -11), NODE(2, -7, 0), NODE(3, 5, 7), NODE(4, 5, -3),       \
          NODE(5, 0, 0), NODE(6, 8, 6), NODE(7, -6, 8), NODE(8, 0, -5)),                           \
     0}

static const cel_nmcr dragon_figures = {LIST(cel_nmcr_cell, DRAGON(0), DRAGON(1)), .labels = {}};

static const cel_nanr dragon_moves = {
    SEQUENCES(PLAY(PING_PONG_LOOP, MOVED(0, 8, 2), MOVED(0, 4, 1), SHOW(0, 4), MOVED(0, 8, -1)),
              PLAY(LOOP, SHOW(0, 24), MOVED(1, 48, -1), SHOW(0, 24))),
    .multicell = true,
    NAMES("fly", "roar"),
};

const demo_asset demo_assets[] = {
    {"hero", "sprites", CEL_METHOD_NONE, 32, 32, 16, 16, .animation = &walker},
    {"knight", "sprites/party.narc", CEL_METHOD_NONE, 32, 32, 32, 32, CEL_MAPPING_1D_64,
     .streamed = true, .animation = &walker},
    {"fox", "sprites/party.narc", CEL_METHOD_NONE, 32, 32, 32, 32, CEL_MAPPING_1D_64,
     .streamed = true, .borrows_cells = true, .animation = &walker},
    {"slime", "sprites/monsters.narc", CEL_METHOD_LZ10, 32, 32, 32, 32, .animation = &slime},
    {"dragon", "sprites/monsters.narc", CEL_METHOD_LZ10, 32, 32, 32, 32, .origins = dragon_joints,
     .animation = &dragon_parts, .multicells = &dragon_figures,
     .multicell_animation = &dragon_moves},
    {"items", "ui", CEL_METHOD_NONE, 16, 16, 16, 16, .animation = &items},
    {"menu", "ui", CEL_METHOD_LZ11, 64, 16, 16, 16, .animation = &menu},
    {"meadow", "screens", .packing = CEL_METHOD_NONE},
    {"title", "screens/title.narc", .packing = CEL_METHOD_LZ10},
};

const size_t demo_asset_count = CEL_COUNT_OF(demo_assets);
