#include "pairing/rows.h"

#include "pairing/color_fit.h"

enum {
    CROWD = 8 /* so many sets with one bank and one palette are a table of icons */
};

typedef struct search {
    const cel_layout *layout;
    const cel_set_list *sets;
} search;

static bool in_crowd(const cel_set_list *sets, size_t index) {
    const cel_set *set = &sets->items[index];
    size_t alike = 0;
    for (size_t i = index - CEL_MIN(index, CROWD); i < CEL_MIN(index + CROWD + 1, sets->count); i++)
        alike += cel_set_owner(&sets->items[i]) == cel_set_owner(set) &&
                 cel_set_member(&sets->items[i], CEL_ROLE_PALETTE) ==
                     cel_set_member(set, CEL_ROLE_PALETTE);
    return alike > CROWD;
}

static cel_status find_row(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const search *search = context;
    cel_set *set = &search->sets->items[index];
    uint32_t tiles_member = cel_set_member(set, CEL_ROLE_TILES);
    if (tiles_member == CEL_NO_MEMBER || !set->roles[CEL_ROLE_PALETTE].present)
        return CEL_OK;
    const cel_profile *owner = &search->layout->profiles[cel_set_owner(set)];
    const cel_profile *palette = &search->layout->profiles[set->roles[CEL_ROLE_PALETTE].member];
    bool is_sheet = cel_set_owner(set) == tiles_member;
    if (owner->depth != 4 || palette->depth != 4 || owner->rows > 1 || palette->rows <= 1 ||
        !(is_sheet || in_crowd(search->sets, index)))
        return CEL_OK;
    cel_bytes file;
    cel_ncgr tiles;
    cel_color_use use;
    CEL_TRY(cel_source_load(search->layout->source, tiles_member, &worker->scratch, &file, error));
    CEL_TRY(cel_ncgr_read(file, &worker->scratch, &tiles, error));
    cel_color_use_measure(owner, &tiles, &use);
    /* Rows of shades are much alike, so only a clear lead moves a set off row 0. */
    float best = cel_palette_fit_row(&use, palette, 0) + 3.0f;
    uint8_t *confidence = &set->roles[CEL_ROLE_PALETTE].confidence;
    *confidence = is_sheet ? *confidence : *confidence / 2;
    for (unsigned row = 1; row < 16; row++) {
        float evidence = palette->rows >> row & 1 ? cel_palette_fit_row(&use, palette, row) : best;
        if (evidence > best) {
            best = evidence;
            set->palette_row = row;
        }
    }
    return CEL_OK;
}

cel_status cel_find_palette_rows(const cel_layout *layout, const cel_set_list *sets,
                                 const cel_parallel *how, cel_error *error) {
    search search = {layout, sets};
    return cel_parallel_run(how, sets->count, find_row, &search, error);
}
