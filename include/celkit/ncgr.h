/* NCGR and NCBR: pixels. See <celkit/nitro.h> for the conventions. */
#ifndef CELKIT_NCGR_H
#define CELKIT_NCGR_H

#include <celkit/nitro.h>
#include <celkit/obj.h>

CEL_BEGIN_DECLS

/* The order in which a scrambled file's 16-bit words meet the key stream. No flag tells. */
typedef enum cel_scramble {
    CEL_SCRAMBLE_NONE,
    CEL_SCRAMBLE_FORWARD,
    CEL_SCRAMBLE_BACKWARD,
} cel_scramble;

#define CEL_SCRAMBLE_CHOICES "none|forward|backward"

typedef struct cel_ncgr {
    cel_bytes data; /* unscrambled; at 4 bits the low nibble is the left pixel */
    unsigned depth; /* bits per pixel: 4 or 8; 0 is written as 4 */
    /* In tiles; 0 when the file gives no shape. Their product need not match `data`. */
    uint16_t width, height;
    uint32_t mapping_word; /* see cel_ncgr_mapping; 0 for 2D mapping and backgrounds */
    bool linear;           /* NCBR: rows of pixels instead of 8x8 tiles */
    bool for_transfer;     /* goes with an NCER that has a transfer table */
    cel_scramble scramble;
    /*
     * The generator's state at the first word visited. Games take it from that word, which works
     * only while the word's pixels are all 0.
     */
    uint32_t key;
    bool has_position; /* CPOS */
    struct {
        uint16_t x, y, width, height; /* in tiles */
    } position;
    struct {
        cel_nitro_framing framing;
        bool zero_shape;           /* a width or height of 0 is stored as 0, not as 0xFFFF */
        uint16_t depth_high;       /* the upper half of the depth word */
        uint32_t layout_bits;      /* the layout word apart from `linear` and `for_transfer` */
        int32_t data_length_error; /* stored minus true */
    } quirks;
    const cel_note *notes;
} cel_ncgr;

CEL_API bool cel_ncgr_matches(cel_bytes file);

/* Detects scrambling and undoes it. */
CEL_API cel_status cel_ncgr_read(cel_bytes file, cel_arena *arena, cel_ncgr *ncgr,
                                 cel_error *error);

/* Takes the caller's word for the scrambling. CEL_SCRAMBLE_NONE never copies the pixels. */
CEL_API cel_status cel_ncgr_read_as(cel_bytes file, cel_scramble scramble, cel_arena *arena,
                                    cel_ncgr *ncgr, cel_error *error);

CEL_API cel_status cel_ncgr_write(const cel_ncgr *ncgr, cel_arena *arena, cel_bytes *file,
                                  cel_error *error);

/* The generator's state `words` words after `key`, or before it when `words` is negative. */
CEL_API uint32_t cel_scramble_advance(uint32_t key, int64_t words);

static inline cel_mapping cel_ncgr_mapping(const cel_ncgr *ncgr) {
    return ncgr->mapping_word ? (cel_mapping)(ncgr->mapping_word >> 20 & 3) : CEL_MAPPING_2D;
}

static inline uint32_t cel_ncgr_mapping_word(cel_mapping mapping) {
    return mapping == CEL_MAPPING_2D ? 0 : (uint32_t)mapping << 20 | 0x10;
}

static inline size_t cel_ncgr_tile_count(const cel_ncgr *ncgr) {
    return ncgr->data.size / (ncgr->depth == 8 ? 64 : 32);
}

CEL_END_DECLS

#endif
