/* OAM entries and shared matrices for sprites that need transforms. */
#include "runtime/build.h"
#include "sprite/place.h"

enum {
    LINES = 256 /* after which an entry's Y wraps */
};

/* The sprite that is being added. */
typedef struct builder {
    cel_draft *draft;
    const cel_slot *slot;
    const cel_holding *holding;
} builder;

/* The number of an equal matrix or a new one; -1 when none is left. */
static int share_matrix(cel_draft *draft, cel_matrix matrix) {
    for (unsigned number = draft->next_matrix; number-- > draft->first_matrix;) {
        const cel_matrix *old = &draft->matrices[number];
        if (old->pa == matrix.pa && old->pb == matrix.pb && old->pc == matrix.pc &&
            old->pd == matrix.pd)
            return (int)number;
    }
    if (draft->next_matrix == draft->end_matrix)
        return -1;
    draft->matrices[draft->next_matrix] = matrix;
    return (int)draft->next_matrix++;
}

/*
 * An area of 128 lines far enough over one edge also shows at the other. Where the picture reaches
 * those lines, it gives up its double size and loses its corners instead.
 */
static void avoid_wrapping(cel_placed_obj *placed, const cel_art_obj *piece,
                           const cel_transform *transform) {
    int centre = placed->y + piece->height;
    int reach = cel_transformed_size(transform->c, transform->d, piece->width, piece->height);
    reach = CEL_MIN(reach / (2 * CEL_ONE) + 2, piece->height);
    if (centre + reach <= LINES && centre - reach >= CEL_DISPLAY_HEIGHT - LINES)
        return;
    placed->obj.attr0 &= (uint16_t)~CEL_ATTR0_DOUBLE;
    placed->x += piece->width / 2;
    placed->y += piece->height / 2;
}

/* Neighbours tend to turn alike, which saves the slow division. */
static bool prepare(cel_placer *placer, const cel_transform *transform, bool joined) {
    const cel_transform *last = &placer->transform;
    if (placer->affine && last->a == transform->a && last->b == transform->b &&
        last->c == transform->c && last->d == transform->d) {
        placer->transform.x = transform->x;
        placer->transform.y = transform->y;
        placer->joined = joined;
        return true;
    }
    placer->affine = false;
    return cel_placer_init(placer, transform, joined);
}

static cel_shortage add_cell(const builder *b, cel_art_cell *cell, const cel_transform *transform) {
    cel_placer *placer = &b->draft->placer;
    if (!prepare(placer, transform, cell->joined))
        return CEL_SHORT_OF_NOTHING;
    for (size_t i = 0; i < cell->piece_count; i++) {
        const cel_art_obj *piece = &cell->pieces[i];
        cel_rect picture = {piece->x, piece->y, piece->width, piece->height};
        cel_placed_obj placed;
        cel_picture_place(piece->obj, picture, placer, &placed);
        if (cel_obj_is_doubled(placed.obj) && 2 * piece->height > LINES - CEL_DISPLAY_HEIGHT)
            avoid_wrapping(&placed, piece, transform);
        int doubled = cel_obj_is_doubled(placed.obj);
        if (!cel_is_on_screen(placed.x, placed.y, piece->width << doubled,
                              piece->height << doubled))
            continue;
        if (placer->affine) {
            int number = share_matrix(b->draft, placed.matrix);
            if (number < 0)
                return CEL_SHORT_OF_MATRICES;
            placed.obj.attr1 = cel_attr_set(placed.obj.attr1, CEL_ATTR1_MATRIX, number);
        }
        if (b->draft->next_entry == b->draft->end_entry)
            return CEL_SHORT_OF_ENTRIES;
        cel_draft_entry *entry = &b->draft->entries[b->draft->next_entry++];
        entry->cell = cell;
        cel_draft_entry_fill(entry, b->slot, b->holding, placed.obj, placed.x, placed.y);
    }
    return CEL_SHORT_OF_NOTHING;
}

/* Likewise, to save the sines. */
static const cel_transform *turn_of(cel_draft *draft, const cel_holding *holding) {
    cel_turn *last = &draft->turn;
    if (last->angle != holding->angle || last->scale_x != holding->scale_x ||
        last->scale_y != holding->scale_y)
        *last = (cel_turn){
            holding->angle, holding->scale_x, holding->scale_y,
            cel_transform_make(holding->angle, holding->scale_x, holding->scale_y, 0, 0)};
    return &last->transform;
}

cel_shortage cel_draft_add_posed(cel_draft *draft, const cel_slot *slot,
                                 const cel_holding *holding) {
    const cel_art *art = holding->art;
    if (!art || !art->cell_count || (slot->attributes.attr0 & CEL_ATTR0_DOUBLE))
        return CEL_SHORT_OF_NOTHING;
    builder b = {draft, slot, holding};
    bool flip_x = slot->attributes.attr1 & CEL_ATTR1_FLIP_X;
    bool flip_y = slot->attributes.attr1 & CEL_ATTR1_FLIP_Y;
    cel_transform whole = *turn_of(draft, holding);
    if (flip_x | flip_y)
        whole = (cel_transform){flip_x ? -whole.a : whole.a,
                                flip_y ? -whole.b : whole.b,
                                flip_x ? -whole.c : whole.c,
                                flip_y ? -whole.d : whole.d,
                                0,
                                0};
    whole.x = (slot->x + (holding->width + flip_x) / 2) * CEL_ONE;
    whole.y = (slot->y + (holding->height + flip_y) / 2) * CEL_ONE;
    if (!slot->player.sequence)
        return add_cell(&b, &art->cells[holding->cell], &whole);
    cel_shortage shortage = CEL_SHORT_OF_NOTHING;
    size_t count = cel_pose_count(&art->rig, &slot->player);
    for (size_t i = 0; i < count && !shortage; i++) {
        cel_part part;
        if (!cel_pose_part(&art->rig, &slot->player, i, &part))
            continue;
        cel_transform transform = cel_transform_then(&part.transform, &whole);
        shortage = add_cell(&b, &art->cells[part.cell - art->rig.cells->cells], &transform);
    }
    return shortage;
}
