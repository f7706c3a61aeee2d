/* From a line's layers to its pixels: windows, order, colour effects and master brightness. */
#ifndef CEL_VIDEO_KERNEL_COMPOSE_H
#define CEL_VIDEO_KERNEL_COMPOSE_H

#include "video/kernel/text.h"
#include "video/registers.h"

typedef struct layer_pixels {
    vec colors, tags;
} layer_pixels;

/* Six bits each. */
typedef struct channels {
    vec red, green, blue;
} channels;

/* By shifts, which need no constant in a register. */
CEL_INLINE vec has(vec lanes, unsigned bit) {
    return (vec)((unsigned_vec)lanes << (15 - __builtin_ctz(bit))) >> 15;
}

/* The mask of the first region that holds each pixel. */
CEL_INLINE vec window_masks(const cel_scene *scene, const cel_line *line, int x) {
    vec masks = splat(scene->outside_mask);
    if (line->obj_window)
        masks = choose(load(line->obj_window + x) == 0, masks, splat(scene->obj_window_mask));
    for (int i = 2; i--;) {
        if (!line->window_open[i])
            continue;
        vec inside =
            (counting_from(x - scene->windows[i].left) & 255) < splat(scene->windows[i].width);
        masks = choose(inside, splat(scene->windows[i].mask), masks);
    }
    return masks;
}

CEL_INLINE layer_pixels choose_pixels(vec mask, layer_pixels yes, layer_pixels no) {
    return (layer_pixels){choose(mask, yes.colors, no.colors), choose(mask, yes.tags, no.tags)};
}

/* A line between its passes. Every effect is (a * a_weight + b * b_weight + bias) / 16. */
typedef struct recipe {
    alignas(vec) uint16_t a[CEL_DISPLAY_WIDTH], b[CEL_DISPLAY_WIDTH]; /* colours */
    int16_t a_weight[CEL_DISPLAY_WIDTH], b_weight[CEL_DISPLAY_WIDTH];
    bool has_bitmaps;
} recipe;

CEL_INLINE void choose_weights(const cel_scene *scene, vec front, vec behind, vec masks, recipe *to,
                               int x) {
    vec chosen = has(front, CEL_TAG_FIRST_TARGET) & has(masks, WINDOW_EFFECTS);
    vec blended =
        has(front, CEL_TAG_TRANSLUCENT) | (chosen & splat(-(scene->effect == CEL_EFFECT_ALPHA)));
    blended &= has(behind, CEL_TAG_SECOND_TARGET);
    vec eva = splat(scene->eva), evb = splat(scene->evb);
    if (to->has_bitmaps) {
        vec bitmap = has(front, CEL_TAG_BITMAP);
        eva = choose(bitmap, front & CEL_TAG_EVA, eva);
        evb = choose(bitmap, 16 - eva, evb);
    }
    store(to->a_weight + x, choose(blended, eva, 16 - (chosen & splat(scene->evy))));
    /* The sign bit marks a blend, even one whose second weight is 0. */
    store(to->b_weight + x, blended & (evb | INT16_MIN));
}

CEL_INLINE void choose_layers(const cel_scene *restrict scene, const cel_line *restrict line,
                              const uint16_t *const *backgrounds, recipe *restrict to,
                              bool windowed, bool effects) {
    for (int x = 0; x < CEL_DISPLAY_WIDTH; x += LANES) {
        vec masks = windowed ? window_masks(scene, line, x) : splat(-1);
        layer_pixels front = {{}, splat(scene->backdrop_tag)};
        layer_pixels behind = {{}, splat(CEL_TAG_PRIORITY | CEL_TAG_BACKGROUND)};
        for (int i = 0; i < scene->layer_count; i++) {
            layer_pixels layer = {load(backgrounds[i] + x), splat(scene->layers[i].tag)};
            vec absent = layer.colors == 0;
            if (windowed)
                absent |= (masks & splat(scene->layers[i].window_bit)) == 0;
            behind = choose_pixels(absent, behind, front);
            front = choose_pixels(absent, front, layer);
        }
        layer_pixels objs = {load(line->obj_colors + x), load(line->obj_tags + x)};
        objs.tags |= ~has(masks, LAYER_OBJ) & CEL_TAG_EMPTY;
        vec on_top = front.tags > objs.tags;
        behind = choose_pixels(on_top, front, choose_pixels(behind.tags > objs.tags, objs, behind));
        front = choose_pixels(on_top, objs, front);
        store(to->a + x, front.colors);
        if (effects) {
            store(to->b + x, behind.colors);
            choose_weights(scene, front.tags, behind.tags, masks, to, x);
        }
    }
}

