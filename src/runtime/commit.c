/* The sprite-list builder: from slots to a packed shadow OAM. */
#include "runtime/art.h"
#include "runtime/slots.h"
#include "runtime/tiles.h"
#include "runtime/upload.h"
#include "sprite/place.h"

enum {
    WIDTH = 256,
    HEIGHT = 192,
    LINES = 256, /* after which an entry's Y wraps */
    MATRIX_STRIDE = 16,
};

static bool in_front(const cel_slot *a, const cel_slot *b) {
    if (a->panel != b->panel)
        return b->panel;
    return a->z != b->z ? a->z < b->z : a->id < b->id;
}

/* By insertion, since few sprites change places from one frame to the next. */
static void sort_slots(cel_runtime *runtime) {
    uint16_t *order = runtime->order;
    for (unsigned i = 1; i < runtime->live_count; i++) {
        uint16_t moving = order[i];
        unsigned at = i;
        for (; at && in_front(&runtime->slots[moving], &runtime->slots[order[at - 1]]); at--)
            order[at] = order[at - 1];
        order[at] = moving;
    }
    runtime->unsorted = false;
}

typedef struct builder {
    cel_display *display;
    const cel_slot *slot;
    const cel_holding *holding;
    cel_art_cell *cell;
} builder;

static inline bool is_on_screen(int x, int y, int width, int height) {
    return x < WIDTH && y < HEIGHT && x + width > 0 && y + height > 0;
}

/* The tile number still counts from the start of its block. */
static inline bool add_entry(const builder *b, const cel_piece *piece, unsigned attr0,
                             unsigned attr1, int x, int y) {
    cel_display *display = b->display;
    const cel_slot *slot = b->slot;
    unsigned entry = display->next_entry;
    if (entry == display->end_entry)
        return false;
    display->next_entry++;
    display->entry_blocks[entry] = b->holding->block;
    display->entry_cells[entry] = b->cell;
    unsigned attr2 = piece->obj.attr2, bank = b->holding->banks[cel_piece_row(piece)];
    attr0 ^= (attr0 ^ slot->attributes.attr0) & slot->forced0;
    attr2 ^= (attr2 ^ slot->attributes.attr2) & slot->forced2;
    uint16_t *record = &display->draft.halfwords[entry * 4];
    record[0] = (uint16_t)(attr0 | ((unsigned)y & CEL_ATTR0_Y));
    record[1] = (uint16_t)(attr1 | ((unsigned)x & CEL_ATTR1_X));
    record[2] = cel_attr_set((uint16_t)attr2, CEL_ATTR2_PALETTE, (int)bank);
    return true;
}

/* `flips` holds CEL_ATTR1_FLIP_X and CEL_ATTR1_FLIP_Y. */
static inline cel_shortage add_plain_cell(const builder *b, int x, int y, unsigned flips) {
    const cel_piece *piece = b->cell->pieces, *end = piece + b->cell->piece_count;
    for (; piece != end; piece++) {
        int left = x + cel_mirrored(piece->x, piece->width, flips & CEL_ATTR1_FLIP_X);
        int top = y + cel_mirrored(piece->y, piece->height, flips & CEL_ATTR1_FLIP_Y);
        if (is_on_screen(left, top, piece->width, piece->height) &&
            !add_entry(b, piece, piece->obj.attr0, piece->obj.attr1 ^ flips, left, top))
            return CEL_SHORT_OF_ENTRIES;
    }
    return CEL_SHORT_OF_NOTHING;
}

/* The number of an equal matrix or a new one; -1 when none is left. */
static int share_matrix(cel_display *display, cel_matrix matrix) {
    const uint16_t pa = (uint16_t)matrix.pa, pb = (uint16_t)matrix.pb;
    const uint16_t pc = (uint16_t)matrix.pc, pd = (uint16_t)matrix.pd;
    for (unsigned number = display->next_matrix; number-- > display->first_entry / 4;) {
        const uint16_t *old = &display->draft.halfwords[number * MATRIX_STRIDE];
        if (old[3] == pa && old[7] == pb && old[11] == pc && old[15] == pd)
            return (int)number;
    }
    if (display->next_matrix == display->end_entry / 4)
        return -1;
    uint16_t *added = &display->draft.halfwords[display->next_matrix * MATRIX_STRIDE];
    added[3] = pa;
    added[7] = pb;
    added[11] = pc;
    added[15] = pd;
    return (int)display->next_matrix++;
}

