#include "pairing/profile.h"

#include "pairing/load.h"

#include <celkit/nanr.h>
#include <celkit/nclr.h>
#include <celkit/nmcr.h>
#include <celkit/sprite.h>

#include <xxhash.h>

typedef struct job {
    cel_bytes file;
    cel_arena *scratch, *kept;
    cel_profile *profile;
} job;

static uint64_t hash_labels(cel_labels labels) {
    uint64_t hash = 0;
    for (size_t i = 0; i < labels.count; i++)
        hash = XXH64(labels.names[i], strlen(labels.names[i]), hash + 1);
    return hash;
}

static cel_status profile_cells(job job, cel_error *error) {
    cel_ncer ncer;
    CEL_TRY(cel_ncer_read(job.file, job.scratch, &ncer, error));
    cel_profile *profile = job.profile;
    *profile = (cel_profile){.transfer = ncer.has_transfers,
                             .mapping = ncer.mapping,
                             .count = (uint32_t)ncer.cell_count,
                             .labels = hash_labels(ncer.labels)};
    for (size_t i = 0; i < ncer.cell_count; i++) {
        const cel_ncer_cell *cell = &ncer.cells[i];
        for (size_t j = 0; j < cell->obj_count; j++) {
            cel_obj obj = cell->objs[j];
            profile->depth = (uint8_t)cel_obj_depth(obj);
            profile->rows |= (uint16_t)(1u << cel_obj_palette(obj));
        }
        uint64_t reach = cel_cell_reach(&ncer, cell, &(cel_ncgr){});
        profile->bytes = (uint32_t)CEL_CLAMP(reach, profile->bytes, UINT32_MAX);
    }
    return cel_sample_cells(&ncer, job.kept, &profile->sample, error);
}

static cel_status profile_screen(job job, cel_error *error) {
    cel_nscr nscr;
    CEL_TRY(cel_nscr_read(job.file, job.scratch, &nscr, error));
    unsigned highest = 0, rows = 0;
    for (size_t i = 0; i < (size_t)nscr.width * nscr.height; i++) {
        unsigned tile = cel_attr_get(nscr.entries[i], CEL_NSCR_TILE);
        highest = CEL_MAX(highest, tile);
        /* Tile 0 is mostly blank, and then its row means nothing. */
        rows |= (unsigned)(tile != 0) << cel_attr_get(nscr.entries[i], CEL_NSCR_PALETTE);
    }
    uint8_t depth = nscr.colors == CEL_NSCR_16X16 ? 4 : 8;
    *job.profile = (cel_profile){.extended = nscr.colors == CEL_NSCR_16X256,
                                 .depth = depth,
                                 .rows = (uint16_t)rows,
                                 .mapping = CEL_MAPPING_2D,
                                 .bytes = (highest + 1) * 8 * depth};
    return cel_sample_screen(&nscr, job.kept, &job.profile->sample, error);
}

static cel_status profile_tiles(job job, cel_error *error) {
    cel_ncgr ncgr;
    CEL_TRY(cel_ncgr_read(job.file, job.scratch, &ncgr, error));
    /* Sheets are padded with one colour, which need not be the transparent one. */
    size_t inked = ncgr.data.size;
    while (inked > 0 && ncgr.data.data[inked - 1] == ncgr.data.data[ncgr.data.size - 1])
        inked--;
    *job.profile = (cel_profile){.transfer = ncgr.for_transfer,
                                 .narrow = ncgr.width * ncgr.depth != 128,
                                 .depth = (uint8_t)ncgr.depth,
                                 .mapping = cel_ncgr_mapping(&ncgr),
                                 .bytes = (uint32_t)ncgr.data.size,
                                 .inked_bytes = (uint32_t)inked};
    return CEL_OK;
}

/*
 * The editor of Nintendo's kit fills unused palettes of 256 with a ramp of even reds and greens,
 * which is smooth enough to suit any picture.
 */
static void blank_editor_filler(uint16_t *colors, size_t count) {
    for (size_t start = 0; start + 256 <= count; start += 256) {
        unsigned bits = 0;
        for (size_t i = start; i < start + 256; i++)
            bits |= colors[i];
        if ((bits & 0x7C01) == 0)
            memset(colors + start, 0, 256 * sizeof *colors);
    }
}

static cel_status profile_palette(job job, cel_error *error) {
    cel_nclr nclr;
    CEL_TRY(cel_nclr_read(job.file, job.scratch, &nclr, error));
    uint16_t colors[CEL_NCLR_MOST_COLORS];
    size_t count = cel_nclr_resolve(&nclr, colors), row_size = nclr.depth == 8 ? 256 : 16;
    unsigned rows = 0;
    blank_editor_filler(colors, count);
    for (size_t start = 0; start < count; start += 16) {
        bool given = cel_nclr_stored_index(&nclr, start) >= 0, varied = false;
        for (size_t i = start; i < CEL_MIN(start + 16, count); i++) {
            colors[i] = given ? colors[i] & 0x7FFF : CEL_COLOR_ABSENT;
            varied |= i > start + 1 && colors[i] != colors[i - 1];
        }
        if (varied && start / row_size < 16)
            rows |= 1u << start / row_size;
    }
    *job.profile = (cel_profile){.extended = nclr.extended,
                                 .depth = (uint8_t)(nclr.color_count <= 16 ? 4 : nclr.depth),
                                 .rows = (uint16_t)rows,
                                 .count = (uint32_t)count,
                                 .colors = cel_duplicate(job.kept, colors, count * sizeof *colors)};
    CEL_NEED(job.profile->colors, error);
    return CEL_OK;
}

static cel_status profile_animation(job job, cel_error *error) {
    cel_nanr nanr;
    CEL_TRY(cel_nanr_read(job.file, job.scratch, &nanr, error));
    cel_profile *profile = job.profile;
    profile->count = (uint32_t)nanr.sequence_count;
    profile->labels = hash_labels(nanr.labels);
    profile->needs = cel_nanr_needs(&nanr);
    return CEL_OK;
}

static cel_status profile_multicells(job job, cel_error *error) {
    cel_nmcr nmcr;
    CEL_TRY(cel_nmcr_read(job.file, job.scratch, &nmcr, error));
    cel_profile *profile = job.profile;
    profile->count = (uint32_t)nmcr.cell_count;
    profile->needs = cel_nmcr_needs(&nmcr);
    return CEL_OK;
}

cel_status cel_profile_member(const cel_source *source, uint32_t member, cel_arena *scratch,
                              cel_arena *kept, cel_profile *profile, cel_error *error) {
    static cel_status (*const profilers[])(job, cel_error *) = {
        [CEL_KIND_CELLS] = profile_cells,
        [CEL_KIND_TILES] = profile_tiles,
        [CEL_KIND_PALETTE] = profile_palette,
        [CEL_KIND_ANIMATION] = profile_animation,
        [CEL_KIND_MULTICELLS] = profile_multicells,
        [CEL_KIND_MULTICELL_ANIMATION] = profile_animation,
        [CEL_KIND_SCREEN] = profile_screen,
    };
    size_t kind = source->members[member].kind;
    if (kind >= CEL_COUNT_OF(profilers) || !profilers[kind])
        return CEL_OK;
    job job = {.scratch = scratch, .kept = kept, .profile = profile};
    cel_status status = cel_source_load(source, member, scratch, &job.file, error);
    if (status == CEL_OK)
        status = profilers[kind](job, error);
    profile->readable = status == CEL_OK;
    return status == CEL_ERROR_MEMORY ? status : CEL_OK;
}
