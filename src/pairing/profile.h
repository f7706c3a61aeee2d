/* The few facts about a member's content that pairing goes by. Files are not kept in memory. */
#ifndef CEL_PAIRING_PROFILE_H
#define CEL_PAIRING_PROFILE_H

#include "pairing/sample.h"

#include <celkit/source.h>

typedef struct cel_profile {
    bool readable;
    bool transfer; /* cells: has a transfer table; tiles: is meant for one */
    bool extended; /* screens and palettes: has several palettes of 256 */
    bool narrow;   /* tiles: a sheet whose rows are not those of 2D mapping */
    uint8_t depth;
    uint16_t rows; /* a bit for each palette row that is used, or that a palette gives */
    cel_mapping mapping;
    uint32_t bytes;         /* tile data that is held, or that cells and screens reach */
    uint32_t inked_bytes;   /* tiles: up to the last one that is not blank */
    uint32_t count;         /* cells, sequences, multi-cells or colours */
    uint32_t needs;         /* one past the highest cell, sequence or multi-cell that it names */
    uint64_t labels;        /* a hash; 0 without labels */
    const uint16_t *colors; /* as palette memory holds them; CEL_COLOR_ABSENT in the gaps */
    cel_sample sample;
} cel_profile;

enum {
    CEL_COLOR_ABSENT = 0x8000
};

/* A member that cannot be read is no error: `readable` stays false. */
cel_status cel_profile_member(const cel_source *source, uint32_t member, cel_arena *scratch,
                              cel_arena *kept, cel_profile *profile, cel_error *error);

#endif
