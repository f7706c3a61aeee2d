/* The 15-bit colours of both consoles, and their 8-bit form. */
#ifndef CELKIT_COLOR_H
#define CELKIT_COLOR_H

#include <celkit/base.h>

typedef struct cel_rgba {
    uint8_t r, g, b, a;
} cel_rgba;

static inline uint8_t cel_channel_widen(unsigned five_bits) {
    return (uint8_t)((five_bits & 31) << 3 | (five_bits & 31) >> 2);
}

/* Opaque; bit 15 is ignored. */
static inline cel_rgba cel_color_widen(uint16_t color) {
    cel_rgba wide = {cel_channel_widen(color), cel_channel_widen(color >> 5),
                     cel_channel_widen(color >> 10), 255};
    return wide;
}

/* Alpha is ignored and bit 15 is clear. */
static inline uint16_t cel_color_narrow(cel_rgba color) {
    return (uint16_t)(color.r >> 3 | (color.g >> 3) << 5 | (color.b >> 3) << 10);
}

#endif
