#include "support/figure.h"

#include "support/test.h"

#include <celkit/narc.h>
#include <celkit/nclr.h>
#include <celkit/nscr.h>
#include <celkit/sprite.h>

enum {
    SCREEN_WIDTH = 16,
    SCREEN_HEIGHT = 12,
    SCREEN_TILES = SCREEN_WIDTH * SCREEN_HEIGHT,
};

typedef struct figure {
    unsigned id, cell_count, side; /* a cell is 2 x 2 OBJs of `side` pixels */
    uint8_t values[16];            /* the pixel value of each shade */
    uint16_t tile_numbers[SCREEN_TILES];
    uint64_t seed;
} figure;

static figure figure_of(unsigned id) {
    figure made = {.id = id, .cell_count = 1 + id % 100 % 5, .side = 16u << id % 2, .seed = id};
    for (int i = 1; i < 16; i++) {
        int other = test_between(&made.seed, 1, i);
        made.values[i] = made.values[other];
        made.values[other] = (uint8_t)i;
    }
    for (int i = 0; i < SCREEN_TILES; i++) {
        int other = test_between(&made.seed, 0, i);
        made.tile_numbers[i] = made.tile_numbers[other];
        made.tile_numbers[other] = (uint16_t)i;
    }
    return made;
}

/* Rings of shades around a point, inside a transparent margin of the given radius. */
static uint8_t value_at(const figure *figure, unsigned frame, int x, int y, int radius) {
    int dx = x + (int)(figure->id * 7 % 11) - 5 - (int)frame * 2,
        dy = y + (int)(figure->id * 3 % 7);
    int wave = (abs(dx) * (2 + (int)figure->id % 3) + abs(dy) * 3) / 7 % 28;
    return x * x + y * y > radius * radius ? 0 : figure->values[1 + abs(wave - 14)];
}

static void paint_tile(const figure *figure, unsigned frame, int x, int y, int radius,
                       uint8_t *tile) {
    for (int i = 0; i < 64; i++)
        tile[i / 2] |=
            (uint8_t)(value_at(figure, frame, x + i % 8, y + i / 8, radius) << i % 2 * 4);
}

static cel_status write_cells(const figure *figure, cel_arena *arena, cel_bytes *file) {
    cel_obj objs[5][4] = {};
    cel_ncer_cell cells[5] = {};
    int side = (int)figure->side;
    for (int cell = 0; cell < (int)figure->cell_count; cell++) {
        for (int i = 0; i < 4; i++) {
            cel_obj *obj = &objs[cell][i];
            obj->attr0 = cel_attr_set(0, CEL_ATTR0_Y, (i / 2 - 1) * side);
            obj->attr1 = cel_attr_set(0, CEL_ATTR1_X, (i % 2 - 1) * side);
            obj->attr2 = (uint16_t)((cell * 4 + i) * side * side / 64);
            cel_obj_set_size(obj, side, side);
        }
        cells[cell] = (cel_ncer_cell){.objs = objs[cell], .obj_count = 4};
        cel_ncer_measure_cell(&cells[cell], false);
    }
    const char *label = cel_format(arena, "move%u", figure->id % 100);
    cel_ncer bank = {.cells = cells, .cell_count = figure->cell_count, .labels = {&label, 1}};
    return cel_ncer_write(&bank, arena, file, &test_error);
}

static cel_status write_cell_tiles(const figure *figure, cel_arena *arena, cel_bytes *file) {
    int side = (int)figure->side, across = side / 8, per_obj = across * across;
    size_t count = figure->cell_count * 4 * (size_t)per_obj;
    uint8_t *data = cel_alloc(arena, count, 32);
    for (int tile = 0; tile < (int)count; tile++) {
        int obj = tile / per_obj % 4, inner = tile % per_obj;
        paint_tile(figure, (unsigned)(tile / per_obj / 4),
                   (obj % 2 - 1) * side + inner % across * 8,
                   (obj / 2 - 1) * side + inner / across * 8, side, data + 32 * tile);
    }
    cel_ncgr tiles = {.data = {data, count * 32},
                      .depth = 4,
                      .mapping_word = cel_ncgr_mapping_word(CEL_MAPPING_1D_32)};
    return cel_ncgr_write(&tiles, arena, file, &test_error);
}

