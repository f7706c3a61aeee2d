/* A party crosses a meadow, under a title screen. A makes the wizard jump; so does a coin. */
#include "scene.h"

enum {
    GROUND = 162,
    WORLD = 512, /* pixels, after which the meadow repeats */
    COIN_COUNT = 16,
    ITEM_COUNT = 5,
    HERO_X = 128,
    JUMP_TICKS = 36,
    /* Sequences. */
    WALK = 1,
    HOP = 1,
    ROAR = 1,
    /* Registers. */
    BG0_SCROLL_X = 0x10,
    BLDCNT = 0x50,
    HALF_OVER_BG0 = 0x08080100,
};

static struct {
    cel_port port;
    cel_runtime *runtime;
    cel_cache cache;
    cel_sprite hero, slime, dragon, coins[COIN_COUNT], items[ITEM_COUNT], menu[3], party[2];
    bool taken[COIN_COUNT];
    int time, jump; /* ticks since the start, and since leaving the ground */
    volatile int scroll;
} game;

/* Runs in the vertical blank, so that the meadow moves together with the sprites. */
static void scroll_meadow(void *) {
    game.port.store(game.port.user, cel_register(CEL_ENGINE_MAIN, BG0_SCROLL_X),
                    (uint32_t)game.scroll % 256, 2);
}

static cel_status spawn(const cel_art_keys *keys, int x, int y, unsigned flags, unsigned sequence,
                        cel_sprite *sprite, cel_error *error) {
    cel_art *art;
    TRY(cel_cache_art(&game.cache, game.runtime, keys, &art, error));
    TRY(cel_sprite_create(game.runtime, art, x, y, flags, sprite));
    return cel_sprite_play(game.runtime, *sprite, sequence);
}

#define FILES(stem, ending)                                                                        \
    {.cells = {stem ".ncer" ending, 0},                                                            \
     .tiles = {stem ".ncgr" ending, 0},                                                            \
     .palette = {stem ".nclr" ending, 0},                                                          \
     .animation = {stem ".nanr" ending, 0}}
#define ENTRIES(path, c, t, p, a)                                                                  \
    .cells = {path, c}, .tiles = {path, t}, .palette = {path, p}, .animation = {path, a}
#define MONSTERS "sprites/monsters.narc"

static const cel_art_keys hero = FILES("sprites/hero", ""), items = FILES("ui/items", ""),
                          menu = FILES("ui/menu", ".lz"), slime = {ENTRIES(MONSTERS, 0, 1, 2, 3)},
                          dragon = {ENTRIES(MONSTERS, 4, 5, 6, 7), .multicells = {MONSTERS, 8},
                                    .multicell_animation = {MONSTERS, 9}};

/* The knight and the fox share a cell bank, and their tiles are streamed cell by cell. */
static const cel_placement_row party[] = {{1, 2, 0, 3, 94, GROUND}, {4, 5, 0, 3, 62, GROUND}};

static cel_status start_meadow(cel_error *error) {
    cel_background_keys meadow = {
        {"screens/meadow.nscr", 0}, {"screens/meadow.ncgr", 0}, {"screens/meadow.nclr", 0}};
    TRY(cel_background_show(&game.cache, &game.port, CEL_ENGINE_MAIN, &meadow, error));
    TRY(spawn(&hero, HERO_X, GROUND, 0, WALK, &game.hero, error));
    cel_placement_table table = {"sprites/party.narc", {(const uint8_t *)party, sizeof party}, 0};
    size_t count;
    TRY(cel_placement_table_show(&game.cache, game.runtime, &table, game.party, 2, &count, error));
    for (size_t i = 0; i < count; i++)
        TRY(cel_sprite_play(game.runtime, game.party[i], WALK));
    TRY(spawn(&slime, 28, GROUND, 0, HOP, &game.slime, error));
    TRY(spawn(&dragon, 0, 0, 0, ROAR, &game.dragon, error));
    for (int i = 0; i < COIN_COUNT; i++)
        TRY(spawn(&items, 0, 0, 0, 0, &game.coins[i], error));
    return CEL_OK;
}

