#include "arena/arena.h"
#include "psx/sector.h"
#include "support/scene.h"

enum {
    RAW = CEL_RAW_SECTOR_BYTES,
    ARCHIVE = 19 * RAW + CEL_SECTOR_DATA_AT,
    TABLE = ARCHIVE + RAW,
};

static cel_bytes tiny_disc(void) {
    cel_ff9_scene scene = test_scene_tiny();
    cel_bytes scenes[2] = {scene.stored}, image;
    scene.file_id = 94;
    scenes[1] = test_scene_bytes(&scene);
    assert_ok(demo_disc_make(scenes, 2, 0, &test_arena, &image, &test_error));
    return image;
}

TEST(checksums_match_the_published_values) {
    uint8_t sector[RAW] = {[12] = 0, 2, 0, 2, [18] = 8, [22] = 8};
    for (size_t i = 0; i < CEL_SECTOR_BYTES; i++)
        sector[CEL_SECTOR_DATA_AT + i] = (uint8_t)i;
    cel_sector_seal(sector);
    assert_memory_equal(sector + 0x818, "\xE9\x0C\xD0\x59\x59\xFF\x7F\xD9\xA8\x0E\x3F\x62", 12);
    assert_memory_equal(sector + 0x8C8, "\x13\xFD\x68\xAA\x3F\xE4\x00\xE9", 8);
    assert_memory_equal(sector + RAW - 4, "\x61\x61\xD3\x87", 4);
    assert_memory_equal(sector + 12, "\0\2\0\2", 4);
}

TEST(raw_cooked_and_bare_archives_list_the_same_scenes) {
    cel_bytes images[3] = {tiny_disc()};
    cel_disc disc = cel_disc_over(images[0]);
    assert_ok(cel_disc_read(&disc, 0, disc.sector_count, &test_arena, &images[1], &test_error));
    assert_ok(
        cel_disc_read(&disc, 19, disc.sector_count - 19, &test_arena, &images[2], &test_error));
    for (size_t i = 0; i < 3; i++) {
        cel_ff9_archive archive;
        cel_bytes file;
        cel_patch patch;
        assert_int_equal(cel_disc_matches(images[i]), i < 2);
        assert_ok(cel_ff9_archive_read(images[i], &test_arena, &archive, &test_error));
        assert_int_equal(archive.file_count, 2);
        assert_int_equal(archive.declared_sectors, archive.disc.sector_count);
        cel_ff9_file *last = &archive.files[1];
        assert_ok(cel_disc_read(&archive.disc, last->sector, last->sector_count, &test_arena, &file,
                                &test_error));
        assert_int_equal(test_scene_read(file).file_id, last->id);
        assert_ok(cel_ff9_archive_patch(&archive, last, file, &test_arena, &patch, &test_error));
        assert_memory_equal(images[i].data + patch.offset, patch.bytes.data, patch.bytes.size);
        assert_fails(
            cel_ff9_archive_patch(&archive, last,
                                  test_scene_random((test_scene_plan){1, 94, 1, 1, 6, 1}).stored,
                                  &test_arena, &patch, &test_error),
            CEL_ERROR_REFUSED, "over the 2048 of its place");
        file.size--;
        assert_fails(cel_disc_patch(&archive.disc, 0, file, &test_arena, &patch, &test_error),
                     CEL_ERROR_ARGUMENT, "whole sectors");
    }
}

TEST(damage_is_named) {
    static const struct {
        size_t at;
        uint8_t byte;
        const char *words;
    } cases[] = {
        {16 * RAW + 15, 1, "Mode 2 Form 1"},
        {16 * RAW + 25, 'X', "ISO 9660"},
        {18 * RAW + 24 + 68 + 33, 'X', "not a disc of Final Fantasy IX"},
        {ARCHIVE, 'X', "root of FF9.IMG"},
        {16 * RAW + 18, 0x28, "Mode 2 Form 1"},
        {18 * RAW + 24 + 68 + 40, 'X', "not a disc of Final Fantasy IX"},
        {ARCHIVE + 3, 'X', "root of FF9.IMG"},
        {ARCHIVE + 9, 1, "root of FF9.IMG"},
        {ARCHIVE + 0x70, 3, "root of FF9.IMG"},
        {TABLE + 15, 9, "scene 7 runs from sector 2"},
        {ARCHIVE + 0x75, 0x20, "limit is 4096"},
        {ARCHIVE + 0x78, 99, "cut short"},
        {TABLE + 8, 7, "scene 7 twice"},
        {TABLE + 12, 0, "from sector 2 to 0"},
    };
    cel_bytes image = tiny_disc();
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        uint8_t *copy = cel_duplicate(&test_arena, image.data, image.size);
        copy[cases[i].at] = cases[i].byte;
        cel_ff9_archive archive;
        cel_disc disc = cel_disc_over((cel_bytes){copy, image.size});
        assert_int_not_equal(cel_ff9_archive_read(disc.image, &test_arena, &archive, &test_error),
                             CEL_OK);
        if (!strstr(test_error.message, cases[i].words))
            fail_msg("case %zu: %s", i, test_error.message);
        if (i > 0)
            assert_fails(cel_disc_verify(&disc, 0, disc.sector_count, &test_error),
                         CEL_ERROR_CORRUPT, "EDC or ECC");
    }
}