static cel_status write_screen_tiles(const figure *figure, cel_arena *arena, cel_bytes *file) {
    uint8_t data[SCREEN_TILES][32] = {};
    for (int i = 0; i < SCREEN_TILES; i++)
        paint_tile(figure, 0, i % SCREEN_WIDTH * 8 - 64, i / SCREEN_WIDTH * 8 - 48, 999,
                   data[figure->tile_numbers[i]]);
    cel_ncgr tiles = {
        .data = {data[0], sizeof data}, .depth = 4, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
    return cel_ncgr_write(&tiles, arena, file, &test_error);
}

static cel_status write_palette(figure *figure, cel_arena *arena, cel_bytes *file) {
    uint16_t colors[16] = {};
    for (int channel = 0; channel < 3; channel++) {
        int dark = test_between(&figure->seed, 0, 8), light = test_between(&figure->seed, 23, 31);
        for (int shade = 1; shade < 16; shade++)
            colors[figure->values[shade]] |=
                (uint16_t)((dark + (light - dark) * shade / 15) << 5 * channel);
    }
    return cel_nclr_write(&(cel_nclr){.colors = colors, .color_count = 16}, arena, file,
                          &test_error);
}

static cel_status write_animation(const figure *figure, bool multi, cel_arena *arena,
                                  cel_bytes *file) {
    cel_nanr_frame frames[5];
    for (uint16_t i = 0; i < 5; i++)
        frames[i] =
            (cel_nanr_frame){.index = i, .duration = 6, .scale_x = CEL_ONE, .scale_y = CEL_ONE};
    cel_nanr_sequence sequence = {.frames = frames, .frame_count = multi ? 1 : figure->cell_count};
    const char *label = cel_format(arena, "move%u", figure->id % 100);
    cel_nanr animation = {
        .sequences = &sequence, .sequence_count = 1, .multicell = multi, .labels = {&label, 1}};
    return cel_nanr_write(&animation, arena, file, &test_error);
}

cel_bytes test_figure_file(char letter, unsigned id, cel_arena *arena) {
    figure figure = figure_of(id);
    cel_bytes file = test_text("something else");
    cel_nscr screen = {
        .entries = figure.tile_numbers, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
    cel_nmcr_node nodes[2] = {{.x = -20}, {.x = 20, .player = 1}};
    cel_nmcr multicells = {.cells = &(cel_nmcr_cell){nodes, 2}, .cell_count = 1};
    if (letter == 'E')
        assert_ok(write_cells(&figure, arena, &file));
    else if (letter == 'G')
        assert_ok(write_cell_tiles(&figure, arena, &file));
    else if (letter == 'S')
        assert_ok(cel_nscr_write(&screen, arena, &file, &test_error));
    else if (letter == 'T')
        assert_ok(write_screen_tiles(&figure, arena, &file));
    else if (letter == 'P')
        assert_ok(write_palette(&figure, arena, &file));
    else if (letter == 'A' || letter == 'N')
        assert_ok(write_animation(&figure, letter == 'N', arena, &file));
    else if (letter == 'M')
        assert_ok(cel_nmcr_write(&multicells, arena, &file, &test_error));
    return file;
}

cel_bytes test_figure_archive(const char *pattern, unsigned first_id, size_t figure_count,
                              cel_arena *arena) {
    size_t length = strlen(pattern);
    cel_narc narc = {.member_count = length * figure_count};
    narc.members = cel_alloc(arena, narc.member_count, sizeof *narc.members);
    for (size_t i = 0; i < narc.member_count; i++)
        narc.members[i].data =
            test_figure_file(pattern[i % length], first_id + (unsigned)(i / length), arena);
    cel_bytes file;
    assert_ok(cel_narc_write(&narc, arena, &file, &test_error));
    return file;
}
