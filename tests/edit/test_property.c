/* Random edits on generated and real sets. EDIT_TRIALS multiplies the number of trials. */
#include "support/edit_trial.h"

#include <celkit/set.h>

#include <stdio.h>

/* The refusals that random edits may meet, by words of their message. */
static const char *const causes[] = {
    "other tile file",   /* the bank or screen is shared */
    "no room for",       /* all tile numbers are taken */
    "OBJs start only",   /* too far from the origin */
    "the key from",      /* the corner of a scrambled sheet */
    "would also change", /* another palette row for an entry of a shared screen */
    "conflicts with",    /* the same, when the other user is edited too */
};

typedef struct tally {
    size_t trials, refusals[CEL_COUNT_OF(causes)];
} tally;

static size_t trial_count(size_t usual) {
    const char *factor = getenv("EDIT_TRIALS");
    return usual * (factor ? strtoul(factor, NULL, 10) : 1);
}

static void count(tally *all, cel_status status, const char *trial) {
    all->trials++;
    if (status == CEL_OK)
        return;
    if (getenv("EDIT_TRIALS"))
        printf("%s: %s\n", trial, test_error.message);
    for (size_t i = 0; status == CEL_ERROR_REFUSED && i < CEL_COUNT_OF(causes); i++)
        if (strstr(test_error.message, causes[i])) {
            all->refusals[i]++;
            return;
        }
    fail_msg("%s: %s: %s", trial, test_error.where, test_error.message);
}

static size_t print_refusals(const tally *all, const char *title) {
    size_t total = 0;
    printf("%s: %zu trials", title, all->trials);
    for (size_t i = 0; i < CEL_COUNT_OF(causes); i++) {
        printf(", %zu \"%s\"", all->refusals[i], causes[i]);
        total += all->refusals[i];
    }
    printf("\n");
    return total;
}

static bool chance(uint64_t *seed, int one_in) {
    return test_between(seed, 1, one_in) == 1;
}

static cel_obj random_obj(uint64_t *seed, unsigned depth, unsigned tiles, unsigned rows) {
    int x = test_between(seed, -40, 30), y = test_between(seed, -40, 30);
    unsigned tile = test_random(seed) % tiles;
    cel_obj obj = test_obj_at(x, y, 8, 8, tile, test_random(seed) % rows);
    obj.attr0 = cel_attr_set(obj.attr0, CEL_ATTR0_SHAPE, test_between(seed, 0, 2));
    obj.attr1 = cel_attr_set(obj.attr1, CEL_ATTR1_SIZE, test_between(seed, 0, 2));
    obj.attr1 |= (uint16_t)(test_random(seed) & (CEL_ATTR1_FLIP_X | CEL_ATTR1_FLIP_Y));
    obj.attr0 |= depth == 8 ? CEL_ATTR0_8BPP : 0;
    if (chance(seed, 5))
        obj.attr0 |= (uint16_t)(test_random(seed) & (CEL_ATTR0_AFFINE | CEL_ATTR0_DOUBLE));
    if (chance(seed, 8))
        obj.attr0 = cel_attr_set(obj.attr0, CEL_ATTR0_MODE, test_between(seed, 1, 2));
    if (chance(seed, 4))
        obj.attr2 = cel_attr_set(obj.attr2, CEL_ATTR2_PRIORITY, test_between(seed, 0, 3));
    return obj;
}

static cel_ncer *random_bank(uint64_t *seed, const cel_ncgr *tiles, cel_mapping mapping) {
    cel_ncer *bank = cel_alloc(&test_arena, 1, sizeof *bank);
    *bank = (cel_ncer){.cell_count = (size_t)test_between(seed, 1, 5), .mapping = mapping};
    bank->has_boxes = chance(seed, 2);
    bank->has_transfers = mapping != CEL_MAPPING_2D && chance(seed, 3);
    bank->cells = cel_alloc(&test_arena, bank->cell_count, sizeof *bank->cells);
    unsigned numbers = (unsigned)tiles->data.size / cel_mapping_step(mapping);
    unsigned rows = chance(seed, 2) ? 1 : 4;
    for (cel_ncer_cell *cell = bank->cells; cell < bank->cells + bank->cell_count; cell++) {
        cell->obj_count = (size_t)test_between(seed, 0, 6);
        cell->objs = cel_alloc(&test_arena, cell->obj_count, sizeof *cell->objs);
        for (size_t i = 0; i < cell->obj_count; i++)
            cell->objs[i] = random_obj(seed, tiles->depth, numbers / 2, rows);
        cel_ncer_measure_cell(cell, bank->has_boxes);
        cell->transfer_offset = bank->has_transfers ? 256u * (test_random(seed) % 4) : 0;
        if (bank->has_transfers && cel_cell_reach(bank, cell, tiles))
            cell->transfer_size =
                (uint32_t)cel_cell_reach(bank, cell, tiles) - cell->transfer_offset;
    }
    return bank;
}

