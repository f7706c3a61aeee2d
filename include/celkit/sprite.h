/*
 * How cells and animations become hardware sprites: texel addresses, geometry, playback and
 * transforms. Exports and the runtime both go through these calls, so they show the same pixels.
 * Everything here is freestanding, fixed-point and allocates nothing.
 */
#ifndef CELKIT_SPRITE_H
#define CELKIT_SPRITE_H

#include <celkit/nanr.h>
#include <celkit/ncer.h>
#include <celkit/ncgr.h>
#include <celkit/nmcr.h>

CEL_BEGIN_DECLS

/* Where an OBJ's texels are in NCGR data. Nothing is checked against the data's size. */
typedef struct cel_texel_layout {
    uint64_t base;          /* the byte of texel (0, 0) */
    uint32_t row_step;      /* bytes to the next row within a tile */
    uint32_t tile_step;     /* bytes to the next 8 columns */
    uint32_t tile_row_step; /* bytes to the next 8 rows */
    unsigned depth;         /* bits per texel, which is also the bytes in a tile's row */
} cel_texel_layout;

/* For an OBJ of `cell`, whose transfer offset counts. Only the shape of `tiles` is looked at. */
CEL_API cel_texel_layout cel_obj_layout(cel_obj obj, const cel_ncer *bank,
                                        const cel_ncer_cell *cell, const cel_ncgr *tiles);

/* The byte that holds texel (u, v), flips undone. At 4 bits an even u is the low nibble. */
static inline uint64_t cel_texel_address(const cel_texel_layout *layout, unsigned u, unsigned v) {
    return layout->base + (v / 8 * layout->tile_row_step + v % 8 * layout->row_step +
                           u / 8 * layout->tile_step + u % 8 * layout->depth / 8);
}

/* One past the last byte that the OBJ reads. */
static inline uint64_t cel_obj_reach(cel_obj obj, const cel_texel_layout *layout) {
    unsigned u = (unsigned)cel_obj_width(obj) - 1, v = (unsigned)cel_obj_height(obj) - 1;
    return cel_texel_address(layout, u, v) + 1;
}

/* The farthest reach of the cell's OBJs, hidden ones aside; 0 when there are none. */
CEL_API uint64_t cel_cell_reach(const cel_ncer *bank, const cel_ncer_cell *cell,
                                const cel_ncgr *tiles);

/* Pixels, with y downward. Empty when the width is 0. */
typedef struct cel_rect {
    int x, y, width, height;
} cel_rect;

/* The smallest rectangle around both; an empty one does not count. */
CEL_API cel_rect cel_rect_union(cel_rect a, cel_rect b);

/* Where the untransformed picture is in its cell: in the middle of a double-size area. */
static inline cel_rect cel_obj_picture(cel_obj obj) {
    cel_rect rect = {cel_obj_x(obj), cel_obj_y(obj), cel_obj_width(obj), cel_obj_height(obj)};
    if (cel_obj_is_doubled(obj)) {
        rect.x += rect.width / 2;
        rect.y += rect.height / 2;
    }
    return rect;
}

/* Whether the OBJ puts colours on a canvas. */
static inline bool cel_obj_shows(cel_obj obj) {
    return !cel_obj_is_hidden(obj) && cel_obj_mode_of(obj) <= CEL_OBJ_TRANSLUCENT;
}

/* The union of the pictures of the OBJs that show. See also cel_ncer_measure_cell. */
CEL_API cel_rect cel_cell_bounds(const cel_ncer_cell *cell);

/* 1 in a transform, and in a frame's scale. */
#define CEL_ONE 4096

/* Takes the point (p, q) to (a p + b q + x, c p + d q + y). All six are in units of CEL_ONE. */
typedef struct cel_transform {
    int32_t a, b, c, d, x, y;
} cel_transform;

static inline cel_transform cel_transform_move(int16_t x, int16_t y) {
    cel_transform moved = {CEL_ONE, 0, 0, CEL_ONE, x * CEL_ONE, y * CEL_ONE};
    return moved;
}

static inline bool cel_transform_only_moves(const cel_transform *transform) {
    return transform->a == CEL_ONE && transform->d == CEL_ONE && !transform->b && !transform->c;
}

/* Scales (by at most 256), turns clockwise (65536 is a full turn), then moves by whole pixels. */
CEL_API cel_transform cel_transform_make(uint16_t angle, int32_t scale_x, int32_t scale_y,
                                         int16_t x, int16_t y);
