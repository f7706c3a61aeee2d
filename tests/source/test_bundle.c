#include "support/nitro_samples.h"
#include "support/sample_game.h"

#include "base/writer.h"
#include "nitro/rom.h"
#include "source/inspect.h"
#include "source/repack.h"

static cel_source source;

static cel_bytes joined(const cel_bytes *parts, size_t count) {
    cel_writer writer = cel_writer_in(&test_arena);
    for (size_t i = 0; i < count; i++)
        cel_put_bytes(&writer, parts[i]);
    cel_bytes all;
    assert_ok(cel_writer_finish(&writer, &all, &test_error));
    return all;
}

#define JOINED(...) joined((cel_bytes[]){__VA_ARGS__}, CEL_COUNT_OF(((cel_bytes[]){__VA_ARGS__})))

static cel_bytes noise(size_t size) {
    uint64_t seed = size;
    return random_bytes(&seed, size);
}

static cel_bytes zeros(size_t size) {
    return (cel_bytes){cel_alloc(&test_arena, size, 1), size};
}

static void walk(cel_bytes file) {
    cel_source_close(&source);
    sample_write("source", file);
    assert_ok(cel_source_open(test_temp_path("source"), NULL, &test_arena, &source, &test_error));
}

static int clean_up(void **state) {
    cel_source_close(&source);
    return test_clean_up(state);
}

/* Both ways to a member give the same. */
static void assert_member(const char *reference, cel_bytes expected) {
    cel_bytes content;
    assert_ok(cel_source_load(&source, cel_source_find(&source, reference), &test_arena, &content,
                              &test_error));
    assert_bytes_equal(content, expected);
    cel_input input;
    const char *path = test_temp_path(cel_format(&test_arena, "source#%s", reference));
    assert_ok(cel_input_open(path, CEL_KIND_UNKNOWN, &test_arena, &input, &test_error));
    assert_bytes_equal(input.content, expected);
    cel_input_close(&input);
}

static cel_status repack(const char *reference, cel_bytes content, cel_bytes *result) {
    cel_repacking repacking;
    assert_ok(cel_repacking_begin(&source, &test_arena, &repacking, &test_error));
    cel_repacking_replace(&repacking, cel_source_find(&source, reference), content);
    CEL_TRY(cel_repacking_finish(&repacking, &test_error));
    const cel_rom_pieces *pieces = cel_repacking_result(&repacking, 0);
    *result = (cel_bytes){};
    for (size_t i = 0; i < pieces->count; i++)
        *result = JOINED(*result, pieces->items[i].bytes);
    return cel_repacking_verify(&repacking, 0, *result, &test_arena, &test_error);
}

TEST(files_are_found_at_any_offset_and_in_any_packing) {
    sample_set set = sample_set_of(1);
    for (size_t gap = 41; gap < 120; gap += 3) {
        walk(JOINED(noise(gap), set.cells, noise(gap % 5),
                    sample_packed(CEL_METHOD_LZ10, set.tiles),
                    sample_packed(CEL_METHOD_LZ11, sample_set_narc(2)), sample_set_narc(3),
                    sample_packed(CEL_METHOD_RLE, set.palette), set.screen, noise(gap)));
        assert_int_equal(source.members[0].kind, CEL_KIND_BUNDLE);
        assert_int_equal(source.members[0].child_count, 6);
        assert_member("0", set.cells);
        assert_member("1", set.tiles);
        assert_member("2#1", sample_set_of(2).tiles);
        assert_member("3#1", sample_set_of(3).tiles);
        assert_member("4", set.palette);
        assert_member("5", set.screen);
    }
}

TEST(a_file_that_others_follow_is_a_bundle) {
    sample_set set = sample_set_of(1);
    cel_bytes packed = sample_packed(CEL_METHOD_LZ10, set.tiles);
    const cel_bytes firsts[] = {set.tiles, packed, JOINED(test_text("PACK"), packed)};
    for (size_t i = 0; i < CEL_COUNT_OF(firsts); i++) {
        walk(JOINED(firsts[i], set.palette));
        assert_member("0", set.tiles);
        assert_member("1", set.palette);
    }
    cel_bytes stump = {set.palette.data, 40};
    assert_int_equal(cel_recognize(JOINED(set.tiles, stump), NULL), CEL_KIND_TILES);
}

TEST(wrong_length_fields_do_not_hide_a_file) {
    sample_set set = sample_set_of(1);
    cel_bytes overstated = patched(patched(set.tiles, 8, 4, 0x2030), 20, 4, 0x2020);
    cel_bytes early = patched(patched(set.palette, 8, 4, (uint32_t)set.palette.size - 8), 20, 4,
                              (uint32_t)set.palette.size - 24);
    walk(JOINED(noise(50), overstated, early, noise(50)));
    assert_member("0", overstated);
    assert_member("1", early);
}

