#include "pairing/color_fit.h"

#include <celkit/nclr.h>

#include <math.h>

enum {
    STROKES_IN_A_BLOCK = 2 * 8 * 3
};

typedef struct tally {
    uint16_t strokes[2 * CEL_MOST_SEAMS * STROKES_IN_A_BLOCK][3];
    uint16_t rims[2 * CEL_MOST_SEAMS * STROKES_IN_A_BLOCK];
    size_t stroke_count, rim_count;
    bool used[CEL_NCLR_MOST_COLORS];
} tally;

static void tally_stroke(tally *tally, unsigned base, unsigned a, unsigned b, unsigned c) {
    uint16_t *stroke = tally->strokes[tally->stroke_count];
    stroke[0] = (uint16_t)(base + a);
    stroke[1] = (uint16_t)(base + b);
    stroke[2] = (uint16_t)(base + (c ? c : b));
    tally->stroke_count += (a != 0) & (b != 0) & (a != b);
    tally->rims[tally->rim_count] = (uint16_t)(base + b);
    tally->rim_count += (b != 0) & ((a == 0) | (c == 0));
}

static void tally_block(tally *tally, const cel_texels *texels, unsigned base) {
    uint64_t differs = 0;
    for (unsigned y = 0; y < 8; y++)
        differs |= texels->rows[y] ^ cel_texel_at(texels, 0, 0) * 0x0101010101010101u;
    tally->used[base + cel_texel_at(texels, 0, 0)] = true;
    for (unsigned i = 0; i < 8 && differs; i++) {
        for (unsigned j = 0; j < 8; j++)
            tally->used[base + cel_texel_at(texels, j, i)] = true;
        for (unsigned j = i % 2; j < 6; j += 2) {
            tally_stroke(tally, base, cel_texel_at(texels, j, i), cel_texel_at(texels, j + 1, i),
                         cel_texel_at(texels, j + 2, i));
            tally_stroke(tally, base, cel_texel_at(texels, i, j), cel_texel_at(texels, i, j + 1),
                         cel_texel_at(texels, i, j + 2));
        }
    }
}

void cel_color_use_measure(const cel_profile *owner, const cel_ncgr *tiles, cel_color_use *use) {
    cel_seam sheet_seams[CEL_MOST_SEAMS];
    cel_sample sheet = cel_sample_sheet(tiles, sheet_seams);
    const cel_sample *sample = owner->sample.seams ? &owner->sample : &sheet;
    tally tally;
    tally.stroke_count = tally.rim_count = 0;
    memset(tally.used, 0, sizeof tally.used);
    unsigned depth = sample->count ? cel_obj_depth(sample->seams[0].first.obj) : 4;
    for (size_t i = 0; i < 2 * sample->count; i++) {
        const cel_seam *seam = &sample->seams[i / 2];
        cel_sample_block block = i % 2 ? seam->second : seam->first;
        cel_texels texels;
        if ((i % 2 == 0 || seam->side) && cel_sample_texels(sample, block, tiles, &texels))
            tally_block(&tally, &texels, cel_obj_palette(block.obj) << depth);
    }
    *use = (cel_color_use){.depth = depth,
                           .rows = owner->rows ? owner->rows : 1,
                           .stroke_count = CEL_MIN(tally.stroke_count, CEL_MOST_STROKES),
                           .rim_count = CEL_MIN(tally.rim_count, CEL_MOST_STROKES)};
    uint16_t places[CEL_NCLR_MOST_COLORS];
    for (unsigned number = 0; number < 16u << depth; number++) {
        /* Colours that find no room stand in as the last one that did. */
        if (tally.used[number] && number % (1u << depth) &&
            use->number_count < CEL_MOST_SAMPLED_COLORS)
            use->numbers[use->number_count++] = (uint16_t)number;
        places[number] = (uint16_t)(use->number_count - 1);
    }
    for (size_t i = 0; i < use->stroke_count && use->number_count; i++) {
        for (size_t j = 0; j < 3; j++)
            use->strokes[j][i] =
                places[tally.strokes[i * tally.stroke_count / use->stroke_count][j]];
        use->strokes[3][i] = (uint16_t)(i * 7 % use->number_count);
    }
    for (size_t i = 0; i < use->rim_count; i++)
        use->rims[i] = places[tally.rims[i * tally.rim_count / use->rim_count]];
}

float cel_palette_fit_header(const cel_profile *owner, const cel_profile *palette) {
    return owner->depth == 0 || owner->depth == palette->depth ? 0 : -2.5f;
}

/* A palette as a picture would see it. */
typedef struct view {
    const cel_profile *palette;
    unsigned mask, shift;
} view;

static uint16_t color_at(view view, unsigned number) {
    unsigned index = (number - view.shift) & view.mask;
    return index < view.palette->count ? view.palette->colors[index] : CEL_COLOR_ABSENT;
}

static view view_of(const cel_color_use *use, const cel_profile *palette) {
    view view = {palette, use->depth == 8 && !palette->extended ? 0xFF : 0xFFFF, 0};
    for (size_t i = 0; i < use->number_count; i++)
        if (color_at(view, use->numbers[i]) != CEL_COLOR_ABSENT)
            return view;
    unsigned given = 0;
    while (given < palette->count && palette->colors[given] == CEL_COLOR_ABSENT)
        given += 16;
    view.shift = ((unsigned)__builtin_ctz(use->rows) << use->depth) - given;
    return view;
}