CEL_API cel_transform cel_transform_then(const cel_transform *first, const cel_transform *second);

/* A hardware matrix, from screen pixels to texels, in 8.8. */
typedef struct cel_matrix {
    int16_t pa, pb, pc, pd;
} cel_matrix;

/* A transform, made ready for placing any number of OBJs. */
typedef struct cel_placer {
    cel_transform transform;
    cel_matrix inverse;
    bool affine; /* false when moving and mirroring are enough */
    bool joined;
} cel_placer;

/*
 * False when the transform squeezes a picture to nothing. OBJs lie on whole pixels, so transformed
 * neighbours would part; those that are `joined` in one picture grow slightly to meet.
 */
CEL_API bool cel_placer_init(cel_placer *placer, const cel_transform *transform, bool joined);

/* An OBJ as the hardware has to draw it. */
typedef struct cel_placed_obj {
    cel_obj obj;       /* with flips, affine and double size set; its own x and y mean nothing */
    int x, y;          /* the top-left corner of its area */
    cel_matrix matrix; /* the identity unless `obj` is affine */
} cel_placed_obj;

/*
 * False for a hidden OBJ. The result is affine only where it has to be, and double-size where the
 * picture outgrows its area; beyond twice its size an OBJ is clipped, as on the console.
 */
CEL_API bool cel_obj_place(cel_obj obj, const cel_placer *placer, cel_placed_obj *placed);

static inline cel_rect cel_placed_area(const cel_placed_obj *placed) {
    int doubled = cel_obj_is_doubled(placed->obj);
    cel_rect area = {placed->x, placed->y, cel_obj_width(placed->obj) << doubled,
                     cel_obj_height(placed->obj) << doubled};
    return area;
}

/* A wait that does not end. */
#define CEL_NEVER UINT32_MAX

/* A place in a sequence. Time is in ticks of 1/60 s. */
typedef struct cel_player {
    const cel_nanr_sequence *sequence;
    uint32_t time;    /* since the start */
    uint32_t elapsed; /* since this frame began */
    uint16_t frame;
    bool backward;
    bool finished; /* the frame is held for good */
} cel_player;

CEL_API void cel_player_start(cel_player *player, const cel_nanr_sequence *sequence);

/* The same as `ticks` single ticks, at the cost of at most two passes over the sequence. */
CEL_API void cel_player_advance(cel_player *player, uint32_t ticks);

/* NULL when the sequence has no frames. */
static inline const cel_nanr_frame *cel_player_frame(const cel_player *player) {
    return player->sequence->frame_count ? &player->sequence->frames[player->frame] : NULL;
}

/* Ticks until the player steps: at least 1, or CEL_NEVER. */
static inline uint32_t cel_player_wait(const cel_player *player) {
    return player->finished ? CEL_NEVER : cel_player_frame(player)->duration - player->elapsed;
}

static inline bool cel_sequence_loops(const cel_nanr_sequence *sequence) {
    return sequence->mode != CEL_NANR_ONCE && sequence->mode != CEL_NANR_PING_PONG_ONCE;
}

/*
 * Ticks until the sequence repeats or finishes; 0 for one that is finished from the start. The
 * frame that is then held may be one that was not shown before, such as a last one of duration 0.
 */
CEL_API uint64_t cel_sequence_period(const cel_nanr_sequence *sequence);

/* The files that a player's frames refer to. */
typedef struct cel_rig {
    const cel_ncer *cells;
    /* Both NULL when the player runs an NANR sequence, and both set when it runs an NMAR's. */
    const cel_nmcr *multicells;
    const cel_nanr *node_animation;
} cel_rig;

/* One cell of a pose. */
typedef struct cel_part {
    const cel_ncer_cell *cell;
    cel_transform transform;
} cel_part;

/*
 * The parts of what the player shows now, from front to back: one, or one for each node. To play a
 * multi-cell that has no NMAR, give the player a CEL_NANR_ONCE sequence of one frame.
 */
CEL_API size_t cel_pose_count(const cel_rig *rig, const cel_player *player);

/* `index` is below the count. False when the part names a cell or sequence that is not there. */
CEL_API bool cel_pose_part(const cel_rig *rig, const cel_player *player, size_t index,
                           cel_part *part);

/* Ticks until the player or one of its nodes steps: at least 1, or CEL_NEVER. */
CEL_API uint32_t cel_pose_wait(const cel_rig *rig, const cel_player *player);

CEL_END_DECLS

#endif
