/* NARC archives and ROMs: making them, and replacing what they hold. */
#include "base/writer.h"
#include "nitro/rom.h"
#include "support/nitro_samples.h"

#include <celkit/narc.h>

static const char *const paths[] = {"top", "a/one", "a/two", "a/b/deep", "a-b/x", "c/d/\x83\x5C"};

enum {
    FILE_COUNT = CEL_COUNT_OF(paths)
};

static cel_narc narc_of(cel_bytes file) {
    cel_narc narc;
    assert_ok(cel_narc_read(file, &test_arena, &narc, &test_error));
    return narc;
}

/* Also checks that the members can be read back, and the file written again. */
static cel_bytes written(const cel_narc *narc) {
    cel_bytes file, again;
    assert_ok(cel_narc_write(narc, &test_arena, &file, &test_error));
    cel_narc back = narc_of(file);
    assert_int_equal(back.member_count, narc->member_count);
    for (size_t i = 0; i < back.member_count; i++) {
        const char *path = narc->members[i].path;
        assert_bytes_equal(back.members[i].data, narc->members[i].data);
        assert_string_equal(back.members[i].path ? back.members[i].path : "", path ? path : "");
    }
    assert_ok(cel_narc_write(&back, &test_arena, &again, &test_error));
    assert_bytes_equal(again, file);
    return file;
}

static cel_narc random_narc(uint64_t *seed, bool named) {
    cel_narc narc = {cel_alloc(&test_arena, FILE_COUNT, sizeof(cel_narc_member)), FILE_COUNT};
    for (size_t i = 0; i < FILE_COUNT; i++)
        narc.members[i] =
            (cel_narc_member){random_bytes(seed, test_random(seed) % 12), named ? paths[i] : NULL};
    return narc;
}

TEST(a_plain_archive_has_these_bytes) {
    static const char bytes[] =
        "NARC\xFE\xFF\0\1\x4C\0\0\0\x10\0\3\0"
        "BTAF\x1C\0\0\0\2\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\6\0\0\0"
        "BTNF\x10\0\0\0\4\0\0\0\0\0\1\0GMIF\x10\0\0\0x\xFF\xFF\xFFyz\xFF\xFF";
    cel_narc_member members[] = {{test_text("x")}, {test_text("yz")}};
    assert_bytes_equal(written(&(cel_narc){members, 2}),
                       ((cel_bytes){(const uint8_t *)bytes, sizeof bytes - 1}));
}

TEST(archives_of_any_layout_take_new_members) {
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        cel_narc narc = random_narc(&seed, round & 1);
        narc.quirks.zero_filler = round & 2;
        narc.quirks.unaligned = narc.quirks.unpadded_end = round & 4;
        cel_bytes file = written(&narc);
        for (size_t size = 0; round < 16 && size < file.size; size++)
            assert_true(cel_narc_read((cel_bytes){file.data, size}, &test_arena, &narc, NULL) ||
                        cel_notes_require_whole(narc.notes, NULL));
        /* The third member starts where the first does. */
        narc = narc_of(round & 8 ? patched(file, 0x1C + 2 * 8, 4, 0) : file);
        narc.members[round % FILE_COUNT].data = random_bytes(&seed, test_random(&seed) % 20);
        if (round & 16)
            narc.members[0].path = "renamed";
        file = written(&narc);
        assert_true(round & 4 || file.size % 4 == 0);
    }
}

TEST(a_wider_alignment_survives_an_edit) {
    uint64_t seed = 3;
    cel_narc narc = random_narc(&seed, false);
    narc.quirks.alignment = 32;
    narc = narc_of(written(&narc));
    assert_int_equal(narc.quirks.alignment, 32);
    narc.members[1].data = random_bytes(&seed, 45);
    narc = narc_of(written(&narc));
    for (size_t i = 1; i < FILE_COUNT; i++)
        assert_int_equal((narc.members[i].data.data - narc.members[0].data.data) % 32, 0);
}