/*
 * An area of 128 lines far enough over one edge also shows at the other. Where the picture reaches
 * those lines, it gives up its double size and loses its corners instead.
 */
static void avoid_wrapping(cel_placed_obj *placed, const cel_piece *piece,
                           const cel_transform *transform) {
    int centre = placed->y + piece->height;
    int reach = cel_transformed_size(transform->c, transform->d, piece->width, piece->height);
    reach = CEL_MIN(reach / (2 * CEL_ONE) + 2, piece->height);
    if (centre + reach <= LINES && centre - reach >= HEIGHT - LINES)
        return;
    placed->obj.attr0 &= (uint16_t)~CEL_ATTR0_DOUBLE;
    placed->x += piece->width / 2;
    placed->y += piece->height / 2;
}

static cel_shortage add_cell(const builder *b, const cel_transform *transform) {
    cel_placer placer;
    if (!cel_placer_init(&placer, transform))
        return CEL_SHORT_OF_NOTHING;
    for (size_t i = 0; i < b->cell->piece_count; i++) {
        const cel_piece *piece = &b->cell->pieces[i];
        cel_rect picture = {piece->x, piece->y, piece->width, piece->height};
        cel_placed_obj placed;
        cel_picture_place(piece->obj, picture, &placer, &placed);
        if (cel_obj_is_doubled(placed.obj))
            avoid_wrapping(&placed, piece, transform);
        int doubled = cel_obj_is_doubled(placed.obj);
        if (!is_on_screen(placed.x, placed.y, piece->width << doubled, piece->height << doubled))
            continue;
        if (placer.affine) {
            int number = share_matrix(b->display, placed.matrix);
            if (number < 0)
                return CEL_SHORT_OF_MATRICES;
            placed.obj.attr1 = cel_attr_set(placed.obj.attr1, CEL_ATTR1_MATRIX, number);
        }
        if (!add_entry(b, piece, placed.obj.attr0, placed.obj.attr1, placed.x, placed.y))
            return CEL_SHORT_OF_ENTRIES;
    }
    return CEL_SHORT_OF_NOTHING;
}

__attribute__((noinline)) static cel_shortage add_posed(builder b, int x, int y, unsigned flips) {
    const cel_slot *slot = b.slot;
    const cel_art *art = b.holding->art;
    cel_transform whole = cel_transform_make(slot->angle, slot->scale_x, slot->scale_y, 0, 0);
    int sign_x = flips & CEL_ATTR1_FLIP_X ? -1 : 1, sign_y = flips & CEL_ATTR1_FLIP_Y ? -1 : 1;
    whole = (cel_transform){whole.a * sign_x, whole.b * sign_y, whole.c * sign_x,
                            whole.d * sign_y, x * CEL_ONE,      y * CEL_ONE};
    if (!slot->player.sequence) {
        b.cell = &art->cells[slot->cell];
        return add_cell(&b, &whole);
    }
    cel_shortage shortage = CEL_SHORT_OF_NOTHING;
    size_t count = cel_pose_count(&art->rig, &slot->player);
    for (size_t i = 0; i < count && !shortage; i++) {
        cel_part part;
        if (!cel_pose_part(&art->rig, &slot->player, i, &part))
            continue;
        cel_transform transform = cel_transform_then(&part.transform, &whole);
        b.cell = &art->cells[part.cell - art->rig.cells->cells];
        shortage = add_cell(&b, &transform);
    }
    return shortage;
}

static inline cel_shortage add_sprite(builder b) {
    const cel_slot *slot = b.slot;
    const cel_art *art = b.holding->art;
    if (!art || !art->cell_count || (slot->attributes.attr0 & CEL_ATTR0_DOUBLE))
        return CEL_SHORT_OF_NOTHING;
    unsigned flips = slot->attributes.attr1 & (CEL_ATTR1_FLIP_X | CEL_ATTR1_FLIP_Y);
    bool flip_x = flips & CEL_ATTR1_FLIP_X, flip_y = flips & CEL_ATTR1_FLIP_Y;
    int x = slot->x + (b.holding->width + flip_x) / 2;
    int y = slot->y + (b.holding->height + flip_y) / 2;
    if (slot->transformed)
        return add_posed(b, x, y, flips);

    /* Most sprites only move, which takes no arithmetic to speak of. */
    size_t cell = slot->cell;
    if (slot->player.sequence) {
        const cel_nanr_frame *frame = cel_player_frame(&slot->player);
        if (art->rig.multi_cells || !frame || frame->index >= art->cell_count ||
            !cel_frame_only_moves(slot->player.sequence, frame))
            return add_posed(b, x, y, flips);
        cell = frame->index;
        x += flip_x ? -frame->x : frame->x;
        y += flip_y ? -frame->y : frame->y;
    }
    b.cell = &art->cells[cell];
    return add_plain_cell(&b, x, y, flips);
}

