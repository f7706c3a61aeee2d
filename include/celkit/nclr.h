/* NCLR: palettes. See <celkit/nitro.h> for the conventions. */
#ifndef CELKIT_NCLR_H
#define CELKIT_NCLR_H

#include <celkit/nitro.h>

CEL_BEGIN_DECLS

/* What the hardware can address: 16 extended palettes. */
#define CEL_NCLR_MOST_COLORS 4096

typedef struct cel_nclr {
    uint16_t *colors; /* in stored order, bit 15 included; see <celkit/color.h> */
    size_t color_count;
    /* 4: slots of 16 colours; 8: of 256; 0 is written as 4. Draw by the tiles' depth, not this. */
    unsigned depth;
    bool extended;
    bool has_slots;  /* PCMP */
    uint16_t *slots; /* stored palette i goes into slot slots[i] */
    size_t slot_count;
    struct {
        cel_nitro_framing framing;
        bool early_tag;            /* RPCN in place of RLCN */
        uint16_t depth_high;       /* the upper half of the depth word, often 0x000A */
        uint32_t length_from;      /* unless 0, the byte count is this minus the true one */
        int32_t data_length_error; /* then added to the byte count */
    } quirks;
    const cel_note *notes;
} cel_nclr;

CEL_API bool cel_nclr_matches(cel_bytes file);
CEL_API cel_status cel_nclr_read(cel_bytes file, cel_arena *arena, cel_nclr *nclr,
                                 cel_error *error);
CEL_API cel_status cel_nclr_write(const cel_nclr *nclr, cel_arena *arena, cel_bytes *file,
                                  cel_error *error);

/*
 * Lays the colours out as palette memory holds them, with PCMP applied and black in the gaps.
 * Returns one past the last colour that the file gives; the rest of `colors` is black too.
 */
CEL_API size_t cel_nclr_resolve(const cel_nclr *nclr, uint16_t colors[CEL_NCLR_MOST_COLORS]);

/* The position in `nclr->colors` of a resolved colour, or -1 when the file does not give it. */
CEL_API int cel_nclr_stored_index(const cel_nclr *nclr, size_t resolved_index);

CEL_END_DECLS

#endif
