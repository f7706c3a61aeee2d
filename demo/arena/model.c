/* The arena's shapes. All are turned on a lathe, and lit by their tints. */
#include "arena.h"

#include "ff9/mesh.h"
#include "ff9/space.h"

#include <math.h>

/* The game's code floats three props in the scene of this id. */
constexpr int SCENE_ID = 112;
constexpr int GROUPS = 4;
constexpr int MOST_TRIANGLES = 1024; /* in a part */
constexpr int FLOOR_RADIUS = 5200;
constexpr int PILLARS = 8;

/* Faces between two circles. They look inward when `sides` is positive. */
typedef struct band {
    int patch, sides;
    double top_radius, top_y, bottom_radius, bottom_y;
    double from, to; /* the stretch of the patch from top to bottom; all of it when both are 0 */
    int spread;      /* the sides that share one copy of the patch; 0 means 1 */
    int every;       /* leaves out all but each so many sides; 0 means 1 */
    double turn, x, z;
    bool translucent, glows;
    uint8_t blend;
} band;

static cel_ff9_spot spot_on(const band *shape, int side, int corner) {
    demo_patch patch = demo_patches[shape->patch];
    int right = corner % 2, bottom = corner / 2, spread = CEL_MAX(shape->spread, 1);
    double angle = ((side + right) / (double)shape->sides + shape->turn) * CEL_TURN;
    double radius = bottom ? shape->bottom_radius : shape->top_radius;
    double x = radius * sin(angle), z = radius * cos(angle);
    double u = (double)(side % spread + right) / spread, v = !bottom         ? shape->from
                                                             : shape->to > 0 ? shape->to
                                                                             : 1;
    if (shape->patch == DEMO_FLOOR || shape->patch == DEMO_SHADOW) {
        double span = 2 * (shape->patch == DEMO_FLOOR ? FLOOR_RADIUS : shape->top_radius);
        u = 0.5 + x / span;
        v = 0.5 - z / span;
    }
    return (cel_ff9_spot){{(int16_t)lround(shape->x + x),
                           (int16_t)(bottom ? shape->bottom_y : shape->top_y),
                           (int16_t)lround(shape->z + z)},
                          (uint8_t)(patch.u + lround(u * (patch.width - 1))),
                          (uint8_t)(patch.v + lround(v * (patch.height - 1)))};
}

static void add_band(cel_ff9_part *part, band shape) {
    for (int side = 0; side < CEL_MAX(shape.sides, -shape.sides); side += CEL_MAX(shape.every, 1)) {
        /* A low sun: warm where it falls, and blue in the shade. */
        double facing = ((side + 0.5) / shape.sides + shape.turn - 0.17) * CEL_TURN;
        double light = shape.glows ? 0 : cos(facing) * (shape.sides > 0 ? 1 : -1) * 0.7 - 0.3;
        cel_ff9_triangle triangle = {
            .surface = {(uint8_t)demo_patches[shape.patch].page,
                        shape.translucent ? shape.blend : CEL_BLEND_NONE,
                        {(uint8_t)(128 + light * 56), (uint8_t)(128 + light * 48),
                         (uint8_t)(128 + light * 24)}}};
        for (size_t half = shape.top_radius == 0; half < (shape.bottom_radius == 0 ? 1 : 2);
             half++) {
            for (size_t c = 0; c < 3; c++)
                triangle.corners[c] = spot_on(&shape, side, cel_ff9_halves[half][c]);
            part->triangles[part->triangle_count++] = triangle;
        }
    }
}

static void add_backdrop(cel_ff9_part *sky, cel_ff9_part *far) {
    static const double radii[] = {0, 9000, 14000, 15000, 14000},
                        heights[] = {-11000, -8500, -4500, -1000, 6000};
    static const double stretches[] = {0, 0.1, 0.35, 0.9, 1};
    for (size_t i = 0; i < 4; i++)
        add_band(sky, (band){DEMO_SKY, 16, radii[i], heights[i], radii[i + 1], heights[i + 1],
                             stretches[i], stretches[i + 1], 8, .glows = true});
    add_band(far, (band){DEMO_HILLS, 16, 11000, -4200, 11000, -1500, .spread = 8, .glows = true});
    add_band(far, (band){DEMO_STANDS, 24, 6500, -2300, FLOOR_RADIUS, -1400, .turn = 1.0 / 48});
    add_band(far, (band){DEMO_WALL, 24, FLOOR_RADIUS, -1400, FLOOR_RADIUS, 0, .turn = 1.0 / 48});
}

static void add_pillar(cel_ff9_part *shadows, cel_ff9_part *props, double x, double z) {
    add_band(shadows, (band){DEMO_SHADOW, 6, 620, -4, 0, -4, .x = x + 180, .z = z + 100,
                             .translucent = true, .glows = true, .blend = CEL_BLEND_SUBTRACT});
    add_band(props, (band){DEMO_PILLAR, -6, 170, -170, 270, 0, 0.91, 1, .x = x, .z = z});
    add_band(props, (band){DEMO_PILLAR, -6, 140, -1650, 170, -170, 0.11, 1, .x = x, .z = z});
    add_band(props, (band){DEMO_PILLAR, -6, 300, -1850, 140, -1650, 0, 0.09, .x = x, .z = z});
    /* Two sides make a flat face that shows from both. */
    for (int crossed = 0; crossed < 2; crossed++)
        add_band(props, (band){DEMO_FLAME, 2, 380, -2800, 380, -1830,
                               .turn = 0.125 + 0.25 * crossed, .x = x, .z = z, .translucent = true,
                               .glows = true, .blend = CEL_BLEND_ADD});
}