TEST(packed_discs_name_their_unpacker) {
    static const uint8_t image[CEL_SECTOR_BYTES] = "MComprHD";
    cel_ff9_archive archive;
    assert_true(cel_disc_matches((cel_bytes){image, sizeof image}));
    assert_fails(
        cel_ff9_archive_read((cel_bytes){image, sizeof image}, &test_arena, &archive, &test_error),
        CEL_ERROR_UNSUPPORTED, "chdman");
}

TEST(cue_sheets_are_read_as_people_save_them) {
    static const char *const cases[][2] = {
        {"FILE \"FF IX (1).bin\" BINARY\r\n  TRACK 01 MODE2/2352\r\n INDEX 01 00:00:00",
         "FF IX (1).bin"},
        {"\xEF\xBB\xBFREM x\n\nfile\ta b.bin binary \ntrack 1 mode2/2352\nFILE c WAVE\nTRACK 2 "
         "AUDIO\n",
         "a b.bin"},
        {"FILE a.iso BINARY\rTRACK 01 MODE1/2048\r", "a.iso"},
        {"; note\n// note\nFILE a BINARY\nTRACK 01 MODE2/2048", "a"},
        {"FILE old BINARY\nFILE a BINARY\nTRACK 01 MODE1/2352\nINDEX 1 79:59:74\n\x1A", "a"},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_cue cue;
        cel_bytes text = test_text(cases[i][0]);
        assert_true(cel_cue_matches(text));
        assert_ok(cel_cue_read(text, &test_arena, &cue, &test_error));
        assert_string_equal(cue.files[0].name, cases[i][1]);
        for (size_t k = 0; k < cue.file_count; k++)
            cue.files[k].name = "new.bin";
        assert_ok(cel_cue_write(&cue, &test_arena, &text, &test_error));
        assert_ok(cel_cue_read(text, &test_arena, &cue, &test_error));
        assert_int_equal(cue.file_count, i == 1 ? 2 : 1);
        assert_string_equal(cue.files[cue.file_count - 1].name, "new.bin");
    }
}

TEST(bad_cue_sheets_name_the_line) {
    static const char *const cases[][2] = {
        {"FILE a BINARY\r\nTRAK 01 MODE2/2352", "line 2: expected a cue sheet command"},
        {"FILE a\n", "line 1: expected FILE"},
        {"\nTRACK 01 MODE2/2352", "line 2: expected FILE"},
        {"FILE a BINARY\nTRACK 01 AUDIO", "line 2: expected a PlayStation data track"},
        {"FILE a BINARY\n", "expected a TRACK"},
        {"TRACK one MODE2/2352", "line 1: expected TRACK, a number"},
        {"TRACK 01", "line 1: expected TRACK, a number"},
        {"INDEX 01 00:60:00", "line 1: expected INDEX"},
        {"INDEX 01 00:00", "line 1: expected INDEX"},
        {"INDEX 01 00.00.00", "line 1: expected INDEX"},
        {"INDEX 01 00:00:0O", "line 1: expected INDEX"},
        {"INDEX 100 00:00:00", "line 1: expected INDEX"},
        {"\xFF\xFE", "UTF-16"},
        {"\xFE\xFF", "UTF-16"},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_cue cue;
        assert_int_not_equal(cel_cue_read(test_text(cases[i][0]), &test_arena, &cue, &test_error),
                             CEL_OK);
        assert_non_null(strstr(test_error.message, cases[i][1]));
    }
    static const uint8_t wide[] = "\xFF\xFE"
                                  "F\0I\0L\0E\0\n\0T\0R\0A\0C\0K";
    assert_true(cel_cue_matches((cel_bytes){wide, sizeof wide}));
    assert_false(cel_cue_matches(test_text("FILE only")));
}

TEST(every_description_of_the_archive_is_accepted) {
    static const struct {
        size_t at;
        uint8_t byte;
    } cases[] = {
        {ARCHIVE + 3, 0},               /* the magic ends in a NUL */
        {TABLE + 16, 0},                /* the table has no closing row */
        {18 * RAW + 24 + 68 + 32, 7},   /* the name has no version */
        {18 * RAW + 24 + 68 + 33, 'f'}, /* or is in lower case */
    };
    cel_bytes image = tiny_disc();
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        uint8_t *copy = cel_duplicate(&test_arena, image.data, image.size);
        copy[cases[i].at] = cases[i].byte;
        cel_ff9_archive archive;
        assert_ok(cel_ff9_archive_read((cel_bytes){copy, image.size}, &test_arena, &archive,
                                       &test_error));
        assert_int_equal(archive.files[1].id, 94);
        assert_int_equal(archive.files[1].sector_count, 1);
    }
}

TEST_MAIN(TEST_CASE(checksums_match_the_published_values),
          TEST_CASE(raw_cooked_and_bare_archives_list_the_same_scenes), TEST_CASE(damage_is_named),
          TEST_CASE(packed_discs_name_their_unpacker),
          TEST_CASE(cue_sheets_are_read_as_people_save_them),
          TEST_CASE(bad_cue_sheets_name_the_line),
          TEST_CASE(every_description_of_the_archive_is_accepted))
