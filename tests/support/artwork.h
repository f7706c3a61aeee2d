/* Art for `make`: generated, or the cells of real sets; and the check that it was made exactly. */
#ifndef TESTS_SUPPORT_ARTWORK_H
#define TESTS_SUPPORT_ARTWORK_H

#include <celkit/make.h>

typedef struct test_art_shape {
    int pictures, width, height;
    int colors; /* in all; a blob takes 15 neighbours of them */
} test_art_shape;

/* Textured blobs, some of which come back in later pictures, moved or mirrored. */
cel_status test_art_generate(uint64_t *seed, test_art_shape shape, cel_arena *arena,
                             cel_artwork *art, cel_error *error);

/* A line of true-sets.tsv: the pictures of its cells, and what the game spent on them. */
typedef struct test_true_set {
    const char *name;
    cel_artwork art;
    size_t tile_bytes, objs;
} test_true_set;

cel_status test_true_sets_load(const char *data_folder, cel_arena *arena, test_true_set **sets,
                               size_t *count, cel_error *error);

size_t test_count_objs(const cel_ncer *cells);

/* Writes the files, reads them back and draws them. Fails at the first pixel that is not the art's.
 */
cel_status test_made_check(const cel_artwork *art, const cel_made *made, cel_arena *arena,
                           cel_error *error);

#endif
