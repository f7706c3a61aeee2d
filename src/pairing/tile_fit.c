#include "pairing/tile_fit.h"

#include <math.h>

/* `slack` is the padding that a converter may add after the last tile that is used. */
static float by_coverage(uint32_t reach, const cel_profile *tiles, uint32_t slack, float partial) {
    if (reach > tiles->bytes)
        return -4.0f - CEL_MIN(2 * logf((float)reach / (float)(tiles->bytes + 1)), 4.0f);
    if (tiles->bytes - reach < slack)
        return 4.0f;
    if (reach >= tiles->inked_bytes)
        return reach - tiles->inked_bytes < 256 ? 3.0f : 0.5f;
    return partial * CEL_MAX(logf((float)(reach + 1) / (float)tiles->inked_bytes), -3.0f);
}

float cel_tiles_fit_cells(const cel_profile *cells, const cel_profile *tiles) {
    if (cells->bytes == 0)
        return 0;
    bool sheet = cells->mapping == CEL_MAPPING_2D;
    float evidence = sheet
                         ? by_coverage(cells->bytes, tiles, 1024, 0.5f) / 2
                         : by_coverage(cells->bytes, tiles, cel_mapping_step(cells->mapping), 1.5f);
    evidence += cells->mapping == tiles->mapping ? 0.5f : -2.5f;
    evidence += sheet && tiles->narrow ? -4.5f : 0;
    evidence += cells->transfer == tiles->transfer ? 0 : -4.0f;
    return evidence + (cells->depth == tiles->depth ? 0 : -5.0f);
}

float cel_tiles_fit_screen(const cel_profile *screen, const cel_profile *tiles) {
    float evidence = 0.75f * by_coverage(screen->bytes, tiles, 1, 0.7f);
    evidence += tiles->mapping == CEL_MAPPING_2D ? 0 : -4.0f;
    return evidence + (screen->depth == tiles->depth ? 0 : -5.0f);
}

/* The line of pixels `depth` in from the side where the seam is, or from the opposite side. */
static uint64_t edge(const cel_texels *texels, cel_seam_side side, bool opposite, unsigned depth) {
    unsigned line = opposite ? depth : 7 - depth;
    if (side == CEL_SEAM_BELOW)
        return texels->rows[line];
    uint64_t column = 0;
    for (unsigned y = 0; y < 8; y++)
        column |= (uint64_t)cel_texel_at(texels, line, y) << 8 * y;
    return column;
}

/*
 * With the right tiles, pixels across a seam are equal about as often as neighbours inside a tile.
 * With wrong ones they are equal as often as those of unrelated tiles.
 */
float cel_tiles_fit_seams(const cel_sample *sample, const cel_ncgr *tiles) {
    uint64_t near_edges[CEL_MOST_SEAMS], far_edges[CEL_MOST_SEAMS];
    int weights[CEL_MOST_SEAMS], across = 0, inside = 0, unrelated = 0;
    size_t count = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const cel_seam *seam = &sample->seams[i];
        cel_texels first, second;
        if (!seam->side || !cel_sample_texels(sample, seam->first, tiles, &first) ||
            !cel_sample_texels(sample, seam->second, tiles, &second))
            continue;
        uint64_t near = edge(&first, seam->side, false, 0),
                 far = edge(&second, seam->side, true, 0);
        int weight = seam->plain ? 1 : 4;
        weights[count] = weight;
        across += weight * 2 * cel_equal_pixels(near, far);
        inside += weight * (cel_equal_pixels(near, edge(&first, seam->side, false, 1)) +
                            cel_equal_pixels(far, edge(&second, seam->side, true, 1)));
        near_edges[count] = near;
        far_edges[count++] = far;
    }
    for (size_t i = 0; i < count; i++)
        unrelated += weights[i] *
                     (cel_equal_pixels(near_edges[i], far_edges[(i + count / 2) % count]) +
                      cel_equal_pixels(near_edges[i], far_edges[(i + (count + 2) / 3) % count]));
    float range = (float)(inside - unrelated);
    if (count < 3 || range <= 0)
        return 0;
    float continuity = CEL_CLAMP((float)(across - unrelated) / range, 0, 1);
    float trust = range / (range + 340);
    return CEL_MOST_SEAM_EVIDENCE * trust * (2 * continuity - 1);
}
