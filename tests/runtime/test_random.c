/*
 * Random operations against a plain model. After every vertical blank the screens must show the
 * last committed frame or the one from before, whole, whatever failed or changed in between.
 */
#include "sprite/colors.h"
#include "support/console.h"
#include "support/random_art.h"

enum {
    ARTS = 10,
    SHEETS = 4,
    SLOTS = 14,
    HANDLES = 20,
    BUDGET = 6144,
    TILE_OFFSET = 512,
    TILE_SIZE = 14336,
    FOREIGN = 0x5A, /* fills what is not the runtime's */
};

typedef uint16_t screens[2][CEL_DISPLAY_HEIGHT][CEL_DISPLAY_WIDTH];

typedef struct model {
    cel_sprite sprite;
    bool live, reserved, hidden, flip_x, flip_y, panel;
    int serial, engine, x, y, z, priority; /* a priority of -1 leaves each OBJ's own */
    int cell;                              /* -1 while playing */
    const cel_art_files *files;
    const cel_nclr *palette;
    cel_player player;
    const cel_ncgr *sheet;
    int width, height;
} model;

static struct {
    uint64_t seed;
    test_console *console;
    cel_runtime *runtime;
    cel_art_files files[ARTS];
    cel_art *arts[ARTS];
    const cel_ncgr *sheets[SHEETS];
    model sprites[HANDLES];
    int serial;
    screens shown, committed;
    uint8_t priorities[2][CEL_DISPLAY_HEIGHT][CEL_DISPLAY_WIDTH];
} w;

static unsigned shortages[CEL_SHORT_OF_TIME + 1], stale_calls, delayed_frames, compactions;

static int between(int low, int high) {
    return test_between(&w.seed, low, high);
}

static void paint(const model *m, int x, int y, int priority, unsigned value,
                  const uint16_t *colors) {
    priority = m->priority < 0 ? priority : m->priority;
    if (!value || x < 0 || x >= CEL_DISPLAY_WIDTH || y < 0 || y >= CEL_DISPLAY_HEIGHT ||
        w.priorities[m->engine][y][x] <= priority)
        return;
    w.priorities[m->engine][y][x] = (uint8_t)priority;
    w.committed[m->engine][y][x] = colors[value];
}

static unsigned texel(cel_bytes data, uint64_t address, unsigned depth, int u) {
    unsigned byte = address < data.size ? data.data[address] : 0;
    return depth == 8 ? byte : byte >> (u % 2 * 4) & 15;
}

static bool shows(cel_obj obj) {
    return !cel_obj_is_hidden(obj) && cel_obj_mode_of(obj) <= CEL_OBJ_TRANSLUCENT;
}

static void paint_obj(const model *m, const cel_ncer_cell *cell, cel_obj obj, int dx, int dy) {
    const cel_ncer *bank = m->files->cells;
    unsigned used = 0, size = 1u << cel_obj_depth(obj);
    for (size_t c = 0; c < bank->cell_count; c++)
        for (size_t i = 0; i < bank->cells[c].obj_count; i++)
            used |= (unsigned)shows(bank->cells[c].objs[i])
                    << cel_obj_palette(bank->cells[c].objs[i]);
    bool has_slots = size == 16 || m->palette->extended;
    cel_slot_colors slots = cel_slot_colors_of(m->palette, has_slots ? used : 0, size);
    uint16_t colors[256];
    cel_slot_colors_read(&slots, has_slots ? cel_obj_palette(obj) * size : 0, size, colors);

    cel_texel_layout layout = cel_obj_layout(obj, bank, cell, m->files->tiles);
    cel_rect picture = cel_obj_picture(obj);
    for (int v = 0; v < picture.height; v++) {
        for (int u = 0; u < picture.width; u++) {
            int x = dx + picture.x + (cel_obj_flips_x(obj) ? picture.width - 1 - u : u);
            int y = dy + picture.y + (cel_obj_flips_y(obj) ? picture.height - 1 - v : v);
            uint64_t address = cel_texel_address(&layout, (unsigned)u, (unsigned)v);
            paint(m, m->x + (m->flip_x ? -1 - x : x), m->y + (m->flip_y ? -1 - y : y),
                  (int)cel_obj_priority(obj),
                  texel(m->files->tiles->data, address, layout.depth, u), colors);
        }
    }
}

