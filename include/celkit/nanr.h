/* NANR and NMAR: animations of cells and of multi-cells. See <celkit/nitro.h> for the conventions.
 */
#ifndef CELKIT_NANR_H
#define CELKIT_NANR_H

#include <celkit/nitro.h>

CEL_BEGIN_DECLS

#define CEL_NANR_UNIT_SCALE 4096

/* Playing begins at the loop start. */
typedef enum cel_nanr_mode {
    CEL_NANR_ONCE = 1,
    CEL_NANR_LOOP,
    CEL_NANR_PING_PONG_ONCE,
    CEL_NANR_PING_PONG_LOOP,
} cel_nanr_mode;

/* What a sequence stores for each frame beside the index. */
typedef enum cel_nanr_element {
    CEL_NANR_INDEX,
    CEL_NANR_TRANSFORM, /* angle, scale and position */
    CEL_NANR_POSITION,
} cel_nanr_element;

/* The reader fills every field, whatever the element. Scale, then rotate, then move. */
typedef struct cel_nanr_frame {
    uint16_t index;    /* a cell, or in an NMAR a multi-cell */
    uint16_t duration; /* in 1/60 s; 0 is never shown */
    uint16_t angle;    /* clockwise; 65536 is a full turn */
    int16_t x, y;
    int32_t scale_x, scale_y; /* CEL_NANR_UNIT_SCALE is 1 */
    uint32_t user_value;      /* with has_user_values */
    /*
     * A quirk: frames with equal elements share one stored copy only if this is equal too. The
     * reader gives the element's offset.
     */
    uint32_t copy;
} cel_nanr_frame;

typedef struct cel_nanr_sequence {
    cel_nanr_frame *frames;
    size_t frame_count;       /* may be 0 */
    unsigned loop_start;      /* below frame_count, or 0 */
    cel_nanr_mode mode;       /* 0 is written as CEL_NANR_LOOP */
    cel_nanr_element element; /* the writer widens it when a frame would not fit */
    uint32_t user_value;      /* with has_user_values */
    bool other_target;        /* a quirk: marked as multi-cells in an NANR, or cells in an NMAR */
} cel_nanr_sequence;

typedef struct cel_nanr {
    cel_nanr_sequence *sequences;
    size_t sequence_count; /* at most 65535, as are the frames of all sequences together */
    bool multicell;        /* NMAR */
    bool has_user_values;  /* UAAT */
    cel_labels labels;     /* normally one for each sequence */
    struct {
        cel_nitro_framing framing;
        cel_label_quirks labels;
        bool zero_filler; /* gaps between elements hold 0, not 0xCC */
    } quirks;
    const cel_note *notes;
} cel_nanr;

/* All three calls take both formats. */
CEL_API bool cel_nanr_matches(cel_bytes file);
CEL_API cel_status cel_nanr_read(cel_bytes file, cel_arena *arena, cel_nanr *nanr,
                                 cel_error *error);
CEL_API cel_status cel_nanr_write(const cel_nanr *nanr, cel_arena *arena, cel_bytes *file,
                                  cel_error *error);

/* True for an NMAR only. */
CEL_API bool cel_nmar_matches(cel_bytes file);

CEL_END_DECLS

#endif