/* Replaces a vector of a layer's colours by what the palettes hold for them. */
CEL_INLINE void look_up(const uint8_t *palettes, uint16_t *colors, bool has_bitmaps) {
    vec given = load(colors), direct = given >> 15;
    if (!any(given)) {
        store(colors, splat(word_at(palettes)));
    } else if (has_bitmaps && any(direct)) {
        store(colors, given & ~direct);
        store(colors, choose(direct, given & INT16_MAX, gather(palettes, colors, 2)));
    } else {
        store(colors, gather(palettes, colors, 2));
    }
}

CEL_INLINE channels load_channels(const uint16_t *colors) {
    vec packed = load(colors);
    return (channels){(packed & 31) << 1, ((packed >> 4) & 62) | shift_down(packed, 15),
                      (packed >> 9) & 62};
}

CEL_INLINE vec weigh(vec a, vec a_weight, vec rest) {
    return (a * a_weight + rest) >> 4;
}

CEL_INLINE channels fade(channels a, vec weight, vec bias) {
    return (channels){weigh(a.red, weight, bias), weigh(a.green, weight, bias),
                      weigh(a.blue, weight, bias)};
}

CEL_INLINE vec mix(vec a, vec a_weight, vec b, vec b_weight, vec bias) {
    vec sum = weigh(a, a_weight, b * b_weight + bias);
    return (sum | (sum > 63)) & 63;
}

CEL_INLINE channels apply_effects(const cel_scene *scene, channels a, recipe *from, int x) {
    vec a_weight = load(from->a_weight + x), b_weight = load(from->b_weight + x), bias = splat(8);
    if (scene->effect == CEL_EFFECT_BRIGHTEN)
        bias += (b_weight == 0) & (16 - a_weight) * 63;
    if (!any(b_weight))
        return scene->evy ? fade(a, a_weight, bias) : a;
    b_weight &= INT16_MAX;
    channels b = load_channels(from->b + x);
    return (channels){mix(a.red, a_weight, b.red, b_weight, bias),
                      mix(a.green, a_weight, b.green, b_weight, bias),
                      mix(a.blue, a_weight, b.blue, b_weight, bias)};
}

CEL_INLINE vec widen(vec channel) {
    return shift_down(channel * 65, 4);
}

CEL_INLINE void store_pixels(cel_rgba *pixels, channels color) {
    vec low = widen(color.red) | (vec)((unsigned_vec)widen(color.green) << 8);
    vec high = widen(color.blue) | -256;
    store(pixels, SHUFFLE(low, high, INTERLEAVED(0)));
    store(pixels + LANES / 2, SHUFFLE(low, high, INTERLEAVED(LANES / 2)));
}

CEL_INLINE void shade(const cel_scene *restrict scene, recipe *restrict from,
                      cel_rgba *restrict pixels, bool effects) {
    for (int x = 0; x < CEL_DISPLAY_WIDTH; x += LANES) {
        look_up(scene->palettes, from->a + x, from->has_bitmaps);
        if (effects && any(load(from->b_weight + x)))
            look_up(scene->palettes, from->b + x, from->has_bitmaps);
    }
    for (int x = 0; x < CEL_DISPLAY_WIDTH; x += LANES) {
        channels color = load_channels(from->a + x);
        if (effects)
            color = apply_effects(scene, color, from, x);
        if (scene->master_weight != 16)
            color = fade(color, splat(scene->master_weight), splat(scene->master_bias));
        store_pixels(pixels + x, color);
    }
}

CEL_INLINE void compose_as(const cel_scene *scene, const cel_line *line,
                           const uint16_t *const *backgrounds, cel_rgba *pixels, bool effects) {
    recipe chosen;
    chosen.has_bitmaps = line->tags_seen & CEL_TAG_BITMAP;
    if (scene->windowed)
        choose_layers(scene, line, backgrounds, &chosen, true, effects);
    else
        choose_layers(scene, line, backgrounds, &chosen, false, effects);
    shade(scene, &chosen, pixels, effects);
}

static void compose(const cel_scene *scene, const cel_line *line, cel_rgba *pixels) {
    alignas(vec) uint16_t buffers[4][CEL_LINE_STRIDE];
    const uint16_t *backgrounds[4];
    for (int i = 0; i < scene->layer_count; i++)
        backgrounds[i] = draw_text(&scene->layers[i], line->y, buffers[i]);
    /* Each call becomes a copy of the loops without the steps that the line does not need. */
    if (scene->effect != CEL_EFFECT_NONE || line->tags_seen & CEL_TAG_TRANSLUCENT)
        compose_as(scene, line, backgrounds, pixels, true);
    else
        compose_as(scene, line, backgrounds, pixels, false);
}

#endif