static cel_nscr *random_screen(uint64_t *seed, const cel_ncgr *tiles) {
    cel_nscr *screen = cel_alloc(&test_arena, 1, sizeof *screen);
    screen->width = (uint16_t)test_between(seed, 1, chance(seed, 8) ? 40 : 8);
    screen->height = (uint16_t)test_between(seed, 1, 6);
    screen->kind = tiles->depth == 8 ? (cel_nscr_kind)test_between(seed, 0, 2) : CEL_NSCR_TEXT;
    screen->entries = cel_alloc(&test_arena, (size_t)screen->width * screen->height, 2);
    for (int i = 0; i < screen->width * screen->height; i++) {
        unsigned extras = screen->kind == CEL_NSCR_AFFINE ? 0 : test_random(seed) & 0x3C00;
        screen->entries[i] = (uint16_t)(test_random(seed) % cel_ncgr_tile_count(tiles) | extras);
    }
    return screen;
}

static cel_ncgr *random_tiles(uint64_t *seed, const cel_ncgr *model) {
    size_t rows = (size_t)test_between(seed, 2, 4);
    cel_ncgr *tiles = test_noise_tiles(seed, rows * 2048, model->depth);
    tiles->linear = model->linear;
    tiles->width = model->width;
    tiles->height = model->width ? (uint16_t)(cel_ncgr_tile_count(tiles) / model->width) : 0;
    return tiles;
}

/* A set, and others that share its files in every way. */
static size_t random_sets(uint64_t *seed, cel_edit_set sets[4]) {
    cel_mapping mapping = (cel_mapping)test_between(seed, 0, 4);
    cel_ncgr model = {.depth = chance(seed, 3) ? 8 : 4};
    model.linear = chance(seed, 4);
    bool is_screen = chance(seed, 3);
    if (mapping == CEL_MAPPING_2D || (is_screen && model.linear))
        model.width = (uint16_t)(128 / model.depth);
    cel_ncgr *tiles = random_tiles(seed, &model);
    cel_nclr *palette = test_distinct_palette(model.depth == 8 && chance(seed, 2) ? 1024 : 256);
    for (int i = chance(seed, 3) ? 0 : 64; i < 64; i += 2)
        palette->colors[i] = palette->colors[test_between(seed, 0, 63)];
    size_t count = 0;
    do {
        sets[count] = (cel_edit_set){"a set", .tiles = tiles, .palette = palette};
        if (is_screen)
            sets[count++].screen = random_screen(seed, tiles);
        else
            sets[count++].cells = random_bank(seed, tiles, mapping);
        is_screen ^= chance(seed, 4) && (!tiles->linear || tiles->width);
    } while (count < 2 && chance(seed, 2));
    if (chance(seed, 4)) {
        sets[count] = sets[0];
        sets[count++].tiles = random_tiles(seed, &model);
    }
    if (chance(seed, 4)) {
        sets[count] = sets[0];
        sets[count++].palette = NULL;
    }
    return count;
}

TEST(generated_sets_draw_exactly_the_edit) {
    tally all = {};
    for (uint64_t trial = 0; trial < trial_count(600); trial++) {
        uint64_t seed = trial;
        cel_arena_mark mark = cel_arena_save(&test_arena);
        cel_edit_set sets[4];
        cel_edit edits[4 * 5];
        size_t set_count = random_sets(&seed, sets), edit_count = 0;
        for (size_t set = 0; set < set_count && sets[set].palette; set++)
            for (size_t cell = 0; cell < (sets[set].cells ? sets[set].cells->cell_count : 1);
                 cell++)
                if (!edit_count || chance(&seed, 4))
                    edits[edit_count++] = test_scribble(&seed, sets, set, cell);
        cel_edit_options options = {.grow_shared = true};
        cel_status status = test_edit_trial(sets, set_count, edits, edit_count, &options);
        count(&all, status, cel_format(&test_arena, "seed %d", (int)trial));
        cel_arena_rewind(&test_arena, mark);
    }
    assert_true(print_refusals(&all, "generated") * 200 <= all.trials);
}

static bool same_member(const cel_set *a, const cel_set *b, cel_role role) {
    return a->roles[role].present && b->roles[role].present &&
           a->roles[role].member == b->roles[role].member;
}

