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

INLINE vec has(vec lanes, int bit) {
    return (lanes & splat(bit)) == splat(bit);
}

/* The mask of the first region that holds each pixel. */
INLINE vec window_masks(const cel_scene *scene, const cel_line *line, int x) {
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

INLINE layer_pixels choose_pixels(vec mask, layer_pixels yes, layer_pixels no) {
    return (layer_pixels){choose(mask, yes.colors, no.colors), choose(mask, yes.tags, no.tags)};
}

INLINE channels look_up(const uint8_t *palettes, vec colors) {
    vec direct = colors >> 15;
    vec packed = choose(direct, colors & 0x7FFF, gather(palettes, colors & ~direct, 2));
    return (channels){(packed & 31) << 1, ((packed >> 4) & 62) | shift_down(packed, 15),
                      (packed >> 9) & 62};
}

INLINE vec weigh(vec a, vec a_weight, vec rest) {
    return (a * a_weight + rest) >> 4;
}

INLINE channels fade(channels a, vec weight, vec bias) {
    return (channels){weigh(a.red, weight, bias), weigh(a.green, weight, bias),
                      weigh(a.blue, weight, bias)};
}

INLINE vec mix(vec a, vec a_weight, vec b, vec b_weight, vec bias) {
    vec sum = weigh(a, a_weight, b * b_weight + bias);
    return (sum | (sum > 63)) & 63;
}

/* Every effect, and none, is (a * a_weight + b * b_weight + bias) / 16 with weights of its own. */
INLINE channels apply_effects(const cel_scene *scene, channels a, layer_pixels front,
                              layer_pixels behind, vec masks) {
    vec chosen = has(front.tags, CEL_TAG_FIRST_TARGET) & has(masks, WINDOW_EFFECTS);
    vec blended = has(front.tags, CEL_TAG_TRANSLUCENT), a_weight = splat(16), bias = splat(8);
    if (scene->effect == CEL_EFFECT_ALPHA)
        blended |= chosen;
    blended &= has(behind.tags, CEL_TAG_SECOND_TARGET);
    if (scene->effect >= CEL_EFFECT_BRIGHTEN) {
        vec evy = chosen & ~blended & splat(scene->evy);
        a_weight -= evy;
        if (scene->effect == CEL_EFFECT_BRIGHTEN)
            bias += evy * 63;
    }
    if (!any(blended))
        return scene->effect >= CEL_EFFECT_BRIGHTEN ? fade(a, a_weight, bias) : a;

    vec bitmap = has(front.tags, CEL_TAG_BITMAP), own_eva = front.tags & CEL_TAG_EVA;
    a_weight = choose(blended, choose(bitmap, own_eva, splat(scene->eva)), a_weight);
    vec b_weight = blended & choose(bitmap, 16 - own_eva, splat(scene->evb));
    channels b = look_up(scene->palettes, behind.colors);
    return (channels){mix(a.red, a_weight, b.red, b_weight, bias),
                      mix(a.green, a_weight, b.green, b_weight, bias),
                      mix(a.blue, a_weight, b.blue, b_weight, bias)};
}

INLINE vec widen(vec channel) {
    return shift_down(channel * 65, 4);
}

INLINE void store_pixels(cel_rgba *pixels, channels color) {
    vec low = widen(color.red) | (vec)((unsigned_vec)widen(color.green) << 8);
    vec high = widen(color.blue) | -256;
    store(pixels, SHUFFLE(low, high, INTERLEAVED(0)));
    store(pixels + LANES / 2, SHUFFLE(low, high, INTERLEAVED(LANES / 2)));
}

INLINE void compose_as(const cel_scene *restrict scene, const cel_line *restrict line,
                       const uint16_t *const *backgrounds, cel_rgba *restrict pixels, bool windowed,
                       bool effects) {
    for (int x = 0; x < CEL_DISPLAY_WIDTH; x += LANES) {
        vec masks = windowed ? window_masks(scene, line, x) : splat(-1);
        layer_pixels front = {{0}, splat(scene->backdrop_tag)};
        layer_pixels behind = {{0}, splat(CEL_TAG_PRIORITY | CEL_TAG_BACKGROUND)};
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

        channels color = look_up(scene->palettes, front.colors);
        if (effects)
            color = apply_effects(scene, color, front, behind, masks);
        if (scene->master_weight != 16)
            color = fade(color, splat(scene->master_weight), splat(scene->master_bias));
        store_pixels(pixels + x, color);
    }
}

static void compose(const cel_scene *scene, const cel_line *line, cel_rgba *pixels) {
    _Alignas(vec) uint16_t buffers[4][CEL_LINE_STRIDE];
    const uint16_t *backgrounds[4];
    for (int i = 0; i < scene->layer_count; i++)
        backgrounds[i] = draw_text(&scene->layers[i], line->y, buffers[i]);
    /* Each call becomes a copy of the loop without the steps that the line does not need. */
    bool effects = scene->effect != CEL_EFFECT_NONE || line->translucent;
    if (scene->windowed)
        effects ? compose_as(scene, line, backgrounds, pixels, true, true)
                : compose_as(scene, line, backgrounds, pixels, true, false);
    else
        effects ? compose_as(scene, line, backgrounds, pixels, false, true)
                : compose_as(scene, line, backgrounds, pixels, false, false);
}

#endif