static void paint_cell(const model *m) {
    cel_nanr_frame still = {.index = (uint16_t)m->cell};
    const cel_nanr_frame *frame = m->cell < 0 ? cel_player_frame(&m->player) : &still;
    if (!frame || frame->index >= m->files->cells->cell_count)
        return;
    const cel_ncer_cell *cell = &m->files->cells->cells[frame->index];
    for (size_t i = 0; i < cell->obj_count; i++)
        if (shows(cell->objs[i]))
            paint_obj(m, cell, cell->objs[i], frame->x, frame->y);
}

static void paint_sheet(const model *m) {
    uint16_t colors[256];
    for (size_t i = 0; i < 256; i++)
        colors[i] = i < m->palette->color_count ? m->palette->colors[i] & 0x7FFF : 0;
    int across = m->sheet->width ? m->sheet->width : (m->width + 7) / 8;
    for (int v = 0; v < m->height; v++) {
        for (int u = 0; u < CEL_MIN(m->width, across * 8); u++) {
            int number = m->sheet->linear ? v * across * 8 + u
                                          : (v / 8 * across + u / 8) * 64 + v % 8 * 8 + u % 8;
            paint(m, m->x + (m->flip_x ? m->width - 1 - u : u),
                  m->y + (m->flip_y ? m->height - 1 - v : v), 0,
                  texel(m->sheet->data, (uint64_t)number * m->sheet->depth / 8, m->sheet->depth, u),
                  colors);
        }
    }
}

static int front_first(const void *left, const void *right) {
    const model *a = left, *b = right;
    if (a->panel != b->panel)
        return a->panel - b->panel;
    return a->z != b->z ? a->z - b->z : a->serial - b->serial;
}

static void clear(screens picture) {
    for (size_t i = 0; i < 2 * (size_t)CEL_DISPLAY_PIXELS; i++)
        ((uint16_t *)picture)[i] = CONSOLE_BACKDROP;
}

static void paint_model(void) {
    clear(w.committed);
    memset(w.priorities, 4, sizeof w.priorities);
    model sorted[HANDLES];
    memcpy(sorted, w.sprites, sizeof sorted);
    qsort(sorted, HANDLES, sizeof(model), front_first);
    for (const model *m = sorted; m < sorted + HANDLES; m++)
        if (m->live && !m->hidden && (m->sheet || m->files))
            (m->sheet ? paint_sheet : paint_cell)(m);
}

/* Whether the call took effect. It has to unless it was invalid, or something ran short. */
static bool took(const model *m, bool valid, cel_status status) {
    if (status == CEL_ERROR_FULL && valid)
        shortages[cel_runtime_usage(w.runtime).shortage]++;
    else
        assert_int_equal(status, m && !m->live ? CEL_ERROR_STALE
                                 : valid       ? CEL_OK
                                               : CEL_ERROR_ARGUMENT);
    stale_calls += status == CEL_ERROR_STALE;
    return status == CEL_OK;
}

static void create(model *m) {
    model made = {.live = true, .serial = ++w.serial, .priority = -1, .cell = -1};
    made.engine = between(0, 3) == 0;
    made.reserved = between(0, 2) == 0;
    unsigned flags = made.engine ? CEL_SPRITE_SUB : 0;
    int art = between(0, ARTS - 1);
    if (made.reserved) {
        unsigned tiles = (unsigned)between(0, 1) * (unsigned)between(0, 128);
        uint32_t before = cel_runtime_usage(w.runtime).engines[made.engine].tile_bytes;
        cel_status status = cel_sprite_reserve(w.runtime, tiles, flags, &made.sprite);
        /* Gaps are never a reason. */
        if (status != CEL_OK && cel_runtime_usage(w.runtime).shortage == CEL_SHORT_OF_TILES)
            assert_true(before + tiles * 32 > TILE_SIZE);
        made.live = took(NULL, true, status);
    } else {
        made.x = between(-30, 280);
        made.y = between(-30, 220);
        made.files = &w.files[art];
        made.palette = made.files->palette;
        cel_player_start(&made.player, made.files->animation->sequences);
        made.live =
            took(NULL, true,
                 cel_sprite_create(w.runtime, w.arts[art], made.x, made.y, flags, &made.sprite));
    }
    if (made.live)
        *m = made;
}

