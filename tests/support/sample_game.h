/* Small seeded games, and what a user does to a project folder. Results live in test_arena. */
#ifndef TESTS_SUPPORT_SAMPLE_GAME_H
#define TESTS_SUPPORT_SAMPLE_GAME_H

#include "support/test.h"

#include <celkit/project.h>
#include <celkit/rom.h>

/* Two cells of 16 x 16 pixels without a transparent one, and a screen of 2 x 2 tiles. */
typedef struct sample_set {
    cel_bytes cells, tiles, palette, animation, screen;
} sample_set;

sample_set sample_set_of(uint64_t seed);

cel_bytes sample_packed(cel_method method, cel_bytes content);
cel_bytes sample_narc(const cel_bytes *members, size_t count);
cel_bytes sample_rom(cel_rom_file *files, size_t count);

#define SAMPLE_NARC(...)                                                                           \
    sample_narc((cel_bytes[]){__VA_ARGS__}, CEL_COUNT_OF(((cel_bytes[]){__VA_ARGS__})))

/* The palette, tiles, cells and animation of a set, in that order. */
cel_bytes sample_set_narc(uint64_t seed);

/*
 * Sprites in hero.ncer, hero.ncgr (RLE), hero.nclr and hero.nanr; in data/foe.narc; and in the
 * archive data/deep.carc#1, both LZ. The screen ui/title.nscr, .ncgr and .nclr. And readme.txt.
 */
cel_bytes sample_game(void);

/* The paths below are relative to test_temp_path. */
void sample_write(const char *path, cel_bytes content);
cel_bytes sample_read(const char *path);
bool sample_exists(const char *path);

/* Replaces every `old` in a text file; there must be one. */
void sample_replace(const char *path, const char *old, const char *new);

/* Gives the first pixel of an indexed PNG another of its colours. */
void sample_paint(const char *path);

/* Whether two PNGs show the same. */
bool sample_pictures_match(const char *a, const char *b);

/* What the last job reported, one message on each line. */
extern char sample_messages[4096];
extern cel_extract_result sample_extracted;
extern cel_build_result sample_built;

cel_status sample_extract(const char *input, const char *folder);
cel_status sample_build(const char *folder, const char *output, cel_build_options options);

#endif
