/* Seeded sprite sets in every mapping, layout and depth, as the readers would give them. */
#ifndef TESTS_SUPPORT_RANDOM_ART_H
#define TESTS_SUPPORT_RANDOM_ART_H

#include <celkit/runtime.h>

/* What a set may have beside plain cells. */
enum {
    RANDOM_8BPP = 1,
    RANDOM_TRANSFORMS = 2,
    RANDOM_MULTI_CELLS = 4,
};

/* Each of these ends the program when the arena has no room. */
cel_art_files random_art(uint64_t *seed, unsigned features, cel_arena *arena);
cel_ncgr *random_tiles(uint64_t *seed, size_t size, unsigned depth, cel_arena *arena);
cel_nclr *random_palette(uint64_t *seed, size_t color_count, cel_arena *arena);

#endif
