/* The three attribute words of a hardware sprite, as OAM and NCER files hold them. */
#ifndef CELKIT_OBJ_H
#define CELKIT_OBJ_H

#include <celkit/base.h>

typedef struct cel_obj {
    uint16_t attr0, attr1, attr2;
} cel_obj;

enum {
    CEL_ATTR0_Y = 0x00FF,
    CEL_ATTR0_AFFINE = 0x0100,
    CEL_ATTR0_DOUBLE = 0x0200, /* hides an OBJ that is not affine */
    CEL_ATTR0_MODE = 0x0C00,
    CEL_ATTR0_MOSAIC = 0x1000,
    CEL_ATTR0_8BPP = 0x2000,
    CEL_ATTR0_SHAPE = 0xC000,
    CEL_ATTR1_X = 0x01FF,
    CEL_ATTR1_MATRIX = 0x3E00, /* affine only; shares its bits with the flips */
    CEL_ATTR1_FLIP_X = 0x1000,
    CEL_ATTR1_FLIP_Y = 0x2000,
    CEL_ATTR1_SIZE = 0xC000,
    CEL_ATTR2_TILE = 0x03FF,
    CEL_ATTR2_PRIORITY = 0x0C00,
    CEL_ATTR2_PALETTE = 0xF000,
};

typedef enum cel_obj_mode {
    CEL_OBJ_NORMAL,
    CEL_OBJ_TRANSLUCENT,
    CEL_OBJ_WINDOW,
    CEL_OBJ_BITMAP,
} cel_obj_mode;

/* How tile numbers become addresses. The values are those that an NCER stores. */
typedef enum cel_mapping {
    CEL_MAPPING_1D_32,
    CEL_MAPPING_1D_64,
    CEL_MAPPING_1D_128,
    CEL_MAPPING_1D_256,
    CEL_MAPPING_2D,
} cel_mapping;

/* Bytes from one tile number to the next. */
static inline uint32_t cel_mapping_step(cel_mapping mapping) {
    return mapping == CEL_MAPPING_2D ? 32u : 32u << mapping;
}

/* The field of `word` that `mask`, one of CEL_ATTR*, selects. */
static inline unsigned cel_attr_get(uint16_t word, unsigned mask) {
    return (word & mask) / (mask & (0u - mask));
}

/* `word` with that field replaced. Negative coordinates wrap as the hardware expects. */
static inline uint16_t cel_attr_set(uint16_t word, unsigned mask, int value) {
    return (uint16_t)((word & ~mask) | (((unsigned)value * (mask & (0u - mask))) & mask));
}

/* -256 to 255. */
static inline int cel_obj_x(cel_obj obj) {
    return ((obj.attr1 & CEL_ATTR1_X) ^ 0x100) - 0x100;
}

/* -128 to 127, as a cell reads it. */
static inline int cel_obj_y(cel_obj obj) {
    return ((obj.attr0 & CEL_ATTR0_Y) ^ 0x80) - 0x80;
}

static inline int cel_obj_width(cel_obj obj) {
    static const uint8_t widths[16] = {8, 16, 32, 64, 16, 32, 32, 64, 8, 8, 16, 32, 8, 8, 8, 8};
    return widths[(obj.attr0 >> 14) * 4 + (obj.attr1 >> 14)];
}

static inline int cel_obj_height(cel_obj obj) {
    static const uint8_t heights[16] = {8, 16, 32, 64, 8, 8, 16, 32, 16, 32, 32, 64, 8, 8, 8, 8};
    return heights[(obj.attr0 >> 14) * 4 + (obj.attr1 >> 14)];
}

/* Sets shape and size. False when the hardware has no OBJ of that size. */
static inline bool cel_obj_set_size(cel_obj *obj, int width, int height) {
    for (int code = 0; code < 12; code++) {
        cel_obj sized = *obj;
        sized.attr0 = cel_attr_set(obj->attr0, CEL_ATTR0_SHAPE, code / 4);
        sized.attr1 = cel_attr_set(obj->attr1, CEL_ATTR1_SIZE, code % 4);
        if (cel_obj_width(sized) == width && cel_obj_height(sized) == height) {
            *obj = sized;
            return true;
        }
    }
    return false;
}

static inline bool cel_obj_is_affine(cel_obj obj) {
    return (obj.attr0 & CEL_ATTR0_AFFINE) != 0;
}

static inline bool cel_obj_is_doubled(cel_obj obj) {
    return cel_obj_is_affine(obj) && (obj.attr0 & CEL_ATTR0_DOUBLE) != 0;
}

static inline bool cel_obj_is_hidden(cel_obj obj) {
    return !cel_obj_is_affine(obj) && (obj.attr0 & CEL_ATTR0_DOUBLE) != 0;
}

static inline bool cel_obj_flips_x(cel_obj obj) {
    return !cel_obj_is_affine(obj) && (obj.attr1 & CEL_ATTR1_FLIP_X) != 0;
}

static inline bool cel_obj_flips_y(cel_obj obj) {
    return !cel_obj_is_affine(obj) && (obj.attr1 & CEL_ATTR1_FLIP_Y) != 0;
}

static inline cel_obj_mode cel_obj_mode_of(cel_obj obj) {
    return (cel_obj_mode)cel_attr_get(obj.attr0, CEL_ATTR0_MODE);
}

/* Bits per pixel: 4 or 8. */
static inline unsigned cel_obj_depth(cel_obj obj) {
    return obj.attr0 & CEL_ATTR0_8BPP ? 8 : 4;
}

static inline unsigned cel_obj_tile(cel_obj obj) {
    return cel_attr_get(obj.attr2, CEL_ATTR2_TILE);
}

static inline unsigned cel_obj_priority(cel_obj obj) {
    return cel_attr_get(obj.attr2, CEL_ATTR2_PRIORITY);
}

static inline unsigned cel_obj_palette(cel_obj obj) {
    return cel_attr_get(obj.attr2, CEL_ATTR2_PALETTE);
}

#endif