static void place(model *m) {
    cel_placement p = {.tiles = w.sheets[between(0, SHEETS - 1)]};
    p.palette = w.files[between(0, ARTS - 1)].palette;
    p.x = between(-40, 250);
    p.y = between(-40, 190);
    p.width = between(1, 90);
    p.height = between(1, 90);
    p.type = (unsigned)between(0, 2);
    p.flags = (unsigned)between(0, 31);
    if (!took(m, m->reserved, cel_sprite_place(w.runtime, m->sprite, &p)))
        return;
    *m = (model){m->sprite,
                 true,
                 true,
                 false,
                 p.flags & CEL_SPRITE_FLIP_X,
                 p.flags & CEL_SPRITE_FLIP_Y,
                 p.type == CEL_PLACE_BG,
                 m->serial,
                 m->engine,
                 p.x,
                 p.y,
                 m->z,
                 .palette = p.palette,
                 .sheet = p.tiles,
                 .width = p.width,
                 .height = p.height};
    m->priority = p.flags & 4 ? (int)p.flags & 3 : m->panel ? 3 : -1;
}

static void change(model *m) {
    int a = between(0, 3), x = between(-60, 300), y = between(-60, 250);
    const cel_nclr *palette = w.files[between(0, ARTS - 1)].palette;
    cel_runtime *runtime = w.runtime;
    switch (between(0, 8)) {
    case 0:
        if (took(m, true, cel_sprite_move(runtime, m->sprite, x, y)))
            m->x = x, m->y = y;
        break;
    case 1:
        if (took(m, true, cel_sprite_set_z(runtime, m->sprite, a - 2)))
            m->z = a - 2;
        break;
    case 2:
        if (took(m, true, cel_sprite_flip(runtime, m->sprite, a & 1, a & 2)))
            m->flip_x = a & 1, m->flip_y = a & 2;
        break;
    case 3:
        if (took(m, true, cel_sprite_hide(runtime, m->sprite, !a)))
            m->hidden = !a;
        break;
    case 4:
        if (took(m, true,
                 cel_sprite_write(runtime, m->sprite, 2, CEL_ATTR2_PRIORITY, (uint16_t)(a << 10))))
            m->priority = a;
        break;
    case 5:
        if (took(m, m->files && a < 3, cel_sprite_play(runtime, m->sprite, (unsigned)a)) &&
            m->files) {
            m->cell = -1;
            cel_player_start(&m->player, &m->files->animation->sequences[a]);
        }
        break;
    case 6:
        if (took(m, m->files || (m->sheet && !a),
                 cel_sprite_show_cell(runtime, m->sprite, (unsigned)a)))
            m->cell = a;
        break;
    case 7:
        if (took(m, m->palette, cel_sprite_set_palette(runtime, m->sprite, palette)))
            m->palette = palette;
        break;
    default:
        if (took(m, m->sheet && m->sheet->depth == w.sheets[a]->depth,
                 cel_sprite_update_tiles(runtime, m->sprite, w.sheets[a])))
            m->sheet = w.sheets[a];
    }
}

static void operate(void) {
    model *m = &w.sprites[between(0, HANDLES - 1)];
    int choice = between(0, 19);
    if (choice < 3) {
        m->live &= !took(m, true, cel_sprite_destroy(w.runtime, m->sprite));
    } else if (choice < 9 && !m->live) {
        create(m);
    } else if (choice < 9) {
        place(m);
    } else if (choice < 18) {
        change(m);
    } else if (choice == 18) {
        compactions += !cel_runtime_compact(w.runtime);
    } else {
        cel_runtime_tick(w.runtime, 2);
        for (m = w.sprites; m < w.sprites + HANDLES; m++)
            if (m->files)
                cel_player_advance(&m->player, 2);
    }
}

