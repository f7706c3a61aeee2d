/* Battle scenes for tests and benchmarks. All live in test_arena. */
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "support/test.h"

#include <celkit/gltf.h>

typedef struct test_scene_plan {
    uint64_t seed;
    uint16_t file_id;
    size_t groups, objects, faces; /* objects in each group, and faces in each object */
    size_t textures;               /* over three pages, each with a palette of its own */
    bool plain;                    /* no tints and no translucent faces */
} test_scene_plan;

/* Random faces all over a random layout, which is the worst case for drawing. */
cel_ff9_scene test_scene_random(test_scene_plan plan);

/* One quad that shows the 16 x 16 texels of its TIM. Texel (u, v) has the index u, of 32 greys. */
cel_ff9_scene test_scene_tiny(void);

/* The demo's. */
cel_ff9_scene test_scene_arena(void);

cel_bytes test_scene_bytes(const cel_ff9_scene *scene);
cel_ff9_scene test_scene_read(cel_bytes file);

/* Zeroed memory. */
void *test_scene_alloc(size_t count, size_t size);

/* A TIM without a palette block, with zeroed halfwords for the caller to fill. */
cel_tim test_scene_tim(cel_vram_rect rect, uint8_t **data);

#endif