TEST(bad_names_are_refused_or_noted) {
    uint64_t seed = 2;
    cel_narc narc = random_narc(&seed, true);
    cel_bytes file = written(&narc);
    size_t names = 0x1C + 8 * FILE_COUNT + 8;
    /* The second folder's listing is the root's, which then holds itself. */
    cel_narc looping = narc_of(patched(file, names + 8, 4, cel_load32(file.data + names)));
    assert_non_null(strstr(looping.notes->text, "name table is damaged"));
    written(&looping);
    assert_fails(cel_narc_read(patched(file, 0x1C, 4, 99), &test_arena, &looping, &test_error),
                 CEL_ERROR_CORRUPT, "member 0 ends before");
    assert_fails(cel_narc_read(patched(file, names - 8, 1, 0), &test_arena, &looping, &test_error),
                 CEL_ERROR_CORRUPT, "BTNF");
    narc.members[4].path = "a/late";
    assert_fails(cel_narc_write(&narc, &test_arena, &file, &test_error), CEL_ERROR_ARGUMENT,
                 "directly follow");
    narc.members[4].path = "a//b";
    assert_fails(cel_narc_write(&narc, &test_arena, &file, &test_error), CEL_ERROR_ARGUMENT,
                 "is not a path");
}

static cel_rom rom_of(cel_bytes image) {
    cel_rom rom;
    assert_true(cel_rom_matches(image));
    assert_ok(cel_rom_read(image, &test_arena, &rom, &test_error));
    return rom;
}

static cel_bytes new_rom(uint64_t *seed) {
    cel_rom_file files[FILE_COUNT];
    for (size_t i = 0; i < FILE_COUNT; i++)
        files[i] = (cel_rom_file){random_bytes(seed, 100 * (i + 1)), paths[i]};
    cel_rom rom = {.title = "SAMPLE", .files = files, .file_count = FILE_COUNT};
    rom.arm9 = random_bytes(seed, 40);
    rom.banner = patched(random_bytes(seed, 0x840), 0, 2, 1);
    cel_bytes image;
    assert_ok(cel_rom_write(&rom, &test_arena, &image, &test_error));
    /* The program moves out of the way of a DSi header. */
    return patched(image, CEL_ROM_ARM9, 4, 0x4000);
}

static cel_bytes sealed(cel_bytes image) {
    return patched(image, CEL_ROM_HEADER_CRC, 2, cel_rom_header_crc(image.data));
}

static cel_bytes extended(cel_bytes image, cel_bytes more, size_t size) {
    cel_writer out = cel_writer_in(&test_arena);
    cel_put_bytes(&out, image);
    cel_put_bytes(&out, more);
    cel_put_fill(&out, 0xFF, size > out.size ? size - out.size : 0);
    return (cel_bytes){out.data, out.size};
}

/* Also checks that the result is sound and holds the files. */
static cel_rom rebuilt(const cel_rom *rom) {
    cel_rom_pieces pieces;
    cel_writer out = cel_writer_in(&test_arena);
    assert_ok(cel_rom_rebuild(rom, &test_arena, &pieces, &test_error));
    for (const cel_rom_piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        cel_put_bytes(&out, piece->bytes);
        if (piece->original_offset != CEL_NO_OFFSET)
            assert_ptr_equal(piece->bytes.data, rom->image.data + piece->original_offset);
    }
    assert_int_equal(out.size, pieces.size);
    cel_rom back = rom_of((cel_bytes){out.data, out.size});
    assert_null(back.notes);
    assert_true((size_t)CEL_ROM_LEAST_CAPACITY << back.image.data[CEL_ROM_CAPACITY] >=
                back.used_size);
    assert_bytes_equal(back.banner, rom->banner);
    for (size_t i = 0; i < rom->file_count; i++)
        assert_bytes_equal(back.files[i].data, rom->files[i].data);
    return back;
}

static size_t place_of(const cel_rom *rom, size_t file) {
    return (size_t)(rom->files[file].data.data - rom->image.data);
}