/* Artists fill the entries that they do not need with one colour, and use the rest. */
static float by_entries(const cel_color_use *use, view view) {
    int absent = 0, repeated = 0, idle = 0, rows = 0;
    for (size_t i = 0; i < use->number_count; rows++) {
        unsigned start = use->numbers[i] & ~15u, used = 0;
        for (; i < use->number_count && use->numbers[i] < start + 16; i++)
            used |= 1u << use->numbers[i] % 16;
        unsigned same_as_next = 0, black = 0;
        uint16_t color = color_at(view, start + 1);
        absent += color == CEL_COLOR_ABSENT;
        for (unsigned entry = 1; entry < 16; entry++) {
            uint16_t next = color_at(view, start + entry + 1);
            same_as_next |= (unsigned)(entry < 15 && color == next) << entry;
            black |= (unsigned)(color == 0) << entry;
            color = next;
        }
        unsigned filler = same_as_next | same_as_next << 1;
        repeated += __builtin_popcount(used & filler);
        idle += __builtin_popcount(0xFFFE & ~(used | filler | black));
    }
    return -(8.0f * (float)repeated / (float)(use->number_count + 1) + (repeated ? 0.7f : 0) +
             (0.4f * (float)idle + 4.0f * (float)absent) / (float)CEL_MAX(rows, 1));
}

static int brightness(uint16_t color) {
    return 3 * (color & 31) + 6 * (color >> 5 & 31) + (color >> 10 & 31);
}

/* Distances are in sixteenths of a 5-bit step: whole numbers add up the same in any order. */
static int length_of(int x, int y, int z) {
    return (int)(16 * sqrtf((float)(x * x + y * y + z * z)));
}

static inline int distance(int a, int b) {
    return length_of((a & 31) - (b & 31), (a >> 5 & 31) - (b >> 5 & 31),
                     (a >> 10 & 31) - (b >> 10 & 31));
}

static inline int hue_distance(int a, int b) {
    int red = (a & 31) - (b & 31), green = (a >> 5 & 31) - (b >> 5 & 31);
    int blue = (a >> 10 & 31) - (b >> 10 & 31);
    return length_of(red - green, green - blue, blue - red);
}

static float share(int part, int whole) {
    return (float)part / (float)CEL_MAX(whole, 1);
}

/*
 * In the right palette, neighbouring pixels are close and of one hue, the middle one of three lies
 * between the other two, and outlines are dark. The weights are a logistic fit, rounded, to about
 * 1,900 sets whose names or positions leave little doubt about their palette.
 */
static float by_strokes(const cel_color_use *use, const uint16_t *colors) {
    int lines[4][CEL_MOST_STROKES], count = (int)use->stroke_count;
    for (int line = 0; line < 4; line++)
        for (int i = 0; i < count; i++)
            lines[line][i] = colors[use->strokes[line][i]];
    int steps = 0, step_count = 0, hues = 0, any_hues = 0, any_count = 0, light = 0;
    int any_steps = 0, straight = 0, triple_count = 0;
    for (int i = 0; i < count; i++) {
        int a = lines[0][i], b = lines[1][i], c = lines[2][i], any = lines[3][i];
        int step = distance(a, b), triple = (a != b) & (b != c) & (a != c);
        steps += step;
        step_count += a != b;
        hues += hue_distance(a, b);
        any_steps += distance(a, any);
        any_hues += hue_distance(a, any);
        any_count += a != any;
        light += brightness((uint16_t)a) + brightness((uint16_t)b);
        straight +=
            triple * (int)(256 * (float)distance(a, c) / (float)(step + distance(b, c) + 1));
        triple_count += triple;
    }
    int rim_light = 0, rim_count = (int)use->rim_count;
    for (int i = 0; i < rim_count; i++)
        rim_light += brightness(colors[use->rims[i]]);
    float richness = CEL_MIN(sqrtf((float)(use->number_count + 1) / 12), 3);
    float roughness = 0.7f * logf((share(steps, step_count) + 16) / 208) +
                      logf((share(hues, step_count) + 16) / (share(any_hues, any_count) + 16));
    /* Among many colours, a wrong palette leaves neighbours no closer than any two. */
    if (use->depth == 8)
        roughness += CEL_MAX(richness - 1.5f, 0) * 0.7f *
                     logf((share(steps, step_count) + 16) / (share(any_steps, any_count) + 16));
    float straightness = share(straight - 160 * triple_count, 256 * (triple_count + 12));
    float rim_lightness = (share(rim_light, rim_count) - share(light, 2 * count)) / 310;
    return -richness * share(step_count, step_count + 24) * roughness +
           (1.5f + 4.5f * richness) * straightness -
           (count ? 4 * share(rim_count, rim_count + 24) * rim_lightness : 0);
}

static float by_colors(const cel_color_use *use, view view) {
    uint16_t colors[CEL_MOST_SAMPLED_COLORS];
    for (size_t i = 0; i < use->number_count; i++)
        colors[i] = color_at(view, use->numbers[i]);
    return by_entries(use, view) + by_strokes(use, colors);
}

float cel_palette_fit_row(const cel_color_use *use, const cel_profile *palette, unsigned row) {
    return by_colors(use, (view){palette, 0xFF, 0 - 16 * row});
}

float cel_palette_fit_colors(const cel_color_use *use, const cel_profile *palette) {
    view view = view_of(use, palette);
    float evidence = by_colors(use, view) - (view.shift ? 2.5f : 0);
    if (use->rows == palette->rows && use->rows != 1)
        evidence += 1.3f;
    return evidence - 0.4f * logf(1 + (float)__builtin_popcount(palette->rows & ~use->rows));
}