static cel_status start_title(cel_error *error) {
    const char *archive = "screens/title.narc";
    cel_background_keys title = {{archive, 0}, {archive, 1}, {archive, 2}};
    TRY(cel_background_show(&game.cache, &game.port, CEL_ENGINE_SUB, &title, error));
    game.port.store(game.port.user, cel_register(CEL_ENGINE_SUB, BLDCNT), HALF_OVER_BG0, 4);
    for (unsigned i = 0; i < 3; i++)
        TRY(spawn(&menu, 128, 140 + 20 * (int)i, CEL_SPRITE_SUB | (i ? CEL_SPRITE_BLEND : 0), i,
                  &game.menu[i], error));
    for (unsigned i = 0; i < ITEM_COUNT; i++)
        TRY(spawn(&items, 0, 0, CEL_SPRITE_SUB, i, &game.items[i], error));
    return CEL_OK;
}

cel_status scene_start(const cel_port *port, cel_bytes data, cel_arena *arena,
                       cel_runtime **created, cel_error *error) {
    game.port = *port;
    cel_runtime_options options = {.port = *port, .on_vblank = scroll_meadow};
    TRY(cel_runtime_create(&options, arena, &game.runtime, error));
    *created = game.runtime;
    TRY(scene_open_files(data, arena, &game.cache, error));
    TRY(start_meadow(error));
    return start_title(error);
}

/* A sine wave that repeats after `period` ticks. */
static int wave(int time, int period, int height) {
    uint16_t angle = (uint16_t)(time % period * 65536 / period);
    return cel_transform_make(angle, CEL_ONE, CEL_ONE, 0, 0).c * height / CEL_ONE;
}

/* Coins come in rows of four. Those that are off the screen cost no OAM entries. */
static cel_status move_coins(int hero_y, bool *coin_ahead) {
    for (int i = 0; i < COIN_COUNT; i++) {
        int x = (i / 4 * WORLD / 4 + i % 4 * 14 + 180 + WORLD - game.time) % WORLD - 16;
        int y = GROUND - (i % 4 == 1 || i % 4 == 2 ? 52 : 42);
        if (x == HERO_X + 6 && i % 4 == 0 && i / 4 % 2 == 0)
            *coin_ahead = true;
        if (x > 256)
            game.taken[i] = false;
        if (x > HERO_X - 12 && x < HERO_X + 12 && hero_y - 36 < y)
            game.taken[i] = true;
        TRY(cel_sprite_move(game.runtime, game.coins[i], x, y));
        TRY(cel_sprite_hide(game.runtime, game.coins[i], game.taken[i]));
    }
    return CEL_OK;
}

/* The items circle the menu, and grow as they pass in front of it. */
static cel_status move_items(void) {
    for (int i = 0; i < ITEM_COUNT; i++) {
        int time = game.time + i * 256 / ITEM_COUNT, nearness = wave(time + 64, 256, 1024);
        TRY(cel_sprite_move(game.runtime, game.items[i], 128 + wave(time, 256, 84),
                            156 + nearness / 48));
        TRY(cel_sprite_set_z(game.runtime, game.items[i], -nearness));
        int32_t scale = CEL_ONE + (nearness > 0 ? 2 * nearness : 0);
        TRY(cel_sprite_transform(game.runtime, game.items[i], 0, scale, scale));
    }
    return CEL_OK;
}

cel_status scene_step(unsigned keys) {
    int hero_y = GROUND - game.jump * (JUMP_TICKS - game.jump) / 9;
    bool jumps = keys & KEY_A;
    TRY(move_coins(hero_y, &jumps));
    TRY(move_items());
    TRY(cel_sprite_move(game.runtime, game.hero, HERO_X, hero_y));
    TRY(cel_sprite_set_speed(game.runtime, game.hero, game.jump ? 0 : 256));
    TRY(cel_sprite_move(game.runtime, game.dragon, 196 + wave(game.time, 256, 24),
                        52 + wave(game.time, 128, 10)));
    TRY(cel_runtime_commit(game.runtime));
    game.scroll = game.time;

    cel_runtime_tick(game.runtime, 1);
    game.time = (game.time + 1) % WORLD;
    game.jump = game.jump || jumps ? (game.jump + 1) % JUMP_TICKS : 0;
    return CEL_OK;
}
