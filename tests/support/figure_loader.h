#ifndef TESTS_SUPPORT_FIGURE_LOADER_H
#define TESTS_SUPPORT_FIGURE_LOADER_H

#include <celkit/assets.h>

/*
 * Serves the files of figure 2 (three cells of 32 x 32 pixels, and the label "move2") under their
 * letters in support/figure.h, and a packed NARC of "GPEA" as "Z". `user` counts the calls, unless
 * it is NULL. Never touches the heap.
 */
cel_file_loader test_figure_loader;

#endif