static bool same_layout(const cel_set *a, const cel_set *b) {
    return same_member(a, b, CEL_ROLE_CELLS) || same_member(a, b, CEL_ROLE_SCREEN);
}

/* Loads a set, first, and the sets that share its cells, screen or tiles, up to `most`. */
static size_t load_with_users(const cel_source *source, const cel_pairing *pairing, size_t first,
                              cel_edit_set *sets, size_t most) {
    cel_graphics **read = cel_alloc(&test_arena, source->member_count, sizeof(cel_graphics *));
    size_t count = 0;
    for (size_t turn = 0; turn < pairing->set_count && count < most; turn++) {
        const cel_set *set = &pairing->sets[(first + turn) % pairing->set_count];
        if (!same_layout(set, &pairing->sets[first]) &&
            !same_member(set, &pairing->sets[first], CEL_ROLE_TILES))
            continue;
        cel_graphics none = {}, *files[] = {&none, &none, &none, &none};
        for (cel_role role = 0; role <= CEL_ROLE_PALETTE; role++) {
            uint32_t member = set->roles[role].member;
            if (set->roles[role].present && !read[member]) {
                read[member] = cel_alloc(&test_arena, 1, sizeof(cel_graphics));
                assert_ok(cel_graphics_load(source, role, member, &test_arena, read[member],
                                            &test_error));
            }
            files[role] = set->roles[role].present ? read[member] : &none;
        }
        sets[count++] = (cel_edit_set){source->members[set->roles[CEL_ROLE_TILES].member].reference,
                                       (cel_ncer *)files[CEL_ROLE_CELLS]->cells,
                                       (cel_nscr *)files[CEL_ROLE_SCREEN]->screen,
                                       (cel_ncgr *)files[CEL_ROLE_TILES]->tiles,
                                       (cel_nclr *)files[CEL_ROLE_PALETTE]->palette,
                                       set->palette_row};
    }
    return count;
}

/* Each cell bank and screen is as likely as any other, however many tile files it serves. */
static size_t pick_set(uint64_t *seed, const cel_pairing *pairing) {
    for (;;) {
        size_t at = test_random(seed) % pairing->set_count;
        const cel_set *set = &pairing->sets[at];
        bool is_sheet = !same_layout(set, set);
        if (set->roles[CEL_ROLE_TILES].present && (!at || !same_layout(set, set - 1)) &&
            (!is_sheet || chance(seed, 8)))
            return at;
    }
}

/* `all` has a tally for the default rules, and one for grow_shared. */
static void try_game(const char *game, size_t trials, tally all[2]) {
    cel_source source;
    cel_pairing pairing;
    const char *path = test_data_path(cel_format(&test_arena, "games/%s", game));
    assert_ok(cel_source_open(path, NULL, &test_arena, &source, &test_error));
    assert_ok(cel_pair(&source, NULL, &test_arena, &pairing, &test_error));
    for (uint64_t trial = 0; trial < trials; trial++) {
        uint64_t seed = trial;
        cel_arena_mark mark = cel_arena_save(&test_arena);
        cel_edit_set sets[12] = {};
        size_t set_count =
            load_with_users(&source, &pairing, pick_set(&seed, &pairing), sets, CEL_COUNT_OF(sets));
        size_t pictures = sets->cells ? sets->cells->cell_count : 1;
        if (pictures) {
            cel_edit edit = test_scribble(&seed, sets, 0, test_random(&seed) % pictures);
            const char *name =
                cel_format(&test_arena, "%s/%s, seed %d", game, sets->name, (int)trial);
            cel_status status = test_edit_trial(sets, set_count, &edit, 1, NULL);
            count(&all[0], status, name);
            cel_edit_options options = {.grow_shared = true};
            if (status != CEL_OK)
                status = test_edit_trial(sets, set_count, &edit, 1, &options);
            count(&all[1], status, name);
        }
        cel_arena_rewind(&test_arena, mark);
    }
    cel_source_close(&source);
}

TEST(real_sets_draw_exactly_the_edit) {
    tally all[2] = {};
    try_game("heartgold", trial_count(200), all);
    try_game("cod-waw", trial_count(60), all);
    try_game("mario-kart", trial_count(60), all);
    try_game("white2-battle", trial_count(10), all);
    assert_true(print_refusals(&all[0], "real") * 8 <= all[0].trials);
    assert_true(print_refusals(&all[1], "real, with grow_shared") * 25 <= all[1].trials);
}

TEST_MAIN(TEST_CASE(generated_sets_draw_exactly_the_edit),
          TEST_CASE(real_sets_draw_exactly_the_edit))
