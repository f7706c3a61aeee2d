/* The oracle for the 2D engine. It follows the hardware's rules literally, and is slow. */
#include "support/snapshot.h"

enum {
    OBJ_LAYER = 4,
    BACKDROP_LAYER,
    NO_LAYER
};

typedef struct dot {
    bool opaque, mosaic;
    int color; /* bit 15 is the low bit of green */
    int layer, priority, mode, alpha;
} dot;

static int bits(unsigned word, int first, int count) {
    return (int)(word >> first & ((1u << count) - 1));
}

static int half(const uint8_t *bytes, int at) {
    return bytes[at] | bytes[at + 1] << 8;
}

static int control(const cel_engine *e, int first, int count) {
    unsigned word = half(e->io, 0) | (unsigned)half(e->io, 2) << 16;
    return bits(e->sub ? word & 0xC0BDFFF7 : word, first, count);
}

static int obj_byte(const cel_engine *e, int address) {
    return e->obj_vram[address % (e->sub ? 0x20000 : 0x40000)];
}

static int bg_byte(const cel_engine *e, int address) {
    return e->bg_vram[address % (e->sub ? 0x20000 : 0x80000)];
}

static void fetch_bitmap(const cel_engine *e, int tile, int width, int u, int v, dot *texel) {
    int columns = control(e, 5, 1) ? 32 : 16;
    int address = control(e, 6, 1)
                      ? tile * (128 << control(e, 22, 1)) + (v * width + u) * 2
                      : ((tile / columns * 8 + v) * columns * 8 + tile % columns * 8 + u) * 2;
    int color = obj_byte(e, address) | obj_byte(e, address + 1) << 8;
    texel->opaque = color >> 15;
    texel->color = color & 0x7FFF;
}

static void fetch_tiled(const cel_engine *e, int tile, int width, int depth, int u, int v,
                        dot *texel) {
    int address = control(e, 4, 1) ? tile * (32 << control(e, 20, 2)) + v / 8 * width * depth
                                   : tile * 32 + v / 8 * 1024;
    int index = obj_byte(e, address + u / 8 * 8 * depth + (v % 8 * 8 + u % 8) * depth / 8);
    int bank = texel->alpha;
    if (depth == 4) {
        index = bits(index, u % 2 * 4, 4);
        texel->color = half(e->palette, 512 + 2 * (bank * 16 + index));
    } else {
        texel->color = control(e, 31, 1) ? half(e->obj_extended, 2 * (bank * 256 + index))
                                         : half(e->palette, 512 + 2 * index);
    }
    texel->opaque = index != 0;
}

static void merge_obj(const cel_engine *e, int number, int y, dot line[256], bool window[256]) {
    static const int sizes[4][4][2] = {{{8, 8}, {16, 16}, {32, 32}, {64, 64}},
                                       {{16, 8}, {32, 8}, {32, 16}, {64, 32}},
                                       {{8, 16}, {8, 32}, {16, 32}, {32, 64}},
                                       {{8, 8}, {8, 8}, {8, 8}, {8, 8}}};
    int a0 = half(e->oam, 8 * number), a1 = half(e->oam, 8 * number + 2),
        a2 = half(e->oam, 8 * number + 4);
    int w = sizes[a0 >> 14][a1 >> 14][0], h = sizes[a0 >> 14][a1 >> 14][1];
    int affine = bits(a0, 8, 1), doubled = bits(a0, 9, 1), r = (y - a0) & 255;
    dot texel = {.layer = OBJ_LAYER,
                 .priority = bits(a2, 10, 2),
                 .mode = bits(a0, 10, 2),
                 .alpha = a2 >> 12};
    texel.mosaic = bits(a0, 12, 1) && texel.mode != 2;
    if ((doubled && !affine) || r >= h << doubled ||
        (texel.mode == 3 && (!texel.alpha || control(e, 5, 2) == 3)))
        return;
    if (texel.mosaic)
        r -= y % (e->io[0x4D] / 16 + 1);
    r = r < 0 ? 0 : r;
    int m[4];
    for (int i = 0; i < 4; i++)
        m[i] = (int16_t)half(e->oam, bits(a1, 9, 5) * 32 + 8 * i + 6);

    for (int q = 0, x = bits(a1, 0, 8) - (a1 & 256); q < w << doubled; q++, x++) {
        int u = bits(a1, 12, 1) ? w - 1 - q : q, v = bits(a1, 13, 1) ? h - 1 - r : r;
        if (affine) {
            int dx = q - (w << doubled) / 2, dy = r - (h << doubled) / 2;
            u = ((m[0] * dx + m[1] * dy) >> 8) + w / 2;
            v = ((m[2] * dx + m[3] * dy) >> 8) + h / 2;
        }
        if (x < 0 || x > 255 || u < 0 || u >= w || v < 0 || v >= h)
            continue;
        if (texel.mode == 3)
            fetch_bitmap(e, a2 & 1023, w, u, v, &texel);
        else
            fetch_tiled(e, a2 & 1023, w, 4 << bits(a0, 13, 1), u, v, &texel);
        if (texel.mode == 2)
            window[x] |= texel.opaque;
        else if (!line[x].opaque || (texel.opaque && texel.priority < line[x].priority))
            line[x] = texel;
    }
}

