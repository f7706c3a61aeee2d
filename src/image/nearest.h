/* The nearest colour of a palette, for when many are looked up. */
#ifndef CEL_IMAGE_NEAREST_H
#define CEL_IMAGE_NEAREST_H

#include <celkit/image.h>

typedef struct cel_finder_entry {
    int16_t brightness;
    uint16_t index;
    cel_rgba color;
} cel_finder_entry;

typedef struct cel_color_finder {
    cel_finder_entry entries[256]; /* from dark to bright */
    int count;
    uint8_t first_at[256]; /* the entry to start from, for each level of grey */
} cel_color_finder;

/* For 1 to 256 colours. */
void cel_color_finder_init(cel_color_finder *finder, const cel_rgba *palette, size_t count);

/* Gives what cel_color_nearest does. */
size_t cel_color_find(const cel_color_finder *finder, cel_rgba color);

#endif