TEST(what_is_not_whole_is_no_member) {
    sample_set set = sample_set_of(1);
    cel_bytes narc = sample_set_narc(1), stream = sample_packed(CEL_METHOD_LZ10, set.tiles);
    const cel_bytes plain[] = {noise(100000), JOINED(noise(50), (cel_bytes){set.cells.data, 60}),
                               JOINED(noise(50), (cel_bytes){narc.data, 60}),
                               patched(narc, 0, 1, 'X')};
    for (size_t i = 0; i < CEL_COUNT_OF(plain); i++) {
        walk(plain[i]);
        assert_int_equal(source.members[0].kind, CEL_KIND_UNKNOWN);
    }
    stream.size -= 20;
    walk(JOINED(noise(50), set.cells, stream));
    cel_verdicts verdicts;
    assert_ok(cel_check_members(test_temp_path("source"), &(cel_source_options){}, &test_arena,
                                &verdicts, &test_error));
    assert_int_equal(verdicts.count, 3);
    assert_true(verdicts.items[0].notes && !verdicts.items[1].failure && verdicts.items[2].failure);
}

TEST(a_member_changes_in_its_place_or_not_at_all) {
    cel_bytes old = sample_set_of(1).tiles, new = sample_set_of(2).tiles, result;
    cel_bytes stream = sample_packed(CEL_METHOD_LZ10, old);
    walk(JOINED(noise(50), old, stream, noise(60)));
    assert_ok(repack("0", new, &result));
    assert_bytes_equal(result, JOINED(noise(50), new, stream, noise(60)));
    cel_bytes blank = JOINED((cel_bytes){old.data, 48}, zeros(old.size - 48));
    assert_ok(repack("1", blank, &result));
    assert_int_equal(result.size, 110 + old.size + stream.size);
    assert_memory_equal(result.data + result.size - 60, noise(60).data, 60);
    assert_fails(repack("0", JOINED(new, zeros(4)), &result), CEL_ERROR_REFUSED,
                 "cannot make room");
}

TEST(unknown_data_behind_a_wrapped_stream_stays_in_place) {
    cel_bytes tiles = sample_set_of(1).tiles, head = {tiles.data, 48}, result;
    cel_bytes file = JOINED(test_text("PACK"), sample_packed(CEL_METHOD_LZ10, tiles), noise(70));
    walk(SAMPLE_NARC(file));
    assert_ok(repack("0", JOINED(head, zeros(tiles.size - 48)), &result));
    assert_int_equal(result.size, SAMPLE_NARC(file).size);
    assert_memory_equal(result.data + result.size - 60, SAMPLE_NARC(file).data + result.size - 60,
                        60);
    assert_fails(repack("0", JOINED(tiles, noise(200)), &result), CEL_ERROR_REFUSED, "would grow");
}

TEST(bundles_lie_in_archives_and_in_packing) {
    cel_bytes old = sample_set_of(1).palette, new = sample_set_of(2).palette, result;
    cel_bytes small = JOINED(noise(50), old), large = JOINED(noise(1 << 20), old);
    walk(SAMPLE_NARC(small, large, sample_packed(CEL_METHOD_LZ10, small), noise(1 << 20)));
    assert_ok(repack("2#0", new, &result));
    walk(result);
    assert_member("0#0", old);
    assert_member("1#0", old);
    assert_member("2#0", new);
    assert_int_equal(source.members[cel_source_find(&source, "3")].kind, CEL_KIND_UNKNOWN);
}

TEST(graphics_in_a_compressed_overlay_can_change) {
    cel_bytes old = sample_set_of(1).tiles, new = sample_set_of(2).tiles, result;
    cel_bytes code = sample_packed(CEL_METHOD_BACKWARD_LZ, JOINED(zeros(900), old, zeros(900)));
    cel_rom_file file = {code, "overlay"};
    cel_bytes rom;
    assert_ok(cel_rom_write(&(cel_rom){.arm9 = zeros(0x4000), .files = &file, .file_count = 1},
                            &test_arena, &rom, &test_error));
    const uint32_t table = 0x2000;
    rom = patched(patched(rom, CEL_ROM_OVERLAYS, 4, table), CEL_ROM_OVERLAYS + 4, 4, 32);
    rom = patched(rom, table + CEL_ROM_OVERLAY_PACKING, 4, 1 << 24 | (uint32_t)code.size);
    walk(rom);
    assert_member("overlay#0", old);
    assert_ok(repack("overlay#0", new, &result));
    walk(result);
    assert_member("overlay#0", new);
    assert_member("overlay", JOINED(zeros(900), new, zeros(900)));
}

