#include "edit/row_usage.h"

/* A tile file under the palette. */
typedef struct file_use {
    cel_edit_job *job;
    cel_row_usage *usage;
    cel_ncgr *tiles;
    const cel_group *sets; /* those with both */
    /* For each word, the pieces that draw it: all of them, and those with the row. */
    uint32_t *all, *with_row;
} file_use;

static const cel_swatch *swatch_of(const file_use *file, const cel_edit_set *set) {
    cel_swatch *swatch = &file->job->reader->swatch;
    cel_swatch_load(swatch, set, set);
    return swatch;
}

/* With a swatch, only the pieces that have the row count. */
static void count_draws(const file_use *file, const cel_edit_set *set, const cel_swatch *swatch,
                        uint32_t *counts) {
    size_t size = file->tiles->data.size / 4;
    for (size_t cell = 0; cell < cel_picture_count(set); cell++)
        for (size_t i = 0, count = cel_piece_count(set, cell); i < count; i++) {
            cel_piece piece = cel_piece_at(set, cell, i);
            if (swatch &&
                (piece.depth != file->usage->depth ||
                 swatch->palette.stored[cel_swatch_row_start(swatch, piece.depth, piece.row)] !=
                     file->usage->first))
                continue;
            cel_footprint footprint = cel_piece_footprint(&piece, file->tiles);
            CEL_EACH_RUN (footprint, run) {
                for (uint64_t at = run.first, end = CEL_MIN(at + run.count, size); at < end; at++)
                    counts[at]++;
            }
        }
}

static cel_status survey(file_use *file, const cel_edit_set *first) {
    cel_edit_job *job = file->job;
    size_t size = file->tiles->data.size / 4;
    const cel_group *users = cel_group_of(job, first, CEL_SAME_TILES);
    uint32_t **all = &file->usage->draw_counts[cel_group_number(job, first, CEL_SAME_TILES)];
    if (!*all) {
        CEL_NEW(&job->lasting, *all, size, job->error);
        for (size_t i = 0; i < users->set_count; i++)
            count_draws(file, users->sets[i], NULL, *all);
    }
    file->all = *all;
    CEL_NEW(&job->scratch, file->with_row, size, job->error);
    for (size_t i = 0; i < file->sets->set_count; i++)
        count_draws(file, file->sets->sets[i], swatch_of(file, file->sets->sets[i]),
                    file->with_row);
    return CEL_OK;
}

/* Texels by colour number: in words that are also drawn with other colours, and in the rest. */
typedef size_t texel_counts[CEL_NCLR_MOST_COLORS][2];

static void count_piece(const file_use *file, const cel_piece *piece, size_t (*counts)[2]) {
    cel_footprint footprint = cel_piece_footprint(piece, file->tiles);
    cel_bytes data = file->tiles->data;
    for (unsigned i = 0; i < footprint.word_count; i++) {
        uint64_t at = cel_footprint_word(&footprint, i);
        if (at >= data.size / 4)
            continue;
        bool is_own = file->with_row[at] == file->all[at];
        uint32_t word = cel_load32(data.data + at * 4);
        if (piece->depth == 8)
#pragma GCC unroll 4
            for (int shift = 0; shift < 32; shift += 8)
                counts[word >> shift & 0xFF][is_own]++;
        else
#pragma GCC unroll 8
            for (int shift = 0; shift < 32; shift += 4)
                counts[word >> shift & 0xF][is_own]++;
    }
}

static void count_texels(const file_use *file, const cel_edit_set *set) {
    const cel_swatch *swatch = swatch_of(file, set);
    cel_row_usage *usage = file->usage;
    texel_counts counts;
    memset(counts, 0, swatch->palette.count * sizeof *counts);
    for (size_t cell = 0; cell < cel_picture_count(set); cell++)
        for (size_t i = 0, count = cel_piece_count(set, cell); i < count; i++) {
            cel_piece piece = cel_piece_at(set, cell, i);
            size_t (*row)[2] = counts + cel_swatch_row_start(swatch, piece.depth, piece.row);
            size_t before[2] = {row[0][0], row[0][1]};
            count_piece(file, &piece, row);
            memcpy(row, before, sizeof before); /* value 0 is no colour */
        }
    for (unsigned number = 1; number < swatch->palette.count; number++) {
        unsigned value = cel_row_value(usage, swatch, number);
        usage->uses[value] += counts[number][false] + counts[number][true];
        usage->pinned[value] |= counts[number][false] != 0;
    }
}

/* `bytes` gives the new content of each byte. */
static cel_status renumber(const file_use *file, const uint8_t bytes[256]) {
    cel_bytes old = file->tiles->data;
    uint8_t *data = NULL;
    for (size_t at = 0; at < old.size / 4; at++) {
        if (!file->with_row[at] || file->with_row[at] != file->all[at])
            continue;
        const uint8_t *from = old.data + at * 4;
        uint8_t word[4] = {bytes[from[0]], bytes[from[1]], bytes[from[2]], bytes[from[3]]};
        if (!data && memcmp(word, from, sizeof word) != 0)
            CEL_NEED(data = cel_duplicate(file->job->arena, old.data, old.size), file->job->error);
        if (data)
            memcpy(data + at * 4, word, sizeof word);
    }
    if (data)
        file->tiles->data.data = data;
    return CEL_OK;
}

/* Counts the uses in every tile file under the palette or, given `bytes`, renumbers them. */
static cel_status visit_files(cel_edit_job *job, cel_row_usage *usage, const uint8_t *bytes) {
    const cel_group *users = cel_group_of(job, usage->set, CEL_SAME_PALETTE);
    for (size_t i = 0; i < users->set_count; i++) {
        const cel_edit_set *set = users->sets[i];
        if (!cel_set_leads(job, set, CEL_SAME_TILES_AND_PALETTE))
            continue;
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        file_use file = {job, usage, set->tiles,
                         .sets = cel_group_of(job, set, CEL_SAME_TILES_AND_PALETTE)};
        CEL_TRY(survey(&file, set));
        if (bytes)
            CEL_TRY(renumber(&file, bytes));
        for (size_t k = 0; !bytes && k < file.sets->set_count; k++)
            count_texels(&file, file.sets->sets[k]);
        cel_arena_rewind(&job->scratch, mark);
    }
    return CEL_OK;
}

cel_status cel_row_count_uses(cel_edit_job *job, cel_row_usage *usage) {
    return visit_files(job, usage, NULL);
}

cel_status cel_row_renumber(cel_edit_job *job, cel_row_usage *usage, const uint8_t values[256]) {
    uint8_t bytes[256];
    bool changes = false;
    for (unsigned byte = 0; byte < 256; byte++) {
        bytes[byte] = usage->depth == 8 ? values[byte]
                                        : (uint8_t)(values[byte / 16] * 16 + values[byte % 16]);
        changes |= bytes[byte] != byte;
    }
    return changes ? visit_files(job, usage, bytes) : CEL_OK;
}