static void vblank(void) {
    bool waited = cel_runtime_pending(w.runtime);
    console_vblank(w.console);
    assert_in_range(cel_runtime_usage(w.runtime).sent, 0, BUDGET);
    delayed_frames += cel_runtime_pending(w.runtime);
    if (waited && !cel_runtime_pending(w.runtime))
        memcpy(w.shown, w.committed, sizeof w.shown);
    if (memcmp(w.shown, w.console->screens, sizeof w.shown) != 0)
        fail_msg("the screens differ from the model");
}

/* Fills or checks what lies outside the runtime's share. */
static void visit_foreign(bool fill) {
    for (int sub = 0; sub < 2; sub++) {
        cel_engine *engine = sub ? &w.console->machine->sub : &w.console->machine->main;
        const struct {
            uint8_t *start;
            size_t size;
        } parts[] = {{engine->oam, 4 * 8},
                     {engine->oam + 16 * 8, 112 * 8},
                     {engine->palette + 0x200, 4 * 32},
                     {engine->obj_vram, TILE_OFFSET},
                     {engine->obj_vram + TILE_OFFSET + TILE_SIZE, 1024}};
        for (size_t p = 0; p < CEL_COUNT_OF(parts); p++)
            for (size_t i = 0; i < parts[p].size; i++)
                if (fill)
                    parts[p].start[i] = FOREIGN;
                else
                    assert_int_equal(parts[p].start[i], FOREIGN);
    }
}

static void start(uint64_t seed) {
    memset(&w, 0, sizeof w);
    w.seed = seed;
    cel_engine_share share = {.first_entry = 4,
                              .entry_count = 12,
                              .kept_banks = 0x000F,
                              TILE_OFFSET,
                              TILE_SIZE,
                              .extended_palettes = true};
    w.console = console_start((cel_runtime_options){.engines = {share, share},
                                                    .slot_count = SLOTS,
                                                    .tile_step = 32u << seed % 4,
                                                    .pool_size = 20000,
                                                    .budget = BUDGET});
    w.runtime = w.console->runtime;
    visit_foreign(true);
    clear(w.shown);
    for (size_t i = 0; i < ARTS; i++) {
        w.files[i] = random_art(&w.seed, RANDOM_8BPP, &test_arena);
        assert_ok(cel_art_create(w.runtime, &w.files[i], &test_arena, &w.arts[i], &test_error));
    }
    for (size_t i = 0; i < SHEETS; i++)
        w.sheets[i] = random_tiles(&w.seed, 4096, i ? 4 : 8, &test_arena);
}

/* With nothing left, nothing is held and any frame gets through. */
static void finish(void) {
    for (size_t i = 0; i < HANDLES; i++)
        cel_sprite_destroy(w.runtime, w.sprites[i].sprite);
    console_show(w.console);
    clear(w.shown);
    assert_memory_equal(w.shown, w.console->screens, sizeof w.shown);
    cel_usage usage = cel_runtime_usage(w.runtime);
    assert_int_equal(usage.slots, 0);
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(usage.engines[i].palettes + usage.engines[i].tile_bytes, 0);
    assert_non_null(cel_runtime_alloc(w.runtime, 19900, 4));
    visit_foreign(false);
}

TEST(screens_follow_the_model) {
    const char *seeds = getenv("CELKIT_SEEDS");
    for (uint64_t seed = 0; seed < (seeds ? strtoul(seeds, NULL, 10) : 24); seed++) {
        start(seed);
        for (int frame = 0; frame < 250; frame++) {
            for (int count = between(0, 12); count > 0; count--)
                operate();
            if (between(0, 7) && took(NULL, true, cel_runtime_commit(w.runtime)))
                paint_model();
            if (!between(0, 3))
                operate();
            for (int count = between(0, 2); count > 0; count--)
                vblank();
        }
        finish();
        cel_arena_free(&test_arena);
    }
    for (int kind = CEL_SHORT_OF_SLOTS; kind <= CEL_SHORT_OF_TIME; kind++)
        if (!shortages[kind] && kind != CEL_SHORT_OF_MATRICES)
            fail_msg("shortage %d never came up", kind);
    assert_true(stale_calls && delayed_frames && compactions);
}

TEST_MAIN(TEST_CASE(screens_follow_the_model))