static dot background(const cel_engine *e, int layer, int x, int y) {
    int own = half(e->io, 8 + 2 * layer), depth = 4 << bits(own, 7, 1);
    int blocks_across = 1 + bits(own, 14, 1), blocks_down = 1 + bits(own, 15, 1);
    if (bits(own, 6, 1)) {
        x -= x % (e->io[0x4C] % 16 + 1);
        y -= y % (e->io[0x4C] / 16 + 1);
    }
    x = (x + half(e->io, 0x10 + 4 * layer)) % (256 * blocks_across);
    y = (y + half(e->io, 0x12 + 4 * layer)) % (256 * blocks_down);
    int map = control(e, 27, 3) * 0x10000 +
              (bits(own, 8, 5) + y / 256 * blocks_across + x / 256) * 2048 +
              (y % 256 / 8 * 32 + x % 256 / 8) * 2;
    int entry = bg_byte(e, map) | bg_byte(e, map + 1) << 8, bank = entry >> 12;
    int u = bits(entry, 10, 1) ? 7 - x % 8 : x % 8, v = bits(entry, 11, 1) ? 7 - y % 8 : y % 8;
    int index = bg_byte(e, control(e, 24, 3) * 0x10000 + bits(own, 2, 4) * 0x4000 +
                               ((entry & 1023) * 64 + v * 8 + u) * depth / 8);
    dot found = {.layer = layer, .color = half(e->palette, 2 * index)};
    if (depth == 4) {
        index = bits(index, u % 2 * 4, 4);
        found.color = half(e->palette, 2 * (bank * 16 + index));
    } else if (control(e, 30, 1)) {
        int slot = layer + (layer < 2 && bits(own, 13, 1) ? 2 : 0);
        found.color = half(e->bg_extended, 2 * (slot * 4096 + bank * 256 + index));
    }
    found.opaque = index != 0;
    return found;
}

static int window_mask(const cel_engine *e, const bool open[2], bool in_obj_window, int x) {
    if (!control(e, 13, 3))
        return 0xFF;
    for (int i = 0; i < 2; i++) {
        int right = e->io[0x40 + 2 * i], left = e->io[0x41 + 2 * i];
        bool inside = left > right ? x >= left || x < right : x >= left && x < right;
        if (control(e, 13 + i, 1) && open[i] && inside)
            return e->io[0x48 + i];
    }
    return e->io[control(e, 15, 1) && in_obj_window ? 0x4B : 0x4A];
}

static int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

static int channel_of(dot from, int channel) {
    return bits(from.color, 5 * channel, 5) * 2 + (channel == 1 ? from.color >> 15 : 0);
}

static int with_effect(const cel_engine *e, dot front, dot behind, int mask, int channel) {
    int a = channel_of(front, channel), b = channel_of(behind, channel), effect = e->io[0x50] >> 6;
    int eva = at_most(e->io[0x52] & 31, 16), evb = at_most(e->io[0x53] & 31, 16),
        evy = at_most(e->io[0x54] & 31, 16);
    bool second = behind.layer != NO_LAYER && bits(e->io[0x51], behind.layer, 1);
    if (!bits(e->io[0x50], front.layer, 1) || !(mask & 0x20))
        effect = 0;
    if (front.mode == 3) {
        eva = front.alpha + 1;
        evb = 16 - eva;
    }
    if (second && (front.mode || effect == 1))
        return at_most((a * eva + b * evb + 8) >> 4, 63);
    if (effect == 2)
        return a + (((63 - a) * evy + 8) >> 4);
    return effect == 3 ? a - ((a * evy + 7) >> 4) : a;
}

static cel_rgba pixel(const cel_engine *e, dot obj, int mask, int x, int y) {
    dot order[7];
    int count = 0;
    for (int priority = 0; priority < 4; priority++) {
        if (obj.opaque && obj.priority == priority && mask & 0x10)
            order[count++] = obj;
        for (int layer = 0; layer < 4 && count < 2; layer++) {
            if (!bits(mask & e->io[1], layer, 1) || (e->io[8 + 2 * layer] & 3) != priority)
                continue;
            order[count] = background(e, layer, x, y);
            count += order[count].opaque;
        }
    }
    order[count] = (dot){.layer = BACKDROP_LAYER, .color = half(e->palette, 0)};
    order[count + 1] = (dot){.layer = NO_LAYER};

    uint8_t out[3];
    for (int channel = 0; channel < 3; channel++) {
        int a = control(e, 7, 1) ? 63 : with_effect(e, order[0], order[1], mask, channel);
        int factor = at_most(e->io[0x6C] & 31, 16);
        if (e->io[0x6D] >> 6 == 1)
            a += ((63 - a) * factor) >> 4;
        else if (e->io[0x6D] >> 6 == 2)
            a -= (a * factor + 15) >> 4;
        a = control(e, 16, 2) ? a : 63;
        out[channel] = a << 2 | a >> 4;
    }
    return (cel_rgba){out[0], out[1], out[2], 255};
}

void test_engine_model(const cel_engine *e, cel_rgba pixels[CEL_DISPLAY_PIXELS]) {
    bool open[2] = {false, false};
    for (int y = -263; y < 192; y++) {
        for (int i = 0; i < 2; i++) {
            int number = (y + 263) % 263 % 256;
            if (number == e->io[0x44 + 2 * i])
                open[i] = false;
            else if (number == e->io[0x45 + 2 * i])
                open[i] = true;
        }
        if (y < 0)
            continue;
        dot line[256] = {};
        bool window[256] = {};
        for (int number = 0; number < 128 && control(e, 12, 1); number++)
            merge_obj(e, number, y, line, window);
        for (int x = 0; x < 256; x++) {
            if (x % (e->io[0x4D] % 16 + 1) && line[x].mosaic && line[x - 1].mosaic &&
                line[x].priority >= line[x - 1].priority)
                line[x] = line[x - 1];
            *pixels++ = pixel(e, line[x], window_mask(e, open, window[x], x), x, y);
        }
    }
}
