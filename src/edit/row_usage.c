#include "edit/row_usage.h"

/* How a word of tile data is drawn. */
enum {
    WITH_ROW = 1,
    WITH_OTHERS = 2,
};

typedef enum visit {
    VISIT_MARK,
    VISIT_COUNT,
} visit;

static void visit_piece(cel_row_usage *usage, const cel_edit_set *set, const cel_swatch *swatch,
                        const cel_piece *piece, visit what, uint8_t *marks) {
    cel_footprint footprint = cel_piece_footprint(piece, set->tiles);
    unsigned start = cel_swatch_row_start(swatch, piece->depth, piece->row);
    bool with_row = set->palette == usage->palette && piece->depth == usage->depth &&
                    swatch->palette.stored[start] == usage->first;
    for (unsigned i = 0; i < footprint.word_count; i++) {
        uint64_t at = cel_footprint_word(&footprint, i);
        if (at >= set->tiles->data.size / 4)
            continue;
        marks[at] |= with_row ? WITH_ROW : WITH_OTHERS;
        uint32_t word = cel_load32(set->tiles->data.data + at * 4);
        for (unsigned texel = 0; what == VISIT_COUNT && texel < 32 / piece->depth; texel++) {
            unsigned value = cel_texel_get(&word, piece->depth, texel);
            value = value ? cel_row_value(usage, swatch, start + value) : 0;
            usage->uses[value]++;
            usage->pinned[value] |= marks[at] != WITH_ROW;
        }
    }
}

static void visit_users(const cel_edit_job *job, cel_row_usage *usage, const cel_ncgr *tiles,
                        visit what, uint8_t *marks) {
    for (const cel_edit_set *set = job->sets; set < job->sets + job->set_count; set++) {
        if (set->tiles != tiles || (what == VISIT_COUNT && set->palette != usage->palette))
            continue;
        cel_swatch swatch;
        cel_swatch_load(&swatch, set, NULL);
        for (size_t cell = 0; cell < cel_picture_count(set); cell++)
            for (size_t i = 0, count = cel_piece_count(set, cell); i < count; i++) {
                cel_piece piece = cel_piece_at(set, cell, i);
                visit_piece(usage, set, &swatch, &piece, what, marks);
            }
    }
}

static cel_status renumber(cel_edit_job *job, cel_ncgr *tiles, unsigned depth, const uint8_t *marks,
                           const uint8_t values[256]) {
    uint8_t *data = NULL;
    for (size_t at = 0; at < tiles->data.size / 4; at++) {
        uint32_t old = cel_load32(tiles->data.data + at * 4), word = old;
        for (unsigned texel = 0; marks[at] == WITH_ROW && texel < 32 / depth; texel++)
            cel_texel_set(&word, depth, texel, values[cel_texel_get(&word, depth, texel)]);
        if (word == old)
            continue;
        if (!data)
            CEL_NEED(data = cel_duplicate(job->arena, tiles->data.data, tiles->data.size),
                     job->error);
        cel_store32(data + at * 4, word);
    }
    if (data)
        tiles->data.data = data;
    return CEL_OK;
}

/* Counts the uses in every tile file under the palette or, given `values`, renumbers them. */
static cel_status visit_files(cel_edit_job *job, cel_row_usage *usage, const uint8_t *values) {
    for (const cel_edit_set *set = job->sets; set < job->sets + job->set_count; set++) {
        bool skip = set->palette != usage->palette;
        for (const cel_edit_set *other = job->sets; !skip && other < set; other++)
            skip = other->tiles == set->tiles && other->palette == set->palette;
        if (skip)
            continue;
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        uint8_t *marks;
        CEL_NEW(&job->scratch, marks, set->tiles->data.size / 4, job->error);
        visit_users(job, usage, set->tiles, VISIT_MARK, marks);
        if (values)
            CEL_TRY(renumber(job, set->tiles, usage->depth, marks, values));
        else
            visit_users(job, usage, set->tiles, VISIT_COUNT, marks);
        cel_arena_rewind(&job->scratch, mark);
    }
    return CEL_OK;
}

cel_status cel_row_count_uses(cel_edit_job *job, cel_row_usage *usage) {
    return visit_files(job, usage, NULL);
}

cel_status cel_row_renumber(cel_edit_job *job, cel_row_usage *usage, const uint8_t values[256]) {
    return visit_files(job, usage, values);
}