TEST(a_new_rom_holds_its_files) {
    uint64_t seed = 3;
    cel_bytes image = new_rom(&seed);
    assert_non_null(strstr(rom_of(image).notes->text, "checksum"));
    cel_rom rom = rom_of(sealed(image));
    assert_string_equal(rom.title, "SAMPLE");
    assert_int_equal(rom.file_count, FILE_COUNT);
    for (size_t i = 0; i < FILE_COUNT; i++)
        assert_string_equal(rom.files[i].path, paths[rom.files[i].data.size / 100 - 1]);
    assert_bytes_equal(rebuilt(&rom).image, rom.image);
    assert_false(cel_rom_matches(random_bytes(&seed, 512)));
    rom.files[1].path = rom.files[0].path;
    assert_fails(cel_rom_write(&rom, &test_arena, &image, &test_error), CEL_ERROR_ARGUMENT,
                 "two files");
    rom.files[1].path = NULL;
    assert_fails(cel_rom_write(&rom, &test_arena, &image, &test_error), CEL_ERROR_ARGUMENT,
                 "no path");
}

TEST(a_file_stays_where_it_fits_and_the_signature_stays_last) {
    uint64_t seed = 4;
    cel_bytes plain = sealed(new_rom(&seed));
    cel_bytes signature = patched(random_bytes(&seed, 0x88), 0, 4, 0x00016361);
    cel_bytes image = extended(patched(plain, 0x1000, 4, (uint32_t)plain.size), signature, 0x20000);
    cel_rom rom = rom_of(image);
    size_t place = place_of(&rom, 0);
    rom.files[0].data = random_bytes(&seed, 512);
    cel_rom back = rebuilt(&rom);
    assert_int_equal(place_of(&back, 0), place);
    assert_memory_equal(back.image.data, image.data, CEL_ROM_HEADER_BYTES);
    for (size_t size = 513; size < 200000; size *= 300) {
        rom.files[0].data = random_bytes(&seed, size);
        back = rebuilt(&rom);
        assert_true(place_of(&back, 0) > rom.used_size && place_of(&back, 0) % 512 == 0);
        assert_int_equal(place_of(&back, 1), place_of(&rom, 1));
        assert_int_equal(back.image.size, CEL_MAX(image.size, back.used_size + 0x88));
        assert_memory_equal(back.image.data + back.used_size, signature.data, 0x88);
        assert_int_equal(cel_load32(back.image.data + 0x1000), back.used_size);
    }
}

TEST(shared_and_unknown_bytes_are_never_overwritten) {
    uint64_t seed = 5;
    for (int round = 0; round < 200; round++) {
        cel_bytes image = sealed(new_rom(&seed));
        cel_rom rom = rom_of(image);
        size_t hidden = place_of(&rom, 0) + 300, end = image.size + 200;
        size_t record =
            cel_load32(image.data + CEL_ROM_FAT) + 8 * (size_t)test_between(&seed, 1, 5);
        image =
            patched(image, record, 4, (uint32_t)place_of(&rom, (size_t)test_between(&seed, 1, 5)));
        image = patched(patched(extended(image, (cel_bytes){}, end + 1), hidden, 1, 7), end, 1, 7);
        rom = rom_of(image);
        for (int i = 0; i < 3; i++) {
            size_t file = test_random(&seed) % FILE_COUNT;
            rom.files[file].data = random_bytes(&seed, test_random(&seed) % 700);
        }
        cel_bytes result = rebuilt(&rom).image;
        assert_true(result.data[hidden] == 7 && result.data[end] == 7);
    }
}

TEST(a_compressed_overlay_has_its_size_in_the_table) {
    uint64_t seed = 6;
    cel_bytes image = new_rom(&seed);
    for (size_t cpu = 0; cpu < 2; cpu++) {
        size_t table = 0x5000 + 32 * cpu, field = CEL_ROM_OVERLAYS + 8 * cpu;
        image = patched(patched(image, field, 4, (uint32_t)table), field + 4, 4, 32);
        image = patched(patched(image, table + 24, 4, (uint32_t)cpu), table + 28, 4, 0x03000064);
    }
    cel_rom rom = rom_of(sealed(image));
    assert_true(rom.overlay_count == 2 && rom.overlays[1].arm7 && rom.overlays[1].compressed);
    rom.files[1].data = random_bytes(&seed, 0x1234);
    cel_bytes result = rebuilt(&rom).image;
    assert_int_equal(cel_load32(result.data + 0x501C), 0x03000064);
    assert_int_equal(cel_load32(result.data + 0x503C), 0x03001234);
    assert_non_null(strstr(rom_of(sealed(patched(image, 0x5018, 4, 99))).notes->text, "overlay"));
}

