#ifndef CEL_RUNTIME_ART_H
#define CEL_RUNTIME_ART_H

#include "runtime/runtime.h"

enum {
    CEL_LARGEST_TILE = 64
};

/* The tile at texel (u, v), in the hardware's form. Texels that `data` lacks are transparent. */
void cel_read_tile(cel_bytes data, const cel_texel_layout *layout, unsigned u, unsigned v,
                   uint8_t *tile);

static inline unsigned cel_piece_size(const cel_art_obj *piece) {
    return (unsigned)piece->width * piece->height * cel_obj_depth(piece->obj) / 8;
}

static inline unsigned cel_obj_row(cel_obj obj) {
    return (obj.attr0 & CEL_ATTR0_8BPP ? CEL_EXTENDED_ROW : 0) + cel_obj_palette(obj);
}

/* The units of tile memory that `size` bytes take. */
static inline size_t cel_units(const cel_runtime *runtime, size_t size) {
    return (size + runtime->options.tile_step - 1) >> runtime->unit_shift;
}

#endif
