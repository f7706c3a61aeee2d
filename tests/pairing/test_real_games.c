#include "pairing/sets.h"
#include "support/test.h"

#include <stdio.h>

typedef struct game {
    cel_source source;
    cel_pairing pairing;
} game;

static game pair_game(const char *folder) {
    game game;
    assert_ok(
        cel_source_open(test_data_path(folder), NULL, &test_arena, &game.source, &test_error));
    assert_ok(cel_pair(&game.source, NULL, &test_arena, &game.pairing, &test_error));
    return game;
}

static bool has_set(const game *game, const char *owner, const char *tiles, const char *palette) {
    for (size_t i = 0; i < game->pairing.set_count; i++) {
        const cel_set *set = &game->pairing.sets[i];
        if (cel_set_owner(set) == cel_source_find(&game->source, owner) &&
            cel_set_member(set, CEL_ROLE_TILES) == cel_source_find(&game->source, tiles) &&
            cel_set_member(set, CEL_ROLE_PALETTE) == cel_source_find(&game->source, palette))
            return true;
    }
    return false;
}

TEST(the_true_sets_are_found) {
    game all = pair_game("games");
    char *table = (char *)test_read(test_data_path("true-sets.tsv")).data;
    int right = 0, total = 0;
    strtok(table, "\n");
    for (const char *line; (line = strtok(NULL, "\n")); total++) {
        char cells[256], tiles[256], palette[256];
        assert_int_equal(sscanf(line, "%255[^\t]\t%255[^\t]\t%255[^\t]", cells, tiles, palette), 3);
        right += has_set(&all, cells, tiles, palette);
    }
    cel_source_close(&all.source);
    print_message("%d of %d\n", right, total);
    assert_true(total > 0 && right * 100 >= total * 97);
}

/* Each creature has 20 members, and ends with its own palette and then a recoloured one. */
TEST(creatures_get_their_own_colours) {
    game game = pair_game("games/white2-battle");
    int creatures = 0;
    for (size_t i = 0; i < game.pairing.set_count; i++) {
        const cel_choice *roles = game.pairing.sets[i].roles;
        if (!roles[CEL_ROLE_CELLS].present)
            continue;
        int numbers[CEL_ROLE_COUNT];
        for (int role = 0; role < CEL_ROLE_COUNT; role++)
            numbers[role] =
                roles[role].present
                    ? (int)strtol(game.source.members[roles[role].member].name + 4, NULL, 10)
                    : -1;
        int cells = numbers[CEL_ROLE_CELLS];
        assert_in_range(numbers[CEL_ROLE_TILES], cells - 2, cells - 1);
        assert_int_equal(numbers[CEL_ROLE_PALETTE], cells / 20 * 20 + 18);
        assert_int_equal(numbers[CEL_ROLE_MULTICELLS], cells + 2);
        creatures++;
    }
    cel_source_close(&game.source);
    assert_true(creatures >= 60);
}

/* Model-labelled: with any other palette of the game, these pictures are noise. */
TEST(colours_alone_find_a_shared_palette) {
    game game = pair_game("games/cod-waw/NitroCHR");
    assert_true(
        has_set(&game, "lev_dam.NSCR", "lev_dam.ncgr_/lev_dam.ncgr_", "COD5_LevelSelect.NCLR"));
    /* Not the editor's filler, which is smoother, nor the palette with the same name. */
    assert_true(
        has_set(&game, "lobby_weapon_german2.NCER", "lobby_weapon_German2.NCGR", "btn_FINAL.NCLR"));
    assert_true(has_set(&game, "statscreen_sprites.NCER",
                        "statscreen_sprites.ncgr_/statscreen_sprites.ncgr_", "Icons_Rank.NCLR"));
    assert_true(has_set(&game, "wea_bren.NCER", "wea_bren.NCGR", "CODIconsNEW.NCLR"));
    cel_source_close(&game.source);
}

TEST_MAIN(TEST_CASE(the_true_sets_are_found), TEST_CASE(creatures_get_their_own_colours),
          TEST_CASE(colours_alone_find_a_shared_palette))