TEST(dsi_regions_move_back_or_the_edit_is_refused) {
    uint64_t seed = 7;
    cel_bytes program = random_bytes(&seed, 64);
    cel_bytes image = extended(extended(new_rom(&seed), (cel_bytes){}, 0x83000), program, 0);
    memset((uint8_t *)image.data + 0x200, 0, 0x100);
    static const uint32_t fields[][2] = {{CEL_ROM_MAKER_CODE, 0x020000},
                                         {CEL_ROM_DSI_BOUNDS, 0x00010001},
                                         {CEL_ROM_ARM9I, 0x83000},
                                         {CEL_ROM_ARM9I + 12, 64},
                                         {CEL_ROM_DSI_USED_SIZE, 0x83040}};
    for (size_t i = 0; i < CEL_COUNT_OF(fields); i++)
        image = patched(image, fields[i][0], 4, fields[i][1]);
    for (uint32_t shift = 0; shift <= 0x80000; shift += 0x80000) {
        cel_rom rom = rom_of(sealed(image));
        rom.files[2].data = random_bytes(&seed, 5000 + shift);
        cel_bytes result = rebuilt(&rom).image;
        assert_int_equal(cel_load32(result.data + CEL_ROM_ARM9I), 0x83000 + shift);
        assert_int_equal(cel_load32(result.data + CEL_ROM_DSI_USED_SIZE), result.size);
        assert_int_equal(cel_load16(result.data + CEL_ROM_DSI_BOUNDS), shift ? 2 : 1);
        assert_bytes_equal(cel_rom_program(result, CEL_ROM_ARM9I), program);
    }
    image = patched(patched(image, CEL_ROM_DIGESTS, 4, 0x70000), CEL_ROM_DIGESTS + 4, 4, 20);
    cel_rom rom = rom_of(sealed(image));
    cel_rom_pieces pieces;
    rom.files[2].data = program;
    assert_fails(cel_rom_rebuild(&rom, &test_arena, &pieces, &test_error), CEL_ERROR_REFUSED,
                 "DSi digests");
    rom.ignore_digests = true;
    rebuilt(&rom);
}

TEST(a_cut_rom_is_read_but_not_rebuilt) {
    uint64_t seed = 8;
    cel_bytes image = sealed(new_rom(&seed));
    image.size -= 10;
    cel_rom rom = rom_of(image);
    cel_rom_pieces pieces;
    assert_true(rom.notes->lost_data && rom.notes->offset == image.size);
    rom.files[0].data.size--;
    assert_fails(cel_rom_rebuild(&rom, &test_arena, &pieces, &test_error), CEL_ERROR_CORRUPT,
                 "cut short");
    rom.file_count--;
    assert_fails(cel_rom_rebuild(&rom, &test_arena, &pieces, &test_error), CEL_ERROR_ARGUMENT,
                 "gain or lose");
}

TEST_MAIN(TEST_CASE(a_plain_archive_has_these_bytes),
          TEST_CASE(archives_of_any_layout_take_new_members),
          TEST_CASE(a_wider_alignment_survives_an_edit), TEST_CASE(bad_names_are_refused_or_noted),
          TEST_CASE(a_new_rom_holds_its_files),
          TEST_CASE(a_file_stays_where_it_fits_and_the_signature_stays_last),
          TEST_CASE(shared_and_unknown_bytes_are_never_overwritten),
          TEST_CASE(a_compressed_overlay_has_its_size_in_the_table),
          TEST_CASE(dsi_regions_move_back_or_the_edit_is_refused),
          TEST_CASE(a_cut_rom_is_read_but_not_rebuilt))