static void add_arena(cel_ff9_part *shadows, cel_ff9_part *ground, cel_ff9_part *props) {
    for (int ring = 0; ring < 7; ring++)
        add_band(ground, (band){DEMO_FLOOR, 24, FLOOR_RADIUS * (ring + 1) / 7.0, 0,
                                FLOOR_RADIUS * ring / 7.0, 0, .turn = 1.0 / 48, .glows = true});
    for (int i = 0; i < PILLARS; i++)
        add_pillar(shadows, props, 3700 * sin((i + 0.5) * CEL_TURN / PILLARS),
                   3700 * cos((i + 0.5) * CEL_TURN / PILLARS));
    add_band(props, (band){DEMO_BANNER, 72, 5100, -1450, 5100, -450, .every = 3, .turn = 1.0 / 72});
    add_band(props, (band){DEMO_WATER, 52, 5100, -900, 4950, 0, .every = 13, .turn = -1.0 / 104,
                           .translucent = true, .glows = true, .blend = CEL_BLEND_AVERAGE});
}

static cel_status add_shapes(const cel_ff9_pages *pages, cel_ff9_scene *scene, cel_error *error) {
    /* The shadows come before the floor, and so are drawn over it. */
    cel_ff9_part items[] = {{0, .layer = CEL_FF9_LAYER_SKY},
                            {0, .layer = CEL_FF9_LAYER_FAR},
                            {0, .layer = CEL_FF9_LAYER_GROUND},
                            {0, .layer = CEL_FF9_LAYER_GROUND},
                            {.group = 0},
                            {.group = 1},
                            {.group = 2},
                            {.group = 3}};
    for (size_t i = 0; i < CEL_COUNT_OF(items); i++)
        CEL_NEW(pages->arena, items[i].triangles, MOST_TRIANGLES, error);
    add_backdrop(&items[0], &items[1]);
    add_arena(&items[2], &items[3], &items[4]);
    for (size_t i = 5; i < CEL_COUNT_OF(items); i++) {
        double size = items[i].group == 1 ? 70 : 150;
        add_band(&items[i], (band){DEMO_CRYSTAL, -5, 0, -2.4 * size, size, 0, .to = 0.5});
        add_band(&items[i], (band){DEMO_CRYSTAL, -5, size, 0, 0, 2.4 * size, .from = 0.5});
    }
    return cel_ff9_assemble(&(cel_ff9_parts){items, CEL_COUNT_OF(items), 0}, pages, scene, error);
}

static cel_vram_rect rect_of(int number) {
    demo_patch patch = demo_patches[number];
    return (cel_vram_rect){DEMO_PAGE_X + patch.page * 128 + patch.u / 2, patch.v, patch.width / 2,
                           patch.height};
}

cel_status demo_arena_make(cel_arena *arena, cel_bytes *file, cel_error *error) {
    cel_ff9_point pictures[DEMO_FLAME_PICTURES];
    cel_ff9_window flame = {rect_of(DEMO_FLAME), pictures}, water = {rect_of(DEMO_WATER), NULL};
    for (int i = 0; i < DEMO_FLAME_PICTURES; i++)
        pictures[i] = (cel_ff9_point){(int16_t)(flame.rect.x + flame.rect.width * (i + 1)),
                                      (int16_t)flame.rect.y};
    const cel_ff9_animation animations[] = {{0, DEMO_FLAME_PICTURES, 0x800, 0, 0, &flame, 1},
                                            {CEL_FF9_SCROLL, 0, 0x2000, 0, 0, &water, 1}};
    cel_tim tims[2];
    cel_ff9_group groups[GROUPS] = {};
    cel_ff9_scene scene = {
        .file_id = DEMO_FILE_ID,
        .info = {SCENE_ID, .sky_speed = 32, .sky_fixed = 1, .light = {136, 120, 112}, .shadow = 64},
        .groups = groups,
        .group_count = GROUPS,
        .animations = animations,
        .animation_count = CEL_COUNT_OF(animations),
        .tims = tims,
        .tim_count = CEL_COUNT_OF(tims)};
    cel_ff9_pages pages = {.count = DEMO_PAGES, .arena = arena};
    for (int i = 0; i < DEMO_PAGES; i++)
        pages.items[i] = (cel_page){DEMO_PAGE_X + i * 128, 0, 1, 0, DEMO_PALETTE_Y + i};
    CEL_TRY(demo_arena_paint(arena, tims, error));
    CEL_TRY(add_shapes(&pages, &scene, error));
    CEL_TRY(cel_ff9_scene_write(&scene, arena, file, error));

    /* Two spare sectors leave room to add faces. */
    uint8_t *padded;
    CEL_NEW(arena, padded, file->size + (size_t)2 * CEL_SECTOR_BYTES, error);
    *file = (cel_bytes){memcpy(padded, file->data, file->size),
                        file->size + (size_t)2 * CEL_SECTOR_BYTES};
    return cel_ff9_scene_check(*file, arena, error);
}