static cel_status add_sprites(cel_runtime *runtime) {
    for (unsigned i = 0; i < runtime->display_count; i++) {
        cel_display *display = &runtime->displays[i];
        display->next_entry = display->first_entry;
        display->next_matrix = display->first_entry / 4;
        display->dropped = 0;
    }
    for (unsigned i = 0; i < runtime->live_count; i++) {
        cel_slot *slot = &runtime->slots[runtime->order[i]];
        cel_display *display = &runtime->displays[slot->display];
        unsigned entry = display->next_entry, matrix = display->next_matrix;
        cel_shortage shortage =
            add_sprite((builder){display, slot, &runtime->holdings[runtime->order[i]], NULL});
        if (shortage) {
            if (!runtime->options.drop_excess)
                return cel_runtime_short_of(runtime, shortage);
            display->next_entry = entry;
            display->next_matrix = matrix;
            display->dropped++;
        }
        slot->first_entry = (uint8_t)entry;
        slot->entry_count = (uint8_t)(display->next_entry - entry);
    }
    return CEL_OK;
}

static cel_status find_tiles(cel_runtime *runtime, cel_display *display) {
    cel_tile_memory *tiles = &display->tiles;
    for (unsigned i = 0; i < tiles->block_count; i++)
        tiles->blocks[i].seen = false;
    for (unsigned entry = display->first_entry; entry < display->next_entry; entry++) {
        uint16_t *block = &display->entry_blocks[entry];
        if (*block == CEL_NO_BLOCK)
            *block = cel_tiles_stream(runtime, tiles, display->entry_cells[entry]);
        tiles->blocks[*block].seen = true;
    }
    return cel_tiles_settle(runtime, tiles);
}

static void publish_oam(cel_display *display) {
    cel_oam *draft = &display->draft, *shadow = &display->shadow;
    for (unsigned entry = display->first_entry; entry < display->next_entry; entry++)
        draft->halfwords[entry * 4 + 2] +=
            display->tiles.blocks[display->entry_blocks[entry]].first;
    for (unsigned entry = display->next_entry; entry < display->end_entry; entry++)
        draft->halfwords[entry * 4] = CEL_ATTR0_DOUBLE;

    unsigned first = display->first_entry * 2, end = display->end_entry * 2;
    while (first < end && draft->words[first] == shadow->words[first])
        first++;
    while (first < end && draft->words[end - 1] == shadow->words[end - 1])
        end--;
    if (first == end)
        return;
    memcpy(&shadow->words[first], &draft->words[first], (end - first) * 4);
    display->send_first = CEL_MIN(display->send_first, first);
    display->send_end = CEL_MAX(display->send_end, end);
}

cel_status cel_runtime_commit(cel_runtime *runtime) {
    if (runtime->unsorted)
        sort_slots(runtime);
    CEL_TRY(add_sprites(runtime));
    cel_runtime_set_ready(runtime, false);
    for (unsigned i = 0; i < runtime->display_count; i++)
        CEL_TRY(find_tiles(runtime, &runtime->displays[i]));
    for (unsigned i = 0; i < runtime->display_count; i++) {
        cel_display *display = &runtime->displays[i];
        cel_tiles_commit(&display->tiles);
        display->palettes.sending |= display->palettes.stale;
        display->palettes.stale = 0;
    }
    if (!cel_swap_fits(runtime, runtime->options.budget))
        return cel_runtime_short_of(runtime, CEL_SHORT_OF_TIME);
    for (unsigned i = 0; i < runtime->display_count; i++)
        publish_oam(&runtime->displays[i]);
    cel_runtime_set_ready(runtime, true);
    return CEL_OK;
}