TEST(streams_without_end_meet_the_limit) {
    cel_bytes head = {sample_set_of(1).tiles.data, 48};
    cel_bytes stream = sample_packed(CEL_METHOD_LZ11, JOINED(head, zeros(100)));
    cel_bytes file = noise(50), claim = patched(stream, 1, 3, 0xFFFFFF);
    for (int i = 0; i < 200; i++)
        file = JOINED(file, claim);
    sample_write("source", file);
    assert_fails(cel_source_open(test_temp_path("source"), NULL, &test_arena, &source, &test_error),
                 CEL_ERROR_LIMIT, "unpacks");
}

/* Its last five bytes read as the header and first control byte of a stream. */
static cel_bytes palette_ending_in(uint8_t method, size_t size, uint8_t control) {
    uint16_t colors[16] = {[13] = (uint16_t)(method << 8),
                           [14] = (uint16_t)size,
                           [15] = (uint16_t)(size >> 16 | control << 8)};
    cel_bytes file;
    assert_ok(cel_nclr_write(&(cel_nclr){.colors = colors, .color_count = 16}, &test_arena, &file,
                             &test_error));
    return file;
}

/* 0.1.0 listed the cells, a damaged stream and the screen here, and projects may name those. */
TEST(files_that_a_false_stream_hid_are_numbered_last) {
    sample_set set = sample_set_of(1);
    cel_bytes palette = palette_ending_in(0x30, 0x51234, 0x7F), result;
    cel_bytes head = JOINED(noise(50), set.cells), gap = zeros(1 << 20);
    cel_bytes tail = JOINED(set.tiles, set.animation, gap, set.screen);
    walk(JOINED(head, palette, tail));
    assert_int_equal(source.members[0].child_count, 5);
    assert_member("0", set.cells);
    assert_member("1", set.tiles);
    assert_member("2", set.screen);
    assert_member("3", palette);
    assert_member("4", set.animation);
    cel_bytes edited = patched(palette, palette.size - 20, 1, 0x1F);
    assert_ok(repack("3", edited, &result));
    assert_bytes_equal(result, JOINED(head, edited, tail));
}

TEST(an_edit_may_make_or_unmake_a_false_stream) {
    sample_set set = sample_set_of(1);
    cel_bytes palettes[] = {palette_ending_in(0, 0, 0), palette_ending_in(0x30, 0x51234, 0x7F)};
    cel_bytes tail = JOINED(set.tiles, set.animation, zeros(1 << 20), set.screen), result;
    for (int from = 0; from < 2; from++) {
        walk(JOINED(noise(50), palettes[from], tail));
        assert_ok(repack(from ? "2" : "0", palettes[!from], &result));
        assert_bytes_equal(result, JOINED(noise(50), palettes[!from], tail));
    }
}

TEST(no_ending_of_a_file_hides_another) {
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        cel_bytes files[12];
        for (size_t i = 0; i < CEL_COUNT_OF(files); i += 2) {
            static const uint8_t starts[][2] = {{0x10, 0}, {0x11, 0}, {0x30, 0x7F}, {0x30, 0x08}};
            const uint8_t *start = starts[test_random(&seed) % CEL_COUNT_OF(starts)];
            files[i] =
                palette_ending_in(start[0], (size_t)test_between(&seed, 8000, 90000), start[1]);
            files[i + 1] = sample_set_of(i).tiles;
        }
        walk(JOINED(noise(50), joined(files, CEL_COUNT_OF(files)), zeros(round % 2 ? 1 << 18 : 0)));
        assert_int_equal(source.members[0].child_count, CEL_COUNT_OF(files));
        for (size_t i = 0; i < CEL_COUNT_OF(files); i++) {
            bool found = false;
            for (uint32_t member = 1; member < source.member_count; member++) {
                cel_bytes content;
                assert_ok(cel_source_load(&source, member, &test_arena, &content, &test_error));
                found |= cel_bytes_equal(content, files[i]);
            }
            assert_true(found);
        }
    }
}

#define CASE(name) cmocka_unit_test_teardown(name, clean_up)

TEST_MAIN(CASE(files_are_found_at_any_offset_and_in_any_packing),
          CASE(a_file_that_others_follow_is_a_bundle), CASE(wrong_length_fields_do_not_hide_a_file),
          CASE(what_is_not_whole_is_no_member), CASE(a_member_changes_in_its_place_or_not_at_all),
          CASE(unknown_data_behind_a_wrapped_stream_stays_in_place),
          CASE(bundles_lie_in_archives_and_in_packing),
          CASE(graphics_in_a_compressed_overlay_can_change),
          CASE(files_that_a_false_stream_hid_are_numbered_last),
          CASE(an_edit_may_make_or_unmake_a_false_stream), CASE(no_ending_of_a_file_hides_another),
          CASE(streams_without_end_meet_the_limit))
