/* Seeded states of a 2D engine, and a plain model of what they show. */
#ifndef TESTS_SUPPORT_SNAPSHOT_H
#define TESTS_SUPPORT_SNAPSHOT_H

#include <celkit/engine.h>

/* Fills the palettes and VRAM with noise, a quarter of it transparent. */
void test_engine_fill(uint64_t *seed, cel_engine *engine);

/* Sets the registers and OAM at random, within what the model draws. */
void test_engine_arrange(uint64_t *seed, cel_engine *engine);

/* Creates the folder, and writes the engine into it as a snapshot. */
cel_status test_snapshot_write(const cel_engine *engine, const char *folder, cel_error *error);

/* One pixel at a time, sharing no code with the library. Text backgrounds need BG mode 0. */
void test_engine_model(const cel_engine *engine, cel_rgba pixels[CEL_DISPLAY_PIXELS]);

#endif
