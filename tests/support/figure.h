/* Generated Nitro files that resemble drawn art: smooth shapes, in a shuffled ramp of shades. */
#ifndef TESTS_SUPPORT_FIGURE_H
#define TESTS_SUPPORT_FIGURE_H

#include <celkit/base.h>

/*
 * One file of the figure `id`: 'E' cells, 'G' their tiles, 'S' a screen, 'T' its tiles, 'P' the
 * palette of both, 'A' an animation, 'M' multi-cells, 'N' their animation. Any other letter gives a
 * few bytes that are no Nitro file. Figures whose ids are equal modulo 100 have the same cells.
 */
cel_bytes test_figure_file(char letter, unsigned id, cel_arena *arena);

/* A NARC with the files that `pattern` lists, such as "GPEA", for figures from `first_id` on. */
cel_bytes test_figure_archive(const char *pattern, unsigned first_id, size_t figure_count,
                              cel_arena *arena);

#endif
