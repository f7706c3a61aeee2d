/* NCER: a bank of cells, each a picture made of OBJs. See <celkit/nitro.h> for the conventions. */
#ifndef CELKIT_NCER_H
#define CELKIT_NCER_H

#include <celkit/nitro.h>
#include <celkit/obj.h>

CEL_BEGIN_DECLS

/* Fields of a cell's attribute word, for cel_attr_get and cel_attr_set. */
enum {
    CEL_CELL_RADIUS = 0x003F, /* from the origin, in units of 4 pixels */
    CEL_CELL_FLIP_X = 0x0100, /* some OBJ is flipped this way */
    CEL_CELL_FLIP_Y = 0x0200,
    CEL_CELL_FLIP_XY = 0x0400,
    CEL_CELL_HAS_BOX = 0x0800,
};

/* Games disagree on what this box means, so drawing should go by the OBJs. */
typedef struct cel_ncer_box {
    int16_t min_x, min_y, max_x, max_y;
} cel_ncer_box;

typedef struct cel_ncer_cell {
    cel_obj *objs; /* at equal priority, the first is in front */
    size_t obj_count;
    uint16_t attributes;
    cel_ncer_box box;                        /* with has_boxes */
    uint32_t transfer_offset, transfer_size; /* with has_transfers; bytes of NCGR data */
    uint32_t user_value;                     /* with has_user_values */
} cel_ncer_cell;

typedef struct cel_ncer {
    cel_ncer_cell *cells;
    size_t cell_count; /* at most 65535, as is each obj_count */
    cel_mapping mapping;
    bool has_boxes;
    bool has_transfers;   /* the VRAM-transfer (partition) table */
    bool has_user_values; /* UCAT */
    cel_labels labels;
    struct {
        cel_nitro_framing framing;
        cel_label_quirks labels;
        bool unpadded;                  /* OBJs that end the section are not padded to 4 bytes */
        int32_t largest_transfer_error; /* stored minus true */
    } quirks;
    const cel_note *notes;
} cel_ncer;

CEL_API bool cel_ncer_matches(cel_bytes file);
CEL_API cel_status cel_ncer_read(cel_bytes file, cel_arena *arena, cel_ncer *ncer,
                                 cel_error *error);
CEL_API cel_status cel_ncer_write(const cel_ncer *ncer, cel_arena *arena, cel_bytes *file,
                                  cel_error *error);

/*
 * Sets a new or changed cell's `attributes` and `box` from its OBJs, the way most games have them:
 * the box is their union with inclusive maxima, and the radius reaches its farthest corner.
 */
CEL_API void cel_ncer_measure_cell(cel_ncer_cell *cell, bool has_boxes);

/* The video memory that a bank with a transfer table needs. */
static inline uint32_t cel_ncer_largest_transfer(const cel_ncer *ncer) {
    uint32_t largest = 0;
    for (size_t i = 0; i < ncer->cell_count; i++)
        if (ncer->cells[i].transfer_size > largest)
            largest = ncer->cells[i].transfer_size;
    return largest;
}

CEL_END_DECLS

#endif
